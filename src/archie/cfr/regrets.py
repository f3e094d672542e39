"""What one node learns: its play from its regrets, and its regrets from what each action won."""

from typing import Any, NamedTuple

from archie.cfr.graph import Graph, Node, Space, buckets_at, is_legal, values_of
from archie.game.engine.state import CALLED, LAST_ROUND
from archie.kernel import inlined, subroutine
from archie.kernel.lanes import LANES, Lanes, larger, load, row, smaller, spread, store

LEARN, FOLLOW, PRUNE, RESPOND = range(4)
"""What a sweep does: it learns; or plays the average; or rids that of the early sweeps' mistakes;
or values each player's best response to it."""

# The betting still to come counts as this many big bets more in the pot.
_AHEAD = 2.0
# A mistake that costs this part of what is at stake is made a quarter as often as a free one.
_COSTLY = 0.12
# An action is left over from early sweeps if its chance is below this many times its cost.
_RESIDUE = 2.0
# Every action keeps a trace of every hand, so that a line nobody plays still has ranges.
TRACE = 1e-9


class Sweep(NamedTuple):
    number: int
    mode: int
    slips: float
    """How often a player makes a move that costs nothing, though the strategy never does."""
    softness: float
    """Actions are mixed when within this part of what is at stake, so like hands play alike."""
    forfeit: float
    """The part of the pot that a range pays for each unit of distance from a shared node's."""
    cut: float
    """When pruning, each chance loses this part of the biggest, and twice that in a crowd."""
    heed: float
    """A sweep's regrets count as the node's reach to this power. Below 1, a line that has become
    rare soon forgets the sweeps in which it was not."""
    learners: int = -1
    """The set of players whose values are worked out. Only heads-up can it leave one out."""


@inlined
def at_stake(pot: float) -> float:
    return pot + _AHEAD


@inlined
def likelihood(cost: Any) -> Any:
    """How readily a mistake is made, from 1 down. `cost` is a part of what is at stake.

    It falls as a power, so that in a line of nothing but mistakes the cheap ones are likeliest
    and yet the dear ones are there.
    """
    dearness = 1 + cost * cost * _COSTLY**-2
    return 1 / (dearness * dearness)


@subroutine
def match_regrets(graph: Graph, node: Node, space: Space, mode: int) -> None:
    """Fill `space.policy` with the play, and `space.by_action` with each action's `likelihood`."""
    regret, average = row(graph.cells, node.regret), row(graph.cells, node.average)
    policy, slips = row(space.policy, 0), row(space.by_action, 0)
    scale = 1 / node.recent
    to_cost = scale / at_stake(node.pot)
    for at in range(0, node.width, LANES):
        weights = spread(0)
        for action in range(node.actions):
            cell = action * node.width + at
            if is_legal(node, action):
                gain = larger(load(regret, cell), 0)
                slip = likelihood((gain - load(regret, cell)) * to_cost) + TRACE
                # With no gain to follow, the action that has lost least is played.
                weight = scale * gain + TRACE * slip
                if action == CALLED and not node.may_limp:
                    weight = spread(TRACE**3)
                if mode != LEARN:
                    weight = load(average, cell) + TRACE**2.5 * slip
                store(slips, cell, slip)
                store(policy, cell, weight)
                weights += weight
            else:
                store(policy, cell, 0)
        each = 1 / weights
        for cell in range(at, node.actions * node.width, node.width):
            store(policy, cell, load(policy, cell) * each)


@inlined
def divide_range(graph: Graph, node: Node, space: Space, slips: float) -> None:
    """Turn `space.by_action` into the part of the actor's range that takes each action."""
    held, policy = buckets_at(graph, node.held[node.actor]), row(space.policy, 0)
    taking = row(space.by_action, 0)
    for action in range(node.actions):
        if is_legal(node, action):
            for at in range(0, node.width, LANES):
                cell = action * node.width + at
                chance = load(policy, cell) + slips * load(taking, cell)
                store(taking, cell, load(held, at) * chance + TRACE * TRACE)


@inlined
def add_to_average(graph: Graph, node: Node, space: Space, sweep: int) -> None:
    """Sweeps count as the cube of their number. A hand that never comes here still counts a little,
    or it would be left with the guesses of the first sweeps."""
    weight = max(node.reach / node.others_reach[node.actor], TRACE)
    fading = (sweep / (sweep + 1)) ** 3
    held, policy = buckets_at(graph, node.held[node.actor]), row(space.policy, 0)
    average = row(graph.cells, node.average)
    for at in range(0, node.width, LANES):
        here = weight * (load(held, at) + 1e-5)
        for cell in range(at, node.actions * node.width, node.width):
            store(average, cell, fading * load(average, cell) + here * load(policy, cell))


@subroutine
def settle(graph: Graph, node: Node, space: Space, sweep: Sweep) -> None:
    """From each action's value, give the actor the node's, and learn from the differences.

    The discounts are Brown and Sandholm's: gains fade slowly, and losses by half each sweep.
    """
    values, policy = row(space.by_action, 0), row(space.policy, 0)
    regret, result = row(graph.cells, node.regret), values_of(graph, node, node.actor)
    weight = max(node.others_reach[node.actor], TRACE * TRACE) ** sweep.heed
    slowly, soft = 0.5 - 1 / ((sweep.number + 1) ** 1.5 + 1), sweep.softness * at_stake(node.pot)
    mode = FOLLOW if node.is_marked and sweep.mode != LEARN else sweep.mode
    for at in range(0, node.width, LANES):
        expected, habit, best = spread(0), spread(0), spread(-1e30)
        for action in range(node.actions):
            if is_legal(node, action):
                cell = action * node.width + at
                chance, value = load(policy, cell), load(values, cell)
                expected, habit = expected + chance * value, habit + chance * chance
                best = larger(best, value)
        store(result, at, best if mode == RESPOND else expected)
        if mode == PRUNE:
            _prune(graph, node, space, at, best, sweep.cut)
        for action in range(node.actions if mode == LEARN else 0):
            if is_legal(node, action):
                cell = action * node.width + at
                gain = load(values, cell) - expected - soft * (load(policy, cell) - habit)
                faded = 0.5 * load(regret, cell) + slowly * larger(load(regret, cell), 0)
                store(regret, cell, faded + weight * gain)
    if mode == LEARN:
        node.recent = node.recent / 2 + weight


@inlined
def _prune(graph: Graph, node: Node, space: Space, at: int, best: Lanes, part: float) -> None:
    """An average keeps a little of every action that was tried and dropped, so each chance loses a
    part of the biggest. And the more that an action loses, the commoner it must be to stay.
    """
    average, policy = row(graph.cells, node.average), row(space.policy, 0)
    likeliest, weight = spread(0), spread(0)
    for cell in range(at, node.actions * node.width, node.width):
        likeliest, weight = larger(likeliest, load(policy, cell)), weight + load(average, cell)
    # In the last round all misses share a bucket, and a small chance is the bluffing rate.
    cut = likeliest * (part * min(node.players - 1, 2) * (node.stage < 2 * LAST_ROUND))
    for cell in range(at, node.actions * node.width, node.width):
        cost = (best - load(row(space.by_action, 0), cell)) * (_RESIDUE / at_stake(node.pot))
        stays = load(policy, cell) > smaller(cost, likeliest / 2)
        store(average, cell, weight * larger(load(policy, cell) - cut, 0) * stays)
