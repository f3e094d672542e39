import random
from collections import Counter

import pytest
from dealing import WSOP, act, any_deal, check_until, random_action
from hypothesis import given, settings

from archie import ArchieError, Deal
from archie.cards.masks import FULL_DECK, count
from archie.cards.notation import DECK
from archie.game.events import Dealt
from archie.history import HandHistory


def assert_fits(view, seed):
    deal = view.sample_deal(seed)
    assert deal.view(view.seat) == view
    cards = deal.deck.cards
    piles = [*cards["hand"].tolist(), *cards["thrown"].tolist(), cards["stub"], cards["muck"]]
    assert (sum(piles), sum(map(count, map(int, piles)))) == (FULL_DECK, 52)
    return deal


@settings(max_examples=40)
@given(any_deal())
def test_a_sample_gives_the_same_view_from_any_seat_at_any_time(deal):
    rng = random.Random(deal.seed)
    while not any(deal.view(None).shown):
        sample = assert_fits(deal.view(rng.choice([None, *range(deal.seats)])), rng.random())
        assert count(int(sample.deck.cards["stub"])) == count(int(deal.deck.cards["stub"]))
        if deal.is_over:
            break
        deal.apply(random_action(deal, rng))


def test_discards_that_came_back_after_a_reshuffle_come_back_in_the_sample():
    repeats = 0
    for seed in range(30):
        deal = Deal(WSOP, [200] * 7, seed=seed)
        while deal.round < 3:
            deal.discard(deal.cards(deal.to_act)) if deal.drawing else deal.check_or_call()
        view = deal.view(seed % 7)
        mine = [card for e in view.events if isinstance(e, Dealt) for card in e.cards if card]
        repeats += len(mine) - len(set(mine))
        assert sum(check_until(assert_fits(view, seed)).stacks) == 1400
    assert repeats > 30


def test_every_unseen_card_is_as_likely_as_another():
    deal = act(Deal(WSOP, [200, 200], hands=["5c4d3h2sKc", "AcAd9h7s2d"], seed=1), "c c Kc 9h7s")
    view = deal.view(0)
    held = Counter(card for seed in range(1000) for card in view.sample_deal(seed).cards(1))
    assert set(held) == set(DECK) - {*view.cards, *view.discards[0]}
    expected = 5000 / len(held)
    assert sum((seen - expected) ** 2 / expected for seen in held.values()) < 80
    assert view.sample_deal(1).events == view.sample_deal(1).events != view.sample_deal().events


def test_a_sample_can_be_undone_and_played_another_way():
    view = act(Deal(WSOP, [200] * 3, hands=["5c4d3h2sKc", None, None]), "c c c Kc pat pat").view(0)
    deal = view.sample_deal(1)
    deal.apply(deal.undo())
    assert deal.view(0) == view
    for _ in range(4):
        deal.undo()
    check_until(act(deal, "f Kc pat"))
    assert sum(deal.stacks) == 600
    assert deal.deck.cards["hand"][1] == 0


def test_a_history_that_names_its_cards_late_can_be_sampled():
    actions = ("d dh p1 5c4d??????", "d dh p2 ??????????", "p2 cc", "p1 cc", "p1 sd Kc??")
    view = HandHistory(WSOP, (200, 200), actions).replay().view(0)
    deal = view.sample_deal(1)
    assert {*view.cards} < {*deal.cards(0)}
    assert view.discards[0][0] in deal.view(0).discards[0]


def test_a_hand_that_was_shown_down_is_refused():
    with pytest.raises(ArchieError, match="shown down"):
        check_until(Deal(WSOP, [200, 200])).view(0).sample_deal()
