"""The Charts page's tables."""

import functools
from typing import Any

from fastapi import APIRouter

from archie.game.rules import Rules
from archie.solver.chart import chart
from archie.web.dependencies import Heavy

router = APIRouter()


@router.get("/api/charts")
async def expert_chart(heavy: Heavy, rules: str = "wsop", seats: int = 6) -> dict[str, Any]:
    return await heavy(_chart, Rules.preset(rules), seats)


@functools.cache
def _chart(rules: Rules, seats: int) -> dict[str, Any]:
    return chart(rules, seats, threads=1).to_dict()
