"""Fit the sheet: put holdings in order of worth, and drop those that change its play least."""

import dataclasses
import itertools
from collections.abc import Callable, Iterator

import numpy as np

from archie.arrays import Flags, Floats, Indices
from archie.cards.classes import CLASSES, class_sizes, examples
from archie.game.engine.state import CALLED
from archie.game.rules import Rules
from archie.policies.by_sheet import COLUMNS, KEEP, column_of
from archie.search.opponents import Table
from archie.search.play import Play
from archie.sheet.holdings import (
    ANYTHING,
    MADE_HANDS,
    NOTHING,
    best_cards,
    holdings,
    reading,
    subsets,
)
from archie.sheet.ladders import cut, losses, out_of_turn
from archie.sheet.lines import Line, game_title, mix_of, values_of
from archie.sheet.pages import Sheet, SheetColumn, SheetKeep, SheetRow
from archie.sheet.second_page import BUTTON, SEATS, first_draws
from archie.values.draws import links, sum_supersets
from archie.values.shapes import shapes

_ROWS, _KEEPS = 26, 20
"""The most that fit on a page."""
_PASSES = 3
_WORTH_A_LINE, _STRAYING = 2e-5, 0.05
"""Big bets a hand, and a move."""
_LIMPS, _RARE = 0.05, 0.004
"""People call at least this often, whatever the strategy does. A rarer line is left out."""
_USUAL = (
    *("", "F", "FF", "FFF", "FFFF", "RF", "RFFFF", "FFR", "FFFR", "FFFRF", "RCF", "RCFFF"),
    *("CCF", "CCFF", "CCFFF", "RRF", "FFFRFR"),
)
"""A line for each column, which counts however rare it is: fold, call and raise by letter."""
_NOTES = (
    "Play the first row that you hold: R raise, C call, X check, F fold. Count seats from the "
    "button. Early is UTG or HJ. Any is every seat with no column. Calls include limps. Out faces "
    "two raises before it has acted; In has acted and is raised. Three to a 6 is three different "
    "cards, 6 or lower, aces low. QQ+ is QQ, KK or AA. 234 to 456 is any such run. A straight "
    "draw is four cards, and may be a gutshot. A low flush would qualify for low.",
    "On the first draw, keep the first line that you hold. With a choice, keep the higher pair or "
    "the lowest cards, and then the suited ones.",
)
_CHANGED = "* marks what is not so at a tough table."


def fit(rules: Rules, tough: Sheet | None = None) -> Sheet:
    """Given the sheet for a `tough` table, this is the one for a loose table."""
    table: Table = "loose" if tough else "tough"
    known = holdings(rules.showdown_rules)
    held, kept = {}, {}
    for name, holding in known.items():
        held[name], cards = best_cards(holding.cards)
        if holding.is_kept:
            kept[name] = cards
    # Classes that hold the same things are alike to any sheet, and there are few such kinds.
    bits = np.packbits(list(held.values()), axis=0).T.copy()
    _, example, kind = np.unique(bits.view(f"V{bits.shape[1]}"), True, True)
    holds = {name: flags[example] for name, flags in held.items()}
    columns, rows = _betting(rules, table, holds, kind.ravel())
    keeps = _keeping(rules, table, holds, kind.ravel(), kept)
    notes = _NOTES + ("A dash cannot come up under these rules.",) * ("-" in rows[0].actions)
    sheet = Sheet(f"{game_title(rules)}, at a {table} table", columns, rows, keeps, notes)
    return _marked(sheet, tough, rules) if tough else sheet


