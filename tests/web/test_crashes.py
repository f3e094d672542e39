"""Servers that are killed, or whose disk fills. `ARCHIE_KILLS=100` runs the long test."""

import contextlib
import os
import random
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
        server, seats=4, stack=10**7 * (100 if tournament else 1), tournament=tournament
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
