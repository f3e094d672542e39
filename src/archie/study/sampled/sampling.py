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
from archie.study.sampled.blocks import BLOCK, Block, Counts, block_for, table_for
from archie.study.sampled.dealing import collision, dealer_for
from archie.study.sampled.rollouts import Play, run_chains
from archie.study.spots import Spot
from archie.study.tally import Tally
from archie.values.endings import ENDINGS
from archie.values.outcomes import outcomes

MAX_TRIALS = 10**10
LEAST_PRECISION = 0.002

_CHAINS = 256
"""Enough chains that the spread between them gives the error to within about 5%."""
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
        counts = Counts(ours.endings + theirs.endings, ours.outcomes + theirs.outcomes, won)
        return Sample(counts, np.append(self.lengths, other.lengths), self.trials + other.trials)

    def tally(self, line: int, seat: int) -> Tally:
        endings, ends, _ = self.counts
        return Tally(endings[line, seat] / self.trials, ends[line, seat] / self.trials)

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

    def sample(self, play: Play, effort: Effort, seats: Sequence[int]) -> Sample:
        """Until the equities of `seats` are precise enough in every line."""
        if effort.trials:
            return self.run(play, effort.trials, effort.seed, effort.progress)
        wanted = effort.precision / 100 / Z95
        sample = self.run(play, min(1 << 15, math.ceil(0.02 / wanted**2) + 512), (effort.seed, 0))
        for batch in range(1, _BATCHES):
            worst = sample.stderr()[:, seats].max()
            if worst <= wanted or sample.trials >= MAX_TRIALS:
                break
            needed = min(math.ceil(_MARGIN * sample.trials * (worst / wanted) ** 2), MAX_TRIALS)
            more = needed - sample.trials
            chains = min(_CHAINS, 1 + more // _SHORT_CHAIN)
            more_of_it = self.run(play, more, (effort.seed, batch), effort.progress, chains)
            sample = sample.joined(more_of_it)
        return sample

    def run(
        self,
        play: Play,
        trials: int,
        seed: object,
        progress: Progress | None = None,
        least_chains: int = _CHAINS,
    ) -> Sample:
        width = len(play.throw) * len(self.spot.players)
        longest = min(_LONGEST_CHAIN, 4 * _UNIT // width)
        chains = min(trials, max(least_chains, -(-trials // longest)))
        lengths = np.diff(np.arange(chains + 1) * trials // chains)
        chain_keys = keys(seed, chains).copy()
        # Chains do not depend on how they are grouped, so every thread can get an equal part.
        parts = min(chains, self.threads * math.ceil(trials * width / _UNIT / self.threads))
        units = [slice(n * chains // parts, (n + 1) * chains // parts) for n in range(parts)]
        total = self._counts(play, chains)

        def work(unit: slice) -> Counts:
            return self._chains(play, chain_keys[unit], lengths[unit], block_for(self.spot))

        results = in_order(work, units, threads=self.threads, progress=progress)
        for unit, counts in zip(units, results, strict=True):
            total.endings[:] += counts.endings
            total.outcomes[:] += counts.outcomes
            total.won[unit] = counts.won
        return Sample(total, lengths, trials)

    def watch(self, play: Play, blocks: int) -> list[Block]:
        """Trials of the last line, draw by draw."""
        watched = [block_for(self.spot) for _ in range(blocks)]
        for key, block in zip(keys("watch", blocks), watched, strict=True):
            self._chains(play, np.array([key]), np.array([BLOCK]), block)
        return watched

    def _chains(self, play: Play, chain_keys: Ints, lengths: Ints, block: Block) -> Counts:
        counts, table = self._counts(play, len(lengths)), table_for(self.spot)
        if not run_chains(self._dealer, play, table, chain_keys, lengths, block, counts):
            raise collision(self.spot)
        return counts

    def _counts(self, play: Play, chains: int) -> Counts:
        lines, seats = play.throw.shape[:2]
        shape, ends = (lines, 1 if lines > 1 else seats), outcomes(self.spot.rules).levels.shape[1]
        return Counts(
            np.zeros((*shape, ENDINGS), np.int64),
            np.zeros((*shape, ends), np.int64),
            np.zeros((chains, *shape)),
        )
