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
    assert frames[0]["table"]["own"]["cards"] == ["Kd", "6s", "4c", "3h", "2h"]
    assert [frame["step"] for frame in frames if "Jc" in json.dumps(frame)] == [24, 25]
    assert frames[3]["comments"] == ["he defends everything"]
    assert [chair["stack"] for chair in frames[-1]["table"]["scene"]["chairs"]] == [390, 1485, 605]


@pytest.mark.parametrize("actions", [0, 2, 6, 8, 24])
def test_any_unfinished_hand_can_be_replayed(host, actions):
    lines = CASINO.splitlines()
    upload(host, "\n".join([*lines[: 9 + actions], "]"]).replace("3h2h", "3h??"))
    assert host.get("/api/hands/1").json()["ending"].startswith("The history ends here")


def test_a_guest_reaches_only_their_own_hands_and_changes_nothing(app, host, guest):
    upload(host, CASINO)
    own = app.state.hands.add(random_history(1), owner=guest.player)
    assert [row["id"] for row in guest.get("/api/hands").json()["hands"]] == [own]
    assert guest.get(f"/api/hands/{own}").json()["older"] is None
    assert guest.get("/api/hands/1").status_code == guest.get("/api/hands/1.phh").status_code == 404
    assert host.get(f"/api/hands/{own}").status_code == 404
    assert len(phh.loads(guest.get("/api/hands.phhs").text)) == 1
    refused = [upload(guest, CASINO), guest.post("/api/hands", json=TABLE)]
    refused.append(guest.post("/api/hands/delete", json={"ids": [own]}))
    refused.append(guest.post(f"/api/hands/{own}/hero", json={"seat": 1}))
    refused.append(guest.post("/api/results/reviews", json={"paused": True}))
    assert {r.status_code for r in [*refused, guest.delete(f"/api/hands/{own}")]} == {403}


def test_entering_a_hand(host):
    hand = TABLE | {"answers": ["d dh p2 Kd6s4c3h2h", "p2 cbr 40"]}
    question = host.post("/api/hands/entry", json=hand).json()["question"]
    assert question["text"] == "What did the big blind do?"
    assert [choice["label"] for choice in question["choices"]] == ["Fold", "Call 20", "Raise to 60"]
    hand["answers"] += question["choices"][0]["actions"]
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
        {"straddle": True},
        {"stacks": ["lots", None]},
        {"rake": "-1"},
    ],
)
def test_an_impossible_entry_is_refused_and_not_stored(host, change):
    assert host.post("/api/hands", json=TABLE | change).status_code in (400, 422)
    assert host.get("/api/hands").json()["total"] == 0


def test_a_saved_hand_is_finished_corrected_and_given_another_hero(host):
    upload(host, CASINO[: CASINO.index('"p1 f"')] + "]\nauthor = 'Cy'")
    form = host.get("/api/hands/1/form").json()
    form |= {"answers": [*form["answers"], "p1 f", "p2 f"], "venue": "Home", "rake": "2"}
    assert host.post("/api/hands", json=form).json() == {"id": 1}
    (row,) = host.get("/api/hands").json()["hands"]
    assert (row["net"], row["place"]) == (28, "Home")
    assert 'author = "Cy"' in host.get("/api/hands/1.phh").text
    assert host.get("/api/hands/1").json()["ending"] == "Cy gets 48; the rake is 2."
    host.post("/api/hands/1/hero", json={"seat": 1})
    assert host.get("/api/results").json()["total"]["chips"] == -20
    assert host.post("/api/hands/1/hero", json={"seat": 5}).status_code == 400


def test_a_line_fills_the_form(host):
    line = "4 players, straddle, I'm BTN with As2d3c4hKs: BTN raises, SB folds"
    form = host.post("/api/hands/entry/line", json={"line": line, "hand": TABLE}).json()
    assert (form["stakes"], form["straddle"], form["date"]) == ("20/40", True, "2026-03-06")
    step = host.post("/api/hands/entry", json=form).json()
    assert step["told"][1] == "You raise to 60"
    assert step["question"]["text"] == "What did the big blind do?"


def test_filters_choose_what_is_listed_summed_exported_and_deleted(host):
    upload(host, "".join(f"[{n}]\n{CASINO}venue = '{v}'\n" for n, v in enumerate("AAB")))
    assert host.get("/api/hands?table=A").json()["choices"]["table"] == ["A", "B"]
    assert host.get("/api/results?table=A&players=3").json()["total"]["hands"] == 2
    assert len(phh.loads(host.get("/api/hands.phhs?table=B").text)) == 1
    for bad in ("until=9999-12-31", "since=soon", f"players={2**70}"):
        assert host.get(f"/api/hands?{bad}").status_code in (400, 422)
    for doomed in ({}, {"total": 3}):
        assert host.post("/api/hands/delete?table=A", json=doomed).status_code == 400
    assert host.post("/api/hands/delete?table=A", json={"total": 2}).json() == {"deleted": 2}
    assert [row["place"] for row in host.get("/api/hands").json()["hands"]] == ["B"]


def test_a_damaged_hand_is_listed_as_such_and_can_be_deleted(app, host):
    upload(host, CASINO)
    app.state.hands.database.query("UPDATE hands SET phh = ''")
    assert "damaged" in host.get("/api/hands").json()["hands"][0]["damage"]
    assert host.get("/api/hands/1").status_code == 400
    assert host.delete("/api/hands/1").status_code == 200
