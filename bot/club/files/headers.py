"""The header of a table of events, and which column each of its cells names."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice, zip_longest

from bot.club.files.entries import Unusable
from bot.locales import Translator

_HEADER_WITHIN = 30
_HEADERS = {
    "places": r"(кол\S* |число )?(места?|участник\w*|игроков)|лимит.*"
    r"|(max\S* |number of )?(places|seats|players)|capacity|limit",
    "title": r"название.*|наименование.*|турниры?|соревновани.|мероприяти.|событие"
    r"|занятие|тема"
    r"|title|name|subject|(event|tournament)( name)?",
    "date": r"дата( и время)?( начала| турнира| проведения)?|дата ?[/,] ?время|когда|число"
    r"|(сроки?|дат[аы]|период)( проведения)?( (начал.|с|день приезда))?|dates"
    r"|(start )?date( ?(and|/)? ?time)?|when",
    "time": r"время( начала| турнира| старта| проведения)?( мск)?|начало|старт"
    r"|time|start( time)?|starts",
    "game": r"игра|вид.*|дисциплина|нарды|game|variant|discipline",
    "venue": r"место( проведения)?( (город|адрес))?|город|адрес|площадка|где"
    r"|venue|location|place|city|address|where",
    "fee": r"(вступительный )?взнос.*|стоимость.*|цена.*|(entry )?fee.*|price.*|cost.*",
    "note": r"примечани.|описание|комментари.|заметк.|notes?|remarks?|description|comments?",
    "end": r"дата (окончания|конца|завершения)"
    r"|(сроки?|даты?|период)( проведения)? (окончани.|конец|по|день отъезда)"
    r"|end date|last day",
    "end_time": r"время (окончания|конца|завершения)|окончание|конец|end( time)?|ends",
    "all_day": r"(весь|целый) день|all day( event)?",
    "private": r"частное|личное|private",
    "kind": r"тип( события| мероприятия)?|type|kind",
    "status": r"статус|status",
    "uid": r"id|uid|код",
    "month": r"месяц|month",
    "weekday": r"день недели|weekday|day of (the )?week",
    "number": r"(№|n|no\.?|#)( ?п[/.]?п\.?)?",
}  # fmt: skip


def find_header(rows: Iterable[list[str]]) -> int | None:
    return next((at for at, row in enumerate(islice(rows, _HEADER_WITHIN)) if is_header(row)), None)


def is_header(row: list[str]) -> bool:
    columns = set(map(column_named, row))
    return "title" in columns and not columns.isdisjoint({"date", "time"})


def whole_header(rows: list[list[str]], at: int) -> tuple[list[str], int]:
    """The header that begins in that row, and the index of the first row under it.

    It may take two rows, where «Сроки» stands over «начало» and «окончание».
    """
    top, below = rows[at], rows[at + 1] if at + 1 < len(rows) else []
    header, over, joined = [], "", False
    for upper, lower in zip_longest(top, below, fillvalue=""):
        over = upper or over
        if lower in ("", upper):
            header.append(upper)
        elif column_named(upper) == "title" or re.search(r"\d", lower):
            return top, at + 1
        else:
            both = f"{over} {lower}"
            header.append(both if column_named(both) else lower)
            joined |= column_named(header[-1]) is not None
    is_whole = any(column_named(each) in ("date", "time") for each in header)
    return (header, at + 2) if is_whole and (joined or top == below) else (top, at + 1)


def no_header(tr: Translator) -> Unusable:
    return Unusable(
        tr(
            "I found no header row. The table needs the columns Title and Date, and may have "
            "Time, Game, Venue, Fee, Places and Note."
        )
    )


@lru_cache(maxsize=1024)
def column_named(header: str) -> str | None:
    spaced = re.sub(r"[_:*]|\(.*\)|(?<=[a-zа-я])(?=[A-ZА-Я][a-zа-я])", " ", header[:200])
    name = " ".join(spaced.lower().replace("all-day", "all day").split())
    joined = name.replace("startd", "start d").replace("startt", "start t")
    return next((key for key, words in _HEADERS.items() if re.fullmatch(words, joined)), None)
