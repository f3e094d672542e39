import collections

import pytest
from dealing import WSOP, act, check_until

from archie import Deal
from archie.cards.masks import cards_of, count
from archie.cards.notation import format_cards


def draw(deal, *numbers):
    """Check to the next draw, and have each seat throw its first cards. Returns what was thrown."""
    while not deal.drawing:
        deal.check_or_call()
    thrown = {}
    for number in numbers:
        thrown[deal.to_act] = deal.cards(deal.to_act)[:number]
        deal.discard(thrown[deal.to_act])
    return thrown


def held(deal):
    live = deal.view(None).live
    return {card for seat in range(deal.seats) if live[seat] for card in deal.cards(seat)}


def stub(deal):
    return set(cards_of(int(deal.deck.cards["stub"])))


def test_a_seed_deals_the_same_cards_for_ever():
    """Saved games hold only a seed and the actions, so these cards must never change."""
    deal = Deal(WSOP, [200] * 7, seed=2024)
    rounds = [" ".join(format_cards(deal.cards(seat)) for seat in range(7))]
    act(deal, "f")
    for numbers in [(3, 0, 1, 2, 3, 1), (5, 5, 5, 5, 5, 5), (2, 4, 0, 1, 3, 5)]:
        draw(deal, *numbers)
        rounds.append(" ".join(format_cards(deal.cards(seat)) for seat in range(7)))
    assert rounds == [
        "KhTc8s7s3c Jh9d8c3s2s Ad5h2h2d2c AcKs8h7h5s AsQdJd6h3d KdQsQh5d3h JcTd9c7d6s",
        "7s3cKcTs4h Jh9d8c3s2s Ad5h2h2d2c Ks8h7h5s9h Jd6h3d7c4c 5d3hQcJs5c Td9c7d6s9s",
        "AhKhTh4s4d AsAc8s6d2d Ad5h2h2d2c KdJcTc6c2c AdQhQd8d2h Qs5h4c3d3c KcTs9h7h5s",
        "Th4s4d4h3h 2dJsJhTd8h Ad5h2h2d2c KdJcTc6c2c QhQd8d2h7s 3d3c7d3s2s QcJd8c7c5d",
    ]


def test_without_a_seed_every_deal_is_new_and_can_be_dealt_again():
    first, second = Deal(WSOP, [200] * 7), Deal(WSOP, [200] * 7)
    assert first.events != second.events
    assert first.seed.bit_length() > 200
    assert Deal(WSOP, [200] * 7, seed=first.seed).events == first.events


def test_every_card_is_as_likely_as_any_other():
    dealt, caught = collections.Counter(), collections.Counter()
    for seed in range(2000):
        deal = Deal(WSOP, [200] * 2, seed=seed)
        dealt.update(deal.cards(1))
        draw(deal, 5, 5)
        caught.update(deal.cards(1))
    for seen in (dealt, caught):
        mean = seen.total() / 52
        # With 51 degrees of freedom, 88 is passed once in a thousand.
        assert sum((seen[card] - mean) ** 2 / mean for card in range(52)) < 88


def test_replacements_come_after_everyone_declares_and_one_card_is_burnt():
    deal = Deal(WSOP, [200] * 2, seed=1)
    draw(deal, 3)
    assert (len(deal.cards(0)), len(stub(deal)), deal.view(1).draw_counts) == (2, 42, ((3,), ()))
    draw(deal, 1)
    assert (len(deal.cards(0)), len(stub(deal))) == (5, 42 - 4 - 1)


@pytest.mark.parametrize("seed", range(20))
def test_a_reshuffle_leaves_out_the_discards_of_the_draw_in_progress(seed):
    deal = Deal(WSOP, [200] * 6, seed=seed)
    draw(deal, 3, 3, 3, 3, 3, 3)
    thrown = draw(deal, 5, 3, 3, 3, 1, 0)
    assert not held(deal) & set().union(*thrown.values())
    assert (
        len(held(deal)) + count(int(deal.deck.cards["stub"])) + count(int(deal.deck.cards["muck"]))
        == 52
    )
    assert count(int(deal.deck.cards["muck"])) == 15, "there is no new burn"


def test_a_reshuffle_takes_in_folded_hands():
    returned = 0
    for seed in range(20):
        deal = act(Deal(WSOP, [200] * 7, seed=seed), "f")
        draw(deal, 5, 5, 5, 5, 0, 0)
        returned += len(held(deal) & set(deal.cards(2)))
    assert returned > 20


@pytest.mark.parametrize("seats", [6, 7])
def test_when_the_deck_cannot_pay_nobody_gets_their_own_discard_back(seats):
    for seed in range(40):
        deal = Deal(WSOP, [200] * seats, seed=seed)
        for _ in range(3):
            for seat, thrown in draw(deal, *[5] * seats).items():
                assert not set(thrown) & set(deal.cards(seat))
            assert len(held(deal)) == 5 * seats


@pytest.mark.parametrize(("draws_before", "reshuffled"), [(2, False), (1, True)])
def test_the_last_card_is_dealt_only_to_finish_the_hands_draws(draws_before, reshuffled):
    """The stub holds a burn and exactly the cards asked for."""
    deal = Deal(WSOP, [200] * 6, seed=3)
    draw(deal, 3, 3, 3, 3, 3, 0)
    if draws_before == 2:
        draw(deal, 0, 0, 0, 0, 0, 0)
    before = stub(deal)
    draw(deal, len(before) - 1, 0, 0, 0, 0, 0)
    assert bool(stub(deal)) == reshuffled
    assert len(before & set(deal.cards(0))) >= len(before) - 1 - reshuffled
    assert check_until(deal).is_over
