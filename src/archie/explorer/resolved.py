"""What a heads-up solve is worth to each player, and how far its figures can be trusted."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from archie.explorer.marks import Mark, reads_of
from archie.game.engine.state import NOBODY
from archie.game.rules import Rules
from archie.game.view import View
from archie.search.play import Play, strategy
from archie.search.playouts import AS_USUAL, play_out
from archie.search.trail import Seen, seen_by
from archie.search.worlds import Worlds
from archie.stats import Estimate

_BATCHES, _DEALS = 32, 2048


@dataclass(frozen=True)
class Resolved:
    """The solution from this decision on. Amounts are at face value."""

    values: tuple[float, float]
    values_ci95: float
    """0 unless playing the strategies out gave other values, which are then these."""
    exploitability: float
    left_out: str
    """What that figure does not count."""


def resolved(view: View, marks: Sequence[Mark]) -> Resolved | None:
    """Where a solve of two players starts with this decision."""
    play, chip = (
        strategy(view, reads_of(marks, view)),
        view.rules.cost_unit / 10**view.rules.decimals,
    )
    solution, situation = play.solved
    if situation or len(solution.values) != 2 or solution.exploitability is None:
        return None
    pot, error = view.pot / 10**view.rules.decimals, 0.0
    first = (pot + chip * float(solution.values[0] - solution.values[1])) / 2
    if sum(mark.range is not None for mark in marks) == 2:
        # The solver knows neither odd chips nor all of card removal, which narrow ranges show up.
        played, ci95 = _played_out(play, seen_by(view).stub_size)
        played = played if view.to_act == view.live.index(True) else pot - played
        if abs(played - first) > ci95:
            first, error = played, ci95
    left_out = _left_out(view.rules, view.draws_left)
    return Resolved((first, pot - first), error, solution.exploitability * chip, left_out)


@functools.lru_cache(maxsize=4)
def _played_out(play: Play, stub_size: int) -> Estimate:
    """What the player to act takes when both strategies are played with real cards."""
    deals = Worlds.of(play, Seen(NOBODY, 0, 0, stub_size)).deal(_BATCHES, _DEALS, "values")
    chips = play_out(play, play.state, deals, np.array([AS_USUAL]))[0]
    return Estimate.of(chips.mean(axis=1) / 10**play.opening.rules.decimals)


def _left_out(rules: Rules, draws: int) -> str:
    """What a solve's exploitability does not count."""
    hands = (
        "Like hands share a bucket, with nine ways to draw, and like lines share their later play"
        if draws
        else "Hands that are very close in strength share a bucket"
    )
    bets = (
        "" if rules.betting == "fixed-limit" else "; bets come in three sizes, and any that is made"
    )
    return (
        "The exploitability is what a best response gains, on average for the two players, within "
        f"the solver's own model. {hands}; card removal is by rank and bucket{bets}."
    )
