import pickle

import pytest
from dealing import WSOP, act, check_until

import archie
from archie import ArchieError, Deal, IllegalMoveError, RulesError
from archie.game.deck import Deck

HANDS = ["5c4d3h2sAc", "KcKd9h7s2d"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"stacks": [200]}, "2 to 7 players, not 1"),
        ({"stacks": [200] * 8}, "not 8"),
        ({"stacks": {0: 200, 1: 200}}, "a stack for each seat"),
        ({"hands": dict(enumerate(HANDS))}, "list of 2 hands"),
        ({"posters": 1}, "list of seats"),
        ({"stacks": 200}, "a stack for each seat"),
        ({"stacks": [200, 0]}, "not 0"),
        ({"stacks": [200, 20.5]}, "not 20.5"),
        ({"rules": "wsop"}, "Rules.preset"),
        ({"hands": HANDS[:1]}, "list of 2 hands"),
        ({"hands": [HANDS[0], "AcKd9h7s2d"]}, "Ac appears twice"),
        ({"posters": [2]}, "no seat 2"),
    ],
)
def test_an_impossible_deal_is_refused(arguments, cause):
    with pytest.raises(ArchieError, match=cause):
        Deal(**{"rules": WSOP, "stacks": [200, 200]} | arguments)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: archie.Card(99),
        lambda: archie.Card("AsKs"),
        lambda: archie.Card(None),
        lambda: archie.read_hand(HANDS[0], "wsop"),
        lambda: archie.settle("wsop", HANDS),
        lambda: archie.settle(WSOP, None),
        lambda: archie.settle(WSOP, HANDS, paid=40),
        lambda: archie.evaluate_many([[0, 1, 2, 3, 4]], "wsop"),
        lambda: archie.Rules.load(None),
    ],
)
def test_misuse_of_the_library_raises_its_own_error(misuse):
    with pytest.raises(ArchieError):
        misuse()


def test_a_card_is_made_from_its_name_or_its_number():
    assert archie.Card("As") is archie.Card(51) is archie.Card(" a♠ ")
    assert pickle.loads(pickle.dumps(archie.Card("2c"))) is archie.Card(0)


def test_a_deal_and_its_views_agree_on_the_pot_after_a_fold():
    deal = act(Deal(WSOP, [200, 200]), "20 f")
    assert (deal.pot, deal.view(0).pot, deal.view(0).total_pot) == (0, 0, 20)


def test_illegal_moves_say_what_is_wrong():
    deal = Deal(WSOP, [200, 200], hands=HANDS)
    with pytest.raises(IllegalMoveError, match="must be to 20, not 25"):
        deal.raise_to(25)
    with pytest.raises(IllegalMoveError, match="time to bet"):
        deal.discard("")
    with pytest.raises(IllegalMoveError, match="does not hold Kd"):
        act(deal, "c c 5cKd")
    with pytest.raises(IllegalMoveError, match="the hand is over"):
        check_until(deal).fold()


def test_a_view_tells_the_hand_from_one_seat():
    deal = act(Deal(WSOP, [200, 200], hands=HANDS, seed=1), "20 c pat 7s2d 10 f")
    assert [str(event) for event in deal.view(0).events] == [
        "seat 1 posts the small blind, 5",
        "seat 0 posts the big blind, 10",
        "seat 0 is dealt 5c 4d 3h 2s Ac",
        "seat 1 is dealt 5 cards",
        "seat 1 raises to 20",
        "seat 0 calls 10",
        "seat 0 stands pat",
        "seat 1 draws 2",
        "seat 1 is dealt 2 cards",
        "seat 0 bets 10",
        "seat 1 folds",
        "seat 0 takes back 10 uncalled",
        "seat 0 wins 40",
    ]
    assert str(deal.view(1).discards) == "((7s, 2d),)"


def test_a_deal_shows_itself_at_a_prompt_and_in_a_notebook():
    deal = Deal(WSOP, [200, 200], hands=HANDS)
    assert "pot 15, seat 1 to call 5" in repr(deal)
    assert "Kc Kd 9h 7s 2d" in repr(deal)
    assert "K♦" in deal._repr_html_()
    assert "hand over" in repr(check_until(deal))


def test_a_pickled_deal_plays_on():
    deal = act(Deal(WSOP, [200, 200], hands=HANDS, seed=1), "c c 5c")
    twin = pickle.loads(pickle.dumps(deal))
    assert check_until(twin).events == check_until(deal).events


def test_a_deck_shows_each_draw_before_it_is_dealt_and_changes_no_card():
    seen = []
    deck = Deck(3, before_draw=lambda table, cards: seen.append(int(table["round"])))
    watched, plain = Deal(WSOP, [200] * 3, deck=deck), Deal(WSOP, [200] * 3, seed=3)
    while not plain.is_over:
        plain.discard(plain.cards(plain.to_act)[:2]) if plain.drawing else plain.check_or_call()
    watched.repeat(plain.events)
    assert (watched.events, seen) == (plain.events, [0, 1, 2])
    with pytest.raises(RulesError, match="its own seed"):
        Deal(WSOP, [200] * 3, seed=4, deck=deck)


def test_a_resumed_deal_goes_on_as_the_first_would_but_cannot_go_back():
    deal = act(Deal(WSOP, [200, 200], hands=["5c4d3h2sKc", "AcAd9h7s2d"], seed=1), "c c Kc")
    resumed = Deal.resume(deal.view(1), deal.deck.cards)
    for each in (deal, resumed):
        check_until(act(each, "9h7s2d"))
    assert (resumed.stacks, set(resumed.cards(0))) == (deal.stacks, set(deal.cards(0)))
    with pytest.raises(IllegalMoveError, match="no move to undo"):
        resumed.undo()
