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
    "понедельник|пн|mon(?:day)?",
    "вторник|вт|tue(?:s(?:day)?)?",
    "сред[ау]|ср|wed(?:nesday)?",
    "четверг|чт|thu(?:rs?(?:day)?)?",
    "пятниц[ау]|пт|fri(?:day)?",
    "суббот[ау]|сб|sat(?:urday)?",
    "воскресень[ея]|вск?|sun(?:day)?",
)
NEAR_DAYS = ("сегодня|today|tonight", "завтра|tomorrow", r"послезавтра|day\s+after\s+tomorrow")
MORNING = r"утра|a\.?m\.?"
NIGHT = "ночи"

_END = r"(?![^\W\d])"
"""No letter follows."""
_GAP = r"[\s,]*"
_MONTH = rf"(?P<month_name>{'|'.join(MONTHS)}){_END}\.?"
_ORDINAL = rf"(?P<day>\d\d?)(?!\d)(?:\s*-?(?:го|ого|е|st|nd|rd|th){_END})?"
_YEAR_WORD = rf"(?:\s*(?:года?|г){_END}\.?)?"
_YEAR = rf"(?:[\s,.\-/]*(?P<year>\d{{4}}|(?<=[.\-/])\d\d(?![:.]\d))(?!\d){_YEAR_WORD})?"
_WEEKDAY = (
    r"(?:(?:во?|on)\s+)?(?:(?P<next>next|след\w*\.?)\s*|(?:this|эт\w+|ближайш\w+)\s+)?"
    rf"\(?(?P<weekday>{'|'.join(WEEKDAYS)}){_END}\.?\)?"
)


def _compile(*patterns: str) -> list[re.Pattern[str]]:
    return [re.compile(_GAP + pattern, re.IGNORECASE) for pattern in patterns]


(WEEKDAY,) = _compile(_WEEKDAY)
DAYS = _compile(
    r"(?P<year>\d{4})\s*[-./]\s*(?P<month>\d\d?)\s*[-./]\s*(?P<day>\d\d?)(?!\d)(?:T(?=\d))?",
    r"(?P<day>\d\d?)\s*(?P<mark>[-./])\s*(?P<month>\d\d?)(?!\d)"
    r"(?:\s*[-./]\s*(?P<year>\d{4}|(?<!\s)\d\d)(?![\d:])" + _YEAR_WORD + r"|\.(?!\d))?",
    rf"(?:on\s+)?{_ORDINAL}[\s.\-/]*(?:of\s+)?{_MONTH}{_YEAR}",
    rf"(?:on\s+)?{_MONTH}\s*{_ORDINAL}(?!:){_YEAR}",
    r"(?P<day>\d\d?)\s+(?P<month>\d\d?)\s+(?P<year>\d{4})(?!\d)",
    rf"(?P<near>{'|'.join(NEAR_DAYS)}){_END}",
)

_BEGINS_TITLE = r"(?-i:[А-ЯA-Z][а-яa-z]{2,})\s+\w"
TITLE = re.compile(rf"{_GAP}{_BEGINS_TITLE}")
"""A capitalised word with more after it, which may only look like a part of the date."""
_HALF = rf"(?:\s*(?!{_BEGINS_TITLE})(?P<half>{MORNING}|{NIGHT}|дня|вечера|p\.?m\.?){_END})"
_HOURS_WORD = rf"(?:\s*(?:час(?:а|ов)?|ч|h|o'clock){_END}\.?)"
_ZONE = (
    rf"(?:\s*(?P<zone>мск|msk|по\s+москве|utc|z|(?<=:\d\d:\d\d)[+-]\d\d:?\d\d|\+\d\d:?\d\d){_END})?"
)
_AT = r"(?:[-–—]\s*)?(?:начало\s+)?(?P<at>(?:в|во|с|к|at|from|@)\s*)?"
_UNTIL = r"(?:\s*(?:[-–—]|до|to)\s*\d\d?[:.]\d\d(?![\d.]))?"
TIMES = _compile(
    rf"{_AT}(?P<hour>\d\d?)(?:\s*:\s*|\s*\.\s*|-|\s*[чh]\s*|\s+(?=\d\d\s*$))(?P<minute>\d\d)"
    rf"(?::\d\d(?:\.\d+)?)?(?!\d){_HOURS_WORD}?{_HALF}?{_ZONE}{_UNTIL}",
    rf"{_AT}(?P<hour>\d\d?)(?![\d:]|\.\d|-\w){_HOURS_WORD}?{_HALF}{_ZONE}",
    rf"{_AT}(?P<hour>\d\d?)(?![\d:]|\.\d|-\w)(?:{_HOURS_WORD}|(?(at)|(?=\s*$))){_ZONE}",
    rf"{_AT}(?P<noon>полдень|noon){_END}",
)


def index_in(patterns: tuple[str, ...], word: str) -> int:
    return next(i for i, each in enumerate(patterns) if re.fullmatch(each, word, re.IGNORECASE))
