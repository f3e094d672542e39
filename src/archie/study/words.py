"""Plans for the draws, in a player's words."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from archie.arrays import Ints
from archie.cards.classes import classes_of
from archie.cards.masks import cards_of
from archie.cards.notation import format_cards
from archie.game.rules import Rules
from archie.study.model.outlook import MOST_READ
from archie.study.plans import Plans
from archie.study.sampled.sampling import Sampler
from archie.values.kinds import held_kinds

_TRIALS = 2048
_LEAST = 0.01
_MOST_CLAUSES = 9
_DRAWS = ("First draw", "Second draw", "Last draw")
_NUMBERS = ("none", "one", "two", "three", "four", "five")
_READS = ("stands pat", "draws one", "draws two", "draws three or more")


class Account(NamedTuple):
    knows: str
    """What a player's draws go by."""
    policy: tuple[str, ...]
    """A sentence for each draw."""


def plans_in_words(sampler: Sampler, plans: Plans) -> list[Account]:
    """For each player. The frequencies come from a small sample."""
    spot = sampler.spot
    if not spot.draws:
        return [Account("", ()) for _ in spot.players]
    held, kept = sampler.watch(plans, _TRIALS)
    drawn = [int(np.bincount(5 - np.bitwise_count(keeps)).argmax()) for keeps in kept[:, 0]]
    reads = [
        f"a typical hand that {_READS[min(cards, MOST_READ)]}" if p.hidden else repr(p.text)
        for p, cards in zip(spot.players, drawn, strict=True)
    ]
    return [
        Account("Has no choice to make.", ("Stands pat on every draw.",))
        if player.pat
        else Account(
            _knows(reads[:seat] + reads[seat + 1 :], spot.sees_dead(seat) and spot.dead > 0),
            tuple(
                f"{name}: {_one_draw(spot.rules, held[seat, draw], kept[seat, draw])}."
                for draw, name in enumerate(_DRAWS[-spot.draws :])
            ),
        )
        for seat, player in enumerate(spot.players)
    ]


def draw_in_words(kept: int) -> str:
    """Such as "draw two", for a keep of this many cards."""
    return "stand pat" if kept == 5 else f"draw {_NUMBERS[5 - kept]}"


def _knows(reads: list[str], sees_dead: bool) -> str:
    *first, last = [read + f" ({n} players)" * (n > 1) for read, n in Counter(reads).items()]
    against = f"{', '.join(first)} and {last}" if first else last
    return f"Draws as against {against}{', allowing for the dead cards' * sees_dead}."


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
