import random

import pytest

import archie
from archie import Discard, Fold, RaiseTo
from archie.solver import arena

RULES = archie.Rules()
TABLES = {
    "heads-up": (RULES, [400] * 2, {}),
    "seven short stacks": (RULES.replace(ante=2), [25, 60, 9, 140, 33, 70, 12], {}),
    "no limit": (RULES.replace(betting="no-limit"), [300, 120, 700], {"straddle": True}),
    "pot limit": (RULES.replace(betting="pot-limit"), [500, 210], {}),
    "777": (archie.Rules.preset("777"), [300] * 3, {}),
    "ante only": (RULES.replace(small_blind=0, big_blind=0, ante=5), [200] * 2, {}),
    "no cap": (archie.Rules.preset("barge", cap=None, limping=False), [2000] * 2, {}),
}
MARKS = {"seven short stacks": pytest.mark.thorough}


@pytest.mark.parametrize("table", [pytest.param(x, marks=MARKS.get(x, ())) for x in TABLES])
def test_it_has_a_legal_mix_at_every_turn_of_a_wild_hand(hasty, table):
    rules, stacks, options = TABLES[table]
    master, dice = archie.bots.load("master", rules, 1), random.Random(table)
    deal = archie.Deal(rules, stacks, seed=1, **options)
    while deal.to_act is not None:
        chances = master.chances(deal.view(deal.to_act))
        assert sum(chances.values()) == pytest.approx(1)
        for action in chances:
            deal.copy().apply(action)
        if deal.drawing:
            deal.discard(deal.cards(deal.to_act)[: dice.randint(0, 5)])
        elif deal.raise_range and (dice.random() < 0.45 or not deal.can_call):
            deal.raise_to(min(deal.raise_range[0] + 3, deal.raise_range[1]))
        else:
            deal.check_or_call()
    assert master.notice is None


def test_it_beats_random_play(hasty):
    """Pricing its moves is unbiased, and needs few hands."""
    master = arena.play(["master", "random"], hands=10, seed=1, threads=1).players[0]
    assert master.mbb_per_hand > master.ci95


def test_a_seed_repeats_its_choices_and_it_makes_each_move_as_often_as_it_says():
    views = (archie.Deal(RULES, [400] * 2, seed=seed).view(1) for seed in range(999))
    view = next(x for x in views if max(archie.bots.load("master").chances(x).values()) < 0.9)
    one, other = (archie.bots.load("master", seed=3) for _ in range(2))
    made = [one.act(view) for _ in range(400)]
    assert made == [other.act(view) for _ in range(400)]
    rates = {action: made.count(action) / 400 for action in one.chances(view)}
    assert rates == pytest.approx(one.chances(view), abs=0.09)


def habits(name):
    """How often a bot folds its first hand, raises it, and bets nothing in the last round."""
    bot, folds, raises, bluffs = archie.bots.load(name, RULES, 1), 0, 0, 0
    for seed in range(200):
        deal = archie.Deal(RULES, [200] * 3, seed=seed)
        chances = bot.chances(deal.view(2))
        folds, raises = folds + chances.get(Fold(), 0), raises + chances.get(RaiseTo(20), 0)
        deal.fold()
        deal.raise_to(20)
        while deal.round < 3:
            deal.apply(
                Discard(deal.cards(deal.to_act)[:2])
            ) if deal.drawing else deal.check_or_call()
        deal.check_or_call()
        if not any(rank[0] > 0 for rank in archie.evaluate_many([deal.cards(1)], RULES)):
            bluffs += bot.chances(deal.view(1)).get(RaiseTo(20), 0)
    return folds, raises, bluffs


def test_each_style_strays_the_way_that_its_name_says():
    folds, raises, bluffs = habits("expert")
    assert habits("loose")[0] < folds / 3
    assert habits("tight")[0] > folds
    assert habits("Never bluffs")[2] == 0 < bluffs
    assert habits("aggressive")[1] > 1.3 * raises
