"""`archie hands`: list, import, export and delete stored hands."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter, validators
from rich.table import Table
from rich.text import Text

from archie.cli.options import Data, Json
from archie.cli.output import coloured, complain, err, out, print_json, progress
from archie.cli.replay import printable
from archie.errors import ArchieError
from archie.history import HandHistory, HandStore, HistoryError, Replay, StoredHand, phh, telling
from archie.history.notation import read_cards
from archie.history.store import Imported

hands = App(name="hands", help="List, import and export your stored hands.")

_Count = Annotated[int, Parameter(validator=validators.Number(gte=1, lte=10**9))]


@hands.default
@hands.command(name="list")
def list_hands(*, last: _Count = 20, data: Data = None, json: Json = False) -> None:
    """List your newest hands.

    Parameters
    ----------
    last
        How many to list.
    """
    with HandStore(data) as store:
        total, rows = store.count(), store.recent(last)
    if json:
        print_json({"total": total, "hands": [telling.listing(row) for row in rows]})
    elif not rows:
        out.print("No hands yet. Play some with `archie play`, or use `archie hands import FILE`.")
    else:
        out.print(_table(rows))
        out.print(f"{len(rows):,} of {total:,}. See one with `archie replay {rows[0].id}`.")


@hands.command(name="import")
def import_hands(*files: Path, me: str = "", data: Data = None, json: Json = False) -> int:
    """Store the hands of PHH files. A file is stored whole or refused whole, and no hand twice.

    Parameters
    ----------
    files
        .phh or .phhs files, or folders of them.
    me
        Your name in these hands, where a file does not say which player you are.
    """
    if not files:
        raise ArchieError("give the .phh or .phhs files to import")
    reports: list[dict[str, object]] = []
    with HandStore(data) as store:
        for file in (file for path in files for file in _files_in(path)):
            try:
                imported = _import(store, file, me)
            except HistoryError as error:
                complain(printable(str(error)))
                reports.append({"file": str(file), "error": str(error)})
                continue
            reports.append({"file": str(file), **imported._asdict()})
            if not json:
                print(f"{file}: {imported}" + " (use --me NAME)" * bool(imported.no_hero))
    if json:
        print_json({"files": reports})
    return int(any("error" in report for report in reports))


@hands.command(name="export")
def export_hands(
    *numbers: int,
    output: Annotated[Path | None, Parameter(name=("--output", "-o"))] = None,
    data: Data = None,
) -> None:
    """Write hands as PHH.

    For example: archie hands export -o all.phhs

    Parameters
    ----------
    numbers
        The hands to export. Without any, all of them.
    output
        A new .phhs file, or for one hand a .phh file. Without it, the text is printed.
    """
    with HandStore(data) as store:
        chosen = [store.get(number) for number in numbers]
        if not chosen and not store.count():
            raise ArchieError("there are no stored hands to export")
        suffix = output.suffix.lower() if output else ""
        if suffix == ".phh" and len(chosen) != 1:
            raise ArchieError("a .phh file holds one hand: give its number, or write a .phhs file")
        texts = phh.dumps_many(chosen) if chosen else store.export()
        if len(chosen) == 1 and suffix != ".phhs":
            texts = iter([phh.dumps(chosen[0])])
        if output is None:
            sys.stdout.buffer.writelines(text.encode() for text in texts)
            return
        with output.open("x", encoding="utf-8") as file:
            file.writelines(texts)
        count = len(chosen) or store.count()
        err.print(f"Wrote {count:,} hand{'s' * (count != 1)} to {output}.", soft_wrap=True)


@hands.command(name="delete")
def delete_hand(number: int, /, *, data: Data = None) -> None:
    """Remove one hand, and its review.

    Parameters
    ----------
    number
        The hand, as `archie hands` lists it.
    """
    with HandStore(data) as store:
        store.delete(number)
    out.print(f"Deleted hand {number}.")


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = sorted(file for file in path.rglob("*") if file.suffix.lower() in (".phh", ".phhs"))
    if not found:
        raise ArchieError(f"there is no .phh or .phhs file in {path}")
    return found


def _import(store: HandStore, file: Path, me: str) -> Imported:
    text = phh.read_file(file)
    with progress(file.name, text.count("starting_stacks")) as report:

        def checked() -> Iterator[tuple[HandHistory, Replay]]:
            for done, hand in enumerate(phh.checked(text, str(file), me)):
                report(done)
                yield hand

        return store.add_all(checked())


def _table(rows: list[StoredHand]) -> Table:
    table = Table("Hand", "Played", "Game", "Position", "Cards", "Net", box=None, pad_edge=False)
    table.columns[0].justify = table.columns[-1].justify = "right"
    for row in rows:
        entry = telling.listing(row)
        net = Text("" if row.net is None else "0")
        if row.net:
            net = Text(f"{row.net:+,}", "red" if row.net < 0 else "green")
        cards = coloured(read_cards(row.cards))
        table.add_row(str(row.id), entry["date"], entry["stakes"], entry["position"], cards, net)
    return table
