"""Draw values: what every hand is worth, and what it should keep, with draws to come.

Given a payoff for each final hand, sum it over all the hands that contain each keep. Inclusion and
exclusion then take out the hands that contain a card just thrown. The result is exact for a player
who draws from the 47 cards not in the hand; earlier discards and opponents' cards stay in the deck.
"""

import functools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Floats
from archie.cards.classes import CLASSES, KEEPS, PAT, examples, suit_class
from archie.cards.masks import FULL_DECK, count, lowest
from archie.kernel import inlined, kernel

Patterns = NDArray[np.uint8]

_BLOCK = 128
_NO_HAND = CLASSES + KEEPS
_DRAWN = 5 - np.bitwise_count(np.arange(32)).astype(np.int64)
_CHANCE = np.array([1 / math.comb(47, drawn) for drawn in _DRAWN])
_FEWEST_FIRST = np.argsort(_DRAWN, kind="stable")
# Rounding in the sums must not make a hand break for nothing.
_TIE = 1e-9


class DrawValues(NamedTuple):
    """Both are indexed by the number of draws left and then by class."""

    value: Floats
    keep: Patterns


def draw_values(payoff: Floats, draws: int = 3) -> DrawValues:
    """The value of every class and its best keep, with 0 to `draws` draws left."""
    value = np.empty((draws + 1, CLASSES))
    keep = np.full((draws + 1, CLASSES), PAT, np.uint8)
    value[0] = payoff
    for left in range(1, draws + 1):
        _step_back(value[left - 1], np.zeros(32, np.int64), value[left, None], keep[left, None])
    return DrawValues(value, keep)


def best_by_count(payoff: Floats) -> tuple[Floats, Patterns]:
    """For one draw, the value and keep of the best way to draw 0 to 5 cards, by class."""
    value, keep = np.empty((6, CLASSES)), np.empty((6, CLASSES), np.uint8)
    _step_back(payoff, _DRAWN, value, keep)
    return value, keep


def keep_values(payoff: Floats) -> Floats:
    """For one draw, the value of all 32 patterns, by class."""
    value = np.empty((32, CLASSES))
    _step_back(payoff, np.arange(32), value, np.empty((32, CLASSES), np.uint8))
    return value


@functools.cache
def links() -> tuple[NDArray[np.uint16], NDArray[np.int32]]:
    """Each hand's keep (less `CLASSES`) by pattern, and each keep's classes with one card more."""
    subsets = np.empty((PAT, CLASSES), np.uint16)
    supersets = np.full((KEEPS, 52), _NO_HAND, np.int32)
    _link(examples(), subsets, supersets)
    return subsets, supersets


def _step_back(payoff: Floats, groups: NDArray[np.int64], value: Floats, keep: Patterns) -> None:
    """Fill a row of `value` and `keep` with the best pattern of each group of patterns."""
    subsets, supersets = links()
    sums = np.zeros(_NO_HAND + 1)
    sums[:CLASSES] = payoff
    value[:] = -np.inf
    sum_supersets(examples(), supersets, sums)
    _choose(sums, subsets, groups, np.zeros((32, _BLOCK)), value, keep)


@kernel
def _link(
    masks: NDArray[np.int64], subsets: NDArray[np.uint16], supersets: NDArray[np.int32]
) -> None:
    for pattern in range(PAT):
        for hand in range(CLASSES):
            # Examples already have their suits in the order that patterns use.
            cards, kept = masks[hand], 0
            for place in range(5):
                kept |= lowest(cards) * (pattern >> place & 1)
                cards ^= lowest(cards)
            subsets[pattern, hand] = suit_class(kept) - CLASSES
    for keep in range(KEEPS):
        kept = masks[CLASSES + keep]
        others = FULL_DECK ^ kept
        for column in range(count(others)):
            supersets[keep, column] = suit_class(kept | lowest(others))
            others ^= lowest(others)


@kernel
def sum_supersets(masks: NDArray[np.int64], supersets: NDArray[np.int32], sums: Floats) -> None:
    """Longer keeps come first, and reach each hand once for every card that is missing."""
    for keep in range(KEEPS):
        total = 0.0
        for column in range(52):
            total += sums[np.uint32(supersets[keep, column])]
        sums[CLASSES + keep] = total / (5 - count(masks[CLASSES + keep]))


@kernel
def _choose(
    sums: Floats,
    subsets: NDArray[np.uint16],
    groups: NDArray[np.int64],
    totals: Floats,
    value: Floats,
    keep: Patterns,
) -> None:
    """Works on a block of hands at a time, so that each inner loop is vector code."""
    for start in range(0, CLASSES, _BLOCK):
        stop = min(start + _BLOCK, CLASSES)
        _exact_totals(sums, subsets, start, stop, totals)
        for pattern in _FEWEST_FIRST:
            best, chosen = value[groups[pattern], start:stop], keep[groups[pattern], start:stop]
            total, chance = totals[pattern], _CHANCE[pattern]
            for hand in range(stop - start):
                mean = total[hand] * chance
                better = mean > best[hand] + _TIE
                best[hand] = mean if better else best[hand]
                chosen[hand] = pattern if better else chosen[hand]


@inlined
def _exact_totals(
    sums: Floats, subsets: NDArray[np.uint16], start: int, stop: int, totals: Floats
) -> None:
    """For each pattern, the payoff summed over hands with its cards and none of those thrown."""
    hand_sums, keep_sums = sums[start:stop], sums[CLASSES:]
    for hand in range(stop - start):
        totals[PAT, hand] = hand_sums[hand]
    for pattern in range(PAT):
        keeps, total = subsets[pattern, start:stop], totals[pattern]
        for hand in range(stop - start):
            total[hand] = keep_sums[keeps[hand]]
    for place in range(5):
        for pattern in range(PAT):
            if not pattern >> place & 1:
                total, with_card = totals[pattern], totals[pattern | 1 << place]
                for hand in range(_BLOCK):
                    total[hand] -= with_card[hand]
