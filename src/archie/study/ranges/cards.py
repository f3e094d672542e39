"""Terms that are written in cards: `9c9d`, `Ah23`, `A234x`, and runs such as `T9s-QJs`."""

import itertools
import re
from typing import NamedTuple

import numpy as np

from archie.cards import naming
from archie.cards.masks import mask_of
from archie.cards.notation import RANKS, SUITS, parse_cards
from archie.cards.spelling import RANK, ambiguous
from archie.errors import NotationError
from archie.study.ranges.holdings import Holdings, of_classes, of_masks
from archie.values.shapes import shapes

SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))

_ORDERS = (RANKS, "A" + RANKS[:-1])


class TypedCard(NamedTuple):
    """One card: a rank in capitals, and a suit or nothing."""

    rank: str
    suit: str


def read_cards(words: str, text: str) -> list[TypedCard]:
    """The cards of one holding, from `text` as tidied. Refuses what could be meant otherwise."""
    groups = [_cards_in(group) for group in re.split("[ -]", words.rstrip("x -"))]
    cards = [card for group in groups for card in group]
    _require_one_holding(groups, text)
    if len(cards) > 5:
        raise NotationError(f"a hand has five cards, but {name_of(cards)!r} has {len(cards)}")
    if len(cards) == 5 and len({card.rank for card in cards}) == 1:
        raise NotationError(f"{name_of(cards)!r} is impossible: there are only four of a rank")
    parse_cards([name_of([card]) for card in cards if card.suit])
    _require_clear_suits(cards, text)
    if "-" in words and len(groups) == 2 == len(cards) and "x" not in words:
        _require_no_run(cards, text)
    if "x" in words and len(cards) + words.count("x") != 5:
        raise NotationError(
            f"{text!r} is not five cards: each x is a card drawn, "
            f"as in {name_of(cards) + 'x' * (5 - len(cards))!r}"
        )
    return cards


def name_of(cards: list[TypedCard]) -> str:
    return "".join(rank + suit for rank, suit in cards)


def holdings_of(cards: list[TypedCard]) -> Holdings:
    if not any(suit for _, suit in cards):
        return of_ranks([name_of(cards)])
    choices = [
        [4 * RANKS.index(rank) + SUITS.index(each) for each in suit or SUITS]
        for rank, suit in cards
    ]
    dealt = (chosen for chosen in itertools.product(*choices) if len(set(chosen)) == len(chosen))
    return of_masks(list({mask_of(chosen) for chosen in dealt}))


def of_ranks(holdings: list[str]) -> Holdings:
    """Each of these, in any suits."""
    counters = [sum(16 ** RANKS.index(rank) for rank in ranks) for ranks in holdings]
    return of_classes(np.isin(shapes().counters, counters))


def run_between(first: str, last: str) -> list[str]:
    """99 to JJ is 99, TT and JJ, and A2 to A4 is A2, A3 and A4. Empty if there is no such run."""
    if len(first) != len(last):
        return []
    # Among low cards, as in A234 to 4567, the ace is low.
    for order in _ORDERS[:: 1 if set(first + last) & set("9TJQK") or len(set(first)) == 1 else -1]:
        ends = sorted([order.index(rank) for rank in end] for end in (first, last))
        start, rise = np.array(ends[0]), np.subtract(ends[1], ends[0])
        if set(rise) <= {0, steps := rise.max()}:
            run = [start + step * (rise > 0) for step in range(steps + 1)]
            return ["".join(order[rank] for rank in ranks) for ranks in run]
    return []


def _cards_in(words: str) -> list[TypedCard]:
    return [TypedCard(rank.upper(), suit) for rank, suit in re.findall(f"({RANK})([cdhs]?)", words)]


def _require_one_holding(groups: list[list[TypedCard]], text: str) -> None:
    """`AA KK` may be a list without its comma."""
    cards = [card for group in groups for card in group]
    whole_hand = len(cards) == 5 and all(suit for _, suit in cards)
    if len(groups) > 1 and min(map(len, groups)) > 1 and not whole_hand:
        # In rising order, 67 cannot be taken for the name of a low.
        names = [name_of(group) for group in groups]
        listed = ", ".join("".join(sorted(name)) if name.isdigit() else name for name in names)
        if len(cards) > 5:
            raise NotationError(f"{text!r} is not a range: did you mean {listed!r}?")
        raise ambiguous(text, {_suited_first(cards): "one holding", listed: "a choice of holdings"})


def _require_clear_suits(cards: list[TypedCard], text: str) -> None:
    """A suit after several ranks may belong to them all, and an s may stand for "suited"."""
    if not any(after.suit and not card.suit for card, after in itertools.pairwise(cards)):
        return
    spread = list(cards)
    for place in reversed(range(len(cards) - 1)):
        spread[place] = TypedCard(cards[place].rank, cards[place].suit or spread[place + 1].suit)
    ranks, named = "".join(rank for rank, _ in cards), [card for card in cards if card.suit]
    spellings = {}
    if len(set(spread)) < len(spread):
        spellings[ranks] = "any suits"
    else:
        if named == [(cards[-1].rank, "s")] and len(set(ranks)) == len(ranks):
            spellings[f"suited {ranks}"] = "any one suit"
        spellings[name_of(spread)] = "those very cards"
    own = " and ".join(
        f"the {naming.RANK_NAMES[RANKS.index(rank)]} of {SUIT_NAMES[suit]}" for rank, suit in named
    )
    spellings[_suited_first(cards)] = f"{own} with any suits"
    raise ambiguous(text, spellings)


def _suited_first(cards: list[TypedCard]) -> str:
    return name_of(sorted(cards, key=lambda card: not card.suit))


def _require_no_run(cards: list[TypedCard], text: str) -> None:
    """`A-5` may be the five cards from one to the other."""
    for order in _ORDERS:
        first, last = (order.index(rank) for rank, _ in cards)
        if cards[0].suit or last - first < 2:
            continue
        if last - first < 5:
            run = order[first : last + 1]
            raise ambiguous(text, {run: "every card between", name_of(cards): "these two"})
        if cards[1].rank in "6789":
            lows = f"{cards[1].rank} low+"
            raise ambiguous(text, {lows: "five cards that low", name_of(cards): "these two"})
