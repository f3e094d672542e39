"""Lines of play on their way to a node, found by playing the engine with the real stacks."""

from typing import Any, NamedTuple, Protocol

import numpy as np

from archie.arrays import AnyRecords, Float32s, Ints, record_type
from archie.cards.masks import count
from archie.cards.randomness import scramble
from archie.cfr.graph import ILLEGAL, UNCONTESTED, Node
from archie.cfr.model import TRAITS
from archie.cfr.regrets import at_stake
from archie.game.engine import betting, pots, turns
from archie.game.engine.state import (
    BETTING,
    CALL,
    DEALING,
    DRAWING,
    FIXED_LIMIT,
    FOLD,
    LAST_ROUND,
    MAX_SEATS,
    NOBODY,
    RAISED,
    SHOWDOWN,
    Public,
)
from archie.kernel import inlined, subroutine
from archie.policies.menu import ALL_IN, NO_BET, POT_SIZED, bet_for, covered, signal_for
from archie.policies.situation import SIGNALS, stage_of

# Distances are in parts of the pot: for a pot e times the size, for one card more drawn, and
# between no chips behind and very many.
_POT_DISTANCE, _DRAW_DISTANCE, _STACK_DISTANCE = 0.15, 0.1, 0.1


class Design(NamedTuple):
    """How a graph is laid out. Traffic is a part of all the hands that come to its root."""

    tolerance: float
    """How much a node may lose by standing for unlike lines. Less gives more nodes."""
    least_traffic: float
    """With less, nobody raises, and once the bets are level the hand is checked down."""
    own_traffic: tuple[float, float]
    """With this much, a line has a node to itself: in the root's betting round, and in its draw."""
    wander: tuple[float, float]
    """Traffic takes every action this often, so that rare lines have nodes too."""
    crowd_bets: tuple[int, int] = (99, 99)
    """The most bets in a later round, with three players and with more."""
    overbet: float = 4.0
    """The most pots that a player moves all-in for, unless it really happens."""
    made: int = 0
    """A raise that the root must have, in place of the usual size nearest to it."""
    is_table: bool = False
    """A table is looked up by seat, and is cut in branches."""


class Line(Protocol):
    parent: int
    signal: int
    rank: int  # Rises with every action, and is the same within a kind.
    kind: int  # Only lines of one kind may share a node.
    is_own: int
    traffic: float
    stake: float  # Its traffic times the chips that it is played for.
    setting: Float32s  # The pot, and each player's draw and stack, as distances.
    node: int


_FIELDS: dict[str, Any] = {"traffic": (np.float64, ()), "stake": (np.float64, ())}
LINE = record_type(Line, setting=(np.float32, TRAITS), **_FIELDS)


@inlined
def big_bet(public: Public) -> int:
    """`Rules.cost_unit`."""
    return public.big_bet if public.betting == FIXED_LIMIT else 2 * public.unit


@inlined
def _move_for(public: Public, signal: int, made: int) -> int:
    """The bet that sends a signal, less any chips that nobody could call; or `NO_BET`."""
    move = made if made and signal == signal_for(public, made) else bet_for(public, signal)
    return min(move, max(covered(public), betting.raise_range(public)[0]))


@subroutine
def play(public: Public, signal: int, made: int) -> None:
    """An uncalled bet stays in the pot, where its owner wins it back."""
    if public.phase == DRAWING:
        turns.declare(public, signal)
        if public.phase == DEALING:
            turns.resume_betting(public)
    else:
        betting.bet(public, _move_for(public, signal, made))
        seat, chips = turns.pass_the_bet(public)
        if seat != NOBODY:
            public.paid[seat] += chips
            public.stack[seat] -= chips


