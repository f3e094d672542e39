"""Qualifiers: from a player's words to the least score that plays."""

import re
from typing import NamedTuple

from archie.cards import naming, ranking
from archie.cards.notation import RANKS, plain
from archie.errors import RulesError

NEVER = 1 << 40


class Qualifier(NamedTuple):
    text: str
    """The one spelling that `Rules` stores, such as "99"."""
    least: int
    """The worst score that qualifies."""
    words: str
    """For a rule sheet, such as "a pair of nines or better"."""


_CATEGORIES = {
    "pair": (ranking.PAIR, "any pair"),
    "two pair": (ranking.TWO_PAIR, "two pair"),
    "trips": (ranking.TRIPS, "three of a kind"),
    "straight": (ranking.STRAIGHT, "a straight"),
    "flush": (ranking.FLUSH, "a flush"),
    "full house": (ranking.FULL_HOUSE, "a full house"),
    "quads": (ranking.QUADS, "four of a kind"),
    "straight flush": (ranking.STRAIGHT_FLUSH, "a straight flush"),
}
_ALIASES = {"three of a kind": "trips", "four of a kind": "quads", "two pairs": "two pair"}
_RANK_WORDS = {
    word: rank
    for rank in range(13)
    for word in (RANKS[rank].lower(), naming.RANK_NAMES[rank], naming.PLURALS[rank])
} | {"deuces": 0, "treys": 1}
_RANK = "(" + "|".join(sorted(_RANK_WORDS, key=len, reverse=True)) + ")s?"
# Each row: the category, its spellings, and the text and words that stand for it.
_RANKED = (
    (ranking.PAIR, rf"{_RANK}\1|(?:pair of )?{_RANK}", "{0}{0}", "a pair of {2}"),
    (ranking.TWO_PAIR, rf"{_RANK} up", "{2} up", "{2} up"),
    (ranking.TRIPS, rf"{_RANK}\1\1|(?:three|trip) {_RANK}", "{0}{0}{0}", "three {2}"),
    (ranking.STRAIGHT, rf"{_RANK} high straight", "{1}-high straight", "{3} {1}-high straight"),
    (ranking.FLUSH, rf"{_RANK} high flush", "{1}-high flush", "{3} {1}-high flush"),
    (ranking.FULL_HOUSE, rf"{_RANK} full", "{2} full", "{2} full"),
    (ranking.QUADS, rf"{_RANK}\1\1\1|(?:four|quad) {_RANK}", "{0}{0}{0}{0}", "four {2}"),
)


def high_qualifier(text: str) -> Qualifier:
    words = _tidy(text)
    words = _ALIASES.get(words, words)
    if words == "none":
        return Qualifier("none", 1, "any hand")
    if words in _CATEGORIES:
        category, name = _CATEGORIES[words]
        return Qualifier(words, ranking.pack(category, 0, 0), f"{name} or better")
    for category, spellings, stored, name in _RANKED:
        if match := re.fullmatch(spellings, words):
            rank = _RANK_WORDS[next(filter(None, match.groups()))]
            forms = (RANKS[rank], naming.RANK_NAMES[rank], naming.PLURALS[rank], _article(rank))
            least = ranking.pack(category, 1 << rank, 0)
            return Qualifier(stored.format(*forms), least, f"{name.format(*forms)} or better")
    raise RulesError(
        f"{text!r} is not a high qualifier: write a pair (99), a better hand "
        "(two pair, jacks up, 777, straight, flush, full house) or none"
    )


def low_qualifier(text: str) -> Qualifier:
    if _tidy(text) == "none":
        return Qualifier("none", 1, "any hand")
    rank = _top_rank(text, "low", "5", "none")
    # Bit `rank + 1` stands for this rank once aces are low.
    worst = ranking.pack(ranking.HIGH_CARD, (4 << rank) - 1, 0)
    return Qualifier(RANKS[rank], ranking.LOW_CEILING - worst, _or_lower(rank, "five ranks"))


def badugi_qualifier(text: str) -> Qualifier:
    if _tidy(text) == "off":
        return Qualifier("off", NEVER, "not played")
    rank = _top_rank(text, "badugi", "4", "off")
    least = ranking.BADUGI_CEILING - ((4 << rank) - 1)
    return Qualifier(RANKS[rank], least, _or_lower(rank, "four ranks in four suits"))


def _top_rank(text: str, share: str, smallest: str, other: str) -> int:
    rank = _RANK_WORDS.get(_tidy(text), -1)
    if not RANKS.index(smallest) <= rank <= RANKS.index("K"):
        raise RulesError(
            f"{text!r} is not a {share} qualifier: write a rank from {smallest} to K, or {other}"
        )
    return rank


def _or_lower(rank: int, shape: str) -> str:
    return f"{shape}, {naming.RANK_NAMES[rank]} or lower"


def _article(rank: int) -> str:
    return "an" if RANKS[rank] in "8A" else "a"


def _tidy(text: str) -> str:
    words = " ".join(re.split(r"[\s_-]+", plain(text).lower().strip()))
    return re.sub(r"^an? |( or (better|lower)|\+)$", "", words)
