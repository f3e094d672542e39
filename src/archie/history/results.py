"""How a player has done, over all their finished hands."""

import math
from dataclasses import dataclass

import numpy as np

from archie.history.record import POSITIONS
from archie.history.store import LOCAL, HandStore

MAX_POINTS = 400
FEWEST_FOR_AN_INTERVAL = 30


@dataclass(frozen=True, slots=True)
class Winnings:
    hands: int
    chips: int
    big_bets: float
    per_100: float
    """Big bets per 100 hands."""
    ci95: float | None
    """Half the 95% interval of `per_100`, taking hands as independent. None with few hands."""


@dataclass(frozen=True, slots=True)
class Point:
    """The running totals after so many hands."""

    hands: int
    played: float
    chips: int
    big_bets: float


@dataclass(frozen=True, slots=True)
class Leak:
    """One kind of mistake. Costs are in big bets."""

    kind: str
    times: int
    cost: float
    worst_cost: float
    worst_hand: int
    worst_decision: int


@dataclass(frozen=True, slots=True)
class Results:
    total: Winnings
    by_position: dict[str, Winnings]
    curve: list[Point]
    reviewed: int
    leaks: list[Leak]
    """Costliest first, from the `reviewed` hands only."""


def results(store: HandStore, *, owner: str = LOCAL) -> Results:
    query = store.database.query
    sums = {
        position: row
        for position, *row in query(
            """SELECT position, count(*), total(net), total(big_bets), total(big_bets * big_bets)
            FROM hands WHERE owner = ? AND position IS NOT NULL GROUP BY position""",
            owner,
        )
    }
    # With one max() in a query, SQLite takes the other bare columns from that same row.
    leaks = query(
        """SELECT kind, count(*), total(cost), max(cost), hand_id, decision FROM mistakes
        WHERE owner = ? GROUP BY kind ORDER BY 3 DESC""",
        owner,
    )
    return Results(
        total=_winnings(*map(sum, zip((0, 0, 0, 0), *sums.values(), strict=True))),
        by_position={name: _winnings(*sums[name]) for name in POSITIONS if name in sums},
        curve=_curve(store, owner),
        reviewed=query("SELECT count(*) FROM reviews WHERE owner = ?", owner)[0][0],
        leaks=[Leak(*leak) for leak in leaks],
    )


def _winnings(hands: float, chips: float, big_bets: float, squares: float) -> Winnings:
    mean, ci95 = big_bets / max(hands, 1), None
    if hands >= FEWEST_FOR_AN_INTERVAL:
        variance = max(squares - hands * mean * mean, 0) / (hands - 1)
        ci95 = 100 * 1.96 * math.sqrt(variance / hands)
    return Winnings(int(hands), int(chips), big_bets, 100 * mean, ci95)


def _curve(store: HandStore, owner: str) -> list[Point]:
    rows = store.database.query(
        """SELECT played, net, big_bets FROM hands
        WHERE owner = ? AND net IS NOT NULL ORDER BY played, id""",
        owner,
    )
    if not rows:
        return []
    table = np.fromiter(rows, np.dtype("f8, f8, f8"), len(rows))
    played, chips, big_bets = table["f0"], table["f1"].cumsum(), table["f2"].cumsum()
    picked = np.linspace(0, len(rows) - 1, min(len(rows), MAX_POINTS)).round().astype(int)
    return [
        Point(at + 1, float(played[at]), int(chips[at]), float(big_bets[at]))
        for at in picked.tolist()
    ]
