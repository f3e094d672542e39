"""How long `master` thinks. `python -m benchmarks.master` checks its moves by a longer look."""

import argparse
import itertools
import random
import time
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

import archie
from archie import Rules, View
from archie.game.actions import action_of
from archie.search.reads import known_from
from archie.search.resolving import believe
from archie.search.thinking import think
from archie.search.trail import retrace
from benchmarks.harness import Row, duration


class Table(NamedTuple):
    rules: Rules
    seats: int
    opponents: tuple[str, ...]
    short: bool = False
    """Stacks of 3 to 15 big blinds, and not 100."""


LOOSE = ("caller", "loose", "basic")
TABLES = {
    "heads-up": Table(Rules(), 2, ("expert",)),
    "six-handed": Table(Rules(), 6, ("expert",)),
    "loose": Table(Rules(), 6, LOOSE),
    "short": Table(Rules(), 6, LOOSE, short=True),
    "ante": Table(Rules(ante=2), 4, LOOSE),
    "777": Table(Rules.preset("777"), 4, LOOSE),
    "no-limit": Table(Rules(betting="no-limit"), 3, ("basic", "aggressive", "loose")),
}


class Decision(NamedTuple):
    view: View
    chances: dict[int, float]
    seconds: float


def decisions(table: Table, seed: int) -> Iterator[Decision]:
    """`master`'s, in one seat after another, for ever."""
    for number in itertools.count(seed * 10**6):
        dice, hero = random.Random(number), number % table.seats
        stacks = [dice.randint(30, 150) if table.short else 1000 for _ in range(table.seats)]
        others = [
            archie.bots.load(dice.choice(table.opponents), table.rules, number) for _ in stacks
        ]
        deal = archie.Deal(table.rules, stacks, seed=number)
        while deal.to_act is not None:
            view = deal.view(deal.to_act)
            if view.seat != hero:
                deal.apply(others[deal.to_act].act(view))
                continue
            start = time.thread_time()
            chances = think(view).chances
            yield Decision(view, chances, time.thread_time() - start)
            move = dice.choices(list(chances), list(chances.values()))[0]
            deal.apply(action_of(move, view.drawing))


def rows() -> Iterator[Row]:
    for name, table in TABLES.items():
        # The first few load compiled code and tables.
        times = [each.seconds for each in itertools.islice(decisions(table, 1), 20, 220)]
        median, rare = map(duration, np.percentile(times, [50, 99]))
        figure = f"median {median}, 99% {rare}"
        yield Row("A decision by `master`", "library", f"200, {name}", "warm", figure)
    times, gaps = np.transpose(list(itertools.islice(_third_rounds(), 40)))
    figure = (
        f"median {duration(np.median(times))}, worst {duration(times.max())}; "
        f"to {np.median(gaps):.2%} of the pot, worst {gaps.max():.2%}"
    )
    yield Row("A third-round re-solve", "library", "40 hands", "warm", figure)


def _third_rounds() -> Iterator[tuple[float, float]]:
    for seed in itertools.count():
        deal, bot = (
            archie.Deal(Rules(), [1000] * 2, seed=seed),
            archie.bots.load("expert", seed=seed),
        )
        while deal.to_act is not None and deal.round < 2:
            deal.apply(bot.act(deal.view(deal.to_act)))
        if deal.to_act is not None:
            start = time.thread_time()
            _, solved = believe(deal.rules, retrace(deal.view(None)), known_from(None, 2))
            yield time.thread_time() - start, solved.exploitability / deal.pot


def main() -> None:
    parser = argparse.ArgumentParser(description="Price master's moves with ten times the work.")
    parser.add_argument("tables", nargs="*", default=list(TABLES), metavar="TABLE")
    parser.add_argument("--decisions", type=int, default=150, help="from the first draw on")
    parser.add_argument("--seed", type=int, default=2027)
    arguments = parser.parse_args()
    print("| Table | Priced | 0.3 big bets or more behind | 0.8 or more | Worst |")
    print("|---|---|---|---|---|")
    for name in arguments.tables:
        later = (
            d for d in decisions(TABLES[name], arguments.seed) if d.view.round or d.view.drawing
        )
        gaps, chances = [], []
        for view, mix, _ in itertools.islice(later, arguments.decisions):
            behind = think(view, effort=10, seed="longer").prices.behind
            gaps += [behind[move].value / view.rules.cost_unit for move in mix]
            chances += mix.values()
        counts = " | ".join(
            f"{np.dot(chances, np.greater_equal(gaps, bar)):.1f}" for bar in (0.3, 0.8)
        )
        print(f"| {name} | {arguments.decisions} | {counts} | {max(gaps):.2f} |", flush=True)


if __name__ == "__main__":
    main()
