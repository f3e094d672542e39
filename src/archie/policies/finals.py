"""Final hands in buckets, and the kinds of opponent that draws are judged against."""

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Floats
from archie.cards.classes import class_sizes
from archie.game.engine.state import HIGH
from archie.game.rules import Rules
from archie.values.clusters import cluster, means
from archie.values.field import field
from archie.values.outcomes import Contests, contests_for, outcomes


class FinalRanges:
    """Ranges of final hands, as weights by class."""

    def __init__(self, rules: Rules) -> None:
        self._table = outcomes(rules)
        self.typical: Floats = field(rules).journeys.final_weights() + class_sizes() / 1000
        self._by_outcome = np.bincount(self._table.of_class, self.typical)

    def is_played(self, share: int) -> bool:
        return bool(self._table.levels[share].any())

    def band(self, share: int, best: float, worst: float) -> Floats:
        """The hands that qualify for a share, between two parts of the way down from the best."""
        levels = self._table.levels[share]
        top = _part_above(levels, self._by_outcome * (levels > 0) + 1e-12)
        chosen = (levels > 0) & (top >= best) & (top <= worst)
        return self._only(chosen if chosen.any() else levels > 0)

    def modest(self) -> Floats:
        """Misses, lows and the lesser highs."""
        highs = self._table.levels[HIGH]
        by_class = highs[self._table.of_class]
        return self._only(highs <= np.median(by_class[by_class > 0]))

    def _only(self, chosen: NDArray[np.bool_]) -> Floats:
        weights: Floats = self.typical * chosen[self._table.of_class]
        return weights / float(weights.sum())


def final_strength(rules: Rules, weight: Floats) -> Floats:
    """By share and outcome: 0 for a hand that does not qualify, and from 2 upward if it does.

    `weight` is how often each class is shown down.
    """
    table, rows = outcomes(rules), []
    shown = np.bincount(table.of_class, weight) / weight.sum()
    for levels in table.levels:
        # From the middle of each level, so that a common hand stands apart from its neighbours.
        top = _part_above(levels, shown) + np.bincount(levels, shown)[levels] / 2
        # The logarithm spreads out the best hands, which raise each other.
        rows.append(np.where(levels > 0, 3 - top - 0.06 * np.log(top + 0.002), 0))
    return np.array(rows)


def final_buckets(rules: Rules, weight: Floats, stake: Floats, number: int) -> NDArray[np.intp]:
    """At most `number` buckets, by class, cut finest where `stake` is greatest."""
    of_class, strength = outcomes(rules).of_class, final_strength(rules, weight)
    labels = cluster(strength.T, np.bincount(of_class, stake).astype(np.float64), number)
    return renumbered(labels, [1, 100, 1e4, 0.01] @ strength)[of_class]


def bucket_contests(rules: Rules, weight: Floats, bucket: NDArray[np.integer]) -> Contests:
    """The showdown between buckets, each of which plays as the mean of its hands."""
    strength = means(bucket, weight, final_strength(rules, weight)[:, outcomes(rules).of_class]).T
    scores = np.where(strength > 1, strength * 1e7, 0).round().astype(np.int64)
    scores[-1] = np.where(scores[:-1].any(axis=0), 0, np.maximum(scores[-1], 1))
    return contests_for(scores)


def renumbered(labels: NDArray[np.intp], order: NDArray[np.number]) -> NDArray[np.intp]:
    """By mean `order`. Like buckets then sit together, which is faster and packs well."""
    mean = means(labels, np.ones(len(labels)), order[None].astype(np.float64))[:, 0]
    return np.argsort(np.argsort(mean, kind="stable"))[labels]


def _part_above(levels: NDArray[np.int32], weights: NDArray[np.number]) -> Floats:
    """For each outcome, the part of the weight at a higher level."""
    above: Floats = 1 - np.cumsum(np.bincount(levels, weights))[levels] / weights.sum()
    return above
