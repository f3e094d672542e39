"""Bots: choose an action from a view."""

from pathlib import Path

from archie.bots.builtin import Bot, BuiltInBot
from archie.bots.compiled import CompiledBot
from archie.errors import ArchieError
from archie.game.rules import Rules, rules_or_default
from archie.policies.strategy_file import Strategy, same_game

__all__ = ["LEVELS", "STYLES", "Bot", "BuiltInBot", "CompiledBot", "load"]

LEVELS = ("random", "caller", "basic", "expert", "master")
"""From the weakest."""
STYLES = ("loose", "tight", "never-bluffs", "aggressive")
"""Opponents to practise on, with the faults that are common in real games."""


def load(name: str | Path, rules: Rules | None = None, seed: int | None = None) -> BuiltInBot:
    """One of `LEVELS` or `STYLES`, `sheet`, or a `.npz` strategy from `archie train`."""
    rules, level = rules_or_default(rules), "-".join(str(name).lower().replace("_", " ").split())
    if level == "master":
        # The search is imported only when wanted, so that a quick command does not wait for it.
        from archie.bots.master import Master

        return Master(level, rules, seed)
    if level in (*LEVELS, "sheet", *STYLES):
        return CompiledBot(level, rules, seed)
    if not level.endswith(".npz"):
        raise ArchieError(
            f"'{name}' is not a bot: choose {', '.join(LEVELS + STYLES)}, sheet or a .npz "
            "strategy. The arena and the tables also take your own, as mybot.py:MyBot"
        )
    strategy = Strategy.load(Path(name))
    if not same_game(rules, strategy.origin.rules):
        raise ArchieError(f"{name} was trained for other rules, by: {strategy.origin.command}")
    return CompiledBot(Path(name).name, rules, seed, strategy)
