"""A hint before acting. A table may offer it only when every other player is a bot."""

import dataclasses
from typing import cast

from typing_extensions import TypedDict

from archie.game.engine import pots
from archie.game.engine.state import CALL, FOLD, LAST_ROUND, public_from
from archie.game.view import View
from archie.review import words
from archie.review.judging import Grade, Judgement, Option, judge

_WORTH_SAYING = 0.05
_NEAR = 0.04  # Of the pot, between the equity and what a call needs.
_BLUFF = 0.6  # Of an even share of the pot.


class HintedMove(TypedDict):
    """An `Option` as JSON."""

    label: str
    verb: str
    bet: int | None
    discard: tuple[str, ...] | None
    keep: tuple[str, ...]
    frequency: float
    value: float
    value_error: float
    cost: float
    error: float
    grade: Grade
    verdict: str
    mistake: bool


class Hint(TypedDict):
    text: str
    """The move, or the moves with how often to make each."""
    detail: str
    """Why, in a few sentences."""
    options: list[HintedMove]
    """The moves of `text`, most frequent first."""
    equity: float
    equity_error: float
    notice: str | None


def hint(view: View) -> Hint:
    """What `master` would do in this seat, as JSON. `text` and `detail` are fit to show."""
    judged = judge(view)
    usual, *others = judged.expert
    moves = [usual, *(option for option in others if option.frequency >= _WORTH_SAYING)]
    mix = "; ".join(f"{option.label} ({option.frequency:.0%})" for option in moves)
    return Hint(
        text=mix if len(moves) > 1 else moves[0].label,
        detail=f"{_margin(judged, moves)} {_equity(view, judged, moves)}".lstrip(),
        options=[cast("HintedMove", dataclasses.asdict(option)) for option in moves],
        equity=judged.equity,
        equity_error=judged.equity_error,
        notice=judged.notice,
    )


def _margin(judged: Judgement, moves: list[Option]) -> str:
    """How the best of the other moves compares."""
    others = (option for option in judged.options if option not in moves)
    rival = next((o for o in others if o.mistake or not _is_twin(o, moves[0])), None)
    if rival is None:
        return "These are about equally good." if len(moves) > 1 else ""
    name = f"“{rival.label}”"
    if not rival.mistake:
        return f"{name} is {'too close to call' if rival.grade == 'close' else 'about as good'}."
    return f"{name} would cost {rival.cost:.2f} ± {rival.error:.2f} big bets."


def _is_twin(one: Option, other: Option) -> bool:
    """Whether two draws differ only in suits."""
    return bool(one.keep) and [card[0] for card in one.keep] == [card[0] for card in other.keep]


def _equity(view: View, judged: Judgement, moves: list[Option]) -> str:
    """The equity, and wherever the move seems to go against it, the reason."""
    players, equity, move = sum(view.live), judged.equity, moves[0]
    premise = f"If all {players} players stay in" if players > 2 else "If nobody folds"
    share = f"{premise}, you win about {equity:.0%} of the pot"
    is_weak = equity < _BLUFF / players
    if move.bet is None:
        is_snow = is_weak and not move.discard and not words.qualifies(view)
        return f"{share}, so standing pat is a bluff." if is_snow else f"{share}."
    if move.bet > CALL:
        bluff = "bluff" if view.round == LAST_ROUND else "semi-bluff"
        return f"{share}, so this is a {bluff}." if is_weak else f"{share}."
    if not view.to_call or not view.can_call:
        return f"{share}."
    needed = _break_even(view)
    agrees = (equity < needed) == (move.bet == FOLD)
    if _call_ends_betting(view):
        is_mixed = len({option.bet == FOLD for option in moves}) > 1
        if abs(equity - needed) < _NEAR + judged.equity_error and (is_mixed or not agrees):
            return f"{share}, which is about what a call needs."
        return f"{share}. A call needs {needed:.0%}." if agrees else f"{share}."
    if agrees:
        return f"{share}."
    if move.bet == FOLD:
        return f"{share}, but it may take more bets to get there."
    return f"{share}, but others may fold, and later bets can be in your favour."


def _call_ends_betting(view: View) -> bool:
    """Whether a call goes straight to the showdown, so that equity alone settles its value."""
    price = max(view.wagers)
    others = [seat for seat, live in enumerate(view.live) if live and seat != view.seat]
    with_chips = [seat for seat in others if view.stacks[seat]]
    if any(view.wagers[seat] < price for seat in with_chips):
        return False
    assert view.seat is not None
    return view.round == LAST_ROUND or len(with_chips) + (view.stacks[view.seat] > view.to_call) < 2


def _break_even(view: View) -> float:
    """The equity that pays for a call, if everyone calls and nobody bets again."""
    assert view.seat is not None
    calls = [
        min(max(view.wagers) - wager, stack) * live
        for wager, stack, live in zip(view.wagers, view.stacks, view.live, strict=True)
    ]
    public = public_from(view.state)
    totals = [int(pots.staked(public, seat)) + call for seat, call in enumerate(calls)]
    # Only the pots that this seat can win count.
    beyond = sum(max(total - totals[view.seat], 0) for total in totals)
    return view.to_call / (view.pot + sum(calls) - beyond)
