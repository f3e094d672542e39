"""PHH's amounts and forced bets. A file has face values, such as 0.25, and a history has chips."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from archie.errors import whole
from archie.game.opening import Opening
from archie.game.rules import MAX_CHIPS
from archie.history.notation import HistoryError

FIELDS = (
    *("ante_trimming_status", "antes", "blinds_or_straddles", "small_bet", "big_bet", "min_bet"),
    *("_small_blind", "_small_bet", "_big_bet", "_ante_trimming", "_dead_small_blind", "_posted"),
    *("_carried_in", "_decimals"),
)
_AMOUNTS = (
    *("antes", "blinds_or_straddles", "small_bet", "big_bet", "min_bet", "_carried_in"),
    *("starting_stacks", "finishing_stacks", "winnings"),
)
_RAISE = re.compile(r"^(\s*p\d\s+cbr\s+)(\d{0,13}\.\d+|\d{1,15}(?![\d.]))", re.IGNORECASE)
_WITH_CENTS = re.compile(r"(?im)^\s*p\d\s+cbr\s+\d*\.\d?[1-9]")
_FLOAT_NOISE = 4


class Stakes(NamedTuple):
    rules: dict[str, Any]
    """The fields of `Rules` that PHH has standard ones for."""
    dead_small_blind: bool
    posters: tuple[int, ...]
    straddle: bool | tuple[int, ...]
    carried_in: int


class Amounts:
    """Reads the amounts of one hand. An error's first word is the field at fault."""

    def __init__(self, fields: Mapping[str, Any], actions: Sequence[str]) -> None:
        self._fields = fields
        values = [fields[name] for name in _AMOUNTS if name in fields]
        numbers = [n for value in values for n in (value if type(value) is list else [value])]
        has_cents = any(type(n) is float and math.isfinite(n) and n % 1 for n in numbers)
        if fields.get("_decimals", 0) not in (0, 2):
            raise HistoryError("_decimals must be 2 for a game with cents, or else 0")
        self.decimals = 2 if has_cents or fields.get("_decimals") or bets_cents(actions) else 0

    def one(self, name: str, usual: int | None = None, least: int = 0) -> int:
        if name not in self._fields and usual is not None:
            return usual
        return _chips(name, required(self._fields, name), self.decimals, least)

    def by_seat(self, name: str, seats: int, least: int = 0) -> list[int]:
        values = listed(self._fields, name, seats)
        return [_chips(name, value, self.decimals, least) for value in values]

    def stacks(self, name: str, seats: int | None = None) -> list[int | None]:
        """None is PHH's `inf`. A pot split finer than a cent loses the fraction."""
        is_final = seats is not None
        least = 0 if is_final else 1
        return [
            None if value == math.inf else _chips(name, value, self.decimals, least, is_final)
            for value in listed(self._fields, name, seats)
        ]


def actions_in_chips(actions: Sequence[str], decimals: int) -> list[str]:
    def in_chips(bet: re.Match[str]) -> str:
        return f"{bet[1]}{_chips('actions', float(bet[2]), decimals)}"

    return [_RAISE.sub(in_chips, action) for action in actions] if decimals else list(actions)


def bets_cents(actions: Sequence[str]) -> bool:
    text = "\n".join(actions)
    return "." in text and bool(_WITH_CENTS.search(text))


def face_value(chips: int | None, decimals: int) -> float:
    """An amount as a file has it. None is a stack that is not known."""
    return math.inf if chips is None else chips / 10**decimals if decimals else chips


def written_actions(actions: Sequence[str], decimals: int) -> list[str]:
    def at_face_value(bet: re.Match[str]) -> str:
        return f"{bet[1]}{face_value(int(float(bet[2])), decimals):.{decimals}f}"

    return [_RAISE.sub(at_face_value, action) for action in actions] if decimals else list(actions)


def stand_in(stacks: Sequence[int | None], actions: Sequence[str], unit: int) -> int:
    """A stack for one that is not known: deep, and more than its owner could have lost."""
    bets = sum(int(float(bet[2])) for bet in map(_RAISE.match, actions) if bet)
    return min(max([100 * unit, *filter(None, stacks)]) + bets, MAX_CHIPS)


def write_stakes(opening: Opening) -> dict[str, Any]:
    """The standard fields, and Archie's own where those cannot say it all."""
    rules, seats = opening.rules, len(opening.stacks)
    small, big = opening.blind_seats
    antes, blinds = [rules.ante] * seats, [0] * seats
    amounts: dict[str, int] = {}
    if big is not None:
        if small is not None:
            blinds[small] = rules.small_blind
        # PokerKit's mark for a post, which unlike a straddle leaves the order of play alone.
        for seat in opening.posters:
            blinds[seat] = -rules.big_blind
        blinds[big] = rules.big_blind
        antes[big] += rules.big_blind_ante
        blinds = [chips or blind for chips, blind in zip(opening.straddles, blinds, strict=True)]
        if small is None or small in opening.posters:
            amounts["_small_blind"] = rules.small_blind
    if rules.betting == "fixed-limit":
        bets = {"small_bet": rules.small_bet, "big_bet": rules.big_bet}
    else:
        bets = {"min_bet": rules.unit}
        if (rules.small_bet, rules.big_bet) != (rules.unit, 2 * rules.unit):
            amounts |= {"_small_bet": rules.small_bet, "_big_bet": rules.big_bet}
    if opening.carried_in:
        amounts["_carried_in"] = opening.carried_in
    trims = rules.ante_trimming and not rules.big_blind_ante
    order = -1 if seats == 2 else 1
    fields: dict[str, Any] = {
        "ante_trimming_status": trims,
        "antes": [face_value(chips, rules.decimals) for chips in antes[::order]],
        "blinds_or_straddles": [face_value(chips, rules.decimals) for chips in blinds[::order]],
        **{name: face_value(chips, rules.decimals) for name, chips in (bets | amounts).items()},
    }
    if rules.ante_trimming != (trims or not rules.ante):
        fields["_ante_trimming"] = rules.ante_trimming
    unusual = {
        "_dead_small_blind": opening.dead_small_blind,
        "_posted": [seat + 1 for seat in opening.posters],
        "_decimals": rules.decimals,
    }
    return fields | {name: value for name, value in unusual.items() if value}


