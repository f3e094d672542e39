"""Tables that run by themselves, without a server."""

import asyncio
import contextlib
import dataclasses
import json
import queue
import threading

import pytest
from numba.core.compiler_lock import global_compiler_lock

from archie.game.actions import CheckOrCall, Discard, RaiseTo
from archie.game.rules import Rules
from archie.history.database import StorageError
from archie.room import play as dealing
from archie.room.commands import HOST, Act, AddBots, Personal, Sit
from archie.room.room import Room
from archie.room.settings import Settings
from archie.room.thinking import Thinkers, think

HEADS_UP = Settings("Test", Rules(), 2, 1000, practice=True)


class Raises:
    def act(self, view):
        raise KeyError(f"no plan for {view.cards}")


class Exits:
    def act(self, view):
        raise SystemExit


class Cheats:
    def act(self, view):
        return RaiseTo(999)


class Spins:
    def act(self, view):
        Spins.thread = threading.current_thread()
        while True:
            pass


@contextlib.asynccontextmanager
async def room_in(folder, bot=None):
    room = Room(folder, bot and {"Mine": lambda rules: bot()}, pace=0)
    await room.warm_up()
    try:
        async with asyncio.timeout(120):
            yield room
    finally:
        await room.close()


async def against(room, level, settings=HEADS_UP):
    """The id of a new table, where the host sits with bots of `level` or alone."""
    seat_bots = [AddBots(do="add_bots", level=level)] if level else []
    return await room.create(HOST, settings, [Sit(do="sit", name="Ann"), *seat_bots], club=False)


async def play_until(dealer, watcher, condition):
    """Check and call until an update meets the condition."""
    while not condition(update := json.loads(await watcher.next_message())):
        if turn := (update["you"].get("own") or {}).get("turn"):
            move = [] if turn["drawing"] else "call"
            await dealer.obey(HOST, Act(do="act", decision=update["table"]["decision"], move=move))
    return update


@pytest.mark.parametrize(
    ("bot", "fault", "detail"),
    [
        (Raises, "raised an error", "no plan for"),
        (Exits, "raised an error", "SystemExit"),
        (Cheats, "made an illegal move", "999"),
        (Spins, "took too long", ", in act"),
    ],
)
def test_a_faulty_bot_is_reported_and_the_hand_goes_on(
    tmp_path, caplog, monkeypatch, bot, fault, detail
):
    if bot is Spins:
        monkeypatch.setattr("archie.room.opponents.PATIENCE", 0.2)

    async def play():
        async with room_in(tmp_path, bot) as room:
            dealer = await room.open(await against(room, "Mine"))
            async with dealer.watching(HOST) as watcher:
                return await play_until(dealer, watcher, lambda update: update["you"]["last_hand"])

    (notice,) = asyncio.run(play())["table"]["notices"]
    assert notice.startswith(f"In hand 1, Heron (Mine) {fault}.")
    assert detail in caplog.text
    assert detail not in notice
    assert "posts the big blind" in caplog.text
    if bot is Spins:
        Spins.thread.join(10)
        assert not Spins.thread.is_alive()


def test_a_thinking_bot_and_a_client_that_never_reads_hold_up_nobody(tmp_path):
    thinking, done = threading.Event(), threading.Event()

    class Ponders:
        def act(self, view):
            thinking.set()
            done.wait()

    async def play():
        async with room_in(tmp_path, Ponders) as room, contextlib.AsyncExitStack() as stack:
            for level in ("Mine", "caller"):
                dealer = await room.open(await against(room, None))
                await dealer.obey(HOST, Personal(do="leave"))
                await dealer.obey(HOST, AddBots(do="add_bots", level=level))
                deaf = await stack.enter_async_context(dealer.watching(HOST))
                await asyncio.to_thread(thinking.wait)
            async with dealer.watching(HOST) as watcher:
                await play_until(dealer, watcher, lambda update: update["table"]["hand"] > 2)
            done.set()
            return json.loads(await deaf.next_message())

    assert asyncio.run(play())["table"]["hand"] > 2


def test_a_hand_that_could_not_be_stored_is_stored_after_a_restart(tmp_path):
    def refuse(*args, **kwargs):
        raise StorageError("the disk is full")

    async def play():
        async with room_in(tmp_path) as room:
            room.house.hands.add = refuse
            dealer = await room.open(await against(room, "caller"))
            async with dealer.watching(HOST) as watcher:
                await play_until(dealer, watcher, lambda update: update["table"]["notices"])
        async with room_in(tmp_path) as room:
            housekeeping = asyncio.create_task(room.keep_house())
            while await room.house.tables.unfiled():
                await asyncio.sleep(0.01)
            housekeeping.cancel()
            return room.house.hands.count()

    assert asyncio.run(play()) == 1


