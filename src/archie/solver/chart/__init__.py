"""Charts: what a strategy does before the first draw, and what it keeps, by group of hands.

Every figure is counted over all 2,598,960 deals, each weighted by how often the strategy would have
brought it to that spot. Only a Python bot's are sampled.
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
from archie.bots import Bot, CompiledBot, custom
from archie.cards.classes import class_sizes, classes_of
from archie.cards.naming import with_article
from archie.errors import ArchieError, NotationError, whole
from archie.game.engine.state import CALLED, FOLDED, MAX_SEATS, RAISED
from archie.game.rules import Rules, rules_or_default
from archie.history.one_line import write_view
from archie.history.record import HandHistory
from archie.parallel import Progress
from archie.solver import workers
from archie.solver.chart import sampled
from archie.solver.chart.spots import ChartSpot, ClassMoves, choices
from archie.stats import Z95
from archie.study.ranges.parsing import parse_range
from archie.values.kinds import ChartGroups, chart_groups, held_kinds
from archie.values.shapes import shapes

_SAMPLED = (
    f"Sampled from {sampled.HANDS} hands of each group. A percentage is within "
    f"±{50 * Z95 / sampled.HANDS**0.5:.0f} points, or more where few of a group get that far."
)
_RARE = 0.02
"""A group that reaches a spot less often than this has no entry there."""

Mix = dict[str, float]
"""How often each action is taken, most often first. Empty if the hand does not get there."""


@dataclass(frozen=True, slots=True)
class ChartGroup:
    section: str
    name: str
    dealt: float


@dataclass(frozen=True, slots=True)
class Column:
    head: str
    overall: Mix
    mixes: tuple[Mix, ...]
    """By group."""
    line: str
    """The usual play up to here, as the explorer and `archie spot` take it."""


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
    """That the figures are sampled, or that the strategy was not trained for this very game."""
    groups: tuple[ChartGroup, ...]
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
    columns: dict[str, list[ChartSpot]]
    """The ways that play can reach each column."""


def chart(
    rules: Rules | None = None,
    seats: int = 6,
    strategy: str | Path | Bot = "expert",
    *,
    scheduler: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Chart:
    """The chart of a built-in bot, a `.npz` strategy from `archie train`, or a Python bot.

    A Python bot is an object with `act(view)`, or is named as `"mybot.py:MyBot"`. It is asked about
    a sample of hands, in this thread.
    """
    rules, seats = rules_or_default(rules), whole("seats", seats, 2, MAX_SEATS)
    name, bot = _bot(strategy, rules)
    grouped, layouts = chart_groups(rules.showdown_rules), list(_layouts(rules, seats))
    ways = [way for layout in layouts for ways in layout.columns.values() for way in ways]
    spots = {way.view.state: way for way in ways}
    # A subclass that overrides `act` does not play its compiled policy.
    if isinstance(bot, CompiledBot) and type(bot).act is CompiledBot.act:
        with workers.connect(scheduler, threads=threads) as pool:
            found = list(pool.map(choices, bot.policy(seats), list(spots), progress))
        deals, notice = class_sizes() / class_sizes().sum(), _notice(bot, seats)
    else:
        sample, found = sampled.ShownHands(grouped.of_class), []
        with custom.watching_for_loops():
            for spot in spots.values():
                found.append(sample.choices(bot, name, spot))
                if progress:
                    progress(len(found), len(spots))
        deals, notice = sample.deals, _SAMPLED
    reader = _Reader(rules, grouped, deals, dict(zip(spots, found, strict=True)))
    dealt = zip(grouped.names, reader.dealt.tolist(), strict=True)
    return Chart(
        title=_title(rules, seats),
        strategy=name,
        seats=seats,
        notice=notice,
        groups=tuple(ChartGroup(section, name, part) for (section, name), part in dealt),
        tables=tuple(
            ChartTable(name, title, tuple(reader.column(*column) for column in columns.items()))
            for name, title, columns in layouts
        ),
    )


def rows_of(hand: str, rules: Rules | None = None) -> list[int]:
    """Where five cards are among a chart's `groups`. Without suits they may be in more than one."""
    rules = rules_or_default(rules)
    holdings = parse_range(hand, rules).holdings
    if set(holdings.by_size()) != {5}:
        raise NotationError(f"{hand!r} is not five cards: write as in 3c3d4h5s6c, or 33456")
    classes = classes_of(holdings.masks)
    often = holdings.weights * (class_sizes()[classes] if holdings.by_class else 1)
    by_group = np.bincount(chart_groups(rules.showdown_rules).of_class[classes], often)
    return [int(group) for group in np.argsort(-by_group, kind="stable") if by_group[group]]


def _bot(strategy: str | Path | Bot, rules: Rules) -> tuple[str, Bot]:
    bot = strategy
    if isinstance(bot, str | Path):
        if custom.is_custom(str(bot)):
            kind = custom.find(str(bot))
            return kind.name, kind(rules, 0)
        bot = bots.load(bot, rules, 0)
    if isinstance(bot, type) or not callable(getattr(bot, "act", None)):
        raise ArchieError(f"{bot!r} is not a bot: give a name, or an object with `act(view)`")
    name = str(getattr(bot, "name", type(bot).__name__))
    if isinstance(bot, bots.BuiltInBot) and name == "master":
        raise ArchieError(
            "master thinks about one hand at a time, which is too slow for a chart. Chart the "
            "expert, or ask about one spot in the Explorer page or with `archie spot`"
        )
    return name, bot


