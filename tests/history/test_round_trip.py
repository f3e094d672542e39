import dataclasses
import re

import pytest
from history.samples import face_up, random_deal, random_history

import archie
from archie.game import events
from archie.history import HandHistory, phh


def test_every_seat_gets_its_own_hand_back_under_random_rules():
    for seed in range(150):
        deal = random_deal(seed)
        for seat in range(deal.seats):
            history = HandHistory.from_deal(deal, seat, [f"P{s}" for s in range(deal.seats)])
            (again,) = phh.loads(phh.dumps(history))
            assert again == history
            assert again.replay().view(seat) == deal.view(seat)


def test_face_up_hands_replay_through_reshuffles():
    came_back = 0
    for seed in range(300):
        deal = random_deal(seed)
        (history,) = phh.loads(phh.dumps(face_up(deal)))
        hand = history.replay()
        assert hand.events == deal.events
        assert (hand.settlement, hand.carried_out) == (deal.settlement, deal.carried_out)
        dealt = [card for e in deal.events if isinstance(e, events.Dealt) for card in e.cards]
        came_back += len(set(dealt)) < len(dealt)
    assert came_back > 50


@pytest.mark.parametrize("preset", ["wsop", "pagat", "barge", "777"])
def test_many_hands_in_one_file(preset):
    histories = [random_history(seed, rules=archie.Rules.preset(preset)) for seed in range(20)]
    assert phh.loads("".join(phh.dumps_many(histories))) == histories


def test_unfinished_hands():
    for seed in range(60):
        deal = random_deal(seed, stop=seed % 20)
        (history,) = phh.loads(phh.dumps(HandHistory.from_deal(deal, 1)))
        assert history.replay().view(1) == deal.view(1)


def test_an_export_names_only_cards_that_the_player_saw():
    for seed in range(100):
        deal = random_deal(seed)
        seen = {
            str(card)
            for event in deal.events
            if isinstance(event, events.Showed)
            or (isinstance(event, events.Dealt) and not event.seat)
            for card in event.cards
        }
        text = phh.dumps(HandHistory.from_deal(deal, 0))
        assert set(re.findall(r"[2-9TJQKA][cdhs]", text)) == seen
        assert "seed" not in text
        assert face_up(deal).seen_by(0).actions == HandHistory.from_deal(deal, 0).actions


def test_decisions_are_the_views_and_actions_of_the_live_hand():
    rules = archie.Rules()
    bot = archie.bots.load("random", rules, seed=1)
    for seed in range(30):
        deal, made = archie.Deal(rules, [200, 60, 200], seed=seed), []
        while deal.to_act is not None:
            view = deal.view(deal.to_act)
            action = bot.act(view)
            made += [(view, action)] * (view.seat == 1)
            deal.apply(action)
        assert [d[:2] for d in HandHistory.from_deal(deal, 1).decisions()] == made


def test_players_who_are_all_in_keep_all_three_draws():
    deal = archie.Deal(archie.Rules(), [10, 10], seed=1)
    deal.check_or_call()
    while deal.to_act is not None:
        deal.discard(deal.cards(deal.to_act)[: 3 - deal.round])
    hand = phh.loads(phh.dumps(HandHistory.from_deal(deal, 0)))[0].replay()
    assert hand.draw_counts(0) == hand.draw_counts(1) == (3, 2, 1)
    assert hand.stacks == deal.stacks


def test_any_text_and_fields_of_ones_own_survive():
    history = dataclasses.replace(
        random_history(3),
        details={"venue": 'a "b"\n[2]\n\\ ♠\x1b', "_mine": {"tilt": [1, 2]}, "_list": [{"a": 1}]},
    )
    assert phh.loads(phh.dumps(history)) == [history]
    assert phh.loads("".join(phh.dumps_many([history, history]))) == [history, history]


def test_unknown_stacks_and_straddles_of_any_size():
    deal = archie.Deal(archie.Rules(), [200] * 6, straddle=[0, 0, 20, 0, 0, 45], seed=1)
    while deal.to_act is not None:
        deal.fold()
    history = HandHistory.from_deal(deal, 0)
    assert phh.loads(phh.dumps(history)) == [history]
    (unknown,) = phh.loads(phh.dumps(history).replace("200", "inf"))
    assert phh.loads(phh.dumps(unknown)) == [unknown]
    assert "starting_stacks = [inf, inf" in phh.dumps(unknown)
