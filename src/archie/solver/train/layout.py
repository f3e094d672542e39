"""Lay out the graph of situations, one action deep at a time.

There are tens of millions of public histories, so lines of play must share nodes. What matters of a
history is the pot and the ranges that it leaves, so lines join where those are alike. The busier a
line is, the less difference it puts up with. With three or more players, a rare line checks down.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from archie.arrays import Float32s, Floats, Ints, Records
from archie.cfr import transitions
from archie.cfr.graph import CHECKS_DOWN, NODE, TRAITS
from archie.cfr.model import Model
from archie.cfr.rows import new_space
from archie.cfr.vectors import blend
from archie.game.engine import betting
from archie.game.engine.state import PUBLIC, new_public
from archie.game.engine.turns import first_seat
from archie.game.rules import Rules
from archie.kernel import inlined, kernel
from archie.policies.situation import NOWHERE, SIGNALS
from archie.solver.train import arrivals
from archie.solver.train.arrivals import Arrival, PreviousStrategy

# Distances are in parts of the pot. These are for a pot e times the size, and one card drawn.
_POT_DISTANCE = 0.15
_DRAW_DISTANCE = 0.1
# Twice the nodes need about 2 to this power less tolerance.
_STIFFNESS = 1.4


class Design(NamedTuple):
    tolerance: float
    """How much a node may lose by standing for unlike lines. Less gives more nodes."""
    least_traffic: float
    """With less, three or more players check down."""
    wander: tuple[float, ...]
    """By player: traffic takes every action this often, so that rare lines have nodes too."""
    responder: int = NOWHERE
    """For a best response: this seat's range is ignored. Lines join only where they did before."""


def _most_bets(rules: Rules) -> int:
    """Where the rules allow more than five bets in a round, training does not."""
    return 5 if rules.cap is None or rules.cap_lifts_heads_up else min(rules.cap, 5)


def lay_out(
    rules: Rules,
    seats: int,
    model: Model,
    previous: PreviousStrategy,
    design: Design,
    situations: int,
) -> tuple[Records, float]:
    """About this many nodes, parents first and branch by branch, and the tolerance for them."""
    for _ in range(4):
        nodes = _lay_out_once(rules, seats, model, previous, design)
        if 0.85 < _size(nodes) / situations < 1.1:
            break
        design = design._replace(tolerance=retuned(design.tolerance, nodes, situations))
    return nodes, design.tolerance


def retuned(tolerance: float, nodes: Records, situations: int) -> float:
    """A tolerance for about this many situations, from the one that gave `nodes`."""
    scale = float(np.clip(_size(nodes) / situations, 0.1, 3) ** _STIFFNESS)
    # Past this, more tolerance joins nothing more.
    return min(tolerance * scale, 0.01)


def _size(nodes: Records) -> int:
    return int(np.count_nonzero(nodes["role"] != CHECKS_DOWN))


def _lay_out_once(
    rules: Rules, seats: int, model: Model, previous: PreviousStrategy, design: Design
) -> Records:
    root = np.zeros(1, arrivals.arrival_type(seats, int(model.widths.max())))
    deep = 30 * (rules.big_bet + rules.big_blind) + rules.ante + rules.big_blind_ante
    root["public"] = np.array([new_public(rules, [deep] * seats)], PUBLIC)
    root["source"] = 0 if len(previous.start) else NOWHERE
    arrivals.deal(root, model)
    waiting: dict[int, list[Records]] = defaultdict(list, {0: [root]})
    space, wander = new_space(model), np.array(design.wander, np.float32)
    layers, links, placed, bets = [], [], 0, _most_bets(rules)
    while waiting:
        lines = np.concatenate([_raw(each) for each in waiting.pop(min(waiting))]).view(root.dtype)
        heads, joins = _join(lines, model, design)
        links.append((lines["parent"].copy(), lines["signal"].copy(), placed + joins))
        nodes, after = np.zeros(len(heads), NODE), np.empty(SIGNALS * len(heads), root.dtype)
        nodes["parents"] = np.bincount(joins)
        crowded = np.bitwise_count(heads["public"]["live"]) > 2
        nodes["role"][crowded & (heads["traffic"] < design.least_traffic)] = CHECKS_DOWN
        leaving = arrivals.expand(heads, nodes, previous, model, space, bets, wander, after)
        after = after[:leaving]
        after["parent"] += placed
        for rank in np.unique(after["rank"]).tolist():
            waiting[rank].append(_raw(after)[after["rank"] == rank])
        layers.append(_raw(nodes))
        placed += len(heads)
    nodes = np.concatenate(layers).view(NODE)
    order = np.argsort(nodes["branch"], kind="stable")
    place = np.argsort(order)
    for parent, signal, child in links[1:]:
        nodes["child"][parent, signal] = place[child] - place[parent]
    return _raw(nodes)[order].view(NODE)


