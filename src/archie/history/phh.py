"""PHH files: one hand in a `.phh`, or many under numbered headings in a `.phhs`."""

import contextlib
import errno
import itertools
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import rtoml

from archie.errors import ArchieError
from archie.history.fields import from_fields, to_fields
from archie.history.notation import HistoryError
from archie.history.record import ActionError, HandHistory
from archie.history.replay import Replay

MAX_BYTES = 256 * 2**20

_WORDS_SHOWN = re.compile(r"p\d sm \S*\?\?\S* #")
_HEADING = re.compile(r"\n\[\d+\]\r?\n")


def load(path: str | Path) -> list[HandHistory]:
    """Every hand of a file, each checked by replaying it."""
    return loads(read_file(path), str(path))


def loads(text: str, source: str = "the history") -> list[HandHistory]:
    """Every hand of PHH text, each checked by replaying it. Errors name `source`."""
    return [history for history, _ in checked(text, source)]


def checked(text: str, source: str, me: str = "") -> Iterator[tuple[HandHistory, Replay]]:
    """Each hand of PHH text, and its replay. The player called `me` is the hero."""
    for heading, fields, start in _tables(text, source):
        try:
            history, hand = _replayed(fields)
            if me.strip():
                history = history.with_hero(_seat_of(me, history))
        except ArchieError as error:
            line = _line_of(error, text, start, heading, fields)
            where = f"{source}, line {line}" if line else source
            if isinstance(error, ActionError):
                # As the file has it, with amounts at face value.
                error = ActionError(error.index, fields["actions"][error.index], error.cause)
            raise HistoryError(f"{where}, hand {heading or 1}: {error}") from None
        yield history, hand


def _replayed(fields: dict[str, Any]) -> tuple[HandHistory, Replay]:
    history = from_fields(fields)
    try:
        return history, history.replay()
    except HistoryError:
        # Up to 0.3.0, Archie paid some hands in words wrongly: a six-high straight had no low.
        is_in_words = any(_WORDS_SHOWN.match(action) for action in history.actions)
        if not (is_in_words and history.finishing_stacks and "_odd_chip" in fields):
            raise
    history = history.repaid()
    return history, history.replay()


def _seat_of(me: str, history: HandHistory) -> int | None:
    """A hand that names its players, and not `me` among them, is somebody else's."""
    names = [name.strip().casefold() for name in history.names]
    if me.strip().casefold() in names:
        return history.seat_of(me)
    with contextlib.suppress(HistoryError):
        return history.seat_of(me)
    is_nameless = history.hero is not None and (not names or names[history.hero] in ("", "you"))
    return history.hero if is_nameless else None


def read_file(path: str | Path) -> str:
    try:
        with Path(path).open("rb") as file:
            return decode(file.read(MAX_BYTES + 1), str(path))
    except OSError as error:
        # Windows calls a name with * in it an invalid argument.
        cause = error.strerror if os.path.lexists(path) else os.strerror(errno.ENOENT)
        raise HistoryError(f"cannot read {path}: {cause}") from None


def decode(data: bytes, source: str) -> str:
    if len(data) > MAX_BYTES:
        raise HistoryError(f"{source}: a file may have {MAX_BYTES >> 20} MB; split this one")
    try:
        return data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError:
        raise HistoryError(f"{source}: not UTF-8 text; save the file as UTF-8") from None


def dumps(history: HandHistory) -> str:
    """The text of a `.phh` file."""
    return _write(to_fields(history))


def dumps_many(histories: Iterable[HandHistory]) -> Iterator[str]:
    """The text of a `.phhs` file, a hand at a time."""
    numbers = itertools.count(1)
    return (under_heading(to_fields(history), numbers) for history in histories)


def under_heading(fields: dict[str, Any], numbers: Iterator[int]) -> str:
    """One hand of a `.phhs` file, headed by the next of `numbers`."""
    heading = str(next(numbers))
    return f"[{heading}]\n{_write(fields, heading)}\n"


