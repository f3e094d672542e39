"""Between a `HandHistory` and the fields of a PHH table."""

import contextlib
import dataclasses
import difflib
import functools
from collections.abc import Mapping, Sequence
from typing import Any

from archie.errors import ArchieError
from archie.game.engine.state import MAX_SEATS
from archie.game.rules import AMOUNTS, Rules
from archie.history import stakes
from archie.history.notation import DEAL, HistoryError, read_step
from archie.history.record import ActionError, HandHistory, find_seat
from archie.history.stakes import face_value, listed, required

VARIANT = "FArchie"
MAX_ACTIONS = 5000

_OTHER_GAMES = {
    "FT": "fixed-limit hold'em",
    "NT": "no-limit hold'em",
    "NS": "short-deck hold'em",
    "PO": "pot-limit Omaha",
    "FO/8": "Omaha eight or better",
    "F7S": "seven-card stud",
    "F7S/8": "stud eight or better",
    "FR": "razz",
    "N2L1D": "deuce-to-seven single draw",
    "F2L3D": "deuce-to-seven triple draw",
    "FB": "badugi",
}
_NOT_HOUSE_RULES = (*AMOUNTS, "ante_trimming", "decimals")
HOUSE_RULES = [rule.name for rule in dataclasses.fields(Rules) if rule.name not in _NOT_HOUSE_RULES]
_RULE_FIELDS = [f"_{name}" for name in ("preset", *HOUSE_RULES)]
_READ = {
    *("variant", "starting_stacks", "actions", "finishing_stacks", "players", "_hero"),
    *(*stakes.FIELDS, *_RULE_FIELDS),
}
_STANDARD = {
    *("author", "event", "url", "venue", "address", "city", "region", "postal_code", "country"),
    *("time", "time_zone", "time_zone_abbreviation", "day", "month", "year", "hand", "level"),
    *("seats", "seat_count", "table", "winnings", "currency", "currency_symbol", "time_limit"),
    "time_banks",
}
_NOBODY = 0
BOOKKEEPING = "_archie_"


def to_fields(history: HandHistory, *, with_bookkeeping: bool = True) -> dict[str, Any]:
    """The actions come last, so that a file that is cut short cannot pass for a whole hand."""
    decimals, unknown = history.rules.decimals, history.unknown_stacks
    bookkeeping = history.bookkeeping if with_bookkeeping else {}

    def written(stacks: Sequence[int | None]) -> list[float]:
        return [face_value(None if s in unknown else n, decimals) for s, n in enumerate(stacks)]

    fields = {"variant": VARIANT, **stakes.write_stakes(history.opening)}
    fields["starting_stacks"] = written(history.stacks)
    if history.finishing_stacks is not None:
        fields["finishing_stacks"] = written(history.finishing_stacks)
    if history.names:
        fields["players"] = list(history.names)
    if history.hero is not None:
        fields["_hero"] = history.hero + 1
    elif face_up(history.actions, len(history.stacks)) is not None:
        fields["_hero"] = _NOBODY
    return {
        **fields,
        **history.details,
        **_house_rules(history.rules),
        **{BOOKKEEPING + name: value for name, value in bookkeeping.items()},
        "actions": stakes.written_actions(history.actions, decimals),
    }


def from_fields(fields: Mapping[str, Any]) -> HandHistory:
    """Read a hand without replaying it. An error's first word is the field at fault."""
    _check_variant(required(fields, "variant"))
    details = {name: value for name, value in fields.items() if name not in _READ}
    bookkeeping = {
        name.removeprefix(BOOKKEEPING): details.pop(name)
        for name in list(details)
        if name.startswith(BOOKKEEPING)
    }
    for name in details.keys() - _STANDARD:
        _check_spelling(name, fields)
    actions = listed(fields, "actions")
    if len(actions) > MAX_ACTIONS or set(map(type, actions)) - {str}:
        raise HistoryError(f"actions must be a list of at most {MAX_ACTIONS:,} quoted actions")
    amounts = stakes.Amounts(fields, actions)
    stacks = amounts.stacks("starting_stacks")
    actions = stakes.actions_in_chips(actions, amounts.decimals)
    seats = len(stacks)
    if not 2 <= seats <= MAX_SEATS:
        raise HistoryError(f"starting_stacks has {seats} players; Archie takes 2 to {MAX_SEATS}")
    house = _read_house(fields)
    forced = stakes.read_stakes(fields, amounts, seats, house.betting == "fixed-limit")
    rules = _at_stakes(house, **forced.rules)
    names = listed(fields, "players", seats, absent=[])
    if set(map(type, names)) - {str}:
        raise HistoryError("players must be a list of quoted names")
    unknown = tuple([seat for seat, chips in enumerate(stacks) if chips is None])
    deep = stakes.stand_in(stacks, actions, rules.unit) if unknown else 0
    finishing = None
    if "finishing_stacks" in fields:
        stated = amounts.stacks("finishing_stacks", seats)
        finishing = tuple([None if seat in unknown else n for seat, n in enumerate(stated)])
    history = HandHistory(
        rules=rules,
        stacks=tuple([chips or deep for chips in stacks]),
        actions=tuple(actions),
        names=tuple(names),
        hero=_named_hero(fields, names, seats) if "_hero" in fields else face_up(actions, seats),
        dead_small_blind=forced.dead_small_blind,
        posters=forced.posters,
        carried_in=forced.carried_in,
        finishing_stacks=finishing,
        details=details,
        straddle=forced.straddle,
        unknown_stacks=unknown,
        is_hero_guessed="_hero" not in fields,
        bookkeeping=bookkeeping,
    )
    if {"year", "month", "day"} <= details.keys() and history.played is None:
        raise HistoryError("year, month, day and time (such as 21:30:00) do not make a date")
    return history


