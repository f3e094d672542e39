"""Play out the draws many times, with keeps looked up by class.

Trials go through each step a block at a time, which lets the processor work on several at once.
"""

from typing import NamedTuple

import numpy as np

from archie.cards.classes import picked, suit_class
from archie.cards.luck import pick_cards, scramble, uniform
from archie.cards.masks import FULL_DECK, count
from archie.game.deck import deal_replacements
from archie.game.state import MAX_SEATS, Ints
from archie.kernel import inlined, kernel, subroutine
from archie.study.blocks import BLOCK, Block, Counts, Table
from archie.study.dealing import Dealer, first_deal, next_deal
from archie.study.tally import digit, ending
from archie.study.values import Patterns

BY_TABLE = -1


class Play(NamedTuple):
    """How everyone draws, in one or more lines of play that are compared on the same cards."""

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
    dealer: Dealer,
    play: Play,
    table: Table,
    keys: Ints,
    lengths: Ints,
    block: Block,
    counts: Counts,
) -> bool:
    """Add a chain of trials for each key to `counts`. False if the ranges cannot be dealt."""
    deal, seats = block.deal[0], len(dealer.known)
    for chain in range(len(keys)):
        tries = first_deal(dealer, keys[chain], deal)
        if not tries:
            return False
        for start in range(0, lengths[chain], BLOCK):
            size, key = min(BLOCK, lengths[chain] - start), scramble(~keys[chain], start)
            if dealer.varies:
                for trial in range(size):
                    next_deal(dealer, tries, scramble(key, trial), deal, block.deal[1])
                    for seat in range(seats):
                        block.held[seat, 0, trial] = deal[seat]
            else:
                for seat in range(seats):
                    block.held[seat, 0, :] = deal[seat]
            for line in range(len(play.throw)):
                _play_out(play, line, table, ~key, block, size)
                _score(table, block, size, counts, chain, line)
    return True


@subroutine
def _play_out(play: Play, line: int, table: Table, key: int, block: Block, size: int) -> None:
    seats, draws = block.kept.shape[:2]
    stub = block.stub
    stub[:] = FULL_DECK ^ table.dead
    for seat in range(seats):
        held = block.held[seat, 0]
        for trial in range(size):
            stub[trial] ^= held[trial]
    for draw in range(draws):
        for seat in range(seats):
            held, kept = block.held[seat, draw], block.kept[seat, draw]
            throw, patterns = play.throw[line, seat, draw], play.keep[seat, draw]
            if throw == BY_TABLE:
                for trial in range(size):
                    kept[trial] = patterns[np.uint32(suit_class(held[trial]))]
                for trial in range(size):
                    kept[trial] = picked(held[trial], kept[trial])
            else:
                for trial in range(size):
                    kept[trial] = held[trial] ^ throw
        if table.may_run_short:
            for trial in range(size):
                _deal_by_the_book(table, block, draw, trial, scramble(key, trial))
        else:
            for seat in range(seats):
                luck = scramble(key, 4 * seat + draw)
                _fill(block.kept[seat, draw], block.held[seat, draw + 1], block, size, luck)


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


@inlined
def _deal_by_the_book(table: Table, block: Block, draw: int, trial: int, luck: int) -> None:
    """Deal with the engine's deck, which burns and reshuffles. Dead cards start in the muck."""
    public, hidden = table.public, table.hidden
    seats, draws = block.kept.shape[:2]
    public.round = 3 - draws + draw
    # Late seats get more of a reshuffle's poor cards, so each trial seats the players at random.
    players, key = block.deal[1], scramble(luck, seats + draw)
    for seat in range(seats):
        swap = int(uniform(luck, seat) * (seat + 1))
        players[seat] = players[swap]
        players[swap] = seat
    stub, dealt = block.stub[trial], 0
    for seat in range(seats):
        held = block.held[players[seat], draw, trial]
        if draw == 0:
            # A player who is given only a keep was dealt five cards all the same.
            unseen = pick_cards(stub, 5 - count(held), scramble(~key, seat))
            held, stub = held | unseen, stub ^ unseen
        hidden.hand[seat] = block.kept[players[seat], draw, trial]
        hidden.thrown[seat] = held ^ hidden.hand[seat]
        hidden.luck[public.round + 1, seat] = scramble(key, seat)
        dealt |= held
    hidden.luck[public.round + 1, MAX_SEATS] = scramble(key, MAX_SEATS)
    hidden.stub, hidden.muck = stub, FULL_DECK ^ stub ^ dealt
    deal_replacements(public, hidden)
    block.stub[trial] = hidden.stub
    for seat in range(seats):
        block.held[players[seat], draw + 1, trial] = hidden.hand[seat]


@subroutine
def _score(table: Table, block: Block, size: int, counts: Counts, chain: int, line: int) -> None:
    seats, draws = block.kept.shape[:2]
    best, winners, digits = block.showdown[0], block.showdown[1], block.showdown[2]
    best[:] = winners[:] = 0
    for seat in range(seats):
        hands, seen, packed = (
            block.held[seat, draws],
            counts.outcomes[line, seat],
            block.levels[seat],
        )
        for trial in range(size):
            outcome = table.outcome[np.uint32(suit_class(hands[trial]))]
            seen[outcome] += 1
            packed[trial] = table.levels[outcome]
        levels = block.by_share[seat]
        for at in range(4 * size):
            winners[at] = (levels[at] <= best[at]) * winners[at] + (levels[at] >= best[at])
            best[at] = max(best[at], levels[at])
    for seat in range(seats):
        levels, seen, won = block.by_share[seat], counts.endings[line, seat], 0.0
        for at in range(4 * size):
            digits[at] = digit(levels[at], best[at], winners[at])
        for trial in range(size):
            at = 4 * trial
            code = np.uint32(ending(digits[at], digits[at + 1], digits[at + 2], digits[at + 3]))
            seen[code] += 1
            won += table.pot_parts[code]
        counts.won[chain, line, seat] += won
