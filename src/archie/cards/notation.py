"""Cards as people write them."""

import functools
import operator
import re
import unicodedata
from collections.abc import Iterable
from typing import SupportsIndex, TypeAlias

from archie.errors import NotationError, is_whole

RANKS = "23456789TJQKA"
SUITS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
ACE = 12


class Card(int):
    """One card: `Card("As")`, or its number `4 * rank + suit`, with suits c, d, h, s."""

    __slots__ = ()

    def __new__(cls, card: SupportsIndex | str) -> "Card":
        if isinstance(card, str):
            return _named(plain(card).strip())
        if not is_whole(card) or not 0 <= operator.index(card) < 52:
            raise NotationError(f"{card!r} is not a card: cards are numbered 0 to 51")
        return DECK[card]

    @property
    def rank(self) -> int:
        """0 for a deuce, up to 12 for an ace."""
        return self >> 2

    @property
    def suit(self) -> int:
        """0 to 3: clubs, diamonds, hearts, spades."""
        return self & 3

    @property
    def pretty(self) -> str:
        """Such as "A♠"."""
        return RANKS[self.rank] + SUIT_SYMBOLS[self.suit]

    def __bool__(self) -> bool:
        # The deuce of clubs is number 0, and as much a card as any other.
        return True

    def __str__(self) -> str:
        return NAMES[self]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    __repr__ = __str__


Cards: TypeAlias = tuple[Card, ...]
CardsLike: TypeAlias = str | Iterable[SupportsIndex | str]

DECK: Cards = tuple(int.__new__(Card, number) for number in range(52))
NAMES: dict[Card | None, str] = {card: RANKS[card.rank] + SUITS[card.suit] for card in DECK}
NAMES[None] = "??"

_ONLY_CARDS = frozenset([Card])
_BY_NAME = {str(card).lower(): card for card in DECK}
_PLAIN = str.maketrans("♣♦♥♠♧♢♡♤❤", "cdhscdhsh", "\ufe0e\ufe0f\ufeff\u200b")
_TOKEN = re.compile(r"""[^\s,;\[\](){}'"‘’“”-]{1,2}""")


def plain(text: str) -> str:
    """`text` with suit symbols as letters, 10 as T, and full-width characters as ASCII."""
    return unicodedata.normalize("NFKC", text).translate(_PLAIN).replace("10", "T")


def parse_cards(cards: CardsLike) -> Cards:
    """Read distinct cards from text such as `"Th Ts 4c"`, or from cards, names or numbers."""
    if isinstance(cards, str):
        return _read(cards)
    if type(cards) is tuple and _ONLY_CARDS.issuperset(map(type, cards)):
        parsed = cards
    elif isinstance(cards, Iterable):
        parsed = tuple([card if type(card) is Card else Card(card) for card in cards])
    else:
        raise NotationError(f"expected cards, such as 'KdQs', not {cards!r}")
    if len(set(parsed)) < len(parsed):
        require_distinct(parsed)
    return parsed


def parse_hand(cards: CardsLike) -> Cards:
    """Read exactly five cards."""
    hand = parse_cards(cards)
    if len(hand) != 5:
        raise NotationError(f"a hand has five cards, but '{format_cards(hand)}' has {len(hand)}")
    return hand


def require_distinct(*groups: Iterable[Card]) -> None:
    """Refuse a card that appears twice, within a group or across groups."""
    seen = set()
    for group in groups:
        for card in group:
            if card in seen:
                raise NotationError(f"{card} appears twice")
            seen.add(card)


def format_cards(cards: Iterable[Card | None], separator: str = "") -> str:
    """Text such as `KdQs`, with `??` for a card that is not known."""
    return separator.join([NAMES[card] for card in cards])


@functools.lru_cache(maxsize=8192)
def _read(text: str) -> Cards:
    """Cached, because most text is a draw of one card or two."""
    return parse_cards(tuple(map(_named, _TOKEN.findall(plain(text)))))


def _named(token: str) -> Card:
    card = _BY_NAME.get(token.lower())
    if card is None:
        raise NotationError(
            f"{token!r} is not a card: write a rank (2-9, T, J, Q, K, A) and a suit (c, d, h, s)"
        )
    return card
