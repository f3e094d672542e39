"""Review a played hand: every bet and draw of one player, each from what was known then."""

import math
from dataclasses import dataclass

from archie.game.actions import move_of
from archie.history import LOCAL, Decision, HandHistory, HandStore, HistoryError, Mistake, telling
from archie.history.notation import read_step
from archie.parallel import in_order, thread_count
from archie.review import words
from archie.review.judging import Judgement, judge, notice
from archie.review.spots import SpotShown, spot
from archie.search.opponents import Table

MAX_DECISIONS = 100


@dataclass(frozen=True)
class Reviewed:
    step: int
    """The decision's place in `HandHistory.actions`."""
    spot: SpotShown
    judgement: Judgement


@dataclass(frozen=True)
class Skipped:
    """A decision that cannot be priced, because the player held a card that is not known."""

    step: int
    stage: str
    move: str


@dataclass(frozen=True)
class PricedMistake:
    decision: int
    """Its place in `Review.decisions`."""
    kind: str
    cost: float
    error: float


@dataclass(frozen=True)
class Review:
    seat: int
    name: str
    table: Table
    big_bet: int
    """The chips in the unit of every cost."""
    decimals: int
    decisions: tuple[Reviewed, ...]
    skipped: tuple[Skipped, ...]
    mistakes: tuple[PricedMistake, ...]
    cost: float
    """Of the mistakes together."""
    error: float
    notice: str | None
    place: str
    """Such as "Friday night #3", or empty if the history does not say."""


def review_hand(
    history: HandHistory,
    seat: int | None = None,
    *,
    table: Table = "tough",
    threads: int | None = None,
) -> Review:
    """Review `seat`, which by default is the history's hero or the only player with known cards."""
    seat = _hero(history) if seat is None else seat
    decisions = history.decisions(seat)
    if len(decisions) > MAX_DECISIONS:
        raise HistoryError(f"a review takes {MAX_DECISIONS} decisions, not {len(decisions)}")
    skipped = [d for d in history.all_decisions(seat) if len(d.view.cards) < 5]
    if not decisions and seat != history.hero and len(history.replay().cards(seat)) < 5:
        raise HistoryError(f"{history.name(seat)}'s cards are not known, so nothing can be priced")

    def weigh(decision: Decision) -> Reviewed:
        view, action, step = decision
        return Reviewed(step, spot(history, view), judge(view, action, table=table))

    reviewed = tuple(in_order(weigh, decisions, threads=thread_count(threads)))
    mistakes = tuple(
        PricedMistake(index, judged.kind, judged.played.cost, judged.played.error)
        for index, judged in enumerate(decision.judgement for decision in reviewed)
        if judged.played and judged.kind
    )
    return Review(
        seat=seat,
        name=history.name(seat),
        table=table,
        big_bet=history.rules.cost_unit,
        decimals=history.rules.decimals,
        decisions=reviewed,
        skipped=tuple(_skipped(history, decision) for decision in skipped),
        mistakes=mistakes,
        cost=sum(mistake.cost for mistake in mistakes),
        error=math.hypot(*(mistake.error for mistake in mistakes)),
        notice=notice(history.rules),
        place=telling.place(history),
    )


def review_stored(
    store: HandStore,
    hand_id: int,
    seat: int | None = None,
    *,
    owner: str = LOCAL,
    table: Table = "tough",
) -> Review:
    """Review a stored hand. The hero's mistakes at a tough table are recorded.

    Results and drills rest on those, and need one yardstick for all hands.
    """
    history = store.get(hand_id, owner=owner)
    review = review_hand(history, seat, table=table)
    if review.seat == history.hero and table == "tough":
        mistakes = [Mistake(found.kind, found.cost, found.decision) for found in review.mistakes]
        store.record_review(hand_id, mistakes, owner=owner, skipped=len(review.skipped), of=history)
    return review


def reviewable_seats(history: HandHistory) -> list[int]:
    """The seats that made a decision with all their cards known."""
    return [seat for seat in range(len(history.stacks)) if history.decisions(seat)]


def _skipped(history: HandHistory, decision: Decision) -> Skipped:
    view, action, step = decision
    if view.drawing:
        # The action lists only the discards that are known.
        return Skipped(step, view.stage, words.draw(len(read_step(history.actions[step]).cards)))
    return Skipped(step, view.stage, words.verb(view, move_of(action)))


def _hero(history: HandHistory) -> int:
    if history.hero is not None:
        return history.hero
    seats = reviewable_seats(history)
    if not seats:
        raise HistoryError("no player acts with known cards, so nothing can be priced")
    if len(seats) > 1:
        players = ", ".join(f"p{seat + 1} ({history.name(seat)})" for seat in seats)
        raise HistoryError(f"the history does not say which player you are: {players}")
    return seats[0]
