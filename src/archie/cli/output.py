"""What commands print with. Results go to stdout; notices, progress and errors go to stderr."""

import contextlib
import dataclasses
import itertools
import json
import logging
import sys
from collections.abc import Callable, Iterable, Iterator

from rich.console import Console
from rich.text import Text

from archie.cards.notation import Card

# Markup is off so that a name or a range with brackets in it prints as it was typed.
out = Console(highlight=False, markup=False, emoji=False)
err = Console(highlight=False, markup=False, emoji=False, stderr=True)

_SUIT_STYLES = ("bold green", "bold dodger_blue1", "bold red", "bold")


def print_json(report: object) -> None:
    """Print dicts, lists, dataclasses and NumPy values. Write cards as text first."""
    pieces = json.JSONEncoder(indent=2, default=_plain).iterencode(report)
    # In parts, as making one text of a long report takes several times its memory.
    while part := "".join(itertools.islice(pieces, 10_000)):
        print(part, end="")
    print()


def coloured(cards: Iterable[Card | None]) -> Text:
    """Cards in four colours, with `??` for one that is not known."""
    symbols = out.encoding.startswith("utf")
    return Text(" ").join(
        Text("??", "dim")
        if card is None
        else Text(card.pretty if symbols else str(card), _SUIT_STYLES[card.suit])
        for card in cards
    )


def complain(message: str) -> None:
    print(f"archie: {message}", file=sys.stderr)


@contextlib.contextmanager
def progress(description: str, total: float | None = 1.0) -> Iterator[Callable[..., None]]:
    """A bar that only a terminal sees. Yields `report(done)`, which also takes a new `total`."""
    if not err.is_terminal:
        yield lambda done, total=None: None
        return
    from rich.progress import Progress

    with Progress(console=err, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(description, total=total)
        yield lambda done, total=None: bar.update(task, completed=done, total=total)


@contextlib.contextmanager
def notices() -> Iterator[None]:
    """Show what the compiler has to say, such as that it is at work, once each."""
    log, handler = logging.getLogger("archie.kernel"), _Once()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)


class _Once(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self._said:
            self._said.add(message)
            err.print(message, style="dim", soft_wrap=True)


def _plain(value: object) -> object:
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return value.tolist() if hasattr(value, "tolist") else str(value)
