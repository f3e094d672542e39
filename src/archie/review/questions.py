"""Drill questions: the quick `expert` plays until a likely spot comes up, and `judge` vets it."""

import dataclasses
import functools
import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from archie import bots
from archie.cards.classes import classes_of
from archie.cards.masks import mask_of
from archie.errors import ArchieError
from archie.game import events
from archie.game.actions import Action, CheckOrCall, Discard, Fold, RaiseTo
from archie.game.deal import Deal
from archie.game.engine.state import LAST_ROUND
from archie.game.referee import Settlement
from archie.game.rules import Rules
from archie.game.view import View
from archie.history import HandHistory
from archie.review import words
from archie.review.judging import Judgement, judge
from archie.review.options import Option
from archie.values.kinds import hand_groups

KINDS = {
    "open": "Nobody has come in. Play or fold?",
    "keep": "What do you throw?",
    "pat": "Break or pat?",
    "value": "It is checked to you. Bet for value, or check?",
    "call": "Call the last bet, or fold?",
    "showdown": "Who wins this showdown?",
}

NAMES = ("Birch", "Clover", "Dune", "Ember", "Flint", "Heath")
STACK = 50  # Big bets: too deep for side pots.
# After this many hands take a question with either answer, and after this many give up.
_CHOOSY, _HANDS = 300, 5000
_LOOKS = 3  # After vetting this many spots, settle for the hardest fair one so far.
_CLEAR = 0.1  # Big bets that the wrong answer costs, at the low end of its interval.
_SURE = 0.95  # Vetting takes seconds, and a spot that the expert plays both ways would fail it.
_MOST_RIGHT_KEEPS = 3


class _Sort(NamedTuple):
    fits: Callable[[View], bool]
    side: Callable[[View, Action], bool]
    """Which of two sorts of question a right answer makes it. Each is asked half of the time."""
    trap: Callable[[View, Judgement], Option | None]
    """The wrong answer that a player would most likely give."""
    tempting: float
    """Big bets. Where the trap costs more, the right answer is obvious."""
    seats: tuple[int, ...] = (2, 6)
    last_round: int = LAST_ROUND


def new_question(kind: str, rules: Rules, seed: int | None = None) -> HandHistory:
    """A hand that stops at a decision of its hero, or for `showdown` a whole hand with no hero."""
    if kind not in KINDS:
        raise ArchieError(f"{kind!r} is not a drill: choose {', '.join(KINDS)}")
    dice = random.Random(seed)
    found = _showdown(rules, dice) if kind == "showdown" else _decision(_SORTS[kind], rules, dice)
    if found is None:
        raise ArchieError(f"these rules gave no '{KINDS[kind]}' question in {_HANDS:,} hands")
    return dataclasses.replace(found, finishing_stacks=None, details={})


def winners(settlement: Settlement, rules: Rules) -> dict[str, list[int]]:
    """The seats that win each share of the main pot. None do where nobody qualifies."""
    awards = settlement.pots[0].awards
    return {share: [a.seat for a in awards if a.share == share] for share in rules.shares}


def _deals(
    rules: Rules, dice: random.Random, seats: tuple[int, ...]
) -> Iterator[tuple[Deal, tuple[bool, ...]]]:
    """Fresh hands, each with the sides that a question from it may have."""
    # The side is drawn first, or nearly all answers would be to stand pat, or to call.
    side = dice.random() < 0.5
    for number in range(_HANDS):
        stacks = [STACK * rules.cost_unit] * dice.choice(seats)
        sides = (side,) if number < _CHOOSY else (False, True)
        yield Deal(rules, stacks, seed=dice.getrandbits(64)), sides


def _decision(sort: _Sort, rules: Rules, dice: random.Random) -> HandHistory | None:
    fair: dict[float, HandHistory] = {}
    for looks, (deal, view) in enumerate(_candidates(sort, rules, dice), 1):
        trap = sort.trap(view, judge(view))
        if trap and trap.mistake and trap.cost - trap.error >= _CLEAR:
            names = ["You" if seat == view.seat else NAMES[seat] for seat in range(deal.seats)]
            fair[trap.cost] = HandHistory.from_deal(deal, view.seat, names)
        if fair and (min(fair) < sort.tempting or looks >= _LOOKS):
            break
    return fair[min(fair)] if fair else None


