"""Count a spot exactly, where there is at most one draw to come and that is cheap enough."""

import functools
import itertools
import math
from collections.abc import Sequence

import numpy as np

from archie.arrays import Floats, Ints
from archie.cards.classes import classes_of
from archie.cards.masks import FULL_DECK
from archie.study.exact.catches import SORTING
from archie.study.exact.last_draw import LastDraw
from archie.study.plans import NO_DISCARDS, Plans
from archie.study.sampled.dealing import collision
from archie.study.spots import Spot
from archie.study.tally import Tally
from archie.values.endings import ENDINGS, digit, ending
from archie.values.outcomes import outcomes

_SHOWDOWNS = 400_000
_DEALS = 40
_OTHERS_ROWS = 200_000
_QUICK = 5_000_000
"""Steps that take no longer than a sample would. Only known cards are worth more."""


class Counter:
    def __init__(self, spot: Spot) -> None:
        self.spot = spot
        self._last_draw = functools.cache(functools.partial(LastDraw, spot.rules))
        self._deals = _every_deal(spot)

    def steps(self, plans: Plans, seats: Sequence[int]) -> float:
        """The work of `tally` for all of `seats`, which is infinite if it is not worth doing."""
        if self._deals is None:
            return math.inf
        held = self._deals[0]
        if _nobody_draws(plans, held):
            return held.size
        if self.spot.draws > 1 or held.shape[1] > _DEALS or any(p.mixes_first for p in plans):
            return math.inf
        keeps = _first_keeps(plans, held)
        drawn = 5 - np.bitwise_count(keeps).astype(int)
        # One card is burnt. Beyond the rest of the stub comes a reshuffle.
        if drawn.sum(axis=0).max() >= self.spot.stub:
            return math.inf
        limit = _QUICK * len(seats) if held.shape[1] > 1 else math.inf
        # Sorting out the draws is slow, so first see whether there are too many in any case.
        if SORTING * sum(math.comb(self.spot.stub, cards) for cards in drawn.flat) > limit:
            return math.inf
        total = 0
        for (draw, kept), seat in itertools.product(self._draws(held, keeps), seats):
            others = kept[:seat] + kept[seat + 1 :]
            total += draw.steps(kept[seat], others)
            if total > limit or math.prod(map(draw.rows, others)) > _OTHERS_ROWS:
                return math.inf
        return total

    def tally(self, plans: Plans, seat: int) -> Tally:
        assert self._deals is not None
        held, chances = self._deals
        if _nobody_draws(plans, held):
            return self._showdown(held, chances, seat)
        tallies = [
            draw.tally(kept[seat], kept[:seat] + kept[seat + 1 :])
            for draw, kept in self._draws(held, _first_keeps(plans, held))
        ]
        return Tally(
            chances @ [t.endings for t in tallies], chances @ [t.outcomes for t in tallies]
        )

    def _draws(self, held: Ints, keeps: Ints) -> list[tuple[LastDraw, list[int]]]:
        """For each deal, the draw from the cards that it leaves, and every seat's keep."""
        piles = FULL_DECK ^ self.spot.dead ^ held.sum(axis=0)
        return list(zip(map(self._last_draw, piles.tolist()), keeps.T.tolist(), strict=True))

    def _showdown(self, held: Ints, chances: Floats, seat: int) -> Tally:
        table = outcomes(self.spot.rules)
        ends = table.of_class[classes_of(held.ravel())].reshape(held.shape)
        digits = []
        for by_outcome in table.levels:
            levels = by_outcome[ends]
            best = levels.max(axis=0)
            digits.append(digit(levels[seat], best, (levels == best).sum(axis=0)))
        return Tally(
            np.bincount(ending(*digits), chances, ENDINGS).astype(np.float64),
            np.bincount(ends[seat], chances, table.levels.shape[1]).astype(np.float64),
        )


def _nobody_draws(plans: Plans, held: Ints) -> bool:
    return all(plan is NO_DISCARDS for plan in plans) and bool((np.bitwise_count(held) == 5).all())


def _first_keeps(plans: Plans, held: Ints) -> Ints:
    return np.array([plan.first_keeps(hands) for plan, hands in zip(plans, held, strict=True)])


def _every_deal(spot: Spot) -> tuple[Ints, Floats] | None:
    """Holdings by player and deal, and each deal's chance. None if there are too many."""
    if math.prod(player.holdings.combinations for player in spot.players) > _SHOWDOWNS:
        return None
    held, weights = np.zeros((0, 1), np.int64), np.ones(1)
    for player in spot.players:
        masks, by_mask, _ = player.holdings.avoiding(spot.dead)
        old, new = np.nonzero(held.sum(axis=0)[:, None] & masks == 0)
        held, weights = np.vstack((held[:, old], masks[new])), weights[old] * by_mask[new]
    if not len(weights):
        raise collision(spot)
    return held, weights / weights.sum()
