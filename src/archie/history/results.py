"""How a player has done, over all their finished hands."""

import json
import math
from dataclasses import dataclass

from archie.history.record import POSITIONS
from archie.history.store import LOCAL, HandStore
from archie.stats import Z95

MAX_POINTS = 400
FEWEST_FOR_AN_INTERVAL = 30

_FINISHED = "SELECT played, id, net, big_bets FROM hands WHERE owner = ?1 AND net IS NOT NULL"
# Asked for (played, id) > a mark's, SQLite would rescan every hand that has the same time.
_AFTER_THE_MARK = f"""
    {_FINISHED} AND played = marks.played AND id > marks.id
    UNION ALL {_FINISHED} AND played > marks.played ORDER BY played, id
"""
# Mark every ?2 hands, and sum the stretch after each mark. The answer is one row of JSON, because
# Python waits for the GIL at every row that it fetches, which is slow in a busy server.
_STRETCHES = f"""
    WITH RECURSIVE marks (played, id) AS (
        SELECT -1e999, 0
        UNION ALL SELECT hands.played, hands.id FROM marks
        JOIN hands ON hands.id = (SELECT id FROM ({_AFTER_THE_MARK} LIMIT 1 OFFSET ?2 - 1))
    )
    SELECT json_group_array(json((
        SELECT json_array(count(*), max(played), CAST(total(net) AS INTEGER), total(big_bets))
        FROM ({_AFTER_THE_MARK} LIMIT ?2)
    ))) FROM marks
"""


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
    with store.database.snapshot():
        return _results(store, owner)


def _results(store: HandStore, owner: str) -> Results:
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
    total = _winnings(*map(sum, zip((0, 0, 0, 0), *sums.values(), strict=True)))
    return Results(
        total=total,
        by_position={name: _winnings(*sums[name]) for name in POSITIONS if name in sums},
        curve=_curve(store, owner, total.hands),
        reviewed=query("SELECT count(*) FROM reviews WHERE owner = ?", owner)[0][0],
        leaks=[Leak(*leak) for leak in leaks],
    )


def _winnings(hands: float, chips: float, big_bets: float, squares: float) -> Winnings:
    mean, ci95 = big_bets / max(hands, 1), None
    if hands >= FEWEST_FOR_AN_INTERVAL:
        variance = max(squares - hands * mean * mean, 0) / (hands - 1)
        ci95 = 100 * Z95 * math.sqrt(variance / hands)
    return Winnings(int(hands), int(chips), big_bets, 100 * mean, ci95)


def _curve(store: HandStore, owner: str, hands: int) -> list[Point]:
    [(stretches,)] = store.database.query(_STRETCHES, owner, math.ceil(hands / MAX_POINTS))
    curve = [Point(0, 0, 0, 0)]
    for length, played, chips, big_bets in json.loads(stretches):
        if length:
            last = curve[-1]
            curve.append(
                Point(last.hands + length, played, last.chips + chips, last.big_bets + big_bets)
            )
    return curve[1:]
