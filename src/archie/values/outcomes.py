"""Final hands as the showdown sees them, and their share of the pot against ranges."""

import functools
import itertools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Floats
from archie.cards import ranking
from archie.cards.classes import CLASSES, examples
from archie.game.engine.state import BADUGI, HIGH, LOW, UNQUALIFIED
from archie.game.rules import Rules
from archie.kernel import kernel
from archie.values.endings import LOST, POT, WON, chips_won, ending


class Contests(NamedTuple):
    """A hand's share of the pot, as a weighted sum of its chances to win simple contests.

    With two shares, winning the high is worth half the pot, and winning it while nobody has a low
    is worth the other half. Each such condition is a contest. The chance to win one is a product
    over opponents, so any number of them costs one pass each.
    """

    weight: Floats
    level: NDArray[np.int32]
    """By contest and outcome. 0 cannot win; the top level, `spoiler`, means that nobody wins."""
    spoiler: NDArray[np.int32]


class Outcomes(NamedTuple):
    """Hands that tie for every share are one outcome."""

    of_class: NDArray[np.int32]
    levels: NDArray[np.int32]
    """By share and outcome: 1 for the worst that qualifies, counting up, and 0 if it does not.
    Row `UNQUALIFIED` ranks the hands that qualify for nothing, as they divide a pot."""
    contests: Contests


@functools.cache
def class_scores() -> NDArray[np.int64]:
    """The high, low and badugi score of every class."""
    scores = np.empty((3, CLASSES), np.int64)
    _score(examples(), scores)
    return scores


def outcomes(rules: Rules) -> Outcomes:
    return _outcomes(rules.showdown_rules)


@functools.lru_cache(maxsize=16)
def _outcomes(rules: Rules) -> Outcomes:
    scores = class_scores()
    qualifying = np.where(scores >= np.array(rules.least_scores)[:, None], scores, 0)
    fallback = scores[HIGH] if rules.nobody_qualifies == "best-high" else 1
    return group_outcomes(np.vstack((qualifying, np.where(qualifying.any(axis=0), 0, fallback))))


def group_outcomes(scores: NDArray[np.int64]) -> Outcomes:
    """Group hands by their four rows of scores, in which 0 does not qualify."""
    levels = _levels(scores)
    keys = np.ravel_multi_index(tuple(levels), tuple(levels.max(axis=1) + 1))
    _, first, of_class = np.unique(keys, return_index=True, return_inverse=True)
    distinct = np.ascontiguousarray(levels[:, first], np.int32)
    return Outcomes(of_class.astype(np.int32), distinct, contests_for(distinct))


def _levels(scores: NDArray[np.integer]) -> NDArray[np.intp]:
    return np.array([np.searchsorted(np.unique(row[row > 0]), row, "right") for row in scores])


def contests_for(scores: NDArray[np.integer]) -> Contests:
    """The contests between hands with these four rows of scores."""
    levels = _levels(scores)
    shares = [share for share in (HIGH, LOW, BADUGI) if levels[share].any()]
    # What one share pays as none, one or two others go unclaimed, and what each step adds.
    pays = chips_won()[[ending(WON, LOST, LOST, 0), ending(WON, LOST, 0, 0), ending(WON, 0, 0, 0)]]
    weights = [np.diff(pays[-len(shares) :], size)[0] / POT for size in range(len(shares))]
    contests = [(1.0, UNQUALIFIED, tuple(shares))]
    for share, size in itertools.product(shares, range(len(shares))):
        others = itertools.combinations([other for other in shares if other != share], size)
        contests += [(weights[size], share, unclaimed) for unclaimed in others]
    spoilers = np.array([levels[share].max() + 1 for _, share, _ in contests], np.int32)
    level = [
        np.where(levels[list(unclaimed)].any(axis=0), spoiler, levels[share])
        for (_, share, unclaimed), spoiler in zip(contests, spoilers, strict=True)
    ]
    weight = np.array([weight for weight, _, _ in contests])
    return Contests(weight, np.array(level, np.int32), spoilers)


def payoff_against(rules: Rules, *opponents: Floats) -> Floats:
    """Each class's share of the pot against opponents who end with these weights by class.

    Hands are taken as independent: the cards that one holds are not removed from the others.
    """
    table = outcomes(rules)
    size = table.levels.shape[1]
    ranges = np.array([np.bincount(table.of_class, weights, size) for weights in opponents], float)
    ranges /= ranges.sum(axis=1, keepdims=True)
    shares = np.empty(size)
    pot_shares(table.contests, ranges, (1 << len(ranges)) - 1, np.empty((3, size + 2)), shares)
    return shares[table.of_class]


@kernel
def pot_shares(
    contests: Contests,
    ranges: NDArray[np.floating],
    opponents: int,
    scratch: NDArray[np.floating],
    shares: NDArray[np.floating],
) -> None:
    """Fill `shares` by outcome, against the rows of `ranges` in the set `opponents`.

    A tie is worth the integral from 0 to 1 of the product of `below + x * equal`. Two Gauss points
    give it exactly for three opponents, and for more are off only when five players tie.
    """
    size = contests.level.shape[1]
    equal, left, right = scratch[0], scratch[1], scratch[2]
    shares[:size] = 0
    for contest in range(len(contests.weight)):
        level, spoiler = contests.level[contest], contests.spoiler[contest]
        left[: spoiler + 1] = right[: spoiler + 1] = 1
        for opponent in range(len(ranges)):
            if opponents >> opponent & 1:
                equal[: spoiler + 1] = 0
                for outcome in range(size):
                    equal[level[outcome]] += ranges[opponent, outcome]
                below = equal[0]
                for rank in range(1, spoiler):
                    left[rank] *= below + (0.5 - 12**-0.5) * equal[rank]
                    right[rank] *= below + (0.5 + 12**-0.5) * equal[rank]
                    below += equal[rank]
        for rank in range(1, spoiler):
            left[rank] = contests.weight[contest] * (left[rank] + right[rank]) / 2
        left[0] = left[spoiler] = 0
        for outcome in range(size):
            shares[outcome] += left[level[outcome]]


@kernel
def _score(hands: NDArray[np.int64], scores: NDArray[np.int64]) -> None:
    for index in range(CLASSES):
        scores[HIGH, index] = ranking.high_score(hands[index])
        scores[LOW, index] = ranking.low_score(hands[index])
        scores[BADUGI, index] = ranking.badugi_score(hands[index])
