"""`archie draw`: every way to play five cards, best first."""

from typing import Annotated

from cyclopts import Parameter
from rich.text import Text

from archie.cards.notation import parse_cards
from archie.cli.options import NO_FLAGS, Json, RulesFlags
from archie.cli.output import coloured, out, print_json, progress
from archie.cli.studying import figures, percent, print_notes, print_plan
from archie.errors import NotationError
from archie.study.advice import Advice, advise
from archie.study.equities import with_error

_SHOWN = 8


def draw(
    *hand: str,
    vs: list[str] | None = None,
    draws: int = 3,
    dead: list[str] | None = None,
    every: Annotated[bool, Parameter(name="--all", negative=())] = False,
    trials: int | None = None,
    precision: float = 0.3,
    seed: int | None = None,
    threads: int | None = None,
    rules: RulesFlags = NO_FLAGS,
    json: Json = False,
) -> None:
    """Rank every way to play five cards, by share of the pot.

    For example: archie draw 2h3h4c6s7c --draws 2 --vs 99 --dead Kd

    Parameters
    ----------
    hand
        Your five cards.
    vs
        An opponent's hand, keep or range, once for each opponent. Default: one "typical" player,
        who plays the best 40% of deals. Your later draws allow for a range, and for a hand only if
        it is written face-up:9c9d. Opponents see how many cards you draw, and never which.
    draws
        Draws still to come, this one included, 1 to 3.
    dead
        Cards that are out of the deck: above all, your earlier discards.
    every
        Show all 32 ways, not only the best eight.
    trials
        How many deals to sample for each way that cannot be counted exactly.
    precision
        Without --trials, measure the contenders to within this many points.
    seed
        Gives the same figures again, on any number of cores.
    threads
        How many cores to use. Default: all.
    """
    if not hand:
        raise NotationError("give your five cards, as in: archie draw 2h3h4c6s7c")
    with progress("Drawing") as report:
        advice = advise(
            " ".join(hand),
            vs or (),
            draws=draws,
            dead=" ".join(dead or ()),
            rules=rules.load(),
            trials=trials,
            precision=precision,
            seed=seed,
            threads=threads,
            progress=report,
        )
    if json:
        print_json(advice.to_dict())
    else:
        _print_advice(advice, len(advice.options) if every else _SHOWN)


def _print_advice(advice: Advice, shown: int) -> None:
    heads = ("Equity", "Costs", "Scoop", "High", "Low", "Miss")
    table = figures("", "Keep", "", *heads, words=3)
    for option in advice.options[:shown]:
        table.add_row(
            "~" * option.too_close,
            coloured(parse_cards(option.keep)) or Text("nothing"),
            option.action,
            with_error(option),
            "best" if option is advice.best else f"{100 * option.cost:.1f}",
            *map(percent, (option.scoop, option.high, option.low, option.miss)),
            style="bold" if option is advice.best else None,
        )
    out.print(table)
    if shown < len(advice.options):
        out.print(f" and {len(advice.options) - shown} more, which --all shows", style="dim")
    if advice.best.too_close:
        out.print(
            "~ Too close to call." + " A smaller --precision may settle it." * (not advice.exact)
        )
    print_plan("You", advice.hand, advice.knows, advice.policy)
    for opponent in advice.opponents:
        print_plan(f"Against {opponent.hand}", opponent.read_as(), opponent.knows, opponent.policy)
    key = "Costs are points of the pot. High and low are won or tied; a miss qualifies for nothing."
    print_notes((key, *advice.notes))
