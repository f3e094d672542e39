"""Tables, hands and cookies as Archie 0.2.0 left them. `seen.json` is what it showed of them."""

import contextlib
import json
import sqlite3
from pathlib import Path

import pytest
from serving import Browser, Server, next_to_act

from archie.history import phh

RELEASED = Path(__file__).parent / "released"
SEEN = json.loads((RELEASED / "seen.json").read_text())


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    (folder / "host.key").write_text(SEEN["host.key"])
    for name in ("tables", "hands"):
        with contextlib.closing(sqlite3.connect(folder / f"{name}.sqlite3")) as database:
            database.executescript((RELEASED / f"{name}.sql").read_text())
    with Server(folder, "--pace", 0) as running:
        yield running


def browsers(server, table):
    names = SEEN["tables"][table]["cards"]
    return {name: Browser(server, table, cookie=SEEN["cookies"][name]) for name in names}


@pytest.mark.parametrize("table", SEEN["tables"])
def test_every_table_opens_as_it_was(server, table):
    seen = SEEN["tables"][table]
    for name, browser in browsers(server, table).items():
        shown = browser.table
        assert (shown["decision"], shown["nets"]) == (seen["decision"], seen["nets"])
        assert [chair and chair["stack"] for chair in shown["scene"]["chairs"]] == seen["stacks"]
        assert (browser.you["name"], " ".join(browser.own["cards"])) == (name, seen["cards"][name])
        # Cy's was a second browser on the host's machine, which 0.2.0 took for the host.
        assert browser.you["host"] == (name == "Ann")
        browser.socket.close()


@pytest.mark.parametrize(("table", "hands"), [("mid-hand", 2), ("reopened", 1), ("ended", 1)])
def test_a_hand_in_progress_is_finished_and_joins_each_players_own(server, table, hands):
    players = browsers(server, table)
    ann = players["Ann"]
    if ann.table["playing"]:
        ann.send("end")
    while player := next_to_act(*players.values(), or_none=True):
        player.act([] if player.own["turn"]["drawing"] else "call")
    for name, player in players.items():
        player.until(lambda player=player: (player.you["last_hand"] or [0])[0] == hands)
        stored = phh.loads(player.get("hands.phhs").text)
        assert [hand.name(hand.hero) for hand in stored] == [name] * hands
        assert player.http.get(f"/api/hands/{player.you['last_hand'][1]}").is_success
    assert players["Bob"].http.get(f"/api/hands/{ann.you['last_hand'][1]}").status_code == 404
