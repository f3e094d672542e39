"""Charts: what a strategy does before the first draw, and what it keeps, by group of hands.

Every figure is counted over all 2,598,960 deals, each weighted by how often the strategy would have
brought it to that spot. Only a Python bot's are sampled.
"""

import dataclasses
import functools
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie import bots
from archie.arrays import Floats, Ints
from archie.bots import Bot, CompiledBot, custom
from archie.bots.master import Master
from archie.cards.classes import CLASSES, class_sizes, classes_of
from archie.errors import ArchieError, NotationError, whole
from archie.game.engine.state import CALLED, FOLDED, MAX_SEATS, RAISED
from archie.game.rules import Rules, rules_or_default
from archie.history.record import HandHistory
from archie.parallel import Progress
from archie.search.opponents import Table
from archie.sheet import sheet
from archie.sheet.holdings import reading
from archie.sheet.lines import Line, game_title
from archie.solver import workers
from archie.solver.chart import sampled
from archie.solver.chart.spots import ClassMoves, choices, choices_of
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
    hand: Mix | None = None
    """That of the very hand asked about, unless the bot was sampled."""


@dataclass(frozen=True, slots=True)
class ChartTable:
    name: str
    """Such as "open", "vs-button", "reraised" or "keep"."""
    title: str
    columns: tuple[Column, ...]
    """Empty if the table was not asked for."""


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
    columns: dict[str, list[Line]]
    """The ways that play can reach each column."""


