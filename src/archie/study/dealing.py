"""Deal every player a holding from its range, with every legal pairing as likely as its weight.

Drawing all the holdings afresh until none collide is exact, and is tried first. Where ranges
collide too often for that, a chain starts from one such deal and redraws a player at a time among
the cards that the others leave. Each deal of a chain is then exactly as likely as it should be, but
not independent of the one before, so errors are measured between chains.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.cards.classes import CLASSES, suit_class
from archie.cards.luck import pick_cards, scramble, uniform
from archie.cards.masks import FULL_DECK, count
from archie.errors import NotationError
from archie.game.state import Ints
from archie.kernel import inlined, subroutine
from archie.study.outcomes import Floats
from archie.study.spots import Spot

MAX_TRIES = 30_000_000
_QUICK_TRIES = 12
_FIVES = np.array([math.comb(cards, 5) for cards in range(53)], np.float64)


class Dealer(NamedTuple):
    """A wide range is dealt from the deck and checked by class. Any other is a list."""

    masks: Ints
    start: Ints
    """By player, and one more: where its list begins in `masks`."""
    marks: Floats
    """For lists with weights: the running share of the weight, up to and including each mask."""
    guide: Ints
    """Where to start looking in `marks`, for as many equal steps as the list has masks."""
    marked: Ints
    """By player: where its list begins in those two, or -1 if its masks are equally likely."""
    wide: NDArray[np.bool_]
    """By player and class."""
    known: Ints
    """By player: its cards, or 0 if they vary."""
    taken: int
    """The dead cards and all that are known."""
    most_free: int
    """The most cards that the lists can leave."""
    varies: bool


def dealer_for(spot: Spot) -> Dealer:
    known = np.array([player.known or 0 for player in spot.players], np.int64)
    wide = np.zeros((len(known), CLASSES), np.bool_)
    masks, marks, guide = [known[:0]], [np.empty(0)], [known[:0]]
    marked, most_free = np.full(len(known), -1), 52 - spot.dead.bit_count()
    for seat, (members, weights, by_class) in enumerate(p.holdings for p in spot.players):
        masks.append(members[:0] if by_class or known[seat] else members)
        if by_class:
            wide[seat, members] = True
            continue
        most_free -= int(np.bitwise_count(members).min())
        if weights.min() < weights.max():
            marked[seat], running = sum(map(len, marks)), np.cumsum(weights)
            marks.append(running / running[-1])
            guide.append(np.searchsorted(marks[-1], np.arange(len(members)) / len(members)))
    return Dealer(
        masks=np.concatenate(masks),
        start=np.cumsum([len(listed) for listed in masks]),
        marks=np.concatenate(marks),
        guide=np.concatenate(guide),
        marked=marked,
        wide=wide,
        known=known,
        taken=spot.dead | int(known.sum()),
        most_free=most_free,
        varies=not known.all(),
    )


def collision(spot: Spot) -> NotationError:
    ranges = ", ".join(repr(player.text) for player in spot.players if player.known is None)
    return NotationError(
        f"impossible ranges: {ranges} need the same cards, or dead ones, "
        "so that they can never or almost never be dealt together"
    )


@subroutine
def first_deal(dealer: Dealer, key: int, deal: Ints) -> int:
    """Start a chain. Returns how many tries that took, or 0 if the ranges never fit together."""
    for attempt in range(MAX_TRIES):
        if _fresh(dealer, scramble(key, attempt), deal):
            return attempt + 1
    return 0


@inlined
def next_deal(dealer: Dealer, first_tries: int, key: int, deal: Ints, spare: Ints) -> None:
    seats = len(dealer.known)
    # How long the first deal took says nothing about which deal it was, so this adds no bias.
    for attempt in range(_QUICK_TRIES if first_tries < 5 * _QUICK_TRIES else 1):
        if _fresh(dealer, scramble(key, attempt), spare):
            for seat in range(seats):
                deal[seat] = spare[seat]
            return
    taken = dealer.taken
    for seat in range(seats):
        taken |= deal[seat]
    for seat in range(seats):
        if not dealer.known[seat]:
            taken ^= deal[seat]
            deal[seat] = _redrawn(dealer, seat, taken, scramble(~key, seat)) or deal[seat]
            taken |= deal[seat]


@inlined
def _fresh(dealer: Dealer, key: int, deal: Ints) -> bool:
    taken, wide = dealer.taken, 0
    for seat in range(len(dealer.known)):
        deal[seat] = dealer.known[seat]
        if dealer.start[seat] < dealer.start[seat + 1]:
            deal[seat] = _from_list(dealer, seat, uniform(key, seat))
            if deal[seat] & taken:
                return False
            taken |= deal[seat]
    for seat in range(len(dealer.known)):
        if not deal[seat]:
            # Longer keeps leave fewer pairings, which dealing from what is left would not notice.
            odds = _FIVES[52 - count(taken)] / _FIVES[dealer.most_free - 5 * wide]
            if odds < 1 and uniform(key, seat) >= odds:
                return False
            deal[seat] = _from_deck(dealer, seat, taken, scramble(~key, seat))
            if not deal[seat]:
                return False
            taken |= deal[seat]
            wide += 1
    return True


@inlined
def _redrawn(dealer: Dealer, seat: int, taken: int, key: int) -> int:
    """A holding clear of `taken`, or 0 if some tries find none."""
    if dealer.start[seat] < dealer.start[seat + 1]:
        for attempt in range(8 * _QUICK_TRIES):
            cards = _from_list(dealer, seat, uniform(key, attempt))
            if not cards & taken:
                return cards
    else:
        for attempt in range(_QUICK_TRIES):
            cards = _from_deck(dealer, seat, taken, scramble(key, attempt))
            if cards:
                return cards
    return 0


@inlined
def _from_deck(dealer: Dealer, seat: int, taken: int, key: int) -> int:
    cards = pick_cards(FULL_DECK ^ taken, 5, key)
    return cards if dealer.wide[seat, suit_class(cards)] else 0


@inlined
def _from_list(dealer: Dealer, seat: int, roll: float) -> int:
    first, marked = dealer.start[seat], dealer.marked[seat]
    index = int(roll * (dealer.start[seat + 1] - first))
    if marked >= 0:
        index = dealer.guide[marked + index]
        while dealer.marks[marked + index] <= roll:
            index += 1
    cards: int = dealer.masks[first + index]
    return cards
