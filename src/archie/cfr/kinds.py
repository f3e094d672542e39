"""What the solver knows of each class before it sees a spot: its plans, and the hands like it.

A hand is described by what it is worth against reference opponents. Hands that are all but the
same to every one of them are one *kind*, and a solve groups kinds into buckets to suit its spot.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archie.arrays import Flags, Float32s, Floats
from archie.cards.classes import PAT, class_sizes
from archie.game.engine.state import BADUGI, HIGH, LAST_ROUND, LOW
from archie.game.rules import Rules
from archie.policies.finals import FinalRanges
from archie.policies.strategy import PLAN_DRAWS
from archie.values.clusters import cluster, means
from archie.values.disk_cache import Arrays, disk_cached
from archie.values.draws import after_draw, best_by_count, draw_values
from archie.values.field import field
from archie.values.outcomes import payoff_against

KINDS = 1536
"""In each round with a draw to come. More would not show through a few hundred buckets."""

TYPICAL, BIG_HIGH, LOW_DRAW = range(3)
"""The first three references. The best keeps against them are the plans."""
_PLAN_AGAINST = (TYPICAL, *(TYPICAL, BIG_HIGH, LOW_DRAW), *(TYPICAL, BIG_HIGH) * 2, TYPICAL)
# A draw that gives up more of the pot than this is hopeless, and how hopeless does not matter.
_HOPELESS = 0.08
# The reference of aces full and better. It sorts monsters, but no real range is that narrow.
_NARROWEST = 5


class Kinds(NamedTuple):
    kind: NDArray[np.uint16]
    """By draw and class."""
    features: Float32s
    """By draw and kind. Kinds that are close in these play alike."""
    keep: NDArray[np.uint8]
    """The pattern to keep, by draw, plan and class."""
    sound: NDArray[np.uint8]
    """By draw and class: the best pattern against a typical opponent."""
    usual: Float32s
    """By round and class: how often a loose player holds it. Never 0."""
    share: Float32s
    """By round, the first three references and class: of the pot, with the best draws."""
    spoils: Flags
    """By draw, cards drawn and class: set beside standing pat, it gains against no reference and
    is hopeless against one."""
    played: NDArray[np.uint8]
    """`keep` for real cards: a royal flush stands pat, though it may share a bucket with quads."""


def kinds(rules: Rules) -> Kinds:
    return Kinds(*_kinds(rules))


def stake(share: Float32s) -> Float32s:
    """Better hands play bigger pots, so they are cut finer. `share` is a round of `Kinds.share`."""
    weight: Float32s = (0.2 + share[TYPICAL]) ** 2
    return weight


@disk_cached
def _kinds(rules: Rules) -> Arrays:
    passes = [draw_values(payoff_against(rules, *ends)) for ends in _references(rules)]
    value, dealt = np.stack([each.value[::-1] for each in passes], axis=1), class_sizes()
    held = np.tile(np.clip(1.15 - field(rules).top, 0.3, 1.0) * dealt, (3, 1))
    held *= np.array([[4], [2], [1]]) / (7 * held[0].sum())
    usual, share = [], value[:, :3].astype(np.float32)
    for round_ in range(LAST_ROUND + 1):
        usual.append(held.sum(axis=0) + 0.05 * dealt / dealt.sum())
        if round_ < LAST_ROUND:
            held = np.array([after_draw(held[r], passes[r].keep[3 - round_]) for r in range(3)])
    labels, centres, keeps, spoils = [], [], [], []
    for draw in range(3):
        values, patterns = zip(*map(best_by_count, value[draw + 1]), strict=True)
        keeps.append([patterns[r][n] for r, n in zip(_PLAN_AGAINST, PLAN_DRAWS, strict=True)])
        features = _features(np.array(values, np.float32), value[LAST_ROUND])
        gain = np.delete(np.array(values) - value[LAST_ROUND, :, None], _NARROWEST, axis=0)
        spoils.append((gain.max(axis=0).round(2) <= 0) & (gain.min(axis=0) < -_HOPELESS))
        # The root keeps rare hands apart, for the lines in which they are common.
        weight = np.sqrt(usual[draw] * dealt) * stake(share[draw])
        labels.append(cluster(features.T, weight, KINDS))
        centre = means(labels[-1], weight, features)
        centres.append(np.pad(centre, ((0, KINDS - len(centre)), (0, 0))))
    return Kinds(
        kind=np.array(labels, np.uint16),
        features=np.array(centres, np.float32),
        keep=np.array(keeps),
        sound=passes[TYPICAL].keep[:0:-1].copy(),
        usual=np.array(usual, np.float32),
        share=share,
        spoils=np.array(spoils),
        played=sparing(np.array(spoils), np.array(keeps)),
    )


def sparing(spoils: Flags, keep: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Plans that stand pat where they would spoil a hand."""
    return np.where(spoils[:, PLAN_DRAWS], np.uint8(PAT), keep)


def _references(rules: Rules) -> list[tuple[Floats, ...]]:
    """The final hands of each reference: one opponent or several."""
    ranges = FinalRanges(rules)
    typical, band = ranges.typical, ranges.band
    highs = ((0, 0.03), (0, 0.15), (0.15, 0.45), (0.45, 0.62), (0.62, 0.8), (0.8, 1))
    badugis = ((0, 0.5), (0.5, 1)) if ranges.is_played(BADUGI) else ()
    return [
        (typical,),
        (band(HIGH, 0.05, 0.55),),
        (band(LOW, 0, 1) + ranges.modest(),),
        (typical, typical, typical),
        (band(HIGH, 0, 0.4), band(LOW, 0, 0.8)),
        *[(band(HIGH, *cut),) for cut in highs],
        *[(band(LOW, *cut),) for cut in ((0, 0.3), (0.3, 0.65), (0.65, 1))],
        *[(band(BADUGI, *cut),) for cut in badugis],
    ]


def _features(by_count: Float32s, made: Floats) -> Float32s:
    """Against each reference: the hand's best value, its value as it stands, and with each draw."""
    best = by_count.max(axis=1)
    draws = [0.5 * np.maximum(by_count[:, drawn] - best, -_HOPELESS) for drawn in range(4)]
    return np.vstack((best, 0.35 * made, *draws), dtype=np.float32)
