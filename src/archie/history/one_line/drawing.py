"""The draws of a line, told in any order, and the cards that are held, caught and shown."""

import dataclasses
import re
from collections.abc import Sequence

from archie.cards.notation import format_cards
from archie.game.rules import SHARES
from archie.history.claims import ShareTaken, require_true
from archie.history.notation import NOTE, SHOW, HistoryError, Notated
from archie.history.one_line.cards import Remembered, Told
from archie.history.one_line.grammar import BETS, DRAWS, Clause
from archie.history.one_line.story import NO_SEAT, Story


def enter(story: Story, street: int) -> None:
    """ "On the river" or "second draw": what comes next must be of that street."""
    moves = story.moves
    if moves.draws and not moves.undeclared and moves.hand.round + 1 < street:
        moves.make_draw()
    check_through(story, min(street, 3))
    story.street = street if street < 4 else None


def check_through(story: Story, street: int) -> None:
    moves = story.moves
    while moves.hand.round < street and moves.hand.to_act is not None:
        if not all(moves.planned[seat] for seat in moves.live) and not moves.hand.drawing:
            return
        moves.end_betting()
        if moves.undeclared or (moves.hand.round + 1 == street and story.next_of(("get",))):
            return
        moves.make_draw()


def require_street(story: Story, street: int) -> None:
    if story.street not in (None, street):
        told = ("no draw", "one draw", "two draws", "three draws")[story.moves.hand.round]
        raise HistoryError(f"this is not the street that the line names: {told} came before")
    story.street = None


def _start_draw(story: Story, seat: int | None, is_new: bool) -> int:
    """A draw that is told in full is over once more is said of it than it can take."""
    moves = story.moves
    if moves.hand.drawing and not moves.undeclared and is_new:
        moves.make_draw()
    moves.require_live(seat)
    moves.end_betting()
    if story.street is not None and story.street != moves.hand.round + 1:
        require_street(story, moves.hand.round + 1)
    seat = next(iter(moves.undeclared), 0) if seat is None else seat
    moves.reach_draw(seat)
    return seat


def to_draw(story: Story, seat: int | None) -> None:
    moves, seat = story.moves, _start_draw(story, seat, is_new=True)
    if moves.undeclared[:1] != [seat]:
        raise moves.not_now()
    del moves.draws[seat]


def draws(story: Story, clause: Clause) -> None:
    moves = story.moves
    if moves.hand.drawing and not moves.undeclared and not any(moves.planned.values()):
        is_detail = clause.verb != "draw" or not clause.counts
        if story.pause in ("/", "|") or (story.pause and not is_detail):
            moves.make_draw()
        elif not clause.who and clause.verb == "draw":
            if not clause.word:
                raise HistoryError(f"only {len(moves.live)} players are in this draw")
            moves.make_draw()
    story.pause = ""
    if clause.who and clause.who[0].kind not in ("all", "we", "they"):
        seats = story.several(clause, [])
    elif not clause.who and clause.verb != "draw" and story.hero is not None:
        seats = [story.hero]
    else:
        moves.end_betting()
        if not moves.hand.drawing:
            raise moves.not_now()
        waiting = moves.undeclared or moves.live
        is_mine = not clause.counts and story.hero is not None
        first = story.hero or 0 if is_mine else waiting[0]
        seats = story.several(clause, waiting) if clause.who else [story.unsaid(clause, first)]
    for seat in seats:
        is_named = bool(clause.verb == "draw" and clause.who and clause.counts)
        is_again = is_named and seat in moves.draws and moves.draws[seat].is_named
        if is_again and moves.undeclared:
            raise HistoryError(f"say how many cards {moves.names[moves.undeclared[0]]} draws")
        story.last = _start_draw(story, seat, is_new=is_again)
        moves.draws[seat].is_named |= is_named
        _draw(story, seat, clause)


def _draw(story: Story, seat: int, clause: Clause) -> None:
    moves, verb, told, counts = story.moves, clause.verb, clause.told, clause.counts
    draw, said, after = moves.draws[seat], story.line[clause.start : clause.end], list[int]()
    if told and verb == "draw":
        verb = "get" if story.is_second(f"throws {told}", f"gets {told}") else "throw"
    elif told and counts:
        is_count = _is_count(story, seat, clause)
        told, counts = (None, counts) if is_count else (told, [])
    elif told and told.loose and verb != "get":
        rest, after = _split(told, len(told.cards) - told.loose)
        if story.is_second(f"{said} /", f"{said.rsplit(',', 1)[0]}, draws {after[0]}"):
            told = rest
        else:
            after = []
    if told and verb == "get":
        draw.after.append((told, True, moves.span))
    elif told:
        thrown = moves.choose(seat, told, keep=verb == "keep")
        if draw.thrown is not None and set(thrown) != set(draw.thrown):
            raise HistoryError(f"{moves.names[seat]} has thrown {format_cards(draw.thrown, ' ')}")
        if verb == "keep" and None in thrown:
            # Nothing is known of what went, so the keep joins the cards that come.
            draw.after.insert(
                0, (told._replace(cards=(*told.cards, Remembered(None))), False, moves.span)
            )
        draw.thrown = thrown
        for count in {draw.count, *counts[:1]} - {None, len(thrown)}:
            raise HistoryError(f"those cards do not make a draw of {count}")
        counts = counts or [len(thrown)]
    if counts and draw.count not in (None, counts[0]):
        raise HistoryError(f"{moves.names[seat]} is already said to draw {draw.count}")
    if counts:
        draw.count, draw.span = counts[0], moves.span
        moves.planned[seat] += counts[1:]
    _more_draws(story, after)


