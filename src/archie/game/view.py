"""All that one seat may know, and nothing else."""

from dataclasses import dataclass, field

from archie.cards.notation import Cards
from archie.game.events import Event
from archie.game.rules import Rules

ROUND_NAMES = (
    "before the first draw",
    "after the first draw",
    "after the second draw",
    "after the last draw",
)
DRAW_NAMES = ("first draw", "second draw", "last draw")


@dataclass(frozen=True, slots=True)
class View:
    """A snapshot of a hand from one seat. Tuples are by seat unless they say otherwise."""

    seat: int | None
    """None for a spectator."""
    rules: Rules
    cards: Cards
    """This seat's hand. It is short between a discard and the replacements."""
    discards: tuple[Cards, ...]
    """What this seat threw, by draw."""
    round: int
    """The betting round, 0 to 3, that is in progress or that the draw in progress follows."""
    to_act: int | None
    drawing: bool
    to_call: int
    """For the seat to act, as are `can_call` and `raise_range`."""
    can_call: bool
    raise_range: tuple[int, int] | None
    pot: int
    """Every chip in the middle, wagers included; once the hand is over, what it was played for."""
    stacks: tuple[int, ...]
    wagers: tuple[int, ...]
    """In this round."""
    paid: tuple[int, ...]
    """In the whole hand."""
    live: tuple[bool, ...]
    draw_counts: tuple[tuple[int, ...], ...]
    shown: tuple[Cards | None, ...]
    """The hands turned up at the showdown."""
    events: tuple[Event, ...] = field(repr=False)
    """The log so far, with other seats' cards as None."""
    state: bytes = field(repr=False)
    """The engine's public record, for compiled bots. It holds no card."""

    @property
    def draws_left(self) -> int:
        """Draws still to be dealt, the one in progress included."""
        return 3 - self.round

    @property
    def stage(self) -> str:
        """Such as "second draw" or "after the second draw"."""
        return DRAW_NAMES[self.round] if self.drawing else ROUND_NAMES[self.round]
