import pytest


def test_equity_json(cli):
    words = ("equity", "2h3h4c6s", "9c9d", "--draws", 3, "--dead", "Kd", "--trials", 50_000)
    report = cli(*words, "--seed", 1, "--json").json
    low, nines = report["players"]
    assert low["equity"] == pytest.approx(0.455, abs=4 * low["stderr"])
    assert low["equity"] + nines["equity"] == pytest.approx(1)
    assert report["trials"] == 50_000
    assert cli(*words, "--seed", 1, "--threads", 1, "--json").json == report


def test_draw_json_is_best_first(cli):
    words = ("draw", "2h3h4c6s7c", "--draws", 2, "--vs", 99, "--dead", "Kd", "--json")
    options = cli(*words).json["options"]
    assert len(options) == 32
    assert options[0]["keep"] == "2h3h4c6s7c"
    assert [o["equity"] for o in options] == sorted((o["equity"] for o in options), reverse=True)


def test_the_text_says_how_ranges_were_read_and_what_is_exact(cli):
    assert "(30 combinations)" in cli("equity", "2346", "99+,!AA", "--trials", 1000).out
    text = cli("draw", "2h", "3h", "4c", "6s", "8c", "--vs", "9c9d", "--draws", 1).out
    assert "stand pat" in text
    assert "Exact" in text


def test_hands_typed_with_spaces_are_joined_or_refused(cli):
    words = "10h 10s 4c 3d 2c KcKd9h7s2d --draws 0 --rules barge --json"
    assert [p["equity"] for p in cli("equity", *words.split()).json["players"]] == [0, 1]
    assert "whose cards are 9c 9d" in cli("equity", "2346", "9c", "9d").err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("equity AcAdAh7s2d AA", "impossible"),
        ("equity 99 KK,banana", "banana"),
        ("draw 2h3h4c6s", "five cards"),
        ("draw 2h3h4c6s7c --dead 7c", "7c appears twice"),
        ("draw 2h3h4c6s7c --draws 0", "1 to 3"),
    ],
)
def test_bad_input_names_its_cause_and_gives_no_figure(cli, words, cause):
    ran = cli(*words.split())
    assert (ran.status, ran.out) == (1, "")
    assert cause in ran.err
