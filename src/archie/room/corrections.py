"""The host's corrections to stacks."""

from collections.abc import Mapping
from dataclasses import dataclass

from archie.game.rules import Rules
from archie.room.records import Player
from archie.room.settings import MAX_STACK, TableError


@dataclass(slots=True)
class Correction:
    """Chips that go from one player to another, by id. With only one, their buy-in changes too."""

    chips: int
    giver: str | None
    taker: str | None
    after_hand: int | None = None
    """None until it has been made."""

    def check(self, players: Mapping[str, Player], rules: Rules) -> None:
        if self.giver == self.taker:
            raise TableError("a correction takes chips from one player, or gives them to another")
        if self.chips > MAX_STACK:
            raise TableError(f"a correction is at most {rules.format(MAX_STACK)}")
        if self.giver and (giver := players[self.giver]).holding < self.chips:
            raise TableError(f"{giver.name} has only {rules.format(giver.holding)}")

    def make(self, players: Mapping[str, Player], after_hand: int) -> None:
        if self.giver:
            # The hand that it waited for may have taken some of the chips.
            self.chips = min(self.chips, players[self.giver].holding)
        for player_id, chips in ((self.giver, -self.chips), (self.taker, self.chips)):
            if player_id:
                players[player_id].receive(chips)
                players[player_id].bought += 0 if self.giver and self.taker else chips
        self.after_hand = after_hand

    def words(self, players: Mapping[str, Player], rules: Rules) -> str:
        """What the host does, such as "moves 20 from Bob to Ann"."""
        giver, taker = (key and players[key].name for key in (self.giver, self.taker))
        chips = rules.format(self.chips)
        if giver and taker:
            return f"moves {chips} from {giver} to {taker}"
        change = f"takes {chips} from" if giver else f"adds {chips} to"
        return f"{change} the stack and buy-in of {giver or taker}"
