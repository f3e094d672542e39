"""Luck in the draws: a control variate, in the manner of AIVAT's chance corrections.

Just before a draw is dealt, the dealer deals it again several times from the same cards with other
shuffles. A seat's luck is its rough equity after the real draw, less its mean after the others.
All of these deals have one distribution, card removal and reshuffles included, so luck has a mean
of exactly zero however rough the equities are. Better equities only remove more noise.
"""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import AnyRecords, Floats
from archie.cards.classes import CLASSES, suit_class
from archie.cards.randomness import scramble
from archie.game.engine import betting, deck
from archie.game.engine.state import HIGH, LOW, MAX_SEATS, Hidden, Public
from archie.game.rules import Rules
from archie.kernel import subroutine
from archie.values.draws import draw_values
from archie.values.field import field
from archie.values.outcomes import outcomes, pot_shares

_HIGHS, _LOWS = 16, 8
# A share of the pot is also a share of the bets to come.
_POT_GROWTH = 1.3
# The real deal uses the start of each key's stream.
_OTHER_DEALS = 1 << 32


class Odds(NamedTuple):
    samples: int
    """How many other ways to deal each draw. With 0, luck is not measured."""
    bucket: NDArray[np.uint8]
    """By the draw just dealt, and class."""
    share: NDArray[np.float32]
    """One hand's share of the pot against another, by draw and their buckets."""


NO_ODDS = Odds(0, np.zeros((0, 0), np.uint8), np.zeros((0, 0, 0), np.float32))


def odds(rules: Rules, samples: int) -> Odds:
    return _odds(rules.showdown_rules)._replace(samples=samples)


@functools.lru_cache(maxsize=4)
def _odds(rules: Rules) -> Odds:
    """Group hands by their prospects for high and for low, and play the groups off."""
    table, journeys = outcomes(rules), field(rules).journeys
    finals = table.of_class[journeys.classes[3]]
    bucket = np.zeros((3, CLASSES), np.uint8)
    for share, steps, place in ((HIGH, _HIGHS, _LOWS), (LOW, _LOWS, 1)):
        levels = table.levels[share]
        met = np.bincount(levels[finals], minlength=levels.max() + 1)[1:] + 1e-9
        strength = np.concatenate(([0], 0.15 + 0.85 * np.cumsum(met) / met.sum()))
        prospects = draw_values(strength[levels[table.of_class]], 2).value[::-1]
        bucket += (prospects * steps).clip(0, steps - 1).astype(np.uint8) * place
    size = table.levels.shape[1]
    shares = np.empty((3, _HIGHS * _LOWS, _HIGHS * _LOWS), np.float32)
    against, scratch = np.empty(size), np.empty((3, size + 2))
    for draw in range(3):
        # A trace of every ending stands in for a bucket that no sample reached.
        ends = np.tile(np.bincount(finals, minlength=size) / len(finals), (_HIGHS * _LOWS, 1))
        np.add.at(ends, (bucket[draw, journeys.classes[draw + 1]], finals), 100)
        ends /= ends.sum(axis=1, keepdims=True)
        for theirs in range(len(ends)):
            pot_shares(table.contests, ends[theirs, None], 1, scratch, against)
            shares[draw, :, theirs] = np.einsum("bo,o->b", ends, against)
    return Odds(0, bucket, shares.clip(0.001, 0.999))


@subroutine
def add_draw_luck(
    odds: Odds, public: Public, hiddens: AnyRecords, shares: Floats, luck: Floats
) -> None:
    """Add to each seat's `luck`, in chips. `hiddens[0]` has all the discards and is not changed."""
    declared, dealt, stage = hiddens[0], hiddens[1], public.round + 1
    stake = _POT_GROWTH * betting.pot(public)
    for sample in range(odds.samples + 1):
        hiddens[1] = declared
        if sample:
            for column in range(MAX_SEATS + 1):
                key = declared.keys[stage, column]
                dealt.keys[stage, column] = scramble(key, _OTHER_DEALS + sample)
        deck.deal_replacements(public, dealt)
        weight = -stake / odds.samples if sample else stake
        weight /= _weigh_hands(odds, public, dealt, shares)
        for seat in range(public.seats):
            luck[seat] += weight * shares[seat]


@subroutine
def _weigh_hands(odds: Odds, public: Public, hidden: Hidden, shares: Floats) -> float:
    """Fill `shares` with each seat's product of shares against the others. Returns their sum."""
    draw, buckets, total = public.round, 0, 0.0
    for seat in range(public.seats):
        if betting.is_live(public, seat):
            buckets |= int(odds.bucket[draw, suit_class(hidden.hand[seat])]) << 8 * seat
    for seat in range(public.seats):
        share = 0.0
        if betting.is_live(public, seat):
            share, mine = 1.0, buckets >> 8 * seat & 255
            for other in range(public.seats):
                if other != seat and betting.is_live(public, other):
                    share *= odds.share[draw, mine, buckets >> 8 * other & 255]
        shares[seat] = share
        total += share
    return total
