"""Count showdowns by how they end for one player, and turn the counts into chances.

An ending has a digit in base 9 for high, low, badugi and for hands that qualify for nothing:
0 if nobody claims that share, 1 if others win it, and 1 + n if this player is one of n winners.
"""

import functools
from dataclasses import dataclass

import numpy as np

from archie.arrays import Flags, Floats
from archie.game.engine.state import BADUGI, HIGH, LOW, UNQUALIFIED
from archie.game.rules import Rules
from archie.kernel import inlined
from archie.values.kinds import final_kinds
from archie.values.outcomes import outcomes

ENDINGS = 9**4


@dataclass(frozen=True)
class Tally:
    """One player's chances, by ending and by the outcome of its own final hand."""

    endings: Floats
    outcomes: Floats

    @functools.cached_property
    def equity(self) -> float:
        return min(max(float((self.endings * pot_parts()).sum()), 0.0), 1.0)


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


@inlined
def digit(level: int, best: int, winners: int) -> int:
    """For one share, where `winners` players have the `best` level."""
    return (best > 0) * (1 + (level == best) * winners)


@inlined
def ending(high: int, low: int, badugi: int, unqualified: int) -> int:
    return high + 9 * low + 81 * badugi + 729 * unqualified


@functools.cache
def pot_parts() -> Floats:
    """The share of the pot that each ending is worth."""
    parts, claimed = _share_parts()
    shares = claimed.sum(axis=0)
    worth: Floats = np.where(shares, parts[:3].sum(axis=0) / shares.clip(1), parts[UNQUALIFIED])
    return worth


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


def _share_parts() -> tuple[Floats, Flags]:
    digits = np.arange(ENDINGS) // 9 ** np.arange(4)[:, None] % 9
    return (digits > 1) / (digits - 1).clip(1), digits[:3] > 0


@functools.cache
def _kinds_of_ending() -> dict[str, Flags]:
    (parts, claimed), worth = _share_parts(), pot_parts()
    one_of_several = ((parts[:3] > 0).sum(axis=0) == 1) & (claimed.sum(axis=0) > 1)
    kinds = {
        "scoop": worth == 1,
        "high_only": one_of_several & (parts[HIGH] == 1),
        "low_only": one_of_several & (parts[LOW] == 1),
        "badugi_only": one_of_several & (parts[BADUGI] == 1),
        "quartered": one_of_several & (parts[:3].sum(axis=0) < 1),
        "nothing": worth == 0,
    }
    split = ~np.any(list(kinds.values()), axis=0)
    return kinds | {"split": split, "high": parts[HIGH] > 0, "low": parts[LOW] > 0}
