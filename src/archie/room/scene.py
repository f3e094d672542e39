"""A hand as the browser draws it. Every card here comes out of a `View`."""

import functools
import itertools
from collections.abc import Sequence
from typing import Required

from typing_extensions import TypedDict

from archie.cards.notation import ACE, Cards
from archie.game import events
from archie.game.deal import format_draws
from archie.game.hand import Hand
from archie.game.referee import Settlement, read_hand
from archie.game.rules import Rules
from archie.game.verdict import Verdict, verdict
from archie.game.view import DRAW_NAMES, View
from archie.history.telling import Street, streets
from archie.room.records import Note


class ShareReading(TypedDict):
    share: str
    name: str
    qualifies: bool
    needs: str


class Chair(TypedDict, total=False):
    """Someone who was not dealt in has no `live`."""

    name: Required[str]
    stack: Required[int]
    wager: int
    live: bool
    acting: bool
    cards: Sequence[str | None]
    draws: str
    """Such as "3-1-pat"."""
    said: str | None
    """The last move, such as "Raise"."""
    won: list[tuple[str, int]]
    """By share."""
    readings: list[ShareReading]
    bot: str | None
    status: str | None
    """Such as "Sitting out"."""


class LogSection(TypedDict):
    title: str
    lines: list[tuple[str, str]]
    """Each a name and what follows it."""


class Scene(TypedDict, total=False):
    """What the `Felt` component takes. Before the first hand there are only chairs."""

    chairs: Required[Sequence[Chair | None]]
    """Clockwise."""
    decimals: int
    """2 if every amount is in hundredths."""
    button: int
    stage: str
    round: int
    drawing: bool
    bet: int | None
    """The size of a fixed-limit bet."""
    pot: int
    pots: list[int]
    """The main pot and side pots, without this round's wagers."""
    log: list[LogSection]
    verdict: Verdict | None


# `raise` is a keyword. It is the least and most to raise to, and `opening` says that it is a bet.
Turn = TypedDict(
    "Turn",
    {
        "drawing": bool,
        "call": int | None,
        "raise": tuple[int, int] | None,
        "opening": bool,
        "all_in": int,
        "sizes": list[tuple[str, int]],
    },
)


class Own(TypedDict):
    """What only the viewer's seat sees, with the moves that are open to it."""

    chair: int
    cards: Sequence[str | None]
    readings: list[ShareReading]
    discards: list[tuple[str, ...]]
    may_pick: bool
    turn: Turn | None


class Drawn(TypedDict):
    scene: Scene
    own: Own | None


def draw_hand(hand: Hand, seat: int | None, names: Sequence[str]) -> Drawn:
    """The hand as `seat` sees it, at a table with no empty chairs. `names` are by seat."""
    own = None if seat is None else own_scene(hand.view(seat), seat)
    return {"scene": public_scene(hand, names), "own": own}


def public_scene(hand: Hand, names: Sequence[str], notes: Sequence[Note] = ()) -> Scene:
    """What a spectator sees, a chair to a seat. The log has the `notes` that a move followed."""
    view, settlement = hand.view(None), hand.settlement
    story = streets(view.events)
    latest = _latest_moves(story)
    chairs = [_chair(view, seat, name, latest.get(seat)) for seat, name in enumerate(names)]
    if settlement:
        for seat, chair in enumerate(chairs):
            chair["won"], chair["said"] = _won(settlement, view.rules, seat), None
            if cards := settlement.hands[seat]:
                chair["cards"], chair["readings"] = _named(cards, view.rules)
    limit = view.rules.betting == "fixed-limit"
    bets = (view.rules.small_bet, view.rules.big_bet)
    return {
        "chairs": chairs,
        "decimals": view.rules.decimals,
        "button": hand.seats - 1,
        "stage": view.stage,
        "round": view.round,
        "drawing": view.drawing,
        "bet": bets[view.round + view.drawing > 1] if limit else None,
        "pot": view.total_pot,
        "pots": [] if settlement else _pots(hand, view),
        "log": _log(story, names, notes, view.rules.decimals),
        "verdict": verdict(settlement, view.rules, names) if settlement else None,
    }


def own_scene(view: View, chair: int) -> Own:
    seat = view.seat
    may_draw = seat is not None and view.live[seat] and view.to_act is not None
    cards, readings = _named(view.cards, view.rules)
    return {
        "chair": chair,
        "cards": cards,
        "readings": readings,
        "discards": [_sorted(cards) for cards in view.discards],
        "may_pick": may_draw and len(view.discards) == view.round < len(DRAW_NAMES),
        "turn": _turn(view, seat) if seat is not None and seat == view.to_act else None,
    }


