"""When a hand was played, from PHH's fields for the date, the time and its zone."""

import datetime
import difflib
import functools
import zoneinfo
from collections.abc import Mapping
from typing import Any

# Only abbreviations with one meaning at a card table. Those for a whole year name a place.
_PLACES = {
    "ET": "America/New_York",
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
}
_HOURS = {
    **{"UTC": 0, "GMT": 0, "Z": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2},
    **{"EET": 2, "EEST": 3, "MSK": 3, "HKT": 8, "SGT": 8, "AWST": 8, "JST": 9, "KST": 9},
    **{"AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13, "BRT": -3, "ADT": -3, "EDT": -4},
    **{"EST": -5, "CDT": -5, "CST": -6, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8},
    **{"AKDT": -8, "AKST": -9, "HST": -10},
}
_ZONE_FIELDS = ("time_zone", "time_zone_abbreviation")


def moment(details: Mapping[str, Any]) -> datetime.datetime | None:
    """A time in no known zone is this computer's, so that it lists as written."""
    try:
        date = datetime.date(details["year"], details["month"], details["day"])
        if not 1900 <= date.year <= 2999:
            return None
        if "time" not in details:
            return datetime.datetime.combine(date, datetime.time(12)).astimezone()
        written = datetime.datetime.combine(date, details["time"], _zone_of(details))
        return written.astimezone(datetime.UTC)
    except (KeyError, TypeError, ValueError, OverflowError, OSError):
        return None


def doubt(details: Mapping[str, Any]) -> str:
    """What to tell the user if the hand names a zone that is not known."""
    named = [name for name in _ZONE_FIELDS if name in details]
    if "time" not in details or not named or _zone_of(details):
        return ""
    text = str(details[named[0]])[:60]
    return f"{named[0]} {text!r} is not a known zone{_hint(text)}, so the time is taken as written"


def _zone_of(details: Mapping[str, Any]) -> datetime.tzinfo | None:
    zones = (_zone(str(details[name])[:60]) for name in _ZONE_FIELDS if name in details)
    return next(filter(None, zones), None)


@functools.lru_cache(maxsize=256)
def _zone(text: str) -> datetime.tzinfo | None:
    letters = text.strip().upper()
    if letters in _HOURS:
        return datetime.timezone(datetime.timedelta(hours=_HOURS[letters]))
    name = _PLACES.get(letters) or _names().get(letters.replace(" ", "_"))
    return zoneinfo.ZoneInfo(name) if name else None


@functools.cache
def _names() -> dict[str, str]:
    return {name.upper(): name for name in zoneinfo.available_timezones()}


@functools.lru_cache(maxsize=256)
def _hint(text: str) -> str:
    near = difflib.get_close_matches(text.upper(), _names(), 1, cutoff=0.8)
    return f" (did you mean {_names()[near[0]]}?)" if near else ""
