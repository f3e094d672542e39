"""The sheet and its second page, in 80 columns."""

import itertools
import textwrap
from collections.abc import Iterable

from rich.text import Text

from archie.cli.output import out
from archie.cli.studying import figures
from archie.sheet.pages import LaterRounds, Sheet

_WIDTH, _NAMES = 80, 22
_STYLES = {"-": "dim", "F": "dim", "C": "cyan", "X": "cyan", "R": "bold green"}
_ONWARD = "Next: archie chart later. Full tables: archie chart all, or --hand 3c3d4h5s6c."


def print_sheet(sheet: Sheet) -> None:
    columns = sheet.columns
    sections = {
        name: list(places)
        for name, places in itertools.groupby(range(len(columns)), lambda n: columns[n].section)
    }
    seats = [" ".join(columns[n].seat for n in places) for places in sections.values()]
    titles = [textwrap.wrap(name, len(heads)) for name, heads in zip(sections, seats, strict=True)]
    _print_words([sheet.title], "bold")
    _print_words(filter(None, [sheet.price]))
    for words in (*itertools.zip_longest(*titles, fillvalue=""), seats):
        _print_row("", map(Text, map(str.ljust, words, map(len, seats))))
    for row in sheet.rows:
        cells = [
            Text((action + "*" * (n in row.changed)).ljust(len(columns[n].seat)), _STYLES[action])
            for n, action in enumerate(row.actions)
        ]
        _print_row(row.name, (Text(" ").join(cells[n] for n in at) for at in sections.values()))
    _print_words(sheet.notes[:1])
    out.print("\nWhat to keep", style="bold")
    for keep in sheet.keeps:
        draw = f"draw {keep.draws}" if keep.draws else "stand pat"
        out.print(f"{keep.name:{_NAMES}} {draw}" + "*" * keep.changed)
    _print_words([" ".join(sheet.notes[1:]), _ONWARD])


def print_later_rounds(page: LaterRounds) -> None:
    _print_words([page.title], "bold")
    for part, group in itertools.groupby(page.thresholds, lambda each: each.part):
        rows = [list(row) for _, row in itertools.groupby(group, lambda each: each.against)]
        grid = figures("Opponents", *(each.play for each in rows[0]), words=1 + len(rows[0]))
        grid.columns[0].no_wrap = True
        for row in rows:
            grid.add_row(row[0].against, *(each.hands for each in row))
        out.print(f"\n{part}", style="bold")
        out.print(grid)
    _print_words([*page.notes, "With --json, each entry has its line for archie spot."])


def _print_row(name: str, sections: Iterable[Text]) -> None:
    out.print(Text("|").join([Text(name.ljust(_NAMES)), *sections]), soft_wrap=True)


def _print_words(paragraphs: Iterable[str], style: str = "dim") -> None:
    for words in paragraphs:
        out.print(textwrap.fill(words, min(out.width, _WIDTH)), style=style)
