"""What is known of a hand whose cards are not all known: "trip kings", "he took the low"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from archie.cards import naming, qualifiers, ranking
from archie.cards.masks import ALL_RANKS, mask_of
from archie.cards.notation import RANKS, Card, plain
from archie.errors import RulesError
from archie.game.engine.state import BADUGI, HIGH, LOW
from archie.game.rules import SHARES, Rules

_LOW_RANKS = ("A" + RANKS[:-1]).lower()
_LOW_WORDS = dict(zip(naming.RANK_NAMES, RANKS.lower(), strict=True)) | {"deuce": "2", "trey": "3"}
_PLURAL = "|".join([*naming.PLURALS, "deuces", "treys", "[2-9tjqka]s"])
_PREAMBLE = r"^(?:(?:he|she|they|i) )?(?:had |has |made |showed |shows )?"
_SYNONYMS = (
    (rf"(?:two pair,? )?({_PLURAL}) (?:and|over) (?:{_PLURAL})", r"\1 up"),
    (rf"full of (?:{_PLURAL})", "full"),
    (r"\bset of\b", "trip"),
    (r"\bset\b", "trips"),
    (r"\bboat\b", "full house"),
    (r"\b(?:one|1) pair", "pair"),
    (r"\b2 pair", "two pair"),
    (r"\b(?:wheel|bike|bicycle)\b", "5432a"),
)
_NOTHING = re.compile(r"nothing|missed|bricked|no (?:high|low|badugi|pair)|(?:\w+) high")
_TOOK = re.compile(rf"(?:took|takes|won|wins|got|gets) (?:the )?({'|'.join(SHARES)})")
_SCOOPED = re.compile(r"scoop(?:s|ed)?(?: it)?|(?:won|wins|took|takes) (?:it|it all|both|the pot)")
_RULING = re.compile(
    r"(nobody|p[1-9](?:(?:,| and) p[1-9])*) (?:takes?|took|split) (?:the )?(high|low|badugi)\.?"
)


class Span(NamedTuple):
    """The scores that a hand may have for one share."""

    least: int
    most: int


ANY_HAND = (
    Span(1, ranking.pack(ranking.STRAIGHT_FLUSH, 1 << 12, 0)),
    Span(1, ranking.LOW_CEILING - ranking.pack(ranking.HIGH_CARD, 0b11111, 0)),
    Span(0, ranking.BADUGI_CEILING - 0b1111),
)


class Claim(NamedTuple):
    """A hand in words. It qualifies for no share that the words leave out."""

    spans: dict[int, Span]
    """By share."""
    names: dict[int, str]
    took: tuple[int, ...] = ()
    """The shares that it is said to have won."""
    scooped: bool = False

    def under(self, rules: Rules) -> list[Span]:
        """Its span for every share."""
        spans = []
        for share, (anything, least) in enumerate(zip(ANY_HAND, rules.least_scores, strict=True)):
            is_open = self.scooped or share in self.took or least <= anything.least
            unsaid = anything if is_open else Span(anything.least, min(least - 1, anything.most))
            spans.append(self.spans.get(share, unsaid))
        return spans


class ShareTaken(NamedTuple):
    """Who took one share, as a comment says it: "p2 takes the low"."""

    share: int
    winners: tuple[int, ...]

    def __str__(self) -> str:
        players = " and ".join(f"p{seat + 1}" for seat in self.winners) or "nobody"
        return f"{players} take{'s' * (len(self.winners) < 2)} the {SHARES[self.share]}"


def read_ruling(comment: str) -> ShareTaken | None:
    found = _RULING.fullmatch(" ".join(comment.lower().split()))
    if found is None:
        return None
    winners = {int(number) - 1 for number in re.findall(r"\d", found[1])}
    return ShareTaken(SHARES.index(found[2]), tuple(sorted(winners)))


def read_claim(words: str) -> Claim | None:
    """None unless all of `words` describe a hand, as "flush and a seven low" does."""
    text = re.sub(_PREAMBLE, "", " ".join(plain(words[:200]).lower().split()).rstrip(".!"))
    if _SCOOPED.fullmatch(text):
        return Claim({}, {}, scooped=True)
    for pattern, usual in _SYNONYMS:
        text = re.sub(pattern, usual, text)
    claim = Claim({}, {})
    for part in re.split(r" ?[,;+/] ?| and | with ", text):
        part = re.sub(r"^(?:an?|the) ", "", part)
        if took := _TOOK.fullmatch(part):
            claim = claim._replace(took=(*claim.took, SHARES.index(took[1])))
        elif found := _five_ranks(part) or _low(part) or _high(part):
            claim.spans.update(found.spans)
            claim.names.update(found.names)
        elif not _NOTHING.fullmatch(part):
            return None
    return claim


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


def _five_ranks(words: str) -> Claim | None:
    """Such as "KKK92" or "7-6-4-3-2", of mixed suits."""
    ranks = sorted(RANKS.find(rank) for rank in re.sub("[- ]|low$", "", words).upper())
    if len(ranks) != 5 or ranks[0] < 0 or ranks[0] == ranks[-1]:
        return None
    high, low, _ = spans_of([Card(4 * rank + place % 4) for place, rank in enumerate(ranks)])
    names = {HIGH: naming.high_name(high.least), LOW: naming.low_name(low.least)}
    return Claim({HIGH: high, LOW: low}, names)


def _low(words: str) -> Claim | None:
    """A low or a badugi by its top cards: "seven", "8-6 low", "a badugi"."""
    share, size = (BADUGI, 4) if words.endswith("badugi") else (LOW, 5)
    tokens = re.split("[- ]", words.removesuffix(SHARES[share]).strip())
    tops = [_LOW_RANKS.find(rank) for word in tokens for rank in _LOW_WORDS.get(word, word)]
    rest = size - len(tops)
    if not tops:
        return Claim({share: ANY_HAND[share]}, {}) if words else None
    if rest < 0 or tops != sorted(set(tops), reverse=True) or tops[-1] < rest:
        return None
    named, lowest = sum(1 << rank for rank in tops), (1 << rest) - 1
    worst, best = named | lowest << tops[-1] - rest, named | lowest
    if share == LOW:
        span = Span(*(ranking.LOW_CEILING - ranking.pack(0, ranks, 0) for ranks in (worst, best)))
    else:
        span = Span(ranking.BADUGI_CEILING - worst, ranking.BADUGI_CEILING - best)
    name = "-".join(_LOW_RANKS[rank] for rank in tops).upper()
    return Claim({share: span}, {share: f"{name}{'-x' * rest} {SHARES[share]}"})


def _high(words: str) -> Claim | None:
    """Any words that a house could set as its qualifier, less the "or better"."""
    try:
        qualifier = qualifiers.high_qualifier(words)
    except RulesError:
        return None
    if qualifier.text == "none":
        return None
    category, top, _ = ranking.unpack(qualifier.least)
    most = ranking.pack(category, 2 * top - 1 if top else ALL_RANKS, ALL_RANKS)
    # As `naming.high_name` has them: a verdict adds the article to pairs, straights and flushes.
    name = re.sub(r"^(?:an?|any) (?!full)| or better$", "", qualifier.words)
    return Claim({HIGH: Span(qualifier.least, min(most, ANY_HAND[HIGH].most))}, {HIGH: name})