def _raw(records: Records) -> Records:
    """NumPy copies plain bytes many times faster than it copies fields."""
    return records.view(f"V{records.itemsize}")


def _join(lines: Records, model: Model, design: Design) -> tuple[Records, Ints]:
    """One line for each node, with the traffic and mean ranges of all; and each line's node."""
    axes = 1 + (TRAITS + 1) * int(np.bitwise_count(lines["public"]["live"]).max())
    points, stakes = np.zeros((len(lines), axes), np.float32), np.empty(len(lines))
    _locate(lines, model, design.responder, points, stakes)
    kinds = lines["kind"] + lines["source"] * (design.responder != NOWHERE)
    order = np.lexsort((-stakes, kinds))
    head_of = np.empty(len(lines), np.int64)
    for group in np.split(order, np.flatnonzero(np.diff(kinds[order])) + 1):
        head_of[group] = group[_pick_heads(points[group], stakes[group] / design.tolerance)]
    _merge(lines, head_of)
    # Nodes that grew from one node stay together: they play alike, and so pack smaller.
    chosen = np.unique(head_of)
    chosen = chosen[np.lexsort((lines["source"][chosen], kinds[chosen]))]
    place = np.empty(len(lines), np.int64)
    place[chosen] = np.arange(len(chosen))
    return _raw(lines)[chosen].view(lines.dtype), place[head_of]


@kernel(fastmath=True)
def _locate(lines: Records, model: Model, ignored: int, points: Float32s, stakes: Floats) -> None:
    for index in range(len(lines)):
        line: Arrival = lines[index]
        public, point = line.public, points[index]
        pot = betting.pot(public) / public.small_bet
        # Bets still to come are at stake too.
        point[0], stakes[index] = _POT_DISTANCE * np.log(pot), line.traffic * (pot + 4)
        start = 1
        for seat in range(public.seats):
            if betting.is_live(public, seat) and seat != ignored:
                draws = 0
                for draw in range(3):
                    draws += public.drew[draw, seat] >= 0
                point[start] = _DRAW_DISTANCE * min(public.drew[draws - 1, seat], 3) if draws else 0
                transitions.sum_up(model, draws, line.ranges[seat], point[start + 1 :])
                start += TRAITS + 1


@kernel(fastmath=True, allocates=True)
def _pick_heads(points: Float32s, stakes: Floats) -> Ints:
    """Busiest first, each point joins the nearest head, unless that head's losses would pass 1."""
    heads, losses, found = np.zeros(len(points), np.int64), np.zeros(len(points)), 1
    for index in range(1, len(points)):
        head, distance = _nearest(points, heads[:found], index)
        losses[head] += stakes[index] * distance**1.5
        if losses[head] > 1:
            losses[head], heads[found] = 0, index
            found += 1
    nearest = np.empty(len(points), np.int64)
    for index in range(len(points)):
        nearest[index] = _nearest(points, heads[:found], index)[0]
    return nearest


@inlined
def _nearest(points: Float32s, heads: Ints, index: int) -> tuple[int, float]:
    best, least, point = 0, np.float32(1e30), points[index]
    for head in heads:
        squares = np.float32(0)
        for axis in range(len(point)):
            gap = point[axis] - points[np.uint64(head), axis]
            squares += gap * gap
        if squares < least:
            best, least = head, squares
    return best, np.sqrt(least)


@kernel(fastmath=True)
def _merge(lines: Records, head_of: Ints) -> None:
    for index in range(len(lines)):
        line: Arrival = lines[index]
        head: Arrival = lines[head_of[index]]
        if head_of[index] != index:
            head.traffic += line.traffic
            ours, theirs = head.public.live, line.public.live
            while ours:
                held = line.ranges[first_seat(theirs)]
                blend(head.ranges[first_seat(ours)], line.traffic / head.traffic, held)
                ours, theirs = ours & ours - 1, theirs & theirs - 1
