"""A strategy in training: its graph, the sweeps that improve it, and its growth."""

import numpy as np

from archie.cfr.buckets import Buckets
from archie.cfr.graph import CHECKS_DOWN, NODE, Graph, new_graph
from archie.cfr.model import make_model
from archie.cfr.sweep import Sweep
from archie.game.engine.state import CALLED
from archie.game.rules import Rules
from archie.policies.situation import NOWHERE
from archie.policies.strategy import Tables
from archie.solver.train.arrivals import PreviousStrategy
from archie.solver.train.branches import sweep_graph
from archie.solver.train.layout import Design, lay_out, retuned
from archie.solver.train.tables import make_tables
from archie.solver.workers import Threads, Workers

# Three or more players get a node for this much traffic, over the number of nodes.
_CROWD_TRAFFIC = 0.2
# See `joins`. In a ring game a bigger forfeit wins less from weak players.
_HEADS_UP_FORFEIT, _RING_FORFEIT = 0.16, 0.04
_HEADS_UP_TREMBLE, _RING_TREMBLE = 0.004, 0.02


class Trainer:
    """The result is the same on any number of cores."""

    def __init__(self, rules: Rules, players: int, buckets: Buckets, seed: int = 0) -> None:
        self.rules, self.players, self.buckets = rules, players, buckets
        self.model = make_model(rules, buckets, seed)
        self.graph = new_graph(np.zeros(0, NODE))
        self.sweeps = 0
        self.tolerance = 1e-3

    def sweep(self, pool: Workers | None = None, repeats: int = 1) -> None:
        """One sweep of the first round, and `repeats` of each branch."""
        numbers = range(self.sweeps, self.sweeps + repeats)
        if self.players == 2:
            # Learning in turn converges faster, and saves working out the other's values.
            sweeps = [
                Sweep(number, 1 << number % 2, _HEADS_UP_FORFEIT, _HEADS_UP_TREMBLE)
                for number in numbers
            ]
        else:
            sweeps = [
                Sweep(number, forfeit=_RING_FORFEIT, tremble=_RING_TREMBLE) for number in numbers
            ]
        sweep_graph(self.graph, self.model, sweeps, pool or Threads())
        self.sweeps += repeats

    def grow(self, situations: int) -> None:
        """Lay the graph out again at about this size, to suit the play so far."""
        old, previous = self.graph, self._previous()
        # A ring game ends where it is not laid out, so it needs more of the rare lines.
        wander = (0.004 if self.players == 2 else 0.015,) * self.players
        if len(old.nodes):
            self.tolerance = retuned(self.tolerance, old.nodes, situations)
        design = Design(self.tolerance, _CROWD_TRAFFIC / situations, wander)
        nodes, self.tolerance = lay_out(
            self.rules, self.players, self.model, previous, design, situations
        )
        self.graph = new_graph(nodes)
        for index, source in enumerate(nodes["source"].tolist()):
            self._inherit(index, old, source)

    def tables(self) -> Tables:
        """An average keeps some of every action that CFR tried and dropped, so sharpen it.

        The last round gets less: all misses share a bucket there, and its mix is the bluffing rate.
        """
        sharpness = (1.9, 1.5) if self.players == 2 else (6.0, 3.0)
        return make_tables(self.graph, self.graph.average, self.buckets, self.players, sharpness)

    def _previous(self) -> PreviousStrategy:
        nodes, widths = self.graph.nodes, self.model.widths
        start = np.where(nodes["role"] == CHECKS_DOWN, NOWHERE, nodes["actions_start"])
        same = np.tile(np.arange(widths.max()), (4, 1))
        return PreviousStrategy(
            nodes["child"].copy(),
            start,
            widths,
            self.graph.average,
            same,
            _HEADS_UP_TREMBLE if self.players == 2 else _RING_TREMBLE,
        )

    def _inherit(self, index: int, old: Graph, source: int) -> None:
        """Start from the node that played this line before, or else call and draw soundly."""
        graph, node = self.graph, self.graph.nodes[index]
        regret = graph.block(graph.regret, index)
        if not len(regret):
            return
        if source == NOWHERE:
            stage, width = node["stage"], node["width"]
            start = self.model.sound_plan[stage // 2, :width] if stage % 2 else CALLED
            regret[start, np.arange(width)] = 1e-20
            return
        # Halving lets the node adjust to its new neighbours.
        scale = np.float32(min(node["traffic"] / old.nodes[source]["traffic"], 1) / 2)
        regret[:] = scale * old.block(old.regret, source)
        graph.block(graph.average, index)[:] = scale * old.block(old.average, source)
