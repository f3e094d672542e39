"""The spots that a chart covers, and what a compiled policy does there with every starting hand."""

import functools
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Floats, Ints
from archie.cards.classes import CLASSES, examples, suit_class
from archie.game.deal import Deal
from archie.game.engine.state import (
    CALL,
    CALLED,
    DRAWING,
    FOLD,
    FOLDED,
    RAISED,
    Public,
    public_from,
)
from archie.game.rules import Rules
from archie.game.view import View
from archie.kernel import kernel
from archie.policies.menu import MAX_MOVES, Menu, new_menu
from archie.policies.policy import Policy, list_moves

_DEEP = 100
"""Stacks, in big bets."""


class ClassMoves(NamedTuple):
    """A row for each move that each class might make."""

    of_class: NDArray[np.int32]
    move: NDArray[np.int32]
    """`FOLDED`, `CALLED` or `RAISED`, or on a draw the class of the cards kept."""
    chance: NDArray[np.float32]

    def chance_of(self, rows: NDArray[np.bool_]) -> Floats:
        """By class."""
        return np.bincount(self.of_class, self.chance * rows, CLASSES).astype(np.float64)


@dataclass(frozen=True, eq=False)
class ChartSpot:
    """A decision, whatever cards are held."""

    rules: Rules
    seats: int
    before: "tuple[tuple[ChartSpot, int], ...]" = ()
    """Each earlier spot, with the bet made or the number of cards drawn there."""

    @functools.cached_property
    def deal(self) -> Deal:
        """The play so far, with cards that mean nothing. Each raise is the least."""
        if not self.before:
            stack = _DEEP * max(self.rules.big_bet, self.rules.big_blind) + self.rules.ante
            return Deal(self.rules, [stack] * self.seats, seed=0)
        last, move = self.before[-1]
        deal = last.deal.copy()
        if last.view.drawing:
            deal.discard(last.view.cards[:move])
        elif move == RAISED and last.view.raise_range:
            deal.raise_to(last.view.raise_range[0])
        elif move == FOLDED:
            deal.fold()
        else:
            deal.check_or_call()
        return deal

    @functools.cached_property
    def view(self) -> View:
        return self.deal.view(self.seat)

    @property
    def seat(self) -> int:
        assert self.deal.to_act is not None
        return self.deal.to_act

    def then(self, move: int) -> "ChartSpot":
        return ChartSpot(self.rules, self.seats, (*self.before, (self, move)))

    def folded_to(self, seat: int) -> "ChartSpot":
        return self if self.seat == seat else self.then(FOLDED).folded_to(seat)


def choices(policy: Policy, state: bytes) -> ClassMoves:
    """One work unit."""
    room = CLASSES * MAX_MOVES
    rows = ClassMoves(
        np.empty(room, np.int32), np.empty(room, np.int32), np.empty(room, np.float32)
    )
    size = _list_all(policy, public_from(state), examples(), new_menu(), rows)
    return ClassMoves(
        rows.of_class[:size].copy(), rows.move[:size].copy(), rows.chance[:size].copy()
    )


@kernel
def _list_all(policy: Policy, public: Public, hands: Ints, menu: Menu, rows: ClassMoves) -> int:
    size = 0
    for index in range(CLASSES):
        list_moves(policy, public, hands[index], menu)
        for place in range(menu.length):
            move = menu.move[place]
            if public.phase == DRAWING:
                rows.move[size] = suit_class(hands[index] ^ move)
            else:
                rows.move[size] = FOLDED if move == FOLD else CALLED if move == CALL else RAISED
            rows.of_class[size], rows.chance[size] = index, menu.chance[place]
            size += 1
    return size
