"""Ranges are worked out apart, but hands are dealt from one deck: there are only so many lows."""

import functools
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Float32s, Ints
from archie.cards.classes import CLASSES, examples
from archie.cards.randomness import uniform
from archie.kernel import inlined, kernel
from archie.kernel.lanes import LANES, Lanes, across, aligned, load, row, spread, store
from archie.values.ranks import RANKS

# How often each hand is dealt again, in each lane: at first, and while the deals are counted.
_BURN_IN, _COUNTED = 4, 48
# Ranges that cannot be dealt together keep their own shape.
_CLASH = 1e-3


def fit_together(ranges: Sequence[Float32s]) -> Float32s:
    """By range and class: how readily it is dealt beside all the others, to any scale.

    This is Gibbs sampling over ranks alone, with a fixed seed.
    """
    shape_of, cards = _shapes()
    weights = np.array([np.bincount(shape_of, held) for held in ranges], np.float32)
    fits, taken = np.zeros_like(weights), np.zeros((LANES, len(ranges), RANKS), np.int64)
    _deal(cards, weights, taken, aligned(4 * RANKS, LANES), aligned(len(cards), LANES), fits)
    return fits[:, shape_of]


@functools.cache
def _shapes() -> tuple[Ints, NDArray[np.uint8]]:
    """Each class's five ranks, as a *shape*; and each shape's cards, as 4 * rank + which copy."""
    places = np.arange(RANKS, dtype=np.uint8)
    by_suit = examples()[:CLASSES].view(np.uint16).reshape(CLASSES, 4, 1)
    counts = (by_suit >> places & 1).sum(axis=1, dtype=np.uint8)
    keys = counts @ 5 ** np.arange(RANKS)
    _, first, shape_of = np.unique(keys, return_index=True, return_inverse=True)
    has = counts[first, :, None] > np.arange(4)
    return shape_of, np.nonzero(has.reshape(len(first), -1))[1].reshape(-1, 5).astype(np.uint8)


@kernel(fastmath=True)
def _deal(
    cards: NDArray[np.uint8],
    weights: Float32s,
    taken: Ints,
    odds: Float32s,
    so_far: Float32s,
    fits: Float32s,
) -> None:
    """`taken` is by lane, player and rank. `so_far` sums the weight of the shapes that fit."""
    for turn in range((_BURN_IN + _COUNTED) * len(weights)):
        player, whole = turn % len(weights), spread(0)
        taken[:, player] = 0
        _card_odds(taken, odds)
        for shape in range(len(cards)):
            whole += weights[player, shape] * _clear(cards, shape, odds)
            store(row(so_far, 0), LANES * shape, whole)
        each = 1 / whole
        for shape in range(len(cards) * (turn >= _BURN_IN * len(weights))):
            fits[player, shape] += across(each * _clear(cards, shape, odds))
        for lane in range(LANES):
            chosen = np.searchsorted(so_far[:, lane], so_far[-1, lane] * uniform(turn, lane))
            for card in cards[chosen]:
                taken[lane, player, card // 4] += 1


@inlined
def _card_odds(taken: Ints, odds: Float32s) -> None:
    """The chance that each copy of a rank is free, given that the earlier ones were."""
    for card in range(len(odds)):
        for lane in range(LANES):
            gone = 0
            for player in range(taken.shape[1]):
                gone += taken[lane, player, card // 4]
            odds[card, lane] = max(1 - gone / (4 - card % 4), _CLASH)


@inlined
def _clear(cards: NDArray[np.uint8], shape: int, odds: Float32s) -> Lanes:
    chance = spread(1)
    for place in range(5):
        chance = chance * load(row(odds, 0), LANES * cards[shape, place])
    return chance
