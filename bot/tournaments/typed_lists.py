"""Reading a list of entrants as people type or paste it. What is unclear is left to be asked."""

import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

from bot.text import folded
from bot.tournaments.name_words import WORD, is_given_name, is_initial, is_patronymic, is_surname
from bot.users.names import legible

_NUMBER = (
    r"(?:(?:[0-9]\ufe0f?\u20e3)+|🔟|[①-⑳❶-❿]|[№#]\s*[0-9]{1,3}[.)]?|[0-9]{1,3}\s*[.)](?![0-9]))"
)
_MARK = re.compile(rf"\s*(?:{_NUMBER}|[0-9]{{1,3}}(?=\s|$)|[-–—•*·])[\s\-–—.]*")
_INNER_NUMBER = re.compile(rf"(?<=[\s,;])(?<!\(){_NUMBER}(?=\s*[^\W\d])")
_SCORE = re.compile(r"(?<![0-9])[0-9]{1,2}\s*[:/\-–— ]\s*[0-9]{1,2}\)?$")
_CELL_BREAK = re.compile(r"\s*[\t|]\s*|\s{2,}")
_DETAIL_BREAK = re.compile(r"\s*[,;]\s*|\s+[-–—/+]\s+|\s*[–—]\s*|\s+(?:и|and)\s+")
_DETAIL = re.compile(
    r"\((?![0-9]{1,2}\)$)[^()]*\)?|\[[^\]]*\]?|(?<!\S)@\w+|\+?[0-9][0-9 ()-]{8,}[0-9]"
    r"|[0-9]{1,2}[./][0-9]{1,2}[./][0-9]{2,4}(?:\s*г\.?\s?р\b\.?)?|(?<!\S)\+[1-9](?![0-9])"
    r"|(?<!\w)(?:рейтинг|rating|elo)?\W{0,2}(?<![0-9])(?:[0-9]{4}|[5-9][0-9]{2})(?:[.,][0-9]+)?(?![0-9])"
    r"(?:\s*(?:г\.?\s?р\b\.?|руб\w*\.?|р\b\.?|₽))?"
    r"|\b(?:кмс|мсмк|змс|гроссмейстер|б/р|оплат\w*|оплачено)\b|\b(?-i:МС|ГМ)\b"
    r"|\b(?:[1-3]|I{1,3})\W?(?:й\s)?(?:разряд|р\.)|\b[0-9]{1,2}\s(?:лет|года?)\b"
    r"|(?<!\S)(?:(?-i:г\.)\s*|(?-i:из|from)\s+)\S+",
    re.IGNORECASE,
)
_HEADING = re.compile(
    r"\b(?:участник\w*|спис(?:ок|ки)|игроки|турнир\w*|нард\w*|кубок|чемпионат|первенство|резерв\w*"
    r"|запас\w*|запис\w+|состав|группа|лига|итого|всего|фио|ф\.и\.о|фамилия|имя|город|рейтинг|дети"
    r"|взрослые|женщины|мужчины|длинные|короткие|сегодня|завтра|понедельник|вторник|сред[ау]"
    r"|четверг|пятниц[ау]|суббот[ау]|воскресенье"
    r"|[0-9]{1,2}\s(?:янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек)\w*|[0-9]{1,2}[.:][0-9]{2}"
    r"|players|entrants|participants|list|tournament|nardy|backgammon|cup|reserves?|name|total"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
)
_COMPANION = re.compile(r"\s\+[1-9]$")
"""«+1» after a name is someone else, who has not been named."""
_MOST_WORDS = 4


class Line(NamedTuple):
    """One entry of a list."""

    text: str
    """As typed, less its number."""
    readings: list[list[str]]
    """The names that it may hold, the likeliest first. A heading has none."""
    sure: bool = True


def read_list(text: str) -> list[Line]:
    rows = [part for row in text.splitlines() for part in _numbered_parts(row) if _letters(part)]
    if len(rows) == 1 and not _MARK.match(rows[0]) and "\t" not in rows[0]:
        return _read_one_line(rows[0])
    numbered = 2 * sum(bool(_MARK.match(row)) for row in rows) > len(rows)
    return [line for row in rows for line in _read_row(row, numbered)]


def looks_like_result(line: Line) -> bool:
    text = _DETAIL.sub(" ", line.text).strip()
    return bool(line.readings and _SCORE.search(text) and len(WORD.findall(text)) > 1)


def _numbered_parts(row: str) -> list[str]:
    """«1. Арам 2. Борис» is two rows."""
    starts = [found.start() for found in _INNER_NUMBER.finditer(f" {row}")]
    if len(starts) < 2:
        return [row]
    cuts = [0, *(start - 1 for start in starts), len(row)]
    return [row[start:end] for start, end in pairwise(cuts)]


