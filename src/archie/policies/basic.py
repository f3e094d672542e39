"""The `basic` bot: draw values against what the draw counts show, pot odds and a few bluffs."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.cards.classes import CLASSES, picked, suit_class
from archie.cards.masks import count
from archie.game.engine import betting
from archie.game.engine.state import DRAWING, LAST_ROUND, Public
from archie.game.rules import Rules
from archie.kernel import inlined, subroutine
from archie.policies.menu import Menu, offer, offer_bets
from archie.values.disk_cache import disk_cached
from archie.values.draws import draw_values
from archie.values.field import field
from archie.values.outcomes import payoff_against

_READS = 4  # The opponent last stood pat, or drew one, two, or three or more.
# The part of all deals to open with, by the number of players still to act.
_OPENING = (0.3, 0.7, 0.45, 0.32, 0.25, 0.2, 0.17)


class Reads(NamedTuple):
    """Indexed by round, read, whether two more opponents are in, and class."""

    equity: NDArray[np.uint8]
    """In 255ths of the pot."""
    keep: NDArray[np.uint8]
    top: NDArray[np.uint8]
    """By class alone: the 255ths of all deals that are better."""


def reads(rules: Rules) -> Reads:
    return Reads(*_reads(rules))


@disk_cached
def _reads(rules: Rules) -> Reads:
    _, top, journeys = field(rules)
    shape = (4, _READS, 2, CLASSES)
    table = Reads(
        np.empty(shape, np.uint8), np.empty(shape, np.uint8), (255 * top).astype(np.uint8)
    )
    anyone = journeys.final_weights()
    for stage, read, crowd in np.ndindex(shape[:3]):
        if stage == 0 and read > 0:
            table.equity[0, read], table.keep[0, read] = table.equity[0, 0], table.keep[0, 0]
            continue
        # A trace of anyone stands in for a draw count that these rules never produce.
        ends = anyone / anyone.sum()
        if stage:
            ends += journeys.final_weights(np.minimum(journeys.drew[stage - 1], 3) == read)
        values = draw_values(payoff_against(rules, ends, *[anyone] * (2 * crowd)), 3 - stage)
        table.equity[stage, read, crowd] = (255 * values.value[-1]).round()
        table.keep[stage, read, crowd] = values.keep[-1]
    return table


@subroutine
def basic_moves(table: Reads, public: Public, hand: int, menu: Menu) -> None:
    index = suit_class(hand)
    read = _strongest_draw(public)
    opponents = count(public.live) - 1
    if public.phase == DRAWING:
        keep = table.keep[public.round, read, int(opponents > 2), index]
        offer(menu, hand ^ picked(hand, keep), 1.0)
        return
    opponents, equity = _opponents(public), basic_equity(table, public, hand)
    if public.round == 0 and not public.opened:
        fold, call, raise_ = _open(public, table.top[index] / 255)
    else:
        fold, call, raise_ = _bet(public, equity, opponents, read)
    offer_bets(menu, public, fold, call, raise_)


@subroutine
def basic_equity(table: Reads, public: Public, hand: int) -> float:
    index, read = suit_class(hand), _strongest_draw(public)
    alone = table.equity[public.round, read, 0, index] / 255
    crowded = table.equity[public.round, read, 1, index] / 255
    crowding = min(crowded / alone, 1.0) ** ((_opponents(public) - 1) / 2) if alone else 0.0
    return float(alone * crowding)


@inlined
def _opponents(public: Public) -> int:
    return count(public.live) - 1 if public.round else max(_entered(public), 1)


@subroutine
def _open(public: Public, top: float) -> tuple[float, float, float]:
    opening = _OPENING[count(public.waiting) - 1]
    if top < opening:
        return 0.0, 0.0, 1.0
    half_price = 2 * betting.to_call(public) <= public.big_blind
    return (0.0, 1.0, 0.0) if half_price and top < opening + 0.15 else (1.0, 0.0, 0.0)


@subroutine
def _bet(public: Public, equity: float, opponents: int, read: int) -> tuple[float, float, float]:
    owed, pot = betting.to_call(public), betting.pot(public)
    # Each bet and raise says that the opponent is nearer the top of what its draws show.
    pressure = _pressure(public)
    doubted = equity ** (1 + 0.45 * pressure)
    if doubted > 1.14 / (opponents + 1):
        return 0.0, 0.1 * (pressure < 2), 1 - 0.1 * (pressure < 2)
    if owed == 0:
        hopeless = public.round == LAST_ROUND and equity < 0.2
        drew_fewer = public.round > 0 and public.drew[public.round - 1, public.to_act] < read
        bluff = 0.3 / opponents**2 if read > 0 and (hopeless or drew_fewer) else 0.0
        return 0.0, 1 - bluff, bluff
    # Seeing the showdown usually costs more than this call.
    later = 0.35 * (LAST_ROUND - public.round) * max(public.big_bet, owed)
    later = min(later, public.stack[public.to_act] - owed)
    needed = (owed + later) / (pot + owed + later * (opponents + 1))
    return (0.0, 1.0, 0.0) if (equity + doubted) / 2 >= needed else (1.0, 0.0, 0.0)


@inlined
def _strongest_draw(public: Public) -> int:
    """The fewest cards that any opponent took on its latest draw."""
    fewest = _READS - 1
    for seat in range(public.seats):
        if seat != public.to_act and betting.is_live(public, seat):
            latest = _READS - 1
            for draw in range(3):
                if public.drew[draw, seat] >= 0:
                    latest = public.drew[draw, seat]
            fewest = min(fewest, latest)
    return fewest


@inlined
def _pressure(public: Public) -> float:
    """Opponents' bets and raises in this round, and a part of those in the round before."""
    pressure = 0.0
    for seat in range(public.seats):
        if seat != public.to_act and betting.is_live(public, seat):
            pressure += public.raises[public.round, seat]
            if public.round > 0:
                pressure += 0.3 * public.raises[public.round - 1, seat]
    # The range behind the first round's values has already chosen to play.
    return max(pressure - 1, 0.0) if public.round == 0 else pressure


@inlined
def _entered(public: Public) -> int:
    """How many opponents have stayed in by choice."""
    entered = 0
    for seat in range(public.seats):
        if seat != public.to_act and betting.is_live(public, seat) and public.acted_at[seat] >= 0:
            entered += 1
    return entered
