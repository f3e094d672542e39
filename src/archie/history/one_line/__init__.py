"""A hand in one line, as a player would tell it:

6 players, I'm BTN with As2d3c4hKs: BTN raises, BB calls / BB draws 3, BTN throws Ks gets 7d
"""

from archie.history.one_line.cards import hero_cards, said_to_hold
from archie.history.one_line.reading import Reading, read, reading, with_cards
from archie.history.one_line.table import seat_names
from archie.history.one_line.writing import write, write_view

__all__ = [
    "Reading",
    "hero_cards",
    "read",
    "reading",
    "said_to_hold",
    "seat_names",
    "with_cards",
    "write",
    "write_view",
]
