"""The solver's memory: a graph of public situations, each with numbers for every bucket."""

from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Float32s, Ints, Records, record_type
from archie.cfr.model import TRAITS, Model
from archie.game.engine.state import FOLDED, MAX_SEATS
from archie.kernel import inlined
from archie.kernel.lanes import Row, aligned, row
from archie.policies.situation import SIGNALS
from archie.policies.strategy import PLAN_DRAWS, PLANS
from archie.policies.styles import HABITS, Habits

ILLEGAL, UNCONTESTED = -1, -2
"""In place of a child."""


class Node(Protocol):
    """Players are numbered among those still in, from the button's left. Chips are big bets."""

    stage: int
    seat: int
    players: int
    actor: int
    actions: int  # Bets or plans. With none, everyone draws soundly and shows down.
    child: Ints  # By signal.
    cost: Float32s  # By signal.
    short: Float32s  # By player: the chips in the pot that one who is all-in cannot win.
    is_shared: int  # Whether it stands for several lines, and so keeps the mean of their ranges.
    is_own: int  # Whether it is one line of the root's round, solved well enough to be played.
    is_rare: int  # Whether it is too rare for a raise to be laid out.
    may_limp: int  # See `lines.describe`.
    is_marked: int  # Whether a style or a lock binds the actor.
    habits: Habits
    spot: int  # Which locks hold here.
    branch: int
    traffic: float  # The part of all hands expected to come here when the graph was laid out.
    source: int  # The node that played this one before that.

    # Where its rows are in `cells`. A range is its traits and then its buckets.
    start: int
    width: int  # Buckets in a row of the actor's decision.
    stride: int  # From one player's values to the next's.
    regret: int
    average: int
    values: int
    held: Ints  # By player.
    after: Ints  # The actor's range, by signal.

    # Each sweep sets these.
    sweep: int
    reach: float  # The chance that play comes here.
    others_reach: NDArray[np.float64]  # By player: the same, if that player tries to.
    pot: float
    played: Float32s  # By signal.
    recent: float  # The weight of the sweeps that a losing action's regret still holds.


_FIELDS: dict[str, Any] = {
    **dict.fromkeys(("child", "after"), (np.int64, SIGNALS)),
    **dict.fromkeys(("cost", "played"), (np.float32, SIGNALS)),
    **dict.fromkeys(("traffic", "reach", "pot", "recent"), (np.float64, ())),
    "short": (np.float32, MAX_SEATS),
    "held": (np.int64, MAX_SEATS),
    "others_reach": (np.float64, MAX_SEATS),
    "habits": (HABITS, ()),
}
NODE = record_type(Node, **_FIELDS)


class Graph(NamedTuple):
    """Nodes come after their parents, and one branch after another."""

    nodes: Records
    cells: Float32s

    def block(self, field: str, index: int) -> Float32s:
        """One node's `regret` or `average`, by action and bucket."""
        node = self.nodes[index]
        start, shape = node[field], (node["actions"], node["width"])
        return self.cells[start : start + shape[0] * shape[1]].reshape(shape)


class Space(NamedTuple):
    """One thread's working rows."""

    policy: Float32s
    by_action: Float32s
    """On the way down, the range that takes each action; on the way up, each action's value."""
    by_player: Float32s
    spare: Float32s


def new_space(model: Model) -> Space:
    width = 2 * max(int(model.widths.max()), SIGNALS * TRAITS) + len(model.showdowns.weight)
    return Space(
        aligned(PLANS, width), aligned(PLANS, width), aligned(MAX_SEATS, width), aligned(6, width)
    )


@inlined
def buckets_at(graph: Graph, start: int) -> Row:
    """The buckets of the range that starts at this cell."""
    return row(graph.cells, start + TRAITS)


@inlined
def values_of(graph: Graph, node: Node, player: int) -> Row:
    """The chips that each bucket is still to win or lose."""
    return row(graph.cells, node.values + player * node.stride)


@inlined
def signal_of(node: Node, action: int) -> int:
    return PLAN_DRAWS[action] if node.stage % 2 else action


@inlined
def is_legal(node: Node, action: int) -> bool:
    return bool(node.stage % 2 == 1 or node.child[action] != ILLEGAL)


@inlined
def folder_of(node: Node, signal: int) -> int:
    """The player who leaves by this signal, or a number above all the players."""
    return node.actor if node.stage % 2 == 0 and signal == FOLDED else MAX_SEATS


@inlined
def next_index(node: Node, signal: int, player: int) -> int:
    """The player's number in the child that this signal leads to."""
    return player - (player > folder_of(node, signal))


@inlined
def held_after(node: Node, signal: int, player: int) -> int:
    """Where a player's range is, once the actor has sent this signal."""
    start: int = node.after[signal] if player == node.actor else node.held[player]
    return start


@inlined
def round_of(node: Node, player: int) -> int:
    """A player who has drawn is already in the next round's buckets."""
    return (node.stage + (player < node.actor)) // 2