def _is_count(story: Story, seat: int, clause: Clause) -> bool:
    """Whether "throws 3" is three cards. From a player who holds a three, the draw must show it."""
    moves, told = story.moves, clause.told or Told()
    following = story.next_of(("get", *BETS))
    caught = len(following.told.cards) if following and following.told else 0
    if told.cards[0].rank not in [card.rank for card in moves.cards(seat)]:
        return True
    if (count := moves.draws[seat].count) is not None or caught > 1:
        return (count or caught) == clause.counts[0]
    spellings = f"{clause.verb}s the {told}", f"{clause.verb}s {told} cards"
    if is_count := story.is_second(*spellings):
        story.unsure = story.doubts[-1]
    return is_count


def _more_draws(story: Story, counts: Sequence[int]) -> None:
    for count in counts:
        draws(story, Clause("draw", *story.moves.span, counts=[count]))


def hear_cards(story: Story, clause: Clause) -> None:
    moves, told = story.moves, clause.told or Told()
    seat = story.one(clause) if clause.who else story.hero
    if seat is None and (clause.verb == "hold" or (seat := story.last) is None):
        raise HistoryError(NO_SEAT)
    draw, after = moves.draws.get(seat), list[int]()
    is_caught = clause.verb == "get" and bool(
        moves.hand.round or (moves.hand.drawing and (draw or moves.planned[seat] or story.street))
    )
    if is_caught and not draw and moves.hand.drawing and (story.street or moves.planned[seat]):
        draw = moves.draws[_start_draw(story, seat, is_new=False)]
    if is_caught:
        moves.require_live(seat)
        count = draw.count if draw else moves.hand.draw_counts(seat)[-1]
        told, after = _split(told, max(count or 5, len(told.cards) - told.loose))
        told = _as_caught(story, seat, clause, told)
    if draw and (is_caught or (draw.count is not None and not _is_before_a_draw(story, clause))):
        draw.after.append((told, is_caught, moves.span))
    elif seat != story.hero and seat in moves.hand.to_show:
        text = re.sub(
            r"(?i)^.*?\b(?:ha[sd]|with|hold\w*|held) ", "", story.line[slice(*moves.span)]
        )
        show(
            story,
            dataclasses.replace(
                clause, verb="show", word=text, told=told if len(told.cards) == 5 else None
            ),
        )
    elif any((step.verb, step.seat) == (SHOW, seat) for step in moves.steps):
        raise HistoryError("give the cards as they are shown, as in 'shows 86432'")
    else:
        moves.learn(seat, told, is_caught)
    _more_draws(story, after)


def _is_before_a_draw(story: Story, clause: Clause) -> bool:
    """In "I draw one with 2346K", these are the cards before it."""
    following = story.next_of(DRAWS)
    return following is not None and following.start == clause.start


def _as_caught(story: Story, seat: int, clause: Clause, told: Told) -> Told:
    """A catch of "two jacks" is cards, "makes trips" is a hand, and "hits jacks" either."""
    said = story.line[clause.start : clause.end]
    held = {card.rank for card in story.moves.cards(seat)}
    if clause.word == "pair" and held and not held >= {card.rank for card in told.cards}:
        raise HistoryError(f"{story.moves.names[seat]} holds no such card to pair")
    ranks = told.made[0].ranks if len(told.made) == 1 else ""
    if len(ranks) not in (2, 3) or len(set(ranks)) > 1:
        return told
    if re.match("ma|impr|fill|boat", clause.word) or re.search(r"\b(?:up|full)\b", said):
        return told
    is_counted = not told.made[0].spans or re.search(r"(?i)\b(?:two|three|[23]) \w+'?s\b", said)
    if is_counted or story.is_second(f"makes {ranks}", f"gets {ranks}"):
        return Told((*told.cards, *map(Remembered, told.ranks.elements())))
    return told


def show(story: Story, clause: Clause) -> None:
    moves = story.moves
    if clause.verb == "win":
        is_nobody = clause.who[:1] and clause.who[0].kind == "nobody"
        seats = [] if is_nobody else story.several(clause, moves.live)
        moves.make_draw()
        moves.end_betting()
        if moves.hand.to_act is not None or (not clause.who and story.last is None):
            raise moves.not_now()
        winners = tuple(sorted(seats if clause.who else [story.last or 0]))
        ruling = ShareTaken(SHARES.index(clause.word.split()[-1]), winners)
        return moves.play(Notated(NOTE, comment=str(ruling)))
    seats = story.several(clause, moves.live) if clause.who else []
    if clause.verb == "scoop" and moves.hand.is_over:
        if [seat for seat, chips in enumerate(moves.hand.takings) if chips] != seats:
            raise HistoryError("that is not who takes the pot")
        return None
    for seat in seats if clause.who else [None]:
        words = {"scoop": "scooped", "muck": ""}.get(clause.verb, clause.word)
        moves.show(seat, Told() if clause.verb == "muck" else clause.told, words)
        story.last = moves.steps[-1].seat
        require_true(words, story.last, list(map(moves.cards, range(len(moves.names)))))
    return None


def _split(told: Told, cards: int) -> tuple[Told, list[int]]:
    """The first so many cards, and the rest as the counts of other players' draws."""
    return told._replace(cards=told.cards[:cards]), [(c.rank or 0) + 2 for c in told.cards[cards:]]
