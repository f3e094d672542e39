import itertools
import random

import numpy as np
import pytest

from archie.cards.classes import CLASSES, PAT, class_sizes, classes_of, picked, suit_class
from archie.cards.masks import FULL_DECK, bit, cards_of, count, mask_of
from archie.cards.notation import DECK, parse_cards
from archie.cards.ranking import FULL_HOUSE
from archie.values.draws import _step_back, after_draw, best_by_count, draw_values
from archie.values.outcomes import class_scores

PAYOFF = np.random.default_rng(1).random(CLASSES) ** 8
HANDS = [mask_of(parse_cards(hand)) for hand in ("2h3h4c6sKd", "9c9d9h9s2c", "Ah5h7hTh3h")]


def keep_values(payoff):
    return _step_back(payoff, np.arange(32))[0]


def brute_force(payoff, hand, keep):
    """The mean payoff over every draw from the 47 other cards."""
    others = np.array([bit(card) for card in cards_of(FULL_DECK ^ hand)])
    drawn = 5 - count(keep)
    if not drawn:
        return payoff[suit_class(hand)]
    places = bytes(itertools.chain.from_iterable(itertools.combinations(range(47), drawn)))
    finals = others[np.frombuffer(places, np.uint8).reshape(-1, drawn)].sum(axis=1) | keep
    return payoff[classes_of(finals)].mean()


@pytest.mark.parametrize("hand", HANDS)
def test_every_keep_is_worth_the_mean_of_its_draws(hand):
    keeps = [picked(hand, pattern) for pattern in range(32)]
    assert len(set(keeps)) == 32
    expected = [brute_force(PAYOFF, hand, keep) for keep in keeps]
    assert keep_values(PAYOFF)[:, suit_class(hand)] == pytest.approx(expected, abs=1e-9)


def test_each_draw_takes_the_best_keep_for_the_next():
    values = draw_values(PAYOFF)
    for left in (1, 2, 3):
        options = keep_values(values.value[left - 1])
        assert np.allclose(values.value[left], options.max(axis=0))
        assert np.allclose(values.value[left], options[values.keep[left], np.arange(CLASSES)])
    hand = mask_of(random.Random(1).sample(DECK, 5))
    keep = picked(hand, int(values.keep[3, suit_class(hand)]))
    expected = brute_force(values.value[2], hand, keep)
    assert values.value[3, suit_class(hand)] == pytest.approx(expected)


def test_the_best_way_to_draw_each_number_of_cards():
    value, keep = best_by_count(PAYOFF)
    options, drawn = keep_values(PAYOFF), 5 - np.bitwise_count(np.arange(32))
    for number in range(6):
        assert np.allclose(value[number], options[drawn == number].max(axis=0))
        assert (drawn[keep[number]] == number).all()


def test_nobody_breaks_a_hand_for_nothing():
    assert (draw_values(np.full(CLASSES, 0.3)).keep == PAT).all()


def test_two_pair_fills_four_times_in_47():
    fills = (class_scores()[0] >> 26 == FULL_HOUSE).astype(float)
    assert fills @ class_sizes() == 3744
    hand = mask_of(parse_cards("KcKd8h8s2c"))
    assert draw_values(fills, 1).value[1, suit_class(hand)] == pytest.approx(4 / 47)


def test_a_range_is_drawn_forward_as_values_are_drawn_back():
    dice = np.random.default_rng(2)
    held, keep = dice.random(CLASSES) ** 4, dice.integers(32, size=CLASSES, dtype=np.uint8)
    after = after_draw(held, keep)
    assert after.sum() == pytest.approx(held.sum())
    assert after @ PAYOFF == pytest.approx(held @ keep_values(PAYOFF)[keep, np.arange(CLASSES)])
