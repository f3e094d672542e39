"""Lines of play on their way to a node: the public state, and each player's range."""

from typing import Any, NamedTuple, Protocol

import numpy as np

from archie.arrays import Float32s, Ints, Records, record_type
from archie.cards.masks import count
from archie.cards.randomness import scramble
from archie.cfr import graph, transitions
from archie.cfr.graph import Node
from archie.cfr.model import Model
from archie.cfr.regrets import divide_range
from archie.cfr.rows import Space
from archie.cfr.vectors import add, assign
from archie.game.engine import betting, state, turns
from archie.game.engine.state import CALL, DEALING, DRAWING, FOLD, PUBLIC, Public
from archie.kernel import kernel, subroutine
from archie.policies.situation import NOWHERE, SIGNALS, stage_of
from archie.policies.strategy import BETS, PLANS


class Arrival(Protocol):
    public: Public
    ranges: Float32s  # By seat.
    traffic: float
    kind: int  # Only lines of one kind may share a node.
    rank: int  # Rises with every action, and is the same within a kind.
    source: int  # The situation that plays this line so far.
    parent: int
    signal: int


class PreviousStrategy(NamedTuple):
    """The play so far, which tells where the traffic and the hands go."""

    child: Ints
    start: Ints
    width: Ints
    """By round."""
    weights: Float32s
    """From each situation's start: a row of buckets for each action."""
    bucket: Ints
    """By round: the bucket of these rows that each of the model's falls in."""
    tremble: float = 0.0


def arrival_type(seats: int, width: int) -> np.dtype[np.void]:
    arrays: dict[str, Any] = {"public": (PUBLIC, ()), "ranges": (np.float32, (seats, width))}
    return record_type(Arrival, traffic=(np.float64, ()), **arrays)


@kernel
def deal(arrivals: Records, model: Model) -> None:
    root: Arrival = arrivals[0]
    turns.post_blinds(root.public, False, 0)
    turns.pass_the_bet(root.public)
    root.traffic = 1
    for seat in range(root.public.seats):
        assign(root.ranges[seat, : len(model.dealt)], 1.0, model.dealt)


@kernel(fastmath=True)
def expand(
    heads: Records,
    nodes: Records,
    previous: PreviousStrategy,
    model: Model,
    space: Space,
    most_bets: int,
    wander: Float32s,
    after: Records,
) -> int:
    """Describe each head as a node, and list the lines that leave it. Returns their number."""
    filled = 0
    for index in range(len(heads)):
        head: Arrival = heads[index]
        node: Node = nodes[index]
        _describe(head, model, node)
        if node.role == graph.CHECKS_DOWN:
            node.child[:] = graph.ILLEGAL
            continue
        _recall(head.source, previous, node, space)
        divide_range(head.ranges[head.public.to_act, : node.width], node, space, previous.tremble)
        for signal in range(SIGNALS):
            after[filled] = heads[index]
            line: Arrival = after[filled]
            _play(line.public, signal, most_bets, node)
            if node.child[signal] > 0:
                held = line.ranges[head.public.to_act, : node.width]
                played = transitions.range_after(
                    model, node.stage, signal, space.by_action, space.cards, held
                )
                line.traffic *= played + wander[node.actor] * (1 - played)
                line.parent, line.signal = index, signal
                _classify(line, previous)
                filled += 1
    return filled


@subroutine
def _describe(head: Arrival, model: Model, node: Node) -> None:
    public = head.public
    node.stage, node.seat, node.width = stage_of(public), public.to_act, model.widths[public.round]
    node.branch = _branch(public) if node.stage else 0
    node.actor = count(public.live & (1 << public.to_act) - 1)
    node.pot = betting.pot(public) / public.small_bet
    node.traffic, node.source = head.traffic, head.source
    node.child[:] = 1
    for seat in range(public.seats):
        if betting.is_live(public, seat):
            is_in = (
                node.stage > 0
                or public.acted_at[seat] >= 0
                or seat <= public.big_blind_seat
                or not public.price
            )
            owed = (public.price - public.wager[seat]) / public.small_bet
            node.owed[node.players] = owed if is_in else -1
            node.players += 1


@subroutine
def _recall(source: int, previous: PreviousStrategy, node: Node, space: Space) -> None:
    """Put each action's weight in `space.policy`, and their sums in `space.row`.

    Where the previous strategy has no play, every hand takes every action alike.
    """
    stage = node.stage // 2
    space.row[:] = 1e-30
    for action in range(PLANS if node.stage % 2 else BETS):
        weights = space.policy[action, : node.width]
        weights[:] = 1
        if source != NOWHERE:
            start = previous.start[source] + action * previous.width[stage]
            for bucket in range(node.width):
                weights[bucket] = previous.weights[start + previous.bucket[stage, bucket]]
        add(space.row[: node.width], 1.0, weights)


@subroutine
def _play(public: Public, signal: int, most_bets: int, node: Node) -> None:
    """Set the signal's cost, and its child: 1 for now, if it leads to another node."""
    if public.phase == DRAWING:
        turns.declare(public, signal)
        if public.phase == DEALING:
            turns.resume_betting(public)
    else:
        raise_to = betting.raise_range(public)[0] if public.bets[public.round] < most_bets else 0
        legal = (betting.to_call(public) > 0, betting.may_call(public), raise_to > 0)
        if signal >= BETS or not legal[signal]:
            node.child[signal] = graph.ILLEGAL
            return
        before = betting.pot(public)
        betting.bet(public, (FOLD, CALL, raise_to)[signal])
        # An uncalled bet stays in this pot, where its owner wins it back.
        node.cost[signal] = (betting.pot(public) - before) / public.small_bet
        turns.pass_the_bet(public)
    ending = graph.UNCONTESTED if count(public.live) == 1 else graph.SHOWDOWN
    node.child[signal] = ending if public.phase == state.SHOWDOWN else 1


@subroutine
def _classify(line: Arrival, previous: PreviousStrategy) -> None:
    """Lines of a kind have the same moves ahead of them, at the same prices."""
    public, stage = line.public, stage_of(line.public)
    bets = 0 if stage % 2 else public.bets[public.round]
    line.rank = 100 * stage + 10 * bets + 9 - count(public.waiting)
    line.kind = scramble(line.rank, _branch(public) if stage else -public.live)
    for seat in range(public.seats):
        if betting.is_live(public, seat):
            turn = 2 * (seat == public.to_act) + (public.waiting >> seat & 1)
            line.kind = scramble(line.kind, 4 * public.wager[seat] + turn)
    if line.source != NOWHERE:
        ahead = previous.child[line.source, line.signal]
        known = ahead > 0 and previous.start[line.source + ahead] != NOWHERE
        line.source = line.source + ahead if known else NOWHERE


@subroutine
def _branch(public: Public) -> int:
    """How the first round ended. Branches never join again, so they can be swept apart."""
    if public.seats == 2:
        return 2 * min(int(public.bets[0]), 4) + int(public.aggressor[0] == 0)
    players = 0
    for seat in range(public.seats):
        players += betting.is_live(public, seat) or public.drew[0, seat] >= 0
    return 2 * min(int(public.bets[0]), 3) + (players > 2)
