"""Grade each move of one decision against the best that `analyse` finds."""

import dataclasses
import functools
from dataclasses import dataclass
from typing import Literal, TypeAlias

from archie import bots
from archie.game.actions import Action, Discard, move_of
from archie.game.rules import Rules
from archie.game.view import View
from archie.review import words
from archie.search.analysis import PricedMove, analyse
from archie.search.holdings import BelievedRange
from archie.search.thinking import usual_moves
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
_UNTRICKY = "Sound: the move priced above it relies on fooling them"
_MISTAKE, _BLUNDER = 0.3, 0.8
_UNTRAINED = (
    "No strategy is trained for these rules, so until the hand is heads-up and late, "
    "these figures take everyone to play by rules of thumb."
)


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
    """How much less it brings than the best move."""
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
    error: float


@dataclass(frozen=True)
class RangeSummary:
    seat: int
    holdings: tuple[Holding, ...]
    """Likeliest first. Their chances add up to 1."""
    beats_high: float
    """The part that qualifies for high and beats the player's hand, as both stand."""
    beats_low: float
    error: float
    """The widest among all these figures."""


@dataclass(frozen=True)
class Judgement:
    options: tuple[Option, ...]
    """Best first."""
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
    judged = _judge(view, None if action is None or _is_usual(view, action) else action)
    if action is None:
        return judged
    played = next(option for option in judged.options if option.action == action)
    sound = [move_of(option.action) for option in judged.options if not option.mistake]
    kind = words.mistake_kind(view, move_of(action), sound) if played.mistake else None
    return dataclasses.replace(judged, played=played, kind=kind)


def notice(rules: Rules) -> str | None:
    return _UNTRAINED if bots.load("expert", rules).notice else None


def grade(move: PricedMove, tolerance: float, big_bet: int) -> Grade:
    """By the move's price alone. `tolerance` is the analysis's, and `big_bet` is in chips."""
    # As it is shown, so that a cost of 0.30 is never called an inaccuracy.
    cost = round(move.behind / big_bet, 2)
    if move.is_loss:
        return "blunder" if cost >= _BLUNDER else "mistake" if cost >= _MISTAKE else "inaccuracy"
    if move.behind > tolerance:
        return "close"
    return "good" if cost else "best"


def _is_usual(view: View, action: Action) -> bool:
    """Whether `analyse` prices it unasked."""
    if isinstance(action, Discard):
        return view.drawing and set(action.cards) <= set(view.cards)
    return not view.drawing and move_of(action) in usual_moves(view)


# A hint, the review, a retry and a drill often ask about one spot in turn.
@functools.lru_cache(maxsize=128)
def _judge(view: View, also: Action | None) -> Judgement:
    analysis = analyse(view, also=also)
    options = tuple(_option(view, move, analysis.tolerance) for move in analysis.moves)
    made = [option for option in options if option.frequency]
    return Judgement(
        options=options,
        expert=tuple(sorted(made, key=lambda option: -option.frequency)),
        played=None,
        kind=None,
        equity=analysis.equity.value,
        equity_error=analysis.equity.ci95,
        ranges=tuple(map(_summary, analysis.opponents)),
        notice=notice(view.rules),
    )


def _option(view: View, priced: PricedMove, tolerance: float) -> Option:
    action, move, unit = priced.action, move_of(priced.action), view.rules.cost_unit
    mark = grade(priced, tolerance, unit)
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
        verdict=_UNTRICKY
        if mark == "close" and priced.behind > priced.behind_ci95
        else _VERDICTS[mark],
        mistake=priced.is_loss,
    )


def _summary(held: BelievedRange) -> RangeSummary:
    groups = sorted(held.groups, key=lambda group: -group.chance)
    high, low = held.beats_high, held.beats_low
    assert high is not None
    assert low is not None
    return RangeSummary(
        seat=held.seat,
        holdings=tuple(Holding(g.name, g.made, g.chance, g.ci95) for g in groups),
        beats_high=high.value,
        beats_low=low.value,
        error=max(high.ci95, low.ci95, *(group.ci95 for group in groups)),
    )
