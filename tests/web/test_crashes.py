"""Servers that are killed, or whose disk fills. `ARCHIE_KILLS=100` runs the long test."""

import contextlib
import os
import random
import signal
import threading
import time

import psutil
import pytest
from serving import (
    Browser,
    Server,
    by_hosts_leave,
    catch_up,
    next_to_act,
    on_disk,
    progress,
    seat_friends,
)
from websockets.exceptions import ConnectionClosed, InvalidHandshake

from archie.history import phh
from archie.room.backup import back_up

KILLS = int(os.environ.get("ARCHIE_KILLS", 2))
LEVEL_MINUTES = KILLS / 100
WHIMS = ("change", "device", "show")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("crashes"), "--pace", 0) as running:
        yield running


def any_move(player, chance):
    turn = player.own["turn"]
    if turn["drawing"]:
        return chance.sample(player.own["cards"], chance.randrange(4))
    return chance.choice(["call"] * 6 + ["fold"] + [*(turn["raise"] or ())])


def check_the_books(ann, bob):
    """End the game. Each player's stored hands must add up to the chips that they have won."""
    ann.send("end")
    ann.until(lambda: ann.table["ending"])
    while player := next_to_act(ann, bob, or_none=True):
        player.act([] if player.own["turn"]["drawing"] else "call")
    assert sum(line["net"] for line in ann.get("ledger").json()["lines"]) == 0
    table = on_disk(ann)
    for player in (ann, bob):
        player.until(lambda p=player: (p.you["last_hand"] or [0])[0] == table.number)
        hands = phh.loads(player.get("hands.phhs").text)
        assert [hand.details["hand"] for hand in hands] == list(range(1, table.number + 1))
        won = sum(
            (hand.replay().stacks[hand.hero] - hand.stacks[hand.hero])
            * 10 ** (table.rules.decimals - hand.rules.decimals)
            for hand in hands
        )
        stored = table.players[table.named(player.you["name"])]
        assert won == stored.stack - stored.bought
        assert table.settings.tournament or won == player.table["nets"][stored.name]


def test_an_acknowledged_draw_survives_a_kill(server):
    ann, bob = seat_friends(server, seats=2)
    for _ in range(4):
        player = next_to_act(ann, bob)
        player.act(player.own["cards"][:3] if player.own["turn"]["drawing"] else "call")
    catch_up(ann, bob)
    server.kill()
    server.start()
    for player in (ann, bob):
        before = player.own
        player.connect()
        assert (player.own, len(before["discards"][0])) == (before, 3)


def test_a_members_practice_survives_a_kill(server):
    _, bob = seat_friends(server, "Practising", seats=2)
    form = {"practice": True, "bots": "caller", "seats": 2}
    bob.table_id = bob.http.post("/api/tables", json=form).json()["id"]
    bob.connect()
    before = next_to_act(bob).own
    server.kill()
    server.start()
    bob.connect()
    assert (bob.own, bob.http.get("/api/me").json()["name"]) == (before, "Practising")


def test_a_backup_made_during_play_goes_on_elsewhere(server, cli, tmp_path):
    ann, bob = seat_friends(server, "Backed up", seats=3)
    file, elsewhere, chance = tmp_path / "club.zip", tmp_path / "elsewhere", random.Random(2)
    while next_to_act(ann, bob).table["hand"] < 3:
        play_and_meddle(ann, [bob], chance, None)
    backing_up = threading.Thread(target=back_up, args=(server.data, file))
    backing_up.start()
    while backing_up.is_alive():
        play_and_meddle(ann, [bob], chance, None)
    assert "already exists" in cli("backup", file, "--data", server.data).err
    assert "already holds" in cli("restore", file, "--data", server.data).err
    (torn := tmp_path / "torn.zip").write_bytes(file.read_bytes()[:-200])
    assert "not a whole backup" in cli("restore", torn, "--data", elsewhere).err
    assert cli("restore", file, "--data", elsewhere).status == 0
    with Server(elsewhere, "--pace", 0) as moved:
        cookies = ("=".join(*player.http.cookies.items()) for player in (ann, bob))
        ann, bob = (Browser(moved, ann.table_id, cookie=cookie) for cookie in list(cookies))
        assert bob.http.get("/api/me").json()["name"] == "Backed up"
        next_to_act(ann, bob)
        check_the_books(ann, bob)


