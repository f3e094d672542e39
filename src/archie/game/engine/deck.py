"""Dealing, burning and reshuffling.

The stub is a set, and each card dealt is a random one of it. That is the same as dealing from the
top of a shuffled pack, and makes a reshuffle a union.
"""

from archie.cards.masks import FULL_DECK, count
from archie.cards.randomness import pick_cards, scramble
from archie.game.engine.state import LAST_ROUND, MAX_SEATS, Hidden, Public
from archie.kernel import inlined, kernel, subroutine


@subroutine
def shuffle(hidden: Hidden, key: int) -> None:
    """Gather the cards for a simulated hand. A real one takes each key from secure randomness."""
    hidden.muck = 0
    for seat in range(MAX_SEATS):
        hidden.hand[seat] = hidden.thrown[seat] = 0
    for stage in range(4):
        for column in range(MAX_SEATS + 1):
            hidden.keys[stage, column] = scramble(key, 8 * stage + column)


@kernel
def deal_hands(hidden: Hidden, seats: int) -> None:
    """Fill every hand to five cards."""
    hidden.stub = FULL_DECK & ~hidden.muck
    for seat in range(seats):
        hidden.stub &= ~hidden.hand[seat]
    for seat in range(seats):
        _give(hidden, seat, hidden.stub, 5 - count(hidden.hand[seat]), hidden.keys[0, seat])


@kernel
def throw(hidden: Hidden, seat: int, cards: int) -> None:
    hidden.hand[seat] ^= cards
    hidden.thrown[seat] = cards


@kernel
def muck_hand(hidden: Hidden, seat: int) -> None:
    hidden.muck |= hidden.hand[seat]
    hidden.hand[seat] = 0


@kernel
def deal_replacements(public: Public, hidden: Hidden) -> None:
    """Burn a card, then replace the discards that every seat has declared."""
    stage = public.round + 1
    burn = pick_cards(hidden.stub, min(1, count(hidden.stub)), hidden.keys[stage, MAX_SEATS])
    hidden.stub ^= burn
    hidden.muck |= burn
    discards = 0
    for seat in range(public.seats):
        discards |= hidden.thrown[seat]
    stub = count(hidden.stub)
    held_back = stub - before_reshuffle(stub, count(discards), stage == LAST_ROUND)
    for seat in range(public.seats):
        key = hidden.keys[stage, seat]
        owed = count(hidden.thrown[seat])
        if owed and hidden.muck:
            owed -= _give(hidden, seat, hidden.stub, min(owed, count(hidden.stub) - held_back), key)
            if owed:
                hidden.stub |= hidden.muck
                hidden.muck = 0
        if owed:
            owed -= _give(hidden, seat, hidden.stub, min(owed, count(hidden.stub)), ~key)
        if owed:
            before = hidden.hand[seat]
            _give(hidden, seat, discards & ~hidden.thrown[seat], owed, key ^ 1)
            discards ^= hidden.hand[seat] ^ before
    hidden.muck |= discards
    for seat in range(public.seats):
        hidden.thrown[seat] = 0


@inlined
def before_reshuffle(stub: int, needed: int, is_last: bool) -> int:
    """How many of a stub's cards may be dealt, after the burn, before the muck is shuffled in.

    Its last card stays, unless it is the last card that the hand needs.
    """
    return stub if is_last and needed == stub else max(stub - 1, 0)


@subroutine
def _give(hidden: Hidden, seat: int, pile: int, number: int, key: int) -> int:
    number = max(number, 0)
    cards = pick_cards(pile, number, key)
    hidden.hand[seat] |= cards
    hidden.stub &= ~cards
    return number
