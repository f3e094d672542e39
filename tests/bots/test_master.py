import random

import pytest

import archie
from archie import Discard, Fold, RaiseTo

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


@pytest.mark.parametrize("table", TABLES)
def test_it_has_a_legal_mix_at_every_turn_of_a_wild_hand(table):
    rules, stacks, options = TABLES[table]
    master, dice = archie.bots.load("master", rules, 1), random.Random(table)
    master.effort = 0.1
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


def test_with_no_effort_it_plays_the_experts_table():
    master, view = archie.bots.load("master", RULES), archie.Deal(RULES, [200] * 6, seed=4).view(2)
    master.effort = 0
    assert master.chances(view) == archie.bots.load("expert", RULES).chances(view)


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
