"""Last draws and made hands against brute force."""

import itertools
import random

import numpy as np
import pytest
from study.brute import cards, dead_but, last_draw, shares

from archie import Rules
from archie.cards.notation import DECK, format_cards
from archie.study.advice import advise
from archie.study.equities import equity

RULES = [
    Rules(),
    Rules.preset("barge"),
    Rules.preset("777"),
    Rules(high_qualifier="none", low_qualifier="none", badugi_qualifier="K"),
]
# Flushes, straights, lows, badugis and ties are all common among these.
RICH = [card for card in DECK if str(card)[0] in "A234567" or str(card) in "9h9dKhKd"]


def check(result, parts):
    parts = np.array(parts, float)
    assert result.exact
    assert result.stderr == 0
    assert result.equity == pytest.approx(parts.mean(), abs=1e-9)
    assert result.scoop == pytest.approx((parts == 1).mean(), abs=1e-9)
    assert result.nothing == pytest.approx((parts == 0).mean(), abs=1e-9)


@pytest.mark.parametrize("rules", RULES, ids=["wsop", "barge", "777", "unqualified"])
@pytest.mark.parametrize("sizes", [(2, 4), (3, 3), (4, 3, 4), (4, 4, 5, 4)], ids=str)
def test_the_last_draw_agrees_with_brute_force(rules, sizes):
    pack = random.Random(f"{rules}{sizes}").sample(RICH, len(RICH))
    keeps = [format_cards(pack.pop() for _ in range(size)) for size in sizes]
    pile = format_cards(pack[:12])
    hands = ["pat:" * (len(keep) == 10) + keep for keep in keeps]
    result = equity(*hands, draws=1, dead=dead_but(*keeps, pile), rules=rules)
    truth = last_draw(rules, [cards(keep) for keep in keeps], cards(pile))
    for seat, player in enumerate(result.players):
        check(player, [parts[seat] for parts in truth])


def test_flushes_that_compete_for_one_suit():
    keeps, pile = ["Ah2h3h", "Kh7h4h"], "5h6h8h9hQh4c5c7dAdKd2s"
    result = equity(*keeps, draws=1, dead=dead_but(*keeps, pile))
    truth = last_draw(Rules(), [cards(keep) for keep in keeps], cards(pile))
    check(result.players[0], [parts[0] for parts in truth])


@pytest.mark.parametrize("rules", RULES[::2], ids=["wsop", "777"])
def test_all_32_options_agree_with_brute_force(rules):
    hand, other, pile = "2h3h4c6s7h", "Ad2d5d7c", "Ah5h5s4h6h9d9c8dKd3s4d"
    advice = advise(hand, other, draws=1, dead=dead_but(hand, other, pile), rules=rules)
    assert len({option.keep for option in advice.options}) == 32
    for option in advice.options:
        truth = last_draw(rules, [cards(option.keep), cards(other)], cards(pile))
        check(option, [parts[0] for parts in truth])
        assert option.cost == pytest.approx(advice.best.equity - option.equity)
    assert [option.cost for option in advice.options] == sorted(o.cost for o in advice.options)


def test_the_last_draw_with_a_full_deck():
    advice = advise("2h3h4c6s8c", "KcKdKs9d", draws=1, dead="5d5c")
    assert advice.exact
    pile = cards(dead_but("2h3h4c6s8c", "KcKdKs9d", "5d5c"))
    for option in advice.options:
        if option.keep in ("2h3h4c6s", "2h3h4c"):
            truth = last_draw(Rules(), [cards(option.keep), cards("KcKdKs9d")], pile)
            check(option, [parts[0] for parts in truth])


def test_a_player_with_five_cards_finds_the_best_last_draw():
    spot = {"draws": 1, "dead": "3h4h5h7h8hTh"}
    best = advise("AhKh9h2hKs", "face-up:pat:QcQdJcJd3s", **spot).best
    assert "Ks" in best.keep
    assert equity("AhKh9h2hKs", "face-up:pat:QcQdJcJd3s", **spot).players[0].equity == best.equity


@pytest.mark.parametrize(("preset", "parts"), [("wsop", [0.5, 0.5]), ("barge", [0, 1])])
def test_equity_with_no_qualifier(preset, parts):
    result = equity("pat:AcKdJh8s5c", "pat:8c8dKh6s2c", rules=Rules.preset(preset))
    assert result.exact
    assert [player.equity for player in result.players] == parts


def test_each_kind_of_ending_has_its_name():
    high, first, second = equity("KcKd9h7s2d", "7c5d4h3s2c", "7d5h4s3c2h", draws=0).players
    assert (high.high_only, high.high, high.low, high.equity) == (1, 1, 0, 0.5)
    assert (first.quartered, first.low, second.equity) == (1, 1, 0.25)
    wheel, six = equity("5c4d3h2sAc", "6d5h4s3c2d", draws=0).players
    assert (wheel.low_only, six.high_only) == (1, 1)
    suited, plain = equity("7c5c4c3c2c", "7d5h4s3d2h", draws=0).players
    assert (suited.split, suited.equity, plain.quartered) == (1, 0.75, 1)
    assert suited.final_hands["high"]["flush"] == suited.final_hands["low"]["seven low"] == 1


def test_every_legal_pairing_is_equally_likely_in_any_seat_order():
    ranges = [
        ["AcAdAh7s2d", "KcKd9h7c2c", "QcQd8h6s3c"],
        ["AcKcQhJs9d", "5c4d3h2sAd", "JcJd8c6d4h"],
        ["TcTd9s7s5h", "8d6h4s3d2h"],
    ]
    deals = [[cards(hand) for hand in deal] for deal in itertools.product(*ranges)]
    truth = [shares(Rules(), *deal) for deal in deals if len(frozenset().union(*deal)) == 15]
    assert len(truth) < len(deals)
    for order in itertools.permutations(range(3)):
        result = equity(*[",".join(ranges[seat]) for seat in order], draws=0)
        for seat, player in zip(order, result.players, strict=True):
            check(player, [parts[seat] for parts in truth])
