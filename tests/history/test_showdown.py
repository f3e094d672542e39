"""Showdowns that are only partly known, and pots that are raked."""

import dataclasses
import random

import pytest
from history.samples import CASINO, random_deal

import archie
from archie.cards.masks import cards_of, mask_of
from archie.game.referee import read_hand
from archie.game.verdict import verdict
from archie.history import HandHistory, HistoryError, one_line, phh
from archie.history.claims import ShareTaken, read_claim
from archie.history.notation import read_step

UNKNOWN = "??????????"
OPEN = CASINO[: CASINO.index('  "p2 sm')]


def casino(*actions, mine="7c", rest=""):
    """Bob against Cy, who ends with `mine` 6-4-3-2, for a pot of 170."""
    text = OPEN.replace("p3 7c", f"p3 {mine}") + "".join(f'"{a}",' for a in actions) + "]\n" + rest
    return phh.loads(text)[0]


@pytest.mark.parametrize(
    ("words", "mine", "takings"),
    [
        *[
            (words, "Jh", [170, 0])
            for words in ("trip kings", "He had three kings.", "KKK", "a boat")
        ],
        *[
            (words, "Jh", [170, 0])
            for words in ("kings and nines", "tens", "a seven", "took the low")
        ],
        ("trip kings", "7c", [85, 85]),
        ("he took the high", "7c", [85, 85]),
        ("he took the low", "7c", [170, 0]),
        ("pair of eights", "7c", [0, 170]),
        ("pair of eights", "Jh", [85, 85]),
        ("nothing", "7c", [0, 170]),
        ("8-6 low", "7c", [0, 170]),
        ("7-5", "7c", [170, 0]),
        ("76432", "7c", [85, 85]),
        ("flush and an eight low", "7c", [85, 85]),
        ("wheel", "5c", [85, 85]),
        ("six-high straight", "7c", [170, 0]),
        ("seven-high flush", "8c", [170, 0]),
        ("nut low", "7c", [170, 0]),
        ("six high", "7c", [170, 0]),
        ("3 kings", "7c", [85, 85]),
        ("KKKxx", "7c", [85, 85]),
        ("scooped", "7c", [170, 0]),
        ("scooped", "Jh", [170, 0]),
    ],
)
def test_a_hand_in_words_is_paid(words, mine, takings):
    history = casino(f"p2 sm {UNKNOWN} # {words}", "p3 sm -", mine=mine)
    assert history.replay().takings[1:] == takings
    assert history.seen_by(2).replay().takings[1:] == takings


@pytest.mark.parametrize("words", ["a seven low", "not remembered", "I think he had kings"])
def test_words_that_leave_a_doubt_leave_the_hand_unfinished(words):
    hand = casino(f"p2 sm {UNKNOWN} # {words}", "p3 sm -").replay()
    assert not hand.is_over
    assert hand.undecided


@pytest.mark.parametrize(
    ("actions", "takings"),
    [
        ([f"p2 sm {UNKNOWN} # 7 low", "p3 sm -", "# p3 takes the low"], [0, 170]),
        ([f"p2 sm {UNKNOWN} # 7 low", "# p2 and p3 take the low"], [85, 85]),
        (["# p2 takes the high"], [85, 85]),
        (["p2 sm KcKhKs????", "p3 sm -"], [85, 85]),
        (["p2 sm KcKhKs", "p3 sm -"], [85, 85]),
        ([f"p2 sm {UNKNOWN}", "p3 sm -"], [0, 170]),
        ([f"p2 sm {UNKNOWN} # flush", "p3 sm"], [170, 0]),
        (["p2 sm JcJd9h9s5d", "# p3 takes the high", "p3 sm -"], [85, 85]),
    ],
)
def test_rulings_and_some_cards(actions, takings):
    assert casino(*actions).replay().takings[1:] == takings


@pytest.mark.parametrize(
    "actions",
    [
        [f"p2 sm {UNKNOWN} # trip kings", "p3 sm -", "p2 cc"],
        [f"p2 sm {UNKNOWN} # ?", "p3 sm -", "# nobody takes the low"],
        [f"p2 sm {UNKNOWN} # ?", "p3 sm -", "# p1 takes the low"],
        ["p2 sm KcKh?????? # seven low"],
    ],
)
def test_what_cannot_have_happened_is_refused(actions):
    with pytest.raises(HistoryError):
        casino(*actions)


