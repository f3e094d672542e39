"""What players notice in up to five cards, as arrays by suit class. Lows go by their top pips."""

import functools

import numpy as np

from archie.arrays import Flags, Ints
from archie.cards import naming, ranking
from archie.cards.classes import examples
from archie.cards.masks import ALL_RANKS
from archie.cards.notation import ACE
from archie.game.engine.state import BADUGI, HIGH
from archie.values.shapes import scores, shapes


@functools.cache
def category() -> Ints:
    """From `ranking.HIGH_CARD` up, and -1 for a keep."""
    categories: Ints = scores()[HIGH] >> 26
    return categories


def pat_highs() -> dict[str, Flags]:
    """The highs that need all five cards, best first."""
    return {
        "full house or better": category() >= ranking.FULL_HOUSE,
        "flush": category() == ranking.FLUSH,
        "straight": category() == ranking.STRAIGHT,
    }


def low_ranks(top: int) -> Ints:
    """The set of ranks held that are no higher than `top`, with the ace first."""
    return shapes().low_ranks & (1 << top) - 1


def to_a_low(cards: int, top: int) -> Flags:
    """Exactly this many different ranks are no higher than `top`. Five are a made low."""
    flags: Flags = np.bitwise_count(low_ranks(top)) == cards
    return flags


def low_straight_or_flush(top: int) -> Flags:
    return to_a_low(5, top) & (category() >= ranking.STRAIGHT)


def low_straight_draw(top: int) -> Flags:
    """Four low cards that one more would make a straight."""
    lows = low_ranks(top)
    return to_a_low(4, top) & (lows < (lows & -lows) << 5)


def low_flush_draw(top: int) -> Flags:
    lows = low_ranks(top)
    flags: Flags = to_a_low(4, top) & (_longest_suit(lows >> 1 | (lows & 1) << ACE) == 4)
    return flags


def flush_draw() -> Flags:
    flags: Flags = _longest_suit(ALL_RANKS) == 4
    return flags


def open_ended() -> Flags:
    """Four ranks in a row, none of them an ace."""
    ranks = shapes().ranks & (1 << ACE) - 1
    return (ranks & ranks >> 1 & ranks >> 2 & ranks >> 3) > 0


def badugi_top() -> Ints:
    """The top pips of the best badugi in five cards, and more than a king's if there is none."""
    top: Ints = np.frexp(ranking.BADUGI_CEILING - scores()[BADUGI])[1].astype(np.int64)
    return top


def pips_name(pips: int) -> str:
    """Such as "seven"."""
    return naming.RANK_NAMES[pips - 2]


def _longest_suit(ranks: Ints | int) -> Ints:
    """Among the cards of these ranks."""
    by_suit = examples() >> np.arange(0, 64, 16)[:, None] & ranks
    longest: Ints = np.bitwise_count(by_suit).max(axis=0)
    return longest