def turn_up(scene: Scene, view: View) -> None:
    """Add to a finished hand's scene the cards of a seat that chooses to show them."""
    if (
        view.seat is not None
        and not view.shown[view.seat]
        and (chair := scene["chairs"][view.seat])
    ):
        chair["cards"], chair["readings"] = _named(view.cards, view.rules)
        scene["log"][-1]["lines"].append(line(chair["name"], _shows(view.cards)))


def line(name: str, words: str) -> tuple[str, str]:
    """A line of the log, with a verb that suits the name."""
    return name, events.sentence(name, words)[len(name) + 1 :]


def _turn(view: View, seat: int) -> Turn:
    wager = view.wagers[seat]
    return {
        "drawing": view.drawing,
        "call": view.to_call if view.can_call else None,
        "raise": view.raise_range,
        "opening": not any(view.wagers),
        "all_in": wager + view.stacks[seat],
        "sizes": list(view.bet_sizes),
    }


def _pots(hand: Hand, view: View) -> list[int]:
    # Only an all-in makes a side pot, and looking for them is the slowest part of a scene.
    pots = (
        [view.total_pot - sum(view.wagers)] if all(view.stacks) else [pot for pot, _ in hand.pots]
    )
    return [pot for pot in pots if pot]


def _chair(view: View, seat: int, name: str, latest: events.Event | None) -> Chair:
    counts = view.draw_counts[seat]
    awaited = counts[-1] if len(counts) > view.round else 0
    return {
        "name": name,
        "stack": view.stacks[seat],
        "wager": view.wagers[seat],
        "live": view.live[seat],
        "acting": seat == view.to_act,
        "cards": [None] * (5 - awaited) if view.live[seat] else [],
        "draws": format_draws(counts),
        "said": _label(latest) if latest else None,
    }


def _won(settlement: Settlement, rules: Rules, seat: int) -> list[tuple[str, int]]:
    won: dict[str, int] = {}
    for pot in settlement.pots:
        for award in pot.awards:
            if award.seat == seat:
                share = award.share if award.share in rules.shares else "pot"
                won[share] = won.get(share, 0) + award.amount
    return list(won.items())


def _log(
    story: Sequence[Street], names: Sequence[str], notes: Sequence[Note], decimals: int
) -> list[LogSection]:
    """A section for each draw, with the betting that follows it."""
    log: list[LogSection] = []
    moves = 0
    for title, section in itertools.groupby(story, lambda street: street.title):
        lines: list[tuple[str, str]] = []
        for event in itertools.chain.from_iterable(street.events for street in section):
            if notes and isinstance(event, events.MOVES):
                lines += [line(note.name, note.words) for note in notes if note.moves == moves]
                moves += 1
            if isinstance(event, events.Showed):
                lines.append(line(names[event.seat], _shows(event.cards)))
            elif not isinstance(event, events.Dealt):
                lines.append(line(names[event.seat], event.words(decimals)))
        log.append({"title": title, "lines": lines})
    return log


def _latest_moves(story: Sequence[Street]) -> dict[int, events.Event]:
    """Each seat's last move, in the latest round or draw that has had one."""
    for street in reversed(story):
        if moves := {
            event.seat: event for event in street.events if isinstance(event, events.MOVES)
        }:
            return dict(moves)
    return {}


def _shows(cards: Cards) -> str:
    return " ".join(["shows", *(card.pretty for card in sorted(cards, reverse=True))])


def _label(event: events.Event) -> str:
    match event:
        case events.Called(all_in=True) | events.Raised(all_in=True):
            return "All-in"
        case events.Called(amount=amount):
            return "Call" if amount else "Check"
        case events.Raised(is_bet=is_bet):
            return "Bet" if is_bet else "Raise"
        case events.Discarded(cards=cards):
            return f"Draw {len(cards)}" if cards else "Pat"
    return "Fold"


@functools.lru_cache(maxsize=4096)
def _named(cards: Cards, rules: Rules) -> tuple[tuple[str, ...], list[ShareReading]]:
    """Cards in order, an ace last in a made low, and read each way once they are five."""
    readings = read_hand(cards, rules) if len(cards) == 5 else ()
    is_low = (
        any(r.share == "low" and r.qualifies for r in readings) and rules.low_qualifier != "none"
    )
    is_paired = len({card.rank for card in cards}) < len(cards)
    return _sorted(cards, aces_low=is_low), [
        {
            "share": r.share,
            "name": "paired" if r.share == "low" and is_paired and not r.qualifies else r.name,
            "qualifies": r.qualifies,
            "needs": getattr(rules, f"{r.share}_qualifier"),
        }
        for r in readings
    ]


@functools.lru_cache(maxsize=8192)
def _sorted(cards: Cards, aces_low: bool = False) -> tuple[str, ...]:
    order = sorted(cards, key=lambda card: (not (aces_low and card.rank == ACE), card))
    return tuple(map(str, reversed(order)))
