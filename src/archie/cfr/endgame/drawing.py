"""Buckets of hands with one draw to come, cut for one spot, and the keeps that each hand has.

Every keep is valued against five parts of the two ranges. A hand's plans are its best keeps
against them, and hands whose values are alike share a bucket. Any hand can be placed afterwards.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Flags, Float32s, Indices, Ints
from archie.cards.classes import CLASSES, KEEPS, PAT, examples
from archie.cards.masks import count
from archie.cfr.endgame.finals import Finals
from archie.cfr.vectors import add, dot
from archie.game.engine.state import BADUGI, HIGH, LOW
from archie.kernel import inlined, kernel, subroutine
from archie.values.draws import links

_ANYONE, _BIG_HIGHS, _LOWS, _HIGHS, _MISSES = range(5)
_RIVALS = 5

PLAN_DRAWS = (0, 1, 1, 1, 2, 2, 3, 3)
"""How many cards each plan takes."""
PLANS = len(PLAN_DRAWS)
_PLAN_RIVALS = (_ANYONE, _ANYONE, _BIG_HIGHS, _LOWS, _ANYONE, _BIG_HIGHS, _ANYONE, _BIG_HIGHS)

FEATURES = 16
WORK = FEATURES + 4 * _RIVALS
"""The length of the row that `place` works in."""

# A placed hand is one integer: five bits for each plan's keep, and its bucket above them.
_BUCKET_BITS = 5 * PLANS
# How much worse than its best draw another is stops mattering here, in parts of the pot.
_HOPELESS = 0.1
_HARMLESS = 0.03
_ROUNDS = 3


class Placer(NamedTuple):
    """All that is needed to give any hand its bucket and its keeps."""

    subsets: NDArray[np.uint16]
    keep_value: Float32s
    """By keep and rival."""
    final_value: Float32s
    """By final bucket and rival."""
    final: NDArray[np.uint16]
    """By class."""
    centres: Float32s
    placed: Ints
    """By class: 0, until the hand is first asked for."""


NO_PLACER = Placer(
    np.zeros((0, 0), np.uint16),
    *np.zeros((2, 0, 0), np.float32),  # type: ignore[call-arg]
    np.zeros(0, np.uint16),
    np.zeros((0, 0), np.float32),
    np.zeros(0, np.int64),
)


def drawing_buckets(
    finals: Finals, classes: NDArray[np.int32], endings: NDArray[np.int32], number: int
) -> tuple[Placer, Indices, Float32s]:
    """Buckets for hands of these classes, which are likely to end as `endings`.

    Returns the placer, each hand's bucket, and by plan and bucket the odds of each final bucket.
    """
    subsets, supersets = links()
    final_value = _values_against_rivals(finals, endings)
    catches = np.zeros((KEEPS, len(final_value)), np.float32)
    keep_value = np.empty((KEEPS, _RIVALS), np.float32)
    _catch(examples(), supersets, finals.of_class, final_value.T.copy(), catches, keep_value)

    # A trace of every made hand, so that one outside both ranges is not taken for a lesser one.
    made = np.zeros(len(final_value), np.int32)
    made[finals.of_class] = np.arange(CLASSES)
    distinct, of_hand = np.unique(np.append(classes, made), return_inverse=True)
    weight = (np.bincount(of_hand[: len(classes)], minlength=len(distinct)) + 0.02).astype("f4")
    centres, placed = np.zeros((number, FEATURES), np.float32), np.zeros(CLASSES, np.int64)
    placer = Placer(subsets, keep_value, final_value, finals.of_class, centres, placed)
    odds = np.zeros((PLANS, number, len(final_value)), np.float32)
    _cluster(placer, distinct, weight, catches, odds)
    return placer, placed[classes] >> _BUCKET_BITS, odds


def plans_offered(placer: Placer, odds: Float32s) -> Flags:
    """By plan and bucket. A hand is not broken for a draw that is worse against every rival.

    That would be done only to mislead, which gains little and fails against anyone who calls.
    """
    value = np.einsum("pbf,fr->pbr", odds, placer.final_value)
    gain = value - value[0]
    offered: Flags = (gain.max(axis=2) > _HARMLESS / 3) | (gain[..., _ANYONE] > -_HARMLESS)
    return offered


@inlined
def place(placer: Placer, index: int, work: Float32s) -> int:
    """A class's bucket and keeps, for `bucket_of` and `keep_of`."""
    if not placer.placed[index]:
        keeps = _describe(placer, index, work)
        placer.placed[index] = _nearest(placer.centres, work) << _BUCKET_BITS | keeps
    placed: int = placer.placed[index]
    return placed


@inlined
def bucket_of(placed: int) -> int:
    return placed >> _BUCKET_BITS


@inlined
def keep_of(placed: int, plan: int) -> int:
    """The pattern of the cards that a plan keeps."""
    return placed >> 5 * plan & PAT


def _values_against_rivals(finals: Finals, endings: NDArray[np.int32]) -> Float32s:
    ends = np.bincount(finals.of_class[endings], minlength=len(finals.share)) + 0.01
    high, low = finals.bands[HIGH], finals.bands[LOW] + finals.bands[BADUGI]
    rivals = np.array([ends, ends * high**4, ends * (low > 0), ends * (high > 0), ends])
    rivals[_MISSES] *= high + low == 0
    rivals += 1e-9 * ends
    value = np.einsum("ab,rb->ar", finals.share, rivals / rivals.sum(axis=1, keepdims=True))
    # A strong hand also wins the last round's bets.
    value[:, _ANYONE] *= 0.7 + 0.6 * value[:, _ANYONE]
    return np.ascontiguousarray(value, np.float32)


