"""Walk the solver through Archie: the engine plays the public side, and the model the cards."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.bots.situation import LEVELS, refine
from archie.bots.strategy import PLAN_DRAWS, PLANS
from archie.cards.luck import scramble
from archie.cards.masks import count
from archie.game import betting, turns
from archie.game.state import CALL, DEALING, DRAWING, FOLD, SHOWDOWN, Ints, Public
from archie.kernel import inlined, kernel, subroutine
from archie.solver import cfr
from archie.solver.cfr import Line, Tuning, Turn
from archie.solver.model import Model
from archie.solver.nodes import Nodes, Singles, find
from archie.study.outcomes import pot_shares

MOST_BETS = 5
"""Where the rules allow more raises than this, training does not."""
FOLDS, CALLS, RAISES = range(3)
KEY, PARENT, ROUND, DRAWS = range(4)


class Walker(NamedTuple):
    """One thread's working space."""

    line: Line
    tables: NDArray[np.void]
    """The public state at the start of a hand, and the one in play."""
    trail: Ints
    """By turn: the draw that it belongs to or -1, and the chips that it cost."""
    by_row: Singles
    scratch: Singles
    wanted: Ints
    """Situations that should get a node: `KEY`, `PARENT` (-1 for none), `ROUND` and `DRAWS`."""
    tally: NDArray[np.float64]
    """The number of `wanted` rows filled, and the learners' summed values, in small bets."""


class Growth(NamedTuple):
    traffic: Singles
    """How much play has reached each situation that has no node yet, by a hash of its key."""
    threshold: float


@kernel(fastmath=True)
def walk_lines(
    nodes: Nodes,
    model: Model,
    walker: Walker,
    growth: Growth,
    tuning: Tuning,
    responding: bool,
    key: int,
    lines: int,
) -> None:
    """Train on `lines` lines. When `responding`, one seat at a time learns against fixed play."""
    for number in range(lines):
        walker.tables[1] = walker.tables[0]
        public: Public = walker.tables[1]
        learners = 1 << number % public.seats if responding else (1 << public.seats) - 1
        depth, pot = _descend(nodes, model, walker, growth, tuning, learners, scramble(key, number))
        if depth:
            _settle(model, walker, public, learners, pot / public.small_bet)
            _climb(nodes, model, walker, tuning, learners, depth)


@inlined
def most_bets(public: Public) -> int:
    return min(public.cap, MOST_BETS) if public.cap and not public.cap_lifts else MOST_BETS


@subroutine
def _descend(
    nodes: Nodes,
    model: Model,
    walker: Walker,
    growth: Growth,
    tuning: Tuning,
    learners: int,
    key: int,
) -> tuple[int, int]:
    """Returns the number of turns and the pot, or zeros if the line reached a situation with no node at all."""
    line = walker.line
    public: Public = walker.tables[1]
    turns.post_blinds(public, False, 0)
    turns.pass_the_bet(public)
    line.likelihood[:] = 1
    for seat in range(public.seats):
        _scaled(model.dealt, 1.0, line.ranges[seat])
    depth = pot = 0
    while public.phase != SHOWDOWN:
        turn: Turn = line.turns[depth]
        turn.node = _node(nodes, walker, growth, public)
        if turn.node < 0:
            return 0, 0
        _describe(public, turn)
        seat, drawing = turn.seat, public.phase == DRAWING
        signal = cfr.decide(nodes, line, depth, learners >> seat & 1 == 1, tuning, key)
        walker.trail[depth, 0] = public.round if drawing else -1
        if drawing:
            _draw_range(model, walker, public.round, signal, line.ranges[seat])
            turns.declare(public, signal)
            if public.phase == DEALING:
                turns.resume_betting(public)
        else:
            taking = line.by_action[signal, : nodes.width[turn.node]]
            _scaled(taking, 1 / _total(taking), line.ranges[seat])
            before = public.stack[seat]
            betting.bet(public, (FOLD, CALL, betting.raise_range(public)[0])[signal])
            walker.trail[depth, 1] = before - public.stack[seat]
            # An uncalled bet stays in the pot here, where its owner wins it back.
            pot = betting.pot(public)
            turns.pass_the_bet(public)
        depth += 1
    return depth, pot


@subroutine
def _node(nodes: Nodes, walker: Walker, growth: Growth, public: Public) -> int:
    """The finest node that fits. Asks for a finer one once enough play has needed it."""
    node, key = -1, 0
    for level in range(LEVELS):
        key = refine(public, key, level, most_bets(public))
        finer = find(nodes, key)
        if finer < 0:
            slot = key >> 1 & len(growth.traffic) - 1
            growth.traffic[slot] += min(cfr.others_likelihood(walker.line, public.to_act), 1.0)
            filled = int(walker.tally[0])
            if (node < 0 or growth.traffic[slot] > growth.threshold) and filled < len(
                walker.wanted
            ):
                wanted = walker.wanted[filled]
                wanted[KEY], wanted[PARENT] = key, node
                wanted[ROUND], wanted[DRAWS] = public.round, public.phase == DRAWING
                walker.tally[0] += 1
            break
        node = finer
    return node


