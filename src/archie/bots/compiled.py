"""The bots that answer at once, from a table or by rules of thumb."""

import functools

from archie.bots.builtin import BuiltInBot
from archie.cards.masks import mask_of
from archie.game.engine.state import public_from
from archie.game.rules import Rules
from archie.game.view import View
from archie.policies.basic import reads
from archie.policies.by_sheet import SheetMoves
from archie.policies.menu import new_menu
from archie.policies.policy import BASIC, CALLER, RANDOM, TRAINED, Policy, list_moves
from archie.policies.shipped import expert_policy, shipped, shipped_game
from archie.policies.strategy_file import Strategy
from archie.policies.styles import SOUND, STYLES
from archie.sheet import has_a_sheet, sheet
from archie.sheet.holdings import reading


class CompiledBot(BuiltInBot):
    """`random`, `caller`, `basic`, `expert`, `sheet`, a style, or a trained strategy."""

    is_compiled = True

    def __init__(
        self, name: str, rules: Rules, seed: int | None = None, strategy: Strategy | None = None
    ) -> None:
        super().__init__(name, rules, seed)
        self._strategy = strategy

    def strategy(self, seats: int) -> Strategy | None:
        is_expert = self.name in ("expert", "sheet", *STYLES)
        return shipped(self.rules, seats) if is_expert else self._strategy

    def policy(self, seats: int) -> Policy:
        if self.name == "random":
            return Policy(RANDOM)
        if self.name == "sheet" and seats > 2 and has_a_sheet(self.rules):
            return expert_policy(self.rules, seats)._replace(sheet=_sheet_moves(self.rules))
        style = list(STYLES).index(self.name) if self.name in STYLES else SOUND
        if strategy := self.strategy(seats):
            return Policy(TRAINED, reads(self.rules), strategy.tables, style)
        return Policy(CALLER if self.name == "caller" else BASIC, reads(self.rules), style=style)

    @property
    def notice(self) -> str | None:
        if self.name == "expert" and shipped_game(self.rules) is None:
            return "The expert has no trained strategy for these rules, so it plays as basic."
        if self.name == "sheet" and not has_a_sheet(self.rules):
            return "There is no sheet for these rules, so this bot plays as the expert."
        return None

    def _moves(self, view: View) -> dict[int, float]:
        menu = new_menu()
        list_moves(
            self.policy(len(view.stacks)), public_from(view.state), mask_of(view.cards), menu
        )
        return dict(zip(menu.move[: menu.length].tolist(), menu.chance.tolist(), strict=False))


@functools.lru_cache(maxsize=8)
def _sheet_moves(rules: Rules) -> SheetMoves:
    return reading(sheet(rules), rules).moves
