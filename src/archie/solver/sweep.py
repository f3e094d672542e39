"""One iteration of discounted CFR over a graph of public situations, for every hand at once.

Ranges go down the graph and values come back up. This knows no rules: only the graph, and a model
of how buckets improve and show down.

Where lines of play meet at one node, their ranges are mixed. Each line takes the node's values
back, corrected by how its own pot and ranges differ. Without that, a player would learn to escape a
strong range by steering into a node that it shares with weak ones.
"""

from typing import NamedTuple

import numpy as np

from archie.bots.situation import SIGNALS
from archie.bots.strategy import BETS, PLANS
from archie.game.state import FOLDED, MAX_SEATS
from archie.kernel import inlined, kernel, subroutine
from archie.solver import cards
from archie.solver.graph import (
    CHECKS_DOWN,
    ILLEGAL,
    LEARNS,
    RESPONDS,
    SHOWDOWN,
    TRAITS,
    UNCONTESTED,
    Graph,
    Node,
    Singles,
)
from archie.solver.model import Model
from archie.solver.vectors import add, assign, blend

# Every action keeps a trace of every hand, so that a line nobody plays still has ranges.
TREMBLE = np.float32(1e-6)
_TINY = np.float32(1e-30)
# A node that checks down is rare and dear, so it is priced once in this many sweeps.
_STALE = 6


class Space(NamedTuple):
    """One thread's working rows."""

    policy: Singles
    by_action: Singles
    """On the way down, the range that takes each action; on the way up, each action's value."""
    by_player: Singles
    row: Singles
    traits: Singles
    cards: cards.Space


def new_space(model: Model) -> Space:
    width = int(model.widths.max())
    policy, by_action = np.zeros((2, PLANS, width), np.float32)
    rows = np.zeros((MAX_SEATS + 1, width), np.float32)
    traits = np.zeros(TRAITS, np.float32)
    return Space(policy, by_action, rows[1:], rows[0], traits, cards.new_space(model))


@kernel(fastmath=True)
def descend(graph: Graph, last: int, model: Model, space: Space, sweep: int) -> None:
    """Pass ranges down from the nodes before `last`, and add their play to the average."""
    for index in range(last):
        node: Node = graph.nodes[index]
        if node.role == CHECKS_DOWN:
            continue
        _match_regrets(graph, node, space)
        _add_to_average(graph, node, space, sweep)
        for signal in range(SIGNALS):
            if node.child[signal] != ILLEGAL:
                after = space.row[: node.width]
                node.played[signal] = cards.range_after(
                    model, node.stage, signal, space.by_action, space.cards, after
                )
                if node.child[signal] > 0:
                    _pass_on(graph, index, signal, model, space, sweep)


@kernel(fastmath=True)
def climb(graph: Graph, last: int, model: Model, space: Space, sweep: int) -> None:
    """Bring values up through the nodes before `last`, and update their regrets."""
    for index in range(last - 1, -1, -1):
        node: Node = graph.nodes[index]
        if node.role == CHECKS_DOWN:
            if (sweep + index) % _STALE == 0 or not node.played[0]:
                _check_down(graph, node, model, space)
            continue
        _match_regrets(graph, node, space)
        for player in range(node.players):
            graph.values[_player_row(graph, node, player)] = 0
        for signal in range(SIGNALS):
            if node.child[signal] != ILLEGAL:
                _collect(graph, index, signal, model, space)
        if node.role == RESPONDS:
            _respond(graph, node, space)
        _update_regrets(graph, node, space, sweep)


@inlined
def _action_row(graph: Graph, node: Node, action: int) -> slice:
    start = node.actions_start - graph.nodes[0].actions_start + action * node.width
    return slice(start, start + node.width)


@inlined
def _player_row(graph: Graph, node: Node, player: int) -> slice:
    start = node.players_start - graph.nodes[0].players_start + player * node.width
    return slice(start, start + node.width)


@inlined
def _is_legal(node: Node, action: int) -> bool:
    return node.stage % 2 == 1 or (action < BETS and node.child[action] != ILLEGAL)


