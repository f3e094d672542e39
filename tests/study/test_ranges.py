import itertools
import random
import re
from pathlib import Path

import pytest

from archie import ArchieError, Rules
from archie.cards.masks import mask_of
from archie.cards.notation import DECK
from archie.study.ranges.parsing import parse_range


@pytest.mark.parametrize(
    ("text", "combinations"),
    [
        ("2346", 4**4),
        ("2-3-4-6", 4**4),
        ("A23", 4**3),
        ("Ah23", 4**2),
        ("99", 6),
        ("99+", 6 * 6),
        ("1010+", 5 * 6),
        ("99-QQ", 4 * 6),
        ("777+", 8 * 4),
        ("two pair", 78 * 36),
        ("Two-Pairs", 78 * 36),
        ("trips", 13 * 4),
        ("flush draw", 4 * 715),
        ("straight draw", 9 * 4**4),
        ("low draw", 70 * 4**4),
        ("7 draw", 20 * 4**4),
        ("three-card low", 56 * 4**3),
        ("suited 2345", 4),
        ("rainbow A234", 24),
        ("a made seven or better", 21 * 4**5),
        ("made 7", 15 * 4**5),
        ("any low", 57_344),
        ("wheel", 4**5),
        ("made high", 705_060),
        ("made 99+", 705_060),
        ("made 99", 84_480),
        ("made two pair", 123_552),
        ("straight", 10_200),
        ("flush+", 5_108 + 3_744 + 624 + 40),
        ("any", 2_598_960),
        ("99+, AA, KcKd", 36),
        ("99+, !AA", 30),
        ("99+ except AA", 30),
        ("-AA, 99+", 30),
        ("99, !9c", 3),
        ("flush draw, !A", 4 * 495),
        ("two pair, !AA", 66 * 36),
        ("made 8+, !made 6+", 50 * 4**5),
        ("99+, AA:0", 30),
    ],
)
def test_counts_match_counting_by_hand(text, combinations):
    holdings = parse_range(text).holdings
    assert holdings.combinations == combinations
    if combinations < 100_000:
        assert len(set(holdings.listed().members.tolist())) == combinations


@pytest.mark.parametrize(
    "text",
    ["10h 10s 4c 3d 2c", "T♥ T♠ 4♣ 3♦ 2♣", "T♥️ T♠️ 4♣️ 3♦️ 2♣️", "th,ts,4C,3D,2C", "[Th Ts 4c 3d 2c]"],
)
def test_cards_as_people_type_them_are_one_hand(text):
    assert str(parse_range(text)) == "ThTs4c3d2c (1 combination)"


def test_classes_follow_the_rules():
    assert parse_range("made high", Rules.preset("barge")).combinations == 958_500
    assert parse_range("made low", Rules.preset("777")).combinations == 21 * 4**5


def test_with_no_draw_to_come_groups_are_made_hands():
    assert parse_range("99+", draws=0).combinations == 705_060
    assert parse_range("trips", pat=True).combinations == 54_912
    with pytest.raises(ArchieError, match="fewer than five"):
        parse_range("2346", draws=0)


@pytest.mark.parametrize("weight", [":0.25", ":25%", "@25", " * .25"])
def test_the_last_weight_of_a_holding_counts(weight):
    weights = parse_range(f"KK+, AA{weight}").holdings.listed().weights
    assert sorted(weights / weights.max()) == [0.25] * 6 + [1] * 6


def test_keeps_of_different_sizes_come_as_often_as_they_are_dealt():
    deals = {2: 6 * 84_480, 3: 54_912, 4: 123_552}
    mixed = parse_range("99+, trips, two pair")
    expected = {size: count / sum(deals.values()) for size, count in deals.items()}
    assert mixed.holdings.by_size() == pytest.approx(expected)
    assert mixed.reading.endswith("in all, 2 cards 74%, 3 cards 8%, 4 cards 18%")
    assert parse_range("9c9d, 2h3h4c6s").holdings.by_size() == {2: 0.5, 4: 0.5}


