"""What a line says of the table: its size, the rules, the stacks and the forced bets."""

import dataclasses
import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import Any

from archie.game.amounts import decimals_for
from archie.game.engine.state import MAX_SEATS
from archie.game.rule_sheet import nearest_preset
from archie.game.rules import AMOUNTS, Rules
from archie.history.notation import HistoryError
from archie.history.one_line.words import AMOUNT, NUMBER, Scanner, amount_in, number_in, one_of
from archie.history.record import HandHistory

USUAL_SEATS = 6
USUAL_STACK = 100
"""In big blinds."""

_SHORT = {
    "Under the gun": "UTG",
    "Middle": "MP",
    "Hijack": "HJ",
    "Cutoff": "CO",
    "Button": "BTN",
    "Small blind": "SB",
    "Big blind": "BB",
}
SUM = rf"{AMOUNT}(?: ?bbs?\b(?! [a-z]+s\b)| big b(?:lind|et)s?)?"
_PAIR = rf"{AMOUNT} ?/ ?{AMOUNT}"
_NO_STACK = r"(?![- ]?(?:players?|handed|max|seats|limpers?|ways?)|/)"
SETTING = one_of(
    {
        "rule": r"\w+=[\w.-]*\w",
        "seats": rf"(?:\d\d|{NUMBER})(?:[- ]?(?:handed|max|seats)| of us)",
        "players": rf"(?:\d\d|{NUMBER})[- ]?players?|heads?[- ]?up|hu",
        "preset": r"(?:wsop|pagat|barge)(?: rules)?|777 rules|^777(?=[,;:])",
        "betting": r"(?:no|pot|fixed)?[- ]?limit|nl|pl|fl",
        "big_blind_ante": rf"(?:bb|big[- ]blind) ante (?:of )?{AMOUNT}",
        "ante_only": r"no blinds|ante[- ]only",
        "ante": rf"antes? (?:of |is )?{AMOUNT}|(?:with )?(?:an? )?{AMOUNT} antes?",
        "blinds": rf"blinds (?:are |of )?{_PAIR}|{_PAIR} blinds",
        "cap": r"cap (?:of )?\d+|no cap|\d[- ]bet cap",
        "dead_small_blind": r"dead (?:small blind|sb)",
        "carried": rf"(?:carried(?: in| over)?|carry[- ]?over) {AMOUNT}|{AMOUNT} carried",
        "stacks": rf"(?:eff(?:ective)?\.? )?stacks?(?: of| are|:)? {SUM}(?:(?:/{SUM})+"
        rf"|(?:,? {SUM}\b{_NO_STACK})*)|eff(?:ective)?\.? {SUM}"
        rf"|{SUM} (?:deep|(?:effective|eff)(?: stacks?)?|stacks)",
        "each": rf"{SUM} each",
        # "4-8" is a game, but "7-6" and "10-10-4" are cards.
        "stakes": rf"(?:stakes:? )?(?:{_PAIR}|"
        r"(?!(?:10|[2-9])-(?:10|[2-9])\b(?<!2-4)(?<!3-6)(?<!4-8)"
        rf"(?<!5-10)){AMOUNT}[-–]{AMOUNT}(?!-))",
        "watching": r"watching",
    }
)
BEFORE_THE_BETTING = ("stakes", "each", "players")
"""Later, these would tell of the draws or of who is left."""


def seat_names(table: HandHistory) -> list[str]:
    """Such as SB, BB, UTG, HJ, CO and BTN."""
    positions = map(table.position, range(len(table.stacks)))
    names = [_SHORT.get(position, f"p{seat + 1}") for seat, position in enumerate(positions)]
    for later in range(1, names.count("MP")):
        names[names.index("MP")] = f"UTG+{later}"
    return names


def seat_at(table: HandHistory, position: str) -> int:
    names = seat_names(table)
    if position in names:
        return names.index(position)
    first = names.index("BB") + 1 if "BB" in names else 0
    seat = {"UTG": first, "UTG+1": first + 1, "UTG+2": first + 2}.get(position, MAX_SEATS)
    if re.fullmatch(r"p[1-9]", position):
        seat = int(position[1]) - 1
    elif position in ("SB", "BB") and (len(names) == 2 or "BB" not in names):
        seat = int((position == "BB") ^ (len(names) == 2))
    elif position in ("MP", "LJ") and "HJ" in names:
        seat = max(names.index("HJ") - (position == "LJ"), first)
    if seat >= len(names):
        raise HistoryError(
            f"a table of {len(names)} has no {position}: its seats are {', '.join(names)}"
        )
    return seat