def _title(rules: Rules, seats: int) -> str:
    high, _, _ = rules.qualifiers
    needs = [high.words.removesuffix(" or better") + " for high"]
    for share, top in (("low", rules.low_qualifier), ("badugi", rules.badugi_qualifier)):
        if share in rules.shares:
            needs.append(f"{'any hand' if top == 'none' else with_article(top)} for {share}")
    players = "heads-up" if seats == 2 else f"{seats} players"
    return f"{rules.stakes} Archie with {', '.join(needs[:-1])} and {needs[-1]}, {players}"


def _notice(bot: CompiledBot, seats: int) -> str | None:
    strategy = bot.strategy(seats)
    if strategy is None:
        untrained = "The expert has no trained strategy for this table, so it plays as basic."
        return bot.notice or (untrained if bot.name == "expert" else None)
    players = strategy.origin.players
    if players < seats:
        return f"This strategy was trained for {players} players, so it knows no seat before those."
    return None


def _layouts(rules: Rules, seats: int) -> Iterator[_Layout]:
    if not rules.big_blind:
        raise ArchieError("a chart needs blinds: study an ante-only game in the Explorer page")
    start = ChartSpot(rules, seats)
    if not start.view.raise_range:
        raise ArchieError("a chart needs rules that let the first player raise")
    *openers, blind = [(start.seat + turn) % seats for turn in range(seats)]
    name = HandHistory(rules, (1,) * seats, ()).position
    first_in = {name(seat): [start.folded_to(seat)] for seat in openers}
    if (last := start.folded_to(openers[-1])).view.can_call and last.view.to_call:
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
    if all(line.view.raise_range for line in defending.values()):
        again = {name(seat): [line.then(RAISED)] for seat, line in defending.items()}
        yield _Layout("reraised", "You raised, and the big blind re-raised", again)
        draws.append(defending[seats - 1].then(RAISED).then(CALLED))

    keeps = {"Big blind": draws, "Button": [d.then(cards) for d in draws for cards in range(6)]}
    yield _Layout("keep", "What to keep: the button's raise against the big blind", keeps)


class _Reader:
    def __init__(
        self, rules: Rules, grouped: ChartGroups, deals: Floats, found: Mapping[bytes, ClassMoves]
    ) -> None:
        self._found, self._group = found, grouped.of_class
        self._kinds = held_kinds(rules.showdown_rules)
        self._deals = deals
        self.dealt = np.bincount(self._group, self._deals)

    def column(self, head: str, ways: Sequence[ChartSpot]) -> Column:
        actions = self._actions(ways[0])
        totals = np.zeros((len(self.dealt), len(actions)))
        weights = self._weights(ways)
        for way, weight in zip(ways, weights, strict=True):
            of_class, move, chance = self._found[way.view.state]
            action = self._keep_actions(move) if way.view.drawing else move
            deals = weight * self._reach(way, way.seat)[of_class] * chance
            cells = self._group[of_class] * len(actions) + action
            totals += np.bincount(cells, deals, totals.size).reshape(totals.shape)
        reached = totals.sum(axis=1) >= _RARE * self.dealt
        mixes = [_mix(actions, row * enough) for row, enough in zip(totals, reached, strict=True)]
        line = write_view(ways[int(weights.argmax())].deal.view(None))
        return Column(head, _mix(actions, totals.sum(axis=0)), tuple(mixes), line)

    def _weights(self, ways: Sequence[ChartSpot]) -> Floats:
        """Several ways lead to a draw. Each counts as often as the one opponent plays that way."""
        if len(ways) == 1:
            return np.ones(1)
        stayed = {spot.seat for spot, move in ways[0].before if move != FOLDED}
        (opponent,) = stayed - {ways[0].seat}
        often = np.array([self._reach(way, opponent).sum() for way in ways])
        weights: Floats = often / (often.sum() or 1)
        return weights

    def _reach(self, line: ChartSpot, seat: int) -> Floats:
        """By class: the chance to be dealt it, and then to play as `seat` has."""
        reach: Floats = self._deals
        for spot, move in line.before:
            if spot.seat == seat:
                rows = self._found[spot.view.state]
                made = 5 - shapes().size[rows.move] if spot.view.drawing else rows.move
                reach = reach * rows.chance_of(made == move)
        return reach

    def _actions(self, line: ChartSpot) -> list[str]:
        if not line.view.drawing:
            return ["fold", "call" if line.view.to_call else "check", "raise"]
        return ["pat", *self._kinds.names]

    def _keep_actions(self, kept: NDArray[np.int32]) -> Ints:
        return np.where(shapes().size[kept] == 5, 0, 1 + self._kinds.kind[kept])


def _mix(actions: Sequence[str], deals: Floats) -> Mix:
    parts = (deals / (deals.sum() or 1)).round(4)
    return {actions[index]: float(parts[index]) for index in np.argsort(-parts) if parts[index]}
