"""A table of events, from a .csv or a workbook: its header, and the rows under it."""

import re
from collections.abc import Iterable
from datetime import datetime
from itertools import islice
from zoneinfo import ZoneInfo

from bot.club.files.entries import Listing, Unusable
from bot.club.files.rows import BadRow, Cells, Past, RowReader
from bot.club.files.years import years_of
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
    "note": r"примечани.|описание|комментари.|заметк.|notes?|remarks?|description|comments?",
    "end": r"дата (окончания|конца|завершения)|end date|last day",
    "end_time": r"время (окончания|конца|завершения)|окончание|конец|end( time)?|ends",
    "all_day": r"(весь|целый) день|all day( event)?",
    "private": r"частное|личное|private",
    "kind": r"тип( события| мероприятия)?|type|kind",
    "status": r"статус|status",
    "uid": r"id|uid|код",
}  # fmt: skip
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
    tr, header = listing.tr, rows[at]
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
        for number, row in enumerate(rows[at + 1 :], start=at + 2)
        if any(row) and row[: len(header)] != header
    ]
    table: list[Cells] = [dict(reversed([*zip(columns, row, strict=False)])) for _, row in numbered]
    _settle_slashes(table)
    reader = RowReader(tr, now, zone)
    years = years_of([*map(reader.written_day, table)], now.astimezone(zone).date())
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
