"""The arena's deals played through `Deal`, for bots that need a view and hands that are kept."""

import contextlib
import dataclasses
import random
import threading
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias, cast

import numpy as np

from archie.arrays import AnyRecords, Floats, Ints
from archie.bots import Bot, BuiltInBot, custom
from archie.bots.custom import BotError
from archie.cards.masks import mask_of
from archie.cards.randomness import keys
from archie.game.actions import Action, action_of, move_of
from archie.game.deal import Deal
from archie.game.deck import Deck
from archie.game.engine import deck
from archie.game.engine.state import HIDDEN, PUBLIC, Boxed, new_table
from archie.game.rules import Rules
from archie.history import HandHistory
from archie.history.notation import step_of
from archie.kernel import brief
from archie.policies.menu import Menu
from archie.policies.playout import MAX_CARRIES, padded, roll_for_move
from archie.policies.policy import Policy, list_moves
from archie.solver.arena import advantage, compiled
from archie.solver.arena.compiled import Scratch
from archie.solver.arena.entrants import PythonBot
from archie.solver.arena.luck import Odds, add_draw_luck
from archie.solver.arena.sheet import GAIN_BY_ROUND, ROUNDS, ScoreSheet, enter_hand

_Choice: TypeAlias = tuple[Action, dict[Action, float] | None]
"""An action, and the chances that it was picked by if they are known."""

_global_dice = threading.Lock()


class Setup(NamedTuple):
    """All that a worker needs to play any of a match's deals."""

    players: tuple[Policy | PythonBot, ...]
    names: tuple[str, ...]
    rules: Rules
    stack: int
    seed: int
    odds: Odds
    reference: Policy | None
    """What the Python bots' moves are priced against, if they are."""
    keeps_hands: bool


def play_deals(setup: Setup, first: int, sheet: ScoreSheet) -> list[HandHistory]:
    """`compiled.play_deals` for any bots. Returns the hands in order, if they are kept."""
    match_key, kept = compiled.key_of(setup.seed), {}
    scratch = compiled.new_scratch(setup.rules, [setup.stack] * len(setup.players))
    for rotation in range(len(setup.players)):
        # New bots for each rotation have no memory of the cards that they held in the last.
        with _seated(setup, random.Random(f"{match_key} {first} {rotation}"), scratch) as table:
            for row in range(len(sheet.hands)):
                key, carried = compiled.seat_players(match_key, first + row, scratch.order), 0
                for carries in range(MAX_CARRIES + 1):
                    compiled.rotate(scratch.order, rotation + carries, scratch.seated)
                    try:
                        deal = table.play_hand(key, carried, must_pay=carries == MAX_CARRIES)
                    except BotError as error:
                        where = f"deal {first + row + 1:,} of the match with seed {setup.seed}"
                        raise BotError(f"{error}\nThis was {where}.") from error.__cause__
                    table.enter(deal, sheet, row)
                    if setup.keeps_hands:
                        kept[row, rotation, carries] = _history(setup, deal, scratch.seated)
                    if not (carried := deal.carried_out):
                        break
                    key = compiled.next_hand(key)
    return [kept[place] for place in sorted(kept)]


class _ArenaDeck(Deck):
    """The cards that compiled play deals from the same key."""

    def __init__(self, key: int, odds: Odds, scratch: Scratch) -> None:
        def measure(table: Boxed, _: Boxed) -> None:
            _measure_luck(odds, table, scratch.hiddens, scratch.shares, scratch.luck)

        super().__init__(key, before_draw=measure if odds.samples else None)
        self._hiddens = scratch.hiddens

    def shuffle(self) -> Boxed:
        _shuffle(self._hiddens, self.seed)
        return self._hiddens[0, ...]


class _Table:
    """One set of bots, which counts chips."""

    def __init__(self, setup: Setup, dice: random.Random, scratch: Scratch) -> None:
        self._setup, self._dice, self._scratch = setup, dice, scratch
        self._bots: dict[int, Bot] = {
            player: bot.make(setup.rules, dice.getrandbits(32))
            for player, bot in enumerate(setup.players)
            if isinstance(bot, PythonBot)
        }

    def play_hand(self, key: int, carried: int, *, must_pay: bool) -> Deal:
        setup, seated = self._setup, self._scratch.seated.tolist()
        rules = setup.rules.replace(nobody_qualifies="split") if must_pay else setup.rules
        cards = _ArenaDeck(key, setup.odds, self._scratch)
        deal = Deal(rules, [setup.stack] * len(seated), carried_in=carried, deck=cards)
        while (seat := deal.to_act) is not None:
            self._take_turn(deal, seated[seat])
        for player, bot in self._bots.items():
            custom.show_ending(bot, setup.names[player], deal, seated.index(player))
        return deal

    def enter(self, deal: Deal, sheet: ScoreSheet, row: int) -> None:
        scratch = self._scratch
        _enter(deal.table, self._setup.stack, scratch.seated, scratch.luck, *sheet, row)

    def _take_turn(self, deal: Deal, player: int) -> _Choice:
        plays = self._setup.players[player]
        if isinstance(plays, Policy):
            move = _move(plays, deal.table, deal.deck.cards, deal.seed, self._scratch.menus)
            deal.apply(action := action_of(move, deal.drawing))
            return action, None
        if not plays.is_built_in:
            return custom.take_turn(self._bots[player], plays.name, deal), None
        chances = cast("BuiltInBot", self._bots[player]).chances(deal.view(deal.to_act))
        deal.apply(action := self._dice.choices(list(chances), list(chances.values()))[0])
        return action, chances


