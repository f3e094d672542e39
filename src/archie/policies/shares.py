"""Each final hand's share of the pot against the opponents as they are read, side pots and all."""

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Float32s
from archie.cards.masks import count
from archie.game.engine import betting, pots
from archie.game.engine.state import DRAWING, Public
from archie.game.engine.turns import first_seat
from archie.kernel import inlined, subroutine
from archie.policies.claims import calling_claim, read_opponent
from archie.policies.menu import usual_raise
from archie.policies.place import Place
from archie.policies.prospects import FINALS, WHOLE
from archie.policies.reads import bluff_of, claiming

# Opponents who have yet to match a bet are taken to put in this part of it.
_STAYING = 0.7


@subroutine
def size_up(beats: Float32s, weights: Float32s, public: Public, place: Place) -> None:
    """Fill in the part of `place` that the rules of thumb use, from the first two `Reads`."""
    place.rivals, place.callers = _rivals(public), 0
    raise_to = 0 if public.phase == DRAWING else usual_raise(public)
    for seat in range(public.seats):
        if place.rivals >> seat & 1:
            read_opponent(public, seat, place)
            if raise_to and public.wager[seat] + public.stack[seat] > public.price:
                place.callers |= 1 << seat
    place.pot = _add_pots(beats, weights, public, place)
    _store(place, WHOLE / place.pot, place.share)
    if place.callers:
        claim = calling_claim(public, raise_to, place.callers)
        for seat in range(public.seats):
            place.read[seat], place.bluffing[seat] = claiming(place.read[seat], claim), 0
        place.total[:] = 0
        _add_pot(beats, weights, place, place.callers, 1.0)
    _store(place, WHOLE if place.callers else WHOLE / place.pot, place.share_if_called)


@inlined
def _rivals(public: Public) -> int:
    """Before the first draw, those who have not yet chosen to play will mostly fold."""
    opponents = public.live & ~(1 << public.to_act)
    if public.round or public.phase == DRAWING:
        return opponents
    entered = 0
    for seat in range(public.seats):
        if (
            public.acted_at[seat] >= 0
            or public.wager[seat] == public.price
            or not public.stack[seat]
        ):
            entered |= 1 << seat
    return opponents & entered or opponents


@inlined
def _add_pots(beats: Float32s, weights: Float32s, public: Public, place: Place) -> float:
    """Sum the chips that each final bucket wins from the main pot up. Returns all that it can."""
    place.total[:] = 0
    mine, rivals, below, won = _stake(public, public.to_act), place.rivals, 0, 0.0
    while rivals and (below < mine or not won):
        level, waiting = mine, rivals
        while waiting:
            level = min(level, _stake(public, first_seat(waiting)))
            waiting &= waiting - 1
        chips, contenders = 0.0 if won else _dead_money(public), rivals
        for seat in range(public.seats):
            paid = min(max(pots.staked(public, seat), below), level)
            chips += paid - below
            if seat == public.to_act:
                chips += level - paid
            elif contenders >> seat & 1:
                chips += _STAYING * (level - paid)
                rivals ^= int(_stake(public, seat) <= level) << seat
        _add_pot(beats, weights, place, contenders, chips)
        below, won = level, won + chips
    return won


@inlined
def _stake(public: Public, seat: int) -> int:
    """All that a seat will have put in once it has called."""
    owed = min(public.price - public.wager[seat], public.stack[seat])
    return int(pots.staked(public, seat) + owed)


@inlined
def _dead_money(public: Public) -> float:
    """What goes whole into the main pot. Never 0, so that a share of it has a meaning."""
    chips = betting.pot(public)
    for seat in range(public.seats):
        chips -= pots.staked(public, seat)
    return chips + 1e-6


@subroutine
def _add_pot(
    beats: Float32s, weights: Float32s, place: Place, opponents: int, chips: float
) -> None:
    """The chance to win a contest is the product of the chances against each opponent."""
    alone = count(opponents) == 1
    for contest in range(1 if alone else len(weights)):
        for bucket in range(FINALS):
            place.wins[bucket] = chips if alone else chips * weights[contest]
        waiting = opponents
        while waiting:
            _meet(beats, 0 if alone else 1 + contest, place, first_seat(waiting))
            waiting &= waiting - 1
        for bucket in range(FINALS):
            place.total[bucket] += place.wins[bucket]


@inlined
def _meet(beats: Float32s, contest: int, place: Place, seat: int) -> None:
    honest, bluffing = beats[contest, place.read[seat]], place.bluffing[seat]
    if bluffing:
        bluff = beats[contest, bluff_of(place.read[seat])]
        for bucket in range(FINALS):
            place.wins[bucket] *= honest[bucket] + bluffing * (bluff[bucket] - honest[bucket])
    else:
        for bucket in range(FINALS):
            place.wins[bucket] *= honest[bucket]


@inlined
def _store(place: Place, scale: float, shares: NDArray[np.int16]) -> None:
    for bucket in range(FINALS):
        shares[bucket] = min(np.int32(np.float32(scale) * place.total[bucket]), np.int32(WHOLE))
