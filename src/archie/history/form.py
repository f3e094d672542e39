"""The entry form's fields, to and from a history. Amounts are as people type them."""

import dataclasses
import datetime
from typing import Annotated, Any, Self

from pydantic import BaseModel, Field

from archie.game.amounts import decimals_for
from archie.game.engine.state import MAX_SEATS
from archie.game.rule_sheet import nearest_preset
from archie.game.rules import Rules
from archie.history import entry, one_line, stakes
from archie.history.claims import require_true
from archie.history.notation import SHOW, HistoryError, read_step
from archie.history.one_line.story import NO_SEAT
from archie.history.one_line.table import USUAL_STACK
from archie.history.record import HandHistory

MAX_ANSWERS = 500

_Words = Annotated[str, Field(max_length=200)]
_Amount = Annotated[str, Field(max_length=40)] | float | None
_Answers = Annotated[list[Annotated[str, Field(max_length=2000)]], Field(max_length=MAX_ANSWERS)]
_DATE = ("year", "month", "day")


class LiveHand(BaseModel):
    """A hand as far as its player has entered it."""

    rules: dict[str, Any]
    stakes: _Words = ""
    stacks: list[_Amount] = Field(min_length=2, max_length=MAX_SEATS)
    """None for a stack that was too deep to matter."""
    hero: int = Field(ge=0)
    names: list[_Words] = []
    dead_small_blind: bool = False
    posters: list[int] = []
    straddle: bool = False
    carried_in: _Amount = None
    rake: _Amount = None
    venue: _Words = ""
    date: datetime.date | None = None
    answers: _Answers = []
    later: list[entry.TakenBack] = Field(default=[], max_length=MAX_ANSWERS)
    """Answers that were taken back, and may still fit."""
    id: int | None = None
    """Of the stored hand that this corrects."""

    @classmethod
    def of(cls, history: HandHistory, hand_id: int | None = None) -> Self:
        rules, details, hand = history.rules, history.details, history.replay()
        if len(answers := entry.answers_of(history)) > MAX_ANSWERS:
            raise HistoryError(f"the form takes {MAX_ANSWERS} actions; correct this one as a file")
        label = stakes_called(rules)
        dated = history.played is not None
        return cls.model_construct(
            rules=_rules_beside(label, rules),
            stakes=label,
            stacks=[
                None if seat in history.unknown_stacks else rules.format(chips)
                for seat, chips in enumerate(history.stacks)
            ],
            hero=hand.seats - 1 if history.hero is None else history.hero,
            names=entry.given_names(history),
            dead_small_blind=history.dead_small_blind,
            posters=list(history.posters),
            straddle=bool(history.straddle),
            carried_in=rules.format(history.carried_in) if history.carried_in else None,
            rake=rules.format(hand.rake) if hand.rake else None,
            venue=str(details.get("venue", "")),
            date=datetime.date(*(details[part] for part in _DATE)) if dated else None,
            answers=answers,
            id=hand_id,
        )

    def write_down(self, stored: HandHistory | None = None) -> entry.Written:
        table = self.table(stored)
        written = entry.write_down(
            table, self.answers, table.rules.parse(self.rake or 0, "the rake")
        )
        # A file may say anything beside a hand, but what is typed here must name one.
        hands = list(map(written.hand.cards, range(len(self.stacks))))
        for action in written.history.actions:
            if (step := read_step(action)).verb == SHOW and not (
                stored and action in stored.actions
            ):
                require_true(step.comment, step.seat, hands)
        return written

    def reading(self, line: str) -> one_line.Reading:
        """The line, from this form's table. A stored hand has no card that was made up."""
        usual = tuple(seat for seat, chips in enumerate(self.stacks) if not chips)
        start = dataclasses.replace(self.table(), unknown_stacks=usual, names=(), details={})
        return one_line.reading(line, start, fill=False)

    def with_play(self, history: HandHistory) -> Self:
        """This form, with the table and the moves of a hand that was typed."""
        if history.hero is None:
            raise HistoryError(NO_SEAT)
        kept = {"venue", "date", "rake", *["names"] * (len(history.stacks) == len(self.stacks))}
        return self.of(history, self.id).model_copy(update=self.model_dump(include=kept))

    def table(self, stored: HandHistory | None = None) -> HandHistory:
        """The hand before its first action. What the form does not ask is taken from `stored`."""
        seats = range(len(self.stacks))
        if self.hero not in seats or len(self.names) not in (0, len(seats)):
            raise HistoryError(f"your seat and the names must fit a table of {len(seats)}")
        rules = self._rules()
        table = HandHistory(
            rules=rules,
            stacks=tuple(
                USUAL_STACK * rules.unit
                if chips in (None, "")
                else rules.parse(chips, "a stack", 1)
                for chips in self.stacks
            ),
            actions=(),
            hero=self.hero,
            dead_small_blind=self.dead_small_blind,
            posters=tuple(sorted(set(self.posters))),
            carried_in=rules.parse(self.carried_in or 0, "the pot carried over"),
            details=self._details(stored),
            straddle=self.straddle,
        )
        if stored and len(stored.stacks) == len(seats):
            table = self._as_stored(table, stored)
        return entry.with_names(table, self.names)

    def _rules(self) -> Rules:
        fields = ({"stakes": self.stakes} if self.stakes.strip() else {}) | self.rules
        needs_cents = decimals_for(*self.stacks, self.carried_in, self.rake)
        if needs_cents or stakes.bets_cents([*self.answers, *(each.action for each in self.later)]):
            fields["decimals"] = 2
        return Rules.from_dict(fields)

    def _details(self, stored: HandHistory | None) -> dict[str, Any]:
        # The form's own answers say who won.
        replaced = ("venue", "winnings", *_DATE)
        details = {k: v for k, v in (stored.details if stored else {}).items() if k not in replaced}
        if self.venue.strip():
            details["venue"] = self.venue.strip()
        if date := self.date:
            details |= {"year": date.year, "month": date.month, "day": date.day}
        return details

    def _as_stored(self, table: HandHistory, stored: HandHistory) -> HandHistory:
        """Keep the stacks that are still not known, and straddles that the form has no box for."""
        scale = 10**table.rules.decimals / 10**stored.rules.decimals
        unknown = tuple(seat for seat in stored.unknown_stacks if not self.stacks[seat])
        stacks = [
            max(round(stored.stacks[seat] * scale), chips) if seat in unknown else chips
            for seat, chips in enumerate(table.stacks)
        ]
        straddle = table.straddle
        if straddle and isinstance(stored.straddle, tuple):
            straddle = tuple(round(chips * scale) for chips in stored.straddle)
        return dataclasses.replace(
            table, stacks=tuple(stacks), unknown_stacks=unknown, straddle=straddle
        )


def stakes_called(rules: Rules) -> str:
    """What goes in the form's box for the stakes: the bets in fixed limit, or else the blinds."""
    bets, blinds = (rules.small_bet, rules.big_bet), (rules.small_blind, rules.big_blind)
    small, big = bets if rules.betting == "fixed-limit" else blinds
    return f"{rules.format(small)}/{rules.format(big)}" if big else ""


def _rules_beside(label: str, rules: Rules) -> dict[str, Any]:
    """A preset, and what must be said as well as the stakes to come to `rules`."""
    said: dict[str, Any] = {"preset": nearest_preset(rules)[0]}
    said |= {"betting": rules.betting} if rules.betting != "fixed-limit" else {}
    said |= {"decimals": rules.decimals} if rules.decimals else {}
    implied = Rules.from_dict(({"stakes": label} if label else {}) | said).to_dict()
    return said | {name: value for name, value in rules.to_dict().items() if value != implied[name]}
