"""All that one seat may know, and nothing else."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from archie.cards.notation import Cards
from archie.game.actions import Action, CheckOrCall, Fold, RaiseTo, discards_from
from archie.game.events import Event
from archie.game.opening import Opening
from archie.game.rules import Rules
from archie.game.sizes import BetSize, bet_sizes

if TYPE_CHECKING:
    from archie.game.deal import Deal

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
    """Every chip in the middle, wagers included. 0 once the hand is paid."""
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
    opening: Opening = field(repr=False)
    """The stacks and forced bets that the hand began with."""

    @property
    def draws_left(self) -> int:
        """Draws still to be dealt, the one in progress included."""
        return 3 - self.round

    @property
    def total_pot(self) -> int:
        """`pot`, or once the hand is paid, what it was played for."""
        return self.opening.carried_in + sum(self.paid)

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """What this seat may do, or nothing if it is not its turn.

        On a draw, all 32 discards. Where sizes are free, any raise within `raise_range` is legal,
        and those of `bet_sizes` are listed.
        """
        if self.seat is None or self.seat != self.to_act:
            return ()
        if self.drawing:
            return discards_from(self.cards)
        raises = [RaiseTo(size.amount) for size in self.bet_sizes]
        return (Fold(), CheckOrCall(), *raises) if self.can_call else (Fold(), *raises)

    def sample_deal(self, seed: int | None = None) -> "Deal":
        """A `Deal` at this point that gives this seat this view, with the other cards at random.

        Every hand that the seat cannot rule out is equally likely, however the others have played.
        """
        from archie.game.sampling import sample_deal

        return sample_deal(self, seed)

    @property
    def bet_sizes(self) -> tuple[BetSize, ...]:
        """The usual amounts for the seat to act to raise to, from the smallest."""
        if self.to_act is None or self.raise_range is None:
            return ()
        wager, stack = self.wagers[self.to_act], self.stacks[self.to_act]
        price, pot = wager + self.to_call, self.pot + self.to_call
        return bet_sizes(price, pot, *self.raise_range, wager + stack)

    @property
    def stage(self) -> str:
        """Such as "second draw" or "after the second draw"."""
        return DRAW_NAMES[self.round] if self.drawing else ROUND_NAMES[self.round]
