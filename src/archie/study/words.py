"""A plan for the draws, in a player's words."""

import numpy as np

from archie.arrays import Ints
from archie.cards.classes import classes_of
from archie.cards.masks import cards_of
from archie.cards.notation import format_cards
from archie.game.rules import Rules
from archie.study.sampled.rollouts import Play
from archie.study.sampled.sampling import Sampler
from archie.values.kinds import held_kinds

_BLOCKS = 4
_LEAST = 0.01
_MOST_CLAUSES = 9
_DRAWS = ("First draw", "Second draw", "Last draw")
_NUMBERS = ("none", "one", "two", "three", "four", "five")


def plan_in_words(sampler: Sampler, play: Play) -> list[tuple[str, ...]]:
    """For each player, a sentence for each draw. The frequencies come from a small sample."""
    spot = sampler.spot
    if not spot.draws:
        return [() for _ in spot.players]
    blocks = sampler.watch(play, _BLOCKS)
    held = np.concatenate([block.held for block in blocks], axis=-1)
    kept = np.concatenate([block.kept for block in blocks], axis=-1)
    return [
        ("Stands pat on every draw.",)
        if player.pat
        else tuple(
            f"{name}: {_one_draw(spot.rules, held[seat, draw], kept[seat, draw])}."
            for draw, name in enumerate(_DRAWS[-spot.draws :])
        )
        for seat, player in enumerate(spot.players)
    ]


def draw_in_words(kept: int) -> str:
    """Such as "draw two", for a keep of this many cards."""
    return "stand pat" if kept == 5 else f"draw {_NUMBERS[5 - kept]}"


def _one_draw(rules: Rules, held: Ints, kept: Ints) -> str:
    if (kept == kept[0]).all():
        cards = cards_of(int(kept[0]))
        if len(cards) == 5:
            return "stands pat"
        return f"keeps {format_cards(cards) or 'nothing'} and draws {_NUMBERS[5 - len(cards)]}"
    names, kind = held_kinds(rules)
    after, before = kind[classes_of(kept)], kind[classes_of(held)]
    pat = np.bitwise_count(kept) == 5
    # Only the breaking of a hand that needs all five cards is worth a mention.
    broken = ~pat & (np.bitwise_count(held) == 5) & (before < names.index("a made badugi"))
    moves, counts = np.unique((2 * after + pat) * 64 + broken * (1 + before), return_counts=True)
    clauses: dict[str, list[str]] = {}
    for index in np.argsort(-counts, kind="stable")[:_MOST_CLAUSES]:
        (name, stands), source = divmod(moves[index] // 64, 2), moves[index] % 64
        if (often := counts[index] / len(held)) >= _LEAST:
            verb = f"breaks {names[source - 1]} for" if source else "keeps"
            part = names[name] + f" ({often:.0%})" * bool(often < 1)
            clauses.setdefault("stands pat on" if stands else verb, []).append(part)
    return "; ".join(f"{verb} {', '.join(parts)}" for verb, parts in clauses.items())
