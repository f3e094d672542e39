"""Measure the usual figures of `master`, which the Results page shows beside the player's.

`python -m benchmarks.master_figures 2:300 6:200` plays 300 hands heads-up and 200 six-handed, and
rewrites those sizes in the package's data. Run it again whenever `master` changes.
"""

import json
import sys
from importlib import resources
from pathlib import Path

import numpy as np

import archie
from archie.history import HandHistory
from archie.history.habits import HABITS, MASTERS_FILE, facts
from archie.stats import errors_in_95

METHOD = (
    "master in every seat, under the wsop rules with stacks of 100 big blinds. Each figure is a "
    "share and half its 95% interval, which takes hands as independent, but not the seats of one."
)


def measure(players: int, hands: int) -> dict[str, object]:
    rules = archie.Rules()
    master = archie.bots.load("master", rules, seed=players)
    done = np.empty((hands, players), np.int64)
    for number in range(hands):
        deal = archie.Deal(rules, [100 * rules.big_blind] * players, seed=players << 32 | number)
        while deal.to_act is not None:
            deal.apply(master.act(deal.view(deal.to_act)))
        for seat in range(players):
            done[number, seat] = facts(HandHistory.from_deal(deal, seat).replay(), seat)
    figures = {}
    for name, _, fact, among in HABITS:
        times, chances = (done & fact > 0).sum(axis=1), (done & among == among).sum(axis=1)
        share = times.sum() / chances.sum()
        error = np.std(times - share * chances, ddof=1) / chances.mean() / hands**0.5
        figures[name] = [round(share, 3), round(errors_in_95(hands) * error, 3)]
    return {"hands": hands, "figures": figures}


if __name__ == "__main__":
    path = Path(str(resources.files("archie.history") / MASTERS_FILE))
    for size in sys.argv[1:]:
        players, hands = map(int, size.split(":"))
        measured = json.loads(path.read_text())["players"] | {str(players): measure(players, hands)}
        data = {"method": METHOD, "players": dict(sorted(measured.items()))}
        path.write_text(json.dumps(data, indent=1) + "\n")
        print(players, json.dumps(measured[str(players)]))
