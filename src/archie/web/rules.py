"""What the rules picker offers."""

from typing import Any

from fastapi import APIRouter

from archie.cards.naming import PLURALS
from archie.cards.notation import RANKS
from archie.game.rules import PRESETS, Rules, stakes_of
from archie.game.sheet import sheet
from archie.web.dependencies import Host

router = APIRouter()

_STAKES = ("small_blind", "big_blind", "small_bet", "big_bet")
_PAIRS = list(zip(RANKS, PLURALS, strict=True))
_CHOICES: dict[str, list[tuple[object, str]]] = {
    "high_qualifier": [
        ("none", "Any hand"),
        *((rank * 2, f"Pair of {plural}") for rank, plural in _PAIRS),
        ("two pair", "Two pair"),
        *((rank * 3, f"Three {plural}") for rank, plural in _PAIRS),
        *((hand, hand.capitalize()) for hand in ("straight", "flush", "full house", "quads")),
    ],
    "low_qualifier": [*((rank, f"{rank} or better") for rank in RANKS[3:-1]), ("none", "Any hand")],
    "badugi_qualifier": [("off", "None"), *((rank, f"{rank} or better") for rank in RANKS[2:-1])],
    "nobody_qualifies": [
        ("split", "Split the pot"),
        ("best-high", "Best high wins"),
        ("carry-over", "Carry it over"),
    ],
    "odd_chip": [("high", "The high"), ("position", "Worst position")],
    "betting": [
        ("fixed-limit", "Fixed limit"),
        ("pot-limit", "Pot limit"),
        ("no-limit", "No limit"),
    ],
    "cap": [*((bets, str(bets)) for bets in range(1, 11)), ("none", "No cap")],
}


@router.get("/api/rules")
async def rule_choices(stakes: str = "") -> dict[str, Any]:
    bets = stakes_of(stakes) if stakes else {}
    presets = {name: Rules.preset(name, **bets).to_dict() for name in PRESETS}
    return {"presets": presets, "choices": _CHOICES}


@router.post("/api/rules/sheet")
def chosen_sheet(choice: dict[str, Any], _: Host) -> dict[str, Any]:
    return rule_sheet(Rules.from_dict(choice))


def rule_sheet(rules: Rules) -> dict[str, Any]:
    """How to play, and under `unusual` the lines that the usual rules do not have."""
    usual = Rules.preset("wsop", **{name: getattr(rules, name) for name in _STAKES})
    known = {line for section in sheet(usual).sections for line in section.lines}
    lines = [line for section in sheet(rules).sections for line in section.lines]
    return sheet(rules).to_dict() | {"unusual": [line for line in lines if line not in known]}
