"""How a hand starts: the stacks, and the bets that are forced before any card is dealt."""

from typing import NamedTuple

import numpy as np

from archie.errors import RulesError
from archie.game import events
from archie.game.engine import state, steps, turns
from archie.game.rules import Rules


class Opening(NamedTuple):
    """The fields are `Deal`'s arguments, so `Deal(**opening._asdict())` deals a hand like it."""

    rules: Rules
    stacks: tuple[int, ...]
    """Before the antes and blinds."""
    dead_small_blind: bool = False
    posters: tuple[int, ...] = ()
    carried_in: int = 0
    straddle: bool = False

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

    def table(self) -> state.Boxed:
        """A fresh record for the engine, with the forced bets made, at the first decision."""
        return self.post()[0]

    def post(self) -> tuple[state.Boxed, steps.Fields, list[events.Event]]:
        """`table`, with the first decision and the forced bets as events."""
        table = state.new_table(self.rules, self.stacks)
        table["carried_in"] = self.carried_in
        if self.straddle:
            if self.may_straddle is None:
                raise RulesError(
                    "a straddle needs blinds, three players, and twice the big blind "
                    "in the seat after it"
                )
            table["straddle"] = 2 * self.rules.big_blind
        paid = np.zeros(len(self.stacks), np.int64)
        posters = sum([1 << seat for seat in self.posters])
        turn = steps.post_blinds(table, self.dead_small_blind, posters, paid)
        return table, turn, self._posts(paid.tolist())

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
            blinds[self.may_straddle] = "straddle"
        for poster, kind in blinds.items():
            if poster is not None and paid[poster]:
                posts.append(events.posted(poster, kind, paid[poster]))
        return posts
