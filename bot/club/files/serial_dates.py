"""Dates and times as Excel keeps them, which show as numbers once a cell has lost its format."""

import re
from datetime import date, datetime, time, timedelta

_DAY_ZERO = datetime.combine(date(1899, 12, 30), time())
_HALF_A_MINUTE = timedelta(seconds=30)
_SERIAL = re.compile(r"[4-6]\d{4}(?:[.,]\d+)?|0(?:,|\.(?![0-5]\d$))\d+")
"""A day from 2009 to 2091, or a part of a day. 0.30 is half past midnight."""


def without_serial(cell: str) -> str:
    """A cell of dates or times as it would be typed."""
    if not _SERIAL.fullmatch(cell):
        return cell
    return moment_text(_DAY_ZERO + timedelta(days=float(cell.replace(",", "."))))


def moment_text(moment: datetime) -> str:
    """Excel keeps a time as a fraction, which may fall just short, and gives it a day of old."""
    rounded = moment + _HALF_A_MINUTE
    if moment.year <= 1904:
        return f"{rounded:%H:%M}"
    return f"{rounded:%d.%m.%Y %H:%M}".removesuffix(" 00:00")
