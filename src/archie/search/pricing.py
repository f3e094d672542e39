"""What each move is worth, by a race: a move is played out until its place is clear."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from archie.arrays import AnyRecords, Floats
from archie.game.engine.state import FOLD, LAST_ROUND
from archie.search.beliefs import PARTICLES, Beliefs
from archie.search.rollouts import play_out
from archie.stats import Estimate

BATCHES = 8
"""At the least. A close race doubles them, again and again."""

# At an effort of 1: the 95% interval that is narrow enough for a near tie, in big bets, and the
# decisions weighed or played out heads-up after which a race is not doubled again.
_PRECISION, _MOST_WORK = 0.07, 1_200_000
# A batch is played in these parts, and moves can drop out after each.
_PARTS = (0, 1 / 16, 1 / 4, 1 / 2, 1)

IsClear: TypeAlias = Callable[[int, int, Estimate], bool]
"""Given a move, the leader and the gap between them: whether the move can drop out."""


@dataclass(frozen=True)
class Prices:
    """In chips, from here on. What is in the pot is already spent, and a fold is worth 0."""

    best: int
    value: dict[int, Estimate]
    behind: dict[int, Estimate]
    """How much less each move brings than the best."""


class _Entry(NamedTuple):
    """A move, and a way to go on after it."""

    move: int
    by_thumb: bool = False


_FOLD = _Entry(FOLD)


class Race:
    """Work is counted and not timed, so the same seed gives the same prices.

    A trained table errs in rare lines, and a move must not pay for a blunder that would follow it.
    So the moves in `twice` are also followed by the rules of thumb, and get the better price.
    """

    def __init__(
        self,
        beliefs: Beliefs,
        moves: Sequence[int],
        big_bet: int,
        effort: float,
        seed: object,
        *,
        twice: Sequence[int] = (),
        revalue: Callable[[int, Floats], Floats] = lambda move, values: values,
    ) -> None:
        self._beliefs, self._effort, self._seed, self._revalue = beliefs, effort, seed, revalue
        self._entries = [*map(_Entry, moves), *(_Entry(m, True) for m in twice if m != FOLD)]
        self._precision = _PRECISION * big_bet / effort**0.5
        # With cards to come, a hand is worth playing out more than once.
        self._size = PARTICLES * (1 + int(beliefs.evidence.trail.states["round"][-1] < LAST_ROUND))
        self._worlds: dict[int, AnyRecords] = {}
        self._totals: dict[tuple[_Entry, int, int], float] = {}
        self._work = 0
        # A decision takes longer with more opponents to size up.
        self._most_work = _MOST_WORK * effort * 3 / (2 + len(beliefs.unseen))

    def run(self, is_clear: IsClear, *, whole_batches: bool = False) -> Prices:
        """A second run goes on from what the first played out.

        With `whole_batches` the leader is played further than the race needs, to fix its value.
        """
        contenders, self._work = list(self._entries), 0
        dropped: list[tuple[int, int, Estimate, float]] = []
        for batches, parts in self._looks():
            values, is_whole = self._values(contenders, batches, parts), parts == len(_PARTS) - 1
            contenders = _better_twins(contenders, values, settle=is_whole)
            leader = max(contenders, key=lambda entry: values[entry].sum())
            is_last = is_whole and self._work > self._most_work
            for move in dict.fromkeys(e.move for e in contenders if e.move != leader.move):
                best = max((values[e] for e in contenders if e.move == move), key=np.sum)
                gap = Estimate.of(values[leader] - best)
                is_exact = gap.ci95 < self._precision * _PARTS[parts]
                if is_last or is_exact or is_clear(move, leader.move, gap):
                    contenders = [entry for entry in contenders if entry.move != move]
                    dropped.append((move, leader.move, gap, Estimate.of(best).ci95))
            if all(entry.move == leader.move for entry in contenders):
                break
        if whole_batches:
            values = self._values(contenders, batches, len(_PARTS) - 1)
        top = max((values[entry] for entry in contenders), key=np.sum)
        return _prices(leader.move, Estimate.of(top), dropped)

    @property
    def worlds(self) -> AnyRecords:
        """The first batches, by batch and sample."""
        return np.array([self._batch(batch) for batch in range(BATCHES)])

    def _looks(self) -> Iterator[tuple[int, int]]:
        """The batches, and the parts of each, that have been played by the end of each look."""
        batches = max(round(BATCHES * self._effort), 4)
        yield from ((batches, parts) for parts in range(1, len(_PARTS) - 1))
        yield from ((batches << times, len(_PARTS) - 1) for times in itertools.count())

    def _values(self, entries: list[_Entry], batches: int, parts: int) -> dict[_Entry, Floats]:
        """By batch. Where a pot can be carried over a fold keeps a claim, so all count from it."""
        counted = list({*entries, *({_FOLD} & {*self._entries})})
        totals = np.zeros((len(counted), batches))
        for batch in range(batches):
            self._play(counted, batch, parts)
            for part in range(parts):
                totals[:, batch] += [self._totals[entry, batch, part] for entry in counted]
        means = dict(zip(counted, totals / (self._size * _PARTS[parts]), strict=True))
        return {e: self._revalue(e.move, means[e] - means.get(_FOLD, 0.0)) for e in entries}

    def _play(self, entries: list[_Entry], batch: int, parts: int) -> None:
        worlds = None
        for part, by_thumb in itertools.product(range(parts), (False, True)):
            new = [
                e
                for e in entries
                if e.by_thumb == by_thumb and (e, batch, part) not in self._totals
            ]
            if new:
                worlds = self._batch(batch) if worlds is None else worlds
                start, stop = (int(self._size * _PARTS[edge]) for edge in (part, part + 1))
                moves = np.array([entry.move for entry in new])
                chips, work = play_out(self._beliefs, worlds[start:stop], moves, by_thumb=by_thumb)
                self._work += work
                for entry, total in zip(new, chips.sum(axis=1).tolist(), strict=True):
                    self._totals[entry, batch, part] = total

    def _batch(self, batch: int) -> AnyRecords:
        """Only the first look's batches are wanted again, so only they are kept."""
        if batch in self._worlds:
            return self._worlds[batch]
        worlds, work = self._beliefs.sample(self._size, (self._seed, batch))
        self._work += work
        if batch < BATCHES * max(self._effort, 1):
            self._worlds[batch] = worlds
        return worlds


