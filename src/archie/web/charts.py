"""The Charts page's sheet and tables."""

import functools
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends

from archie.game.rules import Rules
from archie.search.opponents import Table
from archie.sheet import LaterRounds, Sheet, comes_fitted, later_rounds, sheet
from archie.solver.chart import Chart, chart, on_the_sheet, rows_of
from archie.web.dependencies import Heavy

router = APIRouter(prefix="/api/charts")


@dataclass(frozen=True)
class ChartRows:
    rows: list[int]
    """Indexes into the chart's groups, the likeliest first."""


@dataclass(frozen=True)
class SheetPlaces:
    """Indexes into the sheet, the likeliest first."""

    rows: list[int]
    keeps: list[int]


def _rules(
    rules: str = "wsop",
    high_qualifier: str | None = None,
    low_qualifier: str | None = None,
    badugi_qualifier: str | None = None,
    nobody_qualifies: str | None = None,
) -> Rules:
    changes = {
        "high_qualifier": high_qualifier,
        "low_qualifier": low_qualifier,
        "badugi_qualifier": badugi_qualifier,
        "nobody_qualifies": nobody_qualifies,
    }
    return Rules.preset(rules).amended({name: value for name, value in changes.items() if value})


Charted = Annotated[Rules, Depends(_rules)]


@router.get("")
async def full_chart(
    heavy: Heavy,
    rules: Charted,
    seats: int = 6,
    table: Table = "tough",
    name: str = "open",
    hand: str | None = None,
) -> Chart:
    return await heavy(_chart, rules, seats, table, name, hand)


@router.get("/rows")
async def find_hand(heavy: Heavy, rules: Charted, hand: str) -> ChartRows:
    return ChartRows(await heavy(rows_of, hand, rules))


@router.get("/sheet")
async def first_page(heavy: Heavy, rules: Charted, table: Table = "tough") -> Sheet:
    # A page that is ready does not wait behind the asker's slow questions.
    return sheet(rules, table) if comes_fitted(rules) else await heavy(sheet, rules, table)


@router.get("/sheet/rows")
async def find_on_sheet(
    heavy: Heavy, rules: Charted, hand: str, table: Table = "tough"
) -> SheetPlaces:
    return SheetPlaces(*await heavy(on_the_sheet, hand, rules, table))


@router.get("/later")
async def second_page(heavy: Heavy, rules: Charted, table: Table = "tough") -> LaterRounds:
    if comes_fitted(rules):
        return later_rounds(rules, table)
    return await heavy(later_rounds, rules, table)


@functools.lru_cache(maxsize=64)
def _chart(rules: Rules, seats: int, table: Table, name: str, hand: str | None) -> Chart:
    """A table that this many seats do not have gives way to the first."""
    made = chart(rules, seats, table=table, only=[name], hand=hand)
    is_empty = not any(each.columns for each in made.tables)
    return _chart(rules, seats, table, "open", hand) if is_empty else made
