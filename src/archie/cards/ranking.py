"""Score five cards for high, low and badugi. Hands are masks, and bigger scores are better.

A high score is a category, then the ranks that make it, then the kickers, each a set of 13 bits.
Sets of one size compare as integers the way that cards compare from the top down.
"""

from archie.cards.masks import ALL_RANKS, count, lowest, suits
from archie.kernel import inlined, subroutine

HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(9)

WHEEL = 0b1_0000_0000_1111
LOW_CEILING = 1 << 30
BADUGI_CEILING = 1 << 13


@inlined
def pack(category: int, ranks: int, kickers: int) -> int:
    return category << 26 | ranks << 13 | kickers


def unpack(score: int) -> tuple[int, int, int]:
    return score >> 26, score >> 13 & ALL_RANKS, score & ALL_RANKS


@subroutine
def high_score(hand: int) -> int:
    clubs, diamonds, hearts, spades = suits(hand)
    ranks = clubs | diamonds | hearts | spades
    if count(ranks) < 5:
        return _by_matches(clubs, diamonds, hearts, spades)
    flush = max(clubs, diamonds, hearts, spades) == ranks
    if ranks == WHEEL or ranks == 31 * lowest(ranks):
        top = 8 if ranks == WHEEL else 16 * lowest(ranks)
        return pack(STRAIGHT_FLUSH if flush else STRAIGHT, top, 0)
    return pack(FLUSH if flush else HIGH_CARD, ranks, 0)


@subroutine
def low_score(hand: int) -> int:
    """Ace-to-five. A paired hand scores below every hand of five ranks."""
    clubs, diamonds, hearts, spades = suits(hand)
    return LOW_CEILING - _by_matches(
        aces_low(clubs), aces_low(diamonds), aces_low(hearts), aces_low(spades)
    )


@subroutine
def badugi_score(hand: int) -> int:
    """The best four cards of four ranks and four suits, aces low, or 0 if there are none."""
    best = 0
    untried = hand
    while untried:
        clubs, diamonds, hearts, spades = suits(hand ^ lowest(untried))
        untried ^= lowest(untried)
        ranks = clubs | diamonds | hearts | spades
        if min(clubs, diamonds, hearts, spades) > 0 and count(ranks) == 4:
            best = max(best, BADUGI_CEILING - aces_low(ranks))
    return best


@inlined
def aces_low(ranks: int) -> int:
    return (ranks << 1 | ranks >> 12) & ALL_RANKS


@subroutine
def _by_matches(clubs: int, diamonds: int, hearts: int, spades: int) -> int:
    """The score of a hand when straights and flushes do not count."""
    once = clubs | diamonds | hearts | spades
    twice = clubs & diamonds | hearts & spades | (clubs | diamonds) & (hearts | spades)
    thrice = clubs & diamonds & (hearts | spades) | hearts & spades & (clubs | diamonds)
    if clubs & diamonds & hearts & spades:
        return pack(QUADS, thrice, once ^ thrice)
    if thrice:
        return pack(TRIPS if twice == thrice else FULL_HOUSE, thrice, once ^ thrice)
    if twice:
        return pack(PAIR if twice == lowest(twice) else TWO_PAIR, twice, once ^ twice)
    return pack(HIGH_CARD, once, 0)
