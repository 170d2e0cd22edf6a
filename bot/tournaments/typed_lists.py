"""Reading a list of entrants as people type or paste it. What is unclear is left to be asked."""

import re
from itertools import pairwise
from typing import NamedTuple

from bot.text import folded
from bot.tournaments.list_rows import is_like_name, read_row, without_details
from bot.tournaments.name_words import WORD, is_given_name, is_town
from bot.users.names import legible

_NUMBER = (
    r"(?:(?:[0-9]\ufe0f?\u20e3)+|🔟|[①-⑳❶-❿]|[№#]\s*[0-9]{1,3}[.)]?|[0-9]{1,3}\s*[.)](?![0-9]))"
)
_MARK = re.compile(rf"\s*(?:{_NUMBER}|[0-9]{{1,3}}(?=[\s;]|$)|[-–—•*·])[\s\-–—.]*")
_INNER_NUMBER = re.compile(rf"(?<=[\s,;.]){_NUMBER}(?=\s*[^\W\d])")
_SCORE = re.compile(r"(?<![0-9])[0-9]{1,2}\s*[:/\-–— ]\s*[0-9]{1,2}\)?$")
_RESERVE = r"резерв(?:ные)?|запас(?:ные)?|лист ожидания|reserves?|waiting list"
_NOT_COMING = re.compile(
    rf"\b(?:{_RESERVE}|не|отказ\w*|под вопросом|возможно|думают|снялись|not|maybe|declined)\b"
)
_COMING = re.compile(r"\b(?:участники|основн\w+|придут|точно|players|entrants)\b")
_HEADING = re.compile(
    rf"\b(?:{_RESERVE}|участник(?:и|ов)?|спис(?:ок|ки)|игроки|турнир[аые]?|нард(?:ы|ам)|кубок"
    r"|чемпионат|первенство|запись|записались|состав|группа|лига|итого|всего|фио|ф\.и\.о|фамилия"
    r"|имя|город|рейтинг|дети|взрослые|женщины|мужчины|длинные|короткие|взнос|начало|адрес|спасибо"
    r"|привет|сегодня|завтра|понедельник|вторник|сред[ау]|четверг|пятниц[ау]|суббот[ау]|воскресенье"
    r"|[0-9]{1,2}\s(?:янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек)\w*"
    r"|players|entrants|participants|list|tournament|nardy|backgammon|cup|name|total|thanks"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
)


class Line(NamedTuple):
    """One entry of a list."""

    text: str
    """As typed, less its number."""
    readings: list[list[str]]
    """The names that it may hold, the likeliest first. A heading has none."""
    sure: bool = True


def read_list(text: str) -> list[Line]:
    rows = [part for row in text.splitlines() for part in _numbered_parts(row) if WORD.search(part)]
    if len(rows) == 1 and not _MARK.match(rows[0]) and "\t" not in rows[0]:
        lines = _read_one_line(rows[0])
    else:
        numbered = 2 * sum(bool(_MARK.match(row)) for row in rows) > len(rows)
        lines = [line for row in rows for line in _read_row(row, numbered)]
    return _hold_reserves(_doubt_odd_ones(lines))


def looks_like_result(line: Line) -> bool:
    text = without_details(line.text).strip()
    return bool(line.readings and _SCORE.search(text) and len(WORD.findall(text)) > 1)


def _numbered_parts(row: str) -> list[str]:
    """«1. Арам 2. Борис» is two rows."""
    starts = [found.start() for found in _INNER_NUMBER.finditer(f" {row}")]
    if len(starts) < 2:
        return [row]
    return [row[a:b] for a, b in pairwise([0, *(start - 1 for start in starts), len(row)])]


def _read_one_line(row: str) -> list[Line]:
    """Names between commas, after any heading. Beside a name, a word unlike one may be a town."""
    heading, colon, rest = row.partition(": ")
    if colon and _HEADING.search(folded(heading)):
        return [Line(legible(heading), []), *_read_one_line(rest.replace(": ", " - "))]
    parts = re.findall(r"(?:[^,;(]|\([^)]{0,80}\)?)+", row)
    named = (part for part in parts if WORD.search(without_details(part)) or len(parts) == 1)
    lines = [line for part in named for line in _read_row(part, numbered=False)]
    beside_name = any(is_like_name(line.text) for line in lines)
    return [
        line._replace(sure=False)
        if beside_name
        and line.readings
        and (is_town(line.text) or not is_like_name(line.text))
        and lines[1:]
        else line
        for line in lines
    ]


def _read_row(row: str, numbered: bool) -> list[Line]:
    marked = _MARK.match(row)
    rest = row[marked.end() :] if marked else row
    text = legible(rest).strip(" ,;")
    heading, colon, after = text.partition(":")
    if not marked and colon and not after.strip():
        return [Line(heading, [])]
    if colon and _HEADING.search(folded(heading)) and after[:1] == " " and WORD.search(after):
        return _read_one_line(text)
    if not marked and _NOT_COMING.fullmatch(folded(text).removesuffix(" придут")):
        return [Line(text, [])]
    readings, sure = read_row(rest)
    if not readings:
        return [Line(text, [[text]], sure=False)]
    name = readings[0][0]
    if _HEADING.search(folded(name if marked or (sure and is_like_name(name)) else text)):
        personal = marked or any(map(is_given_name, WORD.findall(name)))
        return [Line(text, readings if personal else [], sure=not personal)]
    odd = not is_like_name(name) and ((numbered and not marked) or name.islower())
    return [Line(text, readings, sure and not odd)]


def _doubt_odd_ones(lines: list[Line]) -> list[Line]:
    """Among full names, a single word that is not like a name is probably something else."""
    names = [line.readings[0][0] for line in lines if line.readings]
    if 2 * sum(" " in name and is_like_name(name) for name in names) <= len(names):
        return lines
    return [
        line._replace(sure=False)
        if line.readings and " " not in (name := line.readings[0][0]) and not is_like_name(name)
        else line
        for line in lines
    ]


def _hold_reserves(lines: list[Line]) -> list[Line]:
    """Those under a heading such as «Резерв» or «Не придут» are asked about."""
    held, heading = [], ""
    for line in lines:
        if not line.readings and _NOT_COMING.search(folded(line.text)):
            heading = line.text
        elif not line.readings and _COMING.search(folded(line.text)):
            heading = ""
        in_reserve = heading and line.readings
        held.append(Line(f"{heading}: {line.text}", line.readings, False) if in_reserve else line)
    return held
