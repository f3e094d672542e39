"""`archie arena`: measure bots against each other."""

import contextlib
import sys
import time
from typing import TYPE_CHECKING

from rich.table import Table

from archie.cli.options import NO_FLAGS, Json, RulesFlags
from archie.cli.output import err, out, print_json, progress

if TYPE_CHECKING:
    from archie.solver.arena import Match


def arena(
    *bots: str,
    hands: int | None = None,
    seed: int | None = None,
    stack: int | None = None,
    correct_luck: bool | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    rules: RulesFlags = NO_FLAGS,
    json: Json = False,
) -> None:
    """Measure bots against each other, on duplicate deals with the seats rotated.

    For example: archie arena mybot.py:MyBot expert

    Parameters
    ----------
    bots
        Two to seven of random, caller, basic, expert, a .npz strategy, FILE.py:CLASS and
        MODULE:CLASS.
    hands
        How many to play. Default: 1,000,000, or 20,000 with a Python bot.
    seed
        Gives the same result on any number of cores or machines.
    stack
        The chips that each bot starts every hand with. Default: 100 big blinds.
    correct_luck
        Take the luck of the draws out of the result. Default: only with a Python bot.
    threads
        How many cores to use. Default: all.
    scheduler
        Run on the Dask cluster at this address, such as tcp://HOST:8786.
    """
    from archie.solver.arena import play

    house, start = rules.load(), time.perf_counter()
    # What a bot prints must not mix with the report.
    with progress("Playing") as report, contextlib.redirect_stdout(sys.stderr):
        match = play(
            bots,
            house,
            hands=hands,
            seed=seed,
            stack=stack,
            correct_luck=correct_luck,
            threads=threads,
            processes=True,
            scheduler=scheduler,
            progress=report,
        )
    for notice in match.notices:
        err.print(notice, soft_wrap=True)
    if json:
        print_json(match)
    else:
        _print_match(match, time.perf_counter() - start)


def _print_match(match: "Match", seconds: float) -> None:
    table = Table("Bot", box=None, pad_edge=False)
    heads = ["mbb/hand", "95% interval"] + ["Uncorrected"] * match.luck_corrected
    for head in heads:
        table.add_column(head, justify="right")
    for bot in match.players:
        raw = f"{bot.raw_mbb_per_hand:+,.1f} ± {bot.raw_ci95:,.1f}"
        cells = [f"{bot.mbb_per_hand:+,.1f}", f"± {bot.ci95:,.1f}", raw]
        table.add_row(bot.name, *cells[: len(heads)])
    out.print(table)
    notes = [
        f"{match.hands:,} hands on {match.deals:,} duplicate deals, stacks of {match.stack:,}, "
        f"seed {match.seed}, {seconds:.1f} s.",
        "An mbb is a thousandth of a big blind.",
    ]
    if match.luck_corrected:
        notes.append("The luck of the draws is taken out, which adds no bias.")
    if not any(bot.raw_ci95 or bot.raw_mbb_per_hand for bot in match.players):
        notes.append("Every deal came out even, as it does when the bots play alike.")
    elif all(abs(bot.mbb_per_hand) <= bot.ci95 for bot in match.players):
        notes.append("Too close to call: four times the hands would halve the interval.")
    out.print("", *notes, sep="\n", style="dim", soft_wrap=True)
