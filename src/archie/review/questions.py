"""Drill questions, found by watching the expert play itself."""

import dataclasses
import itertools
import random
from collections.abc import Callable, Iterator

from archie import bots
from archie.errors import ArchieError
from archie.game.actions import move_of
from archie.game.deal import Deal
from archie.game.engine.state import CALL, FOLD, LAST_ROUND
from archie.game.referee import Settlement
from archie.game.rules import Rules
from archie.game.view import View
from archie.history import HandHistory
from archie.review import words
from archie.review.judging import judge

KINDS = {
    "pat": "Break or pat?",
    "keep": "What do you throw?",
    "call": "Call the last bet, or fold?",
    "showdown": "Who wins this showdown?",
}

_NAMES = ("Birch", "Clover", "Dune", "Ember", "Flint", "Heath")
_STACK = 50  # Big bets: too deep for side pots.
# After this many hands take any good question, and after this many give up.
_CHOOSY, _HANDS = 400, 5000
_CLEAR = 0.8  # How often the expert must make its move for that to be the answer.
_TEMPTING = 1.2  # Big bets. Where every wrong answer costs more, the right one is obvious.


def new_question(kind: str, rules: Rules, seed: int | None = None) -> HandHistory:
    """A hand that stops at a decision of its hero, or for `showdown` a whole hand with no hero."""
    if kind not in KINDS:
        raise ArchieError(f"{kind!r} is not a drill: choose {', '.join(KINDS)}")
    dice = random.Random(seed)
    # The answer is drawn first, or nearly all would be to stand pat, or to call.
    rare = dice.random() < 0.5
    for number, deal in enumerate(itertools.islice(_tables(rules, dice), _HANDS)):
        wanted = rare if number < _CHOOSY else None
        if kind == "showdown":
            found = _showdown(deal, dice, wanted)
        else:
            found = _decision(deal, dice, _TESTS[kind], wanted)
        if found:
            return dataclasses.replace(found, finishing_stacks=None, details={})
    raise ArchieError(f"these rules gave no '{KINDS[kind]}' question in {_HANDS:,} hands")


def winners(settlement: Settlement, rules: Rules) -> dict[str, list[int]]:
    """The seats that win each share of the main pot. None do where nobody qualifies."""
    awards = settlement.pots[0].awards
    return {share: [a.seat for a in awards if a.share == share] for share in rules.shares}


def _tables(rules: Rules, dice: random.Random) -> Iterator[Deal]:
    while True:
        stacks = [_STACK * rules.cost_unit] * dice.choice((2, 6))
        yield Deal(rules, stacks, seed=dice.getrandbits(64))


def _decision(
    deal: Deal, dice: random.Random, test: Callable[[View, int], bool | None], wanted: bool | None
) -> HandHistory | None:
    expert = bots.load("expert", deal.rules, dice.getrandbits(64))
    while (seat := deal.to_act) is not None:
        view = deal.view(seat)
        mix = {move_of(action): chance for action, chance in expert.chances(view).items()}
        move = max(mix, key=lambda move: mix[move])
        rare = test(view, move) if mix[move] >= _CLEAR else None
        if rare is not None and wanted in (rare, None) and _is_fair(view, move):
            names = ["You" if s == seat else _NAMES[s] for s in range(deal.seats)]
            return HandHistory.from_deal(deal, seat, names)
        deal.apply(expert.act(view))
    return None


# Each says None if the spot is not of its kind, and otherwise whether it is of the rarer sort.
def _break_or_pat(view: View, move: int) -> bool | None:
    return move != 0 if view.drawing and words.is_pat_hand(view) else None


def _what_to_keep(view: View, move: int) -> bool | None:
    return view.round > 0 if view.drawing and move and not words.is_pat_hand(view) else None


def _call_or_fold(view: View, move: int) -> bool | None:
    facing = view.round == LAST_ROUND and view.to_call > 0 and move in (FOLD, CALL)
    return move == FOLD if facing and words.qualifies(view) else None


_TESTS = {"pat": _break_or_pat, "keep": _what_to_keep, "call": _call_or_fold}


def _is_fair(view: View, move: int) -> bool:
    """Whether the prices bear the expert out, and the rival answer is wrong but tempting."""
    options = judge(view).options
    if not view.drawing:
        return any(option.mistake for option in options if option.bet == FOLD + CALL - move)
    if words.is_pat_hand(view):
        rival = next(option for option in options if bool(option.discard) != bool(move))
    else:
        rival = next(option for option in options if option.frequency == 0)
    return rival.mistake and rival.cost < _TEMPTING


def _showdown(deal: Deal, dice: random.Random, wanted: bool | None) -> HandHistory | None:
    """Loose callers bring more hands to the end, and more that do not qualify."""
    levels = [dice.choice(("expert", "caller")) for _ in range(deal.seats)]
    players = [bots.load(level, deal.rules, dice.getrandbits(64)) for level in levels]
    while (seat := deal.to_act) is not None:
        deal.apply(players[seat].act(deal.view(seat)))
    settlement = deal.settlement
    assert settlement is not None
    if not 2 <= sum(map(bool, settlement.hands)) <= 4 or len(settlement.pots) > 1:
        return None
    rare = bool(winners(settlement, deal.rules)["low"])
    if wanted not in (rare, None):
        return None
    return HandHistory.from_deal(deal, None, _NAMES[: deal.seats])
