"""What a heads-up re-solve is worth to each player, and how far its figures can be trusted."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from archie.cfr.endgame.solving import Solved
from archie.explorer.marks import Mark, reads_of, typed_only
from archie.game.rules import Rules
from archie.game.view import View
from archie.search.beliefs import PARTICLES
from archie.search.reads import known_from
from archie.search.resolving import FIRST_ROUND, believe
from archie.search.rollouts import AS_USUAL, play_out
from archie.search.trail import as_spectator, retrace
from archie.stats import Estimate

_BATCHES = 512


@dataclass(frozen=True)
class Resolved:
    """The solution from the start of this betting round. Amounts are at face value."""

    values: tuple[float, float]
    values_ci95: float
    """0 unless they were checked by playing the strategies out."""
    exploitability: float
    left_out: str
    """What that figure does not count."""


def resolved(view: View, marks: Sequence[Mark], solved: Solved) -> Resolved:
    (first, second), error, chip = solved.values, 0.0, 10.0**-view.rules.decimals
    typed = typed_only(marks)
    here = [mark for mark in typed if mark.range and mark.range.round == view.round]
    if view.round == FIRST_ROUND and len(here) == len(view.stacks) == 2:
        # The solver lets a player draw the other's cards, which matters between narrow ranges.
        played, error = _played_out(_AtTheRoot(view), typed)
        if abs(played - first) > error:
            first, second = played, first + second - played
    left_out = _left_out(view.rules, view.draws_left)
    values = first * chip, second * chip
    return Resolved(values, error * chip, solved.exploitability * chip, left_out)


class _AtTheRoot:
    """Views of one hand are equal if they agree up to the start of the re-solve."""

    def __init__(self, view: View) -> None:
        trail = retrace(view)
        root = int((trail.states["round"] == FIRST_ROUND).argmax())
        self.view, self.trail = view, as_spectator(trail, root)
        self._key = view.rules, self.trail.states.tobytes()

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _AtTheRoot) and self._key == other._key


@functools.lru_cache(maxsize=16)
def _played_out(root: _AtTheRoot, marks: tuple[Mark, ...]) -> Estimate:
    """What the first player takes when both strategies are played with real cards."""
    known = known_from(reads_of(marks, root.view), len(root.view.stacks))
    beliefs, _ = believe(root.view.rules, root.trail, known)
    batches = (beliefs.sample(PARTICLES, ("values", batch))[0] for batch in range(_BATCHES))
    usual = np.array([AS_USUAL])
    return Estimate.of(np.array([play_out(beliefs, each, usual)[0].mean() for each in batches]))


def _left_out(rules: Rules, draws: int) -> str:
    """What a solve's exploitability does not count."""
    hands = (
        "Hands are sorted into 128 buckets, each with eight ways to draw and at most three cards "
        "drawn; the two players' cards are not removed from each other's hands or draws"
        if draws
        else "Hands that are very close in strength share a bucket, and card removal is by bucket"
    )
    bets = (
        "a round has five bets at most"
        if rules.betting == "fixed-limit"
        else "bets come in a few sizes, and the round is solved again with more once one is made"
    )
    return (
        "The exploitability is what a best response gains, on average for the two players, within "
        f"the solver's own model. {hands}; {bets}; and earlier discards are not out of the deck."
    )
