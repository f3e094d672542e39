"""`archie serve`."""

import threading
import webbrowser
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from archie.cli.options import Data
from archie.errors import ArchieError

if TYPE_CHECKING:
    from archie.room.opponents import CustomBots

_SLOWEST_PACE = 10


def serve(
    *,
    host: str = "127.0.0.1",
    port: int | None = None,
    data: Data = None,
    browser: bool = True,
    public_url: str | None = None,
    bot: Annotated[tuple[str, ...], Parameter(show_default=False)] = (),
    pace: float = 1,
) -> None:
    """Open the card room in your browser.

    Parameters
    ----------
    host
        The address to listen on. 0.0.0.0 lets friends on your network in.
    port
        Otherwise 8000, or the next one that is free.
    browser
        Whether to open the host's link in your browser.
    public_url
        The address for invitations, behind a reverse proxy: https://poker.example.org.
    bot
        A bot of your own to offer for seats, such as mybot.py:MyBot. May be repeated.
    pace
        Scales the pauses of bots and between hands: 0.5 is twice as quick.
    """
    from archie.history import data_folder
    from archie.web import server
    from archie.web.app import create_app
    from archie.web.guard import is_loopback

    if not 0 <= pace <= _SLOWEST_PACE:
        raise ArchieError(f"the pace is from 0 to {_SLOWEST_PACE}, not {pace:g}")
    folder = data or data_folder()
    app = create_app(folder, public_url=public_url, custom_bots=_own_bots(bot), pace=pace)
    listener = server.listen(host, port)
    host, port = listener.getsockname()[:2]

    def address(name: str) -> str:
        return f"http://{f'[{name}]' if ':' in name else name}:{port}"

    own = server.OWN_ADDRESS.get(host, host)
    if not public_url and not is_loopback(host):
        app.state.invitations = address(
            server.network_address() if host in server.OWN_ADDRESS else host
        )
    outside, sign_in = app.state.invitations, f"/host/{app.state.passes.key}"
    lines = [
        f"Archie is at {address(own)}/ (Ctrl-C stops it; tables are kept in {folder})",
        f"The host's link, for you alone: {outside or address(own)}{sign_in}",
    ]
    if outside:
        lines.append(f"Invitations use {outside}")
    print("\n".join(lines), flush=True)
    if browser:
        threading.Thread(target=webbrowser.open, args=[address(own) + sign_in], daemon=True).start()
    server.run(app, listener)


def _own_bots(places: Sequence[str]) -> "CustomBots":
    from archie.bots import LEVELS, STYLES, custom
    from archie.room.floor import HOME_GAME

    found = {}
    for kind in map(custom.find, places):
        if kind.name in found or kind.name in (*LEVELS, *STYLES, HOME_GAME):
            raise ArchieError(f"two bots are called {kind.name}: rename one of the classes")
        found[kind.name] = kind
    return found
