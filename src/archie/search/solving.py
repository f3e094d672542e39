"""Solve the rest of a hand from a public state and everyone's range, for the round in progress."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from archie.arrays import Float32s, Floats
from archie.cfr.bluffers import Bluffers
from archie.cfr.buckets import make_buckets
from archie.cfr.constraints import UNMARKED
from archie.cfr.kinds import kinds
from archie.cfr.lines import Design
from archie.cfr.model import make_model
from archie.cfr.solver import CUT, Solution, Solver, by_bucket
from archie.game.engine.state import (
    BETTING,
    FIXED_LIMIT,
    LAST_ROUND,
    PUBLIC,
    Boxed,
    public_from,
    unpacked,
)
from archie.game.rules import Rules
from archie.search.ranges import Range
from archie.search.reads import Read, constraints
from archie.search.together import fit_together
from archie.values.draws import after_draw

MOST_POTS = 200
"""The deepest stack, in pots, for which typed ranges are solved where sizes are free."""

# By the round of the root: the buckets of each round. Those nearest the decision are finest.
_BUCKETS = ((192, 96, 64, 32), (0, 128, 96, 48), (0, 0, 160, 64), (0, 0, 0, 144))
_SWEEPS = (60, 400)
# Between ranges that a user gave, nobody is waiting for a move, so the solve goes further:
# heads-up or in the last round, and otherwise, where each sweep is dearer.
_STUDY_CARE = (6, 2)
# No hand of fixed limit that a solve looks at puts in more big bets than this.
_DEEP = 24
_CHIPS = (
    *("ante", "big_blind_ante", "small_blind", "big_blind", "small_bet", "big_bet", "unit"),
    *("straddle", "carried_in", "stack", "paid", "wager", "price", "full_wager", "raise_size"),
)


class _Effort(NamedTuple):
    design: Design
    growth: tuple[tuple[int, int], ...] = ((250, 15), (800, 25))
    """The graph's size, and the sweeps over it, while it learns which lines matter."""
    situations: int = 2000
    work: int = 200_000
    """All the full graph's nodes' sweeps together, within `_SWEEPS`."""
    cut: float = CUT
    heed: float = 0.3


_CROWD = _Effort(Design(8e-3, 0.0, (0.004, 0.03), (0.03, 0.005), crowd_bets=(2, 1)))
# Two players have few lines, and solving again would let one gain by straying into another.
_HEADS_UP = _Effort(_CROWD.design._replace(tolerance=4e-3, own_traffic=(2e-5, 0.03)))
# Their last two rounds fit in a graph that joins next to nothing, and there balance is all.
_ENDGAME = _Effort(
    Design(1e-5, 0.0, (2e-5, 2e-4), (0.03, 0.03)), ((3000, 30),), 3000, 450_000, cut=0.0
)


def in_small_chips(state: bytes, amount: int = 0) -> tuple[bytes, int]:
    """The table, and a raise there, in a form that is the same at any stakes."""
    table: Boxed = np.ndarray((), PUBLIC, bytearray(state))
    if table["betting"] == FIXED_LIMIT:
        np.minimum(table["stack"], _DEEP * table["big_bet"], out=table["stack"])
    else:
        table["small_bet"] = table["big_bet"] = table["unit"]
    chip = math.gcd(amount, *np.concatenate([table[name].ravel() for name in _CHIPS]).tolist())
    # So that half a pot, and most parts of one, are whole.
    for name in _CHIPS:
        table[name] = table[name] // chip * 24
    table["acted_at"] = np.where(
        table["acted_at"] > 0, table["acted_at"] * 24 // chip, table["acted_at"]
    )
    return table.tobytes(), amount // chip * 24


def dead_cards(ranges: Sequence[Range], live: int) -> Floats:
    """By rank: how many cards have been thrown or folded."""
    folded = [held.ranks for seat, held in enumerate(ranges) if not live >> seat & 1]
    counts: Floats = np.sum([held.drawn.thrown for held in ranges] + folded, axis=0)
    return counts


def _dealt_together(ranges: Sequence[Range], seats: Sequence[int], is_last: bool) -> list[Float32s]:
    """The last round allows for the two hands that it compares, so there that much is left out."""
    held, part = [ranges[seat].drawn.weights for seat in seats], 1 - is_last / (len(seats) - 1)
    if part:
        held = list(held * fit_together(held) ** part)
    return [each / each.sum() for each in held]


def solve(
    rules: Rules,
    root: bytes,
    ranges: Sequence[Range],
    reads: Sequence[Read],
    made: int,
    promised: Floats | None,
) -> Solution:
    """`ranges` and `reads` are by seat. `made` is a raise that the first decision must have.

    `promised` is what the last solve gave each player's misses, if two open the last round.
    """
    public, known = unpacked(public_from(root)), kinds(rules)
    first = int(public.round)
    seats = [seat for seat in range(public.seats) if public.live >> seat & 1]
    rounds = [first + (ranges[seat].keep is not None) for seat in seats]
    weights = _dealt_together(ranges, seats, first == LAST_ROUND)
    held = np.zeros_like(known.usual)
    for round_, each in zip(rounds, weights, strict=True):
        held[round_] += each / len(seats)
    for draw in range(first, LAST_ROUND):
        # Before the first draw, most of those who are still in will fold.
        is_open = not draw and public.phase == BETTING
        held[draw + 1] += known.usual[1] if is_open else after_draw(held[draw], known.sound[draw])
    buckets = make_buckets(rules, held, _BUCKETS[first])
    for lock in (lock for read in reads for lock in read.locks):
        buckets = buckets.divided(lock.round, lock.hands)
    players = 2 if not first and public.phase == BETTING else len(seats)
    last = (reads[seat].hands for seat in seats if reads[seat].round == LAST_ROUND)
    dead, named = dead_cards(ranges, public.live), [hands for hands in last if hands is not None]
    model = make_model(rules, buckets, held, first, players, dead, named=named)
    effort = _CROWD if len(seats) > 2 else _HEADS_UP if first < LAST_ROUND - 1 else _ENDGAME
    design, care = effort.design._replace(made=made), 1
    if all(reads[seat].hands is not None for seat in seats):
        design = design._replace(overbet=float(MOST_POTS))
        care = _STUDY_CARE[len(seats) > 2 and first < LAST_ROUND]
    dealt = [by_bucket(each, buckets, model, r) for each, r in zip(weights, rounds, strict=True)]
    marks = constraints(reads, rules, buckets, held, int(model.widths.max()))
    solver = Solver(root, dealt, buckets, model, design, marks, care)
    # A long solve has time for its rare lines, and settles better if it forgets nothing.
    solver.heed = 1.0 if care == max(_STUDY_CARE) else effort.heed
    if promised is not None and marks is UNMARKED:
        solver.bluffers = Bluffers(dealt, solver.miss, promised)
    for size, sweeps in effort.growth:
        solver.grow(size)
        solver.sweep(care * sweeps)
    solver.grow(effort.situations)
    solver.sweep(care * int(np.clip(effort.work / solver.size, *_SWEEPS)))
    return solver.finish(int(public.seats), known.played, cut=effort.cut)
