"""Styles and locks: what a marked player does, whatever the solve would have it do."""

from typing import NamedTuple

import numpy as np

from archie.arrays import Float32s, Ints
from archie.cfr.graph import Graph, Node, Space, round_of, signal_of
from archie.cfr.model import CHIEF_TRAITS, Model
from archie.cfr.vectors import fill, times
from archie.game.engine.state import CALLED, FOLDED, LAST_ROUND, MAX_SEATS, RAISED
from archie.kernel import inlined, subroutine
from archie.kernel.lanes import LANES, Row, larger, load, row, smaller, store
from archie.policies.situation import SIGNALS
from archie.policies.styles import strayed


class Constraints(NamedTuple):
    style: Ints
    """By seat."""
    missed: Float32s
    """By round and bucket: the part that qualifies for nothing."""
    spot: Ints
    """By lock. Where two cover a hand, the later one holds."""
    locked: Float32s
    """By lock and bucket: 1 or 0."""
    mix: Float32s
    """By lock: the chances to fold, call and raise, or of each signal of a draw."""


UNMARKED = Constraints(
    np.zeros(MAX_SEATS, np.int64),
    np.zeros((0, 0), np.float32),
    np.zeros(0, np.int64),
    *np.zeros((2, 0, 0), np.float32),
)


@inlined
def spot_of(seat: int, stage: int, facing_bet: bool) -> int:
    return 16 * seat + 2 * stage + (facing_bet and stage % 2 == 0)


@subroutine
def constrain(graph: Graph, node: Node, model: Model, marks: Constraints, space: Space) -> None:
    """Change `space.policy` into the actor's. Among sizes of a raise, or plans of a draw, it
    keeps its proportions."""
    policy, strength, width = row(space.policy, 0), row(space.spare[0], 0), node.width
    sound, wanted = row(space.spare[1], 0), row(space.spare[2], 0)
    _weigh_hands(graph, node, model, strength, sound)
    for at in range(0, width, LANES):
        fill(sound, 0, SIGNALS * LANES)
        for action in range(node.actions):
            kind = _kind(node, action) * LANES
            store(sound, kind, load(sound, kind) + load(policy, action * width + at))
        weak = node.habits.weak > load(strength, at)
        _restyle(node, sound, weak, load(row(marks.missed[node.stage // 2], 0), at), wanted)
        for lock in range(len(marks.spot)):
            if marks.spot[lock] == node.spot:
                held = load(row(marks.locked[lock], 0), at)
                for signal in range(SIGNALS):
                    free = (1 - held) * load(wanted, signal * LANES)
                    store(wanted, signal * LANES, free + held * marks.mix[lock, signal])
        for kind in (FOLDED * LANES, RAISED * LANES):
            # A bet that cannot be made is a check or a call.
            if node.stage % 2 == 0 and not sound[kind]:
                store(wanted, CALLED * LANES, load(wanted, CALLED * LANES) + load(wanted, kind))
        for action in range(node.actions):
            kind, cell = _kind(node, action) * LANES, action * width + at
            part = load(policy, cell) / larger(load(sound, kind), 1e-37)
            store(policy, cell, part * load(wanted, kind))


@inlined
def _kind(node: Node, action: int) -> int:
    return signal_of(node, action) if node.stage % 2 else min(action, RAISED)


@inlined
def _weigh_hands(graph: Graph, node: Node, model: Model, strength: Row, share: Row) -> None:
    """Each bucket's share against its toughest opponent, as a part of an even one."""
    by_trait = row(model.share_by_trait[round_of(node, node.actor)], 0)
    fill(strength, 2, node.width)
    for player in range(node.players):
        if player != node.actor:
            times(row(graph.cells, node.held[player]), CHIEF_TRAITS, by_trait, share, node.width)
            for at in range(0, node.width, LANES):
                store(strength, at, smaller(load(strength, at), 2 * load(share, at)))


@inlined
def _restyle(node: Node, sound: Row, weak: Row, missed: Row, wanted: Row) -> None:
    for kind in range(0, SIGNALS * LANES, LANES):
        store(wanted, kind, load(sound, kind))
    first, second = load(sound, 0), load(sound, LANES)
    if node.stage % 2:
        snow = first * missed * node.habits.honest
        store(wanted, 0, first - snow)
        store(wanted, LANES, second + snow)
        return
    missed = missed * int(node.stage == 2 * LAST_ROUND)
    fold, call, raise_ = strayed(node.habits, first, second, load(sound, 2 * LANES), weak, missed)
    store(wanted, 0, fold)
    store(wanted, LANES, call)
    store(wanted, 2 * LANES, raise_)
