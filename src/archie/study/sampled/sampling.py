"""Sample a spot on all cores. The same seed gives the same counts on any number of them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from archie.arrays import Floats, Ints
from archie.cards.randomness import keys
from archie.errors import ArchieError, whole
from archie.parallel import Progress, in_order, thread_count
from archie.stats import Z95
from archie.study.plans import Plans
from archie.study.sampled.chains import Counts, new_scorer, run_chains
from archie.study.sampled.dealing import collision, dealer_for
from archie.study.sampled.rollouts import Block, Lines, new_block
from archie.study.spots import Spot
from archie.study.tally import Tally
from archie.values.endings import ENDINGS
from archie.values.outcomes import outcomes

MAX_TRIALS = 10**10
LEAST_PRECISION = 0.002

_BLOCK = 512
_CHAINS = 256
"""Enough chains that the spread between them gives the error to within about 5%."""
_WATCHED_CHAINS = 8
_SHORT_CHAIN = 64
_LONGEST_CHAIN = 1 << 16
_UNIT = 1 << 18
"""Hands played out in one call to the kernel."""
_BATCHES = 20
_MARGIN = 1.04
"""How much more to sample than seems to be needed, so that one more batch is usually the last."""


@dataclass(frozen=True, kw_only=True)
class Effort:
    """How much to sample: `trials` if given, and otherwise enough for `precision`."""

    trials: int | None
    precision: float
    """Half the width of a 95% interval, in points of the pot."""
    seed: int
    progress: Progress | None = None

    def __post_init__(self) -> None:
        if self.trials is not None:
            whole("trials", self.trials, 2, MAX_TRIALS)
        if not LEAST_PRECISION <= self.precision <= 50:
            raise ArchieError(
                f"precision is in points of the pot, {LEAST_PRECISION} to 50, not {self.precision}"
            )


class Sample(NamedTuple):
    counts: Counts
    lengths: Ints
    """Trials in each chain."""
    trials: int

    def joined(self, other: "Sample") -> "Sample":
        ours, theirs = self.counts, other.counts
        won = np.concatenate((ours.won, theirs.won))
        endings, ends = ours.endings + theirs.endings, ours.outcomes + theirs.outcomes
        counts = Counts(ours.seats, endings, ends, won)
        return Sample(counts, np.append(self.lengths, other.lengths), self.trials + other.trials)

    def tally(self, line: int, place: int) -> Tally:
        """For the seat at this place among those counted."""
        _, endings, ends, _ = self.counts
        return Tally(endings[line, place] / self.trials, ends[line, place] / self.trials)

    def stderr(self, won: Floats | None = None) -> Floats:
        """By line and player, or for any other totals by chain."""
        totals = (self.counts.won if won is None else won).T
        excess = totals - totals.sum(axis=-1, keepdims=True) / self.trials * self.lengths
        chains = len(self.lengths)
        error: Floats = np.sqrt((excess**2).sum(axis=-1) * chains / (chains - 1)) / self.trials
        return error.T


class Sampler:
    def __init__(self, spot: Spot, threads: int | None = None) -> None:
        self.spot = spot
        self.threads = thread_count(threads)
        self._dealer = dealer_for(spot)

    def sample(self, lines: Sequence[Plans], seats: Sequence[int], effort: Effort) -> Sample:
        """Until the equities of `seats` are precise enough in every line."""
        if effort.trials:
            return self.run(lines, seats, effort.trials, effort.seed, effort.progress)
        wanted = effort.precision / 100 / Z95
        first = min(1 << 15, math.ceil(0.02 / wanted**2) + 512)
        sample = self.run(lines, seats, first, (effort.seed, 0))
        for batch in range(1, _BATCHES):
            worst = sample.stderr().max()
            if worst <= wanted or sample.trials >= MAX_TRIALS:
                break
            needed = min(math.ceil(_MARGIN * sample.trials * (worst / wanted) ** 2), MAX_TRIALS)
            more = needed - sample.trials
            chains = min(_CHAINS, 1 + more // _SHORT_CHAIN)
            seed = effort.seed, batch
            sample = sample.joined(self.run(lines, seats, more, seed, effort.progress, chains))
        return sample

    def run(
        self,
        lines: Sequence[Plans],
        seats: Sequence[int],
        trials: int,
        seed: object,
        progress: Progress | None = None,
        least_chains: int = _CHAINS,
    ) -> Sample:
        """Play every line on the same deals."""
        packed, width = Lines.of(lines, self.spot.draws), len(lines) * len(self.spot.players)
        longest = min(_LONGEST_CHAIN, 4 * _UNIT // width)
        chains = min(trials, max(least_chains, -(-trials // longest)))
        lengths = np.diff(np.arange(chains + 1) * trials // chains)
        chain_keys = keys(seed, chains).copy()
        # Chains do not depend on how they are grouped, so every thread can get an equal part.
        parts = min(chains, self.threads * math.ceil(trials * width / _UNIT / self.threads))
        units = [slice(n * chains // parts, (n + 1) * chains // parts) for n in range(parts)]
        total = self._counts(packed, seats, chains)

        def work(unit: slice) -> Counts:
            return self._chains(packed, seats, chain_keys[unit], lengths[unit], _BLOCK)[0]

        results = in_order(work, units, threads=self.threads, progress=progress)
        for unit, counts in zip(units, results, strict=True):
            total.endings[:] += counts.endings
            total.outcomes[:] += counts.outcomes
            total.won[unit] = counts.won
        return Sample(total, lengths, trials)

    def watch(self, plans: Plans, trials: int) -> tuple[Ints, Ints]:
        """What is held and what is kept, by seat, draw and trial."""
        packed, length = Lines.of([plans], self.spot.draws), trials // _WATCHED_CHAINS
        blocks = [
            self._chains(packed, [], np.array([key]), np.array([length]), length)[1]
            for key in keys("watch", _WATCHED_CHAINS)
        ]
        return np.dstack([b.held for b in blocks]), np.dstack([b.kept for b in blocks])

    def _chains(
        self, lines: Lines, seats: Sequence[int], chain_keys: Ints, lengths: Ints, size: int
    ) -> tuple[Counts, Block]:
        spot, players = self.spot, len(self.spot.players)
        counts, deals = self._counts(lines, seats, len(lengths)), np.zeros((2, players), np.int64)
        block = new_block(players, spot.draws, spot.dead, size)
        scorer = new_scorer(spot.rules, players, size)
        if not run_chains(self._dealer, lines, chain_keys, lengths, deals, block, scorer, counts):
            raise collision(spot)
        return counts, block

    def _counts(self, lines: Lines, seats: Sequence[int], chains: int) -> Counts:
        shape, ends = (len(lines.throw), len(seats)), outcomes(self.spot.rules).levels.shape[1]
        return Counts(
            np.array(seats, np.int64),
            np.zeros((*shape, ENDINGS), np.int64),
            np.zeros((*shape, ends), np.int64),
            np.zeros((chains, *shape)),
        )
