"""Weigh one decision from the player's view alone: the expert's play, and what others cost."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from archie import bots
from archie.cards.masks import cards_of, mask_of
from archie.errors import IllegalMoveError
from archie.game.actions import Action, Discard
from archie.game.view import View
from archie.history.store import big_bet
from archie.review import words
from archie.review.holdings import RangeSummary, ranges
from archie.search import lookahead
from archie.search.old_beliefs import sample_deals

EFFORT = 8192
"""Deals sampled for a decision."""

Grade: TypeAlias = Literal["expert", "better", "close", "inaccuracy", "mistake", "blunder"]

_VERDICTS: dict[Grade, str] = {
    "expert": "The expert's play",
    "better": "Beats the expert's play",
    "close": "Too close to call",
    "inaccuracy": "Inaccuracy",
    "mistake": "Mistake",
    "blunder": "Blunder",
}
_LEAST_COSTS: dict[Grade, float] = {"blunder": 0.8, "mistake": 0.3, "inaccuracy": 0.1}
_EQUITY_DEALS = 256  # Of each batch.
_NOISE = 3  # Standard errors.
_OFTEN = 0.2  # A move that the expert makes this often is part of its plan, whatever it earns.


@dataclass(frozen=True)
class Option:
    """One move. Amounts are in big bets, and each error is one standard error."""

    label: str
    verb: str
    bet: int | None
    """-1 folds, 0 checks or calls, and more is the amount raised to. None for a draw."""
    discard: tuple[str, ...] | None
    keep: tuple[str, ...]
    frequency: float
    """How often the expert makes it."""
    value: float
    """What it brings back from here on. Folding brings back nothing."""
    value_error: float
    cost: float
    """How much less it brings than the expert's mix of moves. Below zero, it brings more."""
    error: float
    grade: Grade
    verdict: str
    """The grade in words."""
    mistake: bool


@dataclass(frozen=True)
class Judgement:
    options: tuple[Option, ...]
    """Highest value first."""
    expert: tuple[Option, ...]
    """The expert's moves, most frequent first."""
    played: Option | None
    kind: str | None
    """What kind of mistake the played move is, if it is one."""
    equity: float
    """The share of the pot with the draws played out and no more bets."""
    equity_error: float
    ranges: tuple[RangeSummary, ...]
    notice: str | None
    """Set where the expert has no strategy for the rules, and plays as another bot."""


def judge(view: View, action: Action | None = None, *, effort: int = EFFORT) -> Judgement:
    """Price every move, and `action` in full. The same view always gets the same figures."""
    if action is not None and isinstance(action, Discard) != view.drawing:
        duty = "draw, not bet" if view.drawing else "bet, not draw"
        raise IllegalMoveError(f"seat {view.to_act} must {duty}")
    bot = bots.load("expert", view.rules)
    policy = bot.policy(len(view.stacks))
    known = (view.state, mask_of(view.cards), [mask_of(thrown) for thrown in view.discards])
    mix = lookahead.policy_moves(view, policy)
    played = None if action is None else words.move_of(action)
    # No grade hangs on the price of the expert's own play.
    routine = played is not None and mix.get(played, 0) >= _OFTEN
    deals = sample_deals(view, policy, samples=effort // 2 if routine else effort, seed=known)
    named = [*mix] if played is None else [*mix, played]
    prices = lookahead.price_on(deals, view, policy, policy, named)
    options = {move: _option(view, move, mix, prices) for move in prices.by_batch}
    usual = sorted(mix, key=lambda move: -mix[move])
    erred = played is not None and options[played].mistake
    right = max(mix, key=lambda move: options[move].value)
    equity = lookahead.equity(deals[:, :_EQUITY_DEALS], view, policy)
    return Judgement(
        options=tuple(sorted(options.values(), key=lambda option: -option.value)),
        expert=tuple(options[move] for move in usual),
        played=None if played is None else options[played],
        kind=words.mistake_kind(view, played, right) if played is not None and erred else None,
        equity=equity.value,
        equity_error=equity.error,
        ranges=ranges(view, deals),
        notice=bot.notice,
    )


def grade(cost: float, error: float, frequency: float) -> Grade:
    """Only a cost that stands clear of its error counts, either way."""
    if frequency >= _OFTEN:
        return "expert"
    size = round(abs(cost), 2)
    if size < _LEAST_COSTS["inaccuracy"] or abs(cost) <= _NOISE * error:
        return "close"
    if cost < 0:
        return "better"
    return next(name for name, least in _LEAST_COSTS.items() if size >= least)


def _option(view: View, move: int, mix: dict[int, float], prices: lookahead.Prices) -> Option:
    unit, frequency = big_bet(view.rules), mix.get(move, 0.0)
    value, value_error = (chips / unit for chips in prices.value(move))
    cost, error = (chips / unit for chips in prices.gain(mix, move))
    mark = grade(cost, error, frequency)
    return Option(
        label=words.label(view, move),
        verb=words.verb(view, move),
        bet=None if view.drawing else move,
        discard=tuple(map(str, cards_of(move))) if view.drawing else None,
        keep=tuple(words.kept(view, move)),
        frequency=frequency,
        value=value,
        value_error=value_error,
        cost=cost,
        error=error,
        grade=mark,
        verdict=_VERDICTS[mark],
        mistake=mark in _LEAST_COSTS,
    )