def table_of(said: Iterable[re.Match[str]], start: HandHistory, cents: bool) -> HandHistory:
    """`start`, changed by matches of `SETTING`. Its unknown stacks follow the stakes."""
    settings = _by_name(said)
    sums = re.findall(SUM, settings.get("stacks", ""), re.IGNORECASE)
    carried = _amounts(settings.get("carried", ""))
    cents = cents or bool(decimals_for(*sums, *carried))
    rules = _rules(settings, start.rules, 2 * cents)
    seats = len(sums) if len(sums) > 1 else len(start.stacks)
    if size := re.match(rf"\d+|{NUMBER}|h", settings.get("seats", "")):
        seats = 2 if size[0] == "h" else number_in(size[0])
    if len(sums) > 1 and len(sums) != seats:
        raise HistoryError(f"there are {seats} players, but {len(sums)} stacks")
    if not 2 <= seats <= MAX_SEATS:
        raise HistoryError(f"Archie takes 2 to {MAX_SEATS} players, not {seats}")
    if seats != len(start.stacks):
        start = usual_table(start.rules, seats)
    sums = (
        sums * (seats // len(sums))
        if sums
        else [
            f"{USUAL_STACK}bb" if seat in start.unknown_stacks else start.rules.format(chips)
            for seat, chips in enumerate(start.stacks)
        ]
    )
    return dataclasses.replace(
        start,
        rules=rules,
        stacks=tuple(chips_in(rules, each) for each in sums),
        unknown_stacks=(),
        dead_small_blind=start.dead_small_blind or "dead_small_blind" in settings,
        carried_in=rules.parse((*carried, start.rules.format(start.carried_in))[0], "the pot"),
    )


def usual_table(rules: Rules, seats: int = USUAL_SEATS) -> HandHistory:
    stacks = (USUAL_STACK * rules.unit,) * seats
    return HandHistory(rules, stacks, (), unknown_stacks=tuple(range(seats)))


def chips_in(rules: Rules, words: str) -> int:
    """The stack in words such as "has 30 chips", "50bb" or "3 big bets"."""
    amount = _amounts(words)[0]
    if unit := re.search(r"(?i)[\d ](?:(bbs?|big blind)|big bet)", words):
        return round(amount * (rules.unit if unit[1] else rules.cost_unit))
    return rules.parse(f"{amount:f}", "a stack", 1)


def write_table(table: HandHistory) -> list[str]:
    """The settings in which `table` is not the usual one, after its size."""
    rules, names, amount = table.rules, seat_names(table), plain_amount(table.rules)
    words = ["heads-up" if len(names) == 2 else f"{len(names)} players", *_write_rules(rules)]
    if set(table.stacks) != {USUAL_STACK * rules.unit}:
        stacks = table.stacks if len(set(table.stacks)) > 1 else table.stacks[:1]
        words.append("stacks " + " ".join(map(amount, stacks)))
    words += ["dead small blind"] * table.dead_small_blind
    words += [f"{names[seat]} posts" for seat in table.posters]
    words += ["straddle"] * bool(table.start().straddle)
    return words + [f"carried {amount(table.carried_in)}"] * bool(table.carried_in)


def plain_amount(rules: Rules) -> Callable[[int], str]:
    """Commas part the moves of a line, so its amounts have none."""
    return lambda chips: rules.format(chips).replace(",", "")


def _by_name(said: Iterable[re.Match[str]]) -> dict[str, str]:
    settings: dict[str, str] = {}
    for found in said:
        words, name = found[0].lower(), found.lastgroup or ""
        name = {"rule": words.split("=")[0] + "=", "players": "seats", "each": "stacks"}.get(
            name, name
        )
        if settings.setdefault(name, words) != words:
            raise HistoryError(f"the line sets one thing to both {settings[name]} and {words}")
    return settings


def _amounts(words: str) -> list[Decimal]:
    return [amount_in(found) for found in re.findall(rf"(?i)(?<![\w.])(?=\W?\.?\d){AMOUNT}", words)]


def _rules(settings: Mapping[str, str], rules: Rules, decimals: int) -> Rules:
    fields: dict[str, Any] = {}
    if preset := settings.get("preset"):
        stakes = {name: getattr(rules, name) for name in (*AMOUNTS, "betting", "decimals")}
        rules = Rules.preset(preset.split()[0], **stakes)
    for name, words in settings.items():
        amounts = [f"{amount:f}" for amount in _amounts(words)]
        if name.endswith("="):
            value = words.removeprefix(name).replace("_", " ")
            fields[name[:-1]] = {"true": True, "false": False}.get(value, value)
        elif name == "betting":
            fields[name] = {"n": "no-limit", "p": "pot-limit"}.get(words[0], "fixed-limit")
        elif name in ("blinds", "ante_only"):
            fields |= zip(("small_blind", "big_blind"), amounts or (0, 0), strict=True)
        elif name in ("ante", "big_blind_ante", "cap", "stakes"):
            fields[name] = "/".join(amounts) or "none"
    if "blinds" in settings and fields.get("betting", rules.betting) != "fixed-limit":
        fields.setdefault("stakes", f"{fields['small_blind']}/{fields['big_blind']}")
    fields |= {"decimals": decimals} if decimals else {}
    return rules.amended(fields) if fields else rules


def _write_rules(rules: Rules) -> list[str]:
    amount, words = plain_amount(rules), list[str]()

    def differences() -> dict[str, Any]:
        so_far = _rules(
            _by_name(filter(None, (Scanner(w).sees(SETTING) for w in words))), Rules(), 0
        )
        ours, theirs = rules.to_dict(), so_far.to_dict()
        return {name: value for name, value in ours.items() if value != theirs[name]}

    if (preset := nearest_preset(rules)[0]) != "wsop":
        words.append(f"{preset} rules")
    is_limit = rules.betting == "fixed-limit"
    stakes = (rules.small_bet, rules.big_bet) if is_limit else (rules.small_blind, rules.big_blind)
    if not is_limit:
        words.append(rules.betting.replace("-", " "))
    blinds = {"small_blind", "big_blind"} if rules.big_blind else set()
    if stakes[1] and differences().keys() & {"small_bet", "big_bet", *blinds}:
        words.append("/".join(map(amount, stakes)))
    words += [f"ante {amount(rules.ante)}"] * bool(rules.ante)
    if not rules.big_blind:
        words.append("no blinds")
    elif differences().keys() & {"small_blind", "big_blind"}:
        words.append(f"blinds {amount(rules.small_blind)}/{amount(rules.big_blind)}")
    words += [f"BB ante {amount(rules.big_blind_ante)}"] * bool(rules.big_blind_ante)
    for name, value in differences().items():
        text = str(value).lower() if isinstance(value, bool) else str(value)
        words.append(f"{name}={text.replace(',', '').replace(' ', '_')}")
    return words
