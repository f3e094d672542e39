"""One hand as a value: who sat where with how much, and all that is known of what they did."""

import contextlib
import dataclasses
import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from archie.errors import ArchieError
from archie.game.actions import Action, CheckOrCall, Discard, Fold, RaiseTo
from archie.game.events import Event
from archie.game.hand import Hand
from archie.game.opening import Opening
from archie.game.rules import Rules
from archie.game.view import View
from archie.history import notation, times
from archie.history.claims import read_ruling
from archie.history.notation import HistoryError, Notated, read_step, step_of
from archie.history.replay import Replay

_BEFORE_THE_BUTTON = ("Under the gun", "Middle", "Hijack", "Cutoff")
REPAID = "# Paid again by the words of the showdown, which the stacks in its record did not fit"
POSITIONS = (*_BEFORE_THE_BUTTON, "Button", "Small blind", "Big blind")


class ActionError(HistoryError):
    """A history that goes wrong at `actions[index]`."""

    def __init__(self, index: int, action: str, cause: object) -> None:
        super().__init__(f"action {index + 1}, {action[:80]!r}: {cause}")
        self.index = index
        self.cause = str(cause)


class Decision(NamedTuple):
    view: View
    """All that the player knew, just before acting."""
    action: Action
    step: int
    """The action's place in `HandHistory.actions`."""