def _write(fields: dict[str, Any], heading: str = "") -> str:
    """A line for each action. The fields that are tables must come last, under the heading."""
    actions = rtoml.dumps({"actions": fields.pop("actions")}, pretty=True)
    text = rtoml.dumps(fields)
    if "\n[" not in text:
        return text + actions
    tables = {name: fields[name] for name in fields if rtoml.dumps({name: fields[name]})[:1] == "["}
    plain = rtoml.dumps({name: value for name, value in fields.items() if name not in tables})
    return (
        plain + actions + (rtoml.dumps({heading: tables} if heading else tables) if tables else "")
    )


def _tables(text: str, source: str) -> Iterator[tuple[str, dict[str, Any], int]]:
    """Each hand's heading and fields, and a place in the text at or before its start."""
    for start, document in _documents(text, source):
        if not document:
            raise HistoryError(f"{source}: there is no hand in it")
        if all(isinstance(value, dict) for value in document.values()):
            yield from ((heading, fields, start) for heading, fields in document.items())
        elif any(isinstance(value, dict) and "variant" in value for value in document.values()):
            raise HistoryError(f"{source}: with several hands, each needs a heading such as [1]")
        else:
            yield "", document, start


def _documents(text: str, source: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Parse a hand at a time, as a whole file would take twenty times its size in memory."""
    start = 0
    # A piece fails if it is bad, or was cut inside a value. Reading on tells which.
    with contextlib.suppress(ValueError):
        for heading in itertools.islice(_HEADING.finditer(text), not text.startswith("["), None):
            yield start, rtoml.loads(text[start : heading.start() + 1])
            start = heading.start() + 1
    try:
        yield start, rtoml.loads(text[start:])
    except ValueError as error:
        raise _not_toml(str(error), text, start, source) from None


def _not_toml(error: str, text: str, start: int, source: str) -> HistoryError:
    """`error` is the parser's, for the text from `start` on."""
    if not re.search(r"(?m)^\s*(?:variant|actions|starting_stacks)\s*=", text):
        return HistoryError(
            f"{source}: this is not a PHH file, and only PHH is read: "
            "not PokerStars text, PokerNow logs or Open Hand History"
        )
    place = re.search(r" at line (\d+) column (\d+)", error)
    if place is None:
        return HistoryError(f"{source}: not valid TOML: {error}")
    line, column = map(int, place.groups())
    words = "".join(text[start:].split("\n", line)[line - 1 : line])
    words = words[max(column - 40, 0) : column + 40]
    line += text.count("\n", 0, start)
    cause = error[: place.start()]
    if re.search("[“”‘’]", words):
        cause = "use straight quotes, not curly ones"
    elif re.search(r"\d +\d|[$€£]\d", words) and not re.search("['\"]", words):
        cause = "write numbers as plain digits, with commas between them"
    return HistoryError(f"{source}, line {line}: {words.strip()!r} is not valid TOML: {cause}")


def _line_of(
    error: ArchieError, text: str, start: int, heading: str, fields: dict[str, Any]
) -> int | None:
    """The line of the action or field that `error` is about, where a search can find it."""
    title = re.compile(rf"""(?m)^[ \t]*\[\s*["']?{re.escape(heading)}["']?\s*\]""")
    if heading and (found := title.search(text, start)):
        start = found.end()
    if isinstance(error, ActionError):
        action = fields["actions"][error.index]
        pattern = f"""["']{re.escape(action)}["']"""
        skip = fields["actions"][: error.index].count(action)
    else:
        name = str(error).split()[0]
        if name not in fields and f"_{name}" not in fields:
            return None
        pattern, skip = rf"(?m)^[ \t]*_?{re.escape(name)}\s*=", 0
    found = next(itertools.islice(re.compile(pattern).finditer(text, start), skip, None), None)
    return text.count("\n", 0, found.start()) + 1 if found else None
