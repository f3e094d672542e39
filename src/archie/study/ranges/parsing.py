"""Ranges as draw players write them: `99+, 2346:0.5, !AA`."""

import functools
import re
from dataclasses import dataclass, field

from archie.cards.notation import plain
from archie.errors import NotationError
from archie.game.rules import Rules
from archie.study.ranges.holdings import Holdings, union
from archie.study.ranges.terms import Reader

MAX_LENGTH = 2000
MAX_TERMS = 100

_DEALS = (0, 126_720, 14_080, 1_056, 44, 1)
"""By size: how many deals one keep stands for. These are exact for a pair, trips and two pair."""

_EXCLUDED = re.compile(r"\s*(?:!|-|(?:but )?not\b|except\b|no\b)", re.IGNORECASE)
_WEIGHTED = re.compile(r"(.+?)([:@*×])\s*(\S*)\s*(%?)\s*", re.DOTALL)
_ONE_CARD = re.compile(r"\W*\w[cdhs]\W*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Part:
    """How one term was read."""

    text: str
    reading: str
    combinations: int
    weight: float
    excluded: bool

    def __str__(self) -> str:
        if self.excluded:
            return f"none with {self.reading.split(', drawing')[0]}"
        return self.reading + (f" at weight {self.weight:g}" if self.weight != 1 else "")


@dataclass(frozen=True, eq=False)
class Range:
    """Combinations of one size are equally likely, unless they are given weights.

    Shorter keeps count for more, as they are dealt more often: `99+, two pair` is mostly pairs.
    A plain list of particular holdings is taken at its word, each as likely as the next.
    """

    text: str
    parts: tuple[Part, ...]
    holdings: Holdings = field(repr=False)

    @property
    def combinations(self) -> int:
        return self.holdings.combinations

    @property
    def reading(self) -> str:
        words = "; ".join(map(str, self.parts))
        if len(self.parts) > 1 and len(mix := self.holdings.by_size()) > 1:
            sizes = ", ".join(f"{size} cards {part:.0%}" for size, part in mix.items())
            return f"{words}; in all, {sizes}"
        return words

    def __str__(self) -> str:
        count = self.combinations
        return f"{self.reading} ({count:,} combination{'s' * (count != 1)})"


def parse_range(
    text: str, rules: Rules | None = None, *, draws: int = 3, pat: bool = False
) -> Range:
    """Read a range for a player with `draws` to come. If none will be, it must hold five cards."""
    if len(text) > MAX_LENGTH:
        raise NotationError(f"a range may be {MAX_LENGTH:,} characters long, not {len(text):,}")
    return _parse(text.strip(), (rules or Rules()).showdown_rules, draws, pat or draws == 0)


def is_one_card(text: str) -> bool:
    return bool(_ONE_CARD.fullmatch(plain(text))) and not _EXCLUDED.match(text)


@functools.lru_cache(maxsize=8)
def _parse(text: str, rules: Rules, draws: int, made: bool) -> Range:
    read = [_read(term, rules, draws, made) for term in _terms(text)]
    included = [(part, holdings) for part, holdings in read if not part.excluded]
    if not included:
        raise NotationError(f"{text!r} names no hands: write some, such as '99+, !AA'")
    if all(part.combinations == 1 for part, _ in included):
        often = [part.weight for part, _ in included]
    else:
        often = [part.weight * _DEALS[_size(holdings)] for part, holdings in included]
    weighed = [h._replace(weights=h.weights * n) for n, (_, h) in zip(often, included, strict=True)]
    holdings = functools.reduce(union, weighed)
    holdings = functools.reduce(Holdings.without, (h for p, h in read if p.excluded), holdings)
    holdings = holdings.where(holdings.weights > 0)
    if not len(holdings.members):
        raise NotationError(f"{text!r} is empty: it excludes every hand that it names")
    return Range(text, tuple(part for part, _ in read), holdings)


def _read(term: str, rules: Rules, draws: int, made: bool) -> tuple[Part, Holdings]:
    mark = _EXCLUDED.match(term)
    name, weight = (term[mark.end() :], 0.0) if mark else _weighted(term)
    reading, holdings = Reader(rules, draws, made and not mark).read(name)
    if not len(holdings.members):
        raise NotationError(f"{term!r} is impossible: no cards make it under these rules")
    if made and not mark and _size(holdings) < 5:
        raise NotationError(
            f"{term!r} is fewer than five cards, and there is no draw to fill it: "
            "write five cards, or a made hand such as 'made 7+'"
        )
    return Part(term, reading, holdings.combinations, weight, bool(mark)), holdings


def _size(term: Holdings) -> int:
    return int(term.masks[0]).bit_count()


def _terms(text: str) -> list[str]:
    pieces = re.split(r"[,;，\n]|(?=!|\bexcept\b)", text)
    terms = [piece.strip() for piece in pieces if piece.strip()]
    if len(terms) > MAX_TERMS:
        raise NotationError(f"a range may have {MAX_TERMS} terms, not {len(terms)}")
    # Nobody keeps one of several single cards, so `Th,Ts,4c` is one holding.
    if len(terms) > 1 and all(map(is_one_card, terms)):
        return [" ".join(terms)]
    return terms


def _weighted(term: str) -> tuple[str, float]:
    match = _WEIGHTED.fullmatch(term)
    if not match:
        return term, 1.0
    name, sign, number, percent = match.groups()
    if not re.fullmatch(r"(\d{1,6}(\.\d{0,6})?|\.\d{1,6})%?", number):
        raise NotationError(
            f"{term!r} is not a range: after {sign!r} comes a weight, such as 99:0.5 or 99:50%"
        )
    in_percent = percent or number.endswith("%") or sign == "@"
    return name, float(number.rstrip("%")) / (100 if in_percent else 1)
