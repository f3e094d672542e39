"""A person keeps their seat and hands from device to device, and nobody else reaches them."""

import contextlib
import sqlite3
import time

import pytest
from fastapi.testclient import TestClient

from archie.web.app import create_app
from archie.web.visitors import LINK_MINUTES

STUDY = {"hands": ["AsKsQsJsTs", "2c3d4h5s7c"]}


@pytest.fixture
def device(app, host):
    """Makes another browser, with no cookies."""

    def make():
        client = TestClient(app, "http://localhost")
        client.portal = host.portal
        return client

    return make


def tell(client, table, *commands):
    """Send commands, and return the table as this client then sees it."""
    with client.websocket_connect(f"ws://{client.base_url.host}/api/tables/{table}/live") as socket:
        for command in (*commands, {"do": "ping"}):
            socket.send_json(command)
        while "pong" not in (message := socket.receive_json()):
            assert "error" not in message
            update = message
    return update


def deal(app, host, table):
    async def start():
        async with (await app.state.room.open(table)).changing() as stored:
            stored.paused = False
            stored.deal()

    host.portal.call(start)


def fold(table, *clients):
    """End a heads-up hand, and wait until it is stored."""
    for client in clients:
        if (update := tell(client, table))["you"]["own"]["turn"]:
            tell(
                client,
                table,
                {"do": "act", "decision": update["table"]["decision"], "move": "fold"},
            )
    while not tell(clients[-1], table)["you"]["last_hand"]:
        time.sleep(0.01)


def seat_bob(host, guest):
    table = host.post("/api/tables", json={}).json()["id"]
    tell(guest, table, {"do": "sit", "name": "Bob"})
    return table


def test_the_host_is_one_player_on_every_device(app, host, guest, device):
    table, phone = seat_bob(host, guest), device()
    deal(app, host, table)
    phone.get(f"/host/{app.state.passes.key}")
    assert tell(phone, table)["you"] == tell(host, table)["you"]


def test_a_seated_guest_who_opens_the_hosts_link_is_asked_first(app, host, guest):
    seat_bob(host, guest)
    link = f"/host/{app.state.passes.key}"
    assert "Go on as the host" in guest.get(link).text
    assert not guest.get("/api/me").json()["host"]
    guest.post(link)
    assert guest.get("/api/me").json()["host"]


def test_a_personal_link_brings_the_seat_and_the_hands_until_it_expires(
    app, host, guest, device, monkeypatch
):
    table, phone, late = seat_bob(host, guest), device(), device()
    deal(app, host, table)
    fold(table, host, guest)
    link = guest.post(f"/api/tables/{table}/personal-link", json={}).json()["link"]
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
    tables, phone = [seat_bob(host, guest) for _ in range(2)], device()
    for table in tables:
        deal(app, host, table)
        fold(table, host, guest)
    before = tell(host, table, {"do": "remove", "name": "Bob"})["table"]["nets"]
    phone.get(f"/t/{table}")
    ((code, _),) = tell(phone, table, {"do": "claim", "name": "bob"})["you"]["requests"]
    tell(host, table, {"do": "answer", "code": code, "yes": True})
    assert tell(phone, table, {"do": "sit", "name": "Bob"})["table"]["nets"] == before
    while phone.get("/api/hands").json()["total"] < 2:
        time.sleep(0.01)
    assert guest.get("/api/hands").json()["total"] == 0
    assert (tell(phone, tables[0])["you"]["chair"], tell(guest, tables[0])["you"]["chair"]) == (
        1,
        None,
    )


def test_a_guest_who_is_new_this_week_can_bring_last_weeks_hands(app, host, guest, device):
    last_week, phone = seat_bob(host, guest), device()
    deal(app, host, last_week)
    fold(last_week, host, guest)
    assert "nobody called Bob" in guest.post(f"/api/tables/{last_week}/earlier-hands").text
    phone.get(f"/t/{last_week}")
    table = seat_bob(host, phone)
    assert phone.post(f"/api/tables/{table}/earlier-hands").json().startswith("Home game on 2")
    ((code, _),) = tell(host, table)["you"]["requests"]
    assert phone.get("/api/hands").json()["total"] == 0
    tell(host, table, {"do": "answer", "code": code, "yes": True})
    while not phone.get("/api/hands").json()["total"]:
        time.sleep(0.01)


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

    table = seat_bob(host, guest)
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
        lobby = web.get("/api/tables").json()
        assert whole in [table["id"] for table in lobby["tables"]]
        assert "Torn" in str(lobby)
        assert "“Torn” is damaged" in web.get(f"/api/tables/{torn}/ledger").json()["detail"]
        assert web.get(f"/api/tables/{whole}/season").is_success
