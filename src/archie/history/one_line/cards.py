"""Cards as they are remembered: in words, with no suits, or without the ones that do not matter."""

import collections
import itertools
import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from archie.cards import ranking
from archie.cards.made import HIGH, LOW, Made, spans_of
from archie.cards.notation import ACE, DECK, RANKS, SUITS, Card, Cards, format_cards
from archie.game.events import MaybeCards
from archie.history.notation import DEAL, DRAW, NOTE, HistoryError, Notated, read_cards, read_step
from archie.history.record import HandHistory

_HOLDS = re.compile(r"p([1-9]) holds ((?:[2-9TJQKA][cdhs]){5})")
_BLANKS = [RANKS.index(rank) for rank in "JK9QT8726354A"]
_MIDDLING = [RANKS.index(rank) for rank in "6324A5789TJQK"]
_EIGHT, _NINE = 8, RANKS.index("9")


class Remembered(NamedTuple):
    """One card, as far as it is known."""

    rank: int | None
    suit: int | None = None


class Told(NamedTuple):
    """Some of a player's cards, and what is said of the hand that they make."""

    cards: tuple[Remembered, ...] = ()
    made: tuple[Made, ...] = ()
    of_one_suit: int = 0
    """How many of the first cards are said to be suited. With five, any side cards are too."""
    loose: int = 0
    """How many of the last cards are lone digits, which may be other players' draws."""
    may_have_an_ace: bool = False
    """Whether it is such as "a 7", in a line whose capitals do not tell."""

    def __str__(self) -> str:
        return "".join(
            "??" if rank is None else RANKS[rank] + ("" if suit is None else SUITS[suit])
            for rank, suit in self.cards
        )

    @property
    def ranks(self) -> collections.Counter[int]:
        """Those that the words name."""
        ranks: collections.Counter[int] = collections.Counter()
        for hand in self.made:
            ranks |= collections.Counter(map(RANKS.index, hand.ranks))
        return ranks


def suited(
    cards: Sequence[Remembered],
    held: Sequence[Card],
    taken: Collection[Card],
    among: Cards = (),
    later: Cards = (),
) -> MaybeCards:
    """Real cards to join `held`. One with no suit is one of `among` or of `later` if it can
    be, and otherwise takes the suit that the hand has least of, so that it makes no flush."""
    hand, found = [*held, *named_in(cards)], list[Card | None]()
    for rank, suit in cards:
        if rank is None or suit is not None:
            found.append(None if rank is None else DECK[4 * rank + (suit or 0)])
            continue
        suits = [each.suit for each in hand]
        fits = [each for each in DECK[4 * rank : 4 * rank + 4] if each not in hand]
        if not fits:
            raise HistoryError(f"there are only four cards of rank {RANKS[rank]}")
        hand.append(
            min(
                fits,
                key=lambda c: (c not in among, c not in later, c in taken, suits.count(c.suit), -c),
            )
        )
        found.append(hand[-1])
    return tuple(found)


def named_in(cards: Sequence[Remembered]) -> list[Card]:
    return [DECK[4 * rank + suit] for rank, suit in cards if rank is not None and suit is not None]


def side_cards(
    held: Cards, count: int, told: Told, taken: Collection[Card], suit: int | None
) -> Cards | None:
    """Cards that make `held` the hand that is told of, and help it no further. None if none can."""
    spans = {share for hand in told.made for share in hand.spans}
    for ranks in _least_help(held, count, told):
        if (
            max(collections.Counter([*ranks, *(card.rank for card in held)]).values(), default=0)
            > 4
        ):
            continue
        more = tuple(filter(None, suited([Remembered(rank, suit) for rank in ranks], held, taken)))
        hand = (*held, *more)
        if len(set(hand)) < 5 or any(card in taken for card in more):
            continue
        is_straight = ranking.unpack(spans_of(hand)[HIGH].least)[0] == ranking.STRAIGHT
        if all(made.fits(hand) for made in told.made) and (
            HIGH in spans or count < 2 or not is_straight
        ):
            return more
    return None


def _least_help(held: Cards, count: int, told: Told) -> Iterator[Sequence[int]]:
    """Blanks first: no pair, and no four to a straight. Then whatever the words may need."""
    ranks = [card.rank for card in held]
    if any(LOW in made.spans for made in told.made):
        top = max((_pips(rank) for rank in told.ranks), default=_EIGHT)
        lower = [rank for rank in _MIDDLING if _pips(rank) <= top and rank not in ranks]
        yield from itertools.combinations(lower, count)
        return
    for rank in _BLANKS:
        runs = (
            sum(0 <= other - low < 5 for other in set(ranks)) for low in range(rank - 4, rank + 1)
        )
        if len(ranks) < len(held) + count and rank not in ranks and max(runs) < 3:
            ranks.append(rank)
    if len(ranks) == len(held) + count:
        yield ranks[len(held) :]
    yield from itertools.combinations_with_replacement(_BLANKS, count)


def plain_discard(held: Cards, count: int) -> Cards | None:
    """What a player who draws `count` cards throws, if only one keep of that size makes sense."""
    size, ranks = len(held) - count, collections.Counter(card.rank for card in held)
    apart = sorted({card.rank: card for card in held}.values(), key=lambda card: _pips(card.rank))
    keeps = [[card for card in held if ranks[card.rank] > 1]]
    if not keeps[0] or (size > 2 and max(ranks.values()) < 3):
        keeps.append([card for card in apart if _pips(card.rank) <= _EIGHT][:size])
    if size == 3 and len(keeps[0]) == 2 and keeps[0][0].rank >= _NINE:
        keeps += [[*keeps[0], kicker] for kicker in held if kicker not in keeps[0]]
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
        if step.verb == NOTE and (said := said_to_hold(step)) and said[0] == seat:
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


def _pips(rank: int) -> int:
    return 1 if rank == ACE else rank + 2
