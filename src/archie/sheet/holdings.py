"""The words from which a sheet is made: sets of up to five cards that a hand may hold."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Flags, Indices
from archie.cards import naming, ranking
from archie.cards.classes import CLASSES
from archie.cards.naming import with_article
from archie.cards.notation import ACE, RANKS
from archie.game.engine.state import CALLED, FOLDED, RAISED
from archie.game.rules import Rules
from archie.policies.by_sheet import KEEP, SheetMoves
from archie.sheet.pages import Sheet
from archie.values import traits
from archie.values.draws import links
from archie.values.shapes import low_limit, pips, shapes
from archie.values.traits import category, to_a_low

ANYTHING, NOTHING = "Anything else", "Nothing"
"""The last row, and the last keep. Every hand holds them."""
MADE_HANDS = ("Straight or better", "Any trips", "Made 7 low or better", "Any made low", "AA")
"""A reader looks for these by name, even where another row would play them alike."""

_SIGNALS = {"F": FOLDED, "R": RAISED}


class Holding(NamedTuple):
    cards: Flags
    """By class of hands and keeps."""
    is_kept: bool = True
    """If not, it has side cards, which help the hand and are thrown all the same."""


@functools.lru_cache(maxsize=4)
def holdings(rules: Rules) -> dict[str, Holding]:
    """By name. Each takes in the better ones of its kind, so those can never come after it."""
    shape, limit = shapes(), low_limit(rules)
    found = {
        "Low straight or flush": traits.low_straight_or_flush(limit),
        "Full house or better": category() >= ranking.FULL_HOUSE,
        "Straight or better": category() >= ranking.STRAIGHT,
    }
    found |= {f"Made {_top(top)} low or better": to_a_low(5, top) for top in range(6, limit)}
    found["Any made low"] = to_a_low(5, limit)
    found |= _matched() | _low_draws(limit)
    found |= {
        "Four to a flush": shape.unpaired(4) & (shape.suits == 1),
        "Open-ended draw": shape.unpaired(4) & traits.open_ended(),
        "An ace": (shape.size == 1) & (shape.main == ACE),
        "A king": (shape.size == 1) & (shape.main == ACE - 1),
        "One card to a 5": (shape.size == 1) & (shape.top <= 5),
    }
    if "badugi" in rules.shares:
        rainbow = (shape.suits == shape.size) & (shape.top <= pips(rules.badugi_qualifier))
        found["Made badugi"] = rainbow & shape.unpaired(4)
        found["Three to a badugi"] = rainbow & shape.unpaired(3)
    every = {name: Holding(cards) for name, cards in found.items()}
    every |= {name: Holding(cards, False) for name, cards in _with_side_cards(limit).items()}
    return every | {ANYTHING: Holding(shape.size == 0, False), NOTHING: Holding(shape.size == 0)}


def _matched() -> dict[str, Flags]:
    shape, found = shapes(), {}
    for rank in range(ACE, -1, -1):
        above, letter, plural = shape.main >= rank, RANKS[rank], naming.PLURALS[rank]
        better, plus = (" or better", "+") if rank < ACE else ("", "")
        found[letter * 2 + plus if rank else "Any pair"] = shape.matched(2, 2, 1) & above
        if rank:
            name = f"{plural.capitalize()} up{better}" if rank > 1 else "Any two pair"
            found[name] = shape.matched(4, 2, 2) & above
        if letter in "2679Q":
            name = letter * 3 + plus if rank else "Any trips"
            found[name] = shape.matched(3, 3, 1) & above
    return found


def _low_draws(limit: int) -> dict[str, Flags]:
    shape, found = shapes(), dict[str, Flags]()
    for size, word in ((4, "Four"), (3, "Three"), (2, "Two")):
        for top in range(5, limit + 1):
            low = shape.unpaired(size) & (shape.top <= top)
            name = with_article(_top(top))
            found[f"{word} to {name}"] = low
            found[f"{word} to {name} with ace"] = low & (shape.main == ACE)
            if size == 4 and top > 5:
                found[f"Straight draw to {name}"] = low & shape.within(5)
            if size > 2 and top > 5:
                runs = ["".join(RANKS[end - size - 1 : end - 1]) for end in (size + 1, top)]
                found[" to ".join(runs)] = low & shape.within(size) & (shape.main < ACE)
        low = shape.unpaired(size) & (shape.top <= limit)
        found[f"{word} to a low flush"] = low & (shape.suits == 1)
    return found


def _with_side_cards(limit: int) -> dict[str, Flags]:
    shape, found = shapes(), dict[str, Flags]()
    sides = {
        "an ace": shape.ranks >> ACE > 0,
        "three to a 5": to_a_low(3, 5) | to_a_low(4, 5),
        "four to a low": to_a_low(4, limit),
    }
    for letter in "AKQJT962":
        pair = (shape.size == 5) & (shape.most > 1) & (shape.main >= RANKS.index(letter))
        name = {"A": "AA", "2": "Pair"}.get(letter, f"{letter * 2}+")
        found |= {f"{name} and {words}": pair & side for words, side in sides.items()}
    del found["AA and an ace"]
    return found


def _top(top: int) -> str:
    return RANKS[top - 2]


@functools.cache
def subsets() -> NDArray[np.int32]:
    """By pattern and class of hand: the class of those cards."""
    return np.vstack((links()[0].astype(np.int32) + CLASSES, np.arange(CLASSES, dtype=np.int32)))


@functools.cache
def _preference() -> NDArray[np.int32]:
    """By class, its place: the higher pair, the lower cards, and then those of fewer suits."""
    shape = shapes()
    order = np.lexsort((shape.suits, shape.low_ranks, (ACE - shape.main) * (shape.most > 1)))
    return np.argsort(order).astype(np.int32)


def best_cards(cards: Flags) -> tuple[Flags, Indices]:
    """By class: whether it holds such cards, and the class of those that it would keep."""
    preference = _preference()
    best = np.where(cards, preference, np.int32(len(preference)))[subsets()].min(axis=0)
    return best < len(preference), np.argsort(preference)[np.minimum(best, len(preference) - 1)]


def first_held(rules: Rules, names: Sequence[str]) -> tuple[Indices, Indices]:
    """By class: the first of these that it holds, else their number; and those cards' pattern."""
    known, preference = holdings(rules.showdown_rules), _preference()
    place = np.select([known[name].cards for name in names], list(range(len(names))), len(names))
    order = (place.astype(np.int32) * len(preference) + preference)[subsets()]
    return order.min(axis=0) // len(preference), order.argmin(axis=0)


class Reading(NamedTuple):
    """A sheet, class by class."""

    row: Indices
    keep: Indices
    moves: SheetMoves


@functools.lru_cache(maxsize=8)
def reading(sheet: Sheet, rules: Rules) -> Reading:
    row = first_held(rules, [each.name for each in sheet.rows])[0]
    keep, pattern = first_held(rules, [each.name for each in sheet.keeps])
    signals = [[_SIGNALS.get(a, CALLED) for a in each.actions] for each in sheet.rows]
    moves = np.empty((KEEP + 1, CLASSES), np.uint8)
    moves[:KEEP], moves[KEEP] = np.array(signals, np.uint8).T[:, row], pattern
    return Reading(row, keep, moves)
