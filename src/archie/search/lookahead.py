"""What each move is worth, found by playing the hand out from deals that fit one seat's view.

Every move is tried on the same deals with the same luck, so a difference between two moves is
known far better than either value.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Floats, Ints
from archie.cards.masks import mask_of
from archie.cards.randomness import uniform
from archie.errors import IllegalMoveError
from archie.game.actions import action_of
from archie.game.engine import betting, simulation
from archie.game.engine.state import CALL, CARRY_OVER, DRAWING, FOLD, HIDDEN, PUBLIC, Hidden, Public
from archie.game.view import View
from archie.kernel import kernel, subroutine
from archie.policies.menu import Menu, choose, new_menu
from archie.policies.policy import Policy, list_moves
from archie.search.old_beliefs import FLOOR, sample_deals
from archie.search.old_trail import records

Play: TypeAlias = int | Mapping[int, float]
"""A move, or moves with the chance of each."""

_FIRST_LOOK = 96  # Every move gets this many deals, or a 27th of them all, before any is dropped.
_BEHIND = 2.5  # Standard errors behind the leader at which a move is dropped.
_CONTENDERS = (12, 6, 3)  # At most, after the first look, the second, and later ones.
_CALL_DOWN = -2  # In place of a first move: everyone checks and calls to the end.


class Estimate(NamedTuple):
    value: float
    error: float
    """One standard error; infinite with a single batch."""

    @classmethod
    def of(cls, batches: Floats) -> "Estimate":
        error = batches.std(ddof=1) / len(batches) ** 0.5 if len(batches) > 1 else np.inf
        return cls(float(batches.mean()), float(error))


@dataclass(frozen=True)
class Prices:
    """The chips that each move brings back from here on. What is in the pot is already spent."""

    by_batch: dict[int, Floats]
    best: int
    """The highest value. It was picked on these deals, so its own lead is flattered."""

    def value(self, play: Play) -> Estimate:
        return Estimate.of(self._batches(play))

    def gain(self, play: Play, over: Play) -> Estimate:
        """How much more `play` is worth than `over`, with the error of that difference."""
        return Estimate.of(self._batches(play) - self._batches(over))

    def _batches(self, play: Play) -> Floats:
        if isinstance(play, Mapping):
            return np.average([self.by_batch[move] for move in play], 0, list(play.values()))
        return self.by_batch[play]


def legal_moves(view: View) -> list[int]:
    """All 32 discards, or the bets. Where sizes are free: the least, half the pot and the pot."""
    if view.drawing:
        moves = [0]
        for card in sorted(view.cards):
            moves += [move | mask_of([card]) for move in moves]
        return moves
    moves = [FOLD] * (view.to_call > 0) + [CALL] * view.can_call
    if view.raise_range:
        least, most = view.raise_range
        pot = view.pot + view.to_call
        sizes = (least, max(view.wagers) + pot // 2, max(view.wagers) + pot)
        moves += sorted({min(max(size, least), most) for size in sizes})
    return moves


def policy_moves(view: View, policy: Policy) -> dict[int, float]:
    """What `policy` does in this spot, and how often."""
    menu = new_menu()
    list_moves(policy, records(view)[0], mask_of(view.cards), menu)
    return dict(zip(menu.move[: menu.length].tolist(), menu.chance.tolist(), strict=False))


def price(
    view: View,
    theirs: Policy,
    mine: Policy,
    moves: Sequence[int] | None = None,
    *,
    effort: int = 4096,
    batches: int = 16,
    seed: object = 0,
    floor: float = FLOOR,
) -> Prices:
    """Price moves against opponents who follow `theirs`, if I follow `mine` afterwards.

    `effort` is the number of deals. Moves that are named are all played on every deal. Otherwise
    the legal moves race, and those that fall clearly behind are dropped early.
    """
    deals = sample_deals(view, theirs, samples=effort, batches=batches, seed=seed, floor=floor)
    return price_on(deals, view, theirs, mine, moves or (), race=not moves)


def price_on(
    deals: NDArray[np.void],
    view: View,
    theirs: Policy,
    mine: Policy,
    moves: Collection[int] = (),
    *,
    race: bool = True,
) -> Prices:
    """`price` on deals already sampled. `moves` are never dropped; `race` adds the legal ones."""
    for move in moves:
        _require_legal(view, move)
    listed = np.array(list(dict.fromkeys([*moves, *(legal_moves(view) if race else ())])))
    named = np.isin(listed, list(moves))
    batches, size = deals.shape
    chips = np.empty((len(listed), batches, size))
    played = np.zeros(len(listed), np.int64)
    running, done, look = np.arange(len(listed)), 0, 0
    while done < size:
        stop = 3 * done or max(-(-_FIRST_LOOK // batches), -(-size // 27))
        stop = size if named[running].all() else min(stop, size)
        _play_outs(theirs, mine, *_table(view), deals, listed, running, done, stop, chips)
        played[running] = done = stop
        close = _contenders(chips[running, :, :done], _CONTENDERS[min(look, 2)])
        leader = running[close[0]]
        running = np.union1d(running[close], np.flatnonzero(named))
        look += 1
    # A dropped move keeps its gap to the leader on the deals that both were played on.
    full = chips[leader].mean(axis=1)
    by_batch = {
        move: full + (chips[row, :, :number] - chips[leader, :, :number]).mean(axis=1)
        for row, (move, number) in enumerate(zip(listed.tolist(), played, strict=True))
    }
    return Prices(by_batch, int(listed[leader]))


def equity(deals: NDArray[np.void], view: View, policy: Policy) -> Estimate:
    """My share of the pots that I can win, if all who are in call down and draw by `policy`."""
    shares = np.empty((1, *deals.shape))
    moves, rows = np.array([_CALL_DOWN]), np.array([0])
    _play_outs(policy, policy, *_table(view), deals, moves, rows, 0, deals.shape[1], shares)
    return Estimate.of(shares[0].mean(axis=1))


def _require_legal(view: View, move: int) -> None:
    least, most = view.raise_range or (1, 0)
    if view.drawing:
        legal = not move & ~mask_of(view.cards)
    else:
        legal = move == FOLD or (move == CALL and view.can_call) or least <= move <= most
    if not legal:
        raise IllegalMoveError(f"seat {view.seat} may not {action_of(move, view.drawing)} now")


def _contenders(chips: Floats, most: int) -> Ints:
    """The rows that could still be best, from the leader down."""
    chips = chips.reshape(len(chips), -1)
    order = np.argsort(-chips.mean(axis=1), kind="stable")[:most]
    gaps = chips[order[0]] - chips[order]
    close: Ints = order[gaps.mean(axis=1) <= _BEHIND * gaps.std(axis=1) / gaps.shape[1] ** 0.5]
    return close


def _table(view: View) -> tuple[NDArray[np.void], NDArray[np.void], Menu]:
    """Room to play in: the view's public record, then one to overwrite, and a `Hidden`."""
    return np.frombuffer(bytearray(2 * view.state), PUBLIC), np.zeros(1, HIDDEN), new_menu()


