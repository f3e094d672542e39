"""The newcomer's lesson: exercises that the referee marks, then hands that the search grades.

Its words are in `lesson.toml`, which holds no exercise's answer, no grade and no figure.
"""

import functools
import itertools
import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter

from archie.errors import ArchieError, whole
from archie.explorer.point import Point
from archie.game.referee import EVEN_POT, Reading, read_hand, settle
from archie.game.rules import Rules
from archie.game.verdict import describe
from archie.review.judging import judge
from archie.review.options import Option
from archie.stats import Z95
from archie.study.equities import equity

_RULES = Rules()
_PRECISION = 0.4


@dataclass(frozen=True)
class Exercise:
    ask: Literal["best", "qualifies", "paid", "draw"]
    """Tap the best choice, all that qualify, all that win chips, or the fewest cards to throw."""
    choices: tuple[str, ...]
    share: Literal["high", "low"] = "low"
    held: str = ""
    """Cards that go with each choice."""
    deck: str = ""
    """The cards that a draw brings, in order."""


@dataclass(frozen=True)
class Matchup:
    words: str
    hands: tuple[str, ...]
    """As `archie equity` takes them. The figures are the first's."""
    draws: int = 3
    preset: str = "wsop"


@dataclass(frozen=True)
class Decision:
    taught: str
    trap: str
    """The classic error. Both are moves' labels."""
    errors: dict[str, str]
    """Why a move is wrong, by its first word. It is shown only if the move is graded a loss."""
    matchups: tuple[Matchup, ...]
    moral: str


@dataclass(frozen=True)
class Step:
    """An exercise, a table to look at (`line`), or a table with a `hand` to play."""

    id: str
    part: str
    title: str
    text: tuple[str, ...]
    question: str = ""
    why: str = ""
    exercise: Exercise | None = None
    line: str = ""
    hand: Decision | None = None


@dataclass(frozen=True)
class Marking:
    right: bool
    wanted: list[int]
    """The choices of a right answer."""
    notes: list[str]
    """One for each choice, or for a draw one for the hand that it made."""
    drawn: list[str]
    """After a draw, each new card in the place of the one thrown."""


@dataclass(frozen=True)
class MatchupFigures:
    words: str
    equity: float
    error: float
    """Half of a 95% interval."""
    scoop: float


@dataclass(frozen=True)
class Grading:
    options: tuple[Option, ...]
    """Best first."""
    figures: list[MatchupFigures]


_WRITTEN = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
STEPS = {step.id: step for step in TypeAdapter(list[Step]).validate_python(_WRITTEN["steps"])}


def mark(step_id: str, picks: Collection[int]) -> Marking:
    """`picks` are the choices that were tapped, from 0."""
    if not (step := STEPS.get(step_id)) or not (exercise := step.exercise):
        raise ArchieError(f"the lesson has no exercise {step_id[:40]!r}")
    tapped = sorted({whole("a choice", pick, 0, len(exercise.choices) - 1) for pick in picks})
    if exercise.ask == "draw":
        return _mark_draw(exercise, tapped)
    hands = [f"{exercise.held} {choice}" for choice in exercise.choices]
    readings = [_reading(hand, exercise) for hand in hands]
    if exercise.ask == "best":
        wins = [reading.score == max(other.score for other in readings) for reading in readings]
        notes = [reading.name for reading in readings]
    elif exercise.ask == "qualifies":
        wins, notes = [reading.qualifies for reading in readings], list(map(str, readings))
    else:
        settlement = settle(_RULES, hands, pot=EVEN_POT)
        wins = [chips > 0 for chips in settlement.payouts]
        notes = list(map(_winnings, settlement.payouts, settlement.readings))
    wanted = [place for place, won in enumerate(wins) if won]
    return Marking(tapped == wanted, wanted, notes, [])


@functools.cache
def grade(step_id: str) -> Grading:
    if not (step := STEPS.get(step_id)) or not step.hand:
        raise ArchieError(f"the lesson has no hand {step_id[:40]!r}")
    options = judge(Point.read(step.line).view).options
    return Grading(options, list(map(_figures, step.hand.matchups)))


def _mark_draw(exercise: Exercise, tapped: list[int]) -> Marking:
    def after(thrown: list[int]) -> list[str]:
        new = dict(zip(thrown, exercise.deck.split(), strict=False))
        return [new.get(place, card) for place, card in enumerate(exercise.choices)]

    def works(thrown: list[int]) -> bool:
        return _reading(" ".join(after(thrown)), exercise).qualifies

    throws = (list(some) for size in range(6) for some in itertools.combinations(range(5), size))
    fewest = next(filter(works, throws))
    right = works(tapped) and len(tapped) == len(fewest)
    note = str(_reading(" ".join(after(tapped)), exercise))
    if works(tapped) and not right:
        note += ", but by luck: you threw more than you had to"
    return Marking(right, tapped if right else fewest, [note], after(tapped))


def _reading(cards: str, exercise: Exercise) -> Reading:
    return read_hand(cards, _RULES)[_RULES.shares.index(exercise.share)]


def _winnings(chips: int, readings: tuple[Reading, ...]) -> str:
    part = {0: "nothing", EVEN_POT // 2: "half", EVEN_POT: "it all"}[chips]
    return f"wins {part}: {describe([r for r in readings if r.qualifies]) or 'does not qualify'}"


def _figures(matchup: Matchup) -> MatchupFigures:
    rules = Rules.preset(matchup.preset)
    first = equity(
        *matchup.hands, draws=matchup.draws, rules=rules, precision=_PRECISION, seed=1, threads=1
    ).players[0]
    return MatchupFigures(matchup.words, first.equity, Z95 * first.stderr, first.scoop)
