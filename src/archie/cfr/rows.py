"""Find a node's rows of buckets in a graph, and hold the rows that a sweep works in."""

from typing import NamedTuple

import numpy as np

from archie.arrays import Float32s
from archie.cfr import transitions
from archie.cfr.graph import ILLEGAL, TRAITS, Graph, Node
from archie.cfr.model import Model
from archie.game.engine.state import FOLDED, MAX_SEATS
from archie.kernel import inlined
from archie.policies.strategy import BETS, PLANS


class Space(NamedTuple):
    """One thread's working rows."""

    policy: Float32s
    by_action: Float32s
    """On the way down, the range that takes each action; on the way up, each action's value."""
    by_player: Float32s
    row: Float32s
    traits: Float32s
    cards: transitions.DrawSpace


def new_space(model: Model) -> Space:
    width = int(model.widths.max())
    policy, by_action = np.zeros((2, PLANS, width), np.float32)
    rows = np.zeros((MAX_SEATS + 1, width), np.float32)
    traits = np.zeros(TRAITS, np.float32)
    return Space(policy, by_action, rows[1:], rows[0], traits, transitions.new_space(model))


@inlined
def action_row(graph: Graph, node: Node, action: int) -> slice:
    start = node.actions_start - graph.nodes[0].actions_start + action * node.width
    return slice(start, start + node.width)


@inlined
def player_row(graph: Graph, node: Node, player: int) -> slice:
    start = node.players_start - graph.nodes[0].players_start + player * node.width
    return slice(start, start + node.width)


@inlined
def is_legal(node: Node, action: int) -> bool:
    return node.stage % 2 == 1 or (action < BETS and node.child[action] != ILLEGAL)


@inlined
def folder_of(node: Node, signal: int) -> int:
    """The player who leaves by this signal, or a number above all the players."""
    return node.actor if node.stage % 2 == 0 and signal == FOLDED else MAX_SEATS


@inlined
def next_index(node: Node, signal: int, player: int) -> int:
    """The player's number in the child that this signal leads to."""
    return player - (player > folder_of(node, signal))


@inlined
def round_of(node: Node, player: int) -> int:
    """A player who has drawn is already in the next round's buckets."""
    return (node.stage + (player < node.actor)) // 2
