"""Between a `HandHistory` and the fields of a PHH table."""

import dataclasses
import difflib
import functools
from collections.abc import Mapping
from typing import Any

from archie.errors import whole
from archie.game.engine.state import MAX_SEATS
from archie.game.rules import MAX_CHIPS, Rules
from archie.history.notation import DEAL, HistoryError, read_step
from archie.history.record import ActionError, HandHistory, find_seat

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
_STAKES = ("ante", "small_blind", "big_blind", "small_bet", "big_bet")
_HOUSE_RULES = [f"_{rule.name}" for rule in dataclasses.fields(Rules) if rule.name not in _STAKES]
_FIRST = (
    *("variant", "ante_trimming_status", "antes", "blinds_or_straddles", "small_bet", "big_bet"),
    *("starting_stacks", "actions", "finishing_stacks", "players"),
)
_READ = {
    *(*_FIRST, "min_bet", *_HOUSE_RULES),
    *("_preset", "_hero", "_dead_small_blind", "_small_blind", "_posted", "_carried_in"),
}
_KEPT = {
    *("author", "event", "url", "venue", "address", "city", "region", "postal_code", "country"),
    *("time", "time_zone", "time_zone_abbreviation", "day", "month", "year", "hand", "level"),
    *("seats", "seat_count", "table", "winnings", "currency", "currency_symbol", "time_limit"),
    "time_banks",
}


def to_fields(history: HandHistory) -> dict[str, Any]:
    rules, seats = history.rules, len(history.stacks)
    blinds = [rules.small_blind, rules.big_blind]
    unusual: dict[str, Any] = {}
    if history.dead_small_blind:
        blinds = [0, rules.big_blind] if seats == 2 else [rules.big_blind, 0]
        unusual = {"_dead_small_blind": True, "_small_blind": rules.small_blind}
    if history.posters:
        unusual["_posted"] = [seat + 1 for seat in history.posters]
    if history.carried_in:
        unusual["_carried_in"] = history.carried_in
    fields = {
        "variant": VARIANT,
        "ante_trimming_status": True,
        "antes": [rules.ante] * seats,
        "blinds_or_straddles": blinds + [0] * (seats - 2),
        "small_bet": rules.small_bet,
        "big_bet": rules.big_bet,
        "starting_stacks": list(history.stacks),
        "actions": list(history.actions),
    }
    if history.finishing_stacks is not None:
        fields["finishing_stacks"] = list(history.finishing_stacks)
    if history.names:
        fields["players"] = list(history.names)
    if history.hero is not None:
        unusual["_hero"] = history.hero + 1
    return {**fields, **history.details, **unusual, **_house_rules(rules)}


def in_order(fields: dict[str, Any]) -> dict[str, Any]:
    """With the fields that tell the hand first, as `to_fields` has them."""
    return {name: fields[name] for name in _FIRST if name in fields} | fields


def from_fields(fields: Mapping[str, Any]) -> HandHistory:
    """Read a hand without replaying it. An error's first word is the field at fault."""
    _check_variant(_required(fields, "variant"))
    details = {name: value for name, value in fields.items() if name not in _READ}
    for name in details.keys() - _KEPT:
        _check_name(name)
    stacks = _chips(fields, "starting_stacks", least=1)
    seats = len(stacks)
    if not 2 <= seats <= MAX_SEATS:
        raise HistoryError(f"starting_stacks has {seats} players; Archie takes 2 to {MAX_SEATS}")
    rules, dead_small_blind = _read_rules(fields, seats)
    actions = _list(fields, "actions")
    if len(actions) > MAX_ACTIONS or set(map(type, actions)) - {str}:
        raise HistoryError(f"actions must be a list of at most {MAX_ACTIONS:,} quoted actions")
    names = _list(fields, "players", seats) if "players" in fields else []
    if set(map(type, names)) - {str}:
        raise HistoryError("players must be a list of quoted names")
    posted = _list(fields, "_posted") if "_posted" in fields else []
    history = HandHistory(
        rules=rules,
        stacks=stacks,
        actions=tuple(actions),
        names=tuple(names),
        hero=_read_hero(fields, names, actions, seats),
        dead_small_blind=dead_small_blind,
        posters=tuple(sorted({whole("_posted", player, 1, seats) - 1 for player in posted})),
        carried_in=_whole("_carried_in", fields.get("_carried_in", 0)),
        finishing_stacks=(
            _chips(fields, "finishing_stacks", seats) if "finishing_stacks" in fields else None
        ),
        details=details,
    )
    if {"year", "month", "day"} <= details.keys() and history.played is None:
        raise HistoryError("year, month, day and time (such as 21:30:00) do not make a date")
    return history


