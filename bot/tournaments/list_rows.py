"""Finding the name in one row of a list of entrants, among a town, a rating and remarks."""

import re
import unicodedata
from itertools import takewhile
from typing import NamedTuple

from bot.text import folded
from bot.tournaments.name_words import (
    WORD,
    is_given_name,
    is_initial,
    is_patronymic,
    is_surname,
    is_town,
)
from bot.users.names import legible

_DETAIL = re.compile(
    r"(?<!\S)@\w+|\+?[0-9][0-9 ()-]{8,}[0-9]"
    r"|[0-9]{1,2}[./][0-9]{1,2}[./][0-9]{2,4}(?:\s*г\.?\s?р\b\.?)?"
    r"|(?<!\w)(?:(?:рейтинг|rating|elo)\W{0,2})?(?:[0-9]{4}|[5-9][0-9]{2})(?:[.,][0-9]+)?(?![0-9])"
    r"(?:\s*(?:г\.?\s?р\b\.?|руб\w*\.?|р\b\.?|₽))?"
    r"|\b(?:кмс|мсмк|змс|гроссмейстер|б/р|новичок)\b\.?|\b\w{3,20}(?:ая обл(?:асть)?|ий край)\b\.?"
    r"|\b(?-i:МС|ГМ)\b"
    r"|\b(?:не\s)?(?:оплат\w*|оплачено|paid)\b"
    r"|\b(?:[1-3]|I{1,3})\W?(?:й\s)?(?:разряд|р\.)|\b[0-9]{1,2}\s(?:лет|года?)\b"
    r"|(?<![^\s(])(?:(?-i:г\.)\s*|(?-i:из|from)\s+)[^\s)]+",
    re.IGNORECASE,
)
"""What is dropped without a question."""
_DOUBT = re.compile(
    r"\+\s?[1-9](?![0-9])|[❌🚫⛔✖❓?~]|\[[0-9. ,]{0,12}[0-9]{1,2}:[0-9]{2}\]"
    r"|\b(?:братья|с[её]стры|семья|буду|будем|приду|смогу)\b",
    re.IGNORECASE,
)
"""Others who are not named, a sign that this one may not come, or a message copied from a chat."""
_CELL_BREAK = re.compile(r"\s*[\t|]\s*|\s{2,}")
_PIECE_BREAK = re.compile(
    r"(?P<and>[,;]|(?<=[\s(])(?:и|and|\+)\s)|\s-\s|(?<!<)/|[–—:\[\]]|\((?![0-9]{1,2}\)$)|(?<![0-9])\)"
)
_PARTICLES = {"оглы", "кызы", "угли", "уулу", "улы", "ибн", "де", "ван", "фон", "de", "van", "von"}


class _Piece(NamedTuple):
    """What follows the name."""

    text: str
    listed: bool
    """It comes after a comma or «и», as a second name would."""


class Reading(NamedTuple):
    names: list[list[str]]
    """The names that the row may hold, the likeliest first."""
    sure: bool


def read_row(row: str) -> Reading:
    row = row.replace(";", "\t") if row.startswith(";") else row  # what is left of «1;Сомов;Пётр»
    cells = [each for cell in _CELL_BREAK.split(row.strip()) if (each := _pieces(cell))]
    if not cells:
        return Reading([], sure=False)
    at = max(range(len(cells)), key=lambda n: _likeness(cells[n][0].text))
    at -= at > 0 and _word_count(cells[at][0].text) == _word_count(cells[at - 1][0].text) == 1
    name, *rest = (piece for cell in cells[at:] for piece in cell)
    readings = _read_name(name.text)
    if _word_count(name.text) == 1 and len(cells[at]) == 1 and rest:  # its parts are in cells
        count = 1 + any(is_patronymic(each.text) for each in rest[1:2])
        whole = " ".join(each.text for each in (name, *rest[:count]))
        plain = "\t" not in row or is_like_name(rest[0].text) or bool(rest[1:])
        readings, rest = _read_name(whole) + [[name.text]] * (not plain), rest[count:]
        if "\t" in row and _are_of_one_kind(whole.split()):
            readings.insert(0, whole.split())
    if is_town(name.text) and not (rest or is_like_name(name.text)):
        return Reading(readings, sure=False)
    if people := [each.text for each in rest if _is_person(each, readings[0][0])]:
        one_name = [[f"{name.text} {people[0]}"]] * (_word_count(f"{name.text} {people[0]}") < 3)
        return Reading([readings[0] + people, *one_name, readings[0]], sure=False)
    remarks = [each.text for each in rest if _small_words(each.text)]
    readings += [[f"{readings[0][0]} ({each})"] for each in remarks[:1] if _word_count(each) == 1]
    return Reading(
        readings, len(readings) == 1 and not (remarks or _DOUBT.search(without_details(row)))
    )


