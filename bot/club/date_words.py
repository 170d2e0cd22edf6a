"""The patterns of days and times, as they are typed in Russian and English."""

import re

MONTHS = (
    "янв(?:ар[ья])?|jan(?:uary)?",
    "фев(?:р(?:ал[ья])?)?|feb(?:ruary)?",
    "мар(?:та?)?|mar(?:ch)?",
    "апр(?:ел[ья])?|apr(?:il)?",
    "ма[йя]|may",
    "июн[ья]?|june?",
    "июл[ья]?|july?",
    "авг(?:уста?)?|aug(?:ust)?",
    "сен(?:т(?:ябр[ья])?)?|sep(?:t(?:ember)?)?",
    "окт(?:ябр[ья])?|oct(?:ober)?",
    "ноя(?:б(?:р[ья])?)?|nov(?:ember)?",
    "дек(?:абр[ья])?|dec(?:ember)?",
)
WEEKDAYS = (
    "понедельник(?:ам)?|пон|пн|mon(?:day)?",
    "вторник(?:ам)?|втор?|вт|tue(?:s(?:day)?)?",
    "сред(?:[ау]|ам)|ср|wed(?:nesday)?",
    "четверг(?:ам)?|чт|thu(?:rs?(?:day)?)?",
    "пятниц(?:[ау]|ам)|пятн|пт|fri(?:day)?",
    "суббот(?:[ау]|ам)|субб?|сб|sat(?:urday)?",
    "воскресень(?:[ея]|ям)|воскр|вск?|sun(?:day)?",
)
NEAR_DAYS = ("сегодня|today|tonight", "завтра|tomorrow", r"после\s*-?завтра|day\s+after\s+tomorrow")
MORNING = r"утр(?:а|ом)|a\.?m\.?"
NIGHT = "ночи"

_END = r"(?![^\W\d])"
"""Matches where no letter follows."""
_GAP = r"[\s,|•·\u2300-\u23ff\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]{0,30}"
"""What may stand between the parts of a date: spaces, commas and an announcement's signs."""
_MONTH = rf"(?P<month_name>{'|'.join(MONTHS)}){_END}\.?"
_ORDINAL = rf"(?P<day>\d\d?)(?!\d)(?:\s*-?(?:го|ого|е|st|nd|rd|th){_END})?"
_YEAR_WORD = rf"(?:\s*(?:года?|г){_END}\.?)?"
_YEAR = rf"(?:[\s,.\-/]*(?P<year>\d{{4}}|(?<=[.\-/])\d\d(?![:.]\d))(?!\d){_YEAR_WORD})?"
_WEEKDAY = (
    r"(?:(?P<every>кажд\w+|по|every)\s+|(?:во?|on)\s+)?(?:(?P<next>next|след\w*\.?)\s*|(?:this|эт\w+|ближайш\w+)\s+)?"
    rf"\(?(?P<weekday>{'|'.join(WEEKDAYS)}){_END}\.?\)?"
)


def _compile(*patterns: str) -> list[re.Pattern[str]]:
    return [re.compile(_GAP + pattern, re.IGNORECASE) for pattern in patterns]


_PART_OF_DAY = r"утр(?:а|ом)|вечер(?:а|ом)|дн[её]м|ночью|morning|evening"
LEFT_BEFORE = re.compile(
    rf"(?:\d\s+(?:и|and)|\d-?го|\d[.:]\d\d|через|после|недел\w+|{_PART_OF_DAY})$", re.IGNORECASE
)
LEFT_AFTER = re.compile(rf"\d\d(?![\d-]|\s+лет)|\d\d?[.:]\d\d|{_PART_OF_DAY}", re.IGNORECASE)
"""Words beside a date that may have been meant as a part of it."""
(WEEKDAY,) = _compile(_WEEKDAY)
DAYS = _compile(
    r"(?P<year>\d{4})\s*[-./]\s*(?P<month>\d\d?)\s*[-./]\s*(?P<day>\d\d?)(?!\d)(?:T(?=\d))?",
    r"(?P<day>\d\d?)\s*(?P<mark>[-./])\s*(?P<month>\d\d?)(?!\d)"
    r"(?:\s*[-./]\s*(?P<year>\d{4}|(?<!\s)\d\d)(?![\d:])" + _YEAR_WORD + r"|\.(?!\d))?",
    rf"(?:on\s+)?{_ORDINAL}[\s.\-/]*(?:of\s+)?{_MONTH}{_YEAR}",
    rf"(?:on\s+)?{_MONTH}(?<=[a-z.])\s*{_ORDINAL}(?![:.]\d){_YEAR}",
    r"(?P<day>\d\d?)\s+(?P<month>\d\d?)\s+(?P<year>\d{4})(?!\d)",
    rf"(?P<near>{'|'.join(NEAR_DAYS)}){_END}",
)

