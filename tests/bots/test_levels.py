import random
import statistics

import pytest
from dealing import WSOP, act, any_rules, any_stacks, check_until, random_action
from hypothesis import given, settings
from hypothesis import strategies as st

from archie import CheckOrCall, Deal, Discard, Fold, RaiseTo, Rules, bots
from archie.cards.notation import DECK

SHOWDOWNS = [Rules.preset(name) for name in ("wsop", "barge", "777")]
SHOWDOWNS.append(Rules(high_qualifier="none", low_qualifier="none"))


def with_showdown(rules, other):
    """Each way to judge hands costs a bot a second of tables, so tests keep to a few."""
    names = ("high_qualifier", "low_qualifier", "badugi_qualifier", "nobody_qualifies")
    return rules.replace(**{name: getattr(other, name) for name in names})


@pytest.mark.parametrize("showdown", SHOWDOWNS, ids=["wsop", "barge", "777", "none"])
@settings(max_examples=30)
@given(any_rules(), any_stacks, st.integers(0, 999))
def test_every_level_plays_legally_under_any_rules(showdown, rules, stacks, seed):
    rules, rng = with_showdown(rules, showdown), random.Random(seed)
    players = [bots.load(level, rules, seed) for level in bots.LEVELS[:-1]]
    deal = Deal(rules, stacks, seed=seed)
    while deal.to_act is not None:
        view = deal.view(deal.to_act)
        for bot in players:
            chances = bot.chances(view)
            assert sum(chances.values()) == pytest.approx(1, abs=0.01)
            assert all(is_legal(action, view) for action in chances), (bot, chances, view)
        deal.apply(rng.choice([rng.choice(players).act(view), random_action(deal, rng)]))


def is_legal(action, view):
    match action:
        case Discard(cards):
            return view.drawing and set(cards) <= set(view.cards)
        case RaiseTo(amount):
            return view.raise_range and view.raise_range[0] <= amount <= view.raise_range[1]
    return view.to_call > 0 if action == Fold() else view.can_call


@pytest.mark.parametrize("level", bots.LEVELS[:-1])
def test_cards_that_a_bot_cannot_see_do_not_change_its_play(level):
    for seed in range(10):
        mine = random.Random(seed).sample(DECK, 5)
        games = []
        for deck in (1, 2):
            deal = Deal(WSOP, [200] * 3, hands=[mine, None, None], seed=100 * deck + seed)
            bot, choices = bots.load(level, WSOP, seed), []
            while deal.to_act is not None:
                if deal.to_act == 0:
                    choices.append(bot.act(deal.view(0)))
                thrown = deal.cards(deal.to_act)[: deal.to_act]
                deal.apply(Discard(thrown) if deal.drawing else CheckOrCall())
            games.append(choices)
        assert games[0] == games[1]


@pytest.mark.parametrize("rival", ["caller", "random"])
def test_basic_beats_the_simple_bots(rival):
    players = [bots.load("basic", WSOP, 1), bots.load(rival, WSOP, 2)]
    results = []
    for seed in range(400):
        won = 0
        for seat in (0, 1):
            deal = Deal(WSOP, [1000, 1000], seed=seed)
            while deal.to_act is not None:
                deal.apply(players[deal.to_act != seat].act(deal.view(deal.to_act)))
            won += deal.stacks[seat] - 1000
        results.append(won)
    assert statistics.mean(results) > 3 * statistics.stdev(results) / len(results) ** 0.5


def basic_chances(deal):
    return bots.load("basic", WSOP).chances(deal.view(deal.to_act))


@pytest.mark.parametrize(
    ("hand", "thrown"), [("5c4d3h2sAc", ""), ("6c5d4h3sKc", "Kc"), ("AcAdQh9sTc", "Qh9sTc")]
)
def test_basic_draws_as_a_player_would(hand, thrown):
    deal = act(Deal(WSOP, [200, 200], hands=[hand, None], seed=1), "c c")
    assert basic_chances(deal) == {Discard(thrown): 1.0}


def last_round(hand, they_draw):
    deal = check_until(Deal(WSOP, [200, 200], hands=[hand, "KsQsJd7h6d"], seed=1), 2)
    return act(deal, f"c c pat {they_draw}")


def test_basic_bets_for_value_bluffs_sometimes_and_folds_without_odds():
    assert basic_chances(last_round("5c4d3h2sAc", "pat"))[RaiseTo(20)] > 0.8
    assert 0 < basic_chances(last_round("Tc9d4h3s2c", "Ks"))[RaiseTo(20)] < 0.5
    assert basic_chances(act(last_round("Tc9d4h3s2c", "pat"), "c 20")) == {Fold(): 1.0}


def test_basic_reads_draw_counts():
    assert RaiseTo(20) in basic_chances(last_round("AcAd4h4s2c", "KsQsJd"))
    assert RaiseTo(20) not in basic_chances(last_round("AcAd4h4s2c", "pat"))


def test_a_bot_needs_a_known_name_and_its_own_turn():
    with pytest.raises(ValueError, match="'shark' is not a bot"):
        bots.load("shark", WSOP)
    with pytest.raises(ValueError, match="whose turn it is"):
        bots.load("basic", WSOP).act(Deal(WSOP, [200, 200]).view(0))
