"""Read a line, a word at a time."""

import re
import unicodedata

from archie.cards.notation import plain
from archie.errors import ArchieError
from archie.game.amounts import face_value
from archie.game.rules import Rules, rules_or_default
from archie.history.notation import CALL, FOLD, NOTE, RAISE, HistoryError, Notated, read_step
from archie.history.one_line.cards import Remembered, named_in, remembered
from archie.history.one_line.moves import Moves
from archie.history.one_line.table import read_table, seat_at
from archie.history.one_line.words import POSITION, Kind, Word, position_in, words_of
from archie.history.record import HandHistory

MAX_LENGTH = 4000

_COUNTS = {
    word: count % 6
    for count, word in enumerate(["zero", "one", "two", "three", "four", "five", "none"])
}
_SUBJECTS = (Kind.SEAT, Kind.HERO, Kind.VILLAIN, Kind.EVERYONE)
_BREAKS = (Kind.STREET, Kind.COMMA)
_SIZES = (Kind.ALL_IN, Kind.POT, Kind.HALF_POT)
_CHECK_THEN = re.compile(rf"\b((?:{POSITION}|i|he) (?:x|check))/(?=[rcf])", re.IGNORECASE)
_END = Word(Kind.STREET, "", 0, 0)


def read(text: str, rules: Rules | None = None) -> HandHistory:
    """The hand that a line tells of. `rules` hold wherever the line does not say otherwise."""
    if not isinstance(text, str) or len(text) > MAX_LENGTH:
        raise HistoryError(f"a one-line hand is text of at most {MAX_LENGTH:,} characters")
    line = unicodedata.normalize("NFKC", text).replace("’", "'").replace("\ufeff", "")
    line = re.sub("[♠-♧❤][\ufe0e\ufe0f]?", lambda suit: plain(suit[0]), line)
    line = re.sub(r"[^\S\n]+", " ", line.replace("\u200b", "")).strip().strip("\"'“”")
    table, rest = read_table(_CHECK_THEN.sub(r"\1-", line), rules_or_default(rules))
    return _Reader(table, rest).read()


def with_cards(history: HandHistory, seat: int, cards: str) -> HandHistory:
    """`history`, with `seat` known to hold `cards` at its end. Suits may be left out."""
    told = [remembered(word) for word in re.findall(r"[^\s,;-]+", plain(cards[:MAX_LENGTH]))]
    if not all(told):
        raise HistoryError(f"{cards[:40]!r} is not cards, such as As2d3c4hKs or A234K")
    moves, steps = Moves(history, ()), list(map(read_step, history.actions))
    moves.resume(steps)
    moves.hold(seat, moves.real(seat, [card for each in told for card in each]))
    return moves.history(history.hero)


