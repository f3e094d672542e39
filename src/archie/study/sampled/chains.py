"""Deal, play out and score chains of trials."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Floats, Ints
from archie.cards.classes import suit_class
from archie.cards.randomness import scramble
from archie.game.rules import Rules
from archie.kernel import kernel, subroutine
from archie.study.sampled.dealing import RangeDealer, first_deal, next_deals
from archie.study.sampled.rollouts import Block, Lines, play_out
from archie.values.endings import POT, chips_won, digit, ending
from archie.values.outcomes import outcomes

Levels = NDArray[np.int16]


class Scorer(NamedTuple):
    """Tables for the showdown, and room for a block of them."""

    outcome: NDArray[np.uint16]
    """By class."""
    levels_of: Ints
    """By outcome: its four levels, as the four 16-bit numbers that share these bytes."""
    chips: Ints
    """By ending."""
    outcomes: NDArray[np.uint16]
    """By seat and trial. So too `levels`."""
    levels: Ints
    by_share: Levels
    """The same memory as `levels`, with four numbers a trial. So too the rest."""
    best: Levels
    winners: Levels
    digits: Levels


class Counts(NamedTuple):
    """For each line of play, and each of the seats that are counted."""

    seats: Ints
    endings: Ints
    """By line, seat and ending. `outcomes` is by line, seat and outcome."""
    outcomes: Ints
    won: Floats
    """By chain, line and seat: the pots won in all."""


def new_scorer(rules: Rules, seats: int, trials: int) -> Scorer:
    ends, levels = np.zeros((seats, trials), np.uint16), np.zeros((seats, trials), np.int64)
    rows = np.zeros((3, 4 * trials), np.int16)
    return Scorer(*_packed_outcomes(rules), chips_won(), ends, levels, levels.view(np.int16), *rows)


@functools.lru_cache(maxsize=8)
def _packed_outcomes(rules: Rules) -> tuple[NDArray[np.uint16], Ints]:
    of_class, levels, _ = outcomes(rules)
    packed = np.ascontiguousarray(levels.T, np.int16).view(np.int64).ravel()
    return of_class.astype(np.uint16), packed


@kernel
def run_chains(
    dealer: RangeDealer,
    lines: Lines,
    keys: Ints,
    lengths: Ints,
    deals: Ints,
    block: Block,
    scorer: Scorer,
    counts: Counts,
) -> bool:
    """Add a chain of trials for each key to `counts`. False if the ranges cannot be dealt."""
    for chain in range(len(keys)):
        if not first_deal(dealer, keys[chain], deals[0]):
            return False
        for start in range(0, lengths[chain], len(block.stub)):
            size, key = min(len(block.stub), lengths[chain] - start), scramble(~keys[chain], start)
            next_deals(dealer, key, deals, block.held, size)
            for line in range(len(lines.throw)):
                play_out(lines, line, block, size, ~key)
                _show_down(block.held, scorer, size)
                _count(scorer, size, counts, chain, line)
    return True


@subroutine
def _show_down(held: Ints, scorer: Scorer, size: int) -> None:
    """Find each share's best level, and how many players have it."""
    best, winners = scorer.best, scorer.winners
    best[: 4 * size] = winners[: 4 * size] = 0
    for seat in range(len(held)):
        hands, ends, packed = held[seat, -1], scorer.outcomes[seat], scorer.levels[seat]
        for trial in range(size):
            ends[trial] = outcome = scorer.outcome[np.uint32(suit_class(hands[trial]))]
            packed[trial] = scorer.levels_of[outcome]
        levels = scorer.by_share[seat]
        for at in range(4 * size):
            winners[at] = (levels[at] <= best[at]) * winners[at] + (levels[at] >= best[at])
            best[at] = max(best[at], levels[at])


@subroutine
def _count(scorer: Scorer, size: int, counts: Counts, chain: int, line: int) -> None:
    best, winners, digits = scorer.best, scorer.winners, scorer.digits
    for place, seat in enumerate(counts.seats):
        levels, ends, chips = scorer.by_share[seat], scorer.outcomes[seat], 0
        by_ending, by_outcome = counts.endings[line, place], counts.outcomes[line, place]
        for at in range(4 * size):
            digits[at] = digit(levels[at], best[at], winners[at])
        for trial in range(size):
            at = 4 * trial
            code = np.uint32(ending(digits[at], digits[at + 1], digits[at + 2], digits[at + 3]))
            by_ending[code] += 1
            by_outcome[ends[trial]] += 1
            chips += scorer.chips[code]
        counts.won[chain, line, place] += chips / POT
