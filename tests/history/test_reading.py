import pytest
from history.samples import CASINO, written

import archie
from archie.history import HistoryError, phh


def only(text):
    (history,) = phh.loads(text)
    return history


def test_a_hand_written_file_means_the_default_rules_at_its_stakes():
    history = only(CASINO)
    assert history.rules == archie.Rules(small_blind=10, big_blind=20, small_bet=20, big_bet=40)
    assert history.hero == 2
    assert history.replay().stacks == [390, 1485, 605]
    assert "he defends everything" in phh.dumps(history)


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CASINO,
        CASINO.replace("\n", "\r\n"),
        CASINO.replace("\n", "\r"),
        CASINO.replace('"', "'").rstrip(),
        "[1]\n" + CASINO,
        CASINO.replace("1480", "1_480.0").replace("cbr 40", "cbr 40.0"),
        CASINO.replace("p3 cbr 40", " P3  CBR  40 "),
        CASINO.replace("Kd6s4c3h2h", "K♦ 6♠ 4♣ 3♥ 2♥").replace("sd ????", "sd ?? ??"),
        CASINO.replace('"p1 f",', '"p1 f", "", "# a long pause",'),
        CASINO.replace("sm 7c6s4c3h2h", "sm -"),
        CASINO.replace('  "p3 sm 7c6s4c3h2h",\n', ""),
        CASINO.replace("p3 Kd6s4c3h2h", 'p3 Kd6s", "d dh p3 4c3h2h'),
    ],
)
def test_files_as_people_save_them(saved, tmp_path):
    (tmp_path / "hand.phh").write_bytes(saved.encode())
    (history,) = phh.load(tmp_path / "hand.phh")
    assert history.replay().events == only(CASINO).replay().events


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "p3 cbr 40",
            "p3 cbr 50",
            "line 13, hand 1: action 4, 'p3 cbr 50': p3 may bet or raise to 40",
        ),
        ("p1 f", "p2 f", "action 5, 'p2 f': it is p1's turn to bet"),
        ("p1 f", "p4 f", "there is no p4"),
        ("p1 f", "p1 folds", "not an Archie action"),
        ("p3 sd Kd", "p3 cc", "line 17, hand 1: action 8, 'p3 cc': it is p3's turn to draw"),
        ("p3 sd Kd", "p3 sd Ks", "p3 holds Kd 6s 4c 3h 2h, not Ks"),
        ("p3 sd Kd", "p3 sd KdKd", "Kd appears twice"),
        ("p3 sd Kd", "p3 sd ??", "not so many unknown cards"),
        ("p3 Qs", "p3 QsQh", "p3 is owed 1 card, not 2"),
        ('"d dh p3 Qs",', "", "p3 must first be dealt 1 card"),
        ("Kd6s4c3h2h", "Kd6s4c3h1h", "'1h' is not a card"),
        ("Kd6s4c3h2h", "Kd6s4c2h2h", "2h appears twice"),
        ("p1 ??????????", "p1 Kd????????", "Kd appears twice"),
        ("p3 7c", "p3 Kd", "Kd appears twice"),
        ("JcJd9h9s5d", "JcJd9h9sQs", "Qs appears twice"),
        ("JcJd9h9s5d", "JcJd9h9s7c", "7c appears twice"),
        ("JcJd9h9s5d", "JcJd9h9s5d??", "five cards, not 6"),
        ('2h",\n]', '2h", "p2 cc"]', "the hand is over"),
        ("1485, 605", "1480, 610", "line 36, hand 1: finishing_stacks is [390, 1480, 610], but"),
        ("1480", "1 480", "line 7: 'starting_stacks = [400, 1 480, 600]' is not valid TOML: write"),
        ('"p1 f"', "“p1 f”", "line 14: '“p1 f”,' is not valid TOML: use straight quotes"),
        ("1480", '"1 480"', "line 7, hand 1: starting_stacks takes amounts above 0"),
        ("1480", "1,480", "antes has 3 entries, but starting_stacks has 4"),
        ("1480", "14.805", "at most two decimals"),
        ("FArchie", "F2L3D", "'F2L3D' is deuce-to-seven triple draw, not Archie"),
        ("[10, 20, 0]", "[10, 20, -15]", "neither a straddle"),
        ("[0, 0, 0]", "[0, 0, 20]", "a button ante"),
        ("big_bet = 40", "", "big_bet is missing"),
        ("finishing_stacks", "finishing_stack", "did you mean finishing_stacks?"),
        ("# Friday night.", '_high_qualifer = "66"', "did you mean _high_qualifier?"),
        ("# Friday night.", 'high_qualifier = "66"', "did you mean _high_qualifier?"),
        ("# Friday night.", "_ante = 5", "antes"),
        ("# Friday night.", "_cap = []", "line 1, hand 1: _cap must be"),
        ("# Friday night.", "_cap = 0", "line 1, hand 1: _cap is wrong"),
        ("[400, 1480", "[nan, 1480", "starting_stacks takes amounts"),
        ("[400, 1480", "[-inf, 1480", "starting_stacks takes amounts"),
        ("# Friday night.", '_hero = "Di"', "_hero 'Di' does not name one of the players"),
        ("# Friday night.", "year = 2026\nmonth = 14\nday = 2", "do not make a date"),
    ],
)
def test_refusals_name_the_place_and_the_cause(old, new, message):
    assert old in CASINO
    with pytest.raises(HistoryError) as refusal:
        phh.loads(CASINO.replace(old, new), "friday.phh")
    assert str(refusal.value).startswith("friday.phh")
    assert message in str(refusal.value)


