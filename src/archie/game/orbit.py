"""Between hands: the moving button and blinds, and the pot that is carried over.

A chair is a place at the table, numbered clockwise. A seat is a place in one hand, counted from
the button's left.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from archie.game.deal import Deal
from archie.game.engine.pots import portion
from archie.game.engine.state import MAX_SEATS
from archie.game.opening import Opening
from archie.game.rules import Rules


@dataclass(frozen=True, slots=True)
class Lineup:
    """Who is dealt into one hand."""

    chairs: tuple[int, ...]
    """By seat."""
    button: int
    """A chair, which has no player if the button is dead."""
    dead_small_blind: bool = False
    posters: tuple[int, ...] = ()
    """Seats that buy in with a big blind."""
    carried_in: int = 0
    straddle: bool = False
    """Set it with `dataclasses.replace`, if the `straddler` wants to."""

    def deal(
        self, rules: Rules, stacks: Sequence[int] | Mapping[int, int], seed: int | None = None
    ) -> Deal:
        """Deal the hand. `stacks` are by chair."""
        return Deal(**self._opening(rules, stacks)._asdict(), seed=seed)

    def straddler(self, rules: Rules, stacks: Sequence[int] | Mapping[int, int]) -> int | None:
        """The chair that may straddle, if any. `stacks` are by chair."""
        seat = self._opening(rules, stacks).may_straddle
        return None if seat is None else self.chairs[seat]

    def _opening(self, rules: Rules, stacks: Sequence[int] | Mapping[int, int]) -> Opening:
        chips = tuple(stacks[chair] for chair in self.chairs)
        return Opening(
            rules, chips, self.dead_small_blind, self.posters, self.carried_in, self.straddle
        )


@dataclass(slots=True)
class Orbit:
    """What one hand leaves for the next. Call `next_hand`, play it, call `finish`, and repeat.

    Where pots carry over, call `pay_claims` before `next_hand` too.
    """

    big_blind: int = 0
    """The last big blind's chair. The first hand's big blind is the next player after it."""
    small_blind: int = 0
    """The last small blind's chair, even if it was dead."""
    regulars: list[int] = field(default_factory=list)
    """The chairs dealt into the last hand. Anyone else waits for the big blind or posts it."""
    carried: int = 0
    claimants: list[int] = field(default_factory=list)
    """The chairs that showed down for the `carried` chips, from the button's left."""

    def next_hand(
        self, ready: Collection[int], posting: Collection[int] = (), *, blinds: bool = True
    ) -> Lineup | None:
        """Move the blinds among the chairs that are `ready`: with chips, and not sitting out.

        Those in `posting` would sooner post a big blind than wait for it. Without `blinds`, as in
        an ante-only game, nobody waits. None means that no hand can be dealt: nothing has changed.
        """
        regulars = set(ready) & set(self.regulars)
        ready = regulars if self.carried else set(ready)
        if len(ready) < 2:
            return None
        big = _clockwise(ready, self.big_blind + 1)[0]
        posters: set[int] = set()
        if not blinds and self.regulars:
            playing = ready
            button, *others = _clockwise(ready, self.regulars[-1] + 1)
            small, big = others[0], others[:2][-1]
        elif len(regulars) < 2:
            # The game starts afresh, so nobody owes a blind.
            playing = ready
            *_, button, small = _clockwise(ready, big)
        else:
            button, small = self.small_blind, self.big_blind
            # Nobody comes in on the button or the small blind, or between them.
            posters = {c for c in ready - regulars if c in posting and _between(big, c, button)}
            playing = regulars | posters | {big}
        if len(playing) == 2:
            chairs = _clockwise(playing, big)
            button = small = chairs[1]
        else:
            chairs = _clockwise(playing, small)
        lineup = Lineup(
            chairs=tuple(chairs),
            button=button,
            dead_small_blind=small not in playing,
            posters=tuple(seat for seat, chair in enumerate(chairs) if chair in posters),
            carried_in=self.carried,
        )
        self.big_blind, self.small_blind, self.regulars = big, small, chairs
        return lineup

    def finish(self, lineup: Lineup, deal: Deal) -> None:
        """Note what the hand, now over, carries into the next."""
        self.carried = deal.carried_out
        shown = deal.view(None).shown if self.carried else ()
        self.claimants = [
            chair for chair, cards in zip(lineup.chairs, shown, strict=False) if cards
        ]

    def pay_claims(self, ready: Collection[int]) -> dict[int, int]:
        """Take from the carried chips what cannot be played for. The caller pays it, by chair.

        A claimant who is not `ready` takes an equal part, and misses the hand for the rest.
        If no hand can be dealt, all the claimants take theirs.
        """
        playing = set(ready) & set(self.regulars)
        paid = {
            chair: chips
            for chair, chips in self.claims().items()
            if chair not in playing or len(playing) < 2
        }
        self.carried -= sum(paid.values())
        self.claimants = [chair for chair in self.claimants if chair not in paid and self.carried]
        if self.carried:
            self.regulars = [chair for chair in self.regulars if chair not in paid]
        return paid

    def vacate(self, chair: int) -> None:
        """A player has left, so whoever takes `chair` is a newcomer. Pay their claim first."""
        self.regulars = [other for other in self.regulars if other != chair]

    def claims(self) -> dict[int, int]:
        """What each chair would get of the carried chips if no next hand were dealt."""
        return {
            chair: portion(self.carried, len(self.claimants), place)
            for place, chair in enumerate(self.claimants)
        }


def _clockwise(chairs: Collection[int], first: int) -> list[int]:
    return sorted(chairs, key=lambda chair: (chair - first) % MAX_SEATS)


def _between(first: int, chair: int, last: int) -> bool:
    return 0 < (chair - first) % MAX_SEATS < (last - first) % MAX_SEATS
