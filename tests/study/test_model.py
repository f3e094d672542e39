"""Who knows what, and whether everyone draws well on it."""

import numpy as np
import pytest
from study.brute import best_play, cards, dead_but
from study.checks import disagreement, gains, questions

from archie import Rules
from archie.cards.masks import mask_of
from archie.study.advice import advise
from archie.study.equities import equity
from archie.study.model.equilibrium import habit
from archie.study.model.planner import Planner
from archie.study.spots import read_spot

QUICK = {"precision": 0.3, "seed": 1, "threads": 1}


def option(advice, keep):
    return next(option for option in advice.options if option.keep == keep)


def plans(*hands, draws=2, dead="", throw=""):
    spot = read_spot(hands, Rules(), draws, dead)
    return Planner(spot, 1).plans(mask_of(cards(throw)) if throw else None)


def same(ours, theirs):
    return np.array_equal(ours.tables, theirs.tables) and ours.odds == theirs.odds


def test_a_rough_eight_breaks_against_an_eight():
    spot = {"draws": 2, "dead": "Qs", **QUICK}
    advice = advise("2c4d6h7s8c", "made 8", **spot)
    assert advice.best.keep == "2c4d6h7s"
    assert 0.40 < advice.best.equity < 0.445
    assert "breaks" not in advice.opponents[0].policy[0]
    chosen = equity("2c4d6h7s8c", "made 8", **spot).players[0]
    assert chosen.equity == pytest.approx(advice.best.equity, abs=0.006)
    assert chosen.policy == advice.policy
    told = equity("pat:2c4d6h7s8c", "made 8", **spot).players[0]
    assert told.equity == pytest.approx(option(advice, "2c4d6h7s8c").equity, abs=0.03)
    stubborn = advise("2c4d6h7s8c", "pat:made 8", **spot)
    assert option(stubborn, "2c4d6h7s8c").equity == pytest.approx(0.126, abs=0.001)


@pytest.mark.parametrize("flush", ["flush", "AhJh9h5h3h"])
def test_nobody_breaks_a_flush_for_having_seen_a_full_house(flush):
    advice = advise("KcKdKh7s7c", flush, draws=1, **QUICK)
    assert advice.best.action == "stand pat"
    assert "draws" not in advice.opponents[0].policy[0]
    assert "breaks" not in advice.opponents[0].policy[0]
    assert option(advice, "KcKdKh").equity == pytest.approx(0.10, abs=0.015)


def test_a_good_seven_stands_against_a_seven():
    best = advise("2h3h4c6s7c", "made 7", draws=2, dead="Qs", **QUICK).best
    assert (best.action, best.equity) == ("stand pat", pytest.approx(0.409, abs=0.006))


@pytest.mark.parametrize("others", [["made 8"], ["9c9d", "low draw", "typical"]])
def test_no_plan_depends_on_a_hidden_hand_or_its_discards(others):
    low = plans("2c4d6h7s8c", *others, dead="Qs", throw="8c")
    high = plans("KcKdAhAsJs", *others, dead="3c3d5h", throw="Js")
    assert all(map(same, low[1:], high[1:]))


def test_each_draw_gets_its_own_answer():
    def eights(play):
        return equity(play, "made 8", draws=2, **QUICK).players[1]

    drawing, pat = eights("2c4d6h7s"), eights("pat:2c4d6h7s8c")
    assert drawing.knows == "Draws as against a typical hand that draws one."
    assert pat.knows == "Draws as against a typical hand that stands pat."
    assert "breaks" not in drawing.policy[0]
    assert "breaks an eight low" in pat.policy[0]


@pytest.mark.parametrize(
    "hands", [("2c4d6h7s8c", "8d7c6c5s3h"), ("99+", "2h3h4c6s", "low draw", "KcKd7s5d3c")]
)
def test_the_order_of_the_players_changes_no_plan(hands):
    assert all(map(same, plans(*hands), plans(*hands[::-1])[::-1]))


