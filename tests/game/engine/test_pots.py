import random

import pytest
from dealing import WSOP, act, any_rules, check_until
from hypothesis import given, settings
from hypothesis import strategies as st

from archie import Deal, NotationError, Rules, RulesError, settle
from archie.cards.notation import DECK
from archie.game.referee import read_hand

WHEEL, KINGS, SEVEN, OTHER_SEVEN = "5c4d3h2sAc", "KcKd9h7s2d", "7c5d4h3s2c", "7d5h4s3c2d"
ACE_HIGH, EIGHTS = "AcKdJh8s5c", "8c8dKh6s2c"


@pytest.mark.parametrize(
    ("hands", "stacks"),
    [
        ([WHEEL, KINGS, "8c7d6h4s3c"], [60, 180, 180]),
        ([SEVEN, KINGS, "QcQdJh8s3c"], [30, 230, 160]),
        (["AcAd9h7s6d", SEVEN, OTHER_SEVEN], [30, 195, 195]),
    ],
)
def test_an_all_in_player_draws_and_each_pot_is_judged_alone(hands, stacks):
    deal = act(Deal(WSOP, [20, 200, 200], hands=hands), "20 c c")
    check_until(act(check_until(deal, 2), "20 c"))
    assert (deal.stacks, deal.draw_counts(0)) == (stacks, (0, 0, 0))


def test_the_odd_chip_is_not_lost():
    deal = check_until(act(Deal(WSOP, [200] * 3, hands=[None, SEVEN, KINGS]), "c f c"))
    assert deal.stacks == [195, 190 + 12, 190 + 13]


@pytest.mark.parametrize(
    ("rules", "hands", "pot", "payouts"),
    [
        (WSOP, [WHEEL, "KcKdKh9s7d"], 100, (100, 0)),
        (WSOP, [WHEEL, "6d5h4s3c2d"], 100, (50, 50)),
        (WSOP, [ACE_HIGH, EIGHTS], 101, (51, 50)),
        (WSOP, [ACE_HIGH, None], 100, (100, 0)),
        (WSOP, ["AcAd9h7s6d", SEVEN, OTHER_SEVEN], 103, (52, 26, 25)),
        (Rules(odd_chip="position"), [SEVEN, KINGS], 25, (13, 12)),
        (Rules(odd_chip="position"), [KINGS, SEVEN], 25, (13, 12)),
        (Rules.preset("barge"), ["AcKdJh8s5c", "5d5hKh6s2c"], 100, (0, 100)),
        (Rules.preset("777"), ["Kh4c3d2hAs", "7c5c4h3h2c", "8c8d8hQsJc"], 101, (33, 34, 34)),
        (Rules.preset("777"), ["Kh4c3d2hAs", "AcAdKcKdQs"], 101, (101, 0)),
    ],
)
def test_one_pot(rules, hands, pot, payouts):
    assert settle(rules, hands, pot=pot).payouts == payouts


def test_folded_chips_make_no_side_pot():
    settlement = settle(WSOP, [SEVEN, None, KINGS, None], [40, 5, 40, 25])
    assert [(pot.name, pot.amount) for pot in settlement.pots] == [("Pot", 110)]


def test_only_a_contested_main_pot_carries_over():
    rules = Rules(nobody_qualifies="carry-over")
    settlement = settle(rules, [ACE_HIGH, EIGHTS, "QdJd9h4s3c"], [10, 30, 30])
    assert (settlement.carried_over, settlement.payouts) == (30, (0, 20, 20))
    assert settle(rules, [ACE_HIGH, None], [10, 10]).payouts == (20, 0)
    deal = check_until(Deal(rules, [200, 200], hands=[ACE_HIGH, EIGHTS], carried_in=7))
    assert (deal.stacks, deal.carried_out) == ([190, 190], 27)


def test_carried_chips_join_the_main_pot():
    deal = check_until(Deal(WSOP, [200, 4], hands=[KINGS, WHEEL], carried_in=50))
    assert deal.stacks == [196, 58]


@pytest.mark.parametrize(
    ("hands", "paid", "error", "cause"),
    [
        ([WHEEL, "AcKd9h7s2d"], None, NotationError, "Ac appears twice"),
        ([WHEEL], None, RulesError, "2 to 7 seats"),
        ([WHEEL, KINGS], [10], RulesError, "2 seats but 1"),
        ([WHEEL, KINGS], [10, -1], RulesError, "not -1"),
        ([None, None], None, RulesError, "every hand is folded"),
    ],
)
def test_an_impossible_showdown_is_refused(hands, paid, error, cause):
    with pytest.raises(error, match=cause):
        settle(WSOP, hands, paid)


def pay_by_hand(rules, hands, paid):
    """The paying rules again, a chip at a time."""
    payouts, left = [0] * len(hands), list(paid)
    second, top = sorted(paid)[-2:]
    payouts[paid.index(top)] = top - second
    left[paid.index(top)] = second
    readings = {seat: read_hand(hand, rules) for seat, hand in enumerate(hands) if hand}

    def best(players, share):
        score = max((readings[seat][share].score for seat in players), default=None)
        return [seat for seat in players if readings[seat][share].score == score]

    is_main = True
    while players := [seat for seat in readings if left[seat]]:
        level = min(left[seat] for seat in players)
        chips = sum(min(level, chips) for chips in left)
        left = [max(chips - level, 0) for chips in left]
        sides = [
            best([seat for seat in players if readings[seat][share].qualifies], share)
            for share in range(len(rules.shares))
        ]
        sides = [side for side in sides if side]
        if rules.odd_chip == "position":
            sides.sort(key=min)
        carries = rules.nobody_qualifies == "carry-over" and is_main and len(players) > 1
        if not sides and not carries:
            sides = [best(players, 0) if rules.nobody_qualifies == "best-high" else players]
        for chip in range(chips if sides else 0):
            side = sides[chip % len(sides)]
            payouts[side[chip // len(sides) % len(side)]] += 1
        is_main = False
    return tuple(payouts)


@settings(max_examples=300)
@given(any_rules(), st.integers(2, 7), st.integers())
def test_the_referee_agrees_with_paying_a_chip_at_a_time(rules, seats, seed):
    rng = random.Random(seed)
    # A short deck, dealt in runs of one rank, brings many ties and lows.
    deck = rng.sample([*DECK[:32], *DECK[48:]], 36)
    if rng.random() < 0.5:
        deck.sort(key=lambda card: card.rank)
    hands = [deck[seat : 5 * seats : seats] for seat in range(seats)]
    paid = [rng.choice((41, 41, rng.randint(1, 50))) for _ in hands]
    hands = [
        None if p < max(paid) and rng.random() < 0.3 else h
        for h, p in zip(hands, paid, strict=True)
    ]
    assert settle(rules, hands, paid).payouts == pay_by_hand(rules, hands, paid)
