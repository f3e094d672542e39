"""Kuhn poker, whose value is known, is a last round: three hands, and one bet of half the pot."""

import itertools

import pytest
from textbook import exploitability, game, moves, values

from archie.game.engine.state import CALL

JACK, QUEEN, KING = HANDS = ["JcJd9h5s2c", "QcQdTh6s3c", "KcKd8h7s4c"]
BET = 20


@pytest.fixture(scope="module")
def kuhn():
    return game([HANDS, HANDS], 2 * BET, BET)


def chances(kuhn, line, move):
    return [moves(kuhn, line, hand)[move] for hand in HANDS]


def test_the_first_player_loses_an_eighteenth(kuhn):
    assert values(kuhn) / BET - 1 == pytest.approx([-1 / 18, 1 / 18], abs=1e-3)
    assert exploitability(kuhn) / BET < 2e-3


def test_it_bluffs_and_calls_as_theory_says(kuhn):
    assert chances(kuhn, [CALL], BET) == pytest.approx([1 / 3, 0, 1], abs=0.01)
    assert chances(kuhn, [BET], CALL) == pytest.approx([0, 1 / 3, 1], abs=0.01)
    jack, queen, king = chances(kuhn, [], BET)
    assert (queen, king) == pytest.approx((0, 3 * jack), abs=0.02)
    assert chances(kuhn, [CALL, BET], CALL) == pytest.approx([0, jack + 1 / 3, 1], abs=0.02)


def first_players_antes(opens, calls_a_late_bet, bets_behind, calls):
    """By the game's own rules. Each argument is a chance for each hand."""
    won = 0
    for mine, theirs in itertools.permutations(range(3), 2):
        sign = 1 if mine > theirs else -1
        bet = 2 * sign * calls[theirs] + 1 - calls[theirs]
        faced = 2 * sign * calls_a_late_bet[mine] - (1 - calls_a_late_bet[mine])
        checked = bets_behind[theirs] * faced + (1 - bets_behind[theirs]) * sign
        won += (opens[mine] * bet + (1 - opens[mine]) * checked) / 6
    return won


def test_no_reply_gains_more_than_a_trifle(kuhn):
    first = chances(kuhn, [], BET), chances(kuhn, [CALL, BET], CALL)
    second = chances(kuhn, [CALL], BET), chances(kuhn, [BET], CALL)
    replies = list(itertools.product(itertools.product((0, 1), repeat=3), repeat=2))
    assert max(first_players_antes(*reply, *second) for reply in replies) < -1 / 18 + 4e-3
    assert min(first_players_antes(*first, *reply) for reply in replies) > -1 / 18 - 4e-3
