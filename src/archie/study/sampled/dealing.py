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

from archie.arrays import Floats, Ints
from archie.cards.classes import CLASSES, suit_class
from archie.cards.masks import FULL_DECK, count
from archie.cards.randomness import pick_cards, scramble, uniform
from archie.errors import NotationError
from archie.kernel import inlined, subroutine
from archie.study.spots import Spot

MAX_TRIES = 30_000_000
_CLASH = -1
_FRESH_TRIES = 4
_LIST_TRIES = 256
_DECK_TRIES = 12
_FIVES = np.array([math.comb(cards, 5) for cards in range(53)], np.float64)


class RangeDealer(NamedTuple):
    """A wide range is dealt from the deck and checked by class. Any other is a list."""

    masks: Ints
    odds: Floats
    """The chance to accept each of `masks`. A heavy holding is listed several times."""
    start: Ints
    """By player: where its list begins in those two."""
    length: Ints
    uneven: bool
    """Whether any of the odds is below 1."""
    wide: NDArray[np.bool_]
    """By player and class."""
    known: Ints
    """By player: its cards, or 0 if they vary."""
    taken: int
    """The dead cards and all that are known."""
    most_free: int
    """The most cards that the lists can leave."""
    varies: bool


def dealer_for(spot: Spot) -> RangeDealer:
    known = np.array([player.known or 0 for player in spot.players], np.int64)
    # Dead cards can leave two ranges the same single holding.
    if np.bitwise_or.reduce(known) != known.sum():
        raise collision(spot)
    wide = np.zeros((len(known), CLASSES), np.bool_)
    start, length = np.zeros((2, len(known)), np.int64)
    masks, odds, most_free = [known[:0]], [np.ones(0)], 52 - spot.dead.bit_count()
    for seat, holdings in enumerate(player.holdings for player in spot.players):
        if holdings.by_class:
            wide[seat, holdings.members] = True
            continue
        most_free -= int(np.bitwise_count(holdings.members).min())
        # Players with one range share a list, which leaves more of it in the processor's cache.
        alike = next(s for s, player in enumerate(spot.players) if player.holdings is holdings)
        if alike < seat:
            start[seat], length[seat] = start[alike], length[alike]
        elif not known[seat]:
            copies, chance = _evened_out(holdings.weights)
            start[seat], length[seat] = sum(map(len, masks)), copies.sum()
            masks.append(np.repeat(holdings.members, copies))
            odds.append(np.repeat(chance, copies))
    return RangeDealer(
        masks=np.concatenate(masks),
        odds=np.concatenate(odds),
        start=start,
        length=length,
        uneven=any((chance < 1).any() for chance in odds),
        wide=wide,
        known=known,
        taken=spot.dead | int(known.sum()),
        most_free=most_free,
        varies=not known.all(),
    )


def _evened_out(weights: Floats) -> tuple[Ints, Floats]:
    """How often to list each holding, and the odds of each copy, which average at least 2 in 3."""
    units = weights / max(weights.min(), weights.mean() / 2)
    copies = np.ceil(units)
    return copies.astype(np.int64), units / copies


def collision(spot: Spot) -> NotationError:
    ranges = ", ".join(repr(p.text) for p in spot.players if p.range.combinations > 1)
    return NotationError(
        f"impossible ranges: {ranges} need the same cards, or dead ones, "
        "so that they can never or almost never be dealt together"
    )


