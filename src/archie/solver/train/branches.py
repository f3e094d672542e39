"""Sweep a whole graph: its first round here, and its branches on any workers."""

import functools
import itertools
import operator
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from archie.cfr.constraints import UNMARKED
from archie.cfr.graph import NODE, Graph, new_space
from archie.cfr.lines import raw
from archie.cfr.model import Model
from archie.cfr.regrets import Sweep
from archie.cfr.solver import NOTHING_KEPT
from archie.cfr.sweep import climb, descend
from archie.kernel.lanes import aligned
from archie.solver.workers import Workers


class Unit(NamedTuple):
    """Some sweeps of one branch, from the ranges that the first round sent it."""

    graph: Graph
    """The whole, or for a cluster, which may run a unit again, the branch alone."""
    nodes: slice
    cells: slice
    sweeps: Sequence[Sweep]


def sweep_graph(graph: Graph, model: Model, sweeps: Sequence[Sweep], pool: Workers) -> None:
    """Each branch gets all of `sweeps`, and the first round gets one for them all."""
    starts = (np.flatnonzero(np.diff(graph.nodes["branch"])) + 1).tolist()
    learners = functools.reduce(operator.or_, (sweep.learners for sweep in sweeps))
    first_round, space = (graph, 0, starts[0], model), new_space(model)
    descend(*first_round, UNMARKED, space, sweeps[0]._replace(learners=learners))
    ends = [
        *zip(starts, graph.nodes["start"][starts].tolist(), strict=True),
        tuple(map(len, graph)),
    ]
    units = []
    for first, last in itertools.pairwise(ends):
        nodes, cells = map(slice, first, last)
        part = graph if pool.shares_memory else Graph(graph.nodes[nodes], graph.cells[cells])
        units.append(Unit(part, nodes, cells, sweeps))
    units.sort(key=lambda unit: unit.cells.start - unit.cells.stop)
    for unit, swept in zip(units, pool.map(_sweep_branch, model, units), strict=True):
        if not pool.shares_memory:
            raw(unit.graph.nodes)[:], unit.graph.cells[:] = raw(swept.nodes), swept.cells
    climb(*first_round, space, sweeps[0]._replace(learners=learners), NOTHING_KEPT)


def _sweep_branch(model: Model, unit: Unit) -> Graph:
    graph, space = unit.graph, new_space(model)
    if len(graph.nodes) < unit.nodes.stop:
        # Pages that are never touched take no memory.
        graph = Graph(np.zeros(unit.nodes.stop, NODE), aligned(unit.cells.stop))
        raw(graph.nodes)[unit.nodes], graph.cells[unit.cells] = (
            raw(unit.graph.nodes),
            unit.graph.cells,
        )
    for sweep in unit.sweeps:
        descend(graph, unit.nodes.start, unit.nodes.stop, model, UNMARKED, space, sweep)
        climb(graph, unit.nodes.start, unit.nodes.stop, model, space, sweep, NOTHING_KEPT)
    return Graph(graph.nodes[unit.nodes], graph.cells[unit.cells])
