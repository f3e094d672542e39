"""How a player has done, over the finished hands that a filter lets through."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from archie.arrays import Floats, Ints
from archie.history.habits import HABITS, masters_habits
from archie.history.record import POSITIONS
from archie.history.schema import REVIEW_VERSION
from archie.history.selection import EVERY_HAND, LOCAL, Filter, where
from archie.history.store import HandStore
from archie.stats import Z95, Estimate, errors_in_95

MAX_POINTS = 400
MAX_STRETCHES = 20
FEWEST_FOR_AN_INTERVAL = 30

# Sums are made in NumPy, from columns that SQLite hands over as whole numbers of these parts.
_MILLIONTHS = 10**6
_POSITION = " ".join(f"WHEN '{name}' THEN {place}" for place, name in enumerate(POSITIONS))
_COLUMNS = (
    *("id", "played * 1000", "players", f"CASE position {_POSITION} END", "round(net * 100)"),
    f"round(big_bets * {_MILLIONTHS})",
    f"round(earned * {_MILLIONTHS})",
    f"coalesce(round(variance * {_MILLIONTHS}), -1)",
    *("facts", f"CASE WHEN reviewed = {REVIEW_VERSION} THEN skipped ELSE -1 END"),
)


@dataclass(frozen=True, slots=True)
class Winnings:
    hands: int
    chips: float
    """At face value."""
    big_bets: float
    per_100: float
    """Big bets per 100 hands."""
    ci95: float | None
    """Half the 95% interval of `per_100`, taking hands as independent. None with few hands."""


@dataclass(frozen=True, slots=True)
class Rate:
    """Big bets per 100 of so many hands, as in `Winnings`."""

    hands: int
    per_100: float
    ci95: float | None


@dataclass(frozen=True, slots=True)
class AgainstBots:
    """The hands whose luck is known."""

    real: Rate
    without_luck: Rate


@dataclass(frozen=True, slots=True)
class RunningTotal:
    """The running totals after so many hands."""

    hands: int
    played: float
    chips: float
    big_bets: float
    without_luck: float
    """In big bets. A hand whose luck is not known counts as it ended."""
    ci95: float | None
    """Half the 95% interval of `without_luck`."""


@dataclass(frozen=True, slots=True)
class Stretch:
    """What mistakes cost over a run of reviewed hands."""

    first_played: float
    last_played: float
    cost: Rate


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
class Figure:
    name: str
    meaning: str
    mine: Estimate | None
    masters: Estimate | None


@dataclass(frozen=True, slots=True)
class Figures:
    """For the commonest size of table, since they differ so much between sizes."""

    players: int
    hands: int
    figures: list[Figure]


@dataclass(frozen=True)
class Results:
    total: Winnings
    by_position: dict[str, Winnings]
    curve: list[RunningTotal]
    against_bots: AgainstBots | None
    usual: Figures | None
    reviewed: int
    """Of `total.hands`. The rest are waiting for their review."""
    partly_reviewed: int
    """Of those, how many have decisions that could not be priced."""
    mistakes: Rate
    """Over the hands that are reviewed in full."""
    mistakes_over_time: list[Stretch]
    leaks: list[Leak]
    """Costliest first."""


class _Hands(NamedTuple):
    """`_COLUMNS`, in order of time."""

    ids: Ints
    milliseconds: Ints
    players: Ints
    position: Ints
    cents: Ints
    big_bets: Ints
    earned: Ints
    variance: Ints
    """Within the hand's pool. -1 for a hand whose luck is not known."""
    facts: Ints
    skipped: Ints
    """-1 for a hand that is not reviewed."""


def results(store: HandStore, *, owner: str = LOCAL, only: Filter = EVERY_HAND) -> Results:
    test, values = where(owner, only)
    with store.database.snapshot():
        source = f"hands INDEXED BY hands_by_time WHERE {test} AND net IS NOT NULL"
        columns = store.database.integers(_COLUMNS, source, *values)
        hands = _Hands(*columns[:, np.lexsort(columns[:2])])
        leaks, costs = _mistakes(store, hands)
    won, has_luck = hands.big_bets / _MILLIONTHS, hands.variance >= 0
    earned = np.where(has_luck, hands.earned / _MILLIONTHS, won)
    within = hands.variance.clip(0) / _MILLIONTHS
    against_bots = AgainstBots(_rate(won[has_luck]), _rate(earned[has_luck], within[has_luck]))
    by_position = {name: hands.position == place for place, name in enumerate(POSITIONS)}
    in_full = hands.skipped == 0
    return Results(
        total=_winnings(hands.cents, won),
        by_position={
            name: _winnings(hands.cents[there], won[there])
            for name, there in by_position.items()
            if there.any()
        },
        curve=_curve(hands, earned, _rate(earned, within)),
        against_bots=against_bots if has_luck.any() else None,
        usual=_figures(hands) if len(won) else None,
        reviewed=int((hands.skipped >= 0).sum()),
        partly_reviewed=int((hands.skipped > 0).sum()),
        mistakes=_rate(costs[in_full]),
        mistakes_over_time=_stretches(hands.milliseconds[in_full] / 1000, costs[in_full]),
        leaks=leaks,
    )


