"""PHH's notation for one action, such as `p2 cbr 20` or `d dh p1 KdQs??`."""

import functools
import re
from array import array
from dataclasses import dataclass
from typing import NamedTuple

from archie.cards.notation import NAMES, format_cards, parse_cards, plain
from archie.errors import ArchieError
from archie.game import events
from archie.game.engine.state import MAX_SEATS
from archie.game.events import Event, MaybeCards

DEAL, FOLD, CALL, RAISE, DRAW, SHOW, NOTE = "dh", "f", "cc", "cbr", "sd", "sm", ""

_CARDS = {array("H", name.encode())[0]: card for card, name in NAMES.items()}
_ACTION = re.compile(
    r"d\s+dh\s+p([1-9])\s+(.+)|p([1-9])\s+(f|cc|cbr|sd|sm)(?:\s+(.+))?", re.IGNORECASE | re.DOTALL
)
_AMOUNT = re.compile(r"([0-9]{1,15})(?:\.0{1,2})?")


class HistoryError(ArchieError):
    """A hand history that cannot be read, or that tells of an impossible hand."""


@dataclass(frozen=True, slots=True)
class PartlyShowed(Event):
    """A hand at the showdown with cards that the history does not know."""

    cards: MaybeCards
    comment: str
    claim: str = ""
    """The comment, if it describes the hand."""

    def words(self, decimals: int = 0) -> str:
        cards = format_cards(self.cards, " ") if any(self.cards) else "unknown cards"
        return f"shows {cards}" + f" ({self.claim})" * bool(self.claim)


class Notated(NamedTuple):
    """One entry of a history. Seats count from 0, so `p1` is seat 0."""

    verb: str
    seat: int = 0
    cards: MaybeCards = ()
    amount: int = 0
    comment: str = ""

    def __str__(self) -> str:
        if self.verb == DEAL:
            text = f"d dh p{self.seat + 1} {format_cards(self.cards)}"
        elif self.verb == NOTE:
            text = ""
        else:
            text = f"p{self.seat + 1} {self.verb} {self.amount or format_cards(self.cards)}"
        return f"{text.rstrip()} # {self.comment}".lstrip() if self.comment else text.rstrip()


_BEFORE_CARDS = {
    str(Notated(verb, seat)): (verb, seat)
    for verb in (DEAL, DRAW, SHOW)
    for seat in range(MAX_SEATS)
}
_SHORT = len("d dh p1 KdQs")


def read_step(text: str) -> Notated:
    """Short actions come again and again, and long ones are mostly cards in standard spelling."""
    if len(text) > _SHORT:
        words, _, last = text.rpartition(" ")
        if (opening := _BEFORE_CARDS.get(words)) and (cards := _spelt(last)):
            return Notated._make((*opening, cards, 0, ""))
    return _parse(text)


@functools.lru_cache(maxsize=2**14)
def _parse(text: str) -> Notated:
    action, _, comment = text.partition("#")
    action, comment = action.strip(), comment.strip()
    if not action:
        return Notated(NOTE, comment=comment)
    match = _ACTION.fullmatch(action)
    if match is None:
        raise HistoryError(
            "not an Archie action: write 'd dh p1 CARDS', 'p1 f', 'p1 cc', 'p1 cbr AMOUNT', "
            "'p1 sd CARDS' or 'p1 sm CARDS'"
        )
    dealt_to, dealt, player, verb, argument = match.groups("")
    if dealt_to:
        return Notated(DEAL, int(dealt_to) - 1, read_cards(dealt), 0, comment)
    seat, verb = int(player) - 1, verb.lower()
    if verb == RAISE:
        amount = _AMOUNT.fullmatch(argument)
        if amount is None or not int(amount[1]):
            raise HistoryError(f"cbr takes an amount in digits, not {argument!r}")
        return Notated(RAISE, seat, (), int(amount[1]), comment)
    if argument and verb in (FOLD, CALL):
        raise HistoryError(f"nothing follows {verb}, so leave out {argument!r}")
    # A dash shows the cards that the history has already named.
    cards = (None,) * 5 if verb == SHOW and argument == "-" else read_cards(argument)
    return Notated(verb, seat, cards, 0, comment)


def read_cards(text: str) -> MaybeCards:
    """Cards as people type them, with `??` for each that is not known."""
    if (cards := _spelt(text)) is not None:
        return cards
    groups = [parse_cards(group) for group in plain(text).split("??")]
    if not any(groups) and len(groups) == 1:
        raise HistoryError(f"{text!r} names no card")
    return tuple([card for group in groups for card in (None, *group)][1:])


def _spelt(text: str) -> MaybeCards | None:
    """Cards in standard spelling, or None. A card's two letters are read as one number."""
    try:
        return tuple(map(_CARDS.__getitem__, array("H", text.encode())))
    except (KeyError, ValueError):
        return None


def step_of(event: Event) -> Notated | None:
    """The entry that records an event. Blinds and payments follow from the rest, and have none."""
    match event:
        case events.Called():
            return Notated(CALL, event.seat)
        case events.Dealt():
            return Notated(DEAL, event.seat, event.cards)
        case events.Discarded():
            return Notated(DRAW, event.seat, event.cards)
        case events.Raised():
            return Notated(RAISE, event.seat, amount=event.to)
        case events.Folded():
            return Notated(FOLD, event.seat)
        case events.Showed():
            return Notated(SHOW, event.seat, event.cards)
        case PartlyShowed():
            return Notated(SHOW, event.seat, event.cards, comment=event.comment)
        case events.Mucked():
            return Notated(SHOW, event.seat)
    return None
