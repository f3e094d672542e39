"""One iteration of discounted CFR over a graph of public situations, for every hand at once.

Ranges go down the graph, mixing where lines of play meet, and values come back up. This knows no
rules: only the graph, and a model of how buckets improve and show down.
"""

from archie.arrays import Float32s
from archie.cfr.constraints import Constraints, constrain
from archie.cfr.draws import draw_range, draw_values
from archie.cfr.graph import (
    ILLEGAL,
    UNCONTESTED,
    Graph,
    Node,
    Space,
    buckets_at,
    folder_of,
    next_index,
    round_of,
    values_of,
)
from archie.cfr.joins import join, line_value
from archie.cfr.model import TRAITS, Model
from archie.cfr.regrets import LEARN, Sweep, add_to_average, divide_range, match_regrets, settle
from archie.cfr.showdowns import add_pot, meet
from archie.cfr.vectors import add, assign, fill, times, total
from archie.game.engine.state import LAST_ROUND
from archie.kernel import inlined, kernel, subroutine
from archie.kernel.lanes import LANES, Row, load, row, store
from archie.policies.situation import SIGNALS

# A line that ends with cards to come is rare and dear, so it is priced once in this many sweeps.
_STALE = 5


@kernel(fastmath=True)
def descend(
    graph: Graph,
    first: int,
    last: int,
    model: Model,
    marks: Constraints,
    space: Space,
    sweep: Sweep,
) -> None:
    """Pass ranges down from these nodes, and add their play to the average."""
    for index in range(first, last):
        node: Node = graph.nodes[index]
        if not node.actions:
            continue
        match_regrets(graph, node, space, sweep.mode)
        if sweep.mode == LEARN:
            if node.is_marked:
                constrain(graph, node, model, marks, space)
            if sweep.learners >> node.actor & 1:
                add_to_average(graph, node, space, sweep.number)
        divide_range(graph, node, space, sweep.slips)
        _send_signals(graph, node, model, space)
        for signal in range(SIGNALS):
            if node.child[signal] > 0:
                child = graph.nodes[node.child[signal]]
                join(graph, node, signal, child, model, 4 * sweep.number + sweep.mode)


