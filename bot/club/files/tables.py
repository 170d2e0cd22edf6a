"""The tables of events in a .csv or on a workbook's sheet: the rows under each header."""

import re
from collections.abc import Iterator
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.club.date_words import MONTHS
from bot.club.details import kind_named
from bot.club.files.entries import Listing
from bot.club.files.headers import column_named, is_header, whole_header
from bot.club.files.rows import BadRow, Cells, Past, RowReader
from bot.club.files.serial_dates import without_serial
from bot.club.files.years import years_of
from bot.text import shortened

_MONTH = re.compile(
    rf"(?P<month>{'|'.join(MONTHS)})\.?(?: (?P<year>\d{{4}})(?: г\w*\.?)?)?", re.IGNORECASE
)
_PLAN = re.compile("план|календар|расписан|график|plan|calendar|schedule", re.IGNORECASE)
_BARE_DAYS = re.compile(r"\d\d?(?: ?[-–—] ?\d\d?)?")
_DATE = re.compile(r"\d\d?[./]\d\d?[./]\d\d(?:\d\d)?|\d{4}-\d\d-\d\d")
_SLASHED = re.compile(r"\b(\d\d?)/(\d\d?)/(\d{4}|\d\d)\b")


def read_tables(
    listing: Listing, rows: list[list[str]], at: int, now: datetime, zone: ZoneInfo, sheet: str = ""
) -> None:
    """Add the rows under the header, which is row `at`, and under any other header below it.

    `sheet` goes before a row's number.
    """
    tr, year = listing.tr, _year_in_title(rows[:at])
    while at < len(rows):
        (header, first), top = whole_header(rows, at), rows[at]
        others = (n for n in range(first, len(rows)) if rows[n] != top and is_header(rows[n]))
        end, columns = next(others, len(rows)), [*map(column_named, header)]
        _name_unused(listing, header, columns, sheet)
        numbered = [
            (number, row)
            for number, row in enumerate(rows[first:end], start=first + 1)
            if row not in rows[at:first]
        ]
        table = dict(_with_months(numbered, columns, year))
        _settle_slashes([*table.values()])
        reader = RowReader(tr, now, zone, kind_named(header[columns.index("title")]))
        years = years_of([*map(reader.written_day, table.values())], now.astimezone(zone).date())
        for (number, cells), guessed in zip(table.items(), years, strict=True):
            where = sheet + tr("Row {n}", n=number)
            try:
                if any(rows[number - 1][len(header) :]):
                    raise BadRow(tr("It has more cells than the header."))
                listing.add(reader.entry(cells, int(cells["year"] or 0) or guessed), where)
            except Past:
                listing.past += 1
            except BadRow as bad:
                listing.complain(where, str(bad))
        at = end


def _name_unused(
    listing: Listing, header: list[str], columns: list[str | None], sheet: str
) -> None:
    tr = listing.tr
    for cell, column in zip(header, columns, strict=True):
        if cell and (column is None or (column != "venue" and columns.count(column) > 1)):
            repeated, unused = (
                tr("This column is repeated; the first is used."),
                tr("This column is not used."),
            )
            listing.complain(f"{sheet}«{shortened(cell, 40)}»", repeated if column else unused)


def _year_in_title(rows: list[list[str]]) -> str:
    """That of a title such as «План на 2027 год». A season may run on, so it has none."""
    titles = " ".join(cell for row in rows for cell in row if _PLAN.search(cell))
    years = set(re.findall(r"(?<![\d.])20\d\d\b", titles))
    unsure = re.search(r"сезон|season|учебн|20\d\d ?[-–—/]|\b(?:с|от|from) \w", titles, re.I)
    return years.pop() if len(years) == 1 and not unsure else ""


def _with_months(
    numbered: list[tuple[int, list[str]]], columns: list[str | None], year: str
) -> Iterator[tuple[int, Cells]]:
    """Each event's cells by its row's number, with what a heading says of its month and year."""
    month = ""
    for number, row in numbered:
        filled, cells = [cell for cell in row if cell], _cells(row, columns)
        alone = len(filled) == 1 and _MONTH.fullmatch(filled[0])
        if heading := alone or _MONTH.fullmatch(cells.get("month", "")):
            month, year = heading["month"], heading["year"] or year
        # Official forms number their columns.
        counted = len(filled) > 2 and filled == [str(n + 1) for n in range(len(filled))]
        if filled and not (alone or counted):
            if month and _BARE_DAYS.fullmatch(cells.get("date", "")):
                cells["date"] += f" {month}"
            yield number, cells | {"year": year}


def _cells(row: list[str], columns: list[str | None]) -> Cells:
    named = [*zip(columns, row, strict=False)]
    cells: Cells = dict(reversed(named))
    if columns.count("venue") > 1:  # a town, and an address in it
        cells["venue"] = ", ".join(cell for column, cell in named if column == "venue" and cell)
    for column in cells.keys() & {"date", "time", "end", "end_time"}:
        cells[column] = without_serial(cells[column])
    if "end" not in cells and (last_day := _DATE.match(cells.get("end_time", ""))):
        cells["end"] = last_day[0]
    if cells.get("date") and "time" in cells:
        # Some programs give a time a day of their own, and 18.30 as a number has lost its zero.
        clock = re.sub(rf"^(?:{_DATE.pattern})[ T]", "", cells["time"])
        cells["time"] = re.sub(r"^(\d\d?)[.,]([0-5])$", r"\1:\g<2>0", clock)
    return cells


def _settle_slashes(table: list[Cells]) -> None:
    """Rewrite 04/11/2027 with dots, if another date in the table shows which number is the day."""
    dated = [(cells, name) for cells in table for name in ("date", "end") if name in cells]
    pairs = [pair for cells, name in dated for pair in _SLASHED.findall(cells[name])]
    day_first, month_first = (any(int(pair[at]) > 12 for pair in pairs) for at in (0, 1))
    for cells, name in dated if day_first != month_first else ():
        cells[name] = _SLASHED.sub(r"\1.\2.\3" if day_first else r"\2.\1.\3", cells[name])
