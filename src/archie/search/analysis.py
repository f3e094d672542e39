"""`master`'s judgement of one decision. Hints, reviews, drills and the explorer all show this."""

from dataclasses import dataclass

import numpy as np

from archie.errors import IllegalMoveError
from archie.game.actions import Action, Discard, action_of, move_of
from archie.game.view import View
from archie.search.beliefs import PARTICLES
from archie.search.holdings import BelievedRange, holdings
from archie.search.pricing import Prices
from archie.search.reads import Reads
from archie.search.rollouts import AS_USUAL, play_out
from archie.search.thinking import Thought, think
from archie.stats import Estimate


@dataclass(frozen=True)
class PricedMove:
    """Amounts are in chips, and each `ci95` is half of a 95% interval."""

    action: Action
    chance: float
    """How often `master` makes it."""
    value: float
    """What it brings back from here on. Folding brings back nothing."""
    ci95: float
    behind: float
    """How much less it brings than the best move. This is known far better than either value."""
    behind_ci95: float
    is_loss: bool
    """Whether `behind` is above both its interval and the tolerance. Then `chance` is 0."""


@dataclass(frozen=True)
class Analysis:
    moves: tuple[PricedMove, ...]
    """Highest value first."""
    tolerance: float
    """A move that is fewer chips than this behind counts as just as good. More is
    allowed where the best move wins by fooling the opponents."""
    equity: Estimate
    """The share of the pots that this seat can win, if everyone calls down from here."""
    opponents: tuple[BelievedRange, ...]
    exploitability: float | None
    """In chips, where the rest of the hand was re-solved; else None."""

    @property
    def best(self) -> PricedMove:
        return self.moves[0]

    def __getitem__(self, action: Action) -> PricedMove:
        return {move.action: move for move in self.moves}[action]


def analyse(
    view: View,
    *,
    also: Action | None = None,
    effort: float = 1.0,
    reads: Reads | None = None,
    seed: object = 0,
) -> Analysis:
    """Every legal move with its value and chance, and what each opponent holds.

    `view` is that of the seat to act, and the same view always gets the same answer. Where bet
    sizes are free, the usual ones are priced, and `also` adds another move. `effort` scales the
    work. `reads` says what is known of opponents by seat, such as `{0: "never-bluffs"}`.
    """
    if also is not None and isinstance(also, Discard) != view.drawing:
        duty = "draw, not bet" if view.drawing else "bet, not draw"
        raise IllegalMoveError(f"it is time to {duty}")
    extra = None if also is None else move_of(also)
    thought = think(view, also=extra, effort=effort, reads=reads, seed=seed)
    prices, worlds = _close_prices(thought), thought.race.worlds
    losses = {move for move in prices.behind if thought.margins.is_loss(move, prices)}
    # Once in a long while this closer look shows up a move that `master` would have made.
    chances = {move: chance for move, chance in thought.chances.items() if move not in losses}
    if len(chances) < len(thought.chances):
        chances[prices.best] = 1 - sum(c for move, c in chances.items() if move != prices.best)
    moves = tuple(
        PricedMove(
            action_of(move, view.drawing),
            chances.get(move, 0.0),
            *prices.value[move],
            *gap,
            is_loss=move in losses,
        )
        for move, gap in sorted(
            prices.behind.items(), key=lambda item: (item[1].value, item[0] != prices.best)
        )
    )
    # On a draw, the equity is that of the keep that `master` makes most.
    first = max(chances, key=lambda move: chances[move]) if view.drawing else AS_USUAL
    sample, ways = worlds[:, :PARTICLES].ravel(), (False,) if thought.solved else (False, True)
    shares = max(
        (
            play_out(thought.beliefs, sample, np.array([first]), call_down=True, by_thumb=way)[0]
            for way in ways
        ),
        key=np.sum,
    )
    return Analysis(
        moves=moves,
        tolerance=thought.margins.tolerance,
        equity=Estimate.of(shares.reshape(len(worlds), -1).mean(axis=1)),
        opponents=tuple(holdings(view, worlds, seat) for seat in thought.beliefs.unseen),
        exploitability=thought.solved.exploitability if thought.solved else None,
    )


def _close_prices(thought: Thought) -> Prices:
    """Race on until every move's loss is known to a third, so that any of them can be graded."""
    return thought.race.run(lambda _, __, gap: gap.value > 3 * gap.ci95, whole_batches=True)
