"""Read a line as far as it can be read in just one way."""

import dataclasses
import re
import unicodedata
from typing import NamedTuple

from archie.cards.notation import format_cards, plain
from archie.game.rules import Rules, rules_or_default
from archie.history.notation import HistoryError, read_step
from archie.history.one_line.card_words import take_cards
from archie.history.one_line.grammar import parse
from archie.history.one_line.moves import Moves
from archie.history.one_line.offers import LineOffer, offers, seat_offers
from archie.history.one_line.playing import only_reading, unfinished
from archie.history.one_line.seating import TableError, sets_the_table, table_in
from archie.history.one_line.story import NO_SEAT
from archie.history.one_line.table import usual_table
from archie.history.one_line.words import LineError, Scanner
from archie.history.one_line.writing import write
from archie.history.record import HandHistory

MAX_LENGTH = 4000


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
            story = only_reading(table_in(start, heard), line, clauses, fill, not stop)
            break
        except LineError as error:
            if not heard:
                raise
            cut = min(cut, error.start)
            clauses = [clause for clause in clauses if clause.start < cut]
            heard = clauses if isinstance(error, TableError) else heard
            stop = stop if stop and str(error) == NO_SEAT else error
    moves, notes = story.moves, story.moves.notes
    kept = re.sub(r"(?i)(?:[\s,;:(\[–—-]|\band\b|\bthen\b)*$", "", line[:cut])
    # Words that nothing can follow give way to the usual spelling of what they told.
    is_closed = story.street is not None or any(moves.planned.values()) or kept.endswith("?")
    is_closed |= any(clause.verb == "question" for clause in clauses)
    if any(map(sets_the_table, heard[len(clauses) :])) or (is_closed and not unfinished(moves)):
        kept = write(dataclasses.replace(story.table, actions=tuple(map(str, moves.steps))))
    following = offers(moves, story.hero, kept)
    problem = _in_words(line, stop) if stop else unfinished(moves)
    if not story.is_placed and _fold_to_the_hero(moves, story.hero):
        following += [each for each in offers(moves, story.hero, kept) if each not in following]
    if story.hero is None:
        following += seat_offers(moves, line if str(stop) == NO_SEAT else kept)
    if moves.filled:
        notes.append(f"Side cards are filled in: {format_cards(moves.filled, ' ')}.")
    blamed = stop.blamed if stop else len(line)
    word = re.match(r"\S*", line[blamed:]) if stop and stop.blamed > stop.start else None
    end = blamed + len(word[0].rstrip(",.;:") or word[0]) if word else stop.end if stop else blamed
    history = dataclasses.replace(story.table, actions=tuple(map(str, moves.steps)))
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
