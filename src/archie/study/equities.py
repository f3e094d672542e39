"""Each player's share of the pot once the draws are played out."""

import dataclasses
import secrets
from dataclasses import dataclass
from typing import Any

from archie.cards.notation import CardsLike, format_cards, parse_cards
from archie.game.rules import Rules, rules_or_default
from archie.parallel import Progress, in_order
from archie.stats import Z95
from archie.study.exact.counter import Counter
from archie.study.keeps import best_plans
from archie.study.ranges.parsing import Part
from archie.study.sampled.sampling import Effort, Sampler
from archie.study.spots import Drawer, Spot, read_spot
from archie.study.tally import Chances, chances
from archie.study.words import Account, plans_in_words

_COUNTING = 2_000_000_000
"""The most steps to spend on an exact count."""


@dataclass(frozen=True, kw_only=True)
class Echo:
    """How a player's text was read, and how that player draws."""

    hand: str
    reading: str
    combinations: int
    """In the range as written, before any card is removed."""
    terms: tuple[Part, ...]
    knows: str
    """A sentence on what its draws go by."""
    policy: tuple[str, ...]
    """A sentence for each draw."""

    def read_as(self) -> str:
        return f"{self.reading} ({self.combinations:,} combination{'s' * (self.combinations > 1)})"


@dataclass(frozen=True, kw_only=True)
class PlayerEquity(Chances, Echo):
    pass


@dataclass(frozen=True, kw_only=True)
class Report:
    draws: int
    dead: str
    exact: bool
    trials: int
    seed: int
    notes: tuple[str, ...]
    """What is exact, what is sampled, and what is assumed."""

    def to_dict(self) -> dict[str, Any]:
        return dataclasses.asdict(self)


@dataclass(frozen=True, kw_only=True)
class Equities(Report):
    players: tuple[PlayerEquity, ...]

    def __str__(self) -> str:
        width = max(len(player.hand) for player in self.players)
        return "\n".join(f"{p.hand:{width}}  {with_error(p)}" for p in self.players)


def equity(
    *hands: CardsLike,
    draws: int = 3,
    dead: CardsLike = "",
    rules: Rules | None = None,
    trials: int | None = None,
    precision: float = 0.1,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Equities:
    """The pot share of two to seven hands, keeps or ranges, with `draws` to come.

    It counts exactly where that is cheap. Otherwise it samples `trials` times, or until every 95%
    interval is within `precision` points. A seed gives one answer on any number of `threads`.
    """
    spot = read_spot(hands, rules_or_default(rules), draws, dead)
    effort = Effort(trials=trials, precision=precision, seed=seed_or_new(seed), progress=progress)
    counter, sampler, seats = Counter(spot), Sampler(spot, threads), range(len(spot.players))
    plans = best_plans(counter, sampler)
    if counter.steps(plans, seats) <= _COUNTING:
        tallies = in_order(
            lambda seat: counter.tally(plans, seat), seats, threads=threads, progress=progress
        )
        results, done = [chances(spot.rules, tally, None) for tally in tallies], 0
    else:
        sample = sampler.sample([plans], seats, effort)
        errors, done = sample.stderr()[0].tolist(), sample.trials
        results = [chances(spot.rules, sample.tally(0, seat), errors[seat]) for seat in seats]
    method = (
        f"Sampled from {done:,} deals with seed {effort.seed}. Each ± is a 95% interval."
        if done
        else "Exact: every card that can fall is counted."
    )
    players = zip(spot.players, plans_in_words(sampler, plans), results, strict=True)
    return Equities(
        players=tuple(PlayerEquity(**vars(echo(p, words)), **vars(r)) for p, words, r in players),
        draws=spot.draws,
        dead=format_cards(sorted(parse_cards(dead), reverse=True)),
        exact=not done,
        trials=done,
        seed=effort.seed,
        notes=(method, *assumptions(spot)),
    )


def echo(player: Drawer, account: Account) -> Echo:
    return Echo(
        hand=player.text,
        reading=player.reading,
        combinations=player.range.combinations,
        terms=player.range.parts,
        knows=account.knows,
        policy=account.policy,
    )


def assumptions(spot: Spot) -> list[str]:
    notes = ["Equity is the share of the pot with no more betting, so nobody folds."]
    if spot.draws and spot.hidden:
        notes.append(
            "A range is a read that everyone shares. A hand is hidden, but for how many cards it "
            "draws first."
        )
    if spot.may_run_short:
        notes.append(
            f"The stub starts at {spot.stub} cards. If it runs out, the muck is reshuffled."
        )
    return notes


def seed_or_new(seed: int | None) -> int:
    return secrets.randbelow(10**6) if seed is None else seed


def with_error(result: Chances) -> str:
    """Such as "46.2% ±0.1"."""
    return (
        f"{result.equity:.2%}" if result.exact else f"{result.equity:.1%} ±{points(result.stderr)}"
    )


def points(stderr: float) -> str:
    """Half the width of the 95% interval, in points."""
    half = 100 * Z95 * stderr
    return f"{half:.1f}" if half >= 0.095 else f"{half:.1g}" if half >= 0.001 else "0.0"
