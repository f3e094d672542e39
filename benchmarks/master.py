"""How long `master` thinks, and what its moves give up on real cards.

python -m benchmarks.master [TABLE...] --decisions 100 --seed 2027
"""

import argparse
import itertools
import random
import time
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

import archie
from archie import Rules, View
from archie.solver.exploit.local import loss
from archie.stats import Estimate
from benchmarks.harness import Row, duration, peak_mb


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
    "pot-limit": Table(Rules(betting="pot-limit"), 2, ("basic", "aggressive", "loose")),
    "no-limit": Table(Rules(betting="no-limit"), 3, ("basic", "aggressive", "loose")),
}
# A look-up takes far less than this, and a solve far more.
_A_SOLVE = 0.05


class Turn(NamedTuple):
    view: View
    is_masters: bool
    seconds: float
    """For the strategy at this point, given that at the last."""


def turns(table: Table, seed: int) -> Iterator[Turn]:
    """Everyone's, for as long as `master` is in the hand. It takes each seat in turn, for ever."""
    master = archie.bots.load("master", table.rules, seed)
    for number in itertools.count(seed * 10**6):
        dice, hero = random.Random(number), number % table.seats
        stacks = [dice.randint(30, 150) if table.short else 1000 for _ in range(table.seats)]
        bots = [archie.bots.load(dice.choice(table.opponents), table.rules, number) for _ in stacks]
        bots[hero], deal = master, archie.Deal(table.rules, stacks, seed=number)
        while deal.to_act is not None and (view := deal.view(deal.to_act)).live[hero]:
            start = time.thread_time()
            archie.strategy(view).chances([view.cards])
            yield Turn(view, view.seat == hero, time.thread_time() - start)
            deal.apply(bots[view.seat].act(view))


def _speeds(taken: list[Turn]) -> str:
    """The first two solves load compiled code and tables."""
    solves = [turn.seconds for turn in taken if turn.seconds > _A_SOLVE][2:] or [np.nan]
    later = [turn.seconds for turn in taken if turn.seconds <= _A_SOLVE]
    median, rare = map(duration, np.percentile(solves, [50, 99]))
    return f"{len(solves)} solves: median {median}, 99% {rare}; others {duration(np.median(later))}"


def rows() -> Iterator[Row]:
    for name, table in TABLES.items():
        figure = _speeds(list(itertools.islice(turns(table, 1), 300)))
        yield Row("`archie.strategy`", "library", f"300 turns, {name}", "warm", figure)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=list(TABLES), metavar="TABLE")
    parser.add_argument("--decisions", type=int, default=100)
    parser.add_argument("--deals", type=int, default=8000, help="for each decision")
    parser.add_argument("--seed", type=int, default=2027)
    arguments = parser.parse_args()
    print(
        "| Table | Big bets lost a decision | 0.2 or more | Worst | Speed |\n|---|---|---|---|---|"
    )
    for name in arguments.tables:
        taken, losses = [], []
        for turn in turns(TABLES[name], arguments.seed):
            taken.append(turn)
            if turn.is_masters:
                lost = loss(archie.strategy(turn.view), turn.view, arguments.deals, len(losses))
                losses.append(lost / turn.view.rules.cost_unit)
            if len(losses) == arguments.decisions:
                break
        mean, big = Estimate.of(np.array(losses)), np.greater_equal(losses, 0.2).sum()
        figures = f"{mean.value:.3f} ± {mean.ci95:.3f} | {big} of {len(losses)} | {max(losses):.2f}"
        print(f"| {name} | {figures} | {_speeds(taken)} |", flush=True)
    print(f"\nPeak memory: {peak_mb():.0f} MB")


if __name__ == "__main__":
    main()
