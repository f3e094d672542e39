"""What holds in every hand, under any rules, stacks and play."""

import copy
import dataclasses
import random

import numpy as np
import pytest
from dealing import any_deal, any_rules, any_stacks, random_action
from hypothesis import given, settings
from hypothesis import strategies as st

from archie import Card, CheckOrCall, Deal, Discard, Fold, RaiseTo
from archie.cards.masks import FULL_DECK, count, mask_of
from archie.cards.notation import DECK
from archie.game.actions import move_of
from archie.game.engine import simulation, state
from archie.game.events import Dealt, Won
from archie.kernel import kernel

compiled_step = kernel(simulation.step)
randoms = st.integers().map(random.Random)


def states(deal, rng):
    """The deal before each random action, and once it is over."""
    folding = rng.choice((0.0, 0.05, 0.3))
    for _ in range(3000):
        yield deal
        if deal.to_act is None:
            return
        deal.apply(random_action(deal, rng, folding))
    pytest.fail("the hand did not end")


def cards_in(value):
    if isinstance(value, Card):
        return {value}
    if dataclasses.is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in dataclasses.fields(value))
    return set().union(*map(cards_in, value)) if isinstance(value, tuple) else set()


@settings(max_examples=300)
@given(any_deal(), randoms)
def test_every_hand_ends_with_all_its_chips_and_cards(deal, rng):
    chips = sum(deal.starting_stacks) + deal.carried_in
    for _ in states(deal, rng):
        assert min(deal.stacks) >= 0
        assert sum(deal.stacks) + deal.pot + deal.carried_out == chips
        hidden = deal.deck.cards
        piles = [*hidden["hand"].tolist(), *hidden["thrown"].tolist()]
        piles += [int(hidden["stub"]), int(hidden["muck"])]
        assert (sum(piles), sum(map(count, piles))) == (FULL_DECK, 52)
        view = deal.view(None)
        for seat in range(deal.seats):
            assert piles[seat] == (mask_of(deal.cards(seat)) if view.live[seat] else 0)
        if deal.raise_range:
            assert max(view.wagers) < deal.raise_range[0] <= deal.raise_range[1]
    won = {event.seat: event.amount for event in deal.events if isinstance(event, Won)}
    assert won == {seat: chips for seat, chips in enumerate(deal.settlement.payouts) if chips}
    assert deal.settlement.carried_over == deal.carried_out


def illegal_actions(deal, rng):
    if deal.drawing:
        mine = deal.cards(deal.to_act)
        stranger = rng.choice([card for card in DECK if card not in mine])
        return [Fold(), CheckOrCall(), RaiseTo(20), Discard([*mine[:2], stranger])]
    least, most = deal.raise_range or (20, 19)
    actions = [Discard(), "call", *map(RaiseTo, (least - 1, most + 1, 0, -1, float(least), True))]
    return actions + [CheckOrCall()] * (not deal.can_call) + [Fold()] * deal.is_over


@settings(max_examples=60)
@given(any_deal(), randoms)
def test_an_illegal_move_changes_nothing(deal, rng):
    for _ in states(deal, rng):
        before = everything(deal)
        for action in illegal_actions(deal, rng):
            with pytest.raises(ValueError, match=r"\w"):
                deal.apply(action)
        assert everything(deal) == before


@settings(max_examples=40)
@given(any_deal(), randoms)
def test_a_view_holds_no_hidden_card(deal, rng):
    for _ in states(deal, rng):
        seat = rng.choice([None, *range(deal.seats)])
        view = deal.view(seat)
        mine = tuple(e for e in deal.events if isinstance(e, Dealt) and e.seat == seat)
        assert cards_in(view) == cards_in(mine) | cards_in(view.shown)
        assert any(view.shown) == (deal.is_over and sum(view.live) > 1)


@settings(max_examples=40)
@given(any_rules(), any_stacks, randoms)
def test_a_spectator_cannot_tell_two_decks_apart_before_the_showdown(rules, stacks, rng):
    deal, twin = Deal(rules, stacks, seed=1), Deal(rules, stacks, seed=2)
    while not any(deal.view(None).shown):
        assert deal.view(None) == twin.view(None)
        if deal.is_over:
            break
        action = random_action(deal, rng)
        drawn = deal.drawing and Discard(twin.cards(twin.to_act)[: len(action.cards)])
        twin.apply(drawn or action)
        deal.apply(action)


@settings(max_examples=100)
@given(any_deal(), randoms)
def test_the_compiled_loop_plays_as_deal_does(deal, rng):
    # Through bytes, because NumPy's `copy` leaves a record's padding uninitialised.
    table, cards = np.asarray(state.public_from(deal.table.tobytes())), deal.deck.cards.copy()
    while deal.to_act is not None:
        action = random_action(deal, rng)
        compiled_step(table[()], cards[()], move_of(action))
        deal.apply(action)
        assert table.tobytes() == deal.table.tobytes()
        assert np.array_equal(cards["hand"], deal.deck.cards["hand"])


@settings(max_examples=20)
@given(any_deal(), randoms)
def test_a_copy_plays_on_by_itself(deal, rng):
    twin, before = rng.choice([copy.deepcopy, copy.copy, Deal.copy])(deal), deal.events
    *_, twin = states(twin, copy.deepcopy(rng))
    assert deal.events == before
    *_, deal = states(deal, rng)
    assert (twin.events, twin.stacks) == (deal.events, deal.stacks)


@settings(max_examples=40)
@given(any_deal(), randoms)
def test_any_view_knows_how_its_hand_began(deal, rng):
    first = deal.view(None).state
    *_, deal = states(deal, rng)
    opening = deal.view(None).opening
    assert opening.table().tobytes() == Deal(**opening._asdict()).view(None).state == first


def everything(deal):
    return [deal.view(seat) for seat in range(deal.seats)], deal.events, deal.deck.cards.tobytes()


@settings(max_examples=40)
@given(any_deal(), randoms)
def test_undo_goes_back_through_every_state_and_redoing_deals_the_same_cards(deal, rng):
    past = [everything(deal) for _ in states(deal, rng)]
    undone = []
    for before in past[-2::-1]:
        undone.append(deal.undo())
        assert everything(deal) == before
    with pytest.raises(ValueError, match="no move to undo"):
        deal.undo()
    for action in reversed(undone):
        deal.apply(action)
    assert everything(deal) == past[-1]


@settings(max_examples=15)
@given(any_deal(), randoms)
def test_every_listed_action_is_legal_and_different(deal, rng):
    for _ in states(deal, rng):
        actions = deal.legal_actions
        assert len(set(actions)) == len(actions)
        assert (len(actions) == 32, not actions) == (deal.drawing, deal.is_over)
        assert (CheckOrCall() in actions) == deal.can_call
        assert set(map(RaiseTo, deal.raise_range or ())) <= set(actions)
        for action in actions:
            deal.copy().apply(action)
