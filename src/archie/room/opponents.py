"""The bots at one table. Each decision is made in a thread, so no bot can hold up a game."""

import asyncio
import concurrent.futures
import ctypes
import threading
from collections.abc import Callable, Mapping
from typing import TypeAlias, TypeVar

from archie import bots
from archie.bots import custom
from archie.game.actions import Action
from archie.game.deal import Deal
from archie.game.rules import Rules
from archie.game.view import View
from archie.room.settings import TableError

T = TypeVar("T")

CustomBots: TypeAlias = Mapping[str, Callable[[Rules], bots.Bot]]
"""The host's own bots, by the name under which tables offer them."""

USUAL_LEVEL = "expert"
PATIENCE = 10.0
"""Seconds that the host's own bot has for a decision."""


class Opponents:
    def __init__(self, custom_bots: CustomBots) -> None:
        self._custom = custom_bots
        self._bots: dict[tuple[str, str], bots.Bot] = {}
        self.notices: set[str] = set()
        """What players should know, such as that a bot is not at its usual strength."""

    async def choose(self, player_id: str, level: str, view: View) -> Action:
        """Raises `BotError` or `TimeoutError`, with a message for the bot's author."""
        patience, thread = PATIENCE if level in self._custom else None, 0

        def think() -> Action:
            nonlocal thread
            thread = threading.get_ident()
            return self._think(player_id, level, view)

        thought = in_thread(think, stoppable=bool(patience))
        try:
            await asyncio.wait([thought], timeout=patience)
            if thought.done():
                return thought.result()
            self._bots.pop((player_id, level), None)
            raise TimeoutError(custom.long_thought(thread, PATIENCE))
        finally:
            thought.cancel()

    def _think(self, player_id: str, level: str, view: View) -> Action:
        if (player_id, level) not in self._bots:
            make = self._custom.get(level)
            self._bots[player_id, level] = (
                make(view.rules) if make else bots.load(level, view.rules)
            )
        bot = self._bots[player_id, level]
        action = custom.ask(bot, level, view)
        if isinstance(bot, bots.BuiltInBot) and bot.notice:
            self.notices = self.notices | {bot.notice}
        return action


def warm_up() -> None:
    """Load or compile all that a hand needs, which would otherwise stall the first one."""
    rules = Rules()
    deal = Deal(rules, [100] * 3, seed=0)
    deal.fold()
    while not deal.is_over:
        deal.discard(deal.cards(deal.to_act or 0)[:1]) if deal.drawing else deal.check_or_call()
    deal = Deal(rules, [100] * 6, seed=0)
    bots.load(USUAL_LEVEL, rules).act(deal.view(deal.to_act))


def in_thread(work: Callable[[], T], *, stoppable: bool = False) -> asyncio.Future[T]:
    """Like `asyncio.to_thread`, but work that hangs fills no pool and delays no exit.

    If it is `stoppable`, cancelling the future raises `SystemExit` in the work.
    """
    outcome: concurrent.futures.Future[T] = concurrent.futures.Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(work())
        except (SystemExit, KeyboardInterrupt, StopIteration) as error:
            # A future must not carry these: they would stop the event loop, or never arrive.
            outcome.set_exception(TableError(repr(error)))
        except Exception as error:
            outcome.set_exception(error)

    def stop(_: object) -> None:
        # An endless loop would otherwise compete with every table for the GIL, for ever.
        if not outcome.done() and thread.ident:
            ident, error = ctypes.c_ulong(thread.ident), ctypes.py_object(SystemExit)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    future = asyncio.wrap_future(outcome)
    if stoppable:
        future.add_done_callback(stop)
    return future
