"""The strategies that `expert` plays."""

import functools
from pathlib import Path

from archie.game.rules import Rules
from archie.policies.basic import reads
from archie.policies.policy import BASIC, TRAINED, Policy
from archie.policies.strategy_file import Strategy, same_game

FOLDER = Path(__file__).parent / "strategies"
GAMES = {"nines": Rules.preset("wsop"), "sixes": Rules.preset("barge")}


@functools.lru_cache(maxsize=64)
def shipped_game(rules: Rules) -> str | None:
    return next((name for name, game in GAMES.items() if same_game(rules, game)), None)


def shipped(rules: Rules, seats: int) -> Strategy | None:
    """Three to six seats play as seven whose first seats have folded."""
    game = shipped_game(rules)
    return _load(f"{game}-{2 if seats == 2 else 7}.npz") if game else None


def expert_policy(rules: Rules, seats: int) -> Policy:
    """The shipped strategy where there is one, and the rules of thumb elsewhere."""
    strategy = shipped(rules, seats)
    return (
        Policy(TRAINED, reads(rules), strategy.tables) if strategy else Policy(BASIC, reads(rules))
    )


@functools.cache
def _load(name: str) -> Strategy:
    return Strategy.load(FOLDER / name)
