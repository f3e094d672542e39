"""One decision: the strategy's mix for the hand, and what each move is worth on its real cards.

Hints, reviews, drills and the explorer all show this. Prices explain and grade; they never choose.
"""

from dataclasses import dataclass

import numpy as np

from archie.arrays import AnyRecords, Floats
from archie.cfr.lines import big_bet
from archie.errors import ArchieError, IllegalMoveError
from archie.game.actions import Action, Discard, RaiseTo, action_of, move_of
from archie.game.engine.state import CALL, FOLD, public_from, unpacked
from archie.game.view import View
from archie.policies.menu import bet_for, signal_for
from archie.search.holdings import BelievedRange, holdings
from archie.search.play import Play, strategy
from archie.search.playouts import AS_USUAL, CHIPS, FOLDS, SHARE, play_out
from archie.search.ranges import renamed
from archie.search.reads import Reads
from archie.search.solving import in_small_chips
from archie.search.trail import Seen, seen_by
from archie.search.worlds import Worlds
from archie.stats import Estimate

MOST_EFFORT = 100
TOLERANCE = 0.1
"""A move that loses fewer big bets than this is as good as the strategy's own."""

# At an effort of 1: the deals in each batch, and after how many batches a move whose loss is known
# to a third, or to this many big bets, is played out no further.
_DEALS, _LOOKS, _PRECISION = 32, (8, 32, 128, 384), 0.05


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
    """What it loses against the strategy's own play, which is known far better than either value.
    It is 0 for a move that the strategy makes, and for one that is priced above its play."""
    behind_ci95: float
    is_loss: bool
    """Whether `behind` is above both its interval and the tolerance."""


@dataclass(frozen=True)
class Analysis:
    moves: tuple[PricedMove, ...]
    """The strategy's own first, from the commonest, and then the others from the best."""
    tolerance: float
    """A move that is fewer chips than this behind counts as just as good."""
    equity: Estimate
    """The share of the pots that this seat can win, if everyone calls down from here."""
    scoops: Estimate
    """How often it then wins them whole."""
    folds: Estimate | None
    """How often everyone folds to the first bet or raise of `moves`, if there is one."""
    opponents: tuple[BelievedRange, ...]
    exploitability: float | None
    """In chips, within the solve's own model. None where the first round's table is played."""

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
    """Every move on offer with its chance and value, and what each opponent holds.

    `view` is that of the seat to act, and the same view always gets the same answer. `also` adds a
    bet of another size. `effort` scales the play-outs, and `seed` chooses them; neither changes a
    chance. `reads` says what is known of opponents by seat, such as `{0: "never-bluffs"}`.
    """
    _require_turn(view, also, effort)
    play, seen, unit = strategy(view, reads), seen_by(view), view.rules.cost_unit
    chances = play.moves(view.cards)
    if also is not None:
        chances.setdefault(move_of(also), 0.0)
    pricing = _Pricing(play, seen, effort, seed)
    moves = []
    for move, (value, behind) in pricing.race(chances).items():
        is_own = chances[move] > 0
        lost = 0.0 if is_own else max(behind.value, 0.0)
        moves.append(
            PricedMove(
                action=action_of(move, view.drawing),
                chance=chances[move],
                value=unit * value.value,
                ci95=unit * value.ci95,
                behind=unit * lost,
                behind_ci95=unit * behind.ci95 * (not is_own),
                is_loss=lost > max(TOLERANCE, behind.ci95),
            )
        )
    moves.sort(key=lambda move: (-move.chance, -move.value))
    rivals = (seat for seat, live in enumerate(view.live) if live and seat != view.seat)
    exploitability = play.solved.solution.exploitability
    shares = pricing.shares(move_of(moves[0].action))
    bet = next((move.action for move in moves if isinstance(move.action, RaiseTo)), None)
    return Analysis(
        moves=tuple(moves),
        tolerance=TOLERANCE * unit,
        equity=Estimate.of(shares.mean(axis=1)),
        scoops=Estimate.of((shares > 0.999).mean(axis=1)),
        folds=None if bet is None else pricing.folds(move_of(bet)),
        opponents=tuple(holdings(play, seen, seat) for seat in rivals),
        exploitability=None if exploitability is None else unit * exploitability,
    )


