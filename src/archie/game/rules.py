"""House rules: every point on which card rooms differ."""

import dataclasses
import difflib
import functools
import os
import re
import tomllib
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self, get_args

from archie.cards import qualifiers
from archie.errors import MAX_WHOLE, RulesError, is_whole, whole
from archie.game.amounts import decimals_for, face_value, format_amount, parse_amount

Betting = Literal["fixed-limit", "pot-limit", "no-limit"]
NobodyQualifies = Literal["split", "best-high", "carry-over"]
OddChip = Literal["high", "position"]

MAX_CHIPS = MAX_WHOLE
MAX_CAP = 100
SHARES = ("high", "low", "badugi")
MAX_FILE_BYTES = 100_000
AMOUNTS = {
    "ante": "the ante",
    "small_blind": "the small blind",
    "big_blind": "the big blind",
    "small_bet": "the small bet",
    "big_bet": "the big bet",
    "big_blind_ante": "the big-blind ante",
}
"""The rules that are counted in chips, and what players call them."""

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
    """One room's way to play Archie. The defaults are the `wsop` preset.

    An amount is a whole number of chips, or text as people write it, such as "0.25".
    """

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
    """The big blind, and the least bet in pot limit and no limit. With an ante it may be 0."""
    small_bet: int = 10
    """The fixed-limit bet in the first two rounds."""
    big_bet: int = 20
    """The fixed-limit bet in the last two rounds."""
    big_blind_ante: int = 0
    """Dead money that the big blind pays for the whole table, before its blind."""
    ante_trimming: bool = True
    """Whether a player who is all-in for part of the ante wins only as much of each other ante."""
    decimals: int = 0
    """2 for a game with cents, in which a chip is a hundredth. Otherwise 0."""

    def __post_init__(self) -> None:
        no_cap = str(self.cap).strip().lower() == "none"
        decimals = _decimals(self.decimals)
        tidy: dict[str, object] = {
            "high_qualifier": qualifiers.high_qualifier(str(self.high_qualifier)).text,
            "low_qualifier": qualifiers.low_qualifier(str(self.low_qualifier)).text,
            "badugi_qualifier": qualifiers.badugi_qualifier(str(self.badugi_qualifier)).text,
            "nobody_qualifies": _choice(
                "the rule for when nobody qualifies", self.nobody_qualifies, NobodyQualifies
            ),
            "odd_chip": _choice("the odd chip", self.odd_chip, OddChip),
            "betting": _choice("the betting", self.betting, Betting),
            "cap": None if no_cap else whole("the cap", _number(self.cap), 1, MAX_CAP),
            "decimals": decimals,
        }
        for name, words in AMOUNTS.items():
            value, least = getattr(self, name), int(name.endswith("_bet"))
            is_text = isinstance(value, str)
            tidy[name] = (
                parse_amount(value, decimals, words, least)
                if is_text
                else whole(words, value, least)
            )
        for name, value in tidy.items():
            object.__setattr__(self, name, value)
        for name in ("cap_lifts_heads_up", "limping", "ante_trimming"):
            if not isinstance(getattr(self, name), bool):
                raise RulesError(f"{name} must be true or false, not {getattr(self, name)!r}")
        for small, big in (("small_blind", "big_blind"), ("small_bet", "big_bet")):
            if getattr(self, small) > getattr(self, big):
                raise RulesError(
                    f"{AMOUNTS[small]} ({self.format(getattr(self, small))}) is above "
                    f"{AMOUNTS[big]} ({self.format(getattr(self, big))})"
                )
        if not self.big_blind and not self.ante:
            raise RulesError(
                "the game needs a big blind or an ante, or there is no pot to play for"
            )
        if not self.big_blind and self.big_blind_ante:
            raise RulesError("a big-blind ante needs a big blind")

    @classmethod
    def preset(cls, name: str = "wsop", **changes: Any) -> Self:
        """`wsop`, `pagat`, `barge` or `777`, with any single rules changed."""
        preset = PRESETS.get(str(name).strip().lower())
        if preset is None:
            raise RulesError(f"{name!r} is not a preset: choose {', '.join(PRESETS)}")
        return cls(**preset).replace(**changes)

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> Self:
        """What a rules file, a form or `to_dict` says: a `preset`, and then as `amended`."""
        changes = _tidy_names(fields)
        return cls.preset(changes.pop("preset", "wsop")).amended(changes)

    @classmethod
    def load(cls, source: str | Path) -> Self:
        """A preset by name, or a TOML file that `from_dict` can read."""
        if isinstance(source, str) and source.strip().lower() in PRESETS:
            return cls.preset(source)
        if not isinstance(source, str | os.PathLike):
            raise RulesError(f"expected a preset's name or a rules file, not {source!r}")
        try:
            with Path(source).open("rb") as file:
                contents = file.read(MAX_FILE_BYTES + 1)
            if len(contents) > MAX_FILE_BYTES:
                raise RulesError(f"a rules file has at most {MAX_FILE_BYTES:,} bytes")
            fields = tomllib.loads(contents.decode("utf-8-sig"))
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
        except RecursionError:
            raise RulesError(f"{source}: nested too deeply to be a rules file") from None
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

    def amended(self, fields: Mapping[str, Any]) -> Self:
        """These rules with changes as people write them, and `stakes` such as "20/40" too.

        Every amount is read at its face value, so with cents an ante of 1 is 100 chips.
        Cents are switched on if an amount needs them.
        """
        changes = _tidy_names(fields)
        amounts: dict[str, Any] = {name: self.format(getattr(self, name)) for name in AMOUNTS}
        decimals = _decimals(changes.pop("decimals", self.decimals))
        decimals = max(decimals, decimals_for(*map(changes.get, AMOUNTS)))
        if "stakes" in changes:
            betting = _choice("the betting", changes.get("betting", self.betting), Betting)
            stakes = stakes_of(changes.pop("stakes"), betting, decimals)
            if not self.big_blind:
                del stakes["small_blind"], stakes["big_blind"]
            decimals = int(stakes.pop("decimals", 0))
            amounts |= stakes
        amounts |= {name: changes.pop(name) for name in AMOUNTS if name in changes}
        decimals = max(decimals, decimals_for(*amounts.values()))
        chips = {
            name: parse_amount(amount, decimals, AMOUNTS[name], int(name.endswith("_bet")))
            for name, amount in amounts.items()
        }
        return self.replace(**changes, **chips, decimals=decimals)

    def to_dict(self) -> dict[str, Any]:
        """Every rule, in values that both JSON and TOML can hold. Amounts with cents are text."""
        amounts = {name: self.format(getattr(self, name)) for name in AMOUNTS if self.decimals}
        return dataclasses.asdict(self) | {"cap": self.cap or "none"} | amounts

    def format(self, chips: int, *, signed: bool = False) -> str:
        """An amount as this game's players read it: "1,250", or with cents "12.50"."""
        return format_amount(chips, self.decimals, signed=signed)

    def parse(self, amount: object, name: str = "an amount", least: int = 0) -> int:
        """The chips in an amount as this game's players write it. An error calls it `name`."""
        return parse_amount(amount, self.decimals, name, least)

    @property
    def unit(self) -> int:
        """The chips that results are counted in: the big blind, or with none the small bet."""
        return self.big_blind or self.small_bet

    @property
    def unit_name(self) -> str:
        """What `unit` is called."""
        return "big blind" if self.big_blind else "small bet"

    @property
    def cost_unit(self) -> int:
        """The chips that a mistake is measured in: the big bet, or with free sizes twice `unit`."""
        return self.big_bet if self.betting == "fixed-limit" else 2 * self.unit

    @property
    def stakes(self) -> str:
        """Such as "10/20 limit", "0.25/0.50 no limit" or "10/20 ante-only limit"."""
        structure = self.betting.removeprefix("fixed-").replace("-", " ")
        if self.betting == "fixed-limit":
            amounts = self.small_bet, self.big_bet
        elif self.big_blind:
            amounts = self.small_blind, self.big_blind
        else:
            return f"{self.format(self.ante)} ante {structure}"
        kind = structure if self.big_blind else f"ante-only {structure}"
        return f"{'/'.join(map(self.format, amounts))} {kind}"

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
        """The worst score that qualifies for each of `SHARES`."""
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


