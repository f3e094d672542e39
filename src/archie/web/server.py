"""Listen on a socket and run the application."""

import asyncio
import contextlib
import errno
import gc
import signal
import socket
import sys

import psutil
import uvicorn
from fastapi import FastAPI

from archie.errors import ArchieError
from archie.review import heap
from archie.web.guard import is_loopback

MAX_MESSAGE = 2048
USUAL_PORT = 8000
OWN_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
"""Where this machine reaches a server that listens on every address."""


def listen(host: str, port: int | None) -> socket.socket:
    """With no `port`, the first free one from the usual port up."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    takes_both = host == "::" and socket.has_dualstack_ipv6()
    for attempt in range(USUAL_PORT, USUAL_PORT + 20) if port is None else (port,):
        try:
            # Windows and macOS would let another program keep this address, and the host's link.
            if host in OWN_ADDRESS:
                socket.create_server((OWN_ADDRESS[host], attempt), family=family).close()
            listener = socket.create_server(
                (host, attempt), family=family, backlog=2048, dualstack_ipv6=takes_both
            )
        except (OSError, OverflowError) as error:
            is_busy = getattr(error, "errno", None) == errno.EADDRINUSE
            reason = "another program is using it" if is_busy else getattr(error, "strerror", error)
        else:
            # Connections inherit this. Without it, a small update can wait 40 ms for an ACK.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise ArchieError(f"cannot listen on {host} port {attempt} ({reason}); try --host or --port")


def network_address() -> str:
    """This machine's likeliest address on a home network."""
    working = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    addresses = [
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET
    ]
    # Home routers hand out the first two. The others are more often containers and VPNs.
    order = ("192.168.", "10.", "172.", "")
    found = (a for start in order for a in addresses if a.startswith(start) and not is_loopback(a))
    return next(found, socket.gethostname())


def run(app: FastAPI, listener: socket.socket) -> None:
    """Serve until interrupted."""
    heap.share_between_threads()
    # The tables wait this long for the GIL each time that a worker thread is running Python.
    sys.setswitchinterval(0.0005)
    # They also wait while garbage is collected, so keep each sweep small: new objects are swept
    # often, old ones seldom, and Numba's, once frozen, never.
    gc.set_threshold(200, 2, 2000)
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=MAX_MESSAGE,
        ws_per_message_deflate=False,
        ws_ping_interval=10,
        ws_ping_timeout=10,
        timeout_graceful_shutdown=3,
    )

    async def serve() -> None:
        app.state.room.warm_up().add_done_callback(lambda _: gc.freeze())
        await uvicorn.Server(config).serve([listener])

    # Closing the terminal stops the server as Ctrl-C does, so that its files are left whole.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    # Under Windows's usual loop, one dropped connection can close the listening socket for good.
    runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
    with contextlib.suppress(KeyboardInterrupt), runner:
        runner.run(serve())
