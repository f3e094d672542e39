"""The hero's own moves, priced and graded as the hint and the review have them."""

import functools
from dataclasses import dataclass

from archie.explorer.board import Ply, Tone, tone
from archie.explorer.marks import Mark, reads_of, typed_only
from archie.explorer.ranges import SeatRange, seat_range
from archie.game.actions import Discard, move_of
from archie.game.view import View
from archie.review import judging, words
from archie.search.analysis import Analysis, PricedMove, analyse
from archie.search.trail import seen_by
from archie.stats import Estimate


@dataclass(frozen=True)
class Candidate:
    """One move. Amounts are at face value."""

    label: str
    verb: str
    keep: list[str]
    tone: Tone
    ply: Ply
    chance: float
    """How often `master` makes it."""
    value: Estimate
    """What it brings back from here on. Folding brings back nothing."""
    behind: Estimate
    """What it loses against the strategy's own play."""
    grade: judging.Grade


@dataclass(frozen=True)
class Gain:
    """What knowing the marks is worth."""

    usual: str
    """The commonest move with nobody marked."""
    amount: Estimate
    """How much more the strategy brings than its usual mix, against the players as marked."""


@dataclass(frozen=True)
class MyMoves:
    moves: list[Candidate]
    """The strategy's own first."""
    equity: Estimate
    """The share of the pot with the draws played out and no more bets."""
    opponents: list[SeatRange]
    gain: Gain | None


@functools.lru_cache(maxsize=64)
def my_moves(view: View, marks: tuple[Mark, ...] = (), effort: float = 1.0) -> MyMoves:
    """`view` is that of the seat to act, with its five cards."""
    analysis = analyse(view, effort=effort, reads=reads_of(marks, view))
    moves = [_candidate(view, move, analysis) for move in analysis.moves]
    # A typed range says what a player holds, so it stays on both sides of the comparison.
    plain = typed_only(marks)
    gain = None if marks == plain else _gain(moves, my_moves(view, plain, effort).moves)
    opponents = [seat_range(view, seen_by(view), held) for held in analysis.opponents]
    return MyMoves(moves, analysis.equity, opponents, gain)


def _candidate(view: View, priced: PricedMove, analysis: Analysis) -> Candidate:
    action, move, chip = priced.action, move_of(priced.action), 10.0**-view.rules.decimals
    thrown = tuple(map(str, action.cards)) if isinstance(action, Discard) else None
    return Candidate(
        label=words.label(view, move),
        verb=words.verb(view, move),
        keep=words.kept(view, move),
        tone=tone(view, move),
        ply=Ply(move) if thrown is None else Ply(discard=thrown),
        chance=priced.chance,
        value=Estimate(priced.value * chip, priced.ci95 * chip),
        behind=Estimate(priced.behind * chip, priced.behind_ci95 * chip),
        grade=judging.grade(priced, analysis, view.rules.cost_unit),
    )


def _gain(marked: list[Candidate], usual: list[Candidate]) -> Gain:
    behind = {move.ply: move.behind for move in marked}
    mix = [(move.chance, behind[move.ply]) for move in usual if move.ply in behind]
    amount = Estimate(
        sum(chance * gap.value for chance, gap in mix),
        sum(chance * gap.ci95 for chance, gap in mix),
    )
    return Gain(max(usual, key=lambda move: move.chance).label, amount)