@subroutine
def describe(public: Public, root: Public, design: Design, node: Node) -> bool:
    """Give a node its place in the hand, and its signals' costs. Returns whether it has any."""
    is_over, unit = public.phase == SHOWDOWN, big_bet(public)
    node.stage = 2 * LAST_ROUND if is_over else stage_of(public)
    node.seat, node.players = max(public.to_act, 0), count(public.live)
    node.actor = count(public.live & (1 << node.seat) - 1)
    is_level, player = True, 0
    for seat in range(public.seats):
        if betting.is_live(public, seat):
            is_level &= public.wager[seat] == public.price or not public.stack[seat]
            node.short[player] = 0 if public.stack[seat] else _beyond(public, seat) / unit
            player += 1
    node.is_rare = node.traffic < design.least_traffic and not node.is_own
    # The first player in, unless a blind, raises or folds. A limp would be made only as a trap,
    # for next to nothing, and everyone would then take real limpers for monsters.
    is_first_in = public.phase == BETTING and not public.opened and not public.wager[node.seat]
    must_raise = is_first_in and public.price > 0 and bet_for(public, RAISED) != NO_BET
    node.may_limp = node.is_rare or not must_raise
    node.child[:] = ILLEGAL
    if is_over or (node.is_rare and is_level):
        return False
    made = design.made * (public.turns == root.turns)
    for signal in range(SIGNALS):
        move = NO_BET if public.phase == DRAWING else _move_for(public, signal, made)
        if public.phase == DRAWING:
            node.child[signal] = 0
        elif move == FOLD:
            node.child[signal] = UNCONTESTED if node.players == 2 else 0
        elif move == CALL or (move > CALL and _is_laid_out(public, root, signal, design, node)):
            wager = max(move, public.price) - public.wager[node.seat]
            node.child[signal], node.cost[signal] = 0, min(wager, public.stack[node.seat]) / unit
    return True


@inlined
def _is_laid_out(public: Public, root: Public, signal: int, design: Design, node: Node) -> bool:
    """Each raise multiplies the graph, so a line that is only looked ahead at has few."""
    if public.turns == root.turns and design.made and signal == signal_for(public, design.made):
        return True
    is_crowded = node.players > 2 and public.round > root.round
    is_capped = public.bets[public.round] >= design.crowd_bets[int(node.players > 3)]
    if node.is_rare or (is_crowded and is_capped):
        return signal == RAISED and not betting.may_call(public)
    if signal == ALL_IN:
        pot = betting.pot(public) + betting.to_call(public)
        return bool(_move_for(public, signal, 0) - public.price <= design.overbet * pot)
    return bool(signal != RAISED or node.is_own or bet_for(public, POT_SIZED) == NO_BET)


@inlined
def _beyond(public: Public, seat: int) -> int:
    chips = 0
    for other in range(public.seats):
        chips += max(pots.staked(public, other) - pots.staked(public, seat), 0)
    return chips


@subroutine
def classify(public: Public, marked: Ints, design: Design, node: Node, line: Line) -> None:
    """Lines of a kind have the same moves ahead of them, at much the same prices.

    `public` is the table after the line, and `marked` is alike for seats that play alike.
    """
    stage = 2 * LAST_ROUND + 1 if public.phase == SHOWDOWN else stage_of(public)
    raises, pot = 0, betting.pot(public)
    for seat in range(public.seats if public.phase == BETTING else 0):
        raises += public.raises[public.round, seat]
    branch = node.branch or (_branch(public) if design.is_table and stage else 0)
    line.rank = ((8 * branch + stage) * 1024 + raises) * 8 + 7 - count(public.waiting)
    by_seat = design.is_table and not stage and line.traffic >= design.least_traffic
    line.kind = scramble(line.rank, public.live * by_seat)
    line.stake = line.traffic * at_stake(pot / big_bet(public))
    line.setting[0], place = _POT_DISTANCE * np.log(pot / big_bet(public)), 1
    unit = big_bet(public) if public.betting == FIXED_LIMIT else pot
    for seat in range(public.seats):
        if betting.is_live(public, seat):
            owed = min(public.price - public.wager[seat], public.stack[seat])
            turn = 2 * (seat == public.to_act) + (public.waiting >> seat & 1)
            turn = 4 * turn + 2 * (public.stack[seat] == owed) + (public.stack[seat] == 0)
            price = round(6 * np.log2(1 + owed / unit))
            line.kind = scramble(line.kind, 4096 * price + 16 * marked[seat] + turn)
            drew = 0
            for draw in range(3):
                drew = public.drew[draw, seat] if public.drew[draw, seat] >= 0 else drew
            line.setting[place] = _DRAW_DISTANCE * min(drew, 3)
            line.setting[place + MAX_SEATS] = _STACK_DISTANCE * (
                1 - pot / (pot + public.stack[seat])
            )
            place += 1


@subroutine
def _branch(public: Public) -> int:
    """How the first round ended. Branches never join again, so they can be swept apart."""
    if public.seats == 2:
        return 1 + 2 * min(int(public.bets[0]), 4) + int(public.aggressor[0] == 0)
    return 1 + 2 * min(int(public.bets[0]), 3) + (count(public.live) > 2)


@inlined
def branch_of(line: Line) -> int:
    return line.rank // (8 * 1024 * 8)


def raw(records: AnyRecords) -> AnyRecords:
    """NumPy copies plain bytes many times faster than it copies fields."""
    return records.view(f"V{records.itemsize}")
