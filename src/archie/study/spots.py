"""A spot to study: who holds what, who may draw, and which cards are gone."""

import functools
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from archie.arrays import Flags
from archie.cards.classes import CLASSES
from archie.cards.masks import cards_of, mask_of
from archie.cards.notation import Cards, CardsLike, format_cards, parse_cards, require_distinct
from archie.errors import ArchieError, NotationError, whole
from archie.game.engine.state import MAX_SEATS
from archie.game.rules import Rules
from archie.study.ranges.holdings import Holdings, of_masks
from archie.study.ranges.parsing import Range, parse_range
from archie.values.shapes import rank_counters

_SUITINGS = 4**5
_HANDS = math.comb(52, 5)
_WIDE = 250_000
_ALL_FIT = 1e-3
"""The least chance that hands from the deck fit all the wide ranges. Lists are quicker below."""
_STYLE = re.compile(r"\s*(?:(pat)|keep[\s_-]+([^:]+?))\s*[:：](.*)", re.IGNORECASE | re.DOTALL)
_FACE_UP = re.compile(r"\bface[\s_-]*up\b\s*[:：]?", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Drawer:
    text: str
    range: Range
    holdings: Holdings
    """The range beside the known cards. Only a wide one of five-card hands stays by class."""
    pat: bool
    stands_on: Range | None
    """Made hands that it never breaks."""
    throw: int | None
    """Its first discards from `holdings`, or None if it has yet to choose them."""
    hidden: bool
    """Whether it is one hand, which the others cannot see. A range is a read that all share."""

    @property
    def known(self) -> int | None:
        """Its cards, if the range leaves no doubt."""
        sure = len(self.holdings.members) == 1 and not self.holdings.by_class
        return int(self.holdings.members[0]) if sure else None

    @property
    def reading(self) -> str:
        style = "; standing pat" if self.pat else ""
        if self.stands_on:
            style = f"; never breaking {self.stands_on.reading.replace(', made', '')}"
        return self.range.reading + style + "; face up" * bool(_FACE_UP.search(self.text))

    def never_breaks(self) -> Flags:
        """By class."""
        flags = np.zeros(CLASSES, np.bool_)
        if self.stands_on:
            flags[self.stands_on.holdings.members] = True
        return flags


@dataclass(frozen=True, eq=False)
class Spot:
    rules: Rules
    typed: tuple[Drawer, ...]
    """The players, before any card is taken out of their ranges."""
    draws: int
    dead: int

    @functools.cached_property
    def players(self) -> tuple[Drawer, ...]:
        return _narrowed(self.typed, self.dead)

    @property
    def hidden(self) -> list[int]:
        return [seat for seat, player in enumerate(self.typed) if player.hidden]

    @property
    def stub(self) -> int:
        """How many cards are left to draw from: all that are neither dead nor dealt."""
        return 52 - self.dead.bit_count() - 5 * len(self.typed)

    @property
    def may_run_short(self) -> bool:
        drawing = sum(not player.pat for player in self.typed)
        return drawing > 0 and self.draws * (1 + 5 * drawing) >= self.stub

    def sees_dead(self, seat: int | None) -> bool:
        """Dead cards are the discards of the first hidden hand. If none is hidden, all see them."""
        return not self.hidden or seat == self.hidden[0]

    def seen_by(self, seat: int | None) -> "Spot":
        """All that a hidden hand knows, with itself last, or with no `seat` what everyone knows."""
        seen = [player for player in self.typed if not player.hidden]
        # In a fixed order, so that the order in which they were typed changes no plan.
        seen.sort(key=lambda player: player.text)
        own = [] if seat is None else [self.typed[seat]]
        return replace(self, typed=(*seen, *own), dead=self.dead * self.sees_dead(seat))


def read_spot(hands: Sequence[CardsLike], rules: Rules, draws: int, dead: CardsLike) -> Spot:
    """Read and check the players. The card that a clash names is the first that is found."""
    if isinstance(hands, str) or not 2 <= len(hands) <= MAX_SEATS:
        count = 1 if isinstance(hands, str) else len(hands)
        raise ArchieError(f"a spot has 2 to {MAX_SEATS} players, not {count}")
    draws, gone = whole("draws", draws, 0, 3), parse_cards(dead)
    texts = [hand if isinstance(hand, str) else format_cards(parse_cards(hand)) for hand in hands]
    read = {text: _player(text, rules, draws) for text in texts}
    players = _with_few_wide([read[text] for text in texts])
    require_distinct(gone, *(cards_of(player.known or 0) for player in players))
    spot = _with_discards(Spot(rules.showdown_rules, tuple(players), draws, mask_of(gone)), gone)
    if spot.stub < 0:
        raise ArchieError(f"{len(gone)} dead cards leave too few to deal {len(players)} hands")
    return spot


def _player(text: str, rules: Rules, draws: int) -> Drawer:
    written, face_up = _FACE_UP.subn("", text)
    match = _STYLE.fullmatch(written)
    pat, kept, written = match.groups() if match else (None, None, written)
    held = parse_range(written, rules, draws=draws, pat=bool(pat))
    stands_on = parse_range(kept, rules, pat=True) if kept else None
    if stands_on and not stands_on.holdings.by_class:
        raise NotationError(f"'keep {kept}' must name hands without suits, such as 'keep any low'")
    holdings, masks = held.holdings, held.holdings.masks
    wide = holdings.combinations >= _WIDE and holdings.members.max() < CLASSES
    if not (wide and holdings.weights.min() == holdings.weights.max()):
        holdings = holdings.listed()
    chooses = draws and not pat and (np.bitwise_count(masks) == 5).any()
    one_hand = len(masks) <= _SUITINGS and np.ptp(rank_counters(masks)) == 0
    return Drawer(
        text=text.strip(),
        range=held,
        holdings=holdings,
        pat=bool(pat),
        stands_on=stands_on,
        throw=None if chooses else 0,
        hidden=bool(one_hand and not face_up),
    )


def _with_discards(spot: Spot, dead: Cards) -> Spot:
    """Put the last dead cards back beside their owner's keep, as the cards that it now throws.

    That makes `equity` on a keep the very spot that `draw` prices for it.
    """
    players = list(spot.typed)
    for seat in spot.hidden[:1]:
        keep = players[seat].known
        if keep and (thrown := mask_of(dead[::-1][: 5 - keep.bit_count()])):
            players[seat] = replace(players[seat], holdings=of_masks([keep | thrown]), throw=thrown)
            return replace(spot, typed=tuple(players), dead=spot.dead ^ thrown)
    return spot


def _with_few_wide(players: list[Drawer]) -> list[Drawer]:
    """List the narrowest of the wide ranges, until the rest are quick to deal together."""
    wide = [player for player in players if player.holdings.by_class]
    if math.prod(player.holdings.combinations / _HANDS for player in wide) >= _ALL_FIT:
        return players
    narrowest = min(wide, key=lambda player: player.holdings.combinations)
    listed = replace(narrowest, holdings=narrowest.holdings.listed())
    return _with_few_wide([listed if player is narrowest else player for player in players])


def _narrowed(players: tuple[Drawer, ...], dead: int) -> tuple[Drawer, ...]:
    """Take out of each range the cards that are dead, or that another player is sure to hold."""
    sure = [
        0 if p.holdings.by_class else int(np.bitwise_and.reduce(p.holdings.members))
        for p in players
    ]
    narrowed: dict[Drawer, Drawer] = {}
    for seat, player in enumerate(players):
        if player in narrowed:
            continue
        gone = dead
        for cards in sure[:seat] + sure[seat + 1 :]:
            gone |= cards
        holdings = player.holdings
        if not holdings.by_class and player.known is None:
            holdings = holdings.avoiding(gone)
        if not len(holdings.members):
            blockers = cards_of(gone & int(np.bitwise_or.reduce(player.holdings.members)))
            raise NotationError(
                f"{player.text!r} is impossible: every combination needs a card that is "
                f"held or dead ({format_cards(blockers, ' ')})"
            )
        narrowed[player] = replace(player, holdings=holdings)
    return tuple(narrowed[player] for player in players)
