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
_GAP = r"[\s,]*"
_MONTH = rf"(?P<month_name>{'|'.join(MONTHS)}){_END}\.?"
_ORDINAL = rf"(?P<day>\d\d?)(?!\d)(?:\s*-?(?:го|ого|е|st|nd|rd|th){_END})?"
_YEAR_WORD = rf"(?:\s*(?:года?|г){_END}\.?)?"
_YEAR = rf"(?:[\s,.\-/]*(?P<year>\d{{4}}|(?<=[.\-/])\d\d(?![:.]\d))(?!\d){_YEAR_WORD})?"
_WEEKDAY = (
    r"(?P<week_on>(?:через\s+неделю|на\s+следующей\s+неделе|next\s+week),?\s+)?"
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
DAY_SPAN = re.compile(rf"\d\s*[-–—]\s*\d\d?\s*(?:{'|'.join(MONTHS)}){_END}", re.IGNORECASE)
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
    rf"(?:\s*(?P<zone>мск|msk|по\s+москве|utc|z|(?<=:\d\d:\d\d)[+-]\d\d:?\d\d|\+\d\d:?\d\d){_END})?"
)
_AT = r"(?:[-–—]\s*)?(?:начало\s+)?(?P<at>(?:в|во|с|к|at|from|@)\s*)?"
_UNTIL = r"(?:\s*(?:[-–—]|до|to)\s*\d\d?[:.]\d\d(?![\d.]))?"
TIMES = _compile(
    rf"{_AT}(?P<hour>\d\d?)"
    rf"(?:\s*[:.]\s*|[-,]|{_HOURS_WORD}\s*|\s+(?=[0-5][05](?!\S)(?!\s+лет)))"
    rf"(?P<minute>\d\d)(?:\s*мин\w*\.?)?"
    rf"(?::\d\d(?:\.\d+)?)?(?!\d){_HOURS_WORD}?{_HALF}?{_ZONE}{_UNTIL}",
    rf"{_AT}(?P<hour>\d\d?)(?![\d:]|\.\d|-\w){_HOURS_WORD}?{_HALF}{_ZONE}",
    rf"{_AT}(?P<hour>\d\d?)(?![\d:]|\.\d|-\w)(?:{_HOURS_WORD}|(?(at)|(?=\s*$))){_ZONE}",
    rf"{_AT}(?P<noon>полдень|noon){_END}",
)


def index_in(patterns: tuple[str, ...], word: str) -> int:
    return next(i for i, each in enumerate(patterns) if re.fullmatch(each, word, re.IGNORECASE))
