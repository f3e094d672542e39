"""Draw values: what every hand is worth, and what it should keep, with draws to come.

Given a payoff for each final hand, sum it over all the hands that contain each keep. Inclusion and
exclusion then take out the hands that contain a card just thrown. The result is exact for a player
who draws from the 47 cards not in the hand; earlier discards and opponents' cards stay in the deck,
unless `weighted_draw` is told how much rarer they make each final hand.
"""

import functools
import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Float32s, Floats, Indices, Ints
from archie.cards.classes import CLASSES, KEEPS, PAT, class_sizes, examples, suit_class
from archie.cards.masks import FULL_DECK, count, lowest
from archie.kernel import inlined, kernel

Patterns = NDArray[np.uint8]
Reals = NDArray[Any]
"""Of single or double precision."""

_BLOCK = 32
_ROW = 2 * _BLOCK
"""One pattern's totals for a block of hands: each hand's payoff, and beside it its weight."""
_NO_HAND = CLASSES + KEEPS
_DRAWN = 5 - np.bitwise_count(np.arange(32)).astype(np.int64)
_FEWEST_FIRST = np.argsort(_DRAWN, kind="stable")
_CATCHES = np.array([math.comb(47, drawn) for drawn in range(6)])
_ONE_GROUP = np.zeros(32, np.int64)
# Rounding in the sums must not make a hand break for nothing.
_TIES = {"float64": 1e-9, "float32": 3e-5}


class DrawValues(NamedTuple):
    """Both are indexed by the number of draws left and then by class."""

    value: Floats
    keep: Patterns


def draw_values(payoff: Floats, draws: int = 3) -> DrawValues:
    """The value of every class and its best keep, with 0 to `draws` draws left."""
    value = np.empty((draws + 1, CLASSES))
    keep = np.full((draws + 1, CLASSES), PAT, np.uint8)
    value[0] = payoff
    for left in range(1, draws + 1):
        value[left, None], keep[left, None] = _step_back(value[left - 1], _ONE_GROUP)
    return DrawValues(value, keep)


def best_by_count(payoff: Reals, weight: Reals | None = None) -> tuple[Reals, Patterns]:
    """For one draw, the value and keep of the best way to draw 0 to 5 cards, by class."""
    return _step_back(payoff, _DRAWN, weight)


def after_draw(weights: Reals, keep: Patterns) -> Floats:
    """The weight of each class after every class has drawn to its `keep`: the same, run forward."""
    on_keeps, after = np.zeros(KEEPS), np.zeros(CLASSES)
    _draw_forward(weights.astype(np.float64), keep, keeps_by_hand(), set_shares(), on_keeps, after)
    return np.maximum(after * class_sizes(), 0)


def weighted_draw(payoff: Reals, weight: Float32s, hands: Indices) -> tuple[Float32s, Patterns]:
    """For one draw, the value and best keep of `hands`, if each class falls as often as `weight`.

    Single precision is quicker, and leaves errors of a few millionths of the pot.
    """
    value, keep = _step_back(payoff, _ONE_GROUP, weight, hands)
    return value[0], keep[0]


def kept_cards(keep: Patterns) -> Ints:
    """By class: cards of the ranks and suit pattern that its `keep` holds."""
    hands = np.arange(CLASSES)
    kept = CLASSES + keeps_by_hand()[hands, np.minimum(keep, PAT - 1)].astype(np.int64)
    return examples()[np.where(keep == PAT, hands, kept)]


@functools.cache
def links() -> tuple[NDArray[np.uint16], NDArray[np.int32]]:
    """Each hand's keep (less `CLASSES`) by pattern, and each keep's classes with one card more."""
    subsets = np.empty((PAT, CLASSES), np.uint16)
    supersets = np.full((KEEPS, 52), _NO_HAND, np.int32)
    _link(examples(), subsets, supersets)
    return subsets, supersets


@functools.cache
def keeps_by_hand() -> NDArray[np.uint16]:
    """The first of `links`, by hand and then by pattern."""
    return np.ascontiguousarray(links()[0].T)


@functools.cache
def set_shares() -> Floats:
    """By class of hands and then of keeps: 1 over the number of sets of cards that it holds."""
    holders = np.bincount(links()[0].ravel(), np.tile(class_sizes(), PAT), KEEPS)
    completions = np.array([math.comb(52 - size, 5 - size) for size in range(5)])
    keeps = completions[np.bitwise_count(examples()[CLASSES:])] / holders
    return np.concatenate((1 / class_sizes(), keeps))


