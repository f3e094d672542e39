"""Sweep a whole graph: its first round here, and its branches on any workers."""

import copy
import functools
import itertools
import operator
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from archie.cfr.graph import Graph
from archie.cfr.model import Model
from archie.cfr.rows import new_space
from archie.cfr.sweep import Sweep, climb, descend
from archie.solver.workers import Workers


class Unit(NamedTuple):
    """Some sweeps of one branch, from the ranges that the first round sent it."""

    branch: Graph
    sweeps: Sequence[Sweep]
    in_place: bool
    """Not on a cluster, which may run a unit again."""


def sweep_graph(graph: Graph, model: Model, sweeps: Sequence[Sweep], pool: Workers) -> None:
    """Each branch gets all of `sweeps`, and the first round gets one for them all."""
    starts = (np.flatnonzero(np.diff(graph.nodes["branch"])) + 1).tolist()
    learners = functools.reduce(operator.or_, (sweep.learners for sweep in sweeps))
    first_round = graph, starts[0], model, new_space(model), sweeps[0]._replace(learners=learners)
    _deal(graph, model)
    descend(*first_round)
    parts = [graph.part(*ends) for ends in itertools.pairwise([*starts, len(graph.nodes)])]
    parts.sort(key=lambda part: -len(part.regret))
    units = [Unit(part, sweeps, pool.shares_memory) for part in parts]
    for unit, swept in zip(units, pool.map(_sweep_branch, model, units), strict=True):
        if not unit.in_place:
            for ours, theirs in zip(unit.branch, swept, strict=True):
                ours[:] = theirs
    climb(*first_round)


def _deal(graph: Graph, model: Model) -> None:
    root, dealt = graph.nodes[:1], model.dealt
    ranges = np.tile(dealt, root["players"])
    graph.ranges[: len(ranges)] = ranges
    root["reach"] = root["others_reach"] = 1
    root["traits"] = model.trait[0, :, : len(dealt)] @ dealt


def _sweep_branch(model: Model, unit: Unit) -> Graph:
    branch = unit.branch if unit.in_place else copy.deepcopy(unit.branch)
    space = new_space(model)
    for sweep in unit.sweeps:
        descend(branch, len(branch.nodes), model, space, sweep)
        climb(branch, len(branch.nodes), model, space, sweep)
    return branch
