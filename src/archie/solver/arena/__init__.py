"""Measure bots against each other on duplicate deals."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol, TypeAlias, TypeVar, cast

import numpy as np

from archie.bots import Bot, BuiltInBot, custom, load
from archie.bots.custom import BotClass, BotError
from archie.cards import randomness
from archie.errors import RulesError, whole
from archie.game.engine.state import MAX_SEATS
from archie.game.rules import Rules
from archie.parallel import Progress
from archie.policies.policy import Policy
from archie.solver import workers
from archie.solver.arena import compiled, luck, stepped
from archie.solver.arena.luck import NO_ODDS, Odds
from archie.solver.arena.stepped import Author
from archie.solver.arena.totals import Totals, tally

T = TypeVar("T")

MAX_HANDS = 10**12
COMPILED_HANDS, PYTHON_HANDS = 1_000_000, 20_000
"""The length of a match, unless told."""
# Other deals of each draw, for measuring luck. They cost a Python bot next to nothing.
_COMPILED_SAMPLES, _PYTHON_SAMPLES = 6, 32
_PYTHON_UNIT = 500  # Hands.


class Compiled(Protocol):
    def policy(self, seats: int) -> Policy: ...


Entrant: TypeAlias = str | Path | Policy | Compiled | Bot | type


@dataclass(frozen=True, slots=True)
class Standing:
    name: str
    mbb_per_hand: float
    """Thousandths of a big blind won a hand."""
    ci95: float
    """Half the width of the 95% interval."""
    raw_mbb_per_hand: float
    """The chips that it really won, with no correction for luck."""
    raw_ci95: float


@dataclass(frozen=True, slots=True)
class Match:
    players: tuple[Standing, ...]
    hands: int
    deals: int
    seed: int
    stack: int
    luck_corrected: bool
    notices: tuple[str, ...]
    """Such as that a bot has no strategy for these rules."""


class _Setup(NamedTuple):
    players: tuple[Policy | Author, ...]
    rules: Rules
    stack: int
    odds: Odds
    seed: int
    deals: int
    deals_per_unit: int


def play(
    bots: Sequence[Entrant],
    rules: Rules | None = None,
    *,
    hands: int | None = None,
    seed: int | None = None,
    stack: int | None = None,
    correct_luck: bool | None = None,
    threads: int | None = None,
    processes: bool = False,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Match:
    """Play at least `hands` hands. A seed gives one result on any number of cores or machines.

    A bot is a built-in's name, a `.npz` strategy, `mybot.py:MyBot`, a class or an object with
    `act(view)`, or an object with `policy(seats)`. Every hand starts with `stack` chips each.
    Unless told, luck is corrected only with a Python bot at the table, where that saves time.
    Python bots use one core, unless `processes` is set and they can be pickled.
    """
    rules = rules or Rules()
    if isinstance(bots, str) or not 2 <= len(bots) <= MAX_SEATS:
        given = 1 if isinstance(bots, str) else len(bots)
        raise RulesError(f"the arena takes 2 to {MAX_SEATS} bots, not {given}")
    hands = None if hands is None else whole("hands", hands, 1, MAX_HANDS)
    stack = usual_stack(rules) if stack is None else whole("the stack", stack, 1)
    seed = randomness.fresh_seed() % 10**9 if seed is None else seed
    entered = [_load(bot, rules) for bot in bots]
    players = tuple(_player(bot, len(bots)) for bot in entered)
    in_python = any(isinstance(player, Author) for player in players)
    hands = hands or (PYTHON_HANDS if in_python else COMPILED_HANDS)
    corrected = in_python if correct_luck is None else correct_luck
    samples = _PYTHON_SAMPLES if in_python else _COMPILED_SAMPLES
    odds = luck.odds(rules, samples) if corrected else NO_ODDS
    deals = max(-(-hands // len(bots)), 2)
    # Long matches have longer units, which keep a scheduler from being the bottleneck.
    unit = _PYTHON_UNIT if in_python else min(max(hands // 2000, 20_000), 1_000_000)
    setup = _Setup(players, rules, stack, odds, seed, deals, unit // len(bots))

    units = range(0, deals, setup.deals_per_unit)
    # Starting processes takes as long as a few thousand hands.
    processes = processes and in_python and len(units) > 10
    threads = 1 if in_python and not processes else threads
    if processes and scheduler is None:
        # A few deals here first, so that the processes do not all compile the same code.
        _play_unit(setup._replace(deals=8), 0)
    with workers.connect(scheduler, threads=threads, processes=processes) as pool:
        total = functools.reduce(Totals.merged, pool.map(_play_unit, setup, units, progress))

    mbb = 1000 / rules.unit
    # Rounding clears the dust that sums of luck leave where the true figure is 0.
    rates, intervals = ((mbb * np.array([total.rate().T, total.ci95().T])).round(6) + 0).tolist()
    standings = tuple(
        Standing(_name(bot), rate, interval, raw_rate, raw_interval)
        for bot, (rate, raw_rate), (interval, raw_interval) in zip(
            entered, rates, intervals, strict=True
        )
    )
    notices = {bot.notice: None for bot in entered if isinstance(bot, BuiltInBot) and bot.notice}
    return Match(standings, total.hands, deals, seed, stack, corrected, tuple(notices))


def usual_stack(rules: Rules) -> int:
    """100 big blinds, or in fixed limit more if capping every round would take them all."""
    if rules.betting != "fixed-limit":
        return rules.ante + rules.big_blind_ante + 100 * rules.unit
    capped = 2 * (rules.cap or 5) * (rules.small_bet + rules.big_bet) + 2 * rules.unit
    return rules.ante + rules.big_blind_ante + max(100 * rules.unit, capped)


def _load(bot: Entrant, rules: Rules) -> object:
    if isinstance(bot, str | Path):
        return custom.find(str(bot)) if custom.is_custom(str(bot)) else load(bot, rules)
    if isinstance(bot, type) and hasattr(bot, "act"):
        return BotClass(bot.__name__, functools.partial(_itself, bot))
    return bot


def _player(bot: object, seats: int) -> Policy | Author:
    if isinstance(bot, Policy):
        return bot
    if isinstance(bot, BotClass):
        return Author(bot.name, bot)
    if hasattr(bot, "act") and getattr(type(bot), "act", None) is not BuiltInBot.act:
        return Author(_name(bot), functools.partial(_itself, cast("Bot", bot)))
    if hasattr(bot, "policy"):
        return cast("Compiled", bot).policy(seats)
    raise BotError(f"{bot!r} is not a bot: it has no `act(view)`")


def _name(bot: object) -> str:
    return str(getattr(bot, "name", type(bot).__name__))


def _itself(thing: T, *_: object) -> T:
    return thing


def _play_unit(setup: _Setup, first: int) -> Totals:
    players, rules, stack, odds, seed, deals, deals_per_unit = setup
    sheet = compiled.new_sheet(min(deals_per_unit, deals - first), len(players))
    policies = tuple(player for player in players if isinstance(player, Policy))
    if len(policies) < len(players):
        stepped.play_deals(players, rules, stack, odds, seed, first, sheet)
    else:
        scratch = compiled.new_scratch(rules, [stack] * len(players))
        # One length of tuple for every size of table means one compilation.
        policies = (policies * MAX_SEATS)[:MAX_SEATS]
        compiled.play_deals(policies, odds, scratch, compiled.key_of(seed), first, sheet)
    return tally(sheet.hands, sheet.won - sheet.luck, sheet.won)
