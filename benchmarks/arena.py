"""The arena, its luck correction, and the environments beside PettingZoo's limit hold'em."""

import functools
import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from archie import Action, Rules, View
from archie.bots import load
from archie.envs import BatchEnv
from archie.envs.aec import ArchieEnv
from archie.parallel import cores
from archie.solver import arena, workers
from benchmarks import harness
from benchmarks.harness import Row, best_time, duration, rate

MY_BOT = f"{Path(__file__).parents[1] / 'examples' / 'mybot.py'}:MyBot"
HEADS_UP = ["expert", "basic"]


def rows() -> Iterator[Row]:
    yield _match("Arena, expert against basic, one core", HEADS_UP, 200_000, 1)
    yield _match("Arena, expert against expert, one core", ["expert"] * 2, 200_000, 1)
    yield _match("Arena, expert and five basic, one core", ["expert", *["basic"] * 5], 120_000, 1)
    yield _match(f"Arena, expert against basic, {cores()} cores", HEADS_UP, 2_000_000, None)
    yield _match("Arena, a Python bot against expert, one core", [MY_BOT, "expert"], 5000, 1)
    yield _savings("expert against basic", HEADS_UP, 200_000)
    yield _savings("a Python bot against expert", [MY_BOT, "expert"], 5000)
    yield from _priced()
    yield from _commands()
    yield from _cluster()
    yield from _environments()


def _match(feature: str, bots: list[str], hands: int, threads: int | None) -> Row:
    seconds = best_time(lambda: arena.play(bots, hands=hands, seed=1, threads=threads))
    figure = rate(hands, seconds, "hands")
    return Row(feature, "library", f"{hands:,} hands", "warm", figure)


def _savings(names: str, bots: list[str], hands: int) -> Row:
    play = functools.partial(arena.play, bots, hands=hands, seed=1, threads=1)
    first = play(correct_luck=True).players[0]
    saved = (first.raw_ci95 / first.ci95) ** 2 if first.ci95 else 1.0
    cost = best_time(lambda: play(correct_luck=True)) / best_time(lambda: play(correct_luck=False))
    figure = f"{saved:.2f}x less variance in {cost:.2f}x the time"
    return Row(f"Luck correction, {names}", "library", f"{hands:,} hands", "warm", figure)


class _AskedBasic:
    """`basic` as a Python bot, to check its priced moves against its compiled chips."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self._bot = load("basic", rules, seed)

    def act(self, view: View) -> Action:
        return self._bot.act(view)


def _priced() -> Iterator[Row]:
    def result(bot: arena.Standing) -> str:
        return f"{bot.mbb_per_hand:+,.0f} ± {bot.ci95:,.0f} mbb"

    counted = arena.play(["basic", "expert"], hands=2_000_000, seed=1).players[0]
    priced = arena.play([_AskedBasic, "expert"], hands=4000, seed=1, price_moves=True).players[0]
    figure = f"{result(priced)}; by the chips of 2,000,000 hands, {result(counted)}"
    yield Row("Priced moves, basic against expert", "library", "4,000 hands", "warm", figure)
    start = time.perf_counter()
    master = arena.play(["master", "expert"], hands=300, seed=1).players[0]
    seconds = duration(time.perf_counter() - start)
    figure = f"{result(master)} in {seconds}; by its chips, ± {master.raw_ci95:,.0f}"
    yield Row("Priced moves, master against expert", "library", "300 hands", "warm", figure)


def _commands() -> Iterator[Row]:
    for names, bots, usual in (
        ("expert against basic", HEADS_UP, arena.COMPILED_HANDS),
        ("a Python bot against expert", [MY_BOT, "expert"], arena.PYTHON_HANDS),
    ):
        for hands in (100, usual, 10 * usual):
            run = harness.archie("arena", *bots, "--hands", hands, "--seed", hands)
            size, figure = f"{hands:,} hands", duration(run.seconds)
            yield Row(f"`archie arena`, {names}", "command", size, "cold", figure, run.peak_mb)


def _cluster() -> Iterator[Row]:
    from distributed import LocalCluster

    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs=quiet,
    ) as cluster:
        address, hands = cluster.scheduler_address, 2_000_000
        seconds = best_time(lambda: arena.play(HEADS_UP, hands=hands, scheduler=address), 2)
        feature = "Arena on Dask, two workers on loopback"
        yield Row(feature, "library", f"{hands:,} hands", "warm", rate(hands, seconds, "hands"))
        with workers.connect(address) as pool:
            seconds = best_time(lambda: list(pool.map(max, 0, range(500))))
        figure = rate(500, seconds, "units")
        yield Row("Dask's overhead", "library", "500 empty units", "warm", figure)


def _environments() -> Iterator[Row]:
    with warnings.catch_warnings(action="ignore"):
        from pettingzoo.classic import texas_holdem_v4

        holdem = _turn_based(texas_holdem_v4.env())
    peer = f"PettingZoo limit hold'em: {rate(1, holdem, 'steps')}"
    seconds = _turn_based(ArchieEnv())
    figure, versus = rate(1, seconds, "steps"), f"{peer} ({holdem / seconds:.1f}x)"
    yield Row("PettingZoo environment", "library", "heads-up", "warm", figure, peer=versus)
    for size, env in {
        "4,096 heads-up tables": BatchEnv(4096, seed=1),
        "40,960 heads-up tables": BatchEnv(40_960, seed=1),
        "4,096 six-handed tables": BatchEnv(4096, players=6, seed=1),
        "4,096 tables, with expert's replies": BatchEnv(4096, opponents=["expert"], seed=1),
    }.items():
        seconds = _batched(env)
        figure, versus = rate(1, seconds, "steps"), f"{peer} ({holdem / seconds:,.0f}x)"
        yield Row("Batched environment, one core", "library", size, "warm", figure, peer=versus)


def _turn_based(env: Any, episodes: int = 1000) -> float:
    """Seconds for each decision of random play, resets included."""
    dice, steps = np.random.default_rng(1), 0

    def play() -> None:
        nonlocal steps
        steps = 0
        env.reset(seed=1)
        for _ in range(episodes):
            env.reset()
            for _ in env.agent_iter():
                seen, _, done, _, _ = env.last()
                legal = seen["action_mask"].nonzero()[0]
                env.step(None if done else legal[int(dice.random() * len(legal))])
                steps += not done

    return best_time(play) / steps


def _batched(env: BatchEnv, steps: int = 1_000_000) -> float:
    """Seconds for each step of random play, less the time taken to choose the actions."""
    dice, step, times = np.random.default_rng(1), env.reset(), []
    for _ in range(steps // env.tables):
        actions = ((1 + dice.random(step.action_mask.shape)) * step.action_mask).argmax(axis=1)
        start = time.perf_counter()
        step = env.step(actions)
        times.append(time.perf_counter() - start)
    return float(np.mean(times[1:])) / env.tables
