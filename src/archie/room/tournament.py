"""A one-table tournament: its levels, its places and its prizes."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass

from archie.errors import RulesError, whole
from archie.game.engine.pots import portion
from archie.game.engine.state import MAX_SEATS
from archie.game.rules import AMOUNTS, MAX_CHIPS, Rules
from archie.room.records import Player

MAX_MINUTES = 120
MAX_REBUY_LEVELS = 20

_RISES = (1, *(step << doublings for doublings in range(20) for step in (2, 3)))
"""Each level's stakes, as a multiple of the first: 1, 2, 3, 4, 6, 8, 12 and so on."""


@dataclass(frozen=True, slots=True)
class Tournament:
    minutes: float = 10
    """The length of a level."""
    rebuy_levels: int = 0
    """For how many levels a player with no chips may enter again."""
    entry: int = 1000
    """What an entry or a rebuy costs in the ledger, in hundredths."""
    payouts: tuple[int, ...] = ()
    """Percentages by place. With none, they suit the number of players."""

    def __post_init__(self) -> None:
        if not 0 < self.minutes <= MAX_MINUTES:
            raise RulesError(f"a level lasts up to {MAX_MINUTES} minutes, not {self.minutes:g}")
        whole("the number of levels with rebuys", self.rebuy_levels, 0, MAX_REBUY_LEVELS)
        shares = list(self.payouts or [100])
        is_falling = shares == sorted(shares, reverse=True) and shares[-1] > 0
        if sum(shares) != 100 or not is_falling or len(shares) > MAX_SEATS:
            raise RulesError(
                "payouts are percentages that add up to 100, largest first, such as 65/35"
            )

    def level(self, seconds: float) -> int:
        """Counted from 0, after so many seconds of play."""
        return int(seconds / 60 // self.minutes)

    def prizes(self, players: int, entries: int) -> list[int]:
        """In hundredths, for every place. Shares for places that nobody fills go to the others."""
        usual = (100,) if players < 4 else (65, 35) if players < 6 else (50, 30, 20)
        shares, pool = (self.payouts or usual)[:players], entries * self.entry
        lesser = [pool * share // sum(shares) for share in shares[1:]]
        return [pool - sum(lesser), *lesser, *[0] * (players - len(shares))]


@functools.lru_cache(maxsize=256)
def rules_at(first: Rules, level: int, *, heads_up: bool = False) -> Rules:
    """The cap lifts only when the tournament itself is `heads_up`."""
    amounts = {name: getattr(first, name) for name in AMOUNTS}
    rise = min(_RISES[min(level, len(_RISES) - 1)], MAX_CHIPS // max(amounts.values()))
    risen = {name: chips * rise for name, chips in amounts.items()}
    return first.replace(**risen, cap_lifts_heads_up=first.cap_lifts_heads_up and heads_up)


def places(players: Mapping[str, Player]) -> dict[str, int]:
    """Each player's place if play stopped now, from 1.

    Those still in rank by chips, and the others by who lasted longer. Of two who went out in one
    hand, the one who began it with more is ahead. Equals share the higher place.
    """
    merit = {key: (not p.out_at, p.out_at or (p.stack,)) for key, p in players.items()}
    return {key: 1 + sum(other > own for other in merit.values()) for key, own in merit.items()}


def winnings(place_of: Mapping[str, int], prizes: list[int]) -> dict[str, int]:
    """Players who tie divide the prizes of the places that they cover."""
    won = {}
    for key, place in place_of.items():
        tied = [other for other in place_of if place_of[other] == place]
        shared = sum(prizes[place - 1 :][: len(tied)])
        won[key] = portion(shared, len(tied), tied.index(key))
    return won


def ordinal(place: int) -> str:
    return f"{place}{({1: 'st', 2: 'nd', 3: 'rd'}).get(place, 'th')}"