@subroutine
def first_deal(dealer: RangeDealer, key: int, deal: Ints) -> bool:
    """Start a chain. False if the ranges never fit together."""
    seats, early, late = len(deal), _CLASH, _CLASH
    # Each half of the table is dealt until it fits by itself, which is far quicker and as exact.
    for attempt in range(MAX_TRIES):
        attempt_key = scramble(key, attempt)
        if early == _CLASH:
            early = _deal_lists(dealer, 0, seats // 2, attempt_key, deal)
        elif late == _CLASH:
            late = _deal_lists(dealer, seats // 2, seats, attempt_key, deal)
        elif early & late or not _deal_wide(dealer, early | late, attempt_key, deal):
            early = late = _CLASH
        else:
            return True
    return False


@subroutine
def next_deals(dealer: RangeDealer, key: int, deals: Ints, held: Ints, size: int) -> None:
    """Go on from `deals[0]`, and fill the first row of `held`, by player, draw and trial."""
    deal, spare, seats, tries = deals[0], deals[1], len(dealer.known), _FRESH_TRIES
    if not dealer.varies:
        for seat in range(seats):
            held[seat, 0, :size] = deal[seat]
        return
    for trial in range(size):
        # How long fresh deals take says nothing about which they are, so adapting adds no bias.
        if _fresh_within(dealer, tries, scramble(key, trial), spare):
            tries = _FRESH_TRIES
            for seat in range(seats):
                deal[seat] = spare[seat]
        else:
            tries = max(tries // 2, 1)
            _redraw_all(dealer, ~scramble(key, trial), deal)
        for seat in range(seats):
            held[seat, 0, trial] = deal[seat]


@inlined
def _fresh_within(dealer: RangeDealer, tries: int, key: int, deal: Ints) -> bool:
    for attempt in range(tries):
        attempt_key = scramble(key, attempt)
        listed = _deal_lists(dealer, 0, len(deal), attempt_key, deal)
        if listed != _CLASH and _deal_wide(dealer, listed, attempt_key, deal):
            return True
    return False


@inlined
def _redraw_all(dealer: RangeDealer, key: int, deal: Ints) -> None:
    taken = dealer.taken
    for seat in range(len(deal)):
        taken |= deal[seat]
    for seat in range(len(deal)):
        if not dealer.known[seat]:
            taken ^= deal[seat]
            deal[seat] = _redrawn(dealer, seat, taken, scramble(key, seat)) or deal[seat]
            taken |= deal[seat]


@inlined
def _deal_lists(dealer: RangeDealer, first: int, stop: int, key: int, deal: Ints) -> int:
    """One try for these players. Returns the cards that came from lists, or `_CLASH`."""
    taken, clashes = dealer.taken, 0
    # Going on past a clash lets the processor fetch from all the lists at once.
    for seat in range(first, stop):
        cards = dealer.known[seat]
        if dealer.length[seat]:
            cards = dealer.masks[_entry(dealer, seat, scramble(key, seat))]
            clashes |= cards & taken
            taken |= cards
        deal[seat] = cards
    if clashes:
        return _CLASH
    for seat in range(first, stop if dealer.uneven else first):
        if dealer.length[seat] and not _accepts(dealer, seat, scramble(key, seat)):
            return _CLASH
    return taken ^ dealer.taken


@inlined
def _deal_wide(dealer: RangeDealer, listed: int, key: int, deal: Ints) -> bool:
    """One try for the players that `_deal_lists` left without cards."""
    taken, wide = dealer.taken | listed, 0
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
def _redrawn(dealer: RangeDealer, seat: int, taken: int, key: int) -> int:
    """A holding clear of `taken`, or 0 if some tries find none."""
    if dealer.length[seat]:
        for attempt in range(_LIST_TRIES):
            word = scramble(key, attempt)
            cards: int = dealer.masks[_entry(dealer, seat, word)]
            if not cards & taken and (not dealer.uneven or _accepts(dealer, seat, word)):
                return cards
    else:
        for attempt in range(_DECK_TRIES):
            cards = _from_deck(dealer, seat, taken, scramble(key, attempt))
            if cards:
                return cards
    return 0


@inlined
def _from_deck(dealer: RangeDealer, seat: int, taken: int, key: int) -> int:
    cards = pick_cards(FULL_DECK ^ taken, 5, key)
    return cards if dealer.wide[seat, suit_class(cards)] else 0


@inlined
def _entry(dealer: RangeDealer, seat: int, word: int) -> np.uint32:
    """A place in the player's list, from 40 bits of a random word."""
    share = (word & (1 << 40) - 1) / (1 << 40)
    return np.uint32(dealer.start[seat] + int(share * dealer.length[seat]))


@inlined
def _accepts(dealer: RangeDealer, seat: int, word: int) -> bool:
    accepted: bool = uniform(word, 0) < dealer.odds[_entry(dealer, seat, word)]
    return accepted
