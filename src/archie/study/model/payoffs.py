"""What each final hand is worth against players whose own final hands are known only by chance."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from archie.arrays import Floats, Indices
from archie.cards.classes import CLASSES, class_sizes
from archie.game.rules import Rules
from archie.study.model.removal import LEFT
from archie.values.field import field
from archie.values.outcomes import Contests, outcomes, pot_shares
from archie.values.shapes import shapes

_SURPRISE = 0.01
"""The chance that each player allows for hands it does not expect. Otherwise a player who cannot
gain against the expected ones would have no reason to draw at all."""


class _Pair(NamedTuple):
    outcomes: Indices
    """Those that a pair or more of this rank leads."""
    contests: Contests
    """Those that they can win."""
    fits: Floats
    """By outcome: the chance that another hand can make it beside the pair."""


def plain_payoff(rules: Rules, ends: Sequence[Floats]) -> Floats:
    """By outcome: the share of the pot against players who end with each outcome this often."""
    return _shares(outcomes(rules).contests, _beliefs(rules, ends))


def blocked_payoff(rules: Rules, ends: Sequence[Floats]) -> Floats:
    """`plain_payoff`, where a pair makes the same pair rare in the other hands.

    Without this a player would keep a kicker with trips, to beat the same trips.
    """
    beliefs = _beliefs(rules, ends)
    payoff = _shares(outcomes(rules).contests, beliefs)
    for paired, contests, fits in _pairs(rules):
        blocked = beliefs * fits
        payoff[paired] = _shares(contests, blocked / blocked.sum(axis=1, keepdims=True))[paired]
    return payoff


def _beliefs(rules: Rules, ends: Sequence[Floats]) -> Floats:
    return (1 - _SURPRISE) * np.array(ends) + _SURPRISE * _typical_ends(rules)


@functools.lru_cache(maxsize=8)
def _typical_ends(rules: Rules) -> Floats:
    finals = field(rules).journeys.final_weights()
    return np.bincount(outcomes(rules).of_class, finals / finals.sum()).astype(np.float64)


def _shares(contests: Contests, beliefs: Floats) -> Floats:
    shares, everyone = np.empty(beliefs.shape[1]), (1 << len(beliefs)) - 1
    pot_shares(contests, beliefs, everyone, np.empty((3, len(shares) + 2)), shares)
    return shares


@functools.lru_cache(maxsize=8)
def _pairs(rules: Rules) -> list[_Pair]:
    """One for each rank."""
    (of_class, _, contests), sizes, shape = outcomes(rules), class_sizes(), shapes()
    can_win = (contests.level > 0) & (contests.level < contests.spoiler[:, None])

    def mean(by_class: Floats) -> Floats:
        return np.bincount(of_class, sizes * by_class[:CLASSES]) / np.bincount(of_class, sizes)

    def pair(rank: int) -> _Pair:
        paired = np.flatnonzero(mean(1.0 * (shape.main == rank) * (shape.most > 1)) == 1)
        rows = can_win[:, paired].any(axis=1)
        entered = Contests(contests.weight[rows], contests.level[rows], contests.spoiler[rows])
        return _Pair(paired, entered, mean(LEFT[2, shape.counters >> 4 * rank & 15]))

    return [pair(rank) for rank in range(13)]
