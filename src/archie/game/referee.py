"""Settle a showdown and say why.

This runs the engine's own pot routines as plain Python, so it answers without loading Numba.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from archie.cards import naming, ranking
from archie.cards.masks import mask_of
from archie.cards.notation import Card, Cards, CardsLike, parse_cards, parse_hand
from archie.errors import NotationError, RulesError, require_list, whole
from archie.game.engine import betting, pots
from archie.game.engine.state import MAX_SEATS, Public, new_public, unpacked
from archie.game.rules import SHARES, Rules, require_rules

EVEN_POT = 2520
"""Chips that any shares and any tie divide with no odd chip."""


@dataclass(frozen=True, slots=True)
class Reading:
    """A hand as it counts for one share."""

    share: str
    name: str
    qualifies: bool
    score: int

    def __str__(self) -> str:
        if self.qualifies:
            return self.name
        if self.name.startswith(("paired low", "no badugi")):
            return f"no {self.share}"
        return f"{self.name}, does not qualify"


@dataclass(frozen=True, slots=True)
class Award:
    """What one seat takes for one share of one pot."""

    seat: int
    share: str
    """"high", "low", "badugi", "uncontested", or when nobody qualifies "split" or "best-high"."""
    amount: int
    part: float
    """Of this pot, odd chips aside: 0.25 for a quarter."""


@dataclass(frozen=True, slots=True)
class Pot:
    """The main pot or a side pot, the seats that play for it, and who takes it."""

    name: str
    """"Pot" if it is the only one, else "Main pot", "Side pot 1" and so on."""
    amount: int
    players: tuple[int, ...]
    awards: tuple[Award, ...]
    """Empty if the pot is carried over."""


@dataclass(frozen=True, slots=True)
class Settlement:
    """Who takes which part of which pot. `archie.verdict` puts it in words."""

    hands: tuple[Cards | None, ...]
    readings: tuple[tuple[Reading, ...], ...]
    """By seat, then by share. Empty for a hand that was not shown."""
    pots: tuple[Pot, ...]
    uncalled: tuple[int, ...]
    payouts: tuple[int, ...]
    """What goes to each seat, its uncalled bet included."""
    carried_over: int


def read_hand(cards: CardsLike, rules: Rules) -> tuple[Reading, ...]:
    """Name five cards for each share that the rules pay."""
    require_rules(rules)
    hand = mask_of(parse_hand(cards))
    scores = (ranking.high_score(hand), ranking.low_score(hand), ranking.badugi_score(hand))
    names = (naming.high_name, naming.low_name, naming.badugi_name)
    return tuple(
        Reading(share, name(score), score >= least, score)
        for share, name, score, least in zip(
            rules.shares, names, scores, rules.least_scores, strict=False
        )
    )


def parse_seats(words: Sequence[str]) -> list[Cards | None]:
    """A hand or "fold" for each seat. A hand typed with spaces may span several words."""
    seats: list[Cards | None] = []
    cards: Cards = ()
    for word in words:
        folded = word.strip(" ,;").lower() in ("fold", "folds", "folded", "muck", "mucked", "f")
        if not word.strip():
            raise NotationError(f"seat {len(seats) + 1} is empty: give its five cards, or fold")
        try:
            more = () if folded else parse_cards(word)
            # A word of several cards is a whole hand, so a short one cannot borrow from the next.
            cards = parse_hand(cards) if cards and (folded or len(more) > 1) else cards + more
            if len(cards) >= 5:
                seats.append(parse_hand(cards))
                cards = ()
        except NotationError as error:
            raise NotationError(f"seat {len(seats) + 1}: {error}") from None
        if folded:
            seats.append(None)
    return [*seats, parse_hand(cards)] if cards else seats


def settle(
    rules: Rules,
    hands: Sequence[CardsLike | None],
    paid: Sequence[int] | None = None,
    *,
    pot: int = 0,
) -> Settlement:
    """Pay a showdown. Seats run from the button's left, and None is a folded hand.

    `paid` is what each seat put in; a live seat that paid less than another is all-in.
    `pot` is dead money in the main pot, or with no `paid` the whole pot.
    """
    require_rules(rules)
    require_list(hands, "a hand or None for each seat")
    require_list(() if paid is None else paid, "what each seat paid, such as [40, 40]")
    if not 2 <= len(hands) <= MAX_SEATS:
        raise RulesError(f"a showdown has 2 to {MAX_SEATS} seats, not {len(hands)}")
    if paid is not None and len(paid) != len(hands):
        raise RulesError(f"there are {len(hands)} seats but {len(paid)} amounts paid")
    shown = [None if hand is None else parse_hand(hand) for hand in hands]
    holders: dict[Card, int] = {}
    for seat, hand in enumerate(shown, 1):
        for card in hand or ():
            if holders.setdefault(card, seat) != seat:
                raise NotationError(
                    f"{card} appears twice, in seat {holders[card]} and seat {seat}"
                )
    if not any(shown):
        raise RulesError("every hand is folded, so there is nobody to pay")
    public = new_public(rules, [0] * len(hands))
    public.ante = public.big_blind_ante = 0
    public.carried_in = whole("the pot", pot, 0)
    public.live = sum(1 << seat for seat, hand in enumerate(shown) if hand)
    for seat, chips in enumerate(() if paid is None else paid):
        public.paid[seat] = public.wager[seat] = whole("an amount paid", chips, 0)
    betting.close_round(public)
    return explain(rules, public, shown, tuple(public.stack[: len(hands)].tolist()))


def explain(
    rules: Rules, public: Public, shown: Sequence[Cards | None], uncalled: tuple[int, ...]
) -> Settlement:
    """Judge each pot of a hand whose betting is over."""
    public = unpacked(public)
    for seat, hand in enumerate(shown):
        if hand:
            pots.show(public, seat, mask_of(hand))
    layers = pot_layers(public)
    judged = []
    payouts = list(uncalled)
    for number, (chips, players) in enumerate(layers):
        parts = _divided(public, EVEN_POT, players, number == 0)
        won = _divided(public, chips, players, number == 0)
        fallback = rules.showdown_rules.nobody_qualifies if len(players) > 1 else "uncontested"
        awards = tuple(
            Award(seat, name, won[share][seat], parts[share][seat] / EVEN_POT)
            for share, name in enumerate((*SHARES, fallback))
            for seat in players
            if parts[share][seat]
        )
        for award in awards:
            payouts[award.seat] += award.amount
        name = f"Side pot {number}" if number else "Main pot" if len(layers) > 1 else "Pot"
        judged.append(Pot(name, chips, players, awards))
    return Settlement(
        hands=tuple(shown),
        readings=tuple(read_hand(hand, rules) if hand else () for hand in shown),
        pots=tuple(judged),
        uncalled=uncalled,
        payouts=tuple(payouts),
        carried_over=int(public.carried_out),
    )


def _divided(public: Public, chips: int, players: Sequence[int], is_main: bool) -> list[list[int]]:
    """One pot's winnings, by share and seat."""
    public.won[:] = 0
    pots.divide(public, chips, sum(1 << seat for seat in players), is_main)
    won: list[list[int]] = public.won.tolist()
    return won


def pot_layers(public: Public) -> list[tuple[int, tuple[int, ...]]]:
    """The chips and the players of the main pot and each side pot, between betting rounds."""
    layers = []
    level, chips, players = pots.next_pot(public, -1)
    while players:
        layers.append((int(chips), tuple(s for s in range(public.seats) if players >> s & 1)))
        level, chips, players = pots.next_pot(public, level)
    return layers