def require_rules(rules: object) -> Rules:
    """`rules`, or an error if it is something else, such as a preset's name."""
    if not isinstance(rules, Rules):
        raise RulesError(f"expected Rules, such as Rules.preset('wsop'), not {rules!r}")
    return rules


def rules_or_default(rules: object) -> Rules:
    """`require_rules`, where None stands for the `wsop` preset."""
    return Rules() if rules is None else require_rules(rules)


def stakes_of(text: str, betting: str = "fixed-limit", decimals: int = 0) -> dict[str, Any]:
    """The blinds and bets of a game called "20/40", as `Rules.to_dict` would give them.

    The two amounts are the bets in fixed limit, and the blinds in pot limit and no limit.
    """
    amounts = re.split(r"[/–-]", unicodedata.normalize("NFKC", str(text)))
    is_limit = betting == "fixed-limit"
    if len(amounts) != 2 or not all(map(face_value, amounts[not is_limit :])):
        what = "the small and big bet, such as 20/40" if is_limit else "the blinds, such as 1/2"
        raise RulesError(f"stakes are {what}, not {text!r}")
    decimals = max(decimals, decimals_for(*amounts))
    small, big = (parse_amount(amount, decimals, "each of the stakes") for amount in amounts)
    # Half of 0.25 is played as 0.10.
    coin = 5 if decimals and small >= 10 else 1
    chips = (
        (small // 2 // coin * coin, small, small, big) if is_limit else (small, big, big, 2 * big)
    )
    stakes = dict(zip(("small_blind", "big_blind", "small_bet", "big_bet"), chips, strict=True))
    if not decimals:
        return stakes
    return {name: format_amount(n, decimals) for name, n in stakes.items()} | {"decimals": decimals}


def _tidy_names(fields: Mapping[str, Any]) -> dict[str, Any]:
    if not isinstance(fields, Mapping):
        raise RulesError(f"expected rules by name, such as {{'ante': 1}}, not {fields!r}")
    return {str(name).strip().lower().replace("-", "_"): value for name, value in fields.items()}


def _decimals(value: object) -> int:
    if not is_whole(number := _number(value)) or int(number) not in (0, 2):
        raise RulesError(f"decimals must be 0, or 2 for cents, not {value!r}")
    return int(number)


def _number(value: object) -> object:
    """Flags and forms give numbers as text."""
    is_digits = isinstance(value, str) and re.fullmatch(r"\s*\d{1,13}\s*", value)
    return int(str(value)) if is_digits else value


def _choice(name: str, value: object, choices: object) -> str:
    text = "-".join(str(value).lower().replace("_", " ").split())
    if text not in get_args(choices):
        raise RulesError(f"{name} must be one of {', '.join(get_args(choices))}, not {value!r}")
    return text
