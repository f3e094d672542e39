"""Lay out a graph of situations below a public state, one action deep at a time.

There are tens of millions of public histories, so lines of play must share nodes. What matters of a
history is the pot and the ranges that it leaves, so lines join where those are alike. The busier a
line is, the less difference it puts up with.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import AnyRecords, Float32s, Floats, Ints
from archie.cfr.constraints import Constraints, spot_of
from archie.cfr.graph import (
    ILLEGAL,
    NODE,
    Graph,
    Node,
    folder_of,
    held_after,
    new_space,
    next_index,
    round_of,
)
from archie.cfr.joins import join
from archie.cfr.lines import LINE, Design, Line, big_bet, branch_of, classify, describe, play, raw
from archie.cfr.model import TRAITS, Model
from archie.cfr.regrets import TRACE, Sweep
from archie.cfr.sweep import descend
from archie.cfr.vectors import assign
from archie.game.engine import betting
from archie.game.engine.state import DRAWING, FIXED_LIMIT, MAX_SEATS, PUBLIC, Public
from archie.kernel import inlined, kernel, subroutine
from archie.kernel.lanes import LANES, across, aligned, load, row, spread, store
from archie.policies.menu import signal_for
from archie.policies.situation import NOWHERE, SIGNALS
from archie.policies.strategy import BETS, PLANS
from archie.policies.styles import SOUND, set_habits

NO_GRAPH = Graph(np.zeros(0, NODE), np.zeros(0, np.float32))


class _Site(NamedTuple):
    """A graph being built, with room to spare."""

    graph: Graph
    publics: AnyRecords
    """By node."""
    lines: AnyRecords
    filled: Ints
    """How many nodes, cells and lines there are."""


def lay_out(
    root: bytes,
    ranges: Sequence[Float32s],
    model: Model,
    marks: Constraints,
    design: Design,
    old: Graph,
    sweep: Sweep,
) -> Graph:
    """`ranges` are by player and bucket. Each node starts from the one of `old` that played its
    line, and that play, followed by `sweep`, tells where the traffic and the hands go."""
    empty = Graph(NO_GRAPH.nodes, aligned(3 * len(old.cells) // 2))
    site = _Site(empty, np.zeros(0, PUBLIC), np.zeros(0, LINE), np.zeros(3, np.int64))
    site = _with_room(site, model, 256, len(ranges))
    site.publics[:1], site.lines["traffic"][0] = np.frombuffer(root, PUBLIC), 1
    site.lines["parent"][0], site.lines["is_own"][0], site.filled[2] = NOWHERE, 1, 1
    locked = np.isin(np.arange(MAX_SEATS), marks.spot // spot_of(1, 0, False))
    marked = np.where(locked, 8 + np.arange(MAX_SEATS), marks.style)
    waiting, space = np.zeros(1, np.int64), new_space(model)
    while len(waiting):
        ranks = site.lines["rank"][waiting]
        batch, waiting = waiting[is_next := ranks == ranks.min()], waiting[~is_next]
        batch = batch[np.lexsort((-site.lines["stake"][batch], site.lines["kind"][batch]))]
        heads, points = np.arange(len(batch)), aligned(len(batch), (1 + len(ranges)) * TRAITS)
        room = np.zeros(len(batch), np.int64), np.zeros(len(batch))
        number = _pick_heads(site, batch, design.tolerance, points, *room, heads)
        site = _with_room(site, model, number, len(ranges))
        first, _, listed = site.filled.tolist()
        _build(site, batch, heads, model, marks, design, old)
        if not first:
            deal(site.graph, ranges, model)
        descend(site.graph, first, first + number, model, marks, space, sweep)
        _leave(site, first, marked, design)
        waiting = np.append(waiting, np.arange(listed, site.filled[2]))
    return Graph(site.graph.nodes[: site.filled[0]], site.graph.cells[: site.filled[1]])


def _with_room(site: _Site, model: Model, more: int, players: int) -> _Site:
    nodes, cells, lines = site.filled.tolist()
    rows = (2 * PLANS + SIGNALS + 2 * players) * (int(model.widths.max()) + TRAITS)

    def grown(array: NDArray[Any], used: int, wanted: int) -> NDArray[Any]:
        if used + wanted <= len(array):
            return array
        size = (used + wanted) * 3 // 2
        bigger = aligned(size) if array.dtype == np.float32 else np.zeros(size, array.dtype)
        raw(bigger)[:used] = raw(array)[:used]
        return bigger

    graph = Graph(grown(site.graph.nodes, nodes, more), grown(site.graph.cells, cells, more * rows))
    publics = grown(site.publics, nodes, more + 1)
    return _Site(graph, publics, grown(site.lines, lines, SIGNALS * more), site.filled)


def deal(graph: Graph, ranges: Sequence[Float32s], model: Model) -> None:
    root = graph.nodes[0]
    for player, held in enumerate(ranges):
        start, size = root["held"][player], len(held)
        traits = model.traits[round_of(root, player), : size * TRAITS].reshape(size, TRAITS)
        graph.cells[start : start + TRAITS + size] = np.append(held @ traits, held)
    root["reach"] = root["others_reach"] = 1


@kernel(fastmath=True)
def _pick_heads(
    site: _Site,
    batch: Ints,
    tolerance: float,
    points: Float32s,
    chosen: Ints,
    losses: Floats,
    heads: Ints,
) -> int:
    """Busiest first, each line joins the nearest head of its kind, unless that head's losses would
    pass the tolerance. Leaves each line's head in `heads`, and returns their number."""
    start = found = first = 0
    for index in range(len(batch)):
        line: Line = site.lines[batch[index]]
        _locate(site.graph, line, points[index])
        chosen[found], is_head = index, index == start
        if not is_head:
            head, distance = _nearest(points, chosen[first:found], index)
            losses[head] += line.stake * distance**1.5
            is_head = losses[head] > tolerance
            losses[head] *= not is_head
        found += is_head
        if index + 1 == len(batch) or site.lines[batch[index + 1]].kind != line.kind:
            for each in range(start, index + 1):
                heads[each] = _nearest(points, chosen[first:found], each)[0]
            for head in chosen[first:found]:
                heads[head] = head
            start, first = index + 1, found
    return found


