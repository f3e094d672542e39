"""An opponent's range in a player's words: made high, made low, drawing or bluffing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Ints
from archie.cards import ranking
from archie.cards.masks import count
from archie.game.engine.state import LAST_ROUND
from archie.game.view import View
from archie.kernel import kernel
from archie.search.lookahead import Estimate
from archie.search.old_trail import records

_HIGHS = ("no pair", "a pair", "two pair", "trips", "a straight or better")


@dataclass(frozen=True)
class Holding:
    kind: str
    chance: float
    error: float


@dataclass(frozen=True)
class RangeSummary:
    seat: int
    holdings: tuple[Holding, ...]
    """Their chances add up to 1."""
    highs: tuple[Holding, ...]
    """The qualifying highs among them, by strength."""


def ranges(view: View, deals: NDArray[np.void]) -> tuple[RangeSummary, ...]:
    """What each live opponent holds in these sampled deals."""
    opponents = [seat for seat, live in enumerate(view.live) if live and seat != view.seat]
    return tuple(_range(view, seat, deals["hand"][..., seat]) for seat in opponents)


def _range(view: View, seat: int, hands: Ints) -> RangeSummary:
    scores = np.zeros((3, hands.size), np.int64)
    _score(np.ascontiguousarray(hands).ravel(), scores)
    scores = scores.reshape(3, *hands.shape)
    high, low, badugi = scores >= np.array(view.rules.least_scores)[:, None, None]
    kinds = {
        "made both ways": high & (low | badugi),
        "made high": high & ~(low | badugi),
        "made low": low & ~high,
        "made badugi": badugi & ~(high | low),
        _unmade(view, seat): ~(high | low | badugi),
    }
    strength = np.minimum(scores[0] >> 26, ranking.STRAIGHT)
    highs = {name: high & (strength == category) for category, name in enumerate(_HIGHS)}
    return RangeSummary(seat, _holdings(kinds), _holdings(highs))


def _unmade(view: View, seat: int) -> str:
    """What to call a hand that qualifies for nothing, given how it is being played."""
    stood_pat = view.draw_counts[seat][-1:] == (0,)
    if stood_pat or records(view)["raises"][0, LAST_ROUND, seat]:
        return "bluffing"
    return "missed" if view.round == LAST_ROUND else "drawing"


def _holdings(kinds: dict[str, NDArray[np.bool_]]) -> tuple[Holding, ...]:
    return tuple(
        Holding(kind, *Estimate.of(held.mean(axis=1))) for kind, held in kinds.items() if held.any()
    )


@kernel
def _score(hands: Ints, scores: Ints) -> None:
    """Between a discard and the replacements, only the pairs that were kept count."""
    for index, hand in enumerate(hands):
        scores[0, index] = ranking.high_score(hand)
        if count(hand) == 5:
            scores[1, index] = ranking.low_score(hand)
            scores[2, index] = ranking.badugi_score(hand)
