"""One draw to known cards, counted exactly, with nobody catching a card that another does."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Floats, Ints
from archie.cards.masks import count, lowest
from archie.game.engine.state import BADUGI, HIGH, LOW, UNQUALIFIED
from archie.game.rules import Rules
from archie.kernel import inlined, kernel, subroutine
from archie.study.exact.catches import NO_OUTCOME, SORTING, Catches, sort_out, subsets
from archie.study.memo import remembered
from archie.study.model.removal import by_rank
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


class CountingRoom(NamedTuple):
    """Room for the kernels, by row of `Others`."""

    ways: Floats
    picks: Shorts
    """Ways to pick a catch's ranks, in order, from the cards that nobody has caught."""
    picks_in_pile: Shorts
    """The same from the pile, where cards that were caught only by rank still lie."""
    codes: Levels

    @classmethod
    def beside(cls, others: Others) -> "CountingRoom":
        rows = len(others.weight)
        picks, picks_in_pile = np.empty((2, rows), np.int16)
        return cls(np.zeros(rows), picks, picks_in_pile, np.empty(rows, np.int32))


class LastDraw:
    """The draw from `pile`, which holds every card that is neither dead nor known."""

    def __init__(self, rules: Rules, pile: int) -> None:
        self._rules, self._pile = rules, pile
        self._levels = outcomes(rules).levels
        self._subsets = functools.cache(functools.partial(subsets, pile))

    def steps(self, keep: int, others: Sequence[int]) -> int:
        """About how many steps `tally` takes, at a nanosecond or so each."""
        rows = math.prod(self.rows(other) for other in others)
        draws = math.comb(self._pile.bit_count(), 5 - keep.bit_count())
        return rows * (self.rows(keep) + 50) + SORTING * draws

    def tally(self, keep: int, others: Sequence[int]) -> Tally:
        catches, table = self._catches(keep), self._others(tuple(others))
        endings, scratch = np.zeros((4, ENDINGS)), CountingRoom.beside(table)
        # Catches that beat, tie and lose to the same hands are added up, and then scored as one.
        standing = self._standing(tuple(others))
        groups = standing[catches.outcome] * len(standing) + standing[catches.usual]
        _count(catches, groups, np.argsort(groups), table, self._levels, scratch, endings)
        return Tally(endings.sum(axis=0) / endings.sum(), catches.ends / catches.ends.sum())

    def rows(self, keep: int) -> int:
        """How many cases the draws to `keep` come down to."""
        catches = self._catches(keep)
        return len(catches.cards) + int(np.count_nonzero(catches.usual != NO_OUTCOME))

    @remembered
    def _catches(self, keep: int) -> Catches:
        return sort_out(self._rules, keep, self._pile, self._subsets(5 - keep.bit_count()))

    @remembered
    def _standing(self, keeps: tuple[int, ...]) -> Ints:
        """By outcome: a number for how it compares with the others' hands. `NO_OUTCOME` has 0."""
        places = []
        for ours, theirs in zip(self._levels, self._others(keeps).best, strict=True):
            held = np.bincount(np.append(theirs, 0), minlength=ours.max() + 1) > 0
            places.append((2 * np.cumsum(held) - held)[ours])
        keys = np.ravel_multi_index(places, [place.max() + 1 for place in places])
        return np.append(1 + np.unique(keys, return_inverse=True)[1], 0)

    @remembered
    def _others(self, keeps: tuple[int, ...]) -> Others:
        if not keeps:
            pile, nobody = np.array([self._pile]), np.zeros((4, 1), np.int32)
            return Others(np.ones(1), pile, _by_rank(pile), _by_rank(pile), nobody, nobody)
        catches, table = self._catches(keeps[-1]), self._others(keeps[:-1])
        cards, outcome, usual, _ = catches
        ways = np.zeros((len(cards), len(table.weight)))
        _weigh_all(catches, table, CountingRoom.beside(table), ways)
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


