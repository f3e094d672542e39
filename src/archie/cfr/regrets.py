"""What one node learns: its play from its regrets, and its regrets from what each action won."""

import numpy as np

from archie.cfr.graph import LEARNS, Graph, Node
from archie.cfr.rows import Space, action_row, is_legal, player_row
from archie.kernel import subroutine
from archie.policies.strategy import PLANS

# Every action keeps a trace of every hand, so that a line nobody plays still has ranges.
TREMBLE = np.float32(1e-6)
_TINY = np.float32(1e-30)


@subroutine
def match_regrets(graph: Graph, node: Node, space: Space) -> None:
    """Fill `space.policy`, and `space.by_action` with the range that takes each action."""
    totals, held = space.row[: node.width], graph.ranges[player_row(graph, node, node.actor)]
    totals[:] = 0
    for action in range(PLANS):
        if is_legal(node, action):
            regret, chance = graph.regret[action_row(graph, node, action)], space.policy[action]
            for bucket in range(len(totals)):
                chance[bucket] = max(regret[bucket], _TINY)
                totals[bucket] += chance[bucket]
    for action in range(PLANS):
        if is_legal(node, action):
            chance, taking = space.policy[action], space.by_action[action]
            for bucket in range(len(totals)):
                chance[bucket] /= totals[bucket]
                taking[bucket] = held[bucket] * (chance[bucket] + TREMBLE)


@subroutine
def add_to_average(graph: Graph, node: Node, space: Space, sweep: int) -> None:
    """Sweeps count as the cube of their number."""
    weight = np.float32(max(node.flow / node.others_flow[node.actor], 1e-12))
    fading = np.float32((sweep / (sweep + 1)) ** 3)
    for action in range(PLANS):
        if is_legal(node, action):
            average = graph.average[action_row(graph, node, action)]
            taking = space.by_action[action]
            for bucket in range(len(average)):
                average[bucket] = fading * average[bucket] + weight * taking[bucket]


@subroutine
def respond(graph: Graph, node: Node, space: Space) -> None:
    """Play the best action outright."""
    best = space.row[: node.width]
    best[:] = -1e30
    for action in range(PLANS):
        if is_legal(node, action):
            for bucket in range(len(best)):
                best[bucket] = max(best[bucket], space.by_action[action, bucket])
    for action in range(PLANS):
        if is_legal(node, action):
            regret = graph.regret[action_row(graph, node, action)]
            for bucket in range(len(best)):
                regret[bucket] = space.policy[action, bucket] = 0
                if space.by_action[action, bucket] == best[bucket]:
                    regret[bucket] = space.policy[action, bucket] = 1
                    best[bucket] = 1e30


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
    weight = np.float32(max(node.others_flow[node.actor], 1e-15))
    for action in range(PLANS):
        if is_legal(node, action):
            regret, value = graph.regret[action_row(graph, node, action)], space.by_action[action]
            for bucket in range(len(regret)):
                faded = regret[bucket] * (gains if regret[bucket] > 0 else losses)
                regret[bucket] = faded + weight * (value[bucket] - expected[bucket])
