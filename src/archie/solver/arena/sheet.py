"""The score sheet: what each player made of each deal, in all and by seat and round."""

from typing import NamedTuple

import numpy as np

from archie.arrays import Floats, Ints
from archie.game.engine import betting
from archie.game.engine.state import LAST_ROUND, MAX_SEATS, Public
from archie.kernel import inlined, kernel

ROUNDS = LAST_ROUND + 1
SHOWDOWN = ROUNDS
"""A hand ends for a player in one of the rounds, or here."""

RESULT, WON, BY_SEAT = 0, 1, 2
"""Columns. `RESULT` is `WON` less luck, and `BY_SEAT` is the first of a column of it for each."""
WON_BY_ENDING = BY_SEAT + MAX_SEATS
ENDINGS = WON_BY_ENDING + ROUNDS + 1
GAIN_BY_ROUND = ENDINGS + ROUNDS + 1
COLUMNS = GAIN_BY_ROUND + ROUNDS


class ScoreSheet(NamedTuple):
    hands: Ints
    """By deal."""
    figures: Floats
    """By deal, column and player. All but `ENDINGS`, which count hands, are in chips."""


def new_sheet(deals: int, players: int) -> ScoreSheet:
    return ScoreSheet(np.zeros(deals, np.int64), np.zeros((deals, COLUMNS, players)))


@kernel(inline=True)
def enter_hand(
    public: Public, stack: int, seated: Ints, luck: Floats, sheet: ScoreSheet, deal: int
) -> None:
    """Add a finished hand, which each seat began with `stack`, and clear its `luck` by seat."""
    sheet.hands[deal] += 1
    figures = sheet.figures[deal]
    for seat in range(public.seats):
        player, won, ending = seated[seat], public.stack[seat] - stack, _ending(public, seat)
        figures[RESULT, player] += won - luck[seat]
        figures[WON, player] += won
        figures[BY_SEAT + seat, player] += won - luck[seat]
        figures[WON_BY_ENDING + ending, player] += won
        figures[ENDINGS + ending, player] += 1
        luck[seat] = 0


@inlined
def _ending(public: Public, seat: int) -> int:
    """The round in which the seat folded or the others all did, or else `SHOWDOWN`."""
    if betting.is_live(public, seat) and public.live != 1 << seat:
        return SHOWDOWN
    draws = 0
    while draws < LAST_ROUND and public.drew[draws, seat] >= 0:
        draws += 1
    return draws
