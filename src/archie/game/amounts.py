"""Chips as people read and write them.

Chips are always whole numbers. In a game with cents (`Rules.decimals` is 2), a chip is a hundredth.
"""

import re
import unicodedata
from decimal import Decimal

from archie.errors import MAX_WHOLE, RulesError

_AMOUNT = re.compile(
    r"[$€£¥]? ?(?P<whole>[1-9]\d{0,2}(?:[, ]\d{3}){1,4}|\d{0,15})"
    r"(?P<cents>\.\d{0,2}0*|,\d{1,2})? ?[$€£¥]?"
)


def format_amount(chips: int, decimals: int = 0, *, signed: bool = False) -> str:
    """Such as "1,250", or with cents "12.50". `signed` marks a gain with a plus."""
    sign = "+" if signed and chips > 0 else ""
    return sign + (f"{chips / 10**decimals:,.{decimals}f}" if decimals else f"{chips:,}")


def parse_amount(amount: object, decimals: int = 0, name: str = "an amount", least: int = 0) -> int:
    """The chips that `amount` stands for: "$1,250", "0.25", ".5", "0,25", or a number such as 0.25.

    A number is read as it is written, so with cents 2 is 200 chips. `least` is in chips.
    """
    value = face_value(amount)
    chips = None if value is None else value.scaleb(decimals)
    if chips is None or chips % 1 or not least <= chips <= MAX_WHOLE:
        kind = "an amount" if decimals else "a whole number"
        limits = f"{format_amount(least, decimals)} to {format_amount(MAX_WHOLE, decimals)}"
        raise RulesError(f"{name} must be {kind} from {limits}, not {amount!r}")
    return int(chips)


def face_value(amount: object) -> Decimal | None:
    """The number that `amount` spells, or None if it is not an amount."""
    found = _AMOUNT.fullmatch(unicodedata.normalize("NFKC", str(amount)).strip())
    if not found or not any(map(str.isdigit, found[0])):
        return None
    whole, cents = re.sub("[, ]", "", found["whole"]), (found["cents"] or ".")[1:3]
    return Decimal(f"0{whole}.{cents}")


def decimals_for(*amounts: object) -> int:
    """2 if any of `amounts` needs cents, and otherwise 0."""
    return 2 if any((face_value(amount) or 0) % 1 for amount in amounts) else 0
