"""Cut hands that are in order into those that raise, those that call and those that fold."""

import numpy as np

from archie.arrays import Floats, Indices
from archie.game.engine.state import CALLED, FOLDED, RAISED


def losses(values: Floats, mix: Floats, straying: float) -> Floats:
    """All are by move and class. A big loss counts extra, so that a rare hand gets no blunder.

    Many moves are worth the same only because the strategy does not always make them. So that its
    own wins such ties, any other costs `straying` big bets more.
    """
    costs = values.max(axis=0) - values
    counted: Floats = costs + costs**2 + straying * (1 - mix)
    return counted


def out_of_turn(weights: Floats, made: Floats) -> Floats:
    """By ladder, signal and rung: the rung's weight, unless the signal falls to it when each is
    made as often as `made` says and the best hands are boldest.

    Where the strategy raises a third of the time with every good hand, the best third should.
    """
    above = weights.cumsum(axis=1) - weights / 2
    raises, plays = made[:, RAISED:], made[:, CALLED:].sum(axis=1, keepdims=True)
    signals = (above < raises).astype(np.intp) + (above < plays)
    missed: Floats = weights[:, None] * (signals[:, None] != np.arange(3)[:, None])
    return missed


def cut(costs: Floats) -> tuple[Indices, float]:
    """From costs by ladder, signal and rung, best rung first: each rung's signal, and the total."""
    sums = np.pad(costs, ((0, 0), (0, 0), (1, 0))).cumsum(axis=2)
    raising, calling = sums[:, RAISED] - sums[:, CALLED], sums[:, CALLED] - sums[:, FOLDED]
    totals = np.minimum.accumulate(raising, axis=1) + calling + sums[:, FOLDED, -1:]
    rungs, calls = np.arange(sums.shape[2]), totals.argmin(axis=1)[:, None]
    raises = np.where(rungs <= calls, raising, np.inf).argmin(axis=1)[:, None]
    signals = (rungs[:-1] < calls).astype(np.intp) + (rungs[:-1] < raises)
    return signals, float(totals.min(axis=1).sum())
