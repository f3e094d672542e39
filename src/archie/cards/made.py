"""Made hands in words, such as "kings up" or "76 low", for lines, ranges and showdowns alike."""

import functools
import re
from collections.abc import Sequence
from typing import NamedTuple

from archie.cards import naming, ranking
from archie.cards.masks import ALL_RANKS, mask_of
from archie.cards.notation import RANKS, Card
from archie.cards.spelling import RANK, tidy

HIGH, LOW, BADUGI = range(3)

_LOW_RANKS = "A" + RANKS[:-1]
_CATEGORIES = {
    "pair": (ranking.PAIR, "pair"),
    "2 pair": (ranking.TWO_PAIR, "two pair"),
    "trips": (ranking.TRIPS, "three of a kind"),
    "straight": (ranking.STRAIGHT, "straight"),
    "flush": (ranking.FLUSH, "flush"),
    "full house": (ranking.FULL_HOUSE, "a full house"),
    "quads": (ranking.QUADS, "four of a kind"),
    "straight flush": (ranking.STRAIGHT_FLUSH, "straight flush"),
}
_TOPPED = {"up": ("2 pair", 2), "full": ("full house", 3), "high flush": ("flush", 1)}
_TWO_PAIR = re.compile(rf"(?:2 pair,? )?({RANK})(?:\1|s) (?:and|over) ({RANK})(?:\2|s)")


class Span(NamedTuple):
    """The scores that a hand may have for one share."""

    least: int
    most: int


ANY_HAND = (
    Span(1, ranking.pack(ranking.STRAIGHT_FLUSH, 1 << 12, 0)),
    Span(1, ranking.LOW_CEILING - ranking.pack(ranking.HIGH_CARD, 0b11111, 0)),
    Span(0, ranking.BADUGI_CEILING - 0b1111),
)


class Made(NamedTuple):
    """What some words say of five cards."""

    spans: dict[int, Span]
    """By share: the one that they name, and any that follows, as a low straight's low does."""
    names: dict[int, str]
    ranks: str = ""
    """Those that every such hand holds, such as "KK" for kings up."""

    @property
    def is_flush(self) -> bool:
        least = self.spans.get(HIGH, ANY_HAND[HIGH]).least
        return ranking.unpack(least)[0] in (ranking.FLUSH, ranking.STRAIGHT_FLUSH)

    def fits(self, cards: Sequence[Card]) -> bool:
        """Whether five cards make this hand."""
        scores = spans_of(cards)
        return all(a <= scores[share].least <= b for share, (a, b) in self.spans.items())


@functools.lru_cache(maxsize=1024)
def made_hand(text: str) -> Made | None:
    """None unless all of `text` names one hand."""
    bare = re.sub(r"(?i)^(?:an?|the) ", "", text)
    return tidied_hand(tidy(text)) or (made_hand(bare) if bare != text else None)


def tidied_hand(words: str) -> Made | None:
    if pairs := _TWO_PAIR.fullmatch(words):
        words = 2 * pairs[1] + 2 * pairs[2]
    if written := re.fullmatch(rf"((?:{RANK}[ -]?)*)(?:x[ -]?)*(?:(?:high )?(low|badugi))?", words):
        ranks = re.sub("[ -]", "", written[1]).upper()
        if written[2] == "badugi":
            return _low(ranks, BADUGI)
        if len(ranks) == 5 or (not written[2] and min(map(ranks.count, ranks), default=0) > 1):
            return _of_ranks(ranks)
        return _low(ranks, LOW) if ranks or written[2] else None
    if perfect := re.fullmatch(r"wheel|perfect ([5-9])|([5-9]) perfect", words):
        return _of_ranks(f"{perfect[1] or perfect[2] or 5}432A")
    if words in _CATEGORIES:
        category, name = _CATEGORIES[words]
        return Made({HIGH: _highs(category, 0, ALL_RANKS)}, {HIGH: name})
    topped = re.fullmatch(rf"({RANK}) (up|full|high (?:straight|flush|straight flush))", words)
    return _topped(topped[1].upper(), topped[2]) if topped else None


