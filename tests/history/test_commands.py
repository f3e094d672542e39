import errno

import pytest
from history.samples import CASINO

from archie.history import HandStore, phh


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


def test_a_folder_import_goes_past_an_empty_folder_and_macos_files(cli, friday, tmp_path):
    (tmp_path / "._friday.phh").write_bytes(b"\x00\x05\x16\x07\xff")
    (empty := tmp_path / "empty.phh").mkdir()
    assert cli("hands", "import", tmp_path).status == 0
    ran = cli("hands", "import", empty, friday)
    assert (ran.status, ran.out) == (1, f"{friday}: 0 new hands, 1 already stored\n")
    assert "no .phh or .phhs file in" in ran.err


def test_an_export_that_meets_a_full_disk_leaves_no_file(cli, friday, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    cli("hands", "import", friday)
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        assert "No space left" in cli("hands", "export", "-o", tmp_path / "all.phhs").err
    assert list(tmp_path.iterdir()) == [friday]
    assert cli("hands", "export", "-o", tmp_path / "all.phhs").status == 0


def test_a_damaged_hand_is_named_left_out_and_deleted(cli, friday):
    friday.write_text(f"[1]\n{CASINO}[2]\n{CASINO}")
    cli("hands", "import", friday)
    with HandStore() as store:
        store.database.query("UPDATE hands SET phh = 'variant =' WHERE id = 1")
    for ran in (cli("hands"), cli("replay", 1), export := cli("hands", "export")):
        assert "stored hand 1 is damaged" in ran.err
    assert (export.status, len(phh.loads(export.out))) == (1, 1)
    assert cli("hands", "delete", 1).status == 0


def test_escapes_in_a_name_never_reach_the_terminal(cli, friday):
    friday.write_text(CASINO.replace("Ann", "A\\u001b[2J") + 'venue = "\\u001b[2J"\n')
    runs = [
        cli("hands", "import", friday),
        cli("hands", "hero", 1, "Di"),
        cli("hands", "--table", "x"),
    ]
    assert "[2J" in runs[1].err and "[2J" in runs[2].err
    assert not any("\x1b" in ran.out + ran.err for ran in runs)


def test_a_hand_in_one_line_with_cents_a_rake_and_a_remembered_showdown(cli):
    line = (
        "heads-up, 0.50/1, I'm BTN with KsKd9c7h2s: BTN raises, BB calls / BB pat, BTN pat / x x / "
        "BB pat, BTN pat / x x / BB pat, BTN pat / x x / BB shows trip queens"
    )
    ran = cli("hands", "add", line, "--rake", "0.10", "--venue", "Home", "--date", "2026-03-06")
    assert "Big blind gets 1.90; the rake is 0.10." in ran.out
    (row,) = cli("hands", "--json").json["hands"]
    assert (row["net"], row["place"], row["date"]) == (-1, "Home", "2026-03-06")
    cli("hands", "hero", 1, "p1")
    assert cli("hands", "results", "--json").json["total"]["chips"] == 0.9
    assert cli("replay", 1, "--json").json["hands"][0]["net"] == [0.9, -1]


def test_a_live_hand_counts_once_i_have_folded(cli):
    line = "40/80, I'm BB with 2357K: UTG raises, BTN calls, I call / 1 2 2 / x b r, I fold"
    assert "counts in your results: -80" in cli("hands", "add", line).out
    assert cli("hands", "results", "--json").json["total"]["chips"] == -80


def test_two_live_hands_that_are_alike_both_count_unless_their_cards_are_too(cli):
    for cards in ("", "", "with KQ943", "with KQ943"):
        cli("hands", "add", f"I'm BB {cards}, BTN raises, I fold")
    assert cli("hands", "results", "--json").json["total"]["chips"] == -30


def test_a_refused_line_says_what_was_read_and_what_may_follow(cli):
    refusal = cli("hands", "add", "I'm BB, CO raises, BTN clals").err
    assert "Read so far: 6 players, I'm BB: CO raises" in refusal
    assert "BTN folds | BTN calls | BTN raises" in refusal


def test_import_expands_a_pattern_and_names_a_file_that_is_not_phh(cli, friday):
    friday.with_name("stars.phh").write_text("PokerStars Hand #1: Hold'em No Limit\nSeat 1: Ann")
    ran = cli("hands", "import", friday.with_name("*.phh*"))
    assert "new hand" in ran.out
    assert "only PHH is read" in ran.err


def test_filters_choose_what_is_listed_summed_and_deleted(cli, friday):
    friday.write_text(f"[1]\n{CASINO}venue = 'Aria'\n[2]\n{CASINO}venue = 'Home'\n")
    cli("hands", "import", friday)
    assert cli("hands", "--stakes", "20/40", "--rules", "WSOP", "--json").json["total"] == 2
    assert "1 hand: +5 chips" in cli("hands", "results", "--table", "aria").out
    assert "add --yes" in cli("hands", "delete", "--table", "Aria").err
    cli("hands", "delete", "--table", "Aria", "--yes")
    assert [row["place"] for row in cli("hands", "--json").json["hands"]] == ["Home"]
