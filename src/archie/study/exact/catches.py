"""Everything that a keep may catch on one draw, sorted into few cases.

Nearly all draws of the same ranks end alike, so they are counted together: 6,188 ways to draw five
in place of a million. The few that make a flush or a badugi are then put right one by one, by
adding them with their own outcome and taking them away with the usual one.
"""

import functools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Floats, Ints
from archie.cards.classes import CLASSES, class_sizes, suit_class
from archie.cards.masks import bit, cards_of
from archie.game.rules import Rules
from archie.kernel import kernel
from archie.values.outcomes import outcomes
from archie.values.shapes import shapes

ByClass = NDArray[np.int32]

NO_OUTCOME = -1
SORTING = 3
"""Steps to sort out one draw."""


class Catches(NamedTuple):
    """What one keep may catch. A row with no `usual` outcome stands for all of its ranks."""

    cards: Ints
    outcome: Ints
    usual: Ints
    ends: Floats
    """How many of all its draws end in each outcome."""


def sort_out(rules: Rules, keep: int, pile: int, draws: Ints) -> Catches:
    """`draws` are all the ways to fill `keep` from `pile`."""
    table = outcomes(rules)
    rows, ends = np.empty((2 * len(draws), 3), np.int64), np.zeros(table.levels.shape[1])
    size = _sort_out(keep, pile, draws, table.of_class, _usual(rules), rows, ends)
    cards, outcome, usual = rows[:size].T.copy()
    return Catches(cards, outcome, usual, ends)


@functools.lru_cache(maxsize=12)
def subsets(pile: int, size: int) -> Ints:
    """Every way to take `size` cards from `pile`."""
    if size == 0:
        return np.zeros(1, np.int64)
    shorter, cards = subsets(pile, size - 1), enumerate(cards_of(pile))
    parts = [shorter[: math.comb(place, size - 1)] | bit(card) for place, card in cards]
    return np.concatenate([shorter[:0], *parts])


@functools.lru_cache(maxsize=8)
def _usual(rules: Rules) -> ByClass:
    """The commonest outcome of hands with the same ranks."""
    outcome, size = outcomes(rules).of_class, outcomes(rules).levels.shape[1]
    ranks = np.unique(shapes().counters[:CLASSES], return_inverse=True)[1]
    pairs, pair = np.unique(ranks * size + outcome, return_inverse=True)
    rising = pairs[np.argsort(np.bincount(pair, class_sizes()), kind="stable")]
    usual = np.empty(ranks.max() + 1, np.int32)
    usual[rising // size] = rising % size
    return usual[ranks]


@kernel
def _sort_out(
    keep: int, pile: int, draws: Ints, outcome: ByClass, usual: ByClass, rows: Ints, ends: Floats
) -> int:
    size = 0
    for cards in draws:
        index = np.uint32(suit_class(keep | cards))
        ends[np.uint32(outcome[index])] += 1
        # Of all the draws of these ranks, one takes each rank from the first suits that have it.
        passed = pile ^ cards
        if cards & (passed << 16 | passed << 32 | passed << 48) == 0:
            rows[size, 0], rows[size, 1], rows[size, 2] = cards, usual[index], NO_OUTCOME
            size += 1
        if outcome[index] != usual[index]:
            rows[size, 0], rows[size, 1], rows[size, 2] = cards, outcome[index], usual[index]
            size += 1
    return size
