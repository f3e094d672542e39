"""A hint before acting. A table may offer it only when every other player is a bot."""

import dataclasses
from typing import Any

from typing_extensions import TypedDict

from archie.game.view import View
from archie.review.advice import WORTH_SAYING
from archie.review.judging import judge
from archie.search.opponents import Table


class Hint(TypedDict):
    text: str
    """The play, or the two sides of a toss-up."""
    detail: str
    """Why."""
    options: list[dict[str, Any]]
    """The strategy's usual moves, most frequent first, each with the fields of an `Option`."""
    equity: float
    equity_error: float
    notice: str | None


def hint(view: View, table: Table = "tough") -> Hint:
    """What `master` would do in this seat, as JSON. `text` and `detail` are fit to show."""
    judged = judge(view, table=table)
    usual, *others = judged.expert
    moves = [usual, *(option for option in others if option.frequency >= WORTH_SAYING)]
    return Hint(
        text=judged.advice.play,
        detail=judged.advice.why,
        options=list(map(dataclasses.asdict, moves)),
        equity=judged.equity,
        equity_error=judged.equity_error,
        notice=judged.notice,
    )
