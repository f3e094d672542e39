"""`archie chart`: what to open, call, re-raise and keep from each seat."""

from typing import Annotated

from cyclopts import Parameter
from rich.text import Text

from archie.cli.options import NO_FLAGS, Json, RulesFlags
from archie.cli.output import out, print_json, progress
from archie.cli.studying import figures
from archie.solver import chart as charts

_SHORT = {"fold": "F", "call": "C", "check": "X", "raise": "R"}
_STYLES = {"fold": "dim", "call": "cyan", "check": "cyan", "raise": "bold green"}
_LEAST = 0.1
_KEY = (
    "A hand is in the first row that it fits. "
    "R raise, C call, X check, F fold, with percentages where a group's hands are played in more "
    "than one way. Actions under 10% are left out. A blank hand does not get this far."
)


def chart(
    *tables: str,
    seats: Annotated[int, Parameter(alias="--players")] = 6,
    hand: str | None = None,
    strategy: Annotated[str, Parameter(alias="--bot")] = "expert",
    scheduler: str | None = None,
    threads: int | None = None,
    rules: RulesFlags = NO_FLAGS,
    json: Json = False,
) -> None:
    """What the expert opens, calls, re-raises and keeps from each seat.

    For example: archie chart open keep --seats 6 --rules barge

    Parameters
    ----------
    tables
        Any of open, vs-SEAT (such as vs-button), reraised and keep, or all. Default: open,
        vs-button and keep; with --json, all.
    seats
        Players at the table, 2 to 7.
    hand
        Show only the row of these five cards, such as 3c3d4h5s6c.
    strategy
        A built-in bot, a .npz file from `archie train`, or your own bot as mybot.py:MyBot.
    scheduler
        Run on the Dask cluster at this address, such as tcp://HOST:8786.
    threads
        How many cores to use. Default: all.
    """
    house = rules.load()
    rows = None if hand is None else charts.rows_of(hand, house)
    with progress("Charting") as report:
        made = charts.chart(
            house, seats, strategy, scheduler=scheduler, threads=threads, progress=report
        )
    everything = "all" in tables or (json and not tables)
    names = tables or ("open", "vs-button", "keep")
    chosen = made.tables if everything else [made.table(name) for name in names]
    if json:
        print_json(made.to_dict() | {"tables": chosen} | ({"rows": rows} if rows else {}))
        return
    out.print(f"{made.title}, as played by {made.strategy}", style="bold")
    if made.notice:
        out.print(made.notice, style="yellow")
    for table in chosen:
        _print_table(made, table, rows)
    others = ", ".join(table.name for table in made.tables if table not in chosen)
    out.print(f"\n{_KEY}" + f" Other tables: {others}." * bool(others), style="dim")


def _print_table(made: charts.Chart, table: charts.ChartTable, rows: list[int] | None) -> None:
    out.print(f"\n{table.title}", style="bold underline")
    heads = [column.head for column in table.columns]
    grid = figures("Hand", *heads, words=1 + len(heads))
    grid.collapse_padding, grid.columns[0].no_wrap = True, True
    section = None
    for place, group in enumerate(made.groups):
        if rows and place not in rows:
            continue
        if group.section != section:
            grid.add_row(section := group.section, style="bold")
        grid.add_row(f" {group.name}", *(_cell(column.mixes[place]) for column in table.columns))
    grid.add_row(Text("All hands", "bold"), *(_cell(column.overall) for column in table.columns))
    out.print(grid)


def _cell(mix: charts.Mix) -> Text:
    usual = {action: often for action, often in mix.items() if often >= _LEAST}
    words = [
        Text(
            _SHORT.get(action, f"{action} ") + f"{100 * often:.0f}" * (often <= 1 - _LEAST),
            _STYLES.get(action, ""),
        )
        for action, often in usual.items()
    ]
    return Text(" " if usual.keys() <= _SHORT.keys() else ", ").join(words)
