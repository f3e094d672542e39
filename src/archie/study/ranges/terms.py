"""The words of a range: one term, such as `99+` or `flush draw`, and the holdings that it names."""

import difflib
import itertools
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from archie.arrays import Flags
from archie.cards import naming, ranking
from archie.cards.classes import KEEPS
from archie.cards.masks import mask_of
from archie.cards.naming import with_article
from archie.cards.notation import RANKS, SUITS, format_cards, parse_cards, plain
from archie.cards.qualifiers import high_qualifier
from archie.errors import NotationError, RulesError
from archie.game.engine.state import HIGH
from archie.game.rules import Rules
from archie.study.ranges.holdings import Holdings, in_every_suit, of_classes, of_masks
from archie.values.field import PLAYED, field
from archie.values.shapes import low_limit, qualifies, scores, shapes

_R = "[2-9tjqka]"
_BETTER = r"(\+| or (?:better|lower))?"
_SIZES = {"two": 2, "three": 3, "four": 4, "2": 2, "3": 3, "4": 4}
_GROUPS = {"pair": (2, 2, 1), "two pair": (4, 2, 2), "trips": (3, 3, 1)}
_PIPS = {word: r + 2 for r in range(2, 12) for word in (RANKS[r].lower(), naming.RANK_NAMES[r])}
_LOW = f"({'|'.join(_PIPS)})"
_SPELLINGS = {
    r"^an? (?=[a-z]{3}|[5-9] (low|draw))": "",
    r"\bone pair\b|\b(?<!two )pairs\b": "pair",
    r"\btwo ?pairs?\b|\b2 pairs?\b": "two pair",
    r"\bthree of a kind\b": "trips",
    r"\b(draw|low|high|straight|flush|house|hand)e?s\b": r"\1",
    r"^any (?=pair|two pair|trips|made|\w+ draw)": "",
}
_EXAMPLES = (
    *("any", "typical", "top 20%", "pair", "two pair", "trips", "flush draw", "straight draw"),
    *("low draw", "7 draw", "three-card low", "made low", "made high", "made 7+", "made 99+"),
    *("straight", "flush", "full house", "quads", "straight flush", "wheel", "badugi"),
)


class Term(NamedTuple):
    reading: str
    holdings: Holdings


