import itertools
import random

import numpy as np
import pytest

import archie
from archie.cards.masks import FULL_DECK, cards_of, count, mask_of
from archie.game.engine.state import CALL, FOLD
from archie.search import lookahead
from archie.search.old_beliefs import sample_deals
from archie.search.old_trail import retrace

RULES = archie.Rules()


def policy(name="basic"):
    return archie.bots.load(name, RULES).policy(2)


def mask(text):
    return mask_of(archie.parse_cards(text))


def stand_and_check(deal, until):
    while not until(deal):
        deal.discard("") if deal.drawing else deal.check_or_call()
    return deal


def river(mine, theirs="KcKd9h7s2d"):
    """Seat 1 faces a bet after the last draw."""
    deal = archie.Deal(RULES, [200, 200], hands=[theirs, mine], seed=1)
    stand_and_check(deal, lambda deal: deal.round == 3).raise_to(20)
    return deal.view(1)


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
    for deal, view in random_decisions(25):
        trail, seen = retrace(view), states.setdefault(deal, [])
        assert [record.tobytes() for record in trail.before] == seen
        seen.append(view.state)
        reshuffles += bool(trail.reshuffled)
        for hidden in sample_deals(view, policy(), samples=3, batches=1)[0]:
            piles = [*hidden.hand.tolist(), *hidden.thrown.tolist(), hidden.stub, hidden.muck]
            assert sum(map(count, piles)) == 52
            assert np.bitwise_or.reduce(piles) == FULL_DECK
            assert hidden.hand[view.seat] == mask_of(view.cards)
            assert count(hidden.stub) == count(deal._hidden.stub)
            for pile in ("hand", "thrown"):
                sizes = np.bitwise_count([hidden[pile], deal._hidden[pile]])
                assert sizes[0].tolist() == sizes[1].tolist()
            if not trail.reshuffled:
                assert not mask_of(itertools.chain(*view.discards)) & ~hidden.muck
    assert reshuffles > 10


def test_the_range_matches_the_hands_that_really_play_that_way():
    """The oracle deals real hands, and keeps those in which the bot raises and then draws one."""
    mine, bot = "KcKd9h7s2d", archie.bots.load("basic", RULES, 1)
    real = []
    for seed in range(5000):
        deal = archie.Deal(RULES, [200, 200], hands=[mine, None], seed=seed)
        deal.apply(bot.act(deal.view(1)))
        if deal.to_call == 10 and deal.to_act == 0:
            deal.check_or_call()
            deal.discard("9h7s2d")
            deal.apply(action := bot.act(deal.view(1)))
            if len(action.cards) == 1:
                real.append(deal.cards(1))
                view = deal.view(0)
    hands = sample_deals(view, policy(), floor=0)["hand"][..., 1].ravel().tolist()
    sampled = archie.evaluate_many(np.array([cards_of(hand) for hand in hands], np.uint8), RULES)
    truth = archie.evaluate_many(np.array(real, np.uint8), RULES)
    for found, expected in zip(sampled, truth, strict=True):
        assert (found > 0).mean() == pytest.approx((expected > 0).mean(), abs=0.05)


def test_play_that_the_policy_never_makes_still_gives_a_range():
    deal = archie.Deal(RULES.replace(small_blind=1), [200] * 3, seed=1)
    deal.check_or_call()
    view = deal.view(0)

    def pairs(deals):
        hands = deals["hand"][..., 2].ravel().tolist()
        cards = np.array([cards_of(hand) for hand in hands], np.uint8)
        return (archie.evaluate_many(cards, RULES)[0] > 0).mean()

    # `basic` never limps. Hands that it folds and raises are each one step from that.
    assert 0.2 < pairs(sample_deals(view, policy())) < 0.35


def test_a_call_is_worth_what_the_referee_pays_on_the_same_deals():
    view = river("8c5d3h2sAc")
    deals = sample_deals(view, policy(), samples=320)
    paid = [
        archie.settle(RULES, [cards_of(hand), view.cards], [30, 30]).payouts[1]
        for hand in deals["hand"][..., 0].ravel().tolist()
    ]
    prices = lookahead.price_on(deals, view, policy(), policy(), [FOLD, CALL], race=False)
    assert prices.value(FOLD) == (0, 0)
    assert prices.value(CALL).value == pytest.approx(np.mean(paid) - 20)
    assert prices.gain({FOLD: 0.5, CALL: 0.5}, FOLD).value == prices.value(CALL).value / 2
    assert lookahead.equity(deals, view, policy()).value == pytest.approx(np.mean(paid) / 60)


def test_errors_cover_the_truth_as_often_as_they_claim():
    view = river("AcAd9s7h3c")
    truth = lookahead.price(view, policy(), policy(), [CALL], effort=200_000, batches=8).value(CALL)
    runs = [
        lookahead.price(view, policy(), policy(), [CALL], effort=4096, seed=seed).value(CALL)
        for seed in range(1, 41)
    ]
    assert sum(abs(value - truth.value) < 2.13 * error for value, error in runs) >= 34


def test_the_race_prices_all_32_keeps_and_finds_the_best():
    deal = archie.Deal(RULES, [200, 200], hands=["5c4d3h2sKc", None], seed=1)
    view = stand_and_check(deal, lambda deal: deal.drawing).view(0)
    prices = lookahead.price(view, policy(), policy())
    assert len(prices.by_batch) == 32
    assert prices.best == mask("Kc")
    gap = prices.gain(prices.best, mask("5c4d3h2s"))
    assert gap.value > 3 * gap.error


def test_my_later_play_is_a_separate_policy():
    view = archie.Deal(RULES, [200, 200], hands=[None, "5c4d3h2sAc"], seed=1).view(1)
    good, wild = (
        lookahead.price(view, policy(), policy(name), [CALL]).value(CALL).value
        for name in ("basic", "random")
    )
    assert good > wild + 20


def test_a_seed_repeats_and_bad_requests_are_refused():
    view = river("AcAd9s7h3c")
    first, again, other = (
        lookahead.price(view, policy(), policy(), seed=seed).value(CALL) for seed in (1, 1, 2)
    )
    assert first == again != other
    with pytest.raises(archie.IllegalMoveError, match="raise to 45"):
        lookahead.price(view, policy(), policy(), [45])
    with pytest.raises(archie.IllegalMoveError, match="whose turn"):
        lookahead.price(archie.Deal(RULES, [200, 200]).view(0), policy(), policy())
