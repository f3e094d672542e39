"""What Archie 0.2.0 and 0.3.0 wrote, in v020/ and v030/, opens whole."""

import contextlib
import datetime
import sqlite3
from pathlib import Path

import pytest
from history.samples import random_history

from archie.history import HandStore, Mistake, phh
from archie.history.results import results

OLD = Path(__file__).parent / "v020"
EXPORT = (OLD / "export.phhs").read_text()


@pytest.fixture
def folder(tmp_path):
    with contextlib.closing(sqlite3.connect(tmp_path / "hands.sqlite3")) as connection:
        connection.executescript((OLD / "hands.sql").read_text())
    return tmp_path


def sql(folder, statement):
    with contextlib.closing(sqlite3.connect(folder / "hands.sqlite3")) as connection, connection:
        return connection.execute(statement).fetchall()


def test_every_hand_keeps_its_number_owner_and_result(folder, monkeypatch):
    monkeypatch.setattr("archie.history.store._BATCH", 4)
    columns = "SELECT id, owner, table_id, position, cards, net, big_bets FROM hands ORDER BY id"
    before = sql(folder, columns)
    with HandStore(folder) as store:
        assert sql(folder, columns) == before
        assert [store.get(number) for number in store.ids()] == phh.loads(EXPORT)
        assert results(store).total.chips == sum(row[5] or 0 for row in before[:-1])
        assert store.choices().table == ["Friday"]
        # Hand 12 was deleted, and drills may still name it.
        assert store.add(random_history(7)) == 13


def test_times_are_put_right_and_a_raise_that_is_now_closed_stands(folder):
    with HandStore(folder) as store:
        played = {row.id: row.played for row in store.recent()}
        assert played[7] == datetime.datetime(2026, 3, 8, 2, 30, tzinfo=datetime.UTC).timestamp()
        assert str(store.get(10).decisions()[-2].action) == "raise to 50"


def test_old_reviews_wait_to_be_worked_out_again_and_keep_their_drills(folder):
    with HandStore(folder) as store:
        assert (results(store).reviewed, results(store).leaks) == (0, [])
        assert {1, 5} <= set(store.unreviewed())
        assert store.mistakes() == [(5, Mistake("Calling with too little", 0.75, 1))]


def test_an_old_export_is_already_stored_and_a_new_one_imports_whole(folder, tmp_path):
    with HandStore(folder) as store, HandStore(tmp_path / "other") as other:
        again = store.add_all(phh.checked(EXPORT, "old"))
        assert (again.new, again.corrected, again.already_stored) == (0, 0, 10)
        assert other.add_all(phh.checked("".join(store.export()), "new")).new == 10


def test_a_damaged_row_does_not_stop_the_upgrade(folder):
    sql(folder, "UPDATE hands SET phh = substr(phh, 1, 99) WHERE id = 2")
    with HandStore(folder) as store:
        assert [row.id for row in store.recent() if row.damage] == [2]
        assert store.count() == 10


def test_folded_hands_count_and_hands_in_words_are_paid_again(tmp_path, caplog):
    """A fold with others still in; a six-high straight, raked; "3 kings"; and "trip kings"."""
    released = OLD.with_name("v030")
    with contextlib.closing(sqlite3.connect(tmp_path / "hands.sqlite3")) as connection:
        connection.executescript((released / "hands.sql").read_text())
    assert sql(tmp_path, "SELECT net FROM hands ORDER BY id") == [(None,), (-1,), (None,), (0,)]
    export = (released / "export.phhs").read_text()
    with HandStore(tmp_path) as store, HandStore(tmp_path / "other") as other:
        other.add_all(phh.checked(export, "old"))
        for each in (store, other):
            assert [row.net for row in sorted(each.recent())] == [-120, -20, 0, 0]
            assert each.get(2).replay().rake == 2
        assert store.add_all(phh.checked(export, "old")).already_stored == 4
    assert caplog.messages == ["Hand 2 was paid wrongly from words: it is -20, not -1."]
