"""Plans that ignore their cards, heads-up against `master` in pot limit and no limit.

python -m benchmarks.blind_plans --hands 300

A plan gives a size for each of its turns in the first round, and one for every later turn. It
stands pat throughout, so its cards never matter until a showdown.
"""

import argparse

import numpy as np

import archie
from archie import Rules
from archie.stats import Estimate

BUTTON, BIG_BLIND = 1, 0
# Sizes are in pots. 0 checks or calls, and None checks or folds.
ALL_IN = 1000
PLANS = {
    "open all-in": (BUTTON, [ALL_IN], None),
    "open the pot, then move in": (BUTTON, [1, ALL_IN], None),
    "limp, then move in": (BUTTON, [0, ALL_IN], None),
    "open the least, then bet the pot every round": (BUTTON, [0.01, 0], 1),
    "re-raise all-in": (BIG_BLIND, [ALL_IN], None),
    "re-raise the pot, then move in": (BIG_BLIND, [1, ALL_IN], ALL_IN),
    "re-raise the pot, then bet half every round": (BIG_BLIND, [1, 0], 0.5),
    "call, then move in": (BIG_BLIND, [0, 0], ALL_IN),
}
GAMES = {"no limit, 70 deep": ("no-limit", 700), "pot limit, 100 deep": ("pot-limit", 1000)}


def gain(rules: Rules, stack: int, plan: tuple, seed: int) -> float:
    """Big blinds over folding at once. Nothing, in a hand in which the plan never has a turn."""
    seat, first_round, later = plan
    master, sizes = archie.bots.load("master", rules, seed), iter(first_round)
    deal, folded = archie.Deal(rules, [stack] * 2, seed=seed), None
    while deal.to_act is not None:
        view = deal.view(deal.to_act)
        if view.seat != seat:
            deal.apply(master.act(view))
            continue
        folded = view.stacks[seat] if folded is None else folded
        size = later if view.round else None if view.drawing else next(sizes, first_round[-1])
        if view.drawing:
            deal.discard()
        elif size and view.raise_range:
            wanted = max(view.wagers) + int(size * (view.pot + view.to_call))
            deal.raise_to(int(np.clip(wanted, *view.raise_range)))
        else:
            deal.fold() if size is None and view.to_call else deal.check_or_call()
    return 0.0 if folded is None else (deal.stacks[seat] - folded) / rules.big_blind


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=300)
    parser.add_argument("--seed", type=int, default=2027)
    arguments = parser.parse_args()
    seeds = range(arguments.seed * 10**6, arguments.seed * 10**6 + arguments.hands)
    print("| Big blinds a hand over folding |", " | ".join(GAMES), "|\n|---|---|---|")
    for name, plan in PLANS.items():
        cells = []
        for betting, stack in GAMES.values():
            won = Estimate.of(
                np.array([gain(Rules(betting=betting), stack, plan, s) for s in seeds])
            )
            cells.append(f"{won.value:+.1f} ± {won.ci95:.1f}")
        print(f"| {name} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
