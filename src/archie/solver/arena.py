"""Measure bots against each other on duplicate deals."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from archie import bots as built_in
from archie.bots.menu import new_menu
from archie.bots.policy import Policy
from archie.cards import luck
from archie.errors import RulesError
from archie.game import state
from archie.game.rules import Rules, whole
from archie.solver import arena_deals, workers
from archie.solver.arena_tally import Tally, tally
from archie.study.parallel import Progress

MAX_HANDS = 10**11
_UNIT_HANDS = 20_000


@dataclass(frozen=True, slots=True)
class Standing:
    name: str
    mbb_per_hand: float
    ci95: float


@dataclass(frozen=True, slots=True)
class Match:
    players: tuple[Standing, ...]
    hands: int
    seed: int


class _Setup(NamedTuple):
    players: tuple[Policy, ...]
    rules: Rules
    stack: int
    key: int


def play(
    bots: Sequence[Any],
    rules: Rules | None = None,
    *,
    hands: int = 1_000_000,
    seed: int | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Match:
    rules = rules or Rules()
    if not 2 <= len(bots) <= state.MAX_SEATS:
        raise RulesError(f"the arena takes 2 to {state.MAX_SEATS} bots, not {len(bots)}")
    deals = max(-(-whole("hands", hands, 1, MAX_HANDS) // len(bots)), 2)
    seed = luck.fresh_seed() % 10**9 if seed is None else seed
    loaded = [built_in.load(bot, rules) if isinstance(bot, str) else bot for bot in bots]
    policies = tuple(bot if isinstance(bot, Policy) else bot.policy(len(bots)) for bot in loaded)
    setup = _Setup(policies, rules, 100 * rules.big_blind, int(luck.keys(("arena", seed), 1)[0]))
    size = _UNIT_HANDS // len(bots)
    units = [range(first, min(first + size, deals)) for first in range(0, deals, size)]
    with workers.connect(scheduler, threads=threads) as pool:
        total = functools.reduce(Tally.merged, pool.map(_play_unit, setup, units, progress))
    mbb = 1000 / rules.big_blind
    names = [getattr(bot, "name", type(bot).__name__) for bot in loaded]
    rows = zip(names, (mbb * total.rate()).tolist(), (mbb * total.ci95()).tolist(), strict=True)
    return Match(tuple(Standing(*row) for row in rows), total.hands, seed)


def _play_unit(setup: _Setup, deals: range) -> Tally:
    seats = len(setup.players)
    table = state.new_public(setup.rules, [setup.stack] * seats)
    publics = np.frombuffer(bytearray(2 * state.snapshot(table)), state.PUBLIC)
    hands, won = np.zeros(len(deals), np.int64), np.zeros((len(deals), seats))
    # One length of tuple for every table size means one compilation.
    policies = (setup.players * state.MAX_SEATS)[: state.MAX_SEATS]
    scratch = (publics, state.new_hidden(), new_menu())
    order = np.zeros(seats, np.int64)
    arena_deals.play_deals(policies, *scratch, setup.key, deals.start, order, hands, won)
    return tally(hands, won)
