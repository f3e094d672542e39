"""A spot to study: who holds what, who may draw, and which cards are gone."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from archie.arrays import Flags
from archie.cards.classes import CLASSES
from archie.cards.masks import cards_of, mask_of
from archie.cards.notation import CardsLike, format_cards, parse_cards, require_distinct
from archie.errors import ArchieError, NotationError, whole
from archie.game.engine.state import MAX_SEATS
from archie.game.rules import Rules
from archie.study.ranges.holdings import Holdings
from archie.study.ranges.parsing import Range, parse_range

_HANDS = math.comb(52, 5)
_WIDE = 250_000
_ALL_FIT = 1e-3
"""The least chance that hands from the deck fit all the wide ranges. Lists are quicker below."""
_STYLE = re.compile(r"\s*(?:(pat)|keep[\s_-]+([^:]+?))\s*[:：](.*)", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True, eq=False)
class Drawer:
    text: str
    range: Range
    holdings: Holdings
    """The range beside the known cards. Only a wide one of five-card hands stays by class."""
    pat: bool
    stands_on: Range | None
    """Made hands that it never breaks."""

    @property
    def known(self) -> int | None:
        """Its cards, if the range leaves no doubt."""
        sure = len(self.holdings.members) == 1 and not self.holdings.by_class
        return int(self.holdings.members[0]) if sure else None

    @property
    def typical(self) -> bool:
        return self.range.text.lower() == "typical"

    @property
    def reading(self) -> str:
        style = "; standing pat" if self.pat else ""
        if self.stands_on:
            style = f"; never breaking {self.stands_on.reading.replace(', made', '')}"
        return self.range.reading + style

    def never_breaks(self) -> Flags:
        """By class."""
        flags = np.zeros(CLASSES, np.bool_)
        if self.stands_on:
            flags[self.stands_on.holdings.members] = True
        return flags


@dataclass(frozen=True, eq=False)
class Spot:
    rules: Rules
    players: tuple[Drawer, ...]
    draws: int
    dead: int

    @property
    def stub(self) -> int:
        """How many cards are left to draw from: all that are neither dead nor dealt."""
        return 52 - self.dead.bit_count() - 5 * len(self.players)

    @property
    def may_run_short(self) -> bool:
        drawing = sum(not player.pat for player in self.players)
        return drawing > 0 and self.draws * (1 + 5 * drawing) >= self.stub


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
    if len(gone) + 5 * len(players) > 52:
        raise ArchieError(f"{len(gone)} dead cards leave too few to deal {len(players)} hands")
    return Spot(rules.showdown_rules, _narrowed(players, mask_of(gone)), draws, mask_of(gone))


def _player(text: str, rules: Rules, draws: int) -> Drawer:
    match = _STYLE.fullmatch(text)
    pat, kept, written = match.groups() if match else (None, None, text)
    held = parse_range(written, rules, draws=draws, pat=bool(pat))
    stands_on = parse_range(kept, rules, pat=True) if kept else None
    if stands_on and not stands_on.holdings.by_class:
        raise NotationError(f"'keep {kept}' must name hands without suits, such as 'keep any low'")
    holdings = held.holdings
    wide = holdings.combinations >= _WIDE and holdings.members.max() < CLASSES
    if not (wide and holdings.weights.min() == holdings.weights.max()):
        holdings = holdings.listed()
    return Drawer(text.strip(), held, holdings, bool(pat), stands_on)


def _with_few_wide(players: list[Drawer]) -> list[Drawer]:
    """List the narrowest of the wide ranges, until the rest are quick to deal together."""
    wide = [player for player in players if player.holdings.by_class]
    if math.prod(player.holdings.combinations / _HANDS for player in wide) >= _ALL_FIT:
        return players
    narrowest = min(wide, key=lambda player: player.holdings.combinations)
    listed = replace(narrowest, holdings=narrowest.holdings.listed())
    return _with_few_wide([listed if player is narrowest else player for player in players])


def _narrowed(players: list[Drawer], dead: int) -> tuple[Drawer, ...]:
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
