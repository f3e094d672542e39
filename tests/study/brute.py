"""Slow, plain answers to check the study tools against. Only the engine's ranking is shared."""

import functools
import itertools
from fractions import Fraction

from archie import parse_cards
from archie.cards import ranking
from archie.cards.masks import mask_of
from archie.cards.notation import DECK, format_cards


def dead_but(*live):
    """A cut-down deck: every card that is not named."""
    named = set(parse_cards("".join(live)))
    return format_cards(card for card in DECK if card not in named)


@functools.cache
def _scores(hand):
    mask = mask_of(hand)
    return ranking.high_score(mask), ranking.low_score(mask), ranking.badugi_score(mask)


@functools.cache
def shares(rules, *hands):
    """Each hand's part of the pot. Hands are frozensets."""
    scores = [_scores(hand) for hand in hands]
    contests = [
        [score[share] for score in scores]
        for share, least in enumerate(rules.least_scores)
        if max(score[share] for score in scores) >= least
    ]
    if not contests:
        contests = [[score[0] * (rules.nobody_qualifies == "best-high") for score in scores]]
    return tuple(
        sum(Fraction(row[seat] == max(row), row.count(max(row))) for row in contests)
        / len(contests)
        for seat in range(len(hands))
    )


def cards(text):
    return frozenset(parse_cards(text))


def last_draw(rules, keeps, pile):
    """Every player's part of the pot, once for each way that the cards can fall."""

    def fill(hands, pile):
        if len(hands) == len(keeps):
            yield shares(rules, *hands)
            return
        keep = keeps[len(hands)]
        for caught in itertools.combinations(pile, 5 - len(keep)):
            yield from fill([*hands, keep.union(caught)], pile.difference(caught))

    return list(fill([], pile))


def best_play(rules, opponent, keep, pile, draws):
    """The value of a keep against a pat hand, with perfect recall of every card seen."""

    @functools.cache
    def payoff(hand):
        return float(shares(rules, hand, opponent)[0])

    @functools.cache
    def value(keep, pile, draws):
        results = [
            best(keep.union(caught), pile.difference(caught), draws - 1)
            for caught in itertools.combinations(pile, 5 - len(keep))
        ]
        return sum(results) / len(results)

    def best(hand, pile, draws):
        if not draws:
            return payoff(hand)
        keeps = (kept for size in range(6) for kept in itertools.combinations(hand, size))
        return max(value(frozenset(kept), pile, draws) for kept in keeps)

    return value(keep, pile, draws)
