"""`archie chart`: what to open, call, re-raise and keep from each seat."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter
from rich.text import Text

from archie.cli.options import NO_FLAGS, Json, RulesFlags
from archie.cli.output import out, print_json, progress
from archie.cli.printed_sheet import print_later_rounds, print_sheet
from archie.cli.studying import figures
from archie.errors import ArchieError
from archie.game.engine.state import MAX_SEATS
from archie.game.rules import Rules
from archie.search.opponents import Table
from archie.sheet import LaterRounds, Sheet, has_a_sheet, later_rounds, sheet

if TYPE_CHECKING:
    from archie.solver.chart import Chart, ChartTable, Mix

_PAGES: dict[str, Callable[[Rules, Table], Sheet | LaterRounds]] = {
    "sheet": sheet,
    "later": later_rounds,
}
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
    strategy: Annotated[str, Parameter(alias="--bot")] = "master",
    table: Table = "tough",
    scheduler: str | None = None,
    threads: int | None = None,
    rules: RulesFlags = NO_FLAGS,
    json: Json = False,
) -> None:
    """The strategy on one page, or its full tables.

    For example: archie chart --table loose --rules barge

    Parameters
    ----------
    tables
        The pages sheet and later; the full tables open, vs-SEAT (such as vs-button), limper,
        limpers, callers, reraised, keep and keep-three-way; or all of those tables. Default: the
        sheet, or where it does not apply open, vs-button and keep; with --json, all.
    seats
        Players at the table, 2 to 7.
    hand
        Show only these five cards and their group in the full tables, such as 3c3d4h5s6c.
    strategy
        A built-in bot, a .npz file from `archie train`, or your own bot as mybot.py:MyBot.
    table
        The opponents: tough, or loose ones who limp and chase.
    scheduler
        Chart a compiled bot on the Dask cluster at this address, such as tcp://HOST:8786.
    threads
        How many cores to use. Default: all.
    """
    house, names = rules.load(), [name.strip().lower() for name in tables]
    fits = strategy == "master" and 2 < seats <= MAX_SEATS and has_a_sheet(house)
    if not names and fits and not json and hand is None:
        names = ["sheet"]
    if _PAGES.keys() & names and (strategy != "master" or not 2 < seats <= MAX_SEATS or hand):
        raise ArchieError(
            f"the sheet is master's, for 3 to {MAX_SEATS} players and every hand: "
            "leave out --bot, --seats and --hand, or name a full table such as open"
        )
    pages = {name: _PAGES[name](house, table) for name in names if name in _PAGES}
    names = [name for name in names if name not in pages]
    report: dict[str, object] = dict(pages)
    if names or not pages:
        # Imported only now, so that the sheet opens at once.
        from archie.solver import chart as charts

        everything = "all" in names or (json and not names)
        names = names or ["open", "vs-button", "keep"]
        with progress("Charting") as told:
            made = charts.chart(
                *(house, seats, strategy),
                table=table,
                only=None if everything else names,
                hand=hand,
                scheduler=scheduler,
                threads=threads,
                progress=told,
            )
        chosen = made.tables if everything else [made.table(name) for name in names]
        rows = None if hand is None else charts.rows_of(hand, house)
        report |= made.to_dict() | {"tables": chosen} | ({"rows": rows} if rows else {})
        if not json:
            _print_chart(made, chosen, rows, hand)
    if json:
        print_json(report | ({"sheet": sheet(house, table)} if fits and not tables else {}))
        return
    for page in pages.values():
        if isinstance(page, Sheet):
            print_sheet(page)
        else:
            print_later_rounds(page)


def _print_chart(
    made: "Chart", chosen: "Sequence[ChartTable]", rows: list[int] | None, hand: str | None
) -> None:
    out.print(f"{made.title}, as played by {made.strategy}", style="bold")
    if made.notice:
        out.print(made.notice, style="yellow")
    for table in chosen:
        _print_table(made, table, rows, hand)
    others = ", ".join(table.name for table in made.tables if table not in chosen)
    out.print(f"\n{_KEY}" + f" Other tables: {others}." * bool(others), style="dim")


def _print_table(
    made: "Chart", table: "ChartTable", rows: list[int] | None, hand: str | None
) -> None:
    out.print(f"\n{table.title}", style="bold underline")
    heads = [column.head for column in table.columns]
    grid = figures("Hand", *heads, words=1 + len(heads))
    grid.collapse_padding, grid.columns[0].no_wrap = True, True
    if hand and table.columns[0].hand is not None:
        grid.add_row(Text(hand, "bold"), *(_cell(column.hand or {}) for column in table.columns))
    section = None
    for place, group in enumerate(made.groups):
        if rows and place not in rows:
            continue
        if group.section != section:
            grid.add_row(section := group.section, style="bold")
        grid.add_row(f" {group.name}", *(_cell(column.mixes[place]) for column in table.columns))
    grid.add_row(Text("All hands", "bold"), *(_cell(column.overall) for column in table.columns))
    out.print(grid)


def _cell(mix: "Mix") -> Text:
    usual = {action: often for action, often in mix.items() if often >= _LEAST}
    words = [
        Text(
            _SHORT.get(action, f"{action} ") + f"{100 * often:.0f}" * (often <= 1 - _LEAST),
            _STYLES.get(action, ""),
        )
        for action, often in usual.items()
    ]
    return Text(" " if usual.keys() <= _SHORT.keys() else ", ").join(words)