def _rate(big_bets: Floats, within: Floats | None = None) -> Rate:
    """`within` is each hand's variance about its figure, where that is the mean of a pool."""
    hands = len(big_bets)
    if hands < FEWEST_FOR_AN_INTERVAL:
        return Rate(hands, 100 * float(big_bets.sum()) / max(hands, 1), None)
    per_100, ci95 = Estimate.of(100 * big_bets)
    pooled = (
        0 if within is None else 100 * errors_in_95(hands) * (within.mean() / (hands - 1)) ** 0.5
    )
    return Rate(hands, per_100, math.hypot(ci95, pooled))


def _winnings(cents: Ints, big_bets: Floats) -> Winnings:
    rate = _rate(big_bets)
    return Winnings(
        rate.hands, int(cents.sum()) / 100, float(big_bets.sum()), rate.per_100, rate.ci95
    )


def _curve(hands: _Hands, earned: Floats, rate: Rate) -> list[RunningTotal]:
    count = len(earned)
    if not count:
        return []
    step = math.ceil(count / MAX_POINTS)
    cents, won, total = hands.cents.cumsum(), hands.big_bets.cumsum(), earned.cumsum()
    # The interval of a total grows with the root of the hands in it.
    margin = None if rate.ci95 is None else rate.ci95 / 100 * math.sqrt(count)
    return [
        RunningTotal(
            hands=last + 1,
            played=int(hands.milliseconds[last]) / 1000,
            chips=int(cents[last]) / 100,
            big_bets=int(won[last]) / _MILLIONTHS,
            without_luck=float(total[last]),
            ci95=None if margin is None else margin * math.sqrt(last + 1),
        )
        for last in (*range(step - 1, count - 1, step), count - 1)
    ]


def _stretches(played: Floats, costs: Floats) -> list[Stretch]:
    parts = min(len(costs) // FEWEST_FOR_AN_INTERVAL, MAX_STRETCHES)
    if parts < 2:
        return []
    runs = zip(np.array_split(played, parts), np.array_split(costs, parts), strict=True)
    return [Stretch(float(times[0]), float(times[-1]), _rate(run)) for times, run in runs]


def _mistakes(store: HandStore, hands: _Hands) -> tuple[list[Leak], Floats]:
    """The leaks of the reviewed hands, and what mistakes cost in each hand."""
    leaks, costs = [], np.zeros(len(hands.ids))
    reviewed = np.flatnonzero(hands.skipped >= 0)
    if not len(reviewed):
        return [], costs
    reviewed = reviewed[np.argsort(hands.ids[reviewed])]
    ids = hands.ids[reviewed]
    columns = ("hand_id", f"round(cost * {_MILLIONTHS})", "decision")
    for (kind,) in store.database.query("SELECT DISTINCT kind FROM mistakes"):
        found = store.database.integers(columns, "mistakes WHERE kind = ?", kind)
        places = np.searchsorted(ids, found[0]).clip(max=len(ids) - 1)
        is_ours = ids[places] == found[0]
        if is_ours.any():
            hand_ids, millionths, decisions = found[:, is_ours]
            cost, worst = millionths / _MILLIONTHS, millionths.argmax()
            np.add.at(costs, reviewed[places[is_ours]], cost)
            place = int(hand_ids[worst]), int(decisions[worst])
            leaks.append(Leak(kind, len(cost), float(cost.sum()), float(cost[worst]), *place))
    return sorted(leaks, key=lambda leak: -leak.cost), costs


def _figures(hands: _Hands) -> Figures | None:
    sizes, counts = np.unique(hands.players[hands.players > 0], return_counts=True)
    if not len(sizes):
        return None
    players = int(sizes[counts.argmax()])
    facts, masters = hands.facts[hands.players == players], masters_habits(players)
    figures = []
    for name, meaning, fact, among in HABITS:
        chances = facts[facts & among == among]
        mine = _share(int(np.count_nonzero(chances & fact)), len(chances))
        figures.append(Figure(name, meaning, mine, Estimate(*masters[name]) if masters else None))
    return Figures(players, len(facts), figures)


def _share(times: int, chances: int) -> Estimate | None:
    """Agresti and Coull's interval, which does not shrink to nothing at 0% or 100%."""
    if not chances:
        return None
    padded = chances + Z95**2
    centre = (times + Z95**2 / 2) / padded
    return Estimate(float(times / chances), Z95 * math.sqrt(centre * (1 - centre) / padded))
