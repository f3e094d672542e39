"""A small Archie whose exact best response can be worked out, over every hand and all 32 keeps.

Both players limp, stand pat and check until one draw is left, so it is single-draw Archie with an
ante of one big blind and a cap of two bets. For the exact figures, each player has a whole deck.

    python -m benchmarks.small_archie
"""

import functools
import math

import numpy as np

from archie import Rules
from archie.cards.classes import CLASSES, KEEPS, PAT, class_sizes, examples
from archie.cfr.buckets import Buckets, make_buckets
from archie.cfr.graph import FIXED
from archie.game.engine.state import CALLED, FOLDED, RAISED
from archie.policies.strategy import PLAN_DRAWS, STEPS, chances_at
from archie.policies.strategy_file import Origin, Strategy
from archie.solver.exploit.response import Responder
from archie.solver.train import Recipe
from archie.solver.train.tables import make_tables
from archie.solver.train.trainer import Trainer
from archie.values.draws import best_by_count, keep_values, links
from archie.values.outcomes import payoff_against

RULES = Rules(cap=2, cap_lifts_heads_up=False)
FIRST_STAGE, BET, BUCKETS = 4, 2, 160
OPENING = [CALLED, CALLED, 0, 0, CALLED, CALLED, 0, 0]
SIZES = class_sizes()
DEALT = SIZES / SIZES.sum()
EVERY = np.arange(CLASSES)


def small_buckets(number):
    bucket, keep = make_buckets(RULES, number)
    return Buckets(bucket[[2, 2, 2, 3]], keep)


def train(sweeps):
    trainer = Trainer(Recipe(rules=RULES), small_buckets(BUCKETS))
    for part in (0.1, 0.2, 0.7):
        trainer.grow(1500)
        graph = trainer.graph
        for index in np.flatnonzero(graph.nodes["stage"] < FIRST_STAGE):
            graph.nodes["role"][index] = FIXED
            for cells in (graph.regret, graph.average):
                graph.block(cells, index)[:] = 0
                graph.block(cells, index)[0 if graph.nodes["stage"][index] % 2 else CALLED] = 1e-3
        for _ in range(round(part * sweeps)):
            trainer.sweep()
    return make_tables(graph, graph.average, trainer.buckets, 2)


def after_draw(mass):
    """The classes that result from `mass` by pattern and class: a value pass, run forward."""
    subsets = links()[0]
    terms = (
        mass / np.array([math.comb(47, 5 - pattern.bit_count()) for pattern in range(32)])[:, None]
    )
    for place in range(5):
        halves = terms.reshape(-1, 2, 1 << place, CLASSES)
        halves[:, 1] -= halves[:, 0]
    on_keeps = np.bincount(subsets.ravel(), terms[:PAT].ravel(), KEEPS)
    return terms[PAT] + SIZES * (on_keeps / keep_sizes())[subsets].sum(axis=0)


@functools.cache
def keep_sizes():
    """How many sets of cards each class of keeps holds."""
    cards = np.bitwise_count(examples()[CLASSES:]).tolist()
    holders = np.bincount(links()[0].ravel(), np.tile(SIZES, PAT), KEEPS)
    return holders / [math.comb(52 - size, 5 - size) for size in cards]


class Follower:
    """A strategy at one of its situations."""

    def __init__(self, tables, node=0):
        self.tables, self.node = tables, node

    def after(self, *signals):
        node = self.node
        for signal in signals:
            node += self.tables.situations.child[node, signal]
        return Follower(self.tables, node)

    def chance(self, action):
        stage = self.tables.situations.stage[self.node]
        return (chances_at(self.tables, self.node)[action] / STEPS)[self.tables.bucket[stage // 2]]


def worth(seat, target, response=None):
    """The mbb that `seat` wins, playing `response`, or with none the exact best response."""

    def bet(players, theirs, drawn, actor, paid, bets, acted):
        values = {}
        for action in (FOLDED, CALLED, RAISED):
            if (action == FOLDED and paid[0] == paid[1]) or (action == RAISED and bets == 2):
                continue
            held = theirs if actor == seat else theirs * players[0].chance(action)
            now, later = list(paid), [each.after(action) for each in players]
            now[actor] = paid[actor] if action == FOLDED else max(paid) + BET * (action == RAISED)
            if held.sum() < 1e-12:
                values[action] = np.zeros(CLASSES)
            elif action == FOLDED:
                values[action] = np.full(
                    CLASSES, held.sum() * now[actor] * (-1 if actor == seat else 1)
                )
            elif action == RAISED or not acted:
                values[action] = bet(
                    later, held, drawn, 1 - actor, now, bets + (action == RAISED), True
                )
            elif drawn:
                values[action] = held.sum() * now[0] * (2 * payoff_against(RULES, held) - 1)
            else:
                values[action] = draw(later, held, 0, now)
        if actor != seat:
            return sum(values.values())
        if response is None:
            return np.max(list(values.values()), axis=0)
        return sum(players[1].chance(action) * value for action, value in values.items())

    def draw(players, theirs, actor, paid):
        if actor == 2:
            return bet(players, theirs, True, 0, paid, 0, False)
        values, mover = [], players[-1 if actor == seat else 0]
        keep = mover.tables.keep[2]
        for drawn in range(5):
            plans = np.flatnonzero(np.equal(PLAN_DRAWS, drawn))
            later = [each.after(drawn) for each in players]
            if actor != seat:
                mass = np.zeros((32, CLASSES))
                for plan in plans:
                    mass[keep[plan], EVERY] += theirs * mover.chance(plan)
                if mass.any():
                    values.append(draw(later, after_draw(mass), actor + 1, paid))
            elif response is None:
                best = best_by_count(draw(later, theirs, actor + 1, paid))[0]
                values += [best[drawn], best[5]] if drawn == 4 else [best[drawn]]
            else:
                by_keep = keep_values(draw(later, theirs, actor + 1, paid))
                values += [mover.chance(plan) * by_keep[keep[plan], EVERY] for plan in plans]
        return np.max(values, axis=0) if actor == seat and response is None else sum(values)

    players = [Follower(tables).after(*OPENING) for tables in (target, response) if tables]
    return 1000 * bet(players, DEALT, False, 0, [1, 1], 0, False) @ DEALT


def main():
    tables = train(600)
    target, finer = Strategy(Origin(RULES, 2, 0, 0, 0, ""), tables), small_buckets(2 * BUCKETS)
    responses = [Responder(target, finer, seat, 5000).respond(FIRST_STAGE) for seat in range(2)]
    exact = np.mean([worth(seat, tables) for seat in range(2)])
    found = np.mean([worth(seat, tables, responses[seat]) for seat in range(2)])
    print(f"An exact best response wins {exact:.1f} mbb a hand. The exploiter's wins {found:.1f}.")


if __name__ == "__main__":
    main()