class _Pricing:
    """Play-outs in a form that is the same at any stakes and whatever the suits are called."""

    def __init__(self, play: Play, seen: Seen, effort: float, seed: object) -> None:
        # A given range may name suits, and then they matter.
        orders = 1 if any(read.hands is not None for read in play.reads) else 24
        forms = [(renamed(seen.hand, n), renamed(seen.discarded, n)) for n in range(orders)]
        hand, discarded = min(forms)
        self._orders = [order for order, form in enumerate(forms) if form == (hand, discarded)]
        self._worlds = Worlds.of(play, seen._replace(hand=hand, discarded=discarded))
        self._play, self._seed, self._deals = play, seed, max(round(_DEALS * effort), 2)

    def race(self, chances: dict[int, float]) -> dict[int, tuple[Estimate, Estimate]]:
        """Each move's value, and how far it is behind the mix, in big bets."""
        racing, values = list(chances), {move: np.zeros(0) for move in chances}
        # Where a pot can be carried over a fold keeps a claim, so all count from it.
        fold = FOLD if FOLD in chances and not self._play.is_draw else None
        for done, batches in zip((0, *_LOOKS), _LOOKS, strict=False):
            for move, more in self._values(racing, batches - done, done).items():
                values[move] = np.append(values[move], more)
            mix = np.sum(
                [chances[move] * values[move] for move in chances if chances[move]], axis=0
            )
            gaps = {move: Estimate.of(mix[: len(each)] - each) for move, each in values.items()}
            unclear = [m for m in racing if gaps[m].ci95 > max(gaps[m].value / 3, _PRECISION)]
            # A mix of one move has no gap, but its value is wanted too.
            if not unclear and batches >= _LOOKS[-2]:
                break
            racing = [move for move in racing if move in unclear or chances[move] or move == fold]
        mix -= 0 if fold is None else values[fold]
        usual = Estimate.of(mix)
        prices = {}
        for move, gap in gaps.items():
            gap = usual if move == fold else gap
            error = 0.0 if move == fold else float(np.hypot(usual.ci95, gap.ci95))
            prices[move] = Estimate(usual.value - gap.value, error), gap
        return prices

    def shares(self, move: int) -> Floats:
        """By batch and deal, if everyone calls down. On a draw, they are those of this keep."""
        deals = self._worlds.deal(_LOOKS[-2], self._deals, (self._seed, "equity"))
        return self._played(move if self._play.is_draw else AS_USUAL, deals, SHARE)

    def folds(self, bet: int) -> Estimate:
        deals = self._worlds.deal(_LOOKS[-2], self._deals, (self._seed, "folds"))
        return Estimate.of(self._played(bet, deals, FOLDS).mean(axis=1))

    def _values(self, moves: list[int], batches: int, look: int) -> dict[int, Floats]:
        """By batch."""
        deals = self._worlds.deal(batches, self._deals, (self._seed, look))
        return {move: self._played(move, deals, CHIPS).mean(axis=1) for move in moves}

    def _played(self, move: int, deals: AnyRecords, measure: int) -> Floats:
        """By batch and deal, with chips in big bets."""
        play = self._play.offering(move)
        state, made = in_small_chips(play.state, play.made)
        public = unpacked(public_from(state))
        if play.is_draw:
            move = self._renamed(move)
        elif move > CALL:
            move = made or bet_for(public, signal_for(play.public, move))
        results = play_out(play, state, deals, np.array([move]), measure)[0]
        return np.asarray(results / (big_bet(public) if measure == CHIPS else 1))

    def _renamed(self, cards: int) -> int:
        return min(renamed(cards, order) for order in self._orders)


def _require_turn(view: View, also: Action | None, effort: float) -> None:
    if not isinstance(view, View):
        raise ArchieError(f"expected a view, such as deal.view(deal.to_act), not {view!r}")
    if view.seat is None or view.seat != view.to_act:
        raise IllegalMoveError("thinking needs the view of the seat whose turn it is")
    if len(view.cards) != 5:
        raise ArchieError(f"seat {view.seat + 1}'s five cards are not all known")
    if not isinstance(effort, int | float) or not 0 < effort <= MOST_EFFORT:
        raise ArchieError(f"effort must be above 0 and at most {MOST_EFFORT}, not {effort!r}")
    if also is None:
        return
    if isinstance(also, Discard) != view.drawing:
        raise IllegalMoveError(
            f"it is time to {'draw, not bet' if view.drawing else 'bet, not draw'}"
        )
    least, most = view.raise_range or (1, 0)
    if also not in view.legal_actions and (view.drawing or not least <= move_of(also) <= most):
        raise IllegalMoveError(f"the player may not {also} now")
