"""What the cards gave one seat in a finished hand: a control variate, as in AIVAT.

Each draw is dealt again many times from the same deck. Its luck is the seat's share of the pot
after the real draw, less its mean share after the others. All those deals have one distribution,
so luck has a mean of exactly zero, however anyone plays and however rough the shares are.

The figure rests on cards that the seat never saw, so it must not be shown for a single hand.
`HandStore.add` pools it with others.
"""

import functools

import numpy as np
from numpy.typing import NDArray

from archie.arrays import AnyRecords, Floats
from archie.cards.classes import class_sizes, picked, suit_class
from archie.cards.masks import mask_of
from archie.cards.randomness import scramble
from archie.game import events
from archie.game.deal import Deal
from archie.game.deck import Deck
from archie.game.engine import betting, deck, pots
from archie.game.engine.state import LAST_ROUND, MAX_SEATS, Boxed, Hidden, Public
from archie.game.referee import EVEN_POT
from archie.game.rules import Rules
from archie.kernel import kernel, subroutine
from archie.values.field import field

_PLAYOUTS = 200
# A share of the pot is also a share of the bets to come. These were fitted to the expert's play;
# other weights would remove less noise, but add no bias.
_POT_GROWTH = (2.2, 1.9, 1.3)
_BIG_BETS_FOR_THE_DEAL = 3.0


def luck(deal: Deal, seat: int) -> float:
    """In big bets. Give it to `HandStore.add` for a hand in which every other player is a bot."""
    keep, draws = field(deal.rules).values.keep, []

    def measure(table: Boxed, cards: Boxed) -> None:
        if table["live"] >> seat & 1:
            within_reach = deal.carried_in + np.minimum(table["paid"], table["paid"][seat]).sum()
            gain = _gain(np.stack([table] * 2), np.stack([cards] * 2), keep, seat)
            draws.append(_POT_GROWTH[int(table["round"])] * within_reach * gain)

    dealt = [event.cards for event in deal.events if isinstance(event, events.Dealt)]
    hands = [tuple(filter(None, cards)) for cards in dealt[: deal.seats]]
    Deal(**deal.opening._asdict(), deck=Deck(deal.seed, hands, measure)).repeat(deal.events)
    worth = _starting_worth(deal.rules.showdown_rules)[suit_class(mask_of(hands[seat]))]
    return float(worth + sum(draws) / deal.rules.cost_unit)


@functools.lru_cache(maxsize=4)
def _starting_worth(rules: Rules) -> Floats:
    """By class, in big bets above the average hand."""
    worth = _BIG_BETS_FOR_THE_DEAL * field(rules).values.value[3] ** 2
    return np.asarray(worth - np.average(worth, weights=class_sizes()))


@kernel
def _gain(publics: AnyRecords, hiddens: AnyRecords, keep: NDArray[np.uint8], seat: int) -> float:
    """What the draw about to be dealt adds to the seat's share. The second records are scratch."""
    gain, draw = 0, publics[0].round + 1
    for playout in range(1, _PLAYOUTS + 1):
        for is_real in (False, True):
            publics[1], hiddens[1] = publics[0], hiddens[0]
            for stage in range(draw + is_real, LAST_ROUND + 1):
                for column in range(MAX_SEATS + 1):
                    key = hiddens[0].keys[stage, column]
                    hiddens[1].keys[stage, column] = scramble(key, playout << 32)
            share = _play_out(publics[1], hiddens[1], keep, seat)
            gain += share if is_real else -share
    return gain / (EVEN_POT * _PLAYOUTS)


@subroutine
def _play_out(public: Public, hidden: Hidden, keep: NDArray[np.uint8], seat: int) -> int:
    """Deal the draw, let everyone draw well from there, and return the seat's part of a pot."""
    deck.deal_replacements(public, hidden)
    while public.round + 1 < LAST_ROUND:
        public.round += 1
        for player in range(public.seats):
            if betting.is_live(public, player):
                hand = hidden.hand[player]
                kept = picked(hand, keep[LAST_ROUND - public.round, suit_class(hand)])
                deck.throw(hidden, player, hand ^ kept)
        deck.deal_replacements(public, hidden)
    for player in range(public.seats):
        if betting.is_live(public, player):
            pots.show(public, player, hidden.hand[player])
    pots.divide(public, EVEN_POT, public.live, False)
    won = 0
    for share in range(len(public.won)):
        won += public.won[share, seat]
    return won
