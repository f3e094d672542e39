"""Whole deals that fit what one seat, or a spectator, has seen, with real cards from each range."""

from typing import NamedTuple

import numpy as np

from archie.arrays import AnyRecords, Floats, Ints
from archie.cards.classes import examples, picked
from archie.cards.masks import FULL_DECK, count
from archie.cards.randomness import keys, pick_cards, scramble, uniform
from archie.errors import ArchieError
from archie.game.engine.state import HIDDEN, MAX_SEATS, NOBODY, Hidden
from archie.kernel import inlined, kernel, subroutine
from archie.search.play import Play
from archie.search.ranges import renamed
from archie.search.solving import dead_cards
from archie.search.trail import Seen

# Each range is dealt from this many of its hands, taken at even steps.
_POOL = 1 << 14
_BURN_IN, _TRIES, _STARTS = 6, 48, 200


class Worlds(NamedTuple):
    seen: Seen
    unseen: Ints
    """The live seats whose cards are not known."""
    hands: Ints
    """By those seats: a pool of hands, and what each has kept if it waits for replacements."""
    kept: Ints
    mucked: Floats
    """By rank: how likely a card that nobody holds is to be in the muck, up to 1."""
    orders: Ints
    """By unseen seat: how many orders of suits it is dealt in. A named hand has only its own."""

    @classmethod
    def of(cls, play: Play, seen: Seen) -> "Worlds":
        live = play.public.live
        unseen = [s for s in range(len(play.ranges)) if live >> s & 1 and s != seen.seat]
        hands, kept = np.zeros((2, len(unseen), _POOL), np.int64)
        orders = np.full(len(unseen), 24)
        for row, seat in enumerate(unseen):
            held, named = play.ranges[seat], play.named(seat, seen.blocked)
            # Hands that clash are turned away as they are dealt, so only the impossible go here.
            masks, each = named or (examples(), held.weights * (held.without(seen.blocked) > 0))
            weights, orders[row] = np.cumsum(each, dtype=np.float64), 1 if named else 24
            if not weights[-1]:
                raise ArchieError(f"every hand in seat {seat + 1}'s range has one of your cards")
            chosen = np.searchsorted(weights, (np.arange(_POOL) + 0.5) / _POOL * weights[-1])
            hands[row] = kept[row] = masks[chosen]
            if held.keep is not None:
                _keep(hands[row], held.keep[chosen], kept[row])
        others = [held for seat, held in enumerate(play.ranges) if seat != seen.seat]
        still_in = [live >> seat & 1 for seat in range(len(play.ranges)) if seat != seen.seat]
        dead = dead_cards(others, sum(bit << place for place, bit in enumerate(still_in)))
        odds = np.expm1(dead / 4) + 0.03
        return cls(seen, np.array(unseen), hands, kept, odds / odds.max(), orders)

    def deal(self, batches: int, size: int, seed: object) -> AnyRecords:
        """`Hidden` records with fresh luck, by batch and deal. Batches are independent."""
        deals = np.zeros((batches, size), HIDDEN)
        for batch, key in zip(deals, keys(("worlds", seed), batches).tolist(), strict=True):
            # Narrow ranges can take several starts to fit together.
            if not any(_deal(self, key + start, batch) for start in range(_STARTS)):
                raise ArchieError("these ranges cannot be dealt together: their hands share cards")
        return deals


@kernel
def _keep(hands: Ints, patterns: Ints, kept: Ints) -> None:
    for index, hand in enumerate(hands):
        kept[index] = picked(hand, patterns[index])


@kernel
def _deal(worlds: Worlds, key: int, deals: AnyRecords) -> bool:
    deals[0].hand[:] = deals[0].thrown[:] = 0
    if worlds.seen.seat != NOBODY:
        deals[0].hand[worlds.seen.seat] = worlds.seen.hand
    for sweep in range(_BURN_IN):
        _swap_hands(worlds, scramble(~key, sweep), deals[0])
    for seat in worlds.unseen:
        if not deals[0].hand[seat] | deals[0].thrown[seat]:
            return False
    for index in range(len(deals)):
        deals[index] = deals[max(index - 1, 0)]
        _swap_hands(worlds, scramble(key, 2 * index), deals[index])
        _finish(worlds, scramble(key, 2 * index + 1), deals[index])
    return True


@subroutine
def _swap_hands(worlds: Worlds, key: int, deal: Hidden) -> None:
    """A Gibbs sweep: give each unseen seat in turn a new hand that clashes with nobody's."""
    for row, seat in enumerate(worlds.unseen):
        taken = _in_hands(deal) ^ deal.hand[seat] ^ deal.thrown[seat] | worlds.seen.discarded
        for attempt in range(_TRIES):
            luck = scramble(key, _TRIES * row + attempt)
            index, order = luck & _POOL - 1, (luck >> 32 & 0xFFFFFF) % worlds.orders[row]
            hand = renamed(worlds.hands[row, index], order)
            if not hand & taken:
                deal.hand[seat] = renamed(worlds.kept[row, index], order)
                deal.thrown[seat] = hand ^ deal.hand[seat]
                break


@subroutine
def _finish(worlds: Worlds, key: int, deal: Hidden) -> None:
    """Divide the other cards between stub and muck, the likely discards going to the muck."""
    rest = FULL_DECK ^ _in_hands(deal)
    deal.stub, attempt = rest & ~worlds.seen.discarded, 0
    while count(deal.stub) > worlds.seen.stub_size:
        card = pick_cards(deal.stub, 1, scramble(key, 64 + attempt))
        deal.stub ^= card * (uniform(~key, attempt) < worlds.mucked[count(card - 1) & 15])
        attempt += 1
    deal.muck = rest ^ deal.stub
    for stage in range(4):
        for column in range(MAX_SEATS + 1):
            deal.keys[stage, column] = scramble(key, 8 * stage + column)


@inlined
def _in_hands(deal: Hidden) -> int:
    cards = 0
    for seat in range(MAX_SEATS):
        cards |= deal.hand[seat] | deal.thrown[seat]
    return cards
