"""Results with the luck taken out: that they are unbiased, and how much noise they lose."""

import time
from collections.abc import Iterator

import numpy as np

import archie
from archie.review.luck import luck
from archie.stats import Estimate
from benchmarks.harness import Row, duration

HANDS = 20_000
# The player, whom the others are, and how many sit.
GAMES = (
    ("expert", "expert", 6),
    ("expert", "expert", 2),
    ("loose", "expert", 6),
    ("random", "basic", 3),
)


def rows() -> Iterator[Row]:
    for player, opponents, seats in GAMES:
        won, lucks, seconds = simulate(player, opponents, seats, HANDS)
        real, earned, mean_luck = (Estimate.of(100 * x) for x in (won, won - lucks, lucks))
        figure = (
            f"won {_rate(real)}, without luck {_rate(earned)}, mean luck {_rate(mean_luck)} big "
            f"bets per 100; {1 - np.var(won - lucks) / np.var(won):.0%} less variance; "
            f"{duration(seconds / HANDS)} a hand"
        )
        feature = f"Luck, {player} against {seats - 1} {opponents}"
        yield Row(feature, "library", f"{HANDS:,} hands", "warm", figure)


def simulate(player: str, opponents: str, seats: int, hands: int) -> tuple[np.ndarray, ...]:
    """Each hand's result and luck in big bets, and the processor time that the luck took."""
    rules = archie.Rules()
    me, others = (
        archie.bots.load(name, rules, seed=n) for n, name in enumerate((player, opponents))
    )
    won, lucks, seconds = np.empty(hands), np.empty(hands), 0.0
    for number in range(hands):
        deal, seat = archie.Deal(rules, [1000] * seats, seed=number), number % seats
        while deal.to_act is not None:
            deal.apply((me if deal.to_act == seat else others).act(deal.view(deal.to_act)))
        began = time.process_time()
        won[number], lucks[number] = (deal.stacks[seat] - 1000) / rules.cost_unit, luck(deal, seat)
        seconds += (time.process_time() - began) * bool(number)
    return won, lucks, seconds


def _rate(estimate: Estimate) -> str:
    return f"{estimate.value:+.1f} ± {estimate.ci95:.1f}"
