import itertools

import numpy as np
import pytest

from archie import Rules
from archie.cards.classes import CLASSES, suit_class
from archie.cards.masks import mask_of
from archie.cards.notation import parse_hand
from archie.game import referee
from archie.game.engine.state import new_public
from archie.values.outcomes import payoff_against

HANDS = [
    parse_hand(hand)
    for hand in (
        *("5c4d3h2sAc", "7c5d4h3s2c", "7c5c4h3h2c", "Kh4c3d2hAs"),
        *("KcKdKh9s7d", "9c9d7h4s2d", "5c5dKh9s2c", "AcKdJh8s5c"),
    )
]


def share(rules, hands):
    """The referee's part for the first hand. Ranges are independent, so hands may share cards."""
    public = new_public(rules, [0] * len(hands))
    public.live, public.carried_in = 2 ** len(hands) - 1, referee.EVEN_POT
    return referee.explain(rules, public, hands, (0,) * len(hands)).payouts[0] / referee.EVEN_POT


@pytest.mark.parametrize("preset", ["wsop", "barge", "777"])
@pytest.mark.parametrize("opponents", [1, 2, 3])
def test_pot_shares_agree_with_the_referee(preset, opponents):
    rules, rng = Rules.preset(preset), np.random.default_rng(opponents)
    classes = [suit_class(mask_of(hand)) for hand in HANDS]
    held = [rng.choice(8, (8, 5, 3)[opponents - 1], replace=False) for _ in range(opponents)]
    chances = [dict(zip(some, rng.dirichlet(np.ones(len(some))), strict=True)) for some in held]
    ranges = [np.bincount([classes[i] for i in c], list(c.values()), CLASSES) for c in chances]
    payoff = payoff_against(rules, *ranges)
    for hand, index in zip(HANDS, classes, strict=True):
        expected = sum(
            np.prod([chance[i] for chance, i in zip(chances, picks, strict=True)])
            * share(rules, [hand, *(HANDS[i] for i in picks)])
            for picks in itertools.product(*chances)
        )
        assert payoff[index] == pytest.approx(expected)