@inlined
def _folder(node: Node, signal: int) -> int:
    """The player who leaves by this signal, or a number above all the players."""
    return node.actor if node.stage % 2 == 0 and signal == FOLDED else MAX_SEATS


@inlined
def _round(node: Node, player: int) -> int:
    """A player who has drawn is already in the next round's buckets."""
    return (node.stage + (player < node.actor)) // 2


@subroutine
def _match_regrets(graph: Graph, node: Node, space: Space) -> None:
    """Fill `space.policy`, and `space.by_action` with the range that takes each action."""
    totals, held = space.row[: node.width], graph.ranges[_player_row(graph, node, node.actor)]
    totals[:] = 0
    for action in range(PLANS):
        if _is_legal(node, action):
            regret, chance = graph.regret[_action_row(graph, node, action)], space.policy[action]
            for bucket in range(len(totals)):
                chance[bucket] = max(regret[bucket], _TINY)
                totals[bucket] += chance[bucket]
    for action in range(PLANS):
        if _is_legal(node, action):
            chance, taking = space.policy[action], space.by_action[action]
            for bucket in range(len(totals)):
                chance[bucket] /= totals[bucket]
                taking[bucket] = held[bucket] * (chance[bucket] + TREMBLE)


@subroutine
def _add_to_average(graph: Graph, node: Node, space: Space, sweep: int) -> None:
    """Sweeps count as the cube of their number."""
    weight = np.float32(max(node.flow / node.others_flow[node.actor], 1e-12))
    fading = np.float32((sweep / (sweep + 1)) ** 3)
    for action in range(PLANS):
        if _is_legal(node, action):
            average, taking = (
                graph.average[_action_row(graph, node, action)],
                space.by_action[action],
            )
            for bucket in range(len(average)):
                average[bucket] = fading * average[bucket] + weight * taking[bucket]


