"""What a strategy remembers of the public state, as a key at each of four levels of detail.

Each level's key includes the one before, so situations form a tree: a strategy keeps fine detail
where play often goes, and falls back to a coarser key elsewhere. Keys count chips in bets and seats
from the button, so one strategy serves any stakes and any smaller table.
Stored strategies depend on these keys: changing one needs a new format version.
"""

import numpy as np
from numpy.typing import NDArray

from archie.cards.luck import scramble
from archie.cards.masks import count
from archie.game import betting
from archie.game.state import DRAWING, NOBODY, Public
from archie.kernel import inlined, subroutine

LEVELS = 4
_NOT_YET = 5  # In place of a draw count.


@subroutine
def refine(public: Public, key: int, level: int, most_bets: int) -> int:
    """The key at `level`, given the one before it (0 at first). It is never 0."""
    if level == 0:
        key = scramble(key, _outline(public, most_bets))
    elif level == 1:
        key = scramble(key, _story(public))
    else:
        since = max(public.round - 1, 0) if level == 2 else 0
        key = scramble(key, betting.pot(public) // public.small_bet)
        for seat in range(public.seats):
            if betting.is_live(public, seat):
                key = scramble(key, _record(public, seat, since))
    return key | 1


@inlined
def slot_of(keys: NDArray[np.int64], key: int) -> int:
    """Where `key` is in an open hash table, or the empty slot where it belongs."""
    slot = key >> 1 & len(keys) - 1
    while keys[slot] != key and keys[slot] != 0:
        slot = slot + 1 & len(keys) - 1
    return slot


@inlined
def _outline(public: Public, most_bets: int) -> int:
    """The stage, the position, the price and the strongest draw against me."""
    seat, drawing = public.to_act, public.phase == DRAWING
    behind = count(public.live >> seat) - 1
    key = _add(2 * public.round + drawing, min(behind, 1))
    if public.round == 0 and not drawing:
        unheard = 0
        for other in range(public.seats):
            unheard += betting.is_live(public, other) and public.acted_at[other] < 0
        key = _add(_add(key, min(unheard, 6)), min(count(public.live) - unheard, 3))
    else:
        key = _add(_add(key, min(count(public.live) - 1, 3)), _fewest(public, public.round - 1))
    if drawing:
        return _add(key, _fewest(public, public.round))
    owed = (betting.to_call(public) + betting.bet_size(public) - 1) // betting.bet_size(public)
    return _add(_add(key, min(public.bets[public.round], most_bets)), min(owed, 2))


@inlined
def _story(public: Public) -> int:
    """My own last draw, the size of the pot, who has been betting and who is still to act."""
    seat, drawing = public.to_act, public.phase == DRAWING
    last_round = public.round if drawing else public.round - 1
    size = 2 * np.log2(betting.pot(public) / public.small_bet)
    key = _add(min(_drew(public, public.round - 1, seat), 3), int(size))
    key = _add(_add(key, min(count(public.waiting), 3)), count(public.live))
    if last_round >= 0:
        key = _add(key, _relation(seat, public.aggressor[last_round]))
    bettor = public.aggressor[public.round]
    if bettor != NOBODY:
        key = _add(key, min(_drew(public, public.round - 1, bettor), 3))
    return key


@inlined
def _record(public: Public, seat: int, since: int) -> int:
    """What one seat has done from betting round `since`, and in the draw before it."""
    key = _add(int(seat == public.to_act), public.waiting >> seat & 1)
    if since == 0:
        blind = seat <= public.big_blind_seat or public.seats == 2
        key = _add(
            key, int(seat == public.big_blind_seat) if blind else min(public.seats - seat, 4) + 1
        )
    for stage in range(since, public.round + 1):
        key = _add(key, min(public.raises[stage, seat], 3) + 4 * (public.aggressor[stage] == seat))
    for draw in range(since - 1, min(public.round + 1, 3)):
        key = _add(key, _drew(public, draw, seat))
    return key


@inlined
def _fewest(public: Public, draw: int) -> int:
    fewest = _NOT_YET
    for seat in range(public.seats):
        if seat != public.to_act and betting.is_live(public, seat):
            drew = _drew(public, draw, seat)
            fewest = min(fewest, drew if drew == _NOT_YET else min(drew, 3))
    return fewest


@inlined
def _drew(public: Public, draw: int, seat: int) -> int:
    """Five cards are read as four."""
    if draw < 0 or public.drew[draw, seat] < 0:
        return _NOT_YET
    return min(int(public.drew[draw, seat]), 4)


@inlined
def _relation(seat: int, other: int) -> int:
    return 0 if other == NOBODY else 1 if other == seat else 2 if other < seat else 3


@inlined
def _add(key: int, fact: int) -> int:
    return 32 * key + fact
