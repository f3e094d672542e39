"""`archie hands`: list, sum up, import, export, correct and delete stored hands."""

import datetime
import errno
import glob
import os
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter, validators
from rich.table import Table
from rich.text import Text

from archie.cli.options import Data, Json
from archie.cli.output import coloured, complain, err, out, print_json, printable, progress
from archie.cli.typed import read_hand
from archie.errors import ArchieError
from archie.history import (
    LOCAL,
    DamagedHandError,
    Filter,
    HandHistory,
    HandStore,
    HistoryError,
    Replay,
    entry,
    phh,
    telling,
)
from archie.history.form import LiveHand
from archie.history.importing import Imported
from archie.history.listing import Listing, listing
from archie.history.notation import read_cards
from archie.history.results import Rate, Results, results
from archie.history.selection import Order
from archie.stats import Estimate

hands = App(name="hands", help="List, sum up, import and export your stored hands.")

_Count = Annotated[int, Parameter(validator=validators.Number(gte=1, lte=10**9))]


@Parameter(name="*", group="Filters")
@dataclass(frozen=True, kw_only=True)
class _Filters:
    since: datetime.date | None = None
    """The first day, such as 2026-03-06."""
    until: datetime.date | None = None
    """The last day."""
    table: str | None = None
    """The table, venue or event."""
    stakes: str | None = None
    """Such as 20/40."""
    rules: str | None = None
    """A preset, such as wsop."""
    players: int | None = None
    """How many were dealt in."""
    mistakes: Annotated[bool, Parameter(negative=())] = False
    """Only hands whose review found a mistake."""

    def of(self, store: HandStore) -> Filter:
        choices = store.choices()
        return Filter(
            self.since,
            self.until,
            _one_of("--table", self.table, choices.table),
            _one_of("--stakes", self.stakes, choices.stakes),
            _one_of("--rules", self.rules, choices.rules),
            self.players,
            self.mistakes,
        )


_NO_FILTERS = _Filters()


@hands.default
@hands.command(name="list")
def list_hands(
    *,
    last: _Count = 20,
    order: Order = "newest",
    only: _Filters = _NO_FILTERS,
    data: Data = None,
    json: Json = False,
) -> None:
    """List your newest hands.

    Parameters
    ----------
    last
        How many to list.
    order
        The newest first, or those whose mistakes cost most.
    """
    with HandStore(data) as store:
        chosen = only.of(store)
        total = store.count(only=chosen)
        rows = [*map(listing, store.recent(last, only=chosen, order=order))]
    if json:
        print_json({"total": total, "hands": rows})
    elif rows:
        out.print(_table(rows))
        out.print(f"{len(rows):,} of {total:,}. See one with `archie replay {rows[0].id}`.")
    elif only != _NO_FILTERS:
        out.print("No hand fits those filters.")
    else:
        out.print("No hands yet. Play some with `archie play`, or use `archie hands import FILE`.")
    for row in rows:
        if row.damage:
            complain(row.damage)


@hands.command(name="results")
def show_results(*, only: _Filters = _NO_FILTERS, data: Data = None, json: Json = False) -> None:
    """Sum up your finished hands, as the Results page does."""
    with HandStore(data) as store:
        found = results(store, only=only.of(store))
    if json:
        print_json(found)
    else:
        out.print("\n".join(_results(found)) if found.total.hands else "No finished hands to sum.")


@hands.command(name="review")
def review_hands(*, data: Data = None) -> None:
    """Review every stored hand that is waiting for it. `archie serve` does so in the background."""
    from archie.review.background import review_waiting

    with HandStore(data) as store:
        done, waiting = 0, len(store.unreviewed(-1))
        with progress("Reviewing", waiting) as report:
            for done, _ in enumerate(review_waiting(store, owner=LOCAL), 1):
                report(done)
    out.print(f"Reviewed {_hands(done)}. `archie hands results` sums them up.")


@hands.command(name="add")
def add_hand(
    line: str,
    /,
    *,
    rake: str = "0",
    venue: str = "",
    date: datetime.date | None = None,
    data: Data = None,
) -> None:
    """Store a live hand, told in one line as for `archie spot`.

    For example: archie hands add "20/40, I'm BTN with As2d3c4hKs: BTN raises, SB folds, BB folds"

    Parameters
    ----------
    line
        The hand.
    rake
        What the house and the dealer took from the pot.
    venue
        Where it was played.
    date
        Such as 2026-03-06.
    """
    form = LiveHand(rules={}, stacks=[None] * 2, hero=0).model_copy(
        update={"rake": rake, "venue": venue, "date": date}
    )
    history, hand, *_ = form.with_play(read_hand(line, fill=False)).write_down()
    with HandStore(data) as store:
        out.print(f"Stored as hand {store.add(history, is_typed=True)}.")
    out.print(
        (telling.summary if hand.is_over else telling.unfinished)(history, hand), soft_wrap=True
    )


