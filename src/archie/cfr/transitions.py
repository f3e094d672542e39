"""Move ranges and values through a model's draws and showdowns."""

from typing import NamedTuple

import numpy as np

from archie.arrays import Float32s
from archie.cards.masks import count
from archie.cfr.graph import TRAITS
from archie.cfr.model import Model
from archie.cfr.vectors import add, assign, dot, total
from archie.game.engine.state import LAST_ROUND
from archie.game.engine.turns import first_seat
from archie.kernel import inlined, subroutine
from archie.policies.strategy import PLAN_DRAWS, PLANS
from archie.values.outcomes import pot_shares


class DrawSpace(NamedTuple):
    by_row: Float32s
    by_level: Float32s


def new_space(model: Model) -> DrawSpace:
    levels = (3, model.widths[LAST_ROUND] + 2)
    return DrawSpace(np.zeros(len(model.odds), np.float32), np.zeros(levels, np.float32))


@subroutine
def range_after(
    model: Model, stage: int, signal: int, by_action: Float32s, space: DrawSpace, after: Float32s
) -> np.float32:
    """Fill in the range that sends `signal`, from those that take each action. Returns its size."""
    if stage % 2:
        _draw_range(model, stage // 2, signal, by_action, space, after)
    else:
        assign(after, 1.0, by_action[signal])
    played = total(after)
    assign(after, 1 / played, after)
    return played


@subroutine
def _draw_range(
    model: Model, draw: int, drawn: int, by_plan: Float32s, space: DrawSpace, after: Float32s
) -> None:
    """Where the hands end up that take the plans which draw this many cards."""
    first, last = model.first_row[draw, drawn], model.first_row[draw, drawn + 1]
    space.by_row[first:last] = 0
    for plan in range(PLANS):
        if PLAN_DRAWS[plan] == drawn:
            rows, taking = model.row[draw, plan], by_plan[plan]
            for bucket in range(model.widths[draw]):
                space.by_row[rows[bucket]] += taking[bucket]
    after[:] = 0
    for row in range(first, last):
        start, stop = model.span[row, 0], model.span[row, 1]
        add(after[start:stop], space.by_row[row], model.odds[row, start:stop])


@subroutine
def draw_values(
    model: Model, draw: int, drawn: int, after: Float32s, space: DrawSpace, by_plan: Float32s
) -> None:
    """The value of each plan that draws this many cards, given the values `after` the draw."""
    for row in range(model.first_row[draw, drawn], model.first_row[draw, drawn + 1]):
        start, stop = model.span[row, 0], model.span[row, 1]
        space.by_row[row] = dot(model.odds[row, start:stop], after[start:stop])
    for plan in range(PLANS):
        if PLAN_DRAWS[plan] == drawn:
            rows, value = model.row[draw, plan], by_plan[plan]
            for bucket in range(model.widths[draw]):
                value[bucket] = space.by_row[rows[bucket]]


@subroutine
def show_down(
    model: Model,
    payoff: int,
    player: int,
    others: int,
    ranges: Float32s,
    space: DrawSpace,
    shares: Float32s,
) -> None:
    """Each final bucket's share of the pot against the set `others` of `ranges`."""
    if count(others) == 1:
        rival = first_seat(others)
        table = model.payoffs[payoff, int(player > rival)]
        for bucket in range(len(table)):
            shares[bucket] = dot(table[bucket], ranges[rival])
    else:
        pot_shares(model.contests, ranges, others, space.by_level, shares)


@inlined
def sum_up(model: Model, draws: int, held: Float32s, traits: Float32s) -> None:
    for trait in range(TRAITS):
        traits[trait] = dot(model.trait[draws, trait, : model.widths[draws]], held)


@subroutine
def final_range(model: Model, draws: int, held: Float32s, final: Float32s) -> None:
    """What a range that has had this many draws ends as, if it draws soundly."""
    final[:] = 0
    for bucket in range(model.widths[draws]):
        add(final[: model.widths[LAST_ROUND]], held[bucket], model.ends[draws, bucket])


@subroutine
def value_before(model: Model, draws: int, final: Float32s, value: Float32s) -> None:
    for bucket in range(model.widths[draws]):
        value[bucket] = dot(model.ends[draws, bucket], final)
