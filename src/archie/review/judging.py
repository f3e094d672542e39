"""Grade each move of one decision against the strategy's own play."""

import dataclasses
import functools
from dataclasses import dataclass

from archie.game.actions import Action, move_of
from archie.game.rules import Rules
from archie.game.view import View
from archie.policies.shipped import shipped_game
from archie.review import words
from archie.review.advice import Headline, advise
from archie.review.options import Option, options_of
from archie.search.analysis import analyse
from archie.search.holdings import BelievedRange
from archie.search.opponents import Table, styles_at
from archie.values.kinds import Made

_UNTRAINED = "For these rules the first round was solved on this machine, and less finely."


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
    advice: Headline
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


def judge(view: View, action: Action | None = None, *, table: Table = "tough") -> Judgement:
    """Price and grade every move. `action` is the one played, which changes no usual move's grade.

    The same view always gets the same figures.
    """
    judged = _judge(view, None, table)
    if action is None:
        return judged
    if all(option.action != action for option in judged.options):
        extra = next(x for x in _judge(view, action, table).options if x.action == action)
        options = sorted((*judged.options, extra), key=lambda x: (-x.frequency, x.cost))
        judged = dataclasses.replace(judged, options=tuple(options))
    played = next(option for option in judged.options if option.action == action)
    sound = [move_of(option.action) for option in judged.options if not option.mistake]
    kind = words.mistake_kind(view, move_of(action), sound) if played.mistake else None
    return dataclasses.replace(judged, played=played, kind=kind)


def notice(rules: Rules) -> str | None:
    return None if shipped_game(rules) else _UNTRAINED


# A hint, the review, a retry and a drill often ask about one spot in turn.
@functools.lru_cache(maxsize=128)
def _judge(view: View, also: Action | None, table: Table) -> Judgement:
    analysis = analyse(view, also=also, reads=styles_at(table, view))
    options = options_of(view, analysis)
    return Judgement(
        advice=advise(view, analysis, options),
        options=options,
        expert=tuple(option for option in options if option.frequency),
        played=None,
        kind=None,
        equity=analysis.equity.value,
        equity_error=analysis.equity.ci95,
        ranges=tuple(map(_summary, analysis.opponents)),
        notice=notice(view.rules),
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
