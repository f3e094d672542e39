"""Ranges as draw players write them: `99+, 2346:0.5, !AA`."""

import functools
import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from archie.cards.spelling import ambiguous, plural_rank
from archie.errors import NotationError, whole
from archie.game.rules import Rules, rules_or_default
from archie.study.ranges.hints import refusal
from archie.study.ranges.holdings import Holdings, union
from archie.study.ranges.lists import Item, is_one_card, read_items, written
from archie.study.ranges.terms import Reader

__all__ = ["MAX_LENGTH", "Part", "Range", "is_one_card", "parse_range"]

MAX_LENGTH = 2000

_DEALS = np.array([0, 126_720, 14_080, 1_056, 44, 1])
"""By size: how many deals one keep stands for. These are exact for a pair, trips and two pair."""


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
    words: str = field(repr=False)
    """How the terms were read."""

    @property
    def combinations(self) -> int:
        return self.holdings.combinations

    @property
    def reading(self) -> str:
        if len(self.parts) > 1 and len(mix := self.holdings.by_size()) > 1:
            sizes = ", ".join(f"{size} cards {part:.0%}" for size, part in mix.items())
            return f"{self.words}; in all, {sizes}"
        return self.words

    def __str__(self) -> str:
        count = self.combinations
        return f"{self.reading} ({count:,} combination{'s' * (count != 1)})"


class _Read(NamedTuple):
    """An item or a list. Its holdings have only the weights that were written."""

    parts: tuple[Part, ...]
    words: str
    holdings: Holdings


def parse_range(
    text: str, rules: Rules | None = None, *, draws: int = 3, pat: bool = False
) -> Range:
    """Read a range, such as `"99+, two pair, !AA"`, for a player with `draws` to come.

    If the player will not draw, it must hold five cards. Text with more than one meaning raises
    an `ArchieError` that gives a spelling for each.
    """
    if not isinstance(text, str):
        raise NotationError(f"a range is text, such as '99+, 2346', not {text!r}")
    if len(text) > MAX_LENGTH:
        raise NotationError(f"a range may be {MAX_LENGTH:,} characters long, not {len(text):,}")
    rules, draws = rules_or_default(rules), whole("draws", draws, 0, 3)
    return _parse(text.strip(), rules.showdown_rules, draws, bool(pat) or draws == 0)


@functools.lru_cache(maxsize=8)
def _parse(text: str, rules: Rules, draws: int, made: bool) -> Range:
    parts, words, holdings = _list(read_items(text), Reader(text, rules, draws, made))
    if any(part.combinations > 1 and not part.excluded for part in parts):
        holdings = holdings.times(_DEALS[np.bitwise_count(holdings.masks)])
    holdings = holdings.where(holdings.weights > 0)
    if not len(holdings.members):
        raise NotationError(f"{text!r} is empty: it excludes every hand that it names")
    return Range(text, parts, holdings, words)


def _list(items: tuple[Item, ...], reader: Reader) -> _Read:
    """An exclusion after a comma is of the whole list, and any other of what comes before it."""
    if all(item.mark for item in items):
        start = f"{reader.text!r} names no hands" if reader.text else "the range names no hands"
        raise NotationError(f"{start}: write some, such as '99+, !AA'")
    read = [_item(item, reader) for item in items]
    _require_weights_to_count(items, read, reader.text)
    held, words = None, ""
    for place, item in enumerate(items):
        holdings = read[place].holdings
        if place and items[place - 1].attached and not item.mark:
            words = f"({words})"
        words += "; " * bool(place) + read[place].words
        if not item.mark:
            grown = holdings if held is None else union(held, holdings)
            if held is not None and item.weight is None and grown.combinations == held.combinations:
                _require_no_exclusion_before(items, place, reader.text)
            held = grown
        elif item.attached and held is not None:
            _require_clear_reach(items, read, place, reader.text)
            held = _excluding(held, item, holdings, reader)
    assert held is not None
    for place, item in enumerate(items):
        if item.mark and not item.attached:
            held = _excluding(held, item, read[place].holdings, reader)
    parts = tuple(part for each in read for part in each.parts)
    return _Read(parts, words, held)


