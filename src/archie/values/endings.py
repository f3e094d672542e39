"""The ways that a showdown can end for one player, and what the engine pays for each.

An ending has a digit in base 9 for high, low, badugi and for hands that qualify for nothing:
0 if nobody claims that share, 1 if others win it, and 1 + n if this player is one of n winners.
"""

import functools

import numpy as np

from archie.arrays import Ints
from archie.game.engine.pots import divide
from archie.game.engine.state import HIGH, MAX_SEATS, UNQUALIFIED, Public, new_public
from archie.game.rules import Rules
from archie.kernel import inlined, kernel

ENDINGS = 9**4
LOST, WON = 1, 2
POT = 2520
"""Chips that leave no odd one."""

_QUALIFYING = 2


@inlined
def digit(level: int, best: int, winners: int) -> int:
    """For one share, where `winners` players have the `best` level."""
    return (best > 0) * (LOST + (level == best) * winners)


@inlined
def ending(high: int, low: int, badugi: int, unqualified: int) -> int:
    return high + 9 * low + 81 * badugi + 729 * unqualified


def digits() -> Ints:
    """By share and ending."""
    return np.arange(ENDINGS) // 9 ** np.arange(4)[:, None] % 9


@functools.cache
def chips_won() -> Ints:
    """By ending: the player's part of a pot of `POT` chips."""
    public = new_public(Rules(nobody_qualifies="best-high"), [0] * MAX_SEATS)
    public.least_score[:] = _QUALIFYING
    chips = np.empty(ENDINGS, np.int64)
    _pay_each(public, digits(), chips)
    return chips


@kernel
def _pay_each(public: Public, digits: Ints, chips: Ints) -> None:
    """Stage each ending for seat 0, and let the engine divide the pot."""
    for code in range(ENDINGS):
        for seat in range(MAX_SEATS):
            for share in range(3):
                public.score[share, seat] = _QUALIFYING * _wins(seat, digits[share, code])
            if not digits[HIGH, code]:
                public.score[HIGH, seat] = _wins(seat, digits[UNQUALIFIED, code])
        public.won[:] = 0
        divide(public, POT, (1 << MAX_SEATS) - 1, True)
        chips[code] = public.won[:, 0].sum()


@inlined
def _wins(seat: int, digit: int) -> bool:
    return seat == 1 if digit == LOST else seat < digit - LOST
