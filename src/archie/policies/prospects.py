"""Where every hand can end up: a few ways to draw, each with the chance of every final bucket."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Float32s, Floats, Ints
from archie.cards.classes import CLASSES, KEEPS, PAT, class_sizes, examples
from archie.cards.masks import count
from archie.game.engine.state import BADUGI, HIGH, LOW
from archie.game.rules import Rules
from archie.kernel import kernel
from archie.policies.finals import FinalRanges
from archie.values.draws import DrawValues, draw_values, links
from archie.values.outcomes import payoff_against

FINALS = 64
"""The buckets of final hands that the rules of thumb tell apart."""
WAYS = 8
"""A way to draw is the best play against one kind of opposition."""
TYPICAL, CROWD, BIG_HIGH, HIGH_AND_LOW = range(4)
WHOLE = 32_767
"""Chances and shares are whole numbers of these parts, whose sums compile to vector code."""


class Prospects(NamedTuple):
    keep: NDArray[np.uint8]
    """The pattern to keep, by draw, class and way."""
    row: NDArray[np.uint32]
    """The row of `ends`, by draw, class and way. Row `n` is standing pat on bucket `n`."""
    ends: NDArray[np.int16]
    """The chance of each final bucket."""


def ways_to_draw(rules: Rules) -> list[DrawValues]:
    ranges = FinalRanges(rules)
    typical, big_high = ranges.typical, ranges.band(HIGH, 0.05, 0.55)
    best_lows = [ranges.band(share, 0, 0.25) for share in (LOW, BADUGI) if ranges.is_played(share)]
    oppositions: list[list[Floats]] = [
        [typical],
        [typical] * 3,
        [big_high],
        [ranges.band(HIGH, 0, 0.3), ranges.band(LOW, 0, 0.8)],
        [ranges.band(LOW, 0, 1) + ranges.modest()],
        [ranges.band(HIGH, 0, 0.05)],
        best_lows,
        [class_sizes().astype(np.float64)],
    ]
    return [draw_values(payoff_against(rules, *each)) for each in oppositions]


def prospects(ways: list[DrawValues], final: NDArray[np.intp]) -> Prospects:
    """A keep's chances leave the cards thrown in the deck, so hands that keep alike share a row."""
    subsets, supersets = links()
    keep = np.empty((3, CLASSES, WAYS), np.uint8)
    row = np.empty((3, CLASSES, WAYS), np.uint32)
    pat = np.eye(FINALS, dtype=np.float32)
    blocks, filled, classes = [pat], FINALS, np.arange(CLASSES)
    by_keep = np.empty((KEEPS, FINALS), np.float32)
    for way, values in enumerate(ways):
        after, row_after = pat, final
        for draw in (2, 1, 0):
            _average_catches(examples(), supersets, after, row_after, by_keep)
            patterns = keep[draw, :, way] = values.keep[3 - draw]
            kept, stands = subsets[np.minimum(patterns, PAT - 1), classes], patterns == PAT
            used = np.bincount(kept[~stands], minlength=KEEPS) > 0
            nth = np.cumsum(used)[kept] - 1
            row[draw, :, way] = np.where(stands, final, filled + nth)
            blocks.append(by_keep[used])
            filled += len(blocks[-1])
            after, row_after = np.vstack((pat, blocks[-1])), np.where(stands, final, FINALS + nth)
    return Prospects(keep, row, (WHOLE * np.vstack(blocks)).round().astype(np.int16))


@kernel(fastmath=True)
def _average_catches(
    masks: Ints, supersets: NDArray[np.int32], after: Float32s, row: Ints, by_keep: Float32s
) -> None:
    """Longer keeps come first, so each keep is the mean of those with one card more."""
    for keep in range(KEEPS):
        catches, mean = 52 - count(masks[CLASSES + keep]), by_keep[keep]
        mean[:] = 0
        for longer in supersets[keep, :catches]:
            ends = after[row[longer]] if longer < CLASSES else by_keep[longer - CLASSES]
            for bucket in range(FINALS):
                mean[bucket] += ends[bucket] * np.float32(1 / catches)