class _Reader:
    def __init__(self, table: HandHistory, line: str) -> None:
        self.table, self.line, self.words = table, line, words_of(line)
        self.hero: int | None = None
        self._seat_pronouns()
        cards = (remembered(word.text) for word in self.words if word.kind is Kind.OTHER)
        self.moves = Moves(table, [card for each in cards for card in named_in(each)])
        self.place = self.start = 0
        self.subject: int | None = None
        """Who was named and has not yet moved."""
        self.last: int | None = None
        """Who was last named, or moved."""
        self.is_everyone = self.is_placed = self.may_draw = False

    def read(self) -> HandHistory:
        while self.place < len(self.words):
            word, first = self._take(), self.place - 1
            self.start = self.start if self.subject is not None or self.is_everyone else first
            try:
                self._obey(word)
            except ArchieError as error:
                raise self._naming_the_move(error) from None
        with_cards = [seat for seat in range(self.moves.hand.seats) if self.moves.cards(seat)]
        if self.hero is None and len(with_cards) == 1:
            self.hero = with_cards[0]
        if not self.is_placed:
            self._fold_to_the_hero()
        return self.moves.history(self.hero)

    def _obey(self, word: Word) -> None:
        moves = self.moves
        match word.kind:
            case Kind.SEAT | Kind.HERO | Kind.VILLAIN:
                self.subject = self.last = self._seat(word)
                self.start = self.place - 1
            case Kind.EVERYONE:
                self.subject, self.is_everyone = None, True
            case Kind.FOLD | Kind.CHECK | Kind.CALL | Kind.RAISE | Kind.ALL_IN | Kind.POT:
                self._bets(word)
            case Kind.CHECK_THEN:
                self._check_then()
            case Kind.LIMPERS:
                for _ in range(_count(word._replace(text=word.text.split()[0])) or 0):
                    moves.bet(moves.reach_bet(None), CALL)
            case Kind.CHECK_AROUND:
                self.is_everyone = True
                self._bets(word._replace(kind=Kind.CHECK))
            case Kind.PASS_TO if self._peek().kind in _SUBJECTS:
                self.subject = self.last = self._seat(self._take())
                moves.reach_bet(self.subject)
            case Kind.TO_ACT | Kind.TO_DRAW:
                (moves.reach_bet if word.kind is Kind.TO_ACT else moves.reach_draw)(self._mover())
                self.is_placed = True
            case Kind.DRAW | Kind.DRAW_NAME:
                self.may_draw = True
                self._draw_word(word)
            case Kind.THROW if self._peek().kind in (Kind.DRAW, Kind.TO_DRAW):
                self.place += 1
            case Kind.THROW | Kind.KEEP:
                self._discard(word.kind)
            case Kind.GET | Kind.HOLD:
                self._cards(word.kind)
            case Kind.SHOW | Kind.MUCK:
                self._showdown(word.kind)
            case Kind.WIN if self.last is not None:
                comment = f"p{self.last + 1} takes the {word.text.split()[-1].lower()}"
                moves.steps.append(Notated(NOTE, comment=comment))
                self.subject = None
            case Kind.STREET | Kind.COMMA:
                self._pause(word)
            case Kind.DASH | Kind.IN:
                pass
            case _:
                self._bare(word)

    def _bare(self, word: Word) -> None:
        """A number of cards to draw, or a hand, with no verb before it."""
        if (count := _count(word)) is not None:
            self._draws(count)
        elif remembered(word.text):
            self.place -= 1
            self._cards(Kind.HOLD)
        else:
            raise HistoryError(f"{word.text[:40]!r} is not a position, a move or a card")

    def _pause(self, word: Word) -> None:
        before = self.words[self.place - 2]
        if (
            word.text != ":"
            or self.line[before.start : before.end] != before.text
            or (before.kind not in _SUBJECTS)
        ):
            self.subject, self.is_everyone = None, False
        self.may_draw |= word.kind is Kind.STREET
        is_last = self.place == len(self.words)
        if is_last and word.text in "/|" and self.moves.steps[-1].verb in (FOLD, CALL, RAISE):
            self.moves.end_betting()

    def _bets(self, word: Word) -> None:
        moves, everyone = self.moves, self.is_everyone
        self._bet(moves.reach_bet(self._mover()), word)
        while everyone and moves.is_betting and word.kind in (Kind.FOLD, Kind.CHECK, Kind.CALL):
            if word.kind is Kind.FOLD and moves.hand.to_act == self.hero:
                break
            self._bet(moves.reach_bet(None), word)

    def _bet(self, seat: int, word: Word) -> None:
        hand, name, self.last = self.moves.hand, self.moves.names[seat], seat
        view = hand.view(None)
        price, owed = view.wagers[seat] + hand.to_call, hand.to_call
        cannot_raise = not hand.raise_range or hand.raise_range[1] <= price
        if word.kind is Kind.FOLD:
            self.moves.bet(seat, FOLD)
        elif word.kind is Kind.CHECK and owed:
            raise HistoryError(f"{name} cannot check, with {hand.rules.format(owed)} to call")
        elif word.kind is Kind.CALL and not owed and hand.round and len(word.text) > 1:
            raise HistoryError(f"{name} has no bet to call")
        elif word.kind in (Kind.CHECK, Kind.CALL) or (word.kind is Kind.ALL_IN and cannot_raise):
            said = face_value(self._peek().text)
            amounts = [face_value(hand.rules.format(chips)) for chips in (owed, price)]
            is_draw = _count(self._peek()) is not None and self._peek(1).kind not in _BREAKS
            self.place += bool(owed and said in amounts and not is_draw)
            self.place += self._peek().kind is Kind.ALL_IN and owed == view.stacks[seat]
            self.moves.bet(seat, CALL)
        else:
            self.moves.bet(seat, RAISE, self._amount(seat, word))

    def _amount(self, seat: int, word: Word) -> int:
        hand, name = self.moves.hand, self.moves.names[seat]
        hand.allow_recorded_raise()
        view, rules = hand.view(None), hand.rules
        if view.raise_range is None:
            raise HistoryError(f"{name} may not raise now, only call or fold")
        (least, most), price = view.raise_range, view.wagers[seat] + view.to_call
        size = self._take() if self._peek().kind in _SIZES else word
        text, in_blinds = re.subn(r"(?i) ?bbs?$", "", self._peek().text)
        if (number := face_value(text)) is not None:
            self.place += 1
            amount = round(number * rules.unit) if in_blinds else rules.parse(text, "a bet")
            self.place += self._peek().kind is Kind.ALL_IN
        elif size.kind is Kind.ALL_IN:
            amount = view.wagers[seat] + view.stacks[seat]
        elif size.kind in _SIZES and least < most:
            pot = (view.pot + view.to_call) // (2 if size.kind is Kind.HALF_POT else 1)
            amount = min(max(price + pot, least), most)
        elif least == most or rules.betting == "fixed-limit":
            amount = most
        else:
            raise HistoryError(f"say how much, as in '{word.text} {rules.format(least)}'")
        if not least <= amount <= most:
            limits = " to ".join(map(rules.format, sorted({least, most})))
            raise HistoryError(f"{name} may make it {limits}, not {rules.format(amount)}")
        return amount

    def _check_then(self) -> None:
        """Heads-up, "check-raises" tells of the bet in between as well."""
        moves, hand = self.moves, self.moves.hand
        seat = self.subject = moves.reach_bet(self.subject)
        if not hand.to_call:
            moves.bet(seat, CALL)
            sizes = hand.raise_range
            if len(moves.live) > 2 or not moves.is_betting or not sizes or sizes[0] < sizes[1]:
                raise HistoryError("give the check, the bet and the answer as three moves")
            moves.bet(moves.reach_bet(None), RAISE, sizes[0])

    def _draw_word(self, word: Word) -> None:
        after = self._peek()
        if after.text in tuple("6789"):
            self.place += 1
            raise HistoryError("a player draws five cards at most")
        if self._is_cards(after):
            self._discard(Kind.KEEP if " to " in self.line[word.end : after.start] else Kind.THROW)
        elif self.place == len(self.words):
            self.moves.reach_draw(self._mover())

    def _draws(self, count: int) -> None:
        moves, named, everyone = self.moves, self.subject is not None, self.is_everyone
        if moves.hand.owed and not self.may_draw and not named:
            raise HistoryError(f"only {len(moves.live)} players are in this draw")
        seat = self.last = moves.reach_draw(self._mover())
        self.may_draw = False
        after = self._peek()
        if count and (after.kind in (Kind.THROW, Kind.KEEP) or self._is_cards(after)):
            self.place += after.kind is not Kind.OTHER
            self.subject = seat
            is_keep = after.kind is Kind.KEEP or " to " in self.line[: after.start][-4:]
            self._discard(Kind.KEEP if is_keep else Kind.THROW)
            if moves.hand.draw_counts(seat)[-1] != count:
                raise HistoryError(f"those cards do not make a draw of {count}")
            return
        moves.draw(seat, count)
        while named and self._peek().kind is Kind.DASH and _count(self._peek(1)) is not None:
            moves.planned[seat].append(_count(self._peek(1)) or 0)
            self.place += 2
        while everyone and moves.hand.drawing and not moves.hand.owed:
            moves.draw(moves.reach_draw(None), count)

    def _discard(self, kind: Kind) -> None:
        moves, count = self.moves, _count(self._peek())
        seat = self.last = moves.reach_draw(self._mover())
        is_held = any(str(card)[0] == self._peek().text for card in moves.cards(seat))
        if count is not None and not is_held and _count(self._peek(1)) is None:
            self.place += 1
            moves.draw(seat, count if kind is Kind.THROW else 5 - count)
        else:
            cards = moves.real(seat, self._remembered())
            (moves.throw if kind is Kind.THROW else moves.keep)(seat, cards)

    def _cards(self, kind: Kind) -> None:
        seat = self.last
        if self.subject is None and self.hero is not None:
            is_apart = self.words[max(self.start - 1, 0)].kind in _BREAKS
            seat = self.hero if is_apart or seat is None else seat
        elif seat is None:
            seat = self._next_seat_named()
        cards = self._remembered()
        if kind is Kind.GET and self.moves.hand.draw_counts(seat):
            self.moves.get(seat, self.moves.real(seat, cards, new=True))
        else:
            self.moves.hold(seat, self.moves.real(seat, cards))

    def _showdown(self, kind: Kind) -> None:
        moves, seat, first = self.moves, self._mover(), self.place
        if kind is Kind.MUCK:
            is_fold = moves.is_betting and moves.hand.to_call
            return moves.bet(moves.reach_bet(seat), FOLD) if is_fold else moves.show(seat, ())
        while self._peek().kind not in (*_BREAKS, *_SUBJECTS, Kind.WIN):
            self.place += 1
        told = self.words[first : self.place]
        cards = [card for word in told for card in remembered(word.text)]
        if len(cards) == 5 and all(remembered(w.text) or w.kind is Kind.DASH for w in told):
            return moves.show(seat, moves.real(seat or 0, cards))
        return moves.show(
            seat, (None,) * 5, self.line[told[0].start : told[-1].end] if told else ""
        )

    def _remembered(self) -> list[Remembered]:
        """Up to five cards. "A" before another card's name is an article."""
        cards: list[Remembered] = []
        if self._peek().text == "a" and len(remembered(self._peek(1).text)) == 1:
            self.place += not remembered(self._peek(2).text)
        self.place += self._peek().text == ":"
        while len(cards) < 5 and (more := remembered(self._peek().text)):
            # A king is also short for a check, and a count may follow a card.
            is_move = self._peek().text == "k" or _count(self._peek()) is not None
            if is_move and cards and len(self.words[self.place - 1].text) > 1:
                break
            cards += more
            self.place += 1 + (self._peek(1).kind is Kind.DASH)
        if not cards:
            self.place += self.place < len(self.words)
            raise HistoryError("expected cards, such as Ks 7d, or ranks, such as K7")
        return cards

    def _is_cards(self, word: Word) -> bool:
        return word.kind is Kind.OTHER and _count(word) is None and bool(remembered(word.text))

    def _seat(self, word: Word) -> int:
        moves = self.moves
        if word.kind is Kind.SEAT:
            return seat_at(self.table, position_in(word.text))
        if self.hero is None:
            raise HistoryError('say where you sit, as in "I\'m BTN"')
        if word.kind is Kind.HERO:
            return self.hero
        others = [seat for seat in moves.live if seat != self.hero]
        if len(others) > 1:
            others = [seat for seat in others if moves.has_acted(seat)]
        if len(others) != 1:
            raise HistoryError(f"{word.text!r} could be more than one player: give the position")
        return others[0]

    def _next_seat_named(self) -> int:
        for word in self.words[self.place :]:
            if word.kind is Kind.SEAT:
                self.hero = self._seat(word)
                return self.hero
        raise HistoryError('say whose cards these are, as in "I\'m BTN with ..."')

    def _seat_pronouns(self) -> None:
        """Make "I raise on the button" into "BTN raises", and note that the hero sits there."""
        words, index = self.words, 0
        while index < len(words):
            word = words[index]
            if word.kind in (Kind.HERO, Kind.VILLAIN) and (at := self._position_of(index)) >= 0:
                seat = seat_at(self.table, position_in(words[at].text))
                if word.kind is Kind.HERO and self.hero not in (None, seat):
                    raise HistoryError("the line puts you in two seats")
                self.hero = seat if word.kind is Kind.HERO else self.hero
                words[index] = word._replace(kind=Kind.SEAT, text=words[at].text)
                del words[at]
            index += 1

    def _position_of(self, pronoun: int) -> int:
        """The place of the word that says where a pronoun sits, or -1."""
        words = self.words
        for at in range(pronoun + 1, len(words)):
            if words[at].kind is Kind.SEAT:
                is_told = words[at - 1].kind is Kind.IN or at == pronoun + 1
                # As in "I open the button".
                is_told |= (
                    words[at - 1].kind is Kind.RAISE
                    and words[pronoun].kind is Kind.HERO
                    and self.hero is None
                    and self.line[words[at - 1].end : words[at].start].lower() == " the "
                )
                is_last = at + 1 == len(words) or words[at + 1].kind in (*_BREAKS, Kind.HOLD)
                if is_told or (is_last and words[at].text.lower() in ("utg", "otb")):
                    return at
            if words[at].kind in (*_BREAKS, *_SUBJECTS):
                break
        return pronoun - 1 if pronoun and words[pronoun - 1].kind is Kind.SEAT else -1

    def _fold_to_the_hero(self) -> None:
        """A line that ends before the first draw ends at the hero, if only blinds are between."""
        moves, hand, hero = self.moves, self.moves.hand, self.hero
        if hero is None or hand.round or not moves.is_betting or hero not in moves.live:
            return
        first = hand.to_act or 0
        between = [(first + step) % hand.seats for step in range((hero - first) % hand.seats)]
        view = hand.view(None)
        between = [seat for seat in between if view.live[seat] and view.stacks[seat]]
        is_due = view.wagers[hero] < max(view.wagers) or not moves.has_acted(hero)
        is_due &= view.stacks[hero] > 0 and len(moves.live) - len(between) > 1
        if is_due and not any(map(moves.has_acted, between)):
            moves.reach_bet(hero)

    def _mover(self) -> int | None:
        seat, self.subject, self.is_everyone = self.subject, None, False
        return seat

    def _peek(self, ahead: int = 0) -> Word:
        return self.words[self.place + ahead] if self.place + ahead < len(self.words) else _END

    def _take(self) -> Word:
        self.place += 1
        return self.words[self.place - 1]

    def _naming_the_move(self, error: ArchieError) -> HistoryError:
        words = self.words[self.start : max(self.place, self.start + 1)]
        said = self.line[words[0].start : max(word.end for word in words)][:80]
        before = self.line[: words[0].start].strip(" ,;/|.:")
        after = f" (after '{'…' * (len(before) > 30)}{before[-30:]}')" if before else ""
        cause = re.sub(r"\bp([1-7])\b", lambda seat: self._name(int(seat[1]) - 1), str(error))
        return HistoryError(f"'{said}'{after}: {cause}")

    def _name(self, seat: int) -> str:
        return self.moves.names[seat] if seat < self.moves.hand.seats else f"p{seat + 1}"


def _count(word: Word) -> int | None:
    """How many cards a word draws, if it is such a word."""
    if word.kind is Kind.PAT:
        return 0
    return int(word.text) if word.text in tuple("012345") else _COUNTS.get(word.text.lower())