def read_stakes(fields: Mapping[str, Any], amounts: Amounts, seats: int, is_limit: bool) -> Stakes:
    # Heads-up, PHH lists the button first.
    order = -1 if seats == 2 else 1
    antes = amounts.by_seat("antes", seats)[::order]
    blinds = amounts.by_seat("blinds_or_straddles", seats, -MAX_CHIPS)[::order]
    dead = _flag(fields, "_dead_small_blind", seats > 2 and blinds[1] <= 0 < blinds[0])
    big_seat = 0 if dead or seats == 2 else 1
    small_seat, big = None if dead else 1 - big_seat, blinds[big_seat]
    if small_seat is None or blinds[small_seat] < 0:
        small = amounts.one("_small_blind", max(big, 0) // 2)
    else:
        small = blinds[small_seat]
    if small > big or (any(blinds) and big <= 0):
        raise HistoryError("blinds_or_straddles must give the small blind, then the big blind")
    posters = {whole("_posted", n, 1, seats) - 1 for n in listed(fields, "_posted", absent=[])}
    straddles = [0] * seats
    for seat, chips in enumerate(blinds):
        if seat == big_seat or not chips or (seat == small_seat and chips > 0):
            continue
        if chips > big:
            straddles[seat] = chips
        elif abs(chips) == big:
            posters.add(seat)
        else:
            raise HistoryError(
                f"blinds_or_straddles has a forced bet from p{seat + 1} that is neither a "
                "straddle, which is above the big blind, nor a post of one big blind"
            )
    is_usual = seats > 2 and sum(straddles) == straddles[big_seat + 1] == 2 * big
    straddle = any(straddles) and (is_usual or tuple(straddles))
    ante = antes[big_seat - 1]
    if antes[big_seat] < ante or set(antes[:big_seat] + antes[big_seat + 1 :]) != {ante}:
        raise HistoryError(
            "antes must be alike, but for a big-blind ante; a button ante is not played"
        )
    trims = _flag(fields, "ante_trimming_status", False) or not ante
    rules = {
        "ante": ante,
        "big_blind_ante": antes[big_seat] - ante,
        "ante_trimming": _flag(fields, "_ante_trimming", trims),
        "small_blind": small,
        "big_blind": big,
        "decimals": amounts.decimals,
        **_read_bets(fields, amounts, big, is_limit),
    }
    return Stakes(rules, dead, tuple(sorted(posters)), straddle, amounts.one("_carried_in", 0))


def required(fields: Mapping[str, Any], name: str) -> Any:
    if name not in fields:
        raise HistoryError(f"{name} is missing")
    return fields[name]


def listed(
    fields: Mapping[str, Any], name: str, seats: int | None = None, absent: list[Any] | None = None
) -> list[Any]:
    if absent is not None and name not in fields:
        return absent
    values = required(fields, name)
    if not isinstance(values, list):
        raise HistoryError(f"{name} must be a list in square brackets, not {values!r}")
    if seats is not None and len(values) != seats:
        raise HistoryError(f"{name} has {len(values)} entries, but starting_stacks has {seats}")
    return values


def _chips(name: str, value: object, decimals: int, least: int = 0, floor: bool = False) -> int:
    if type(value) is int and not decimals and least <= value <= MAX_CHIPS:
        return value
    if type(value) is int or (type(value) is float and math.isfinite(value)):
        chips = round(value * 10**decimals, _FLOAT_NOISE)
        if least <= chips <= MAX_CHIPS and (floor or not chips % 1):
            return int(chips)
    size = " above 0" if least > 0 else " of 0 or more" * (not least)
    raise HistoryError(
        f"{name} takes amounts{size}, in plain digits with at most two decimals, not {value!r}"
    )


def _read_bets(
    fields: Mapping[str, Any], amounts: Amounts, big_blind: int, is_limit: bool
) -> dict[str, int]:
    if is_limit:
        if "min_bet" in fields:
            raise HistoryError('min_bet needs _betting = "no-limit" or "pot-limit"')
        return {name: amounts.one(name, least=1) for name in ("small_bet", "big_bet")}
    unit = amounts.one("min_bet", big_blind or None, 1)
    if big_blind not in (0, unit):
        raise HistoryError("min_bet must be the big blind")
    return {
        name: amounts.one(name, amounts.one(f"_{name}", usual, 1), 1)
        for name, usual in (("small_bet", unit), ("big_bet", 2 * unit))
    }


def _flag(fields: Mapping[str, Any], name: str, usual: bool) -> bool:
    value = fields.get(name, usual)
    if not isinstance(value, bool):
        raise HistoryError(f"{name} must be true or false, not {value!r}")
    return value
