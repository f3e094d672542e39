"""Fit the page for the later rounds: the least hand of each kind that bets, calls or stands pat."""

from collections.abc import Iterator

import numpy as np

from archie.arrays import Flags, Floats
from archie.cards import naming, ranking
from archie.cards.classes import CLASSES, class_sizes
from archie.cards.naming import with_article
from archie.cards.notation import ACE, RANKS
from archie.game.engine.state import CALLED, FOLDED, LAST_ROUND, RAISED
from archie.game.rules import Rules
from archie.search.opponents import Table
from archie.sheet.holdings import best_cards
from archie.sheet.ladders import cut, losses
from archie.sheet.lines import Line, game_title, mix_of, values_of
from archie.sheet.pages import LaterRounds, Threshold
from archie.values import traits
from archie.values.shapes import low_limit, qualifies, shapes
from archie.values.traits import category, to_a_low

SEATS, BUTTON = 6, 5

Ladder = dict[str, Flags]
"""Hands of one kind, best first. A class is on the first rung that it fits."""

_AGAINST = {
    "One draws 3": (3,),
    "One draws 2": (2,),
    "One draws 1": (1,),
    "One is pat": (0,),
    "Two: 1 and 3": (1, 3),
    "Two: 2 and 1": (2, 1),
    "Two: pat and 1": (0, 1),
}
_ROUNDS = ("After the first draw", "After the second draw", "After the last draw")
_PAT, _DRAWS = "Stand pat with", ("On the second draw", "On the last draw")
_BETS = 0.3
"""On the way to a later round, a player bets whose range does so this often."""
_STRAYING = 1.0
"""Big bets. A quick solve's prices are rougher than its play, so this page follows the play."""
_NOTES = (
    "An entry gives the least high, low and draw that will do. With less, check, fold or draw, "
    "keeping as on the sheet. A low is named by its top cards. In each spot you are on the button "
    "and draw one each time, and the others draw as shown each time. Of two, the first bets and "
    "the second calls. Elsewhere, take the nearest line.",
    "Draws, from the best: a scoop draw (four to a low straight or flush), four to a 6, a flush "
    "draw, four to a 7, any four-card draw, any draw (a small pair or three low cards).",
)


def fit(rules: Rules, table: Table) -> LaterRounds:
    found = []
    for (against, draws), line in zip(_AGAINST.items(), first_draws(rules), strict=True):
        for round_, part in enumerate(_ROUNDS, 1):
            line = line.then(1)
            found += [Threshold(part, against, *each) for each in _betting(line, table)]
            if round_ < LAST_ROUND:
                line = _called_down(line, table).then(*draws)
                hands = _patting(line, table)
                found.append(Threshold(_PAT, against, _DRAWS[round_ - 1], hands, line.text))
    found.sort(key=lambda each: (*_ROUNDS, _PAT).index(each.part))
    return LaterRounds(f"{game_title(rules)}, at a {table} table", tuple(found), _NOTES)


def first_draws(rules: Rules) -> Iterator[Line]:
    """The button's, in a raised pot with the big blind, or with the cutoff too."""
    start = Line(rules, SEATS)
    pots = start.folded_to(BUTTON).then(RAISED), start.folded_to(BUTTON - 1).then(RAISED, CALLED)
    for draws in _AGAINST.values():
        yield pots[len(draws) - 1].then(FOLDED, CALLED, *draws)


def _called_down(line: Line, table: Table) -> Line:
    while not line.view.drawing:
        play = line.play(table, BUTTON)
        bets = mix_of(play)[RAISED] @ play.ranges[line.seat].weights > _BETS
        line = line.then(RAISED if bets and not line.view.to_call else CALLED)
    return line


def _betting(opening: Line, table: Table) -> Iterator[tuple[str, str, str]]:
    """The play, the hands that make it, and its line."""
    others, is_last = sum(opening.view.live) - 1, opening.view.round == LAST_ROUND
    ladders = _ladders(opening.rules, is_last)
    line = opening.then(*[CALLED] * others)
    play = line.play(table, BUTTON)
    mix, held = mix_of(play), play.ranges[BUTTON].weights
    hands = _least(ladders, losses(values_of(play), mix, _STRAYING), RAISED)
    missed = held * ~np.any(qualifies(line.rules), axis=0)[:CLASSES]
    if is_last and missed.any() and (bluffs := round(20 * mix[RAISED] @ missed / missed.sum())):
        hands += f"; bluff {5 * bluffs}% of misses"
    yield "Checked to you: bet", hands, line.text
    line = opening.then(RAISED, *[CALLED] * (others - 1))
    play = line.play(table, BUTTON)
    costs = losses(values_of(play), mix_of(play), _STRAYING)
    yield "Bet into: raise", _least(ladders, costs, RAISED), line.text
    yield "Bet into: call", _least(ladders, costs, CALLED), line.text