@dataclass(frozen=True, slots=True)
class HandHistory:
    """Seats run from the button's left, as in `Deal`. `replay` checks that the hand is legal."""

    rules: Rules
    stacks: tuple[int, ...]
    """Before the antes and blinds."""
    actions: tuple[str, ...]
    """In PHH's notation, with amounts in chips as everywhere: with cents, a chip is a hundredth."""
    names: tuple[str, ...] = ()
    hero: int | None = None
    """The seat of the player whose history this is."""
    dead_small_blind: bool = False
    posters: tuple[int, ...] = ()
    carried_in: int = 0
    finishing_stacks: tuple[int | None, ...] | None = None
    """After any rake."""
    details: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """PHH's other fields, such as `venue`, `table`, `hand` and `year`."""
    straddle: bool | tuple[int, ...] = False
    """As `Deal` takes it: True, or chips by seat."""
    unknown_stacks: tuple[int, ...] = ()
    """The seats whose `stacks` only stand in for one that was too deep to matter."""
    is_hero_guessed: bool = field(default=False, compare=False, repr=False)
    """Whether the file named no hero, so that it is the only player with known cards."""
    bookkeeping: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    """What the store that exported the hand knew about it, such as its review."""

    @classmethod
    def from_deal(
        cls,
        deal: Hand,
        seat: int | None,
        names: Sequence[str] = (),
        *,
        table: str = "",
        number: int | None = None,
        played: datetime.datetime | None = None,
    ) -> Self:
        """The hand so far as `seat` saw it; None is a spectator.

        `table` is a name fit for an export, never a secret. `played` is now unless given.
        """
        if names and len(names) != deal.seats:
            raise HistoryError(f"there are {deal.seats} seats but {len(names)} names")
        when = (played or datetime.datetime.now(datetime.UTC)).astimezone(datetime.UTC)
        details = {"table": table or None, "hand": number}
        return cls(
            rules=deal.rules,
            stacks=deal.starting_stacks,
            actions=_actions(deal.view(seat).events),
            names=tuple(names),
            hero=seat,
            dead_small_blind=deal.dead_small_blind,
            posters=deal.posters,
            carried_in=deal.carried_in,
            straddle=deal.straddle,
            finishing_stacks=tuple(deal.stacks),
            details={name: value for name, value in details.items() if value is not None}
            | {"year": when.year, "month": when.month, "day": when.day}
            | {"time": when.time().replace(microsecond=0), "time_zone": "UTC"},
        )

    @property
    def played(self) -> datetime.datetime | None:
        """When the hand began, if the history says. A date alone counts as its local noon."""
        return times.moment(self.details)

    def name(self, seat: int) -> str:
        return (self.names and self.names[seat]) or f"Player {seat + 1}"

    def position(self, seat: int) -> str:
        """One of `POSITIONS`. Heads-up, the small blind counts as the button."""
        seats = len(self.stacks)
        big_blind = 0 if self.dead_small_blind or seats == 2 else 1
        if not self.rules.big_blind:
            big_blind = -1
        if seat <= big_blind:
            return "Big blind" if seat == big_blind else "Small blind"
        if seat == seats - 1:
            return "Button"
        if seat == big_blind + 1 and seats - seat > 3:
            return "Under the gun"
        return _BEFORE_THE_BUTTON[max(5 - (seats - seat), 1)]

    def seat_of(self, player: str | int) -> int:
        """The seat of a player given by name, or by PHH's number: 1 or "p1" is seat 0."""
        return find_seat(player, [self.name(seat) for seat in range(len(self.stacks))])

    def with_hero(self, seat: int | None) -> Self:
        """This history as `seat`'s, without what was worked out for another player."""
        kept = {k: v for k, v in self.bookkeeping.items() if seat == self.hero or k == "stored"}
        return dataclasses.replace(self, hero=seat, is_hero_guessed=False, bookkeeping=kept)

    def seen_by(self, seat: int) -> Self:
        """This history as `seat`'s own, without the cards that it could not see."""
        notes = (step for step in map(read_step, self.actions) if not step.verb)
        rulings = [str(note) for note in notes if read_ruling(note.comment)]
        actions = (*_actions(self.replay().view(seat).events), *rulings)
        return dataclasses.replace(self.with_hero(seat), actions=actions)

    @property
    def opening(self) -> Opening:
        return Opening(
            self.rules,
            self.stacks,
            self.dead_small_blind,
            self.posters,
            self.carried_in,
            self.straddle,
        )

    def start(self) -> Replay:
        """The table with the blinds posted and no card dealt."""
        return Replay(self.opening)

    def walk(self, hand: Replay) -> Iterator[Notated]:
        """Play the actions on `hand`, a fresh `start()`, yielding each just before it is played."""
        for index, action in enumerate(self.actions):
            try:
                step = read_step(action)
                yield step
                hand.play(step)
            except ArchieError as error:
                raise ActionError(index, action, error) from None

    def replay(self) -> Replay:
        """The hand after its last action. An impossible history raises `HistoryError`."""
        hand = self.start()
        for _ in self.walk(hand):
            pass
        self.finish(hand)
        return hand

    def finish(self, hand: Replay) -> None:
        """After `walk`: call a showdown that the history leaves open, and pay what it states."""
        stated = self.finishing_stacks or (None,) * hand.seats
        is_stated = any(chips is not None for chips in stated)
        if None in stated and (collected := self._collected(hand)):
            filled = [b if a is None else a for a, b in zip(stated, collected, strict=True)]
            if hand.pay_as_stated(filled):
                return
        if not is_stated:
            hand.let_cards_speak()
        elif any(
            chips not in (None, left) for chips, left in zip(stated, hand.stacks, strict=True)
        ):
            self._pay_as_stated(hand, stated)
        elif None in stated:
            hand.let_cards_speak()

    def repaid(self) -> Self:
        """With the stacks that its showdown gives, less the rake that its own stacks show."""
        told = dataclasses.replace(self, actions=(*self.actions, REPAID), finishing_stacks=None)
        hand = told.replay()
        stated = self.finishing_stacks or ()
        rake = sum(
            old - new for old, new in zip(hand.stacks, stated, strict=True) if new is not None
        )
        if hand.is_over and rake > 0:
            # Stacks from before the pot was paid show no rake.
            with contextlib.suppress(HistoryError):
                hand.take_rake(rake)
        return dataclasses.replace(told, finishing_stacks=tuple(hand.stacks))

    def decisions(self, seat: int | None = None) -> list[Decision]:
        """Each bet and draw that `seat`, by default the hero, made with all its cards known."""
        return [decision for decision in self.all_decisions(seat) if len(decision.view.cards) == 5]

    def all_decisions(self, seat: int | None = None) -> Iterator[Decision]:
        """Those too that were made with a card that is not known, which the view leaves out."""
        seat = self.hero if seat is None else seat
        if seat is None:
            raise HistoryError("the history does not say which player you are")
        hand = self.start()
        for index, step in enumerate(self.walk(hand)):
            if step.seat == seat and (action := _action(step)):
                if step.verb == notation.RAISE:
                    hand.allow_recorded_raise()
                yield Decision(hand.view(seat), action, index)

    def _collected(self, hand: Replay) -> list[int] | None:
        """The stacks that PHH's `winnings` come to, if it has any."""
        winnings = self.details.get("winnings")
        if isinstance(winnings, list) and len(winnings) == hand.seats and any(winnings):
            with contextlib.suppress(ArchieError, TypeError):
                return hand.stacks_after([self.rules.parse(round(won, 2)) for won in winnings])
        return None

    def _pay_as_stated(self, hand: Replay, stated: Sequence[int | None]) -> None:
        if hand.pay_as_stated(stated):
            return
        given, left = (
            ", ".join("inf" if n is None else self.rules.format(n).replace(",", "") for n in stacks)
            for stacks in (stated, hand.stacks)
        )
        rest = ", which is more than a rake or an odd chip apart"
        if not hand.is_over:
            rest = " and no showdown pays that" if hand.undecided else " and the hand unfinished"
        raise HistoryError(f"finishing_stacks is [{given}], but the actions leave [{left}]{rest}")


def find_seat(player: object, names: Sequence[str]) -> int:
    if type(player) is int and 1 <= player <= len(names):
        return player - 1
    text, seats = str(player).strip().casefold(), range(len(names))
    named = [seat for seat in seats if names[seat].strip().casefold() == text]
    found = named or [seat for seat in seats if text.removeprefix("p") == str(seat + 1)]
    if len(found) != 1:
        players = ", ".join(f"p{seat + 1} {name}".strip() for seat, name in enumerate(names))
        raise HistoryError(f"{player!r} does not name one of the players: {players}")
    return found[0]


def _actions(log: Iterable[Event]) -> tuple[str, ...]:
    return tuple([str(step) for step in map(step_of, log) if step])


def _action(step: Notated) -> Action | None:
    match step.verb:
        case notation.FOLD:
            return Fold()
        case notation.CALL:
            return CheckOrCall()
        case notation.RAISE:
            return RaiseTo(step.amount)
        case notation.DRAW:
            return Discard(filter(None, step.cards))
    return None
