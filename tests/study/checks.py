"""Random spots, and two checks of the advice on them. The benchmarks run these at length."""

import functools
import math
import random
import statistics
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from archie import Rules, equity, parse_range
from archie.arrays import Floats
from archie.cards.masks import cards_of
from archie.cards.notation import DECK, format_cards
from archie.errors import NotationError
from archie.game.rules import PRESETS
from archie.stats import Z95, Estimate
from archie.study.advice import Keep
from archie.study.model.equilibrium import habit
from archie.study.model.outlook import MOST_READ, Outlook
from archie.study.model.payoffs import blocked_payoff
from archie.study.model.planner import Planner
from archie.study.plans import Plans
from archie.study.ranges.holdings import Holdings, in_every_suit, of_masks
from archie.study.sampled.sampling import Sampler
from archie.study.spots import Spot, read_spot
from archie.values.field import field

RANGES = (
    *("typical", "typical", "any", "top 20%", "99+", "pair", "two pair", "trips", "flush draw"),
    *("straight draw", "low draw", "three-card low", "7 draw+", "8 low", "made 7", "made 7+"),
    *("made low", "made high", "made two pair", "straight", "flush", "full house", "pat:made low"),
    *("pat:straight+", "keep any low:low draw", "99+, two pair, 2346:0.5, !AA", "8 low, trips"),
)
HANDS = ("KK", "2346", "A23", "suited 2345", "87642", "KK986", "face-up:99", "face-up:A234")
DEALT = ("any", "any", "top 40%", "top 10%", "made low", "made high", "straight+")
"""What particular hands are dealt from, so that hard choices come up."""
TRIALS = 1 << 13


class Question(NamedTuple):
    hand: str
    vs: list[str]
    draws: int
    dead: str
    preset: str

    @property
    def settings(self) -> dict[str, Any]:
        return {"draws": self.draws, "dead": self.dead, "rules": Rules.preset(self.preset)}

    @property
    def spot(self) -> Spot:
        return read_spot([self.hand, *self.vs], Rules.preset(self.preset), self.draws, self.dead)

    def __str__(self) -> str:
        flags = [f"--vs {other!r}" for other in self.vs] + [f"--dead {self.dead}"] * bool(self.dead)
        return f"draw {self.hand} --draws {self.draws} {' '.join(flags)} --rules {self.preset}"


def questions(seed: object) -> Iterator[Question]:
    """Random spots without end. Most are heads-up, and some have five opponents."""
    luck = random.Random(str(seed))
    while True:
        question = _question(luck)
        try:
            spot = question.spot
            Sampler(spot, 1).watch(Planner(replace(spot, draws=0), 1).plans(), 8)
        except NotationError:
            continue
        yield question


def _question(luck: random.Random) -> Question:
    def cards(size: int) -> str:
        holdings = parse_range(luck.choice(DEALT)).holdings
        while True:
            ways = in_every_suit(holdings.masks[[luck.randrange(len(holdings.members))]])[0]
            # Taking a class as often as it has suitings makes every hand as likely as the next.
            if luck.randrange(24) < len(set(ways)):
                return format_cards(luck.sample(cards_of(int(luck.choice(ways))), size))

    def opponent() -> str:
        if luck.random() < 0.7:
            return luck.choice(RANGES)
        styled = luck.choice(("", "", "pat:", "face-up:")) + cards(5)
        return luck.choice((luck.choice(HANDS), cards(luck.randint(2, 4)), styled))

    draws, opponents = luck.randint(1, 3), luck.choice((1, 1, 1, 1, 1, 2, 2, 2, 3, 5))
    dead = format_cards(luck.sample(DECK, luck.randint(0, 2 * (3 - draws))))
    vs = [opponent() for _ in range(opponents)]
    return Question(cards(5), vs, draws, dead, luck.choice(list(PRESETS)))


