"""Sort hands and keeps into the few kinds that players talk about."""

import functools
from typing import NamedTuple

import numpy as np

from archie.arrays import Flags, Ints
from archie.cards import naming, ranking
from archie.cards.classes import CLASSES
from archie.cards.naming import with_article
from archie.game.engine.state import BADUGI, HIGH
from archie.game.rules import Rules
from archie.values.outcomes import outcomes
from archie.values.shapes import low_limit, pips, qualifies, scores, shapes

_HIGHS = (
    *("high card", "pair", "two pair", "trips", "straight", "flush", "full house", "quads"),
    "straight flush",
)


class Kinds(NamedTuple):
    names: tuple[str, ...]
    kind: Ints
    """An index into `names`."""


def first_that_fits(kinds: dict[str, Flags], otherwise: str) -> Kinds:
    kind = np.select(list(kinds.values()), list(range(len(kinds))), len(kinds))
    return Kinds((*kinds, otherwise), kind)


@functools.lru_cache(maxsize=8)
def final_kinds(rules: Rules) -> dict[str, Kinds]:
    """For each share, the kind of each outcome, worst first."""
    example = np.empty(outcomes(rules).levels.shape[1], np.int64)
    example[outcomes(rules).of_class] = np.arange(CLASSES)
    high, low, badugi = (flags[example] for flags in qualifies(rules))
    category = scores()[HIGH, example] >> 26
    top, unpaired = shapes().top[example], shapes().unpaired(5)[example]
    badugi_top = np.frexp(ranking.BADUGI_CEILING - scores()[BADUGI, example])[1]
    tops = {f"{naming.RANK_NAMES[top - 2]}": top for top in range(13, 3, -1)}
    by_share = {
        "high": {"no high": ~high} | {n: high & (category == c) for c, n in enumerate(_HIGHS)},
        "low": {"no low": ~low, "paired": low & ~unpaired}
        | {f"{name} low": low & unpaired & (top == value) for name, value in tops.items()},
        "badugi": {"no badugi": ~badugi}
        | {f"{name} badugi": badugi & (badugi_top == value) for name, value in tops.items()},
    }
    found = {s: {n: flags for n, flags in by_share[s].items() if flags.any()} for s in rules.shares}
    return {s: Kinds(tuple(k), np.argmax(list(k.values()), axis=0)) for s, k in found.items()}


@functools.lru_cache(maxsize=8)
def held_kinds(rules: Rules) -> Kinds:
    """By class: what five cards have made, and what fewer are drawing to."""
    shape = shapes()
    high, _, badugi = qualifies(rules)
    category = scores()[HIGH] >> 26
    low = shape.top <= low_limit(rules)
    made_low, four, suited = low & shape.unpaired(5), shape.unpaired(4), shape.suits == 1
    rainbow = shape.suits == shape.size
    rainbow &= shape.top <= (pips(rules.badugi_qualifier) if "badugi" in rules.shares else 0)
    kinds = {"a low straight or flush": made_low & (category >= ranking.STRAIGHT)}
    for top in range(6, low_limit(rules) + 1):
        kinds[with_article(f"{naming.RANK_NAMES[top - 2]} low")] = made_low & (shape.top == top)
    kinds |= {
        "a full house or better": category >= ranking.FULL_HOUSE,
        "a flush": category == ranking.FLUSH,
        "a straight": category == ranking.STRAIGHT,
        "a made badugi": badugi,
        "a made high": high,
        "no made hand": shape.size == 5,
        "quads": shape.most == 4,
        "trips": shape.matched(3, 3, 1),
        "trips and a kicker": shape.most == 3,
        "two pair": shape.matched(4, 2, 2),
        "a pair": shape.matched(2, 2, 1),
        "a pair and a kicker": shape.matched(3, 2, 2),
        "a pair and two kickers": shape.most == 2,
        "a badugi": four & rainbow,
        "four to a low": four & low,
        "four to a flush": four & suited,
        "four to a straight": four & shape.within(5),
        "three to a low": shape.unpaired(3) & low,
        "three to a flush": shape.unpaired(3) & suited,
        "three to a straight": shape.unpaired(3) & shape.within(5),
        "two low cards": shape.unpaired(2) & low,
        "two unpaired cards": shape.size == 2,
        "one card": shape.size == 1,
        "nothing": shape.size == 0,
    }
    return first_that_fits(kinds, "unpaired cards")
