import random

import pytest
from dealing import WSOP, any_deal, random_action
from hypothesis import given, settings

from archie import Rules, settle
from archie.game.verdict import verdict

SEVENS = ["7c5d4h3s2c", "7d5h4s3c2d"]
NOTHING = ["AcKdJh8s5c", "8c8dKh6s2c"]


def test_side_pots_quarters_kickers_and_odd_chips():
    settlement = settle(WSOP, ["AcAd9h7s6d", *SEVENS, "AhAs9d7h2h"], [21, 45, 40, 40])
    assert str(verdict(settlement, WSOP, ["Ann", "Bo", "You", "Di"])).splitlines() == [
        "Ann: pair of aces; no low",
        "Bo: seven high, does not qualify; 7-5-4-3-2 low",
        "You: seven high, does not qualify; 7-5-4-3-2 low",
        "Di: pair of aces; no low",
        "Bo takes back 5 that nobody called.",
        "Main pot: 84, between Ann, Bo, You and Di",
        "  Ann wins 42 for high with a pair of aces.",
        "  The kicker decides: 9-7-6 beats 9-7-2.",
        "  Bo and You tie for low with 7-5-4-3-2: 21 each (a quarter).",
        "Side pot 1: 57, between Bo, You and Di",
        "  Di wins 29 for high with a pair of aces.",
        "  Bo and You tie for low with 7-5-4-3-2: 14 each (a quarter).",
        "  The odd chip goes to the high.",
        "Ann gets 42; Bo gets 35; You get 35; Di gets 29.",
    ]


@pytest.mark.parametrize(
    ("rules", "hands", "said"),
    [
        (WSOP, NOTHING, "Seat 2: pair of eights, does not qualify"),
        (WSOP, NOTHING, "Nobody qualifies, so the pot is split."),
        (WSOP, NOTHING, "The odd chip goes to Seat 1, nearest the button's left."),
        (WSOP, [NOTHING[0], None], "Seat 1 wins 101 uncontested."),
        (WSOP, ["5c4d3h2sAc", "KcKdKh9s7d"], "Seat 1 scoops 101."),
        (WSOP, [NOTHING[0], "9c9dKh6s2c"], "No low qualifies, so the high takes it all."),
        (WSOP, ["AcKc9c4c2c", "AdQd9d4d2d"], "The next cards decide: A-K-9-4-2 beats A-Q-9-4-2."),
        (Rules(nobody_qualifies="best-high"), NOTHING, "Seat 2 wins 101 for high with a pair of"),
        (Rules(nobody_qualifies="carry-over"), NOTHING, "the pot carries over to the next hand"),
        (Rules(odd_chip="position"), [SEVENS[0], "KcKdKh9s7d"], "to the low, in worse position"),
        (Rules.preset("777"), SEVENS, "No high qualifies, so the low and the badugi take half"),
    ],
)
def test_the_dealer_says_why(rules, hands, said):
    assert said in str(verdict(settle(rules, hands, pot=101), rules))


@settings(max_examples=100)
@given(any_deal())
def test_any_hand_has_a_verdict_that_names_what_each_winner_gets(deal):
    rng = random.Random(deal.seed)
    while deal.to_act is not None:
        deal.apply(random_action(deal, rng, folding=0.03))
    words = verdict(deal.settlement, deal.rules)
    assert all(pot.lines for pot in words.pots)
    for seat, chips in enumerate(deal.settlement.payouts):
        if chips:
            assert any(
                f"Seat {seat + 1} {v} {deal.rules.format(chips)}" in words.summary
                for v in ("gets", "wins", "scoops")
            )


def test_a_high_with_no_pair_is_named_in_full():
    rules = Rules(high_qualifier="none")
    words = verdict(settle(rules, ["AcKd9h7s2d", "KcQd9d7c2h"], pot=10), rules)
    assert "Seat 1 wins 10 for high with ace high." in words.pots[0].lines
