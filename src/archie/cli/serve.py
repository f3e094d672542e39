"""`archie serve`."""

import threading
import webbrowser

from archie.cli.options import Data


def serve(
    *,
    host: str = "127.0.0.1",
    port: int | None = None,
    data: Data = None,
    browser: bool = True,
    public_url: str | None = None,
) -> None:
    """Open the card room in your browser."""
    from archie.history import data_folder
    from archie.web import server
    from archie.web.app import create_app

    app = create_app(data or data_folder(), public_url=public_url)
    listener = server.listen(host, port)
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
    print(f"Archie is at {address}", flush=True)
    if browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    server.run(app, listener)
