"""`archie play`: a game against bots in the terminal."""

import contextlib
import functools
import itertools
import random
import sys
from collections.abc import Sequence
from typing import Annotated

from cyclopts import Parameter
from rich.rule import Rule

from archie import bots
from archie.bots import custom
from archie.bots.warm_up import warm_up
from archie.cli import typed
from archie.cli.options import NO_FLAGS, Data, RulesFlags
from archie.cli.output import out
from archie.cli.rules import print_sheet
from archie.cli.terminal import Screen, in_order
from archie.errors import ArchieError, whole
from archie.game.deal import Deal
from archie.game.engine.state import MAX_SEATS
from archie.game.events import sentence
from archie.game.orbit import Orbit
from archie.game.rule_sheet import title
from archie.game.rules import MAX_CHIPS, Rules
from archie.game.view import View
from archie.history import HandHistory, HandStore
from archie.kernel import ahead
from archie.search.opponents import Table

_MY_CHAIR = 0
_BETWEEN_HANDS = "Press Enter for the next hand, or v to review this one."
_HELP = "Type h for a hint on your turn, rules for how to play, or q to leave."


class _LeftError(Exception):
    """The player has left the game."""


def play(
    *,
    players: Annotated[int, Parameter(alias="--seats")] = 6,
    bot: Annotated[tuple[str, ...], Parameter(show_default=False)] = (),
    table: Table = "tough",
    stack: str | None = None,
    hands: int | None = None,
    seed: int | None = None,
    data: Data = None,
    rules: RulesFlags = NO_FLAGS,
) -> None:
    """Play against bots in the terminal. Every finished hand is stored, to replay and review.

    Parameters
    ----------
    players
        How many sit at the table, you included: 2 to 7.
    bot
        The opponents: random, caller, basic, expert or master; loose, tight, never-bluffs or
        aggressive, to practise on; a .npz strategy; or mybot.py:MyBot. Repeat it for a mixed table.
        Default: master, or at a loose table a mixed home game.
    table
        Whom hints and reviews are against.
    stack
        The chips that everyone starts with, and buys again when broke. Default: 100 big blinds.
    hands
        Leave after this many hands.
    seed
        Deal the same cards every time.
    """
    house = rules.load()
    whole("--players", players, 2, MAX_SEATS)
    numbers = itertools.count(1) if hands is None else range(1, whole("--hands", hands, 1) + 1)
    most = MAX_CHIPS // 1000
    buy_in = min(100 * house.unit, most) if stack is None else house.parse(stack, "--stack", 1)
    if buy_in > most:
        raise ArchieError(f"--stack may be {house.format(most)} at most")
    if len(bot) >= players:
        raise ArchieError(f"{len(bot)} bots and you need --players {len(bot) + 1}")
    if table == "loose" and not bot:
        from archie.room.floor import HOME_GAME_STYLES

        bot = HOME_GAME_STYLES[: players - 1]
    game = _Game(house, players, bot or ("master",), buy_in, seed)
    with HandStore(data) as store:
        try:
            game.welcome()
            stored = None
            for number in numbers:
                while stored and _ask(_BETWEEN_HANDS, house).lower() in ("v", "review"):
                    _print_review(store, stored, table)
                stored = game.play_hand(number, store, table)
        except (_LeftError, KeyboardInterrupt):
            pass
        finally:
            game.farewell()