def _patting(line: Line, table: Table) -> str:
    """Standing pat is cut as a raise is, and breaking as a call or a fold."""
    play, rules = line.play(table, BUTTON), line.rules
    pot, (chances, _, costs) = line.view.pot / rules.big_bet, play.draw
    values = -pot * np.array([costs[1:].min(axis=0)] * 2 + [costs[0]], np.float64)
    lost = losses(values, np.array([1 - chances[0]] * 2 + [chances[0]], np.float64), _STRAYING)
    draws = shapes().unpaired(4) & shapes().within(5) & (shapes().top < low_limit(rules))
    can_improve = best_cards(draws)[0]
    # Quads may throw their fifth card, which breaks nothing.
    needs_five = (category() >= ranking.STRAIGHT)[:CLASSES] & (shapes().most[:CLASSES] < 4)
    highs = {name: fits & needs_five for name, fits in _highs().items()}
    plain, drawing = (
        _least([{name: x & kind for name, x in _lows(rules).items()}], lost, RAISED)
        for kind in (~can_improve, can_improve)
    )
    lows = plain if plain == drawing else f"{plain} (with a straight draw, {drawing})"
    return f"{_least([highs], lost, RAISED)}, {lows}"


def _least(ladders: list[Ladder], costs: Floats, signal: int) -> str:
    """The last rung of each ladder that makes this move or a bolder one.

    Rungs count alike, in the range or not: a reader may have come here with any hand.
    """
    least, taken = [], np.zeros(CLASSES, bool)
    for ladder in ladders:
        rungs = {}
        for name, fits in ladder.items():
            if (rung := fits & ~taken).any():
                rungs[name] = np.average(costs[:, rung], axis=1, weights=class_sizes()[rung])
            taken |= fits
        signals = cut(np.array(list(rungs.values())).reshape(-1, 3).T[None])[0][0]
        least += list(rungs)[: np.count_nonzero(signals >= signal)][-1:]
    return ", ".join(least) or "nothing"


def _ladders(rules: Rules, is_last: bool) -> list[Ladder]:
    """A hand is judged as the first of these kinds that it is."""
    high, _, badugi = (flags[:CLASSES] for flags in qualifies(rules))
    limit, plain = low_limit(rules), ~badugi & ~np.any(list(_lows(rules).values()), axis=0)
    ladders = [{name: fits & high & plain for name, fits in _highs().items()}, _lows(rules)]
    return [*ladders, {"a badugi": badugi}] + [_draws(limit)] * (not is_last)


def _draws(limit: int) -> Ladder:
    rungs = {
        "a scoop draw": traits.low_straight_draw(limit) | traits.low_flush_draw(limit),
        "four to a 6": to_a_low(4, min(limit, 6)),
        "a flush draw": traits.flush_draw(),
        "four to a 7": to_a_low(4, min(limit, 7)),
        "any four-card draw": to_a_low(4, limit) | traits.open_ended(),
        "any draw": to_a_low(3, limit) | (category() >= ranking.PAIR),
    }
    return {name: fits[:CLASSES] for name, fits in rungs.items()}


def _highs() -> Ladder:
    kind, main = category()[:CLASSES], shapes().main[:CLASSES]
    rungs = {"a full house": kind >= ranking.FULL_HOUSE, "a flush": kind == ranking.FLUSH}
    rungs["a straight"] = kind == ranking.STRAIGHT
    for made, words in (
        (ranking.TRIPS, "{0}{0}{0}"),
        (ranking.TWO_PAIR, "{1} up"),
        (ranking.PAIR, "{0}{0}"),
    ):
        for rank in range(ACE, -1, -1):
            rungs[words.format(RANKS[rank], naming.PLURALS[rank])] = (kind == made) & (main == rank)
    return rungs | {"any hand": kind == ranking.HIGH_CARD}


def _lows(rules: Rules) -> Ladder:
    """Those that are not a straight or a flush too."""
    ranks, rungs = shapes().low_ranks[:CLASSES], {}
    for top in range(6, low_limit(rules) + 1):
        made = (to_a_low(5, top) & (category() < ranking.STRAIGHT))[:CLASSES]
        for second in range(5, top - 1):
            rungs[f"{_top(top)}-{RANKS[second - 2]} low"] = made & (
                ranks < (1 << top - 1) + (1 << second)
            )
        rungs[f"{_top(top)} low" if top < low_limit(rules) else "any low"] = made
    return rungs


def _top(top: int) -> str:
    return with_article(RANKS[top - 2])
