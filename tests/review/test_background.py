import asyncio

import psutil
import pytest
from history.samples import CASINO

from archie.history import HandStore, StorageError, phh
from archie.history.results import results
from archie.review.background import Reviewer, review_waiting

FOLDED = CASINO[: CASINO.index('"p3 cbr 40"')] + '"p3 f", "p1 f"]\n'


@pytest.fixture
def store():
    with HandStore() as store:
        yield store


def test_no_hand_jams_the_queue(store):
    for text in (FOLDED, FOLDED.replace("Kd", "??"), FOLDED.replace("Kd", "Ks")):
        store.add(phh.loads(text)[0])
    store.add(phh.loads(FOLDED)[0], owner="guest")
    store.database.query("UPDATE hands SET phh = '' WHERE id = 3")
    assert list(review_waiting(store)) == [4, 3, 2, 1]
    found = results(store)
    assert (found.reviewed, found.partly_reviewed, found.mistakes.hands) == (3, 2, 1)
    assert results(store, owner="guest").reviewed == 1


def test_a_full_disk_leaves_the_hand_waiting(store, monkeypatch):
    def full(*_, **__):
        raise StorageError("the disk is full")

    store.add(phh.loads(FOLDED)[0])
    monkeypatch.setattr("archie.review.background.review_stored", full)
    with pytest.raises(StorageError):
        list(review_waiting(store))
    assert store.unreviewed() == [1]


def test_the_process_makes_way_while_the_server_is_crowded(store, monkeypatch):
    async def reviewing_as(*crowds):
        def is_crowded():
            children = psutil.Process().children()
            running.append(any("archie.review.background" in x.cmdline() for x in children))
            if len(running) > len(crowds):
                raise asyncio.CancelledError
            return crowds[len(running) - 1]

        running = []
        await asyncio.wait([asyncio.create_task(Reviewer(store, is_crowded).run())])
        return running[1:]

    monkeypatch.delenv("ARCHIE_REVIEWS")
    monkeypatch.setattr("archie.review.background.LOOK_SECONDS", 0.01)
    monkeypatch.setattr("archie.review.background.is_compiling", lambda step: False)
    store.add(phh.loads(FOLDED)[0])
    assert asyncio.run(reviewing_as(True, False, True, False)) == [False, True, False, True]


def test_the_command_reviews_what_is_waiting(store, cli):
    store.add(phh.loads(FOLDED)[0])
    assert cli("hands", "review").out.startswith("Reviewed 1 hand.")
    assert "1 of 1 hand reviewed" in cli("hands", "results").out
