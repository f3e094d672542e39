"""Where lines of play share a node: the mean of their ranges, and what it is worth to each.

A node plays against the mean of its lines' ranges, which leaves two ways to cheat:

- A player could escape a strong range by steering into a node that it shares with weak ones. So
  each line takes the node's values corrected for its own pot and its opponents' ranges.
- A player could put its bluffs in one line and its good hands in another, since only their sum is
  balanced. A real opponent remembers the line. So a player whose range strays from the node's pays
  the others a forfeit, which stands for what they would win by remembering.
"""

import numpy as np

from archie.cfr.graph import (
    Graph,
    Node,
    Space,
    folder_of,
    held_after,
    next_index,
    round_of,
    values_of,
)
from archie.cfr.model import CHIEF_TRAITS, TRAITS, Model
from archie.cfr.vectors import blend, times
from archie.kernel import inlined, subroutine
from archie.kernel.lanes import LANES, Lanes, Row, across, larger, load, row, smaller, spread, store

# Below this distance the forfeit grows as its square, so that play does not jitter around 0.
_NEAR = 0.005
# Shares below this are too small for the traits to give their ratio.
_SLIM = 0.02


@inlined
def join(graph: Graph, node: Node, signal: int, child: Node, model: Model, sweep: int) -> None:
    """Add a line to its child, which holds the mean of those that have come to it so far."""
    if child.sweep != sweep:
        child.sweep, child.reach = sweep, 0.0
        for player in range(child.players):
            child.others_reach[player] = 0
    played = node.played[signal]
    reach = max(node.reach * played, 1e-200)
    child.reach += reach
    part = reach / child.reach
    child.pot += part * (node.pot + node.cost[signal] - child.pot)
    for player in range(node.players):
        if player != folder_of(node, signal):
            heir = next_index(node, signal, player)
            others = node.others_reach[player] * (1 if player == node.actor else played)
            child.others_reach[heir] += max(others, 1e-200)
            if child.is_shared:
                held = row(graph.cells, held_after(node, signal, player))
                width = TRAITS + model.widths[round_of(child, heir)]
                blend(row(graph.cells, child.held[heir]), part, held, width)


@subroutine
def line_value(
    graph: Graph, node: Node, signal: int, player: int, model: Model, space: Space, forfeit: float
) -> Row:
    """What a shared child is worth to a player who comes to it by this signal."""
    child: Node = graph.nodes[node.child[signal]]
    heir, rivals = next_index(node, signal, player), child.players - 1
    round_, cells = round_of(child, heir), row(graph.cells, 0)
    width, shared = model.widths[round_], values_of(graph, child, heir)
    theirs, gaps, strays = spread(0), spread(0), 0.0
    for other in range(node.players):
        if other != player and other != folder_of(node, signal):
            gap = _gap(cells, node, signal, child, other)
            theirs += load(cells, child.held[next_index(node, signal, other)])
            gaps, strays = gaps + gap, strays + across(gap * gap) / _length(gap)
    pot, line_pot = child.pot - child.short[heir], node.pot + node.cost[signal] - child.short[heir]
    # A range pays for its distance from the node's, and each hand by how far it lies that way.
    gap, rate = _gap(cells, node, signal, child, player), forfeit * line_pot / rivals
    gap = gap * (rate / _length(gap))
    refund = rate * strays / rivals + across(gap * load(cells, child.held[heir]))
    share = _by_bucket(theirs / rivals, row(model.share_by_trait[round_], 0), space, 1, width)
    gain = _by_bucket(gaps, row(model.share_by_trait[round_], 0), space, 2, width)
    value = _by_bucket(gap, row(model.by_trait[round_], 0), space, 3, width)
    for at in range(0, width, LANES):
        alone, worth = load(share, at), load(shared, at)
        # Against several, chances multiply, but a hand that goes one way loses only its half.
        alone = least = larger(alone, _SLIM)
        for _ in range(rivals - 1):
            least = least * alone
        equity = smaller(larger(worth * (1 / pot), least), alone)
        change = (line_pot - pot) * equity + line_pot * load(gain, at) * equity / alone
        store(value, at, worth + change + refund - load(value, at))
    return value


@inlined
def _gap(cells: Row, node: Node, signal: int, child: Node, player: int) -> Lanes:
    """How a player's traits in this line differ from the child's."""
    mine = load(cells, held_after(node, signal, player))
    return mine - load(cells, child.held[next_index(node, signal, player)])


@inlined
def _length(gap: Lanes) -> float:
    return float(np.sqrt(across(gap * gap) + _NEAR**2))


@inlined
def _by_bucket(traits: Lanes, matrix: Row, space: Space, spare: int, width: int) -> Row:
    vector, result = row(space.spare[0], 0), row(space.spare[spare], 0)
    store(vector, 0, traits)
    times(vector, CHIEF_TRAITS, matrix, result, width)
    return result
