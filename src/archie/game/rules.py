"""House rules: every point on which card rooms differ."""

import dataclasses
import difflib
import functools
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self, get_args

from archie.cards import qualifiers
from archie.errors import MAX_WHOLE, RulesError, whole

Betting = Literal["fixed-limit", "pot-limit", "no-limit"]
NobodyQualifies = Literal["split", "best-high", "carry-over"]
OddChip = Literal["high", "position"]

MAX_CHIPS = MAX_WHOLE
MAX_CAP = 100
SHARES = ("high", "low", "badugi")

PRESETS: dict[str, dict[str, Any]] = {
    "wsop": {},
    "pagat": {"cap": 4, "cap_lifts_heads_up": False},
    "barge": {
        "high_qualifier": "66",
        "nobody_qualifies": "best-high",
        "cap": 4,
        "cap_lifts_heads_up": False,
    },
    "777": {"high_qualifier": "777", "low_qualifier": "7", "badugi_qualifier": "7"},
}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One room's way to play Archie. The defaults are the `wsop` preset."""

    high_qualifier: str = "99"
    """The least high that plays: a pair (99), a better hand (two pair, 777, flush) or none."""
    low_qualifier: str = "8"
    """The highest card that a low may hold, 5 to K, or none."""
    badugi_qualifier: str = "off"
    """The highest card of a badugi that takes a third share, 4 to K, or off."""
    nobody_qualifies: NobodyQualifies = "split"
    """What becomes of a pot that nobody qualifies for."""
    odd_chip: OddChip = "high"
    """Who gets the odd chip between halves: the high, or the winner in worst position."""
    betting: Betting = "fixed-limit"
    """The betting structure."""
    cap: int | None = 5
    """Bets in a fixed-limit round, the blind included, or none."""
    cap_lifts_heads_up: bool = True
    """Whether a round that starts with two live players has no cap."""
    limping: bool = True
    """Whether the first player in may just call the big blind."""
    ante: int = 0
    """What every player pays before the blinds."""
    small_blind: int = 5
    """The small blind."""
    big_blind: int = 10
    """The big blind, and the least bet in pot limit and no limit."""
    small_bet: int = 10
    """The fixed-limit bet in the first two rounds."""
    big_bet: int = 20
    """The fixed-limit bet in the last two rounds."""

    def __post_init__(self) -> None:
        no_cap = str(self.cap).strip().lower() == "none"
        tidy: dict[str, object] = {
            "high_qualifier": qualifiers.high_qualifier(str(self.high_qualifier)).text,
            "low_qualifier": qualifiers.low_qualifier(str(self.low_qualifier)).text,
            "badugi_qualifier": qualifiers.badugi_qualifier(str(self.badugi_qualifier)).text,
            "nobody_qualifies": _choice("nobody_qualifies", self.nobody_qualifies, NobodyQualifies),
            "odd_chip": _choice("odd_chip", self.odd_chip, OddChip),
            "betting": _choice("betting", self.betting, Betting),
            "cap": None if no_cap else whole("cap", _number(self.cap), 1, MAX_CAP),
        }
        for name in ("ante", "small_blind", "big_blind", "small_bet", "big_bet"):
            least = 0 if name in ("ante", "small_blind") else 1
            tidy[name] = whole(name, _number(getattr(self, name)), least)
        for name, value in tidy.items():
            object.__setattr__(self, name, value)
        for name in ("cap_lifts_heads_up", "limping"):
            if not isinstance(getattr(self, name), bool):
                raise RulesError(f"{name} must be true or false, not {getattr(self, name)!r}")
        if self.small_blind > self.big_blind:
            raise RulesError(
                f"the small blind ({self.small_blind}) is above the big blind ({self.big_blind})"
            )
        if self.small_bet > self.big_bet:
            raise RulesError(
                f"the small bet ({self.small_bet}) is above the big bet ({self.big_bet})"
            )

    @classmethod
    def preset(cls, name: str = "wsop", **changes: Any) -> Self:
        """`wsop`, `pagat`, `barge` or `777`, with any single rules changed."""
        preset = PRESETS.get(str(name).strip().lower())
        if preset is None:
            raise RulesError(f"{name!r} is not a preset: choose {', '.join(PRESETS)}")
        return cls(**preset).replace(**changes)

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> Self:
        """Rules from field names, with an optional `preset` to start from and `stakes`."""
        changes = {name.strip().lower().replace("-", "_"): value for name, value in fields.items()}
        stakes = stakes_of(changes.pop("stakes")) if "stakes" in changes else {}
        return cls.preset(changes.pop("preset", "wsop")).replace(**stakes | changes)

    @classmethod
    def load(cls, source: str | Path) -> Self:
        """A preset by name, or a TOML file that `from_dict` can read."""
        if isinstance(source, str) and source.strip().lower() in PRESETS:
            return cls.preset(source)
        try:
            fields = tomllib.loads(Path(source).read_text(encoding="utf-8-sig"))
            if not fields:
                raise RulesError("the file sets no rules")
            return cls.from_dict(fields)
        except OSError as error:
            raise RulesError(
                f"'{source}' is neither a preset ({', '.join(PRESETS)}) "
                f"nor a rules file ({error.strerror})"
            ) from None
        except UnicodeDecodeError:
            raise RulesError(f"{source}: not UTF-8 text; save the file as UTF-8") from None
        except ValueError as error:
            raise RulesError(f"{source}: {error}") from None

    def replace(self, /, **changes: Any) -> Self:
        """These rules with some changed."""
        names = [field.name for field in dataclasses.fields(self)]
        for name in changes:
            if name not in names:
                near = difflib.get_close_matches(name, names, 1)
                hint = f"did you mean {near[0]}?" if near else f"the rules are {', '.join(names)}"
                raise RulesError(f"{name!r} is not a rule; {hint}")
        return dataclasses.replace(self, **changes) if changes else self

    def to_dict(self) -> dict[str, Any]:
        """Every rule, in values that both JSON and TOML can hold."""
        return dataclasses.asdict(self) | {"cap": self.cap or "none"}

    @functools.cached_property
    def qualifiers(self) -> tuple[qualifiers.Qualifier, ...]:
        """The qualifier of each of `SHARES`."""
        return (
            qualifiers.high_qualifier(self.high_qualifier),
            qualifiers.low_qualifier(self.low_qualifier),
            qualifiers.badugi_qualifier(self.badugi_qualifier),
        )

    @property
    def least_scores(self) -> tuple[int, int, int]:
        high, low, badugi = self.qualifiers
        return high.least, low.least, badugi.least

    @property
    def shares(self) -> tuple[str, ...]:
        """The parts that a pot is split into."""
        return SHARES[:2] if self.badugi_qualifier == "off" else SHARES

    @functools.cached_property
    def showdown_rules(self) -> "Rules":
        """Only what decides a hand's share of the pot: a key for tables that many games share."""
        return Rules(
            high_qualifier=self.high_qualifier,
            low_qualifier=self.low_qualifier,
            badugi_qualifier=self.badugi_qualifier,
            nobody_qualifies="best-high" if self.nobody_qualifies == "best-high" else "split",
        )


def stakes_of(text: str) -> dict[str, int]:
    """The bets and blinds of a game called "20/40"."""
    bets = re.fullmatch(r"\s*\$?(\d{1,13})\s*[/-]\s*\$?(\d{1,13})\s*", str(text))
    if not bets:
        raise RulesError(f"stakes are the small and big bet, such as 20/40, not {text!r}")
    small, big = map(int, bets.groups())
    return {"small_blind": small // 2, "big_blind": small, "small_bet": small, "big_bet": big}


def _number(value: object) -> object:
    """Flags and forms give numbers as text."""
    is_digits = isinstance(value, str) and re.fullmatch(r"\s*\d{1,13}\s*", value)
    return int(str(value)) if is_digits else value


def _choice(name: str, value: object, choices: object) -> str:
    text = "-".join(str(value).lower().replace("_", " ").split())
    if text not in get_args(choices):
        raise RulesError(f"{name} must be one of {', '.join(get_args(choices))}, not {value!r}")
    return text