def _by_rank(masks: Ints) -> NDArray[np.int8]:
    return by_rank(rank_counters(masks)).astype(np.int8)


@kernel
def _weigh_all(catches: Catches, others: Others, scratch: CountingRoom, ways: Floats) -> None:
    """Fill `ways` by catch, and by row of `others`."""
    for catch in range(len(catches.cards)):
        _weigh(catches, catch, others, scratch, ways[catch])


@kernel
def _count(
    catches: Catches,
    groups: Ints,
    order: Ints,
    others: Others,
    levels: Levels,
    scratch: CountingRoom,
    endings: Floats,
) -> None:
    """Add up the ways to make each group of catches, and then score the group as one."""
    for place, catch in enumerate(order):
        _weigh(catches, catch, others, scratch, scratch.ways)
        ends_group = place + 1 == len(order) or groups[order[place + 1]] != groups[catch]
        if ends_group:
            _score(levels[:, catches.outcome[catch]], 1.0, others, scratch, endings)
            # These cards were already counted among their ranks, with the usual outcome.
            if catches.usual[catch] != NO_OUTCOME:
                _score(levels[:, catches.usual[catch]], -1.0, others, scratch, endings)
            scratch.ways[:] = 0


@subroutine
def _weigh(
    catches: Catches, catch: int, others: Others, scratch: CountingRoom, ways: Floats
) -> None:
    """Add the ways to make one catch beside each row of `others`."""
    cards, by_name = catches.cards[catch], catches.usual[catch] != NO_OUTCOME
    # Small whole numbers go sixteen to an instruction, so all dividing is left to the end.
    picks, picks_in_pile, caught, orders = scratch.picks, scratch.picks_in_pile, 0, 1
    picks[:] = picks_in_pile[:] = 1
    while caught != cards:
        card = lowest(cards ^ caught)
        rank = count(card - 1) & 15
        left, in_pile = others.left[rank], others.in_pile[rank]
        of_rank = count(caught & _ONE_RANK << rank)
        caught, orders = caught | card, orders * (of_rank + 1)
        for row in range(len(ways)):
            picks[row] *= left[row] - of_rank
        if by_name:
            for row in range(len(ways)):
                picks_in_pile[row] *= in_pile[row] - of_rank
    weight, pile = others.weight, others.pile
    if by_name:
        # The chance that these very cards are among those of their ranks that nobody caught.
        for row in range(len(ways)):
            taken = cards & ~pile[row]
            ways[row] += 0.0 if taken else weight[row] * picks[row] / picks_in_pile[row]
    else:
        for row in range(len(ways)):
            ways[row] += weight[row] * picks[row] * (1 / orders)


@subroutine
def _score(
    level: Levels, sign: float, others: Others, scratch: CountingRoom, endings: Floats
) -> None:
    """Add `scratch.ways` to the ending that a hand of these levels has against each row."""
    high, low, badugi, unqualified = level[HIGH], level[LOW], level[BADUGI], level[UNQUALIFIED]
    best, winners, ways, codes = others.best, others.winners, scratch.ways, scratch.codes
    for row in range(len(ways)):
        codes[row] = ending(
            _joining(high, best[HIGH, row], winners[HIGH, row]),
            _joining(low, best[LOW, row], winners[LOW, row]),
            _joining(badugi, best[BADUGI, row], winners[BADUGI, row]),
            _joining(unqualified, best[UNQUALIFIED, row], winners[UNQUALIFIED, row]),
        )
    # Neighbours often end alike. Four sets of totals keep each sum from waiting for the last.
    for row in range(len(ways)):
        endings[row & 3, np.uint32(codes[row])] += sign * ways[row]


@inlined
def _joining(level: int, best: int, winners: int) -> int:
    """The digit of a player who meets `winners` others at their `best` level."""
    return digit(level, max(level, best), 1 + (level == best) * winners)