_BEGINS_TITLE = r"(?-i:[А-ЯA-Z][а-яa-z]{2,})\s+\w"
TITLE = re.compile(rf"{_GAP}{_BEGINS_TITLE}")
"""A capitalised word with more after it, which may only look like a part of the date."""
_LATER = r"дня|дн[её]м|вечер(?:а|ом)|p\.?m\.?"
_HALF = rf"(?:\s*(?!{_BEGINS_TITLE})(?P<half>{MORNING}|{NIGHT}|{_LATER}){_END})"
_HOURS_WORD = rf"(?:\s*(?:час(?:а|ов)?|ч|h|o'clock){_END}\.?)"
_ZONE = (
    r"(?:\s*\(?(?P<zone>(?:мск|msk|utc|gmt)(?:\s?[+−-]\s?\d\d?(?::?[034][05])?(?![\d:]))?"
    r"|по\s+(?:москве|мск)|z|(?<=:\d\d:\d\d)[+-]\d\d:?\d\d|\+\d\d:?\d\d)"
    rf"{_END}\)?)?"
)
_AT = r"(?:[-–—]\s*)?(?:(?:начало|старт|starts?)\s*[:—–-]?\s*)?(?P<at>(?:в|во|с|к|at|from|@)\s*)?"
_UNTIL = (
    r"(?:\s*(?:[-–—](?=\s*\d\d?(?:[:.]\d|\s*[ap]\.?m))|до|to|till|until)\s*"
    rf"(?P<end_hour>\d\d?)(?:[:.]\d\d)?(?![\d.]|\s*(?:очк|пораж|побед|лет|point|loss))"
    rf"{_HOURS_WORD}?"
    rf"{_HALF.replace('<half>', '<end_half>')}?{_ZONE.replace('<zone>', '<end_zone>')})?"
)
TIMES = _compile(
    rf"{_AT}(?P<hour>\d\d?)"
    rf"(?:\s*[:.]\s*|(?P<dash>[-–—])|,|{_HOURS_WORD}\s*|\s+(?=[0-5][05](?!\S)(?!\s+лет)))"
    rf"(?P<minute>\d\d)(?:\s*мин\w*\.?)?"
    rf"(?::\d\d(?:\.\d+)?)?(?!\d){_HOURS_WORD}?{_HALF}?{_ZONE}{_UNTIL}",
    rf"{_AT}(?P<hour>\d\d?)(?![\d:]|\.\d|-\w){_HOURS_WORD}?{_HALF}{_ZONE}{_UNTIL}",
    rf"{_AT}(?P<hour>\d\d?)(?![\d:]|\.\d|-\w)(?:{_HOURS_WORD}|(?(at)|(?=\s*$))){_ZONE}{_UNTIL}",
    rf"{_AT}(?P<hour>\d\d?)(?=\s*[-–—]\s*\d\s*[ap]\.?m){_UNTIL}",
    rf"{_AT}(?P<noon>полдень|noon){_END}",
)


def index_in(patterns: tuple[str, ...], word: str) -> int:
    return next(i for i, each in enumerate(patterns) if re.fullmatch(each, word, re.IGNORECASE))


def first_match(patterns: list[re.Pattern[str]], text: str, at: int) -> re.Match[str] | None:
    return next(filter(None, (pattern.match(text, at) for pattern in patterns)), None)


def month_of(day: re.Match[str]) -> int:
    name = day.groupdict().get("month_name")
    return index_in(MONTHS, name) + 1 if name else int(day["month"])


def year_of(day: re.Match[str]) -> int | None:
    year = day.groupdict().get("year")
    return int(year) + (2000 if len(year) == 2 else 0) if year else None
