"""How much rarer each hand is, when some cards lie elsewhere.

Suit classes cannot tell which nine is gone, only that one is, so this goes by ranks.
"""

import functools
import math

import numpy as np

from archie.arrays import Float32s, Floats, Indices, Ints
from archie.cards.classes import CLASSES
from archie.values.shapes import rank_counters, shapes

_TRACE = 1e-3
"""A reshuffle can bring back a card that is gone, so no hand may be left without a chance."""
_ROWS = 5 * np.arange(13)[:, None]

LEFT = np.array(
    [
        [math.prod(max(1 - gone / (4 - n), _TRACE) for n in range(held)) for held in range(5)]
        for gone in range(5)
    ]
)
"""By how many cards of a rank are gone and how many a hand needs: the chance that they are left."""


def chances_left(gone: Ints) -> Floats:
    """By rank and number of cards: the chance that they miss one of the masks `gone`, at random."""
    places = by_rank(rank_counters(gone)) + _ROWS
    often = np.bincount(places.ravel(), minlength=13 * 5).reshape(13, 5)
    chances: Floats = often @ LEFT / len(gone)
    return chances


def class_weights(left: Floats) -> Float32s:
    """By class: the chance that all its cards are left, from `chances_left`."""
    places, of_class = _rank_counts()
    weights: Float32s = left.astype(np.float32).take(places).prod(0)
    return weights.take(of_class)


def by_rank(counters: Ints) -> Ints:
    """`rank_counters`, with a row for each rank."""
    return counters >> 4 * np.arange(13)[:, None] & 15


@functools.cache
def _rank_counts() -> tuple[Ints, Indices]:
    """Each way to hold five ranks, as places in `chances_left`, and which way each class has."""
    counters, of_class = np.unique(shapes().counters[:CLASSES], return_inverse=True)
    return by_rank(counters) + _ROWS, of_class
