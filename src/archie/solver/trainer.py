"""A strategy in training: its graph, the sweeps that improve it, and its growth."""

import copy
import itertools
from typing import NamedTuple

import numpy as np

from archie.bots.situation import NOWHERE
from archie.bots.strategy import Tables
from archie.game.rules import Rules
from archie.game.state import CALLED
from archie.solver import sweep
from archie.solver.arrivals import Habits, Records
from archie.solver.buckets import Buckets
from archie.solver.graph import CHECKS_DOWN, NODE, Graph, new_graph
from archie.solver.layout import Design, lay_out
from archie.solver.model import Model, make_model
from archie.solver.tables import make_tables
from archie.solver.workers import Threads, Workers
from archie.study.outcomes import Floats

# Twice the nodes need about 2 to this power less tolerance.
_STIFFNESS = 1.4
# Three or more players get a node for this much traffic, over the number of nodes.
_CROWD_TRAFFIC = 0.2


class Unit(NamedTuple):
    """Some sweeps of one branch, from the ranges that the first round sent it."""

    branch: Graph
    sweeps: range
    in_place: bool
    """Not on a cluster, which may run a unit again."""


def sweep_branch(model: Model, unit: Unit) -> Graph:
    branch = unit.branch if unit.in_place else copy.deepcopy(unit.branch)
    space = sweep.new_space(model)
    for number in unit.sweeps:
        sweep.descend(branch, len(branch.nodes), model, space, number)
        sweep.climb(branch, len(branch.nodes), model, space, number)
    return branch


class Trainer:
    """The result is the same on any number of cores."""

    def __init__(self, rules: Rules, players: int, buckets: Buckets, seed: int = 0) -> None:
        self.rules, self.players, self.buckets = rules, players, buckets
        self.model = make_model(rules, buckets, seed)
        self.graph = new_graph(np.zeros(0, NODE))
        self.sweeps = 0
        self.tolerance = 1e-3

    def sweep(self, pool: Workers | None = None, repeats: int = 1) -> Floats:
        """One sweep of the first round, and `repeats` of each branch. Returns each seat's value."""
        graph, space = self.graph, sweep.new_space(self.model)
        starts = (np.flatnonzero(np.diff(graph.nodes["branch"])) + 1).tolist()
        sweep.descend(graph, starts[0], self.model, space, self.sweeps)
        parts = [graph.part(*ends) for ends in itertools.pairwise([*starts, len(graph.nodes)])]
        parts.sort(key=lambda part: -len(part.regret))
        pool, numbers = pool or Threads(), range(self.sweeps, self.sweeps + repeats)
        units = [Unit(part, numbers, isinstance(pool, Threads)) for part in parts]
        for unit, swept in zip(units, pool.map(sweep_branch, self.model, units), strict=True):
            if not unit.in_place:
                for ours, theirs in zip(unit.branch, swept, strict=True):
                    ours[:] = theirs
        sweep.climb(graph, starts[0], self.model, space, self.sweeps)
        self.sweeps += repeats
        width = len(self.model.dealt)
        values = graph.values[: self.players * width].reshape(self.players, width)
        return (values @ self.model.dealt).astype(np.float64)

    def grow(self, situations: int) -> None:
        """Lay the graph out again at about this size, to suit the play so far."""
        old, habits = self.graph, self._habits()
        # A ring game ends where it is not laid out, so it needs more of the rare lines.
        wander = (0.004 if self.players == 2 else 0.015,) * self.players
        if len(old.nodes):
            self._retune(old.nodes, situations)
        for _ in range(4):
            design = Design(self.tolerance, _CROWD_TRAFFIC / situations, wander)
            nodes = lay_out(self.rules, self.players, self.model, habits, design)
            if 0.85 < _size(nodes) / situations < 1.1:
                break
            self._retune(nodes, situations)
        self.graph = new_graph(nodes)
        self._deal()
        for index, source in enumerate(nodes["source"].tolist()):
            self._inherit(index, old, source)

    def tables(self) -> Tables:
        """An average keeps some of every action that CFR tried and dropped, so sharpen it.

        The last round gets less: all misses share a bucket there, and its mix is the bluffing rate.
        """
        sharpness = (3.0, 1.5) if self.players == 2 else (5.0, 2.0)
        return make_tables(self.graph, self.graph.average, self.buckets, self.players, sharpness)

    def _retune(self, nodes: Records, situations: int) -> None:
        scale = float(np.clip(_size(nodes) / situations, 0.1, 3)) ** _STIFFNESS
        # Past this, more tolerance joins nothing more.
        self.tolerance = min(self.tolerance * scale, 0.01)

    def _habits(self) -> Habits:
        nodes, widths = self.graph.nodes, self.model.widths
        start = np.where(nodes["role"] == CHECKS_DOWN, NOWHERE, nodes["actions_start"])
        same = np.tile(np.arange(widths.max()), (4, 1))
        return Habits(nodes["child"].copy(), start, widths, self.graph.average, same)

    def _deal(self) -> None:
        root, dealt = self.graph.nodes[:1], self.model.dealt
        self.graph.ranges[: self.players * len(dealt)] = np.tile(dealt, self.players)
        root["flow"] = root["others_flow"] = 1
        root["traits"] = self.model.trait[0, :, : len(dealt)] @ dealt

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


def _size(nodes: Records) -> int:
    return int(np.count_nonzero(nodes["role"] != CHECKS_DOWN))
