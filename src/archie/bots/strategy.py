"""Play from a trained strategy's tables."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.bots.menu import Menu, offer, offer_bets
from archie.bots.situation import LEVELS, refine, slot_of
from archie.cards.classes import picked, suit_class
from archie.game import betting
from archie.game.state import DRAWING, Public
from archie.kernel import inlined, subroutine

BETS = 3
"""Fold, call and raise, in that order."""
PLAN_DRAWS = (0, 1, 1, 1, 2, 2, 3, 3, 4)
"""A plan is a way to draw. This is how many cards each takes; which ones depends on the hand."""
PLANS = len(PLAN_DRAWS)
STEPS = 32
"""Chances are whole numbers of these parts."""


class Tables(NamedTuple):
    bucket: NDArray[np.uint16]
    """By round and class."""
    widths: NDArray[np.int64]
    """The number of buckets, by round."""
    keep: NDArray[np.uint8]
    """The pattern to keep, by draw, plan and class."""
    keys: NDArray[np.int64]
    """A hash table of situations."""
    starts: NDArray[np.int64]
    """For each slot of `keys`, where its chances begin."""
    chances: NDArray[np.uint8]
    """For each situation, a row of buckets for each bet or plan."""
    most_bets: int
    """The most bets in a round that training saw. Beyond it, the strategy calls or folds."""


NO_TABLES = Tables(
    np.zeros((0, 0), np.uint16),
    np.zeros(0, np.int64),
    np.zeros((0, 0, 0), np.uint8),
    np.zeros(1, np.int64),
    np.zeros(1, np.int64),
    np.zeros(0, np.uint8),
    0,
)


@subroutine
def strategy_moves(tables: Tables, public: Public, hand: int, menu: Menu) -> None:
    """Offers nothing where the strategy has no entry."""
    start = -1 if _someone_is_all_in(public) else _find(tables, public)
    if start < 0:
        return
    index, width = suit_class(hand), tables.widths[public.round]
    chances = tables.chances[start + tables.bucket[public.round, index] :]
    if public.phase == DRAWING:
        for plan in range(PLANS):
            if chances[plan * width]:
                kept = picked(hand, tables.keep[public.round, plan, index])
                offer(menu, hand ^ kept, chances[plan * width] / STEPS)
    else:
        fold, call, raise_ = chances[0], chances[width], chances[2 * width]
        offer_bets(menu, public, fold / STEPS, call / STEPS, raise_ / STEPS)


@inlined
def _find(tables: Tables, public: Public) -> int:
    start, key = -1, 0
    for level in range(LEVELS):
        key = refine(public, key, level, tables.most_bets)
        slot = slot_of(tables.keys, key)
        if tables.keys[slot] == 0:
            break
        start = tables.starts[slot]
    return start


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
