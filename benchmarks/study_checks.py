"""Check the study tools on random spots: `python -m benchmarks.study_checks --spots 500`.

For each spot it times the advice, asks `equity` for the same keeps, and tries to beat every
player's plan. It prints the worst spots by each measure.
"""

import argparse
import random
import statistics
import time

from archie import Rules, advise
from archie.cards.notation import DECK, format_cards
from archie.game.rules import PRESETS
from archie.stats import Z95, Estimate
from benchmarks.harness import peak_mb
from tests.study.brute import best_play, cards, dead_but
from tests.study.checks import disagreement, gains, questions


def _worst(title: str, results: list[tuple[Estimate, str]]) -> None:
    print(f"\n{title}")
    for (value, error), spot in results[:5]:
        print(f"  {100 * value:+.2f} ±{100 * error:.2f}  {spot}")


def _cut_down(spots: int, seed: str) -> None:
    """Two draws from 13 cards against a pat hand, beside perfect play by brute force."""
    luck, losses = random.Random(seed), []
    for _ in range(spots):
        pack = luck.sample([card for card in DECK if str(card)[0] in "A2345679K"], 23)
        hand, other, pile = map(format_cards, (pack[:5], pack[5:10], pack[10:]))
        preset = luck.choice(list(PRESETS))
        spot = {"draws": 2, "dead": dead_but(hand, other, pile), "rules": Rules.preset(preset)}
        options = advise(hand, f"face-up:pat:{other}", **spot, trials=100_000, seed=1).options
        # Any more cards drawn could bring a reshuffle, which the brute force leaves out.
        keep = next(option for option in options if 6 <= len(option.keep) < 10)
        perfect = best_play(spot["rules"], cards(other), cards(keep.keep), cards(pile), 2)
        loss = Estimate(perfect - keep.equity, Z95 * keep.stderr)
        losses.append((loss, f"{keep.keep} of {hand} against {other}, from {pile}, {preset}"))
    median = 100 * statistics.median(loss.value for loss, _ in losses)
    _worst(
        f"Lost to perfect play in {spots} cut-down decks: median {median:.2f}", sorted(losses)[::-1]
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.study_checks", description=__doc__)
    parser.add_argument("--spots", type=int, default=500)
    parser.add_argument("--decks", type=int, default=20, help="cut-down decks for brute force")
    parser.add_argument("--seed", default="spots")
    settings = parser.parse_args()
    for preset in PRESETS:
        advise("2h3h4c6s8c", ["9c9d", "face-up:KcKdQs"], draws=1, rules=Rules.preset(preset))
    seconds, gaps, gained = [], [], []
    for number, question in zip(range(settings.spots), questions(settings.seed), strict=False):
        start = time.process_time()
        advice = advise(question.hand, question.vs, **question.settings, seed=number, threads=1)
        seconds.append((time.process_time() - start, str(question)))
        keeps = [option for option in advice.options if option.keep]
        for option in (keeps[0], random.Random(number).choice(keeps[1:])):
            gaps.append((disagreement(question, option, -number - 1), f"{question}: {option.keep}"))
        gained.append((max(gains(question, advice)), str(question)))
    seconds.sort(reverse=True)
    print(f"{settings.spots} spots, in {peak_mb():.0f} MB with the checks")
    print(f"\nAdvice on one core: median {statistics.median(s for s, _ in seconds):.2f} s")
    print("\n".join(f"  {taken:.2f} s  {spot}" for taken, spot in seconds[:5]))
    gaps.sort(key=lambda gap: -abs(gap[0].value) / (gap[0].ci95 + 1e-9))
    within = statistics.mean(abs(gap.value) <= gap.ci95 + 1e-9 for gap, _ in gaps)
    _worst(f"Equity less advice: {within:.1%} of {len(gaps)} keeps lie within the interval", gaps)
    gained.sort(reverse=True)
    median = 100 * statistics.median(gain.value for gain, _ in gained)
    above = sum(gain.value > 0.005 for gain, _ in gained)
    _worst(f"Most gained by drawing otherwise: median {median:.2f}, {above} above 0.5", gained)
    _cut_down(settings.decks, settings.seed)


if __name__ == "__main__":
    main()
