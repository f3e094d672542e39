"""Price every way that one hand can begin, each against the answer that its draw gets."""

import itertools
import math
from typing import NamedTuple

from archie.arrays import Floats
from archie.cards.classes import suit_class
from archie.cards.masks import cards_of, mask_of
from archie.parallel import in_order
from archie.study.exact.counter import Counter
from archie.study.model.planner import Planner
from archie.study.plans import Plans
from archie.study.sampled.sampling import Effort, Sample, Sampler
from archie.study.tally import Tally

_COUNTING = 300_000_000
"""The most steps to spend on exact counts, for all the keeps."""
_SURVEY = 4096
_CLEARLY_WORSE = 4.0
"""Standard errors behind the leader, beyond which a keep is sampled no further."""
_CHOOSING = Effort(trials=None, precision=0.3, seed=0)
"""No plan depends on the caller's seed."""


class Price(NamedTuple):
    tally: Tally
    sample: Sample | None = None
    won: Floats | None = None
    """By chain of `sample`."""

    def stderr(self, less: "Price | None" = None) -> float:
        """Of its equity, or of its lead. Keeps of one sample share their luck."""
        if self.sample is None or self.won is None:
            return less.stderr() if less else 0.0
        if less and less.sample is self.sample and less.won is not None:
            return float(self.sample.stderr(self.won - less.won))
        return math.hypot(float(self.sample.stderr(self.won)), less.stderr() if less else 0.0)


def price_keeps(
    planner: Planner, counter: Counter, sampler: Sampler, effort: Effort
) -> dict[int, Price]:
    """By what the first hidden hand throws, best first.

    It counts what is cheap, surveys the rest, and spends the real effort on the contenders.
    """
    seat = planner.spot.hidden[0]
    cards = cards_of(planner.spot.typed[seat].known or 0)
    throws = [mask_of(some) for size in range(6) for some in itertools.combinations(cards, size)]
    lines = planner.plans_after(throws)
    steps = {throw: counter.steps(lines[throw], [seat]) for throw in throws}
    spent = zip(throws, itertools.accumulate(steps.values()), strict=True)
    # The longest counts go first, so that no core is left with them at the end.
    cheap = [throw for throw, total in spent if total <= _COUNTING][::-1]
    tallies = in_order(
        lambda throw: counter.tally(lines[throw], seat),
        cheap,
        threads=sampler.threads,
        progress=effort.progress,
    )
    prices = dict(zip(cheap, map(Price, tallies), strict=True))
    rest = [throw for throw in throws if throw not in prices]
    if rest and not effort.trials:
        survey = sampler.run([lines[t] for t in rest], [seat], _SURVEY, effort.seed, None, 64)
        prices |= _prices(rest, survey)
        leader, second, *_ = sorted(prices.values(), key=lambda price: -price.tally.equity)
        least = leader.tally.equity - effort.precision / 100
        rest = [
            throw
            for throw in rest
            if prices[throw] is second
            or prices[throw].tally.equity + _CLEARLY_WORSE * prices[throw].stderr(leader) >= least
        ]
    if rest:
        prices |= _prices(rest, sampler.sample([lines[t] for t in rest], [seat], effort))
    return {t: prices[t] for t in sorted(throws, key=lambda t: -round(prices[t].tally.equity, 10))}


def best_plans(counter: Counter, sampler: Sampler) -> Plans:
    """A hand that is alone in being hidden knows the whole spot, so it takes its best price."""
    spot, planner = sampler.spot, Planner(sampler.spot, sampler.threads)
    if len(spot.hidden) == 1:
        player = spot.typed[spot.hidden[0]]
        if (
            player.known
            and player.throw is None
            and not player.never_breaks()[suit_class(player.known)]
        ):
            return planner.plans(next(iter(price_keeps(planner, counter, sampler, _CHOOSING))))
    return planner.plans()


def _prices(throws: list[int], sample: Sample) -> dict[int, Price]:
    return {
        throw: Price(sample.tally(line, 0), sample, sample.counts.won[:, line, 0])
        for line, throw in enumerate(throws)
    }
