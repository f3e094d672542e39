"""What commands print with. Results go to stdout; notices, progress and errors go to stderr."""

import contextlib
import dataclasses
import io
import itertools
import json
import logging
import sys
from collections.abc import Callable, Iterable, Iterator

from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment
from rich.text import Text

from archie.cards.notation import Card

_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")


class _Console(Console):
    """Text prints as it was typed: brackets are not markup, and escapes do nothing."""

    def __init__(self, *, stderr: bool = False) -> None:
        super().__init__(highlight=False, markup=False, emoji=False, stderr=stderr)

    def render(
        self, renderable: RenderableType, options: ConsoleOptions | None = None
    ) -> Iterable[Segment]:
        for segment in super().render(renderable, options):
            is_safe = segment.control or segment.text.isprintable()
            yield segment if is_safe else Segment(_printable_lines(segment.text), segment.style)


out, err = _Console(), _Console(stderr=True)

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


def printable(text: str) -> str:
    """`text` with no control character, so that a name cannot send a terminal escapes."""
    return text if text.isprintable() else text.translate(_CONTROLS)


def write_any_text() -> None:
    """Pipes and files get UTF-8, where Windows would choose a code page that lacks most names."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def complain(message: str) -> None:
    print("archie:", _printable_lines(message), file=sys.stderr)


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


def _printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def _plain(value: object) -> object:
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return value.tolist() if hasattr(value, "tolist") else str(value)
