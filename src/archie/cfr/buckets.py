"""Put hands that play alike in one bucket, and list the ways that each hand may draw."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Float32s, Floats
from archie.cards.classes import CLASSES, PAT
from archie.cards.ranking import FLUSH, FULL_HOUSE, STRAIGHT, STRAIGHT_FLUSH, unpack
from archie.cfr.references import BIG_HIGH, LOW_DRAW, TYPICAL, outclasses, references
from archie.game.engine.state import HIGH, LAST_ROUND
from archie.game.rules import Rules
from archie.policies.finals import final_buckets, renumbered
from archie.policies.strategy import PLAN_DRAWS
from archie.values.clusters import cluster
from archie.values.draws import best_by_count
from archie.values.shapes import qualifies, scores

# The reference that each plan keeps the best cards against.
_PLAN_AGAINST = (TYPICAL, *(TYPICAL, BIG_HIGH, LOW_DRAW), *(TYPICAL, BIG_HIGH) * 2, TYPICAL)
# The early rounds have few situations, so they can afford more buckets.
_FINENESS = (2, 1.5, 1)


class Buckets(NamedTuple):
    bucket: NDArray[np.uint16]
    """By round and class."""
    keep: NDArray[np.uint8]
    """The pattern to keep, by draw, plan and class."""

    @property
    def widths(self) -> NDArray[np.int64]:
        widths: NDArray[np.int64] = self.bucket.max(axis=1).astype(np.int64) + 1
        return widths


def make_buckets(rules: Rules, number: int) -> Buckets:
    """`number` buckets before the last draw, more in the rounds before, and half as many after."""
    value, _, weight = references(rules.showdown_rules)
    # Better hands play bigger pots, so they are cut finer. Poor deals must be told from bad ones.
    stake = weight * (0.2 + value[:, TYPICAL]) ** np.array([[2], [3], [3], [3]])
    final = final_buckets(rules, weight[LAST_ROUND], stake[LAST_ROUND], number // 2)
    buckets, keeps = [], []
    for draw, fineness in enumerate(_FINENESS):
        values, patterns = zip(*map(best_by_count, value[draw + 1]), strict=True)
        keeps.append([patterns[r][n] for r, n in zip(_PLAN_AGAINST, PLAN_DRAWS, strict=True)])
        features = _features(np.array(values, np.float32), value[LAST_ROUND])
        buckets.append(renumbered(cluster(features, stake[draw], int(fineness * number)), final))
    return Buckets(np.array([*buckets, final], np.uint16), np.array(keeps))


def with_monsters_pat(rules: Rules, buckets: Buckets) -> Buckets:
    """For play: full houses, straight flushes, and lows with a straight or flush never draw.

    An eight-high straight flush is too rare for a bucket apart from the eights that break.
    """
    high, low, _ = qualifies(rules)
    category = np.array([unpack(score)[0] for score in scores()[HIGH].tolist()])
    monster = np.isin(category, (FULL_HOUSE, STRAIGHT_FLUSH)) | (
        low & np.isin(category, (STRAIGHT, FLUSH))
    )
    return buckets._replace(keep=np.where((high & monster)[:CLASSES], PAT, buckets.keep))


def _features(by_count: Float32s, made: Floats) -> Float32s:
    """Against each reference: the hand's best value, its value as it stands, and with each draw.

    How bad a hopeless draw is does not matter, so those values are cut off. A hand that must stand
    pat is kept far from one that may draw, however rare it is: a royal flush is not four aces.
    """
    best = by_count.max(axis=1)
    draws = [0.5 * np.maximum(by_count[:, drawn] - best, -0.08) for drawn in (1, 2, 3)]
    must_stand = outclasses(by_count[:, 0], by_count[:, 1:].max(axis=1))
    return np.ascontiguousarray(
        np.vstack((best, 0.35 * made, *draws, 10 * must_stand)).T, np.float32
    )
