"""The bots at one table. Each decision is made in a thread, so no bot can hold up a game."""

import asyncio
import contextlib
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, TypeVar

import archie
from archie import bots
from archie.bots import custom
from archie.game.actions import Action
from archie.game.deal import Deal
from archie.game.rules import Rules
from archie.game.view import View
from archie.kernel import ahead
from archie.room.thinking import Thinkers, think

T = TypeVar("T")

CustomBots: TypeAlias = Mapping[str, Callable[[Rules], bots.Bot]]
"""The host's own bots, by the name under which tables offer them."""

THINKING_LEVEL, INSTANT_LEVEL = "master", "expert"
PATIENCE = 10.0
"""Seconds that the host's own bot has for a decision, not counting any compiling."""
LATE_SECONDS = 5.0
"""How long a table waits for `master`."""
_HURRIED = "The server is busy or compiling, so for now master plays without thinking ahead."


class Opponents:
    def __init__(self, custom_bots: CustomBots, thinkers: Thinkers) -> None:
        self._custom, self._thinkers = custom_bots, thinkers
        self._bots: dict[tuple[str, str], tuple[Rules, bots.Bot]] = {}
        self._one_at_a_time = asyncio.Semaphore()
        self._thought: asyncio.Task[Any] | None = None
        self.notices: dict[str, str | None] = {}
        """What players should know of each level, such as that it is not at its usual strength."""

    async def choose(self, player_id: str, level: str, view: View) -> Action:
        """Raises `BotError` or `TimeoutError`, with a message for the bot's author."""
        if level in self._custom:
            return await self._with_custom(
                player_id, level, view.rules, lambda bot: custom.ask(bot, level, view)
            )
        if level != THINKING_LEVEL:
            action, self.notices[level] = await think(lambda: _ask_built_in(level, view))
            return action
        self._thinkers.moves += 1
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(LATE_SECONDS):
                # A late thought goes on, because the round's other decisions need its solve.
                if self._thought:
                    await asyncio.wait([self._thought])
                if thought := self._begin(lambda: _ask_built_in(level, view)):
                    action, self.notices[level] = await asyncio.shield(thought)
                    return action
        self._thinkers.missed += 1
        self.notices[level] = _HURRIED
        return (await think(lambda: _ask_built_in(INSTANT_LEVEL, view)))[0]

    def look_ahead(self, view: View) -> None:
        """Start on the solve of a round that has just opened, while people are still reading it."""
        self._begin(lambda: archie.strategy(view))

    def stop_thinking(self) -> None:
        """The hand is over, or the table is closing."""
        if self._thought:
            self._thought.cancel()

    async def show_ending(self, player_id: str, level: str, deal: Deal, seat: int) -> None:
        """Let one of the host's own bots see how a hand ended. It raises as `choose` does."""
        await self._with_custom(
            player_id, level, deal.rules, lambda bot: custom.show_ending(bot, level, deal, seat)
        )

    def _begin(self, work: Callable[[], T]) -> asyncio.Task[T] | None:
        """A table has one thought at a time."""
        if (self._thought and not self._thought.done()) or ahead.is_compiling(THINKING_LEVEL):
            return None
        self._thought = self._thinkers.begin(work)
        return self._thought

    async def _with_custom(
        self, player_id: str, level: str, rules: Rules, use: Callable[[bots.Bot], T]
    ) -> T:
        key = player_id, level

        def work() -> T:
            if key not in self._bots or self._bots[key][0] != rules:
                self._bots[key] = rules, self._custom[level](rules)
            return use(self._bots[key][1])

        try:
            return await think(work, self._one_at_a_time, patience=PATIENCE)
        except TimeoutError:
            # It may be stuck where it cannot be stopped, and must not keep the others waiting.
            self._bots.pop(key, None)
            self._one_at_a_time = asyncio.Semaphore()
            raise


def _ask_built_in(level: str, view: View) -> tuple[Action, str | None]:
    """A built-in bot remembers nothing, so a new one takes each decision, under any rules."""
    bot = bots.load(level, view.rules)
    return custom.ask(bot, level, view), bot.notice