def test_the_top_of_the_deck_is_about_the_size_asked_for():
    assert parse_range("top 10%").combinations == pytest.approx(259_896, rel=0.01)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("KK,banana", "'banana' is not a range"),
        ("flsh draw", "did you mean 'flush draw'"),
        ("1h", "'1h' is not a card"),
        ("AhAh5h4h3h", "Ah appears twice"),
        ("AAAAA", "only four"),
        ("234567", "has 6"),
        ("badugi", "under these rules"),
        ("AA,!A", "is empty"),
        ("AA:-1", "comes a weight"),
        ("top 0%", "above 0%"),
        ("", "names no hands"),
        ("AA," * 101, "100 terms"),
        ("A" * 2001, "2,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_ranges_are_refused_by_name(text, cause):
    with pytest.raises(ArchieError, match=cause):
        parse_range(text)


def same(one, other):
    """Whether two ranges hold the same combinations, each as often."""
    if one.holdings.by_class != other.holdings.by_class:
        one, other = one.holdings.listed(), other.holdings.listed()
    else:
        one, other = one.holdings, other.holdings
    mixes = [
        dict(zip(h.members.tolist(), h.weights / h.weights.sum(), strict=True))
        for h in (one, other)
    ]
    return mixes[0] == pytest.approx(mixes[1])


def spellings_in(error):
    """The ranges that a refusal offers."""
    offer = re.search(r"(?:write|mean|as in) .*", str(error))
    return (
        [text.removeprefix("pat:") for text in re.findall(r"'([^']+)'", offer[0])] if offer else []
    )


@pytest.mark.parametrize(
    ("meant", "typed"),
    [
        ("A2345", ["A,2,3,4,5", "5-4-3-2-A", "a 2 3 4 5", "the wheel", "a bike", "nut low"]),
        (
            "2346",
            ["2,3,4,6", "2346x", "2, 3, 4, 6, x", "2346 draw", "deuce trey four six", "2346?"],
        ),
        (
            "AhKh8h3h",
            ["A♡K♡8♡3♡x", "AK83 of hearts", "A ♥ K ♥ 8 ♥ 3 ♥", "['Ah', 'Kh', '8h', '3h']"],
        ),
        ("AKQJ", ["a kqj"]),
        (
            "JJ",
            ["jacks", "a pair of jacks", "J's", "JJxxx", "two jacks", "JJ draw 3", "pair of Js"],
        ),
        ("777", ["trip sevens", "three sevens", "a set of 7s", "three 7s"]),
        ("99, TT, JJ, QQ", ["99+!(AA,KK)", "99+ -AA -KK", "nines through queens", "QQ – 99"]),
        ("99-KK", ["99+ but not aces", "99+ without AA", "(99+) - AA", "99 | TT-KK"]),
        ("22-55", ["55-", "55 or lower", "fives and under"]),
        ("99-QQ, KK+:0.5", ["99+, (AA,KK)@50", "99+, [KK; AA]:50%"]),
        ("99-KK, two pair", ["99+ except AA, two pair", "two pair, (99+, !AA)"]),
        ("suited T9, suited JT, suited QJ", ["T9s-QJs", "QJs-T9s"]),
        ("A2, A3, A4", ["A2-A4", "A4 to A2"]),
        ("A234, 2345, 3456", ["A234-3456"]),
        ("AK, !suited AK", ["AKo", "AK offsuit"]),
        ("low draw", ["one card draw", "a 1-card draw", "four-card low draw", "8 or better draw"]),
        ("three-card low", ["two card draw", "2cd", "three to a low"]),
        ("A234, A235, A245, A345, 2345", ["wheel draw", "four to a wheel", "drawing to a five"]),
        ("made 7, !made 75+", ["76 low", "a 7-6 low", "seven six low", "made 76", "76xxx low"]),
        ("made 8+, !made 87", ["86+", "8-6 or better", "86 low or lower"]),
        ("made 7, made 8", ["made 7 to 8", "made 7-8", "made 7 or worse"]),
        ("made low", ["eight or better", "8 or better low", "a low"]),
        ("made 99+", ["nines or better", "9s+", "a pair of nines or better"]),
        ("two pair, trips", ["two pair or trips"]),
        ("KK, AA", ["kings or aces"]),
        ("flush, straight", ["flush or straight"]),
        ("99-QQ", ["99+ but not kings or aces"]),
        ("7432A", ["seven perfect"]),
        ("AAAKK", ["aces full of kings"]),
        ("full house", ["a boat", "Full-House"]),
        ("suited TJQKA", ["royal flush"]),
        ("trips and a kicker", ["trips drawing one", "a set + kicker"]),
        ("straight draw", ["OESD", "an open-ender"]),
        ("flush draw, !A, !K", ["flush draw !(A,K)", "four flush, no A, no K"]),
        ("top 20%, !top 10%", ["top 10-20%", "10% to 20%"]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_is_read_as_meant(meant, typed):
    for text in typed:
        assert same(parse_range(text), parse_range(meant)), text


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("AKs", ["suited AK", "KsA"]),
        ("A234s", ["suited A234", "4sA23"]),
        ("A234h", ["Ah2h3h4h"]),
        ("99s", ["99"]),
        ("AA:0,5, KK", ["AA:0.5, KK"]),
        ("AA:50", ["AA:50%"]),
        ("AA@0.5", ["AA:50%"]),
        ("AA 50%", ["AA:50%"]),
        ("AA:0.5, 99+", ["99+, AA:0.5"]),
        ("AA KK", ["AAKK", "AA, KK"]),
        ("99+ two pair", ["99+, two pair"]),
        ("flush or straight draw", ["flush, straight draw"]),
        ("trip kings or aces", []),
        ("two pair, flush draw, no kings or aces", []),
        ("aces and kings", ["AAKK"]),
        ("A-5", ["A2345", "A5"]),
        ("76", ["76 low", "76 drawing 3"]),
        ("an 8", ["8 low"]),
        ("made 9", ["9 low", "made 99"]),
        ("made sevens", ["made 7", "made 77"]),
        ("three card draw", ["3 to a low", "2 to a low"]),
        ("AAx", ["AAxxx"]),
        ("pat 8", []),
        ("ace high", []),
        ("ace pair", []),
        ("two pair aces", []),
        ("any ace", []),
        ("flush or lower", []),
        ("drawing two", ["three-card low, trips"]),
        ("smooth 7", ["75 low+"]),
        ("99+, A,2,3,4", ["A234, 99+"]),
        ("99+ except AA, KK", ["99+ !AA, !KK"]),
        ("99+, two pair except AA", ["99+, two pair, !AA", "99+, (two pair, !AA)"]),
        ("flush draw, no aces", []),
        ("low draw, no 8s", []),
        ("99+, !flush", []),
        ("(AA, KK", []),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unclear_text_is_refused_with_spellings_that_work(text, offered):
    with pytest.raises(ArchieError) as refusal:
        parse_range(text)
    assert set(offered) <= set(spellings_in(refusal.value))
    for spelling in offered:
        parse_range(spelling)


def test_cards_typed_in_any_style_are_those_cards_or_refused():
    pick, accepted = random.Random(1), 0
    for _ in range(400):
        cards = pick.sample(DECK, pick.randint(1, 5))
        suited = pick.choice([0, 0, len(cards), len(cards), pick.randint(0, len(cards))])
        symbols = pick.choice(["cdhs", "CDHS", "♣♦♥♠", "♧♢♡♤"])
        names = [
            str(card)[0].replace("T", pick.choice(["T", "10"])) + symbols[card.suit] * (n < suited)
            for n, card in enumerate(cards)
        ]
        names += ["x"] * (5 - len(cards)) * pick.randint(0, 1)
        text = pick.choice(["", " ", ",", ", ", "-"]).join(names)
        text = pick.choice(["{}", "[{}]", " {} ", '"{}"']).format(pick.choice([text, text.lower()]))
        try:
            read = parse_range(text).holdings.listed().members
        except ArchieError as error:
            assert "more than one meaning" in str(error), text
            continue
        accepted += 1
        ways = itertools.product(
            *([card] if n < suited else DECK[card & ~3 :][:4] for n, card in enumerate(cards))
        )
        assert set(read.tolist()) == {mask_of(w) for w in ways if len(set(w)) == len(w)}, text
    assert accepted > 350


def test_any_jumble_is_read_or_refused_and_every_offer_can_be_read():
    words = "A 7 8 K 76 99 AA A23 2346 9s Ah x made low draw pair trips flush straight two card a"
    marks = [" "] * 8 + [*",,-+!():", ", ", " to ", " or better", " except ", ":50%", "s", ""]
    pick, offers = random.Random(2), 0
    for _ in range(600):
        text = "".join(
            pick.choice(words.split()) + pick.choice(marks) for _ in range(pick.randint(1, 3))
        )
        try:
            assert parse_range(text).combinations > 0
        except ArchieError as error:
            if "more than one meaning" in str(error):
                for spelling in spellings_in(error):
                    offers += 1
                    parse_range(f"any, {spelling}" if spelling[0] == "!" else spelling)
    assert offers > 50


def test_with_no_draw_to_come_a_low_needs_no_more_words():
    assert parse_range("76", pat=True).combinations == 10_240
    assert parse_range("KK44", draws=0).combinations == 6 * 6 * 44


@pytest.mark.parametrize(
    "arguments",
    [{"text": None}, {"text": 99}, {"text": b"99"}, {"text": ["99"]}]
    + [{"text": "99", **wrong} for wrong in ({"rules": "wsop"}, {"draws": "3"}, {"draws": 4})],
)
def test_wrong_types_are_refused(arguments):
    with pytest.raises(ArchieError):
        parse_range(**arguments)


def test_the_manual_counts_right():
    manual = (Path(__file__).parents[2] / "docs/ranges.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| (`.*`) \| .* \| ([\d, ]+) \|$", manual)
    assert len(rows) > 20
    for terms, counts in rows:
        found = [f"{parse_range(term).combinations:,}" for term in re.findall("`(.*?)`", terms)]
        assert ", ".join(found) == counts, terms
