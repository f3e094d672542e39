"""One draw to known cards, counted exactly, with nobody catching a card that another does.

Nearly all draws of the same ranks end alike, so they are counted together: 6,188 ways to draw five
in place of a million. The few that make a flush or a badugi are then put right one by one, by
adding them with their own outcome and taking them away with the usual one.
"""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.cards.classes import CLASSES, class_sizes, suit_class
from archie.cards.masks import bit, cards_of, count, lowest
from archie.game.rules import Rules
from archie.game.state import Ints
from archie.kernel import inlined, kernel, subroutine
from archie.study.outcomes import Floats, outcomes
from archie.study.shapes import rank_counters, shapes
from archie.study.tally import ENDINGS, Tally, digit, ending

Levels = NDArray[np.int32]

SORTING = 3
"""Steps to sort out one draw."""

_ONE_RANK = 0x0001_0001_0001_0001
_NO_OUTCOME = -1


class Catches(NamedTuple):
    """What one keep may catch. A row with no `usual` outcome stands for all of its ranks."""

    cards: Ints
    outcome: Ints
    usual: Ints
    ends: Floats
    """How many of all its draws end in each outcome."""


class Others(NamedTuple):
    """A row for each way that the other players' draws can fall. The last index is the row."""

    weight: Floats
    pile: Ints
    """Less the cards that are caught by name."""
    left: NDArray[np.int8]
    """By rank: how many cards nobody has caught."""
    best: Levels
    """By share."""
    winners: Levels


class LastDraw:
    """The draw from `pile`, which holds every card that is neither dead nor known."""

    def __init__(self, rules: Rules, pile: int) -> None:
        self._rules, self._pile = rules, pile
        self._levels = outcomes(rules).levels
        self._subsets = functools.cache(functools.partial(subsets, pile))
        self._sorted: dict[int, Catches] = {}
        self._merged: dict[tuple[int, ...], Others] = {}

    def steps(self, keep: int, others: Sequence[int]) -> int:
        """About how many steps `tally` takes, at a few nanoseconds each."""
        rows = math.prod(self.rows(other) for other in others)
        draws = math.comb(self._pile.bit_count(), 5 - keep.bit_count())
        return rows * (self.rows(keep) + 50) + SORTING * draws

    def tally(self, keep: int, others: Sequence[int]) -> Tally:
        catches, table = self._catches(keep), self._others(tuple(others))
        endings, rows = np.zeros((4, ENDINGS)), len(table.weight)
        _count(catches, table, self._levels, np.empty(rows), np.empty(rows, np.int32), endings)
        return Tally(endings.sum(axis=0) / endings.sum(), catches.ends / catches.ends.sum())

    def rows(self, keep: int) -> int:
        """How many cases the draws to `keep` come down to."""
        catches = self._catches(keep)
        return len(catches.cards) + int(np.count_nonzero(catches.usual != _NO_OUTCOME))

    def _catches(self, keep: int) -> Catches:
        if keep not in self._sorted:
            self._sorted[keep] = self._sort(keep)
        return self._sorted[keep]

    def _others(self, keeps: tuple[int, ...]) -> Others:
        if keeps not in self._merged:
            self._merged[keeps] = self._merge(keeps)
        return self._merged[keeps]

    def _sort(self, keep: int) -> Catches:
        draws, table = self._subsets(5 - keep.bit_count()), outcomes(self._rules)
        rows, ends = np.empty((2 * len(draws), 3), np.int64), np.zeros(table.levels.shape[1])
        size = _sort_out(keep, self._pile, draws, table.of_class, _usual(self._rules), rows, ends)
        cards, outcome, usual = rows[:size].T.copy()
        return Catches(cards, outcome, usual, ends)

    def _merge(self, keeps: tuple[int, ...]) -> Others:
        if not keeps:
            pile, nobody = np.array([self._pile]), np.zeros((4, 1), np.int32)
            return Others(np.ones(1), pile, _by_rank(pile), nobody, nobody)
        (cards, outcome, usual, _), table = self._catches(keeps[-1]), self._others(keeps[:-1])
        ways = np.empty((len(cards), len(table.weight)))
        _weigh_all(cards, usual, table, ways)
        named = usual != _NO_OUTCOME
        ways, cards = np.concatenate((ways, -ways[named])), np.concatenate((cards, cards[named]))
        outcome, named = np.concatenate((outcome, usual[named])), np.append(named, named[named])
        new, old = np.nonzero(ways)
        level, best = self._levels.take(outcome[new], 1), table.best.take(old, 1)
        return Others(
            weight=ways[new, old],
            pile=table.pile[old] & ~(cards * named)[new],
            left=table.left.take(old, 1) - _by_rank(cards).take(new, 1),
            best=np.maximum(level, best),
            winners=(level <= best) * table.winners.take(old, 1) + (level >= best),
        )


