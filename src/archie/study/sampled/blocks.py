"""The memory that rollouts work in."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Floats, Ints
from archie.game.rules import Rules
from archie.study.sampled.stubs import Stubs, new_stubs
from archie.study.spots import Spot
from archie.values.endings import POT, chips_won
from archie.values.outcomes import outcomes

BLOCK = 512

Levels = NDArray[np.int16]


class RolloutTables(NamedTuple):
    dead: int
    may_run_short: bool
    outcome: NDArray[np.uint16]
    """By class."""
    levels: Ints
    """By outcome: its four levels, as the four 16-bit numbers that share these bytes."""
    pot_parts: Floats


class Block(NamedTuple):
    """The trials in progress, which the last index counts."""

    held: Ints
    """By player and draw, and last at the showdown."""
    kept: Ints
    """By player and draw."""
    looked_up: Ints
    """Like `held`: the hands that `kept` and `outcomes` were found for."""
    changes: Ints
    """Rows for the hands that have changed since, their trials, and what is found for them."""
    stubs: Stubs
    """If the stub may run short. Otherwise it is a set of cards, in the next two."""
    stub: Ints
    left_by_others: Ints
    owed: Ints
    outcomes: NDArray[np.uint16]
    """By player."""
    levels: Ints
    """By player. `by_share` is the same memory, with four numbers a trial."""
    by_share: Levels
    showdown: Levels
    """Rows for the best level, how many hold it, and one player's digits."""
    deal: Ints


class Counts(NamedTuple):
    """Several lines of play are compared for the first player's sake, so only it is counted."""

    endings: Ints
    """By line, player and ending. `outcomes` is by line, player and outcome."""
    outcomes: Ints
    won: Floats
    """By chain, line and player: the pots won in all."""


def table_for(spot: Spot) -> RolloutTables:
    by_class, levels = _packed_outcomes(spot.rules)
    return RolloutTables(spot.dead, spot.may_run_short, by_class, levels, chips_won() / POT)


def block_for(spot: Spot) -> Block:
    seats = len(spot.players)
    levels = np.zeros((seats, BLOCK), np.int64)
    return Block(
        held=np.zeros((seats, spot.draws + 1, BLOCK), np.int64),
        kept=np.zeros((seats, spot.draws, BLOCK), np.int64),
        looked_up=np.zeros((seats, spot.draws + 1, BLOCK), np.int64),
        changes=np.zeros((3, BLOCK), np.int64),
        stubs=new_stubs(seats, BLOCK * spot.may_run_short),
        stub=np.zeros(BLOCK, np.int64),
        left_by_others=np.zeros(BLOCK, np.int64),
        owed=np.zeros(BLOCK, np.int64),
        outcomes=np.zeros((seats, BLOCK), np.uint16),
        levels=levels,
        by_share=levels.view(np.int16),
        showdown=np.zeros((3, 4 * BLOCK), np.int16),
        deal=np.zeros((2, seats), np.int64),
    )


@functools.lru_cache(maxsize=8)
def _packed_outcomes(rules: Rules) -> tuple[NDArray[np.uint16], Ints]:
    of_class, levels, _ = outcomes(rules)
    packed = np.ascontiguousarray(levels.T, np.int16).view(np.int64).ravel()
    return of_class.astype(np.uint16), packed
