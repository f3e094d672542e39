"""What `archie draw` and `archie equity` both print."""

from collections.abc import Iterable

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from archie.cli.output import out


def figures(*heads: str, words: int = 1) -> Table:
    """A table whose first columns are words, and whose others are numbers."""
    table = Table(box=None, pad_edge=False, header_style="dim")
    for place, head in enumerate(heads):
        table.add_column(head, justify="left" if place < words else "right", overflow="fold")
    return table


def percent(chance: float) -> str:
    return f"{chance:.1%}" if chance else "-"


def print_plan(who: str, reading: str, knows: str, policy: Iterable[str]) -> None:
    out.print(Text.assemble("\n", (who, "bold"), f": {reading}"))
    for sentence in filter(None, (knows, *policy)):
        out.print(Padding(sentence, (0, 0, 0, 2), expand=False))


def print_notes(notes: Iterable[str]) -> None:
    out.print("\n" + " ".join(notes), style="dim")
