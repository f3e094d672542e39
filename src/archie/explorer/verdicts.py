"""The hero's own moves, priced and graded as the hint and the review have them."""

import functools
from dataclasses import dataclass

from archie.explorer.marks import Mark, reads_of, typed_only
from archie.explorer.ranges import SeatRange, seat_range
from archie.game.actions import move_of
from archie.game.view import View
from archie.review import words
from archie.review.advice import Headline, advise
from archie.review.options import Option, options_of
from archie.search.analysis import analyse
from archie.search.play import strategy
from archie.search.trail import seen_by
from archie.stats import Estimate


@dataclass(frozen=True)
class Gain:
    """What knowing the marks is worth."""

    usual: str
    """The commonest move with nobody marked."""
    amount: Estimate
    """In big bets: what the usual mix loses to this play, against the players as marked."""


@dataclass(frozen=True)
class MyMoves:
    advice: Headline
    moves: tuple[Option, ...]
    """The strategy's own first."""
    equity: Estimate
    """The share of the pot with the draws played out and no more bets."""
    opponents: list[SeatRange]
    gain: Gain | None


@functools.lru_cache(maxsize=64)
def my_moves(view: View, marks: tuple[Mark, ...] = (), effort: float = 1.0) -> MyMoves:
    """`view` is that of the seat to act, with its five cards."""
    analysis = analyse(view, effort=effort, reads=reads_of(marks, view))
    moves = options_of(view, analysis)
    # A typed range says what a player holds, so it stays on both sides of the comparison.
    plain = typed_only(marks)
    gain = None if marks == plain else _gain(view, moves, plain)
    opponents = [seat_range(view, seen_by(view), held) for held in analysis.opponents]
    return MyMoves(advise(view, analysis, moves), moves, analysis.equity, opponents, gain)


def _gain(view: View, marked: tuple[Option, ...], plain: tuple[Mark, ...]) -> Gain:
    usual = strategy(view, reads_of(plain, view)).moves(view.cards)
    mix = [(usual.get(move_of(move.action), 0.0), move) for move in marked]
    amount = Estimate(
        sum(chance * move.cost for chance, move in mix),
        sum(chance * move.error for chance, move in mix),
    )
    return Gain(words.label(view, max(usual, key=usual.__getitem__)), amount)
