"""The line that starts an answer must follow from the figures beneath it."""

import re

import pytest

import archie
from archie.explorer.point import Point
from archie.explorer.ranges import ranges_at
from archie.review import judge
from archie.search.holdings import holdings
from archie.search.trail import seen_by

DRAW = "heads-up, I'm BTN with {}: r c / 3"
LAST_ROUND = "heads-up, I'm BB: r c / 3 2 / x b c / 3 2 / x b c / 3 2, I have {}"


def judged(line):
    return judge(Point.read(line).view)


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        # Fives to eights; and four fives or three aces.
        ("As2h3d4cKs", "The outs are 16 for a low and 7 for a high, of 47 unseen cards"),
        # 1 - C(46,2)/C(47,2) for quads, and 61 other pairs among the 1,081 catches.
        ("KsKhKd9c4s", "This draw makes a better high 10% of the time"),
        ("6s4h3d2cAs", "It holds 6-4-3-2-A"),
    ],
)
def test_a_draw_counts_its_outs(cards, words):
    assert judged(DRAW.format(cards)).advice.why.startswith(words)


def test_four_aces_have_no_outs_and_no_keep_that_breaks_them_is_listed():
    answer = judged(DRAW.format("AsAhAdAc9d"))
    assert "outs" not in answer.advice.why
    assert {x.discard for x in answer.options if x.listed} <= {(), ("9d",)}


def test_the_figures_for_folds_and_scoops_are_those_of_the_exact_range():
    view = Point.read(LAST_ROUND.format("AsAdAc4h2s")).view
    analysis, play = archie.analyse(view), archie.strategy(view)
    held = holdings(play, seen_by(view), 1)
    folds = held.weights @ play.after(20).by_class()[0]
    assert analysis.folds.value == pytest.approx(folds, abs=2 * analysis.folds.ci95)
    # With no low, trips scoop whatever is not a better high or a low.
    least, most = 1 - held.beats_high - held.beats_low, 1 - max(held.beats_high, held.beats_low)
    assert least - 0.02 < analysis.scoops.value < most + 0.02


@pytest.mark.parametrize(
    "line",
    [
        *(f"I'm UTG with {cards}" for cards in ("A2346", "KQ952", "KKK77", "99K52", "8762K")),
        *(f"I'm BB with {cards}: BTN raises" for cards in ("AA963", "J9532", "55K83", "K8732")),
        "I'm BTN with 2s3h4d7cKs: 3 limpers",
        *(DRAW.format(cards) for cards in ("AsAd7h4c2d", "8s7d6h4c2d", "KsQd9h7c2d", "AsAdAh4c4d")),
        *(LAST_ROUND.format(cards) for cards in ("KsQd7h4c2d", "8s7d4h3c2d", "9s9dKh4c2d")),
        *(
            LAST_ROUND.format(cards) + " / x b"
            for cards in ("AsAdKc4h2s", "KsQd7h4c2d", "7s5d4h3c2d")
        ),
    ],
)
def test_the_words_agree_with_the_table(line):
    answer = judged(line)
    play, why, best = answer.advice.play, answer.advice.why, answer.options[0]
    named = [option for option in answer.options if option.label in play]
    assert best in named
    assert (len(named) > 1) == play.startswith("Toss-up")
    assert not any(option.mistake or option.trick for option in named)
    assert f"you win about {answer.equity:.0%} of the pot" in why
    for label, said in re.findall("“(.*?)” (.*)", why):
        (rival,) = (option for option in answer.options if option.label == label)
        assert rival.listed
        assert (f"costs {rival.cost:.2f}" in said) == rival.mistake
        assert ("nobody notices" in said) == rival.trick
    if needed := re.search(r"A call needs (\d+)%", why):
        pays = "Fold" if answer.equity < int(needed[1]) / 100 else "Call 20"
        assert best.bet > 0 or pays == best.label or f"“{pays}” is priced" in why
    assert [option.grade for option in answer.options].count("best") == 1


def test_a_range_starts_with_its_own_mix():
    ranges = ranges_at(Point.read("BTN raises, SB folds").view)
    for offer, chance in zip(ranges.offers, ranges.seats[0].doing.mix, strict=True):
        assert f"{offer.label} ({chance:.0%})" in ranges.advice.play
    assert "a call gets 3.5 to 1" in ranges.advice.why
