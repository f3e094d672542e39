"""The tables behind the rules of thumb: how hands end up, and what an opponent's play shows.

A bet or a call *claims* a hand among the best: a claim of 1 is for the best half, 2 for the best
quarter, and so on. A *read* is a round, the latest draws, and the claims before and since.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Float32s, Floats
from archie.cards.classes import CLASSES, class_sizes
from archie.game.rules import Rules
from archie.kernel import inlined
from archie.policies.finals import bucket_contests, final_buckets
from archie.policies.prospects import (
    BIG_HIGH,
    CROWD,
    FINALS,
    HIGH_AND_LOW,
    TYPICAL,
    prospects,
    ways_to_draw,
)
from archie.values.disk_cache import disk_cached
from archie.values.draws import DrawValues
from archie.values.field import Journeys, follow, top_share
from archie.values.outcomes import Contests

MOST_DRAWN = 3
"""More cards read as this many."""
BLUFFING, CHECKED = -1.0, -0.5
"""In place of a claim since the draw."""

_CLAIMS_BEFORE, _CLAIMS_SINCE = np.arange(0, 5, 0.5), np.arange(BLUFFING, 7, 0.5)
# By the latest draw and the last before it that took cards: a hand that stands pat after drawing
# one is far more often a low than one that was dealt pat.
_DRAW_KINDS = np.array([[0, 1, 2, 2], [3, 3, 4, 4], [5, 5, 5, 5], [6, 6, 6, 6]])
_SHAPE = (4, int(_DRAW_KINDS.max()) + 1, len(_CLAIMS_BEFORE), len(_CLAIMS_SINCE))
# Hands are graded by the most that they could truly claim, in these steps.
_GRADES = np.arange(0, 10, 0.25)
# How sharply the chance of a claim falls for hands that are too weak for it. An earlier
# claim says less, since a fine draw may have missed since.
_HONESTY, _HONESTY_BEFORE = 3.0, 1.8
# The part of every range that could be anything, since people make any play with any hand.
_DOUBT = 0.03


class Reads(NamedTuple):
    beats: Float32s
    """By read and final bucket: first the share of the pot against that read alone, and then the
    chance to win each contest."""
    contest_weight: Float32s
    final: NDArray[np.uint8]
    """The bucket of each class, as it stands."""
    top: NDArray[np.uint8]
    """By class: the 255ths of all deals that are better."""
    # See `Prospects`.
    keep: NDArray[np.uint8]
    row: NDArray[np.uint32]
    ends: NDArray[np.int16]


NO_READS = Reads(
    beats=np.zeros((0, 0, 0), np.float32),
    contest_weight=np.zeros(0, np.float32),
    final=np.zeros(0, np.uint8),
    top=np.zeros(0, np.uint8),
    keep=np.zeros((0, 0, 0), np.uint8),
    row=np.zeros((0, 0, 0), np.uint32),
    ends=np.zeros((0, 0), np.int16),
)


@inlined
def read_of(stage: int, drew: int, drew_before: int, before: float, since: float) -> int:
    """The row of `beats` for a player who has drawn `stage` times."""
    earlier = min(int(2 * max(before, 0.0) + 0.5), _SHAPE[2] - 1)
    kind = int(_DRAW_KINDS[min(drew, MOST_DRAWN), min(drew_before, MOST_DRAWN)])
    bluff = ((stage * _SHAPE[1] + kind) * _SHAPE[2] + earlier) * _SHAPE[3]
    return claiming(bluff, since)


@inlined
def bluff_of(read: int) -> int:
    return read - read % _SHAPE[3]


@inlined
def claiming(read: int, claim: float) -> int:
    """The same read, with at least this claim since the draw."""
    return max(read, bluff_of(read) + min(int(2 * (claim - BLUFFING) + 0.5), _SHAPE[3] - 1))


@disk_cached
def read_tables(rules: Rules) -> Reads:
    ways, deals = ways_to_draw(rules), class_sizes().astype(np.float64)
    strength = (ways[TYPICAL].value + ways[CROWD].value)[::-1]
    top = top_share(strength[0], deals)
    played = np.clip(1.6 - 2 * top, 0.15, 1.0)
    journeys = _journeys(ways, played * deals)
    shown = journeys.final_weights() + deals / 1000
    final = final_buckets(rules, shown, shown * (0.3 + strength[3]) ** 2, FINALS)
    contests = bucket_contests(rules, shown, final)
    # Late in a hand, those that raise and raise again are near the best in either direction.
    boldness = strength + np.array([[0], [1], [2], [2]]) * ways[HIGH_AND_LOW].value[::-1]
    ranges = _ranges(journeys, boldness, played, final)
    return Reads(
        ranges @ _beats(contests).mT,
        contests.weight.astype(np.float32),
        final.astype(np.uint8),
        (255 * top).astype(np.uint8),
        *prospects(ways, final),
    )


def _journeys(ways: list[DrawValues], dealt: Floats) -> Journeys:
    samples = {TYPICAL: 120_000, CROWD: 80_000, BIG_HIGH: 30_000}
    parts = [follow(dealt, ways[way].keep, size, way) for way, size in samples.items()]
    return Journeys(*(np.hstack(arrays) for arrays in zip(*parts, strict=True)))


def _ranges(
    journeys: Journeys, strength: Floats, played: Floats, final: NDArray[np.intp]
) -> Float32s:
    """By read: the chance of each final bucket."""
    before, since = (
        _claim_chances(_CLAIMS_BEFORE, _HONESTY_BEFORE),
        _claim_chances(_CLAIMS_SINCE, _HONESTY),
    )
    since[_CLAIMS_SINCE == BLUFFING] = _GRADES < 0.75
    since[_CLAIMS_SINCE == CHECKED] = 1 - 0.6 * since[_CLAIMS_SINCE == 2]
    ends, ranges = final[journeys.classes[3]], np.empty((*_SHAPE, FINALS))
    unchosen = 1 / played[journeys.classes[0]]
    drew = drew_before = grade_before = np.zeros(len(ends), np.intp)
    for stage, classes in enumerate(journeys.classes):
        grade = _grades(strength[stage], classes, None if stage else unchosen)
        shape = (_SHAPE[1], len(_GRADES), len(_GRADES), FINALS)
        cells = np.ravel_multi_index(
            (_DRAW_KINDS[drew, drew_before], grade_before, grade, ends), shape
        )
        # Until the second draw, a player's own claims are all that rules out the worst deals.
        weights = unchosen if stage < 2 else None
        counts = np.bincount(cells, weights, int(np.prod(shape))).reshape(shape)
        ranges[stage] = np.einsum("ab,cs,dbsf->dacf", before, since, counts, optimize=True)
        drew_before = np.where(drew, drew, drew_before)
        drew, grade_before = np.minimum(journeys.drew[min(stage, 2)], MOST_DRAWN), grade
    anything = np.bincount(final, class_sizes(), FINALS) / class_sizes().sum()
    # Where few samples fit, these take over: the same draws whatever came before, then anything.
    ranges += 1e-3 * ranges[:, :, :1] + 1e-3 * anything
    ranges = (1 - _DOUBT) * ranges / ranges.sum(axis=-1, keepdims=True) + _DOUBT * anything
    return np.asarray(ranges.reshape(-1, FINALS), np.float32)


def _grades(
    strength: Floats, classes: NDArray[np.int32], weights: Floats | None
) -> NDArray[np.intp]:
    top = top_share(strength, np.bincount(classes, weights, CLASSES).astype(np.float64))
    return (np.searchsorted(_GRADES, -np.log2(top + 1e-9), "right") - 1).clip(0)[classes]


def _claim_chances(claims: Floats, honesty: float) -> Floats:
    """By claim and grade: how likely a hand is to make the claim. Every hand can claim 0."""
    chances = 1 / (1 + 2 ** (honesty * (claims[:, None] - _GRADES)))
    return np.where(claims[:, None] > 0, chances, 1.0)


def _beats(contests: Contests) -> Float32s:
    """Like `Reads.beats`, but by own bucket and the other's. A tie counts half."""
    mine, theirs = contests.level[:, :, None], contests.level[:, None, :]
    contends = (mine > 0) & (mine < contests.spoiler[:, None, None])
    beats = contends * ((mine > theirs) + 0.5 * (mine == theirs))
    beats = np.concatenate((np.tensordot(contests.weight, beats, 1)[None], beats))
    unused = (0, FINALS - beats.shape[1])
    return np.pad(beats, ((0, 0), unused, unused)).astype(np.float32)
