"""Check the study tools on random spots: `python -m benchmarks.study_checks --spots 500`.

It times the advice, asks `equity` for the same keeps, tries to beat every player's plan, and sets
two draws beside perfect play. It prints the worst spots by each measure.
"""

import argparse
import itertools
import random
import statistics
import time
from collections.abc import Iterator

from archie import Rules, advise, parse_cards
from archie.cards.masks import mask_of
from archie.cards.notation import DECK, format_cards
from archie.game.rules import PRESETS
from archie.stats import Z95, Estimate
from archie.study.spots import read_spot
from benchmarks.harness import peak_mb
from tests.study.brute import best_play, cards, dead_but
from tests.study.checks import RANGES, Question, disagreement, gains, questions

Findings = list[tuple[Estimate, str]]


def advice_checks(spots: int, seed: str) -> None:
    for preset in PRESETS:
        advise("2h3h4c6s8c", ["9c9d", "face-up:KcKdQs"], draws=1, rules=Rules.preset(preset))
    asked, seconds = [], []
    for number, question in enumerate(itertools.islice(questions(seed), spots)):
        start = time.process_time()
        advice = advise(question.hand, question.vs, **question.settings, seed=number, threads=1)
        seconds.append((time.process_time() - start, str(question)))
        keeps = [option for option in advice.options if option.keep]
        asked.append((question, advice.best, (keeps[0], random.Random(number).choice(keeps[1:]))))
    median = statistics.median(taken for taken, _ in seconds)
    print(f"Advice on one core: median {median:.2f} s of processor time, {peak_mb():.0f} MB")
    print("\n".join(f"  {taken:.2f} s  {spot}" for taken, spot in sorted(seconds)[:-6:-1]))

    gaps = [
        (disagreement(question, keep, -1 - number), f"{question}: {keep.keep}")
        for number, (question, _, keeps) in enumerate(asked)
        for keep in keeps
    ]
    gaps.sort(key=lambda gap: -abs(gap[0].value) / (gap[0].ci95 + 1e-9))
    within = statistics.mean(abs(gap.value) <= gap.ci95 + 1e-9 for gap, _ in gaps)
    _print(f"Equity less advice: {within:.1%} of {len(gaps)} keeps lie within the interval", gaps)
    found = [
        (max(gains(question.spot, mask_of(parse_cards(best.discard)))), str(question))
        for question, best, _ in asked
    ]
    _worst("Most gained by drawing otherwise, after the best keep", found)


def range_gains(spots: int, luck: random.Random) -> Iterator[tuple[Estimate, str]]:
    """Two or three ranges and no hand, as only `equity` takes."""
    for _ in range(spots):
        ranges = luck.choices(RANGES, k=luck.choice((2, 2, 3)))
        draws, preset = luck.randint(1, 3), luck.choice(list(PRESETS))
        found = gains(read_spot(ranges, Rules.preset(preset), draws, ""))
        yield max(found, default=Estimate(0, 0)), f"{ranges} --draws {draws} --rules {preset}"


def cut_down_losses(spots: int, luck: random.Random) -> Iterator[tuple[Estimate, str]]:
    """Two draws from 13 cards against a pat hand, beside brute force."""
    for _ in range(spots):
        pack = luck.sample([card for card in DECK if str(card)[0] in "A2345679K"], 23)
        hand, other, pile = map(format_cards, (pack[:5], pack[5:10], pack[10:]))
        preset = luck.choice(list(PRESETS))
        question = Question(hand, [f"face-up:pat:{other}"], 2, dead_but(hand, other, pile), preset)
        advice = advise(hand, question.vs, **question.settings, trials=100_000, seed=1)
        # Any more cards drawn could bring a reshuffle, which the brute force leaves out.
        keep = next(option for option in advice.options if 6 <= len(option.keep) < 10)
        perfect = best_play(Rules.preset(preset), cards(other), cards(keep.keep), cards(pile), 2)
        spot = f"{keep.keep} of {hand} against {other}, from {pile}, {preset}"
        yield Estimate(perfect - keep.equity, Z95 * keep.stderr), spot


def full_deck_losses(seed: str) -> Iterator[tuple[Estimate, str]]:
    """The best one-card draw against a pat hand, beside an exact last draw after each catch."""
    drawn = (q for q in questions(seed) if q.draws == 2)
    pairs = ((q, other.hand) for q, other in itertools.pairwise(drawn))
    apart = ((q, other) for q, other in pairs if not cards(other) & cards(q.hand + q.dead))
    for asked, other in apart:
        question = asked._replace(vs=[f"face-up:pat:{other}"])
        advice = advise(question.hand, question.vs, **question.settings, trials=50_000, seed=1)
        keep = next(option for option in advice.options if len(option.keep) == 8)
        if not 0.02 < keep.equity < 0.98:
            continue
        last = question.settings | {"draws": 1, "dead": question.dead + keep.discard}
        perfect = statistics.mean(
            advise(f"{keep.keep}{card}", question.vs, **last).best.equity
            for card in cards(dead_but(question.hand, question.dead, other))
        )
        yield Estimate(perfect - keep.equity, Z95 * keep.stderr), f"{question}: {keep.keep}"


def _worst(title: str, found: Findings) -> None:
    if found:
        median = 100 * statistics.median(gain.value for gain, _ in found)
        above = sum(gain.value > 0.005 for gain, _ in found)
        title = f"{title}: median {median:.2f} points, {above} of {len(found)} above 0.5"
        _print(title, sorted(found, reverse=True))


def _print(title: str, found: Findings) -> None:
    lines = [f"  {100 * value:+.2f} ±{100 * error:.2f}  {spot}" for (value, error), spot in found]
    print("", title, *lines[:5], sep="\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.study_checks", description=__doc__)
    parser.add_argument("--spots", type=int, default=500, help="for advice")
    parser.add_argument("--ranges", type=int, default=100, help="spots with only ranges")
    parser.add_argument("--decks", type=int, default=20, help="spots of each deck for perfect play")
    parser.add_argument("--seed", default="spots")
    sizes = parser.parse_args()
    luck = random.Random(sizes.seed)
    if sizes.spots:
        advice_checks(sizes.spots, sizes.seed)
    _worst("Most gained by drawing otherwise, among ranges", list(range_gains(sizes.ranges, luck)))
    losses = itertools.islice(full_deck_losses(sizes.seed), sizes.decks)
    _worst("Lost to perfect play, full deck", list(losses))
    _worst("Lost to perfect play, cut-down deck", list(cut_down_losses(sizes.decks, luck)))


if __name__ == "__main__":
    main()
