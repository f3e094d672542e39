"""Weighted sets of holdings, each up to five cards."""

import functools
import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from archie.arrays import Flags, Floats, Ints
from archie.cards.classes import CLASSES, class_sizes, classes_of, examples
from archie.cards.masks import ALL_RANKS

_FEW = 256
"""Up to this many holdings are quicker to look for one by one."""


class Holdings(NamedTuple):
    """Large sets stay small by listing suit classes until a particular card matters."""

    members: Ints
    """Distinct classes if `by_class`, and otherwise distinct masks."""
    weights: Floats
    """Of each combination, not of a whole class."""
    by_class: bool

    @property
    def masks(self) -> Ints:
        """One for each member."""
        return examples()[self.members] if self.by_class else self.members

    @property
    def combinations(self) -> int:
        return int(_sizes()[self.members].sum()) if self.by_class else len(self.members)

    def by_size(self) -> dict[int, float]:
        """The part of the whole weight that holdings of each size have."""
        weights = self.weights * (_sizes()[self.members] if self.by_class else 1)
        parts = np.bincount(np.bitwise_count(self.masks), weights / (weights.sum() or 1)).tolist()
        return {size: part for size, part in enumerate(parts) if part}

    def where(self, chosen: Flags) -> "Holdings":
        return Holdings(self.members[chosen], self.weights[chosen], self.by_class)

    def times(self, factor: float | Ints) -> "Holdings":
        return self._replace(weights=self.weights * factor)

    def listed(self) -> "Holdings":
        """Every combination on its own."""
        if not self.by_class:
            return self
        suited = np.sort(in_every_suit(self.masks), axis=1)
        fresh = np.diff(suited, axis=1, prepend=-1) != 0
        return Holdings(suited[fresh], np.repeat(self.weights, fresh.sum(axis=1)), False)

    def avoiding(self, cards: int) -> "Holdings":
        listed = self.listed()
        return listed.where(listed.members & cards == 0)

    def without(self, banned: "Holdings") -> "Holdings":
        """Those that do not contain a member of `banned`."""
        held = self if banned.by_class else self.listed()
        rest, singles = held.masks, []
        hit = np.zeros(len(rest), np.bool_)
        if not banned.by_class and len(banned.members) <= _FEW:
            for cards in banned.members:
                hit |= rest & cards == cards
            return held.where(~hit)
        for _ in range(5):
            singles.append(rest & -rest)
            rest = rest ^ singles[-1]
        for size in np.unique(np.bitwise_count(banned.masks)):
            for chosen in itertools.combinations(singles, size):
                cards = functools.reduce(np.bitwise_or, chosen)
                hit |= np.isin(classes_of(cards) if banned.by_class else cards, banned.members)
        return held.where(~hit)


def of_classes(chosen: Flags) -> Holdings:
    members = np.flatnonzero(chosen)
    return Holdings(members, np.ones(len(members)), True)


def of_masks(masks: Sequence[int] | Ints) -> Holdings:
    """A mask that is given twice weighs double."""
    members, counts = np.unique(np.asarray(masks, np.int64), return_counts=True)
    return Holdings(members, counts.astype(np.float64), False)


def union(earlier: Holdings, later: Holdings) -> Holdings:
    """A holding that is in both counts once, with its later weight."""
    if earlier.by_class != later.by_class:
        earlier, later = earlier.listed(), later.listed()
    members, first = np.unique(np.append(later.members, earlier.members), return_index=True)
    return Holdings(members, np.append(later.weights, earlier.weights)[first], later.by_class)


def in_every_suit(masks: Ints, ways: int | slice = slice(None)) -> Ints:
    """A row for each mask, with its suits swapped in all 24 ways, or in one of them."""
    suits = masks[:, None] >> np.arange(0, 64, 16) & ALL_RANKS
    swapped: Ints = suits @ (1 << np.array(list(itertools.permutations(range(0, 64, 16)))))[ways].T
    return swapped


@functools.cache
def _sizes() -> Ints:
    keeps = examples()[CLASSES:]
    symmetries = (in_every_suit(keeps) == keeps[:, None]).sum(axis=1)
    return np.concatenate((class_sizes(), 24 // symmetries))