def chart(
    rules: Rules | None = None,
    seats: int = 6,
    strategy: str | Path | Bot = "master",
    *,
    table: Table = "tough",
    only: Collection[str] | None = None,
    hand: str | None = None,
    scheduler: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Chart:
    """The chart of a built-in bot, a `.npz` strategy from `archie train`, or a Python bot.

    A Python bot is an object with `act(view)`, or is named as `"mybot.py:MyBot"`. It is asked about
    a sample of hands, in this thread. `only` names the tables to fill in. Only `master` plays
    otherwise at a loose `table`.
    """
    rules, seats = rules_or_default(rules), whole("seats", seats, 2, MAX_SEATS)
    name, bot = _bot(strategy, rules)
    grouped, layouts = chart_groups(rules.showdown_rules), list(_layouts(rules, seats))
    layouts = [x if only is None or x.name in only else x._replace(columns={}) for x in layouts]
    ways = [way for layout in layouts for ways in layout.columns.values() for way in ways]
    stayed = [spot for way in ways for spot, move in way.before if move or spot.view.drawing]
    spots = {spot.view.state: spot for spot in (*stayed, *ways)}
    deals, notice = class_sizes() / class_sizes().sum(), None
    shown = None if hand is None else _classes(hand, rules)
    ask: Callable[[Line], ClassMoves] | None = None
    if type(bot) is Master:
        ask = functools.partial(_masters, table)
    # A subclass that overrides `act` does not play its compiled policy.
    elif isinstance(bot, CompiledBot) and type(bot).act is CompiledBot.act:
        with workers.connect(scheduler, threads=threads) as pool:
            found = list(pool.map(choices, bot.policy(seats), list(spots), progress))
        notice = _notice(bot, seats)
    else:
        sample = sampled.ShownHands(grouped.of_class)
        ask = functools.partial(sample.choices, bot, name)
        deals, notice, shown = sample.deals, _SAMPLED, None
    if ask:
        found = []
        with custom.watching_for_loops():
            for spot in spots.values():
                found.append(ask(spot))
                if progress:
                    progress(len(found), len(spots))
    reader = _Reader(rules, grouped, deals, dict(zip(spots, found, strict=True)), shown)
    players = "heads-up" if seats == 2 else f"{seats} players"
    players += " at a loose table" * (table == "loose" and type(bot) is Master)
    dealt = zip(grouped.names, reader.dealt.tolist(), strict=True)
    return Chart(
        title=f"{rules.stakes} {game_title(rules)}, {players}",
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
    by_group = np.bincount(chart_groups(rules.showdown_rules).of_class, _classes(hand, rules))
    return _likeliest(by_group)


def on_the_sheet(hand: str, rules: Rules, table: Table) -> tuple[list[int], list[int]]:
    """Where five cards are among the sheet's rows, and among its keeps."""
    often, (row, keep, _) = _classes(hand, rules), reading(sheet(rules, table), rules)
    return _likeliest(np.bincount(row, often)), _likeliest(np.bincount(keep, often))


def _likeliest(often: NDArray[Any]) -> list[int]:
    return [int(place) for place in np.argsort(-often, kind="stable") if often[place]]


def _classes(hand: str, rules: Rules) -> Floats:
    """By class: how much of it is this hand."""
    holdings = parse_range(hand, rules).holdings
    if set(holdings.by_size()) != {5}:
        raise NotationError(f"{hand!r} is not five cards: write as in 3c3d4h5s6c, or 33456")
    classes = classes_of(holdings.masks)
    often = holdings.weights * (class_sizes()[classes] if holdings.by_class else 1)
    return np.bincount(classes, often, CLASSES).astype(np.float64)


def _masters(table: Table, spot: Line) -> ClassMoves:
    return choices_of(spot.play(table, spot.seat))


def _bot(strategy: str | Path | Bot, rules: Rules) -> tuple[str, Bot]:
    bot = strategy
    if isinstance(bot, str | Path):
        if custom.is_custom(str(bot)):
            kind = custom.find(str(bot))
            return kind.name, kind(rules, 0)
        bot = bots.load(bot, rules, 0)
    if isinstance(bot, type) or not callable(getattr(bot, "act", None)):
        raise ArchieError(f"{bot!r} is not a bot: give a name, or an object with `act(view)`")
    return str(getattr(bot, "name", type(bot).__name__)), bot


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
    start = Line(rules, seats)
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

    limps = start.then(CALLED) if start.view.can_call and seats > 2 else None
    crowds = {
        ("limper", "Behind the first seat's limp"): limps,
        ("limpers", "Behind two limpers"): limps.then(CALLED) if limps and seats > 3 else None,
        ("callers", "Against the first seat's raise, and a call"): (
            start.then(RAISED, CALLED) if seats > 2 else None
        ),
    }
    for (label, title), crowd in crowds.items():
        if crowd:
            behind = [*openers, blind][len(crowd.before) :]
            yield _Layout(label, title, {name(seat): [crowd.folded_to(seat)] for seat in behind})

    defending = {seat: line.folded_to(blind) for seat, line in raised.items()}
    draws = [defending[seats - 1].then(CALLED)]
    if all(line.view.raise_range for line in defending.values()):
        again = {name(seat): [line.then(RAISED)] for seat, line in defending.items()}
        yield _Layout("reraised", "You raised, and the big blind re-raised", again)
        draws.append(defending[seats - 1].then(RAISED).then(CALLED))

    keeps = {"Big blind": draws, "Button": [d.then(cards) for d in draws for cards in range(6)]}
    yield _Layout("keep", "What to keep: the button's raise against the big blind", keeps)
    if seats > 3:
        three = raised[seats - 2].then(CALLED, FOLDED, CALLED)
        keeps = {
            "Big blind": [three],
            "Cutoff, after 3": [three.then(3)],
            "Button, after 3 and 1": [three.then(3, 1)],
        }
        yield _Layout("keep-three-way", "What to keep: the cutoff's raise, called twice", keeps)


class _Reader:
    def __init__(
        self,
        rules: Rules,
        grouped: ChartGroups,
        deals: Floats,
        found: Mapping[bytes, ClassMoves],
        hand: Floats | None,
    ) -> None:
        self._hand = hand
        self._found, self._group = found, grouped.of_class
        self._kinds = held_kinds(rules.showdown_rules)
        self._deals = deals
        self.dealt = np.bincount(self._group, self._deals)

    def column(self, head: str, ways: Sequence[Line]) -> Column:
        actions = self._actions(ways[0])
        totals = np.zeros((len(self.dealt), len(actions)))
        weights, own = self._weights(ways), np.zeros(len(actions))
        for way, weight in zip(ways, weights, strict=True):
            of_class, move, chance = self._found[way.view.state]
            action = self._keep_actions(move) if way.view.drawing else move
            deals = weight * self._reach(way, way.seat)[of_class] * chance
            cells = self._group[of_class] * len(actions) + action
            totals += np.bincount(cells, deals, totals.size).reshape(totals.shape)
            if self._hand is not None:
                own += np.bincount(action, self._hand[of_class] * deals, len(actions))
        reached = totals.sum(axis=1) >= _RARE * self.dealt
        mixes = [_mix(actions, row * enough) for row, enough in zip(totals, reached, strict=True)]
        line, hand = (
            ways[int(weights.argmax())].text,
            None if self._hand is None else _mix(actions, own),
        )
        return Column(head, _mix(actions, totals.sum(axis=0)), tuple(mixes), line, hand)

    def _weights(self, ways: Sequence[Line]) -> Floats:
        """Several ways lead to a draw. Each counts as often as the one opponent plays that way."""
        if len(ways) == 1:
            return np.ones(1)
        stayed = {spot.seat for spot, move in ways[0].before if move != FOLDED}
        (opponent,) = stayed - {ways[0].seat}
        often = np.array([self._reach(way, opponent).sum() for way in ways])
        weights: Floats = often / (often.sum() or 1)
        return weights

    def _reach(self, line: Line, seat: int) -> Floats:
        """By class: the chance to be dealt it, and then to play as `seat` has."""
        reach: Floats = self._deals
        for spot, move in line.before:
            if spot.seat == seat:
                rows = self._found[spot.view.state]
                made = 5 - shapes().size[rows.move] if spot.view.drawing else rows.move
                reach = reach * rows.chance_of(made == move)
        return reach

    def _actions(self, line: Line) -> list[str]:
        if not line.view.drawing:
            return ["fold", "call" if line.view.to_call else "check", "raise"]
        return ["pat", *self._kinds.names]

    def _keep_actions(self, kept: NDArray[np.int32]) -> Ints:
        return np.where(shapes().size[kept] == 5, 0, 1 + self._kinds.kind[kept])


def _mix(actions: Sequence[str], deals: Floats) -> Mix:
    parts = (deals / (deals.sum() or 1)).round(4)
    return {actions[index]: float(parts[index]) for index in np.argsort(-parts) if parts[index]}
