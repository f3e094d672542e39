"""What happens in a hand, one frozen record at a time."""

import functools
from dataclasses import dataclass
from typing import Literal, Self, TypeAlias

from archie.cards.notation import Card, Cards, format_cards
from archie.game.amounts import format_amount

MaybeCards: TypeAlias = tuple[Card | None, ...]
"""Cards, with None for each that is not known."""


@dataclass(frozen=True, slots=True)
class Event:
    """Something that one seat did or was given."""

    seat: int

    def words(self, decimals: int = 0) -> str:
        """What follows the player's name in a log, such as "raises to 20".

        Pass the rules' `decimals`, for a game with cents.
        """
        raise NotImplementedError

    def seen_by(self, seat: int | None) -> Self:
        """The event as `seat` saw it. None is a spectator."""
        return self

    def __str__(self) -> str:
        return f"seat {self.seat} {self.words()}"


@dataclass(frozen=True, slots=True)
class Posted(Event):
    """A forced bet. A big-blind ante is an "ante", and buying in is a "big blind"."""

    kind: Literal["ante", "small blind", "big blind", "straddle"]
    amount: int

    def words(self, decimals: int = 0) -> str:
        return f"posts the {self.kind}, {format_amount(self.amount, decimals)}"


@dataclass(frozen=True, slots=True)
class Folded(Event):
    """The seat gave up its hand."""

    def words(self, decimals: int = 0) -> str:
        return "folds"


@dataclass(frozen=True, slots=True)
class Called(Event):
    """A call, or with an amount of 0 a check."""

    amount: int
    all_in: bool

    def words(self, decimals: int = 0) -> str:
        if not self.amount:
            return "checks"
        return f"calls {format_amount(self.amount, decimals)}{_all_in(self.all_in)}"


@dataclass(frozen=True, slots=True)
class Raised(Event):
    """A bet or raise, `to` a total for the round."""

    to: int
    is_bet: bool
    """True for a round's first wager, where there is no blind to raise."""
    all_in: bool

    def words(self, decimals: int = 0) -> str:
        verb = "bets" if self.is_bet else "raises to"
        return f"{verb} {format_amount(self.to, decimals)}{_all_in(self.all_in)}"


@dataclass(frozen=True, slots=True)
class Returned(Event):
    """The part of a bet that nobody called."""

    amount: int

    def words(self, decimals: int = 0) -> str:
        return f"takes back {format_amount(self.amount, decimals)} uncalled"


@dataclass(frozen=True, slots=True)
class Private(Event):
    """An event whose cards only their owner sees. Everyone sees how many they are."""

    cards: MaybeCards

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else type(self)(self.seat, (None,) * len(self.cards))


@dataclass(frozen=True, slots=True)
class Dealt(Private):
    """The first five cards, or the replacements of one draw."""

    def words(self, decimals: int = 0) -> str:
        if any(self.cards):
            return f"is dealt {format_cards(self.cards, ' ')}"
        return f"is dealt {len(self.cards)} card{'s' * (len(self.cards) != 1)}"


@dataclass(frozen=True, slots=True)
class Discarded(Private):
    """A draw. With no cards, the seat stood pat."""

    def words(self, decimals: int = 0) -> str:
        if not self.cards:
            return "stands pat"
        thrown = f", throwing {format_cards(self.cards, ' ')}" if any(self.cards) else ""
        return f"draws {len(self.cards)}{thrown}"


@dataclass(frozen=True, slots=True)
class Showed(Event):
    """A hand turned up at the showdown."""

    cards: Cards

    def words(self, decimals: int = 0) -> str:
        return f"shows {format_cards(self.cards, ' ')}"


@dataclass(frozen=True, slots=True)
class Mucked(Event):
    """A hand given up unseen at the showdown. Only imported histories have these."""

    def words(self, decimals: int = 0) -> str:
        return "mucks"


@dataclass(frozen=True, slots=True)
class Won(Event):
    """All that a seat takes from all the pots."""

    amount: int

    def words(self, decimals: int = 0) -> str:
        return f"wins {format_amount(self.amount, decimals)}"


MOVES = (Folded, Called, Raised, Discarded)
"""The events that a player chose."""

# Events with no cards recur in every hand, and finding one is five times quicker than making it.
posted, folded, called, raised, returned = map(
    functools.lru_cache(maxsize=1024), (Posted, Folded, Called, Raised, Returned)
)


def sentence(name: str, words: str) -> str:
    """A name and what it does: "Ann raises to 20", but "You raise to 20"."""
    if name != "You":
        return f"{name} {words}"
    verb, *rest = ["are" if word == "is" else word for word in words.split(" ")]
    return " ".join([name, verb.removesuffix("s"), *rest])


def _all_in(all_in: bool) -> str:
    return " and is all-in" if all_in else ""
