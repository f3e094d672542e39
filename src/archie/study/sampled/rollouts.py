"""Play out the draws many times, with keeps looked up by class.

Trials go through each step a block at a time, which lets the processor work on several at once.
"""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Ints
from archie.cards.classes import CLASSES, KEEPS, picked, suit_class
from archie.cards.masks import FULL_DECK, count
from archie.cards.randomness import pick_cards, scramble
from archie.game.engine import deck
from archie.game.engine.state import LAST_ROUND, MAX_SEATS, Hidden, Public, new_hidden, new_public
from archie.game.rules import Rules
from archie.kernel import kernel, subroutine
from archie.study.plans import Plans
from archie.values.draws import Patterns

_BY_TABLE = -1
_SLOTS = 64


class Lines(NamedTuple):
    """Lines of play, each a plan for every seat, packed for the kernels."""

    tables: Patterns
    """By draw, table and class."""
    slots: Ints
    """By line, seat and slot: a table. Each trial takes one of a seat's slots at random."""
    throw: Ints
    """By line, seat and draw: the cards to throw, or `_BY_TABLE`."""

    @classmethod
    def of(cls, lines: Sequence[Plans], draws: int) -> "Lines":
        tables = {id(table): table for line in lines for plan in line for table in plan.tables}
        packed = np.empty((draws, len(tables), CLASSES + KEEPS), np.uint8)
        for number, table in enumerate(tables.values()):
            packed[:, number] = table
        shape, marks = (len(lines), len(lines[0])), (np.arange(_SLOTS) + 0.5) / _SLOTS
        slots, throw = np.zeros((*shape, _SLOTS), np.int64), np.zeros((*shape, draws), np.int64)
        for line, seat in np.ndindex(shape):
            plan = lines[line][seat]
            if plan.tables:
                numbers = np.array([list(tables).index(id(table)) for table in plan.tables])
                slots[line, seat] = numbers[np.searchsorted(np.cumsum(plan.odds), marks)]
                throw[line, seat] = _BY_TABLE
            throw[line, seat, :1] = _BY_TABLE if plan.throw is None else plan.throw
        return cls(packed, slots, throw)


class Block(NamedTuple):
    """The trials in progress, which the last index counts."""

    held: Ints
    """By seat and draw, and last at the showdown."""
    kept: Ints
    """By seat and draw."""
    dead: Ints
    stub: Ints
    unseen: Ints
    """How many cards of `stub` were in truth burnt, or thrown beside a keep. Which they were makes
    no difference until the stub runs short."""
    owed: Ints
    seating: NDArray[np.int8]
    public: Public
    hidden: Hidden
    """With `public` and `seating`, the engine's table for one trial."""


def new_block(seats: int, draws: int, dead: int | Ints, trials: int) -> Block:
    stub, unseen, owed = np.zeros((3, trials), np.int64)
    return Block(
        held=np.zeros((seats, draws + 1, trials), np.int64),
        kept=np.zeros((seats, draws, trials), np.int64),
        dead=np.full(trials, dead),
        stub=stub,
        unseen=unseen,
        owed=owed,
        seating=np.zeros(MAX_SEATS, np.int8),
        public=new_public(_any_rules(), [0] * seats),
        hidden=new_hidden(),
    )


_any_rules = functools.cache(Rules)


@kernel
def play_out(lines: Lines, line: int, block: Block, size: int, key: int) -> None:
    """Draw from the holdings in `block` to the showdown.

    Lines that share a key catch nearly the same cards, and so compare with little noise.
    """
    seats, draws = block.kept.shape[:2]
    stub, unseen = block.stub, block.unseen
    for trial in range(size):
        stub[trial], unseen[trial] = FULL_DECK ^ block.dead[trial], 0
    for seat in range(seats):
        held = block.held[seat, 0]
        for trial in range(size):
            stub[trial] ^= held[trial]
            unseen[trial] += 5 - count(held[trial])
    for draw in range(draws):
        for seat in range(seats):
            _declare(lines, line, seat, draw, block, size, scramble(~key, seat))
        _burn(block, draw, size, scramble(key, -1))
        for seat in range(seats - 1, -1, -1):
            _fill(block.held[seat, draw + 1], block, size, scramble(key, 4 * seat + draw))


@subroutine
def _declare(
    lines: Lines, line: int, seat: int, draw: int, block: Block, size: int, key: int
) -> None:
    held, kept, throw = (
        block.held[seat, draw],
        block.kept[seat, draw],
        lines.throw[line, seat, draw],
    )
    if throw != _BY_TABLE:
        for trial in range(size):
            kept[trial] = held[trial] ^ throw
    else:
        tables, slots = lines.tables[draw], lines.slots[line, seat]
        # Apart, these loops overlap their waits for memory, and the last is vector code.
        for trial in range(size):
            table = slots[scramble(key, trial) & _SLOTS - 1] if slots[0] != slots[-1] else slots[0]
            kept[trial] = tables[np.uint32(table), np.uint32(suit_class(held[trial]))]
        for trial in range(size):
            kept[trial] = picked(held[trial], kept[trial])
    hands = block.held[seat, draw + 1]
    for trial in range(size):
        hands[trial] = kept[trial]


@subroutine
def _burn(block: Block, draw: int, size: int, key: int) -> None:
    """Where the stub is too short for the burn and the draw, the engine deals both."""
    owed = block.owed
    owed[:] = 0
    for kept in block.kept[:, draw]:
        for trial in range(size):
            owed[trial] += 5 - count(kept[trial])
    for trial in range(size):
        if 1 + owed[trial] < count(block.stub[trial]) - block.unseen[trial]:
            block.unseen[trial] += 1
        else:
            _deal_on_engine(block, draw, trial, scramble(key, trial))


@subroutine
def _deal_on_engine(block: Block, draw: int, trial: int, key: int) -> None:
    public, hidden, seating = block.public, block.hidden, block.seating
    seats, draws = block.kept.shape[:2]
    # Late seats get more of a reshuffle's poor cards, so the players are seated at random.
    for seat in range(seats):
        place = (scramble(key, seat) & 0xFFFF_FFFF) * (seat + 1) >> 32
        seating[seat] = seating[place]
        seating[place] = seat
    key = scramble(~key, draw)
    stub, unseen, in_hands = block.stub[trial], block.unseen[trial], 0
    public.round = LAST_ROUND - draws + draw
    for place in range(seats):
        hand, kept = (
            block.held[seating[place], draw, trial],
            block.kept[seating[place], draw, trial],
        )
        rest = pick_cards(stub, 5 - count(hand), scramble(~key, place))
        stub, unseen, in_hands = stub ^ rest, unseen - count(rest), in_hands | hand | rest
        hidden.hand[place], hidden.thrown[place] = kept, hand ^ kept | rest
        hidden.keys[public.round + 1, place] = scramble(key, 8 + place)
    hidden.keys[public.round + 1, MAX_SEATS] = scramble(key, 8 + MAX_SEATS)
    hidden.stub = stub ^ pick_cards(stub, unseen, scramble(~key, MAX_SEATS))
    hidden.muck = FULL_DECK ^ in_hands ^ hidden.stub
    deck.deal_replacements(public, hidden)
    block.stub[trial], block.unseen[trial] = hidden.stub, 0
    for place in range(seats):
        block.held[seating[place], draw + 1, trial] = hidden.hand[place]


@subroutine
def _fill(hands: Ints, block: Block, size: int, key: int) -> None:
    """Bring each hand up to five cards."""
    stub, owed, total = block.stub, block.owed, 0
    for trial in range(size):
        owed[trial] = 5 - count(hands[trial])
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
