"""A hint before acting. A table may offer it only when every other player is a bot."""

import dataclasses
from typing import Any

from archie.game.engine.state import LAST_ROUND
from archie.game.view import View
from archie.review.judging import judge

_EFFORT = 2048
_WORTH_SAYING = 0.02


def hint(view: View) -> dict[str, Any]:
    """What the expert would do in this seat, as JSON. `text` and `detail` are fit to show."""
    judged = judge(view, effort=_EFFORT)
    moves = [option for option in judged.expert if option.frequency >= _WORTH_SAYING]
    mix = "; ".join(f"{option.label} ({option.frequency:.0%})" for option in moves)
    players = sum(view.live)
    premise = f"If all {players} players stay in" if players > 2 else "If nobody folds"
    detail = f"{premise}, you win about {judged.equity:.0%} of the pot."
    if price := _price_of_last_call(view):
        detail += f" A call needs {price:.0%}."
    return {
        "text": mix if len(moves) > 1 else moves[0].label,
        "detail": detail,
        "options": [dataclasses.asdict(option) for option in moves],
        "equity": judged.equity,
        "equity_error": judged.equity_error,
        "notice": judged.notice,
    }


def _price_of_last_call(view: View) -> float | None:
    """The equity at which a call breaks even. There is none with more betting to come."""
    seat = view.to_act
    if seat is None or view.drawing or not view.to_call:
        return None
    if view.round < LAST_ROUND and view.to_call < view.stacks[seat]:
        return None
    # As in the equity, everyone calls, and only the pots that this seat can win count.
    calls = [
        min(max(view.wagers) - wager, stack) * live
        for wager, stack, live in zip(view.wagers, view.stacks, view.live, strict=True)
    ]
    totals = [paid + call for paid, call in zip(view.paid, calls, strict=True)]
    beyond = sum(max(total - totals[seat], 0) for total in totals)
    return view.to_call / (view.pot + sum(calls) - beyond)
