"""Rank millions of hands at once."""

import functools
import itertools
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from archie.cards import ranking
from archie.cards.masks import mask_of
from archie.cards.notation import parse_cards
from archie.errors import NotationError
from archie.kernel import inlined, kernel

_RANK_SETS = 6188  # Multisets of five of the thirteen ranks.
_BLOCK = 1024


class HasQualifiers(Protocol):
    @property
    def least_scores(self) -> tuple[int, int, int]: ...


def evaluate_many(
    cards: ArrayLike, rules: HasQualifiers
) -> tuple[NDArray[np.uint16], NDArray[np.uint16]]:
    """The high and low rank of each row of five cards. Bigger is better; 0 does not qualify."""
    hands = np.asarray(cards)
    if hands.ndim != 2 or hands.shape[1] != 5 or hands.dtype.kind not in "iu":
        raise NotationError(f"expected integers of shape (n, 5), not {hands.dtype} {hands.shape}")
    # Clipping keeps a wide integer that is out of range from wrapping round to a real card.
    narrow = hands if hands.dtype == np.uint8 else hands.astype(np.int64).clip(-1, 52)
    flat = np.ascontiguousarray(narrow, np.uint8).reshape(-1)
    high, low = np.empty((2, len(hands)), np.uint16)
    stopped = _rank_all(flat, _table(*rules.least_scores[:2]), high, low)
    for row in range(stopped, len(hands)):
        try:
            parse_cards(hands[row].tolist())
        except NotationError as error:
            raise NotationError(f"row {row}: {error}") from None
    return high, low


@functools.cache
def distinct_hands() -> dict[int, int]:
    """One mask for each of the 7,462 high ranks, by `_slot`."""
    hands = {}
    for a, b, c, d, e in itertools.combinations_with_replacement(range(13), 5):
        for flush in range(1 + (a < b < c < d < e) if a < e else 0):
            ranks = (a, b, c, d, e)
            hand = mask_of(4 * rank + (0 if flush else i % 4) for i, rank in enumerate(ranks))
            hands[_slot(a, b, c, d, e, bool(flush))] = hand
    return hands


@functools.cache
def _table(least_high: int, least_low: int) -> NDArray[np.uint32]:
    """Both ranks for each `_slot`, the low in the upper half."""
    hands = distinct_hands()
    highs = np.array([ranking.high_score(hand) for hand in hands.values()])
    lows = np.array([ranking.low_score(hand) for hand in hands.values()])
    table = np.zeros(2 * _RANK_SETS, np.uint32)
    table[list(hands)] = _dense(highs, least_high) | _dense(lows, least_low) << 16
    return table


def _dense(scores: NDArray[np.int64], least: int) -> NDArray[np.int64]:
    return np.searchsorted(np.unique(scores[scores >= least]), scores, "right")


@inlined
def _slot(a: int, b: int, c: int, d: int, e: int, flush: bool) -> int:
    """Number five rising ranks by binomials, in 16-bit steps so that 16 hands go at once."""
    return (
        a
        + _times(b, b + 1, 2)
        + _times(_times(c, c + 1, 2), c + 2, 3)
        + _times(_times(_times(d, d + 1, 2), d + 2, 3), d + 3, 4)
        + _times(_times(_times(_times(e, e + 1, 2), e + 2, 3), e + 3, 4), e + 4, 5)
        + _RANK_SETS * flush
    )


@inlined
def _times(value: int, numerator: int, denominator: int) -> int:
    return (value * numerator & 0xFFFF) // denominator


@kernel
def _rank_all(
    cards: NDArray[np.uint8],
    table: NDArray[np.uint32],
    high: NDArray[np.uint16],
    low: NDArray[np.uint16],
) -> int:
    """Returns how many hands were ranked before a block with a bad hand in it."""
    for start in range(0, len(high), _BLOCK):
        highs, lows = high[start : start + _BLOCK], low[start : start + _BLOCK]
        if not _find_slots(cards[5 * start :], highs):
            return start
        for row in range(len(highs)):
            both = table[highs[row]]
            highs[row] = both
            lows[row] = both >> 16
    return len(high)


@inlined
def _find_slots(cards: NDArray[np.uint8], slots: NDArray[np.uint16]) -> bool:
    """Sorts by a fixed network: with no branch or look-up, the loop compiles to vector code."""
    sound = True
    for row in range(len(slots)):
        a, b, c = cards[5 * row], cards[5 * row + 1], cards[5 * row + 2]
        d, e = cards[5 * row + 3], cards[5 * row + 4]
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
        slots[row] = _slot(a >> 2, b >> 2, c >> 2, d >> 2, e >> 2, flush)
    return sound
