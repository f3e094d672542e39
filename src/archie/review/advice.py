"""The line that starts every answer: the play, and why, from the figures of this very spot."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from archie.cards.classes import classes_of
from archie.cards.masks import FULL_DECK, cards_of, mask_of
from archie.cards.notation import parse_cards
from archie.game.engine import pots
from archie.game.engine.state import CALL, FOLD, LAST_ROUND, public_from
from archie.game.referee import read_hand
from archie.game.view import View
from archie.review import words
from archie.review.options import EVEN, Option, call_ends_betting, is_twin
from archie.search.analysis import Analysis
from archie.search.trail import seen_by
from archie.values.shapes import qualifies, shapes

WORTH_SAYING = 0.05
"""A rarer move than this is left out of a mix in words."""

_USUAL = 0.8  # A move that the strategy makes less often than this is one side of a toss-up.
_NEAR = 0.03  # Of the pot, between the equity and what a call needs.
_BLUFF = 0.6  # Of an even share of the pot.
_MOST_COUNTED = 3  # Cards in a draw whose every catch is counted.


@dataclass(frozen=True)
class Headline:
    play: str
    """Such as "Call 20" or "Toss-up: Call 20 (60%) or Fold (40%)"."""
    why: str

    def __str__(self) -> str:
        return f"{self.play}. {self.why}".rstrip()


def advise(view: View, analysis: Analysis, options: Sequence[Option]) -> Headline:
    """For the player to act, with five cards."""
    best = options[0]
    others = [x for x in options[1:] if x.mistake or not is_twin(x.keep, best.keep)]
    facts = _of_a_draw(view, analysis, best) if view.drawing else _of_a_bet(view, analysis, options)
    if not others:
        return Headline(best.label, facts)
    rival = others[0]
    is_level = rival.grade == "close" or (rival.cost < EVEN and not rival.trick)
    # A price alone does not show that a quieter or louder way to play on is as sound.
    is_level &= FOLD in (best.bet, rival.bet) or (view.drawing and best.verb == rival.verb)
    if is_level and rival.frequency < WORTH_SAYING:
        if (gain := rival.value - best.value) > max(best.value_error, rival.error, EVEN):
            facts += (
                f" The strategy plays like hands alike, and on these very cards “{rival.label}” is "
                f"priced {gain:.2f} big bets higher."
            )
        return Headline(f"Toss-up: {best.label} or {rival.label}", facts)
    if is_level or 1 - sum(option.frequency for option in others) < _USUAL:
        mix = (f"{x.label} ({x.frequency:.0%})" for x in options if x.frequency >= WORTH_SAYING)
        return Headline(f"Toss-up: {' or '.join(mix)}", facts)
    return Headline(best.label, f"{facts} {_of_the_rival(rival, options)}")


def advise_range(view: View, mix: dict[str, float], made: float, folds: float | None) -> Headline:
    """For all the hands of the player to act: `made` is the part of them that qualifies."""
    moves = sorted((move for move in mix if mix[move] >= 0.005), key=lambda move: -mix[move])
    facts = [f"{made:.0%} of these hands qualify as they stand"]
    if view.to_call and view.can_call and not view.drawing:
        facts.append(_price(view))
    if folds is not None:
        facts.append(_folded_to(view, folds))
    play = ", ".join(f"{move} ({mix[move]:.0%})" for move in moves)
    return Headline(f"The whole range: {play}", _sentence(*facts))


def _of_a_bet(view: View, analysis: Analysis, options: Sequence[Option]) -> str:
    equity, share, bet = analysis.equity.value, _share(view, analysis), options[0].bet or CALL
    folds = [] if analysis.folds is None else [_folded_to(view, analysis.folds.value)]
    if bet > CALL:
        if _is_weak(view, analysis):
            kind = "bluff" if view.round == LAST_ROUND else "semi-bluff"
            return _sentence(f"it is a {kind}: {folds[0]}", share)
        return _sentence(share, *folds)
    if not view.to_call or not view.can_call:
        return _sentence(share, *folds)
    spare, call = equity - _needed(view), next(x for x in options if x.bet == CALL)
    if abs(spare) < _NEAR + analysis.equity.ci95 and call_ends_betting(view):
        return _sentence(f"{share}, and a call needs about as much of it ({_needed(view):.0%})")
    if call_ends_betting(view):
        return f"{_sentence(share)} {_sentence(_price(view))}"
    if spare * call.value >= 0 or abs(call.value) < max(EVEN, call.value_error):
        return _sentence(_price(view), share)
    # The share and the price point one way, and the play-outs the other.
    turn = "bets and folds to come make it pay" if call.value > 0 else "bets to come make it lose"
    return _sentence(_price(view), f"{share}, but the {turn}")


def _of_a_draw(view: View, analysis: Analysis, best: Option) -> str:
    share = _share(view, analysis)
    if best.discard:
        return _sentence(*_outs(view, best), share)
    if not words.qualifies(view):
        return _sentence(f"it is a bluff, as the hand qualifies for nothing: {share}")
    made = (reading.name for reading in read_hand(view.cards, view.rules) if reading.qualifies)
    return _sentence(f"it holds {' and '.join(made)}", share)


def _of_the_rival(rival: Option, options: Sequence[Option]) -> str:
    name = f"“{rival.label}”"
    if rival.trick:
        gain = rival.value - sum(option.frequency * option.value for option in options)
        return (
            f"{name} is priced {gain:.2f} big bets higher, but the strategy does not make it: "
            "it works only while nobody notices."
        )
    if not rival.listed:
        return f"Any other draw costs at least {rival.cost:.2f} big bets."
    if rival.mistake:
        return f"{name} costs {rival.cost:.2f} big bets."
    if rival.frequency >= WORTH_SAYING:
        return f"{name} is mixed in {rival.frequency:.0%} of the time."
    return f"{name} is {'too close to call' if rival.grade == 'close' else 'about as good'}."


def _share(view: View, analysis: Analysis) -> str:
    players, equity, scoops = sum(view.live), analysis.equity.value, analysis.scoops.value
    premise = f"if all {players} stay in" if players > 2 else "if nobody folds"
    scooped = f"scoop {scoops:.0%} of the time" if scoops >= 0.005 else "almost never scoop"
    return f"{premise} you win about {equity:.0%} of the pot" + f" and {scooped}" * (
        equity >= 0.005
    )


def _price(view: View) -> str:
    """Pot odds settle the matter only where no bet can follow."""
    if call_ends_betting(view):
        return f"a call needs {_needed(view):.0%}"
    return f"a call gets {round(_winnable(view, calls=False) / view.to_call, 1):g} to 1"


def _folded_to(view: View, folds: float) -> str:
    bet = "raise" if any(view.wagers) else "bet"
    if folds < 0.005:
        return f"a {bet} almost never wins at once"
    return f"a {bet} wins at once {folds:.0%} of the time"


def _outs(view: View, draw: Option) -> list[str]:
    """What this one draw can make, counting every catch from the cards not yet seen."""
    drawn, keep = 5 - len(draw.keep), mask_of(parse_cards(draw.keep))
    if drawn > _MOST_COUNTED:
        return []
    unseen = [mask_of([card]) for card in cards_of(FULL_DECK ^ seen_by(view).blocked)]
    catches = np.array([sum(cards) for cards in itertools.combinations(unseen, drawn)])
    made, kept = classes_of(keep + catches), classes_of(np.array([keep]))[0]
    high, low, _ = (each[made] for each in qualifies(view.rules))
    pairs = shapes().size.astype(int) - shapes().distinct
    improves = pairs[made] > pairs[kept] if pairs[kept] else True
    ways = {"a low": low, "a better high" if pairs[kept] else "a high": high & improves}
    if drawn == 1:
        outs = [f"{hits.sum()} for {way}" for way, hits in ways.items() if hits.any()]
        return [f"the outs are {' and '.join(outs)}, of {len(unseen)} unseen cards"] * bool(outs)
    odds = [f"{way} {hits.mean():.0%}" for way, hits in ways.items() if hits.mean() >= 0.005]
    return [f"this draw makes {' and '.join(odds)} of the time"] * bool(odds)


def _is_weak(view: View, analysis: Analysis) -> bool:
    return analysis.equity.value < _BLUFF / sum(view.live)


def _needed(view: View) -> float:
    """The equity that pays for a call, if everyone calls and nobody bets again."""
    return view.to_call / (view.to_call + _winnable(view, calls=True))


def _winnable(view: View, calls: bool) -> int:
    """What a call stands to win, with or without the calls of those who are yet to act."""
    me, public, price = view.to_act or 0, public_from(view.state), max(view.wagers)
    added = [
        min(price - view.wagers[seat], view.stacks[seat]) * (live and (calls or seat == me))
        for seat, live in enumerate(view.live)
    ]
    totals = [int(pots.staked(public, seat)) + call for seat, call in enumerate(added)]
    beyond = sum(max(total - totals[me], 0) for total in totals)
    return view.pot + sum(added) - beyond - view.to_call


def _sentence(*facts: str) -> str:
    text = "; ".join(facts)
    return f"{text[0].upper()}{text[1:]}."
