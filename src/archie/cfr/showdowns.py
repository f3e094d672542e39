"""Each final bucket's share of a pot against one range or several."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Float32s, Floats, Ints
from archie.cfr.vectors import add, fill, packed, times
from archie.game.rules import Rules
from archie.kernel import inlined, kernel
from archie.kernel.lanes import LANES, Row, aligned, load, row, spread, store
from archie.values.outcomes import outcomes

# Ties are integrated at two Gauss points, as in `pot_shares`.
_GAUSS = 12**-0.5


class Showdowns(NamedTuple):
    """A *strip* is some neighbouring buckets, each in one of the contests that it can win.

    Matrices are `packed`, from an opponent's buckets. The first two include `fit`.
    """

    share: Float32s
    """To the pot share of each bucket, heads-up."""
    beats: Float32s
    """To each strip's chance of winning, with a tie as a half."""
    strips: Ints
    """The first bucket of each."""
    weight: Float32s
    """By strip and lane: the part of the pot that the contest is for."""
    tie: Float32s
    """By strip and lane: the chance that a hand of the same bucket fits and is in the contest."""
    fit: Float32s
    """To the chance that no card is in both hands. Empty, to leave card removal out."""


def make_showdowns(
    rules: Rules, bucket: NDArray[np.uint16], held: Floats, width: int, fit: Floats | None
) -> tuple[Showdowns, Float32s]:
    """Also the plain heads-up shares, by the opponent's bucket and then one's own.

    `bucket` and `held` are by class. `fit` is the chance that two buckets share no card.
    """
    table = outcomes(rules)
    contests, keys = table.contests, table.of_class.astype(np.int64) * width + bucket
    # A lock can part hands that tie, so an outcome may be in two buckets.
    weight = np.bincount(keys, held)
    outcome, of_bucket = np.divmod(found := np.flatnonzero(weight), width)
    part = weight[found] / np.bincount(of_bucket, weight[found])[of_bucket]
    wins = aligned(len(contests.weight), width, width)
    contends = np.zeros((len(wins), width))
    for contest, (level, spoiler) in enumerate(zip(contests.level, contests.spoiler, strict=True)):
        room = aligned(spoiler + 2, width)
        _meet(level[outcome], of_bucket, part, room, wins[contest], contends[contest])
    apart, fit = (aligned(0), np.ones((width, width))) if fit is None else (packed(fit), fit)
    share = np.einsum("c,cba->ab", contests.weight, wins).astype(np.float32)
    # Each bucket's contests, likeliest first, down to those that it all but never enters.
    order = np.argsort(-contends, axis=0, kind="stable")
    layers, chunks = np.nonzero(
        (np.sort(-contends, axis=0) < -1e-3).reshape(len(wins), -1, LANES).any(axis=2)
    )
    own = (LANES * chunks[:, None] + np.arange(LANES)).ravel()
    contest = order[layers.repeat(LANES), own]
    entered = contends[contest, own]
    beats = wins[contest, own] / np.maximum(entered, 1e-9)[:, None] * fit[own]
    by_lane = aligned(2, len(own))
    by_lane[:] = contests.weight[contest] * entered, entered * fit[own, own]
    return Showdowns(
        packed(share * fit), packed(beats.T), LANES * chunks, by_lane[0], by_lane[1], apart
    ), share


@inlined
def meet(showdowns: Showdowns, held: Row, width: int, players: int, into: Row) -> None:
    """Fill `into` with what a range means to its opponents: its fit, and then how they fare."""
    if len(showdowns.fit):
        times(held, width, row(showdowns.fit, 0), into, width)
    else:
        fill(into, 1, width)
    if players == 2:
        times(held, width, row(showdowns.share, 0), row(into, width), width)
    else:
        times(held, width, row(showdowns.beats, 0), row(into, width), len(showdowns.weight))


@inlined
def add_pot(
    showdowns: Showdowns,
    held: Float32s,
    met: Float32s,
    opponents: int,
    players: int,
    chips: float,
    value: Row,
    width: int,
) -> None:
    """Add what each bucket wins of one pot, against a set of the rows of `held` and `met`."""
    if not opponents or players == 2:
        other = row(met[opponents >> 1], 0)
        for at in range(0, width, LANES):
            share = load(other, width + at) / load(other, at) if opponents else spread(1)
            store(value, at, load(value, at) + chips * share)
        return
    for strip, at in enumerate(showdowns.strips):
        left = right = load(row(showdowns.weight, 0), LANES * strip) * (chips / 2)
        tie = _GAUSS * load(row(showdowns.tie, 0), LANES * strip)
        for player in range(players):
            if opponents >> player & 1:
                other = row(met[player], 0)
                fits, beats = 1 / load(other, at), load(other, width + LANES * strip)
                tied = tie * load(row(held[player], 0), at)
                left, right = left * (beats - tied) * fits, right * (beats + tied) * fits
        store(value, at, load(value, at) + left + right)


@kernel
def _meet(
    level: NDArray[np.int32],
    bucket: Ints,
    part: Floats,
    below: Float32s,
    wins: Float32s,
    contends: Floats,
) -> None:
    """One contest: by own bucket and the other's, the chance to enter it and win."""
    spoiler, width = len(below) - 2, len(wins)
    for outcome in range(len(level)):
        below[level[outcome] + 1, bucket[outcome]] += part[outcome]
    for rank in range(1, spoiler + 1):
        add(row(below[rank], 0), 1, row(below[rank - 1], 0), width)
    for outcome, rank in enumerate(level):
        if 0 < rank < spoiler:
            contends[bucket[outcome]] += part[outcome]
            for tied in range(2):
                add(
                    row(wins[bucket[outcome]], 0),
                    part[outcome] / 2,
                    row(below[rank + tied], 0),
                    width,
                )
