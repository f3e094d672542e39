"""Use each tool once, in the order that a new player meets them. `archie` starts this unseen."""

import os
import tempfile
from collections.abc import Callable

import archie
from archie.bots.warm_up import warm_up
from archie.cli import main
from archie.explorer.ranges import ranges_at
from archie.game.rules import PRESETS
from archie.kernel import ahead
from archie.review.luck import luck
from archie.review.questions import new_question


def _think() -> None:
    """A hand that meets every part of `master`: each round's solve, and the analysis."""
    deal = archie.Deal(archie.Rules(), [200, 200], seed=1)
    while deal.to_act is not None:
        archie.analyse(deal.view(deal.to_act), effort=0.01)
        deal.discard(deal.cards(deal.to_act)[:1]) if deal.drawing else deal.check_or_call()
    luck(deal, 0)


def _explore() -> None:
    ranges_at(archie.Deal(archie.Rules(), [200, 200], seed=1).view(None), effort=0.01)


def _other_presets() -> None:
    for rules in map(archie.Rules.preset, PRESETS):
        archie.bots.load("basic", rules).policy(2)


def _command(line: str) -> Callable[[], object]:
    return lambda: main(line.split())


STEPS: dict[str, Callable[[], object]] = {
    "tables": lambda: archie.bots.load("expert").policy(6),
    "master": _think,
    "instant bots": warm_up,
    "drills": lambda: new_question("showdown", archie.Rules(), seed=1),
    "draw": _command("draw 2c4d6h7sKc --vs 99+ --threads 1"),
    "equity": _command("equity 2346 99 typical --threads 1"),
    "last draw": _command("equity 2c3d4h6s 9c9d --draws 1 --threads 1"),
    "chart": _command("chart --threads 1"),
    "explorer": _explore,
    "presets": _other_presets,
    "arena": _command("arena expert basic --hands 100 --threads 1"),
}

if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(19)
    with tempfile.TemporaryDirectory() as os.environ["ARCHIE_DATA"]:
        for name, step in STEPS.items():
            step()
            ahead.finish(name)
    ahead.finish(ahead.DONE)
