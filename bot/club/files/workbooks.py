"""An .xlsx file. Each visible sheet with a header row is read as a table."""

import warnings
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from io import BytesIO
from zipfile import BadZipFile, ZipFile
from zoneinfo import ZoneInfo

from openpyxl import load_workbook

from bot.club.files.entries import Listing, Unusable
from bot.club.files.tables import find_header, no_header, read_table
from bot.locales import Translator
from bot.text import shortened

LARGEST_UNPACKED = 20_000_000
_MOST_COLUMNS = 100
_HALF_A_MINUTE = timedelta(seconds=30)


def read_workbook(tr: Translator, raw: bytes, now: datetime, zone: ZoneInfo) -> Listing:
    _check_archive(tr, raw)
    try:
        sheets = {name: rows for name, rows in _sheets(raw) if any(map(any, rows))}
    except Exception:  # the library raises all kinds on a damaged file
        raise _damaged(tr) from None
    listing, headers = Listing(tr), {name: find_header(rows) for name, rows in sheets.items()}
    if all(at is None for at in headers.values()):
        raise no_header(tr)
    for name, rows in sheets.items():
        label = tr("Sheet «{name}»", name=shortened(name, 31))
        if (at := headers[name]) is None:
            listing.complain(label, tr("It has no header row, and is left out."))
        else:
            read_table(listing, rows, at, now, zone, f"{label}, " if len(sheets) > 1 else "")
    return listing


def _check_archive(tr: Translator, raw: bytes) -> None:
    """An archive's list of files can be trusted: no more is ever unpacked than it states."""
    if not raw.startswith(b"PK"):
        raise Unusable(
            tr("That is an old .xls, or has a password. Save it as an open .xlsx or as CSV.")
        )
    try:
        parts = ZipFile(BytesIO(raw)).infolist()
    except (BadZipFile, NotImplementedError, ValueError):
        raise _damaged(tr) from None
    if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
        raise Unusable(tr("The file unpacks to more than 20 MB. Send only the schedule's sheet."))
    if not any(part.filename == "xl/workbook.xml" for part in parts):
        raise Unusable(
            tr("That is not an .xlsx workbook. Save the sheet as one, or unpack the .ics file.")
        )


def _damaged(tr: Translator) -> Unusable:
    return Unusable(tr("The workbook is damaged. Save it again, as .xlsx or as CSV."))


def _sheets(raw: bytes) -> Iterator[tuple[str, list[list[str]]]]:
    with warnings.catch_warnings(action="ignore"):
        for sheet in load_workbook(BytesIO(raw), read_only=True, data_only=True).worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # some programs misstate them
                rows = sheet.iter_rows(values_only=True)
                yield sheet.title, [[*map(_text, row[:_MOST_COLUMNS])] for row in rows]


def _text(value: object) -> str:
    """A cell as it would be typed. Excel keeps a time as a fraction, which may fall just short."""
    match value:
        case None:
            return ""
        case datetime() if value.year > 1904:
            return f"{value + _HALF_A_MINUTE:%d.%m.%Y %H:%M}".removesuffix(" 00:00")
        case datetime():
            return f"{value + _HALF_A_MINUTE:%H:%M}"
        case date():
            return f"{value:%d.%m.%Y}"
        case time():
            return _text(datetime.combine(date.min, value))
        case timedelta() if timedelta(0) <= value < timedelta(days=1):
            return _text(datetime.combine(date.min, time()) + value)
        case float():
            # 18.30 typed as a time has become the number 18.3.
            return f"{value:.2f}".removesuffix(".00") if value >= 1 else str(value)
    return str(value).replace("\u200b", "").strip()
