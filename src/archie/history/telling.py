"""A history in words: its heading, and its events street by street."""

import collections
import functools
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from archie.game import events
from archie.game.engine.state import MAX_SEATS
from archie.game.events import Event
from archie.game.rules import PRESETS, Rules
from archie.game.view import DRAW_NAMES, ROUND_NAMES
from archie.history.notation import FOLD, read_step
from archie.history.record import HandHistory
from archie.history.replay import Replay
from archie.history.store import StoredHand

_STAKES = ("ante", "small_blind", "big_blind", "small_bet", "big_bet", "betting")
_TITLES = ("The deal", *(name.capitalize() for name in DRAW_NAMES))
_Kind = Literal["betting", "draw", "showdown"]
_KINDS: dict[type[Event], _Kind] = {
    events.Folded: "betting",
    events.Called: "betting",
    events.Raised: "betting",
    events.Discarded: "draw",
    events.Showed: "showdown",
    events.Mucked: "showdown",
}


class Street(NamedTuple):
    """One betting round, one draw with its replacements, or the showdown."""

    kind: _Kind
    round: int
    """The betting round, 0 to 3, that it is or that it follows."""
    events: list[Event]

    @property
    def stage(self) -> str:
        """As `View.stage`: "second draw", "after the second draw"; or "showdown"."""
        if self.kind == "showdown":
            return "showdown"
        return (DRAW_NAMES if self.kind == "draw" else ROUND_NAMES)[self.round]

    @property
    def title(self) -> str:
        """ "The deal", "First draw" and so on, or "Showdown". A round shares its draw's title."""
        if self.kind == "showdown":
            return "Showdown"
        return _TITLES[self.round + (self.kind == "draw")]


def streets(log: Iterable[Event]) -> list[Street]:
    """A hand's events, cut where each street starts. A round in which nobody acts has none."""
    street = Street("betting", 0, [])
    found, drawn = [street], [0] * MAX_SEATS
    for event in log:
        kind = _KINDS.get(type(event), street.kind)
        if type(event) is events.Discarded:
            # Players who are all-in make one draw straight after another.
            if (draw := drawn[event.seat]) != street.round or street.kind != kind:
                found.append(street := Street(kind, draw, []))
            drawn[event.seat] += 1
        elif kind != street.kind:
            found.append(street := Street(kind, max(drawn), []))
        street.events.append(event)
    return found


class LogLine(NamedTuple):
    title: str
    """Of its street."""
    event: Event | None
    comment: str


def lines(history: HandHistory, hand: Replay) -> Iterator[LogLine]:
    """Play `history` on `hand`, a fresh `start()`, and yield each event and then its comments."""
    comments: dict[int, list[str]] = collections.defaultdict(list)
    comment = ""
    for step in history.walk(hand):
        if comment:
            comments[len(hand.events)].append(comment)
        comment = step.comment
    if comment:
        comments[len(hand.events)].append(comment)
    history.finish(hand)
    log = ((street.title, event) for street in streets(hand.events) for event in street.events)
    for told, (title, event) in enumerate(log, 1):
        yield LogLine(title, event, "")
        yield from (LogLine(title, None, comment) for comment in comments.get(told, ()))


def stakes(rules: Rules) -> str:
    """Such as "10/20 limit", or for the other structures the blinds: "5/10 no limit"."""
    if rules.betting == "fixed-limit":
        return f"{rules.small_bet:,}/{rules.big_bet:,} limit"
    return f"{rules.small_blind:,}/{rules.big_blind:,} {rules.betting.replace('-', ' ')}"


@functools.lru_cache(maxsize=256)
def house(rules: Rules) -> str:
    """The nearest preset and what differs from it, such as "wsop rules, cap 4"."""
    ours = {name: value for name, value in rules.to_dict().items() if name not in _STAKES}
    changes = {
        preset: [name for name in ours if ours[name] != Rules.preset(preset).to_dict()[name]]
        for preset in PRESETS
    }
    preset = min(changes, key=lambda name: len(changes[name]))
    words = [_rule(name.replace("_", " "), ours[name]) for name in changes[preset]]
    return ", ".join([f"{preset} rules", *words])


def place(history: HandHistory) -> str:
    """Where the hand was played, as far as the history says."""
    details = history.details
    parts = [str(details[name]) for name in ("event", "venue", "table") if name in details]
    number = f" #{details['hand']}" if "hand" in details else ""
    return (", ".join(parts) + number).lstrip()


def date(history: HandHistory) -> str:
    """In this computer's time zone, with the time of day if the history has it."""
    if (played := history.played) is None:
        return ""
    return f"{played.astimezone():%Y-%m-%d %H:%M}"[: None if "time" in history.details else 10]


def heading(history: HandHistory) -> dict[str, Any]:
    return {
        "date": date(history),
        "place": place(history),
        "stakes": stakes(history.rules),
        "rules": house(history.rules),
        "players": [history.name(seat) for seat in range(len(history.stacks))],
        "position": "" if history.hero is None else history.position(history.hero),
    }


def listing(stored: StoredHand) -> dict[str, Any]:
    """A stored hand as one row of a list."""
    steps = map(read_step, stored.history.actions)
    folded = any(step.verb == FOLD and step.seat == stored.history.hero for step in steps)
    return {
        "id": stored.id,
        **heading(stored.history),
        "cards": stored.cards.split(),
        "folded": folded,
        "net": stored.net,
        "reviewed": stored.reviewed,
    }


def waiting_for(history: HandHistory, hand: Replay) -> str:
    """What comes next in an unfinished hand."""
    if hand.owed:
        return f"{history.name(next(iter(hand.owed)))} to be dealt"
    if hand.to_act is None:
        return f"{history.name(hand.to_show[0])} to show or muck"
    return f"{history.name(hand.to_act)} to {'draw' if hand.drawing else 'act'}"


def _rule(name: str, value: object) -> str:
    return f"{name}: {('yes' if value else 'no') if isinstance(value, bool) else value}"