@pytest.mark.parametrize(
    "words", ["kings up", "76 low", "three 7s", "six-high straight", "nines full"]
)
def test_words_mean_the_same_in_a_line_a_range_and_a_showdown(words):
    claim, made = read_claim(words), archie.parse_range(words, draws=0).holdings.listed().members
    for mask in made[:: len(made) // 50]:
        assert all(hand.fits(cards_of(int(mask))) for hand in claim.hands)
    assert mask_of(one_line.hero_cards(one_line.read(f"I'm BTN with {words}"))) in made


def test_the_verdict_says_only_what_is_known():
    history = casino(f"p2 sm {UNKNOWN} # trip kings", "p3 sm -")
    words = str(verdict(history.replay().settlement, history.rules, history.names))
    assert "Bob: three kings; no low" in words
    assert "Bob wins 85 for high with three kings." in words
    assert casino(f"p2 sm {UNKNOWN} # scooped", "p3 sm -").replay().settlement is None


@pytest.mark.parametrize(
    ("show", "field", "stacks", "rake"),
    [
        ("JcJd9h9s5d", "finishing_stacks = [390, 1483, 602]", [390, 1483, 602], 5),
        ("JcJd9h9s5d", "finishing_stacks = [390, 1486, 604]", [390, 1486, 604], 0),
        ("JcJd9h9s5d", "winnings = [0, 83, 82]", [390, 1483, 602], 5),
        ("JcJd9h9s5d", "winnings = [0, 84.5, 84.5]", [39000, 148450, 60450], 100),
        ("JcJd9h9s5d", "winnings = [0, 1, 1]", [390, 1485, 605], 0),
        (UNKNOWN, "finishing_stacks = [390, 1485, 605]", [390, 1485, 605], 0),
        (UNKNOWN, "finishing_stacks = [390, 1565, 520]", [390, 1565, 520], 5),
        (UNKNOWN, "winnings = [0, 170, 0]", [390, 1570, 520], 0),
    ],
)
def test_stated_stacks_settle_the_rake_and_unknown_cards(show, field, stacks, rake):
    history = casino(f"p2 sm {show}", "p3 sm -", rest=field)
    hand = history.replay()
    assert (hand.is_over, hand.stacks, hand.rake) == (True, stacks, rake)
    assert phh.loads(phh.dumps(history)) == [history]


@pytest.mark.parametrize(
    ("show", "stacks"),
    [
        ("JcJd9h9s5d", [385, 1485, 605]),
        ("JcJd9h9s5d", [391, 1484, 605]),
        ("JcJd9h9s5d", [390, 1485, 606]),
        ("JcJd9h9s5d", [390, 1485, 520]),
        ("JcJd9h9s5d", [390, 1570, 520]),
        (UNKNOWN, [560, 1400, 520]),
        (f"{UNKNOWN} # trip kings", [390, 1400, 690]),
    ],
)
def test_stacks_that_no_rake_explains_are_refused(show, stacks):
    with pytest.raises(HistoryError, match="finishing_stacks is"):
        casino(f"p2 sm {show}", "p3 sm -", rest=f"finishing_stacks = {stacks}")


def test_a_dealers_words_for_any_hand_take_in_its_scores():
    dice, rules = random.Random(1), archie.Rules.preset("777")
    for cards in (dice.sample(range(size), 5) for size in (20, 28, 52) for _ in range(300)):
        for share, reading in enumerate(read_hand(cards, rules)):
            if reading.qualifies or (not share and not reading.name.endswith("high")):
                least, most = read_claim(reading.name).spans[share]
                assert least <= reading.score <= most, reading.name


def test_true_rulings_on_unknown_hands_pay_what_the_cards_did():
    """Side pots, ties, carry-overs and three shares, against the engine."""
    asked = 0
    for seed in range(150):
        deal = random_deal(seed)
        history = HandHistory.from_deal(deal, 0)
        steps = [read_step(action) for action in history.actions]
        hidden = [
            f"p{step.seat + 1} sm {UNKNOWN} # ?" if step.verb == "sm" and step.seat else str(step)
            for step in steps
        ]
        vague = dataclasses.replace(history, actions=tuple(hidden))
        assert vague.replay().stacks == deal.stacks
        hand = dataclasses.replace(vague, finishing_stacks=None).replay()
        while contest := hand.undecided:
            share = ("high", "low", "badugi")[contest.share] if contest.least else "best-high"
            awards = deal.settlement.pots[contest.pot].awards
            winners = tuple(award.seat for award in awards if award.share == share)
            hand.play(read_step(f"# {ShareTaken(contest.share, winners)}"))
            asked += 1
        assert (hand.stacks, hand.carried_out) == (deal.stacks, deal.carried_out)
    assert asked > 200
