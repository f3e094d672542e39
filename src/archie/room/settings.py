"""What a host chooses when making a table."""

import unicodedata
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from pydantic import BaseModel, ConfigDict

from archie.errors import ArchieError, whole
from archie.game.amounts import decimals_for
from archie.game.engine.state import MAX_SEATS
from archie.game.rules import AMOUNTS, Rules
from archie.room.tournament import Tournament

MAX_NAME = 20
MAX_TITLE = 40
MAX_STACK = 10**9
MAX_SECONDS = 600
USUAL_SEASON = "Home games"
THE_HOST, THE_POT = "The host", "The pot"

_RESERVED = (THE_HOST, THE_POT, "The bank", "You")
_JOINERS = "\u200c\u200d"

Amount: TypeAlias = str | int | float
"""As a player would write it, so 20 and "20.00" are the same."""


class TableError(ArchieError):
    """Something that cannot be done at this table now."""


class Terms(NamedTuple):
    """The settings that are counted in chips, and so change together."""

    rules: Rules
    stack: int
    buy_ins: tuple[int, int] | None

    @property
    def buy_in_range(self) -> tuple[int, int]:
        return self.buy_ins or (self.stack, self.stack)


@dataclass(frozen=True, slots=True)
class Settings:
    name: str
    rules: Rules
    """In a tournament, those of the first level."""
    chairs: int
    stack: int
    """What a player buys in for, and tops up to, unless they choose."""
    clock: int | None = None
    """Seconds for each decision."""
    practice: bool = False
    """One player against bots, with no ledger worth keeping."""
    buy_ins: tuple[int, int] | None = None
    """The least and most that a player may choose."""
    bank: int | None = None
    """Each player's spare seconds. None is as many as the clock has."""
    tournament: Tournament | None = None
    season: str = USUAL_SEASON

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", tidy_text(self.name, "a table's name", MAX_TITLE))
        object.__setattr__(self, "season", tidy_text(self.season, "a season's name", MAX_TITLE))
        whole("the number of seats", self.chairs, 2, MAX_SEATS)
        if self.clock is not None:
            whole("the clock", self.clock, 1, MAX_SECONDS)
        if self.bank is not None:
            whole("the time bank", self.bank, 0, MAX_SECONDS)
        least, most = self.terms.buy_in_range
        _require_between("the buy-in", self.stack, self.rules.unit, MAX_STACK, self.rules)
        _require_between("the least buy-in", least, self.rules.unit, self.stack, self.rules)
        _require_between("the greatest buy-in", most, self.stack, MAX_STACK, self.rules)
        if self.tournament and least < most:
            raise TableError("in a tournament everyone starts with the same chips")

    @property
    def terms(self) -> Terms:
        return Terms(self.rules, self.stack, self.buy_ins)

    def buy_in(self, chosen: Amount | None) -> int:
        """The chips that a player may have after buying."""
        chips = self.stack if chosen is None else self.rules.parse(chosen, "the buy-in")
        _require_between("the buy-in", chips, *self.terms.buy_in_range, self.rules)
        return chips


class TypedTerms(BaseModel):
    """`Terms` as the host writes them."""

    model_config = ConfigDict(extra="forbid")

    rules: dict[str, Any] = {}
    stakes: str | None = None
    stack: Amount | None = None
    min_stack: Amount | None = None
    max_stack: Amount | None = None

    def read(self, now: Terms | None = None) -> Terms:
        """What is left out stays as it is `now`. A buy-in that is blank suits the stakes."""
        current = now.rules if now else Rules()
        typed = self.model_dump(include={"stack", "min_stack", "max_stack"})
        if now:
            amounts = (now.stack, *(now.buy_ins or ()))
            kept = dict(zip(typed, map(current.format, amounts), strict=False))
            typed |= {name: kept[name] for name in kept.keys() - self.model_fields_set}
        fields = ({"stakes": self.stakes} if self.stakes else {}) | self.rules
        if current.decimals or decimals_for(*typed.values()):
            fields["decimals"] = 2
        if "preset" in fields and "stakes" not in fields:
            fields = {name: current.format(getattr(current, name)) for name in AMOUNTS} | fields
        rules = Rules.from_dict(fields) if "preset" in fields else current.amended(fields)

        def chips(field: str, name: str) -> int | None:
            return None if typed[field] in (None, "") else rules.parse(typed[field], name, 1)

        least = chips("min_stack", "the least buy-in")
        most = chips("max_stack", "the greatest buy-in")
        stack = chips("stack", "the buy-in")
        if not stack or "stack" not in self.model_fields_set:
            stack = min(max(stack or usual_stack(rules), least or 0), most or MAX_STACK)
        return Terms(rules, stack, (least or stack, most or stack) if least or most else None)


def usual_stack(rules: Rules) -> int:
    return 25 * rules.big_bet if rules.betting == "fixed-limit" else 100 * rules.unit


def tidy_text(text: str, what: str = "a name", most: int = MAX_NAME) -> str:
    """Text without stray spaces, or the invisible characters that could disguise it."""
    visible = (c for c in text if c.isprintable() or c.isspace() or c in _JOINERS)
    tidy = unicodedata.normalize("NFC", " ".join("".join(visible).split()))
    if not 0 < len(tidy.strip(_JOINERS + " ")) <= len(tidy) <= most:
        raise TableError(f"{what} has 1 to {most} characters")
    return tidy


def guest_name(typed: str) -> str:
    """A name that cannot pass for the table's own voice."""
    name = tidy_text(typed)
    if plain_name(name) in map(plain_name, _RESERVED):
        raise TableError(f"“{name}” means something else at a table: choose another name")
    return name


def plain_name(name: str) -> str:
    """The same for names that a reader would take for each other."""
    return "".join(c for c in unicodedata.normalize("NFKC", name) if c.isprintable()).casefold()


def _require_between(name: str, chips: int, least: int, most: int, rules: Rules) -> None:
    if not least <= chips <= most:
        allowed = f"from {rules.format(least)} to " * (least != most) + rules.format(most)
        raise TableError(f"{name} must be {allowed}, not {rules.format(chips)}")
