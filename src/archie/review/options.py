"""A priced move in a player's words and units, with its grade."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from archie.game.actions import Action, Discard, move_of
from archie.game.engine.state import CALL, FOLD, LAST_ROUND
from archie.game.view import View
from archie.review import words
from archie.search.analysis import Analysis, PricedMove

Grade: TypeAlias = Literal["best", "good", "close", "inaccuracy", "mistake", "blunder"]

EVEN = 0.03
"""Moves that are fewer big bets apart than this are level."""

_VERDICTS: dict[Grade, str] = {
    "best": "Best play",
    "good": "About as good as the best",
    "close": "Too close to call",
    "inaccuracy": "Inaccuracy",
    "mistake": "Mistake",
    "blunder": "Blunder",
}
_MIXED, _TRICK = "Part of the strategy's mix", "Works only while nobody notices"
_MISTAKE, _BLUNDER = 0.3, 0.8
_MOST_KEEPS = 4
# A small pot has few blunders, so a keep is also hopeless if it loses this part of the pot.
_HOPELESS = 0.25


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
    trick: bool
    """Priced above the strategy's play, but only because opponents do not expect it."""
    listed: bool
    """Whether it is worth a row before all are asked for. Hopeless keeps are not."""

    @property
    def action(self) -> Action:
        return words.action_from(self.bet, self.discard)


def options_of(view: View, analysis: Analysis) -> tuple[Option, ...]:
    unit, options = view.rules.cost_unit, list[Option]()
    usual = sum(move.chance * move.value for move in analysis.moves)
    # A small edge is beside the point where a move is only another way to play on.
    plays_on = not view.drawing and move_of(analysis.best.action) != FOLD
    edge = analysis.tolerance if plays_on else EVEN * unit
    for priced in analysis.moves:
        action, move, mark = priced.action, move_of(priced.action), grade(priced, analysis, unit)
        is_ahead = not priced.chance and priced.value - usual > max(priced.behind_ci95, edge)
        trick = is_ahead and _can_be_answered(view, move, analysis)
        keep, rows = words.kept(view, move), [x for x in options if x.listed]
        is_dear = mark == "blunder" or priced.behind > _HOPELESS * view.pot
        is_hopeless = is_dear or len(rows) >= _MOST_KEEPS
        is_repeat = any(is_twin(row.keep, keep) for row in rows)
        is_mixed = mark == "good" and priced.chance
        options.append(
            Option(
                label=words.label(view, move),
                verb=words.verb(view, move),
                bet=None if view.drawing else move,
                discard=tuple(map(str, action.cards)) if isinstance(action, Discard) else None,
                keep=tuple(keep),
                frequency=priced.chance,
                value=priced.value / unit,
                value_error=priced.ci95 / unit,
                cost=priced.behind / unit,
                error=priced.behind_ci95 / unit,
                grade=mark,
                verdict=_TRICK if trick else _MIXED if is_mixed else _VERDICTS[mark],
                mistake=priced.is_loss,
                trick=trick,
                listed=not view.drawing or priced.chance > 0 or not (is_hopeless or is_repeat),
            )
        )
    return tuple(options)


def grade(move: PricedMove, analysis: Analysis, big_bet: int) -> Grade:
    """A move that the strategy makes is never a mistake. `big_bet` is in chips."""
    # As it is shown, so that a cost of 0.30 is never called an inaccuracy.
    cost = round(move.behind / big_bet, 2)
    if move.is_loss:
        return "blunder" if cost >= _BLUNDER else "mistake" if cost >= _MISTAKE else "inaccuracy"
    if move.behind > analysis.tolerance:
        return "close"
    return "best" if move is analysis.best else "good"


def is_twin(keep: Sequence[str], other: Sequence[str]) -> bool:
    """Whether two draws differ only in suits."""
    return bool(keep) and [card[0] for card in keep] == [card[0] for card in other]


def call_ends_betting(view: View) -> bool:
    """Whether a call goes straight to the showdown, so that equity alone settles its value."""
    price = max(view.wagers)
    others = [seat for seat, live in enumerate(view.live) if live and seat != view.to_act]
    with_chips = [seat for seat in others if view.stacks[seat]]
    if not view.to_call or any(view.wagers[seat] < price for seat in with_chips):
        return False
    has_more = view.stacks[view.to_act or 0] > view.to_call
    return view.round == LAST_ROUND or len(with_chips) + has_more < 2


def _can_be_answered(view: View, move: int, analysis: Analysis) -> bool:
    """Whether opponents see that a move differs from the strategy's, and then act again."""
    if view.drawing:
        drawn = {move_of(own.action).bit_count() for own in analysis.moves if own.chance}
        return move.bit_count() not in drawn
    return move != FOLD and not (move == CALL and call_ends_betting(view))
