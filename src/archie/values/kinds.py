"""Sort hands and keeps into the groups that players talk about. Each is in the first that fits."""

import functools
from typing import Literal, NamedTuple, get_args

import numpy as np

from archie.arrays import Flags, Ints
from archie.cards import naming, ranking
from archie.cards.classes import CLASSES
from archie.cards.naming import with_article
from archie.cards.notation import RANKS
from archie.game.rules import Rules
from archie.values import traits
from archie.values.outcomes import outcomes
from archie.values.shapes import low_limit, pips, qualifies, shapes
from archie.values.traits import category, pips_name, to_a_low

Made = Literal["both ways", "made low", "made high", "unmade"]
MADE: tuple[Made, ...] = get_args(Made)

_HIGHS = (
    *("high card", "pair", "two pair", "trips", "straight", "flush", "full house", "quads"),
    "straight flush",
)
_PAIR_SIZES = ("A", "QK", "9TJ", "678", "2345")
_CHART_TRIPS = {"999 to AAA": "9", "666 to 888": "6", "222 to 555": "2"}
_CHART_TWO_PAIR = {"Kings or aces up": "K", "Nines to queens up": "9", "Eights up or lower": "3"}
_CHART_STRAIGHT_DRAWS = (
    *("3456", "2345", "4567", "5678", "A345", "A234, A235, A245"),
    *("2346, 2356, 2456", "3457, 3467, 3567", "4568, 4578, 4678"),
)


class Kinds(NamedTuple):
    names: tuple[str, ...]
    kind: Ints
    """An index into `names`."""


class HandGroups(NamedTuple):
    """Groups of five-card hands, in the order of `MADE`. None is empty."""

    names: tuple[str, ...]
    made: tuple[Made, ...]
    """What every hand of each group has made. A badugi counts as a low. Where there is no
    qualifier, a pair counts as a made high and an eight as a made low."""
    of_class: Ints
    """An index into `names`."""


class ChartGroups(NamedTuple):
    names: list[tuple[str, str]]
    """The section and name of each, in the order in which they are tried."""
    of_class: Ints


def hand_groups(rules: Rules) -> HandGroups:
    """With draws to come: what a hand has made, or else its best draw."""
    return _hand_groups(rules.showdown_rules)


def final_groups(rules: Rules) -> HandGroups:
    """After the last draw: what a hand has made."""
    return _final_groups(rules.showdown_rules)


@functools.lru_cache(maxsize=8)
def _hand_groups(rules: Rules) -> HandGroups:
    limit, (high, _) = low_limit(rules), _made(rules)
    paired_draw = high & (category() == ranking.PAIR) & to_a_low(4, limit)
    groups = _made_lows(rules) | _made_highs(rules) | {"pair and four to a low": paired_draw}
    groups |= _made_pairs(rules) | {
        "four to a low flush": traits.low_flush_draw(limit),
        "four to a wheel": to_a_low(4, 5),
        "low straight draw": traits.low_straight_draw(limit),
    }
    for top in range(6, limit + 1):
        groups[f"four to {with_article(pips_name(top))}"] = to_a_low(4, top)
    groups |= _unqualified_highs() | {
        "flush draw": traits.flush_draw(),
        "straight draw": traits.open_ended(),
        "three to a wheel": to_a_low(3, 5),
        _small_pair(rules): category() == ranking.PAIR,
        "three to a low": to_a_low(3, limit),
    }
    return _marked(rules, groups)


@functools.lru_cache(maxsize=8)
def _final_groups(rules: Rules) -> HandGroups:
    groups = _made_lows(rules) | _made_highs(rules) | _made_pairs(rules) | _unqualified_highs()
    groups[_small_pair(rules)] = category() == ranking.PAIR
    if rules.low_qualifier == "none":
        groups["nine or ten low"] = to_a_low(5, 10)
    return _marked(rules, groups)


def _made(rules: Rules) -> tuple[Flags, Flags]:
    high, _, badugi = qualifies(rules)
    return high & (category() >= ranking.PAIR), to_a_low(5, low_limit(rules)) | badugi


