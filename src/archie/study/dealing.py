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
    marks: Floats
    """The running share of its list's weight, up to and including each mask."""
    guide: Ints
    """Where to start looking in `marks`, for as many equal steps as the list has masks."""
    start: Ints
    """By player, and one more: where its list begins."""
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
    masks, marks, guide, start = [known[:0]], [np.empty(0)], [known[:0]], [0]
    most_free = 52 - spot.dead.bit_count()
    for seat, (members, weights, by_class) in enumerate(p.holdings for p in spot.players):
        listed = 0 if by_class or known[seat] else len(members)
        if by_class:
            wide[seat, members] = True
        else:
            most_free -= int(np.bitwise_count(members).min())
        if listed:
            running = np.cumsum(weights)
            masks.append(members)
            marks.append(running / running[-1])
            guide.append(start[-1] + np.searchsorted(marks[-1], np.arange(listed) / listed))
        start.append(start[-1] + listed)
    lists = np.concatenate(masks), np.concatenate(marks), np.concatenate(guide), np.array(start)
    return Dealer(*lists, wide, known, spot.dead | int(known.sum()), most_free, not known.all())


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


@subroutine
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
            for attempt in range(_QUICK_TRIES):
                cards = _one(dealer, seat, taken, scramble(~key, seat * _QUICK_TRIES + attempt))
                if cards:
                    deal[seat] = cards
                    break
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
            deal[seat] = _one(dealer, seat, taken, scramble(~key, seat))
            if not deal[seat]:
                return False
            taken |= deal[seat]
            wide += 1
    return True


@subroutine
def _one(dealer: Dealer, seat: int, taken: int, key: int) -> int:
    """One try at a holding clear of `taken`, or 0."""
    if dealer.start[seat] < dealer.start[seat + 1]:
        cards = _from_list(dealer, seat, uniform(key, 0))
        return 0 if cards & taken else cards
    cards = pick_cards(FULL_DECK ^ taken, 5, key)
    return cards if dealer.wide[seat, suit_class(cards)] else 0


@inlined
def _from_list(dealer: Dealer, seat: int, roll: float) -> int:
    first = dealer.start[seat]
    index = dealer.guide[first + int(roll * (dealer.start[seat + 1] - first))]
    while dealer.marks[index] <= roll:
        index += 1
    cards: int = dealer.masks[index]
    return cards
