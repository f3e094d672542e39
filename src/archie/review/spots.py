"""A decision as the player saw it, ready to show."""

from dataclasses import dataclass

from archie.game import events
from archie.game.deal import format_draws
from archie.game.referee import read_hand
from archie.game.rules import Rules
from archie.game.verdict import describe
from archie.game.view import View
from archie.history import HandHistory, telling
from archie.review import words


@dataclass(frozen=True)
class SeatShown:
    name: str
    position: str
    stack: int
    wager: int
    live: bool
    draws: str


@dataclass(frozen=True)
class StreetShown:
    title: str
    lines: list[str]


@dataclass(frozen=True)
class SpotShown:
    stage: str
    round: int
    drawing: bool
    seat: int
    cards: list[str]
    reading: str
    discards: list[str]
    pot: int
    to_call: int
    decimals: int
    bets: list[tuple[int, str]]
    """The bets to choose from, each as `Option.bet` and in words. Empty for a draw."""
    players: list[SeatShown]
    log: list[StreetShown]
    game: str


def spot(history: HandHistory, view: View) -> SpotShown:
    """`history` gives only the names and positions."""
    assert view.seat is not None
    players = [
        SeatShown(
            name=history.name(seat),
            position=history.position(seat),
            stack=view.stacks[seat],
            wager=view.wagers[seat],
            live=view.live[seat],
            draws=format_draws(view.draw_counts[seat]),
        )
        for seat in range(len(view.stacks))
    ]
    return SpotShown(
        stage=view.stage,
        round=view.round,
        drawing=view.drawing,
        seat=view.seat,
        cards=[str(card) for card in sorted(view.cards, reverse=True)],
        reading=describe(read_hand(view.cards, view.rules)),
        discards=[str(card) for thrown in view.discards for card in thrown],
        pot=view.pot,
        to_call=view.to_call,
        decimals=view.rules.decimals,
        bets=[]
        if view.drawing
        else [(bet, words.verb(view, bet)) for bet in words.usual_bets(view)],
        players=players,
        log=_log(history, view),
        game=game(view.rules),
    )


def game(rules: Rules) -> str:
    """The rules that a decision turns on, in a line."""
    needs = zip(rules.shares, rules.qualifiers, strict=False)
    shares = (f"{share.title()}: {need.words}." for share, need in needs)
    return " ".join([f"{rules.stakes}.", *shares])


def _log(history: HandHistory, view: View) -> list[StreetShown]:
    def told(street: telling.Street) -> list[str]:
        return [
            events.sentence(history.name(move.seat), move.seen_by(None).words(view.rules.decimals))
            for move in street.events
            if isinstance(move, events.MOVES)
        ]

    streets = telling.streets(view.events)
    return [StreetShown(street.stage, lines) for street in streets if (lines := told(street))]