def _made_lows(rules: Rules) -> dict[str, Flags]:
    limit, (high, _), badugi = low_limit(rules), _made(rules), qualifies(rules)[2]
    groups = {
        "high, low and badugi": high & to_a_low(5, limit) & badugi,
        "wheel": high & to_a_low(5, 5),
        "low straight or flush": high & to_a_low(5, limit),
        "high and badugi": high & badugi,
        "low and badugi": to_a_low(5, limit) & badugi,
    }
    groups |= {f"made {pips_name(top)}": to_a_low(5, top) for top in range(5, limit + 1)}
    return groups | {"badugi": badugi}


def _made_highs(rules: Rules) -> dict[str, Flags]:
    high, _ = _made(rules)
    return {name: high & fits for name, fits in _above_a_pair().items()}


def _made_pairs(rules: Rules) -> dict[str, Flags]:
    pair, groups = _made(rules)[0] & (category() == ranking.PAIR), {}
    for size in _PAIR_SIZES:
        fits = pair & np.isin(shapes().main, [RANKS.index(rank) for rank in size])
        if names := [naming.PLURALS[rank] for rank in np.unique(shapes().main[fits])]:
            name = " or ".join(names) if len(names) < 3 else f"{names[0]} to {names[-1]}"
            groups[f"pair of {name}"] = fits
    return groups


def _unqualified_highs() -> dict[str, Flags]:
    return {f"unqualified {name}": fits for name, fits in _above_a_pair().items()}


def _above_a_pair() -> dict[str, Flags]:
    return traits.pat_highs() | {
        "trips": category() == ranking.TRIPS,
        "two pair": category() == ranking.TWO_PAIR,
    }


def _small_pair(rules: Rules) -> str:
    return "small pair" if _made_pairs(rules) else "unqualified pair"


def _marked(rules: Rules, groups: dict[str, Flags]) -> HandGroups:
    names, kind = _first_that_fits(groups, "nothing")
    used, example, kind = np.unique(kind[:CLASSES], return_index=True, return_inverse=True)
    high, low = _made(rules)
    made = 2 * ~low[example] + ~high[example]
    order = np.argsort(made, kind="stable")
    return HandGroups(
        tuple(names[group] for group in used[order]),
        tuple(MADE[index] for index in made[order]),
        np.argsort(order)[kind],
    )


@functools.lru_cache(maxsize=4)
def chart_groups(rules: Rules) -> ChartGroups:
    """Starting hands, as finely as a chart needs them."""
    limit, pair = low_limit(rules), category() == ranking.PAIR
    pat = {"Low straight or flush": traits.low_straight_or_flush(limit)}
    pat |= {name.capitalize(): fits for name, fits in traits.pat_highs().items()}
    pat |= {f"Made {RANKS[top - 2]} low": to_a_low(5, top) for top in range(6, limit + 1)}
    straight_draws = {name: _low_draws(name.split(", "), limit) for name in _CHART_STRAIGHT_DRAWS}
    four_lows = {"Four to a low flush": traits.low_flush_draw(limit)} | {
        f"Other four to {with_article(RANKS[top - 2])}": to_a_low(4, top)
        for top in range(6, limit + 1)
    }
    high_draws = {"Four to a flush": traits.flush_draw(), "Four in a row": traits.open_ended()}
    three_lows = {"Three to a 5": to_a_low(3, 5), "Other three-card lows": to_a_low(3, limit)}
    by_priority = [
        ("Pat hands", pat),
        ("Trips", _by_rank(category() == ranking.TRIPS, _CHART_TRIPS)),
        ("Two pair", _by_rank(category() == ranking.TWO_PAIR, _CHART_TWO_PAIR)),
        ("Low straight draws", straight_draws),
        ("Pairs", _by_rank(pair & qualifies(rules)[0], {rank * 2: rank for rank in RANKS[::-1]})),
        ("Four-card lows", four_lows),
        ("Other hands", high_draws | {"Unqualified pairs": pair} | three_lows),
    ]
    groups = {
        f"{section}/{name}": fits for section, named in by_priority for name, fits in named.items()
    }
    labels, kind = _first_that_fits(groups, "Other hands/The rest")
    used, kind = np.unique(kind[:CLASSES], return_inverse=True)
    names = [(section, name) for section, name in (labels[i].split("/") for i in used)]
    return ChartGroups(names, kind)


