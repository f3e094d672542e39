"""The solver's memory: for each situation, a node with a row of numbers per action and bucket."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.bots.situation import slot_of
from archie.kernel import inlined, subroutine

Singles = NDArray[np.float32]

MAX_ACTIONS = 9
# What a new node inherits counts as this many visits.
_INHERITED_VISITS = 30.0


class Nodes(NamedTuple):
    keys: NDArray[np.int64]
    """A hash table of situations."""
    node_at: NDArray[np.int64]
    """For each slot of `keys`, its node."""
    size: NDArray[np.int64]
    """One number: how many nodes there are."""
    start: NDArray[np.int64]
    """By node: where its rows begin in the five long arrays. The next node's start is its end."""
    width: NDArray[np.int64]
    visits: NDArray[np.float64]
    tried: Singles
    """By node, player (the one to act, or its rival) and action: the weight behind each value."""
    regret: Singles
    average: Singles
    """The strategy, summed over time. This is what converges."""
    own_value: Singles
    """A running mean of what each action is worth, which stands in when it is not sampled."""
    rival_value: Singles
    """The same for a lone opponent, by what that opponent sees of the action."""
    fixed: Singles
    """The strategy of players who do not learn."""


def new_nodes(capacity: int, cells: int) -> Nodes:
    """Room for `capacity` nodes with `cells` numbers in all. Untouched memory costs nothing."""
    slots = 2 << capacity.bit_length()
    regret, average, own_value, rival_value, fixed = (np.zeros(cells, np.float32) for _ in range(5))
    return Nodes(
        np.zeros(slots, np.int64),
        np.zeros(slots, np.int64),
        np.zeros(1, np.int64),
        np.zeros(capacity + 1, np.int64),
        np.zeros(capacity, np.int64),
        np.zeros(capacity),
        np.zeros((capacity, 2, MAX_ACTIONS), np.float32),
        regret,
        average,
        own_value,
        rival_value,
        fixed,
    )


@inlined
def find(nodes: Nodes, key: int) -> int:
    slot = slot_of(nodes.keys, key)
    return nodes.node_at[slot] if nodes.keys[slot] else -1


@inlined
def row(nodes: Nodes, node: int, action: int) -> slice:
    start = nodes.start[node] + action * nodes.width[node]
    return slice(start, start + nodes.width[node])


def rows(nodes: Nodes, cells: Singles, node: int) -> Singles:
    """One node's part of a long array, by action and bucket."""
    return cells[nodes.start[node] : nodes.start[node + 1]].reshape(-1, nodes.width[node])


@subroutine
def add(nodes: Nodes, key: int, actions: int, width: int) -> int:
    """A new, blank node. No other thread may be using the nodes."""
    node = int(nodes.size[0])
    slot = slot_of(nodes.keys, key)
    nodes.keys[slot], nodes.node_at[slot] = key, node
    nodes.start[node + 1] = nodes.start[node] + actions * width
    nodes.width[node] = width
    nodes.size[0] += 1
    return node


def split(nodes: Nodes, key: int, parent: int) -> None:
    """Add a finer situation, which starts by playing as the coarser one does."""
    node = add(nodes, key, *rows(nodes, nodes.regret, parent).shape)
    nodes.visits[node] = min(nodes.visits[parent], _INHERITED_VISITS)
    part = nodes.visits[node] / max(nodes.visits[parent], 1)
    nodes.tried[node] = np.minimum(nodes.tried[parent], 1)
    # Regrets of actions that stay in use grow as the square root of time.
    scales = [
        (nodes.regret, part**0.5),
        (nodes.average, part),
        (nodes.own_value, 1),
        (nodes.rival_value, 1),
    ]
    if rows(nodes, nodes.fixed, parent).any():
        scales.append((nodes.fixed, 1))
    for cells, scale in scales:
        rows(nodes, cells, node)[:] = scale * rows(nodes, cells, parent)