def _better_twins(
    entries: list[_Entry], values: dict[_Entry, Floats], *, settle: bool
) -> list[_Entry]:
    """Of two ways to go on after one move, drop the one that is clearly worse.

    To `settle` it, the table's stays unless it is clearly worse, so that noise lifts no price.
    """
    beaten = set()
    for entry in entries:
        if entry.by_thumb and (usual := _Entry(entry.move)) in entries:
            gain, ci95 = Estimate.of(values[entry] - values[usual])
            if gain > ci95:
                beaten.add(usual)
            elif settle or gain <= -ci95 / 2:
                beaten.add(entry)
    return [entry for entry in entries if entry not in beaten]


def _prices(leader: int, top: Estimate, dropped: list[tuple[int, int, Estimate, float]]) -> Prices:
    """A dropped move keeps its gap to the move that led when it was dropped."""
    behind, value = {leader: Estimate(0.0, 0.0)}, {leader: top}
    for move, led, gap, ci95 in reversed(dropped):
        chained = Estimate(
            gap.value + behind[led].value, float(np.hypot(gap.ci95, behind[led].ci95))
        )
        behind[move] = top if move == FOLD else chained
        value[move] = Estimate(top.value - behind[move].value, ci95)
    if FOLD not in value or top.value >= 0:
        return Prices(leader, value, behind)
    # The leader was played further after the fold dropped out, and has fallen below it.
    return Prices(FOLD, value, {move: Estimate(0 - v, ci95) for move, (v, ci95) in value.items()})
