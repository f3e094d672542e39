"""Charts: what a strategy does before the first draw, and what it keeps, by group of hands.

Every figure is counted over all 2,598,960 deals, each weighted by how often the strategy would have
brought it to that spot. Nothing is sampled.
"""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie import bots
from archie.arrays import Floats, Ints
from archie.cards.classes import class_sizes
from archie.errors import ArchieError, whole
from archie.game import sheet
from archie.game.engine.state import CALLED, DRAWING, FOLDED, MAX_SEATS, RAISED
from archie.game.rules import Rules
from archie.history.record import HandHistory
from archie.parallel import Progress
from archie.solver import workers
from archie.solver.chart.spots import Choices, Opening, choices, first_line
from archie.values.kinds import ChartGroups, chart_groups, held_kinds
from archie.values.shapes import shapes

_RARE = 0.02
"""A group that reaches a spot less often than this has no entry there."""

Mix = dict[str, float]
"""How often each action is taken, most often first. Empty if the hand does not get there."""


@dataclass(frozen=True, slots=True)
class Group:
    section: str
    name: str
    dealt: float


@dataclass(frozen=True, slots=True)
class Column:
    head: str
    overall: Mix
    mixes: tuple[Mix, ...]
    """By group."""


@dataclass(frozen=True, slots=True)
class ChartTable:
    name: str
    """Such as "open", "vs-button", "reraised" or "keep"."""
    title: str
    columns: tuple[Column, ...]


@dataclass(frozen=True, slots=True)
class Chart:
    title: str
    strategy: str
    seats: int
    notice: str | None
    """Why this is not the chart of a strategy trained for this very game, if it is not."""
    groups: tuple[Group, ...]
    tables: tuple[ChartTable, ...]

    def table(self, name: str) -> ChartTable:
        for table in self.tables:
            if table.name == name.strip().lower():
                return table
        names = ", ".join(table.name for table in self.tables)
        raise ArchieError(f"{name!r} is not a table of this chart: choose {names}")

    def to_dict(self) -> dict[str, Any]:
        return dataclasses.asdict(self)


class _Layout(NamedTuple):
    name: str
    title: str
    columns: dict[str, list[Opening]]
    """The ways that play can reach each column."""


