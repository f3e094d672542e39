import pytest
from fastapi.testclient import TestClient

from archie.web.app import create_app


@pytest.fixture
def app(tmp_path):
    return create_app(tmp_path)


@pytest.fixture
def host(app):
    """A client that has opened the host's link."""
    with TestClient(app, "http://127.0.0.1", client=("127.0.0.1", 1)) as client:
        client.get(f"/host/{app.state.passes.key}")
        yield client


@pytest.fixture
def device(app, host):
    """Makes a client elsewhere, with no cookies."""

    def make():
        client = TestClient(app, "http://192.0.2.1", client=("192.0.2.2", 1))
        # One event loop for every client, as in a real server.
        client.portal = host.portal
        return client

    return make


@pytest.fixture
def stranger(device):
    return device()


@pytest.fixture
def member(host, device):
    """Makes a client that has joined the club under a name. Its `player` owns its hands."""

    def join(name, client=None):
        client, link = client or device(), host.get("/api/club/invitation").json()["link"]
        client.get(link[link.index("/join/") :])
        arrival = {"invitation": link.rpartition("/")[2], "name": name}
        client.post("/api/club/join", json=arrival).raise_for_status()
        client.player = next(iter(client.cookies.values())).split(".")[1]
        return client

    return join


@pytest.fixture
def guest(host, stranger):
    """A client elsewhere that has opened an invitation. `guest.player` owns its hands."""
    stranger.table = host.post("/api/tables", json={}).json()["id"]
    stranger.get(f"/t/{stranger.table}")
    stranger.player = next(iter(stranger.cookies.values())).split(".")[1]
    return stranger