@kernel
def _play_outs(
    theirs: Policy,
    mine: Policy,
    publics: NDArray[np.void],
    hiddens: NDArray[np.void],
    menu: Menu,
    deals: NDArray[np.void],
    moves: Ints,
    rows: Ints,
    start: int,
    stop: int,
    results: Floats,
) -> None:
    for batch in range(len(deals)):
        for index in range(start, stop):
            for row in rows:
                publics[1], hiddens[0] = publics[0], deals[batch, index]
                result = _play_out(theirs, mine, publics[1], hiddens[0], menu, moves[row])
                results[row, batch, index] = result


@subroutine
def _play_out(
    theirs: Policy, mine: Policy, public: Public, hidden: Hidden, menu: Menu, first: int
) -> float:
    me, move, started = public.to_act, first, first == _CALL_DOWN
    stack = public.stack[me]
    # A pot that is carried over is played for again by everyone, folded or not.
    carries = public.nobody_qualifies == CARRY_OVER
    while not simulation.is_over(public) and (carries or betting.is_live(public, me)):
        seat, drawing = public.to_act, public.phase == DRAWING
        if first == _CALL_DOWN and not drawing:
            move = CALL
        elif started:
            if seat == me:
                list_moves(mine, public, hidden.hand[seat], menu)
            else:
                list_moves(theirs, public, hidden.hand[seat], menu)
            # Like decisions in two lines of play get the same roll.
            turn = 1 + public.raises[public.round, seat] if not drawing else 0
            roll = uniform(hidden.keys[0, 0], 32 * turn + 8 * public.round + seat)
            move = menu.move[choose(menu, roll)]
        simulation.step(public, hidden, move)
        started = True
    carried = public.carried_out / public.seats
    if first == _CALL_DOWN:
        return _share(public, me, carried)
    return float(public.stack[me] - stack + carried)


@subroutine
def _share(public: Public, me: int, won: float) -> float:
    at_stake = public.carried_in
    for seat in range(public.seats):
        at_stake += min(public.paid[seat], public.paid[me])
    for share in range(4):
        won += public.won[share, me]
    return won / at_stake
