"""Write down a live hand by answering one question at a time."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from archie.cards.notation import Cards
from archie.game.events import MaybeCards
from archie.game.view import DRAW_NAMES
from archie.history.notation import CALL, DEAL, DRAW, FOLD, RAISE, SHOW, Notated, read_step
from archie.history.record import HandHistory
from archie.history.replay import Replay

_NUMBERS = ("no cards", "one card", "two cards", "three cards", "four cards", "five cards")


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    answers: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Prompt:
    """Answered by one of `choices`, or by `prefix` followed by what `asks` names."""

    text: str
    seat: int
    choices: tuple[Choice, ...] = ()
    asks: Literal["", "cards", "discards", "amount"] = ""
    prefix: str = ""
    count: int = 0
    """How many cards to name."""
    may_forget: bool = False
    """Whether some of them may be `??`."""
    held: MaybeCards = ()
    ruled_out: Cards = ()
    amounts: tuple[int, int] | None = None


def with_names(table: HandHistory, names: Sequence[str]) -> HandHistory:
    """Call each player who is given no name by their position, and the hero "You"."""
    seats = range(len(table.stacks))
    given = [name.strip() for name in names] or ["" for _ in seats]
    usual = ["You" if seat == table.hero else table.position(seat) for seat in seats]
    return dataclasses.replace(table, names=tuple(given[seat] or usual[seat] for seat in seats))


def write_down(table: HandHistory, answers: Sequence[str]) -> tuple[HandHistory, Replay]:
    """`table` with the answers so far as its actions, and the hand where they leave it.

    What needs no asking is filled in: the cards that opponents get face down.
    """
    hand, actions = table.start(), []

    def play(step: Notated) -> None:
        hand.play(step)
        actions.append(str(step))

    def deal_face_down() -> None:
        while hand.owed and (seat := next(iter(hand.owed))) != table.hero:
            play(Notated(DEAL, seat, (None,) * hand.owed[seat]))

    deal_face_down()
    for answer in answers:
        play(read_step(answer))
        deal_face_down()
    stacks = tuple(hand.stacks)
    return dataclasses.replace(table, actions=tuple(actions), finishing_stacks=stacks), hand


def next_question(history: HandHistory, hand: Replay) -> Prompt | None:
    """What to ask about a hand from `write_down`, or None once it is over."""
    if hand.owed:
        return _about_the_deal(hand, next(iter(hand.owed)))
    if hand.is_over:
        return None
    seat = hand.to_show[0] if hand.to_act is None else hand.to_act
    who = "you" if seat == history.hero else history.name(seat)
    if who == history.position(seat):
        who = {"Under the gun": "under the gun", "Middle": "the middle seat"}.get(
            who, f"the {who.lower()}"
        )
    if hand.to_act is None:
        return _about_the_showdown(hand, seat, who)
    if not hand.drawing:
        return _about_the_bet(history, hand, seat, who)
    stage = DRAW_NAMES[hand.round].capitalize()
    if seat == history.hero:
        text = f"{stage}: which cards did you throw?"
        prefix = str(Notated(DRAW, seat))
        return Prompt(text, seat, asks="discards", prefix=prefix, held=hand.holding(seat))
    draws = [_choice(str(n or "Pat"), Notated(DRAW, seat, (None,) * n)) for n in range(6)]
    return Prompt(f"{stage}: how many did {who} take?", seat, tuple(draws))


def _about_the_deal(hand: Replay, seat: int) -> Prompt:
    count = hand.owed[seat]
    verb = "did you draw" if hand.draw_counts(seat) else "were you dealt"
    return Prompt(
        f"Which {'card' if count == 1 else _NUMBERS[count]} {verb}?",
        seat,
        asks="cards",
        prefix=str(Notated(DEAL, seat)),
        count=count,
        may_forget=True,
        held=hand.holding(seat),
        ruled_out=hand.ruled_out(seat),
    )


def _about_the_bet(history: HandHistory, hand: Replay, seat: int, who: str) -> Prompt:
    choices = [_choice("Fold", Notated(FOLD, seat))]
    if hand.can_call:
        choices.append(
            _choice(f"Call {hand.to_call:,}" if hand.to_call else "Check", Notated(CALL, seat))
        )
    least, most = hand.raise_range or (0, 0)
    if least:
        verb = "Raise to" if hand.round == 0 or hand.to_call else "Bet"
        choices.append(_choice(f"{verb} {least:,}", Notated(RAISE, seat, amount=least)))
        if most > least:
            choices.append(_choice(f"{verb} {most:,}", Notated(RAISE, seat, amount=most)))
    if len(folds := _folds_to_the_hero(history)) > 1:
        choices.append(_choice("Folded to me", *folds))
    question = Prompt(f"What did {who} do?", seat, tuple(choices))
    if most == least:
        return question
    prefix = str(Notated(RAISE, seat))
    return dataclasses.replace(question, asks="amount", prefix=prefix, amounts=(least, most))


def _folds_to_the_hero(history: HandHistory) -> list[Notated]:
    hand, folds = history.replay(), []
    while hand.to_call and hand.to_act is not None and hand.to_act != history.hero:
        folds.append(Notated(FOLD, hand.to_act))
        hand.play(folds[-1])
    return folds if hand.to_act == history.hero else []


def _about_the_showdown(hand: Replay, seat: int, who: str) -> Prompt:
    held, muck = hand.holding(seat), _choice("Mucked", Notated(SHOW, seat))
    if None not in held:
        show = _choice("Showed", Notated(SHOW, seat, held))
        return Prompt(f"Did {who} show?", seat, (show, muck))
    known = hand.cards(seat)
    return Prompt(
        f"What did {who} show?",
        seat,
        (muck,),
        asks="cards",
        prefix=str(Notated(SHOW, seat, known)),
        count=held.count(None),
        held=known,
        ruled_out=hand.ruled_out(seat),
    )


def _choice(label: str, *steps: Notated) -> Choice:
    return Choice(label, tuple(map(str, steps)))
