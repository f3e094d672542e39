"""What a host chooses when making a table."""

import unicodedata
from dataclasses import dataclass

from archie.errors import ArchieError, whole
from archie.game.engine.state import MAX_SEATS
from archie.game.rules import Rules

MAX_NAME = 20
MAX_TABLE_NAME = 40
MAX_STACK = 10**9
CLOCK_SECONDS = (1, 600)

_JOINERS = "\u200c\u200d"


class TableError(ArchieError):
    """Something that cannot be done at this table now."""


@dataclass(frozen=True, slots=True)
class Settings:
    name: str
    rules: Rules
    chairs: int
    stack: int
    """What a player buys in for, and rebuys up to."""
    clock: int | None = None
    """Seconds for each decision."""
    practice: bool = False
    """One player against bots, with no ledger worth keeping."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", tidy_name(self.name, MAX_TABLE_NAME))
        whole("the number of seats", self.chairs, 2, MAX_SEATS)
        whole("the buy-in", self.stack, self.rules.big_blind, MAX_STACK)
        if self.clock is not None:
            whole("the clock", self.clock, *CLOCK_SECONDS)


def usual_stack(rules: Rules) -> int:
    return 25 * rules.big_bet if rules.betting == "fixed-limit" else 100 * rules.big_blind


def tidy_name(text: str, most: int = MAX_NAME) -> str:
    """A name without stray spaces, or the invisible characters that could disguise it."""
    visible = (c for c in text if c.isprintable() or c.isspace() or c in _JOINERS)
    name = unicodedata.normalize("NFC", " ".join("".join(visible).split()))
    if not 0 < len(name.strip(_JOINERS + " ")) <= len(name) <= most:
        raise TableError(f"a name has 1 to {most} characters")
    return name


def same_name(one: str, other: str) -> bool:
    def plain(name: str) -> str:
        return "".join(c for c in unicodedata.normalize("NFKC", name) if c.isprintable()).casefold()

    return plain(one) == plain(other)
