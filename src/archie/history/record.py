"""One hand as a value: who sat where with how much, and all that is known of what they did."""

import dataclasses
import datetime
import functools
import zoneinfo
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from archie.errors import ArchieError
from archie.game.actions import Action, CheckOrCall, Discard, Fold, RaiseTo
from archie.game.hand import Hand
from archie.game.rules import Rules
from archie.game.view import View
from archie.history import notation
from archie.history.notation import HistoryError, Notated, read_step, step_of
from archie.history.replay import Replay

_BEFORE_THE_BUTTON = ("Under the gun", "Middle", "Hijack", "Cutoff")
POSITIONS = (*_BEFORE_THE_BUTTON, "Button", "Small blind", "Big blind")


class ActionError(HistoryError):
    """A history that goes wrong at `actions[index]`."""

    def __init__(self, index: int, action: str, cause: Exception) -> None:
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
    """In PHH's notation."""
    names: tuple[str, ...] = ()
    hero: int | None = None
    """The seat of the player whose history this is."""
    dead_small_blind: bool = False
    posters: tuple[int, ...] = ()
    carried_in: int = 0
    finishing_stacks: tuple[int, ...] | None = None
    details: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """PHH's other fields, such as `venue`, `table`, `hand` and `year`."""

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
        steps = map(step_of, deal.view(seat).events)
        when = (played or datetime.datetime.now(datetime.UTC)).astimezone(datetime.UTC)
        details = {"table": table or None, "hand": number}
        return cls(
            rules=deal.rules,
            stacks=deal.starting_stacks,
            actions=tuple([str(step) for step in steps if step]),
            names=tuple(names),
            hero=seat,
            dead_small_blind=deal.dead_small_blind,
            posters=deal.posters,
            carried_in=deal.carried_in,
            finishing_stacks=tuple(deal.stacks),
            details={name: value for name, value in details.items() if value is not None}
            | {"year": when.year, "month": when.month, "day": when.day}
            | {"time": when.time().replace(microsecond=0), "time_zone": "UTC"},
        )

    @property
    def played(self) -> datetime.datetime | None:
        """When the hand began, if the history says. A date alone counts as its local noon."""
        details = self.details
        try:
            date = datetime.date(details["year"], details["month"], details["day"])
            if not 1900 <= date.year <= 2999:
                return None
            if "time" not in details:
                return datetime.datetime.combine(date, datetime.time(12)).astimezone()
            zone = _zone(str(details.get("time_zone")))
            return datetime.datetime.combine(date, details["time"], zone).astimezone(datetime.UTC)
        except (KeyError, TypeError, ValueError, OverflowError, OSError):
            return None

    def name(self, seat: int) -> str:
        return (self.names and self.names[seat]) or f"Player {seat + 1}"

    def position(self, seat: int) -> str:
        """One of `POSITIONS`. Heads-up, the small blind counts as the button."""
        seats = len(self.stacks)
        big_blind = 0 if self.dead_small_blind or seats == 2 else 1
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

    def seen_by(self, seat: int) -> Self:
        """This history as `seat`'s own, without the cards that it could not see."""
        hand = self.replay()
        steps = map(step_of, hand.view(seat).events)
        actions = tuple([str(step) for step in steps if step])
        return dataclasses.replace(self, actions=actions, hero=seat)

    def start(self) -> Replay:
        """The table with the blinds posted and no card dealt."""
        return Replay(
            self.rules,
            self.stacks,
            dead_small_blind=self.dead_small_blind,
            posters=self.posters,
            carried_in=self.carried_in,
        )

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
        """After `walk`: call a showdown that the history leaves out, and check the stacks."""
        stated = self.finishing_stacks
        if not hand.is_over and stated != tuple(hand.stacks):
            hand.let_cards_speak()
        if stated is not None and stated != tuple(hand.stacks):
            unfinished = "" if hand.is_over else " and the hand unfinished"
            raise HistoryError(
                f"finishing_stacks is {list(stated)}, "
                f"but the actions leave {hand.stacks}{unfinished}"
            )

    def decisions(self, seat: int | None = None) -> list[Decision]:
        """Each bet and draw that `seat`, by default the hero, made with all its cards known."""
        seat = self.hero if seat is None else seat
        if seat is None:
            raise HistoryError("the history does not say which player you are")
        hand, found = self.start(), []
        for index, step in enumerate(self.walk(hand)):
            action = _action(step) if step.seat == seat else None
            if action and len(hand.cards(seat)) == 5:
                found.append(Decision(hand.view(seat), action, index))
        return found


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


@functools.lru_cache(maxsize=64)
def _zone(name: str) -> datetime.tzinfo:
    """PHH's times are in UTC unless it names a zone."""
    try:
        return zoneinfo.ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return datetime.UTC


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
