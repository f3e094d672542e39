"""What `archie spot` and `archie solve` both print."""

from collections.abc import Sequence

from rich.text import Text

from archie.cli.output import out
from archie.cli.studying import figures, percent
from archie.explorer.board import Offer
from archie.explorer.ranges import Doing, SeatRange
from archie.review.advice import Headline
from archie.stats import Estimate

_WORTH_A_ROW = 0.005
_LIKELIEST = 3
_USUAL_SERVER = "http://127.0.0.1:8000"


def amount(figure: Estimate | None, unit: float = 1) -> str:
    return f"{figure.value / unit:z.2f} ± {figure.ci95 / unit:.2f}" if figure else ""


def print_range(title: str, held: SeatRange, offers: Sequence[Offer] = (), unit: float = 1) -> None:
    """A row for each group that is not rare. Values are divided by `unit`."""
    mix = held.doing.mix if held.doing else []
    used = [index for index, chance in enumerate(mix) if chance >= _WORTH_A_ROW / 10]
    heads = [*(offers[index].label for index in used), "Value"] if held.doing else []
    table = figures(title, "Share", *heads, *["Beats your high", "Low"] * bool(held.beats))

    def doing(what: Doing | None) -> list[str]:
        if what is None:
            return []
        return [*(percent(round(what.mix[index], 3)) for index in used), amount(what.value, unit)]

    groups = [group for group in held.groups if group.share.value >= _WORTH_A_ROW]
    rows = [(g.name, percent(g.share.value), g.doing, g.beats) for g in groups]
    if (rare := sum(g.share.value for g in held.groups if g not in groups)) >= _WORTH_A_ROW / 10:
        rows.append(("rarer hands", percent(rare), None, None))
    if len(rows) > 1 and (held.doing or held.beats):
        rows.append(("all", "", held.doing, held.beats))
    for name, share, what, beats in rows:
        beaten = [percent(beats.high.value), percent(beats.low.value)] if beats else []
        table.add_row(name, share, *doing(what), *beaten, style="bold" if name == "all" else None)
    out.print("", table)


def print_likeliest(name: str, held: SeatRange) -> None:
    """A range in a line."""
    groups = sorted(held.groups, key=lambda group: -group.share.value)[:_LIKELIEST]
    likely = (f"{g.name} {g.share.value:.0%}" for g in groups if g.share.value >= _WORTH_A_ROW)
    line = f"{name} holds: {'; '.join(likely)}."
    if beats := held.beats:
        line += f" Beats you now: {beats.high.value:.0%} for high, {beats.low.value:.0%} for low."
    out.print(line, soft_wrap=True)


def print_advice(advice: Headline) -> None:
    out.print(Text.assemble((f"{advice.play}. ", "bold"), advice.why), soft_wrap=True)


def print_address(address: str) -> None:
    out.print("\nWith `archie serve` running, explore it at", style="dim")
    out.print(_USUAL_SERVER + address, style="dim", soft_wrap=True)
