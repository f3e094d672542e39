"""The re-solver, on last rounds whose answer is known on paper."""

import numpy as np
import pytest
from archie.cfr.endgame import solving, tree
from archie.cfr.endgame.drawing import WORK
from archie.search.profile import listed

import archie
from archie.cards.masks import mask_of
from archie.game.engine.state import CALL, FOLD
from archie.policies.menu import new_menu

NUTS, AIR, CATCHER = "AcKcQcJcTc", "Kd9d7h4h2d", "QsQh8s6s3h"


def mask(text):
    return mask_of(archie.parse_cards(text))


def solve(first, second, pot, stack=1000, round_=3, **rules):
    rules = archie.Rules(**rules)
    deal = archie.Deal(rules, [stack + 10] * 2, seed=1, carried_in=pot - 20)
    while deal.round < round_:
        deal.discard() if deal.drawing else deal.check_or_call()
    nodes = tree.grow(deal.view(None).state, [], tree.MOST_BETS)
    hands = tuple(np.array([mask(hand) for hand in hands]) for hands in (first, second))
    return solving.solve(rules, nodes, hands, 2e-5, 3e5)


def play(solved, line, hand):
    node, menu = 0, new_menu()
    for move in line:
        node = tree.child_after(solved.solution.nodes.view(np.recarray), node, move)
    solving.solved_moves(solved.solution, node, mask(hand), np.zeros(WORK, np.float32), menu)
    return listed(menu)


@pytest.mark.parametrize("pot", [40, 100, 300])
def test_nuts_or_nothing_against_a_bluff_catcher(pot):
    """The bluffs make a call break even, and the calls make a bluff break even."""
    solved = solve([NUTS, AIR], [CATCHER], pot)
    assert play(solved, [], NUTS)[20] == pytest.approx(1, abs=0.01)
    assert play(solved, [], AIR)[20] == pytest.approx(20 / (pot + 20), abs=0.005)
    assert play(solved, [20], CATCHER)[CALL] == pytest.approx(pot / (pot + 20), abs=0.01)
    assert solved.values[0] == pytest.approx(pot / 2 * (1 + 20 / (pot + 20)), abs=0.02)
    assert sum(solved.values) == pytest.approx(pot)
    assert solved.exploitability < pot / 2000


def test_with_too_few_bluffs_to_go_round_the_catcher_folds():
    solved = solve([NUTS] * 19 + [AIR], [CATCHER], 100)
    assert play(solved, [20], CATCHER)[FOLD] == pytest.approx(1, abs=0.01)
    assert solved.values[0] == pytest.approx(100, abs=0.05)


def test_in_no_limit_the_polar_range_moves_in():
    solved = solve([NUTS, AIR], [CATCHER], 100, stack=300, betting="no-limit")
    assert play(solved, [], NUTS)[300] == pytest.approx(1, abs=0.02)
    assert solved.values[0] == pytest.approx(50 * (1 + 300 / 400), abs=0.1)


def test_a_sure_high_and_a_sure_low_split_the_pot():
    assert solve([NUTS], ["7d5h4h3d2s"], 100).values == pytest.approx((50, 50), abs=0.02)


def test_a_card_that_one_player_holds_is_not_in_the_other_range():
    assert solve([NUTS, AIR], ["AcQh8s6sQs"], 100).values[0] == pytest.approx(0, abs=0.05)
    with pytest.raises(archie.ArchieError, match="shares a card"):
        solve([NUTS], [NUTS], 100)


def test_all_in_a_low_draw_is_worth_its_outs_and_the_royal_stands():
    """Throwing the king leaves 16 lows, an ace, five, six or eight, among 48 cards."""
    solved = solve([NUTS], ["7d4h3d2sKh"], 120, stack=1, round_=2)
    assert solved.values[1] == pytest.approx(60 * 16 / 48, abs=0.7)
    assert play(solved, [CALL, CALL], NUTS)[0] > 0.1
    assert play(solved, [1, CALL, 0], "7d4h3d2sKh")[mask("Kh")] == pytest.approx(1, abs=0.01)
