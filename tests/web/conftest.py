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
def stranger(app, host):
    """A client elsewhere, with no invitation."""
    client = TestClient(app, "http://192.0.2.1", client=("192.0.2.2", 1))
    # One event loop for every client, as in a real server.
    client.portal = host.portal
    return client


@pytest.fixture
def guest(host, stranger):
    """A client elsewhere that has opened an invitation. `guest.player` owns its hands."""
    stranger.table = host.post("/api/tables", json={}).json()["id"]
    stranger.get(f"/t/{stranger.table}")
    stranger.player = next(iter(stranger.cookies.values())).split(".")[1]
    return stranger
