"""How many cards of each rank a range holds, and what that leaves in the deck."""

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Float32s, Floats, Ints
from archie.cards.classes import CLASSES, examples
from archie.cards.masks import count, lowest
from archie.kernel import kernel

RANKS = 13


def rank_counts(
    masks: Ints,
    weights: NDArray[np.floating],
    group: NDArray[np.uint16] | None = None,
    groups: int = 1,
) -> Floats:
    """By group and rank: the mean number among these sets of cards."""
    sums = np.zeros((groups, RANKS + 1))
    group = np.zeros(len(masks), np.uint16) if group is None else group
    _count(masks, weights.astype(np.float64), group, sums)
    return sums[:, :RANKS] / np.maximum(sums[:, RANKS:], 1e-300)


def thinned(gone: Floats) -> Floats:
    """By rank: how likely a card is to be in the stub, when so many are expected to be elsewhere.

    Several players' cards overlap, being counted apart, so this falls off short of a line.
    """
    return np.exp(-gone / 3.5)


def falling(deck: Floats) -> Float32s:
    """By class: how likely its hands are to fall from a `thinned` deck, to any scale."""
    chances = np.ones(CLASSES, np.float32)
    _multiply(examples(), deck / deck.mean(), chances)
    return chances


@kernel
def _multiply(masks: Ints, deck: Floats, chances: Float32s) -> None:
    for index in range(len(chances)):
        cards, chance = masks[index], 1.0
        for _ in range(5):
            chance *= deck[count(lowest(cards) - 1) & 15]
            cards &= cards - 1
        chances[index] = chance


@kernel
def _count(masks: Ints, weights: Floats, group: NDArray[np.uint16], sums: Floats) -> None:
    for index, cards in enumerate(masks):
        into = sums[group[index]]
        into[RANKS] += weights[index]
        while cards:
            into[count(lowest(cards) - 1) & 15] += weights[index]
            cards &= cards - 1
