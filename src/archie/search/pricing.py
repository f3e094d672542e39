"""What each move is worth, by a race: every move is played out until its place is clear."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from archie.arrays import AnyRecords, Floats
from archie.game.engine.state import FOLD, LAST_ROUND
from archie.search.beliefs import PARTICLES, Beliefs
from archie.search.rollouts import play_out
from archie.stats import Estimate

BATCHES = 8
"""At the least. Each doubling of the race doubles them."""

# At an effort of 1: the 95% interval that is narrow enough for a near tie, in big bets, and the
# decisions weighed or played out after which the race is not doubled again.
_PRECISION, _MOST_WORK = 0.07, 1_500_000
# A move is settled when it is this many 95% intervals behind.
_CLEAR = 3
_FEW_MOVES = 8


@dataclass(frozen=True)
class Prices:
    """In chips, from here on. What is in the pot is already spent, and a fold is worth 0."""

    best: int
    value: dict[int, Estimate]
    behind: dict[int, Estimate]
    """How much less each move brings than the best."""
    worlds: AnyRecords
    """The first batches: by batch and sample."""


def price(
    beliefs: Beliefs, moves: Sequence[int], big_bet: int, effort: float, seed: object
) -> Prices:
    """The work is counted and not timed, so the same seed gives the same prices."""
    race = _Race(beliefs, moves, seed)
    for batches, size in _looks(race.size, effort, len(moves)):
        race.play(batches, size)
        race.drop_settled(_PRECISION * big_bet / effort**0.5)
        if size == race.size and (len(race.contenders) == 1 or race.work > _MOST_WORK * effort):
            break
    return race.prices()


def _looks(size: int, effort: float, moves: int) -> Iterator[tuple[int, int]]:
    """The batches, and the worlds of each, that have been played by the end of each look."""
    batches = max(round(BATCHES * effort), 4)
    if moves > _FEW_MOVES:
        yield from ((batches, size // part) for part in (16, 4))
    while True:
        yield batches, size
        batches *= 2


class _Race:
    def __init__(self, beliefs: Beliefs, moves: Sequence[int], seed: object) -> None:
        self.beliefs, self.seed, self.work = beliefs, seed, 0
        # With cards to come, a hand is worth playing out more than once.
        self.size = PARTICLES * (1 + (beliefs.evidence.trail.states["round"][-1] < LAST_ROUND))
        self.contenders = list(moves)
        self._worlds: list[AnyRecords] = []
        self._played: list[int] = []
        self._totals: dict[int, list[float]] = {move: [] for move in moves}
        self._dropped: list[tuple[int, int, Estimate, Estimate]] = []

    def play(self, batches: int, size: int) -> None:
        # A fold costs nothing to play out, and all values count from it.
        moves = list(dict.fromkeys([*self.contenders, *[FOLD] * (FOLD in self._totals)]))
        for batch in range(batches):
            if batch == len(self._worlds):
                worlds, work = self.beliefs.sample(self.size, (self.seed, batch))
                self.work += work
                self._worlds.append(worlds)
                self._played.append(0)
                for move in moves:
                    self._totals[move].append(0.0)
            if self._played[batch] < size:
                worlds = self._worlds[batch][self._played[batch] : size]
                chips, work = play_out(self.beliefs, worlds, np.array(moves))
                self.work, self._played[batch] = self.work + work, size
                for move, total in zip(moves, chips.sum(axis=1).tolist(), strict=True):
                    self._totals[move][batch] += total
                if batch >= BATCHES and size == self.size:
                    self._worlds[batch] = None

    def drop_settled(self, precision: float) -> None:
        leader = self._leader()
        for move in [move for move in self.contenders if move != leader]:
            gap = self._gap(leader, move)
            if gap.value > _CLEAR * gap.ci95 or gap.ci95 < precision * self._played[0] / self.size:
                self._drop(move, leader)

    def prices(self) -> Prices:
        """A dropped move keeps its gap to the move that led when it was dropped."""
        leader = self._leader()
        for move in [move for move in self.contenders if move != leader]:
            self._drop(move, leader)
        behind = {leader: Estimate(0.0, 0.0)}
        for move, led, gap, _ in reversed(self._dropped):
            behind[move] = Estimate(
                gap.value + behind[led].value, float(np.hypot(gap.ci95, behind[led].ci95))
            )
        top = Estimate.of(self._values(leader))
        if FOLD in behind:
            behind[FOLD] = top
        value = {leader: top} | {
            move: Estimate(top.value - behind[move].value, alone.ci95)
            for move, _, _, alone in self._dropped
        }
        # With more worlds played since, a fold may have passed the leader.
        best = max(value, key=lambda move: (value[move].value, move == leader))
        lead, doubt = behind[best]
        behind = {
            move: Estimate(gap - lead, float(np.hypot(error, doubt)) * (move != best))
            for move, (gap, error) in behind.items()
        }
        return Prices(best, value, behind, np.array(self._worlds[:BATCHES]))

    def _drop(self, move: int, leader: int) -> None:
        self.contenders.remove(move)
        alone = Estimate.of(self._values(move))
        self._dropped.append((move, leader, self._gap(leader, move), alone))

    def _leader(self) -> int:
        return max(self.contenders, key=lambda move: sum(self._totals[move]))

    def _gap(self, leader: int, move: int) -> Estimate:
        return Estimate.of(self._values(leader) - self._values(move))

    def _values(self, move: int) -> Floats:
        """By batch."""
        return np.subtract(self._totals[move], self._totals.get(FOLD, 0.0)) / self._played