@functools.lru_cache(maxsize=12)
def subsets(pile: int, size: int) -> Ints:
    """Every way to take `size` cards from `pile`."""
    if size == 0:
        return np.zeros(1, np.int64)
    shorter, cards = subsets(pile, size - 1), enumerate(cards_of(pile))
    parts = [shorter[: math.comb(place, size - 1)] | bit(card) for place, card in cards]
    return np.concatenate([shorter[:0], *parts])


def _by_rank(masks: Ints) -> NDArray[np.int8]:
    return (rank_counters(masks) >> 4 * np.arange(13)[:, None] & 15).astype(np.int8)


@functools.lru_cache(maxsize=8)
def _usual(rules: Rules) -> Levels:
    """By class: the commonest outcome of hands with its ranks."""
    outcome, size = outcomes(rules).of_class, outcomes(rules).levels.shape[1]
    ranks = np.unique(shapes().counters[:CLASSES], return_inverse=True)[1]
    pairs, pair = np.unique(ranks * size + outcome, return_inverse=True)
    rising = pairs[np.argsort(np.bincount(pair, class_sizes()), kind="stable")]
    usual = np.empty(ranks.max() + 1, np.int32)
    usual[rising // size] = rising % size
    return usual[ranks]


@kernel
def _sort_out(
    keep: int, pile: int, draws: Ints, outcome: Levels, usual: Levels, rows: Ints, ends: Floats
) -> int:
    size = 0
    for cards in draws:
        index = np.uint32(suit_class(keep | cards))
        ends[np.uint32(outcome[index])] += 1
        # Of all the draws of these ranks, one takes each rank from the first suits that have it.
        passed = pile ^ cards
        if cards & (passed << 16 | passed << 32 | passed << 48) == 0:
            rows[size, 0], rows[size, 1], rows[size, 2] = cards, usual[index], _NO_OUTCOME
            size += 1
        if outcome[index] != usual[index]:
            rows[size, 0], rows[size, 1], rows[size, 2] = cards, outcome[index], usual[index]
            size += 1
    return size


@kernel
def _weigh_all(cards: Ints, usual: Ints, others: Others, ways: Floats) -> None:
    for row in range(len(cards)):
        _weigh(cards[row], usual[row] != _NO_OUTCOME, others, ways[row])


@subroutine
def _weigh(cards: int, named: bool, others: Others, ways: Floats) -> None:
    """Count the ways to catch these cards, or if not `named` any of their ranks, by row."""
    weight, pile = others.weight, others.pile
    for row in range(len(ways)):
        ways[row] = 0.0 if named and cards & ~pile[row] else weight[row]
    caught = 0
    while caught != cards:
        card = lowest(cards ^ caught)
        rank = count(card - 1) & 15
        left, before = others.left[rank], count(caught & _ONE_RANK << rank)
        caught |= card
        if named:
            # The chance that this card is among those of its rank that are left.
            for row in range(len(ways)):
                ways[row] *= (float(left[row]) - before) / max(
                    _in_rank(pile[row], rank) - before, 1.0
                )
        else:
            for row in range(len(ways)):
                ways[row] *= (float(left[row]) - before) * (1 / (before + 1))


@inlined
def _in_rank(cards: int, rank: int) -> float:
    folded = cards >> rank & _ONE_RANK
    folded += folded >> 32
    return float(np.int32(folded + (folded >> 16) & 7))


@kernel
def _count(
    catches: Catches, others: Others, levels: Levels, ways: Floats, codes: Levels, endings: Floats
) -> None:
    for row in range(len(catches.cards)):
        named = catches.usual[row] != _NO_OUTCOME
        _weigh(catches.cards[row], named, others, ways)
        _add(levels[:, catches.outcome[row]], 1.0, others, ways, codes, endings)
        if named:
            _add(levels[:, catches.usual[row]], -1.0, others, ways, codes, endings)


@subroutine
def _add(
    level: Levels, sign: float, others: Others, ways: Floats, codes: Levels, endings: Floats
) -> None:
    high, low, badugi, unqualified = level[0], level[1], level[2], level[3]
    best, winners = others.best, others.winners
    for row in range(len(ways)):
        codes[row] = ending(
            _joining(high, best[0, row], winners[0, row]),
            _joining(low, best[1, row], winners[1, row]),
            _joining(badugi, best[2, row], winners[2, row]),
            _joining(unqualified, best[3, row], winners[3, row]),
        )
    # Neighbours often end alike. Four sets of totals keep each sum from waiting for the last.
    for row in range(len(ways)):
        endings[row & 3, np.uint32(codes[row])] += sign * ways[row]


@inlined
def _joining(level: int, best: int, winners: int) -> int:
    """The digit of a player who meets `winners` others at their `best` level."""
    return digit(level, max(level, best), 1 + (level == best) * winners)
