"""What a player would say about each suit class of hands and keeps, as arrays by class."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Flags, Ints
from archie.cards.classes import CLASSES, examples
from archie.cards.masks import ALL_RANKS
from archie.game.engine.state import BADUGI, HIGH, LOW
from archie.game.rules import Rules
from archie.values.outcomes import class_scores

Small = NDArray[np.uint8]

_RANK_SETS = np.arange(1 << 13)
_COUNTERS = (_RANK_SETS[:, None] >> np.arange(13) & 1) @ 16 ** np.arange(13)
_TOP = np.frexp(_RANK_SETS)[1].astype(np.uint8)


class Shapes(NamedTuple):
    size: Small
    distinct: Small
    """How many different ranks."""
    most: Small
    """How many cards of the commonest rank."""
    main: Small
    """The highest of the commonest ranks."""
    suits: Small
    ranks: Ints
    """A set of 13 bits, and `low_ranks` the same with the ace first."""
    low_ranks: Ints
    top: Small
    """The highest card with aces low, as its number of pips: 1 for an ace to 13 for a king."""
    counters: Ints
    """`rank_counters` of the cards."""

    def unpaired(self, size: int) -> Flags:
        flags: Flags = (self.size == size) & (self.distinct == size)
        return flags

    def matched(self, size: int, most: int, distinct: int) -> Flags:
        flags: Flags = (self.size == size) & (self.most == most) & (self.distinct == distinct)
        return flags

    def within(self, span: int) -> Flags:
        """Whether the ranks lie among `span` in a row, with the ace at either end."""
        fits = np.less(_RANK_SETS, (_RANK_SETS & -_RANK_SETS) << span)
        flags: Flags = fits[self.ranks] | fits[self.low_ranks]
        return flags


def rank_counters(masks: Ints) -> Ints:
    """How many cards of each rank, in four bits a rank. Equal ranks give equal numbers."""
    counters: Ints = _COUNTERS[_by_suit(masks)].sum(axis=0)
    return counters


@functools.cache
def shapes() -> Shapes:
    masks = examples()
    by_suit = a, b, c, d = _by_suit(masks)
    ranks = a | b | c | d
    twice, thrice = a & b | c & d | (a | b) & (c | d), a & b & (c | d) | c & d & (a | b)
    held = np.array([ranks, twice, thrice, a & b & c & d]) > 0
    low_ranks = (ranks << 1 | ranks >> 12) & ALL_RANKS
    return Shapes(
        size=np.bitwise_count(masks),
        distinct=np.bitwise_count(ranks),
        most=held.sum(axis=0, dtype=np.uint8),
        main=np.maximum(_TOP[np.where(held[2], thrice, np.where(held[1], twice, ranks))], 1) - 1,
        suits=(by_suit > 0).sum(axis=0, dtype=np.uint8),
        ranks=ranks,
        low_ranks=low_ranks,
        top=_TOP[low_ranks],
        counters=rank_counters(masks),
    )


@functools.cache
def scores() -> Ints:
    """`class_scores`, with -1 for every keep."""
    return np.pad(class_scores(), ((0, 0), (0, len(examples()) - CLASSES)), constant_values=-1)


def qualifies(rules: Rules) -> tuple[Flags, Flags, Flags]:
    """Whether each class is a made high, a made low and a made badugi."""
    high, low, badugi = (scores()[s] >= rules.least_scores[s] for s in (HIGH, LOW, BADUGI))
    return high, low, badugi


def low_limit(rules: Rules) -> int:
    """The pips of the highest card in a low draw. With no qualifier, players draw to an eight."""
    return pips(rules.low_qualifier) if rules.low_qualifier != "none" else 8


def pips(rank: str) -> int:
    return "A23456789TJQK".index(rank) + 1


def _by_suit(masks: Ints) -> Ints:
    return masks >> np.arange(0, 64, 16)[:, None] & ALL_RANKS
