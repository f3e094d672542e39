"""Sets of cards as bits of one integer: 16 bits a suit, of which the low 13 are its ranks."""

import itertools
from collections.abc import Iterable

from archie.cards.notation import DECK, Cards
from archie.kernel import inlined

ALL_RANKS = 0x1FFF
FULL_DECK = 0x1FFF_1FFF_1FFF_1FFF


@inlined
def bit(card: int) -> int:
    return 1 << (16 * (card & 3) + (card >> 2))


@inlined
def count(mask: int) -> int:
    """How many bits are set. The compiler turns this loop into one instruction."""
    total = 0
    while mask:
        mask &= mask - 1
        total += 1
    return total


@inlined
def lowest(mask: int) -> int:
    return mask & -mask


@inlined
def suits(mask: int) -> tuple[int, int, int, int]:
    """The ranks held in clubs, diamonds, hearts and spades."""
    return mask & ALL_RANKS, mask >> 16 & ALL_RANKS, mask >> 32 & ALL_RANKS, mask >> 48 & ALL_RANKS


_BITS = [bit(card) for card in range(52)]
_CARDS = dict(zip(_BITS, DECK, strict=True))


def mask_of(cards: Iterable[int]) -> int:
    mask = 0
    for card in cards:
        mask |= _BITS[card]
    return mask


# Most draws are of one card or two.
_FEW = {mask_of(few): few for size in (1, 2) for few in itertools.combinations(DECK[::-1], size)}


def cards_of(mask: int) -> Cards:
    """The cards in `mask`, highest first."""
    if few := _FEW.get(mask):
        return few
    cards = []
    while mask:
        rest = mask & (mask - 1)
        cards.append(_CARDS[mask - rest])
        mask = rest
    cards.sort(reverse=True)
    return tuple(cards)
