"""Write down a live hand by answering one question at a time.

An answer is an action in PHH's notation, with any amount at face value.
"""

import dataclasses
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from archie.cards.notation import format_cards
from archie.errors import ArchieError
from archie.game import events
from archie.game.engine.state import LAST_ROUND
from archie.game.rules import SHARES
from archie.game.view import DRAW_NAMES
from archie.history import stakes
from archie.history.claims import FORGOTTEN, ShareTaken
from archie.history.notation import (
    CALL,
    DEAL,
    DRAW,
    FOLD,
    NOTE,
    RAISE,
    SHOW,
    HistoryError,
    Notated,
    PartlyShowed,
    read_step,
    step_of,
)
from archie.history.record import HandHistory
from archie.history.replay import Replay
from archie.history.showdown import Contest

_NUMBERS = ("no cards", "one card", "two cards", "three cards", "four cards", "five cards")
_RECOLLECTIONS = {
    "Scooped": "scooped",
    "Took the high": "took the high",
    "Took the low": "took the low",
    "Had nothing": "nothing",
    "Don’t know": FORGOTTEN,
}


@dataclass(frozen=True, slots=True)
class Answer:
    label: str
    actions: list[str]


@dataclass(frozen=True, slots=True)
class Prompt:
    """Answered by one of `choices`, or by `prefix` followed by what `asks` names.

    A "hand" is `count` cards, or else as many `??` and a comment that describes it.
    """

    text: str
    seat: int
    choices: Sequence[Answer] = ()
    rare_choices: Sequence[Answer] = ()
    asks: Literal["", "cards", "discards", "amount", "hand"] = ""
    prefix: str = ""
    count: int = 0
    """How many cards to name. Any of them may be `??`."""
    held: Sequence[str] = ()
    ruled_out: Sequence[str] = ()
    amounts: tuple[float, float] | None = None


class Written(NamedTuple):
    history: HandHistory
    hand: Replay
    told: list[str]
    """Each answer in words."""
    turns: list[str]
    """What each answers: the round, the seat, and for a bet how many bets it faced."""


@dataclass(frozen=True, slots=True)
class TakenBack:
    action: str
    turn: str


def with_names(table: HandHistory, names: Sequence[str]) -> HandHistory:
    """Call each player who is given no name by their position, and the hero "You"."""
    given = [name.strip() for name in names] or [""] * len(table.stacks)
    pairs = zip(given, _usual_names(table), strict=True)
    return dataclasses.replace(table, names=tuple(name or usual for name, usual in pairs))


def given_names(history: HandHistory) -> list[str]:
    """The names that `with_names` did not make up, and "" for the rest."""
    pairs = zip(history.names or _usual_names(history), _usual_names(history), strict=True)
    return ["" if name in (usual, "You") else name for name, usual in pairs]


def as_hero(history: HandHistory, seat: int) -> HandHistory:
    """The hand as another player's. The name "You" moves with it."""
    theirs = history.with_hero(seat)
    names = given_names(history)
    is_unnamed = history.names and history.names[seat] and not names[seat]
    return with_names(theirs, names) if "You" in history.names or is_unnamed else theirs


def answers_of(history: HandHistory) -> list[str]:
    """What `write_down` needs to be told to get `history` back."""
    hand = history.replay()
    needed = [
        action
        for action, step in zip(history.actions, map(read_step, history.actions), strict=True)
        if step.comment or step.verb not in (DEAL, NOTE) or _names_a_card(step, history)
    ]
    # A showdown that the history leaves to the cards.
    said = {step.seat for step in map(read_step, needed) if step.verb == SHOW}
    shows = [event for event in hand.events if isinstance(event, events.Showed | PartlyShowed)]
    needed += [str(step_of(show)) for show in shows if show.seat not in said]
    return stakes.written_actions(needed, history.rules.decimals)