def together(hands: Sequence[Made]) -> tuple[Made, ...]:
    """Phrases about one hand. Beside "a flush", five ranks are of one suit."""
    if not any(hand.is_flush for hand in hands):
        return tuple(hands)
    whole = [_of_ranks(hand.ranks, suited=True) for hand in hands if len(set(hand.ranks)) == 5]
    return tuple(filter(None, whole)) or tuple(hands)


def spans_of(cards: Sequence[Card]) -> list[Span]:
    """For a hand with these cards in it. More cards only raise a high, and only spoil a low."""
    mask = mask_of(cards)
    high, low = ranking.high_score(mask), ranking.low_score(mask)
    if len(cards) == 5:
        return [Span(score, score) for score in (high, low, ranking.badugi_score(mask))]
    return [
        ANY_HAND[HIGH]._replace(least=max(high, 1)),
        ANY_HAND[LOW]._replace(most=min(low, ANY_HAND[LOW].most)),
        ANY_HAND[BADUGI],
    ]


def _of_ranks(ranks: str, suited: bool = False) -> Made | None:
    """Five ranks, or the pairs, trips or quads of a hand."""
    if len(ranks) > 5 or ranks.count(ranks[0]) == 5:
        return None
    numbers = sorted(map(RANKS.index, ranks))
    suits = [0 if suited else place % 4 for place in range(5)]
    high, low, _ = spans_of([Card(4 * n + suit) for n, suit in zip(numbers, suits, strict=False)])
    names = {HIGH: naming.high_name(high.least)}
    if len(ranks) < 5:
        return Made({HIGH: Span(high.least, high.least | ALL_RANKS)}, names, ranks)
    return Made({HIGH: high, LOW: low}, names | {LOW: naming.low_name(low.least)}, ranks)


def _topped(top: str, kind: str) -> Made | None:
    """A high that is named by its best card."""
    rank = RANKS.index(top)
    if "straight" in kind:
        run = ("A" + RANKS)[max(rank - 3, 0) : rank + 2]
        return _of_ranks(run, "flush" in kind) if len(run) == 5 else None
    words, copies = _TOPPED[kind]
    span = _highs(_CATEGORIES[words][0], 1 << rank, (2 << rank) - 1)
    if words != "flush":
        return Made({HIGH: span}, {HIGH: f"{naming.PLURALS[rank]} {kind}"}, top * copies)
    low = _low(top, LOW) or Made({}, {})
    return Made({HIGH: span} | low.spans, {HIGH: naming.high_name(span.least)} | low.names, top)


def _highs(category: int, least: int, most: int) -> Span:
    best = min(ranking.pack(category, most, ALL_RANKS), ANY_HAND[HIGH].most)
    return Span(ranking.pack(category, least, 0), best)


def _low(ranks: str, share: int) -> Made | None:
    """A low or a badugi by its top cards."""
    word, size = ("low", 5) if share == LOW else ("badugi", 4)
    tops, rest = list(map(_LOW_RANKS.index, ranks)), size - len(ranks)
    if not tops:
        return Made({share: ANY_HAND[share]}, {})
    if rest < 0 or tops != sorted(set(tops), reverse=True) or tops[-1] < rest:
        return None
    if share == LOW and tops[-1] == rest:
        return _of_ranks(ranks + _LOW_RANKS[:rest])
    named, lowest = sum(1 << rank for rank in tops), (1 << rest) - 1
    worst, best = named | lowest << tops[-1] - rest, named | lowest
    if share == LOW:
        span = Span(*(ranking.LOW_CEILING - ranking.pack(0, each, 0) for each in (worst, best)))
    else:
        span = Span(ranking.BADUGI_CEILING - worst, ranking.BADUGI_CEILING - best)
    return Made({share: span}, {share: f"{'-'.join(ranks)}{'-x' * rest} {word}"}, ranks)
