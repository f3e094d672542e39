"""Play out the draws many times, with keeps looked up by class.

Trials go through each step a block at a time, which lets the processor work on several at once.
"""

from typing import NamedTuple

import numpy as np

from archie.arrays import Ints
from archie.cards.classes import picked, suit_class
from archie.cards.masks import FULL_DECK, count
from archie.cards.randomness import pick_cards, scramble
from archie.kernel import kernel, subroutine
from archie.study.sampled.blocks import BLOCK, Block, Counts, RolloutTables
from archie.study.sampled.dealing import RangeDealer, first_deal, next_deals
from archie.study.sampled.stubs import deal_draw, restack, shuffle
from archie.values.draws import Patterns
from archie.values.endings import digit, ending

BY_TABLE = -1


class Play(NamedTuple):
    """How everyone draws, in one or more lines of play that are compared on the same cards.

    Lines that are sampled together differ only in what the first player throws.
    """

    keep: Patterns
    """By player, draw and class. A keep's class keeps it all."""
    throw: Ints
    """By line, player and draw: the cards to throw, or `BY_TABLE`."""


def first_keeps(play: Play, line: int, held: Ints) -> Ints:
    """What is kept on the first draw, from holdings by player and deal."""
    kept = held ^ play.throw[line, :, :1]
    for seat in np.flatnonzero(play.throw[line, :, 0] == BY_TABLE):
        patterns = play.keep[seat, 0]
        kept[seat] = [picked(hand, int(patterns[suit_class(hand)])) for hand in held[seat].tolist()]
    return kept


@kernel
def run_chains(
    dealer: RangeDealer,
    play: Play,
    table: RolloutTables,
    keys: Ints,
    lengths: Ints,
    block: Block,
    counts: Counts,
) -> bool:
    """Add a chain of trials for each key to `counts`. False if the ranges cannot be dealt."""
    deal = block.deal[0]
    for chain in range(len(keys)):
        if not first_deal(dealer, keys[chain], deal):
            return False
        for start in range(0, lengths[chain], BLOCK):
            size, key = min(BLOCK, lengths[chain] - start), scramble(~keys[chain], start)
            next_deals(dealer, key, block.deal, block.held, size)
            if table.may_run_short:
                shuffle(block.stubs, block.held, table.dead, size, scramble(~key, -1))
            for line in range(len(play.throw)):
                if table.may_run_short:
                    _play_in_turn(play, line, table, ~key, block, size)
                else:
                    _play_apart(play, line, table, ~key, block, size)
                _score(table, block, size, counts, chain, line)
    return True


@subroutine
def _play_in_turn(
    play: Play, line: int, table: RolloutTables, key: int, block: Block, size: int
) -> None:
    seats, draws = block.kept.shape[:2]
    restack(block.stubs, 52 - count(table.dead) - 5 * seats, size)
    for draw in range(draws):
        for seat in range(seats):
            throw, patterns = play.throw[line, seat, draw], play.keep[seat, draw]
            held, kept = block.held[seat, draw], block.kept[seat, draw]
            if seat:
                _keep_afresh(throw, patterns, held, block.looked_up[seat, draw], kept, block, size)
            else:
                _keep(throw, patterns, held, kept, size)
        deal_draw(block.stubs, block.held, block.kept, draw, size, scramble(key, draw))


@subroutine
def _play_apart(
    play: Play, line: int, table: RolloutTables, key: int, block: Block, size: int
) -> None:
    """With cards enough, turns do not matter. So the others draw first, and once for all lines."""
    seats, draws = block.kept.shape[:2]
    stub, left_by_others = block.stub, block.left_by_others
    if line == 0:
        stub[:] = FULL_DECK ^ table.dead
        for seat in range(seats):
            held = block.held[seat, 0]
            for trial in range(size):
                stub[trial] ^= held[trial]
    for seat in range(0 if line else seats - 1, -1, -1):
        if seat == 0:
            source, copy = (left_by_others, stub) if line else (stub, left_by_others)
            for trial in range(size):
                copy[trial] = source[trial]
        for draw in range(draws):
            held, kept = block.held[seat], block.kept[seat, draw]
            _keep(play.throw[line, seat, draw], play.keep[seat, draw], held[draw], kept, size)
            _fill(kept, held[draw + 1], block, size, scramble(key, 4 * seat + draw))


