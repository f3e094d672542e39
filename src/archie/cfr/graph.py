"""The solver's memory: a graph of public situations, each with numbers for every bucket."""

from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Float32s, record_type
from archie.game.engine.state import MAX_SEATS
from archie.policies.situation import SIGNALS
from archie.policies.strategy import BETS, PLANS

TRAITS = 12
"""How many numbers sum up a range."""

# In place of a child.
ILLEGAL, UNCONTESTED, SHOWDOWN = -1, -2, -3
# What a node does.
LEARNS, FIXED, RESPONDS, CHECKS_DOWN = range(4)


class Node(Protocol):
    """Players are numbered among those still in, from the button's left. Chips are small bets."""

    source: int  # The situation that played this one before the graph was laid out.
    seat: int
    stage: int
    branch: int
    role: int
    players: int
    actor: int
    width: int  # Buckets in a row.
    actions_start: int  # In `regret` and `average`.
    players_start: int  # In `ranges` and `values`.
    parents: int  # How many actions lead here.
    child: NDArray[np.int64]  # By signal, counted from this node.
    cost: Float32s  # By signal.
    owed: Float32s  # By player, for a node that checks down; negative for one who folds instead.
    payoff: int  # Which of the model's payoff tables a showdown here uses.
    traffic: float  # The part of all hands expected to come here when the graph was laid out.

    # Each sweep sets these.
    sweep: int
    reach: float  # The chance that play comes here.
    others_reach: NDArray[np.float64]  # By player: the same, if that player tries to.
    pot: float
    played: Float32s  # By signal.
    traits: Float32s  # By player.
    traits_after: Float32s  # The actor's, by signal.


NODE = record_type(
    Node,
    child=(np.int64, SIGNALS),
    cost=(np.float32, SIGNALS),
    owed=(np.float32, MAX_SEATS),
    traffic=(np.float64, ()),
    reach=(np.float64, ()),
    others_reach=(np.float64, MAX_SEATS),
    pot=(np.float64, ()),
    played=(np.float32, SIGNALS),
    traits=(np.float32, (MAX_SEATS, TRAITS)),
    traits_after=(np.float32, (SIGNALS, TRAITS)),
)


class Graph(NamedTuple):
    """Nodes come after their parents: the first betting round, then one branch after another."""

    nodes: NDArray[np.void]
    regret: Float32s
    average: Float32s
    """The strategy summed over the sweeps. This is what converges."""
    ranges: Float32s
    values: Float32s
    """Chips still to be won or lost."""

    def block(self, cells: NDArray[Any], index: int) -> NDArray[Any]:
        """One node's part of `regret` or `average`, by action and bucket."""
        node = self.nodes[index]
        start, width = node["actions_start"], node["width"]
        rows = 0 if node["role"] == CHECKS_DOWN else PLANS if node["stage"] % 2 else BETS
        return cells[start : start + rows * width].reshape(rows, width)

    def part(self, first: int, last: int) -> "Graph":
        """A view of a run of nodes. Kernels count starts from the first node's."""
        ends = [
            (self.nodes[start][first], self.nodes[start][last] if last < len(self.nodes) else None)
            for start in ("actions_start", "players_start")
        ]
        actions, players = slice(*ends[0]), slice(*ends[1])
        by_action = self.regret[actions], self.average[actions]
        return Graph(self.nodes[first:last], *by_action, self.ranges[players], self.values[players])


def action_rows(nodes: NDArray[np.void]) -> NDArray[np.int64]:
    return np.where(nodes["role"] == CHECKS_DOWN, 0, np.where(nodes["stage"] % 2, PLANS, BETS))


def new_graph(nodes: NDArray[np.void]) -> Graph:
    """Give each node its blank rows."""
    arrays = []
    for start, rows in (("actions_start", action_rows(nodes)), ("players_start", nodes["players"])):
        cells = rows * nodes["width"]
        nodes[start] = np.cumsum(cells) - cells
        arrays += [np.zeros(cells.sum(), np.float32) for _ in range(2)]
    nodes["sweep"] = -1
    return Graph(nodes, *arrays)