def _check_variant(variant: object) -> None:
    if str(variant).strip().lower() != VARIANT.lower():
        game = _OTHER_GAMES.get(str(variant), "a game that is not known here")
        raise HistoryError(f"variant {variant!r} is {game}, not Archie ({VARIANT!r})")


@functools.lru_cache(maxsize=256)
def _check_name(name: str) -> None:
    """Refuse a misspelt field, which would silently leave a rule at its default."""
    if name[1:] in _STAKES:
        raise HistoryError(f"{name} is set by antes, blinds_or_straddles, small_bet and big_bet")
    near = difflib.get_close_matches(name.lower(), _READ | _KEPT, 1, cutoff=0.85)
    if near and (near[0].startswith("_") or not name.startswith("_")):
        raise HistoryError(f"{name} is not a field; did you mean {near[0]}?")
    if not name.startswith("_"):
        raise HistoryError(f"{name} is not a field of Archie's PHH; start your own with _")


def _read_rules(fields: Mapping[str, Any], seats: int) -> tuple[Rules, bool]:
    antes = _chips(fields, "antes", seats)
    if len(set(antes)) > 1:
        raise HistoryError(f"antes must be the same for every player, not {list(antes)}")
    blinds = _chips(fields, "blinds_or_straddles", seats)
    if any(blinds[2:]):
        raise HistoryError(
            "blinds_or_straddles has a straddle, which Archie does not; "
            "list players who post a big blind to come in as _posted"
        )
    small, big = blinds[:2]
    dead = fields.get("_dead_small_blind", seats > 2 and not big)
    if not isinstance(dead, bool) or (dead and small and big):
        raise HistoryError("_dead_small_blind must be true or false, and true only with one blind")
    if dead:
        big = max(small, big)
        small = _whole("_small_blind", fields.get("_small_blind", big // 2))
    if not big or small > big:
        raise HistoryError("blinds_or_straddles must give the small blind, then the big blind")
    house = {name[1:]: fields[name] for name in ("_preset", *_HOUSE_RULES) if name in fields}
    house |= {"ante": antes[0], "small_blind": small, "big_blind": big}
    for name, usual in (("small_bet", big), ("big_bet", 2 * big)):
        house[name] = _whole(name, fields.get(name, usual), 1)
    try:
        rules = _rules(**house)
    except TypeError:
        raise HistoryError("a house rule must be text, a number, true or false") from None
    if rules.betting == "fixed-limit":
        if "min_bet" in fields:
            raise HistoryError('min_bet needs _betting = "no-limit" or "pot-limit"')
        _required(fields, "small_bet")
        _required(fields, "big_bet")
    elif fields.get("min_bet", big) != big:
        raise HistoryError(f"min_bet must be the big blind, {big}")
    return rules, dead


@functools.lru_cache(maxsize=256, typed=True)
def _rules(**fields: object) -> Rules:
    return Rules.from_dict(fields)


@functools.lru_cache(maxsize=256)
def _house_rules(rules: Rules) -> dict[str, Any]:
    values = rules.to_dict()
    return {name: values[name[1:]] for name in _HOUSE_RULES}


def _read_hero(
    fields: Mapping[str, Any], names: list[str], actions: list[str], seats: int
) -> int | None:
    if "_hero" in fields:
        try:
            return find_seat(fields["_hero"], names or [""] * seats)
        except HistoryError as error:
            raise HistoryError(f"_hero {error}") from None
    # A history with one hand face up is that player's.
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


def _required(fields: Mapping[str, Any], name: str) -> Any:
    if name not in fields:
        raise HistoryError(f"{name} is missing")
    return fields[name]


def _list(fields: Mapping[str, Any], name: str, seats: int | None = None) -> list[Any]:
    values = _required(fields, name)
    if not isinstance(values, list):
        raise HistoryError(f"{name} must be a list in square brackets, not {values!r}")
    if seats is not None and len(values) != seats:
        raise HistoryError(f"{name} has {len(values)} entries, but starting_stacks has {seats}")
    return values


def _chips(
    fields: Mapping[str, Any], name: str, seats: int | None = None, least: int = 0
) -> tuple[int, ...]:
    values = _list(fields, name, seats)
    if set(map(type, values)) == {int} and least <= min(values) and max(values) <= MAX_CHIPS:
        return tuple(values)
    return tuple([_whole(name, value, least) for value in values])


def _whole(name: str, value: object, least: int = 0) -> int:
    if type(value) is int and least <= value <= MAX_CHIPS:
        return value
    return whole(name, int(value) if type(value) is float and value.is_integer() else value, least)
