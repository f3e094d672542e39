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
from archie.errors import NotationError, RulesError
from archie.kernel import inlined, kernel

Bytes = NDArray[np.uint8]
Shorts = NDArray[np.uint16]
Words = NDArray[np.uint32]

_FLUSH = 6188  # Flushes come after the multisets of five of the thirteen ranks.
_BITS = np.array([*(mask_of([card]) for card in range(52)), 0])
_OVER_15 = pow(15, -1, 2**16)
_BLOCK = 8192  # Enough hands to repay loading the table into the nearest cache.


class HasQualifiers(Protocol):
    @property
    def least_scores(self) -> tuple[int, int, int]: ...


def evaluate_many(cards: ArrayLike, rules: HasQualifiers) -> tuple[Shorts, Shorts]:
    """The high and low rank of each row of five cards. Bigger is better; 0 does not qualify."""
    if not hasattr(rules, "least_scores"):
        raise RulesError(f"expected Rules, such as Rules.preset('wsop'), not {rules!r}")
    return _look_up(_rows(cards), _table(*rules.least_scores[:2]))


def card_bits(cards: ArrayLike) -> NDArray[np.int64]:
    """Each card of each row of five as a mask, checked as for `evaluate_many`."""
    hands = _rows(cards)
    bits: NDArray[np.int64] = _BITS[hands.astype(np.int64).clip(-1, 52)]
    for row in np.flatnonzero(np.bitwise_count(np.bitwise_or.reduce(bits, axis=1)) != 5)[:1]:
        _refuse(hands, row)
    return bits


def _refuse(hands: NDArray[np.integer], row: int) -> None:
    try:
        parse_cards(hands[row].tolist())
    except NotationError as error:
        raise NotationError(f"row {row}: {error}") from None


def _rows(cards: ArrayLike) -> NDArray[np.integer]:
    try:
        hands = np.asarray(cards)
    except ValueError:
        raise NotationError("expected integers of shape (n, 5), not rows that differ") from None
    if hands.ndim != 2 or hands.shape[1] != 5 or hands.dtype.kind not in "iu":
        raise NotationError(f"expected integers of shape (n, 5), not {hands.dtype} {hands.shape}")
    return hands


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
    ranks = np.empty((2, len(hands)), np.uint16)
    stopped = _rank_all(cards, table, ranks)
    for row in range(stopped, len(hands)):
        _refuse(hands, row)
    return ranks[0], ranks[1]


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
    for start in range(0, hands, _BLOCK):
        end = min(start + _BLOCK, hands)
        highs, lows = ranks[0, start:end], ranks[1, start:end]
        if not _find_slots(cards[5 * start : 5 * end], highs):
            return start
        for row in range(len(highs)):
            words[row] = table[highs[row]]
        for row in range(len(highs)):
            highs[row], lows[row] = words[row], words[row] >> 16
    return hands


@inlined
def _find_slots(cards: Bytes, slots: Shorts) -> bool:
    """Sort each hand by a fixed network, and number it. False if some row is not five cards."""
    sound = True
    for row in range(len(slots)):
        a, b, c = _short(cards[5 * row]), _short(cards[5 * row + 1]), _short(cards[5 * row + 2])
        d, e = _short(cards[5 * row + 3]), _short(cards[5 * row + 4])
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
def _short(number: int) -> int:
    return np.uint16(number)  # type: ignore[return-value]