def test_a_refusal_names_the_hand_in_a_file_of_many():
    text = f"[1]\n{CASINO}[2]\n{CASINO.replace('p1 f', 'p1 sd')}"
    with pytest.raises(HistoryError, match="line 52, hand 2: action 5"):
        phh.loads(text)


def test_files_joined_end_to_end_and_headings_inside_text():
    quoted = CASINO + 'event = """\n[7]\n"""\n'
    assert len(phh.loads(f"# Mine\n[1]\n{CASINO}[1]\n{quoted}[2]\n{CASINO}")) == 3
    with pytest.raises(HistoryError, match="line 45"):
        phh.loads(f"[1]\n{CASINO}[2]\n{CASINO.replace('1480', '1 480')}[3]\n{CASINO}")


@pytest.mark.parametrize(
    ("data", "message"), [(b"", "no hand"), (CASINO.encode("utf-16"), "save the file as UTF-8")]
)
def test_files_that_hold_no_history(data, message, tmp_path):
    (tmp_path / "x.phh").write_bytes(data)
    with pytest.raises(HistoryError, match=message):
        phh.load(tmp_path / "x.phh")


def test_blinds_and_structures_written_by_hand():
    heads_up = only(written([200, 200], "")).replay()
    assert heads_up.stacks == [190, 195]
    dead = only(written([200] * 3, "", blinds_or_straddles=[10, 0, 0])).replay()
    assert dead.stacks == [190, 200, 200]
    fields = {"_betting": '"no limit"', "min_bet": 10, "small_bet": None, "big_bet": None}
    assert only(written([200, 200], "", **fields)).replay().raise_range == (20, 200)
    assert only(written([200, 200], "", _preset='"barge"')).rules == archie.Rules.preset("barge")


FOLDS = "d dh p1 ??????????, d dh p2 ??????????, d dh p3 Kd6s4c3h2h, d dh p4 ??????????, "


@pytest.mark.parametrize(
    ("fields", "moves", "nets"),
    [
        ({"blinds_or_straddles": [5, 10, 20, 0]}, "p4 f, p1 f, p2 f", [-5, -10, 15, 0]),
        ({"blinds_or_straddles": [5, 10, 20, 40]}, "p1 f, p2 f, p3 f", [-5, -10, -20, 35]),
        ({"blinds_or_straddles": [5, 10, 0, 20]}, "p1 f, p2 f, p3 f", [-5, -10, 0, 15]),
        (
            {"blinds_or_straddles": [5, 10, 0, -10]},
            "p3 cbr 20, p4 f, p1 f, p2 f",
            [-5, -10, 25, -10],
        ),
        ({"antes": [0, 10, 0, 0]}, "p3 cbr 20, p4 f, p1 f, p2 f", [-5, -20, 25, 0]),
        (
            {"antes": [2] * 4, "blinds_or_straddles": [0] * 4},
            "p1 cc, p2 cc, p3 cbr 10, p4 f, p1 f, p2 f",
            [-2, -2, 6, -2],
        ),
        (
            {"blinds_or_straddles": [0.1, 0.25, 0, 0], "small_bet": 0.25, "big_bet": 0.5},
            "p3 cbr 0.5, p4 cbr .75, p1 f, p2 f, p3 cbr 1, p4 f",
            [-10, -25, 110, -75],
        ),
        (
            {"starting_stacks": "[inf, inf, 90, inf]", "finishing_stacks": "[inf, inf, 104, inf]"},
            "p3 cbr 20, p4 f, p1 f, p2 f",
            [-5, -10, 14, 0],
        ),
        (
            {"_setting": '"casino"', "_present": "true", "dealer": '"Di"', "_poster": '"x"'},
            "p3 f, p4 f, p1 f",
            [-5, 5, 0, 0],
        ),
    ],
)
def test_ordinary_phh_is_read_and_written_back(fields, moves, nets):
    history = only(written([200] * 4, FOLDS + moves, **fields))
    hand = history.replay()
    assert [end - start for end, start in zip(hand.stacks, history.stacks, strict=True)] == nets
    assert only(phh.dumps(history)) == history


def test_an_error_quotes_cents_as_the_file_has_them():
    stakes = {"blinds_or_straddles": [0.1, 0.25, 0, 0], "small_bet": 0.25, "big_bet": 0.5}
    with pytest.raises(HistoryError, match=r"line 7.*'p3 cbr 0.6': .* to 0.50, not 0.60"):
        only(written([20] * 4, FOLDS + "p3 cbr 0.6", **stakes))


@pytest.mark.parametrize(
    ("seats", "positions"),
    [
        (2, "Big blind, Button"),
        (4, "Small blind, Big blind, Cutoff, Button"),
        (6, "Small blind, Big blind, Under the gun, Hijack, Cutoff, Button"),
        (7, "Small blind, Big blind, Under the gun, Middle, Hijack, Cutoff, Button"),
    ],
)
def test_positions(seats, positions):
    history = only(written([200] * seats, ""))
    assert ", ".join(map(history.position, range(seats))) == positions


def test_with_no_blinds_no_seat_is_named_for_one():
    history = only(written([200] * 4, "", antes=[1] * 4, blinds_or_straddles=[0] * 4))
    assert [*map(history.position, range(4))] == ["Under the gun", "Hijack", "Cutoff", "Button"]
