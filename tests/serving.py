"""A real `archie serve`, in a process of its own, on loopback."""

import contextlib
import json
import re
import sqlite3
import ssl
import subprocess
import sys
import time

import httpx
import thrift
from websockets.sync.client import connect

from archie.room.table import decode

PATIENCE = 300
"""Seconds to wait for a server, which may be compiling kernels on a busy machine."""

# Nothing here uses TLS, and loading certificates for each client is slow.
_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Server:
    def __init__(self, data, *flags, hasty=False):
        """A `hasty` one solves roughly, for tests that do not depend on what it advises."""
        self.program = [thrift.__file__, "hasty"] if hasty else [thrift.__file__]
        self.data, self.flags, self.port = data, [str(flag) for flag in flags], 0
        self.sockets = contextlib.ExitStack()

    def start(self):
        """Start, or after a kill start again on the same port."""
        command = [sys.executable, *self.program, "serve", "--no-browser", *self.flags]
        command += ["--data", str(self.data), "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        greeting = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert greeting, "the server did not start"
        self.url, self.port = greeting[0], int(greeting[1])
        self.hosts_link = self.url + re.search(r"/host/\S+", self.process.stdout.readline())[0]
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

    def __init__(self, server, table=None, link=None, cookie=None, **form):
        """With no `table`, this is the host, who makes one from `form`. It opens `link` first."""
        self.server, self.traffic = server, []
        self.http = httpx.Client(
            base_url=server.url, trust_env=False, timeout=PATIENCE, verify=_TLS
        )
        if cookie:
            self.http.cookies.set(*cookie.split("="), domain="127.0.0.1")
        if link or table is None:
            self.http.get(link or server.hosts_link)
        if table is None:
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
            self.seconds_left, self.countdown = message["seconds_left"], message["countdown"]
        return message

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline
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


def on_disk(browser):
    with contextlib.closing(sqlite3.connect(browser.server.data / "tables.sqlite3")) as database:
        rows = database.execute("SELECT state FROM tables WHERE id = ?", [browser.table_id])
        return decode(rows.fetchone()[0])


def join_the_club(host, browser, name):
    link = host.http.get("/api/club/invitation").json()["link"]
    arrival = {"invitation": link.rpartition("/")[2], "name": name}
    browser.http.post("/api/club/join", json=arrival).raise_for_status()


def by_personal_link(player):
    """The same person in another browser."""
    made = player.http.post("/api/me/link", json={"table": player.table_id})
    return Browser(player.server, player.table_id, link=made.json()["link"])


def by_hosts_leave(host, player, device):
    """`player`'s connection is lost, and the browser `device` takes over the seat."""
    name = player.you["name"]
    player.socket.close()
    device.send("claim", name=name)
    device.until(lambda: device.you["requests"])
    code, chair = device.you["requests"][0][0], player.you["chair"]
    host.until(lambda: code in dict(host.you["requests"]))
    host.until(lambda: host.table["scene"]["chairs"][chair]["status"] == "Offline")
    host.send("answer", code=code, yes=True)
    device.until(lambda: device.you.get("name") == name and not device.you["requests"])


def progress(browser):
    """The hand's number, and how many moves it has had."""
    return tuple(map(int, browser.table["decision"].split(".")))


def catch_up(*browsers):
    """Wait until all have the latest that any has."""
    latest = max(map(progress, browsers))
    for browser in browsers:
        browser.until(lambda browser=browser: progress(browser) >= latest)


def next_to_act(*browsers, or_none=False):
    """Wait for the turn of one of these players, and return that one: `or_none` at the end."""
    while True:
        catch_up(*browsers)
        if len(set(map(progress, browsers))) == 1:
            for browser in browsers:
                if browser.own.get("turn"):
                    return browser
            if or_none and browsers[0].table["ended"]:
                return None
            browsers[0].receive()


def seat_friends(server, member=None, **form):
    """Ann hosts, Bob sits down, and the game starts. He first joins the club as `member`."""
    ann = Browser(server, your_name="Ann", **form)
    bob = Browser(server, ann.table_id)
    if member:
        join_the_club(ann, bob, member)
    bob.send("sit", name="Bob")
    bob.until(lambda: bob.you["chair"] is not None)
    if form.get("seats", 2) > 2:
        ann.send("add_bots", level="caller")
    ann.send("paused", on=False)
    return ann, bob
