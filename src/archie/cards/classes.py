"""Number hands up to suit symmetry: 134,459 classes of five cards, then 18,370 partial keeps.

A set of cards is four sets of ranks, one a suit. Each set of ranks has a serial number, bigger
sets last. With the four in falling order, the class is `_FIRST[a] + _REST[b, c, d]`.

A *pattern* picks cards from a hand in a way that holds for its whole class: bit `i` stands for
the `i`th lowest bit of the hand once its suits are in that falling order.
"""

import functools
import itertools

import numpy as np
from numpy.typing import NDArray

from archie.cards.masks import ALL_RANKS, count, lowest, suits
from archie.kernel import inlined, kernel

CLASSES = 134_459
KEEPS = 18_370
PAT = 0b11111

_SIZES = np.bitwise_count(np.arange(1 << 13))
_RANK_SETS = np.argsort(_SIZES, kind="stable")
_SERIAL = np.argsort(_RANK_SETS).astype(np.uint16)
_SERIAL_SIZES = _SIZES[_RANK_SETS][: np.count_nonzero(_SIZES <= 5)].astype(np.int64)


def _rests() -> list[NDArray[np.int64]]:
    """For 0 to 5 cards, every way to hold them in the three lesser suits, in rising order."""
    # Outside the longest suit, one suit has at most two cards and the others at most one.
    rests = np.indices((1 + 13 + 78, 1 + 13, 1 + 13)).reshape(3, -1).T
    rests = rests[(rests[:, 0] >= rests[:, 1]) & (rests[:, 1] >= rests[:, 2])]
    return [rests[_SERIAL_SIZES[rests].sum(axis=1) == size] for size in range(6)]


def _offsets() -> tuple[NDArray[np.int32], NDArray[np.uint16]]:
    rest = np.zeros((92, 14, 14), np.uint16)
    classes = np.zeros((6, len(_SERIAL_SIZES)), np.int64)
    for size, rests in enumerate(_rests()):
        rest[tuple(rests.T)] = np.arange(len(rests))
        for longest in range(6 - size):
            serials = np.flatnonzero(longest == _SERIAL_SIZES)
            classes[5 - size - longest, serials] = np.searchsorted(rests[:, 0], serials, "right")
    first = np.cumsum(classes).reshape(classes.shape) - classes
    return first.astype(np.int32), rest


_FIRST, _REST = _offsets()


@inlined
def _falling(a: int, b: int, c: int, d: int) -> tuple[int, int, int, int]:
    a, b = max(a, b), min(a, b)
    c, d = max(c, d), min(c, d)
    a, c = max(a, c), min(a, c)
    b, d = max(b, d), min(b, d)
    return a, max(b, c), min(b, c), d


@inlined
def _suit_order(cards: int) -> tuple[int, int, int, int]:
    """Each suit as `64 * serial + its place in the mask`, in falling order."""
    clubs, diamonds, hearts, spades = suits(cards)
    return _falling(
        64 * int(_SERIAL[clubs]),
        64 * int(_SERIAL[diamonds]) + 16,
        64 * int(_SERIAL[hearts]) + 32,
        64 * int(_SERIAL[spades]) + 48,
    )


@inlined
def suit_class(cards: int) -> int:
    """The class of up to five cards. Five-card hands are the first `CLASSES`."""
    a, b, c, d = _suit_order(cards)
    return int(_FIRST[5 - count(cards), a >> 6]) + int(_REST[b >> 6, c >> 6, d >> 6])


@inlined
def picked(hand: int, pattern: int) -> int:
    """The cards of a five-card `hand` that `pattern` picks."""
    a, b, c, d = _suit_order(hand)
    a, b, c, d = a & 63, b & 63, c & 63, d & 63
    ordered = _moved(hand, a, 0) | _moved(hand, b, 16) | _moved(hand, c, 32) | _moved(hand, d, 48)
    chosen = 0
    for place in range(5):
        chosen |= lowest(ordered) * (pattern >> place & 1)
        ordered ^= lowest(ordered)
    return (
        _moved(chosen, 0, a) | _moved(chosen, 16, b) | _moved(chosen, 32, c) | _moved(chosen, 48, d)
    )


@inlined
def _moved(cards: int, source: int, target: int) -> int:
    return (cards >> source & ALL_RANKS) << target


@functools.cache
def _serials() -> NDArray[np.int64]:
    """The four serial numbers of every class."""
    serials = np.zeros((CLASSES + KEEPS, 4), np.int64)
    for (size, rests), longest in itertools.product(enumerate(_rests()), range(6)):
        if size + longest <= 5:
            firsts = np.flatnonzero(longest == _SERIAL_SIZES)
            first, rest = np.nonzero(firsts[:, None] >= rests[:, 0])
            index = _FIRST[5 - size - longest, firsts[first]] + rest
            serials[index] = np.column_stack((firsts[first], rests[rest]))
    return serials


@functools.cache
def examples() -> NDArray[np.int64]:
    """One mask for every class, hands first and then keeps, longest first."""
    masks: NDArray[np.int64] = (_RANK_SETS[_serials()] << np.arange(0, 64, 16)).sum(axis=1)
    return masks


@functools.cache
def class_sizes() -> NDArray[np.int64]:
    """How many of the 2,598,960 hands each class holds."""
    serials = _serials()[:CLASSES]
    symmetries = np.ones(CLASSES, np.int64)
    for suit in range(1, 4):
        symmetries *= (serials[:, : suit + 1] == serials[:, suit, None]).sum(axis=1)
    return 24 // symmetries


def classes_of(hands: NDArray[np.int64]) -> NDArray[np.int32]:
    """`suit_class` of each mask."""
    classes = np.empty(len(hands), np.int32)
    _classify(hands, classes)
    return classes


@kernel
def _classify(hands: NDArray[np.int64], classes: NDArray[np.int32]) -> None:
    for index in range(len(hands)):
        classes[index] = suit_class(hands[index])