def _by_rank(hands: Flags, least: dict[str, str]) -> dict[str, Flags]:
    return {name: hands & (shapes().main >= RANKS.index(rank)) for name, rank in least.items()}


def _low_draws(draws: list[str], limit: int) -> Flags:
    ranks = [sum(1 << pips(rank) - 1 for rank in draw) for draw in draws]
    return np.isin(traits.low_ranks(limit), ranks)


@functools.lru_cache(maxsize=8)
def final_kinds(rules: Rules) -> dict[str, Kinds]:
    """For each share, the kind of each outcome, worst first."""
    example = np.empty(outcomes(rules).levels.shape[1], np.int64)
    example[outcomes(rules).of_class] = np.arange(CLASSES)
    high, low, badugi = (flags[example] for flags in qualifies(rules))
    high_kind, badugi_top = category()[example], traits.badugi_top()[example]
    top, unpaired = shapes().top[example], shapes().unpaired(5)[example]
    tops = {pips_name(top): top for top in range(13, 3, -1)}
    by_share = {
        "high": {"no high": ~high} | {n: high & (high_kind == c) for c, n in enumerate(_HIGHS)},
        "low": {"no low": ~low, "paired": low & ~unpaired}
        | {f"{name} low": low & unpaired & (top == value) for name, value in tops.items()},
        "badugi": {"no badugi": ~badugi}
        | {f"{name} badugi": badugi & (badugi_top == value) for name, value in tops.items()},
    }
    found = {s: {n: flags for n, flags in by_share[s].items() if flags.any()} for s in rules.shares}
    return {s: Kinds(tuple(k), np.argmax(list(k.values()), axis=0)) for s, k in found.items()}


@functools.lru_cache(maxsize=8)
def held_kinds(rules: Rules) -> Kinds:
    """By class, keeps included: what five cards have made, and what fewer are drawing to."""
    shape, limit, (high, _, badugi) = shapes(), low_limit(rules), qualifies(rules)
    low, four, suited = shape.top <= limit, shape.unpaired(4), shape.suits == 1
    rainbow = shape.suits == shape.size
    rainbow &= shape.top <= (pips(rules.badugi_qualifier) if "badugi" in rules.shares else 0)
    kinds = {"a low straight or flush": traits.low_straight_or_flush(limit)}
    kinds |= {with_article(f"{pips_name(t)} low"): to_a_low(5, t) for t in range(6, limit + 1)}
    kinds |= {with_article(name): fits for name, fits in traits.pat_highs().items()}
    kinds |= {
        "a made badugi": badugi,
        "a made high": high,
        "no made hand": shape.size == 5,
        "quads": shape.most == 4,
        "trips": shape.matched(3, 3, 1),
        "trips and a kicker": shape.most == 3,
        "two pair": shape.matched(4, 2, 2),
        "a pair": shape.matched(2, 2, 1),
        "a pair and a kicker": shape.matched(3, 2, 2),
        "a pair and two kickers": shape.most == 2,
        "a badugi": four & rainbow,
        "four to a low": four & low,
        "four to a flush": four & suited,
        "four to a straight": four & shape.within(5),
        "three to a low": shape.unpaired(3) & low,
        "three to a flush": shape.unpaired(3) & suited,
        "three to a straight": shape.unpaired(3) & shape.within(5),
        "two low cards": shape.unpaired(2) & low,
        "two unpaired cards": shape.size == 2,
        "one card": shape.size == 1,
        "nothing": shape.size == 0,
    }
    return _first_that_fits(kinds, "unpaired cards")


def _first_that_fits(kinds: dict[str, Flags], otherwise: str) -> Kinds:
    kind = np.select(list(kinds.values()), list(range(len(kinds))), len(kinds))
    return Kinds((*kinds, otherwise), kind)