def without_details(text: str) -> str:
    return _DETAIL.sub(" ", text)


def is_like_name(text: str) -> bool:
    return _has_given_name(text) or any(map(is_surname, WORD.findall(text)))


def _pieces(cell: str) -> list[_Piece]:
    text = _DOUBT.sub(" ", without_details(cell)).strip()
    pieces, start, listed, bracket = [], 0, False, f"{text}(".index("(")
    for found in [*_PIECE_BREAK.finditer(text), None]:
        piece = text[start : found.start() if found else None]
        if WORD.search(piece) and (piece := _bare(piece)):
            pieces.append(_Piece(piece, listed))
        if found:
            start, listed = found.end(), bool(found["and"]) and found.start() < bracket
    return pieces


def _bare(text: str) -> str:
    """The text without emoji, and without signs around it."""
    kept = (
        sign
        for sign in text
        if unicodedata.category(sign) not in ("So", "Sk") and sign not in "\ufe0f\u200d\u20e3"
    )
    bare = legible("".join(kept)).lstrip(".").strip(" +-!*")
    return bare.removesuffix(".") if re.search(r"\w{3}\.$", bare) else bare


def _read_name(text: str) -> list[list[str]]:
    """A name runs into a remark at its first small letter. With three words and no patronymic it
    may hold a town, or other people."""
    words = text.split()
    if len(words) > 2 and is_town(words[-1]) and not is_like_name(words[-1]):
        return _read_name(" ".join(words[:-1]))
    if text[0].isupper() and (small := _small_words(text)):
        before = [*takewhile(lambda word: small[0] not in word.strip(".,!").split("-"), words)]
        if 0 < len(before) < len(words) and not is_given_name(small[0]):
            return [[" ".join(before)], [text]]
    main = [w for w in WORD.findall(text) if len(w) > 1 and folded(w) not in _PARTICLES]
    if len(main) - any(map(is_patronymic, main[1:])) < 3 or _PARTICLES & set(words):
        return [[text]]
    in_twos = [" ".join(words[n : n + 2]) for n in range(0, len(words), 2)]
    first = " ".join(words[: 2 + any(map(is_patronymic, words[1:3]))])
    return (
        [words, [text]]
        if _are_of_one_kind(main)
        else [[first], [text], *[in_twos] * (len(main) > 3)]
    )


def _are_of_one_kind(words: list[str]) -> bool:
    """Whether all are given names or all surnames, and so of several people."""
    given = [*map(is_given_name, words)]
    return all(given) or (not any(given) and all(map(is_surname, words)))


def _is_person(piece: _Piece, name: str) -> bool:
    """Whether what follows a name may be another person."""
    if is_town(piece.text) or (_small_words(piece.text) and not piece.listed):
        return False
    if _has_given_name(piece.text) or (
        _word_count(piece.text) > 1 and not _small_words(piece.text)
    ):
        return True
    if _word_count(name) == 1:
        return is_like_name(piece.text) or (piece.listed and not _small_words(piece.text))
    return piece.listed and is_like_name(piece.text)


def _likeness(text: str) -> tuple[bool, bool]:
    """How sure it is that a cell holds the name."""
    return _word_count(text) > 1 and is_like_name(text), _has_given_name(text) and not is_town(text)


def _has_given_name(text: str) -> bool:
    words = WORD.findall(text)
    return any(is_given_name(word) or (is_initial(word) and word.isupper()) for word in words)


def _small_words(text: str) -> list[str]:
    words = WORD.findall(re.sub(r"[0-9]-?[^\W\d]+", "", text))  # «2-й» is no remark
    return [word for word in words if word.islower() and word not in _PARTICLES]


def _word_count(text: str) -> int:
    return len(WORD.findall(text))
