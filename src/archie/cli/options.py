"""Flags that several commands share.

A command declares them as `rules: RulesFlags = NO_FLAGS, json: Json = False`, and calls
`rules.load()`.
"""

import dataclasses
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, TypeAlias

from cyclopts import Group, Parameter

from archie.game.rules import Rules

Json: TypeAlias = Annotated[bool, Parameter(name="--json", negative=(), help="Print JSON.")]
Data: TypeAlias = Annotated[
    Path | None,
    Parameter(name="--data", help="The data folder. Otherwise ARCHIE_DATA, or your user folder."),
]


@Parameter(name="*", group=Group("House rules", sort_key=1))
@dataclass(frozen=True, kw_only=True)
class RulesFlags:
    rules: str | None = None
    """A preset (wsop, pagat, barge, 777) or a TOML file. The flags below change it. Default: wsop.
    """
    high_qualifier: str | None = None
    """The least high that plays: a pair (99), a better hand ("two pair", 777, flush) or none."""
    low_qualifier: str | None = None
    """The highest card that a low may hold, 5 to K, or none."""
    badugi_qualifier: str | None = None
    """The highest card of a badugi that takes a third share, 4 to K, or off."""
    nobody_qualifies: str | None = None
    """What becomes of a pot that nobody qualifies for: split, best-high or carry-over."""
    odd_chip: str | None = None
    """Who gets the odd chip between halves: high, or position (the worst)."""
    betting: str | None = None
    """fixed-limit, pot-limit or no-limit."""
    cap: str | None = None
    """Bets in a fixed-limit round, the blind included, or none."""
    cap_lifts_heads_up: bool | None = None
    """Whether a round that starts with two live players has no cap."""
    limping: bool | None = None
    """Whether the first player in may just call the big blind."""
    stakes: str | None = None
    """The small and big bet, such as 20/40 or 0.25/0.50. In pot limit and no limit, the blinds."""
    ante: str | None = None
    """What every player pays before the blinds."""
    big_blind_ante: str | None = None
    """What the big blind pays for the whole table."""
    small_blind: str | None = None
    """The small blind."""
    big_blind: str | None = None
    """The big blind, and the least bet in pot limit and no limit. With an ante it may be 0."""
    small_bet: str | None = None
    """The fixed-limit bet in the first two rounds."""
    big_bet: str | None = None
    """The fixed-limit bet in the last two rounds."""
    ante_trimming: bool | None = None
    """Whether a player who is all-in for part of the ante wins only as much of each other ante."""
    decimals: int | None = None
    """2 to count in cents, which any amount with cents does too."""

    def load(self) -> Rules:
        """The rules that these flags describe."""
        given = {name: v for name, v in dataclasses.asdict(self).items() if v is not None}
        return Rules.load(given.pop("rules", "wsop")).amended(given)


NO_FLAGS = RulesFlags()
