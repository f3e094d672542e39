"""Bots: choose an action from a view."""

from archie.bots.builtin import LEVELS, Bot, BuiltInBot, load

__all__ = ["LEVELS", "Bot", "BuiltInBot", "load"]
