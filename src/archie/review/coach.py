"""A hint before acting. A table may offer it only when every other player is a bot."""

import dataclasses
from typing import Any

from archie.game.view import View
from archie.review.judging import judge

_EFFORT = 2048
_WORTH_SAYING = 0.02


def hint(view: View) -> dict[str, Any]:
    """What the expert would do in this seat, as JSON. `text` and `detail` are fit to show."""
    judged = judge(view, effort=_EFFORT)
    moves = [option for option in judged.expert if option.frequency >= _WORTH_SAYING]
    mix = "; ".join(f"{option.label} ({option.frequency:.0%})" for option in moves)
    detail = f"If nobody folds, you win about {judged.equity:.0%} of the pot."
    if view.to_call and not view.drawing:
        detail += f" A call is {view.to_call / (view.pot + view.to_call):.0%} of it."
    return {
        "text": mix if len(moves) > 1 else moves[0].label,
        "detail": detail,
        "options": [dataclasses.asdict(option) for option in moves],
        "equity": judged.equity,
        "equity_error": judged.equity_error,
        "notice": judged.notice,
    }
