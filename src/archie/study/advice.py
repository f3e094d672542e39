"""Every way to play five cards, best first."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from archie.cards.masks import cards_of
from archie.cards.notation import Cards, CardsLike, format_cards, parse_hand
from archie.errors import ArchieError
from archie.game.rules import Rules, rules_or_default
from archie.parallel import Progress
from archie.stats import Z95
from archie.study.equities import Echo, Report, assumptions, echo, seed_or_new, with_error
from archie.study.exact.counter import Counter
from archie.study.keeps import Price, price_keeps
from archie.study.model.planner import Planner
from archie.study.sampled.sampling import Effort, Sampler
from archie.study.spots import read_spot
from archie.study.tally import Chances, chances
from archie.study.words import draw_in_words, plans_in_words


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
    knows: str
    """A sentence on what the later draws go by."""
    policy: tuple[str, ...]
    """How the best option plays each draw."""
    opponents: tuple[Echo, ...]
    """With their answer to the best option."""

    @property
    def best(self) -> Keep:
        return self.options[0]

    def __str__(self) -> str:
        return "\n".join(f"{o.keep or '-':10}  {with_error(o)}" for o in self.options)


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
    spot = read_spot([cards, *(opponents or ["typical"])], rules_or_default(rules), draws, dead)
    effort = Effort(trials=trials, precision=precision, seed=seed_or_new(seed), progress=progress)
    sampler = Sampler(spot, threads)
    planner = Planner(spot, sampler.threads)
    prices = price_keeps(planner, Counter(spot), sampler, effort)
    ranked = list(prices.values())
    own, *others = plans_in_words(sampler, planner.plans(next(iter(prices))))
    sampled = [price.sample.trials for price in ranked if price.sample]
    return Advice(
        hand=format_cards(cards),
        options=tuple(_option(cards, *priced, ranked, spot.rules) for priced in prices.items()),
        knows=own.knows,
        policy=own.policy,
        opponents=tuple(map(echo, spot.players[1:], others)),
        draws=spot.draws,
        dead=format_cards(cards_of(spot.dead)),
        exact=not sampled,
        trials=max(sampled, default=0),
        seed=effort.seed,
        notes=(_method(sampled, effort.seed), *assumptions(spot)),
    )


def _option(cards: Cards, throw: int, price: Price, ranked: list[Price], rules: Rules) -> Keep:
    thrown, best = cards_of(throw), ranked[0]
    rivals = ranked[1:] if price is best else [best]
    gaps = np.array([abs(price.tally.equity - rival.tally.equity) for rival in rivals])
    errors = np.array([price.stderr(rival) for rival in rivals])
    return Keep(
        keep=format_cards(card for card in cards if card not in thrown),
        discard=format_cards(card for card in cards if card in thrown),
        action=draw_in_words(5 - len(thrown)),
        cost=max(0.0, round(best.tally.equity - price.tally.equity, 12)),
        cost_stderr=0.0 if price is best else price.stderr(best),
        too_close=bool((gaps <= Z95 * errors + 1e-10).any()),
        **vars(chances(rules, price.tally, price.stderr() if price.sample else None)),
    )


def _method(sampled: list[int], seed: int) -> str:
    if not sampled:
        return "Exact: every card that can fall is counted."
    deals = f"{min(sampled):,}" + f" to {max(sampled):,}" * (max(sampled) > min(sampled))
    return (
        f"Options with a ± (a 95% interval) are sampled, from {deals} deals each with seed {seed}."
        + " The rest are exact." * (len(sampled) < 32)
    )