def _item(item: Item, reader: Reader) -> _Read:
    if item.mark:
        reader = replace(reader, made=False, literal=True)
    weight = 0.0 if reader.literal else 1.0 if item.weight is None else item.weight
    if isinstance(item.body, str):
        part, holdings = _term(replace(reader, text=item.body), weight)
        return _Read((part,), str(part), holdings.times(weight))
    parts, words, holdings = _list(item.body, reader)
    if item.weight is not None:
        parts = tuple(replace(part, weight=part.weight * weight) for part in parts)
        words = f"({words}) at weight {weight:g}"
    elif any(inner.mark for inner in item.body):
        words = f"({words})"
    return _Read(parts, words, holdings.times(weight))


def _term(reader: Reader, weight: float) -> tuple[Part, Holdings]:
    term = reader.read()
    if term is None:
        raise refusal(reader)
    if not term.size:
        raise NotationError(f"{reader.text!r} is impossible: no cards make it under these rules")
    if reader.made and term.size < 5:
        raise NotationError(
            f"{reader.text!r} is fewer than five cards, and there is no draw to fill it: "
            "write five cards, or a made hand such as 'made 7+'"
        )
    part = Part(reader.text, term.reading, term.holdings.combinations, weight, reader.literal)
    return part, term.holdings


def _excluding(held: Holdings, item: Item, banned: Holdings, reader: Reader) -> Holdings:
    left = held.without(banned)
    if left.combinations == held.combinations:
        smaller = min(held.by_size(), default=5) < np.bitwise_count(banned.masks).max(initial=0)
        if smaller or item.attached:
            raise NotationError(
                f"{str(item)!r} takes nothing out of {reader.text!r}: an exclusion names cards "
                "that the holdings contain, as in '99+, !AA' or 'flush draw, !A'"
            )
    # "No aces" may mean no ace or no pair of them, and "no 8s" is not about the eight of spades.
    for body in [item.body] if isinstance(item.body, str) else [each.body for each in item.body]:
        word = str(body) if item.mark in "!-" else re.sub("(?i)(?<=\\d)s$", "'s", str(body))
        if rank := plural_rank(word):
            _, one = _term(replace(reader, text=rank, made=False, literal=True), 0)
            if left.without(one).combinations != left.combinations:
                spellings = {f"!{rank}": "none at all", f"!{rank * 2}": "no pair of them"}
                raise ambiguous(word, spellings)
    return left


def _require_no_exclusion_before(items: tuple[Item, ...], place: int, text: str) -> None:
    """In `99+, !AA, KK` the kings add nothing, so they were probably meant to go too."""
    if items[place - 1].mark:
        without = written([*items[:place], *items[place + 1 :]])
        excluded = written([*items[:place], items[place]._replace(mark="!"), *items[place + 1 :]])
        raise ambiguous(text, {excluded: "both to be excluded", without: "only the first"})


def _require_clear_reach(items: tuple[Item, ...], read: list[_Read], place: int, text: str) -> None:
    """In `99+, two pair except AA`, do the pairs lose their aces too?"""
    *earlier, last = (index for index in range(place) if not items[index].mark)

    def loses(index: int) -> bool:
        holdings = read[index].holdings
        return holdings.without(read[place].holdings).combinations < holdings.combinations

    if earlier and loses(last) and any(map(loses, earlier)):
        loose, rest = items[place]._replace(attached=False), items[place + 1 :]
        of_all = written([*items[:place], loose, *rest])
        of_last = written([*items[:last], Item((*items[last:place], loose)), *rest])
        raise ambiguous(text, {of_all: "excluding from all", of_last: "only from the last"})


def _require_weights_to_count(items: tuple[Item, ...], read: list[_Read], text: str) -> None:
    """The last weight counts, so in `AA:0.5, 99+` the one that was written would be lost."""
    weighted = [place for place, item in enumerate(items) if item.weight is not None]
    later = None
    for place in reversed(range(min(weighted, default=len(items)), len(items))):
        item, holdings = items[place], read[place].holdings
        if item.weight is None and not item.mark:
            later = union(later, holdings) if later else holdings
        elif later and not item.mark and union(later, holdings).combinations == later.combinations:
            moved = written([*items[:place], *items[place + 1 :], item])
            raise NotationError(f"in {text!r} a later term undoes the weight: write {moved!r}")
