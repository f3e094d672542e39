"""The solver, on late rounds whose answer is known on paper."""

import pytest
from textbook import AIR, CATCHER, NUTS, always, exploitability, game, moves, values

import archie
from archie.cards.masks import mask_of
from archie.game.engine.state import CALL, FOLD

POLAR, BETTER_CATCHER = [NUTS, AIR], "TcTdTh5c5d"
NO_LIMIT = archie.Rules(betting="no-limit")


@pytest.mark.parametrize("pot", [40, 100, 300])
def test_nuts_or_nothing_against_a_bluff_catcher(pot):
    """The bluffs make a call break even, and the calls make a bluff break even."""
    play = game([POLAR, [CATCHER]], pot)
    assert moves(play, [], NUTS)[20] == pytest.approx(1, abs=0.01)
    assert moves(play, [], AIR)[20] == pytest.approx(20 / (pot + 20), abs=0.01)
    assert moves(play, [20], CATCHER)[CALL] == pytest.approx(pot / (pot + 20), abs=0.01)
    assert values(play)[0] == pytest.approx(pot / 2 * (1 + 20 / (pot + 20)), abs=0.02)
    assert sum(values(play)) == pytest.approx(pot, abs=0.02)
    assert exploitability(play) < pot / 2000


def test_with_too_few_bluffs_to_go_round_the_catcher_folds():
    play = game([[NUTS] * 19 + [AIR], [CATCHER]], 100)
    assert moves(play, [20], CATCHER)[FOLD] == pytest.approx(1, abs=0.01)
    assert values(play)[0] == pytest.approx(100, abs=0.05)


@pytest.mark.parametrize(("betting", "bet"), [("no-limit", 300), ("pot-limit", 100)])
def test_a_polar_range_bets_all_that_it_may(betting, bet):
    play = game([POLAR, [CATCHER]], 100, 300, rules=archie.Rules(betting=betting))
    assert moves(play, [], NUTS)[bet] == pytest.approx(1, abs=0.02)
    assert moves(play, [], AIR)[bet] == pytest.approx(bet / (100 + bet), abs=0.02)
    assert values(play)[0] == pytest.approx(50 * (1 + bet / (100 + bet)), abs=0.1)


def test_a_bet_is_priced_at_what_a_short_stack_can_call():
    play = game([POLAR, [CATCHER]], 100, [1000, 5])
    (bet,) = set(moves(play, [], AIR)) - {CALL}
    assert moves(play, [], AIR)[bet] == pytest.approx(5 / 105, abs=0.01)
    assert moves(play, [bet], CATCHER)[CALL] == pytest.approx(100 / 105, abs=0.01)


def test_a_bet_of_an_unusual_size_is_called_often_enough_that_bluffs_do_not_pay():
    """The best size is all-in. No other may do better, with the nuts or with nothing."""
    play = game([POLAR, [CATCHER]], 100, 300, rules=NO_LIMIT)
    for bet in (17, 170):
        calls = moves(play, [bet], CATCHER)[CALL]
        assert 100 * (1 - calls) - bet * calls < 2
        assert bet * calls < 300 * 100 / 400 + 2


def test_three_ways_the_better_catcher_does_all_the_calling():
    play = game([POLAR, [CATCHER], [BETTER_CATCHER]], 120)
    assert moves(play, [], AIR)[20] == pytest.approx(20 / 140, abs=0.02)
    assert moves(play, [20], CATCHER)[FOLD] == pytest.approx(1, abs=0.01)
    assert moves(play, [20, FOLD], BETTER_CATCHER)[CALL] == pytest.approx(120 / 140, abs=0.03)
    assert values(play) == pytest.approx([60 * (1 + 1 / 7), 0, 60 * (1 - 1 / 7)], abs=0.2)


def test_a_bluff_is_for_the_side_pot_alone():
    """The third player is all-in, and takes the main pot of 300 unless the nuts do."""
    play = game([POLAR, [CATCHER], [BETTER_CATCHER]], [120, 120, 100], [1000, 1000, 0])
    assert moves(play, [], AIR)[20] == pytest.approx(20 / 60, abs=0.03)
    assert moves(play, [20], CATCHER)[CALL] == pytest.approx(40 / 60, abs=0.03)
    assert values(play) == pytest.approx([150 + 20 * 4 / 3, 20 * 2 / 3, 150], abs=0.2)


def test_a_sure_high_and_a_sure_low_split_the_pot():
    assert values(game([[NUTS], ["7d5h4h3d2s"]], 100)) == pytest.approx([50, 50], abs=0.02)


def test_a_card_that_one_player_holds_is_not_in_the_other_range():
    assert values(game([POLAR, ["AcQh8s6sQs"]], 100))[0] == pytest.approx(0, abs=0.05)


@pytest.mark.parametrize(
    ("mark", "line", "hand", "move", "value"),
    [
        ({0: {"style": "never-bluffs"}}, [20], CATCHER, FOLD, 50),
        ({0: {"locks": [always((0, 0, 1))]}}, [20], CATCHER, CALL, 50),
        ({1: {"locks": [always((1, 0, 0), facing_bet=True)]}}, [], AIR, 20, 100),
        ({1: {"locks": [always((0, 1, 0), facing_bet=True)]}}, [], AIR, CALL, 60),
    ],
    ids=["never bluffs", "always bets", "always folds", "always calls"],
)
def test_a_style_or_a_lock_is_answered(mark, line, hand, move, value):
    play = game([POLAR, [CATCHER]], 100, marks=mark)
    assert moves(play, line, hand)[move] == pytest.approx(1, abs=0.01)
    assert values(play)[0] == pytest.approx(value, abs=0.1)


def test_all_in_a_low_draw_is_worth_its_outs_and_the_royal_stands():
    """Throwing the king leaves 15 lows, an ace, five, six or eight, among 42 cards."""
    royal, draw = "AcKcQcJcTc", "7d4h3d2sKh"
    play = game([[royal], [draw]], 120, 1, round_=2)
    assert values(play)[1] == pytest.approx(60 * 15 / 42, abs=0.7)
    assert moves(play, [CALL, CALL], royal)[0] == 1
    king = mask_of(archie.parse_cards("Kh"))
    assert moves(play, [1, CALL, 0], draw)[king] == pytest.approx(1, abs=0.01)
