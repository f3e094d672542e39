"""The rules in force as a one-page sheet, with example hands."""

import dataclasses
import functools
from dataclasses import dataclass
from typing import Any

from archie.cards import ranking
from archie.cards.batch import distinct_hands
from archie.cards.masks import cards_of, mask_of
from archie.cards.notation import RANKS, Cards, parse_hand
from archie.game.referee import read_hand
from archie.game.rules import AMOUNTS, PRESETS, Rules
from archie.game.verdict import describe

_NOBODY_QUALIFIES = {
    "split": "everyone still in splits the pot",
    "best-high": "the best high hand takes the pot",
    "carry-over": "the main pot carries over to a next hand among the same players, "
    "and one who showed down but cannot be dealt in takes an equal part first",
}


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    lines: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Example:
    cards: Cards
    point: str
    """What it shows, such as "The worst high that plays"."""
    reading: str


@dataclass(frozen=True, slots=True)
class RuleSheet:
    title: str
    summary: str
    sections: tuple[Section, ...]
    examples: tuple[Example, ...]

    def to_dict(self) -> dict[str, Any]:
        """Plain values for JSON, with cards such as "Kd"."""
        fields = dataclasses.asdict(self)
        for example in fields["examples"]:
            example["cards"] = [str(card) for card in example["cards"]]
        return fields


@functools.lru_cache(maxsize=64)
def rule_sheet(rules: Rules) -> RuleSheet:
    shares = "high, the best low and the best badugi" if _badugi(rules) else "high and the best low"
    return RuleSheet(
        title=title(rules),
        summary=f"Five cards and three draws. The best {shares} share the pot, if they qualify.",
        sections=(
            Section("What wins", _hands(rules)),
            Section("A hand", _play(rules)),
            Section("Betting", _betting(rules)),
            Section("The pot", _paying(rules)),
        ),
        examples=tuple(
            Example(cards, point, describe(read_hand(cards, rules)))
            for cards, point in _examples(rules).items()
        ),
    )


def nearest_preset(rules: Rules) -> tuple[str, dict[str, Any]]:
    """The preset that needs the fewest changes to give these rules, and those changes."""

    def changes(preset: str) -> dict[str, Any]:
        usual = Rules.preset(preset).to_dict()
        return {name: value for name, value in rules.to_dict().items() if value != usual[name]}

    preset = min(PRESETS, key=lambda name: len(changes(name)))
    return preset, changes(preset)


def title(rules: Rules) -> str:
    """Such as "10/20 limit Archie (wsop rules)"."""
    stakes = {name: getattr(rules, name) for name in (*AMOUNTS, "decimals")}
    preset = next((name for name in PRESETS if Rules.preset(name, **stakes) == rules), "house")
    return f"{rules.stakes} Archie ({preset} rules)"


def _hands(rules: Rules) -> tuple[str, ...]:
    high, low, badugi = (qualifier.words for qualifier in rules.qualifiers)
    if rules.low_qualifier == "none":
        low = "any hand, with paired hands last"
    lines = [
        f"High: {high}. The usual poker rankings.",
        f"Low: {low}. Aces are low, and straights and flushes do not count against it.",
    ]
    if _badugi(rules):
        lines.append(f"Badugi: {badugi}. Aces are low, and the best four cards play.")
    return (*lines, "The same five cards play every way. Cards speak, and suits never break ties.")


def _play(rules: Rules) -> tuple[str, ...]:
    amount = rules.format
    forced = [
        f"an ante of {amount(rules.ante)} each" * bool(rules.ante),
        f"a big-blind ante of {amount(rules.big_blind_ante)}" * bool(rules.big_blind_ante),
        f"blinds of {amount(rules.small_blind)} and {amount(rules.big_blind)}"
        * bool(rules.big_blind),
    ]
    return (
        f"Two to seven players. After {' and '.join(filter(None, forced))}, "
        "everyone gets five cards and bets.",
        "Three times, everyone still in throws up to five cards or stands pat, then bets again. "
        "Both start left of the button. All-in players still draw.",
        "A short deck is reshuffled with the burns, folded hands and earlier discards.",
    )


def _betting(rules: Rules) -> tuple[str, ...]:
    opening = "may call the big blind" if rules.limping else "must raise to double or fold"
    first_in = f"Check-raising is allowed. The first player in {opening}."
    if not rules.big_blind:
        first_in = "Check-raising is allowed. Every round starts left of the button."
    if rules.betting != "fixed-limit":
        most = "the pot" if rules.betting == "pot-limit" else "all your chips"
        return (
            f"Bet from {rules.format(rules.unit)} up to {most}. "
            "A raise is at least the last bet or raise.",
            first_in,
            "An all-in for less than a full raise does not reopen the betting.",
        )
    cap = f"{rules.cap} bet{'s' * (rules.cap != 1)} a round at most"
    cap += ", the blind included" * bool(rules.big_blind)
    lift = "; no cap if the round starts with two players" * rules.cap_lifts_heads_up
    return (
        f"Bets are {rules.format(rules.small_bet)} in the first two rounds "
        f"and {rules.format(rules.big_bet)} in the last two.",
        f"{cap}{lift}." if rules.cap else "There is no cap on raises.",
        first_in,
        "An all-in of half a bet or more counts as a full bet. "
        "A player who has acted may raise again only when facing half a bet or more.",
    )


def _paying(rules: Rules) -> tuple[str, ...]:
    first = "the high, then the low" if _badugi(rules) else "the high"
    odd_chip = first if rules.odd_chip == "high" else "the winner in worst position"
    untrimmed = bool(rules.ante) and not rules.ante_trimming
    division = (
        "The pot is divided equally among the shares that someone qualifies for."
        if _badugi(rules)
        else "High and low take half each. If only one side qualifies, it takes the pot."
    )
    return (
        f"{division} Ties divide their share.",
        f"If nobody qualifies, {_NOBODY_QUALIFIES[rules.nobody_qualifies]}.",
        f"The odd chip goes to {odd_chip}; in a tie, to the winner nearest the button's left.",
        "Each side pot is judged alone. The last player left wins without qualifying.",
        *["A player who is all-in for part of the ante plays for all the antes."] * untrimmed,
    )


def _examples(rules: Rules) -> dict[Cards, str]:
    examples = {parse_hand("5c4d3h2sAc"): "The wheel"}
    highs = {ranking.high_score(hand): hand for hand in map(mask_of, distinct_hands())}
    least = rules.least_scores[0]
    if misses := [score for score in highs if score < least]:
        examples.setdefault(cards_of(highs[min(highs.keys() - misses)]), "The worst high to play")
        examples.setdefault(cards_of(highs[max(misses)]), "The best high to miss")
    if rules.low_qualifier != "none":
        top = RANKS.index(rules.low_qualifier)
        examples.setdefault(parse_hand(f"{RANKS[top]}c4d3h2sAc"), "A low that plays")
        if rules.low_qualifier != "K":
            examples.setdefault(parse_hand(f"{RANKS[top + 1]}c4d3h2sAc"), "The best low to miss")
    if _badugi(rules):
        examples[parse_hand("Kh4c3d2hAs")] = "A badugi"
    return examples


def _badugi(rules: Rules) -> bool:
    return "badugi" in rules.shares
