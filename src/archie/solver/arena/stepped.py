"""The arena's deals played through `Deal`, for bots written in Python that need a view."""

import contextlib
import random
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from archie.arrays import AnyRecords
from archie.bots import Bot
from archie.bots.custom import BotError, take_turn, watching_for_loops
from archie.cards.masks import cards_of
from archie.game.actions import action_of
from archie.game.deal import Deal
from archie.game.engine import deck
from archie.game.engine.state import Boxed
from archie.game.rules import Rules
from archie.kernel import kernel
from archie.policies.policy import Policy, list_moves
from archie.solver.arena.compiled import (
    MAX_CARRIES,
    DealResults,
    Scratch,
    key_of,
    new_scratch,
    next_hand,
    player_at,
    roll_for_move,
    seat_players,
)
from archie.solver.arena.luck import Odds, add_draw_luck

_global_dice = threading.Lock()


class Author(NamedTuple):
    """A bot written in Python."""

    name: str
    make: Callable[[Rules, int], Bot]


class _ArenaDeal(Deal):
    """The hand that compiled play deals from `key`, which measures its luck as it goes."""

    def __init__(
        self, rules: Rules, stacks: list[int], key: int, carried: int, odds: Odds, scratch: Scratch
    ) -> None:
        _deal(scratch.hiddens, key, len(stacks))
        cards = scratch.hiddens[0, ...]
        hands = [cards_of(hand) for hand in cards["hand"][: len(stacks)].tolist()]
        super().__init__(rules, stacks, seed=0, hands=hands, carried_in=carried)
        self._cards, self._key, self._odds, self._scratch = cards, key, odds, scratch
        scratch.luck[:] = 0

    def follow(self, policy: Policy) -> None:
        move = _move(policy, self._table, self._cards, self._key, self._scratch.menus)
        self.apply(action_of(move, self.drawing))

    def _deal_replacements(self) -> None:
        if self._odds.samples:
            _measure_luck(self._odds, self._table, self._scratch)
        super()._deal_replacements()


def play_deals(
    players: Sequence[Policy | Author],
    rules: Rules,
    stack: int,
    odds: Odds,
    seed: int,
    first: int,
    sheet: DealResults,
) -> None:
    """`arena_deals.play_deals` for any bots."""
    stacks, match_key = [stack] * len(players), key_of(seed)
    scratch = new_scratch(rules, stacks)
    last_rules = rules.replace(nobody_qualifies="split")
    for rotation in range(len(players)):
        # New bots for each rotation have no memory of the cards that they held in the last.
        dice = random.Random(f"{match_key} {first} {rotation}")
        with _seeded(dice.getrandbits(32)), watching_for_loops():
            bots = {
                index: player.make(rules, dice.getrandbits(32))
                for index, player in enumerate(players)
                if isinstance(player, Author)
            }
            for row in range(len(sheet.hands)):
                key, carried = seat_players(match_key, first + row, scratch.order), 0
                for carries in range(MAX_CARRIES + 1):
                    house = last_rules if carries == MAX_CARRIES else rules
                    deal = _ArenaDeal(house, stacks, key, carried, odds, scratch)
                    seated = [
                        int(player_at(scratch.order, seat, rotation + carries))
                        for seat in range(len(players))
                    ]
                    try:
                        _play_hand(deal, seated, players, bots)
                    except BotError as error:
                        where = f"This was deal {first + row + 1:,} of the match with seed {seed}."
                        raise BotError(f"{error}\n{where}") from error.__cause__
                    sheet.hands[row] += 1
                    for seat, chips in enumerate(deal.stacks):
                        sheet.won[row, seated[seat]] += chips - stack
                        sheet.luck[row, seated[seat]] += scratch.luck[seat]
                    if not (carried := deal.carried_out):
                        break
                    key = next_hand(key)


def _play_hand(
    deal: _ArenaDeal, seated: list[int], players: Sequence[Policy | Author], bots: dict[int, Bot]
) -> None:
    while (seat := deal.to_act) is not None:
        player = players[seated[seat]]
        if isinstance(player, Author):
            take_turn(bots[seated[seat]], player.name, deal)
        else:
            deal.follow(player)


@contextlib.contextmanager
def _seeded(seed: int) -> Iterator[None]:
    """Lend the bots `random` and `numpy.random`, seeded, so that a match can be repeated."""
    with _global_dice:
        before = random.getstate(), np.random.get_state()
        random.seed(seed)
        np.random.seed(seed)
        try:
            yield
        finally:
            random.setstate(before[0])
            np.random.set_state(before[1])


@kernel
def _deal(hiddens: AnyRecords, key: int, seats: int) -> None:
    deck.shuffle(hiddens[0], key)
    deck.deal_hands(hiddens[0], seats)


@kernel
def _move(policy: Policy, table: Boxed, cards: Boxed, key: int, menus: AnyRecords) -> int:
    public = table[()]
    list_moves(policy, public, cards[()].hand[public.to_act], menus[0])
    return roll_for_move(public, key, menus[0])


@kernel
def _measure_luck(odds: Odds, table: Boxed, scratch: Scratch) -> None:
    add_draw_luck(odds, table[()], scratch.hiddens, scratch.shares, scratch.luck)