@pytest.mark.skipif(not hasattr(signal, "SIGHUP"), reason="needs a terminal's hang-up signal")
def test_closing_the_terminal_leaves_the_files_whole(tmp_path, request):
    # Under nohup, the server would inherit deafness to it.
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    request.addfinalizer(lambda: signal.signal(signal.SIGHUP, before))
    with Server(tmp_path) as server:
        Browser(server).socket.close()
        server.process.send_signal(signal.SIGHUP)
        server.process.wait(60)
    assert not list(tmp_path.glob("*-wal"))


def play_and_meddle(ann, devices, chance, whim):
    """Move Bob to a new device, or make a move, perhaps changing the game or showing cards."""
    (bob,) = [device for device in devices if device.you.get("name")]
    player = next_to_act(ann, bob)
    if whim == "device":
        (spare,) = [device for device in devices if device is not bob]
        by_hosts_leave(ann, bob, spare)
        bob.connect()
        return
    if whim == "change":
        stakes = ["10/20", "20/40", *["0.25/0.50"] * (not ann.table["tournament"])]
        rules = {"preset": chance.choice(["wsop", "barge", "777"])}
        ann.send("change", stakes=chance.choice(stakes), rules=rules)
    elif whim == "show":
        player.send("show", hand=player.table["hand"])
    player.act(any_move(player, chance))


def clock_of(browser):
    state = browser.table["tournament"]
    return 60 * LEVEL_MINUTES * state["level"] - state["seconds_left"]


@pytest.mark.parametrize("tournament", [None, {"minutes": LEVEL_MINUTES}])
def test_kills_at_random_moments_lose_no_chip_and_no_hand(server, tournament):
    chance = random.Random(1)
    ann, bob = seat_friends(
        server,
        f"Member {bool(tournament)}",
        seats=4,
        stack=10**7 * (100 if tournament else 1),
        tournament=tournament,
    )
    devices = [bob, Browser(server, ann.table_id)]
    next_to_act(ann, bob)
    for _ in range(KILLS):
        for whim in WHIMS:
            play_and_meddle(ann, devices, chance, whim)
        killer = threading.Timer(chance.uniform(0.02, 0.4), server.kill)
        killer.start()
        with contextlib.suppress(ConnectionClosed, InvalidHandshake, OSError):
            while True:
                play_and_meddle(ann, devices, chance, chance.choice([*WHIMS, *[None] * 6]))
        killer.join()
        stored = on_disk(ann)
        server.start()
        returned = time.monotonic()
        for player in (ann, *devices):
            acknowledged, own, was_shown = progress(player), player.own, player.you.get("showing")
            player.connect()
            assert progress(player) >= acknowledged
            if progress(player)[0] == acknowledged[0] and own and player.own:
                held = player.own["cards"] + [c for draw in player.own["discards"] for c in draw]
                assert set(own["cards"]) <= set(held)
                assert not was_shown or player.you["showing"] is not False
            assert sum(player.table["nets"].values()) == 0
        # Whenever the kill came, the membership is with the seat.
        for device in devices:
            assert device.http.get("/api/me").json()["member"] == ("name" in device.you)
        if tournament:
            # The clock goes on from where it was saved, without the time that the server was down.
            assert -0.01 <= clock_of(ann) - stored.seconds_played <= time.monotonic() - returned
    (bob,) = [device for device in devices if device.you.get("name")]
    check_the_books(ann, bob)
    print(f"{KILLS} kills in {ann.table['hand']} hands")


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs Linux's limit on file size")
def test_a_full_disk_refuses_the_move_and_loses_nothing(server):
    ann, bob = seat_friends(server, seats=2)
    player, process = next_to_act(ann, bob), psutil.Process(server.process.pid)
    before, usual = player.own, process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
    player.send("act", decision="1.0", move="fold")
    assert "not saved" in player.refusal()
    assert (player.own, "disk may be full" in player.table["notices"][0]) == (before, True)
    process.rlimit(psutil.RLIMIT_FSIZE, usual)
    player.act("call")
    assert not player.table["notices"]
    check_the_books(ann, bob)


def test_a_second_server_on_the_same_data_is_refused(server, cli):
    ran = cli("serve", "--no-browser", "--port", 0, "--data", server.data)
    assert (ran.status, "another Archie server is using" in ran.err) == (1, True)


def test_a_port_in_use_is_named(server, cli):
    ran = cli("serve", "--no-browser", "--port", server.port)
    assert (ran.status, f"port {server.port}" in ran.err) == (1, True)
