"""Grade each move of one decision against the strategy's own play."""

import dataclasses
import functools
from dataclasses import dataclass
from typing import Literal, TypeAlias

from archie.game.actions import Action, Discard, move_of
from archie.game.rules import Rules
from archie.game.view import View
from archie.policies.shipped import shipped_game
from archie.review import words
from archie.search.analysis import Analysis, PricedMove, analyse
from archie.search.holdings import BelievedRange
from archie.values.kinds import Made

Grade: TypeAlias = Literal["best", "good", "close", "inaccuracy", "mistake", "blunder"]

_VERDICTS: dict[Grade, str] = {
    "best": "Best play",
    "good": "About as good as the best",
    "close": "Too close to call",
    "inaccuracy": "Inaccuracy",
    "mistake": "Mistake",
    "blunder": "Blunder",
}
_MIXED = "Part of the strategy's mix"
_MISTAKE, _BLUNDER = 0.3, 0.8
_UNTRAINED = "For these rules the first round was solved on this machine, and less finely."


@dataclass(frozen=True)
class Option:
    """One move. Amounts are in big bets, and each error is half of a 95% interval."""

    label: str
    verb: str
    bet: int | None
    """-1 folds, 0 checks or calls, and more is the chips raised to. None for a draw."""
    discard: tuple[str, ...] | None
    keep: tuple[str, ...]
    frequency: float
    """How often `master` makes it."""
    value: float
    """What it brings back from here on. Folding brings back nothing."""
    value_error: float
    cost: float
    """What it loses against the strategy's own play."""
    error: float
    grade: Grade
    verdict: str
    """The grade in words."""
    mistake: bool

    @property
    def action(self) -> Action:
        return words.action_from(self.bet, self.discard)


@dataclass(frozen=True)
class Holding:
    kind: str
    made: Made
    chance: float


@dataclass(frozen=True)
class RangeSummary:
    seat: int
    holdings: tuple[Holding, ...]
    """Likeliest first. Their chances add up to 1."""
    beats_high: float
    """The part that qualifies for high and beats the player's hand, as both stand."""
    beats_low: float


@dataclass(frozen=True)
class Judgement:
    options: tuple[Option, ...]
    """The strategy's own first, and then the others from the best."""
    expert: tuple[Option, ...]
    """The moves that `master` makes, most frequent first."""
    played: Option | None
    kind: str | None
    """What kind of mistake the played move is, if it is one."""
    equity: float
    """The share of the pot with the draws played out and no more bets."""
    equity_error: float
    ranges: tuple[RangeSummary, ...]
    notice: str | None
    """Set where the figures are rougher than usual."""


def judge(view: View, action: Action | None = None) -> Judgement:
    """Price and grade every move. `action` is the one played, which changes no usual move's grade.

    The same view always gets the same figures.
    """
    judged = _judge(view, None)
    if action is None:
        return judged
    if all(option.action != action for option in judged.options):
        extra = next(option for option in _judge(view, action).options if option.action == action)
        options = sorted((*judged.options, extra), key=lambda x: (-x.frequency, x.cost))
        judged = dataclasses.replace(judged, options=tuple(options))
    played = next(option for option in judged.options if option.action == action)
    sound = [move_of(option.action) for option in judged.options if not option.mistake]
    kind = words.mistake_kind(view, move_of(action), sound) if played.mistake else None
    return dataclasses.replace(judged, played=played, kind=kind)


def notice(rules: Rules) -> str | None:
    return None if shipped_game(rules) else _UNTRAINED


def grade(move: PricedMove, analysis: Analysis, big_bet: int) -> Grade:
    """A move that the strategy makes is never a mistake. `big_bet` is in chips."""
    # As it is shown, so that a cost of 0.30 is never called an inaccuracy.
    cost = round(move.behind / big_bet, 2)
    if move.is_loss:
        return "blunder" if cost >= _BLUNDER else "mistake" if cost >= _MISTAKE else "inaccuracy"
    if move.behind > analysis.tolerance:
        return "close"
    return "best" if move is analysis.best else "good"


# A hint, the review, a retry and a drill often ask about one spot in turn.
@functools.lru_cache(maxsize=128)
def _judge(view: View, also: Action | None) -> Judgement:
    analysis = analyse(view, also=also)
    options = tuple(_option(view, move, analysis) for move in analysis.moves)
    return Judgement(
        options=options,
        expert=tuple(option for option in options if option.frequency),
        played=None,
        kind=None,
        equity=analysis.equity.value,
        equity_error=analysis.equity.ci95,
        ranges=tuple(map(_summary, analysis.opponents)),
        notice=notice(view.rules),
    )


def _option(view: View, priced: PricedMove, analysis: Analysis) -> Option:
    action, move, unit = priced.action, move_of(priced.action), view.rules.cost_unit
    mark = grade(priced, analysis, unit)
    return Option(
        label=words.label(view, move),
        verb=words.verb(view, move),
        bet=None if view.drawing else move,
        discard=tuple(map(str, action.cards)) if isinstance(action, Discard) else None,
        keep=tuple(words.kept(view, move)),
        frequency=priced.chance,
        value=priced.value / unit,
        value_error=priced.ci95 / unit,
        cost=priced.behind / unit,
        error=priced.behind_ci95 / unit,
        grade=mark,
        verdict=_MIXED if mark == "good" and priced.chance else _VERDICTS[mark],
        mistake=priced.is_loss,
    )


def _summary(held: BelievedRange) -> RangeSummary:
    groups = sorted(held.groups, key=lambda group: -group.chance)
    high, low = held.beats_high, held.beats_low
    assert high is not None
    assert low is not None
    return RangeSummary(
        seat=held.seat,
        holdings=tuple(Holding(g.name, g.made, g.chance) for g in groups),
        beats_high=high,
        beats_low=low,
    )