def _candidates(sort: _Sort, rules: Rules, dice: random.Random) -> Iterator[tuple[Deal, View]]:
    expert = bots.load("expert", rules, dice.getrandbits(64))
    for deal, sides in _deals(rules, dice, sort.seats):
        while (seat := deal.to_act) is not None and deal.round <= sort.last_round:
            view = deal.view(seat)
            action = expert.act(view)
            if sort.fits(view) and (side := sort.side(view, action)) in sides:
                chances = expert.chances(view).items()
                if sum(often for x, often in chances if sort.side(view, x) == side) > _SURE:
                    yield deal, view
            deal.apply(action)


def _is_opening(view: View) -> bool:
    """Nobody has come in, and the hand is neither a sure thing nor plain rubbish."""
    if view.to_call == 0 or any(isinstance(e, events.Called | events.Raised) for e in view.events):
        return False
    groups = hand_groups(view.rules)
    name = groups.names[groups.of_class[classes_of(np.array([mask_of(view.cards)]))[0]]]
    return name not in ("nothing", "trips") and not words.is_pat_hand(view)


def _is_checked_to(view: View) -> bool:
    assert view.seat is not None
    is_last = view.round == LAST_ROUND and not any(view.live[view.seat + 1 :])
    if not is_last or any(view.wagers):
        return False
    # Nobody needs telling to bet a flush.
    return words.qualifies(view) and not words.has_five_card_high(view)


def _faces_last_bet(view: View) -> bool:
    return view.round == LAST_ROUND and view.to_call > 0 and words.qualifies(view)


def _folds(_: View, action: Action) -> bool:
    return isinstance(action, Fold)


def _bets(_: View, action: Action) -> bool:
    return isinstance(action, RaiseTo)


def _stands_pat(_: View, action: Action) -> bool:
    return action == Discard()


def _other_side(
    side: Callable[[View, Action], bool], view: View, judged: Judgement
) -> Option | None:
    """The best answer that is not of the same sort as the right one."""
    right = side(view, judged.options[0].action)
    return next((o for o in judged.options if side(view, o.action) != right), None)


def _value_trap(view: View, judged: Judgement) -> Option | None:
    """A hand that is far behind is a question of bluffing, not of value."""
    is_contender = judged.equity * sum(view.live) > 0.6
    return _other_side(_bets, view, judged) if is_contender else None


def _call_trap(_: View, judged: Judgement) -> Option | None:
    """Where only a raise is right, the question would mislead."""
    by_action = {option.action: option for option in judged.options}
    right, wrong = sorted((by_action[Fold()], by_action[CheckOrCall()]), key=lambda o: o.cost)
    return None if right.mistake else wrong


def _keep_trap(_: View, judged: Judgement) -> Option | None:
    wrong = [option for option in judged.options if option.mistake]
    right = judged.options[: -len(wrong)]
    is_clear = len(right) <= _MOST_RIGHT_KEEPS and not any(option.mistake for option in right)
    return wrong[0] if wrong and is_clear else None


_SORTS = {
    "open": _Sort(
        fits=_is_opening,
        side=_folds,
        trap=functools.partial(_other_side, _folds),
        tempting=0.35,
        seats=(6,),
        last_round=0,
    ),
    "keep": _Sort(
        fits=lambda view: view.drawing and not words.is_pat_hand(view),
        side=lambda view, _: view.round > 0,
        trap=_keep_trap,
        tempting=0.4,
    ),
    "pat": _Sort(
        fits=lambda view: view.drawing and words.is_pat_hand(view),
        side=_stands_pat,
        trap=functools.partial(_other_side, _stands_pat),
        tempting=0.8,
    ),
    "value": _Sort(fits=_is_checked_to, side=_bets, trap=_value_trap, tempting=0.5),
    "call": _Sort(fits=_faces_last_bet, side=_folds, trap=_call_trap, tempting=1.0),
}


def _showdown(rules: Rules, dice: random.Random) -> HandHistory | None:
    """Loose callers bring more hands to the end, and more that do not qualify."""
    for deal, sides in _deals(rules, dice, (2, 6)):
        levels = [dice.choice(("expert", "caller")) for _ in range(deal.seats)]
        players = [bots.load(level, rules, dice.getrandbits(64)) for level in levels]
        while (seat := deal.to_act) is not None:
            deal.apply(players[seat].act(deal.view(seat)))
        settlement = deal.settlement
        assert settlement is not None
        is_readable = 2 <= sum(map(bool, settlement.hands)) <= 4 and len(settlement.pots) == 1
        if is_readable and bool(winners(settlement, rules)["low"]) in sides:
            return HandHistory.from_deal(deal, None, NAMES[: deal.seats])
    return None
