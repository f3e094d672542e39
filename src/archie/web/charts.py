"""The Charts page's tables."""

import functools
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends

from archie.game.rules import Rules
from archie.solver.chart import Chart, chart, rows_of
from archie.web.dependencies import Heavy

router = APIRouter(prefix="/api/charts")


@dataclass(frozen=True)
class ChartRows:
    rows: list[int]
    """Indexes into the chart's groups, the likeliest first."""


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
async def expert_chart(heavy: Heavy, rules: Charted, seats: int = 6) -> Chart:
    return await heavy(_chart, rules, seats)


@router.get("/rows")
async def find_hand(heavy: Heavy, rules: Charted, hand: str) -> ChartRows:
    return ChartRows(await heavy(rows_of, hand, rules))


@functools.lru_cache(maxsize=32)
def _chart(rules: Rules, seats: int) -> Chart:
    return chart(rules, seats, threads=1)
