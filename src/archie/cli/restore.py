"""`archie restore`."""

from pathlib import Path

from archie.cli.options import Data


def restore(file: Path, /, *, data: Data = None) -> None:
    """Bring a backup back, into a data folder that holds none of Archie's.

    Parameters
    ----------
    file
        What `archie backup` wrote.
    """
    from archie.history import data_folder
    from archie.room import backup

    folder = data or data_folder()
    backup.restore(file, folder)
    print(f"Restored to {folder}. Every link works as before, at the new server's address.")