def test_an_idle_table_leaves_memory_and_comes_back(tmp_path, monkeypatch):
    monkeypatch.setattr("archie.room.room.IDLE_SECONDS", 0.01)

    async def play():
        async with room_in(tmp_path) as room:
            table_id = await against(room, "caller")
            first = await room.open(table_id)
            housekeeping = asyncio.create_task(room.keep_house())
            while (later := await room.open(table_id)) is first:
                await asyncio.sleep(0.05)
            housekeeping.cancel()
            async with later.reading() as table:
                return [table.players[key].name for key in table.people]

    assert asyncio.run(play()) == ["Ann"]


def test_a_compile_is_not_taken_for_a_stuck_bot(tmp_path, monkeypatch):
    class Compiles:
        def act(self, view):
            with global_compiler_lock:
                return Discard() if view.drawing else CheckOrCall()

    async def play():
        async with room_in(tmp_path, Compiles) as room:
            dealer = await room.open(await against(room, "Mine"))
            global_compiler_lock.acquire()
            asyncio.get_running_loop().call_later(0.8, global_compiler_lock.release)
            async with dealer.watching(HOST) as watcher:
                return await play_until(dealer, watcher, lambda update: update["you"]["last_hand"])

    monkeypatch.setattr("archie.room.opponents.PATIENCE", 0.4)
    assert asyncio.run(play())["table"]["notices"] == []


def test_master_gets_no_thought_when_too_many_want_it(monkeypatch):
    monkeypatch.setattr("archie.room.thinking.cores", lambda: 1)

    async def crowd():
        thinkers = Thinkers()
        thoughts = [thinkers.begin(lambda: "a move")]
        assert not thinkers.is_crowded()
        thoughts += [thinkers.begin(lambda: "a move") for _ in range(8)]
        assert thinkers.is_crowded()
        return [thought and await thought for thought in thoughts]

    assert asyncio.run(crowd()) == ["a move"] * 8 + [None]


def test_work_that_is_cancelled_stops_and_gives_up_its_turn():
    async def cancel():
        turn = asyncio.Semaphore()
        endless = asyncio.create_task(think(lambda: Spins().act(None), turn))
        waiting = asyncio.create_task(think(lambda: "done", turn))
        await asyncio.sleep(0.05)
        assert not waiting.done()
        endless.cancel()
        return await asyncio.wait_for(waiting, 60)

    assert asyncio.run(cancel()) == "done"


def test_a_late_master_plays_at_once_and_the_table_says_so(tmp_path, monkeypatch):
    done = threading.Event()
    monkeypatch.setattr("archie.bots.master.Master.act", lambda *_: done.wait() and Discard())
    monkeypatch.setattr("archie.room.opponents.LATE_SECONDS", 0.01)

    async def play():
        async with room_in(tmp_path) as room:
            dealer = await room.open(await against(room, "master"))
            async with dealer.watching(HOST) as watcher:
                return await play_until(dealer, watcher, lambda update: update["you"]["last_hand"])

    (notice,) = asyncio.run(play())["table"]["notices"]
    done.set()
    assert "without thinking ahead" in notice


@pytest.mark.parametrize(("level", "solves"), [("master", 7), ("caller", 0)])
def test_each_round_and_draw_is_solved_as_it_opens(tmp_path, monkeypatch, level, solves):
    views = []
    monkeypatch.setattr("archie.strategy", views.append)
    monkeypatch.setattr(
        "archie.bots.master.Master.act",
        lambda _, view: Discard() if view.drawing else CheckOrCall(),
    )

    async def play():
        async with room_in(tmp_path) as room:
            room.house.thinkers.begin = lambda work: asyncio.create_task(done_at_once(work))
            dealer = await room.open(await against(room, level))
            async with dealer.watching(HOST) as watcher:
                await play_until(dealer, watcher, lambda update: update["you"]["last_hand"])

    async def done_at_once(work):
        return work()

    asyncio.run(play())
    assert len({(view.round, view.drawing) for view in views}) == len(views) == solves
    assert not any(view.cards for view in views)


def test_old_practice_makes_way_and_the_latest_hands_wait(tmp_path, monkeypatch):
    monkeypatch.setattr("archie.room.room.MAX_TABLES", 6)

    async def play():
        async with room_in(tmp_path) as room:
            await against(room, None, dataclasses.replace(HEADS_UP, practice=False))
            made = []
            for _ in range(8):
                made.append(await against(room, "caller"))
                async with (await room.open(made[-1])).changing() as table:
                    dealing.deal(table)
            listed, _ = await room.house.tables.practice(HOST.player)
            return {table.id for table, *_ in listed} == set(made[-4:])

    assert asyncio.run(play())


def test_the_hosts_own_bot_sees_how_each_hand_ended(tmp_path):
    endings = queue.SimpleQueue()

    class Learns:
        hand_over = endings.put

        def act(self, view):
            return Discard() if view.drawing else CheckOrCall()

    async def play():
        async with room_in(tmp_path, Learns) as room:
            dealer = await room.open(await against(room, "Mine"))
            async with dealer.watching(HOST) as watcher:
                await play_until(dealer, watcher, lambda update: update["you"]["last_hand"])
            return await asyncio.to_thread(endings.get, timeout=60)

    assert (all(asyncio.run(play()).shown), endings.empty()) == (True, True)
