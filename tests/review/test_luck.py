import numpy as np
from history.samples import random_deal

import archie
from archie.review.luck import luck
from archie.stats import Estimate


def test_luck_has_no_mean_and_takes_most_of_the_noise_away():
    rules = archie.Rules()
    bot, won, lucks = archie.bots.load("basic", rules, seed=1), [], []
    for seed in range(600):
        deal, seat = archie.Deal(rules, [1000] * 3, seed=seed), seed % 3
        while deal.to_act is not None:
            deal.apply(bot.act(deal.view(deal.to_act)))
        won.append((deal.stacks[seat] - 1000) / rules.cost_unit)
        lucks.append(luck(deal, seat))
    mean, ci95 = Estimate.of(np.array(lucks))
    assert abs(mean) < 1.5 * ci95
    assert np.var(np.subtract(won, lucks)) < 0.45 * np.var(won)


def test_filling_a_wheel_on_the_last_draw_is_lucky_for_one_and_unlucky_for_the_other():
    by_catch = {}
    for seed in range(60):
        deal = archie.Deal(
            archie.Rules(), [200, 200], hands=["4c3d2hAsKd", "QcQdQh9s7d"], seed=seed
        )
        while deal.to_act is not None:
            is_last = (deal.to_act, deal.round) == (0, 2)
            deal.discard("Kd" * is_last) if deal.drawing else deal.check_or_call()
        by_catch[str(deal.cards(0)[-1])[0]] = luck(deal, 0), luck(deal, 1)
    assert by_catch["5"][0] > by_catch["8"][0] > by_catch["J"][0]
    assert by_catch["5"][1] < by_catch["8"][1] < by_catch["J"][1]


def test_measuring_leaves_any_deal_as_it_was():
    for seed in range(20):
        deal = random_deal(seed, rules=archie.Rules(ante=1))
        before = deal.view(0)
        assert luck(deal, 0) == luck(deal, 0)
        assert deal.view(0) == before
