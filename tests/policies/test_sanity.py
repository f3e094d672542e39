"""Plays that no sound player makes. The trained tables and the rules of thumb must avoid them."""

import dataclasses

import numpy as np
import pytest
from asking import ANTE, NO_LIMIT, WSOP, chances, spot

from archie import CheckOrCall, Discard, Fold, RaiseTo, Rules, bots, evaluate_many, parse_cards

both = pytest.mark.parametrize("level", ["basic", "expert"])
ANTE_ONLY = WSOP.replace(ante=2, small_blind=0, big_blind=0)


def raising(mix):
    return sum(chance for action, chance in mix.items() if isinstance(action, RaiseTo))


@both
@pytest.mark.parametrize(
    ("stacks", "rules", "seed", "line"),
    [
        (
            [81, 21, 112, 148, 115, 52],
            WSOP,
            408,
            "c c c c c r20 c c c c c Qs9h Qc QdJhTs 6h5c Jc8d8c KhJsTc c r1 f c c c",
        ),
        (6, WSOP, 830, "r c c r c c c c c QdJs3c Qs Ts KhTh8s JdTd8h 2h c c c c c r c c"),
        (
            [158, 78, 83, 111, 52, 100],
            WSOP,
            1050,
            "c c c c c c KdTh8d Qc9h Tc8c2h KsJc Jh7d 9c c c c c c r",
        ),
        (4, ANTE, 110, "r c c c Qc2c 8h7d Jd6c Qh c c r c c c QsJs p 6s5d Td8s c r"),
        (4, ANTE, 468, "c c c c 8d3s KhTs 5s Kc8s r r c c"),
    ],
    ids=["one chip", "kings up", "trips", "trips with an ante", "a made eight"],
)
def test_a_live_hand_plays_on_at_long_odds(level, stacks, rules, seed, line):
    assert Fold() not in chances(spot(line, stacks, rules, seed), level)


@both
def test_the_size_of_a_bet_is_read(level):
    def facing(bet):
        line = f"r c d3 p c c d3 p c c d1 p {bet}"
        return chances(spot(line, rules=NO_LIMIT, hand=(1, "9s9d9cKh2d")), level)

    assert facing("r960") == {Fold(): 1.0}
    assert Fold() not in facing("r10")


@pytest.mark.parametrize("betting", ["no-limit", "pot-limit"])
def test_only_a_monster_plays_for_a_deep_stack(betting):
    def facing_a_war(hand):
        line = "r30 c d2 p r60 r240 r780"
        return chances(spot(line, rules=WSOP.replace(betting=betting), hand=(1, hand)))

    assert facing_a_war("KcJd8h4s2d") == facing_a_war("QcQd8h8s2d") == {Fold(): 1.0}
    assert Fold() not in facing_a_war("AcAdAhKsKd")


@both
def test_nobody_bluffs_at_an_all_in_player(level):
    line = "r c c d3 d3 p c c d3 d3 p c c d3 d3 p c"
    deep = spot("r c c d3 d3 p c c c d3 d3 p c c c d3 d3 p c c", 3, hand=(2, "KcJd8h4s2d"))
    short = spot(line, [20, 1000, 1000], hand=(2, "KcJd8h4s2d"))
    assert raising(chances(deep, "basic")) > 0
    assert chances(short, level) == {CheckOrCall(): 1.0}


def test_a_short_stack_counts_only_the_pot_that_it_can_win():
    """It would put in 100 to win 230. The other 1,780 is a side pot."""

    def facing_two_all_ins(hand):
        return chances(spot("c r1000 c", [1000, 1000, 110], NO_LIMIT, hand=(2, hand)))

    assert facing_two_all_ins("9c9dKhJs2d") == {Fold(): 1.0}
    assert facing_two_all_ins("AcAdAhKsKd") == {CheckOrCall(): 1.0}


def test_dead_money_widens_the_hands_that_open():
    def opens(rules):
        return sum(raising(chances(spot("", 6, rules, seed), "basic")) for seed in range(200))

    assert 25 < opens(WSOP) < opens(WSOP.replace(ante=3)) - 10 < 110


@both
@pytest.mark.parametrize(
    ("rules", "opening", "first", "junk"),
    [(ANTE_ONLY, {}, 0, CheckOrCall()), (WSOP, {"straddle": True}, 3, Fold())],
    ids=["ante only", "straddle"],
)
def test_other_forced_bets(level, rules, opening, first, junk):
    def first_in(hand):
        return chances(spot("", 6, rules, hand=(first, hand), **opening), level)

    assert raising(first_in("AcAdAh7s2d")) == 1
    assert first_in("KcJd8h4s2d") == {junk: 1.0}


def test_a_straddle_is_not_followed_as_a_hand_without_one():
    for seed in range(30):
        deal = spot("c c", 6, seed=seed, straddle=True)
        assert chances(deal) == chances(deal, "basic")


@pytest.mark.parametrize(
    ("hand", "thrown"), [("Ac2d3h4sKc", "Kc"), ("8c8d8hKsQd", "KsQd"), ("Ac2d3hKsKc", "KsKc")]
)
def test_draws_suit_777(hand, thrown):
    deal = spot("r c", rules=Rules.preset("777"), hand=(0, hand))
    assert chances(deal) == {Discard(thrown): 1.0}


def test_the_rules_of_thumb_break_a_rough_low_against_a_hand_that_raised_and_stood_pat():
    def draws(line):
        return chances(spot(line, hand=(1, "8c6d4h3s2d")), "basic")

    assert draws("r c d3 p c c d3 p c c d3") == {Discard(): 1.0}
    assert draws("r r c p") == {Discard("8c"): 1.0}


@both
@pytest.mark.parametrize(
    "hand", ["AdKdQdJdTd", "8h7h6h5h4h", "KsQsJsTs9s", "AsAdAhKsKd", "2s2d2h3s3d", "5c4d3h2sAc"]
)
@pytest.mark.parametrize("preset", ["wsop", "barge"])
@pytest.mark.parametrize(
    ("seats", "line"), [(2, "r c d3"), (2, "r r r c p p r c p"), (6, "f f f r f c d3")]
)
def test_a_monster_is_never_broken(level, hand, preset, seats, line):
    deal = spot(line, seats, Rules.preset(preset), hand=(seats - 1, hand))
    assert chances(deal, level) == {Discard(): 1.0}


@pytest.mark.parametrize(
    ("level", "hand"), [("basic", "Ah6d5c3c7d"), ("master", "Ah6d5c3c7d"), ("expert", "Ah2d5c3c7d")]
)
def test_a_made_seven_does_not_fold_to_a_raise_three_ways(level, hand):
    """The expert plays this rare line from a node that it shares, and gives up a 7-6 there."""
    view = spot("r f c f c c Jh8c 7h Qd p c c c r f r", 6, seed=489).view(2)
    view = dataclasses.replace(view, cards=parse_cards(hand))
    assert Fold() not in bots.load(level, WSOP).chances(view)


@both
@pytest.mark.parametrize(("seats", "line"), [(2, "r c"), (6, "r c c f f c"), (6, "c c f f c c")])
def test_a_hand_that_should_have_folded_still_draws(level, seats, line):
    for seed in range(150):
        deal = spot(line, seats, seed=seed)
        if not np.any(evaluate_many(np.array([deal.cards(deal.to_act)]), WSOP)):
            assert Discard() not in chances(deal, level)