@hands.command(name="import")
def import_hands(*files: Path, me: str = "", data: Data = None, json: Json = False) -> int:
    """Store the hands of PHH files. A file is stored whole or refused whole, and no hand twice.

    Parameters
    ----------
    files
        .phh or .phhs files, folders of them, or patterns such as *.phhs.
    me
        Your name in these hands. Import again with it to correct hands that are stored.
    """
    if not files:
        raise ArchieError("give the .phh or .phhs files to import")
    reports: list[dict[str, object]] = []
    with HandStore(data) as store:
        for file in (file for path in files for file in _files_in(path)):
            try:
                imported = _import(store, file, me)
            except HistoryError as error:
                complain(str(error))
                reports.append({"file": str(file), "error": str(error)})
                continue
            reports.append({"file": str(file), **asdict(imported)})
            if not json:
                hint = " (use --me NAME)" * bool(imported.no_hero and not me)
                print(printable(f"{file}: {imported}{hint}"))
    if json:
        print_json({"files": reports})
    return int(any("error" in report for report in reports))


@hands.command(name="export")
def export_hands(
    *numbers: int,
    output: Annotated[Path | None, Parameter(name=("--output", "-o"))] = None,
    only: _Filters = _NO_FILTERS,
    data: Data = None,
) -> int:
    """Write hands as PHH.

    For example: archie hands export -o all.phhs

    Parameters
    ----------
    numbers
        The hands to export. Without any, all that the filters let through.
    output
        A new .phhs file, or for one hand a .phh file. Without it, the text is printed.
    """
    damaged: list[DamagedHandError] = []
    with HandStore(data) as store:
        ids = _chosen(store, numbers, only)
        if not ids:
            raise ArchieError("there are no stored hands to export")
        suffix = output.suffix.lower() if output else ""
        if suffix == ".phh" and len(numbers) != 1:
            raise ArchieError("a .phh file holds one hand: give its number, or write a .phhs file")
        texts = store.export(ids, on_damage=damaged.append)
        if len(numbers) == 1 and suffix != ".phhs":
            texts = iter([phh.dumps(store.exported(ids[0]))])
        if output is None:
            sys.stdout.buffer.writelines(text.encode() for text in texts)
        else:
            _write_whole(output, texts)
            err.print(f"Wrote {_hands(len(ids) - len(damaged))} to {output}.", soft_wrap=True)
    for error in damaged:
        complain(f"{error}; it is left out")
    return int(bool(damaged))


@hands.command(name="hero")
def change_hero(number: int, player: str, /, *, data: Data = None) -> None:
    """Say which player you were in a stored hand.

    Parameters
    ----------
    number
        The hand, as `archie hands` lists it.
    player
        A name, or p1, p2...
    """
    with HandStore(data) as store:
        history = store.get(number)
        seat = history.seat_of(player)
        store.replace(number, entry.as_hero(history, seat))
    out.print(f"In hand {number} you are now p{seat + 1}, {history.position(seat).lower()}.")


@hands.command(name="delete")
def delete_hands(
    *numbers: int,
    only: _Filters = _NO_FILTERS,
    yes: Annotated[bool, Parameter(negative=())] = False,
    data: Data = None,
) -> None:
    """Remove hands, and their reviews.

    Parameters
    ----------
    numbers
        The hands, as `archie hands` lists them.
    yes
        Needed to delete by filters.
    """
    if not numbers and only == _NO_FILTERS:
        raise ArchieError("give the numbers of the hands to delete, or filters such as --table")
    with HandStore(data) as store:
        ids = _chosen(store, numbers, only)
        if ids and not numbers and not yes:
            raise ArchieError(f"that is {_hands(len(ids))}; add --yes to delete them for good")
        store.delete(*ids)
    out.print(f"Deleted hand {ids[0]}." if len(ids) == 1 else f"Deleted {_hands(len(ids))}.")


def _one_of(flag: str, typed: str | None, labels: Sequence[str]) -> str | None:
    """The label that `typed` is, or is the first words of."""
    if typed is None:
        return None
    text = " ".join(typed.replace("$", "").casefold().split())
    found = [label for label in labels if label == typed] or [
        label for label in labels if label.casefold() in (text, f"{text} rules", f"{text} limit")
    ]
    found = found or [label for label in labels if label.casefold().startswith(f"{text} ")]
    if len(found) != 1:
        listed = "; ".join((found or labels)[:20]) or "none"
        raise ArchieError(f"{flag} {typed!r} does not name one of your hands': {listed}")
    return found[0]