@kernel(fastmath=True)
def climb(
    graph: Graph, first: int, last: int, model: Model, space: Space, sweep: Sweep, kept: Float32s
) -> None:
    """Bring values up through these nodes, and update their regrets.

    If `kept` has rows, they are filled, for each node that is its line's own in turn, with what
    each signal is worth to the actor.
    """
    own = len(kept)
    for index in range(last - 1, first - 1, -1):
        node: Node = graph.nodes[index]
        if not node.actions:
            if sweep.mode != LEARN or node.stage == 2 * LAST_ROUND:
                _show_down(graph, node, model, space, sweep.learners)
            elif (sweep.number + index) % _STALE == 0 or not node.played[0]:
                _show_down(graph, node, model, space, -1)
            continue
        own -= node.is_own
        for player in range(node.players):
            if not sweep.learners >> player & 1:
                continue
            if player != node.actor:
                _await_signal(graph, node, player, model, space, sweep.forfeit)
                continue
            match_regrets(graph, node, space, sweep.mode)
            for signal in range(SIGNALS):
                if node.child[signal] != ILLEGAL:
                    value = _value_after(graph, node, signal, player, model, space, sweep.forfeit)
                    _price(node, signal, value, model, space)
                    if node.is_own and len(kept):
                        width = model.widths[(node.stage + 1) // 2]
                        assign(row(kept[own, signal], 0), 1, value, -node.cost[signal], width)
            settle(graph, node, space, sweep)


@inlined
def _send_signals(graph: Graph, node: Node, model: Model, space: Space) -> None:
    """From the range that takes each action, the chance of each signal and the range it shows."""
    round_, taking, spare = (node.stage + 1) // 2, row(space.by_action, 0), row(space.spare, 0)
    width, sent = model.widths[round_], 0.0
    for signal in range(SIGNALS):
        if node.child[signal] != ILLEGAL:
            after = source = buckets_at(graph, node.after[signal])
            if node.stage % 2:
                draw_range(model.draws, model.widths, node.stage // 2, signal, taking, spare, after)
            else:
                source = row(taking, signal * width)
            node.played[signal] = total(source, width)
            sent += node.played[signal]
            assign(after, 1 / node.played[signal], source, 0, width)
            if folder_of(node, signal) != node.actor:
                traits = row(graph.cells, node.after[signal])
                times(after, width, row(model.traits[round_], 0), traits, TRAITS)
    for signal in range(SIGNALS):
        node.played[signal] /= sent


@inlined
def _value_after(
    graph: Graph, node: Node, signal: int, player: int, model: Model, space: Space, forfeit: float
) -> Row:
    """The chips that each of a player's buckets gets back after a signal."""
    folds = player == folder_of(node, signal)
    if folds or node.child[signal] == UNCONTESTED:
        value = row(space.spare[3], 0)
        fill(value, 0 if folds else node.pot, node.width)
        return value
    child: Node = graph.nodes[node.child[signal]]
    if child.is_shared:
        return line_value(graph, node, signal, player, model, space, forfeit)
    return values_of(graph, child, next_index(node, signal, player))


@inlined
def _price(node: Node, signal: int, value: Row, model: Model, space: Space) -> None:
    """Put in `space.by_action` the values of the actions that send a signal."""
    by_action, spare = row(space.by_action, 0), row(space.spare[0], 0)
    if node.stage % 2:
        draw_values(model.draws, model.widths, node.stage // 2, signal, value, spare, by_action)
    else:
        assign(row(by_action, signal * node.width), 1, value, -node.cost[signal], node.width)


@inlined
def _await_signal(
    graph: Graph, node: Node, player: int, model: Model, space: Space, forfeit: float
) -> None:
    """The node's value to a player whose turn it is not."""
    width, result = model.widths[round_of(node, player)], values_of(graph, node, player)
    fit, fits, all_fits = model.showdowns.fit, row(space.spare[4], 0), row(space.spare[5], 0)
    blocks = len(fit) > 0
    fill(result, 0, width)
    fill(all_fits, 0, width * blocks)
    for signal in range(SIGNALS):
        if node.child[signal] != ILLEGAL:
            value = _value_after(graph, node, signal, player, model, space, forfeit)
            if not blocks:
                add(result, node.played[signal], value, width)
                continue
            # The cards that this player holds change how likely each signal is.
            times(buckets_at(graph, node.after[signal]), width, row(fit, 0), fits, width)
            for at in range(0, width, LANES):
                chance = node.played[signal] * load(fits, at)
                store(all_fits, at, load(all_fits, at) + chance)
                store(result, at, load(result, at) + chance * load(value, at))
    for at in range(0, width * blocks, LANES):
        store(result, at, load(result, at) / load(all_fits, at))


@subroutine
def _show_down(graph: Graph, node: Node, model: Model, space: Space, learners: int) -> None:
    """Everyone draws soundly, if there are draws left, and bets no more."""
    final, finals, players = model.widths[LAST_ROUND], space.policy, node.players
    for player in range(players):
        if learners & ~(1 << player):
            round_, held = round_of(node, player), buckets_at(graph, node.held[player])
            ends = row(finals[player], 0)
            if round_ < LAST_ROUND:
                times(held, model.widths[round_], row(model.ends[round_], 0), ends, final)
            else:
                assign(ends, 1, held, 0, final)
            meet(model.showdowns, ends, final, players, row(space.by_player[player], 0))
    for player in range(players):
        if learners >> player & 1:
            round_, value = round_of(node, player), values_of(graph, node, player)
            won = value if round_ == LAST_ROUND else row(space.spare[0], 0)
            fill(won, 0, final)
            paid = 0.0
            for _ in range(players):
                if paid >= node.pot - node.short[player]:
                    break
                level, rivals = _next_pot(node, paid)
                rivals &= ~(1 << player)
                met = space.by_player
                add_pot(model.showdowns, finals, met, rivals, players, level - paid, won, final)
                paid = level
            if round_ < LAST_ROUND:
                times(won, final, row(model.before_ends[round_], 0), value, model.widths[round_])
    node.played[0] = 1


@inlined
def _next_pot(node: Node, paid: float) -> tuple[float, int]:
    """How far the pot above `paid` chips goes, and the set of players who can win it."""
    level, players = node.pot, 0
    for player in range(node.players):
        if node.pot - node.short[player] > paid:
            level, players = min(level, node.pot - node.short[player]), players | 1 << player
    return level, players
