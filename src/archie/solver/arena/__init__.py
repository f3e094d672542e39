"""Measure bots against each other on duplicate deals."""

import dataclasses
import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, cast

from archie.cards import randomness
from archie.errors import RulesError, whole
from archie.game.engine.state import MAX_SEATS
from archie.game.rules import Rules, rules_or_default
from archie.history import HandHistory
from archie.parallel import Progress
from archie.policies.playout import padded
from archie.policies.policy import Policy
from archie.policies.shipped import expert_policy
from archie.solver import workers
from archie.solver.arena import compiled, luck, stepped
from archie.solver.arena.entrants import Entrant, PythonBot, enter, seconds_a_decision
from archie.solver.arena.results import Match, Standing, standing
from archie.solver.arena.sheet import new_sheet
from archie.solver.arena.stepped import Setup
from archie.solver.arena.totals import Totals, tally

__all__ = ["Match", "Standing", "play", "usual_stack"]

MAX_HANDS = 10**12
COMPILED_HANDS, PYTHON_HANDS = 1_000_000, 20_000
"""The length of a match, unless told."""
SLOW = 0.005
"""Seconds a decision, from which pricing a bot's moves narrows an interval sooner than playing."""

# Other deals of each draw, for measuring luck. They cost a Python bot next to nothing.
_COMPILED_SAMPLES, _PYTHON_SAMPLES = 6, 32
_PYTHON_UNIT, _PRICED_UNIT = 500, 10  # Hands.
_SHEET = 1000  # Deals. A longer sheet would not stay in the processor's cache.
_SLOW_MATCH, _DECISIONS_A_HAND = 480, 4  # Seconds of thought in all, and for each bot.


class _Job(NamedTuple):
    setup: Setup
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
    price_moves: bool | None = None,
    on_hand: Callable[[HandHistory], object] | None = None,
    threads: int | None = None,
    processes: bool = False,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Match:
    """Play at least `hands` hands. A seed gives one result on any number of cores or machines.

    A bot is a built-in's name, a `.npz` strategy, `mybot.py:MyBot`, a class or an object with
    `act(view)`, or an object with `policy(seats)`. Every hand starts with `stack` chips each.
    Unless told, luck is corrected only with a Python bot at the table, where that saves time.
    `price_moves` measures Python bots by each move's gain over the expert's, which takes far
    fewer hands. Unless told, it is on for `master`, and for any slow bot if `hands` is left out.
    `on_hand` is given each hand in turn, with all its cards; compiled bots then play more slowly.
    Your own Python bots use one core, unless `processes` is set and they can be pickled.
    """
    rules = rules_or_default(rules)
    given = len(bots) if isinstance(bots, Sequence) and not isinstance(bots, str) else 1
    if not 2 <= given <= MAX_SEATS:
        raise RulesError(f"the arena takes 2 to {MAX_SEATS} bots, not {given}")
    hands = None if hands is None else whole("hands", hands, 1, MAX_HANDS)
    stack = usual_stack(rules) if stack is None else whole("the stack", stack, 1)
    seed = randomness.fresh_seed() % 10**9 if seed is None else seed
    names, players, notices = zip(*(enter(bot, rules, given) for bot in bots), strict=True)

    in_python = [bot for bot in players if isinstance(bot, PythonBot)]
    thought = sum(seconds_a_decision(bot, rules, stack, trial=hands is None) for bot in in_python)
    if price_moves is None:
        price_moves = thought > SLOW and correct_luck is not False
    priced = bool(in_python) and price_moves
    corrected = not priced and (bool(in_python) if correct_luck is None else correct_luck)
    samples = _PYTHON_SAMPLES if in_python else _COMPILED_SAMPLES
    odds = luck.odds(rules, samples) if corrected else luck.NO_ODDS
    reference = expert_policy(rules, given) if priced else None
    setup = Setup(players, _distinct(names), rules, stack, seed, odds, reference, bool(on_hand))
    job = _plan(setup, hands, thought)

    total = _total(_run(job, threads, processes, scheduler, progress), on_hand)
    standings = tuple(
        standing(total, rules, player, name, priced=priced and isinstance(bot, PythonBot))
        for player, (name, bot) in enumerate(zip(names, players, strict=True))
    )
    said = tuple(dict.fromkeys(filter(None, notices)))
    return Match(standings, total.hands, job.deals, seed, stack, corrected or priced, priced, said)


