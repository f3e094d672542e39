"""Play from a trained strategy's tables."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Float32s, Ints
from archie.cards.classes import picked, suit_class
from archie.game.engine import betting
from archie.game.engine.state import CALLED, DRAWING, FOLDED, RAISED, Public
from archie.kernel import inlined, kernel
from archie.policies.menu import Menu, nearest_bet, offer, offer_bets
from archie.policies.situation import NOWHERE, SIGNALS, Situations, find_situation

BETS = 3
"""Fold, call and raise, in that order."""
PLAN_DRAWS = (0, 1, 1, 1, 2, 2, 3, 3, 4)
"""A plan is a way to draw. This is how many cards each takes; which ones depends on the hand."""
PLANS = len(PLAN_DRAWS)
STEPS = 128
"""Chances are whole numbers of these parts."""


class Tables(NamedTuple):
    situations: Situations
    bucket: NDArray[np.uint16]
    """By round and class."""
    keep: NDArray[np.uint8]
    """The pattern to keep, by draw, plan and class."""
    chances: NDArray[np.uint8]
    """For each situation, by bucket and then by bet or plan, so that a decision reads one place."""
    widths: Ints
    """The number of buckets, by round."""
    starts: Ints
    """Where each situation's chances begin, and lastly where they all end."""
    bets: int
    """`BETS`, or where sizes are free, a bet for each signal."""


class Prices(NamedTuple):
    """For the situations that stand for one line each, and so can be played as solved."""

    situation: Ints
    """In rising order."""
    by_signal: Float32s
    """By those, signal and bucket after it: the big bets that the actor gets back, less its bet.
    Not a number where the signal is not on offer."""


NO_PRICES = Prices(np.zeros(0, np.int64), np.zeros((0, SIGNALS, 0), np.float32))


def tables_of(
    situations: Situations,
    bucket: NDArray[np.uint16],
    keep: NDArray[np.uint8],
    chances: NDArray[np.uint8],
    bets: int = BETS,
) -> Tables:
    widths = bucket.max(axis=1, initial=0).astype(np.int64) + 1
    sizes = np.where(situations.stage % 2, PLANS, bets) * widths[situations.stage // 2]
    return Tables(situations, bucket, keep, chances, widths, np.append(0, np.cumsum(sizes)), bets)


_NOTHING = np.zeros(0, np.uint8)
NO_TABLES = tables_of(
    Situations(0, _NOTHING, _NOTHING, np.zeros((0, SIGNALS), np.int32)),
    np.zeros((4, 0), np.uint16),
    np.zeros((3, PLANS, 0), np.uint8),
    _NOTHING,
)


def chances_at(tables: Tables, situation: int) -> NDArray[np.uint8]:
    """By action and bucket."""
    chances = tables.chances[tables.starts[situation] : tables.starts[situation + 1]]
    return chances.reshape(tables.widths[tables.situations.stage[situation] // 2], -1).T


def by_action(tables: Tables) -> NDArray[np.uint8]:
    """`chances` with a row of buckets for each action, as files and training have them."""
    widths = tables.widths[tables.situations.stage // 2]
    return transposed(tables.chances, tables.starts, widths)


def transposed(cells: NDArray[np.uint8], starts: Ints, rows: Ints) -> NDArray[np.uint8]:
    """Transpose each situation's block, which has this many rows."""
    turned = np.empty_like(cells)
    _transpose(cells, starts, rows, turned)
    return turned


@kernel
def _transpose(
    cells: NDArray[np.uint8], starts: Ints, rows: Ints, turned: NDArray[np.uint8]
) -> None:
    for block in range(len(rows)):
        old, new = cells[starts[block] : starts[block + 1]], turned[starts[block] :]
        columns = len(old) // rows[block]
        for row in range(rows[block]):
            for column in range(columns):
                new[np.uint64(column * rows[block] + row)] = old[np.uint64(row * columns + column)]


@inlined
def situation_in(tables: Tables, public: Public) -> int:
    """Where the strategy has its moves for the seat to act, or `NOWHERE`."""
    return NOWHERE if _someone_is_all_in(public) else find_situation(tables.situations, public)


@inlined
def strategy_moves(tables: Tables, situation: int, public: Public, hand: int, menu: Menu) -> None:
    index = suit_class(hand)
    start, bucket = tables.starts[situation], int(tables.bucket[public.round, index])
    if public.phase == DRAWING:
        for plan in range(PLANS):
            chance = tables.chances[start + PLANS * bucket + plan]
            if chance:
                kept = picked(hand, tables.keep[public.round, plan, index])
                offer(menu, hand ^ kept, chance / STEPS)
    else:
        chances = tables.chances[start + tables.bets * bucket :]
        raises = chances[RAISED] / STEPS if tables.bets == BETS else 0.0
        offer_bets(menu, public, chances[FOLDED] / STEPS, chances[CALLED] / STEPS, raises)
        for signal in range(RAISED, tables.bets if tables.bets > BETS else 0):
            if chances[signal]:
                offer(menu, nearest_bet(public, signal), chances[signal] / STEPS)


@inlined
def _someone_is_all_in(public: Public) -> bool:
    """Or would be by calling. A strategy bluffs, and fears later bets; neither fits then."""
    for seat in range(public.seats):
        if (
            betting.is_live(public, seat)
            and public.stack[seat] + public.wager[seat] <= public.price
        ):
            return True
    return False
