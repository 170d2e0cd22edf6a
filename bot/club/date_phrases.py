"""Phrases that say more than one day and time, rewritten as the plain ones that `dates` reads."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from itertools import pairwise

from bot.club import date_words as words
from bot.club.details import MOST_DAYS

_LEAP_YEAR = 2028
_MONTH = rf"(?:{'|'.join(words.MONTHS)})(?![^\W\d])\.?"
_DAY = r"\d\d?(?!\d)(?:-?(?:го|е|st|nd|rd|th)\b)?"
_YEAR = r"(?:,?\s*\d{4}(?!\d)(?:\s*(?:года?|г)\b\.?)?)?"
_DATE = (
    r"\d{4}-\d\d-\d\d|\d\d?-\d\d?-\d{4}|\d\d?\.\d\d?(?:\.(?:\d{4}|\d\d))?(?![\d:])\.?"
    rf"|{_DAY}[\s.]*{_MONTH}{_YEAR}|{_MONTH}(?<=[a-z.])\s*{_DAY}(?![:.]\d){_YEAR}"
)
_TIME = r"\d\d?(?:[:.]\d\d)?(?:\s*[ap]m)?"
_WEEKDAY = rf"(?:{'|'.join(words.WEEKDAYS)})s?\b"
_WEEKDAY_STEMS = (
    "пон|пн|mon", "вт|tue", "ср|wed", "чет|чт|thu", "пят|пт|fri", "суб|сб|sat", "вос|вс|sun",
)  # fmt: skip
_COUNTS = {"пару": 2, "два": 2, "две": 2, "три": 3, "two": 2, "three": 3}
_UNITS = {
    "полчаса|half an hour": timedelta(minutes=30),
    "полтора часа": timedelta(minutes=90),
    r"мин(?:ут[уы]?)?|min(?:ute)?s?": timedelta(minutes=1),
    r"час(?:а|ов)?|hours?": timedelta(hours=1),
    r"день|дня|дней|days?": timedelta(days=1),
    r"недел[июь]|weeks?": timedelta(weeks=1),
}


def _compile(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_PLAIN = re.compile(r"\d\d?\.\d\d?\.\d{4}(?: \d\d?:\d\d)?")
_LABEL = _compile(r"[📅📆🗓⏰⌚🕐-🕧]\ufe0f?|\b(?:дата|время|когда|date|time|when)\s*:")
_SIDE_TIME = _compile(
    r"\b(?:регистрация|сбор|запись|жеребь[её]вка|registration|check-?in|doors)(?:\s+[^\W\d]+)?"
    rf"\s*[:—–-]?\s*(?:(?:в|с|до|at|from)\s+)?\d\d?(?::\d\d|\.[0345]0|(?![\d.]|\s*{_MONTH}))"
    rf"(?:\s*[ap]m)?(?:\s*(?:[-–—]|до|to)\s*{_TIME})?"
)
_PART_OF_DAY = _compile(rf"\b(вечером|утром|дн[её]м)\s+((?:в|с)\s+{_TIME})(?![\d:])")
_UNIT = "|".join(_UNITS)
_DISTANCE = _compile(
    rf"\b(?:через|in)\s+(?:an?\s+|(?P<count>\d{{1,3}}|{'|'.join(_COUNTS)})\s*)?(?P<unit>{_UNIT})\b"
    r"(?:\s+(?:и\s+|and\s+)?(?P<minutes>\d\d?)\s*(?:мин|min)\w*)?"
)
_WEEK = _compile(r"\b(?:на\s+(?:(след\w*\.?|будущей)|этой)\s+неделе|(?:(next)|this)\s+week)\b,?")
_ONE_WEEKDAY = _compile(rf"\b(?:(?:во?|on)\s+)?(?P<name>{_WEEKDAY})")
_SPAN = _compile(
    rf"(?<![\w.:/-])(?P<from>(?:со?|from)\s+)?(?P<first>{_DATE}|{_DAY})"
    rf"(?P<mark>\s*[-–—]\s*|\s+(?:по|до|и|to|till|until|through|and)\s+)"
    rf"(?P<last>{_DATE}|{_DAY}(?![:.]\d){_YEAR})"
)
_ANY_DATE = _compile(_DATE)
_WEEKDAY_LIST = _compile(
    r"\b(?P<every>(?:кажд\w+|по|every)\s+)?(?:(?:во?|со?|on|from)\s+)?"
    rf"(?P<list>(?:{_WEEKDAY}|понедельника|вторника|среды|четверга|пятницы|субботы)"
    rf"(?:(?:\s*[,/–—-]\s*|\s+(?:и|and|по|to)\s+)(?:(?:во?|по|on|кажд\w+)\s+)?{_WEEKDAY})*)"
)
_EVERY_WEEK = _compile(r"\b(?:еженедельно|каждую\s+неделю|раз\s+в\s+неделю|every\s+week)\b,?")
_OTHER_REPEAT = _compile(
    r"\b(?:ежедневно|ежемесячно|по\s+(?:будням|выходным)|раз\s+в\s+(?:\w+\s+недели|месяц)"
    r"|кажд\w+\s+(?:день|месяц|\w+\s+недели|(?:перв|втор[аоу]|трет|последн)\w+)"
    r"|every\s+(?:day|month|other|first|second|third|last|\w+\s+weeks))\b"
)


@dataclass
class Phrases:
    text: str
    """What is left, with a plain date in place of each phrase."""
    last_day: tuple[int, int] | None = None
    """The month and day on which an event of several days ends."""
    days: int | None = None
    """How many days it lasts, if that is said by weekdays."""
    weekly: bool = False
    weekdays: list[int] = field(default_factory=list)
    """The days of a weekly event that has several."""
    aside: str = ""
    """A time other than the start, such as that of registration, with its words."""
    unclear: bool = False
    odd_span: bool = False
    odd_repeat: bool = False


def rewrite(text: str, now: datetime) -> Phrases:
    found = Phrases(text)
    if _PLAIN.fullmatch(text):
        return found
    found.aside = ", ".join(_SIDE_TIME.findall(text))
    text = _PART_OF_DAY.sub(r"\2 \1", _SIDE_TIME.sub("", _LABEL.sub(" ", text)))
    found.weekly, found.odd_repeat = (
        bool(_EVERY_WEEK.search(text)),
        bool(_OTHER_REPEAT.search(text)),
    )
    found.text = _with_plain_distance(_EVERY_WEEK.sub("", text), now)
    _take_span(found)
    _take_weekdays(found, now.date())
    found.text = " ".join(found.text.split())
    return found


def _with_plain_distance(text: str, now: datetime) -> str:
    """Turn "in two hours" or "on Saturday next week" into a date."""
    if said := _WEEK.search(text):
        ahead = timedelta(weeks=any(said.groups()))
    elif said := _DISTANCE.search(text):
        unit = [*_UNITS.values()][words.index_in(tuple(_UNITS), said["unit"])]
        count = (said["count"] or "1").lower()
        ahead = unit * (_COUNTS.get(count) or int(count))
        if unit < timedelta(days=1):
            ahead += timedelta(minutes=int(said["minutes"] or 0))
            return text.replace(said[0], f"{now + ahead:%Y-%m-%d %H:%M}", 1)
    else:
        return text
    day, rest = now.date() + ahead, text.replace(said[0], " ", 1)
    if ahead.days % 7 == 0 and (weekday := _ONE_WEEKDAY.search(rest)):
        day += timedelta(days=_weekday(weekday["name"]) - day.weekday())
        return text if _ANY_DATE.search(text) else rest.replace(weekday[0], f"{day}", 1)
    return text if said.re is _WEEK else text.replace(said[0], f"{day}", 1)


def _take_span(found: Phrases) -> None:
    """Leave the first day of "from 12 to 14 April", and note the last."""
    text = found.text
    for span in _SPAN.finditer(text):
        first, last = _fields(span["first"]), _fields(span["last"])
        english = span["first"][0].isalpha()
        if not (last[1] or english) or _ANY_DATE.search(text[: span.start()]):
            continue
        with suppress(ValueError):
            begins, ends = _ends_of_span(first, last)
            length, listed = (ends - begins).days, span["mark"].strip().lower() in ("и", "and")
            # 02.11 - 12.10 is a day and a time.
            if not 0 <= length < MOST_DAYS and re.fullmatch(r"\d\d?\.\d\d", span["last"]):
                continue
            found.odd_span = not 0 <= length < MOST_DAYS
            # In "Stage 1 - 2 November" the first number belongs to the title.
            loose = span.start() and not (span["from"] or first[1]) and " " in span["mark"]
            found.unclear = bool(length != 1 if listed else loose)
            found.last_day = None if found.unclear else (ends.month, ends.day)
            year = f" {begins.year}" if first[2] or last[2] else ""
            plain = f"{begins.day} {words.MONTHS[begins.month - 1].split('|')[-1][:3]}{year}"
            found.text = text if found.unclear else text.replace(span[0], f"{plain},", 1)
            return


def _fields(text: str) -> tuple[int, int, int]:
    """The day, month and year of a date, with 0 for what it does not say."""
    if (found := words.first_match(words.DAYS, text, 0)) is None:
        day, *year = re.findall(r"\d+", text)
        return int(day), 0, int(year[0]) if year else 0
    return int(found["day"]), words.month_of(found), words.year_of(found) or 0


def _ends_of_span(first: tuple[int, int, int], last: tuple[int, int, int]) -> tuple[date, date]:
    """Each end takes from the other what it does not say."""
    (day, month, year), (last_day, last_month, last_year) = first, last
    last_month = last_month or month
    month = month or (last_month - 1 - (day > last_day)) % 12 + 1
    over_new_year = month > last_month
    year = year or (last_year - over_new_year if last_year else _LEAP_YEAR - over_new_year)
    return date(year, month, day), date(last_year or year + over_new_year, last_month, last_day)


def _take_weekdays(found: Phrases, today: date) -> None:
    """Leave one weekday of "on Tuesdays and Thursdays" or "from Friday to Sunday"."""
    if (said := _WEEKDAY_LIST.search(found.text)) is None:
        return
    names = re.findall(rf"\b(?:{'|'.join(_WEEKDAY_STEMS)})\w*", said["list"], re.IGNORECASE)
    days = [*map(_weekday, names)]
    every = bool(said["every"] or re.search(r"days\b", said["list"], re.IGNORECASE))
    if len(days) == 1 and (said["every"] or not every):
        return
    if len(days) == 2 and not every and re.search(r"[–—-]|\s(?:по|to)\s", said["list"]):
        found.days = (days[1] - days[0]) % 7 + 1
    elif every or found.weekly:
        if len(days) == 2 and re.search(r"[–—-]|\sto\s", said["list"]):
            days = [(days[0] + n) % 7 for n in range((days[1] - days[0]) % 7 + 1)]
        found.weekly, found.weekdays = True, sorted(set(days))
        days.sort(key=lambda day: (day - today.weekday()) % 7)
    elif all((later - day) % 7 == 1 for day, later in pairwise(days)):
        found.days = len(days)
    else:
        found.unclear = True
    found.text = found.text.replace(said[0], _WEEKDAY_STEMS[days[0]][-3:], 1)


def _weekday(name: str) -> int:
    return next(n for n, stems in enumerate(_WEEKDAY_STEMS) if re.match(stems, name, re.IGNORECASE))
