"""One player's pass over an endgame's tree: the other's range goes down, and values come up.

This is CFR+ for all hands at once. It knows no rules: only the tree and a few tables of odds.
"""

from typing import NamedTuple

import numpy as np

from archie.arrays import AnyRecords, Flags, Float32s, Ints
from archie.cfr.endgame.drawing import PLAN_DRAWS, PLANS
from archie.cfr.endgame.tree import DRAWS, FOLDS, SHOWS, TreeNode
from archie.cfr.vectors import add, assign, dot, total
from archie.kernel import inlined, kernel, subroutine

LEARN, FOLLOW, RESPOND = range(3)
"""What the player does: follow the strategy and add to its regrets, only follow it, or take the
best action with every hand."""

_TINY = np.float32(1e-20)
_NEVER = np.float32(-1e15)
# A line that less of the range than this takes is not followed.
_NOBODY = 1e-9


class Game(NamedTuple):
    nodes: AnyRecords
    ranges: Float32s
    """By player and bucket, at the root."""
    odds: Float32s
    """By plan and drawing bucket: the chance of each final bucket."""
    offered: Flags
    """By plan and drawing bucket."""
    share: Float32s
    """By player, the other's final bucket and the player's: the share of the pot, times `fit`."""
    fit: Float32s
    """The same way: the chance that both can be dealt. Empty where cards are not removed."""


class Learning(NamedTuple):
    """From each node's start: a row of buckets for each action."""

    strategy: Float32s
    regret: Float32s
    average: Float32s


class Visits(NamedTuple):
    """The nodes that a pass reaches, parents first. A line that the other never takes is cut."""

    node: Ints
    first: Ints
    """The visit to its first child. The others' follow."""
    reach: Float32s
    """The other's range, scaled by how likely that player is to come this way."""
    value: Float32s
    by_action: Float32s


def new_visits(game: Game) -> Visits:
    size, width = len(game.nodes) + 1, max(game.odds.shape[1:])
    actions = max(PLANS, game.nodes["children"].max())
    rows = (np.empty((number, width), np.float32) for number in (size, size, actions))
    return Visits(*np.zeros((2, size), np.int64), *rows)


@kernel(fastmath=True)
def traverse(
    game: Game, tables: Learning, visits: Visits, player: int, mode: int, iteration: int
) -> int:
    """Leave the player's values at the root in `visits.value[0]`. Returns the nodes visited."""
    assign(visits.reach[0, : game.ranges.shape[1]], 1.0, game.ranges[1 - player])
    at, number = 0, 1
    while at < number:
        visits.first[at] = number
        node: TreeNode = game.nodes[visits.node[at]]
        if node.role < FOLDS:
            weight = float(iteration) ** 3 if mode == LEARN else 0.0
            number = _descend(game, tables, visits, at, number, player, weight)
        at += 1
    visits.first[number] = number
    for at in range(number - 1, -1, -1):
        node = game.nodes[visits.node[at]]
        value = visits.value[at, : _width(game, node, player)]
        value[:] = 0
        if node.role >= FOLDS:
            _pay(game, node, player, visits.reach[at, : _width(game, node, 1 - player)], value)
        elif node.actor != player:
            for child in range(visits.first[at], visits.first[at + 1]):
                add(value, 1.0, visits.value[child])
        else:
            _value_actions(game, node, visits, visits.first[at], len(value))
            _choose(tables, node, visits.by_action, mode, value)
    return number


@kernel(fastmath=True)
def normalise(game: Game, weights: Float32s, strategy: Float32s, totals: Float32s) -> None:
    """Play each action in proportion to its weight, at every node."""
    for node in game.nodes:
        if node.role < FOLDS:
            _match(node, weights, strategy, totals[: _width(game, node, node.actor)])


@inlined
def actions_at(node: TreeNode) -> int:
    return PLANS if node.role == DRAWS else node.children


@inlined
def _width(game: Game, node: TreeNode, player: int) -> int:
    return int(game.odds.shape[2] if node.drawn >> player & 1 else game.odds.shape[1])


@inlined
def _row(node: TreeNode, action: int, width: int) -> slice:
    return slice(node.start + action * width, node.start + (action + 1) * width)


