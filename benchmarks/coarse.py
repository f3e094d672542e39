"""Train the coarse heads-up strategy that the solver is measured against.

This is the textbook design: Monte Carlo CFR on real cards, one hand at a time, with probing (follow
one action, and price each by a single rollout). It has 256 buckets, and remembers the pot, the last
aggressor and the latest draw counts.

    python -m benchmarks.coarse coarse.npz [MINUTES]
"""

import sys
import time
from collections import defaultdict, namedtuple
from pathlib import Path

import numpy as np

from archie import Rules
from archie.cards.classes import picked, suit_class
from archie.cards.masks import count, lowest
from archie.cards.randomness import scramble, uniform
from archie.cfr.buckets import make_buckets
from archie.game.engine import betting, simulation
from archie.game.engine.state import CALL, DRAWING, FOLD, HIDDEN, new_table
from archie.kernel import kernel, subroutine
from archie.policies.situation import SIGNALS, Situations, stage_of
from archie.policies.strategy import BETS, PLAN_DRAWS, PLANS, tables_of
from archie.policies.strategy_file import Origin, Strategy
from archie.solver.train.tables import rounded

EXPLORE = 0.1
MOST_BETS = 5
START, PLAYING, PROBING = range(3)

Learner = namedtuple("Learner", "child buckets regret average publics hiddens")


@subroutine
def bet_move(public, action):
    """The move, and whether it is allowed."""
    raise_to = betting.raise_range(public)[0] * (public.bets[public.round] < MOST_BETS)
    allowed = (betting.to_call(public) > 0, True, raise_to > 0)
    return (FOLD, CALL, raise_to)[min(action, 2)], action < BETS and allowed[action]


