"""The strategy on two pages that a player can learn. A program fits both, for any limit rules."""

import contextlib
import dataclasses
import functools
import hashlib
import json
import logging
from pathlib import Path
from typing import Any

from archie.errors import ArchieError
from archie.game.rules import Rules, rules_or_default
from archie.kernel.folders import folder_for, keep
from archie.policies.shipped import shipped_game
from archie.search.opponents import Table
from archie.sheet.pages import LaterRounds, Sheet

__all__ = ["LaterRounds", "Sheet", "later_rounds", "sheet"]

log = logging.getLogger(__name__)

_SHIPPED = Path(__file__).parent / "fitted"


def sheet(rules: Rules | None = None, table: Table = "tough") -> Sheet:
    """What to play before the first draw, and what to keep, with three to seven players."""
    return Sheet.from_dict(_page("sheet", rules_or_default(rules), table))


def later_rounds(rules: Rules | None = None, table: Table = "tough") -> LaterRounds:
    """What it takes to bet, raise, call and stand pat after the first draw."""
    return LaterRounds.from_dict(_page("later", rules_or_default(rules), table))


def has_a_sheet(rules: Rules) -> bool:
    return rules.betting == "fixed-limit" and rules.big_blind > 0 and rules.cap != 1


def comes_fitted(rules: Rules) -> bool:
    return shipped_game(rules) is not None and rules.limping and (rules.cap or 4) >= 4


def ship(game: str, table: Table, page: Sheet | LaterRounds) -> None:
    """Replace a page that comes with Archie."""
    name = "sheet" if isinstance(page, Sheet) else "later"
    (_SHIPPED / f"{game}-{table}-{name}.json").write_text(_text(page), encoding="utf-8")
    _page.cache_clear()


@functools.lru_cache(maxsize=32)
def _page(name: str, rules: Rules, table: Table) -> Any:
    if not has_a_sheet(rules):
        raise ArchieError("the sheet is for fixed limit, with blinds and raises")
    if table not in ("tough", "loose"):
        raise ArchieError(f"a table is tough or loose, not {table!r}")
    if comes_fitted(rules):
        return json.loads((_SHIPPED / f"{shipped_game(rules)}-{table}-{name}.json").read_bytes())
    # Imported only now, so that a page that is ready opens at once.
    from archie.sheet import first_page, second_page

    key = hashlib.sha256(repr(rules).encode()).hexdigest()[:16]
    path = folder_for((first_page if name == "sheet" else second_page).__name__)
    path /= f"{key}-{table}.json"
    with contextlib.suppress(OSError, ValueError):
        return json.loads(path.read_bytes())
    log.info("Fitting this page to these rules. This happens once, and takes up to a minute.")
    if name == "later":
        text = _text(second_page.fit(rules, table))
    else:
        text = _text(first_page.fit(rules, None if table == "tough" else sheet(rules)))
    keep(path, text.encode())
    return json.loads(text)


def _text(page: Sheet | LaterRounds) -> str:
    return json.dumps(dataclasses.asdict(page), separators=(",", ":")) + "\n"
