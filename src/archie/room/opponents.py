"""The bots at one table. Each decision is made in a thread, so no bot can hold up a game."""

import asyncio
import functools
import threading
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, TypeAlias, TypeVar, cast

from archie import bots
from archie.bots import custom
from archie.game.actions import Action
from archie.game.deal import Deal
from archie.game.rules import Rules
from archie.game.view import View
from archie.kernel import ahead
from archie.room.thinking import Thinkers, in_thread

if TYPE_CHECKING:
    from archie.bots.master import Master

T = TypeVar("T")

CustomBots: TypeAlias = Mapping[str, Callable[[Rules], bots.Bot]]
"""The host's own bots, by the name under which tables offer them."""

THINKING_LEVEL, INSTANT_LEVEL = "master", "expert"
PATIENCE = 10.0
"""Seconds that the host's own bot has for a decision, not counting any compiling."""
_LOOKS = 20
_HURRIED = "The server is busy or compiling, so for now master plays without thinking ahead."


class Opponents:
    def __init__(self, custom_bots: CustomBots, thinkers: Thinkers) -> None:
        self._custom, self._thinkers = custom_bots, thinkers
        self._bots: dict[tuple[str, str], tuple[Rules, bots.Bot]] = {}
        self._one_at_a_time = asyncio.Lock()
        self.notices: dict[str, str | None] = {}
        """What players should know of each level, such as that it is not at its usual strength."""

    async def choose(self, player_id: str, level: str, view: View) -> Action:
        """Raises `BotError` or `TimeoutError`, with a message for the bot's author."""
        if level in self._custom:
            return await self._with_custom(
                player_id, level, view.rules, lambda bot: custom.ask(bot, level, view)
            )
        if level != THINKING_LEVEL:
            action, self.notices[level] = await in_thread(lambda: _ask_built_in(level, view))
            return action
        think = functools.partial(_ask_built_in, level, view)
        if not ahead.is_compiling(level) and (thought := await self._thinkers.think(think)):
            action, self.notices[level] = thought
            return action
        self.notices[level] = _HURRIED
        return (await in_thread(lambda: _ask_built_in(INSTANT_LEVEL, view)))[0]

    async def show_ending(self, player_id: str, level: str, deal: Deal, seat: int) -> None:
        """Let one of the host's own bots see how a hand ended. It raises as `choose` does."""
        await self._with_custom(
            player_id, level, deal.rules, lambda bot: custom.show_ending(bot, level, deal, seat)
        )

    async def _with_custom(
        self, player_id: str, level: str, rules: Rules, use: Callable[[bots.Bot], T]
    ) -> T:
        key, thread = (player_id, level), 0

        def think() -> T:
            nonlocal thread
            thread = threading.get_ident()
            if key not in self._bots or self._bots[key][0] != rules:
                self._bots[key] = rules, self._custom[level](rules)
            return use(self._bots[key][1])

        async with self._one_at_a_time:
            thought, looks = in_thread(think, stoppable=True), 0
            try:
                while looks < _LOOKS:
                    await asyncio.wait([thought], timeout=PATIENCE / _LOOKS)
                    if thought.done():
                        return thought.result()
                    looks += not custom.is_compiling(thread)
                self._bots.pop(key, None)
                raise TimeoutError(custom.long_thought(thread, PATIENCE))
            finally:
                thought.cancel()


def _ask_built_in(level: str, view: View, effort: float | None = None) -> tuple[Action, str | None]:
    """A built-in bot remembers nothing, so a new one takes each decision, under any rules."""
    bot = bots.load(level, view.rules)
    if effort is not None:
        cast("Master", bot).effort = effort
    return custom.ask(bot, level, view), bot.notice
