"""Train the coarse heads-up strategy that the solver is measured against.

This is the textbook design: Monte Carlo CFR on real cards, one hand at a time, with probing (follow
one action, and price each other by a single rollout). It has 256 buckets, and remembers the pot,
the last aggressor and the latest draw counts.

    python -m benchmarks.coarse coarse.npz [MINUTES]
"""

import sys
import time
from pathlib import Path

import numpy as np
from numba import njit

from archie import Rules
from archie.bots.situation import refine, slot_of
from archie.bots.strategy import BETS, PLANS
from archie.bots.strategy_file import Origin, Strategy
from archie.cards.classes import picked, suit_class
from archie.cards.luck import scramble, uniform
from archie.game import betting, engine
from archie.game.state import CALL, DRAWING, FOLD, HIDDEN, PUBLIC, new_public
from archie.kernel import subroutine
from archie.solver import nodes
from archie.solver.buckets import make_buckets
from archie.solver.lines import MOST_BETS
from archie.solver.tables import to_tables

EXPLORE = 0.1
START, PLAYING, PROBING = range(3)


@subroutine
def look_up(table, buckets, widths, public, hand, chances, moves):
    """Fill in the current strategy. Returns the node and the cell of its first action."""
    drawing = public.phase == DRAWING
    outline = refine(public, 0, 0, MOST_BETS)
    key = refine(public, outline, 1, MOST_BETS)
    node = nodes.find(table, key)
    if node < 0:
        node = nodes.add(table, key, PLANS if drawing else BETS, widths[public.round])
        slot = slot_of(table.keys, outline)
        if table.keys[slot] == 0:
            table.keys[slot], table.node_at[slot] = outline, node
    index = suit_class(hand)
    cell = table.start[node] + buckets.bucket[public.round, index]
    chances[:] = 0
    if drawing:
        for plan in range(PLANS):
            moves[plan] = hand ^ picked(hand, buckets.keep[public.round, plan, index])
            chances[plan] = 1
    else:
        moves[0], moves[1], moves[2] = FOLD, CALL, betting.raise_range(public)[0]
        chances[0], chances[1] = betting.to_call(public) > 0, 1
        chances[2] = moves[2] > 0 and public.bets[public.round] < MOST_BETS
    total = 0.0
    for action in range(PLANS):
        if chances[action]:
            chances[action] = max(table.regret[cell + action * table.width[node]], 1e-9)
            total += chances[action]
    for action in range(PLANS):
        chances[action] /= total
    return node, cell


@subroutine
def sample(chances, roll):
    chosen = 0
    for action in range(PLANS):
        if chances[action] > 0 and roll >= 0:
            chosen = action
        roll -= chances[action]
    return chosen


@subroutine
def probe(table, buckets, widths, publics, hiddens, move, key, chances, moves):
    """What the seat to act ends with after `move`, if both players then follow the strategy."""
    publics[PROBING], hiddens[PROBING] = publics[PLAYING], hiddens[PLAYING]
    public, hidden = publics[PROBING], hiddens[PROBING]
    seat, turn = public.to_act, 0
    engine.step(public, hidden, move)
    while not engine.is_over(public):
        look_up(table, buckets, widths, public, hidden.hand[public.to_act], chances, moves)
        engine.step(public, hidden, moves[sample(chances, uniform(key, turn))])
        turn += 1
    return public.stack[seat]


@njit(_nrt=False)
def train(table, buckets, widths, publics, hiddens, chances, moves, values, first, last):
    for iteration in range(first, last):
        key, weight = scramble(1, iteration), (iteration + 1) / 1e6
        publics[PLAYING] = publics[START]
        public, hidden = publics[PLAYING], hiddens[PLAYING]
        engine.begin(public, hidden, key)
        turn = 100
        while not engine.is_over(public):
            hand, mix, menu = hidden.hand[public.to_act], chances[0], moves[0]
            node, cell = look_up(table, buckets, widths, public, hand, mix, menu)
            width = table.width[node]
            table.visits[node] += 1
            turn += 3
            action = sample(mix, uniform(key, turn))
            if public.to_act == iteration % 2:
                luck, expected = scramble(key, turn + 1), 0.0
                for other in range(PLANS):
                    if mix[other]:
                        state = (table, buckets, widths, publics, hiddens)
                        values[other] = probe(*state, menu[other], luck, chances[1], moves[1])
                        expected += mix[other] * values[other]
                for other in range(PLANS):
                    if mix[other]:
                        table.regret[cell + other * width] += weight * (values[other] - expected)
                whim = int(uniform(key, turn + 2) / EXPLORE * PLANS)
                action = whim if whim < PLANS and mix[whim] else action
            else:
                for other in range(PLANS):
                    table.average[cell + other * width] += weight * mix[other]
            engine.step(public, hidden, menu[action])


def main(path, minutes="15"):
    rules = Rules.preset("wsop")
    buckets = make_buckets(rules, 256)
    table = nodes.new_nodes(30_000, 30_000 * PLANS * 256)
    publics = np.array([new_public(rules, [10_000] * 2)] * 3, PUBLIC)
    space = (np.zeros(3, HIDDEN), np.zeros((2, PLANS)), np.zeros((2, PLANS), int), np.zeros(PLANS))
    train(table, buckets, buckets.widths, publics, *space, 0, 0)
    began, done = time.thread_time(), 0
    while time.thread_time() - began < 60 * float(minutes):
        train(table, buckets, buckets.widths, publics, *space, done, done + 10_000)
        done += 10_000
    command = f"python -m benchmarks.coarse {Path(path).name} {minutes}"
    origin = Origin(rules, 2, 1, done, time.thread_time() - began, command)
    Strategy(origin, to_tables(table, buckets, MOST_BETS)).save(Path(path))
    print(f"{done:,} iterations over {table.size[0]:,} situations")


if __name__ == "__main__":
    main(*sys.argv[1:])
