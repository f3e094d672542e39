"""Buckets of final hands, cut for one spot: finest where the two ranges really are."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Float32s, Floats, Indices, Ints
from archie.cards.classes import class_sizes
from archie.game.rules import Rules
from archie.kernel import kernel
from archie.values.outcomes import contests_for, outcomes, pot_shares

# Hands outside both ranges get this part of the bands, so that any hand has a fitting bucket.
_OTHER_HANDS = 0.03
# The best hands raise each other, so bands are cut at even steps of this power of their rank.
_FINER_AT_THE_TOP = 0.7
_MOST_PAIRED = 4096
_LANES = 32


class Finals(NamedTuple):
    of_class: NDArray[np.uint16]
    bands: Ints
    """By share and bucket, as `Outcomes.levels`."""
    share: Float32s
    """One bucket's share of the pot against another."""


def final_buckets(rules: Rules, classes: NDArray[np.int32], bands: int) -> Finals:
    """Cut the qualifying highs, lows and so on into about `bands` bands, to suit these hands."""
    table = outcomes(rules)
    size = table.levels.shape[1]
    weight = np.bincount(table.of_class[classes], minlength=size) / len(classes)
    weight += _OTHER_HANDS * np.bincount(table.of_class, class_sizes()) / class_sizes().sum()
    by_level = [np.bincount(levels, weight)[1:].astype(float) for levels in table.levels]
    needs = np.array([each.sum() ** 0.5 * (len(each) > 1) for each in by_level])
    banded = np.array(
        [
            _bands(each, max(round(bands * need / needs.sum()), 1))[levels]
            for each, need, levels in zip(by_level, needs, table.levels, strict=True)
        ]
    )
    keys = np.ravel_multi_index(tuple(banded), tuple(banded.max(axis=1) + 1))
    _, first, of_outcome = np.unique(keys, return_index=True, return_inverse=True)
    # Spare buckets make rows a whole number of vector instructions, which is twice as quick.
    scores = np.pad(banded[:, first], ((0, 0), (0, -len(first) % _LANES)))
    return Finals(of_outcome.astype(np.uint16)[table.of_class], scores, _shares(scores))


def both_dealt(hands: tuple[Ints, Ints], buckets: tuple[Indices, Indices], size: int) -> Float32s:
    """By the first player's bucket and the second's: the chance that no card is in both."""
    hands, buckets = (tuple(each[:_MOST_PAIRED] for each in pair) for pair in (hands, buckets))  # type: ignore[assignment]
    order = np.argsort(buckets[1], kind="stable")
    ends = np.searchsorted(buckets[1][order], np.arange(size + 1))
    fitting = np.zeros((size, size), np.float32)
    _count_fitting(hands[0], buckets[0], hands[1][order], ends, fitting)
    pairs = np.outer(np.bincount(buckets[0], minlength=size), np.diff(ends))
    usual = fitting.sum() / pairs.sum()
    return np.where(pairs > 0, fitting / np.maximum(pairs, 1), usual).astype(np.float32)


def _bands(weights: Floats, number: int) -> Ints:
    """By level, from level 0, which does not qualify and is band 0."""
    better = (weights.sum() - np.cumsum(weights) + weights / 2) / max(weights.sum(), 1e-30)
    return np.append(0, number - (number * better.clip(0) ** _FINER_AT_THE_TOP).astype(np.int64))


def _shares(scores: Ints) -> Float32s:
    size, contests = scores.shape[1], contests_for(scores)
    hands, against, scratch = np.eye(size), np.empty((size, size)), np.empty((3, size + 2))
    for other in range(size):
        pot_shares(contests, hands[other, None], 1, scratch, against[other])
    return np.ascontiguousarray(against.T, np.float32)


@kernel
def _count_fitting(
    hands: Ints, buckets: Indices, others: Ints, ends: Indices, fitting: Float32s
) -> None:
    for index, hand in enumerate(hands):
        for bucket in range(len(fitting)):
            fits = 0
            for other in others[ends[bucket] : ends[bucket + 1]]:
                fits += hand & other == 0
            fitting[buckets[index], bucket] += fits