def _read_one_line(row: str) -> list[Line]:
    """Names between commas. Beside a plain name, a part that is not like one may be a town."""
    heading, colon, rest = row.partition(": ")
    if colon and not _SCORE.search(row):
        return [Line(_tidy(heading), []), *_read_one_line(rest)]
    parts = [part for part in re.split(r"[,;](?![^(]*\))", row) if _name(part)]
    lines = [line for part in parts for line in _read_row(part, numbered=False)]
    plain = any(_is_like_name(line.text) for line in lines)
    return [
        line._replace(sure=False)
        if plain and line.readings and not _is_like_name(line.text)
        else line
        for line in lines
    ]


def _read_row(row: str, numbered: bool) -> list[Line]:
    marked = _MARK.match(row)
    rest = row[marked.end() :] if marked else row
    text = _tidy(rest)
    heading, colon, after = text.partition(":")
    if not marked and colon and not after.strip():
        return [Line(heading, [])]
    if colon and _HEADING.search(folded(heading)) and _letters(after) and after[0] == " ":
        return _read_one_line(text)
    readings = _read_cells(rest)
    if not readings:
        return [Line(text, [])]
    name = readings[0][0]
    if _HEADING.search(folded(name)) or (not marked and _HEADING.match(folded(text))):
        personal = marked or any(map(is_given_name, WORD.findall(name)))
        return [Line(text, readings if personal else [], sure=not personal)]
    odd = (numbered and not marked and not _is_like_name(name)) or len(name.split()) > _MOST_WORDS
    return [Line(text, readings, len(readings) == 1 and not (odd or _COMPANION.search(text)))]


def _read_cells(row: str) -> list[list[str]]:
    """A sheet's row has the name in one cell, or its parts in several."""
    cells = [cell for cell in _CELL_BREAK.split(row.strip()) if _name(cell)]
    if not cells:
        return []
    first = next((n for n, cell in enumerate(cells) if _has_given_name(cell)), 0)
    if first and len(cells[first].split()) == len(cells[first - 1].split()) == 1:
        first -= 1
    name, *others = cells[first:]
    if len(name.split()) > 1 or not others or len(others[0].split()) > 2:
        return _read_cell(name)
    second = _name(others[0])
    whole = " ".join([_name(name), second, *filter(is_patronymic, others[1:2])])
    sure = _has_given_name(second) or is_surname(second) or "\t" not in row
    return [[whole]] if sure else [[whole], [_name(name)]]


def _read_cell(cell: str) -> list[list[str]]:
    """What follows a name is a detail, unless it is like a name too."""
    name, *others = filter(None, map(_name, _DETAIL_BREAK.split(_DETAIL.sub(" ", cell))))
    both = len(others) == 1 and re.search(r"\s(?:и|and|\+)\s", cell)
    if people := [each for each in others if both or _has_given_name(each)]:
        one_name = [[f"{name} {people[0]}"]] * (len(f"{name} {people[0]}".split()) <= 3)
        return [[name, *people], *one_name, [name]]
    words = name.split()
    two = words[:2]
    whole = len(two) == 2 and sum(map(is_given_name, two)) == 1 and any(map(is_surname, two))
    extra = [w for w in words[2:] if len(w) > 2 and w.isalpha() and not is_patronymic(w)]
    if whole and extra and not is_patronymic(two[1]):
        rest = " ".join(words[2:])
        two_people = [[" ".join(two), rest]] * _has_given_name(rest)
        return [[" ".join(w for w in words if w not in extra)], [name], *two_people]
    return [[name]]


def _name(text: str) -> str:
    """The text without details such as a rating, and without signs around it."""
    kept = (sign for sign in _DETAIL.sub(" ", text) if not _is_picture(sign))
    name = _tidy("".join(kept)).lstrip(".").strip(" +-–—:!?*")
    name = name.removesuffix(".") if re.search(r"\w{3}\.$", name) else name
    return name if _letters(name) else ""


def _tidy(text: str) -> str:
    return legible(text).strip(" ,;")


def _is_picture(sign: str) -> bool:
    return unicodedata.category(sign) in ("So", "Sk") or sign in "\ufe0f\u200d\u20e3"


def _letters(text: str) -> bool:
    return WORD.search(text) is not None


def _has_given_name(text: str) -> bool:
    words = WORD.findall(_name(text))
    return any(is_given_name(word) or (is_initial(word) and word.isupper()) for word in words)


def _is_like_name(text: str) -> bool:
    words = WORD.findall(_name(text))
    return len(words) <= _MOST_WORDS and (_has_given_name(text) or any(map(is_surname, words)))
