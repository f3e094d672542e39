"""Monte Carlo CFR along one sampled line of public actions, for every hand at once.

This knows nothing of Archie. A game walks down a line, calling `decide` at each turn, and moves
each player's range along it. It then fills in the values at the end, and walks back calling `learn`.
Other players see only an action's *signal*: many ways to draw two cards look alike.

Actions off the line are priced by running means of their past values, which the sampled action
corrects. That is the baseline method of Davis, Schmid and Bowling (2020), with the correction capped.
"""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from archie.cards.luck import uniform
from archie.cards.masks import count
from archie.game.state import record_type
from archie.kernel import inlined, subroutine
from archie.solver.nodes import MAX_ACTIONS, Nodes, Singles, row

# Every action keeps a trace of every hand, so that a line nobody plays still has ranges.
_TREMBLE = np.float32(2e-5)
_TINY = np.float32(1e-20)
_ZERO = np.float32(0)
_LEAST_WEIGHT = 0.01


class Tuning(NamedTuple):
    explore: float = 0.1
    """How often a signal is picked evenly rather than as it is played."""
    correction: float = 2.0
    """The cap on a sample's importance weight."""
    recency: float = 0.15
    """The part of a running mean that each new sample replaces."""
    forgive: float = 8.0
    """Negative regret fades as time to this power; positive regret fades as time."""


class Turn(Protocol):
    """One decision on the line. The game sets the first seven fields, and `decide` the rest."""

    node: int
    seat: int
    rival: int  # The only other player left, or -1.
    live: int  # The set of players who are still in.
    legal: int  # The set of actions.
    uncertain: int  # The set of signals worth exploring: a fold's value is known.
    signal_of: NDArray[np.int64]
    signal: int
    explored: int
    played: Singles  # By signal: how often the range sends it.
    odds: Singles  # How often this signal is sampled, and the weights for the seat and its rival.


TURN = record_type(
    Turn,
    signal_of=(np.int64, MAX_ACTIONS),
    played=(np.float32, MAX_ACTIONS),
    odds=(np.float32, 3),
)
_SAMPLED, _OWN_WEIGHT, _RIVAL_WEIGHT = range(3)


class Line(NamedTuple):
    """One thread's working space."""

    turns: NDArray[np.void]
    policy: Singles
    """By turn, action and bucket."""
    ranges: Singles
    """By seat and bucket. Each sums to 1."""
    values: Singles
    """By seat and bucket: chips still to be won or lost."""
    by_action: Singles
    """On the way down, the range that takes each action; on the way back, each action's value."""
    totals: Singles
    likelihood: NDArray[np.float64]
    """By seat: how much likelier its actions so far are in play than they were to be sampled."""


def new_line(seats: int, turns: int, width: int) -> Line:
    def singles(*shape: int) -> Singles:
        # The padding keeps rows from competing for the same lines of the processor's cache.
        return np.zeros((*shape, width + 16), np.float32)

    return Line(
        np.zeros(turns, TURN),
        singles(turns, MAX_ACTIONS),
        singles(seats),
        singles(seats),
        singles(MAX_ACTIONS),
        singles(),
        np.ones(seats),
    )


@subroutine
def decide(nodes: Nodes, line: Line, depth: int, learns: bool, tuning: Tuning, key: int) -> int:
    """Sample a signal, and leave in `line.by_action` the range that takes each action."""
    turn: Turn = line.turns[depth]
    node, width = turn.node, nodes.width[turn.node]
    _match_regrets(nodes, nodes.regret if learns else nodes.fixed, turn, line, line.policy[depth])
    held = line.ranges[turn.seat]
    weight = np.float32(max(line.likelihood[turn.seat], _LEAST_WEIGHT))
    fading = _fading(nodes.visits[node], 3.0)
    turn.played[:] = 0
    for action in range(MAX_ACTIONS):
        if turn.legal >> action & 1:
            policy, taking = line.policy[depth, action], line.by_action[action]
            mass = _ZERO
            for bucket in range(width):
                taking[bucket] = held[bucket] * (policy[bucket] + _TREMBLE)
                mass += taking[bucket]
            turn.played[turn.signal_of[action]] += mass
            if learns:
                average = nodes.average[row(nodes, node, action)]
                for bucket in range(width):
                    average[bucket] = (
                        fading * average[bucket] + weight * held[bucket] * policy[bucket]
                    )
    _sample(turn, tuning.explore if learns else 0.0, key, depth)
    turn.odds[_OWN_WEIGHT] = others_likelihood(line, turn.seat)
    turn.odds[_RIVAL_WEIGHT] = others_likelihood(line, turn.rival)
    line.likelihood[turn.seat] *= turn.played[turn.signal] / turn.odds[_SAMPLED]
    return turn.signal


@subroutine
def learn(nodes: Nodes, line: Line, depth: int, learners: int, known: int, tuning: Tuning) -> int:
    """Carry `line.values` back over one turn, and update its regrets.

    The game has put the values of the sampled signal's actions in `line.by_action`. `known` is the
    set of seats whose values hold for the turn after this one; the result is the set for this one.
    """
    turn: Turn = line.turns[depth]
    if learners >> turn.seat & 1:
        _price_actions(nodes, turn, line, known >> turn.seat & 1 == 1, tuning)
        _update_regrets(nodes, turn, line, line.policy[depth], tuning)
    if turn.rival >= 0:
        if learners >> turn.rival & 1:
            _price_for_rival(
                nodes, turn, line.values[turn.rival], known >> turn.rival & 1 == 1, tuning
            )
        return known | turn.live
    # With no running means for them, the others can learn nothing from a move made to explore.
    return (known & ~turn.live if turn.explored else known) | 1 << turn.seat


