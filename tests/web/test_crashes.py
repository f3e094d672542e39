"""Servers that are killed, or whose disk fills. `ARCHIE_KILLS=100` runs the long test."""

import contextlib
import os
import random
import threading

import psutil
import pytest
from serving import Server, catch_up, next_to_act, progress, seat_friends
from websockets.exceptions import ConnectionClosed

from archie.history import phh

KILLS = int(os.environ.get("ARCHIE_KILLS", 2))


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
    """End the game. Each player's stored hands must add up to their line in the ledger."""
    ann.send("end")
    ann.until(lambda: ann.table["ending"])
    while ann.table["playing"]:
        for player in (ann, bob):
            catch_up(ann, bob)
            if turn := player.own.get("turn"):
                player.act([] if turn["drawing"] else "call")
                break
        else:
            if progress(ann) == progress(bob) and ann.table["playing"]:
                ann.receive()
    nets = {line["name"]: line["net"] for line in ann.get("ledger").json()["lines"]}
    assert sum(nets.values()) == 0
    for player in (ann, bob):
        player.until(lambda p=player: (p.you["last_hand"] or [0])[0] == ann.table["hand"])
        hands = phh.loads(player.get("hands.phhs").text)
        assert [hand.details["hand"] for hand in hands] == list(range(1, ann.table["hand"] + 1))
        won = sum(hand.replay().stacks[hand.hero] - hand.stacks[hand.hero] for hand in hands)
        assert won == nets[player.you["name"]]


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


def test_kills_at_random_moments_lose_no_chip_and_no_hand(server):
    chance = random.Random(1)
    ann, bob = seat_friends(server, seats=4, stack=100_000)
    for _ in range(KILLS):
        killer = threading.Timer(chance.uniform(0.02, 0.4), server.kill)
        killer.start()
        with contextlib.suppress(ConnectionClosed):
            while True:
                player = next_to_act(ann, bob)
                player.act(any_move(player, chance))
        killer.join()
        server.start()
        for player in (ann, bob):
            acknowledged, own = progress(player), player.own
            player.connect()
            assert progress(player) >= acknowledged
            if progress(player)[0] == acknowledged[0] and own:
                held = player.own["cards"] + [c for draw in player.own["discards"] for c in draw]
                assert set(own["cards"]) <= set(held)
            assert sum(player.table["nets"].values()) == 0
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
