"""A table of events, from a .csv or a workbook: its header, and the rows under it."""

import re
from collections.abc import Iterable
from datetime import datetime
from itertools import islice
from zoneinfo import ZoneInfo

from bot.club.date_words import MONTHS
from bot.club.details import kind_named
from bot.club.files.entries import Listing, Unusable
from bot.club.files.rows import BadRow, Cells, Past, RowReader
from bot.club.files.years import years_of
from bot.locales import Translator
from bot.text import shortened

_HEADER_WITHIN = 30
_HEADERS = {
    "places": r"(кол\S* |число )?(места?|участник\w*|игроков)|лимит.*"
    r"|(max\S* |number of )?(places|seats|players)|capacity|limit",
    "title": r"название.*|наименование.*|турниры?|соревновани.|мероприяти.|событие"
    r"|занятие|тема"
    r"|title|name|subject|(event|tournament)( name)?",
    "date": r"дата( и время)?( начала| турнира| проведения)?|дата ?[/,] ?время|когда|число"
    r"|(сроки?|даты|период)( проведения)?( начал.)?|дата проведения начало|dates"
    r"|(start )?date( ?(and|/)? ?time)?|when",
    "time": r"время( начала| турнира| старта| проведения)?( мск)?|начало|старт"
    r"|time|start( time)?|starts",
    "game": r"игра|вид.*|дисциплина|нарды|game|variant|discipline",
    "venue": r"место( проведения)?|адрес|площадка|где|venue|location|place|address|where",
    "fee": r"(вступительный )?взнос.*|стоимость.*|цена.*|(entry )?fee.*|price.*|cost.*",
    "note": r"примечани.|описание|комментари.|заметк.|notes?|remarks?|description|comments?",
    "end": r"дата (окончания|конца|завершения)"
    r"|(сроки?|даты?|период)( проведения)? (окончани.|конец)"
    r"|end date|last day",
    "end_time": r"время (окончания|конца|завершения)|окончание|конец|end( time)?|ends",
    "all_day": r"(весь|целый) день|all day( event)?",
    "private": r"частное|личное|private",
    "kind": r"тип( события| мероприятия)?|type|kind",
    "status": r"статус|status",
    "uid": r"id|uid|код",
    "number": r"(№|n|no\.?|#)( ?п[/.]?п\.?)?",
}  # fmt: skip
_MONTH = re.compile(rf"(?:{'|'.join(MONTHS)})\w*\.?(?: \d{{4}}(?: г\w*\.?)?)?", re.IGNORECASE)
_YEAR = re.compile(r"(?<=на )20\d\d(?= г)")
"""That of a title such as «План на 2027 год»."""
_SLASHED = re.compile(r"\b(\d\d?)/(\d\d?)/(\d{4}|\d\d)\b")


def find_header(rows: Iterable[list[str]]) -> int | None:
    for at, row in enumerate(islice(rows, _HEADER_WITHIN)):
        columns = set(map(_column, row))
        if "title" in columns and columns & {"date", "time"}:
            return at
    return None


def no_header(tr: Translator) -> Unusable:
    return Unusable(
        tr(
            "I found no header row. The table needs the columns Title and Date, and may have "
            "Time, Game, Venue, Fee, Places and Note."
        )
    )


def read_table(
    listing: Listing, rows: list[list[str]], at: int, now: datetime, zone: ZoneInfo, sheet: str = ""
) -> None:
    """Add the rows under the header, which is row `at`. `sheet` goes before a row's number."""
    tr, (header, first) = listing.tr, _whole_header(rows, at)
    columns = [*map(_column, header)]
    for cell, column in zip(header, columns, strict=True):
        if cell and (column is None or columns.count(column) > 1):
            repeated, unused = (
                tr("This column is repeated; the first is used."),
                tr("This column is not used."),
            )
            listing.complain(f"{sheet}«{shortened(cell, 40)}»", repeated if column else unused)
    numbered = [
        (number, row)
        for number, row in enumerate(rows[first:], start=first + 1)
        if row[: len(header)] not in rows[at:first] and not _is_heading(row)
    ]
    table: list[Cells] = [dict(reversed([*zip(columns, row, strict=False)])) for _, row in numbered]
    _settle_slashes(table)
    reader = RowReader(tr, now, zone, kind_named(header[columns.index("title")]))
    named = set(_YEAR.findall(" ".join(cell for row in rows[:at] for cell in row)))
    year = int(named.pop()) if len(named) == 1 else None
    years = years_of([*map(reader.written_day, table)], now.astimezone(zone).date(), year)
    for (number, row), cells, year in zip(numbered, table, years, strict=True):
        where = sheet + tr("Row {n}", n=number)
        try:
            if any(row[len(header) :]):
                raise BadRow(tr("It has more cells than the header."))
            listing.add(reader.entry(cells, year), where)
        except Past:
            listing.past += 1
        except BadRow as bad:
            listing.complain(where, str(bad))


def _whole_header(rows: list[list[str]], at: int) -> tuple[list[str], int]:
    """The header, and the index of the first row under it.

    It may take two rows, where «Сроки» stands over «начало» and «окончание».
    """
    top, below = rows[at], rows[at + 1] if at + 1 < len(rows) else []
    if len(top) != len(below) or not any(
        _column(upper) == "title" and lower == upper
        for upper, lower in zip(top, below, strict=True)
    ):
        return top, at + 1
    header, over = [], ""
    for upper, lower in zip(top, below, strict=True):
        over = upper or over
        both = f"{over} {lower}"
        header.append(upper if lower in ("", upper) else both if _column(both) else lower)
    return header, at + 2


def _is_heading(row: list[str]) -> bool:
    """Whether a row is empty, names a month, or numbers the columns as official forms do."""
    cells = [cell for cell in row if cell]
    counted = len(cells) > 2 and cells == [str(n + 1) for n in range(len(cells))]
    return not cells or counted or (len(cells) == 1 and bool(_MONTH.fullmatch(cells[0])))


def _settle_slashes(table: list[Cells]) -> None:
    """Rewrite 04/11/2027 with dots, if another date in the table shows which number is the day."""
    dated = [(cells, name) for cells in table for name in ("date", "end") if name in cells]
    pairs = [pair for cells, name in dated for pair in _SLASHED.findall(cells[name])]
    day_first, month_first = (any(int(pair[at]) > 12 for pair in pairs) for at in (0, 1))
    for cells, name in dated if day_first != month_first else ():
        cells[name] = _SLASHED.sub(r"\1.\2.\3" if day_first else r"\2.\1.\3", cells[name])


def _column(header: str) -> str | None:
    spaced = re.sub(r"[_:*]|\(.*\)|(?<=[a-zа-я])(?=[A-ZА-Я][a-zа-я])", " ", header[:200])
    name = " ".join(spaced.lower().replace("all-day", "all day").split())
    joined = name.replace("startd", "start d").replace("startt", "start t")
    return next((key for key, words in _HEADERS.items() if re.fullmatch(words, joined)), None)