@inlined
def _descend(
    game: Game, tables: Learning, visits: Visits, at: int, number: int, player: int, weight: float
) -> int:
    """Add visits to a node's children, and the other's play there to its average."""
    index = visits.node[at]
    node: TreeNode = game.nodes[index]
    reach = visits.reach[at, : _width(game, node, 1 - player)]
    for child in range(node.children):
        visits.node[number], after = index + node.first + child, visits.reach[number]
        if node.actor == player:
            assign(after[: len(reach)], 1.0, reach)
            number += 1
        elif node.role == DRAWS:
            after[:] = 0
            taking, taken = visits.by_action[0, : len(reach)], 0.0
            for plan in range(PLANS):
                if PLAN_DRAWS[plan] == child:
                    taken += _take(tables, node, plan, reach, weight, taking)
                    for bucket in range(len(taking)):
                        if taking[bucket]:
                            add(
                                after[: game.odds.shape[2]], taking[bucket], game.odds[plan, bucket]
                            )
            number += taken > _NOBODY
        else:
            number += _take(tables, node, child, reach, weight, after[: len(reach)]) > _NOBODY
    return number


@inlined
def _take(
    tables: Learning, node: TreeNode, action: int, reach: Float32s, weight: float, taking: Float32s
) -> float:
    """Fill in the range that takes an action, and return its size."""
    chance = tables.strategy[_row(node, action, len(reach))]
    for bucket in range(len(taking)):
        taking[bucket] = reach[bucket] * chance[bucket]
    add(tables.average[_row(node, action, len(reach))], weight, taking)
    return float(total(taking))


@inlined
def _pay(game: Game, node: TreeNode, player: int, reach: Float32s, value: Float32s) -> None:
    """The chips that each hand takes from the pot, less those that it added."""
    sure = (node.pot if node.role == FOLDS and node.actor != player else 0) - node.spent[player]
    if not len(game.fit):
        value[:] = sure * total(reach)
    if len(game.fit) or node.role == SHOWS:
        for theirs in range(len(reach)):
            if reach[theirs]:
                if len(game.fit):
                    add(value, sure * reach[theirs], game.fit[player, theirs])
                if node.role == SHOWS:
                    add(value, node.pot * reach[theirs], game.share[player, theirs])


@inlined
def _value_actions(game: Game, node: TreeNode, visits: Visits, first: int, width: int) -> None:
    for action in range(actions_at(node)):
        value = visits.by_action[action, :width]
        if node.role == DRAWS:
            after = visits.value[first + PLAN_DRAWS[action]]
            for bucket in range(width):
                is_offered = game.offered[action, bucket]
                value[bucket] = dot(game.odds[action, bucket], after) if is_offered else _NEVER
        else:
            assign(value, 1.0, visits.value[first + action])


@inlined
def _choose(
    tables: Learning, node: TreeNode, by_action: Float32s, mode: int, value: Float32s
) -> None:
    if mode == RESPOND:
        value[:] = -1e30
    for action in range(actions_at(node)):
        chance, worth = tables.strategy[_row(node, action, len(value))], by_action[action]
        if mode == RESPOND:
            for bucket in range(len(value)):
                value[bucket] = max(value[bucket], worth[bucket])
        else:
            for bucket in range(len(value)):
                value[bucket] += chance[bucket] * worth[bucket] if worth[bucket] > _NEVER else 0
    if mode == LEARN:
        for action in range(actions_at(node)):
            regret, worth = tables.regret[_row(node, action, len(value))], by_action[action]
            for bucket in range(len(value)):
                gained = regret[bucket] + worth[bucket] - value[bucket]
                regret[bucket] = max(gained, np.float32(0))
        _match(node, tables.regret, tables.strategy, by_action[0, : len(value)])


@subroutine
def _match(node: TreeNode, weights: Float32s, strategy: Float32s, totals: Float32s) -> None:
    """With no weight on any action, a hand takes them all alike."""
    totals[:] = 0
    for action in range(actions_at(node)):
        add(totals, 1.0, weights[_row(node, action, len(totals))])
    alike = np.float32(1 / actions_at(node))
    for action in range(actions_at(node)):
        weight = weights[_row(node, action, len(totals))]
        chance = strategy[_row(node, action, len(totals))]
        for bucket in range(len(totals)):
            chance[bucket] = weight[bucket] / totals[bucket] if totals[bucket] > _TINY else alike
