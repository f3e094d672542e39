"""The errors that bad input raises. Whatever raised one has changed nothing."""


class ArchieError(ValueError):
    """Bad input, with a message that is fit to show to the person who gave it."""


class NotationError(ArchieError):
    """Text or numbers that do not name the cards that are needed."""


class RulesError(ArchieError):
    """House rules, stakes or seats that do not make a game."""


class IllegalMoveError(ArchieError):
    """A well-formed move that the rules do not allow now."""
