import pytest
from history.samples import CASINO

from archie.history import phh


@pytest.fixture
def friday(tmp_path):
    (tmp_path / "friday.phh").write_text(CASINO)
    return tmp_path / "friday.phh"


def test_replay_reports_the_finishing_stacks(cli, friday):
    hands = cli("replay", friday, friday, "--json").json["hands"]
    assert [hand["finishing_stacks"] for hand in hands] == [[390, 1485, 605]] * 2


def test_replay_tells_the_hand_in_order(cli, friday):
    story = cli("replay", friday).out
    parts = [
        "20/40 limit",
        "Cy is dealt Kd",
        "(he defends everything)",
        "First draw",
        "Bob draws 3",
    ]
    parts += ["Last draw", "Cy stands pat", "Showdown", "Bob wins 85 for high", "600 to   605  +5"]
    places = [story.index(part) for part in parts]
    assert places == sorted(places)


def test_replay_says_where_an_unfinished_hand_stops(cli, friday):
    friday.write_text(CASINO[: CASINO.index('"p3 sd Kd"')].replace("Ann", "A\\u001b[2J") + "]")
    story = cli("replay", friday).out
    assert "The history ends here, with Cy to draw." in story
    assert "\x1b" not in story


@pytest.mark.parametrize("words", [["replay"], ["replay", "nowhere.phh"], ["replay", "7"]])
def test_replay_refuses_what_is_not_there(cli, words):
    ran = cli(*words)
    assert (ran.status, ran.out) == (1, "")
    assert ran.err.startswith("archie: ")


def test_one_bad_file_of_three_is_refused_and_the_others_are_stored_once(cli, friday):
    bad, other = friday.with_name("bad.phh"), friday.with_name("other.phh")
    bad.write_text(CASINO.replace("1480", "1 480"))
    other.write_text(CASINO.replace("Qs", "Qh"))
    for outcome in ("1 new hand", "0 new hands, 1 already stored"):
        ran = cli("hands", "import", friday, bad, other)
        assert ran.status == 1
        assert ran.out == f"{friday}: {outcome}\n{other}: {outcome}\n"
        assert "bad.phh" in ran.err and "line 7" in ran.err
        assert cli("hands", "--json").json["total"] == 2


def test_list_export_and_delete(cli, friday, tmp_path):
    assert "No hands yet" in cli("hands").out
    cli("hands", "import", tmp_path)
    assert "+5" in cli("hands", "list").out
    assert cli("replay", 1).out == cli("replay", friday).out
    for words, name in [([], "all.phhs"), ([1], "one.phh")]:
        assert cli("hands", "export", *words, "-o", tmp_path / name).status == 0
        assert phh.load(tmp_path / name) == phh.load(friday)
    assert phh.loads(cli("hands", "export").out) == phh.load(friday)
    assert "File exists" in cli("hands", "export", 1, "-o", friday).err
    assert friday.read_text() == CASINO
    cli("hands", "delete", 1)
    assert cli("hands", "--json").json["total"] == 0


def test_naming_yourself_later_claims_hands_that_had_no_hero(cli, friday):
    friday.write_text(CASINO.replace("p1 ??????????", "p1 AcAdAhAs8c"))
    assert "no player is marked as you" in cli("hands", "import", friday).out
    cli("hands", "import", friday, "--me", "ann")
    assert [hand["net"] for hand in cli("hands", "--json").json["hands"]] == [-10]