def disagreement(question: Question, option: Keep, seed: int) -> Estimate:
    """How far `equity` is from the advice, on a play that keeps at least one card."""
    play = option.keep if option.discard else f"pat:{option.keep}"
    settings = question.settings | {"dead": question.dead + option.discard}
    same = equity(play, *question.vs, **settings, precision=0.3, seed=seed, threads=1).players[0]
    return Estimate(same.equity - option.equity, Z95 * math.hypot(same.stderr, option.stderr))


def gains(spot: Spot, throw: int | None = None, holdings: int = 8) -> list[Estimate]:
    """What each player gains by drawing otherwise, once any first `throw` of seat 0 is made.

    The challenger knows what the player does, but gets a plan of its own for each holding, so it
    also allows for the cards that it blocks. Both are then played out on the same deals.
    """
    plans, found = Planner(spot, 1).plans(throw), []
    for seat in {p.text: seat for seat, p in enumerate(spot.typed) if not p.pat}.values():
        believed, line = _as_believed(spot, plans, seat)
        held = Sampler(believed, 1).watch(line, 1024)[0][seat, 0]
        # A doubtful result is measured again on other holdings, so that luck does not rank it.
        for first, number in ((0, holdings), (1, 8 * holdings)):
            dealt = held[first :: len(held) // number][:number].tolist()
            gain = Estimate.of(_challenge(believed, line, seat, dealt, None if seat else throw))
            if gain.value + gain.ci95 < 0.005:
                break
        found.append(gain)
    return found


def _as_believed(spot: Spot, plans: Plans, seat: int) -> tuple[Spot, Plans]:
    """The spot with typical hands dealt in place of those that `seat` cannot see."""
    kept = Sampler(spot, 1).watch(plans, 64)[1][:, 0]
    players, unseen = list(spot.typed), set(spot.hidden) - {seat}
    for other in unseen:
        drawn = min(5 - statistics.mode(np.bitwise_count(kept[other]).tolist()), MOST_READ)
        hands = _typical_hands(spot.rules, spot.draws, drawn)
        players[other] = replace(players[0], holdings=hands, throw=None)
    believed = replace(spot, typed=tuple(players), dead=spot.dead * spot.sees_dead(seat))
    line = [habit(believed, s) if s in unseen else plan for s, plan in enumerate(plans)]
    return believed, tuple(line)


@functools.cache
def _typical_hands(rules: Rules, draws: int, drawn: int) -> Holdings:
    journeys = field(rules).journeys
    hands = journeys.hands[3 - draws, journeys.drew[3 - draws].clip(max=MOST_READ) == drawn]
    return of_masks(np.concatenate([in_every_suit(hands[way::24], way) for way in range(24)]))


def _challenge(spot: Spot, plans: Plans, seat: int, dealt: list[int], throw: int | None) -> Floats:
    """The challenger's gain with each holding."""

    @functools.cache
    def lines(holding: int) -> tuple[Sampler, list[Plans]]:
        players = list(spot.typed)
        players[seat] = replace(players[seat], holdings=of_masks([holding]))
        outlook = Outlook(replace(spot, typed=tuple(players)))
        ends = [outlook.ends(other, plan) for other, plan in enumerate(plans) if other != seat]
        payoff = blocked_payoff(spot.rules, ends)
        # To stand pat is to stay so, and a keep that is given is no choice.
        first = throw if holding.bit_count() == 5 else 0
        reply = plans[seat] if throw == 0 else outlook.best_reply(seat, payoff, first, ())
        return Sampler(outlook.spot, 1), [plans, (*plans[:seat], reply, *plans[seat + 1 :])]

    def gain(number: int, holding: int) -> float:
        sampler, pair = lines(holding)
        sample = sampler.run(pair, [seat], TRIALS, (len(dealt), number), least_chains=8)
        return sample.tally(1, 0).equity - sample.tally(0, 0).equity

    return np.array([gain(*pair) for pair in enumerate(dealt)])
