"""Running totals of deals, and the win rates and intervals that follow from them."""

import operator
from typing import NamedTuple

import numpy as np

from archie.arrays import Floats, Ints
from archie.stats import errors_in_95


class Totals(NamedTuple):
    """Sums over deals. The arrays are by the sheet's column and by player."""

    deals: int
    hands: int
    hands_squared: int
    won: Floats
    won_squared: Floats
    won_by_hands: Floats

    def merged(self, other: "Totals") -> "Totals":
        return Totals(*map(operator.add, self, other))

    def rate(self) -> Floats:
        """Chips a hand."""
        return self.won / self.hands

    def ci95(self) -> Floats:
        """Half the width of the 95% interval of `rate`.

        Deals are independent, though the hands of one are not, and carried pots vary their number.
        """
        rate, freedom = self.rate(), self.deals - 1
        squares = self.won_squared - 2 * rate * self.won_by_hands + rate**2 * self.hands_squared
        error: Floats = np.sqrt(squares.clip(0) * self.deals / freedom) / self.hands
        return error * errors_in_95(self.deals)


def tally(hands: Ints, figures: Floats) -> Totals:
    """The totals of a sheet."""
    sums = (
        figures.sum(axis=0),
        np.einsum("dcp,dcp->cp", figures, figures),
        np.einsum("dcp,d->cp", figures, hands.astype(float)),
    )
    return Totals(len(hands), int(hands.sum()), int((hands * hands).sum()), *sums)
