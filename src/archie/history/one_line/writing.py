"""Write a hand as a line, in the one spelling that addresses and commands print."""

import re

from archie.cards.notation import format_cards
from archie.game.view import View
from archie.history.claims import FORGOTTEN, read_claim, read_ruling
from archie.history.notation import (
    CALL,
    DEAL,
    DRAW,
    FOLD,
    NOTE,
    RAISE,
    SHOW,
    Notated,
    read_step,
    step_of,
)
from archie.history.one_line.cards import said_to_hold
from archie.history.one_line.table import plain_amount, seat_names, write_table
from archie.history.record import HandHistory
from archie.history.replay import Replay


def write(history: HandHistory) -> str:
    """All that the history knows of the play. Players' names and the date are left out."""
    hand, names = history.start(), seat_names(history)
    dealt: dict[int, str] = dict.fromkeys(range(hand.seats), "")
    streets: dict[object, list[str]] = {}
    drew: dict[int, tuple[list[str], int]] = {}
    unsaid: list[str] = []
    acted: set[int] = set()
    moves: list[str] = []
    for step in history.walk(hand):
        seat, name = step.seat, names[step.seat]
        if step.verb == DEAL and seat not in drew:
            dealt[seat] += format_cards(step.cards)
        elif step.verb == DEAL and any(step.cards):
            street, place = drew[seat]
            street[place] += " gets " * (" gets " not in street[place]) + format_cards(step.cards)
        elif step.verb == NOTE:
            moves += _remarks(step, names)
        elif step.verb != DEAL:
            moves = streets.setdefault((hand.round, hand.drawing, step.verb == SHOW), [])
            if step.verb == FOLD and not hand.round and hand.to_call and seat not in acted:
                unsaid.append(f"{name} folds")
                continue
            moves += unsaid if step.verb == FOLD else []
            moves.append(f"{name} {_words(step, hand)}")
            acted.add(seat)
            unsaid = []
            if step.verb == DRAW:
                drew[seat] = moves, len(moves) - 1
    if hand.to_act is None:
        moves += unsaid
    elif unsaid or (history.hero not in (None, hand.to_act) and not hand.round + hand.drawing):
        moves = streets.setdefault((0, hand.drawing, False), [])
        moves.append(f"{names[hand.to_act]} to {'draw' if hand.drawing else 'act'}")
    head = ", ".join([*write_table(history), *_players(history, dealt)])
    play = " / ".join(", ".join(street) for street in streets.values() if street)
    return f"{head}: {play}" if play else head


def write_view(view: View) -> str:
    """The hand so far, as one seat has seen it."""
    opening = {name: value for name, value in view.opening._asdict().items() if value}
    actions = tuple(str(step) for step in map(step_of, view.events) if step)
    return write(HandHistory(**opening, actions=actions, hero=view.seat))


def _players(history: HandHistory, dealt: dict[int, str]) -> list[str]:
    names, words = seat_names(history), list[str]()
    known = {said[0] for step in map(read_step, history.actions) if (said := said_to_hold(step))}
    known.update(seat for seat, cards in dealt.items() if cards.strip("?"))
    for seat, cards in dealt.items():
        is_known = bool(cards.strip("?"))
        if seat == history.hero:
            words.insert(0, f"I'm {names[seat]}" + f" with {cards}" * is_known)
        elif is_known:
            words.append(f"{names[seat]} has {cards}")
    # Otherwise the only player with cards would be taken for the teller.
    return ["watching"] * (history.hero is None and len(known) == 1) + words


def _words(step: Notated, hand: Replay) -> str:
    cards = format_cards(step.cards)
    if step.verb == CALL:
        return "calls" if hand.to_call else "checks"
    if step.verb == RAISE:
        is_bet = not any(hand.view(None).wagers)
        words = "bets" if is_bet else "raises"
        if hand.rules.betting == "fixed-limit" and step.amount == (hand.raise_range or (0, 0))[1]:
            return words
        return f"{words}{' to' * (not is_bet)} {plain_amount(hand.rules)(step.amount)}"
    if step.verb == DRAW and any(step.cards):
        return f"throws {cards}"
    if step.verb == DRAW:
        return f"draws {len(step.cards)}" if step.cards else "stands pat"
    if step.verb == SHOW and step.cards:
        is_claim = read_claim(step.comment) is not None
        words = re.sub(r" ?[;/+] ?", ", ", step.comment.rstrip(".!")) if is_claim else FORGOTTEN
        parts = [cards] * any(step.cards) + [words] * bool(step.comment and not all(step.cards))
        return " ".join(["shows", *parts])
    return "mucks" if step.verb == SHOW else "folds"


def _remarks(step: Notated, names: list[str]) -> list[str]:
    if said := said_to_hold(step):
        return [f"{names[said[0]]} has {format_cards(said[1])}"]
    ruling = read_ruling(step.comment)
    return [re.sub(r"p(\d)", lambda p: names[int(p[1]) - 1], str(ruling))] if ruling else []