@inlined
def _locate(graph: Graph, line: Line, point: Float32s) -> None:
    store(row(point, 0), 0, load(row(line.setting, 0), 0))
    node: Node = graph.nodes[line.parent]
    for player in range(node.players if line.parent != NOWHERE else 0):
        if player != folder_of(node, line.signal):
            traits = load(row(graph.cells, held_after(node, line.signal, player)), 0)
            store(row(point, TRAITS), TRAITS * next_index(node, line.signal, player), traits)


@subroutine
def _nearest(points: Float32s, heads: Ints, index: int) -> tuple[int, float]:
    best, least, axes = 0, np.float32(1e30), points.shape[1]
    for head in heads:
        squares = spread(0)
        for at in range(0, axes, LANES):
            gap = load(row(points, index * axes), at) - load(row(points, head * axes), at)
            squares += gap * gap
        if across(squares) < least:
            best, least = head, across(squares)
    return best, np.sqrt(least)


@kernel(fastmath=True)
def _build(
    site: _Site,
    batch: Ints,
    heads: Ints,
    model: Model,
    marks: Constraints,
    design: Design,
    old: Graph,
) -> None:
    """Make a node of each head, and join every line to its own."""
    nodes, lines = site.graph.nodes, site.lines
    for index in range(len(batch)):
        if heads[index] == index:
            lines[batch[index]].node = site.filled[0]
            nodes[site.filled[0]].source = NOWHERE if site.filled[0] or not len(old.nodes) else 0
            site.filled[0] += 1
    for index in range(len(batch)):
        line: Line = lines[batch[index]]
        line.node = lines[batch[heads[index]]].node
        node: Node = nodes[line.node]
        node.traffic += line.traffic
        node.is_shared |= heads[index] != index
        if line.parent != NOWHERE and node.source == NOWHERE:
            before = nodes[line.parent].source
            after = old.nodes[before].child[line.signal] if before != NOWHERE else ILLEGAL
            node.source = after if after > 0 and old.nodes[after].actions else NOWHERE
    for index in range(len(batch)):
        if heads[index] == index:
            _found(site, lines[batch[index]], model, marks, design)
            _inherit(site.graph, nodes[lines[batch[index]].node], model, old)
    for index in range(len(batch)):
        line = lines[batch[index]]
        if line.parent != NOWHERE:
            nodes[line.parent].child[line.signal] = line.node
            join(site.graph, nodes[line.parent], line.signal, nodes[line.node], model, -1)


