"""Draw values with cards removed from the deck.

Suit classes cannot tell which nine is gone, only that one is. So each hand is weighted by the
chance that it misses the removed ranks, and a keep is worth the weighted mean of its draws.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from archie.cards.classes import CLASSES, KEEPS, PAT, examples
from archie.game.state import Ints
from archie.kernel import inlined, kernel
from archie.study.outcomes import Floats
from archie.study.shapes import Flags, shapes
from archie.study.values import DrawValues, links, sum_supersets

# Single precision is twice as quick, and leaves errors of a few millionths of the pot.
Singles = NDArray[Any]
Scores = NDArray[np.int32]

_BLOCK = 128
_ROW = 2 * _BLOCK
_POT = 1 << 25
# Rounding must not make a hand break for nothing, so each card drawn is charged a trifle.
_CHARGE = (5 - np.bitwise_count(np.arange(32))).astype(np.int32) * (_POT >> 16)
# A reshuffle can bring a removed card back, so no hand may be left without a value.
_TRACE = 1e-3


def blocked_values(payoff: Floats, draws: int, gone: list[int], stands: Flags) -> DrawValues:
    """`draw_values` with `gone[rank]` cards of each rank out, for a player who `stands` on some."""
    weight = np.ones(CLASSES, np.float32)
    for rank in np.flatnonzero(gone):
        odds = [(4 - gone[rank] - held) / (4 - held) for held in range(4)]
        by_count = [math.prod(max(odd, _TRACE) for odd in odds[:held]) for held in range(5)]
        weight *= np.array(by_count, np.float32)[shapes().counters[:CLASSES] >> 4 * rank & 15]
    # Each payoff lies beside its weight, so that one 64-bit look-up fetches both.
    sums: Singles = np.zeros((CLASSES + KEEPS + 1, 2), np.float32)
    totals = np.zeros(32 * _ROW, np.float32)
    pairs = sums.view(np.int64).ravel(), totals.view(np.int64)
    subsets, supersets = links()
    sums[:CLASSES, 1] = weight
    sum_supersets(examples(), supersets, sums[:, 1])
    value, best = np.empty((draws + 1, CLASSES)), np.empty(CLASSES, np.int32)
    keep = np.full((draws + 1, CLASSES), PAT, np.uint8)
    value[0] = payoff
    for left in range(1, draws + 1):
        sums[:CLASSES, 0] = weight * value[left - 1]
        sum_supersets(examples(), supersets, sums[:, 0])
        _choose(*pairs, subsets, totals, best)
        keep[left] = best & PAT
        value[left] = ((best >> 5) + _CHARGE.take(best & PAT)) / _POT
        value[left, stands], keep[left, stands] = value[left - 1, stands], PAT
    return DrawValues(value, keep)


@kernel
def _choose(
    sums: Ints, pairs: Ints, subsets: NDArray[np.uint16], totals: Singles, best: Scores
) -> None:
    """Fill `best` with 32 times each hand's value in `_POT`ths, plus the pattern that earns it."""
    keep_sums = sums[CLASSES:]
    for start in range(0, CLASSES, _BLOCK):
        scores, hand_sums = best[start : start + _BLOCK], sums[start:]
        for hand in range(len(scores)):
            pairs[PAT * _BLOCK + hand] = hand_sums[hand]
        for pattern in range(PAT):
            keeps, row = subsets[pattern, start:], pairs[pattern * _BLOCK :]
            for hand in range(len(scores)):
                row[hand] = keep_sums[keeps[hand]]
        # Take out the hands that hold a thrown card: two cards, two more, and the fifth.
        for first in range(0, 32, 4):
            _exclude_two(totals[first * _ROW :], _ROW)
        for first in range(0, 32, 16):
            _exclude_two(totals[first * _ROW :], 4 * _ROW)
        for at in range(16 * _ROW):
            totals[at] -= totals[at + 16 * _ROW]
        scores[:] = -1
        for pattern in range(32):
            total, bonus = totals[pattern * _ROW :], np.int32(pattern - 32 * _CHARGE[pattern])
            for hand in range(len(scores)):
                mean = total[2 * hand] / max(total[2 * hand + 1], np.float32(1e-30))
                mean = min(max(mean, np.float32(0)), np.float32(1))
                score = np.int32(np.int32(mean * np.float32(_POT)) * 32 + bonus)
                scores[hand] = max(scores[hand], score)


@inlined
def _exclude_two(totals: Singles, step: int) -> None:
    for at in range(step):
        second, both = totals[at + 2 * step], totals[at + 3 * step]
        first = totals[at + step] - both
        totals[at] -= first + second
        totals[at + step], totals[at + 2 * step] = first, second - both
