"""Whom each clause of a line is about, and which way its doubts are settled."""

import re
from collections.abc import Sequence

from archie.cards.notation import Card
from archie.history.notation import CALL, RAISE, HistoryError
from archie.history.one_line.cards import named_in
from archie.history.one_line.grammar import BETS, DRAWS, HERO, Clause, Who
from archie.history.one_line.moves import Moves
from archie.history.one_line.table import seat_at
from archie.history.one_line.words import LineError
from archie.history.record import HandHistory

NO_SEAT = 'say where you sit, as in "I\'m BTN"'


class Story:
    """One way to play the clauses. `choices` settle the first doubts, and 0 settles the rest."""

    def __init__(
        self,
        table: HandHistory,
        line: str,
        clauses: Sequence[Clause],
        fill: bool,
        choices: Sequence[int],
    ) -> None:
        self.table, self.line, self.hero, self.choices = table, line, table.hero, choices
        self.clauses = [clause for clause in clauses if clause.verb != "set"]
        named = [card for clause in clauses if clause.told for card in named_in(clause.told.cards)]
        self.moves = Moves(table, named, table.hero if fill else None)
        self.moves.expected = _held_later(clauses)
        self.doubts: list[LineError] = []
        self.unsure: LineError | None = None
        """A doubt that stands even if this is the only legal reading."""
        self.is_placed = False
        self.place, self.last = 0, table.hero
        self._villain: int | None = None
        self.only: list[int] = []
        self.street: int | None = None
        self.pause = ""
        """The last break since anyone drew."""

    def is_second(self, first: str, second: str) -> bool:
        """Which of two readings to try. Each comes with a spelling that has only that one."""
        words = f"this has two readings: write '{first}' or '{second}'"
        self.doubts.append(LineError(words, *self.moves.span))
        return any(self.choices[len(self.doubts) - 1 : len(self.doubts)])

    def next_of(self, verbs: Sequence[str], after: int | None = None) -> Clause | None:
        later = self.clauses[(self.place if after is None else after) + 1 :]
        return next((clause for clause in later if clause.verb in verbs), None)

    def one(self, clause: Clause) -> int | None:
        if len(clause.who) > 1 or any(who.kind in ("blinds", "all", "we") for who in clause.who):
            raise HistoryError("this can be said of only one player")
        return self.seat(clause.who[0], clause.target) if clause.who else None

    def seat(self, who: Who, target: str = "") -> int:
        moves, hero = self.moves, self.hero
        aim = seat_at(self.table, target) if target else None
        if who.kind == "villain" and aim not in (None, hero) and not moves.has_acted(aim):
            who = who._replace(position=target)
        if who.kind == "hero":
            if hero is None:
                raise HistoryError(NO_SEAT)
            seats = [hero]
        elif who.position:
            seats = [seat_at(self.table, who.position)]
            self._villain = seats[0] if who.kind == "villain" else self._villain
            if who.kind == "villain" and seats == [hero]:
                raise HistoryError(f"{moves.names[seats[0]]} is your own seat")
        elif who.kind in ("limper", "raiser"):
            bets = [step for step in moves.steps if step.verb in (CALL, RAISE)]
            first = next((i for i, step in enumerate(bets) if step.verb == RAISE), len(bets))
            seats = [
                step.seat for step in (bets[:first] if who.kind == "limper" else bets[first:][:1])
            ]
            seats = [seat for seat in seats if seat != hero and seat in moves.live]
        else:
            seats = self._opponents(who)
        if len(seats) != 1:
            raise HistoryError(f"{who.word!r} could be more than one player: give the position")
        if aim not in (None, seats[0]) and not moves.has_acted(aim):
            raise HistoryError(f"{moves.names[aim or 0]} has not bet")
        self.last = seats[0]
        return seats[0]

    def _opponents(self, who: Who) -> list[int]:
        moves = self.moves
        if self.hero is None:
            raise HistoryError(NO_SEAT)
        others = [seat for seat in self.only or moves.live if seat != self.hero]
        # "Villain" stays one player, but "he" only until others are in the pot too.
        is_villain = re.search(r"(?i)\bv|opp", who.word)
        if self._villain is not None and (is_villain or not moves.has_acted(self._villain)):
            return [self._villain]
        is_first_in = not any(map(moves.has_acted, moves.live))
        if is_first_in and moves.names[self.hero] == "BB" and others[1:]:
            self.moves.notes.append(f"'{who.word}' is taken to be on the button.")
            return others[-1:]
        return others if len(others) == 1 else list(filter(moves.has_acted, others))

    def several(self, clause: Clause, waiting: list[int]) -> list[int]:
        """The seats that a clause is about, in the order of those who are `waiting`."""
        moves, seats = self.moves, list[int]()
        for who in clause.who:
            if who.kind == "blinds":
                seats += [seat_at(self.table, blind) for blind in ("SB", "BB")]
            elif who.kind == "some":
                seats += self._some(who.many, waiting)
            elif who.kind in ("all", "we", "they"):
                seats += self._everyone(clause, who, waiting)
            else:
                seats.append(self.seat(who, clause.target))
        if len(set(seats)) < len(seats):
            raise HistoryError("one player is named twice")
        first = moves.hand.to_act or 0
        return sorted(seats, key=lambda seat: (seat - first) % len(moves.names))

    def _everyone(self, clause: Clause, who: Who, waiting: list[int]) -> list[int]:
        moves, hero = self.moves, self.hero
        others = [seat for seat in waiting if seat != hero]
        following = self.next_of(BETS + DRAWS)
        is_mine = clause.verb in ("check", "draw") or (
            clause.verb == "call" and following is not None and following.verb in DRAWS
        )
        if who.word.lower() == "they" and others[1:] and not all(map(moves.has_acted, others)):
            raise HistoryError("'they' could be one player or several: give the positions")
        if who.kind == "they" or (who.kind == "all" and "else" in who.word):
            groups = [others]
        elif who.kind == "we" or hero not in waiting:
            groups = [waiting]
        else:
            groups = (
                [waiting, others] if is_mine else [waiting[: waiting.index(hero or 0)], waiting]
            )
        # After a raise and a re-raise, "both call" is not said of the blinds.
        groups += [list(filter(moves.has_acted, group)) for group in groups]
        for group in groups:
            if group and who.many in (0, len(group)):
                return group
        names = ", ".join(moves.names[seat] for seat in waiting)
        raise HistoryError(f"give the positions, since these have yet to move: {names}")

    def _some(self, count: int, waiting: list[int]) -> list[int]:
        """Players with no position: those whom the line names later, and otherwise the first."""
        moves, following = self.moves, self.next_of((*BETS, *DRAWS, "to_act", "pass"))
        bounds = [self.hero]
        if following and following.verb not in DRAWS:
            bounds += [seat_at(self.table, who.position) for who in following.who if who.position]
        free = waiting[: min((waiting.index(s) for s in bounds if s in waiting), default=None)]
        if len(free) < count:
            raise HistoryError(f"only {len(free)} of the players can have done so")
        seats = sorted(sorted(free, key=lambda seat: seat not in self.named_later())[:count])
        if len(free) > count and (unnamed := [s for s in seats if s not in self.named_later()]):
            names = ", ".join(moves.names[seat] for seat in unnamed)
            self.moves.notes.append(f"'{self.line[slice(*moves.span)]}' is taken to mean {names}.")
        return seats

    def named_later(self) -> set[int]:
        later = (who for clause in self.clauses[self.place + 1 :] for who in clause.who)
        return {
            seat_at(self.table, who.position) for who in later if who.position not in ("", "next")
        }

    def unsaid(self, clause: Clause, first: int) -> int:
        """With no subject, a move is the next player's, unless the last one may have gone on."""
        if not clause.maybe or (clause.maybe == (HERO,) and self.hero is None):
            return first
        other = self.seat(clause.maybe[0]) if len(clause.maybe) == 1 else first
        said, names = self.line[clause.start : clause.end], self.moves.names
        if other != first and self.is_second(f"{names[first]} {said}", f"{names[other]} {said}"):
            return other
        return first


def _held_later(clauses: Sequence[Clause]) -> set[Card]:
    """The cards that the hero throws or keeps with their suits, and is not said to catch so."""
    held, caught = set[Card](), set[Card]()
    for clause in clauses:
        if clause.told and all(who.kind == "hero" for who in clause.who):
            (caught if clause.verb == "get" else held).update(named_in(clause.told.cards))
    return held - caught
