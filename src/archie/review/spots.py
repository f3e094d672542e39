"""A decision as the player saw it, ready to show."""

from dataclasses import dataclass

from archie.game import events
from archie.game.deal import format_draws
from archie.game.referee import read_hand
from archie.game.rules import Rules
from archie.game.verdict import describe
from archie.game.view import DRAW_NAMES, ROUND_NAMES, View
from archie.history import HandHistory
from archie.review import words
from archie.search.lookahead import legal_moves


@dataclass(frozen=True)
class SeatShown:
    name: str
    position: str
    stack: int
    wager: int
    live: bool
    draws: str


@dataclass(frozen=True)
class Street:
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
    bets: list[tuple[int, str]]
    """The bets to choose from, each as `Option.bet` and in words. Empty for a draw."""
    players: list[SeatShown]
    log: list[Street]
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
        bets=[] if view.drawing else [(bet, words.verb(view, bet)) for bet in legal_moves(view)],
        players=players,
        log=_log(history, view),
        game=game(view.rules),
    )


def game(rules: Rules) -> str:
    """The rules that a decision turns on, in a line."""
    stakes = f"{rules.small_bet}/{rules.big_bet} limit"
    if rules.betting != "fixed-limit":
        stakes = f"{rules.small_blind}/{rules.big_blind} {rules.betting.replace('-', ' ')}"
    needs = zip(rules.shares, rules.qualifiers, strict=False)
    return " ".join([f"{stakes}.", *(f"{share.title()}: {need.words}." for share, need in needs)])


def _log(history: HandHistory, view: View) -> list[Street]:
    streets, draws = [Street(ROUND_NAMES[0], [])], [0] * len(view.stacks)
    for event in view.events:
        if isinstance(event, events.Discarded):
            title = DRAW_NAMES[draws[event.seat]]
            draws[event.seat] += 1
        elif isinstance(event, events.Folded | events.Called | events.Raised):
            title = ROUND_NAMES[max(draws)]
        else:
            continue
        if streets[-1].title != title:
            streets.append(Street(title, []))
        deed = event.seen_by(None).words()
        streets[-1].lines.append(events.sentence(history.name(event.seat), deed))
    return [street for street in streets if street.lines]
