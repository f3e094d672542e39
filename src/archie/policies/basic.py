"""The rules of thumb: `basic`'s whole game, and the expert's where it has no trained strategy.

Draw for the biggest share of the pot, raise when ahead of the hands that would call, call at the
right price, and bluff a little.
"""

import numpy as np
from numpy.typing import NDArray

from archie.cards.classes import picked, suit_class
from archie.cards.masks import count
from archie.game.engine import betting
from archie.game.engine.state import DRAWING, FIXED_LIMIT, LAST_ROUND, Public
from archie.game.rules import Rules
from archie.kernel import inlined, subroutine
from archie.policies.claims import OPENING, fewest_drawn
from archie.policies.menu import Menu, offer, offer_bets, usual_raise
from archie.policies.place import Place
from archie.policies.prospects import FINALS, WAYS, WHOLE
from archie.policies.reads import Reads, read_tables

# To bet, a hand needs this many times an equal share against those who would call.
_TO_BET = 0.88
_TO_BET_LAST = 1.04
_TO_RAISE = 1.16
_TO_RAISE_FIRST = 1.05
# Where sizes are free it needs this much more, since a raise can take its whole share away.
_FREE_SIZE_MARGIN = 0.09
# Less is needed against opponents who all drew more, since they often fold.
_INITIATIVE = 0.15
# A hand whose share is within this of the worst hand's has nothing to lose by bluffing.
_HOPELESS = 0.05
_BLUFFS = 0.9
_BLUFFS_AT_MISSES = 0.25
_MOST_BLUFFS = 0.6
# The bets that a hand expects to face in the last round, and by round, in those between.
_LAST_BETS = 0.8
_MIDDLE_BETS = (1.5, 1.0, 0.0)
# Where sizes are free, such a bet is this part of the pot.
_BIG_BETS = 0.45
# A hand that calls and then gives up to any bet still collects this part of its share.
_FREE_RIDE = 0.35
# Close choices are mixed, over this part of the price or of an equal share.
_CLOSE = 0.12


def reads(rules: Rules) -> Reads:
    return Reads(*read_tables(rules))


@inlined
def basic_moves(table: Reads, place: Place, public: Public, hand: int, menu: Menu) -> None:
    """`size_up` must have filled `place`."""
    index = suit_class(hand)
    way, row = _best_way(table, place, public, index)
    if public.phase == DRAWING:
        offer(menu, hand ^ picked(hand, table.keep[public.round, index, way]), 1.0)
    elif public.round == 0 and not public.opened:
        _open(place, public, table.ends[row], table.top[index] / 255, menu)
    else:
        _bet(place, public, table.ends[row], menu)


@inlined
def basic_equity(table: Reads, place: Place, public: Public, hand: int) -> float:
    return _mean(table.ends[_best_way(table, place, public, suit_class(hand))[1]], place.share)


@inlined
def _best_way(table: Reads, place: Place, public: Public, index: int) -> tuple[int, int]:
    """The way to draw with the biggest share, and its row of final hands."""
    if public.round == LAST_ROUND:
        return 0, int(table.final[index])
    return _best_row(table.row[public.round, index], table.ends, place)


@subroutine
def _best_row(rows: NDArray[np.uint32], ends: NDArray[np.int16], place: Place) -> tuple[int, int]:
    best, most = 0, -1.0
    for way in range(WAYS):
        share = _mean(ends[rows[way]], place.share)
        # Rounding must not make a hand break for nothing.
        if share > most + 2e-4:
            best, most = way, share
    return best, int(rows[best])


@subroutine
def _open(place: Place, public: Public, ends: NDArray[np.int16], top: float, menu: Menu) -> None:
    """First in, raise or fold. Only a seat that gets a discount may call."""
    if top < _opening(public):
        offer_bets(menu, public, 0.0, 0.0, 1.0)
    else:
        may_limp = betting.to_call(public) < public.price and betting.may_call(public)
        call = _calling(place, public, ends) if may_limp else 0.0
        offer_bets(menu, public, 1 - call, call, 0.0)


@subroutine
def _bet(place: Place, public: Public, ends: NDArray[np.int16], menu: Menu) -> None:
    raise_ = _raising(place, public, ends)
    call = _calling(place, public, ends) if raise_ == 0 else 1.0
    offer_bets(menu, public, 1 - call, call - raise_, raise_)


