"""The public spots that a chart covers, and what a policy does there with every starting hand."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Floats, Ints
from archie.cards.classes import CLASSES, examples, suit_class
from archie.game.engine import steps
from archie.game.engine.state import (
    CALL,
    CALLED,
    DRAWING,
    FOLD,
    FOLDED,
    RAISED,
    Public,
    new_table,
    public_from,
)
from archie.game.engine.steps import Turn
from archie.game.rules import Rules
from archie.kernel import kernel
from archie.policies.menu import MAX_MOVES, Menu, new_menu
from archie.policies.policy import Policy, list_moves

_DEEP = 100
"""Stacks, in big bets."""


class Choices(NamedTuple):
    """A row for each move that each class might make."""

    of_class: NDArray[np.int32]
    move: NDArray[np.int32]
    """`FOLDED`, `CALLED` or `RAISED`, or on a draw the class of the cards kept."""
    chance: NDArray[np.float32]

    def chance_of(self, rows: NDArray[np.bool_]) -> Floats:
        """By class."""
        return np.bincount(self.of_class, self.chance * rows, CLASSES).astype(np.float64)


class Opening(NamedTuple):
    """The play so far."""

    state: bytes
    turn: Turn
    before: "tuple[tuple[Opening, int], ...]" = ()
    """Each earlier spot, with the bet made or the number of cards drawn there."""

    def then(self, move: int) -> "Opening":
        table = np.asarray(public_from(self.state))
        if self.turn.phase == DRAWING:
            turn = steps.draw(table, move)
        else:
            turn = steps.bet(table, (FOLD, CALL, self.turn.least)[move])
        return Opening(table.tobytes(), Turn._make(turn), (*self.before, (self, move)))

    def folded_to(self, seat: int) -> "Opening":
        line = self
        while line.turn.seat != seat:
            line = line.then(FOLDED)
        return line


def first_line(rules: Rules, seats: int) -> Opening:
    table = new_table(rules, [_DEEP * max(rules.big_bet, rules.big_blind) + rules.ante] * seats)
    turn = steps.post_blinds(table, False, 0, np.zeros(seats, np.int64))
    return Opening(table.tobytes(), Turn._make(turn))


def choices(policy: Policy, state: bytes) -> Choices:
    """One work unit."""
    room = CLASSES * MAX_MOVES
    rows = Choices(np.empty(room, np.int32), np.empty(room, np.int32), np.empty(room, np.float32))
    size = _list_all(policy, public_from(state), examples(), new_menu(), rows)
    return Choices(rows.of_class[:size].copy(), rows.move[:size].copy(), rows.chance[:size].copy())


@kernel
def _list_all(policy: Policy, public: Public, hands: Ints, menu: Menu, rows: Choices) -> int:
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
