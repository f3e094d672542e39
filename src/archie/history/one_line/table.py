"""What a line says of the table: its size, the rules, the stacks and the forced bets."""

import dataclasses
import re
from collections.abc import Callable
from typing import Any

from archie.game.amounts import decimals_for, face_value
from archie.game.engine.state import MAX_SEATS
from archie.game.rules import AMOUNTS, PRESETS, Rules
from archie.history.notation import HistoryError
from archie.history.one_line.words import AMOUNT, POSITION, first_move, position_in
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
_SIZES = ("two", "three", "four", "five", "six", "seven", "eight", "nine")
_BETTING = {
    "no-limit": r"no[- ]?limit|nl",
    "pot-limit": r"pot[- ]?limit|pl",
    "fixed-limit": r"(?:fixed[- ]?)?limit|fl",
}
_SUM = rf"{AMOUNT}(?: ?bbs?\b| big blinds)?"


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
        seat = (position == "BB") ^ (len(names) == 2)
    elif position in ("MP", "LJ") and "HJ" in names:
        seat = max(names.index("HJ") - (position == "LJ"), first)
    if seat >= len(names):
        raise HistoryError(
            f"a table of {len(names)} has no {position}: its seats are {', '.join(names)}"
        )
    return seat


class _Settings:
    """Takes settings out of a line, leaving blanks so that the moves keep their places."""

    def __init__(self, text: str) -> None:
        self.text = text

    def all(self, pattern: str, end: int | None = None) -> list[tuple[str, ...]]:
        whole = re.compile(rf"(?<![\w/.-])(?:{pattern})(?![\w/-])", re.IGNORECASE)
        found = list(whole.finditer(self.text, 0, len(self.text) if end is None else end))
        for match in found:
            self.text = self.text[: match.start()].ljust(match.end()) + self.text[match.end() :]
        return [tuple(filter(None, match.groups())) or (match[0],) for match in found]

    def one(self, pattern: str, end: int | None = None) -> tuple[str, ...]:
        found = self.all(pattern, end)
        if len(set(found)) > 1:
            first, second = ("/".join(each) for each in list(dict.fromkeys(found))[:2])
            raise HistoryError(f"the line sets one thing to both {first} and {second}")
        return found[0] if found else ()


def read_table(text: str, rules: Rules) -> tuple[HandHistory, str]:
    """The table that `text` sets, with no actions, and `text` without those settings."""
    said = _Settings(text)
    seats = _seats(said)
    short = said.all(rf"({POSITION})(?:'s)? (?:stack(?!s)|starts with|covers) (?:is |of )?({_SUM})")
    stacks = said.one(rf"stacks?(?: of| are|:)? ({_SUM}(?:(?:, | |/){_SUM})*)")
    stacks = stacks or said.one(rf"({_SUM}) (?:deep|effective|eff|stacks|each)")
    sums = re.findall(_SUM, stacks[0], re.IGNORECASE) if stacks else []
    carried = said.one(rf"(?:carried(?: in| over)?|carry[- ]?over) ({AMOUNT})|({AMOUNT}) carried")
    rules = _rules(said, rules, decimals_for(*sums, *carried, *(each[1] for each in short)))
    seats = seats or (len(sums) if len(sums) > 1 else USUAL_SEATS)
    if len(sums) > 1 and len(sums) != seats:
        raise HistoryError(f"there are {seats} players, but {len(sums)} stacks")
    if not 2 <= seats <= MAX_SEATS:
        raise HistoryError(f"Archie takes 2 to {MAX_SEATS} players, not {seats}")
    chips = [_chips(rules, each) for each in sums] or [USUAL_STACK * rules.unit]
    chips *= seats // len(chips)
    forced: dict[str, Any] = {"dead_small_blind": bool(said.all(r"dead (?:small blind|sb)"))}
    if said.all(rf"(?:(?:{POSITION}) )?straddle[sd]?"):
        forced["straddle"] = True
    table = HandHistory(rules, tuple(chips), (), **forced)
    for position, amount in short:
        chips[seat_at(table, position_in(position))] = _chips(rules, amount)
    posters = [seat_at(table, position_in(each[0])) for each in said.all(rf"({POSITION}) posts")]
    carried_in = rules.parse(carried[0], "the pot carried in") if carried else 0
    table = dataclasses.replace(
        table, stacks=tuple(chips), posters=tuple(sorted(posters)), carried_in=carried_in
    )
    return table, said.text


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


def _seats(said: _Settings) -> int:
    count = rf"\d{{1,2}}|{'|'.join(_SIZES)}"
    size = said.one(rf"({count})[- ]?(?:players?|handed|max|seats)|(heads?[- ]?up|hu)")
    word = size[0].lower() if size else "0"
    return int(word) if word.isdigit() else _SIZES.index(word) + 2 if word in _SIZES else 2


def _rules(said: _Settings, rules: Rules, decimals: int) -> Rules:
    named = {name: value.replace("_", " ") for name, value in said.all(r"(\w+)=([\w.-]*\w)")}
    fields: dict[str, Any] = {
        name: {"true": True, "false": False}.get(value.lower(), value)
        for name, value in named.items()
    }
    if preset := said.one(r"(wsop|pagat|barge)(?: rules)?|(777) rules|^ *(777)(?=[,;:])"):
        stakes = {name: getattr(rules, name) for name in (*AMOUNTS, "betting", "decimals")}
        rules = Rules.preset(preset[0], **stakes)
    for betting, pattern in _BETTING.items():
        fields |= {"betting": betting} if said.all(pattern) else {}
    pair = rf"({AMOUNT})/({AMOUNT})"
    amounts = {
        ("big_blind_ante",): rf"(?:bb|big[- ]blind) ante ({AMOUNT})",
        ("ante",): rf"antes? (?:of )?({AMOUNT})|({AMOUNT}) antes?",
        ("small_blind", "big_blind"): rf"blinds {pair}|{pair} blinds",
    }
    for names, pattern in amounts.items():
        fields |= zip(names, said.one(pattern), strict=False)
    if said.all(r"no blinds|ante[- ]only"):
        fields |= {"small_blind": 0, "big_blind": 0}
    if cap := said.one(r"cap (?:of )?(\d+)|(no) cap"):
        fields["cap"] = cap[0] if cap[0].isdigit() else "none"
    if stakes_said := said.one(rf"(?:stakes )?{pair}", first_move(said.text)):
        fields["stakes"] = "/".join(stakes_said)
    return rules.amended(fields | ({"decimals": decimals} if decimals else {}))


def _chips(rules: Rules, amount: str) -> int:
    number, in_blinds = re.subn(r" ?(bbs?|big blinds)$", "", amount.lower())
    if in_blinds:
        return round((face_value(number) or 0) * rules.unit)
    return rules.parse(number, "a stack", 1)


def _write_rules(rules: Rules) -> list[str]:
    amount, words = plain_amount(rules), list[str]()

    def differences() -> dict[str, Any]:
        so_far = _rules(_Settings(", ".join(words)), Rules(), 0)
        ours, theirs = rules.to_dict(), so_far.to_dict()
        return {name: value for name, value in ours.items() if value != theirs[name]}

    def gap(preset: str) -> int:
        return len(Rules.preset(preset).to_dict().items() - rules.to_dict().items())

    if (preset := min(PRESETS, key=gap)) != "wsop":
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