class _Game:
    """The player has chair 0, and bots have the rest."""

    def __init__(
        self, rules: Rules, players: int, kinds: Sequence[str], buy_in: int, seed: int | None
    ) -> None:
        self._rules, self._buy_in = rules, buy_in
        self._seeds = None if seed is None else random.Random(seed)
        self._names, self._bots = ["You"], dict[int, bots.Bot]()
        for chair, kind in zip(range(1, players), itertools.cycle(kinds)):
            make = (
                custom.find(kind) if custom.is_custom(kind) else functools.partial(bots.load, kind)
            )
            self._bots[chair] = bot = make(rules, self._next_seed())
            name = bot.name if isinstance(bot, bots.BuiltInBot) else ""
            level = name.capitalize() if name in bots.LEVELS + bots.STYLES else "Bot"
            self._names.append(f"{level} {'ABCDEF'[chair - 1]}")
        self._stacks = [buy_in] * players
        self._orbit = Orbit()
        self._bought = buy_in
        self._finished = 0

    def welcome(self) -> None:
        out.print(title(self._rules), style="bold")
        for share, qualifier in zip(self._rules.shares, self._rules.qualifiers, strict=False):
            out.print(f"{share.capitalize()}: {qualifier.words}.")
        out.print(_HELP, style="dim")
        built_in = [bot for bot in self._bots.values() if isinstance(bot, bots.BuiltInBot)]
        for notice in dict.fromkeys(bot.notice for bot in built_in if bot.notice):
            out.print(notice, style="yellow")

    def play_hand(self, number: int, store: HandStore, table: Table) -> int:
        """Returns the id under which the hand is stored."""
        from archie.review.luck import luck

        out.print()
        out.print(Rule(f"Hand {number}", align="left", style="dim"))
        self._rebuy()
        opponents = self._bots_now()
        lineup = self._orbit.next_hand(range(len(self._names)), blinds=self._rules.big_blind > 0)
        assert lineup is not None
        deal = lineup.deal(self._rules, self._stacks, self._next_seed())
        names, me = [self._names[chair] for chair in lineup.chairs], lineup.chairs.index(_MY_CHAIR)
        screen = Screen(names)
        if deal.carried_in:
            out.print(f"  {self._rules.format(deal.carried_in)} is carried over into this pot")
        while (seat := deal.to_act) is not None:
            if seat == me:
                _take_turn(deal, me, screen, table)
            else:
                screen.catch_up(deal.view(me))
                with _watching(bot := opponents[lineup.chairs[seat]]):
                    custom.take_turn(bot, names[seat], deal)
        self._orbit.finish(lineup, deal)
        for chair, chips in zip(lineup.chairs, deal.stacks, strict=True):
            self._stacks[chair] = chips
        self._finished += 1
        assert deal.settlement is not None
        screen.catch_up(deal.view(me))
        screen.show_result(deal.view(me), deal.settlement)
        # After the result, so that a full disk cannot hide it.
        history = HandHistory.from_deal(deal, me, names, table="Terminal", number=number)
        stored = store.add(history, luck=luck(deal, me))
        mine = self._rules.format(deal.stacks[me])
        out.print(f"You have {mine}. Stored as hand {stored}.", style="dim")
        for chair, bot in self._bots.items():
            with _watching(bot):
                custom.show_ending(bot, self._names[chair], deal, lineup.chairs.index(chair))
        return stored

    def farewell(self) -> None:
        net = self._stacks[_MY_CHAIR] + self._orbit.claims().get(_MY_CHAIR, 0) - self._bought
        result = f"{'up' if net > 0 else 'down'} {self._rules.format(abs(net))}" if net else "even"
        hands = f"{self._finished:,} finished hand{'s' * (self._finished != 1)}"
        out.print(f"\nYou leave {result} after {hands}.", style="bold")

    def _rebuy(self) -> None:
        """Everyone can so be dealt in, and nobody loses a claim to a carried pot."""
        for chair, name in enumerate(self._names):
            if not self._stacks[chair]:
                self._stacks[chair] = self._buy_in
                self._bought += self._buy_in * (chair == _MY_CHAIR)
                out.print(
                    "  " + sentence(name, f"buys in again for {self._rules.format(self._buy_in)}")
                )

    def _bots_now(self) -> dict[int, bots.Bot]:
        """A first game does not wait for the master to compile, unless a seed must repeat it."""
        masters = [c for c, bot in self._bots.items() if getattr(bot, "name", None) == "master"]
        if not masters or self._seeds is not None or not ahead.is_compiling("master"):
            return self._bots
        out.print(
            "  The master is still compiling, and plays this hand as the expert.", style="dim"
        )
        warm_up()
        return self._bots | dict.fromkeys(masters, bots.load("expert", self._rules))

    def _next_seed(self) -> int | None:
        return None if self._seeds is None else self._seeds.getrandbits(32)


def _watching(bot: bots.Bot) -> contextlib.AbstractContextManager[None]:
    is_built_in = isinstance(bot, bots.BuiltInBot)
    return contextlib.nullcontext() if is_built_in else custom.watching_for_loops()


def _take_turn(deal: Deal, me: int, screen: Screen, table: Table) -> None:
    view = deal.view(me)
    cards = in_order(view.cards)
    screen.catch_up(view)
    screen.show_table(view, cards)
    while True:
        text = _ask(typed.question(view), view.rules)
        try:
            if text.lower() in ("h", "hint"):
                _print_hint(view, table)
            elif text:
                return deal.apply(typed.read_move(text, view, cards))
        except ArchieError as error:
            out.print(f"  Sorry, {error}.", style="yellow", soft_wrap=True)


def _print_hint(view: View, table: Table) -> None:
    from archie.review.coach import hint

    advice = hint(view, table)
    out.print(f"  Hint: {advice['text']}", style="bold")
    out.print(f"  {advice['detail']}", style="dim", soft_wrap=True)
    if advice["notice"]:
        out.print(f"  {advice['notice']}", style="yellow")


def _print_review(store: HandStore, stored: int, table: Table) -> None:
    from archie.cli.review import print_reviews
    from archie.review import review_stored

    print_reviews({stored: review_stored(store, stored, table=table)})


def _ask(question: str, rules: Rules) -> str:
    """The player's answer. Quitting, or the end of input, raises `_LeftError`."""
    while True:
        try:
            text = input(f"{question} ").strip()
        except EOFError:
            raise _LeftError from None
        if not sys.stdin.isatty():
            print(text)
        if text.lower() in ("q", "quit", "exit"):
            raise _LeftError
        if text.lower() == "rules":
            print_sheet(rules)
        elif text.lower() in ("?", "help"):
            out.print(f"{typed.HELP}\n{_HELP}", style="dim")
        else:
            return text
