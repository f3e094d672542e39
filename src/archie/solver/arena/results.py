"""What a match showed. An mbb is a thousandth of `Rules.unit`, and every interval is 95%."""

from dataclasses import dataclass

import numpy as np

from archie.game.rules import Rules
from archie.game.view import ROUND_NAMES
from archie.history import HandHistory
from archie.solver.arena import sheet
from archie.solver.arena.totals import Totals


@dataclass(frozen=True, slots=True)
class PartResult:
    """A win rate in one seat or round."""

    name: str
    mbb_per_hand: float
    ci95: float


@dataclass(frozen=True, slots=True)
class Ending(PartResult):
    """The hands that ended for a bot in one round, and what they add to its uncorrected rate."""

    share_of_hands: float


@dataclass(frozen=True, slots=True)
class Standing:
    """One bot's result."""

    name: str
    mbb_per_hand: float
    """Thousandths of a big blind won a hand."""
    ci95: float
    """Half the width of the 95% interval."""
    raw_mbb_per_hand: float
    """The chips that it really won, with no correction for luck."""
    raw_ci95: float
    by_seat: tuple[PartResult, ...]
    """From the button's left. Their mean is `mbb_per_hand`."""
    by_round: tuple[Ending, ...]
    """The four betting rounds, and the showdown. Their sum is `raw_mbb_per_hand`."""
    gain_by_round: tuple[PartResult, ...]
    """Where its moves were priced: their gain over the expert's, in each round and its draw."""


@dataclass(frozen=True, slots=True)
class Match:
    """The bots' results in the order given, and the settings that repeat them."""

    players: tuple[Standing, ...]
    hands: int
    deals: int
    seed: int
    stack: int
    luck_corrected: bool
    moves_priced: bool
    """Whether the result is the sum of each move's advantage, in place of a count of chips."""
    notices: tuple[str, ...]
    """Such as that a bot has no strategy for these rules."""


def standing(totals: Totals, rules: Rules, player: int, name: str, *, priced: bool) -> Standing:
    seats = totals.won.shape[1]
    rates, intervals = totals.rate()[:, player], totals.ci95()[:, player]

    def mbb(column: int, scale: int = 1) -> tuple[float, float]:
        # Rounding clears the dust that sums of luck leave where the true figure is 0.
        figures = np.array([rates[column], intervals[column]]) * (1000 * scale / rules.unit)
        rate, interval = (figures.round(6) + 0).tolist()
        return rate, interval

    table = HandHistory(rules, (1,) * seats, ())
    by_seat = (PartResult(table.position(s), *mbb(sheet.BY_SEAT + s, seats)) for s in range(seats))
    by_round = (
        Ending(ending, *mbb(sheet.WON_BY_ENDING + n), float(rates[sheet.ENDINGS + n]))
        for n, ending in enumerate((*ROUND_NAMES, "at the showdown"))
    )
    gains = (
        PartResult(stage, *mbb(sheet.GAIN_BY_ROUND + n)) for n, stage in enumerate(ROUND_NAMES)
    )
    result, won = mbb(sheet.RESULT), mbb(sheet.WON)
    return Standing(name, *result, *won, tuple(by_seat), tuple(by_round), tuple(gains) * priced)
