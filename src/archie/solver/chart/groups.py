"""Starting hands, grouped as players think of them. A hand is in the first group that it fits."""

import functools
from typing import NamedTuple

import numpy as np

from archie.arrays import Flags, Ints
from archie.cards import ranking
from archie.cards.classes import CLASSES, examples
from archie.cards.masks import ALL_RANKS
from archie.cards.notation import ACE, RANKS
from archie.game.engine.state import HIGH
from archie.game.rules import Rules
from archie.values.kinds import first_that_fits
from archie.values.shapes import low_limit, pips, qualifies, scores, shapes

_LOW_RANKS = "A" + RANKS[:-1]
_SECTIONS = (
    *("Pat hands", "Trips", "Two pair", "Pairs", "Low straight draws", "Four-card lows"),
    "Other hands",
)
_TRIPS = {"999 to AAA": "9", "666 to 888": "6", "222 to 555": "2"}
_TWO_PAIR = {"Kings or aces up": "K", "Nines to queens up": "9", "Eights up or lower": "3"}
_STRAIGHT_DRAWS = (
    *("3456", "2345", "4567", "5678", "A345", "A234, A235, A245"),
    *("2346, 2356, 2456", "3457, 3467, 3567", "4568, 4578, 4678"),
)


class Groups(NamedTuple):
    names: list[tuple[str, str]]
    """The section and name of each, in the order of a chart."""
    of_class: Ints


@functools.lru_cache(maxsize=4)
def groups(rules: Rules) -> Groups:
    shape, limit = shapes(), low_limit(rules)
    pair, lows = shape.matched(5, 2, 4), shape.low_ranks & (1 << limit) - 1
    big_pair = pair & qualifies(rules)[0]
    by_priority = [
        ("Pat hands", _pat_hands(limit)),
        ("Trips", _by_rank(shape.matched(5, 3, 3), _TRIPS)),
        ("Two pair", _by_rank(shape.matched(5, 2, 3), _TWO_PAIR)),
        ("Low straight draws", _low_straight_draws(lows)),
        ("Pairs", _by_rank(big_pair, {rank * 2: rank for rank in RANKS[::-1]})),
        ("Four-card lows", _four_card_lows(lows, limit)),
        ("Other hands", _high_draws()),
        ("Pairs", {"Unqualified pairs": pair}),
        ("Other hands", _three_card_lows(lows)),
    ]
    kinds = {
        f"{section}/{name}": fits for section, named in by_priority for name, fits in named.items()
    }
    labels, kind = first_that_fits(kinds, "Other hands/The rest")
    used, kind = np.unique(kind[:CLASSES], return_inverse=True)
    names = [(section, name) for section, name in (labels[i].split("/") for i in used)]
    order = np.argsort([_SECTIONS.index(section) for section, _ in names], kind="stable")
    return Groups([names[index] for index in order], np.argsort(order)[kind])


def _pat_hands(limit: int) -> dict[str, Flags]:
    shape, category = shapes(), scores()[HIGH] >> 26
    low = shape.unpaired(5) & (shape.top <= limit)
    return {
        "Low straight or flush": low & (category >= ranking.STRAIGHT),
        "Full house or better": category >= ranking.FULL_HOUSE,
        "Flush": category == ranking.FLUSH,
        "Straight": category == ranking.STRAIGHT,
    } | {f"Made {_LOW_RANKS[top - 1]} low": low & (shape.top == top) for top in range(6, limit + 1)}


def _by_rank(hands: Flags, least: dict[str, str]) -> dict[str, Flags]:
    return {name: hands & (shapes().main >= RANKS.index(rank)) for name, rank in least.items()}


def _low_straight_draws(lows: Ints) -> dict[str, Flags]:
    def ranks(draw: str) -> int:
        return sum(1 << pips(rank) - 1 for rank in draw)

    return {name: np.isin(lows, list(map(ranks, name.split(", ")))) for name in _STRAIGHT_DRAWS}


def _four_card_lows(lows: Ints, limit: int) -> dict[str, Flags]:
    four = np.bitwise_count(lows) == 4
    suited = _longest_suit(lows >> 1 | (lows & 1) << ACE)
    return {"Four to a low flush": four & (suited == 4)} | {
        f"Other four to {'an' if top == 8 else 'a'} {_LOW_RANKS[top - 1]}": four & (lows < 1 << top)
        for top in range(6, limit + 1)
    }


def _high_draws() -> dict[str, Flags]:
    ranks = shapes().ranks & 0xFFF
    return {
        "Four to a flush": _longest_suit(ALL_RANKS) == 4,
        "Four in a row": (ranks & ranks >> 1 & ranks >> 2 & ranks >> 3) > 0,
    }


def _three_card_lows(lows: Ints) -> dict[str, Flags]:
    three = np.bitwise_count(lows) == 3
    return {"Three to a 5": three & (lows < 1 << 5), "Other three-card lows": three}


def _longest_suit(ranks: Ints | int) -> Ints:
    """Among the cards of these ranks."""
    by_suit = examples() >> np.arange(0, 64, 16)[:, None] & ranks
    longest: Ints = np.bitwise_count(by_suit).max(axis=0)
    return longest