@dataclass(frozen=True)
class Reader:
    rules: Rules
    draws: int
    made: bool
    """Whether no draw will come, so that `99+` and `trips` must mean five-card hands."""

    def read(self, text: str) -> Term:
        words = plain(text).lower() if "%" not in text else text.lower()
        # A dash between equal groups is a span, as in 99-QQ. Any other is a space.
        words = re.sub(rf"\b(({_R})\2+) ?[-–] ?(({_R})\4+)\b(?! ?[-–])", r"\1 to \3", words)
        words = " ".join(re.split(r"""[\s_\[\](){}'"‘’“”–-]+""", words)).strip()
        words = words.replace(" +", "+")
        for spelling, usual in _SPELLINGS.items():
            words = re.sub(spelling, usual, words)
        for pattern, meaning in _MEANINGS:
            if (match := re.fullmatch(pattern, words)) and (term := meaning(self, *match.groups())):
                return term
        if re.fullmatch(r"(\w[cdhs] ?)+", words):
            parse_cards(words)
        near = difflib.get_close_matches(words, _EXAMPLES, 1, 0.7)
        hint = "write cards (9c9d), ranks (2346, 99+) or a class (two pair, flush draw, made 7+)"
        raise NotationError(
            f"{text.strip()!r} is not a range: {f'did you mean {near[0]!r}?' if near else hint}"
        )

    def _cards(self, text: str) -> Term:
        cards = re.findall(rf"({_R})([cdhs]?)", text)
        known = parse_cards([rank + suit for rank, suit in cards if suit])
        ranks = [RANKS.index(rank.upper()) for rank, _ in cards]
        name = "".join(rank.upper() + suit for rank, suit in cards)
        if len(cards) > 5:
            raise NotationError(f"a hand has five cards, but {name!r} has {len(cards)}")
        if len(cards) == 5 and len(set(ranks)) == 1:
            raise NotationError(f"{name!r} is impossible: there are only four of a rank")
        if len(known) == len(cards):
            return Term(_held(format_cards(known), len(cards)), of_masks([mask_of(known)]))
        if not known:
            if self.made and len(set(ranks)) == 1 and (term := self._made_high(name, None)):
                return term
            counters = sum(1 << 4 * rank for rank in ranks)
            return Term(_held(name, len(cards)), of_classes(shapes().counters == counters))
        choices = [
            [4 * rank + SUITS.index(s) for s in suit or SUITS]
            for rank, (_, suit) in zip(ranks, cards, strict=True)
        ]
        masks = {mask_of(c) for c in itertools.product(*choices) if len(set(c)) == len(c)}
        return Term(_held(name, len(cards)), of_masks(list(masks)))

    def _suits(self, suits: str, rest: str) -> Term | None:
        reading, holdings = Reader(self.rules, self.draws, False).read(rest)
        if not holdings.by_class:
            return None
        shape = shapes()
        fits = shape.suits == (1 if suits == "suited" else np.minimum(shape.size, 4))
        return Term(f"{reading}, {suits}", holdings.where(fits[holdings.members]))

    def _suits_last(self, rest: str, suits: str) -> Term | None:
        return self._suits(suits, rest)

    def _span(self, first: str, _: str, last: str | None, __: str | None) -> Term | None:
        size, shape = len(first), shapes()
        if self.made and not last:
            return self._made_high(first, "+")
        if last and len(last) != size:
            return self._cards(first + last)
        least, most = sorted(RANKS.index(group[0].upper()) for group in (first, last or "a"))
        chosen = shape.matched(5, size, 6 - size) if self.made else shape.matched(size, size, 1)
        name = f"{RANKS[least] * size} to {RANKS[most] * size}"
        chosen &= (shape.main >= least) & (shape.main <= most)
        return _term(f"made {name}" if self.made else _held(name, size), chosen)

    def _group(self, name: str) -> Term | None:
        if self.made:
            return self._made_high(name, None)
        return _term(_held(name, _GROUPS[name][0]), shapes().matched(*_GROUPS[name]))

    def _flush_draw(self) -> Term:
        return _term(_held("four of a suit", 4), shapes().unpaired(4) & (shapes().suits == 1))

    def _straight_draw(self) -> Term:
        shape = shapes()
        aceless = shape.ranks >> 12 == 0
        return _term(
            _held("four in a row, no ace", 4), shape.unpaired(4) & shape.within(4) & aceless
        )

    def _low_draw(self, size: str | None, top: str | None, better: str | None) -> Term:
        cards = _SIZES[size or "4"]
        name, tops = self._tops(top, better)
        return _term(_held(f"{cards} cards to {name}", cards), shapes().unpaired(cards) & tops)

    def _made_low(self, top: str | None, better: str | None) -> Term:
        if not top:
            return _term("any qualifying low", qualifies(self.rules)[1])
        name, tops = self._tops(top, better)
        return _term(f"{name}, made", shapes().unpaired(5) & tops)

    def _tops(self, top: str | None, better: str | None) -> tuple[str, Flags]:
        limit = _PIPS[top] if top else low_limit(self.rules)
        name = with_article(f"{naming.RANK_NAMES[limit - 2]} low")
        if top and not better:
            return name, shapes().top == limit
        return f"{name} or better", shapes().top <= limit

    def _made_high(self, name: str, better: str | None) -> Term | None:
        try:
            qualifier = high_qualifier(name)
        except RulesError:
            return None
        if qualifier.text == "none" or len(name) == 1:
            return None
        high = scores()[HIGH]
        if better:
            return _term(f"{qualifier.words}, made", high >= qualifier.least)
        category, rank, _ = ranking.unpack(qualifier.least)
        chosen = high >> 26 == category
        if rank:
            chosen &= (high >= qualifier.least) & (
                high < ranking.pack(category, 0, 0) + (rank << 14)
            )
        return _term(f"{qualifier.words.removesuffix(' or better')}, made", chosen)

    def _qualifying(self, share: str) -> Term:
        high, low, badugi = qualifies(self.rules)
        chosen = {"high": high, "badugi": badugi, "hand": high | low | badugi}[share]
        return _term(f"any qualifying {share}", chosen)

    def _any(self) -> Term:
        return _term("any five cards", shapes().size == 5)

    def _top(self, percent: str) -> Term:
        if not 0 < float(percent) <= 100:
            raise NotationError(f"'top {percent}%' must be above 0% and at most 100%")
        chosen = np.pad(field(self.rules).top < float(percent) / 100, (0, KEEPS))
        return _term(f"the best {percent}% of five-card deals", chosen)

    def _typical(self) -> Term:
        played = f"{100 * PLAYED:g}"
        reading, holdings = self._top(played)
        if self.draws == 3:
            return Term(f"a typical hand: {reading}", holdings)
        # These samples hold one example of each class, so their suits need mixing.
        hands = field(self.rules).journeys.hands[3 - self.draws]
        mixed = np.concatenate([in_every_suit(hands[way::24], way) for way in range(24)])
        drawn = ("three draws", "two draws", "one draw")[self.draws]
        return Term(f"a typical hand: {reading}, after {drawn} with no folding", of_masks(mixed))


_MEANINGS: tuple[tuple[str, Callable[..., Term | None]], ...] = (
    (rf"((?:{_R} ?[cdhs]? ?)+)", lambda reader, text: reader._cards(text.replace(" ", ""))),
    (rf"(({_R})\2{{1,3}})(?:\+| or better| to (({_R})\4{{1,3}}))", Reader._span),
    (r"(suited|rainbow) (.+)", Reader._suits),
    (r"(.+) (suited|rainbow)", Reader._suits_last),
    (r"(pair|two pair|trips)", Reader._group),
    (r"(?:flush draw|four flush)", Reader._flush_draw),
    (r"straight draw", Reader._straight_draw),
    (rf"(?:({'|'.join(_SIZES)}) card )?(?:{_LOW} )?(?:low )?draw{_BETTER}", Reader._low_draw),
    (rf"({'|'.join(_SIZES)}) (?:card|to an?) (?:low|{_LOW}(?: low)?){_BETTER}", Reader._low_draw),
    (rf"made {_LOW}(?: low)?{_BETTER}", Reader._made_low),
    (rf"(?:made |any )?(?:{_LOW} )?low{_BETTER}", Reader._made_low),
    (r"(?:made )?wheel", lambda reader: reader._made_low("5", None)),
    (r"(?:made |any )?(high|badugi)", Reader._qualifying),
    (r"made (hand)", Reader._qualifying),
    (r"(?:any|any hand|random|\*)", Reader._any),
    (r"(?:top )?(\d+(?:\.\d+)?) ?%", Reader._top),
    (r"typical", Reader._typical),
    (rf"(?:made |any )?(.+?){_BETTER}", Reader._made_high),
)


def _term(reading: str, chosen: Flags) -> Term:
    return Term(reading, of_classes(chosen))


def _held(name: str, size: int) -> str:
    return name if size == 5 else f"{name}, drawing {5 - size}"