def _betting(
    rules: Rules, table: Table, holds: dict[str, Flags], kind: Indices
) -> tuple[tuple[SheetColumn, ...], tuple[SheetRow, ...]]:
    dealt, usual, most = _dealt(), dict[int, Line](), np.zeros(KEEP)
    (loss, costs), worth = np.zeros((2, KEEP, 3, kind.max() + 1)), np.zeros(CLASSES)
    weight, made = np.zeros((KEEP, kind.max() + 1)), np.zeros((KEEP, 3))
    decisions = itertools.chain(
        ((_RARE, line, line.play(table, line.seat)) for line in _usual_lines(rules)),
        *(_decisions(Line(rules, SEATS), table, hero, 1.0) for hero in range(SEATS)),
    )
    for often, line, play in decisions:
        column, values, mix = column_of(play.public), values_of(play), mix_of(play)
        weights = often * (play.ranges[line.seat].weights + 0.02 * dealt)
        loss[column] += _sums(kind, weights * losses(values, mix, _STRAYING))
        costs[column] += _sums(kind, weights * (values.max(axis=0) - values))
        weight[column] += _sums(kind, weights)
        made[column] += mix @ weights
        worth += often * values[CALLED:].max(axis=0)
        if often > most[column]:
            usual[column], most[column] = line, often
    # A move that the strategy all but never makes in a column is not one to learn.
    loss += (made < 0.01 * made.sum(axis=1, keepdims=True))[..., None] * weight[:, None]

    share, worth = _sums(kind, dealt), _sums(kind, dealt * worth)
    names = _ranked(holds, dict.fromkeys(holds, worth), share, ANYTHING)
    names, row = _pruned(names, holds, _ROWS, lambda _, row: cut(_sums(row, loss))[1], MADE_HANDS)
    signals = cut(_sums(row, loss) + _STRAYING * out_of_turn(_sums(row, weight), made))[0]
    costs = _sums(row, costs) / np.maximum(_sums(row, weight), 1e-30)[:, None]
    lines = [usual.get(column) for column in range(KEEP)]
    letters = ["---" if x is None else "FCR" if x.view.to_call else "XXR" for x in lines]
    rows = (
        SheetRow(
            name=name,
            dealt=round(float(share[row == place].sum()), 5),
            actions="".join(map(str.__getitem__, letters, signals[:, place].tolist())),
            changed=(),
            costs=tuple(map(tuple, costs[..., place].round(2).tolist())),
        )
        for place, name in enumerate(names)
    )
    texts = [line.text if line else "" for line in lines]
    return tuple(SheetColumn(*x, text) for x, text in zip(COLUMNS, texts, strict=True)), tuple(rows)


def _usual_lines(rules: Rules) -> Iterator[Line]:
    """Those of `_USUAL` that these rules allow."""
    for letters in _USUAL:
        line = Line(rules, SEATS)
        for signal in map("FCR".index, letters):
            if not (True, line.view.can_call, line.view.raise_range)[signal]:
                break
            line = line.then(signal)
        else:
            yield line


def _decisions(
    line: Line, table: Table, hero: int, often: float
) -> Iterator[tuple[float, Line, Play]]:
    """`hero`'s from here on that need no other solve, with how often each comes up."""
    play = line.play(table, hero)
    if line.seat == hero:
        yield often, line, play
    chances = mix_of(play) @ play.ranges[line.seat].weights
    if line.seat != hero:
        chances[CALLED] = max(chances[CALLED], _LIMPS)
    for signal in play.bets:
        after, solved = line.then(signal), play.solved.after(signal)
        goes_on = after.deal.to_act is not None and not after.view.drawing and after.view.live[hero]
        if goes_on and often * chances[signal] >= _RARE and solved and solved.prices is not None:
            yield from _decisions(after, table, hero, often * chances[signal])


def _keeping(
    rules: Rules, table: Table, holds: dict[str, Flags], kind: Indices, kept: dict[str, Indices]
) -> tuple[SheetKeep, ...]:
    plays = [line.play(table, BUTTON) for line in first_draws(rules) if not _faces_pat(line)]
    dealt, values = _dealt(), np.mean([_keep_values(play) for play in plays], axis=0)
    # The big blind sees a draw with any cards.
    weights = 0.8 * np.mean([x.ranges[BUTTON].weights for x in plays], axis=0) + 0.2 * dealt
    best, share = values[subsets()].max(axis=0), _sums(kind, weights)
    worth = {name: _sums(kind, weights * values[keep]) for name, keep in kept.items()}
    loss = {
        name: _sums(kind, weights * (cost := best - values[keep]) * (1 + 10 * cost))
        for name, keep in kept.items()
    }

    def total(sums: dict[str, Floats], names: list[str], row: Indices) -> Floats:
        return np.array([sums[name] for name in names])[row, np.arange(len(row))]

    names = ranked = _ranked({name: holds[name] for name in kept}, worth, share, NOTHING)
    for _ in range(_PASSES):
        names = _rearranged(names, ranked, holds, loss)
        names, row = _pruned(names, holds, _KEEPS, lambda *sheet: total(loss, *sheet).sum())
    gains = total(worth, names, row) - total(worth, names, _first_two(names, holds)[1])
    known = holdings(rules.showdown_rules)
    return tuple(
        SheetKeep(
            name=name,
            draws=5 - int(shapes().size[known[name].cards.argmax()]),
            dealt=round(float(dealt[row[kind] == place].sum()), 5),
            changed=False,
            cost=round(float(gains[row == place].sum() / share[row == place].sum()), 2),
        )
        for place, name in enumerate(names)
    )