@subroutine
def _pass_on(graph: Graph, index: int, signal: int, model: Model, space: Space, sweep: int) -> None:
    node: Node = graph.nodes[index]
    child: Node = graph.nodes[index + node.child[signal]]
    if child.sweep != sweep:
        child.sweep, child.flow = sweep, 0.0
        child.others_flow[:] = 0
    played, folder = node.played[signal], _folder(node, signal)
    child.flow += node.flow * played
    part = node.flow * played / child.flow
    child.pot += part * (node.pot + node.cost[signal] - child.pot)
    cards.sum_up(model, (node.stage + 1) // 2, space.row, node.traits_after[signal])
    for player in range(node.players):
        if player != folder:
            heir, acted = player - (player > folder), player == node.actor
            child.others_flow[heir] += node.others_flow[player] * (1.0 if acted else played)
            held = graph.ranges[_player_row(graph, child, heir)]
            if acted:
                blend(held, part, space.row)
                blend(child.traits[heir], part, node.traits_after[signal])
            else:
                blend(held, part, graph.ranges[_player_row(graph, node, player)])
                blend(child.traits[heir], part, node.traits[player])


@subroutine
def _collect(graph: Graph, index: int, signal: int, model: Model, space: Space) -> None:
    """Take in what follows one signal: by action for the actor, and on average for the others."""
    node: Node = graph.nodes[index]
    value, folder = space.row[: node.width], _folder(node, signal)
    pot = node.pot + node.cost[signal]
    if node.child[signal] == SHOWDOWN:
        for player in range(node.players):
            held = graph.ranges[_player_row(graph, node, player)]
            assign(space.by_player[player, : node.width], 1.0, held)
        taking = space.by_action[signal]
        assign(space.by_player[node.actor, : node.width], 1 / node.played[signal], taking)
    for player in range(node.players):
        if player == folder:
            value[:] = 0
        elif node.child[signal] == UNCONTESTED:
            value[:] = pot
        elif node.child[signal] == SHOWDOWN:
            others = (1 << node.players) - 1 & ~(1 << folder | 1 << player)
            cards.show_down(model, node.payoff, player, others, space.by_player, space.cards, value)
            assign(value, pot, value)
        else:
            _child_value(graph, index, signal, player, model, space)
        if player != node.actor:
            add(graph.values[_player_row(graph, node, player)], node.played[signal], value)
        elif node.stage % 2:
            cards.draw_values(model, node.stage // 2, signal, value, space.cards, space.by_action)
        else:
            assign(space.by_action[signal, : node.width], 1.0, value, -node.cost[signal])


@subroutine
def _child_value(
    graph: Graph, index: int, signal: int, player: int, model: Model, space: Space
) -> None:
    """Leave in `space.row` what the child is worth to a player who comes to it by this line."""
    node: Node = graph.nodes[index]
    child: Node = graph.nodes[index + node.child[signal]]
    pot, folder = node.pot + node.cost[signal], _folder(node, signal)
    heir, value = player - (player > folder), space.row[: child.width]
    # A share of the pot is taken as linear in the shares against each opponent alone.
    slope = 2 / child.players
    shift = (slope - 1) * (pot - child.pot)
    assign(value, 1.0, graph.values[_player_row(graph, child, heir)], shift)
    if child.parents > 1:
        space.traits[:] = 0
        for other in range(node.players):
            if other != player and other != folder:
                traits = node.traits_after[signal] if other == node.actor else node.traits[other]
                add(space.traits, slope * pot, traits)
                add(space.traits, -slope * child.pot, child.traits[other - (other > folder)])
        for trait in range(TRAITS):
            add(value, space.traits[trait], model.share_by_trait[_round(child, heir), trait])


@subroutine
def _check_down(graph: Graph, node: Node, model: Model, space: Space) -> None:
    """Where the graph ends early, everyone calls once, draws soundly and bets no more."""
    pot, staying = node.pot, 0
    for player in range(node.players):
        if node.owed[player] >= 0:
            pot += node.owed[player]
            staying |= 1 << player
            held = graph.ranges[_player_row(graph, node, player)]
            cards.final_range(model, _round(node, player), held, space.by_player[player])
    for player in range(node.players):
        value = graph.values[_player_row(graph, node, player)]
        if staying >> player & 1:
            others = staying ^ 1 << player
            cards.show_down(model, 0, player, others, space.by_player, space.cards, space.row)
            cards.value_before(model, _round(node, player), space.row, value)
            for bucket in range(len(value)):
                value[bucket] = max(pot * value[bucket] - node.owed[player], 0)
    node.played[0] = 1


@subroutine
def _respond(graph: Graph, node: Node, space: Space) -> None:
    """Play the best action outright."""
    best = space.row[: node.width]
    best[:] = -1e30
    for action in range(PLANS):
        if _is_legal(node, action):
            for bucket in range(len(best)):
                best[bucket] = max(best[bucket], space.by_action[action, bucket])
    for action in range(PLANS):
        if _is_legal(node, action):
            regret = graph.regret[_action_row(graph, node, action)]
            for bucket in range(len(best)):
                regret[bucket] = space.policy[action, bucket] = 0
                if space.by_action[action, bucket] == best[bucket]:
                    regret[bucket] = space.policy[action, bucket] = 1
                    best[bucket] = 1e30


@subroutine
def _update_regrets(graph: Graph, node: Node, space: Space, sweep: int) -> None:
    """Brown and Sandholm's discounts: gains fade slowly at first, and losses by half each sweep."""
    expected = graph.values[_player_row(graph, node, node.actor)]
    for action in range(PLANS):
        if _is_legal(node, action):
            chance, value = space.policy[action], space.by_action[action]
            for bucket in range(len(expected)):
                expected[bucket] += chance[bucket] * value[bucket]
    if node.role != LEARNS:
        return
    gains, losses = np.float32(1 - 1 / ((sweep + 1) ** 1.5 + 1)), np.float32(0.5)
    weight = np.float32(max(node.others_flow[node.actor], 1e-15))
    for action in range(PLANS):
        if _is_legal(node, action):
            regret, value = graph.regret[_action_row(graph, node, action)], space.by_action[action]
            for bucket in range(len(regret)):
                faded = regret[bucket] * (gains if regret[bucket] > 0 else losses)
                regret[bucket] = faded + weight * (value[bucket] - expected[bucket])
