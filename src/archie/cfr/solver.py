"""Counterfactual regret minimisation from any public state, for play and for training."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Float32s, Floats
from archie.cards.classes import suit_class
from archie.cards.masks import mask_of
from archie.cards.notation import parse_hand
from archie.cfr.bluffers import Bluffers
from archie.cfr.buckets import Buckets
from archie.cfr.constraints import UNMARKED, Constraints
from archie.cfr.graph import ILLEGAL, new_space
from archie.cfr.layout import NO_GRAPH, deal, lay_out
from archie.cfr.lines import Design
from archie.cfr.model import Model
from archie.cfr.regrets import FOLLOW, LEARN, PRUNE, RESPOND, Sweep
from archie.cfr.sweep import climb, descend
from archie.cfr.tables import make_tables
from archie.game.engine.state import LAST_ROUND
from archie.kernel.lanes import LANES, aligned
from archie.policies.situation import SIGNALS
from archie.policies.strategy import Prices, Tables

SLIPS = 0.004
"""How often a move is believed in that costs nothing, though the strategy never makes it."""
CUT = 0.08
"""About what the early sweeps leave in an average. See `Sweep.cut`."""
NOTHING_KEPT = np.zeros((0, SIGNALS, 0), np.float32)

# The least that keeps like hands' mixes alike, and that stops bluffs hiding in shared nodes.
_SOFTNESS, _FORFEIT = 0.0015, 0.1
# A line has raises and draws of its own with this much traffic, over the number of nodes.
_LEAST_TRAFFIC = 0.3
# Twice the nodes need about 2 to this power less tolerance.
_STIFFNESS = 1.8
# Past this, more tolerance joins little more, and takes long to come back from.
_LOOSEST = 0.008
_WORST_HAND = mask_of(parse_hand("KcQdJh9c8d"))


class Solution(NamedTuple):
    tables: Tables
    prices: Prices
    values: Floats
    """By player: the big bets that each gets back from the root on."""
    exploitability: float | None
    """The mean of what each player would gain by a best response within the graph. A table that
    was worked out ahead has neither this nor values."""
    promised: Floats = np.zeros((0, 2))
    """By situation and the first two players: the part of the pot that a final miss can win."""


class Solver:
    """Grow the graph, sweep it, and grow it again to suit the play so far."""

    def __init__(
        self,
        root: bytes,
        ranges: Sequence[Float32s],
        buckets: Buckets,
        model: Model,
        design: Design,
        marks: Constraints = UNMARKED,
        care: float = 1.0,
    ) -> None:
        """`ranges` are by player and bucket. More `care` gives sharper play and fewer slips."""
        self.buckets, self.model, self.design, self.marks = buckets, model, design, marks
        self.graph, self.sweeps, self.heed = NO_GRAPH, 0, 1.0
        self.bluffers: Bluffers | None = None
        self._root, self._ranges, self._care = root, ranges, care
        self._space = new_space(model)

    @property
    def size(self) -> int:
        """How many nodes have a decision."""
        return int(np.count_nonzero(self.graph.nodes["actions"]))

    @property
    def miss(self) -> int:
        """The bucket of the final hands that qualify for nothing."""
        return int(self.buckets.bucket[LAST_ROUND, suit_class(_WORST_HAND)])

    def grow(self, situations: int) -> None:
        """Lay the graph out again, at about this size."""
        tolerance = self.design.tolerance
        if self.size:
            tolerance *= float(np.clip(self.size / situations, 0.05, 3) ** _STIFFNESS)
        self.design = self.design._replace(
            tolerance=min(tolerance, _LOOSEST), least_traffic=_LEAST_TRAFFIC / situations
        )
        rest = self.model, self.marks, self.design, self.graph, self.settings(FOLLOW)
        self.graph = lay_out(self._root, self._ranges, *rest)

    def settings(self, mode: int = LEARN, ahead: int = 0) -> Sweep:
        """For the next sweep, or one so far `ahead` of it. Heads-up, the players learn in turn."""
        number = self.sweeps + ahead
        learners = 1 << number % 2 if mode == LEARN and len(self._ranges) == 2 else -1
        slips, softness = SLIPS / self._care**2, _SOFTNESS / self._care
        return Sweep(number, mode, slips, softness, _FORFEIT, CUT, self.heed, learners)

    def sweep(self, times: int = 1) -> None:
        for _ in range(times):
            self._pass(self.settings())
            if self.bluffers:
                player = self.sweeps % 2
                self.bluffers.learn(player, self._misses_win(slice(1))[0, player], self.sweeps)
                deal(self.graph, self.bluffers.ranges(), self.model)
            self.sweeps += 1

    def finish(
        self, seats: int, keep: NDArray[np.uint8], rounding: float = 0.0, cut: float = CUT
    ) -> Solution:
        """The average strategy, with `keep` for its plans. `rounding` is as for `make_tables`."""
        nodes, width = self.graph.nodes, int(self.model.widths.max())
        if self.bluffers:
            deal(self.graph, self.bluffers.ranges(average=True), self.model)
        self._pass(self.settings(PRUNE)._replace(cut=cut))
        deal(self.graph, self._ranges, self.model)
        self._pass(self.settings(RESPOND))
        promised = self._misses_win(slice(None))
        best, own = self._values(), np.flatnonzero(nodes["is_own"])
        by_signal = aligned(len(own), SIGNALS, width)
        climb(self.graph, 0, len(nodes), self.model, self._space, self.settings(FOLLOW), by_signal)
        by_signal[nodes["child"][own] == ILLEGAL] = np.nan
        # Where a table never raises, the rules of thumb play better.
        kept = (nodes["actions"] > 0) & ~(nodes["is_rare"].astype(bool) & self.design.is_table)
        return Solution(
            make_tables(self.graph, kept, self.buckets._replace(keep=keep), seats, rounding),
            Prices(np.cumsum(kept)[own] - 1, by_signal),
            self._values(),
            max(float((best - self._values()).mean()), 0),
            promised[kept],
        )

    def _misses_win(self, nodes: slice) -> Floats:
        """By node and the first two players, as a part of the pot."""
        at = self.graph.nodes[nodes]
        cells = at["values"][:, None] + at["stride"][:, None] * [0, 1] + self.miss
        return np.asarray(self.graph.cells[cells] / at["pot"][:, None])

    def _pass(self, sweep: Sweep) -> None:
        whole = self.graph, 0, len(self.graph.nodes), self.model
        descend(*whole, self.marks, self._space, sweep)
        climb(*whole, self._space, sweep, NOTHING_KEPT)

    def _values(self) -> Floats:
        root, values = self.graph.nodes[0], []
        fit = self.model.showdowns.fit
        for player, held in enumerate(self._ranges):
            start, weight = root["values"] + player * root["stride"], held.astype(np.float64)
            for other, theirs in enumerate(self._ranges if len(fit) else ()):
                if other != player:
                    weight *= np.einsum(
                        "a,cal->cl", theirs, fit.reshape(-1, len(held), LANES)
                    ).ravel()
            values.append(self.graph.cells[start : start + len(held)] @ weight / weight.sum())
        return np.array(values)


def by_bucket(weights: Float32s, buckets: Buckets, model: Model, round_: int) -> Float32s:
    """A range of classes as `Solver` takes it."""
    held = np.bincount(buckets.bucket[round_], weights, model.widths[round_])
    return np.asarray(held / held.sum(), np.float32)
