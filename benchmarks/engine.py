"""The engine, the evaluator, draw values and the terminal commands, beside their peers."""

import tempfile
import time
import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from archie import Deal, Rules, bots, evaluate_many, settle
from archie.cards.classes import CLASSES
from archie.cards.masks import lowest
from archie.cards.notation import format_cards
from archie.game.engine import simulation, state
from archie.game.engine.state import CALL, DRAWING, Hidden, Public
from archie.kernel import ahead, kernel
from archie.values.draws import draw_values
from benchmarks.harness import Row, archie, best_time, drop, duration, rate

RULES = Rules()
STACKS = [200] * 6
SHOWDOWN = ("8c5d3h2sAc", "KcKd7h4s2d")


def rows() -> Iterator[Row]:
    yield from _hands()
    yield from _searching()
    yield from _tables()
    yield from _commands()
    yield from _ranking()


def _hands() -> Iterator[Row]:
    """Six players call every bet, draw two cards three times, and show down."""
    warnings.filterwarnings("ignore", module="pokerkit")  # It warns at each reshuffle.
    peer = best_time(lambda: drop(_pokerkit_hand() for _ in range(200))) / 200

    def row(feature: str, hands: int, seconds: float) -> Row:
        figure = f"{rate(hands, seconds, 'hands')}, {peer * hands / seconds:,.0f}x"
        theirs = f"PokerKit, {rate(1, peer, 'hands')}"
        return Row(feature, "library", f"{hands:,} hands", "warm", figure, None, theirs)

    for hands in (200, 2000):
        seconds = best_time(lambda hands=hands: drop(map(_stepped_hand, range(hands))))
        yield row("Six-handed hands, stepped from Python with cards as text", hands, seconds)
    tables = np.array([state.new_public(RULES, STACKS)] * 2, state.PUBLIC)
    for hands in (20_000, 200_000):
        seconds = best_time(lambda hands=hands: _simulate(tables, state.new_hidden(), hands))
        yield row("Six-handed hands, compiled", hands, seconds)


def _stepped_hand(seed: int) -> Deal:
    deal = Deal(RULES, STACKS, seed=seed)
    while (seat := deal.to_act) is not None:
        if deal.drawing:
            deal.discard(format_cards(deal.cards(seat)[:2]))
        else:
            deal.check_or_call()
    return deal


def _pokerkit_hand() -> object:
    from pokerkit import Automation
    from pokerkit import FixedLimitDeuceToSevenLowballTripleDraw as TripleDraw

    hand = TripleDraw.create_state(tuple(Automation), True, 0, (5, 10), 10, 20, STACKS, 6)
    while hand.status:
        if (seat := hand.stand_patter_or_discarder_index) is not None:
            hand.stand_pat_or_discard("".join(map(repr, hand.hole_cards[seat][:2])))
        else:
            hand.check_or_call()
    return hand


@kernel
def _simulate(tables: list[Public], hidden: Hidden, hands: int) -> int:
    """The first table stays fresh, and the second is played on. Returns the first seat's chips."""
    chips = 0
    for key in range(hands):
        tables[1] = tables[0]
        public = tables[1]
        simulation.begin(public, hidden, key)
        while not simulation.is_over(public):
            hand = hidden.hand[public.to_act]
            two_cards = lowest(hand) | lowest(hand ^ lowest(hand))
            simulation.step(public, hidden, two_cards if public.phase == DRAWING else CALL)
        chips += public.stack[0]
    return chips


def _searching() -> Iterator[Row]:
    deal = Deal(RULES, STACKS, seed=1)
    while deal.round < 2:
        deal.discard(deal.cards(deal.to_act)[:2]) if deal.drawing else deal.check_or_call()
    view = deal.view(deal.to_act)
    for name, work in {
        "`deal.view`": lambda: deal.view(0),
        "`deal.copy`": deal.copy,
        "`deal.undo`, and the move again": lambda: deal.apply(deal.undo()),
        "`view.sample_deal`": view.sample_deal,
    }.items():
        size = "6 players, two draws in"
        yield Row(name, "library", size, "warm", duration(best_time(work, 200)))


