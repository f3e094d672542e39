"""Every way to play five cards, best first."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np

from archie.arrays import Floats
from archie.cards.masks import cards_of, mask_of
from archie.cards.notation import Cards, CardsLike, format_cards, parse_hand
from archie.errors import ArchieError
from archie.game.rules import Rules
from archie.parallel import Progress, in_order
from archie.stats import Z95
from archie.study.equities import Echo, Report, assumptions, echo, seed_or_new, with_error
from archie.study.exact.counter import QUICK, Counter
from archie.study.plans import every_keep, plan, with_first_keeps
from archie.study.sampled.rollouts import Play
from archie.study.sampled.sampling import Effort, Sample, Sampler
from archie.study.spots import read_spot
from archie.study.tally import Chances, Tally, chances
from archie.study.words import draw_in_words, plan_in_words

T = TypeVar("T")

_ALL_EXACT = 500_000_000
"""Steps. Against several known draws, more than this is spent only on the contenders."""
_SURVEY = 4096
_CLEARLY_WORSE = 4.0
"""Standard errors behind the leader, beyond which an option is sampled no further."""
_UNSEEN = "Opponents expect your best keep, and do not adapt to another."


@dataclass(frozen=True, kw_only=True)
class Keep(Chances):
    keep: str
    discard: str
    action: str
    """Such as "draw two" or "stand pat"."""
    cost: float
    """The share of the pot that it gives up against the best."""
    cost_stderr: float
    too_close: bool
    """Whether the sample cannot tell it from the best, or the best from another."""


@dataclass(frozen=True, kw_only=True)
class Advice(Report):
    hand: str
    options: tuple[Keep, ...]
    policy: tuple[str, ...]
    """How the best option plays each draw."""
    opponents: tuple[Echo, ...]

    @property
    def best(self) -> Keep:
        return self.options[0]

    def __str__(self) -> str:
        return "\n".join(f"{o.keep or '-':10}  {with_error(o)}" for o in self.options)


class _Measure(NamedTuple):
    tally: Tally
    sample: Sample | None = None
    won: Floats | None = None
    """By chain of `sample`."""

    def stderr(self, less: "_Measure | None" = None) -> float:
        """Of its equity, or of its lead. Options of one sample share their luck."""
        if self.sample is None or self.won is None:
            return less.stderr() if less else 0.0
        if less and less.sample is self.sample and less.won is not None:
            return float(self.sample.stderr(self.won - less.won))
        return math.hypot(float(self.sample.stderr(self.won)), less.stderr() if less else 0.0)


def advise(
    hand: CardsLike,
    vs: str | Sequence[CardsLike] = (),
    *,
    draws: int = 3,
    dead: CardsLike = "",
    rules: Rules | None = None,
    trials: int | None = None,
    precision: float = 0.3,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Advice:
    """Rank all 32 keeps by pot share against `vs`, which is one typical opponent unless given.

    `dead` should hold the player's earlier discards. Where options must be sampled, each gets
    `trials`, or else those in contention are measured to within `precision` points.
    """
    cards, opponents = parse_hand(hand), [vs] if isinstance(vs, str) else list(vs)
    if draws == 0:
        raise ArchieError("there is nothing to keep or throw with 0 draws left: draws is 1 to 3")
    spot = read_spot([cards, *(opponents or ["typical"])], rules or Rules(), draws, dead)
    effort = Effort(trials=trials, precision=precision, seed=seed_or_new(seed), progress=progress)
    counter, sampler, mask = Counter(spot), Sampler(spot, threads), mask_of(cards)
    play, keeps = plan(sampler, counter), every_keep(mask)
    measures = _measure(with_first_keeps(play, 0, mask, keeps), counter, sampler, effort)
    order = sorted(range(32), key=lambda line: -round(measures[line].tally.equity, 10))
    ranked = [measures[line] for line in order]
    options = [_option(cards, keeps[line], measures[line], ranked, spot.rules) for line in order]
    words = plan_in_words(sampler, with_first_keeps(play, 0, mask, [keeps[order[0]]]))
    expects = any(not (other.pat or other.typical) for other in spot.players[1:])
    sampled = [measure.sample.trials for measure in ranked if measure.sample]
    return Advice(
        hand=format_cards(cards),
        options=tuple(options),
        policy=words[0],
        opponents=tuple(map(echo, spot.players[1:], words[1:])),
        draws=spot.draws,
        dead=format_cards(cards_of(spot.dead)),
        exact=not sampled,
        trials=max(sampled, default=0),
        seed=effort.seed,
        notes=(_method(sampled, effort.seed), *assumptions(spot), *[_UNSEEN] * expects),
    )


def _measure(lines: Play, counter: Counter, sampler: Sampler, effort: Effort) -> list[_Measure]:
    """Count what is cheap, survey the rest, and spend the real effort on the contenders."""
    found: dict[int, _Measure] = {}

    def each(work: Callable[[int], T], chosen: Sequence[int]) -> dict[int, T]:
        # The longest counts go first, so that no core is left with them at the end.
        results = in_order(work, chosen[::-1], threads=sampler.threads, progress=effort.progress)
        return dict(zip(chosen[::-1], results, strict=True))

    def count(chosen: Sequence[int]) -> None:
        found.update(each(lambda line: _Measure(counter.tally(lines, line, 0)), chosen))

    def sample(chosen: list[int], run: Callable[[Play], Sample]) -> None:
        if chosen:
            result = run(Play(lines.keep, lines.throw[chosen]))
            for index, line in enumerate(chosen):
                found[line] = _Measure(
                    result.tally(index, 0), result, result.counts.won[:, index, 0]
                )

    steps = each(lambda line: counter.steps(lines, line, [0]), range(32))
    patient = sum(steps.values()) <= _ALL_EXACT or len(sampler.spot.players) == 2
    count([line for line in range(32) if steps[line] <= (counter.limit if patient else QUICK)])
    rest = [line for line in range(32) if line not in found]
    if not effort.trials:
        sample(rest, lambda play: sampler.run(play, _SURVEY, effort.seed, least_chains=32))
        leader, second, *_ = sorted(found.values(), key=lambda measure: -measure.tally.equity)
        least = leader.tally.equity - effort.precision / 100
        rest = [
            line
            for line in rest
            if found[line] is second
            or found[line].tally.equity + _CLEARLY_WORSE * found[line].stderr(leader) >= least
        ]
        count([line for line in rest if steps[line] <= counter.limit])
        rest = [line for line in rest if found[line].sample]
    sample(rest, lambda play: sampler.sample(play, effort, [0]))
    return [found[line] for line in range(32)]


def _option(
    cards: Cards, keep: int, measure: _Measure, ranked: list[_Measure], rules: Rules
) -> Keep:
    kept, best = cards_of(keep), ranked[0]
    rivals = ranked[1:] if measure is best else [best]
    gaps = np.array([abs(measure.tally.equity - rival.tally.equity) for rival in rivals])
    errors = np.array([measure.stderr(rival) for rival in rivals])
    return Keep(
        keep=format_cards(card for card in cards if card in kept),
        discard=format_cards(card for card in cards if card not in kept),
        action=draw_in_words(len(kept)),
        cost=max(0.0, round(best.tally.equity - measure.tally.equity, 12)),
        cost_stderr=0.0 if measure is best else measure.stderr(best),
        too_close=bool((gaps <= Z95 * errors + 1e-10).any()),
        **vars(chances(rules, measure.tally, measure.stderr() if measure.sample else None)),
    )


def _method(sampled: list[int], seed: int) -> str:
    if not sampled:
        return "Exact: every card that can fall is counted."
    deals = f"{min(sampled):,}" + f" to {max(sampled):,}" * (max(sampled) > min(sampled))
    return (
        f"Options with a ± (a 95% interval) are sampled, from {deals} deals each with seed {seed}."
        + " The rest are exact." * (len(sampled) < 32)
    )
