"""`archie backup`."""

import datetime
from pathlib import Path

from archie.cli.options import Data


def backup(file: Path | None = None, /, *, data: Data = None) -> None:
    """Write the club, tables, hands, drills and keys to one file. The server may be running.

    Parameters
    ----------
    file
        The file to write, or a folder for it. Otherwise it is named by the time, and put here.
    """
    from archie.history import data_folder
    from archie.room.backup import back_up

    file = file or Path()
    if file.is_dir():
        file /= f"archie-{datetime.datetime.now():%Y-%m-%d-%H%M%S}.zip"
    back_up(data or data_folder(), file)
    print(f"Wrote {file}. Keep it private: it holds the keys, and everyone's cards.")