def chart(
    rules: Rules | None = None,
    seats: int = 6,
    strategy: str | Path = "expert",
    *,
    scheduler: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Chart:
    """The chart of a built-in bot, or of a `.npz` strategy from `archie train`."""
    rules, seats = rules or Rules(), whole("seats", seats, 2, MAX_SEATS)
    bot, grouped = bots.load(strategy, rules), chart_groups(rules.showdown_rules)
    layouts = list(_layouts(rules, seats))
    lines = [line for layout in layouts for ways in layout.columns.values() for line in ways]
    states = list(dict.fromkeys(line.state for line in lines))
    with workers.connect(scheduler, threads=threads) as pool:
        results = pool.map(choices, bot.policy(seats), states, progress)
        reader = _Reader(rules, grouped, dict(zip(states, results, strict=True)))
    dealt = zip(grouped.names, reader.dealt.tolist(), strict=True)
    return Chart(
        title=f"{sheet.title(rules)}, {'heads-up' if seats == 2 else f'{seats} players'}",
        strategy=bot.name,
        seats=seats,
        notice=_notice(bot, seats),
        groups=tuple(Group(section, name, part) for (section, name), part in dealt),
        tables=tuple(
            ChartTable(name, title, tuple(reader.column(*column) for column in columns.items()))
            for name, title, columns in layouts
        ),
    )


def _notice(bot: bots.BuiltInBot, seats: int) -> str | None:
    strategy = bot.strategy(seats)
    if strategy is None:
        untrained = "The expert has no trained strategy for this table, so it plays as basic."
        return bot.notice or (untrained if bot.name == "expert" else None)
    players = strategy.origin.players
    if players < seats:
        return f"This strategy was trained for {players} players, so it knows no seat before those."
    return None


def _layouts(rules: Rules, seats: int) -> Iterator[_Layout]:
    start = first_line(rules, seats)
    if not start.turn.least:
        raise ArchieError("a chart needs rules that let the first player raise")
    *openers, blind = [(start.turn.seat + turn) % seats for turn in range(seats)]
    name = HandHistory(rules, (1,) * seats, ()).position
    first_in = {name(seat): [start.folded_to(seat)] for seat in openers}
    if (last := start.folded_to(openers[-1])).turn.can_call and last.turn.to_call:
        first_in["Big blind, after a call"] = [last.then(CALLED)]
    yield _Layout("open", "First in", first_in)

    raised = {seat: start.folded_to(seat).then(RAISED) for seat in openers}
    for place, (seat, line) in enumerate(raised.items()):
        facing = {name(other): [line.folded_to(other)] for other in (*openers[place + 1 :], blind)}
        raiser = name(seat).lower()
        title = (
            f"Against a raise from {'the ' * (raiser not in ('middle', 'under the gun'))}{raiser}"
        )
        yield _Layout(f"vs-{raiser.replace(' ', '-')}", title, facing)

    defending = {seat: line.folded_to(blind) for seat, line in raised.items()}
    draws = [defending[seats - 1].then(CALLED)]
    if all(line.turn.least for line in defending.values()):
        again = {name(seat): [line.then(RAISED)] for seat, line in defending.items()}
        yield _Layout("reraised", "You raised, and the big blind re-raised", again)
        draws.append(defending[seats - 1].then(RAISED).then(CALLED))

    keeps = {"Big blind": draws, "Button": [d.then(cards) for d in draws for cards in range(6)]}
    yield _Layout("keep", "What to keep: the button's raise against the big blind", keeps)


class _Reader:
    def __init__(self, rules: Rules, grouped: ChartGroups, found: Mapping[bytes, Choices]) -> None:
        self._found, self._group = found, grouped.of_class
        self._kinds = held_kinds(rules.showdown_rules)
        self._deals = class_sizes() / class_sizes().sum()
        self.dealt = np.bincount(self._group, self._deals)

    def column(self, head: str, ways: Sequence[Opening]) -> Column:
        actions = self._actions(ways[0])
        totals = np.zeros((len(self.dealt), len(actions)))
        for way, weight in zip(ways, self._weights(ways), strict=True):
            of_class, move, chance = self._found[way.state]
            action = self._keep_actions(move) if way.turn.phase == DRAWING else move
            deals = weight * self._reach(way, way.turn.seat)[of_class] * chance
            cells = self._group[of_class] * len(actions) + action
            totals += np.bincount(cells, deals, totals.size).reshape(totals.shape)
        reached = totals.sum(axis=1) >= _RARE * self.dealt
        mixes = [_mix(actions, row * enough) for row, enough in zip(totals, reached, strict=True)]
        return Column(head, _mix(actions, totals.sum(axis=0)), tuple(mixes))

    def _weights(self, ways: Sequence[Opening]) -> Floats:
        """Several ways lead to a draw. Each counts as often as the one opponent plays that way."""
        if len(ways) == 1:
            return np.ones(1)
        stayed = {spot.turn.seat for spot, move in ways[0].before if move != FOLDED}
        (opponent,) = stayed - {ways[0].turn.seat}
        often = np.array([self._reach(way, opponent).sum() for way in ways])
        weights: Floats = often / (often.sum() or 1)
        return weights

    def _reach(self, line: Opening, seat: int) -> Floats:
        """By class: the chance to be dealt it, and then to play as `seat` has."""
        reach: Floats = self._deals
        for spot, move in line.before:
            if spot.turn.seat == seat:
                rows = self._found[spot.state]
                made = 5 - shapes().size[rows.move] if spot.turn.phase == DRAWING else rows.move
                reach = reach * rows.chance_of(made == move)
        return reach

    def _actions(self, line: Opening) -> list[str]:
        if line.turn.phase != DRAWING:
            return ["fold", "call" if line.turn.to_call else "check", "raise"]
        return ["pat", *self._kinds.names]

    def _keep_actions(self, kept: NDArray[np.int32]) -> Ints:
        return np.where(shapes().size[kept] == 5, 0, 1 + self._kinds.kind[kept])


def _mix(actions: Sequence[str], deals: Floats) -> Mix:
    parts = (deals / (deals.sum() or 1)).round(4)
    return {actions[index]: float(parts[index]) for index in np.argsort(-parts) if parts[index]}
