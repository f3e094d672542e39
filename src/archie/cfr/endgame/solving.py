"""Solve an endgame to a given exploitability, and play from the solution with any hand."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import AnyRecords, Float32s, Ints, Records
from archie.cards.classes import classes_of, picked, suit_class
from archie.cards.masks import FULL_DECK, count
from archie.cards.randomness import pick_cards
from archie.cfr.endgame import drawing, passes
from archie.cfr.endgame.drawing import NO_PLACER, PLANS, Placer
from archie.cfr.endgame.finals import both_dealt, final_buckets
from archie.cfr.endgame.passes import FOLLOW, LEARN, RESPOND, Game, Learning, Visits
from archie.cfr.endgame.tree import DRAWS, FOLDS, NODE, TreeNode
from archie.errors import ArchieError
from archie.game.rules import Rules
from archie.kernel import inlined, kernel
from archie.policies.menu import Menu, offer
from archie.values.draws import Patterns
from archie.values.field import field

_DRAWING_BUCKETS = 128
# Bands of final hands: with a draw to come, and in the last round itself.
_ROUGH_BANDS, _FINE_BANDS = 36, 120
# Every bucket keeps a trace of both ranges, so that the average strategy has a play for it.
_TRACE = 1e-6
_FIRST_CHECK, _CHECK_GROWTH = 40, 1.25


class Solution(NamedTuple):
    """Both players' strategies."""

    nodes: AnyRecords
    chances: Float32s
    """From each node's start: a row of buckets for each action."""
    placer: Placer
    """For hands with a draw to come."""
    final: NDArray[np.uint16]
    """The bucket of each class of final hand."""
    finals: int
    """How many final buckets there are."""


NO_SOLUTION = Solution(np.zeros(0, NODE), np.zeros(0, np.float32), NO_PLACER, NO_PLACER.final, 0)


class Solved(NamedTuple):
    solution: Solution
    values: tuple[float, float]
    """The chips that each player takes from the pot, net of further bets."""
    exploitability: float
    """The mean of what each would gain, in chips, by a best response in the same buckets."""
    iterations: int


def solve(
    rules: Rules, nodes: Records, hands: tuple[Ints, Ints], target: float, most_work: float
) -> Solved:
    """Solve a tree for two lists of equally likely hands, to `target` parts of the pot.

    It stops short of that after `most_work` visits to a node.
    """
    game, placer, final = _game(rules, nodes, hands)
    rows = np.where(nodes["role"] == DRAWS, PLANS, nodes["children"]) * (nodes["role"] < FOLDS)
    cells = rows * np.where(nodes["drawn"] >> nodes["actor"] & 1, *game.odds.shape[:0:-1])
    nodes["start"] = np.cumsum(cells) - cells
    tables, visits = Learning(*np.zeros((3, cells.sum()), np.float32)), passes.new_visits(game)
    passes.normalise(game, tables.regret, tables.strategy, visits.value[0])
    average, pot = tables._replace(strategy=np.empty_like(tables.strategy)), nodes["pot"][0]
    iteration, work, check = 0, 0, float(_FIRST_CHECK)
    while True:
        iteration += 1
        work += sum(passes.traverse(game, tables, visits, p, LEARN, iteration) for p in range(2))
        if iteration >= check or work >= most_work:
            check *= _CHECK_GROWTH
            passes.normalise(game, tables.average, average.strategy, visits.value[0])
            gain = (sum(_value(game, average, visits, p, RESPOND) for p in range(2)) - pot) / 2
            if gain <= target * pot or work >= most_work:
                break
    first = _value(game, average, visits, 0, FOLLOW)
    solution = Solution(nodes, average.strategy, placer, final, game.odds.shape[2])
    return Solved(solution, (first, float(pot - first)), float(max(gain, 0)), iteration)


def then(earlier: Solution, last_round: Solution) -> Solution:
    """One solution for a hand in its last round: `earlier`'s nodes, and then `last_round`'s.

    Only those of the first that come before the last round are any use.
    """
    nodes = np.concatenate((earlier.nodes, last_round.nodes))
    nodes["start"][len(earlier.nodes) :] += len(earlier.chances)
    chances = np.concatenate((earlier.chances, last_round.chances))
    return last_round._replace(nodes=nodes, chances=chances, placer=earlier.placer)


@inlined
def solved_moves(solution: Solution, index: int, hand: int, work: Float32s, menu: Menu) -> None:
    """Fill `menu` with what `hand` does at a node. `work` is `drawing.WORK` long."""
    node: TreeNode = solution.nodes[index]
    placer, placed = solution.placer, 0
    if node.drawn >> node.actor & 1:
        width, bucket = solution.finals, int(solution.final[suit_class(hand)])
    else:
        placed = drawing.place(placer, suit_class(hand), work)
        width, bucket = len(placer.centres), drawing.bucket_of(placed)
    menu.length = 0
    for action in range(passes.actions_at(node)):
        chance = solution.chances[node.start + action * width + bucket]
        if node.role != DRAWS:
            offer(menu, solution.nodes[index + node.first + action].move, chance)
        elif chance > 1e-6:
            offer(menu, hand ^ picked(hand, drawing.keep_of(placed, action)), chance)


def _game(
    rules: Rules, nodes: Records, hands: tuple[Ints, Ints]
) -> tuple[Game, Placer, NDArray[np.uint16]]:
    both = np.concatenate(hands)
    classes, fit = classes_of(both), np.zeros((0, 0, 0), np.float32)
    if nodes["drawn"][0]:
        finals = final_buckets(rules, classes, _FINE_BANDS)
        placer = NO_PLACER
        buckets = finals.of_class[classes].astype(np.intp)
        width = len(finals.share)
        odds, offered = np.zeros((0, 0, width), np.float32), np.zeros((0, 0), np.bool_)
    else:
        endings = both.copy()
        _draw_soundly(field(rules).values.keep[1], endings)
        finals = final_buckets(rules, classes_of(endings), _ROUGH_BANDS)
        width = _DRAWING_BUCKETS
        placer, buckets, odds = drawing.drawing_buckets(finals, classes, classes_of(endings), width)
        offered = drawing.plans_offered(placer, odds)
    first, second = np.split(buckets, [len(hands[0])])
    ranges = np.array([np.bincount(each, minlength=width) / len(each) for each in (first, second)])
    share = np.array([finals.share.T] * 2)
    if nodes["drawn"][0]:
        fitting = both_dealt(hands, (first, second), width)
        if not fitting.any():
            raise ArchieError("the two ranges cannot be dealt together: every pair shares a card")
        fit = np.array([fitting.T, fitting])
        share *= fit
    return (
        Game(nodes, (ranges + _TRACE).astype(np.float32), odds, offered, share, fit),
        placer,
        finals.of_class,
    )


def _value(game: Game, tables: Learning, visits: Visits, player: int, mode: int) -> float:
    passes.traverse(game, tables, visits, player, mode, 0)
    mine, theirs = game.ranges[[player, 1 - player]].astype(np.float64)
    deals = theirs @ game.fit[player] @ mine if len(game.fit) else mine.sum() * theirs.sum()
    return float(visits.value[0, : len(mine)] @ mine / deals)


@kernel
def _draw_soundly(keep: Patterns, hands: Ints) -> None:
    for index, hand in enumerate(hands):
        kept = picked(hand, keep[suit_class(hand)])
        hands[index] = kept | pick_cards(FULL_DECK ^ hand, 5 - count(kept), index)
