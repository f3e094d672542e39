"""Cards as they are remembered: perhaps with no suits, and perhaps only as the hand ended up."""

import collections
import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from archie.cards.naming import RANK_NAMES
from archie.cards.notation import ACE, DECK, RANKS, SUITS, Card, Cards, format_cards, plain
from archie.game.events import MaybeCards
from archie.history.notation import DEAL, DRAW, NOTE, HistoryError, Notated, read_cards, read_step
from archie.history.record import HandHistory

_CARD = re.compile(r"([2-9tjqka])([cdhs]?)|\?\??|x")
_NAMED = dict(zip(RANK_NAMES, RANKS.lower(), strict=True)) | {"deuce": "2", "trey": "3"}
_NAMED |= dict.fromkeys(("brick", "blank"), "?")
_HOLDS = re.compile(r"p([1-9]) holds ((?:[2-9TJQKA][cdhs]){5})")
_EIGHT = 8


class Remembered(NamedTuple):
    """One card, as far as it is known."""

    rank: int | None
    suit: int | None

    def may_be(self, card: Card) -> bool:
        return self.rank == card.rank and self.suit in (None, card.suit)


def remembered(word: str) -> list[Remembered]:
    """The cards that one word names, or none if it is some other word."""
    text = plain(_NAMED.get(word.lower(), word)).lower()
    found = list(_CARD.finditer(text))
    if text == "x" or sum(len(match[0]) for match in found) < len(text):
        return []
    return [
        Remembered(RANKS.lower().index(m[1]) if m[1] else None, SUITS.index(m[2]) if m[2] else None)
        for m in found
    ]


def named_in(cards: Sequence[Remembered]) -> list[Card]:
    return [DECK[4 * rank + suit] for rank, suit in cards if rank is not None and suit is not None]


def suited(
    cards: Sequence[Remembered], held: Sequence[Card], taken: Collection[Card], among: Cards = ()
) -> MaybeCards:
    """Real cards to join `held`. One with no suit is one of `among` if it can be, and otherwise
    takes the suit that the hand has least of, so that it makes no flush."""
    hand, found = [*held, *named_in(cards)], list[Card | None]()
    for card in cards:
        fits = [each for each in DECK if card.may_be(each)]
        if card.suit is None and fits:
            suits = collections.Counter(each.suit for each in hand)
            fits = sorted(set(fits) - set(hand), key=lambda each: (suits[each.suit], -each))
            fits.sort(key=lambda each: (each not in among, each in taken))
            if not fits:
                raise HistoryError(f"there are only four cards of rank {RANKS[card.rank or 0]}")
            hand.append(fits[0])
        found.append(fits[0] if fits else None)
    return tuple(found)


def plain_discard(held: Cards, count: int) -> Cards | None:
    """What a player who draws `count` cards throws, if only one keep of that size makes sense."""
    size, ranks = len(held) - count, collections.Counter(card.rank for card in held)
    apart = sorted({card.rank: card for card in held}.values(), key=_pips)
    keeps = [[card for card in held if ranks[card.rank] > 1]]
    if size > 2 or not keeps[0]:
        keeps.append([card for card in apart if _pips(card) <= _EIGHT][:size])
    if size == 4:
        keeps += [[card for card in held if card.suit == suit] for suit in range(4)]
        keeps += [[card for card in apart if 0 <= card.rank - low < 4] for low in range(ACE)]
    fitting = {tuple(sorted(card.rank for card in keep)): keep for keep in keeps}
    choices = [keep for keep in fitting.values() if len(keep) == size]
    return tuple(card for card in held if card not in choices[0]) if len(choices) == 1 else None


def holds(seat: int, cards: MaybeCards) -> Notated:
    """A comment for a hand that is known now, though not how it was dealt and drawn."""
    return Notated(NOTE, comment=f"p{seat + 1} holds {format_cards(cards)}")


def said_to_hold(step: Notated) -> tuple[int, Cards] | None:
    """The inverse of `holds`."""
    said = _HOLDS.fullmatch(step.comment) if step.verb == NOTE else None
    return said and (int(said[1]) - 1, tuple(filter(None, read_cards(said[2]))))


def known_cards(steps: Sequence[Notated], seat: int) -> Cards:
    """The cards that `seat` is known to hold after `steps`."""
    held: Cards = ()
    for step in steps:
        if (said := said_to_hold(step)) and said[0] == seat:
            held = said[1]
        elif step.seat == seat and step.verb == DEAL:
            held += tuple(filter(None, step.cards))
        elif step.seat == seat and step.verb == DRAW:
            # After a discard that is not named, any of them may have gone.
            sure = None not in step.cards or len(held) + step.cards.count(None) <= 5
            held = tuple(card for card in held if card not in step.cards and sure)
    return held


def hero_cards(history: HandHistory) -> Cards:
    """What the hero is known to hold at the end, with any "I have ..." taken at its word."""
    if history.hero is None:
        return ()
    return known_cards(list(map(read_step, history.actions)), history.hero)


def _pips(card: Card) -> int:
    return 1 if card.rank == ACE else card.rank + 2
