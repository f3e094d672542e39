"""From what a solve has summed to the compact tables that are played from."""

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Flags, Float32s, Floats, Ints, Records
from archie.cfr.buckets import Buckets
from archie.cfr.graph import Graph, Node
from archie.kernel import inlined, kernel
from archie.policies.situation import Situations
from archie.policies.strategy import PLANS, STEPS, Tables, tables_of


def make_tables(graph: Graph, kept: Flags, buckets: Buckets, seats: int, rounding: float) -> Tables:
    """The average strategy of the nodes that are `kept`.

    A bucket's `rounding` may move this part of its node's range, over the root of its traffic.
    """
    nodes, chosen = graph.nodes, np.flatnonzero(kept)
    situations, bets = (
        _situations(nodes, chosen, seats),
        int(nodes["actions"][nodes["stage"] % 2 == 0].max(initial=0)),
    )
    tables = tables_of(situations, *buckets, np.zeros(0, np.uint8), bets)
    chances = np.zeros(tables.starts[-1], np.uint8)
    _round(graph, chosen, tables.starts, rounding, np.zeros((2, PLANS)), chances)
    return tables._replace(chances=chances)


def _situations(nodes: Records, kept: NDArray[np.intp], seats: int) -> Situations:
    place = np.full(len(nodes), -1)
    place[kept] = np.arange(len(kept))
    child = place[np.maximum(nodes["child"][kept], 0)] - place[kept, None]
    actor = np.where(nodes["stage"], nodes["actor"], nodes["seat"])[kept]
    stage = nodes["stage"][kept].astype(np.uint8)
    return Situations(seats, stage, actor.astype(np.uint8), np.maximum(child, 0).astype(np.int32))


@kernel
def _round(
    graph: Graph,
    kept: Ints,
    starts: Ints,
    rounding: float,
    room: Floats,
    chances: NDArray[np.uint8],
) -> None:
    """Round as coarsely as is allowed, because pure choices pack ten times smaller.

    What one bucket's rounding leaves over is owed to the next that mixes the same actions, so the
    range as a whole still bluffs and calls as often as it should.
    """
    for situation, index in enumerate(kept):
        node: Node = graph.nodes[index]
        average = graph.cells[node.average : node.average + node.actions * node.width]
        share, owed, whole = room[0, : node.actions], room[1, : node.actions], 1e-300
        for weight in average:
            whole += weight
        owed[:] = 0
        for bucket in range((starts[situation + 1] - starts[situation]) // node.actions):
            mass, parts = _shares(average[bucket:], node.width, share) / whole, 1
            while parts < STEPS and mass / parts >= rounding / node.traffic**0.5:
                parts *= 2
            given = chances[starts[situation] + bucket * node.actions :]
            _divide(share, owed, max(mass, 1e-30), parts, given)


@inlined
def _shares(average: Float32s, width: int, share: Floats) -> float:
    """Fill in one bucket's chances, and return its weight. With none, it calls or draws one."""
    weight = 0.0
    for action in range(len(share)):
        weight += average[action * width]
    for action in range(len(share)):
        share[action] = average[action * width] / weight if weight else action == 1
    return weight


@inlined
def _divide(share: Floats, owed: Floats, mass: float, parts: int, given: NDArray[np.uint8]) -> None:
    """Each action gets its whole parts, and the rest go where most is owed."""
    left, step = parts, STEPS // parts
    for action in range(len(share)):
        given[action] = int(share[action] * parts) * step
        left -= int(share[action] * parts)
    for _ in range(left):
        best, most = 0, -np.inf
        for action in range(len(share)):
            room = (share[action] - given[action] / STEPS) * parts
            # A debt never makes a habit of what a bucket seldom does.
            debt = min(max(owed[action] / mass * parts, -0.5), 0.5) * (
                3 * parts * share[action] > 1
            )
            if room > 0 and room + debt > most:
                best, most = action, room + debt
        given[best] += step
    for action in range(len(share)):
        owed[action] += mass * (share[action] - given[action] / STEPS)
