"""How far behind the best a move must be to count as a loss, whoever makes it.

Rollouts flatter a move that wins by fooling the opponents, since theirs never catch on. Such a
move has to lead by more before the plain one is called wrong.
"""

import functools
from collections.abc import Collection

import numpy as np

from archie.arrays import AnyRecords, Floats
from archie.cards import ranking
from archie.cards.masks import mask_of
from archie.cards.notation import parse_hand
from archie.game.engine.state import CALL, FOLD, public_from
from archie.game.view import View
from archie.search.beliefs import PARTICLES, Beliefs
from archie.search.pricing import Prices
from archie.search.rollouts import AS_USUAL, play_out
from archie.search.styles import qualifies

# In big bets. In a re-solve, balance rests on moves that are nearly equal, and how nearly grows
# with the pot.
_TOLERANCE, _MOST_TOLERANCE, _TOLERATED_PART = 0.1, 0.22, 0.025
# The lead that a bluff needs over a fold; and that a snow needs, or standing pat or breaking
# where it is worse at the showdown than the other.
_FOR_A_BLUFF, _FOR_A_DISGUISE = 0.25, 0.7
_WORSE_SHARE = 0.02
_BIG_HIGH = ranking.pack(ranking.STRAIGHT, 0, 0)
# How often an opponent is taken to call a raise of free size with a good hand, whatever it is told.
_SEES_THROUGH = 0.15
# The part of what a raise risks beyond the pot that is written off, since no model holds there.
_OVERBET_DOUBT = 0.02
# With this many bets in a round of limit, an opponent is taken to hold a hand that cannot lose.
_WAR = 5
_WHEEL = ranking.low_score(mask_of(parse_hand("5c4d3h2sAc")))
_QUADS = ranking.pack(ranking.QUADS, 0, 0)
# The part of the margin at which a move starts to give way to the best, and has done so. With
# several opponents, or between honest draws, balance gains little, so a smaller lead is followed.
_BALANCED, _GREEDY = (0.8, 1.0), (0.1, 0.4)


class Margins:
    """Amounts are in chips."""

    def __init__(self, view: View, beliefs: Beliefs, seed: object, solved: Collection[int]) -> None:
        """`solved` holds the moves that a re-solve makes with this hand, if there is one."""
        self._view, self._beliefs, self._seed, self._solved = view, beliefs, seed, solved
        self._hand, self._public = mask_of(view.cards), public_from(view.state)
        self._shares: dict[int, float] = {}
        unit = view.rules.cost_unit
        in_balance = min(_TOLERATED_PART * view.pot, _MOST_TOLERANCE * unit) * bool(solved)
        self.tolerance = max(_TOLERANCE * unit, in_balance)

    def allowed(self, move: int, best: int) -> float:
        """How far `move` may trail, sampling error aside."""
        return max(self.tolerance, self._for_fooling(move, best) * self._view.rules.cost_unit)

    def doubted(self, move: int, values: Floats) -> Floats:
        """A raise's values, allowing for an opponent who sees through it.

        Where sizes are free, the rules of thumb fold so much to a huge bet that any hand would gain
        by one. In a re-solve, only an overbet that it does not make itself is in doubt.
        """
        view = self._view
        if view.drawing or move <= CALL:
            return values
        if view.rules.betting == "fixed-limit":
            return self._in_a_war(move, values) if self._is_outgunned else values
        seats = [seat for seat, live in enumerate(view.live) if live and seat != view.seat]
        covered = max(view.stacks[seat] + view.wagers[seat] for seat in seats)
        beyond = min(move, covered) - max(view.wagers)
        overbet = max(beyond - view.pot - view.to_call, 0)
        if self._solved and (move in self._solved or not overbet):
            return values
        # Whoever calls has the better part of their range.
        share = self._share(AS_USUAL) ** (2 / len(seats) ** 0.5)
        called = share * (view.pot + view.to_call + 2 * beyond) - view.to_call - beyond
        doubted: Floats = values - _SEES_THROUGH * np.maximum(values - called, 0)
        doubted -= _OVERBET_DOUBT * overbet * (1 - share)
        return doubted

    @functools.cached_property
    def _is_outgunned(self) -> bool:
        """Whether so many bets are in that only a hand that is all but unbeatable should go on.

        A sampled range can lack the one hand that raises for ever, however many raises it sees.
        """
        hand, bets = self._hand, self._public.bets[self._view.round]
        is_lock = ranking.low_score(hand) >= _WHEEL or ranking.high_score(hand) >= _QUADS
        return bool(bets >= _WAR) and not is_lock

    def _in_a_war(self, move: int, values: Floats) -> Floats:
        """Nobody folds any more, and the chips that the raise adds are lost."""
        view = self._view
        called = self._share(AS_USUAL) * (view.pot + view.to_call) - view.to_call
        return np.minimum(values, called - (move - max(view.wagers)))

    def is_loss(self, move: int, prices: Prices) -> bool:
        gap, ci95 = prices.behind[move]
        return gap > max(self.tolerance, ci95) and gap > self.allowed(move, prices.best)

    def kept(self, move: int, prices: Prices) -> float:
        """The part of its usual chance that a move keeps: all if it is level, none at a loss."""
        (gap, ci95), view = prices.behind[move], self._view
        is_duel = self._solved or (sum(view.live) == 2 and not view.drawing)
        ramp = _BALANCED if is_duel or self._for_fooling(move, prices.best) else _GREEDY
        return float(np.interp(gap / max(self.allowed(move, prices.best), ci95), ramp, (1, 0)))

    def _for_fooling(self, move: int, best: int) -> float:
        if not self._view.drawing:
            return _FOR_A_BLUFF * (move == FOLD and best > CALL)
        if move and not best and not qualifies(self._public, self._hand):
            return _FOR_A_DISGUISE
        # A low is broken to improve it, which wins bets that the showdown share does not count.
        breaks_a_big_high = not move and ranking.high_score(self._hand) >= _BIG_HIGH
        if move == best or (best and not breaks_a_big_high):
            return 0.0
        return _FOR_A_DISGUISE * (self._share(best) < self._share(move) - _WORSE_SHARE)

    @functools.cached_property
    def _worlds(self) -> AnyRecords:
        return self._beliefs.sample(2 * PARTICLES, (self._seed, "shares"))[0]

    def _share(self, discard: int) -> float:
        """Of the pot, if everyone calls down."""
        if discard not in self._shares:
            shares, _ = play_out(self._beliefs, self._worlds, np.array([discard]), call_down=True)
            self._shares[discard] = float(shares.mean())
        return self._shares[discard]