def _faces_pat(line: Line) -> bool:
    return any(last.view.drawing and not cards for last, cards in line.before)


def _keep_values(play: Play) -> Floats:
    """By class of hands and keeps: the big bets that drawing to it brings back."""
    prices, buckets = play.solved.prices, play.solved.solution.tables.bucket[1]
    assert prices is not None
    drawn, values = 5 - shapes().size, np.empty(len(examples()))
    for cards in range(6):
        sums = np.zeros(len(values) + 1, np.complex128)
        sums[:CLASSES] = prices[min(cards, len(prices) - 1), buckets] + 1j
        sum_supersets(examples(), links()[1], sums)
        values[drawn == cards] = (sums[:-1].real / sums[:-1].imag)[drawn == cards]
    return values


def _ranked(
    holds: dict[str, Flags], worth: dict[str, Floats], share: Floats, last: str
) -> list[str]:
    """Each is worth the most among the hands that hold none before it. All are by kind."""
    names, left = [], np.ones(len(share), bool)
    while fits := {
        name: rest
        for name, flags in holds.items()
        if (rest := flags & left).any() and not flags.all()
    }:
        means = {name: worth[name][rest].sum() / share[rest].sum() for name, rest in fits.items()}
        names.append(max(means, key=means.__getitem__))
        left &= ~holds[names[-1]]
    return [*names, last]


def _rearranged(
    names: list[str], ranked: list[str], holds: dict[str, Flags], loss: dict[str, Floats]
) -> list[str]:
    """Each keep in turn goes where it loses least, so one that was dropped may come back.

    Of places that are as good, it takes the nearest to its own in `ranked`.
    """
    for rank, name in enumerate(ranked[:-1]):
        names = [other for other in names if other != name]
        row = _first_two(names, holds)[0]
        now = np.array([loss[other] for other in names])[row, np.arange(len(row))]
        gains = np.bincount(row, holds[name] * (now - loss[name]), len(names))[::-1].cumsum()[::-1]
        if gains.max() > _WORTH_A_LINE:
            places = np.flatnonzero(gains > gains.max() - _WORTH_A_LINE)
            own = sum(other in ranked[:rank] for other in names)
            names.insert(places[np.abs(places - own).argmin()], name)
    return names


def _pruned(
    names: list[str],
    holds: dict[str, Flags],
    most: int,
    loss: Callable[[list[str], Indices], float],
    needed: tuple[str, ...] = (),
) -> tuple[list[str], Indices]:
    """The names that are worth their line, and each kind's place among them."""
    while True:
        first, second = _first_two(names, holds)
        without = [
            np.inf if name in needed else loss(names, np.where(first == n, second, first))
            for n, name in enumerate(names[:-1])
        ]
        if len(names) <= most and min(without) > loss(names, first) + _WORTH_A_LINE:
            return names, first
        del names[int(np.argmin(without))]


def _first_two(names: list[str], holds: dict[str, Flags]) -> tuple[Indices, Indices]:
    held = np.array([holds[name] for name in names])
    first = held.argmax(axis=0)
    held[first, np.arange(len(first))] = first == len(names) - 1
    return first, held.argmax(axis=0)


def _marked(loose: Sheet, tough: Sheet, rules: Rules) -> Sheet:
    row, keep, moves = reading(loose, rules)
    differs = _dealt() * np.where(moves == reading(tough, rules).moves, -1, 1)
    by_row, by_keep = _sums(row, differs[:KEEP]).T > 0, _sums(keep, differs[KEEP]) > 0
    rows = zip(loose.rows, (tuple(np.flatnonzero(x).tolist()) for x in by_row), strict=True)
    keeps = zip(loose.keeps, by_keep.tolist(), strict=False)
    return dataclasses.replace(
        loose,
        rows=tuple(dataclasses.replace(each, changed=changed) for each, changed in rows),
        keeps=tuple(dataclasses.replace(each, changed=changed) for each, changed in keeps),
        notes=(*loose.notes, _CHANGED),
    )


def _sums(group: Indices, values: Floats) -> Floats:
    """By group, along the last axis."""
    sums = [np.bincount(group, row) for row in values.reshape(-1, len(group))]
    return np.array(sums, np.float64).reshape(*values.shape[:-1], -1)


def _dealt() -> Floats:
    shares: Floats = class_sizes() / class_sizes().sum()
    return shares
