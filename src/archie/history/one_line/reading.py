"""Read a line as far as it can be read in just one way."""

import dataclasses
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from archie.cards.notation import format_cards, plain
from archie.errors import ArchieError
from archie.game.amounts import decimals_for
from archie.game.rules import Rules, rules_or_default
from archie.history.notation import HistoryError, read_step
from archie.history.one_line.card_words import take_cards
from archie.history.one_line.grammar import BETS, HERO, Clause, Who, parse
from archie.history.one_line.moves import Moves
from archie.history.one_line.offers import LineOffer, offers, seat_offers
from archie.history.one_line.playing import NO_SEAT, Player
from archie.history.one_line.table import chips_in, seat_at, seat_names, table_of, usual_table
from archie.history.one_line.words import LineError, Scanner
from archie.history.one_line.writing import write
from archie.history.record import HandHistory

MAX_LENGTH = 4000
_MOST_READINGS = 32


class Reading(NamedTuple):
    history: HandHistory
    """The hand as far as it was read."""
    parts: tuple[str, str, str]
    """The line: what comes before the first word that is refused, that word, and the rest."""
    cause: str
    """Why the line is refused, if it is."""
    problem: str
    """The same, after the words that it is about."""
    notes: list[str]
    """What was filled in."""
    offers: list[LineOffer]
    """What may come next."""

    def checked(self) -> HandHistory:
        if self.problem:
            raise HistoryError(self.problem)
        return self.history


def read(text: str, rules: Rules | None = None) -> HandHistory:
    """The hand that a line tells of. `rules` hold wherever the line does not say otherwise."""
    return reading(text, rules).checked()


def reading(text: str, start: Rules | HandHistory | None = None, *, fill: bool = True) -> Reading:
    """`start` is the rules, or the table, that the line changes. `fill` makes up side cards."""
    if not isinstance(text, str) or len(text) > MAX_LENGTH:
        raise HistoryError(f"a one-line hand is text of at most {MAX_LENGTH:,} characters")
    start = start if isinstance(start, HandHistory) else usual_table(rules_or_default(start))
    line = _tidy(text)
    clauses, stop = parse(line)
    # The table and the seat may be said after words that are refused.
    heard, cut = clauses, stop.start if stop else len(line)
    while True:
        try:
            player = _only_reading(_table(start, heard), line, clauses, fill, not stop)
            break
        except LineError as error:
            if not heard:
                raise
            cut = min(cut, error.start)
            clauses = [clause for clause in clauses if clause.start < cut]
            heard = clauses if isinstance(error, _TableError) else heard
            stop = stop if stop and str(error) == NO_SEAT else error
    moves, notes = player.moves, player.notes
    kept = re.sub(r"(?i)(?:[\s,;:(\[–—-]|\band\b|\bthen\b)*$", "", line[:cut])
    later = heard[len(clauses) :]
    if any(c.verb in ("set", "seat", *_TABLE) or c.target or _seats_the_hero(c) for c in later):
        kept = write(dataclasses.replace(player.table, actions=tuple(map(str, moves.steps))))
    following = offers(moves, player.hero, kept)
    problem = _in_words(line, stop) if stop else _unfinished(moves)
    if not player.is_placed and _fold_to_the_hero(moves, player.hero):
        following += [each for each in offers(moves, player.hero, kept) if each not in following]
    if player.hero is None:
        following += seat_offers(moves, line if str(stop) == NO_SEAT else kept)
    if moves.filled:
        notes.append(f"Side cards are filled in: {format_cards(moves.filled, ' ')}.")
    blamed = stop.blamed if stop else len(line)
    word = re.match(r"\S*", line[blamed:]) if stop and stop.blamed > stop.start else None
    end = blamed + len(word[0].rstrip(",.;:") or word[0]) if word else stop.end if stop else blamed
    history = dataclasses.replace(player.table, actions=tuple(map(str, moves.steps)))
    parts = line[:blamed], line[blamed:end], line[end:]
    return Reading(history, parts, str(stop or problem), problem, notes, following)


