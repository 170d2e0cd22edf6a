"""A .csv file as Excel or Google Sheets saves it."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from io import StringIO
from itertools import islice
from zoneinfo import ZoneInfo

from bot.chat.vocabulary import games_named
from bot.club.dates import DateProblem, date_problem_text, read_start
from bot.club.details import MOST_ENTRANTS, Details, game_named
from bot.club.files.entries import Entry, Listing, Unusable
from bot.decoding import decode
from bot.locales import Translator
from bot.text import shortened

_HEADER_WITHIN = 30
_HEADERS = {
    "places": r"(кол\S* |число )?(места?|участник\w*|игроков)|лимит.*"
    r"|(max\S* |number of )?(places|seats|players)|capacity|limit",
    "title": r"название.*|наименование.*|турнир|мероприятие|событие|тема"
    r"|title|name|subject|(event|tournament)( name)?",
    "date": r"дата( и время)?( начала| турнира| проведения)?|дата ?[/,] ?время|когда|число"
    r"|(start )?date( ?(and|/)? ?time)?|when",
    "time": r"время( начала| турнира| старта)?( мск)?|начало|старт|time|start( time)?|starts",
    "game": r"игра|вид.*|дисциплина|нарды|game|variant|discipline",
    "venue": r"место( проведения)?|адрес|площадка|где|venue|location|place|address|where",
    "fee": r"(вступительный )?взнос.*|стоимость.*|цена.*|(entry )?fee.*|price.*|cost.*",
    "note": r"примечани.|описание|комментари.|заметк.|notes?|description|comments?",
    "uid": r"id|uid|код",
}  # fmt: skip
_NOTHING = re.compile(r"[-–—]*|n/?a|#n/a|#н/д|null|none|nan", re.IGNORECASE)
_NO_LIMIT = re.compile(r"без огранич\w*\.?|не огранич\w*|нет|unlimited|no limit", re.IGNORECASE)
_ANY_GAME = re.compile(r"люб\w+|все|нарды|any|all", re.IGNORECASE)
_ALL_DAY = re.compile(r"весь день|all day", re.IGNORECASE)
_SLASHED = re.compile(r"\b(\d\d?)/(\d\d?)/(\d{4}|\d\d)\b")
_ZERO_TIME = re.compile(r"[ T]0?0:00(:00)?$")


class _BadRow(Exception):
    pass


def read_sheet(tr: Translator, raw: bytes, now: datetime, zone: ZoneInfo) -> Listing:
    text, listing = decode(raw).replace("\0", ""), Listing(tr)
    if "??" in text and not re.search("[а-я]", text) and text.count("?") > len(text) // 10:
        raise Unusable(tr("Russian letters were saved as question marks. Save it as CSV UTF-8."))
    slashes = _slash_order(text)
    try:
        delimiter, at, header = _find_header(tr, text)
        columns = [_column(cell) for cell in header]
        for cell, column in zip(header, columns, strict=True):
            if cell and (column is None or columns.count(column) > 1):
                cause = (
                    tr("This column is repeated; the first is used.")
                    if column
                    else tr("This column is not used.")
                )
                listing.complain(f"«{shortened(cell, 40)}»", cause)
        for number, row in enumerate(islice(_rows(text, delimiter), at + 1, None), start=at + 2):
            if not any(row) or row[: len(header)] == header:
                continue
            where = tr("Row {n}", n=number)
            try:
                if any(row[len(header) :]):
                    raise _BadRow(tr("It has more cells than the header."))
                cells = dict(reversed([*zip(columns, row, strict=False)]))
                if slashes:
                    cells["date"] = _SLASHED.sub(slashes, cells.get("date", ""))
                listing.add(_entry(tr, cells, now, zone), where)
            except _BadRow as bad:
                listing.complain(where, str(bad))
    except csv.Error:
        raise Unusable(tr("A quotation mark in the file is never closed.")) from None
    return listing


def _slash_order(text: str) -> str:
    """How to rewrite 04/11/2027, if another date in the file shows which number is the day."""
    pairs = [(int(found[1]), int(found[2])) for found in _SLASHED.finditer(text)]
    day_first, month_first = (any(pair[at] > 12 for pair in pairs) for at in (0, 1))
    return "" if day_first == month_first else r"\1.\2.\3" if day_first else r"\2.\1.\3"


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


def _find_header(tr: Translator, text: str) -> tuple[str, int, list[str]]:
    for delimiter in ";,\t|":
        with suppress(csv.Error):
            for at, row in enumerate(islice(_rows(text, delimiter), _HEADER_WITHIN)):
                columns = set(map(_column, row))
                if "title" in columns and columns & {"date", "time"}:
                    return delimiter, at, row
    raise Unusable(
        tr(
            "I found no header row. The table needs the columns Title and Date, and may have "
            "Time, Game, Venue, Fee, Places and Note."
        )
    )


def _column(header: str) -> str | None:
    name = " ".join(re.sub(r"[_:*]|\(.*\)", " ", header).lower().split())
    return next((key for key, words in _HEADERS.items() if re.fullmatch(words, name)), None)


def _entry(tr: Translator, cells: dict[str | None, str], now: datetime, zone: ZoneInfo) -> Entry:
    def cell(column: str) -> str:
        text = " ".join(cells.get(column, "").split())
        return "" if _NOTHING.fullmatch(text) else text

    def bad(value: str, cause: str) -> _BadRow:
        return _BadRow(f"«{shortened(value, 40)}». {cause}" if value else cause)

    if not (title := cell("title")):
        raise bad("", tr("The title is missing."))
    day, clock = cell("date"), "" if _ALL_DAY.fullmatch(cell("time")) else cell("time")
    when = f"{_ZERO_TIME.sub('', day)} {clock}".strip()
    reading = read_start(when, now, zone, typed=False)
    if not re.search(r"\d", day or clock):
        raise bad(day, date_problem_text(tr, DateProblem.UNREADABLE))
    if re.fullmatch(r"\d\d?-(1\d|2[0-3])", clock):
        raise bad(clock, date_problem_text(tr, DateProblem.AMBIGUOUS))
    if clock and reading.rest and read_start(day, now, zone).midnights:
        raise bad(clock, tr("Write the time like 18:30."))
    if reading.rest or reading.doubt not in (None, DateProblem.NO_TIME):
        doubt = DateProblem.UNREADABLE if reading.rest else reading.doubt or DateProblem.UNREADABLE
        hint = " " + tr("Write it like 02.11.2027 18:30.") if doubt is not DateProblem.PAST else ""
        raise bad(when, date_problem_text(tr, doubt) + hint)
    game, places = cell("game"), "" if _NO_LIMIT.fullmatch(cell("places")) else cell("places")
    if game and not games_named(game) and not _ANY_GAME.fullmatch(game):
        raise bad(game, tr("The game is long, short or sprint."))
    count = re.fullmatch(r"'?(?:до )?([0-9]{1,4})(?:[.,]00?)?(?: [^\W\d]+\.?)?", places)
    if places and not (count and 1 <= int(count[1]) <= MOST_ENTRANTS):
        raise bad(places, tr("Places are a whole number from 1 to {n}.", n=MOST_ENTRANTS))
    details = Details(
        title=title,
        start=reading.starts[0],
        all_day=reading.midnights,
        game=game_named(game or title),
        venue=cell("venue"),
        fee=cell("fee"),
        places=int(count[1]) if count else None,
        note=cells["note"] if cell("note") else "",
    )
    return Entry(details=details, uid=f"row/{cell('uid')}" if cell("uid") else "")
