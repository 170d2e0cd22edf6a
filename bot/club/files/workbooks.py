"""An .xlsx, .xls or .ods file. Each visible sheet with a header row is read as a table."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from io import BytesIO
from zipfile import BadZipFile, ZipFile
from zoneinfo import ZoneInfo

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from bot.club.files.entries import Listing, Unusable, not_a_workbook
from bot.club.files.headers import find_header, no_header
from bot.club.files.merged_cells import fill_down, merged_in_ods
from bot.club.files.serial_dates import moment_text
from bot.club.files.tables import read_tables
from bot.locales import Translator
from bot.text import shortened

LARGEST_UNPACKED = 20_000_000
_MOST_COLUMNS, _MOST_ROWS = 100, 5000


def read_workbook(tr: Translator, raw: bytes, now: datetime, zone: ZoneInfo) -> Listing:
    parts = _parts(tr, raw) if raw.startswith(b"PK") else []
    try:
        sheets = {
            n: rows for n, rows in _sheets(raw, "content.xml" in parts) if any(map(any, rows))
        }
    except MemoryError:
        raise
    except Exception:  # the library raises all kinds on a damaged file
        raise _damaged(tr) from None
    listing, headers = Listing(tr), {name: find_header(rows) for name, rows in sheets.items()}
    if all(at is None for at in headers.values()):
        raise no_header(tr)
    for name, rows in sheets.items():
        label = tr("Sheet «{name}»", name=shortened(name, 31))
        if rows[_MOST_ROWS:]:
            listing.complain(label, tr("Only its first {n} rows are read.", n=_MOST_ROWS))
        if (at := headers[name]) is None:
            listing.complain(label, tr("It has no header row, and is left out."))
        else:
            read_tables(
                listing, rows[:_MOST_ROWS], at, now, zone, f"{label}, " if len(sheets) > 1 else ""
            )
    return listing


def _parts(tr: Translator, raw: bytes) -> list[str]:
    """The names of the files in a workbook's archive, once it is known to be one of fair size."""
    try:
        parts = ZipFile(BytesIO(raw)).infolist()
    except (BadZipFile, NotImplementedError, ValueError):
        raise _damaged(tr) from None
    if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
        raise Unusable(tr("The file unpacks to more than 20 MB. Send only the schedule's sheet."))
    names = [part.filename.lower().replace("\\", "/") for part in parts]
    if not {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}.intersection(names):
        raise not_a_workbook(tr)
    return names


def _damaged(tr: Translator) -> Unusable:
    return Unusable(
        tr("The workbook is damaged or has a password. Save an open copy, as .xlsx or as CSV.")
    )


def _sheets(raw: bytes, is_ods: bool) -> Iterator[tuple[str, list[list[str]]]]:
    book = CalamineWorkbook.from_filelike(BytesIO(raw))
    in_ods = merged_in_ods(raw) if is_ods else {}
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=not is_ods)
            cells = sheet.to_python(skip_empty_area=False, nrows=_MOST_ROWS + 1)
            rows = [[*map(_text, row[:_MOST_COLUMNS])] for row in cells]
            merged = in_ods.get(about.name, []) if is_ods else sheet.merged_cell_ranges
            fill_down(rows, merged)
            yield about.name, rows


def _text(value: object) -> str:
    """A cell as it would be typed."""
    match value:
        case datetime():
            return moment_text(value)
        case date():
            return f"{value:%d.%m.%Y}"
        case time():
            return moment_text(datetime.combine(date.min, value))
        case timedelta() if timedelta(0) <= value < timedelta(days=1):
            return moment_text(datetime.combine(date.min, time()) + value)
        case float() if 1 <= value < 10_000 or value.is_integer():
            # 18.30 typed as a time has become the number 18.3.
            return f"{value:.2f}".removesuffix(".00")
    return str(value).replace("\u200b", "").strip()
