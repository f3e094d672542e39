"""PokerKit is a sound oracle for betting with deep stacks, and for one pot with a qualifier."""

import random
import warnings

import pokerkit
import pytest
from dealing import random_action
from pokerkit import Automation, BettingStructure, Opening, Street

from archie import CheckOrCall, Deal, Discard, Fold, RaiseTo, Rules
from archie.cards.notation import format_cards

STRUCTURES = {
    "fixed-limit": BettingStructure.FIXED_LIMIT,
    "pot-limit": BettingStructure.POT_LIMIT,
    "no-limit": BettingStructure.NO_LIMIT,
}
BY_HAND = (Automation.HOLE_DEALING, Automation.CARD_BURNING)


def peer_of(deal):
    rules = deal.rules
    limit = rules.betting == "fixed-limit"
    streets = []
    for n in range(4):
        bet = rules.big_bet if limit and n >= 2 else rules.small_bet
        # Its count of raises leaves out the blind.
        raises = rules.cap - (n == 0) if limit else None
        streets.append(
            Street(False, (False,) * 5 * (n == 0), 0, n > 0, Opening.POSITION, bet, raises)
        )
    return pokerkit.State(
        tuple(automation for automation in Automation if automation not in BY_HAND),
        pokerkit.Deck.STANDARD,
        (pokerkit.StandardHighHand, pokerkit.EightOrBetterLowHand),
        tuple(streets),
        STRUCTURES[rules.betting],
        True,
        rules.ante,
        (rules.small_blind, rules.big_blind),
        0,
        deal.starting_stacks,
        deal.seats,
    )


def deal_to(peer, deal):
    while peer.can_deal_hole():
        seat = peer.hole_dealee_index
        with warnings.catch_warnings():
            # It reshuffles in its own way, so a card of ours may be in its discard pile.
            warnings.simplefilter("ignore")
            peer.deal_hole(format_cards(deal.cards(seat)[len(peer.hole_cards[seat]) :]))


@pytest.mark.parametrize("betting", STRUCTURES)
@pytest.mark.parametrize("seed", range(24))
def test_deep_stacked_hands_agree(betting, seed):
    rng = random.Random(seed)
    # Chips divide evenly among up to six, since PokerKit gives odd chips by another rule.
    stakes = {"small_blind": 120, "big_blind": 240, "small_bet": 240, "big_bet": 480}
    rules = Rules.preset(
        "pagat", betting=betting, high_qualifier="none", ante=seed % 3 * 120, **stakes
    )
    deal = Deal(rules, [10**12] * (2 + seed % 5), seed=seed)
    peer = peer_of(deal)
    deal_to(peer, deal)
    while deal.to_act is not None:
        action = random_action(deal, rng)
        if isinstance(action, Discard):
            assert peer.stand_patter_or_discarder_index == deal.to_act
            peer.stand_pat_or_discard(format_cards(action.cards))
        else:
            assert (peer.actor_index, peer.stacks) == (deal.to_act, deal.stacks)
            assert peer.checking_or_calling_amount == deal.to_call
            least = peer.min_completion_betting_or_raising_to_amount
            most = peer.max_completion_betting_or_raising_to_amount
            assert deal.raise_range == (least and (least, most))
            action = follow(peer, action, deal)
        deal.apply(action)
        deal_to(peer, deal)
    assert (peer.status, peer.stacks) == (False, deal.stacks)


def follow(peer, action, deal):
    """Make the action, or the nearest that PokerKit allows and that keeps the stacks deep."""
    if action == Fold() and deal.to_call:
        peer.fold()
    elif isinstance(action, RaiseTo):
        least, most = deal.raise_range
        action = RaiseTo(min(least + 120 * (action.amount % 3), most))
        peer.complete_bet_or_raise_to(action.amount)
    else:
        action = CheckOrCall()
        peer.check_or_call()
    return action