def _chosen(store: HandStore, numbers: Sequence[int], only: _Filters) -> list[int]:
    if numbers and only != _NO_FILTERS:
        raise ArchieError("give either the numbers of hands or filters, not both")
    stored = store.ids(only=only.of(store))
    for missing in set(numbers) - set(stored):
        raise ArchieError(f"there is no stored hand {missing}")
    return list(dict.fromkeys(numbers)) or stored


def _write_whole(path: Path, texts: Iterable[str]) -> None:
    """Make a new file that is never seen half written."""
    try:
        if path.exists():
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".archie-") as folder:
            draft = Path(folder) / "hands"
            with draft.open("w", encoding="utf-8") as file:
                file.writelines(texts)
                file.flush()
                os.fsync(file.fileno())
            draft.rename(path)
    except OSError as error:
        raise ArchieError(f"{path}: {error.strerror}; nothing was written") from None


def _files_in(path: Path) -> list[Path]:
    """A folder with no hands in it stands for itself, so that it is reported in its turn."""
    if not path.exists() and (matches := sorted(glob.glob(str(path)))):  # noqa: PTH207
        # On Windows, the shell leaves a pattern such as *.phhs as it is.
        return [file for match in matches for file in _files_in(Path(match))]
    if not path.is_dir():
        return [path]
    found = (file for file in path.rglob("*") if file.suffix.lower() in (".phh", ".phhs"))
    # macOS keeps a file's attributes in a namesake that starts with "._".
    return sorted(f for f in found if not f.name.startswith("._") and not f.is_dir()) or [path]


def _import(store: HandStore, file: Path, me: str) -> Imported:
    if file.is_dir():
        raise HistoryError(f"there is no .phh or .phhs file in {file}")
    text = phh.read_file(file)
    with progress(file.name, text.count("starting_stacks")) as report:

        def checked() -> Iterator[tuple[HandHistory, Replay]]:
            for done, hand in enumerate(phh.checked(text, str(file), me)):
                report(done)
                yield hand

        return store.add_all(checked())


def _table(rows: list[Listing]) -> Table:
    table = Table(
        "Hand", "Played", "Game", "Position", "Cards", "Net", "Mistakes", box=None, pad_edge=False
    )
    table.columns[0].justify = table.columns[-2].justify = table.columns[-1].justify = "right"
    for row in rows:
        net = Text("" if row.net is None else "0")
        if row.net:
            net = Text(f"{row.net:+,.{row.decimals}f}", "red" if row.net < 0 else "green")
        cards = coloured(read_cards("".join(row.cards)))
        cost = f"{row.cost:.2f}" * bool(row.mistakes)
        table.add_row(
            str(row.id), row.date, row.stakes or "damaged", row.position, cards, net, cost
        )
    return table


def _results(found: Results) -> Iterator[str]:
    total = found.total
    chips = f"{total.chips:+,.2f}".removesuffix(".00")
    yield f"{_hands(total.hands)}: {chips} chips, {total.big_bets:+,.1f} big bets"
    yield "\nBig bets per 100 hands (± is a 95% interval)"
    yield _rate("Won", Rate(total.hands, total.per_100, total.ci95))
    if bots := found.against_bots:
        yield _rate("Won against bots", bots.real)
        yield _rate("  without my luck", bots.without_luck)
    if found.mistakes.hands:
        yield _rate("Lost to mistakes", found.mistakes, sign="")
    if usual := found.usual:
        yield f"\n{f'With {usual.players} players':<22}{'me':<14}master"
        for figure in usual.figures:
            yield f"  {figure.name:<20}{_share(figure.mine):<14}{_share(figure.masters)}"
    yield f"\n{found.reviewed:,} of {_hands(total.hands)} reviewed."
    for leak in found.leaks:
        yield f"  {leak.cost:7.2f} big bets  {leak.kind} ({leak.times:,})"


def _rate(name: str, rate: Rate, sign: str = "+") -> str:
    margin = "" if rate.ci95 is None else f" ± {rate.ci95:,.1f}"
    return f"  {name:<20}{rate.per_100:{sign},.1f}{margin}, over {_hands(rate.hands)}"


def _share(share: Estimate | None) -> str:
    return "-" if share is None else f"{share.value:.0%} ± {100 * share.ci95:.0f}"


def _hands(count: int) -> str:
    return f"{count:,} hand{'s' * (count != 1)}"
