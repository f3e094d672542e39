"""The memory that rollouts work in."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.game.rules import Rules
from archie.game.state import Hidden, Ints, Public, new_hidden, new_public
from archie.study.outcomes import Floats, outcomes
from archie.study.spots import Spot
from archie.study.tally import pot_parts

BLOCK = 512

Levels = NDArray[np.int16]


class Table(NamedTuple):
    public: Public
    hidden: Hidden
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
    stub: Ints
    owed: Ints
    levels: Ints
    """By player. `by_share` is the same memory, with four numbers a trial."""
    by_share: Levels
    showdown: Levels
    """Rows for the best level, how many hold it, and one player's digits."""
    deal: Ints


class Counts(NamedTuple):
    endings: Ints
    """By line, player and ending. `outcomes` is by line, player and outcome."""
    outcomes: Ints
    won: Floats
    """By chain, line and player: the pots won in all."""


def table_for(spot: Spot) -> Table:
    public = new_public(spot.rules, [0] * len(spot.players))
    by_class, levels = _packed_outcomes(spot.rules)
    return Table(public, new_hidden(), spot.dead, spot.may_run_short, by_class, levels, pot_parts())


def block_for(spot: Spot) -> Block:
    seats = len(spot.players)
    levels = np.zeros((seats, BLOCK), np.int64)
    return Block(
        held=np.zeros((seats, spot.draws + 1, BLOCK), np.int64),
        kept=np.zeros((seats, spot.draws, BLOCK), np.int64),
        stub=np.zeros(BLOCK, np.int64),
        owed=np.zeros(BLOCK, np.int64),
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