@kernel(fastmath=True)
def _catch(
    masks: Ints,
    supersets: NDArray[np.int32],
    final: NDArray[np.uint16],
    rivals: Float32s,
    catches: Float32s,
    keep_value: Float32s,
) -> None:
    """Each keep's odds of every final bucket, and its values. Longer keeps come first."""
    for keep in range(KEEPS):
        unseen, odds = 52 - count(masks[CLASSES + keep]), catches[keep]
        for bigger in supersets[keep, :unseen]:
            if bigger < CLASSES:
                odds[final[bigger]] += 1 / unseen
            else:
                add(odds, 1 / unseen, catches[bigger - CLASSES])
        for rival in range(_RIVALS):
            keep_value[keep, rival] = dot(odds, rivals[rival])


@subroutine
def _describe(placer: Placer, index: int, work: Float32s) -> int:
    """Leave a class's features at the start of `work`, and return its keeps."""
    best, keeps = work[FEATURES:], PAT
    best[:] = -1
    for rival in range(_RIVALS):
        best[rival] = placer.final_value[placer.final[index], rival]
    for pattern in range(PAT):
        drawn = 5 - count(pattern)
        if drawn <= 3:
            value = placer.keep_value[placer.subsets[pattern, index]]
            for plan in range(1, PLANS):
                rival = _PLAN_RIVALS[plan]
                if PLAN_DRAWS[plan] == drawn and value[rival] > best[drawn * _RIVALS + rival]:
                    keeps = keeps & ~(PAT << 5 * plan) | pattern << 5 * plan
            for rival in range(_RIVALS):
                best[drawn * _RIVALS + rival] = max(best[drawn * _RIVALS + rival], value[rival])
    for rival in range(_RIVALS):
        pat = best[rival]
        drawing = max(best[_RIVALS + rival], best[2 * _RIVALS + rival], best[3 * _RIVALS + rival])
        work[rival] = max(pat, drawing) * (1.5 if rival == _ANYONE else 0.8)
        work[_RIVALS + rival] = pat * (0.15 if rival == _MISSES else 0.4)
    for drawn in range(1, 4):
        work[2 * _RIVALS + drawn - 1] = max(best[drawn * _RIVALS] - work[0] / 1.5, -_HOPELESS)
    for rival in range(3):
        work[2 * _RIVALS + 3 + rival] = 0.5 * best[_RIVALS + rival]
    return keeps


@kernel(fastmath=True, allocates=True)
def _cluster(
    placer: Placer, classes: NDArray[np.int32], weight: Float32s, catches: Float32s, odds: Float32s
) -> None:
    """Weighted k-means. It fills the placer's centres, places these classes, and fills `odds`."""
    centres, points = placer.centres, np.empty((len(classes), WORK), np.float32)
    keeps = np.array([_describe(placer, classes[at], points[at]) for at in range(len(classes))])
    _spread_centres(points, weight, centres)
    bucket, total = np.zeros(len(classes), np.int64), np.zeros(len(centres), np.float32)
    for round_ in range(_ROUNDS):
        total[:] = 0
        for at in range(len(classes)):
            bucket[at] = _nearest(centres, points[at])
            total[bucket[at]] += weight[at]
        if round_ < _ROUNDS - 1:
            # A centre that nothing joined moves far away, where nothing ever will.
            for centre in range(len(centres)):
                centres[centre] = 0 if total[centre] else 1e3
            for at in range(len(classes)):
                add(centres[bucket[at]], weight[at] / total[bucket[at]], points[at])
    for centre in range(len(centres)):
        if not total[centre]:
            centres[centre] = 1e3
    for at, index in enumerate(classes):
        placer.placed[index] = bucket[at] << _BUCKET_BITS | keeps[at]
        part = weight[at] / total[bucket[at]]
        odds[0, bucket[at], placer.final[index]] += part
        for plan in range(1, PLANS):
            keep = placer.subsets[keep_of(keeps[at], plan), index]
            add(odds[plan, bucket[at]], part, catches[keep])


@subroutine
def _spread_centres(points: Float32s, weight: Float32s, centres: Float32s) -> None:
    """Each centre starts on the point that the others serve worst, so rare hands get their own."""
    gaps, pull = np.full(len(points), np.float32(1e3)), np.sqrt(weight)
    chosen = int(np.argmax(weight))
    for centre in centres:
        add(centre, 1.0, points[chosen])
        worst = np.float32(-1)
        for at in range(len(points)):
            gaps[at] = min(gaps[at], pull[at] * _distance(centre, points[at]))
            if gaps[at] > worst:
                chosen, worst = at, gaps[at]


@inlined
def _nearest(centres: Float32s, point: Float32s) -> int:
    best, least = 0, np.float32(1e30)
    for centre in range(len(centres)):
        distance = _distance(centres[centre], point)
        if distance < least:
            best, least = centre, distance
    return best


@inlined
def _distance(centre: Float32s, point: Float32s) -> np.float32:
    squares = np.float32(0)
    for feature in range(FEATURES):
        squares += (centre[feature] - point[feature]) * (centre[feature] - point[feature])
    return squares