@inlined
def _found(site: _Site, line: Line, model: Model, marks: Constraints, design: Design) -> None:
    node: Node = site.graph.nodes[line.node]
    parent: Node = site.graph.nodes[max(line.parent, 0)]
    site.publics[line.node] = site.publics[max(line.parent, 0)]
    public: Public = site.publics[line.node]
    if line.node:
        play(public, line.signal, design.made * (line.parent == 0))
    else:
        node.pot = betting.pot(public) / big_bet(public)
    node.is_own, node.branch = line.is_own, branch_of(line)
    # A branch may be swept elsewhere, so it keeps its own copy of the ranges that enter it.
    node.is_shared |= line.node == 0 or node.branch != parent.branch
    if describe(public, site.publics[0], design, node):
        node.actions = (
            PLANS if node.stage % 2 else BETS if public.betting == FIXED_LIMIT else SIGNALS
        )
        node.spot = spot_of(node.seat, node.stage, betting.to_call(public) > 0)
        node.is_marked = marks.style[node.seat] != SOUND
        for spot in marks.spot:
            node.is_marked |= spot == node.spot
        set_habits(marks.style[node.seat], public, node.habits)
    node.width, after = model.widths[node.stage // 2], model.widths[(node.stage + 1) // 2]
    node.stride, node.start = max(node.width, after), site.filled[1]
    node.regret = _allot(site, node.actions * node.width)
    node.average = _allot(site, node.actions * node.width)
    node.values = _allot(site, node.players * node.stride)
    for signal in range(SIGNALS):
        node.after[signal] = _allot(site, (TRAITS + after) * (node.child[signal] != ILLEGAL))
    for player in range(node.players):
        earlier = player + (player >= folder_of(parent, line.signal))
        held = held_after(parent, line.signal, earlier)
        node.held[player] = _allot(site, TRAITS + node.stride) if node.is_shared else held


@inlined
def _allot(site: _Site, cells: int) -> int:
    site.filled[1] += cells
    start: int = site.filled[1] - cells
    return start


@inlined
def _inherit(graph: Graph, node: Node, model: Model, old: Graph) -> None:
    """Start from the node that played this line before, or else bet at random and draw soundly."""
    cells, regret = node.actions * node.width, row(graph.cells, node.regret)
    source: Node = old.nodes[node.source] if node.source != NOWHERE else node
    if node.source == NOWHERE or source.stage != node.stage:
        node.source, node.recent = NOWHERE, TRACE**2
        for bucket in range(node.width if node.actions == PLANS else 0):
            for plan in range(PLANS):
                is_sound = plan == model.sound_plan[node.stage // 2, bucket]
                regret[plan * node.width + bucket] = 0 if is_sound else -node.recent
        return
    # Halving lets the node adjust to its new neighbours.
    scale = min(node.traffic / source.traffic, 1) / 2
    node.recent = max(scale * source.recent, TRACE**2)
    assign(regret, scale, row(old.cells, source.regret), 0, cells)
    assign(row(graph.cells, node.average), scale, row(old.cells, source.average), 0, cells)


@kernel
def _leave(site: _Site, first: int, marked: Ints, design: Design) -> None:
    """List the lines that leave the newest nodes."""
    root: Node = site.graph.nodes[0]
    for index in range(first, site.filled[0]):
        node: Node = site.graph.nodes[index]
        for signal in range(SIGNALS):
            if node.child[signal] == 0:
                line: Line = site.lines[site.filled[2]]
                site.filled[2] += 1
                site.publics[-1] = site.publics[index]
                public: Public = site.publics[-1]
                play(public, signal, design.made * (index == 0))
                played = node.played[signal]
                line.parent, line.signal = index, signal
                line.traffic = node.traffic * (
                    played + design.wander[1 - node.is_own] * (1 - played)
                )
                is_made = (
                    index == 0
                    and design.made > 0
                    and signal == signal_for(site.publics[0], design.made)
                )
                line.traffic = 1 if is_made else line.traffic
                classify(public, marked, design, node, line)
                in_round = public.to_act >= 0 and public.round == root.stage // 2
                line.is_own = (
                    node.is_own
                    and in_round
                    and line.traffic >= design.own_traffic[int(public.phase == DRAWING)]
                )
                # A showdown costs no more for being exact.
                if line.is_own or public.to_act < 0:
                    line.kind = site.filled[2]
