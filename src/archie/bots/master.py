"""`master`, which plays the one strategy."""

from archie.bots.builtin import BuiltInBot
from archie.game.view import View
from archie.search.play import strategy


class Master(BuiltInBot):
    def _moves(self, view: View) -> dict[int, float]:
        return {move: chance for move, chance in strategy(view).moves(view.cards).items() if chance}