@inlined
def _describe(public: Public, turn: Turn) -> None:
    turn.seat, turn.live = public.to_act, public.live
    others = public.live ^ 1 << public.to_act
    turn.rival = turns.first_seat(others) if count(others) == 1 else -1
    for action in range(PLANS):
        turn.signal_of[action] = PLAN_DRAWS[action] if public.phase == DRAWING else action
    if public.phase == DRAWING:
        turn.legal, turn.uncertain = (1 << PLANS) - 1, (2 << PLAN_DRAWS[-1]) - 1
    else:
        may_raise = betting.raise_range(public)[0] > 0 and public.bets[public.round] < MOST_BETS
        turn.uncertain = betting.may_call(public) << CALLS | may_raise << RAISES
        turn.legal = turn.uncertain | (betting.to_call(public) > 0) << FOLDS


@subroutine
def _draw_range(model: Model, walker: Walker, draw: int, drawn: int, held: Singles) -> None:
    """The range after drawing this many cards."""
    first, last = model.first_row[draw, drawn], model.first_row[draw, drawn + 1]
    walker.by_row[first:last] = 0
    for plan in range(PLANS):
        if PLAN_DRAWS[plan] == drawn:
            rows, taking = model.row[draw, plan], walker.line.by_action[plan]
            for bucket in range(model.widths[draw]):
                walker.by_row[rows[bucket]] += taking[bucket]
    scale = np.float32(1) / _total(walker.by_row[first:last])
    held[:] = 0
    for row in range(first, last):
        start, stop = model.span[row, 0], model.span[row, 1]
        mass, odds, reached = (
            scale * walker.by_row[row],
            model.odds[row, start:stop],
            held[start:stop],
        )
        for bucket in range(len(odds)):
            reached[bucket] += mass * odds[bucket]


@subroutine
def _draw_values(model: Model, walker: Walker, draw: int, drawn: int, after: Singles) -> None:
    """The value of each plan that draws this many cards, given the values `after` the draw."""
    for row in range(model.first_row[draw, drawn], model.first_row[draw, drawn + 1]):
        start, stop = model.span[row, 0], model.span[row, 1]
        odds, values, mean = model.odds[row, start:stop], after[start:stop], np.float32(0)
        for bucket in range(len(odds)):
            mean += odds[bucket] * values[bucket]
        walker.by_row[row] = mean
    for plan in range(PLANS):
        if PLAN_DRAWS[plan] == drawn:
            rows, value = model.row[draw, plan], walker.line.by_action[plan]
            for bucket in range(model.widths[draw]):
                value[bucket] = walker.by_row[rows[bucket]]


@subroutine
def _settle(model: Model, walker: Walker, public: Public, learners: int, pot: float) -> None:
    line = walker.line
    for seat in range(public.seats):
        values, opponents = line.values[seat], public.live ^ 1 << seat
        values[:] = pot if opponents == 0 else 0
        if opponents and betting.is_live(public, seat) and learners >> seat & 1:
            pot_shares(model.contests, line.ranges, opponents, walker.scratch, values)
            _scaled(values, pot, values)


@subroutine
def _climb(
    nodes: Nodes, model: Model, walker: Walker, tuning: Tuning, learners: int, turns: int
) -> None:
    line = walker.line
    public: Public = walker.tables[1]
    known = (1 << public.seats) - 1
    for depth in range(turns - 1, -1, -1):
        turn: Turn = line.turns[depth]
        values, draw = line.values[turn.seat], walker.trail[depth, 0]
        if learners >> turn.seat & 1 and draw >= 0:
            _draw_values(model, walker, draw, turn.signal, values)
        elif learners >> turn.seat & 1:
            cost, value = (
                np.float32(walker.trail[depth, 1] / public.small_bet),
                line.by_action[turn.signal],
            )
            for bucket in range(nodes.width[turn.node]):
                value[bucket] = values[bucket] - cost
        known = cfr.learn(nodes, line, depth, learners, known, tuning)
    for seat in range(public.seats):
        if learners >> seat & 1:
            for bucket in range(len(model.dealt)):
                walker.tally[1] += model.dealt[bucket] * line.values[seat, bucket]


@inlined
def _total(values: Singles) -> np.float32:
    total = np.float32(0)
    for index in range(len(values)):
        total += values[index]
    return total


@inlined
def _scaled(values: Singles, scale: float, into: Singles) -> None:
    for index in range(len(values)):
        into[index] = values[index] * np.float32(scale)
