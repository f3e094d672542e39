"""Running totals of deals, and the win rate and interval that follow from them."""

import math
from typing import NamedTuple

import numpy as np

from archie.game.state import Ints
from archie.study.outcomes import Floats


class Tally(NamedTuple):
    deals: int
    hands: int
    won: Floats
    """Chips, by player."""
    products: Floats
    """By player: the sums over deals of hands squared, hands times chips, and chips squared."""

    def merged(self, other: "Tally") -> "Tally":
        return Tally(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))  # type: ignore[operator]

    def rate(self) -> Floats:
        """Chips a hand, by player."""
        return self.won / self.hands

    def error(self) -> Floats:
        """The standard error of `rate`. Deals are independent; the hands of one deal are not."""
        rate = self.rate()
        squares = self.products[2] - 2 * rate * self.products[1] + rate**2 * self.products[0]
        error: Floats = np.sqrt(squares.clip(0) * self.deals / (self.deals - 1)) / self.hands
        return error

    def ci95(self) -> Floats:
        """Half the width of Student's 95% interval."""
        freedom = self.deals - 1
        return self.error() * math.fsum(
            term / freedom**power for power, term in enumerate((1.96, 2.372, 2.823, 2.556, 3.0))
        )


def tally(hands: Ints, won: Floats) -> Tally:
    """Sum `hands` by deal, and `won` by deal and player."""
    weight = np.broadcast_to(hands[:, None], won.shape)
    products = np.array([(a * b).sum(axis=0) for a, b in ((weight, weight), (weight, won), (won, won))])
    return Tally(len(hands), int(hands.sum()), won.sum(axis=0), products)
