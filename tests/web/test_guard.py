import socket
import sqlite3

import pytest
from fastapi.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from archie.errors import ArchieError
from archie.web.app import create_app
from archie.web.server import listen


def test_a_guest_reaches_only_their_table(guest, host):
    assert guest.get("/api/me").json()["host"] is False
    assert guest.get(f"/api/tables/{guest.table}/ledger").status_code == 200
    assert guest.get("/api/tables/unknown/ledger").status_code == 404
    assert guest.post("/api/tables", json={}).status_code == 403
    assert (guest.get("/api/tables").status_code, host.get("/api/tables").status_code) == (403, 200)


def test_a_stranger_reaches_nothing(stranger):
    assert stranger.get("/t/unknown").status_code == 404
    assert stranger.get("/host/unknown").status_code == 403
    stranger.get("/")
    assert not stranger.cookies
    for url in ("/api/me", "/api/hands/1", "/api/results", "/api/tables"):
        assert stranger.get(url).status_code == 403


def test_an_edited_pass_is_no_pass(guest):
    ((name, value),) = guest.cookies.items()
    guest.cookies.clear()
    headers = {"Cookie": f"{name}={value.replace('guest', 'host')}"}
    assert guest.get("/api/me", headers=headers).status_code == 403


def test_being_on_the_hosts_machine_grants_nothing(host):
    table = host.post("/api/tables", json={}).json()["id"]
    host.cookies.clear()
    host.get("/")
    assert host.get("/api/me").status_code == 403
    host.get(f"/t/{table}")
    host.get("/")
    assert host.get("/api/me").json()["host"] is False


@pytest.mark.parametrize("path", ["/host/wrong", "/t/wrong", "/t/wrong/me/1-guest.a.b", "/wrong"])
def test_a_wrong_link_gets_a_page(stranger, path):
    answer = stranger.get(path)
    assert (answer.is_client_error, "<h1>Archie</h1>" in answer.text) == (True, True)


@pytest.mark.parametrize("name", ["example.org", "127.0.0.1.example.org", "[", ""])
def test_an_unknown_host_name_is_refused(host, name):
    assert host.get("/api/me", headers={"Host": name}).status_code == 400


@pytest.mark.parametrize("origin", ["https://example.org", "http://127.0.0.1:9", "null"])
def test_another_site_is_refused(host, origin):
    table, headers = host.post("/api/tables", json={}).json()["id"], {"Origin": origin}
    assert host.post("/api/tables", json={}, headers=headers).status_code == 403
    url = f"ws://127.0.0.1/api/tables/{table}/live"
    with pytest.raises(WebSocketDisconnect), host.websocket_connect(url, headers=headers):
        pass


def test_behind_a_proxy_only_the_hosts_link_makes_a_host(tmp_path):
    app = create_app(tmp_path, public_url="https://Poker.example.org/")
    headers = {"X-Forwarded-Proto": "https", "Origin": "https://poker.example.org"}
    with TestClient(
        app, "https://poker.example.org", headers=headers, client=("127.0.0.1", 1)
    ) as web:
        assert web.get("/api/me", headers={"Host": "127.0.0.1"}).status_code == 403
        signed_in = web.get(f"/host/{app.state.passes.key}", follow_redirects=False)
        assert {"HttpOnly", "Secure"} <= set(signed_in.headers["set-cookie"].split("; "))
        table = web.post("/api/tables", json={}).json()["id"]
        link = web.get(f"/api/tables/{table}/invitation").json()["link"]
        assert link == f"https://poker.example.org/t/{table}"


def test_a_request_in_chunks_is_served_and_counted(host, guest):
    def chunks(size):
        yield b'{"name": "'
        yield from [b"x" * 1000] * size
        yield b'Friday"}'

    headers = {"Content-Type": "application/json"}
    assert host.post("/api/tables", content=chunks(0), headers=headers).is_success
    assert guest.post("/api/me/link", content=chunks(70), headers=headers).status_code == 413


def test_a_guests_request_has_a_size_limit(guest):
    url = f"/api/tables/{guest.table}/hint"
    assert guest.post(url, json={"decision": "1" * 70_000}).status_code == 413


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"seats": 8}, "seats must be a whole number from 2 to 7"),
        ({"stack": 3}, "buy-in"),
        ({"clock": 0}, "clock"),
        ({"stakes": "big"}, "such as 20/40"),
        ({"rules": {"capp": 3}}, "did you mean cap"),
        ({"bots": "mybot.py:MyBot"}, "is not a bot"),
        ({"your_name": " "}, "1 to 20 characters"),
        ({"seats": "six"}, "seats:"),
        ({"stack": 100, "min_stack": 200}, "least buy-in must be from 10 to 100"),
        ({"stack": "1.005"}, "buy-in"),
        ({"tournament": {"payouts": "60/30"}}, "add up to 100"),
        ({"tournament": {"minutes": 0}}, "a level lasts"),
    ],
)
def test_a_bad_table_is_refused_by_name(host, form, cause):
    assert cause in host.post("/api/tables", json=form).json()["detail"]
    assert host.get("/api/tables").json()["tables"] == []


def test_open_tables_have_a_limit(host, monkeypatch):
    monkeypatch.setattr("archie.room.room.MAX_TABLES", 1)
    assert [host.post("/api/tables", json={}).status_code for _ in range(2)] == [200, 400]


def test_tables_from_a_newer_version_are_left_alone(tmp_path):
    sqlite3.connect(tmp_path / "tables.sqlite3").execute(
        "PRAGMA user_version = 99"
    ).connection.close()
    with pytest.raises(ArchieError, match="newer Archie"):
        create_app(tmp_path)


def test_every_address_is_refused_beside_a_program_on_this_machines_own():
    with listen("127.0.0.1", 0) as other, pytest.raises(ArchieError, match="another program"):
        listen("0.0.0.0", other.getsockname()[1])


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6")
def test_listening_on_every_ipv6_address_takes_ipv4_too():
    with listen("::", 0) as listener:
        assert not listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY)
