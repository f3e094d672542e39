"""Ask what the sheet says, most often about the rows that cost this player most."""

import dataclasses
import random
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from archie import bots
from archie.cards.classes import class_sizes, examples, picked, suit_class
from archie.cards.masks import cards_of, mask_of
from archie.errors import IllegalMoveError
from archie.game.actions import Action, Discard, move_of
from archie.game.deal import Deal
from archie.game.engine.state import CALL, CALLED, FOLDED, RAISED, public_from, unpacked
from archie.game.rules import Rules
from archie.game.view import View
from archie.history import HandHistory
from archie.policies.by_sheet import KEEP, column_of
from archie.review import words
from archie.review.progress import Losses
from archie.review.questions import NAMES, STACK
from archie.search.ranges import renamed
from archie.sheet.holdings import holdings, reading
from archie.sheet.pages import ACTIONS, Sheet

_SEATS, _DEALS = 6, 60
_OTHERS = (0.62, 0.2, 0.18)
"""How often the other players fold, call and raise, so that every column comes up."""
_UNTRIED = 0.1
"""The big bets that a row is taken to cost until it has been asked."""
_NEAR, _FAR = 3, 0.15
"""A column is asked seldom if so many rows each way play as this one does."""


@dataclass(frozen=True)
class SheetSays:
    row: str
    """The name under which the player's losses are kept."""
    words: str
    cost: float
    """What the answer loses with this row's hands, in big bets."""


def new_question(
    sheet: Sheet, rules: Rules, lost: Mapping[str, Losses], seed: int | None = None
) -> HandHistory:
    """A hand that stops at a decision of its hero."""
    dice, (row, keep, _) = random.Random(seed), reading(sheet, rules)
    lines = [(_name(sheet, n, False), x.dealt, row, n) for n, x in enumerate(sheet.rows)]
    lines += [(_name(sheet, n, True), x.dealt / 4, keep, n) for n, x in enumerate(sheet.keeps)]
    losses = [lost.get(name, Losses()) for name, *_ in lines]
    weights = [
        dealt**0.5 * (each.big_bets + _UNTRIED) / (each.answers + 1)
        for (_, dealt, *_), each in zip(lines, losses, strict=True)
    ]
    while True:
        _, _, places, place = dice.choices(lines, weights)[0]
        classes = np.flatnonzero(places == place)
        kind = dice.choices(classes.tolist(), class_sizes()[classes].tolist())[0]
        hand = renamed(int(examples()[kind]), dice.randrange(24))
        found = [x for x in _decisions(sheet, rules, hand, dice) if x.drawing == (places is keep)]
        if found:
            break
    columns = [_column(deal.view(deal.to_act)) for deal in found]
    counts, near = Counter(columns), sheet.rows[max(row[kind] - _NEAR, 0) : row[kind] + _NEAR + 1]
    is_close = [n == KEEP or len({each.actions[n] for each in near}) > 1 for n in columns]
    weights = [max(x, _FAR) / counts[n] ** 0.5 for x, n in zip(is_close, columns, strict=True)]
    deal = dice.choices(found, weights)[0]
    names = ["You" if seat == deal.to_act else NAMES[seat] for seat in range(_SEATS)]
    history = HandHistory.from_deal(deal, deal.to_act, names)
    return dataclasses.replace(history, finishing_stacks=None, details={})


def row_of(sheet: Sheet, view: View) -> str:
    """The name of the row, or on a draw the keep, that this decision falls under."""
    row, keep, _ = reading(sheet, view.rules)
    place = (keep if view.drawing else row)[suit_class(mask_of(view.cards))]
    return _name(sheet, int(place), view.drawing)


def mark(sheet: Sheet, view: View, action: Action) -> tuple[bool, SheetSays]:
    """Whether this is the sheet's move, and what that is."""
    if action not in view.legal_actions:
        raise IllegalMoveError(f"the player may not {action} now")
    hand, (row, keep, moves) = mask_of(view.cards), reading(sheet, view.rules)
    kind, column, move = suit_class(hand), _column(view), move_of(action)
    if isinstance(action, Discard):
        line, best = sheet.keeps[keep[kind]], picked(hand, int(moves[KEEP, kind]))
        fits = holdings(view.rules.showdown_rules)[line.name].cards[suit_class(hand ^ move)]
        is_right = bool(fits) and _ranks(hand ^ move) == _ranks(best)
        said = f"{line.name} is the first keep that you hold. {words.label(view, hand ^ best)}."
        return is_right, SheetSays(row_of(sheet, view), said, line.cost * (not is_right))
    entry, (section, seat, _) = sheet.rows[row[kind]], dataclasses.astuple(sheet.columns[column])
    right, signal = moves[column, kind], min(move, CALL + 1) + CALLED
    costs = entry.costs[column]
    play = ACTIONS[entry.actions[column]].title()
    said = f"{play}. The row is {entry.name}, and the column is {section}, {seat}."
    return bool(signal == right), SheetSays(
        row_of(sheet, view), said, max(costs[signal] - costs[right], 0.0)
    )


def _decisions(sheet: Sheet, rules: Rules, hand: int, dice: random.Random) -> Iterator[Deal]:
    """Those that one hand meets in some deals, if it is played by the sheet."""
    moves, expert = reading(sheet, rules).moves[:, suit_class(hand)], bots.load("expert", rules, 0)
    for _ in range(_DEALS):
        hero, stacks = dice.randrange(_SEATS), [STACK * rules.cost_unit] * _SEATS
        hands = [cards_of(hand) if seat == hero else None for seat in range(_SEATS)]
        deal = Deal(rules, stacks, hands=hands, seed=dice.getrandbits(64))
        while (seat := deal.to_act) is not None and deal.view(hero).live[hero]:
            view = deal.view(seat)
            # At the cap, the sheet's raise could not be given as an answer.
            if seat == hero and (view.drawing or view.raise_range):
                yield deal.copy()
            if view.drawing and seat == hero:
                break
            signal = dice.choices(range(3), _OTHERS)[0]
            signal = moves[_column(view)] if seat == hero else signal
            if view.drawing:
                deal.apply(expert.act(view))
            elif signal == RAISED and view.raise_range:
                deal.raise_to(view.raise_range[0])
            elif (signal == FOLDED and view.to_call) or not view.can_call:
                deal.fold()
            else:
                deal.check_or_call()


def _column(view: View) -> int:
    return column_of(unpacked(public_from(view.state)))


def _name(sheet: Sheet, place: int, is_keep: bool) -> str:
    return f"Keep: {sheet.keeps[place].name}" if is_keep else sheet.rows[place].name


def _ranks(cards: int) -> list[int]:
    return sorted(card.rank for card in cards_of(cards))