def test_a_hand_that_is_face_up_is_played_against():
    def eight(style, seven="face-up:pat:7c6d4h3s2c"):
        return equity(f"{style}Ac2d3h4s8c", seven, **QUICK).players[0]

    assert eight("pat:").equity == eight("keep any low:").equity == 0
    assert eight("").policy[0] == "First draw: keeps Ac4s3h2d and draws one."
    assert eight("").equity > eight("", "pat:7c6d4h3s2c").equity + 0.03
    assert eight("", "pat: Face up 7c6d4h3s2c").equity == eight("").equity


def test_a_keep_and_its_dead_discards_get_the_plans_that_advice_prices():
    whole = plans("3h4h5c6s7c", "99+", "KcKd", draws=3, dead="Qs", throw="7c3h")
    for dead in ("Qs7c3h", "3h7cQs"):
        assert all(map(same, whole, plans("4h5c6s", "99+", "KcKd", draws=3, dead=dead)))


@pytest.mark.parametrize(
    "seed", [*range(5), *(pytest.param(x, marks=pytest.mark.thorough) for x in range(5, 14))]
)
def test_on_random_spots_the_tools_agree_and_nobody_could_gain(seed):
    question = next(questions(seed))
    advice = advise(question.hand, question.vs, **question.settings, seed=1, threads=1)
    keeps = [option for option in advice.options if option.keep]
    for keep in (keeps[0], keeps[len(str(question)) % len(keeps)]):
        gap = disagreement(question, keep, 2)
        assert abs(gap.value) <= 2 * gap.ci95 + 1e-9
    found = gains(question.spot, mask_of(cards(advice.best.discard)), holdings=3)
    assert all(gain.value - gain.ci95 < 0.005 for gain in found)


def test_the_challenger_finds_a_poor_plan(monkeypatch):
    spot = read_spot(["made 8", "pat:made 7"], Rules(), 1, "")
    monkeypatch.setattr(Planner, "plans", lambda *_: (habit(spot, 0), habit(spot, 1)))
    assert max(gains(spot, holdings=2)).value > 0.03


def test_ranges_mix_where_replies_would_chase_each_other():
    eights, _ = plans("face-up:8c7d6h4s2c", "face-up:8d7h6s4c2d")
    assert len(eights.tables) > 1
    assert sum(eights.odds) == pytest.approx(1)


@pytest.mark.parametrize(
    ("preset", "hand", "other", "pile"),
    [
        ("wsop", "5c5d7d3d4s", "6dAd7s2h5h", "2c2d3h4h6c6sAcAs7c8d9d9hKd"),
        ("777", "4h2cAhAd7c", "6dAc5c3h5d", "2d2s3c3s4c4d5s6h7d7sAsKhKs"),
    ],
)
def test_two_draws_with_a_cut_down_deck_agree_with_brute_force(preset, hand, other, pile):
    rules, dead = Rules.preset(preset), dead_but(hand, other, pile)
    advice = advise(
        hand, f"face-up:pat:{other}", draws=2, dead=dead, rules=rules, trials=40_000, seed=1
    )
    for keep in [option for option in advice.options if 6 <= len(option.keep) < 10][:3]:
        perfect = best_play(rules, cards(other), cards(keep.keep), cards(pile), 2)
        # The plan does not know the suits that are gone, which costs most in so small a deck.
        assert perfect - 0.02 < keep.equity < perfect + 4 * keep.stderr


def test_later_draws_know_which_ranks_are_dead():
    """With every seven gone, a four-card low that needs one should give up on it."""
    dead = "2c2d2h2s7c7d7h7sAcAdAhAs8c8d8h8s"
    player = equity("3c4d5h6s", "pat:9c9dKhQsJc", dead=dead, draws=2, **QUICK).players[0]
    assert "four to a low" not in player.policy[1]


def test_nobody_keeps_a_kicker_to_beat_a_hand_that_it_blocks():
    assert "kicker" not in equity("KK", "99", **QUICK).players[0].policy[1]


@pytest.mark.parametrize("text", ["A23", "made 7+", "trips, KcKd9s8s6c"])
def test_a_plan_for_a_range_is_the_plan_for_any_hand(text, monkeypatch):
    def ask():
        return equity(text, "pat:QcQd4h4s2c", trials=2000, seed=1)

    narrow = ask()
    monkeypatch.setattr("archie.study.model.outlook._completions", lambda *_: True)
    assert ask() == narrow
