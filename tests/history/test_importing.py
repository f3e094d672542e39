"""Whose a hand is, when it was played, and whether it is stored already."""

import dataclasses
import datetime
import time

import pytest
from history.samples import CASINO, random_history

from archie.history import HandStore, Mistake, phh
from archie.history.results import results

EVENING = "year = 2026\nmonth = 3\nday = 6\ntime = 21:30:00\n"


@pytest.fixture
def store():
    with HandStore() as store:
        yield store


def take(store, *hands, me=""):
    text = "".join(f"[{number}]\n{hand}" for number, hand in enumerate(hands, 1))
    return str(store.add_all(phh.checked(text, "file", me)))


def nets(store):
    return [row.net for row in store.recent()]


def test_the_name_given_decides_whose_hand_it_is(store):
    assert take(store, CASINO, me="ann") == "1 new hand"
    assert nets(store) == [-10]
    store.record_review(1, [Mistake("Ann's", 1.0)])
    assert take(store, CASINO) == "0 new hands, 1 already stored"
    assert take(store, CASINO, me="Cy") == "0 new hands, 1 corrected"
    assert (nets(store), store.unreviewed(), store.mistakes()) == ([5], [1], [])
    assert take(store, CASINO + "_hero = 1\n") == "0 new hands, 1 corrected"
    assert nets(store) == [-10]


def test_a_hand_that_i_was_not_in_is_nobodys_also_when_exported(store):
    assert "no player is marked as you" in take(store, CASINO + "_hero = 3\n", me="Di")
    assert nets(store) == [None]
    assert phh.loads("".join(store.export()))[0].hero is None


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("sm 7c6s4c3h2h", "sm -"),
        ('  "p3 sm 7c6s4c3h2h",\n', ""),
        ("Kd6s4c3h2h", "2h3h4c6sKd"),
        (" # he defends everything", ""),
        ("finishing_stacks = [390, 1485, 605]", ""),
        ('players = ["Ann", "Bob", "Cy"]', ""),
    ],
)
def test_one_hand_written_two_ways_is_stored_once(store, old, new):
    for text in (CASINO.replace(old, new), CASINO, CASINO.replace(old, new)):
        take(store, text)
    assert nets(store) == [5]
    assert store.get(1).names == ("Ann", "Bob", "Cy")
    assert "he defends everything" in phh.dumps(store.get(1))


@pytest.mark.parametrize("cut_first", [False, True])
def test_a_file_cut_between_fields_is_the_same_hand(tmp_path, cut_first):
    tail = ['table = "T"', *EVENING.splitlines(), "hand = 4", "_hero = 3", '_low_qualifier = "7"']
    whole = CASINO + "\n".join(tail) + "\n"
    for kept in range(len(tail)):
        cut = CASINO + "\n".join(tail[:kept]) + "\n"
        with HandStore(tmp_path / str(kept)) as store:
            for text in (cut, whole, cut)[not cut_first :]:
                take(store, text)
            assert [row.history for row in store.recent()] == phh.loads(whole)


def test_a_copy_with_a_rake_in_cents_corrects_the_hand(store):
    for text in (CASINO, CASINO.replace("605]", "604.5]"), CASINO[: CASINO.index("finishing")]):
        take(store, text)
    assert (nets(store), store.choices().stakes) == ([4.5], ["20/40 limit"])


def test_an_export_that_is_cut_short_is_refused():
    lines = phh.dumps(random_history(1)).splitlines(keepends=True)
    for kept in range(1, len(lines)):
        with pytest.raises(ValueError):
            phh.loads("".join(lines[:kept]))


def test_like_hands_are_two_in_one_file_or_at_two_venues(store):
    assert take(store, CASINO, CASINO) == "2 new hands"
    assert take(store, CASINO, CASINO) == "0 new hands, 2 already stored"
    store.delete(1)
    assert take(store, CASINO) == "0 new hands, 1 already stored"
    other = CASINO.replace("Qs", "Qh")
    for venue in ("Aria", "Orleans"):
        assert take(store, other + f'venue = "{venue}"\n') == "1 new hand"
    assert (
        take(store, *[other + "hand = 9\nvenue = 'Home'\n"] * 2) == "1 new hand, 1 already stored"
    )


def test_a_corrected_hand_is_not_brought_back_by_its_old_file(store):
    take(store, CASINO)
    (corrected,) = phh.loads(CASINO.replace("Qs", "Qh"))
    store.replace(1, corrected)
    for text in (CASINO, phh.dumps(corrected)):
        assert take(store, text) == "0 new hands, 1 already stored"
    assert store.get(1) == corrected


@pytest.fixture
def in_tokyo(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("this system cannot change a process's time zone")
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    time.tzset()
    yield
    monkeypatch.undo()
    time.tzset()


@pytest.mark.parametrize(
    ("zone", "utc", "note"),
    [
        ('time_zone_abbreviation = "ET"', "03-07 02:30", ""),
        ('time_zone_abbreviation = "cest"', "03-06 19:30", ""),
        ('time_zone = "america/los angeles"', "03-07 05:30", ""),
        ('time_zone = "UTC"', "03-06 21:30", ""),
        ("", "03-06 12:30", ""),
        ('time_zone = "America/Torono"', "03-06 12:30", "did you mean America/Toronto?"),
        ('time_zone_abbreviation = "IST"', "03-06 12:30", "'IST' is not a known zone"),
    ],
)
def test_a_time_is_in_the_zone_given_or_else_as_written(store, in_tokyo, zone, utc, note):
    report = take(store, f"{CASINO}{EVENING}{zone}\n")
    assert note in report and (";" in report) == bool(note)
    assert f"{store.get(1).played.astimezone(datetime.UTC):%m-%d %H:%M}" == utc


def test_an_export_brings_back_the_order_the_reviews_and_the_luck(store, tmp_path, monkeypatch):
    for seed in range(40):
        history = random_history(seed)
        dated = {"year": 2020, "month": 1, "day": 1 + seed % 28} if seed % 2 else {}
        monkeypatch.setattr("time.time", lambda seed=seed: 1578e6 + 5e4 * seed)
        history = dataclasses.replace(history, details=dated)
        number = store.add(history)
        store.record_review(number, [Mistake("Loose call", seed / 8)][: seed % 3], skipped=seed % 2)
    monkeypatch.undo()
    for number in range(12):
        details = {"hand": number}
        store.add(dataclasses.replace(phh.loads(CASINO)[0], details=details), luck=number / 7)
    with HandStore(tmp_path) as other:
        other.add_all(phh.checked("".join(store.export()), "all"))
        assert other.recent(99) == store.recent(99)
        assert results(other) == results(store)
        assert results(other).against_bots.real.hands == 10


def test_bookkeeping_that_makes_no_sense_is_let_go(store):
    junk = '_archie_review = [2, 0, ["Bad", nan, 99]]\n_archie_stored = "x"\n'
    junk += "_archie_without_luck = 3\n"
    assert take(store, CASINO + junk) == "1 new hand"
    assert (store.unreviewed(), results(store).against_bots) == ([1], None)


def test_the_digests_that_stores_hold_do_not_change(store):
    take(store, CASINO)
    [(play, fingerprint)] = store.database.query("SELECT hex(play), hex(fingerprint) FROM hands")
    assert (play[:12], fingerprint[:12]) == ("6B2A30B00A66", "B0774681D384")