@kernel
def send(publics, hiddens, signal):
    """Play a signal, or with -1 deal. Returns what is remembered then, in the order of play."""
    public, hidden, allowed = publics[0], hiddens[0], True
    if signal < 0:
        simulation.begin(public, hidden, 0)
    elif public.phase == DRAWING:
        move = 0
        for _ in range(signal):
            move |= lowest(hidden.hand[public.to_act] ^ move)
        simulation.step(public, hidden, move)
    else:
        move, allowed = bet_move(public, signal)
        simulation.step(public, hidden, move if allowed else FOLD)
    stage = stage_of(public)
    if simulation.is_over(public) or not allowed:
        return -1, 0, 0, 0, 0, 0, 0, 0
    bets, before = public.bets[public.round] * (1 - stage % 2), max(stage - 1, 0) // 2
    first = min(public.drew[(stage - (public.to_act == 0 and stage % 2) - 1) // 2, 0], 3)
    second = min(public.drew[max(stage - 2, 0) // 2, 1], 3)
    memory = (betting.pot(public), public.aggressor[before], first if stage else -1, second)
    return (stage, bets, -count(public.waiting), public.to_act, *memory)


def all_situations(table):
    state = (table.copy(), np.zeros(1, HIDDEN))
    waiting, children = {send(*state, -1): state}, defaultdict(dict)
    seen = set(waiting)
    while waiting:
        key, state = waiting.popitem()
        for signal in range(SIGNALS):
            after = tuple(part.copy() for part in state)
            if (child := send(*after, signal))[0] >= 0:
                children[key][signal] = child
                if child not in seen:
                    seen.add(child)
                    waiting[child] = after
    place = {key: index for index, key in enumerate(sorted(seen))}
    child = np.zeros((len(place), SIGNALS), np.int32)
    for key, index in place.items():
        for signal, other in children[key].items():
            child[index, signal] = place[other] - index
    stage, actor = (np.array([key[field] for key in place], np.uint8) for field in (0, 3))
    return Situations(2, stage, actor, child)


@subroutine
def look_up(learner, node, public, hand, chances, moves):
    """Fill in the current strategy. Returns the hand's bucket."""
    index, total = suit_class(hand), 0.0
    bucket = learner.buckets.bucket[public.round, index]
    for action in range(PLANS):
        if public.phase == DRAWING:
            kept = picked(hand, learner.buckets.keep[public.round, action, index])
            moves[action], allowed = hand ^ kept, True
        elif action < BETS:
            moves[action], allowed = bet_move(public, action)
        else:
            allowed = False
        chances[action] = max(learner.regret[node, bucket, action], 1e-9) * allowed
        total += chances[action]
    for action in range(PLANS):
        chances[action] /= total
    return bucket


@subroutine
def sample(chances, roll):
    chosen = 0
    for action in range(PLANS):
        if chances[action] > 0 and roll >= 0:
            chosen = action
        roll -= chances[action]
    return chosen


@subroutine
def take(learner, copy, node, action, move):
    signal = PLAN_DRAWS[action] if learner.publics[copy].phase == DRAWING else action
    simulation.step(learner.publics[copy], learner.hiddens[copy], move)
    return node + learner.child[node, signal]


@subroutine
def probe(learner, node, action, move, key, chances, moves):
    """What the seat to act ends with after a move, if both players then follow the strategy."""
    learner.publics[PROBING] = learner.publics[PLAYING]
    learner.hiddens[PROBING] = learner.hiddens[PLAYING]
    public, hidden = learner.publics[PROBING], learner.hiddens[PROBING]
    seat = public.to_act
    node = take(learner, PROBING, node, action, move)
    while not simulation.is_over(public):
        look_up(learner, node, public, hidden.hand[public.to_act], chances, moves)
        action = sample(chances, uniform(key, public.turns))
        node = take(learner, PROBING, node, action, moves[action])
    return public.stack[seat]


@kernel
def train(learner, chances, moves, values, first, last):
    for iteration in range(first, last):
        key, weight, node = scramble(1, iteration), (iteration + 1) / 1e6, 0
        learner.publics[PLAYING] = learner.publics[START]
        public, hidden = learner.publics[PLAYING], learner.hiddens[PLAYING]
        simulation.begin(public, hidden, key)
        while not simulation.is_over(public):
            mix, menu, turn = chances[0], moves[0], 100 + 3 * public.turns
            bucket = look_up(learner, node, public, hidden.hand[public.to_act], mix, menu)
            action = sample(mix, uniform(key, turn))
            if public.to_act == iteration % 2:
                luck, expected = scramble(key, turn + 1), 0.0
                for each in range(PLANS):
                    if mix[each]:
                        move = menu[each]
                        values[each] = probe(learner, node, each, move, luck, chances[1], moves[1])
                        expected += mix[each] * values[each]
                for each in range(PLANS):
                    if mix[each]:
                        learner.regret[node, bucket, each] += weight * (values[each] - expected)
                whim = int(uniform(key, turn + 2) / EXPLORE * PLANS)
                action = whim if whim < PLANS and mix[whim] else action
            else:
                for each in range(PLANS):
                    learner.average[node, bucket, each] += weight * mix[each]
            node = take(learner, PLAYING, node, action, menu[action])


def finished(learner, situations):
    blocks = []
    for node, stage in enumerate(situations.stage):
        actions, width = PLANS if stage % 2 else BETS, learner.buckets.widths[stage // 2]
        average, regret = (
            each[node, :width, :actions] for each in (learner.average, learner.regret)
        )
        # A bucket that never came here takes its best guess, or else calls.
        guess = np.where(regret.any(axis=1), np.where(regret, regret, -np.inf).argmax(axis=1), 1)
        blocks.append(rounded((average + 1e-20 * np.eye(actions)[guess]).T, 0.0, 0.0).T)
    return tables_of(situations, *learner.buckets, np.concatenate(blocks, axis=None))


def main(path, minutes="15"):
    rules = Rules.preset("wsop")
    table = new_table(rules, [10_000] * 2).reshape(1)
    situations = all_situations(table)
    cells = np.zeros((2, len(situations.stage), 256, PLANS), np.float32)
    records = np.repeat(table, 3), np.zeros(3, HIDDEN)
    learner = Learner(situations.child, make_buckets(rules, 256), *cells, *records)
    space = np.zeros((2, PLANS)), np.zeros((2, PLANS), np.int64), np.zeros(PLANS)
    train(learner, *space, 0, 0)
    began, done = time.thread_time(), 0
    while time.thread_time() - began < 60 * float(minutes):
        train(learner, *space, done, done + 10_000)
        done += 10_000
    command = f"python -m benchmarks.coarse {Path(path).name} {minutes}"
    origin = Origin(rules, 2, 1, done, time.thread_time() - began, command)
    Strategy(origin, finished(learner, situations)).save(Path(path))
    print(f"{done:,} iterations over {len(situations.stage):,} situations")


if __name__ == "__main__":
    main(*sys.argv[1:])
