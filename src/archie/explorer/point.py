"""One point in a line of play, and the ways to change the line from there."""

import dataclasses
import functools
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from archie.cards.notation import DECK, Cards, format_cards
from archie.errors import ArchieError, whole
from archie.game.rules import Rules
from archie.game.view import View
from archie.history import HandHistory, HistoryError, Replay, one_line
from archie.history.notation import CALL, DEAL, DRAW, FOLD, NOTE, RAISE, SHOW, Notated, read_step

MOVES = (FOLD, CALL, RAISE, DRAW)


@dataclass(frozen=True)
class Point:
    """A hand as its hero knows it, or with no hero as a spectator does."""

    history: HandHistory
    """The whole line, which may go on past this point."""
    at: int
    """How many bets and draws have been made."""

    @classmethod
    def of(cls, history: HandHistory, at: int | None = None) -> Self:
        """The end of the line, unless `at` is before it."""
        steps = [read_step(action) for action in history.actions]
        seen = (step if _whose(step) == history.hero else _face_down(step) for step in steps)
        moves = sum(step.verb in MOVES for step in steps)
        at = moves if at is None else min(whole("the move", at, 0), moves)
        return cls(_with_steps(history, seen), at)

    @classmethod
    def read(cls, line: str, at: int | None = None, rules: Rules | None = None) -> Self:
        return cls.of(one_line.read(line, rules), at)

    @functools.cached_property
    def line(self) -> str:
        return one_line.write(self.history)

    @functools.cached_property
    def names(self) -> list[str]:
        return one_line.seat_names(self.history)

    @functools.cached_property
    def so_far(self) -> HandHistory:
        return _with_steps(self.history, self._steps[: self._cut])

    @functools.cached_property
    def hand(self) -> Replay:
        hand = self.so_far.replay()
        # A history may stop between the last discard and the replacements.
        for seat, count in list(hand.owed.items()):
            hand.play(Notated(DEAL, seat, (None,) * count))
        return hand

    @functools.cached_property
    def view(self) -> View:
        view = self.hand.view(self.history.hero)
        return dataclasses.replace(view, cards=one_line.hero_cards(self.so_far))

    @property
    def is_my_turn(self) -> bool:
        """Whether the hero is to act, with all five cards known."""
        view = self.view
        return view.seat is not None and view.seat == view.to_act and len(view.cards) == 5

    @property
    def may_name_cards(self) -> bool:
        """Whether the hero holds five cards now, known or not."""
        view = self.view
        if view.seat is None or view.to_act is None or not view.live[view.seat]:
            return False
        return not any(view.draw_counts[view.seat][view.round :])

    @property
    def ruled_out(self) -> Cards:
        """The hero's discards that cannot have come back."""
        if self.view.seat is None or not self.may_name_cards:
            return ()
        if None not in self.hand.holding(self.view.seat):
            return ()
        return tuple(set(self.hand.ruled_out(self.view.seat)) - set(self.view.cards))

    def after(self, step: Notated) -> "Point":
        """One move on. The rest of the line stays only if it starts with that move."""
        if self._cut < len(self._steps) and _same_move(self._steps[self._cut], step):
            return Point(self.history, self.at + 1)
        hand, steps = self.so_far.replay(), [*self._steps[: self._cut], step]
        if step.verb == DRAW and not set(filter(None, step.cards)) <= set(self.view.cards):
            raise HistoryError(f"the hand is {format_cards(self.view.cards, ' ') or 'not known'}")
        is_mine = self.view.drawing and step.seat == self.view.seat
        if is_mine and step.cards.count(None) + len(self.view.cards) > 5:
            raise HistoryError("this draw throws cards that you have named: first name all five")
        try:
            hand.play(step)
        except ArchieError as error:
            raise HistoryError(
                str(error).replace(f"p{step.seat + 1}", self.names[step.seat])
            ) from None
        steps += [Notated(DEAL, seat, (None,) * count) for seat, count in hand.owed.items()]
        return Point(_with_steps(self.history, steps), self.at + 1)

    def seated(self, hero: int | None) -> "Point":
        """The same play from another seat, whose cards are not known."""
        if hero is not None:
            whole("the seat", hero, 0, self.hand.seats - 1)
        history = _with_steps(self.history, map(_face_down, self._steps))
        return Point(dataclasses.replace(history, hero=hero), self.at)

    def holding(self, seat: int, cards: str) -> "Point":
        """With `seat` as the hero, holding `cards` here. Earlier cards stay if they still fit."""
        unknown = self.seated(seat)
        if not unknown.may_name_cards:
            raise HistoryError(f"{self.names[seat]} does not hold five cards at this point")
        tries = [self, self._without_the_catch()] if seat == self.history.hero else []
        for known in tries:
            try:
                return known._told(cards)
            except HistoryError:
                continue
        return unknown._told(cards)

    def with_random_catch(self) -> "Point":
        """Deal the hero whichever cards are not yet known."""
        held, seat = self.view.cards, self.view.seat
        if seat is None:
            raise HistoryError("choose a seat before its cards")
        free = sorted(set(DECK) - {*held, *self.ruled_out})
        return self.holding(seat, format_cards([*held, *random.sample(free, 5 - len(held))]))

    def at_table(self, table: HandHistory) -> "Point":
        """As much of the line as is legal with other rules or stacks."""
        if len(table.stacks) != self.hand.seats:
            return Point.read(one_line.write(table))
        steps = self._steps
        if table.rules.betting == "fixed-limit":
            steps = _resized(table, steps)
        table = dataclasses.replace(table, hero=self.history.hero)
        return Point.of(_with_steps(table, _legal_part(table, steps)), self.at)

    @functools.cached_property
    def _steps(self) -> list[Notated]:
        return [read_step(action) for action in self.history.actions]

    @functools.cached_property
    def _cut(self) -> int:
        places = [place for place, step in enumerate(self._steps) if step.verb in MOVES]
        return places[self.at] if self.at < len(places) else len(self._steps)

    def _told(self, cards: str) -> "Point":
        seat = self.view.seat or 0
        told = one_line.with_cards(self.so_far, seat, cards)
        if len(one_line.hero_cards(told)) != 5:
            raise HistoryError(f"a hand has five cards, and {cards[:40]!r} does not name five")
        if told.actions == self.so_far.actions:
            return self
        steps, rest = map(read_step, told.actions), self._steps[self._cut :]
        # What the hero goes on to throw was chosen for other cards.
        throws = (i for i, s in enumerate(rest) if (s.verb, s.seat) == (DRAW, seat) and s.cards)
        kept = _legal_part(told, [*steps, *rest[: next(throws, None)]])
        return Point(_with_steps(told, kept), self.at)

    def _without_the_catch(self) -> "Point":
        steps, seat = self._steps.copy(), self.history.hero
        last = max(i for i in range(self._cut) if (steps[i].verb, steps[i].seat) == (DEAL, seat))
        steps[last:] = map(_face_down, steps[last:])
        return Point(_with_steps(self.history, steps), self.at)