@inlined
def _mean(ends: NDArray[np.int16], shares: NDArray[np.int16]) -> float:
    total = np.int32(0)
    for bucket in range(FINALS):
        total = np.int32(total + np.int32(ends[bucket]) * np.int32(shares[bucket]))
    return float(total * (1 / WHOLE**2))


@inlined
def _opening(public: Public) -> float:
    """The part of all deals to open with. Antes and other dead money widen it."""
    usual_pot = 1.5 * max(public.price, betting.bet_size(public))
    folding = 1 - OPENING[count(public.live) - 1]
    return float(1 - folding ** (min(betting.pot(public) / usual_pot, 4) ** 0.7))


@subroutine
def _raising(place: Place, public: Public, ends: NDArray[np.int16]) -> float:
    """How often to bet or raise."""
    if not place.callers:
        return 0.0
    me, last, first_in = public.to_act, public.round == LAST_ROUND, public.price == 0
    equal_shares = _mean(ends, place.share_if_called) * (count(place.callers) + 1)
    if public.round == 0:
        needed = _TO_RAISE_FIRST
    elif first_in:
        needed = _TO_BET_LAST if last else _TO_BET
    else:
        needed = _TO_RAISE
    if public.betting != FIXED_LIMIT:
        needed += _FREE_SIZE_MARGIN
    # Nobody can be driven out of a pot that an all-in player contests.
    may_all_fold = first_in and public.round > 0 and place.callers == place.rivals
    draw = public.round - 1
    if may_all_fold and not last and public.drew[draw, me] < fewest_drawn(public, me, draw):
        needed -= _INITIATIVE
    if last and may_all_fold and _mean(ends, place.share) < place.share[0] / WHOLE + _HOPELESS:
        return max(_bluffing(place, public), _ramp(equal_shares - needed))
    return _ramp(equal_shares - needed)


@inlined
def _bluffing(place: Place, public: Public) -> float:
    """How often to bet a hopeless hand: more where others miss too, and would split the pot."""
    bet = usual_raise(public)
    balanced = bet / (place.pot + 2 * bet) / count(place.callers)
    from_misses = place.share[0] / WHOLE * place.pot / bet
    return float(min(_BLUFFS * balanced + _BLUFFS_AT_MISSES * from_misses, _MOST_BLUFFS))


@subroutine
def _calling(place: Place, public: Public, ends: NDArray[np.int16]) -> float:
    """How often to call rather than fold."""
    owed = betting.to_call(public)
    if owed == 0:
        return 1.0
    worth = _mean(ends, place.share) * place.pot
    if public.round < LAST_ROUND and _FREE_RIDE * worth < (1 + _CLOSE) * owed:
        worth = max(_FREE_RIDE * worth, _worth_playing_on(place, public, ends))
    return _ramp(worth / owed - 1)


@subroutine
def _worth_playing_on(place: Place, public: Public, ends: NDArray[np.int16]) -> float:
    """A hand's chips at the end, less the bets to come. A draw that misses saves the last one."""
    behind = _chips_behind(place, public)
    bet = public.big_bet if public.betting == FIXED_LIMIT else _BIG_BETS * place.pot
    middle = min(_MIDDLE_BETS[public.round] * bet, behind)
    last = min(_LAST_BETS * bet, behind - middle)
    players, worth = count(place.rivals) + 1, 0.0
    for bucket in range(FINALS):
        from_bet = last * (players * place.share_if_called[bucket] - WHOLE)
        worth += ends[bucket] * max(place.pot * place.share[bucket] + from_bet, 0.0)
    return worth / WHOLE**2 + middle * (players * _mean(ends, place.share) - 1)


@inlined
def _chips_behind(place: Place, public: Public) -> float:
    """The most that can still be bet against the seat once it has called."""
    deepest = 0
    for seat in range(public.seats):
        if place.rivals >> seat & 1:
            deepest = max(deepest, public.stack[seat] + public.wager[seat] - public.price)
    return float(min(deepest, public.stack[public.to_act] - betting.to_call(public)))


@inlined
def _ramp(lead: float) -> float:
    return min(max(0.5 + lead / _CLOSE, 0.0), 1.0)
