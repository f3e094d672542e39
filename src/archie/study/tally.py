"""Turn counts of how showdowns end for one player into chances."""

import functools
from dataclasses import dataclass

import numpy as np

from archie.arrays import Flags, Floats
from archie.game.engine.state import BADUGI, HIGH, LOW, UNQUALIFIED
from archie.game.rules import Rules
from archie.values.endings import LOST, POT, WON, chips_won, digits
from archie.values.kinds import final_kinds
from archie.values.outcomes import outcomes


@dataclass(frozen=True)
class Tally:
    """One player's chances, by ending and by the outcome of its own final hand."""

    endings: Floats
    outcomes: Floats

    @functools.cached_property
    def equity(self) -> float:
        return min(max(float((self.endings * chips_won()).sum()) / POT, 0.0), 1.0)


@dataclass(frozen=True, kw_only=True)
class Chances:
    """`scoop` to `nothing` add up to 1. The three after them overlap those."""

    equity: float
    """The expected share of the pot, with no more betting."""
    stderr: float
    """The standard error of `equity`, which is 0 when it is `exact`."""
    exact: bool
    scoop: float
    high_only: float
    """All of the high and nothing else. So too `low_only` and `badugi_only`."""
    low_only: float
    badugi_only: float
    quartered: float
    """A tie for one share, while others take the rest."""
    split: float
    """Any other part: three quarters, two shares of three, or a chop of the whole pot."""
    nothing: float
    high: float
    """Wins or ties for the high. So too `low`."""
    low: float
    miss: float
    """Ends with a hand that qualifies for nothing."""
    final_hands: dict[str, dict[str, float]]
    """By share and then by kind of hand, worst first."""


def chances(rules: Rules, tally: Tally, stderr: float | None) -> Chances:
    """With no `stderr`, the tally is exact."""
    # Exact tallies add and subtract, which can leave a trace where there should be nothing.
    seen, ends = np.flatnonzero(abs(tally.endings) > 1e-14), tally.outcomes
    often = tally.endings[seen]
    return Chances(
        equity=round(tally.equity, 12),
        stderr=stderr or 0.0,
        exact=stderr is None,
        **{name: _chance(often[flags[seen]]) for name, flags in _kinds_of_ending().items()},
        miss=_chance(ends[outcomes(rules).levels[UNQUALIFIED] > 0]),
        final_hands={
            share: dict(zip(names, np.bincount(kind, ends, len(names)).tolist(), strict=True))
            for share, (names, kind) in final_kinds(rules).items()
        },
    )


def _chance(parts: Floats) -> float:
    return max(0.0, round(float(parts.sum()), 12))


@functools.cache
def _kinds_of_ending() -> dict[str, Flags]:
    shares, chips = digits()[:UNQUALIFIED], chips_won()
    wins, alone = shares > LOST, shares == WON
    one_of_several = (wins.sum(axis=0) == 1) & (shares == LOST).any(axis=0)
    kinds = {
        "scoop": chips == POT,
        "high_only": one_of_several & alone[HIGH],
        "low_only": one_of_several & alone[LOW],
        "badugi_only": one_of_several & alone[BADUGI],
        "quartered": one_of_several & ~alone.any(axis=0),
        "nothing": chips == 0,
    }
    split = ~np.any(list(kinds.values()), axis=0)
    return kinds | {"split": split, "high": wins[HIGH], "low": wins[LOW]}
