"""A .csv file as Excel, Google or Outlook saves it."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from io import StringIO
from zoneinfo import ZoneInfo

from bot.club.files.entries import LARGEST_FILE, Listing, Unusable
from bot.club.files.headers import find_header, no_header
from bot.club.files.tables import read_tables
from bot.decoding import decode
from bot.locales import Translator


def read_sheet(tr: Translator, raw: bytes, now: datetime, zone: ZoneInfo) -> Listing:
    text, listing = decode(raw).replace("\0", ""), Listing(tr)
    if "??" in text and not re.search("[а-я]", text) and text.count("?") > len(text) // 10:
        raise Unusable(tr("Russian letters were saved as question marks. Save it as CSV UTF-8."))
    csv.field_size_limit(2 * LARGEST_FILE)
    delimiter, at = _find_delimiter(tr, text)
    try:
        rows = [*_rows(text, delimiter)]
    except csv.Error:
        raise Unusable(tr("A quotation mark in the file is never closed.")) from None
    read_tables(listing, rows, at, now, zone)
    return listing


def _find_delimiter(tr: Translator, text: str) -> tuple[str, int]:
    """The delimiter that gives a header row, and that row's index."""
    for delimiter in ";,\t|":
        with suppress(csv.Error):
            if (at := find_header(_rows(text, delimiter))) is not None:
                return delimiter, at
    raise no_header(tr)


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    # A last line of our own is swallowed only by a quotation mark that is never closed.
    reader = csv.reader(StringIO(f"{text}\n\0"), delimiter=delimiter, skipinitialspace=True)
    for row in reader:
        if row and row[-1].endswith("\0"):
            if row != ["\0"]:
                raise csv.Error
            return
        cells = [cell.replace("\u200b", "").strip() for cell in row]
        yield [
            cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell for cell in cells
        ]