def usual_stack(rules: Rules) -> int:
    """100 big blinds, or in fixed limit more if capping every round would take them all."""
    if rules.betting != "fixed-limit":
        return rules.ante + rules.big_blind_ante + 100 * rules.unit
    capped = 2 * (rules.cap or 5) * (rules.small_bet + rules.big_bet) + 2 * rules.unit
    return rules.ante + rules.big_blind_ante + max(100 * rules.unit, capped)


def _distinct(names: Sequence[str]) -> tuple[str, ...]:
    """A second `basic` is "basic 2" in a hand's history."""
    counts = [names[: place + 1].count(name) for place, name in enumerate(names)]
    return tuple(f"{name} {n}" if n > 1 else name for name, n in zip(names, counts, strict=True))


def _is_compiled(setup: Setup) -> bool:
    return not setup.keeps_hands and all(isinstance(bot, Policy) for bot in setup.players)


def _plan(setup: Setup, hands: int | None, thought: float) -> _Job:
    """`thought` is the seconds that a decision by each of the bots takes in all."""
    if _is_compiled(setup):
        hands = hands or COMPILED_HANDS
        # Long matches have longer units, which keep a scheduler from being the bottleneck.
        unit = min(max(hands // 2000, 20_000), 1_000_000)
    else:
        unit = _PYTHON_UNIT if setup.reference is None else _PRICED_UNIT
        seconds = _DECISIONS_A_HAND * (thought + SLOW * (setup.reference is not None))
        affordable = int(float(f"{_SLOW_MATCH / seconds:.1g}")) if seconds else PYTHON_HANDS
        hands = hands or min(max(affordable, 100), PYTHON_HANDS)
    seats = len(setup.players)
    return _Job(setup, max(-(-hands // seats), 2), unit // seats)


def _run(
    job: _Job,
    threads: int | None,
    processes: bool,
    scheduler: str | None,
    progress: Progress | None,
) -> Iterator[tuple[Totals, list[HandHistory]]]:
    units, setup = range(0, job.deals, job.deals_per_unit), job.setup
    priced = setup.reference is not None
    # Starting processes takes as long as a few thousand hands, or a few dozen priced ones.
    processes = processes and not _is_compiled(setup) and len(units) > (3 if priced else 10)
    if not (processes or _is_compiled(setup) or (priced and _all_built_in(setup))):
        threads = 1  # More would only wait for the GIL.
    if processes and scheduler is None:
        # A few deals here first, so that the processes do not all compile the same code.
        _play_unit(job._replace(deals=2 if priced else 8), 0)
    with workers.connect(scheduler, threads=threads, processes=processes) as pool:
        yield from pool.map(_play_unit, job, units, progress)


def _total(
    units: Iterator[tuple[Totals, list[HandHistory]]],
    on_hand: Callable[[HandHistory], object] | None,
) -> Totals:
    """Add up the units, and pass on their hands, numbered."""
    total, numbers = None, itertools.count(1)
    for totals, histories in units:
        total = total.merged(totals) if total else totals
        for history in histories:
            details = {**history.details, "hand": next(numbers)}
            if on_hand:
                on_hand(dataclasses.replace(history, details=details))
    return cast("Totals", total)


def _all_built_in(setup: Setup) -> bool:
    return all(isinstance(bot, Policy) or bot.is_built_in for bot in setup.players)


def _play_unit(job: _Job, first: int) -> tuple[Totals, list[HandHistory]]:
    setup, seats = job.setup, len(job.setup.players)
    end = min(first + job.deals_per_unit, job.deals)
    if not _is_compiled(setup):
        sheet = new_sheet(end - first, seats)
        histories = stepped.play_deals(setup, first, sheet)
        return tally(*sheet), histories
    policies, key = padded(cast("Sequence[Policy]", setup.players)), compiled.key_of(setup.seed)
    scratch, totals = compiled.new_scratch(setup.rules, [setup.stack] * seats), []
    for start in range(first, end, _SHEET):
        sheet = new_sheet(min(_SHEET, end - start), seats)
        compiled.play_deals(policies, setup.odds, scratch, key, start, sheet)
        totals.append(tally(*sheet))
    return functools.reduce(Totals.merged, totals), []
