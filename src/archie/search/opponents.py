"""The one switch for whom advice is against: a tough table or a loose one."""

from typing import Literal, TypeAlias, get_args

from archie.errors import ArchieError
from archie.game.view import View

Table: TypeAlias = Literal["tough", "loose"]


def styles_at(table: Table, view: View) -> dict[int, str]:
    """By seat, as `reads`. A viewer who is not in the hand takes the side of the player to act."""
    if table not in get_args(Table):
        raise ArchieError(f"a table is tough or loose, not {table!r}")
    me = view.seat if view.seat is not None and view.live[view.seat] else view.to_act
    return {seat: "loose" for seat in range(len(view.stacks)) if seat != me and table == "loose"}
