"""One iteration of discounted CFR over a graph of public situations, for every hand at once.

Ranges go down the graph, mixing where lines of play meet, and values come back up. This knows no
rules: only the graph, and a model of how buckets improve and show down.
"""

from typing import NamedTuple

from archie.cfr import transitions
from archie.cfr.graph import CHECKS_DOWN, ILLEGAL, RESPONDS, SHOWDOWN, UNCONTESTED, Graph, Node
from archie.cfr.joins import line_value
from archie.cfr.model import Model
from archie.cfr.regrets import add_to_average, match_regrets, respond, update_regrets
from archie.cfr.rows import Space, folder_of, next_index, player_row, round_of
from archie.cfr.vectors import add, assign, blend
from archie.kernel import inlined, kernel, subroutine
from archie.policies.situation import SIGNALS

EVERYONE = -1
# A node that checks down is rare and dear, so it is priced once in this many sweeps.
_STALE = 6


class Sweep(NamedTuple):
    number: int
    learners: int = EVERYONE
    """The set of players whose values are worked out. Only heads-up can it leave one out."""
    forfeit: float = 0.0
    """The part of the pot that a range pays for each unit of distance from its node's."""
    tremble: float = 0.0
    """How often any hand makes a loose call."""


@kernel(fastmath=True)
def descend(graph: Graph, last: int, model: Model, space: Space, sweep: Sweep) -> None:
    """Pass ranges down from the nodes before `last`, and add their play to the average."""
    for index in range(last):
        node: Node = graph.nodes[index]
        if node.role == CHECKS_DOWN:
            continue
        match_regrets(graph, node, model, space, sweep.tremble)
        if sweep.learners >> node.actor & 1:
            add_to_average(graph, node, space, sweep.number)
        for signal in range(SIGNALS):
            if node.child[signal] != ILLEGAL:
                after = space.row[: node.width]
                node.played[signal] = transitions.range_after(
                    model, node.stage, signal, space.by_action, space.cards, after
                )
                if node.child[signal] > 0:
                    _pass_on(graph, index, signal, model, space, sweep.number)


@kernel(fastmath=True)
def climb(graph: Graph, last: int, model: Model, space: Space, sweep: Sweep) -> None:
    """Bring values up through the nodes before `last`, and update their regrets."""
    for index in range(last - 1, -1, -1):
        node: Node = graph.nodes[index]
        if node.role == CHECKS_DOWN:
            if (sweep.number + index) % _STALE == 0 or not node.played[0]:
                _check_down(graph, node, model, space)
            continue
        match_regrets(graph, node, model, space, sweep.tremble)
        for player in range(node.players):
            if sweep.learners >> player & 1:
                graph.values[player_row(graph, node, player)] = 0
        for signal in range(SIGNALS):
            if node.child[signal] != ILLEGAL:
                _collect(graph, index, signal, model, space, sweep)
        if sweep.learners >> node.actor & 1:
            if node.role == RESPONDS:
                respond(graph, node, space)
            update_regrets(graph, node, space, sweep.number)


@subroutine
def _pass_on(graph: Graph, index: int, signal: int, model: Model, space: Space, sweep: int) -> None:
    """Add a line to its child. `space.row` holds the actor's range after the signal."""
    node: Node = graph.nodes[index]
    child: Node = graph.nodes[index + node.child[signal]]
    if child.sweep != sweep:
        child.sweep, child.reach = sweep, 0.0
        child.others_reach[:] = 0
    # The child holds the mean of the lines that have come to it so far. This one is `part` of them.
    played = node.played[signal]
    child.reach += node.reach * played
    part = node.reach * played / child.reach
    child.pot += part * (node.pot + node.cost[signal] - child.pot)
    transitions.sum_up(model, (node.stage + 1) // 2, space.row, node.traits_after[signal])
    for player in range(node.players):
        if player == folder_of(node, signal):
            continue
        successor = next_index(node, signal, player)
        held = graph.ranges[player_row(graph, child, successor)]
        if player == node.actor:
            child.others_reach[successor] += node.others_reach[player]
            blend(held, part, space.row)
            blend(child.traits[successor], part, node.traits_after[signal])
        else:
            child.others_reach[successor] += node.others_reach[player] * played
            blend(held, part, graph.ranges[player_row(graph, node, player)])
            blend(child.traits[successor], part, node.traits[player])


@subroutine
def _collect(
    graph: Graph, index: int, signal: int, model: Model, space: Space, sweep: Sweep
) -> None:
    """Take in what follows one signal: by action for the actor, and on average for the others."""
    node: Node = graph.nodes[index]
    value = space.row[: node.width]
    if node.child[signal] == SHOWDOWN:
        _table_ranges(graph, node, signal, space)
    for player in range(node.players):
        if not sweep.learners >> player & 1:
            continue
        _value_after(graph, index, signal, player, model, space, sweep.forfeit)
        if player != node.actor:
            add(graph.values[player_row(graph, node, player)], node.played[signal], value)
        elif node.stage % 2:
            transitions.draw_values(
                model, node.stage // 2, signal, value, space.cards, space.by_action
            )
        else:
            assign(space.by_action[signal, : node.width], 1.0, value, -node.cost[signal])


@inlined
def _table_ranges(graph: Graph, node: Node, signal: int, space: Space) -> None:
    """Put in `space.by_player` the ranges that go to a showdown by this signal."""
    for player in range(node.players):
        shown = space.by_player[player, : node.width]
        if player == node.actor:
            assign(shown, 1 / node.played[signal], space.by_action[signal])
        else:
            assign(shown, 1.0, graph.ranges[player_row(graph, node, player)])


@inlined
def _value_after(
    graph: Graph, index: int, signal: int, player: int, model: Model, space: Space, forfeit: float
) -> None:
    """Leave in `space.row` the chips that each of a player's buckets gets back after a signal."""
    node: Node = graph.nodes[index]
    value, folder = space.row[: node.width], folder_of(node, signal)
    pot = node.pot + node.cost[signal]
    if player == folder:
        value[:] = 0
    elif node.child[signal] == UNCONTESTED:
        value[:] = pot
    elif node.child[signal] == SHOWDOWN:
        others = (1 << node.players) - 1 & ~(1 << folder | 1 << player)
        transitions.show_down(
            model, node.payoff, player, others, space.by_player, space.cards, value
        )
        assign(value, pot, value)
    else:
        line_value(graph, index, signal, player, model, space, forfeit)


@subroutine
def _check_down(graph: Graph, node: Node, model: Model, space: Space) -> None:
    """Where the graph ends early, everyone calls once, draws soundly and bets no more."""
    pot, staying = node.pot, 0
    for player in range(node.players):
        if node.owed[player] >= 0:
            pot += node.owed[player]
            staying |= 1 << player
            held = graph.ranges[player_row(graph, node, player)]
            transitions.final_range(model, round_of(node, player), held, space.by_player[player])
    for player in range(node.players):
        value = graph.values[player_row(graph, node, player)]
        if staying >> player & 1:
            others = staying ^ 1 << player
            transitions.show_down(model, 0, player, others, space.by_player, space.cards, space.row)
            transitions.value_before(model, round_of(node, player), space.row, value)
            for bucket in range(len(value)):
                value[bucket] = max(pot * value[bucket] - node.owed[player], 0)
    node.played[0] = 1