@subroutine
def _keep(throw: int, patterns: Patterns, held: Ints, kept: Ints, size: int) -> None:
    if throw == BY_TABLE:
        for trial in range(size):
            kept[trial] = patterns[np.uint32(suit_class(held[trial]))]
        for trial in range(size):
            kept[trial] = picked(held[trial], kept[trial])
    else:
        for trial in range(size):
            kept[trial] = held[trial] ^ throw


@subroutine
def _keep_afresh(
    throw: int, patterns: Patterns, held: Ints, looked_up: Ints, kept: Ints, block: Block, size: int
) -> None:
    """`_keep` for only the hands that differ from the last line's, as after a reshuffle."""
    hands, trials, found, changed = block.changes[0], block.changes[1], block.changes[2], 0
    for trial in range(size):
        hand = held[trial]
        hands[np.uint32(changed)], trials[np.uint32(changed)] = hand, trial
        changed += hand != looked_up[trial]
        looked_up[trial] = hand
    _keep(throw, patterns, hands, found, changed)
    for at in range(changed):
        kept[np.uint32(trials[at])] = found[at]


@subroutine
def _fill(kept: Ints, hands: Ints, block: Block, size: int, key: int) -> None:
    """Deal from a stub that cannot run short, where burns and unseen discards change nothing."""
    stub, owed, total = block.stub, block.owed, 0
    for trial in range(size):
        hands[trial] = kept[trial]
        owed[trial] = 5 - count(kept[trial])
        total += owed[trial]
    # `pick_cards` for a whole block, as vector code, until only a few trials are still owed.
    while total > size // 16:
        key, total = scramble(~key, 0), 0
        for trial in range(size):
            word, pile, number = scramble(key, trial), stub[trial], owed[trial]
            for place in range(5):
                card = pile & 1 << (word >> 6 * place & 63) if number else 0
                pile ^= card
                number -= card != 0
            hands[trial] |= stub[trial] ^ pile
            stub[trial], owed[trial] = pile, number
            total += number
    for trial in range(size if total else 0):
        if owed[trial]:
            cards = pick_cards(stub[trial], owed[trial], scramble(~key, trial))
            hands[trial] |= cards
            stub[trial] ^= cards


@subroutine
def _score(
    table: RolloutTables, block: Block, size: int, counts: Counts, chain: int, line: int
) -> None:
    seats, draws = block.kept.shape[:2]
    best, winners, digits = block.showdown[0], block.showdown[1], block.showdown[2]
    best[: 4 * size] = winners[: 4 * size] = 0
    for seat in range(seats):
        ends, packed = block.outcomes[seat], block.levels[seat]
        # The others mostly end with the hands that they had in the last line.
        hands, looked_up = block.held[seat, draws], block.looked_up[seat, draws]
        for trial in range(size):
            if hands[trial] != looked_up[trial]:
                looked_up[trial] = hands[trial]
                ends[trial] = outcome = table.outcome[np.uint32(suit_class(hands[trial]))]
                packed[trial] = table.levels[outcome]
        levels = block.by_share[seat]
        for at in range(4 * size):
            winners[at] = (levels[at] <= best[at]) * winners[at] + (levels[at] >= best[at])
            best[at] = max(best[at], levels[at])
    for seat in range(counts.won.shape[2]):
        levels, seen, won = block.by_share[seat], counts.endings[line, seat], 0.0
        ends, made = block.outcomes[seat], counts.outcomes[line, seat]
        for at in range(4 * size):
            digits[at] = digit(levels[at], best[at], winners[at])
        for trial in range(size):
            at = 4 * trial
            code = np.uint32(ending(digits[at], digits[at + 1], digits[at + 2], digits[at + 3]))
            seen[code] += 1
            made[ends[trial]] += 1
            won += table.pot_parts[code]
        counts.won[chain, line, seat] += won
