"""Safe re-solving (Burch, Johanson and Bowling, 2014), for the hands that need it most.

A solve that trusts a range with too few misses folds everything but its best hands to a bet. An
opponent who knew that would come this way with nothing. So a player may add misses to its range,
and does for as long as they win more than the last solve promised them.
"""

from collections.abc import Sequence

import numpy as np

from archie.arrays import Float32s, Floats

# The most misses that are added, as a part of the range, and the part of the pot that they may
# gain over the promise, which the last solve knew only so well.
_MOST, _SLACK = 0.25, 0.03


class Bluffers:
    """For two players in the last round. Each learns by regret matching how many misses to add."""

    def __init__(self, ranges: Sequence[Float32s], miss: int, promised: Floats) -> None:
        """`miss` is a bucket, and `promised` its part of the pot, by player."""
        self.miss, self._ranges = miss, ranges
        # Nothing can stop a bluff from winning against another miss.
        self._due = np.maximum(promised, [held[miss] for held in ranges[::-1]]) + _SLACK
        self._regrets = np.array([[0.0, 1e-9]] * 2)
        self._now, self._average = np.zeros((2, 2))

    def learn(self, player: int, won: float, sweep: int) -> None:
        """A miss has just `won` this part of the pot."""
        gain, now = won - self._due[player], self._now[player]
        regrets = np.maximum(self._regrets[player] + (gain * (1 - now), -gain * now), 1e-12)
        self._regrets[player], self._now[player] = regrets, regrets[0] / regrets.sum()
        self._average[player] += (now - self._average[player]) * min(8 / (sweep + 1), 1)

    def ranges(self, *, average: bool = False) -> list[Float32s]:
        widened = [held.copy() for held in self._ranges]
        for held, part in zip(widened, self._average if average else self._now, strict=True):
            held[self.miss] += _MOST * part
            held /= 1 + _MOST * part
        return widened
