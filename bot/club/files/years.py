"""The years of a table's dates that are written without one, such as 05.сен."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

ANY_YEAR = 2028
"""The year that stands in for a missing one. It has a 29 February."""
_STEP_BACK = timedelta(days=92)
"""How far a date may be before the one above it. Further back, it is in the next year."""
_SOON = timedelta(days=92)
_HALF_A_YEAR = timedelta(days=183)


class WrittenDay(NamedTuple):
    day: date
    yearless: bool


def years_of(written: Sequence[WrittenDay | None], today: date) -> list[int | None]:
    """The year of each date, or None where it is unreadable or cannot be told.

    Rows are taken to run in order of time. A date with a year fixes those around it. With none,
    they are the season that is under way or else the coming one, unless both would fit.
    """
    dated = [each for each in written if each]
    anchor = next((n for n, each in enumerate(dated) if not each.yearless), None)
    days: Sequence[date | None]
    if anchor is not None:
        days = _in_order(dated, anchor, dated[anchor].day.year)
    else:
        days = _season(dated, today) if dated else []
    years = (day.year if day else None for day in days)
    return [next(years) if each else None for each in written]


def _season(dated: list[WrittenDay], today: date) -> Sequence[date | None]:
    seasons = [_in_order(dated, 0, today.year + shift) for shift in range(-1, 3)]
    if max(seasons[0]) - min(seasons[0]) > timedelta(days=366):
        return [_season([each], today)[0] for each in dated]
    at = next(n for n, days in enumerate(seasons) if max(days) >= today)
    first, next_first = min(seasons[at]), min(seasons[at + 1])
    doubtful = first - today > _HALF_A_YEAR if first >= today else next_first - today < _SOON
    return [None] * len(dated) if doubtful else seasons[at]


def _in_order(dated: list[WrittenDay], anchor: int, year: int) -> list[date]:
    days = {anchor: _in_year(dated[anchor].day, year)}
    for n in (*range(anchor + 1, len(dated)), *reversed(range(anchor))):
        beside = days[n - 1 if n > anchor else n + 1]
        options = [_in_year(dated[n].day, beside.year + shift) for shift in (-1, 0, 1)]
        if not dated[n].yearless:
            days[n] = dated[n].day
        elif n > anchor:
            days[n] = min(each for each in options if each >= beside - _STEP_BACK)
        else:
            days[n] = max(each for each in options if each <= beside + _STEP_BACK)
    return [days[n] for n in range(len(dated))]


def _in_year(day: date, year: int) -> date:
    return date(min(max(year, 2), 9998), day.month, min(day.day, 28) if day.month == 2 else day.day)
