"""A history in words: its heading, and its events street by street."""

import collections
import functools
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from archie.game import events
from archie.game.engine.state import MAX_SEATS
from archie.game.events import Event
from archie.game.rule_sheet import nearest_preset
from archie.game.rules import SHARES, Rules
from archie.game.verdict import verdict
from archie.game.view import DRAW_NAMES, ROUND_NAMES
from archie.history.claims import read_claim, read_ruling
from archie.history.fields import HOUSE_RULES
from archie.history.notation import SHOW, Notated, PartlyShowed
from archie.history.record import HandHistory
from archie.history.replay import Replay

_TITLES = ("The deal", *(name.capitalize() for name in DRAW_NAMES))
_Kind = Literal["betting", "draw", "showdown"]
_KINDS: dict[type[Event], _Kind] = {
    events.Folded: "betting",
    events.Called: "betting",
    events.Raised: "betting",
    events.Discarded: "draw",
    events.Showed: "showdown",
    events.Mucked: "showdown",
    PartlyShowed: "showdown",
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
        comment = step.comment and remark(step)
    if comment:
        comments[len(hand.events)].append(comment)
    history.finish(hand)
    log = ((street.title, event) for street in streets(hand.events) for event in street.events)
    for told, (title, event) in enumerate(log, 1):
        yield LogLine(title, event, "")
        yield from (LogLine(title, None, comment) for comment in comments.get(told, ()))


@functools.lru_cache(maxsize=256)
def house(rules: Rules) -> str:
    """The nearest preset and what differs from it, such as "wsop rules, cap 4"."""
    preset, changes = nearest_preset(rules)
    # The stakes say what the betting is.
    names = [name for name in HOUSE_RULES if name in changes and name != "betting"]
    return ", ".join([f"{preset} rules", *(_rule(name, changes[name]) for name in names)])


def table(history: HandHistory) -> str:
    """Where the hand was played, as far as the history says."""
    details = history.details
    return ", ".join(str(details[name]) for name in ("event", "venue", "table") if name in details)


def place(history: HandHistory) -> str:
    """`table`, with the hand's number there."""
    number = f" #{history.details['hand']}" if "hand" in history.details else ""
    return (table(history) + number).lstrip()


def date(history: HandHistory) -> str:
    """In this computer's time zone, with the time of day if the history has it."""
    if (played := history.played) is None:
        return ""
    return f"{played.astimezone():%Y-%m-%d %H:%M}"[: None if "time" in history.details else 10]


def remark(step: Notated) -> str:
    """An action's comment, unless it is one that the log tells in its own words."""
    is_told = read_claim(step.comment) if step.verb == SHOW else read_ruling(step.comment)
    return "" if is_told else step.comment


def summary(history: HandHistory, hand: Replay) -> str:
    """Who ends up with what, in a hand that is over."""
    names, rules = [history.name(seat) for seat in range(hand.seats)], history.rules
    settlement = hand.settlement
    if settlement and list(settlement.payouts) == hand.takings:
        return verdict(settlement, rules, names).summary
    parts = [
        events.sentence(name, f"gets {rules.format(chips)}")
        for name, chips in zip(names, hand.takings, strict=True)
        if chips
    ]
    if hand.carried_out:
        parts.append(f"{rules.format(hand.carried_out)} carries over")
    return "; ".join(parts + [f"the rake is {rules.format(hand.rake)}"] * bool(hand.rake)) + "."


def unfinished(history: HandHistory, hand: Replay) -> str:
    """Where a hand stops, and the hero's result if a fold has settled it."""
    words = f"The history ends here, with {_waiting_for(history, hand)}."
    if (hero := history.hero) is None or not hand.has_folded(hero):
        return words
    net = history.rules.format(hand.stacks[hero] - history.stacks[hero])
    return f"{words} You have folded, so it counts in your results: {net}."


def _waiting_for(history: HandHistory, hand: Replay) -> str:
    """What comes next in an unfinished hand."""
    if hand.owed:
        return f"{history.name(next(iter(hand.owed)))} to be dealt"
    if contest := hand.undecided:
        return f"no word of who took the {SHARES[contest.share]}"
    if hand.to_act is None:
        return f"{history.name(hand.to_show[0])} to show or muck"
    return f"{history.name(hand.to_act)} to {'draw' if hand.drawing else 'act'}"


def _rule(name: str, value: object) -> str:
    name = name.replace("_", " ")
    return f"{name}: {('yes' if value else 'no') if isinstance(value, bool) else value}"
