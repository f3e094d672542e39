"""Table talk."""

import time
from typing import NamedTuple

from archie.room.settings import TableError, tidy_text

MAX_LENGTH = 200
KEPT = 20
BURST, BURST_SECONDS = 5, 10


class Remark(NamedTuple):
    name: str
    text: str
    time: float


def say(chat: list[Remark], name: str, text: str) -> None:
    now, text = time.time(), tidy_text(text, "a message", MAX_LENGTH)
    if sum(said.name == name and abs(now - said.time) < BURST_SECONDS for said in chat) >= BURST:
        raise TableError(f"not so fast: chat takes {BURST} messages in {BURST_SECONDS} seconds")
    chat.append(Remark(name, text, now))
    del chat[:-KEPT]
