"""Tables, hands and cookies as each release left them. `seen.json` is what it showed of them."""

import contextlib
import json
import sqlite3
from pathlib import Path

import pytest
from serving import Browser, Server, join_the_club, next_to_act, on_disk

from archie.history import phh

RELEASED = Path(__file__).parent / "released"
SEEN, SEEN_LATER = (
    json.loads((RELEASED / version / "seen.json").read_text()) for version in ("0.2.0", "0.3.0")
)


def serve(version, seen, folder):
    for name in {"host.key", "guests.key"} & seen.keys():
        (folder / name).write_text(seen[name])
    for name in ("tables", "hands"):
        with contextlib.closing(sqlite3.connect(folder / f"{name}.sqlite3")) as database:
            database.executescript((RELEASED / version / f"{name}.sql").read_text())
    return Server(folder, "--pace", 0)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serve("0.2.0", SEEN, tmp_path_factory.mktemp("released")) as running:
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


def test_guests_keep_their_seats_hands_and_season_and_bring_them_into_the_club(tmp_path):
    """Bob played the first night, which is paid, on his phone, and two more on his laptop."""
    seen = SEEN_LATER
    with serve("0.3.0", seen, tmp_path) as server:
        people = {
            who: Browser(server, seen["table"], cookie=c) for who, c in seen["cookies"].items()
        }
        ann, bob, cy = players = [people[who] for who in seen["cards"]]
        join_the_club(ann, bob, "Bob")
        assert [" ".join(player.own["cards"]) for player in players] == [*seen["cards"].values()]
        for who, browser in people.items():
            assert browser.http.get("/api/hands").json()["total"] == seen["hands"][who]
        season = ann.get("season").json()
        assert {part: season[part] for part in seen["season"]} == seen["season"]
        assert len(bob.http.get("/api/tables").json()["tables"]) == 2

        ((code, words),) = ann.you["requests"]
        assert words.startswith("Cy asks to buy")
        ann.send("answer", code=code, yes=True)
        ann.until(lambda: not ann.you["requests"])
        while (player := next_to_act(*players)).table["hand"] == 1:
            player.act("fold")
        stacks = on_disk(ann).hand.stacks
        assert ({700, 800} < set(stacks), cy.you["rebuying"]) == (True, False)
