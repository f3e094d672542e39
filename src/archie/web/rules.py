"""What the rules picker offers."""

from typing import Any

from fastapi import APIRouter
from typing_extensions import TypedDict

from archie.cards.naming import PLURALS
from archie.cards.notation import RANKS
from archie.game.rule_sheet import Section, rule_sheet
from archie.game.rules import AMOUNTS, PRESETS, Rules
from archie.web.dependencies import Asker

router = APIRouter()

_STAKES = ("small_blind", "big_blind", "small_bet", "big_bet", "decimals")
_PAIRS = list(zip(RANKS, PLURALS, strict=True))
_CHOICES: dict[str, list[tuple[str | int, str]]] = {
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


class RuleChoices(TypedDict):
    presets: dict[str, dict[str, Any]]
    """Each as `Rules.to_dict` gives it."""
    choices: dict[str, list[tuple[str | int, str]]]
    amounts: list[str]
    """The rules that are counted in chips."""


class ExampleHand(TypedDict):
    cards: list[str]
    point: str
    reading: str


class HowToPlay(TypedDict):
    title: str
    summary: str
    sections: tuple[Section, ...]
    examples: list[ExampleHand]
    unusual: list[str]
    """The lines that the usual rules do not have."""


@router.get("/api/rules")
async def rule_choices(stakes: str = "", betting: str = "fixed-limit") -> RuleChoices:
    """The presets at these `stakes`, which are read as the `betting` would have them."""
    typed = Rules.from_dict({"betting": betting} | ({"stakes": stakes} if stakes else {}))
    presets = {name: Rules.preset(name, **_stakes_in(typed)).to_dict() for name in PRESETS}
    return {"presets": presets, "choices": _CHOICES, "amounts": list(AMOUNTS)}


@router.post("/api/rules/sheet")
def chosen_sheet(choice: dict[str, Any], _: Asker) -> HowToPlay:
    return how_to_play(Rules.from_dict(choice))


def how_to_play(rules: Rules) -> HowToPlay:
    ours = rule_sheet(rules)
    usual = rule_sheet(Rules().replace(**_stakes_in(rules) | {"big_blind": rules.unit}))
    known = {line for section in usual.sections for line in section.lines}
    lines = [line for section in ours.sections for line in section.lines]
    return {
        "title": ours.title,
        "summary": ours.summary,
        "sections": ours.sections,
        "examples": [
            {"cards": list(map(str, hand.cards)), "point": hand.point, "reading": hand.reading}
            for hand in ours.examples
        ],
        "unusual": [line for line in lines if line not in known],
    }


def as_chosen(rules: Rules) -> tuple[str, dict[str, Any]]:
    """The stakes to type, and the preset and changes to pick, that give these rules."""
    is_limit = rules.betting == "fixed-limit"
    blinds = (rules.small_blind or rules.unit // 2, rules.unit)
    stakes = "/".join(map(rules.format, (rules.small_bet, rules.big_bet) if is_limit else blinds))
    typed = {"stakes": stakes, "betting": rules.betting, "decimals": rules.decimals}
    choices = []
    for name in PRESETS:
        usual = Rules.preset(name, **_stakes_in(Rules.from_dict(typed))).to_dict()
        changes = {rule: value for rule, value in rules.to_dict().items() if value != usual[rule]}
        no_blinds = {} if rules.big_blind else {"small_blind": 0, "big_blind": 0}
        choices.append({"preset": name} | changes | no_blinds)
    return stakes, min(choices, key=len)


def _stakes_in(rules: Rules) -> dict[str, Any]:
    return {name: getattr(rules, name) for name in _STAKES}
