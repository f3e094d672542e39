"""What the solver thinks a showdown is worth, against what the engine pays."""

import itertools

import numpy as np
import pytest
from textbook import always, game, values

import archie

CHECKS = {"locks": [always((0, 1, 0))]}
# Highs, lows and both, ties for each half, badugis, and hands that qualify only as sixes or never.
SIX_LOW, SAME_LOW, WHEEL = "6c4d3h2sAc", "6d4h3s2cAd", "5c4s3c2hAh"
KINGS, SAME_KINGS, TRIPS, SEVENS = "KcKdQhJs9c", "KhKsQdJc9d", "TcTdTh8c5d", "7c7dJh9s5h"
NOTHING, LESS = "QcJd9h7s5s", "QsTs8d7h6s"


def paid_out(rules, ranges, antes):
    """On average over the deals in which no card comes twice."""
    deals = [
        hands
        for hands in itertools.product(*ranges)
        if len({card for hand in hands for card in archie.parse_cards(hand)}) == 5 * len(hands)
    ]
    return np.mean([archie.settle(rules, hands, antes).payouts for hands in deals], axis=0)


@pytest.mark.parametrize(
    ("preset", "ranges", "antes"),
    [
        ("wsop", [[SIX_LOW, KINGS, SEVENS, TRIPS], [SAME_LOW, KINGS, WHEEL, NOTHING]], [720] * 2),
        ("barge", [[SIX_LOW, NOTHING, SEVENS], [SAME_KINGS, LESS, SEVENS, WHEEL]], [720] * 2),
        ("777", [[SIX_LOW, KINGS, TRIPS], [SAME_LOW, WHEEL, NOTHING]], [720] * 2),
        ("wsop", [[SIX_LOW], [KINGS], [SAME_LOW], [SAME_KINGS]], [720] * 4),
        # Three ways, card removal is an estimate, so these share no rank.
        (
            "wsop",
            [[SIX_LOW, "9c9d9h2s2d"], ["KcKdQhQs7c", "KcQd7h7s7d"], [TRIPS, "JcJd8h5s5c"]],
            [720] * 3,
        ),
        ("wsop", [[NOTHING], [LESS], [TRIPS]], [720, 720, 240]),
        (
            "wsop",
            [[SIX_LOW], [KINGS], [SAME_LOW], [SAME_KINGS], [WHEEL]],
            [720, 720, 480, 240, 120],
        ),
    ],
    ids=[
        "heads-up",
        "sixes",
        "777",
        "ties",
        "three ways",
        "a side pot that nobody qualifies for",
        "side pots",
    ],
)
def test_a_hand_that_is_checked_down_is_worth_what_the_engine_pays(preset, ranges, antes):
    rules, behind = archie.Rules.preset(preset), [20 * (ante == max(antes)) for ante in antes]
    play = game(ranges, antes, behind, rules=rules, marks=dict.fromkeys(range(len(antes)), CHECKS))
    assert values(play) == pytest.approx(paid_out(rules, ranges, antes), abs=0.002 * sum(antes))
