"""A player's range: an exact weight for each class of hand."""

import functools
import itertools
from dataclasses import dataclass, field

import numpy as np

from archie.arrays import Float32s, Floats, Ints
from archie.cards.classes import CLASSES, class_sizes, classes_of, examples
from archie.cards.masks import ALL_RANKS
from archie.kernel import inlined, kernel
from archie.values.draws import Patterns, after_draw, kept_cards
from archie.values.ranks import RANKS, rank_counts

SUIT_ORDERS = np.array(list(itertools.permutations(range(0, 64, 16))))


@dataclass(frozen=True, eq=False)
class Range:
    weights: Float32s
    """They add up to 1. Between a discard and the replacements, they are the hands drawn from."""
    thrown: Floats = field(default_factory=lambda: np.zeros(RANKS))
    """How many cards of each rank went in the draws that are over."""
    keep: Patterns | None = None
    """What each class has kept, until the replacements come."""

    @classmethod
    @functools.cache
    def dealt(cls) -> "Range":
        return cls(_adding_to_1(class_sizes()))

    @classmethod
    def of(cls, hands: Ints) -> "Range":
        """From equally likely masks."""
        return cls(_adding_to_1(np.bincount(classes_of(hands), minlength=CLASSES)))

    def given(self, likelihood: Float32s, keep: Patterns | None = None) -> "Range":
        """After a move that each class is so likely to make."""
        return Range(_adding_to_1(self.weights * likelihood), self.thrown, keep)

    @property
    def drawn(self) -> "Range":
        """Once any replacements have come."""
        # Not cached, since a range that held itself would wait for the garbage collector.
        return self if self.keep is None else self._refilled

    @functools.cached_property
    def _refilled(self) -> "Range":
        assert self.keep is not None
        thrown = self.ranks - rank_counts(kept_cards(self.keep), self.weights)[0]
        return Range(_adding_to_1(after_draw(self.weights, self.keep)), self.thrown + thrown)

    @functools.cached_property
    def ranks(self) -> Floats:
        """How many cards of each rank it holds."""
        counts: Floats = rank_counts(examples()[:CLASSES], self.weights)[0]
        return counts

    def without(self, cards: int) -> Floats:
        """The weights of the hands that have none of these cards. They add up to less than 1."""
        return self.weights * _clear_of(cards) if cards else self.weights.astype(np.float64)


@inlined
def renamed(cards: int, order: int) -> int:
    """The same ranks, with the suits in one of their 24 orders."""
    moved = 0
    for suit in range(4):
        moved |= (cards >> 16 * suit & ALL_RANKS) << int(SUIT_ORDERS[order, suit])
    return moved


def _adding_to_1(weights: Ints | Floats | Float32s) -> Float32s:
    return np.asarray(weights * (1 / float(weights.sum(dtype=np.float64))), np.float32)


@functools.lru_cache(maxsize=4)
def _clear_of(cards: int) -> Floats:
    """By class: the part of its hands that have none of these cards."""
    clear = np.zeros(CLASSES)
    _count_clear(examples(), np.array([renamed(cards, order) for order in range(24)]), clear)
    return clear / 24


@kernel
def _count_clear(hands: Ints, blocked: Ints, clear: Floats) -> None:
    for cards in blocked:
        for hand in range(CLASSES):
            clear[hand] += hands[hand] & cards == 0
