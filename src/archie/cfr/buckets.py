"""Put hands that play alike in one bucket, and list the ways that each hand may draw."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Floats, Indices
from archie.cfr.references import BIG_HIGH, LOW_DRAW, TYPICAL, class_levels, references
from archie.game.engine.state import LAST_ROUND
from archie.game.rules import Rules
from archie.policies.strategy import PLAN_DRAWS
from archie.values.clusters import cluster, means
from archie.values.draws import best_by_count
from archie.values.field import top_share

_PLAN_AGAINST = (
    TYPICAL,
    TYPICAL,
    BIG_HIGH,
    LOW_DRAW,
    TYPICAL,
    BIG_HIGH,
    TYPICAL,
    BIG_HIGH,
    TYPICAL,
)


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
    """`number` buckets while draws remain, and half as many for final hands."""
    value, _, weight = references(rules.showdown_rules)
    # Better hands play bigger pots, so they are cut finer.
    stake = weight * (0.2 + value[:, TYPICAL]) ** 3
    strength = final_strength(rules)
    final = _sorted(
        cluster(strength.T, stake[LAST_ROUND], number // 2), [1, 100, 1e4, 0.01] @ strength
    )
    buckets, keeps = [], []
    for draw in range(3):
        values, patterns = zip(*map(best_by_count, value[draw + 1]), strict=True)
        keeps.append([patterns[r][n] for r, n in zip(_PLAN_AGAINST, PLAN_DRAWS, strict=True)])
        labels = cluster(
            _features(np.array(values, np.float32), value[LAST_ROUND]), stake[draw], number
        )
        buckets.append(_sorted(labels, final))
    return Buckets(np.array([*buckets, final], np.uint16), np.array(keeps))


def final_strength(rules: Rules) -> Floats:
    """By share and class: 0 for a hand that does not qualify, and from 2 upward if it does."""
    weight = references(rules.showdown_rules).weight[LAST_ROUND]
    rows = []
    for levels in class_levels(rules):
        top = top_share(levels.astype(np.float64), weight)
        # The logarithm spreads out the best hands, which raise each other.
        rows.append(np.where(levels > 0, 3 - top - 0.06 * np.log(top + 0.002), 0))
    return np.array(rows)


def _features(by_count: NDArray[np.float32], made: Floats) -> NDArray[np.float32]:
    """Against each reference: the hand's best value, its value as it stands, and with each draw.

    How bad a hopeless draw is does not matter, so those values are cut off.
    """
    best = by_count.max(axis=1)
    draws = [0.5 * np.maximum(by_count[:, drawn] - best, -0.08) for drawn in (1, 2, 3)]
    return np.ascontiguousarray(np.vstack((best, 0.35 * made, *draws)).T, np.float32)


def _sorted(labels: Indices, order: NDArray[np.number]) -> Indices:
    """Renumber by mean `order`. Like buckets then sit together, which is faster and packs well."""
    mean = means(labels, np.ones(len(labels)), order[None].astype(np.float64))[:, 0]
    return np.argsort(np.argsort(mean, kind="stable"))[labels]
