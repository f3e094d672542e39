"""Hand histories: recording, replaying, PHH files and the store."""

from archie.history.database import StorageError, data_folder
from archie.history.notation import HistoryError
from archie.history.record import Decision, HandHistory
from archie.history.replay import Replay
from archie.history.rows import DamagedHandError, Mistake
from archie.history.selection import LOCAL, Filter
from archie.history.store import HandStore, StoredHand, UnknownHandError

__all__ = [
    "LOCAL",
    "DamagedHandError",
    "Decision",
    "Filter",
    "HandHistory",
    "HandStore",
    "HistoryError",
    "Mistake",
    "Replay",
    "StorageError",
    "StoredHand",
    "UnknownHandError",
    "data_folder",
]
