"""The explorer page's address for a point."""

import dataclasses
import json
from collections.abc import Sequence
from urllib.parse import urlencode

from archie.explorer.marks import Mark
from archie.explorer.point import Point
from archie.search.opponents import Table


def address(point: Point, marks: Sequence[Mark] = (), table: Table = "tough") -> str:
    """The path and query, for any running `archie serve`."""
    query = {"line": point.line}
    if point.so_far != point.history:
        query["at"] = str(point.at)
    if marks:
        given = [dataclasses.asdict(mark).items() for mark in marks]
        brief = [{name: value for name, value in mark if value or name == "seat"} for mark in given]
        query["marks"] = json.dumps(brief, separators=(",", ":"), ensure_ascii=False)
    if table != "tough":
        query["table"] = table
    return f"/explorer?{urlencode(query, safe=':,/')}"