def _ranking() -> Iterator[Row]:
    import eval7
    from phevaluator._pheval import evaluate_5cards

    hands = _random_hands(10_000_000)
    numbers = hands[:100_000].tolist()
    deck = [eval7.Card(rank + suit) for rank in "23456789TJQKA" for suit in "cdhs"]
    objects = [[deck[card] for card in hand] for hand in numbers]
    peer = best_time(lambda: [evaluate_5cards(a, b, c, d, e) for a, b, c, d, e in numbers])
    other = best_time(lambda: list(map(eval7.evaluate, objects)))
    peers = (
        f"High only: phevaluator's C call, {rate(len(numbers), peer, 'hands')}; "
        f"eval7, {rate(len(numbers), other, 'hands')}"
    )
    for size in (10_000, 1_000_000, 10_000_000):
        seconds = best_time(lambda size=size: evaluate_many(hands[:size], RULES), 7)
        figure = f"{rate(size, seconds, 'hands')}, {peer / len(numbers) * size / seconds:,.0f}x"
        what = ("`evaluate_many`, high and low", "library", f"{size:,} hands", "warm")
        yield Row(*what, figure, None, peers)


def _random_hands(number: int) -> np.ndarray:
    """Ten hands from each shuffled deck."""
    decks = np.tile(np.arange(52, dtype=np.uint8), (number // 10, 1))
    return np.random.default_rng(1).permuted(decks, axis=1, out=decks)[:, :50].reshape(-1, 5)


def _tables() -> Iterator[Row]:
    payoff = np.random.default_rng(1).random(CLASSES)
    seconds = best_time(lambda: draw_values(payoff))
    size = f"{CLASSES:,} classes"
    yield Row("Three-draw value pass", "library", size, "warm", duration(seconds))
    seconds = best_time(lambda: settle(RULES, SHOWDOWN, [40, 40]), 20)
    yield Row("`settle`", "library", "2 hands", "warm", duration(seconds))
    for level in ("basic", "expert"):
        times = sorted(_decision_times(level))
        figure = f"median {duration(times[len(times) // 2])}, slowest {duration(times[-1])}"
        size = f"{len(times):,} decisions"
        yield Row(f"A decision by `{level}`", "library", size, "warm", figure)


def _decision_times(level: str) -> Iterator[float]:
    """The first hand, which loads the bot's tables, is left out."""
    bot = bots.load(level, RULES, seed=1)
    for seed in range(200):
        deal = Deal(RULES, STACKS, seed=seed)
        while (seat := deal.to_act) is not None:
            start = time.perf_counter()
            action = bot.act(deal.view(seat))
            if seed:
                yield time.perf_counter() - start
            deal.apply(action)


def _commands() -> Iterator[Row]:
    for size, words in (("2 hands", ("showdown", *SHOWDOWN, "--pot", 85)), ("1 page", ("rules",))):
        run = min(archie(*words) for _ in range(3))
        what = (f"`archie {words[0]}`", "command", size, "cold")
        yield Row(*what, duration(run.seconds), run.peak_mb)
    with tempfile.TemporaryDirectory() as cache:
        newcomer = {"ARCHIE_CACHE": cache, "ARCHIE_COMPILE_AHEAD": "1"}
        began = time.perf_counter()
        yield _first_decision("first run", newcomer)
        while not any(Path(cache).glob(f"archie.ahead-*/{ahead.DONE}")):
            time.sleep(1)
        figure = duration(time.perf_counter() - began)
        yield Row("Compiling in the background", "command", "every tool", "first run", figure)
        yield _first_decision("cold", newcomer)


def _first_decision(start: str, env: dict[str, str]) -> Row:
    run = archie("play", stdin="q\n", env=env)
    what = ("`archie play`, to the first decision", "command", "6 players", start)
    return Row(*what, duration(run.seconds), run.peak_mb)