def with_cards(history: HandHistory, seat: int, cards: str) -> HandHistory:
    """`history`, with `seat` known to hold `cards` at its end. Suits may be left out."""
    words = Scanner(_tidy(cards[:MAX_LENGTH]).replace(";", ","))
    if not (told := take_cards(words, "held")) or not words.is_done:
        raise HistoryError(f"{cards[:40]!r} is not five cards, such as As2d3c4hKs or A234K")
    moves = Moves(history, (), seat if told.made else None)
    moves.resume(list(map(read_step, history.actions)))
    moves.learn(seat, told)
    return dataclasses.replace(history, actions=tuple(map(str, moves.steps)))


def _tidy(text: str) -> str:
    line = unicodedata.normalize("NFKC", text).translate(
        {0x2019: "'", 0x2018: "'", 0xFEFF: "", 0x200B: ""}
    )
    line = re.sub(" ?[♠-♧❤][\ufe0e\ufe0f]?", lambda suit: plain(suit[0]).strip(), line)
    return re.sub(r"[^\S\n]+", " ", line).strip().strip("\"'“”")


def _only_reading(
    table: HandHistory, line: str, clauses: Sequence[Clause], fill: bool, is_whole: bool
) -> Player:
    found: list[tuple[tuple[int, ...], Player]] = []
    errors: list[LineError] = []
    untried: list[tuple[int, ...]] = [()]
    while untried:
        choices = untried.pop()
        player = Player(table, line, clauses, fill, choices)
        try:
            player.play(is_whole)
            found.append((choices, player))
        except LineError as error:
            errors.append(error)
        untried += [(*choices, *[0] * n, 1) for n in range(len(player.doubts) - len(choices))]
        if len(found) + len(errors) > _MOST_READINGS:
            raise player.doubts[0]
    whole = [each for each in found if not _unfinished(each[1].moves)] or found
    if not whole:
        raise max(errors, key=lambda error: error.start)
    first, player = whole[0]
    for choices, other in whole[1:]:
        if other.moves.steps != player.moves.steps:
            pairs = zip((*first, *[0] * len(choices)), (*choices, *[0] * len(first)), strict=True)
            raise player.doubts[next(place for place, (a, b) in enumerate(pairs) if a != b)]
    return player


def _table(start: HandHistory, heard: Sequence[Clause]) -> HandHistory:
    """The table and the hero's seat, wherever in the line they are said."""
    settings = [clause for clause in heard if clause.setting]
    amounts = [
        f"{c.size.number:f}" for c in heard if c.size and c.size.unit in ("to", "by", "more")
    ]
    amounts += [
        each
        for c in heard
        if c.verb == "stack"
        for each in re.findall(r"\d*\.\d+\b(?! ?b)", c.word)
    ]
    clause = settings[-1] if settings else Clause("", 0, 0)
    try:
        said = [each.setting for each in settings if each.setting]
        table = table_of(said, start, bool(decimals_for(*amounts)))
        table.start()
        hero = None
        for place, clause in enumerate(heard):
            for who in clause.who:
                if who.kind == "hero" and who.position:
                    seat = (
                        _next_seat(table, heard[:place])
                        if who.position == "next"
                        else seat_at(table, who.position)
                    )
                    if hero not in (None, seat):
                        raise HistoryError("the line puts you in two seats")
                    hero = seat
        is_watching = any(each.lastgroup == "watching" for each in said)
        hero = hero if hero is not None or is_watching else _implied_hero(table, heard)
        table = dataclasses.replace(table, hero=hero)
        for place, clause in enumerate(heard):
            if clause.verb in _TABLE:
                table = _changed(table, clause, heard[:place])
                table.start()
    except ArchieError as error:
        raise _TableError(error, clause.start, clause.end) from None
    return table


class _TableError(LineError):
    """The table cannot be set, so nothing that is said from here on counts."""


_TABLE = ("stack", "post", "straddle")


def _seats_the_hero(clause: Clause) -> bool:
    return any(who.kind == "hero" and who.position for who in clause.who)


