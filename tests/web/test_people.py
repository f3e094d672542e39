"""A person keeps their seat and hands from device to device, and nobody else reaches them."""

import contextlib
import sqlite3
import time

import pytest
from fastapi.testclient import TestClient
from visiting import deal, fold, seat, tell

from archie.web.app import create_app
from archie.web.visitors import LINK_MINUTES

STUDY = {"hands": ["AsKsQsJsTs", "2c3d4h5s7c"]}


def claim(device, table, name):
    device.get(f"/t/{table}")
    return tell(device, table, {"do": "claim", "name": name})


def allow(host, table):
    ((code, _),) = tell(host, table)["you"]["requests"]
    return tell(host, table, {"do": "answer", "code": code, "yes": True})


def test_the_host_is_one_player_on_every_device(app, host, guest, device):
    table, phone = seat(host, guest), device()
    deal(app, host, table)
    phone.get(f"/host/{app.state.passes.key}")
    assert tell(phone, table)["you"] == tell(host, table)["you"]


def test_a_seated_guest_who_opens_the_hosts_link_is_asked_first(app, host, guest):
    seat(host, guest)
    link = f"/host/{app.state.passes.key}"
    assert "Go on as the host" in guest.get(link).text
    assert not guest.get("/api/me").json()["host"]
    guest.post(link)
    assert guest.get("/api/me").json()["host"]


def test_a_personal_link_brings_the_seat_and_the_hands_until_it_expires(
    app, host, guest, device, monkeypatch
):
    table, phone, late = seat(host, guest), device(), device()
    deal(app, host, table)
    fold(table, host, guest)
    link = guest.post("/api/me/link", json={"table": table}).json()["link"]
    path = link[link.index("/t/") :]
    phone.get(path)
    assert tell(phone, table)["you"] == tell(guest, table)["you"]
    assert (phone.get("/api/hands").json()["total"], phone.get("/api/me").json()["host"]) == (
        1,
        False,
    )
    assert late.get(path.replace("/me/", "/me/9")).status_code == 403
    later = time.time() + 60 * LINK_MINUTES + 1
    monkeypatch.setattr("archie.web.visitors.time.time", lambda: later)
    assert late.get(path).status_code == 403


def test_the_hosts_leave_moves_a_removed_player_and_all_her_nights(app, host, guest, device):
    tables, phone = [seat(host, guest) for _ in range(2)], device()
    for table in tables:
        deal(app, host, table)
        fold(table, host, guest)
    before = tell(host, table, {"do": "remove", "name": "Bob"})["table"]["nets"]
    assert claim(phone, table, "bob")["you"]["requests"][0][1] == "You have asked to be Bob."
    assert tell(host, table)["you"]["requests"][0][1] == (
        "Another device asks to be Bob, and to take the seat at Home game, "
        "the results of 1 night and all their stored hands."
    )
    allow(host, table)
    assert tell(phone, table, {"do": "sit", "name": "Bob"})["table"]["nets"] == before
    assert phone.get("/api/hands").json()["total"] == 2
    assert guest.get("/api/hands").json()["total"] == 0
    assert (tell(phone, tables[0])["you"]["chair"], tell(guest, tables[0])["you"]["chair"]) == (
        1,
        None,
    )


def test_a_namesake_in_another_group_gets_nothing_and_is_told_nothing(app, host, guest, device):
    first = seat(host, guest, "Sam", name="Secret", club=False)
    deal(app, host, first)
    second = seat(host, other_sam := device(), "Sam", club=False)
    assert "already plays at Home game" in claim(other_sam, second, "Sam")
    claim(phone := device(), second, "Sam")
    assert "Secret" not in str(allow(host, second))
    assert tell(phone, second)["you"]["chair"] == 1
    assert tell(phone, first)["you"] == {"host": False, "chair": None, "requests": []}
    assert len(tell(guest, first)["you"]["own"]["cards"]) == 5


