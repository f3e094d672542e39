"""A stored hand as one row of a list."""

from dataclasses import dataclass, field

from archie.history import telling
from archie.history.notation import FOLD, read_step
from archie.history.store import StoredHand


@dataclass(frozen=True, slots=True)
class Listing:
    id: int
    date: str = ""
    place: str = ""
    stakes: str = ""
    rules: str = ""
    players: list[str] = field(default_factory=list)
    position: str = ""
    cards: list[str] = field(default_factory=list)
    folded: bool = False
    net: float | None = None
    """At face value."""
    decimals: int = 0
    reviewed: bool = False
    mistakes: int = 0
    cost: float = 0
    """Of the mistakes, in big bets."""
    damage: str = ""
    """What is wrong with a damaged hand, of which nothing else is known."""


def listing(stored: StoredHand) -> Listing:
    if (history := stored.history) is None:
        return Listing(stored.id, damage=stored.damage)
    steps = map(read_step, history.actions)
    return Listing(
        id=stored.id,
        date=telling.date(history),
        place=telling.place(history),
        stakes=history.rules.stakes,
        rules=telling.house(history.rules),
        players=[history.name(seat) for seat in range(len(history.stacks))],
        position="" if history.hero is None else history.position(history.hero),
        cards=stored.cards.split(),
        folded=any(step.verb == FOLD and step.seat == history.hero for step in steps),
        net=stored.net,
        decimals=history.rules.decimals,
        reviewed=stored.reviewed,
        mistakes=stored.mistakes,
        cost=stored.cost,
    )
