"""The words of a range: one term, such as `99+` or `flush draw`, and the holdings that it names."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from archie.arrays import Flags
from archie.cards import ranking
from archie.cards.classes import KEEPS
from archie.cards.made import ANY_HAND, HIGH, LOW, Made, Span, tidied_hand
from archie.cards.masks import ALL_RANKS
from archie.cards.naming import with_article
from archie.cards.notation import ACE, RANKS, SUITS
from archie.cards.qualifiers import high_qualifier
from archie.cards.spelling import RANK, ambiguous, tidy
from archie.errors import NotationError
from archie.game.rules import Rules
from archie.study.ranges import cards
from archie.study.ranges.holdings import Holdings, in_every_suit, of_classes, of_masks
from archie.values import traits
from archie.values.field import PLAYED, field
from archie.values.shapes import low_limit, pips, qualifies, scores, shapes

_GROUPS = {"pair": (2, 2, 1), "2 pair": (4, 2, 2), "trips": (3, 3, 1)}


class Term(NamedTuple):
    name: str
    holdings: Holdings

    @property
    def size(self) -> int:
        """How many cards each holding has, or 0 if there is none."""
        return int(np.bitwise_count(self.holdings.masks[:1]).sum())

    @property
    def reading(self) -> str:
        return self.name if self.size == 5 else f"{self.name}, drawing {5 - self.size}"


@dataclass(frozen=True)
class Reader:
    text: str
    """The term as it was typed."""
    rules: Rules
    draws: int
    made: bool = False
    """Whether no draw will come, so that `99+` and `trips` must mean five-card hands."""
    literal: bool = False
    """Whether `76` is sure to be two cards, and not the name of a low."""

    def read(self) -> Term | None:
        """None if the text means nothing. An error if it could mean several things."""
        return self._read(tidy(self.text))

    def _read(self, words: str) -> Term | None:
        for pattern, meaning in _MEANINGS:
            if (match := re.fullmatch(pattern, words)) and (term := meaning(self, *match.groups())):
                return term
        return None

    def _cards(self, words: str) -> Term | None:
        written = cards.read_cards(words, self.text)
        name = cards.name_of(written)
        if re.fullmatch("[5-9][4-8]?", name) and _top_down(name):
            if self.made and (low := self._made_low(name, None)):
                return low
            if not self.literal:
                kept = f"{name} drawing {5 - len(name)}"
                raise ambiguous(self.text, {f"{name} low": "a made low", kept: "a keep"})
        if self.made and _made_matches([name]):
            spelt_out = re.search(f"pair|{name}", self.text.lower())
            if name in ("55", "66", "77", "88") and not spelt_out:
                raise ambiguous(self.text, {f"made {name[0]}": "lows", f"made {name}": "a pair"})
            return self._made_high(name.lower(), None)
        return Term(name, cards.holdings_of(written))

    def _run(self, first: str, suits: str, last: str) -> Term | None:
        run = cards.run_between(first.upper(), last.upper())
        if not run or len(run[0]) > 5:
            return None
        name = f"{run[0]} to {run[-1]}"
        if suits:
            return self._in_suits(Term(name, cards.of_ranks(run)), suits)
        if self.made and (made := _made_matches(run)):
            return Term(f"made {name}", made)
        return Term(name, cards.of_ranks(run))

    def _open_run(self, first: str, _: str, bound: str) -> Term | None:
        upward = bound in ("+", " or higher")
        if self.made and upward:
            return self._made_high(first, "+")
        return self._run(first, "", ("a" if upward else "2") * len(first))

    def _group(self, name: str) -> Term | None:
        if self.made:
            return self._made_high(name, None)
        return _term(name.replace("2", "two"), shapes().matched(*_GROUPS[name]))

    def _qualifying_pair(self) -> Term | None:
        ranks = shapes().main[qualifies(self.rules)[0] & (traits.category() == ranking.PAIR)]
        return self._run(RANKS[ranks.min()] * 2, "", "aa") if len(ranks) else None

    def _kicker(self, words: str) -> Term | None:
        term, shape = self._read(words), shapes()
        if not term or not term.holdings.by_class or term.size not in (2, 3):
            return None
        members = term.holdings.members
        if shape.distinct[members].max() > 1:
            return None
        kicked = shape.matched(term.size + 1, term.size, 2)
        return _term(f"{term.name} and a kicker", kicked & np.isin(shape.main, shape.main[members]))

    def _drawing(self, words: str, count: str) -> Term | None:
        """The number of cards drawn settles what is meant, or shows a slip."""
        size = 5 - int(count)
        term = replace(self, literal=True)._read(words)
        if not term or term.size == size:
            return term
        if term.size == size - 1 and (kicked := self._kicker(words)):
            return kicked
        raise NotationError(
            f"{self.text!r} does not make five cards: name the cards that are kept, "
            "as in 'A23' or 'three to a 7'"
        )

    def _kept(self, words: str) -> Term | None:
        term = replace(self, literal=True)._read(words)
        return term if term and term.size < 5 else None

    def _suits(self, suits: str, words: str) -> Term | None:
        term = replace(self, made=self.made and not re.fullmatch(f"{RANK}+", words), literal=True)
        found = term._read(words)
        return self._in_suits(found, suits) if found and found.holdings.by_class else None

    def _in_suits(self, term: Term, suits: str) -> Term:
        kind = {"s": "suited", "o": "offsuit", "r": "rainbow"}.get(suits, suits)
        if kind == "offsuit" and term.size > 2 and re.fullmatch(r"\w+", term.name):
            unsuited = f"{term.name}, !suited {term.name}"
            raise ambiguous(
                self.text, {f"rainbow {term.name}": "most suits", unsuited: "any but one suit"}
            )
        count = shapes().suits[term.holdings.members]
        fits = {"rainbow": count == min(term.size, 4), "offsuit": count > 1}.get(kind, count == 1)
        holdings = term.holdings.where(fits)
        if kind[0] in SUITS and kind != "suited":
            holdings = holdings.avoiding(~(ALL_RANKS << 16 * SUITS.index(kind[0])))
            kind = f"in {cards.SUIT_NAMES[kind[0]]}"
        return Term(f"{term.name}, {kind}", holdings)

    def _draw(self, name: str) -> Term:
        shape, limit = shapes(), low_limit(self.rules)
        four, flush = shape.unpaired(4), traits.flush_draw()
        inside = shape.within(5) & ~traits.open_ended()
        words, fits = {
            "flush draw": ("four of a suit", flush),
            "a high flush draw": ("four of a suit, ace high", flush & (shape.ranks >> ACE > 0)),
            "low flush draw": ("four to a low flush", traits.low_flush_draw(limit)),
            "straight draw": ("four in a row, no ace", traits.open_ended()),
            "gutshot": ("four to a straight that one rank fills", inside),
            "low straight draw": ("four to a low straight", traits.low_straight_draw(limit)),
            "straight flush draw": ("four to a straight flush", flush & shape.within(5)),
        }[name]
        return _term(words, four & fits)

    def _to_a_high(self, size: str, high: str) -> Term:
        fits = shapes().suits == 1 if high == "flush" else shapes().within(5)
        return _term(f"{size} cards to a {high}", shapes().unpaired(int(size)) & fits)

    def _low_keep(self, size: int, top: str | None, bound: str | None) -> Term | None:
        """Cards to a low, named from the top down, as in "76"."""
        limit, lows = low_limit(self.rules), shapes().low_ranks
        ranks = re.sub("[ -]", "", top or "").upper()
        if len(ranks) == size == len(set(ranks)):
            ranks = "".join(sorted(ranks, key=pips, reverse=True))
        if not ranks:
            ranks, bound = RANKS[limit - 2], "+"
        if not _top_down(ranks) or len(ranks) > size:
            return None
        best = sum(1 << pips(rank) - 1 for rank in ranks)
        no_better, no_worse = lows >= best, lows < best + (best & -best)
        if ranks == "5":
            # A234 is as much a wheel draw as A345.
            no_better = np.ones_like(no_better)
        words, fits = {
            None: ("", no_better & no_worse),
            " or worse": (" or worse", no_better & (shapes().top <= limit)),
        }.get(bound, (" or better", no_worse))
        spelt = traits.pips_name(pips(ranks)) if len(ranks) == 1 else "-".join(ranks)
        name = f"{size} cards to {with_article(f'{spelt} low{words}')}"
        return _term(name, shapes().unpaired(size) & fits)

    def _low_draw(self, top: str | None, bound: str | None) -> Term | None:
        ranks = re.sub("[ -]", "", top or "").upper()
        if len(ranks) == 3 and _top_down(ranks):
            raise ambiguous(self.text, {ranks: "these three", f"four to a {ranks}": "one more"})
        if term := self._low_keep(4, top, bound):
            return term
        return self._cards(top) if top and len(ranks) < 5 and not bound else None

    def _cards_drawn(self, count: str, top: str | None, bound: str | None) -> Term | None:
        """A two-card draw takes two cards, but a four-card draw holds four."""
        drawn, low = int(count), (top or "low").strip().upper().replace("LOW", "low")
        if drawn == 1 or (drawn == 2 and not re.search("(?i)low.draw", self.text)):
            return self._low_keep(5 - drawn, top, bound)
        if drawn == 4 and (top or "low" in self.text.lower()):
            return self._low_keep(4, top, bound)
        holding = {f"{n} to a {low}": f"drawing {5 - n}" for n in (drawn, 5 - drawn)}
        raise ambiguous(self.text, holding)

    def _made_low(self, top: str | None, bound: str | None) -> Term | None:
        if not top:
            return _term("any qualifying low", qualifies(self.rules)[1])
        if not (made := tidied_hand(f"{top} low")) or len(set(made.ranks)) < len(made.ranks):
            return None
        span, limit = made.spans[LOW], self.rules.least_scores[LOW]
        words, least, most = {
            None: ("", *span),
            " or worse": (" or worse", limit, span.most),
        }.get(bound, (" or better", span.least, ANY_HAND[LOW].most))
        name = with_article(made.names[LOW].replace("-x", "") + words)
        return _term(f"{name}, made", _making(Made({LOW: Span(least, most)}, {})))

    def _bare_low(self, made: str | None, top: str, bound: str | None) -> Term | None:
        """Without the word "low", a lone rank may stand for a pair."""
        ranks = re.sub("[ -]", "", top).upper()
        if not _top_down(ranks) or not (made or bound):
            return None
        too_high = pips(ranks[0]) > low_limit(self.rules) and self.rules.low_qualifier != "none"
        if len(ranks) > 1:
            unclear = too_high or not (made or len(ranks) in (2, 5))
            return None if unclear else self._made_low(top, bound)
        pair_plays = high_qualifier(ranks * 2).least >= self.rules.least_scores[HIGH]
        if bound != " or lower" and (too_high or (pair_plays and not (made or self.made))):
            pair = f"{'made ' * bool(made or self.made)}{ranks * 2}{bound or ''}"
            raise ambiguous(self.text, {f"{ranks} low{bound or ''}": "a low", pair: "a pair"})
        return self._made_low(top, bound)

    def _low_run(self, first: str, last: str) -> Term | None:
        best, worst = pips(first.upper()), pips(last.upper())
        if not 5 <= best < worst or (
            worst > low_limit(self.rules) and "low" not in self.text.lower()
        ):
            return None
        name = with_article(f"{traits.pips_name(best)} to {traits.pips_name(worst)} low, made")
        return _term(name, traits.to_a_low(5, worst) & ~traits.to_a_low(5, best - 1))

    def _both_ways(self, high: str) -> Term:
        low = traits.low_straight_or_flush(low_limit(self.rules))
        fits = {"straight": shapes().within(5), "flush": shapes().suits == 1}.get(high, low)
        return _term(f"a low {high}, made", low & fits)

    def _badugi(self, top: str, better: str | None) -> Term:
        limit, tops = pips(top.upper()), traits.badugi_top()
        name = with_article(f"{traits.pips_name(limit)} badugi{' or better' * bool(better)}, made")
        return _term(name, (shapes().size == 5) & (tops <= limit if better else tops == limit))

    def _made_high(self, words: str, better: str | None) -> Term | None:
        if not (made := tidied_hand(words)):
            return None
        name = f"{made.names[HIGH]}{' or better' * bool(better)}, made"
        return _term(name, scores()[HIGH] >= made.spans[HIGH].least if better else _making(made))

    def _qualifying(self, share: str) -> Term:
        high, low, badugi = qualifies(self.rules)
        chosen = {"high": high, "badugi": badugi, "hand": high | low | badugi}[share]
        return _term(f"any qualifying {share}", chosen)

    def _made(self, words: str) -> Term | None:
        term = replace(self, made=True)._read(words)
        return term if term and term.size in (0, 5) else None

    def _after_article(self, words: str) -> Term | None:
        """But "any ace" is no keep of one card."""
        term = self._read(words)
        return term if term and term.size != 1 else None

    def _top(self, after: str | None, percent: str) -> Term:
        best, worst = sorted((float(after or 0), float(percent)))
        if not best < worst <= 100:
            raise NotationError(f"{self.text!r} must be above 0% and at most 100%")
        top = field(self.rules).top
        chosen = np.pad((top >= best / 100) & (top < worst / 100), (0, KEEPS))
        skipped = f", after the best {best:g}%" if best else ""
        return _term(f"the best {worst:g}% of five-card deals{skipped}", chosen)

    def _typical(self) -> Term:
        name, holdings = self._top(None, str(100 * PLAYED))
        if self.draws == 3:
            return Term(f"a typical hand: {name}", holdings)
        # These samples hold one example of each class, so their suits need mixing.
        hands = field(self.rules).journeys.hands[3 - self.draws]
        mixed = np.concatenate([in_every_suit(hands[way::24], way) for way in range(24)])
        drawn = ("three draws", "two draws", "one draw")[self.draws]
        return Term(f"a typical hand: {name}, after {drawn} with no folding", of_masks(mixed))


_TOP = rf"({RANK}(?:[ -]?{RANK})*)"
_BOUND = r"(\+| or lower| or worse)?"
_NUMBER = r"(\d{1,3}(?:\.\d{1,6})?)"
_SUITS = r"(suited|offsuit|rainbow|clubs?|diamonds?|hearts?|spades?)"
_DRAWS = "(?:a high |low |straight )?flush draw|(?:low )?straight draw|gutshot"
_HIGHS = (
    rf"pair|2 pair|trips|straight|flush|full house|quads|straight flush|{RANK} (?:up|full)"
    rf"|{RANK} high (?:straight|flush|straight flush)"
)

# Each pattern is of tidied words. A meaning that returns None passes the words on to the next.
_MEANINGS: tuple[tuple[str, Callable[..., Term | None]], ...] = (
    # Cards.
    (rf"({RANK}{{2,5}})([so]?)(?:-| to )({RANK}{{2,5}})\2", Reader._run),
    (rf"(({RANK})\2{{1,3}})(\+|-| or higher| or lower| or worse)", Reader._open_run),
    (rf"({RANK}[cdhs]?(?:[ -]?{RANK}[cdhs]?)*(?:[ -]?x)*)", Reader._cards),
    (rf"({RANK}{{2,5}}) ?([or])", lambda reader, words, suits: reader._suits(suits, words)),
    # Other keeps.
    (r"(pair|2 pair|trips)", Reader._group),
    (r"qualif(?:ying|ied) pair", Reader._qualifying_pair),
    (r"(.+?) ?(?:with|and|plus|\+) ?(?:a |any |1 )?kicker", Reader._kicker),
    (rf"({_DRAWS})", Reader._draw),
    (r"([34]) (?:to |card )(flush|straight)", Reader._to_a_high),
    (rf"(?:{_TOP} )?(?:low draw|(?<=. )draw){_BOUND}", Reader._low_draw),
    (rf"draw(?:ing)? to (?:low|{_TOP}(?: low)?){_BOUND}", Reader._low_draw),
    (rf"([1-4]) card (?:{_TOP} )?(?:low )?draw{_BOUND}", Reader._cards_drawn),
    (rf"([1-4]) card draw to (?:low|{_TOP}(?: low)?){_BOUND}", Reader._cards_drawn),
    (
        rf"([1-4]) (?:card to|card|to) (?:low|{_TOP}(?: low)?){_BOUND}",
        lambda reader, size, top, bound: reader._low_keep(int(size), top, bound),
    ),
    (r"(.+) draw(?:s|ing)? ([0-5])(?: card)?", Reader._drawing),
    (r"keep(?:s|ing)? (.+)", Reader._kept),
    # Made hands.
    (rf"(?:qualifying )?(?:{_TOP}(?:[ -]?x)*(?: high)? )?low{_BOUND}", Reader._made_low),
    (rf"(made )?{_TOP}x*{_BOUND}", Reader._bare_low),
    (rf"made ({RANK})(?: to |-)({RANK})(?: low)?", Reader._low_run),
    (
        r"wheel\+?|perfect ([5-9])|([5-9]) perfect",
        lambda reader, *top: reader._made_low(f"{top[0] or top[1] or 5}432a", None),
    ),
    (r"low (straight|flush|straight or flush)", Reader._both_ways),
    (r"([4-9tjqk]) badugi(\+| or lower)?", Reader._badugi),
    (r"(?:qualifying )?(high|badugi)", Reader._qualifying),
    (r"(?:made|qualifying) (hand)", Reader._qualifying),
    (rf"({_HIGHS})(\+| or higher)?", Reader._made_high),
    (r"made (.+)", Reader._made),
    # Whole deals.
    (
        r"any|all|anything|(?:any|all|random) hand|random|any 5(?: card)?|\*",
        lambda _: _term("any five cards", shapes().size == 5),
    ),
    (rf"(?:top |best )?(?:{_NUMBER} ?%? ?(?:-|to) ?)?{_NUMBER} ?%", Reader._top),
    (r"typical(?: hand| opponent)?", Reader._typical),
    # Words around another term.
    (rf"{_SUITS} (.+)", Reader._suits),
    (rf"(.+?) (?:of |in )?{_SUITS}", lambda reader, words, suits: reader._suits(suits, words)),
    (r"(?:an|the|any|all) (.+)", Reader._after_article),
)


def _term(name: str, chosen: Flags) -> Term:
    return Term(name, of_classes(chosen))


def _top_down(ranks: str) -> bool:
    """Whether this is how a low is named: different ranks, falling from a five or higher."""
    if not set(ranks) <= set(RANKS):
        return False
    falling = [pips(rank) for rank in ranks]
    return falling[0] >= 5 and falling == sorted(set(falling), reverse=True)


def _making(made: Made) -> Flags:
    fits: Flags = shapes().size == 5
    for share, (least, most) in made.spans.items():
        fits &= (least <= scores()[share]) & (scores()[share] <= most)
    return fits


def _made_matches(keeps: list[str]) -> Holdings | None:
    """The five-card hands that have made one of these pairs, two pair, trips or quads."""
    made = [hand for keep in keeps if (hand := tidied_hand(keep.lower())) and len(keep) < 5]
    if len(made) < len(keeps) or any(set(hand.spans) != {HIGH} for hand in made):
        return None
    return of_classes(np.logical_or.reduce(list(map(_making, made))))
