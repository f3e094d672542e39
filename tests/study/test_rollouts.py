"""The rollouts' stub against the engine's deck, by where each player's catches come from."""

import random

import numpy as np
import pytest

from archie import Rules
from archie.cards.classes import CLASSES, KEEPS, picked
from archie.cards.masks import mask_of
from archie.cards.notation import DECK, format_cards
from archie.game.engine import deck
from archie.game.engine.state import new_hidden, new_public
from archie.study.plans import Plan
from archie.study.sampled.sampling import Sampler
from archie.study.spots import read_spot


def always(pattern):
    return np.full((3, CLASSES + KEEPS), pattern, np.uint8)


def origins(held, kept, dead):
    """By player, draw and trial: catches that were dead, thrown before, or thrown on this draw."""
    caught, thrown = held[:, 1:] ^ kept, np.bitwise_or.reduce(held[:, :-1] ^ kept)
    earlier = np.bitwise_or.accumulate(np.vstack((0 * thrown[:1], thrown[:-1])))
    return np.bitwise_count([caught & dead, caught & earlier, caught & thrown])


def on_the_engine(patterns, dead, trials):
    seats, luck = len(patterns), random.Random(1)
    public, hidden = new_public(Rules(), [0] * seats), new_hidden()
    held, kept = np.zeros((seats, 4, trials), int), np.zeros((seats, 3, trials), int)
    for trial in range(trials):
        order = luck.sample(range(seats), seats)
        hidden.keys[:] = np.frombuffer(luck.randbytes(hidden.keys.nbytes), int).reshape(4, -1)
        hidden.hand[:], hidden.muck = 0, dead
        deck.deal_hands(hidden, seats)
        held[order, 0, trial] = hidden.hand[:seats]
        for draw in range(3):
            public.round = draw
            for seat, who in enumerate(order):
                hand = int(hidden.hand[seat])
                kept[who, draw, trial] = keep = picked(hand, patterns[who])
                deck.throw(hidden, seat, hand ^ keep)
            deck.deal_replacements(public, hidden)
            held[order, draw + 1, trial] = hidden.hand[:seats]
    return origins(held, kept, dead)


@pytest.mark.parametrize(
    ("drawn", "dead"),
    [([4, 3, 3, 2, 1, 0], 2), ([5, 5, 4, 4, 3, 2, 1], 3), ([3, 1, 1], 19), ([3, 1, 1], 20)],
    ids=["reshuffled", "down to the discards", "the last card is dealt", "one card short"],
)
def test_a_short_stub_is_dealt_as_the_engine_deals_it(drawn, dead):
    patterns, gone = [31 >> cards for cards in drawn], DECK[:dead]
    spot = read_spot(["any"] * len(drawn), Rules(), 3, format_cards(gone))
    plans = tuple(Plan((always(pattern),), throw=None) for pattern in patterns)
    held, kept = Sampler(spot, 1).watch(plans, 4096)
    ours, theirs = origins(held, kept, spot.dead), on_the_engine(patterns, mask_of(gone), 500)
    for part in (lambda cards: cards, lambda cards: cards.sum(axis=1)):
        error = part(ours).std(axis=-1) * (1 / ours.shape[-1] + 1 / theirs.shape[-1]) ** 0.5
        assert (abs(part(ours).mean(axis=-1) - part(theirs).mean(axis=-1)) <= 4 * error).all()


def test_a_mixed_plan_follows_one_table_for_a_whole_deal_and_each_player_its_own():
    mixed = Plan((always(31), always(15)), (0.25, 0.75), None)
    _, kept = Sampler(read_spot(["any", "any"], Rules(), 3, ""), 1).watch((mixed, mixed), 8192)
    pat = np.bitwise_count(kept) == 5
    assert (pat == pat[:, :1]).all()
    assert pat.mean() == pytest.approx(0.25, abs=0.015)
    assert pat.all(axis=0).mean() == pytest.approx(0.25**2, abs=0.01)
