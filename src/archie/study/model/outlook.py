"""What a player can expect from the cards that it knows, and its best reply to that."""

import functools
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Flags, Floats, Ints
from archie.cards.classes import CLASSES, KEEPS, PAT, classes_of
from archie.cards.randomness import keys
from archie.game.rules import Rules
from archie.kernel import kernel
from archie.study.model.removal import chances_left, class_weights
from archie.study.plans import NO_DISCARDS, Plan
from archie.study.sampled.rollouts import Lines, new_block, play_out
from archie.study.sampled.sampling import Sampler
from archie.study.spots import Spot
from archie.values.draws import Reals, links, weighted_draw
from archie.values.field import field
from archie.values.outcomes import outcomes

MOST_READ = 3
"""Drawing more cards than this says no more about a hand."""

_DEALS = 1 << 13
_REPLAYS = 4

Draws: TypeAlias = tuple[int, ...]
"""How many cards some hidden hands are seen to draw, fewest first."""


class Outlook:
    """Deals of a spot that holds only what its observer knows."""

    def __init__(self, spot: Spot) -> None:
        self.spot = spot
        held, _ = Sampler(spot, 1).watch((NO_DISCARDS,) * len(spot.players), _DEALS)
        self._dealt = held[:, 0]
        self._taken = spot.dead | np.bitwise_or.reduce(self._dealt)
        self._left = class_weights(chances_left(self._taken))

    def ends(self, seat: int, plan: Plan) -> Floats:
        """How often a player ends with each outcome.

        The others' catches are as random as the stub, so their plans make no difference to this.
        """
        block = new_block(1, self.spot.draws, self._taken ^ self._dealt[seat], _DEALS)
        block.held[0, 0] = self._dealt[seat]
        lines, finals = Lines.of([(plan,)], self.spot.draws), []
        for key in keys("outlook", _REPLAYS).tolist():
            play_out(lines, 0, block, _DEALS, key)
            finals.append(classes_of(block.held[0, -1]))
        return self._by_outcome(np.concatenate(finals), None)

    def hidden_ends(self, hidden: Draws) -> list[Floats]:
        """`ends` for hidden hands: those of the typical hands that the known cards leave."""
        reads = [_read(self.spot.rules, self.spot.draws, drawn) for drawn in hidden]
        return [self._by_outcome(r.finals, r.often * self._left[r.finals]) for r in reads]

    def best_reply(self, seat: int, payoff: Floats, throw: int | None, hidden: Draws) -> Plan:
        """The best keeps for a `payoff` by outcome, after a first discard if that is given."""
        spot, first = self.spot, int(throw is not None)
        left = [_read(spot.rules, spot.draws, drawn).left for drawn in hidden]
        gone = self._taken[::4] ^ self._dealt[seat, ::4] | (throw or 0)
        weight = class_weights(np.prod([chances_left(gone), *left], axis=0))
        table = np.full((spot.draws, CLASSES + KEEPS), PAT, np.uint8)
        value = payoff.astype(np.float32).take(outcomes(spot.rules).of_class)
        free = ~spot.players[seat].never_breaks()
        held = classes_of(spot.players[seat].holdings.masks ^ (throw or 0))
        for draw in reversed(range(first, spot.draws)):
            hands = np.flatnonzero(free & _completions(held) if draw == first else free)
            value[hands], table[draw][hands] = weighted_draw(value, weight, hands)
        return Plan((table,), throw=throw)

    def _by_outcome(self, classes: NDArray[np.int32], often: Reals | None) -> Floats:
        table = outcomes(self.spot.rules)
        totals = np.bincount(table.of_class[classes], often, table.levels.shape[1])
        ends: Floats = totals / totals.sum()
        return ends


def _completions(held: NDArray[np.int32]) -> Flags:
    """By class: the hands among `held`, and those that its keeps can become."""
    reached = np.zeros(CLASSES + KEEPS + 1, np.bool_)
    reached[held] = True
    _complete(links()[1], reached)
    return reached[:CLASSES]


@kernel
def _complete(supersets: NDArray[np.int32], reached: Flags) -> None:
    for keep in range(KEEPS - 1, -1, -1):
        if reached[CLASSES + keep]:
            for longer in supersets[keep]:
                reached[longer] = True


class _Read(NamedTuple):
    """The typical hands that draw some number of cards."""

    finals: NDArray[np.int32]
    """The classes that they end in, and `often` how often."""
    often: Ints
    left: Floats
    """The `chances_left` beside them."""


@functools.lru_cache(maxsize=48)
def _read(rules: Rules, draws: int, drawn: int) -> _Read:
    journeys = field(rules).journeys
    alike = journeys.drew[3 - draws].clip(max=MOST_READ) == drawn
    alike |= not alike.any()
    finals, often = np.unique(journeys.classes[3, alike], return_counts=True)
    return _Read(finals, often, chances_left(journeys.hands[3 - draws, alike]))
