"""One draw to known cards, counted exactly, with nobody catching a card that another does."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Floats, Ints
from archie.cards.masks import count, lowest
from archie.game.rules import Rules
from archie.kernel import inlined, kernel, subroutine
from archie.study.exact.catches import NO_OUTCOME, SORTING, Catches, sort_out, subsets
from archie.study.tally import Tally
from archie.values.endings import ENDINGS, digit, ending
from archie.values.outcomes import outcomes
from archie.values.shapes import rank_counters

Levels = NDArray[np.int32]
Shorts = NDArray[np.int16]

_ONE_RANK = 0x0001_0001_0001_0001


class Others(NamedTuple):
    """A row for each way that the other players' draws can fall. The last index is the row."""

    weight: Floats
    pile: Ints
    """Less the cards that are caught by name."""
    in_pile: NDArray[np.int8]
    """By rank."""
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
        self._standings: dict[tuple[int, ...], Ints] = {}

    def steps(self, keep: int, others: Sequence[int]) -> int:
        """About how many steps `tally` takes, at a nanosecond or so each."""
        rows = math.prod(self.rows(other) for other in others)
        draws = math.comb(self._pile.bit_count(), 5 - keep.bit_count())
        return rows * (self.rows(keep) + 50) + SORTING * draws

    def tally(self, keep: int, others: Sequence[int]) -> Tally:
        catches, table = self._catches(keep), self._others(tuple(others))
        endings, rows = np.zeros((4, ENDINGS)), len(table.weight)
        # Catches that beat, tie and lose to the same hands are added up, and then scored as one.
        standing = self._standing(tuple(others))
        groups = standing[catches.outcome] * len(standing) + standing[catches.usual]
        scratch = np.zeros(rows), np.empty((2, rows), np.int16), np.empty(rows, np.int32)
        _count(catches, groups, np.argsort(groups), table, self._levels, *scratch, endings)
        return Tally(endings.sum(axis=0) / endings.sum(), catches.ends / catches.ends.sum())

    def rows(self, keep: int) -> int:
        """How many cases the draws to `keep` come down to."""
        catches = self._catches(keep)
        return len(catches.cards) + int(np.count_nonzero(catches.usual != NO_OUTCOME))

    def _catches(self, keep: int) -> Catches:
        if keep not in self._sorted:
            draws = self._subsets(5 - keep.bit_count())
            self._sorted[keep] = sort_out(self._rules, keep, self._pile, draws)
        return self._sorted[keep]

    def _others(self, keeps: tuple[int, ...]) -> Others:
        if keeps not in self._merged:
            self._merged[keeps] = self._merge(keeps)
        return self._merged[keeps]

    def _standing(self, keeps: tuple[int, ...]) -> Ints:
        if keeps not in self._standings:
            self._standings[keeps] = _standing_against(self._others(keeps).best, self._levels)
        return self._standings[keeps]

    def _merge(self, keeps: tuple[int, ...]) -> Others:
        if not keeps:
            pile, nobody = np.array([self._pile]), np.zeros((4, 1), np.int32)
            return Others(np.ones(1), pile, _by_rank(pile), _by_rank(pile), nobody, nobody)
        (cards, outcome, usual, _), table = self._catches(keeps[-1]), self._others(keeps[:-1])
        ways = np.zeros((len(cards), len(table.weight)))
        _weigh_all(cards, usual, table, np.empty((2, len(table.weight)), np.int16), ways)
        named = usual != NO_OUTCOME
        ways, cards = np.concatenate((ways, -ways[named])), np.concatenate((cards, cards[named]))
        outcome, named = np.concatenate((outcome, usual[named])), np.append(named, named[named])
        new, old = np.nonzero(ways)
        level, best = self._levels.take(outcome[new], 1), table.best.take(old, 1)
        return Others(
            weight=ways[new, old],
            pile=table.pile[old] & ~(cards * named)[new],
            in_pile=table.in_pile.take(old, 1) - _by_rank(cards * named).take(new, 1),
            left=table.left.take(old, 1) - _by_rank(cards).take(new, 1),
            best=np.maximum(level, best),
            winners=(level <= best) * table.winners.take(old, 1) + (level >= best),
        )


def _standing_against(best: Levels, levels: Levels) -> Ints:
    """By outcome: a number for how it compares with each of `best`. `NO_OUTCOME` has 0."""
    places = []
    for ours, theirs in zip(levels, best, strict=True):
        held = np.bincount(np.append(theirs, 0), minlength=ours.max() + 1) > 0
        places.append((2 * np.cumsum(held) - held)[ours])
    keys = np.ravel_multi_index(places, [place.max() + 1 for place in places])
    return np.append(1 + np.unique(keys, return_inverse=True)[1], 0)


def _by_rank(masks: Ints) -> NDArray[np.int8]:
    return (rank_counters(masks) >> 4 * np.arange(13)[:, None] & 15).astype(np.int8)


@kernel
def _weigh_all(cards: Ints, usual: Ints, others: Others, fraction: Shorts, ways: Floats) -> None:
    for row in range(len(cards)):
        _weigh(cards[row], usual[row] != NO_OUTCOME, others, fraction, ways[row])


@subroutine
def _weigh(cards: int, named: bool, others: Others, fraction: Shorts, ways: Floats) -> None:
    """Add the ways to catch these cards, or if not `named` any of their ranks, by row."""
    # Small whole numbers go sixteen to an instruction, so all dividing is left to the end.
    over, under, caught, orders = fraction[0], fraction[1], 0, 1
    over[:] = under[:] = 1
    while caught != cards:
        card = lowest(cards ^ caught)
        rank = count(card - 1) & 15
        left, in_pile = others.left[rank], others.in_pile[rank]
        before = count(caught & _ONE_RANK << rank)
        caught, orders = caught | card, orders * (before + 1)
        for row in range(len(ways)):
            over[row] *= left[row] - before
        # A named card must also be among those of its rank that are left.
        for row in range(len(ways) if named else 0):
            under[row] *= in_pile[row] - before
    weight, pile = others.weight, others.pile
    if named:
        for row in range(len(ways)):
            ways[row] += 0.0 if cards & ~pile[row] else weight[row] * over[row] / under[row]
    else:
        for row in range(len(ways)):
            ways[row] += weight[row] * over[row] * (1 / orders)


@kernel
def _count(
    catches: Catches,
    groups: Ints,
    order: Ints,
    others: Others,
    levels: Levels,
    ways: Floats,
    fraction: Shorts,
    codes: Levels,
    endings: Floats,
) -> None:
    for place, row in enumerate(order):
        named = catches.usual[row] != NO_OUTCOME
        _weigh(catches.cards[row], named, others, fraction, ways)
        if place + 1 == len(order) or groups[order[place + 1]] != groups[row]:
            _add(levels[:, catches.outcome[row]], 1.0, others, ways, codes, endings)
            if named:
                _add(levels[:, catches.usual[row]], -1.0, others, ways, codes, endings)
            ways[:] = 0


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