class _PricingTable(_Table):
    """A table at which luck is all that was won but the reference's due and the moves' gains."""

    def __init__(self, setup: Setup, dice: random.Random, scratch: Scratch) -> None:
        super().__init__(setup, dice, scratch)
        self._policies = padded(
            [
                bot if isinstance(bot, Policy) else cast("Policy", setup.reference)
                for bot in setup.players
            ]
        )
        self._publics: list[bytes] = []
        self._moves: list[int] = []
        self._gains = np.zeros((ROUNDS, len(setup.players)))
        self._own_gains = self._gains.copy()

    def enter(self, deal: Deal, sheet: ScoreSheet, row: int) -> None:
        seated, empty = self._scratch.seated, new_table(deal.rules, deal.starting_stacks)
        empty["carried_in"] = deal.carried_in
        due = advantage.reference_value(self._policies, seated, empty[None], deal.seed)
        won = np.subtract(deal.stacks, deal.starting_stacks)
        self._scratch.luck[:] = won - due - self._gains.sum(axis=0)
        sheet.figures[row, GAIN_BY_ROUND:] += self._own_gains
        super().enter(deal, sheet, row)
        self._publics, self._moves = [], []
        self._gains[:] = self._own_gains[:] = 0

    def _take_turn(self, deal: Deal, player: int) -> _Choice:
        self._publics.append(deal.table.tobytes())
        spot = self._spot(deal) if player in self._bots else None
        action, chances = super()._take_turn(deal, player)
        self._moves.append(move_of(action))
        if spot and (shifts := self._shifts(spot, chances or {action: 1.0})):
            key = int(keys((deal.seed, len(self._moves)), 1)[0])
            gains = advantage.advantage(self._policies, self._scratch.seated, spot, shifts, key)
            stage, seat = spot.publics[-1]["round"], spot.publics[-1]["to_act"]
            self._gains[stage] += gains
            self._own_gains[stage, player] += gains[seat]
        return action, chances

    def _spot(self, deal: Deal) -> advantage.PricedSpot:
        seated = self._scratch.seated.tolist()
        dealt = [
            mask_of([*deal.cards(s), *sum(deal.view(s).discards, ())]) for s in range(deal.seats)
        ]
        return advantage.PricedSpot(
            np.frombuffer(bytearray(b"".join(self._publics)), PUBLIC),
            np.array(self._moves, np.int64),
            np.frombuffer(bytearray(deal.deck.cards.tobytes()), HIDDEN),
            np.array(dealt),
            sum(1 << seat for seat, player in enumerate(seated) if player not in self._bots),
        )

    def _shifts(self, spot: advantage.PricedSpot, chances: dict[Action, float]) -> dict[int, float]:
        """How much more often the bot makes each move than the reference would."""
        now, menu = spot.publics[-1], self._scratch.menus[0]
        list_moves(
            cast("Policy", self._setup.reference), now, spot.hidden[0].hand[now.to_act], menu
        )
        total = sum(chances.values())
        shifts = {move_of(action): chance / total for action, chance in chances.items()}
        for move, chance in _as_rolled(menu).items():
            shifts[move] = shifts.get(move, 0.0) - chance
        return {move: shift for move, shift in shifts.items() if abs(shift) > 1e-9}


def _as_rolled(menu: Menu) -> dict[int, float]:
    """The last move takes whatever chance the others leave."""
    chances = menu.chance[: menu.length - 1].tolist()
    return dict(zip(menu.move[: menu.length].tolist(), [*chances, 1 - sum(chances)], strict=True))


@contextlib.contextmanager
def _seated(setup: Setup, dice: random.Random, scratch: Scratch) -> Iterator[_Table]:
    seed, kind = dice.getrandbits(32), _Table if setup.reference is None else _PricingTable
    with contextlib.ExitStack() as stack:
        if any(isinstance(bot, PythonBot) and not bot.is_built_in for bot in setup.players):
            stack.enter_context(_seeded(seed))
            stack.enter_context(custom.watching_for_loops())
        yield kind(setup, dice, scratch)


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


def _history(setup: Setup, deal: Deal, seated: Ints) -> HandHistory:
    """With every seat's cards, and no date, so that a seed always gives the same file."""
    return dataclasses.replace(
        HandHistory.from_deal(deal, None, [setup.names[player] for player in seated]),
        actions=tuple(str(step) for step in map(step_of, deal.events) if step),
        details={"event": f"Archie arena, seed {setup.seed}"},
    )


@brief
def _shuffle(hiddens: AnyRecords, key: int) -> None:
    deck.shuffle(hiddens[0], key)


@brief
def _move(policy: Policy, table: Boxed, cards: Boxed, key: int, menus: AnyRecords) -> int:
    public = table[()]
    list_moves(policy, public, cards[()].hand[public.to_act], menus[0])
    return roll_for_move(public, key, menus[0])


@brief
def _measure_luck(
    odds: Odds, table: Boxed, hiddens: AnyRecords, shares: Floats, luck: Floats
) -> None:
    add_draw_luck(odds, table[()], hiddens, shares, luck)


@brief
def _enter(
    table: Boxed, stack: int, seated: Ints, luck: Floats, hands: Ints, figures: Floats, row: int
) -> None:
    enter_hand(table[()], stack, seated, luck, ScoreSheet(hands, figures), row)
