import pytest

from archie import ArchieError, Rules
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
