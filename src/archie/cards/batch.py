"""Rank millions of hands at once.

Each hand is sorted, and its ranks numbered into a slot of one small table. The work is done in
short passes over a block of hands, in 8- and 16-bit numbers, so that it compiles to vector code.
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

_RANK_SETS = 6188  # Multisets of five of the thirteen ranks.
_BLOCK = 1024
_HAND = np.dtype([("first_four", np.uint32), ("fifth", np.uint8)])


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
    # Clipping keeps a wide integer that is out of range from wrapping round to a real card.
    narrow = hands if hands.dtype == np.uint8 else hands.astype(np.int64).clip(-1, 52)
    packed = np.ascontiguousarray(narrow, np.uint8).reshape(-1).view(_HAND)
    high, low = np.empty((2, len(hands)), np.uint16)
    words, fifths = np.empty(_BLOCK, np.uint32), np.empty(_BLOCK, np.uint8)
    stopped = _rank_all(packed, table, words, words.view(np.uint8), fifths, high, low)
    for row in range(stopped, len(hands)):
        try:
            parse_cards(hands[row].tolist())
        except NotationError as error:
            raise NotationError(f"row {row}: {error}") from None
    return high, low


@functools.cache
def _table(least_high: int, least_low: int) -> Words:
    """Both ranks for each slot, the low in the upper half."""
    table = np.arange(2 * _RANK_SETS, dtype=np.uint32)
    slots, _ = _look_up(np.array(distinct_hands()), table)
    masks = list(map(mask_of, distinct_hands()))
    highs = np.array(list(map(ranking.high_score, masks)))
    lows = np.array(list(map(ranking.low_score, masks)))
    table[slots] = _dense(highs, least_high) | _dense(lows, least_low) << 16
    return table


def _dense(scores: NDArray[np.int64], least: int) -> NDArray[np.int64]:
    return np.searchsorted(np.unique(scores[scores >= least]), scores, "right")


@kernel
def _rank_all(
    hands: NDArray[Any],
    table: Words,
    words: Words,
    fours: Bytes,
    fifths: Bytes,
    high: Shorts,
    low: Shorts,
) -> int:
    """Returns how many hands came before a block with a bad hand. `fours` is `words` as bytes."""
    for start in range(0, len(hands), _BLOCK):
        block, highs, lows = hands[start : start + _BLOCK], high[start:], low[start:]
        # Vector code can pick rows of four bytes apart, but not rows of five.
        for row in range(len(block)):
            words[row], fifths[row] = block[row].first_four, block[row].fifth
        if not _find_slots(fours, fifths, highs[: len(block)]):
            return start
        for row in range(len(block)):
            words[row] = table[highs[row]]
        for row in range(len(block)):
            highs[row], lows[row] = words[row], words[row] >> 16
    return len(hands)


@inlined
def _find_slots(fours: Bytes, fifths: Bytes, slots: Shorts) -> bool:
    """Sort each hand by a fixed network, and number it. False if some row is not five cards."""
    sound = True
    for row in range(len(slots)):
        a, b, c, d = fours[4 * row], fours[4 * row + 1], fours[4 * row + 2], fours[4 * row + 3]
        e = fifths[row]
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
        slots[row] = _number(a >> 2, b >> 2, c >> 2, d >> 2, e >> 2) + (_RANK_SETS if flush else 0)
    return sound


@inlined
def _number(a: int, b: int, c: int, d: int, e: int) -> int:
    """The place of five rising ranks among all such: a sum of binomial coefficients."""
    return (
        a
        + _over(b * (b + 1), 2)
        + _over(c * (c + 1) * (c + 2), 6)
        + _over(d * (d + 1) * (d + 2) * (d + 3), 24)
        + _over(_over(e * (e + 1) * (e + 2) * (e + 3), 24) * (e + 4), 5)
    )


@inlined
def _over(product: int, divisor: int) -> int:
    return np.uint16(np.uint16(product) // np.uint16(divisor))  # type: ignore[return-value]
