"""A real `archie serve`, in a process of its own, on loopback."""

import contextlib
import json
import re
import ssl
import subprocess
import sys

import httpx
from websockets.sync.client import connect

PATIENCE = 300
"""Seconds to wait for a server, which may be compiling kernels on a busy machine."""

# Nothing here uses TLS, and loading certificates for each client is slow.
_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Server:
    def __init__(self, data, *flags):
        self.data, self.flags, self.port = data, [str(flag) for flag in flags], 0
        self.sockets = contextlib.ExitStack()

    def start(self):
        """Start, or after a kill start again on the same port."""
        command = [sys.executable, "-m", "archie", "serve", "--no-browser", *self.flags]
        command += ["--data", str(self.data), "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        greeting = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert greeting, "the server did not start"
        self.url, self.port = greeting[0], int(greeting[1])
        httpx.get(f"{self.url}/api/me", timeout=PATIENCE, trust_env=False, verify=_TLS)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()
        self.sockets.close()


class Browser:
    """A browser at one table of a running server, without the page. It records all it is sent."""

    def __init__(self, server, table=None, **form):
        """With no `table`, this is the host, who makes one from `form`."""
        self.server, self.traffic = server, []
        self.http = httpx.Client(
            base_url=server.url, trust_env=False, timeout=PATIENCE, verify=_TLS
        )
        if table is None:
            self.http.get("/")
            table = self.http.post("/api/tables", json=form).raise_for_status().json()["id"]
        self.table_id = table
        self.http.get(f"/t/{table}")
        self.connect()

    def connect(self):
        cookie = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        url = f"ws://127.0.0.1:{self.server.port}/api/tables/{self.table_id}/live"
        opening = connect(
            url,
            additional_headers={"Cookie": cookie},
            proxy=None,
            max_queue=None,
            open_timeout=PATIENCE,
            ping_interval=None,
        )
        self.socket = self.server.sockets.enter_context(opening)
        self.receive()

    def receive(self):
        self.traffic.append(self.socket.recv(timeout=PATIENCE))
        message = json.loads(self.traffic[-1])
        if "table" in message:
            self.table, self.you = message["table"], message["you"]
            self.seconds_left = message["seconds_left"]
        return message

    def until(self, condition):
        while not condition():
            assert "error" not in (message := self.receive()), message

    def send(self, do, **fields):
        self.socket.send(json.dumps({"do": do, **fields}))

    def refusal(self):
        while "error" not in (message := self.receive()):
            pass
        return message["error"]

    def get(self, name):
        return self.http.get(f"/api/tables/{self.table_id}/{name}")

    @property
    def own(self):
        return self.you.get("own") or {}

    def act(self, move):
        """Move, and wait until that is acknowledged."""
        decision = self.table["decision"]
        self.send("act", decision=decision, move=move)
        self.until(lambda: self.table["decision"] != decision)


def progress(browser):
    """The hand's number, and how many moves it has had."""
    return tuple(map(int, browser.table["decision"].split(".")))


def catch_up(*browsers):
    """Wait until all have the latest that any has."""
    latest = max(map(progress, browsers))
    for browser in browsers:
        browser.until(lambda browser=browser: progress(browser) >= latest)


def next_to_act(*browsers):
    """Wait for the turn of one of these players, and return that one."""
    while True:
        catch_up(*browsers)
        if len(set(map(progress, browsers))) == 1:
            for browser in browsers:
                if browser.own.get("turn"):
                    return browser
            browsers[0].receive()


def seat_friends(server, **form):
    """Ann hosts, Bob joins, and the game starts."""
    ann = Browser(server, your_name="Ann", **form)
    bob = Browser(server, ann.table_id)
    bob.send("sit", name="Bob")
    bob.until(lambda: bob.you["chair"] is not None)
    if form.get("seats", 2) > 2:
        ann.send("add_bots", level="caller")
    ann.send("paused", on=False)
    return ann, bob