def _with_steps(history: HandHistory, steps: Iterable[Notated]) -> HandHistory:
    actions = tuple(text for step in steps if (text := str(step)))
    return dataclasses.replace(history, actions=actions, finishing_stacks=None)


def _whose(step: Notated) -> int:
    return said[0] if (said := one_line.said_to_hold(step)) else step.seat


def _face_down(step: Notated) -> Notated:
    if step.verb == NOTE:
        return Notated(NOTE) if one_line.said_to_hold(step) else step
    return step if step.verb == SHOW else step._replace(cards=(None,) * len(step.cards))


def _same_move(one: Notated, other: Notated) -> bool:
    same_cards = set(one.cards) == set(other.cards) and len(one.cards) == len(other.cards)
    return same_cards and (one.verb, one.amount) == (other.verb, other.amount)


def _legal_part(table: HandHistory, steps: Sequence[Notated]) -> list[Notated]:
    hand = table.start()
    for place, step in enumerate(steps):
        try:
            hand.play(step)
        except ArchieError:
            return list(steps[:place])
    return list(steps)


def _resized(table: HandHistory, steps: Sequence[Notated]) -> list[Notated]:
    """The same raises, at a fixed-limit table's own sizes."""
    hand, resized = table.start(), list[Notated]()
    for step in steps:
        if step.verb == RAISE and hand.raise_range:
            step = step._replace(amount=hand.raise_range[1])
        try:
            hand.play(step)
        except ArchieError:
            break
        resized.append(step)
    return resized