def test_live_cards_move_only_at_their_own_table_once_their_device_has_gone(
    app, host, guest, device
):
    playing, quiet = seat(host, guest, name="Playing"), seat(host, guest, name="Quiet")
    deal(app, host, playing)
    claim(phone := device(), quiet, "Bob")
    assert "holds live cards at Playing" in allow(host, quiet)
    claim(phone, playing, "Bob")
    with guest.websocket_connect(f"ws://192.0.2.1/api/tables/{playing}/live") as socket:
        before = socket.receive_json()["you"]
        assert "try again in a moment" in allow(host, playing)
    assert before["requests"] == []
    assert "moves to another device" in str(allow(host, playing)["table"]["news"])
    assert tell(phone, playing)["you"] == before
    assert tell(guest, playing)["you"]["chair"] is None


def test_the_host_is_asked_again_if_more_would_move(host, guest, device):
    claim(device(), table := seat(host, guest), "Bob")
    seat(host, guest, name="Later")
    assert "read the request again" in allow(host, table)
    assert "the seat at Later" in tell(host, table)["you"]["requests"][0][1]


@pytest.mark.parametrize(
    ("name", "cause"), [("Host", "host's link"), ("Di", "nobody here"), ("Heron", "is a bot")]
)
def test_only_a_guest_or_a_member_can_be_asked_for(host, guest, name, cause):
    table = host.post("/api/tables", json={"bots": "caller"}).json()["id"]
    assert cause in claim(guest, table, name)


def test_deleting_the_key_changes_only_the_hosts_link(tmp_path):
    with TestClient(app := create_app(tmp_path), "http://localhost") as web:
        web.get(old_link := f"/host/{app.state.passes.key}")
        table, hosts_pass = web.post("/api/tables", json={}).json()["id"], dict(web.cookies)
        web.cookies.clear()
        web.get(f"/t/{table}")
        tell(web, table, {"do": "sit", "name": "Bob"})
    (tmp_path / "host.key").unlink()
    with TestClient(app := create_app(tmp_path), "http://localhost", cookies=web.cookies) as web:
        assert tell(web, table)["you"]["name"] == "Bob"
        web.cookies = hosts_pass
        assert (web.get("/api/me").status_code, web.get(old_link).status_code) == (403, 403)
        web.cookies.clear()
        web.get(f"/host/{app.state.passes.key}")
        assert tell(web, table)["you"]["name"] == "Host"


def test_guests_study_only_if_allowed_and_never_in_a_hand_with_people(app, host, guest):
    def may_study():
        status = guest.post("/api/study/referee", json=STUDY).status_code
        assert (guest.get("/api/me").json()["barred"] is None) == (status == 200)
        return status == 200

    table = seat(host, guest)
    assert not may_study()
    assert guest.post("/api/tables/guests-study", json={"on": True}).status_code == 403
    host.post("/api/tables/guests-study", json={"on": True})
    assert may_study()
    deal(app, host, table)
    assert (may_study(), guest.get("/api/charts").status_code) == (False, 403)
    fold(table, host, guest)
    assert may_study()


@pytest.mark.parametrize(
    "damage", ["substr(state, 1, 60)", """replace(state, '"moves":[]', '"moves":[7]')"""]
)
def test_a_damaged_table_is_named_and_the_rest_work(tmp_path, damage):
    with TestClient(app := create_app(tmp_path), "http://localhost") as web:
        web.get(f"/host/{app.state.passes.key}")
        forms = [{"name": name, "bots": "caller"} for name in ("Torn", "Whole")]
        torn, whole = (web.post("/api/tables", json=form).json()["id"] for form in forms)
        deal(app, web, torn)
    with contextlib.closing(sqlite3.connect(tmp_path / "tables.sqlite3")) as database, database:
        database.execute(f"UPDATE tables SET unfiled = 1, state = {damage} WHERE id = ?", [torn])
    with TestClient(create_app(tmp_path), "http://localhost", cookies=web.cookies) as web:
        assert web.get("/api/me").json()["barred"] is None
        lobby = web.get("/api/tables").json()
        assert whole in [table["id"] for table in lobby["tables"]]
        assert "Torn" in str(lobby)
        assert "“Torn” is damaged" in web.get(f"/api/tables/{torn}/ledger").json()["detail"]
        assert web.get(f"/api/tables/{whole}/season").is_success
