"""Give each clause its player and its move. What has two readings is tried both ways."""

import dataclasses
import re
from collections.abc import Sequence
from decimal import ROUND_HALF_DOWN

from archie.cards.notation import RANKS, format_cards
from archie.errors import ArchieError
from archie.game.rules import SHARES
from archie.history.claims import ShareTaken, require_true
from archie.history.notation import CALL, FOLD, NOTE, RAISE, HistoryError, Notated
from archie.history.one_line.cards import Remembered, Told, named_in
from archie.history.one_line.grammar import BETS, DRAWS, HERO, Clause, Size, Who
from archie.history.one_line.moves import Moves
from archie.history.one_line.table import seat_at
from archie.history.one_line.words import NUMBER, LineError, number_in
from archie.history.record import HandHistory

NO_SEAT = 'say where you sit, as in "I\'m BTN"'


class Player:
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
        self.doubts: list[LineError] = []
        self.notes: list[str] = []
        self.is_placed = False
        self._place, self._last = 0, table.hero
        self._villain: int | None = None
        self._only: list[int] = []
        self._street: int | None = None
        self._pause = ""
        """The last break since anyone drew."""

    def play(self, is_whole: bool) -> None:
        moves = self.moves
        try:
            for place, clause in enumerate(self.clauses):
                self._place, moves.span = place, (clause.start, clause.end)
                self._obey(clause)
            moves.make_draw()
            if is_whole and any(moves.planned.values()) and not moves.hand.is_over:
                if self._next(BETS, max(i for i, c in enumerate(self.clauses) if c.counts[1:])):
                    raise HistoryError("some draws are left over: give the betting after each draw")
                self._check_through(3)
        except ArchieError as error:
            cause = re.sub(r"\bp([1-7])\b", lambda p: moves.names[int(p[1]) - 1], str(error))
            raise LineError(cause, *moves.span) from None

    def _obey(self, clause: Clause) -> None:
        moves, verb = self.moves, clause.verb
        if verb in (*BETS, "check_then", "pass", "limped", "left", "to_act"):
            moves.make_draw()
            self._require_street(moves.hand.round)
        if verb in BETS or (verb == "muck" and moves.is_betting and moves.hand.to_call):
            self._bets(clause)
        elif verb in DRAWS:
            self._draws(clause)
        elif verb in ("get", "hold"):
            self._cards(clause)
        elif verb in ("show", "muck", "scoop", "win"):
            self._showdown(clause)
        elif verb == "check_then":
            self._check_then(clause)
        elif verb == "pass":
            self._pass_to(clause)
        elif verb in ("to_act", "to_draw"):
            seat, self.is_placed = self._one(clause), not self._next(BETS)
            if verb == "to_act":
                moves.reach_bet(seat)
            else:
                self._start_draw(seat, is_new=True)
                del moves.draws[seat or moves.undeclared[0]]
                if seat not in (None, moves.undeclared[0]):
                    raise moves.not_now()
        elif verb == "limped":
            self._limped(clause.counts[0])
        elif verb == "left":
            moves.end_betting()
            if len(moves.live) != clause.counts[0]:
                raise HistoryError(f"{len(moves.live)} players are left in the hand")
        elif verb == "only":
            self._only = [self._seat(who) for who in clause.who]
        elif verb == "seat":
            self._seat(clause.who[0])
        elif verb == "street":
            self._enter(clause.counts[0])
        elif verb == "break":
            self._pause = clause.word if self._pause not in ("/", "|") else self._pause
            is_last = clause.end == len(self.line) and clause.word in "/|"
            if is_last and moves.steps[-1].verb in (FOLD, CALL, RAISE):
                moves.end_betting()

    def _is_second(self, first: str, second: str) -> bool:
        """Which of two readings to try. Each comes with a spelling that has only that one."""
        words = f"this has two readings: write '{first}' or '{second}'"
        self.doubts.append(LineError(words, *self.moves.span))
        return any(self.choices[len(self.doubts) - 1 : len(self.doubts)])

    def _next(self, verbs: Sequence[str], after: int | None = None) -> Clause | None:
        later = self.clauses[(self._place if after is None else after) + 1 :]
        return next((clause for clause in later if clause.verb in verbs), None)

    # Who

    def _one(self, clause: Clause) -> int | None:
        if len(clause.who) > 1 or any(who.kind in ("blinds", "all", "we") for who in clause.who):
            raise HistoryError("this can be said of only one player")
        return self._seat(clause.who[0], clause.target) if clause.who else None

    def _seat(self, who: Who, target: str = "") -> int:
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
        self._last = seats[0]
        return seats[0]

    def _opponents(self, who: Who) -> list[int]:
        moves = self.moves
        if self.hero is None:
            raise HistoryError(NO_SEAT)
        others = [seat for seat in self._only or moves.live if seat != self.hero]
        if self._villain is not None and (
            who.word.lower()[0] in "vo" or not moves.has_acted(self._villain)
        ):
            return [self._villain]
        if (
            not any(map(moves.has_acted, moves.live))
            and moves.names[self.hero] == "BB"
            and others[1:]
        ):
            self.notes.append(f"'{who.word}' is taken to be on the button.")
            return others[-1:]
        return others if len(others) == 1 else list(filter(moves.has_acted, others))

    def _several(self, clause: Clause, waiting: list[int]) -> list[int]:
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
                seats.append(self._seat(who, clause.target))
        if len(set(seats)) < len(seats):
            raise HistoryError("one player is named twice")
        first = moves.hand.to_act or 0
        return sorted(seats, key=lambda seat: (seat - first) % len(moves.names))

    def _everyone(self, clause: Clause, who: Who, waiting: list[int]) -> list[int]:
        moves, hero = self.moves, self.hero
        others = [seat for seat in waiting if seat != hero]
        following = self._next(BETS + DRAWS)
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
        for group in (
            *groups,
            *([seat for seat in each if moves.has_acted(seat)] for each in groups),
        ):
            if group and who.many in (0, len(group)):
                return group
        names = ", ".join(moves.names[seat] for seat in waiting)
        raise HistoryError(f"give the positions, since these have yet to move: {names}")

    def _some(self, count: int, waiting: list[int]) -> list[int]:
        """Players with no position: those whom the line names later, and otherwise the first."""
        moves, following = self.moves, self._next((*BETS, *DRAWS, "to_act", "pass"))
        bounds = [self.hero]
        if following and following.verb not in DRAWS:
            bounds += [seat_at(self.table, who.position) for who in following.who if who.position]
        free = waiting[: min((waiting.index(s) for s in bounds if s in waiting), default=None)]
        if len(free) < count:
            raise HistoryError(f"only {len(free)} of the players can have done so")
        seats = sorted(sorted(free, key=lambda seat: seat not in self._named_later())[:count])
        if len(free) > count and (unnamed := [s for s in seats if s not in self._named_later()]):
            names = ", ".join(moves.names[seat] for seat in unnamed)
            self.notes.append(f"'{self.line[slice(*moves.span)]}' is taken to mean {names}.")
        return seats

    def _named_later(self) -> set[int]:
        later = (who for clause in self.clauses[self._place + 1 :] for who in clause.who)
        return {
            seat_at(self.table, who.position) for who in later if who.position not in ("", "next")
        }

    def _unsaid(self, clause: Clause, first: int) -> int:
        """With no subject, a move is the next player's, unless the last one may have gone on."""
        if not clause.maybe or (clause.maybe == (HERO,) and self.hero is None):
            return first
        other = self._seat(clause.maybe[0]) if len(clause.maybe) == 1 else first
        said, names = self.line[clause.start : clause.end], self.moves.names
        if other != first and self._is_second(f"{names[first]} {said}", f"{names[other]} {said}"):
            return other
        return first

    # Bets

    def _bets(self, clause: Clause) -> None:
        moves = self.moves
        if clause.is_faced and self._is_told(clause):
            return
        first = moves.reach_bet(None) if not clause.who or moves.hand.drawing else 0
        if clause.who:
            is_plain = len(clause.who) == 1 and clause.who[0].kind in ("seat", "hero", "villain")
            seats = self._several(clause, [] if is_plain else moves.yet_to_bet)
        else:
            first = (
                next((seat for seat in moves.yet_to_bet if seat in self._only), first)
                if self._only
                else first
            )
            seats = [self._unsaid(clause, first)]
        if len(seats) > 1 and clause.verb == "raise":
            raise HistoryError("give each raise its own player")
        for seat in seats:
            if moves.hand.is_over and clause.verb == "fold" and len(seats) > 1:
                break  # "Everyone folds" leaves the big blind the pot.
            self._bet(moves.reach_bet(seat), clause)

    def _is_told(self, clause: Clause) -> bool:
        moves, who = self.moves, clause.who[0]
        verb = RAISE if clause.verb == "raise" else CALL
        seats = [step.seat for step in moves.this_round if step.verb == verb][-1:]
        if not seats or seats == [self.hero] or _level(clause.word) > moves.bets:
            return False
        return who.kind == "some" or seats == [self._seat(who)]

    def _bet(self, seat: int, clause: Clause) -> None:
        moves, hand, verb, size = self.moves, self.moves.hand, clause.verb, clause.size
        name, owed, self._last = moves.names[seat], hand.to_call, seat
        if verb in ("fold", "muck"):
            return moves.bet(seat, FOLD)
        if verb == "check" and owed:
            raise HistoryError(f"{name} cannot check, with {hand.rules.format(owed)} to call")
        if verb == "call" and not owed and len(clause.word) > 1 and (hand.round or moves.bets > 1):
            raise HistoryError(f"{name} has no bet to call")
        if "limp" in clause.word and (hand.round or moves.bets > 1):
            raise HistoryError(f"{name} cannot limp once the pot is raised: write 'calls'")
        if verb == "check" or (verb == "call" and not size):
            return moves.bet(seat, CALL)
        view = hand.view(None)
        price = view.wagers[seat] + owed
        if verb == "call" or (verb == "all_in" and owed == view.stacks[seat]):
            said = self._chips(size, 0, 0) if size and size.unit != "all" else view.stacks[seat]
            if said not in (owed, price):
                raise HistoryError(f"{name} has {hand.rules.format(owed)} to call")
            return moves.bet(seat, CALL)
        self._require_level(name, clause.word)
        hand.allow_recorded_raise()
        if hand.raise_range is None:
            raise HistoryError(f"{name} may not raise now, only call or fold")
        (least, most), rules = hand.raise_range, hand.rules
        if not size and "pot" in clause.word:
            size = Size("pot")
        if (verb == "all_in" and not size) or (size and size.unit == "all"):
            amount = view.wagers[seat] + view.stacks[seat]
        elif size:
            amount = self._chips(size, price, view.pot + owed)
            if size.unit == "pot":
                amount = min(max(amount, least), most)
            elif size.unit == "to" and amount < least and price + amount == least == most:
                amount = most  # In limit, a raise of 10 can only be by 10.
        elif least == most or rules.betting == "fixed-limit" or clause.word.startswith("min"):
            amount = least if clause.word.startswith("min") else most
        else:
            raise HistoryError(f"say how much, as in '{clause.word} {rules.format(least)}'")
        if not least <= amount <= most:
            limits = " to ".join(map(rules.format, sorted({least, most})))
            raise HistoryError(f"{name} may make it {limits}, not {rules.format(amount)}")
        moves.bet(seat, RAISE, amount)
        if clause.word.startswith("cap") and moves.is_betting and moves.hand.raise_range:
            raise HistoryError("the betting is not capped yet: write 'raises', or set 'cap 4'")
        return None

    def _chips(self, size: Size, price: int, pot: int) -> int:
        rules = self.table.rules
        if size.unit == "pot":
            return price + int((size.number * pot).to_integral(ROUND_HALF_DOWN))
        if size.unit in ("x", "bb"):
            return round(size.number * (price if size.unit == "x" else rules.unit))
        chips = rules.parse(f"{size.number:f}", "a bet") + price * (size.unit != "to")
        if size.by is not None and rules.parse(f"{size.by:f}", "a raise") != chips - price:
            raise HistoryError(f"the bet is {rules.format(price)}, so those amounts do not add up")
        return chips

    def _require_level(self, name: str, word: str) -> None:
        """A 3-bet needs a raise before it, and a lead needs no bet before it."""
        bets, is_first_round = self.moves.bets, not self.moves.hand.round
        is_unopened = bets == is_first_round * bool(self.table.rules.big_blind)
        if level := _level(word):
            fits = level == bets + 1
        elif re.match("re|rr|squeez", word):
            fits = not is_unopened
        elif word.startswith("open") or (
            re.search("bet|lead|led|donk", word) and not is_first_round
        ):
            fits = is_unopened
        else:
            fits = bool(bets) or is_first_round or not word.startswith("raise")
        if not fits:
            there = "is no bet" if not bets else "is one bet" if bets == 1 else f"are {bets} bets"
            raise HistoryError(
                f"there {there} before {name} in this round, so '{word}' does not fit"
            )

    def _check_then(self, clause: Clause) -> None:
        """Heads-up, "check-raises" tells of the bet in between as well."""
        moves = self.moves
        seat = self._one(clause)
        seat = moves.reach_bet(
            self._unsaid(clause, moves.reach_bet(None)) if seat is None else seat
        )
        if not moves.hand.to_call:
            moves.bet(seat, CALL)
            sizes = moves.hand.raise_range
            if len(moves.live) > 2 or not moves.is_betting or not sizes or sizes[0] < sizes[1]:
                raise HistoryError("give the check, the bet and the answer as three moves")
            moves.bet(moves.reach_bet(None), RAISE, sizes[0])
        answer = re.sub("^(?:check|x)[-/ ]?", "", clause.word)[0]
        verb = {"r": "raise", "c": "call", "f": "fold"}[answer]
        self._bet(seat, dataclasses.replace(clause, verb=verb, word=verb))

    def _pass_to(self, clause: Clause) -> None:
        moves, seat = self.moves, self._seat(clause.who[0])
        waiting = moves.yet_to_bet
        for other in waiting[: waiting.index(seat)] if seat in waiting else ():
            if clause.word in ("check", "limp"):
                verb = "call" if clause.word == "limp" else "check"
                self._bet(other, dataclasses.replace(clause, verb=verb))
        moves.reach_bet(seat)
        self.is_placed = not self._next(BETS)

    def _limped(self, count: int) -> None:
        """The big blind is in, then the hero and whoever is named, then the first to act."""
        moves, waiting = self.moves, self.moves.yet_to_bet
        if any(map(moves.has_acted, moves.live)) or not 2 <= count <= len(waiting):
            raise HistoryError(f"this cannot be a pot that {count} players limped into")
        sure = {waiting[-1], self.hero, *self._named_later()}
        seats = sorted(waiting, key=lambda seat: seat not in sure)[:count]
        for seat in filter(seats.__contains__, waiting):
            moves.bet(moves.reach_bet(seat), CALL)
        if unnamed := [moves.names[seat] for seat in seats if seat not in sure]:
            self.notes.append(f"The other limpers are taken to be {', '.join(unnamed)}.")

    # Draws

    def _enter(self, street: int) -> None:
        """ "On the river" or "second draw": what comes next must be of that street."""
        moves = self.moves
        if moves.draws and not moves.undeclared and moves.hand.round + 1 < street:
            moves.make_draw()
        self._check_through(min(street, 3))
        self._street = street if street < 4 else None

    def _check_through(self, street: int) -> None:
        moves = self.moves
        while moves.hand.round < street and moves.hand.to_act is not None:
            if not all(moves.planned[seat] for seat in moves.live) and not moves.hand.drawing:
                return
            if moves.is_betting and moves.steps[-1].verb not in (CALL, RAISE, FOLD):
                self.notes.append(
                    f"No betting is told after draw {moves.hand.round}, so all check."
                )
            moves.end_betting()
            if moves.undeclared or (moves.hand.round + 1 == street and self._next(("get",))):
                return
            moves.make_draw()

    def _require_street(self, street: int) -> None:
        if self._street not in (None, street):
            told = ("no draw", "one draw", "two draws", "three draws")[self.moves.hand.round]
            raise HistoryError(f"this is not the street that the line names: {told} came before")
        self._street = None

    def _start_draw(self, seat: int | None, is_new: bool) -> int:
        """A draw that is told in full is over once more is said of it than it can take."""
        moves = self.moves
        if moves.hand.drawing and not moves.undeclared and is_new:
            moves.make_draw()
        moves.require_live(seat)
        moves.end_betting()
        if self._street is not None and self._street != moves.hand.round + 1:
            self._require_street(moves.hand.round + 1)
        seat = next(iter(moves.undeclared), 0) if seat is None else seat
        moves.reach_draw(seat)
        return seat

    def _draws(self, clause: Clause) -> None:
        moves = self.moves
        if moves.hand.drawing and not moves.undeclared and not any(moves.planned.values()):
            is_detail = clause.verb != "draw" or not clause.counts
            if self._pause in ("/", "|") or (self._pause and not is_detail):
                moves.make_draw()
            elif not clause.who and clause.verb == "draw":
                if not clause.word:
                    raise HistoryError(f"only {len(moves.live)} players are in this draw")
                moves.make_draw()
        self._pause = ""
        if clause.who and clause.who[0].kind not in ("all", "we", "they"):
            seats = self._several(clause, [])
        elif not clause.who and clause.verb != "draw" and self.hero is not None:
            seats = [self.hero]
        else:
            moves.end_betting()
            if not moves.hand.drawing:
                raise moves.not_now()
            waiting = moves.undeclared or moves.live
            is_mine = not clause.counts and self.hero is not None
            first = self.hero or 0 if is_mine else waiting[0]
            seats = self._several(clause, waiting) if clause.who else [self._unsaid(clause, first)]
        for seat in seats:
            is_named = bool(clause.verb == "draw" and clause.who and clause.counts)
            is_again = is_named and seat in moves.draws and moves.draws[seat].is_named
            if is_again and moves.undeclared:
                raise HistoryError(f"say how many cards {moves.names[moves.undeclared[0]]} draws")
            self._last = self._start_draw(seat, is_new=is_again)
            moves.draws[seat].is_named |= is_named
            self._draw(seat, clause)

    def _draw(self, seat: int, clause: Clause) -> None:
        moves, verb, told, counts = self.moves, clause.verb, clause.told, clause.counts
        draw, said, after = moves.draws[seat], self.line[clause.start : clause.end], list[int]()
        if told and verb == "draw":
            cards = re.sub(r".*?(?:\(|\[|:|\w\s)\s*(?=\S+[\s,-]*\S*$|[^()]*$)", "", said, count=1)
            verb = "get" if self._is_second(f"throws {cards}", f"gets {cards}") else "throw"
        elif told and counts:
            held = [card.rank for card in moves.cards(seat)]
            digit = RANKS[told.cards[0].rank or 0]
            is_count = told.cards[0].rank not in held or draw.count not in (None, 1)
            if is_count or self._is_second(f"{verb}s the {digit}", f"{verb}s {digit} cards"):
                told = None
            else:
                counts = []
        elif told and told.loose and verb != "get":
            rest, after = _split(told, len(told.cards) - told.loose)
            if self._is_second(f"{said} /", f"{said.rsplit(',', 1)[0]}, draws {after[0]}"):
                told = rest
            else:
                after = []
        if told and verb == "get":
            draw.after.append((told, True, moves.span))
        elif told:
            thrown = moves.choose(seat, told, keep=verb == "keep")
            if draw.thrown is not None and set(thrown) != set(draw.thrown):
                raise HistoryError(
                    f"{moves.names[seat]} has thrown {format_cards(draw.thrown, ' ')}"
                )
            if verb == "keep" and None in thrown:
                # Nothing is known of what went, so the keep joins the cards that come.
                draw.after.insert(
                    0, (told._replace(cards=(*told.cards, Remembered(None))), False, moves.span)
                )
            draw.thrown = thrown
            counts = [*counts[:1], len(thrown)] if counts[:1] != [len(thrown)] else counts
            if len(counts) > 1 or draw.count not in (None, len(thrown)):
                raise HistoryError(f"those cards do not make a draw of {draw.count or counts[0]}")
        if counts and draw.count not in (None, counts[0]):
            raise HistoryError(f"{moves.names[seat]} is already said to draw {draw.count}")
        if counts:
            draw.count, draw.span = counts[0], moves.span
            moves.planned[seat] += counts[1:]
        self._more_draws(after)

    def _more_draws(self, counts: Sequence[int]) -> None:
        for count in counts:
            self._draws(Clause("draw", *self.moves.span, counts=[count]))

    # Cards

    def _cards(self, clause: Clause) -> None:
        moves, told = self.moves, clause.told or Told()
        seat = self._one(clause) if clause.who != (HERO,) or self.hero is not None else None
        seat = self.hero if seat is None else seat
        if seat is None and (clause.verb == "hold" or (seat := self._last) is None):
            raise HistoryError(NO_SEAT)
        draw, after = moves.draws.get(seat), list[int]()
        is_caught = clause.verb == "get" and bool(
            moves.hand.round
            or (moves.hand.drawing and (draw or moves.planned[seat] or self._street))
        )
        if is_caught and not draw and moves.hand.drawing and (self._street or moves.planned[seat]):
            draw = moves.draws[self._start_draw(seat, is_new=False)]
        if is_caught:
            count = draw.count if draw else moves.hand.draw_counts(seat)[-1]
            told, after = _split(told, max(count or 5, len(told.cards) - told.loose))
            told = self._as_caught(seat, clause, told)
        if draw and (is_caught or (draw.count is not None and not self._is_before_a_draw(clause))):
            draw.after.append((told, is_caught, moves.span))
        elif seat != self.hero and seat in moves.hand.to_show:
            text = re.sub(
                r"(?i)^.*?\b(?:ha[sd]|with|hold\w*|held) ", "", self.line[slice(*moves.span)]
            )
            self._showdown(
                dataclasses.replace(
                    clause, verb="show", word=text, told=told if len(told.cards) == 5 else None
                )
            )
        else:
            moves.learn(seat, told, is_caught)
        self._more_draws(after)

    def _is_before_a_draw(self, clause: Clause) -> bool:
        """In "I draw one with 2346K", these are the cards before it."""
        following = self._next(DRAWS)
        return following is not None and following.start == clause.start

    def _as_caught(self, seat: int, clause: Clause, told: Told) -> Told:
        """A catch of "two jacks" is cards, "makes trips" is a hand, and "hits jacks" either."""
        said = self.line[clause.start : clause.end]
        if (
            clause.word == "pair"
            and not {c.rank for c in told.cards} <= {c.rank for c in self.moves.cards(seat)}
            and self.moves.cards(seat)
        ):
            raise HistoryError(f"{self.moves.names[seat]} holds no such card to pair")
        if (
            len(told.made) != 1
            or not 1 < len(ranks := told.made[0].ranks) < 4
            or len(set(ranks)) > 1
        ):
            return told
        if re.match("ma|impr|fill|boat", clause.word) or re.search(r"\b(?:up|full)\b", said):
            return told
        is_counted = not told.made[0].spans or re.search(r"(?i)\b(?:two|three|[23]) \w+'?s\b", said)
        if is_counted or self._is_second(f"makes {ranks}xxx"[:11], f"gets {ranks}"):
            return Told((*told.cards, *map(Remembered, told.ranks.elements())))
        return told

    def _showdown(self, clause: Clause) -> None:
        moves = self.moves
        if clause.verb == "win":
            is_nobody = clause.who[:1] and clause.who[0].kind == "nobody"
            seats = [] if is_nobody else self._several(clause, moves.live)
            moves.make_draw()
            moves.end_betting()
            if moves.hand.to_act is not None or (not clause.who and self._last is None):
                raise moves.not_now()
            winners = tuple(sorted(seats if clause.who else [self._last or 0]))
            ruling = ShareTaken(SHARES.index(clause.word.split()[-1]), winners)
            return moves.play(Notated(NOTE, comment=str(ruling)))
        seats = self._several(clause, moves.live) if clause.who else []
        if clause.verb == "scoop" and moves.hand.is_over:
            if [seat for seat, chips in enumerate(moves.hand.takings) if chips] != seats:
                raise HistoryError("that is not who takes the pot")
            return None
        for seat in seats if clause.who else [None]:
            words = {"scoop": "scooped", "muck": ""}.get(clause.verb, clause.word)
            moves.show(seat, Told() if clause.verb == "muck" else clause.told, words)
            self._last = moves.steps[-1].seat
            require_true(words, self._last, list(map(moves.cards, range(len(moves.names)))))
        return None


def _level(word: str) -> int:
    """3 for "3-bets" or "made it three bets", and 0 for a verb with no number."""
    found = re.search(rf"({NUMBER})[- ]?b", word)
    return number_in(found[1]) if found else 0


def _split(told: Told, cards: int) -> tuple[Told, list[int]]:
    """The first so many cards, and the rest as the counts of other players' draws."""
    return told._replace(cards=told.cards[:cards]), [(c.rank or 0) + 2 for c in told.cards[cards:]]
