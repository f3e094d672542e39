import pytest
from asking import WSOP, chances, situation

import archie
from archie import CheckOrCall, Deal, Discard, Fold, Rules
from archie.policies.shipped import FOLDER, GAMES
from archie.policies.situation import NOWHERE
from archie.solver import arena


def test_the_shipped_strategies_fit_in_30_mb_and_say_how_they_were_made():
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) <= 30_000_000
    for rules in GAMES.values():
        for seats in (2, 7):
            origin = archie.bots.load("expert", rules).strategy(seats).origin
            assert (origin.rules, origin.players) == (rules, seats)
            assert f"--sweeps {origin.iterations}" in origin.command


@pytest.mark.parametrize(
    ("rules", "seats", "least"),
    [
        (WSOP, 2, 40),
        (Rules.preset("barge"), 2, 20),
        (Rules.preset("pagat"), 2, 20),
        (Rules.preset("barge", cap=None), 2, 20),
        (Rules(limping=False, small_blind=10, big_blind=20, small_bet=20, big_bet=40), 2, 0),
        (WSOP, 3, 20),
        (WSOP, 6, 20),
        pytest.param(Rules.preset("barge"), 6, 20, marks=pytest.mark.thorough),
        pytest.param(WSOP, 7, 0, marks=pytest.mark.thorough),
    ],
)
def test_it_beats_basic_on_and_off_its_own_game(rules, seats, least):
    match = arena.play(["expert", *["basic"] * (seats - 1)], rules, hands=60_000 * seats, seed=11)
    assert match.players[0].mbb_per_hand - match.players[0].ci95 > least


@pytest.mark.parametrize(
    ("other", "stack", "hands"),
    [("caller", None, 60_000), ("random", None, 60_000), ("basic", 60, 1_000_000)],
)
def test_it_wins_against_odd_play_and_with_short_stacks(other, stack, hands):
    first = arena.play(["expert", other], WSOP, hands=hands, seed=12, stack=stack).players[0]
    assert first.mbb_per_hand > first.ci95


def test_heads_up_its_own_play_seldom_leaves_the_graph():
    """The rarest lines are left to the rules of thumb."""
    bot, found = archie.bots.load("expert", WSOP, 1), []
    for seed in range(300):
        deal = Deal(WSOP, [1000, 1000], seed=seed)
        while deal.to_act is not None:
            found.append(situation(deal))
            deal.apply(bot.act(deal.view(deal.to_act)))
    assert found.count(NOWHERE) < 0.01 * len(found)


def test_play_is_in_the_graph_after_a_raising_war():
    deal = Deal(WSOP, [1000, 1000], seed=1)
    for _ in range(12):
        deal.raise_to(deal.raise_range[0])
    deal.check_or_call()
    assert deal.drawing and situation(deal) != NOWHERE


def test_the_button_is_the_button_at_any_table_size():
    found = set()
    for seats in range(3, 8):
        deal = Deal(WSOP, [500] * seats, seed=1)
        while deal.to_act != seats - 1:
            deal.fold()
        found.add(situation(deal))
    assert len(found) == 1 and NOWHERE not in found


def test_it_plays_the_obvious_hands():
    def first_in(hand):
        return chances(Deal(WSOP, [500] * 6, hands=[None, None, hand, None, None, None], seed=1))

    assert first_in("KcJd8h4s2d") == {Fold(): 1.0}
    assert Fold() not in first_in("AcAdAh7s2d")
    deal = Deal(WSOP, [500] * 2, hands=["5c4d3h2sAc", "KcKd9h7s2d"])
    deal.raise_to(20)
    deal.apply(CheckOrCall())
    assert chances(deal) == {Discard(): 1.0}


@pytest.mark.parametrize("change", [{"high_qualifier": "JJ"}, {"betting": "no-limit"}, {"ante": 2}])
def test_under_other_rules_it_plays_as_basic_and_says_so(change):
    rules = WSOP.replace(**change)
    view = Deal(rules, [500] * 2, seed=2).view(1)
    expert = archie.bots.load("expert", rules)
    assert "plays as basic" in expert.notice
    assert expert.chances(view) == archie.bots.load("basic", rules).chances(view)
    assert archie.bots.load("expert", WSOP).notice is None
