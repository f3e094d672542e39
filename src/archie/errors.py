"""The errors that bad input raises. Whatever raised one has changed nothing."""

import operator
from collections.abc import Collection, Mapping, Set
from numbers import Integral
from typing import SupportsIndex, TypeGuard

MAX_WHOLE = 10**12


class ArchieError(ValueError):
    """Bad input, with a message that is fit to show to the person who gave it."""


class NotationError(ArchieError):
    """Text or numbers that do not name the cards that are needed."""


class RulesError(ArchieError):
    """House rules, stakes or seats that do not make a game."""


class IllegalMoveError(ArchieError):
    """A well-formed move that the rules do not allow now."""


def is_whole(number: object) -> TypeGuard[SupportsIndex]:
    """True for an int or a NumPy integer, but not for a bool."""
    return type(number) is int or (type(number) is not bool and isinstance(number, Integral))


def require_list(value: object, what: str) -> None:
    """Refuse what has no order by seat: text, a dict, a set or a single value."""
    if isinstance(value, str | bytes | Mapping | Set) or not isinstance(value, Collection):
        raise RulesError(f"expected a list with {what}, not {value!r}")


def whole(name: str, value: object, least: int, most: int = MAX_WHOLE) -> int:
    """`value` as an int, or an error that says what `name` must be."""
    if is_whole(value) and least <= (number := operator.index(value)) <= most:
        return number
    raise RulesError(f"{name} must be a whole number from {least:,} to {most:,}, not {value!r}")
