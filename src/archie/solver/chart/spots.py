"""What the strategy, or a compiled policy, does in one spot with every starting hand."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Floats, Ints
from archie.cards.classes import CLASSES, examples, suit_class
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
from archie.kernel import kernel
from archie.policies.menu import MAX_MOVES, Menu, new_menu
from archie.policies.policy import Policy, list_moves
from archie.search.play import Play
from archie.sheet.holdings import subsets
from archie.sheet.lines import mix_of


class ClassMoves(NamedTuple):
    """A row for each move that each class might make."""

    of_class: NDArray[np.int32]
    move: NDArray[np.int32]
    """`FOLDED`, `CALLED` or `RAISED`, or on a draw the class of the cards kept."""
    chance: NDArray[np.float32]

    def chance_of(self, rows: NDArray[np.bool_]) -> Floats:
        """By class."""
        return np.bincount(self.of_class, self.chance * rows, CLASSES).astype(np.float64)


def choices_of(play: Play) -> ClassMoves:
    """The strategy's own."""
    chances = play.by_class() if play.is_draw else mix_of(play)
    move, of_class = np.nonzero(chances)
    made = subsets()[play.draw.keep[move, of_class], of_class] if play.is_draw else move
    return ClassMoves(
        of_class.astype(np.int32), made.astype(np.int32), chances[move, of_class].astype(np.float32)
    )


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
