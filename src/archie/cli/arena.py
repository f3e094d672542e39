"""`archie arena`: measure bots against each other."""

import contextlib
import dataclasses
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import numpy as np
from cyclopts import Parameter
from rich.table import Table

from archie.cli.options import NO_FLAGS, Json, RulesFlags
from archie.cli.output import err, out, print_json, progress
from archie.errors import ArchieError, whole
from archie.game.rules import Rules
from archie.parallel import in_order
from archie.stats import Estimate

if TYPE_CHECKING:
    from archie.history import HandHistory
    from archie.review import Review
    from archie.solver.arena import Match
    from archie.solver.arena.results import PartResult, Standing

MAX_REVIEWED = 10_000
_SLOW_HAND = 0.05  # Seconds.


def arena(
    *bots: str,
    hands: int | None = None,
    seed: int | None = None,
    stack: str | None = None,
    correct_luck: bool | None = None,
    price_moves: bool | None = None,
    breakdown: Annotated[bool, Parameter(negative=())] = False,
    save: Path | None = None,
    review: int = 0,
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
        Two to seven of random, caller, basic, expert, master, loose, tight, never-bluffs,
        aggressive, a .npz strategy, FILE.py:CLASS and MODULE:CLASS.
    hands
        How many to play. Default: 1,000,000; 20,000 with a Python bot, --save or --review; and
        with a slow bot, a few minutes' worth.
    seed
        Gives the same result on any number of cores or machines.
    stack
        The chips that each bot starts every hand with. Default: 100 big blinds.
    correct_luck
        Take the luck of the draws out of the result. Default: only with a Python bot.
    price_moves
        Measure Python bots by each move's gain over the expert's, which takes far fewer hands.
        Default: for master, and for any slow bot if --hands is left out.
    breakdown
        Show each result by seat and by round.
    save
        Write every hand, with all its cards, to this new .phhs file.
    review
        Review this many of the first bot's hands, and list its costliest kinds of mistake.
    threads
        How many cores to use. Default: all.
    scheduler
        Run on the Dask cluster at this address, such as tcp://HOST:8786.
    """
    from archie.history import phh
    from archie.solver.arena import play

    house, start = rules.load(), time.perf_counter()
    if review:
        whole("--review", review, 2, MAX_REVIEWED)
    sample: list[HandHistory] = []

    def keep(history: "HandHistory") -> None:
        if file:
            file.write(f"[{history.details['hand']}]\n{phh.dumps(history)}\n")
        if len(sample) < review:
            sample.append(history)

    # What a bot prints must not mix with the report.
    with (
        _new_file(save) as file,
        progress("Playing") as report,
        contextlib.redirect_stdout(sys.stderr),
    ):
        match = play(
            bots,
            house,
            hands=hands,
            seed=seed,
            stack=None if stack is None else house.parse(stack, "the stack", 1),
            correct_luck=correct_luck,
            price_moves=price_moves,
            on_hand=keep if save or review else None,
            threads=threads,
            processes=True,
            scheduler=scheduler,
            progress=report,
        )
    for notice in match.notices:
        err.print(notice, soft_wrap=True)
    if not json:
        _print_match(match, house, time.perf_counter() - start)
        for bot in match.players if breakdown else ():
            _print_breakdown(bot)
        if save:
            out.print(f"\nSaved {match.hands:,} hands to {save}.", soft_wrap=True)
    leaks = _find_leaks(sample, match.players[0].name, threads) if review else None
    if json:
        print_json(dataclasses.asdict(match) | ({"review": leaks} if leaks else {}))
    elif leaks:
        _print_leaks(leaks)


@dataclass(frozen=True)
class BotLeak:
    kind: str
    times: int
    big_bets_per_100: float
    """Lost in 100 hands."""
    ci95: float
    worst_hand: int
    """Its number in the match, and in a saved file."""


@dataclass(frozen=True)
class Leaks:
    name: str
    hands: int
    kinds: list[BotLeak]
    """From the costliest."""


@contextlib.contextmanager
def _new_file(path: Path | None) -> Iterator[TextIO | None]:
    """The file is there whole or not at all."""
    if path is None:
        yield None
        return
    try:
        file = path.open("x", encoding="utf-8")
    except FileExistsError:
        raise ArchieError(f"{path} already exists: save to a new file") from None
    try:
        with file:
            yield file
    except BaseException:
        path.unlink()
        raise


def _find_leaks(sample: Sequence["HandHistory"], name: str, threads: int | None) -> Leaks:
    from archie.review import review_hand

    def review(history: "HandHistory") -> "Review":
        return review_hand(history, history.names.index(name))

    costs: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(sample)))
    times: Counter[str] = Counter()
    with progress("Reviewing") as report:
        for hand, reviewed in enumerate(in_order(review, sample, threads=threads, progress=report)):
            for mistake in reviewed.mistakes:
                costs[mistake.kind][hand] += mistake.cost
                times[mistake.kind] += 1
    kinds = [
        BotLeak(kind, times[kind], mean.value, mean.ci95, int(cost.argmax()) + 1)
        for kind, cost in costs.items()
        for mean in [Estimate.of(100 * cost)]
    ]
    return Leaks(name, len(sample), sorted(kinds, key=lambda leak: -leak.big_bets_per_100))


def _print_match(match: "Match", rules: Rules, seconds: float) -> None:
    table = _table("Bot", "mbb/hand", "95% interval", *["Uncorrected"] * match.luck_corrected)
    for bot in match.players:
        raw = [f"{bot.raw_mbb_per_hand:+,.1f} ± {bot.raw_ci95:,.1f}"] * match.luck_corrected
        table.add_row(bot.name, *_figures(bot), *raw)
    out.print(table)
    notes = [
        f"{match.hands:,} hands on {match.deals:,} duplicate deals, "
        f"stacks of {rules.format(match.stack)}, seed {match.seed}, {seconds:.1f} s.",
        f"An mbb is a thousandth of a {rules.unit_name}.",
    ]
    if match.moves_priced:
        notes.append("Each move was priced against the expert's, which adds no bias.")
    elif match.luck_corrected:
        notes.append("The luck of the draws is taken out, which adds no bias.")
    if not any(bot.ci95 or bot.mbb_per_hand for bot in match.players):
        notes.append("Every deal came out even, as it does when the bots play alike.")
    elif all(abs(bot.mbb_per_hand) <= bot.ci95 for bot in match.players):
        notes.append("Too close to call: four times the hands would halve the interval.")
    if not match.moves_priced and seconds > max(_SLOW_HAND * match.hands, 60):
        notes.append("For a slow bot, --price-moves gives a narrower interval from these hands.")
    out.print("", *notes, sep="\n", style="dim", soft_wrap=True)


def _print_breakdown(bot: "Standing") -> None:
    out.print(f"\n{bot.name}", style="bold")
    seats = _table("Seat", "mbb/hand", "95% interval")
    for seat in bot.by_seat:
        seats.add_row(seat.name, *_figures(seat))
    endings = _table("Its hand ended", "Hands", "Uncorrected mbb/hand", "95% interval")
    for ending in bot.by_round:
        endings.add_row(ending.name, f"{ending.share_of_hands:.1%}", *_figures(ending))
    out.print(seats, "", endings)
    if bot.gain_by_round:
        gains = _table("Gain over the expert's moves", "mbb/hand", "95% interval")
        for gain in bot.gain_by_round:
            gains.add_row(gain.name, *_figures(gain))
        out.print("", gains)


def _print_leaks(leaks: Leaks) -> None:
    hands = f"{leaks.hands:,} hands"
    if not leaks.kinds:
        out.print(f"\n{leaks.name} made no mistake in {hands}.", style="bold")
        return
    out.print(f"\n{leaks.name}'s mistakes in {hands}", style="bold")
    table = _table("Kind", "Times", "Big bets per 100", "Worst hand")
    for leak in leaks.kinds:
        cost = f"{leak.big_bets_per_100:.1f} ± {leak.ci95:.1f}"
        table.add_row(leak.kind, f"{leak.times:,}", cost, str(leak.worst_hand))
    out.print(table)


def _table(first: str, *figures: str) -> Table:
    table = Table(first, box=None, pad_edge=False)
    for head in figures:
        table.add_column(head, justify="right")
    return table


def _figures(result: "PartResult | Standing") -> tuple[str, str]:
    return f"{result.mbb_per_hand:+,.1f}", f"± {result.ci95:,.1f}"