def _next_seat(table: HandHistory, before: Sequence[Clause]) -> int:
    bets = [clause for clause in before if clause.verb in BETS]
    if not bets or not bets[-1].who or not bets[-1].who[-1].position:
        raise HistoryError(NO_SEAT)
    return (seat_at(table, bets[-1].who[-1].position) + 1) % len(table.stacks)


def _implied_hero(table: HandHistory, clauses: Sequence[Clause]) -> int | None:
    """From "I raise the button", from the only seat with cards, or from the order of play."""
    names, named = seat_names(table), set[str]()
    for clause in clauses:
        if clause.who == (HERO,) and clause.target and clause.target not in named:
            return seat_at(table, clause.target)
        named.update(who.position for who in clause.who)
    is_told = any(who.kind == "hero" for clause in clauses for who in clause.who)
    is_known = is_told or table.hero is not None
    holders = {
        seat_at(table, who.position)
        for clause in clauses
        for who in clause.who
        if clause.verb == "hold"
        and who.kind == "seat"
        and (not is_known or "ha" not in clause.word)
    }
    if len(holders) == 1:
        return holders.pop()
    if table.hero is not None:
        return table.hero
    bets = [clause.who[-1] if clause.who else Who("") for clause in clauses if clause.verb in BETS]
    if HERO in bets and (mine := bets.index(HERO)) and bets[mine - 1].position == "SB":
        return seat_at(table, "BB")
    if len(names) == 2 and is_told and bets and bets[0].kind:
        return int(bets[0].kind == "hero")
    return None


def _changed(table: HandHistory, clause: Clause, before: Sequence[Clause]) -> HandHistory:
    who = clause.who[0] if clause.who else None
    if len(clause.who) > 1 or (who and not who.position and who.kind != "hero"):
        raise HistoryError("give this one position, as in 'BB stack 45'")
    seat = seat_at(table, who.position) if who and who.kind != "hero" else table.hero
    if seat is None and (who or clause.verb != "straddle"):
        raise HistoryError(NO_SEAT)
    if clause.verb == "straddle":
        usual = table.opening.may_straddle
        if who and usual not in (None, seat):
            raise HistoryError(f"only {seat_names(table)[usual or 0]} may straddle in a line")
        return dataclasses.replace(table, straddle=table.straddle or True)
    if clause.verb == "post":
        return dataclasses.replace(table, posters=tuple(sorted({*table.posters, seat or 0})))
    if not re.match("stack|start|cover", clause.word) and any(
        (c.verb in BETS and (c.who == clause.who or (c.verb == "raise" and not c.who)))
        or c.verb == "draw"
        for c in before
    ):
        raise HistoryError("give the stack that the hand began with, as in 'BB stack 45'")
    stacks = [
        chips_in(table.rules, clause.word) if s == seat else n for s, n in enumerate(table.stacks)
    ]
    return dataclasses.replace(table, stacks=tuple(stacks))


def _unfinished(moves: Moves) -> str:
    """A draw may end the line half told, but only in order and with nothing caught."""
    seat = moves.hand.to_act or 0
    if any(each >= seat or draw.after for each, draw in moves.draws.items()):
        return f"say how many cards {moves.names[seat]} draws"
    return ""


def _fold_to_the_hero(moves: Moves, hero: int | None) -> bool:
    """A line that ends before the first draw ends at the hero, if only blinds are between."""
    if hero is None or moves.hand.round or hero not in (waiting := moves.yet_to_bet):
        return False
    between = waiting[: waiting.index(hero)]
    if not between or len(moves.live) - len(between) < 2 or any(map(moves.has_acted, between)):
        return False
    moves.reach_bet(hero)
    return True


def _in_words(line: str, error: LineError) -> str:
    before = line[: error.start].strip(" ,;/|.:")
    after = f" (after '{'…' * (len(before) > 30)}{before[-30:]}')" if before else ""
    return f"'{line[error.start : error.end].strip()[:80]}'{after}: {error}"
