"""Deal draws from a stub that may run short, by the rules of `archie.game.engine.deck`.

Each trial shuffles its stub once for all its lines of play, and keeps the order as running totals,
so that any run of cards is one subtraction. That is many times quicker than the engine's deck.
"""

from typing import NamedTuple

import numpy as np

from archie.arrays import Ints
from archie.cards.masks import FULL_DECK, count, lowest
from archie.cards.randomness import pick_cards, scramble
from archie.kernel import inlined, subroutine

_FRACTION = 57
"""Bits of a random word that are read as a fraction, which leaves room to multiply it by 52."""


class Stubs(NamedTuple):
    """The stubs of the trials in progress."""

    orders: Ints
    """By trial, as first shuffled and as reshuffled: the cards that lie before each place."""
    places: Ints
    """By trial: which of those is in use, and the places of its top and its bottom."""
    seating: Ints
    """By trial: the players in the order of the deal, as running totals of their bits."""
    unseen: Ints
    """By player and trial: the rest of the five cards dealt to a player who is given a keep."""


def new_stubs(seats: int, trials: int) -> Stubs:
    shapes = (trials, 2, 53), (trials, 3), (trials, seats + 1), (seats, trials)
    return Stubs(*(np.zeros(shape, np.int64) for shape in shapes))


@subroutine
def shuffle(stubs: Stubs, held: Ints, dead: int, size: int, key: int) -> None:
    """Shuffle all that is neither dead nor `held`, which is by player, draw and trial."""
    seats = len(held)
    for trial in range(size):
        order, pile, luck = stubs.orders[trial, 0], FULL_DECK ^ dead, scramble(key, trial)
        for seat in range(seats):
            pile ^= held[seat, 0, trial]
        bottom = _lay_out(pile, order, 0, luck)
        for seat in range(seats):
            above = bottom - 5 + count(held[seat, 0, trial])
            stubs.unseen[seat, trial] = order[bottom] - order[above]
            bottom = above
        # Late seats get more of a reshuffle's poor cards, so the players are seated at random.
        _lay_out((1 << seats) - 1, stubs.seating[trial], 0, ~luck)


@subroutine
def restack(stubs: Stubs, cards: int, size: int) -> None:
    """Put back the first order, of this many `cards`, for another line of play."""
    for trial in range(size):
        stubs.places[trial, 0] = stubs.places[trial, 1] = 0
        stubs.places[trial, 2] = cards


@subroutine
def deal_draw(stubs: Stubs, held: Ints, kept: Ints, draw: int, size: int, key: int) -> None:
    """Burn a card, and fill every keep of this draw into the next row of `held`."""
    seats, draws = kept.shape[:2]
    for trial in range(size):
        place, owed = stubs.places[trial], 5 * seats
        order, top, bottom = stubs.orders[trial, place[0]], place[1], place[2]
        for seat in range(seats):
            owed -= count(kept[seat, draw, trial])
        top += top < bottom
        # The stub's last card stays, unless it is the last card that the hand needs.
        if owed and owed >= bottom - top + (draw == draws - 1):
            place[1] = top
            _reshuffle(stubs, held, kept, draw, trial, scramble(key, trial))
            continue
        # The first player is dealt from the bottom, so that its keep changes no other's catch.
        keep = kept[0, draw, trial]
        place[2] = bottom - 5 + count(keep)
        held[0, draw + 1, trial] = keep | _between(order, place[2], bottom)
        for seat in range(1, seats):
            keep = kept[seat, draw, trial]
            below = top + 5 - count(keep)
            held[seat, draw + 1, trial] = keep | _between(order, top, below)
            top = below
        place[1] = top


@inlined
def _reshuffle(stubs: Stubs, held: Ints, kept: Ints, draw: int, trial: int, key: int) -> None:
    """Deal the stub but for its last card, then that and the muck, then each other's discards."""
    place, seating = stubs.places[trial], stubs.seating[trial]
    old, order, top = stubs.orders[trial, place[0]], stubs.orders[trial, 1], place[1]
    last, hands, discards = max(place[2] - top - 1, 0), 0, 0
    for seat in range(len(held)):
        hand = _dealt(stubs, held, seat, draw, trial)
        hands |= hand
        discards |= hand ^ kept[seat, draw, trial]
    before = old[top]
    for at in range(last + 1):
        order[at] = old[top + at] - before
    top, bottom = 0, _lay_out(FULL_DECK ^ hands ^ order[last], order, last, key)
    for turn in range(len(held)):
        seat = count(_between(seating, turn, turn + 1) - 1)
        hand = kept[seat, draw, trial]
        below = min(top + 5 - count(hand), bottom)
        hand |= _between(order, top, below)
        top = below
        if count(hand) < 5:
            others = discards & ~_dealt(stubs, held, seat, draw, trial)
            hand |= pick_cards(others, 5 - count(hand), scramble(~key, seat))
            discards &= ~hand
        held[seat, draw + 1, trial] = hand
    place[0], place[1], place[2] = 1, top, bottom


@inlined
def _dealt(stubs: Stubs, held: Ints, seat: int, draw: int, trial: int) -> int:
    hand: int = held[seat, draw, trial] | (0 if draw else stubs.unseen[seat, trial])
    return hand


@inlined
def _between(order: Ints, top: int, bottom: int) -> int:
    cards: int = order[np.uint32(bottom)] - order[np.uint32(top)]
    return cards


@inlined
def _lay_out(pile: int, order: Ints, top: int, key: int) -> int:
    """Shuffle `pile` into `order` from the place `top`. Returns the place of its bottom."""
    cards, size, word = order[top + 1 :], count(pile), 0
    for at in range(size):
        # Four picks from one word are even to one part in ten billion.
        if at & 3 == 0:
            word = scramble(key, at)
        word = (word & (1 << _FRACTION) - 1) * (at + 1)
        swap = np.uint32(word >> _FRACTION)
        cards[at] = cards[swap]
        cards[swap] = lowest(pile)
        pile &= pile - 1
    total = order[top]
    for at in range(size):
        total += cards[at]
        cards[at] = total
    return top + size
