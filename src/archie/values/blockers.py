"""Draw values with cards removed from the deck.

Suit classes cannot tell which nine is gone, only that one is. So each hand is weighted by the
chance that it misses the removed ranks, and a keep is worth the weighted mean of its draws.
"""

import functools
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Flags, Floats, Ints
from archie.cards.classes import CLASSES, KEEPS, PAT, examples
from archie.kernel import inlined, kernel
from archie.values.draws import DrawValues, Patterns, links, sum_supersets
from archie.values.shapes import shapes

# Single precision is twice as quick, and leaves errors of a few millionths of the pot.
Weights = NDArray[Any]
Scores = NDArray[np.int32]

_BLOCK = 32
_ROW = 2 * _BLOCK
_POT = 1 << 25
# Rounding must not make a hand break for nothing, so each card drawn is charged a trifle.
_CHARGE = (5 - np.bitwise_count(np.arange(32))).astype(np.int32) * (_POT >> 16)
# A reshuffle can bring a removed card back, so no hand may be left without a value.
_TRACE = 1e-3


def weights_without(gone: list[int]) -> Weights:
    """By class: the chance that its cards are all left, with `gone[rank]` of each rank out."""
    weight = np.ones(CLASSES, np.float32)
    for rank in np.flatnonzero(gone):
        odds = [(4 - gone[rank] - held) / (4 - held) for held in range(4)]
        by_count = [math.prod(max(odd, _TRACE) for odd in odds[:held]) for held in range(5)]
        weight *= np.array(by_count, np.float32).take(shapes().counters[:CLASSES] >> 4 * rank & 15)
    return weight


def hands_with(classes: NDArray[np.int32]) -> Flags:
    """By class: whether it is one of these hands, or holds one of these keeps."""
    reached = np.zeros(CLASSES + KEEPS + 1, np.bool_)
    reached[classes] = True
    for size in range(5):
        keeps = reached[CLASSES:-1] & (shapes().size[CLASSES:] == size)
        reached[links()[1][keeps]] = True
    return reached[:CLASSES]


def blocked_values(
    payoff: Floats, draws: int, weight: Weights, stands: Flags, starts: Flags | None = None
) -> DrawValues:
    """`draw_values` by `weight`, for a player who `stands` on some hands.

    Given `starts`, the first draw is worked out only for those hands, and any other stands pat.
    """
    # Each payoff lies beside its weight, so that one 64-bit look-up fetches both.
    sums: Weights = np.zeros((CLASSES + KEEPS + 1, 2), np.float32)
    totals = np.zeros(32 * _ROW, np.float32)
    pairs = sums.view(np.int64).ravel(), totals.view(np.int64)
    supersets = links()[1]
    sums[:CLASSES, 1] = weight
    sum_supersets(examples(), supersets, sums[:, 1])
    value, best = np.empty((draws + 1, CLASSES)), np.empty(_BLOCK, np.int32)
    keep = np.full((draws + 1, CLASSES), PAT, np.uint8)
    value[0] = payoff
    for left in range(1, draws + 1):
        sums[:CLASSES, 0] = weight * value[left - 1]
        sum_supersets(examples(), supersets, sums[:, 0])
        hands = np.flatnonzero(~stands if starts is None or left < draws else starts & ~stands)
        value[left] = value[left - 1]
        _choose(hands, *pairs, _subsets(), totals, best, value[left], keep[left])
    return DrawValues(value, keep)


@functools.cache
def _subsets() -> NDArray[np.uint16]:
    """By class and then pattern, so that a hand's keeps are fetched together."""
    return np.ascontiguousarray(links()[0].T)


@kernel
def _choose(
    hands: Ints,
    sums: Ints,
    pairs: Ints,
    subsets: NDArray[np.uint16],
    totals: Weights,
    best: Scores,
    value: Floats,
    keep: Patterns,
) -> None:
    """Fill `value` and `keep` for `hands`, a block at a time."""
    keep_sums = sums[CLASSES:]
    for start in range(0, len(hands), _BLOCK):
        block = hands[start : start + _BLOCK]
        for at, hand in enumerate(block):
            keeps, column = subsets[hand], pairs[at:]
            for pattern in range(PAT):
                column[pattern * _BLOCK] = keep_sums[keeps[pattern]]
            column[PAT * _BLOCK] = sums[hand]
        # Take out the hands that hold a thrown card: two cards, two more, and the fifth.
        for first in range(0, 32, 4):
            _exclude_two(totals[first * _ROW :], _ROW)
        for first in range(0, 32, 16):
            _exclude_two(totals[first * _ROW :], 4 * _ROW)
        for at in range(16 * _ROW):
            totals[at] -= totals[at + 16 * _ROW]
        # A score is 32 times the value in `_POT`ths, plus the pattern that earns it.
        best[:] = -1
        for pattern in range(32):
            total, bonus = totals[pattern * _ROW :], np.int32(pattern - 32 * _CHARGE[pattern])
            for at in range(_BLOCK):
                mean = total[2 * at] / max(total[2 * at + 1], np.float32(1e-30))
                mean = min(max(mean, np.float32(0)), np.float32(1))
                score = np.int32(np.int32(mean * np.float32(_POT)) * 32 + bonus)
                best[at] = max(best[at], score)
        for at, hand in enumerate(block):
            keep[hand] = pattern = best[at] & PAT
            value[hand] = ((best[at] >> 5) + _CHARGE[pattern]) / _POT


@inlined
def _exclude_two(totals: Weights, step: int) -> None:
    for at in range(step):
        second, both = totals[at + 2 * step], totals[at + 3 * step]
        first = totals[at + step] - both
        totals[at] -= first + second
        totals[at + step], totals[at + 2 * step] = first, second - both