def _step_back(
    payoff: Reals, groups: Ints, weight: Reals | None = None, hands: Indices | None = None
) -> tuple[Reals, Patterns]:
    """The value and the pattern of the best keep in each group of patterns, by group and hand."""
    weight = np.ones(CLASSES) if weight is None else weight
    hands = np.arange(CLASSES) if hands is None else hands
    sums = np.zeros((_NO_HAND + 1, 2), weight.dtype)
    sums[:CLASSES, 0], sums[:CLASSES, 1] = weight * payoff, weight
    # As complex numbers, both columns are summed in the time of one.
    sum_supersets(examples(), links()[1], sums.view(np.result_type(sums, 1j)).ravel())
    value = np.full((groups.max() + 1, len(hands)), -np.inf, weight.dtype)
    keep, totals = np.empty(value.shape, np.uint8), np.ones(32 * _ROW, weight.dtype)
    tie = weight.dtype.type(_TIES[weight.dtype.name])
    _choose(sums.ravel(), keeps_by_hand(), hands, groups, tie, totals, value, keep)
    return value, keep


@kernel
def _link(
    masks: NDArray[np.int64], subsets: NDArray[np.uint16], supersets: NDArray[np.int32]
) -> None:
    for pattern in range(PAT):
        for hand in range(CLASSES):
            # Examples already have their suits in the order that patterns use.
            cards, kept = masks[hand], 0
            for place in range(5):
                kept |= lowest(cards) * (pattern >> place & 1)
                cards ^= lowest(cards)
            subsets[pattern, hand] = suit_class(kept) - CLASSES
    for keep in range(KEEPS):
        kept = masks[CLASSES + keep]
        others = FULL_DECK ^ kept
        for column in range(count(others)):
            supersets[keep, column] = suit_class(kept | lowest(others))
            others ^= lowest(others)


@kernel
def sum_supersets(masks: NDArray[np.int64], supersets: NDArray[np.int32], sums: Reals) -> None:
    """Longer keeps come first, and reach each hand once for every card that is missing."""
    for keep in range(KEEPS):
        total = sums[_NO_HAND]
        for column in range(52):
            total += sums[np.uint32(supersets[keep, column])]
        sums[CLASSES + keep] = total / (5 - count(masks[CLASSES + keep]))


@kernel
def _draw_forward(
    weights: Floats,
    keep: Patterns,
    keeps: NDArray[np.uint16],
    shares: Floats,
    on_keeps: Floats,
    after: Floats,
) -> None:
    """Leave in `after` the weight of one hand of each class."""
    for hand in range(CLASSES):
        thrown = PAT ^ int(keep[hand])
        each, back = weights[hand] / _CATCHES[count(thrown)], thrown
        after[hand] = each * shares[hand] * (1 - 2 * (count(thrown) & 1))
        while back and each:
            back = back - 1 & thrown
            kept = keeps[hand, keep[hand] | back]
            on_keeps[kept] += each * shares[CLASSES + kept] * (1 - 2 * (count(back) & 1))
    for hand in range(CLASSES):
        total = 0.0
        for kept in keeps[hand]:
            total += on_keeps[kept]
        after[hand] += total


@kernel
def _choose(
    sums: Reals,
    keeps: NDArray[np.uint16],
    hands: Indices,
    groups: Ints,
    tie: float,
    totals: Reals,
    value: Reals,
    keep: Patterns,
) -> None:
    """Works on a block of hands at a time, so that each inner loop is vector code."""
    for start in range(0, len(hands), _BLOCK):
        block = hands[start : start + _BLOCK]
        for place, hand in enumerate(block):
            _fetch(sums, hand, keeps[hand], totals[2 * place :])
        # Spelt out, since each is several times quicker when the compiler knows its card.
        _exclude(totals, 0)
        _exclude(totals, 1)
        _exclude(totals, 2)
        _exclude(totals, 3)
        _exclude(totals, 4)
        for pattern in _FEWEST_FIRST:
            best, chosen = value[groups[pattern], start:], keep[groups[pattern], start:]
            row = totals[pattern * _ROW :]
            for place in range(len(block)):
                mean = row[2 * place] * np.reciprocal(row[2 * place + 1])
                better = mean > best[place] + tie
                best[place] = mean if better else best[place]
                chosen[place] = pattern if better else chosen[place]


@inlined
def _fetch(sums: Reals, hand: int, keeps: NDArray[np.uint16], column: Reals) -> None:
    """For each pattern, the sums over all the hands that contain its cards."""
    keep_sums = sums[2 * CLASSES :]
    for pattern in range(PAT):
        at = 2 * keeps[pattern]
        column[pattern * _ROW], column[pattern * _ROW + 1] = keep_sums[at], keep_sums[at + 1]
    column[PAT * _ROW], column[PAT * _ROW + 1] = sums[2 * hand], sums[2 * hand + 1]


@inlined
def _exclude(totals: Reals, card: int) -> None:
    """From each pattern that throws this card, take out the hands that contain it."""
    span = _ROW << card
    for first in range(0, 32 * _ROW, 2 * span):
        rows = totals[first:]
        for at in range(span):
            rows[at] -= rows[at + span]
