"""Hands in a dealer's words."""

from archie.cards import ranking
from archie.cards.notation import RANKS

RANK_NAMES = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)
PLURALS = tuple("sixes" if name == "six" else f"{name}s" for name in RANK_NAMES)

_HIGH_NAMES = {
    ranking.HIGH_CARD: "{top} high",
    ranking.PAIR: "pair of {tops}",
    ranking.TWO_PAIR: "two pair, {tops} and {bottoms}",
    ranking.TRIPS: "three {tops}",
    ranking.STRAIGHT: "{top}-high straight",
    ranking.FLUSH: "{top}-high flush",
    ranking.FULL_HOUSE: "{tops} full of {kickers}",
    ranking.QUADS: "four {tops}",
    ranking.STRAIGHT_FLUSH: "{top}-high straight flush",
}


def high_name(score: int) -> str:
    """Such as "pair of eights" or "five-high straight"."""
    category, made, kickers = ranking.unpack(score)
    ranks = ranks_in(made)
    return _HIGH_NAMES[category].format(
        top=RANK_NAMES[ranks[0]],
        tops=PLURALS[ranks[0]],
        bottoms=PLURALS[ranks[-1]],
        kickers=PLURALS[kickers.bit_length() - 1],
    )


def high_ranks(score: int) -> str:
    """The ranks that separate two highs of one name, such as "A-9-4" beside a pair."""
    _, made, kickers = ranking.unpack(score)
    return "-".join(RANKS[rank] for rank in ranks_in(kickers or made))


def low_name(score: int) -> str:
    """Such as "8-5-3-2-A low", or "paired low, 7-7-4-2-A"."""
    category, made, kickers = ranking.unpack(ranking.LOW_CEILING - score)
    if category == ranking.HIGH_CARD:
        return "-".join(_low_ranks(made)) + " low"
    copies = {ranking.PAIR: 2, ranking.TWO_PAIR: 2, ranking.QUADS: 4}.get(category, 3)
    ranks = [rank for rank in _low_ranks(made) for _ in range(copies)]
    ranks += _low_ranks(kickers) * (2 if category == ranking.FULL_HOUSE else 1)
    return "paired low, " + "-".join(ranks)


def badugi_name(score: int) -> str:
    """Such as "7-4-2-A badugi"."""
    if not score:
        return "no badugi"
    return "-".join(_low_ranks(ranking.BADUGI_CEILING - score)) + " badugi"


def ranks_in(ranks: int) -> list[int]:
    """The members of a set of ranks, highest first."""
    return [rank for rank in range(12, -1, -1) if ranks >> rank & 1]


def _low_ranks(ranks: int) -> list[str]:
    return [RANKS[rank - 1] for rank in ranks_in(ranks)]


def with_article(name: str) -> str:
    return f"an {name}" if name.startswith(("a", "e", "8")) else f"a {name}"
