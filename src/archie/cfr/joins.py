"""What a node is worth to one of the several lines of play that share it.

A node plays against the mean of its lines' ranges, which leaves two ways to cheat in training:

- A player could escape a strong range by steering into a node that it shares with weak ones. So
  each line takes the node's values corrected for its own pot and its opponents' ranges.
- A player could put its bluffs in one line and its good hands in another, since only their sum is
  balanced. A real opponent remembers the line. So a player whose range strays from the node's pays
  the others a forfeit, which stands for what they would win by remembering.
"""

import numpy as np

from archie.arrays import Float32s
from archie.cfr.graph import TRAITS, Graph, Node
from archie.cfr.model import Model
from archie.cfr.rows import Space, folder_of, next_index, player_row, round_of
from archie.cfr.vectors import add, assign, dot
from archie.kernel import inlined, subroutine

# Below this distance the forfeit grows as its square, so that play does not jitter around 0.
_NEAR = 0.005


@subroutine
def line_value(
    graph: Graph, index: int, signal: int, player: int, model: Model, space: Space, forfeit: float
) -> None:
    """Leave in `space.row` what a node's child is worth to a player who comes to it this way."""
    node: Node = graph.nodes[index]
    child: Node = graph.nodes[index + node.child[signal]]
    pot, successor = node.pot + node.cost[signal], next_index(node, signal, player)
    value = space.row[: child.width]
    # A share of the pot is taken as linear in the shares against each opponent alone.
    slope = 2 / child.players
    shift = (slope - 1) * (pot - child.pot)
    assign(value, 1.0, graph.values[player_row(graph, child, successor)], shift)
    if child.parents == 1:
        return
    space.traits[:] = 0
    for other in range(node.players):
        if other != player and other != folder_of(node, signal):
            _add_traits(space.traits, slope * pot, node, signal, other)
            add(space.traits, -slope * child.pot, child.traits[next_index(node, signal, other)])
    for trait in range(TRAITS):
        add(value, space.traits[trait], model.share_by_trait[round_of(child, successor), trait])
    if forfeit:
        _settle_forfeits(node, signal, child, player, forfeit * pot, model, space)


@subroutine
def _settle_forfeits(
    node: Node, signal: int, child: Node, player: int, rate: float, model: Model, space: Space
) -> None:
    """A range pays `rate` times its distance, and each hand by how far it lies that way."""
    value, gap, successor = space.row[: child.width], space.traits, next_index(node, signal, player)
    won = 0.0
    for other in range(node.players):
        if other != player and other != folder_of(node, signal):
            won += _stray(node, signal, child, other, gap) * float(dot(gap, gap))
    pull = rate * _stray(node, signal, child, player, gap)
    shift = rate * won / (child.players - 1) + pull * float(dot(gap, child.traits[successor]))
    assign(value, 1.0, value, shift)
    for trait in range(TRAITS):
        add(value, -pull * gap[trait], model.trait[round_of(child, successor), trait])


@inlined
def _stray(node: Node, signal: int, child: Node, player: int, gap: Float32s) -> float:
    """Fill `gap` with how a player's range differs from the child's. Returns 1 over its length."""
    assign(gap, -1.0, child.traits[next_index(node, signal, player)])
    _add_traits(gap, 1.0, node, signal, player)
    return float(1 / np.sqrt(dot(gap, gap) + _NEAR**2))


@inlined
def _add_traits(into: Float32s, scale: float, node: Node, signal: int, player: int) -> None:
    add(into, scale, node.traits_after[signal] if player == node.actor else node.traits[player])
