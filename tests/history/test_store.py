import dataclasses
import datetime
import sqlite3
import statistics
from concurrent.futures import ThreadPoolExecutor

import pytest
from history.samples import CASINO, random_deal, random_history

import archie
from archie.history import HandHistory, HandStore, Mistake, StorageError, UnknownHandError, phh
from archie.history.database import Database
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


def test_an_export_imports_as_the_same_hands(store, tmp_path, monkeypatch):
    monkeypatch.setattr("archie.history.store._BATCH", 4)
    histories = [random_history(seed) for seed in range(10)] + phh.loads(CASINO)
    ids = [store.add(history) for history in histories]
    text = "".join(store.export())
    assert text.startswith('[1]\nvariant = "FArchie"\nante_trimming_status = true\nantes = ')
    assert store.add_all(phh.checked(text, "all")) == (0, 11, 0)
    with HandStore(tmp_path) as other:
        assert other.add_all(phh.checked(text, "all")) == (11, 0, 0)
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


def test_results_add_up(store):
    histories = [random_history(seed, rules=archie.Rules()) for seed in range(450)]
    store.add_all((history, history.replay()) for history in histories)
    store.add(random_history(1), owner="guest")
    store.add(random_history(999, rules=archie.Rules(), stop=0))
    nets = [history.finishing_stacks[0] - history.stacks[0] for history in histories]
    found = results(store)
    assert (found.total.hands, found.total.chips) == (450, sum(nets))
    assert found.total.per_100 == pytest.approx(100 * statistics.mean(nets) / 20)
    assert found.total.ci95 == pytest.approx(196 * statistics.stdev(nets) / 20 / 450**0.5)
    assert sum(part.chips for part in found.by_position.values()) == sum(nets)
    assert (len(found.curve), found.curve[-1].hands) == (225, 450)
    assert all(point.chips == sum(nets[: point.hands]) for point in found.curve)


@pytest.mark.parametrize(("hands", "points"), [(0, []), (1, [1]), (11, [3, 6, 9, 11])])
def test_the_curve_follows_time_and_ends_at_the_last_hand(store, monkeypatch, hands, points):
    monkeypatch.setattr("archie.history.results.MAX_POINTS", 4)
    nets = {}
    for seed in range(hands):
        day = 3 - seed % 3
        history = random_history(seed, rules=archie.Rules())
        store.add(dataclasses.replace(history, details={"year": 1960, "month": 1, "day": day}))
        nets[day, seed] = history.finishing_stacks[0] - history.stacks[0]
    in_order = [nets[key] for key in sorted(nets)]
    curve = results(store).curve
    assert [point.hands for point in curve] == points
    for point in curve:
        assert point.chips == sum(in_order[: point.hands])
        assert point.big_bets == pytest.approx(point.chips / 20)


def test_hands_are_ordered_by_when_they_were_played(store):
    new = store.add(random_history(1))
    old = store.add(
        dataclasses.replace(random_history(2), details={"year": 2020, "month": 1, "day": 5})
    )
    assert [row.id for row in store.recent()] == [new, old]


def test_mistakes_sum_by_kind_and_a_new_review_replaces_the_old(store):
    first, second, third, fourth = (store.add(random_history(seed)) for seed in range(4))
    store.record_review(first, [Mistake("Loose call", 9.0)])
    store.record_review(first, [Mistake("Loose call", 0.5), Mistake("Bad break", 1.0, 2)])
    store.record_review(second, [Mistake("Loose call", 0.75)])
    store.record_review(third, [])
    found = results(store)
    assert (found.reviewed, store.unreviewed()) == (3, [fourth])
    assert [dataclasses.astuple(leak) for leak in found.leaks] == [
        ("Loose call", 2, 1.25, 0.75, second, 0),
        ("Bad break", 1, 1.0, 1.0, first, 2),
    ]
    store.delete(first)
    assert store.mistakes() == [(second, Mistake("Loose call", 0.75))]
