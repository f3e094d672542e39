"""Compare how a text is read with how it was meant."""

from collections import Counter
from pathlib import Path

from archie.history import HistoryError, one_line
from archie.history.notation import DEAL, NOTE, SHOW, read_step
from archie.history.one_line.cards import known_cards


def cases(name):
    lines = (Path(__file__).parent / name).read_text("utf-8").splitlines()
    return [tuple(line.split(" => ")) for line in lines if not line.startswith("#")]


def _play(history):
    """The moves, and the hero's ranks at each of them and at the end."""
    steps = [read_step(action) for action in history.actions]
    places = [i for i, step in enumerate(steps) if step.verb not in (DEAL, NOTE)]
    moves = [(s.verb, s.seat, s.amount, len(s.cards)) for s in map(steps.__getitem__, places)]
    held = [known_cards(steps[:place], history.hero) for place in (*places, len(steps))]
    shown = [sorted(c.rank for c in step.cards if c) for step in steps if step.verb == SHOW]
    public = (history.opening, history.hero, moves, shown, history.replay().stacks)
    return public, [Counter(card.rank for card in cards) for cards in held]


def outcome(text, meant):
    """ "read", "refused" or "misread". Cards that `meant` leaves unknown may be any."""
    try:
        got = one_line.read(text)
    except HistoryError:
        return "refused"
    if meant == "REFUSE":
        return "misread"
    (ours, our_cards), (theirs, their_cards) = (
        _play(got),
        _play(one_line.reading(meant, fill=False).checked()),
    )
    is_right = ours == theirs and all(a >= b for a, b in zip(our_cards, their_cards, strict=True))
    return "read" if is_right else "misread"
