"""Draw values with cards removed from the deck.

Suit classes cannot tell which nine is gone, only that one is. So each hand is weighted by the
chance that it misses the removed ranks, and a keep is worth the weighted mean of its draws.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Flags, Floats
from archie.cards.classes import CLASSES, KEEPS, PAT
from archie.values.draws import DrawValues, links, weighted_draw
from archie.values.shapes import shapes

# Single precision is twice as quick, and leaves errors of a few millionths of the pot.
Weights = NDArray[Any]
# A reshuffle can bring a removed card back, so no hand may be left without a value.
_TRACE = 1e-3


def weights_without(gone: list[int]) -> Weights:
    """By class: the chance that its cards are all left, with `gone[rank]` of each rank out."""
    weight = np.ones(CLASSES, np.float32)
    for rank in np.flatnonzero(gone):
        odds = [(4 - gone[rank] - held) / (4 - held) for held in range(4)]
        by_count = [math.prod(max(odd, _TRACE) for odd in odds[:held]) for held in range(5)]
        weight *= np.array(by_count, np.float32).take(shapes().counters[:CLASSES] >> 4 * rank & 15)
    return weight


def hands_with(classes: NDArray[np.int32]) -> Flags:
    """By class: whether it is one of these hands, or holds one of these keeps."""
    reached = np.zeros(CLASSES + KEEPS + 1, np.bool_)
    reached[classes] = True
    for size in range(5):
        keeps = reached[CLASSES:-1] & (shapes().size[CLASSES:] == size)
        reached[links()[1][keeps]] = True
    return reached[:CLASSES]


def blocked_values(
    payoff: Floats, draws: int, weight: Weights, stands: Flags, starts: Flags | None = None
) -> DrawValues:
    """`draw_values` by `weight`, for a player who `stands` on some hands.

    Given `starts`, the first draw is worked out only for those hands, and any other stands pat.
    """
    value = np.empty((draws + 1, CLASSES))
    keep = np.full((draws + 1, CLASSES), PAT, np.uint8)
    value[0] = payoff
    for left in range(1, draws + 1):
        hands = np.flatnonzero(~stands if starts is None or left < draws else starts & ~stands)
        value[left] = value[left - 1]
        value[left, hands], keep[left, hands] = weighted_draw(value[left - 1], weight, hands)
    return DrawValues(value, keep)
