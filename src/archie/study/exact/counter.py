"""Count a spot exactly, where there is at most one draw to come and that is cheap enough."""

import math
from collections.abc import Sequence

import numpy as np

from archie.arrays import Floats, Ints
from archie.cards.classes import classes_of
from archie.cards.masks import FULL_DECK
from archie.study.exact.catches import SORTING
from archie.study.exact.last_draw import LastDraw
from archie.study.sampled.dealing import collision
from archie.study.sampled.rollouts import Play, first_keeps
from archie.study.spots import Spot
from archie.study.tally import Tally
from archie.values.endings import ENDINGS, digit, ending
from archie.values.outcomes import outcomes

QUICK = 5_000_000
"""Steps that take no longer than a sample would."""

_SHOWDOWNS = 400_000
_DEALS = 40
_PATIENT = 1_000_000_000
_OTHERS_ROWS = 600_000


class Counter:
    def __init__(self, spot: Spot) -> None:
        self.spot = spot
        self._last_draws: dict[int, LastDraw] = {}
        self._tallies: dict[tuple[int, bytes], Tally] = {}
        self._deals = _every_deal(spot)
        known = all(player.known is not None for player in spot.players)
        self.limit = _PATIENT if known else QUICK
        """Steps for one seat. Known cards are worth a wait of seconds, and ranges are not."""

    def affords(self, play: Play, line: int, seats: Sequence[int]) -> bool:
        return self.steps(play, line, seats) <= self.limit * len(seats)

    def steps(self, play: Play, line: int, seats: Sequence[int]) -> float:
        """The work of `tally` for all of `seats`, which is infinite if it cannot be done."""
        if self._deals is None:
            return math.inf
        held = self._deals[0]
        if self._nobody_draws(play, line):
            return held.size
        if self.spot.draws > 1 or held.shape[1] > _DEALS:
            return math.inf
        keeps = first_keeps(play, line, held)
        # One card is burnt. Beyond the rest of the stub comes a reshuffle.
        if (5 - np.bitwise_count(keeps).astype(int)).sum(axis=0).max() >= self.spot.stub:
            return math.inf
        # Sorting out the draws is slow, so first see whether there are too many in any case.
        pile = 52 - self.spot.dead.bit_count() - int(np.bitwise_count(held).sum(axis=0).max())
        draws = sum(math.comb(pile, 5 - keep.bit_count()) for keep in keeps[seats].ravel().tolist())
        if held.shape[1] > 1 and SORTING * draws > QUICK * len(seats):
            return math.inf
        total = 0
        for cards, kept in zip(held.T, keeps.T.tolist(), strict=True):
            draw = self._last_draw(cards)
            for seat in seats:
                others = kept[:seat] + kept[seat + 1 :]
                if math.prod(map(draw.rows, others)) > _OTHERS_ROWS:
                    return math.inf
                total += draw.steps(kept[seat], others)
            if held.shape[1] > 1 and total > QUICK * len(seats):
                return math.inf
        return total

    def tally(self, play: Play, line: int, seat: int) -> Tally:
        assert self._deals is not None
        held, chances = self._deals
        if self._nobody_draws(play, line):
            return self._showdown(held, chances, seat)
        keeps = first_keeps(play, line, held)
        # Plans count the close keeps, and the answer then asks for them again.
        if (asked := (seat, keeps.tobytes())) not in self._tallies:
            endings, ends = np.zeros(ENDINGS), np.zeros(outcomes(self.spot.rules).levels.shape[1])
            for cards, kept, chance in zip(held.T, keeps.T.tolist(), chances, strict=True):
                tally = self._last_draw(cards).tally(kept[seat], kept[:seat] + kept[seat + 1 :])
                endings += chance * tally.endings
                ends += chance * tally.outcomes
            self._tallies[asked] = Tally(endings, ends)
        return self._tallies[asked]

    def _nobody_draws(self, play: Play, line: int) -> bool:
        assert self._deals is not None
        return not play.throw[line].any() and bool((np.bitwise_count(self._deals[0]) == 5).all())

    def _last_draw(self, held: Ints) -> LastDraw:
        pile = FULL_DECK ^ self.spot.dead ^ int(held.sum())
        if pile not in self._last_draws:
            self._last_draws[pile] = LastDraw(self.spot.rules, pile)
        return self._last_draws[pile]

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
