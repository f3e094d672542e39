import dataclasses
import datetime
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest
from history.samples import CASINO, random_deal, random_history

import archie
from archie.history import (
    DamagedHandError,
    Filter,
    HandHistory,
    HandStore,
    Mistake,
    StorageError,
    UnknownHandError,
    phh,
)
from archie.history.database import Database
from archie.history.importing import Imported
from archie.history.results import results


@pytest.fixture
def store():
    with HandStore() as store:
        yield store


def test_adding_again_stores_once_even_at_a_later_time(store):
    deal, later = random_deal(1), datetime.datetime(2040, 1, 1)
    first = store.add(HandHistory.from_deal(deal, 0, table="T", number=1))
    assert store.add(HandHistory.from_deal(deal, 0, table="T", number=1, played=later)) == first
    assert store.add(HandHistory.from_deal(deal, 0, table="T", number=2)) == first + 1


def test_an_export_imports_as_the_same_hands(store, tmp_path):
    histories = [random_history(seed) for seed in range(10)] + phh.loads(CASINO)
    ids = [store.add(history) for history in histories]
    text = "".join(store.export())
    assert store.add_all(phh.checked(text, "all")) == Imported(already_stored=11)
    with HandStore(tmp_path) as other:
        assert other.add_all(phh.checked(text, "all")) == Imported(new=11)
        assert [other.get(number) for number in ids] == histories


def test_spelling_and_comments_do_not_make_a_hand_new(store):
    respelt = CASINO.replace(" # he defends everything", "").replace("p3 sd Kd", "P3 sd kd")
    plain = CASINO.replace(" # he defends everything", "")
    assert {store.add(phh.loads(text)[0]) for text in (CASINO, respelt, plain)} == {1}


def test_a_file_with_a_bad_hand_stores_nothing(store):
    with pytest.raises(archie.ArchieError):
        store.add_all(phh.checked(f"[1]\n{CASINO}[2]\n{CASINO.replace('605', '6')}", "two"))
    assert store.count() == 0


def test_owners_reach_only_their_own_hands(store):
    guests = store.add(random_history(1), owner="guest", table_id="secret")
    mine = store.add(random_history(2), table_id="secret")
    store.add(random_history(3))
    for reach in (store.get, store.delete, lambda number: store.record_review(number, [])):
        with pytest.raises(UnknownHandError):
            reach(guests)
    assert [row.id for row in store.recent(table_id="secret")] == [mine]
    text = "".join(store.export(owner="guest", table_id="secret"))
    assert phh.loads(text) == [store.get(guests, owner="guest")]
    assert "secret" not in text


def test_two_connections_and_many_threads_write_at_once(store):
    histories = [random_history(seed) for seed in range(20)]
    with HandStore() as second, ThreadPoolExecutor(4) as pool:
        ids = list(pool.map(lambda n: (store, second)[n % 2].add(histories[n // 2]), range(40)))
    assert ids[::2] == ids[1::2]
    assert store.count() == 20


def test_migrations_run_once_and_a_newer_file_is_refused(tmp_path):
    path, steps = tmp_path / "x.sqlite3", ["CREATE TABLE t (a)", "ALTER TABLE t ADD b"]
    Database(path, steps[:1]).close()
    with pytest.raises(StorageError):
        Database(path, [*steps, "not SQL"])
    database = Database(path, steps)
    assert database.query("SELECT a, b FROM t") == []
    database.close()
    with pytest.raises(StorageError, match="newer Archie"):
        Database(path, steps[:1])


def test_a_full_disk_is_a_clear_error_and_loses_nothing(store):
    store.add(random_history(0))
    store.database.query("PRAGMA max_page_count = 1")
    text = "".join(phh.dumps_many(map(random_history, range(1, 30))))
    with pytest.raises(StorageError, match="full") as refusal:
        store.add_all(phh.checked(text, "many"))
    assert isinstance(refusal.value.__cause__, sqlite3.OperationalError)
    assert store.count() == 1


def test_hands_are_ordered_by_when_they_were_played(store):
    new = store.add(random_history(1))
    old = store.add(
        dataclasses.replace(random_history(2), details={"year": 2020, "month": 1, "day": 5})
    )
    assert [row.id for row in store.recent()] == [new, old]


@pytest.mark.parametrize(
    "damage",
    ["substr(phh, 1, 99)", "CAST(x'ff00fe' AS TEXT)", "replace(phh, 'd dh p1', 'd dh p2')", "7"],
)
def test_a_damaged_hand_is_named_and_the_rest_work(store, damage):
    histories = [random_history(seed) for seed in range(3)]
    for history in histories:
        store.add(history)
    store.database.query(f"UPDATE hands SET phh = {damage} WHERE id = 2")
    assert [bool(row.damage) for row in store.recent()] == [False, True, False]
    with pytest.raises(DamagedHandError, match="stored hand 2 is damaged"):
        store.get(2)
    named = []
    assert phh.loads("".join(store.export(on_damage=named.append))) == histories[::2]
    assert len(named) == 1
    assert store.add_all(phh.checked(phh.dumps(histories[1]), "again")).corrected == 1
    assert store.get(2) == histories[1]


def test_damage_to_the_other_columns_blocks_nothing(store):
    for seed in range(2):
        store.add(random_history(seed))
    junk = "cards = CAST(x'ff' AS TEXT), net = 'x', played = 'x', big_bets = 'x', position = 'x'"
    store.database.query(f"UPDATE hands SET {junk} WHERE id = 1")
    assert {row.id: bool(row.damage) for row in store.recent()} == {1: True, 2: False}
    assert len(phh.loads("".join(store.export()))) == results(store).total.hands == 2


def test_many_hands_are_deleted_at_once_or_not_at_all(store):
    for seed in range(3):
        store.add(random_history(seed))
    with pytest.raises(UnknownHandError):
        store.delete(1, 9)
    store.delete(1, 3, 3)
    assert store.ids() == [2]


def test_a_review_of_a_hand_that_was_corrected_meanwhile_is_not_recorded(store):
    (history,) = phh.loads(CASINO)
    store.replace(store.add(history), history.with_hero(0))
    store.record_review(1, [Mistake("Cy's", 1.0)], of=history)
    assert (store.unreviewed(), store.mistakes()) == ([1], [])


def test_an_owners_hands_are_transferred_with_their_reviews(store):
    here = store.add(random_history(1), owner="old", table_id="here")
    there = store.add(random_history(2), owner="other")
    store.record_review(here, [Mistake("Loose call", 1.0)], owner="old")
    for _ in range(2):
        store.transfer("old", "new")
    assert [store.ids(owner=owner) for owner in ("new", "old", "other")] == [[here], [], [there]]
    assert store.mistakes(owner="new") == [(here, Mistake("Loose call", 1.0))]


def test_hands_are_filtered_and_sorted_by_their_mistakes(tmp_path):
    with HandStore(tmp_path) as store:
        cheap, dear, sound, _ = (store.add(random_history(seed)) for seed in range(4))
        store.record_review(cheap, [Mistake("Calling", 0.5)])
        store.record_review(dear, [Mistake("Calling", 0.25), Mistake("Folding", 0.5)])
        store.record_review(sound, [])
        page = store.recent(2, order="costliest")
        assert [(row.id, row.mistakes, row.cost) for row in page] == [
            (dear, 2, 0.75),
            (cheap, 1, 0.5),
        ]
        assert store.ids(only=Filter(mistakes=True)) == [cheap, dear]
