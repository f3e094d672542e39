"""`master`, which thinks about the spot in front of it, and styled opponents to practise on."""

from archie.bots.builtin import BuiltInBot
from archie.bots.compiled import CompiledBot
from archie.cards.masks import mask_of
from archie.cfr.endgame.solving import NO_SOLUTION
from archie.cfr.endgame.tree import NO_NODE
from archie.game.engine.state import public_from
from archie.game.view import View
from archie.policies.shipped import expert_policy
from archie.search.profile import Profile, list_play, listed, new_desk
from archie.search.reads import known_from
from archie.search.styles import STYLES
from archie.search.thinking import think


class Master(BuiltInBot):
    """It re-solves a hand that is heads-up from the third betting round, and elsewhere searches."""

    effort = 1.0
    """Scales the work for each decision. At 0 it plays the expert's table, at once."""

    def _moves(self, view: View) -> dict[int, float]:
        if not self.effort:
            return CompiledBot("expert", self.rules)._moves(view)
        return think(view, effort=self.effort).chances


class StyledBot(BuiltInBot):
    """The expert's table, with the habits of the style that it is named for."""

    def _moves(self, view: View) -> dict[int, float]:
        seats, style, desk = len(view.stacks), list(STYLES).index(self.name), new_desk()
        profile = Profile(expert_policy(view.rules, seats), NO_SOLUTION, known_from(None, seats))
        list_play(profile, NO_NODE, public_from(view.state), mask_of(view.cards), style, desk)
        return listed(desk.menu)
