"""What one node learns: its play from its regrets, and its regrets from what each action won."""

import numpy as np

from archie.arrays import Float32s
from archie.cfr.graph import LEARNS, Graph, Node
from archie.cfr.model import Model
from archie.cfr.rows import Space, action_row, is_legal, player_row
from archie.cfr.vectors import add
from archie.game.engine.state import CALLED, RAISED
from archie.kernel import inlined, subroutine
from archie.policies.strategy import PLANS

# Every action keeps a trace of every hand, so that a line nobody plays still has ranges.
_TRACE = np.float32(1e-6)
_TINY = np.float32(1e-30)


@subroutine
def match_regrets(graph: Graph, node: Node, model: Model, space: Space, tremble: float) -> None:
    """Fill `space.policy`, and `space.by_action` with the range that takes each action."""
    totals = space.row[: node.width]
    totals[:] = 0
    for action in range(PLANS):
        if is_legal(node, action):
            regret, chance = graph.regret[action_row(graph, node, action)], space.policy[action]
            for bucket in range(len(totals)):
                chance[bucket] = max(regret[bucket], _TINY)
            if node.stage % 2 and node.role == LEARNS:
                offered = model.offered[int(node.players > 2), node.stage // 2, action]
                for bucket in range(len(totals)):
                    chance[bucket] *= offered[bucket]
            add(totals, 1.0, chance)
    divide_range(graph.ranges[player_row(graph, node, node.actor)], node, space, tremble)


@inlined
def divide_range(held: Float32s, node: Node, space: Space, tremble: float) -> None:
    """Turn weights in `space.policy`, which sum to `space.row`, into chances and ranges.

    Any hand makes a loose call with the chance `tremble`, and less often a wild raise or draw.
    Without that, a rare line would hold a freak hand or two, and the rest would fold to it.
    """
    steady = np.float32(1)
    for action in range(PLANS):
        steady -= np.float32(is_legal(node, action)) * _slip(node, action, tremble)
    for action in range(PLANS):
        if is_legal(node, action):
            chance, taking = space.policy[action], space.by_action[action]
            slip = _slip(node, action, tremble)
            for bucket in range(len(held)):
                chance[bucket] /= space.row[bucket]
                taking[bucket] = held[bucket] * (steady * chance[bucket] + slip)


@inlined
def _slip(node: Node, action: int, tremble: float) -> np.float32:
    part = 0.03 if node.stage % 2 else 1.0 if action == CALLED else 0.2 * (action == RAISED)
    return np.float32(part * tremble) + _TRACE


@subroutine
def add_to_average(graph: Graph, node: Node, space: Space, sweep: int) -> None:
    """Sweeps count as the cube of their number. A hand that never comes here still counts a little,
    or it would be left with the guesses of the first sweeps."""
    weight = np.float32(max(node.reach / node.others_reach[node.actor], 1e-12))
    fading = np.float32((sweep / (sweep + 1)) ** 3)
    held = graph.ranges[player_row(graph, node, node.actor)]
    for action in range(PLANS):
        if is_legal(node, action):
            average, chance = graph.average[action_row(graph, node, action)], space.policy[action]
            for bucket in range(len(average)):
                taking = (held[bucket] + _TRACE) * (chance[bucket] + _TRACE)
                average[bucket] = fading * average[bucket] + weight * taking


@subroutine
def respond(graph: Graph, node: Node, space: Space) -> None:
    """Play the best action outright."""
    for bucket in range(node.width):
        best, most = 0, -1e30
        for action in range(PLANS):
            if is_legal(node, action) and space.by_action[action, bucket] > most:
                best, most = action, space.by_action[action, bucket]
        space.row[bucket] = best
    for action in range(PLANS):
        if is_legal(node, action):
            regret = graph.regret[action_row(graph, node, action)]
            for bucket in range(node.width):
                regret[bucket] = space.policy[action, bucket] = space.row[bucket] == action


@subroutine
def update_regrets(graph: Graph, node: Node, space: Space, sweep: int) -> None:
    """Brown and Sandholm's discounts: gains fade slowly at first, and losses by half each sweep."""
    expected = graph.values[player_row(graph, node, node.actor)]
    for action in range(PLANS):
        if is_legal(node, action):
            chance, value = space.policy[action], space.by_action[action]
            for bucket in range(len(expected)):
                expected[bucket] += chance[bucket] * value[bucket]
    if node.role != LEARNS:
        return
    gains, losses = np.float32(1 - 1 / ((sweep + 1) ** 1.5 + 1)), np.float32(0.5)
    weight = np.float32(max(node.others_reach[node.actor], 1e-15))
    for action in range(PLANS):
        if is_legal(node, action):
            regret, value = graph.regret[action_row(graph, node, action)], space.by_action[action]
            for bucket in range(len(regret)):
                faded = regret[bucket] * (gains if regret[bucket] > 0 else losses)
                regret[bucket] = faded + weight * (value[bucket] - expected[bucket])
