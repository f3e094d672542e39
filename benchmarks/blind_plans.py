"""Plans whose bets ignore their cards, heads-up against `master` in pot limit and no limit.

    python -m benchmarks.blind_plans --lines 12

Both whole ranges are followed down one line of play at a time, each with a deck of its own. Folds
and showdowns are counted exactly, so only the choice of line is luck, and a regression takes out
part of that.
"""

import argparse
from typing import NamedTuple

import numpy as np

import archie
from archie import Rules
from archie.arrays import Floats
from archie.cards.classes import CLASSES, PAT, class_sizes
from archie.cfr.kinds import TYPICAL, kinds
from archie.game.engine import betting, pots
from archie.game.engine.state import CALL, FOLD, NOBODY
from archie.search.play import Play
from archie.stats import Estimate
from archie.values.draws import after_draw
from archie.values.outcomes import payoff_against

BUTTON, BIG_BLIND = 1, 0
LEAST, ALL_IN = 0.01, 1000


class Plan(NamedTuple):
    """Sizes are in pots, and 0 checks or calls."""

    seat: int
    first_round: tuple[float, ...]
    """By turn. The last is repeated."""
    later: float
    stands_pat: bool = False
    """Otherwise it makes the best draw against a typical hand."""


PLANS = {
    "Open all-in": Plan(BUTTON, (ALL_IN,), ALL_IN),
    "Open the pot, then move in": Plan(BUTTON, (1, ALL_IN), ALL_IN),
    "Limp, then move in": Plan(BUTTON, (0, ALL_IN), ALL_IN),
    "Open the least, then bet the pot every round": Plan(BUTTON, (LEAST, 0), 1),
    "Open the pot, stand pat and bet the pot": Plan(BUTTON, (1, 0), 1, stands_pat=True),
    "Open the least, then call down": Plan(BUTTON, (LEAST, 0), 0),
    "Re-raise all-in": Plan(BIG_BLIND, (ALL_IN,), ALL_IN),
    "Re-raise the pot, then move in": Plan(BIG_BLIND, (1, ALL_IN), ALL_IN),
    "Re-raise the pot, then bet half every round": Plan(BIG_BLIND, (1, 0), 0.5),
    "Re-raise the least at every turn": Plan(BIG_BLIND, (LEAST, LEAST, 0), LEAST),
    "Re-raise the pot, stand pat and bet the pot": Plan(BIG_BLIND, (1, 0), 1, stands_pat=True),
    "Call, then move in": Plan(BIG_BLIND, (0,), ALL_IN),
}
GAMES = {"No limit, 70 deep": ("no-limit", 700), "Pot limit, 100 deep": ("pot-limit", 1000)}


def gain(rules: Rules, stack: int, plan: Plan, dice: np.random.Generator) -> tuple[float, float]:
    """Along one line: big blinds over folding at the plan's first turn, and the line's luck, which
    is how much stronger its choices left the plan's range than was due. That averages 0."""
    play = archie.strategy(archie.Deal(rules, [stack] * 2).view(None))
    held, turns = [class_sizes() / class_sizes().sum()] * 2, 0
    seat, reach, won, luck, folded = plan.seat, 1.0, 0.0, 0.0, None
    while (public := play.public).to_act != NOBODY:
        actor, keeps = public.to_act, None
        if actor == seat and not play.is_draw:
            folded = public.stack[seat] if folded is None else folded
            sizes = (plan.later,) if public.round else plan.first_round
            play, turns = play.after(_bet(play, sizes[min(turns, len(sizes) - 1)])), turns + 1
            continue
        if actor == seat:
            keep = (
                np.full(CLASSES, PAT, np.uint8)
                if plan.stands_pat
                else kinds(rules).sound[public.round]
            )
            chances, keeps = 5 - np.bitwise_count(keep) == np.arange(6)[:, None], [keep] * 6
        else:
            chances, keeps = play.by_class(), play.draw.keep if play.is_draw else None
        moves, often = list(play.bets.values() or range(6)), chances @ held[actor]
        if not play.is_draw and moves[0] == FOLD:
            if folded is not None:
                won += reach * often[0] * (public.stack[seat] + betting.pot(public) - folded)
                reach *= 1 - often[0]
            often[0] = 0
        if not often.any():
            return won / rules.big_blind, luck
        row = dice.choice(len(moves), p=often / often.sum())
        shares = chances @ (held[actor] * kinds(rules).share[public.round, TYPICAL])
        surprise = shares[row] / often[row] - shares[often > 0].sum() / often.sum()
        luck += reach * surprise * (1 if actor == seat else -1)
        held[actor] = held[actor] * chances[row] / often[row]
        if keeps is not None:
            held[actor] = after_draw(held[actor], keeps[row])
        play = play.after(moves[row])
    return (won + reach * (_at_showdown(play, seat, held) - folded)) / rules.big_blind, luck


def _bet(play: Play, size: float) -> int:
    public = play.public
    least, most = betting.raise_range(public)
    if not size or least > most or not most or public.raises[public.round, public.to_act] > 2:
        return CALL
    wanted = public.price + int(size * (betting.pot(public) + betting.to_call(public)))
    return int(np.clip(wanted, least, most))


def _at_showdown(play: Play, seat: int, held: list[Floats]) -> float:
    """The seat's stack afterwards. Stacks start equal, so there is one pot."""
    share = held[seat] @ payoff_against(play.opening.rules, held[1 - seat])
    return float(play.public.stack[seat] + 2 * pots.staked(play.public, seat) * share)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=12)
    parser.add_argument("--seed", type=int, default=2027)
    arguments = parser.parse_args()
    dice = np.random.default_rng(arguments.seed)
    print("| Big blinds over folding |", " | ".join(GAMES), "|\n|---|---|---|")
    for name, plan in PLANS.items():
        cells = []
        for form, stack in GAMES.values():
            lines = [gain(Rules(betting=form), stack, plan, dice) for _ in range(arguments.lines)]
            gains, luck = np.transpose(lines)
            won = Estimate.of(gains - np.polyfit(luck, gains, 1)[0] * luck)
            cells.append(f"{won.value:+.1f} ± {won.ci95:.1f}")
        print(f"| {name} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
