"""How a hand starts: the stacks, and the bets that are forced before any card is dealt."""

import functools
from typing import NamedTuple

import numpy as np

from archie.errors import RulesError
from archie.game import events
from archie.game.engine import state, steps, turns
from archie.game.rules import Rules

_NO_STRADDLE = (
    "a straddle needs blinds and three players; it comes from a seat after the big blind, "
    "is bigger than the blind or straddle before it, and is posted in full"
)


class Opening(NamedTuple):
    """The fields are `Deal`'s arguments, so `Deal(**opening._asdict())` deals a hand like it."""

    rules: Rules
    stacks: tuple[int, ...]
    """Before the antes and blinds."""
    dead_small_blind: bool = False
    posters: tuple[int, ...] = ()
    carried_in: int = 0
    straddle: bool | tuple[int, ...] = False
    """True for the usual one, or any straddles as chips by seat."""

    @property
    def blind_seats(self) -> tuple[int | None, int | None]:
        """Who posts the small blind and who the big blind. None is nobody."""
        if not self.rules.big_blind:
            return None, None
        small, big = turns.blind_seats(len(self.stacks), self.dead_small_blind)
        return None if small == state.NOBODY else small, big

    @property
    def may_straddle(self) -> int | None:
        """The seat after the big blind, unless it is heads-up or short of a full straddle."""
        _, big = self.blind_seats
        if big is None or len(self.stacks) == 2:
            return None
        covers = self.stacks[big + 1] >= self.rules.ante + 2 * self.rules.big_blind
        return big + 1 if covers else None

    @property
    def straddles(self) -> tuple[int, ...]:
        """Each seat's straddle in chips, checked."""
        seats, rules = range(len(self.stacks)), self.rules
        if not self.straddle:
            return (0,) * len(seats)
        if self.straddle is True:
            chips = tuple(2 * rules.big_blind * (seat == self.may_straddle) for seat in seats)
        else:
            chips = self.straddle
        _, big = self.blind_seats
        if big is None or len(seats) == 2 or len(chips) != len(seats) or not any(chips):
            raise RulesError(_NO_STRADDLE)
        last = rules.big_blind
        for seat in filter(chips.__getitem__, seats):
            if seat <= big or not last < chips[seat] <= self.stacks[seat] - rules.ante:
                raise RulesError(_NO_STRADDLE)
            last = chips[seat]
        return chips

    def table(self) -> state.Boxed:
        """A fresh record for the engine, with the forced bets made, at the first decision."""
        return self.post()[0]

    def post(self) -> tuple[state.Boxed, steps.Fields, list[events.Event]]:
        """`table`, with the first decision and the forced bets as events."""
        table, turn, posts = _posted(self)
        return np.ndarray((), state.PUBLIC, bytearray(table)), turn, list(posts)

    def _posts(self, paid: list[int]) -> list[events.Event]:
        posts: list[events.Event] = []
        small, big = self.blind_seats
        if self.rules.ante or self.rules.big_blind_ante:
            for seat, chips in enumerate(paid):
                if ante := min(chips, self.rules.ante + self.rules.big_blind_ante * (seat == big)):
                    posts.append(events.posted(seat, "ante", ante))
                    paid[seat] -= ante
        blinds = {small: "small blind", big: "big blind"} | dict.fromkeys(self.posters, "big blind")
        if self.straddle:
            blinds |= {seat: "straddle" for seat, chips in enumerate(self.straddles) if chips}
        for poster, kind in blinds.items():
            if poster is not None and paid[poster]:
                posts.append(events.posted(poster, kind, paid[poster]))
        return posts


@functools.lru_cache(maxsize=256)
def _posted(opening: Opening) -> tuple[bytes, steps.Fields, list[events.Event]]:
    """Cached, because matches, training and `undo` open the same way again and again."""
    table = state.new_table(opening.rules, opening.stacks)
    table["carried_in"] = opening.carried_in
    paid = np.array(opening.straddles, np.int64)
    posters = sum(1 << seat for seat in opening.posters)
    turn = steps.post_blinds(table, opening.dead_small_blind, posters, paid)
    return table.tobytes(), turn, opening._posts(paid.tolist())
