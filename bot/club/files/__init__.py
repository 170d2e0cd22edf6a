"""Schedules as organisers keep them: calendars and spreadsheets."""

from datetime import datetime
from zoneinfo import ZoneInfo

from bot.club.files.calendars import read_calendar
from bot.club.files.entries import LARGEST_FILE, Entry, Listing, Unusable, not_a_workbook, too_large
from bot.club.files.sheets import read_sheet
from bot.locales import Translator

__all__ = ["LARGEST_FILE", "Entry", "Listing", "Unusable", "read_schedule", "too_large"]

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_schedule(tr: Translator, raw: bytes, now: datetime, zone: ZoneInfo) -> Listing:
    """Read a calendar or a spreadsheet. The content tells which, since phones rename files."""
    if len(raw) > LARGEST_FILE:
        raise too_large(tr)
    if raw.startswith(_WORKBOOKS):
        # Only the process that reads files pays for the library's memory.
        from bot.club.files.workbooks import read_workbook

        return read_workbook(tr, raw, now, zone)
    if raw.lstrip(b"\xef\xbb\xbf \r\n").startswith((b"<", b"%PDF", b"{\\rtf")):
        raise not_a_workbook(tr)
    is_calendar = b"BEGIN:VCALENDAR" in raw[:2000].replace(b"\0", b"").upper()
    return (read_calendar if is_calendar else read_sheet)(tr, raw, now, zone)
