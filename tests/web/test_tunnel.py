"""Friends who arrive through a tunnel: a proxy on loopback, of which Archie was told nothing."""

import contextlib
import json
import re
import socket
import socketserver
import threading

import httpx
from serving import PATIENCE, Browser, Server
from websockets.sync.client import connect

NAME = "some-words.tunnel.example"
FORWARDED = f"Host: {NAME}\r\nX-Forwarded-Proto: https\r\nX-Forwarded-For: 192.0.2.7\r\n".encode()


def copy(source, sink):
    with contextlib.suppress(OSError):
        while data := source(65536):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)


class Relay(socketserver.StreamRequestHandler):
    """One request or WebSocket, passed on with the headers that a tunnel sets."""

    def handle(self):
        head = b"".join(iter(self.rfile.readline, b"\r\n"))
        with socket.create_connection(("127.0.0.1", self.server.target)) as origin:
            origin.sendall(re.sub(rb"(?mi)^host: .*\n", FORWARDED, head) + b"\r\n")
            threading.Thread(target=copy, args=(self.rfile.read1, origin), daemon=True).start()
            copy(origin.recv, self.connection)


@contextlib.contextmanager
def tunnel_to(server):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        proxy.target, proxy.daemon_threads = server.port, True
        threading.Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        yield f"127.0.0.1:{proxy.server_address[1]}"
        proxy.shutdown()


def test_a_friend_plays_through_a_tunnel_and_is_never_the_host(tmp_path):
    with Server(tmp_path, "--pace", 0) as server, tunnel_to(server) as address:
        ann = Browser(server, seats=2)
        headers = {"Origin": f"https://{NAME}"}

        def get(path):
            url = f"http://{address}{path}"
            return httpx.get(url, headers=headers, trust_env=False, timeout=PATIENCE)

        assert "set-cookie" not in get("/").headers
        assert get("/api/me").status_code == 403
        link = ann.get(f"invitation?address={NAME}").json()["link"]
        cookie = get(link.removeprefix(f"https://{NAME}")).headers["set-cookie"]
        headers["Cookie"] = cookie.partition(";")[0]
        assert ("Secure" in cookie, get("/api/tables").status_code) == (True, 403)
        assert get(f"/api/tables/{ann.table_id}/invitation").json()["link"] == link

        live = f"ws://{address}/api/tables/{ann.table_id}/live"
        with connect(live, additional_headers=headers, proxy=None) as bob:
            bob.send('{"do": "sit", "name": "Bob"}')
            ann.until(lambda: "Bob" in ann.table["nets"])
            ann.send("paused", on=False)
            while not (you := json.loads(bob.recv(PATIENCE))["you"]).get("own"):
                pass
        assert (you["host"], len(you["own"]["cards"])) == (False, 5)
