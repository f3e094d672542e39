import itertools
import random

import numpy as np
import pytest

import archie
from archie.cards.masks import FULL_DECK, cards_of, count, mask_of
from archie.game.engine.state import CALL, FOLD
from archie.search.pricing import Race
from archie.search.reads import known_from
from archie.search.resolving import believe
from archie.search.rollouts import play_out
from archie.search.trail import retrace

RULES = archie.Rules()


def beliefs_of(view, reads=None, **options):
    return believe(view.rules, retrace(view), known_from(reads, len(view.stacks)), **options)[0]


def random_decisions(hands):
    dice = random.Random(5)
    for seed in range(hands):
        rules = RULES.replace(
            betting=dice.choice(["fixed-limit", "no-limit"]),
            ante=dice.choice([0, 2]),
            limping=dice.random() < 0.7,
        )
        seats = dice.randint(2, 7)
        deal = archie.Deal(
            rules,
            [dice.choice([7, 60, 400]) for _ in range(seats)],
            seed=seed,
            dead_small_blind=dice.random() < 0.3,
            posters=[seats - 1] * (dice.random() < 0.3),
            carried_in=dice.choice([0, 30]),
        )
        bot = archie.bots.load(dice.choice(["random", "caller"]), rules, seed)
        while deal.to_act is not None:
            yield deal, deal.view(deal.to_act)
            deal.apply(bot.act(deal.view(deal.to_act)))


def test_a_view_is_enough_to_retrace_the_hand_and_deal_all_52_cards():
    states, reshuffles = {}, 0
    for deal, view in random_decisions(14):
        trail, seen = retrace(view), states.setdefault(deal, [])
        seen.append(view.state)
        assert [record.tobytes() for record in trail.states] == seen
        reshuffles += bool(trail.reshuffled)
        for hidden in beliefs_of(view, effort=0.02).sample(3, 0)[0]["hidden"]:
            hands, thrown = hidden["hand"].tolist(), hidden["thrown"].tolist()
            piles = [*hands, *thrown, int(hidden["stub"]), int(hidden["muck"])]
            assert sum(map(count, piles)) == 52
            assert np.bitwise_or.reduce(piles) == FULL_DECK
            assert hands[view.seat] == mask_of(view.cards)
            assert count(piles[-2]) == count(int(deal.deck.cards["stub"]))
            for pile in ("hand", "thrown"):
                sizes = np.bitwise_count([hidden[pile], deal.deck.cards[pile]])
                assert sizes[0].tolist() == sizes[1].tolist()
            if not trail.reshuffled:
                assert not mask_of(itertools.chain(*view.discards)) & ~piles[-1]
    assert reshuffles > 3


@pytest.mark.parametrize(
    ("bot", "style", "raises"), [("expert", "sound", 1), ("loose", "loose", 0)]
)
def test_a_range_matches_the_hands_that_really_play_that_way(bot, style, raises):
    """The oracle deals real hands, and keeps those that enter this way and then draw three."""
    mine, bot, real = "KcKd9h7s2d", archie.bots.load(bot, RULES, 1), []
    for seed in range(4000):
        deal = archie.Deal(RULES, [200, 200], hands=[mine, None], seed=seed)
        deal.apply(bot.act(deal.view(1)))
        if deal.to_act == 0 and deal.to_call == 10 * raises:
            deal.check_or_call()
            deal.discard("9h7s2d")
            deal.apply(action := bot.act(deal.view(1)))
            if len(action.cards) == 3:
                real.append(deal.cards(1))
                view = deal.view(0)
    beliefs = beliefs_of(view, {1: style})
    worlds = np.concatenate([beliefs.sample(256, batch)[0] for batch in range(16)])
    sampled = [cards_of(hand) for hand in worlds["hidden"]["hand"][:, 1].tolist()]
    found, expected = (
        (archie.evaluate_many(np.array(hands, np.uint8), RULES)[0] > 0).mean()
        for hands in (sampled, real)
    )
    assert len(real) > 200
    assert found == pytest.approx(expected, abs=1.5 / len(real) ** 0.5)


def facing_a_last_bet(mine):
    deal = archie.Deal(RULES, [200] * 3, hands=[None, None, mine], seed=1)
    while deal.round < 3:
        deal.discard() if deal.drawing else deal.check_or_call()
    deal.raise_to(20)
    deal.check_or_call()
    return deal.view(2)


def test_a_call_is_worth_what_the_referee_pays_in_the_same_worlds():
    view = facing_a_last_bet("8c5d3h2sAc")
    beliefs = beliefs_of(view)
    worlds = beliefs.sample(200, 0)[0]
    paid = [
        archie.settle(RULES, list(map(cards_of, hands)), [30] * 3).payouts[2]
        for hands in worlds["hidden"]["hand"][:, :3].tolist()
    ]
    folding, calling = play_out(beliefs, worlds, np.array([FOLD, CALL]))[0]
    assert not folding.any()
    assert (calling + 20).tolist() == paid


def test_intervals_cover_the_truth_as_often_as_they_claim():
    deal = archie.Deal(RULES, [200, 200], hands=["9c9dKh7s2d", None], seed=1)
    deal.raise_to(20)
    beliefs = beliefs_of(deal.view(0))

    def call(effort, seed):
        race = Race(beliefs, [CALL], 20, effort, seed)
        return race.run(lambda *_: True, whole_batches=True).value[CALL]

    truth = call(30, 0).value
    runs = [call(0.5, seed) for seed in range(1, 61)]
    assert sum(abs(value - truth) < ci95 for value, ci95 in runs) >= 52