@inlined
def others_likelihood(line: Line, seat: int) -> float:
    weight = 1.0
    for other in range(len(line.likelihood)):
        if other != seat:
            weight *= line.likelihood[other]
    return max(weight, _LEAST_WEIGHT)


@inlined
def _match_regrets(nodes: Nodes, regrets: Singles, turn: Turn, line: Line, policy: Singles) -> None:
    width, totals = nodes.width[turn.node], line.totals
    totals[:width] = 0
    for action in range(MAX_ACTIONS):
        if turn.legal >> action & 1:
            regret, chance = regrets[row(nodes, turn.node, action)], policy[action]
            for bucket in range(width):
                chance[bucket] = max(regret[bucket], _TINY)
                totals[bucket] += chance[bucket]
    for action in range(MAX_ACTIONS):
        if turn.legal >> action & 1:
            chance = policy[action]
            for bucket in range(width):
                chance[bucket] /= totals[bucket]


@inlined
def _sample(turn: Turn, explore: float, key: int, depth: int) -> None:
    total = 0.0
    for signal in range(MAX_ACTIONS):
        total += turn.played[signal]
    for signal in range(MAX_ACTIONS):
        turn.played[signal] /= total
    turn.explored = uniform(key, 2 * depth) < explore
    roll, even = uniform(key, 2 * depth + 1), 1 / count(turn.uncertain)
    for signal in range(MAX_ACTIONS):
        chance = even * (turn.uncertain >> signal & 1) if turn.explored else turn.played[signal]
        if chance > 0 and roll >= 0:
            turn.signal = signal
        roll -= chance
    by_exploring = explore * even * (turn.uncertain >> turn.signal & 1)
    turn.odds[_SAMPLED] = (1 - explore) * turn.played[turn.signal] + by_exploring


@inlined
def _price_actions(nodes: Nodes, turn: Turn, line: Line, known: bool, tuning: Tuning) -> None:
    correction = np.float32(min(1 / turn.odds[_SAMPLED], tuning.correction))
    for action in range(MAX_ACTIONS):
        if turn.legal >> action & 1:
            mean, value = nodes.own_value[row(nodes, turn.node, action)], line.by_action[action]
            if known and turn.signal_of[action] == turn.signal:
                rate = _rate(nodes.tried[turn.node, 0], action, turn.odds[_OWN_WEIGHT], tuning)
                for bucket in range(len(mean)):
                    surprise = value[bucket] - mean[bucket]
                    value[bucket] = mean[bucket] + correction * surprise
                    mean[bucket] += rate * surprise
            else:
                for bucket in range(len(mean)):
                    value[bucket] = mean[bucket]


@inlined
def _update_regrets(nodes: Nodes, turn: Turn, line: Line, policy: Singles, tuning: Tuning) -> None:
    width, expected = nodes.width[turn.node], line.values[turn.seat]
    expected[:width] = 0
    for action in range(MAX_ACTIONS):
        if turn.legal >> action & 1:
            chance, value = policy[action], line.by_action[action]
            for bucket in range(width):
                expected[bucket] += chance[bucket] * value[bucket]
    nodes.visits[turn.node] += 1
    gains = _fading(nodes.visits[turn.node], 1.0)
    losses = _fading(nodes.visits[turn.node], tuning.forgive)
    weight = turn.odds[_OWN_WEIGHT]
    for action in range(MAX_ACTIONS):
        if turn.legal >> action & 1:
            regret, value = nodes.regret[row(nodes, turn.node, action)], line.by_action[action]
            for bucket in range(width):
                faded = regret[bucket] * (gains if regret[bucket] > 0 else losses)
                regret[bucket] = faded + weight * (value[bucket] - expected[bucket])


@inlined
def _price_for_rival(nodes: Nodes, turn: Turn, value: Singles, known: bool, tuning: Tuning) -> None:
    """The rival may be a draw ahead, and so in the next round's buckets, which are never more."""
    mean = nodes.rival_value[row(nodes, turn.node, turn.signal)]
    rate = trust = _ZERO
    if known:
        rate = _rate(nodes.tried[turn.node, 1], turn.signal, turn.odds[_RIVAL_WEIGHT], tuning)
        # The sum below reads the mean after this update, which has part of the surprise in it.
        trust = turn.played[turn.signal] * (np.float32(1) / turn.odds[_SAMPLED] - rate)
    for bucket in range(len(mean)):
        surprise = value[bucket] - mean[bucket]
        mean[bucket] += rate * surprise
        value[bucket] = trust * surprise
    for signal in range(MAX_ACTIONS):
        if turn.played[signal] > 0:
            mean, played = nodes.rival_value[row(nodes, turn.node, signal)], turn.played[signal]
            for bucket in range(len(mean)):
                value[bucket] += played * mean[bucket]


@inlined
def _rate(tried: Singles, action: int, weight: float, tuning: Tuning) -> np.float32:
    tried[action] = (1 - tuning.recency) * tried[action] + weight
    return np.float32(weight / tried[action])


@inlined
def _fading(visits: float, power: float) -> np.float32:
    """Scaling by this at every visit weights the past as time to `power`."""
    return np.float32(visits / (visits + power))