def write_down(table: HandHistory, answers: Sequence[str], rake: int = 0) -> Written:
    """`table` with the answers so far as its actions, and the hand where they leave it.

    What needs no asking is filled in: the cards that opponents get face down.
    """
    hand, actions, told, turns = table.start(), [], [], []
    raises = [0] * (LAST_ROUND + 1)
    steps = list(map(read_step, stakes.actions_in_chips(answers, table.rules.decimals)))

    def play(step: Notated) -> None:
        hand.play(step)
        actions.append(str(step))

    def deal_face_down(coming: Iterable[Notated]) -> None:
        named = {table.hero} | _dealt_next(coming)
        while hand.owed and (seat := next(iter(hand.owed))) not in named:
            play(Notated(DEAL, seat, (None,) * hand.owed[seat]))

    for place, step in enumerate(steps):
        if hand.owed:
            deal_face_down(steps[place:])
        before, is_bet = len(hand.events), step.verb in (FOLD, CALL, RAISE)
        facing = raises[hand.round] if is_bet else step.verb or step.comment[:30]
        is_first_deal = step.verb == DEAL and not any(map(hand.draw_counts, range(hand.seats)))
        turns.append(f"{hand.round} p{step.seat + 1} {'deal' if is_first_deal else facing}")
        raises[hand.round] += step.verb == RAISE
        play(step)
        told.append(_in_words(table, step, hand.events[before:]))
    deal_face_down(())
    if rake and hand.is_over:
        hand.take_rake(rake)
    history = dataclasses.replace(table, actions=tuple(actions), finishing_stacks=(*hand.stacks,))
    return Written(history, hand, told, turns)


def still_fitting(
    table: HandHistory, answers: Sequence[str], later: Sequence[TakenBack]
) -> tuple[list[str], list[TakenBack]]:
    """`answers`, with each of `later` whose turn comes as it was; and those that may yet come.

    So a bet never becomes a raise, nor a check a call. A fold holds against any bet, and fixed
    bets take their new size.
    """
    kept, written = list(answers), write_down(table, answers)
    waiting = [each for each in later if each.turn not in written.turns]
    while True:
        hand = written.hand
        waiting = [each for each in waiting if each.turn[:1] >= str(hand.round)]
        for each in waiting:
            action, (least, most) = each.action, hand.raise_range or (0, 1)
            verb = action.split()[1:2]
            if least == most and verb == [RAISE]:
                [action] = stakes.written_actions(
                    [f"{action.split()[0]} {RAISE} {least}"], table.rules.decimals
                )
            try:
                after = write_down(table, [*kept, action])
            except ArchieError:
                continue
            is_fold = verb == [FOLD] and hand.to_call and each.turn[0] == str(hand.round)
            if is_fold or after.turns[-1] == each.turn:
                break
        else:
            return kept, waiting
        kept.append(action)
        waiting.remove(each)
        written = after


def next_question(history: HandHistory, hand: Replay) -> Prompt | None:
    """What to ask about a hand from `write_down`, or None once it is over."""
    if hand.owed:
        return _about_the_deal(hand, next(iter(hand.owed)))
    if hand.is_over:
        return None
    if contest := hand.undecided:
        return _about_the_winners(history, hand, contest)
    if (seat := hand.to_act) is None:
        return _about_the_showdown(history, hand, hand.to_show[0])
    if not hand.drawing:
        return _about_the_bet(history, hand, seat)
    stage = DRAW_NAMES[hand.round].capitalize()
    if seat == history.hero or hand.cards(seat):
        text = f"{stage}: which cards did {_who(history, seat)} throw?"
        prefix = str(Notated(DRAW, seat))
        return Prompt(text, seat, asks="discards", prefix=prefix, held=_names(hand.holding(seat)))
    draws = [_answer(history, str(n or "Pat"), Notated(DRAW, seat, (None,) * n)) for n in range(6)]
    return Prompt(f"{stage}: how many did {_who(history, seat)} take?", seat, draws)


def _about_the_deal(hand: Replay, seat: int) -> Prompt:
    count = hand.owed[seat]
    verb = "did you draw" if hand.draw_counts(seat) else "were you dealt"
    return Prompt(
        f"Which {'card' if count == 1 else _NUMBERS[count]} {verb}?",
        seat,
        asks="cards",
        prefix=str(Notated(DEAL, seat)),
        count=count,
        held=_names(hand.holding(seat)),
        ruled_out=_names(hand.ruled_out(seat)),
    )


def _about_the_bet(history: HandHistory, hand: Replay, seat: int) -> Prompt:
    amount = history.rules.format
    moves = {"Fold": [Notated(FOLD, seat)]}
    if hand.can_call:
        moves[f"Call {amount(hand.to_call)}" if hand.to_call else "Check"] = [Notated(CALL, seat)]
    least, most = hand.raise_range or (0, 0)
    verb = "Raise to" if any(hand.view(None).wagers) else "Bet"
    for size in filter(None, (least, most)):
        moves[f"{verb} {amount(size)}"] = [Notated(RAISE, seat, amount=size)]
    moves |= _shortcut(history)
    choices = [_answer(history, label, *steps) for label, steps in moves.items()]
    question = Prompt(f"What did {_who(history, seat)} do?", seat, choices)
    if most == least:
        return question
    low, high = (stakes.face_value(size, history.rules.decimals) for size in (least, most))
    prefix = str(Notated(RAISE, seat))
    return dataclasses.replace(question, asks="amount", prefix=prefix, amounts=(low, high))