def face_up(actions: Sequence[str], seats: int) -> int | None:
    """The only player who is dealt known cards, if there is just one. The history is theirs."""
    known = set()
    for index, action in enumerate(actions):
        try:
            step = read_step(action)
        except ValueError as error:
            raise ActionError(index, action, error) from None
        if step.verb == DEAL and any(step.cards) and step.seat < seats:
            known.add(step.seat)
            if len(known) > 1:
                return None
    return known.pop() if known else None


def _check_variant(variant: object) -> None:
    if str(variant).strip().lower() != VARIANT.lower():
        game = _OTHER_GAMES.get(str(variant), "a game that is not known here")
        raise HistoryError(f"variant {variant!r} is {game}, not Archie ({VARIANT!r})")


def _check_spelling(name: str, fields: Mapping[str, Any]) -> None:
    """Refuse a misspelt field that would silently change the result. Others are the user's."""
    meant = _nearest(name)
    if meant and meant not in fields and _would_do(meant, fields[name]):
        raise HistoryError(f"{name} is not a field; did you mean {meant}?")
    if name in ("_ante", "_big_blind", "_big_blind_ante") and _would_do(name, fields[name]):
        raise HistoryError(f"{name} is set by antes and blinds_or_straddles")


@functools.lru_cache(maxsize=256)
def _nearest(name: str) -> str | None:
    names = [known for known in _READ if known.startswith("_") or not name.startswith("_")]
    return next(iter(difflib.get_close_matches(name[:60].lower(), names, 1, cutoff=0.85)), None)


def _would_do(name: str, value: object) -> bool:
    """Whether `value` could have been meant for the field `name`."""
    if name in _RULE_FIELDS:
        with contextlib.suppress(ArchieError):
            return bool(_read_house({name: value}))
        return False
    if name in ("_dead_small_blind", "_ante_trimming", "ante_trimming_status"):
        return isinstance(value, bool)
    if name in ("_posted", "players", "finishing_stacks"):
        return isinstance(value, list)
    return not name.startswith("_") or name == "_hero" or type(value) in (int, float)


def _read_house(fields: Mapping[str, Any]) -> Rules:
    """The house rules, at the usual stakes."""
    given = {name[1:]: fields[name] for name in _RULE_FIELDS if name in fields}
    with contextlib.suppress(ArchieError, TypeError):
        return _house(**given)
    for name, value in given.items():
        try:
            _house(**{name: value})
        except TypeError:
            raise HistoryError(f"_{name} must be text, a number, true or false") from None
        except ArchieError as error:
            raise HistoryError(f"_{name} is wrong: {error}") from None
    return _house(**given)


@functools.lru_cache(maxsize=256, typed=True)
def _house(**fields: object) -> Rules:
    return Rules.from_dict(fields)


@functools.lru_cache(maxsize=256)
def _at_stakes(house: Rules, **amounts: object) -> Rules:
    return house.replace(**amounts)


@functools.lru_cache(maxsize=256)
def _house_rules(rules: Rules) -> dict[str, Any]:
    values = rules.to_dict()
    return {f"_{name}": values[name] for name in HOUSE_RULES}


def _named_hero(fields: Mapping[str, Any], names: list[str], seats: int) -> int | None:
    if type(fields["_hero"]) is int and fields["_hero"] == _NOBODY:
        return None
    try:
        return find_seat(fields["_hero"], names or [""] * seats)
    except HistoryError as error:
        raise HistoryError(f"_hero {error}") from None
