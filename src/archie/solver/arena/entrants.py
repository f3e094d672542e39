"""The bots in a match: each is a compiled policy, or a `PythonBot` that is asked move by move."""

import bisect
import functools
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol, TypeAlias, TypeVar, cast

from archie.bots import Bot, BuiltInBot, custom, load
from archie.bots.custom import BotClass, BotError
from archie.errors import ArchieError
from archie.game.deal import Deal
from archie.game.rules import Rules
from archie.policies.policy import Policy

T = TypeVar("T")

_MASTER_SECONDS = 0.2
_TRIAL_DECISIONS, _TRIAL_SECONDS = 30, 3.0


class Compiled(Protocol):
    def policy(self, seats: int) -> Policy: ...


Entrant: TypeAlias = str | Path | Policy | Compiled | Bot | type


class PythonBot(NamedTuple):
    name: str
    make: Callable[[Rules, int], Bot]
    is_built_in: bool = False
    """It acts by its `chances`, keeps no memory, and leaves the global dice alone."""


class Entry(NamedTuple):
    name: str
    plays: Policy | PythonBot
    notice: str | None


def enter(entrant: Entrant, rules: Rules, seats: int) -> Entry:
    bot: object = entrant
    if isinstance(bot, str | Path):
        bot = custom.find(str(bot)) if custom.is_custom(str(bot)) else load(bot, rules, seed=0)
    elif isinstance(bot, type) and hasattr(bot, "act"):
        bot = BotClass(bot.__name__, functools.partial(_itself, bot))
    name = str(getattr(bot, "name", type(bot).__name__))
    notice = bot.notice if isinstance(bot, BuiltInBot) else None
    return Entry(name, _way_to_play(bot, name, seats), notice)


def seconds_a_decision(bot: Policy | PythonBot, rules: Rules, stack: int, *, trial: bool) -> float:
    """About how long a bot thinks. One of your own takes a `trial` to time, and is 0 without."""
    if isinstance(bot, Policy):
        return 0.0
    if bot.is_built_in:
        return _MASTER_SECONDS
    return _time(bot, rules, stack) if trial else 0.0


def _time(bot: PythonBot, rules: Rules, stack: int) -> float:
    """The slowest decision is left out, since it may have loaded a model or compiled."""
    times: list[float] = []
    # The match will report a fault, with the deal that shows it.
    with custom.watching_for_loops(), suppress(ArchieError):
        player = bot.make(rules, 0)
        while len(times) < _TRIAL_DECISIONS and sum(times[:-1]) < _TRIAL_SECONDS:
            deal = Deal(rules, [stack] * 2, seed=len(times))
            while not deal.is_over:
                start = time.perf_counter()
                action = custom.ask(player, bot.name, deal.view(deal.to_act))
                bisect.insort(times, time.perf_counter() - start)
                deal.apply(action)
    return sum(times[:-1]) / max(len(times) - 1, 1)


def _way_to_play(bot: object, name: str, seats: int) -> Policy | PythonBot:
    if isinstance(bot, Policy):
        return bot
    if isinstance(bot, BotClass):
        return PythonBot(name, bot)
    is_built_in = getattr(type(bot), "act", None) is BuiltInBot.act
    if hasattr(bot, "act") and not (is_built_in and cast("BuiltInBot", bot).is_compiled):
        return PythonBot(name, functools.partial(_itself, cast("Bot", bot)), is_built_in)
    if hasattr(bot, "policy"):
        return cast("Compiled", bot).policy(seats)
    raise BotError(f"{bot!r} is not a bot: it has no `act(view)`")


def _itself(thing: T, *_: object) -> T:
    return thing
