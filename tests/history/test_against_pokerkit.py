"""PokerKit has no Archie, but bets and draws alike in deuce-to-seven."""

import dataclasses
import random

import pokerkit
import pytest
from history.samples import face_up, written

import archie
from archie.history import phh

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def their_stacks(text, variant="F2L3D"):
    *_, last = pokerkit.HandHistory.loads(text.replace("FArchie", variant))
    return last.stacks


def won_by_a_bet(seed, betting):
    """A hand with random forced bets, which ends without a showdown."""
    dice = random.Random(seed)
    seats, decimals = dice.randint(2, 5), dice.choice([0, 2])
    antes = dice.choice(
        [{}, {"ante": 3}, {"big_blind_ante": 10}, {"ante": 2, "ante_trimming": False}]
    )
    rules = archie.Rules.preset("pagat", betting=betting, decimals=decimals, **antes)
    forced = {}
    if dice.random() < 0.2:
        rules = rules.replace(ante=5, big_blind_ante=0, small_blind=0, big_blind=0)
    elif seats > 3:
        forced = dice.choice([{"posters": [3]}, {"dead_small_blind": True}, {"straddle": True}, {}])
    deal = archie.Deal(rules, [1000] * seats, seed=seed, **forced)
    last_round, raises = dice.randint(0, 3 if betting == "fixed-limit" else 1), 0
    while deal.to_act is not None:
        if deal.drawing:
            deal.discard(deal.cards(deal.to_act)[:1])
            raises = 0
        elif deal.round == last_round and raises:
            deal.fold()
        elif raises < 2 and (deal.round == last_round or dice.random() < 0.3):
            least, most = deal.raise_range
            deal.raise_to(min(least + 10, most))
            raises += 1
        else:
            deal.check_or_call()
    return deal


@pytest.mark.parametrize(("betting", "variant"), [("fixed-limit", "F2L3D"), ("no-limit", "N2L1D")])
def test_pokerkit_reaches_our_stacks_and_we_read_what_it_writes(betting, variant):
    for seed in range(60):
        deal = won_by_a_bet(seed, betting)
        text = phh.dumps(dataclasses.replace(face_up(deal), finishing_stacks=None))
        ours = [chips / 10**deal.rules.decimals for chips in deal.stacks]
        assert list(map(float, their_stacks(text, variant))) == pytest.approx(ours)
        rewritten = pokerkit.HandHistory.loads(text.replace("FArchie", variant)).dumps()
        assert phh.loads(rewritten.replace(variant, "FArchie"))[0].replay().stacks == deal.stacks


@pytest.mark.parametrize(("status", "paid"), [("true", 3), ("false", 9), (None, 9)])
def test_a_winner_who_is_all_in_for_part_of_the_ante(status, paid):
    # A seven low wins in both games.
    deal = "d dh p1 KcQd9h6s2d, d dh p2 KdQh9s6c2h, d dh p3 7c5d4h3s2c"
    pat, checks = "p2 sd, p3 sd", "p1 f"
    actions = f"{deal}, {checks}, {pat}, {pat}, {pat}, p2 sm KdQh9s6c2h, p3 sm 7c5d4h3s2c"
    text = written([200, 200, 1], actions, antes=[4, 4, 4], ante_trimming_status=status)
    (history,) = phh.loads(text)
    assert history.replay().stacks[2] == paid
    assert their_stacks(phh.dumps(history)) == their_stacks(text) == history.replay().stacks
