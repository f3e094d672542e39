import json
import re

import pytest
from history.samples import CASINO, random_history

from archie.history import phh

TABLE = {"rules": {"stakes": "20/40"}, "stacks": [None, 90], "hero": 1, "date": "2026-03-06"}


def upload(client, text, name="friday.phh"):
    return client.post("/api/hands/import", params={"name": name}, content=text.encode())


def test_import_list_export_and_delete(host):
    assert upload(host, CASINO).json()["words"] == "1 new hand"
    assert upload(host, CASINO).json()["already_stored"] == 1
    refusal = upload(host, CASINO.replace("1480", "1 480"), "bad.phh")
    assert refusal.status_code == 400
    assert re.match(r"bad\.phh.*line 7", refusal.json()["detail"])
    (row,) = host.get("/api/hands").json()["hands"]
    assert (row["position"], row["net"], row["stakes"]) == ("Button", 5, "20/40 limit")
    for path in ("/api/hands.phhs", "/api/hands/1.phh"):
        assert phh.loads(host.get(path).text) == phh.loads(CASINO)
    assert host.get("/api/results").json()["total"]["big_bets"] == 5 / 40
    host.delete("/api/hands/1")
    assert host.get("/api/hands/1").status_code == 404


def test_pages_of_hands_and_their_neighbours(app, host):
    for seed in range(51):
        app.state.hands.add(random_history(seed, stop=0))
    first, second = (host.get(f"/api/hands?page={page}").json() for page in (1, 2))
    assert [row["id"] for row in first["hands"] + second["hands"]] == list(range(51, 0, -1))
    middle, newest = (host.get(f"/api/hands/{number}").json() for number in (7, 51))
    assert (middle["older"], middle["newer"], newest["newer"]) == (6, 8, None)


def test_a_replay_shows_each_card_only_from_when_it_was_seen(host):
    upload(host, CASINO)
    frames = host.get("/api/hands/1").json()["frames"]
    assert frames[0]["own"]["cards"] == ["Kd", "6s", "4c", "3h", "2h"]
    assert [frame["step"] for frame in frames if "Jc" in json.dumps(frame)] == [24, 25]
    assert frames[3]["comments"] == ["he defends everything"]
    assert [chair["stack"] for chair in frames[-1]["scene"]["chairs"]] == [390, 1485, 605]


@pytest.mark.parametrize("actions", [0, 2, 6, 8, 24])
def test_any_unfinished_hand_can_be_replayed(host, actions):
    lines = CASINO.splitlines()
    upload(host, "\n".join([*lines[: 9 + actions], "]"]).replace("3h2h", "3h??"))
    assert host.get("/api/hands/1").json()["waiting_for"]


def test_a_guest_reaches_only_their_own_hands_and_changes_nothing(app, host, guest):
    upload(host, CASINO)
    own = app.state.hands.add(random_history(1), owner=guest.player)
    assert [row["id"] for row in guest.get("/api/hands").json()["hands"]] == [own]
    assert guest.get(f"/api/hands/{own}").json()["older"] is None
    assert guest.get("/api/hands/1").status_code == guest.get("/api/hands/1.phh").status_code == 404
    assert host.get(f"/api/hands/{own}").status_code == 404
    assert len(phh.loads(guest.get("/api/hands.phhs").text)) == 1
    refused = [upload(guest, CASINO), guest.post("/api/hands", json=TABLE)]
    assert {r.status_code for r in [*refused, guest.delete(f"/api/hands/{own}")]} == {403}


def test_entering_a_hand(host):
    hand = TABLE | {"answers": ["d dh p2 Kd6s4c3h2h", "p2 cbr 40"]}
    question = host.post("/api/hands/entry", json=hand).json()["question"]
    assert question["text"] == "What did the big blind do?"
    assert [choice["label"] for choice in question["choices"]] == ["Fold", "Call 20", "Raise to 60"]
    hand["answers"] += question["choices"][0]["answers"]
    assert host.post("/api/hands", json=hand).json() == host.post("/api/hands", json=hand).json()
    (row,) = host.get("/api/hands").json()["hands"]
    assert (row["net"], row["date"], row["players"]) == (20, "2026-03-06", ["Big blind", "You"])


@pytest.mark.parametrize(
    "change",
    [
        {"hero": 2},
        {"stacks": [0, 5]},
        {"names": ["Ann"]},
        {"posters": [4]},
        {"rules": {"cap": -1}},
        {"date": "0026-03-06"},
        {"answers": ["p2 cbr 40"]},
    ],
)
def test_an_impossible_entry_is_refused_and_not_stored(host, change):
    assert host.post("/api/hands", json=TABLE | change).status_code in (400, 422)
    assert host.get("/api/hands").json()["total"] == 0