def _shortcut(history: HandHistory) -> dict[str, list[Notated]]:
    """One answer for several players who all check, or all fold."""
    hand, steps = history.replay(), []
    verb = FOLD if hand.to_call else CALL
    while (seat := hand.to_act) is not None and not hand.drawing:
        if verb == FOLD and (seat == history.hero or not hand.to_call):
            break
        if verb == CALL and hand.to_call:
            return {}
        steps.append(Notated(verb, seat))
        hand.play(steps[-1])
    if len(steps) < 2:
        return {}
    if verb == CALL:
        return {"Checked around": steps}
    if hand.to_act is None or hand.drawing:
        return {"The rest fold": steps}
    return {"Folded to me" if seat == history.hero else f"Folded to {_who(history, seat)}": steps}


def _about_the_showdown(history: HandHistory, hand: Replay, seat: int) -> Prompt:
    held, who = hand.holding(seat), _who(history, seat)
    muck = _answer(history, "Mucked", Notated(SHOW, seat))
    if None not in held:
        show = _answer(history, "Showed", Notated(SHOW, seat, held))
        return Prompt(f"Did {who} show?", seat, (show, muck))
    shows = {label: Notated(SHOW, seat, held, 0, words) for label, words in _RECOLLECTIONS.items()}
    choices = [_answer(history, *show) for show in shows.items() if _can_be(history, show[1])]
    return Prompt(
        f"What did {who} show?",
        seat,
        [*choices, muck],
        asks="hand",
        prefix=str(Notated(SHOW, seat, hand.cards(seat))),
        count=held.count(None),
        held=_names(hand.cards(seat)),
        ruled_out=_names(hand.ruled_out(seat)),
    )


def _can_be(history: HandHistory, show: Notated) -> bool:
    """Whether a hand so described fits with what is known of the hands still to be shown."""
    hand = history.replay()
    try:
        hand.play(show)
        for seat in hand.to_show:
            hand.play(Notated(SHOW, seat, hand.holding(seat)))
    except HistoryError:
        return False
    return True


def _about_the_winners(history: HandHistory, hand: Replay, contest: Contest) -> Prompt:
    choices: list[Answer] = []
    ties: list[Answer] = []
    for winners in contest.endings:
        label = " and ".join(map(history.name, winners)) or "Nobody qualified"
        ruling = Notated(NOTE, comment=str(ShareTaken(contest.share, winners)))
        (ties if len(winners) > 1 else choices).append(_answer(history, label, ruling))
    pot = f"side pot {contest.pot}" if contest.pot else "the main pot"
    text = f"took the {SHARES[contest.share]}" if contest.least else "had the best high"
    text += f" in {pot}" * (len(hand.pots) > 1)
    return Prompt(f"Who {text}?", contest.players[0], choices, ties)


def _usual_names(table: HandHistory) -> list[str]:
    names = [table.position(seat) for seat in range(len(table.stacks))]
    names = [f"{name} {s}" if names.count(name) > 1 else name for s, name in enumerate(names)]
    return ["You" if seat == table.hero else name for seat, name in enumerate(names)]


def _who(history: HandHistory, seat: int | None) -> str:
    if seat is None or seat == history.hero:
        return "you"
    if (name := history.name(seat)) != history.position(seat):
        return name
    odd_ones = {"Under the gun": "under the gun", "Middle": "the middle seat"}
    return odd_ones.get(name, f"the {name.lower()}")


def _names_a_card(step: Notated, history: HandHistory) -> bool:
    """Whether a deal must be told: it is the hero's, or to a player with some known card."""
    deals = (other for other in map(read_step, history.actions) if other.verb == DEAL)
    known = (any(deal.cards) for deal in deals if deal.seat == step.seat)
    return step.verb == DEAL and (step.seat == history.hero or any(known))


def _dealt_next(steps: Iterable[Notated]) -> set[int | None]:
    seats: set[int | None] = set()
    for step in steps:
        if step.verb == DEAL:
            seats.add(step.seat)
        elif step.verb != NOTE:
            break
    return seats


def _in_words(table: HandHistory, step: Notated, news: Sequence[events.Event]) -> str:
    if step.verb == NOTE or not news:
        return step.comment or str(step)
    return events.sentence(table.name(news[0].seat), news[0].words(table.rules.decimals))


def _names(cards: events.MaybeCards) -> list[str]:
    return format_cards(cards, " ").split()


def _answer(history: HandHistory, label: str, *steps: Notated) -> Answer:
    return Answer(label, stakes.written_actions(list(map(str, steps)), history.rules.decimals))
