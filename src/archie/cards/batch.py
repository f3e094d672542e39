"""Rank millions of hands at once.

Each hand is sorted, and its ranks numbered into a slot of one small table. The work is done in
short passes over a block of hands, in 16-bit numbers, so that it compiles to vector code.
"""

import functools
import itertools
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from archie.cards import ranking
from archie.cards.masks import mask_of
from archie.cards.notation import parse_cards
from archie.errors import NotationError
from archie.kernel import inlined, kernel

Bytes = NDArray[np.uint8]
Shorts = NDArray[np.uint16]
Words = NDArray[np.uint32]

_FLUSH = 6188  # Flushes come after the multisets of five of the thirteen ranks.
_OVER_15 = pow(15, -1, 2**16)
_BLOCK = 8192  # Enough hands to repay loading the table into the nearest cache.
_HUGE_PAGE = 2**21
_RUNS = np.dtype([("eight", np.uint64), ("two", np.uint16)])


class HasQualifiers(Protocol):
    @property
    def least_scores(self) -> tuple[int, int, int]: ...


def evaluate_many(cards: ArrayLike, rules: HasQualifiers) -> tuple[Shorts, Shorts]:
    """The high and low rank of each row of five cards. Bigger is better; 0 does not qualify."""
    hands = np.asarray(cards)
    if hands.ndim != 2 or hands.shape[1] != 5 or hands.dtype.kind not in "iu":
        raise NotationError(f"expected integers of shape (n, 5), not {hands.dtype} {hands.shape}")
    return _look_up(hands, _table(*rules.least_scores[:2]))


@functools.cache
def distinct_hands() -> list[list[int]]:
    """Five cards for each of the 7,462 high ranks."""
    return [
        [4 * rank + (0 if flush else place % 4) for place, rank in enumerate(ranks)]
        for ranks in itertools.combinations_with_replacement(range(13), 5)
        for flush in (False, True)
        if len(set(ranks)) >= (5 if flush else 2)
    ]


def _look_up(hands: NDArray[np.integer], table: Words) -> tuple[Shorts, Shorts]:
    cards: NDArray[Any] = hands.ravel()
    if cards.dtype.type is not np.uint8:
        # Clipping keeps a wide integer that is out of range from wrapping round to a real card.
        cards = cards.astype(np.int64).clip(-1, 52).astype(np.uint8)
    ranks = _two_rows(len(hands))
    stopped = _rank_all(cards, table, ranks)
    for row in range(stopped, len(hands)):
        try:
            parse_cards(hands[row].tolist())
        except NotationError as error:
            raise NotationError(f"row {row}: {error}") from None
    return ranks[0], ranks[1]


def _two_rows(length: int) -> Shorts:
    """A large array is laid on whole huge pages. Its ends would cost 500 page faults otherwise."""
    if length < _HUGE_PAGE:
        return np.empty((2, length), np.uint16)
    room = np.empty(4 * length + 2 * _HUGE_PAGE, np.uint8)
    return np.ndarray((2, length), np.uint16, room, -room.ctypes.data % _HUGE_PAGE)


@functools.cache
def _table(least_high: int, least_low: int) -> Words:
    """Both ranks for each slot, the low in the upper half."""
    table = np.arange(2 * _FLUSH, dtype=np.uint32)
    slots, _ = _look_up(np.array(distinct_hands()), table)
    masks = list(map(mask_of, distinct_hands()))
    highs = np.array(list(map(ranking.high_score, masks)))
    lows = np.array(list(map(ranking.low_score, masks)))
    table[slots] = _dense(highs, least_high) | _dense(lows, least_low) << 16
    return table


def _dense(scores: NDArray[np.int64], least: int) -> NDArray[np.int64]:
    return np.searchsorted(np.unique(scores[scores >= least]), scores, "right")


@kernel(allocates=True)
def _rank_all(cards: Bytes, table: Words, ranks: Shorts) -> int:
    """Fill the two rows of `ranks`. Returns how many hands came before a block with a bad hand."""
    hands = len(cards) // 5
    words = np.empty(_BLOCK, np.uint32)
    # From an odd address, as `_regroup` writes two at a time after the first.
    fifths = np.empty(_BLOCK + 1, np.uint8)[1:]
    for start in range(0, hands, _BLOCK):
        end = min(start + _BLOCK, hands)
        highs, lows = ranks[0, start:end], ranks[1, start:end]
        _regroup(cards[5 * start : 5 * end], words.view(np.uint8), fifths)
        if not _find_slots(words.view(np.uint16), fifths, highs):
            return start
        for row in range(len(highs)):
            words[row] = table[highs[row]]
        for row in range(len(highs)):
            highs[row], lows[row] = words[row], words[row] >> 16
    return hands


@inlined
def _regroup(cards: Bytes, fours: Bytes, fifths: Bytes) -> None:
    """Set one card of each hand aside. Vector code can pick rows of four apart, but not of five.

    Any card will do: the first of one hand, then the last of the next. So the cards fall into runs
    of eight that stay and two that are set aside, and each run is moved as one number.
    """
    whole = (len(cards) - 1) // 10
    runs = cards[1 : 1 + 10 * whole].view(_RUNS)
    eights, twos = fours.view(np.uint64), fifths[1:-1].view(np.uint16)
    fifths[0] = cards[0]
    for at in range(whole):
        eights[at], twos[at] = runs[at].eight, runs[at].two
    for row in range(2 * whole, len(cards) // 5):
        fifths[row] = cards[5 * row]
        for place in range(4):
            fours[4 * row + place] = cards[5 * row + 1 + place]


@inlined
def _find_slots(twos: Shorts, fifths: Bytes, slots: Shorts) -> bool:
    """Sort each hand by a fixed network, and number it. False if some row is not five cards."""
    sound = True
    for row in range(len(slots)):
        a, b = _halves(twos[2 * row])
        c, d = _halves(twos[2 * row + 1])
        e = _short(fifths[row])
        a, d = min(a, d), max(a, d)
        b, e = min(b, e), max(b, e)
        a, c = min(a, c), max(a, c)
        b, d = min(b, d), max(b, d)
        a, b = min(a, b), max(a, b)
        c, e = min(c, e), max(c, e)
        b, c = min(b, c), max(b, c)
        d, e = min(d, e), max(d, e)
        c, d = min(c, d), max(c, d)
        sound &= (a != b) & (b != c) & (c != d) & (d != e) & (e < 52)
        flush = ((a ^ b) | (a ^ c) | (a ^ d) | (a ^ e)) & 3 == 0
        slots[row] = _number(a >> 2, b >> 2, c >> 2, d >> 2, e >> 2) + (_FLUSH if flush else 0)
    return sound


@inlined
def _number(a: int, b: int, c: int, d: int, e: int) -> int:
    """The place of five rising ranks among all such: a sum of binomial coefficients.

    The sum is taken times 120, so that it is divided only once. It may overflow 16 bits, because
    dividing by 15 is multiplying by its inverse, and eight times the place still fits.
    """
    outer_d, outer_e = d * (d + 3), e * (e + 4)
    total = (
        120 * a
        + 60 * b * (b + 1)
        + 20 * c * (c + 1) * (c + 2)
        + 5 * outer_d * (outer_d + 2)
        + outer_e * (outer_e + 3) * (e + 2)
    )
    return _short(_short(total * _OVER_15) // _short(8))


@inlined
def _halves(two: int) -> tuple[int, int]:
    return _short(two & 255), _short(two >> 8)


@inlined
def _short(number: int) -> int:
    return np.uint16(number)  # type: ignore[return-value]
