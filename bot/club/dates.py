"""Reads a start as people type it. What is past, impossible or ambiguous is never guessed at."""

import re
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from enum import Enum, auto
from itertools import product
from zoneinfo import ZoneInfo

from bot.club import date_words as words
from bot.club.date_phrases import rewrite
from bot.club.details import MOST_DAYS
from bot.locales import Translator

YEARS_AHEAD = 5

_LATELY = timedelta(days=30)
"""A day typed with no year that passed within this time is likelier a mistake than next year's."""
_LONGEST = 400
_MARKS = " ,;:—–-"


class DateProblem(Enum):
    UNREADABLE = auto()
    IMPOSSIBLE = auto()
    PAST = auto()
    TOO_FAR = auto()
    AMBIGUOUS = auto()
    WRONG_WEEKDAY = auto()
    NO_DAY = auto()
    NO_TIME = auto()
    ODD_SPAN = auto()
    ODD_REPEAT = auto()


@dataclass
class Reading:
    starts: list[datetime] = field(default_factory=list)
    """The start that was meant or, if there is doubt, every start that may have been."""
    doubt: DateProblem | None = None
    rest: str = ""
    """The words around the date."""
    midnights: bool = False
    """True if no time was given, so that `starts` are whole days."""
    weekly: bool = False
    weekdays: list[int] = field(default_factory=list)
    """The days of a weekly event that has several, with Monday as 0."""
    days: int | None = None
    """How many days the event lasts, if that is said."""
    aside: str = ""
    """Another time with its words, such as "registration at 18:30"."""
    day: date | None = None
    """The written day, even if it is past."""
    yearless: bool = False


@dataclass
class _Parts:
    weekday: re.Match[str] | None = None
    day: re.Match[str] | None = None
    time: re.Match[str] | None = None
    start: int = 0
    end: int = 0


def read_start(
    text: str, now: datetime, zone: ZoneInfo, *, typed: bool = True, year: int | None = None
) -> Reading:
    """Find a date and time in a text, among other words.

    A bare 7:00 is morning in a file, but doubtful when typed. A day with no year is in `year` or,
    with none given, is the next such day.
    """
    now = now.astimezone(zone)
    phrases = rewrite(" ".join(text.split()), now)
    reading = _read_plain(phrases.text, now, zone, typed, year)
    reading.weekly, reading.weekdays = reading.weekly or phrases.weekly, phrases.weekdays
    reading.days, reading.aside = phrases.days, phrases.aside
    if phrases.last_day and reading.day:
        ends = (_day_or_none(reading.day.year + n, *phrases.last_day) for n in (0, 1))
        last = next((each for each in ends if each and each >= reading.day), reading.day)
        reading.days = (last - reading.day).days + 1
    if phrases.odd_span or (reading.days or 1) > MOST_DAYS:
        reading.doubt, reading.starts, reading.days = DateProblem.ODD_SPAN, [], None
    elif phrases.odd_repeat:
        reading.doubt, reading.weekly = DateProblem.ODD_REPEAT, False
    elif phrases.unclear and reading.starts:
        reading.doubt = DateProblem.AMBIGUOUS
    return reading


def _read_plain(text: str, now: datetime, zone: ZoneInfo, typed: bool, year: int | None) -> Reading:
    starts = [0, *(space.end() for space in re.finditer(" ", text[:_LONGEST]))]
    found = [each for start in starts if (each := _scan(text, start)).end > start]
    whole = [parts for parts in found if parts.time and (parts.day or parts.weekday)]
    at_an_end = [parts for parts in found if parts.start == 0 or parts.end == len(text)]
    dated = [parts for parts in found if parts.day and parts.day.groupdict().get("mark") != "/"]
    candidates = whole + [p for p in at_an_end if not p.time] + dated + at_an_end
    if (parts := next(iter(candidates), None)) is None:
        return Reading(doubt=DateProblem.UNREADABLE, rest=text)
    before, after = text[: parts.start].strip(_MARKS), text[parts.end :].strip(_MARKS + ".")
    later = [each for each in at_an_end if each.start > parts.end and each.time]
    if later and not parts.time:
        parts.time, after = later[0].time, text[parts.end : later[0].start].strip(_MARKS)
    elif not parts.time and (first := found[0]).time and first.start == 0 < first.end < parts.start:
        parts.time, before = first.time, text[first.end : parts.start].strip(_MARKS)
    reading = _read(parts, now, typed, f"{before} {after}".strip(), year)
    if reading.starts and (words.LEFT_BEFORE.search(before) or words.LEFT_AFTER.match(after)):
        # An afternoon hour cannot be changed by a word such as "evening".
        settled = parts.time and not before and after[0].isalpha() and _hour(reading, zone) > 12
        reading.doubt = reading.doubt or (None if settled else DateProblem.AMBIGUOUS)
    reading.weekly = bool(parts.weekday and parts.weekday["every"])
    return reading


def _hour(reading: Reading, zone: ZoneInfo) -> int:
    return reading.starts[0].astimezone(zone).hour


def _scan(text: str, at: int) -> _Parts:
    """Read a weekday, a day and a time, each at most once and in any order."""
    parts = _Parts(start=at, end=at)
    while not (parts.day and parts.time and words.TITLE.match(text, parts.end)):
        day = None if parts.day else words.first_match(words.DAYS, text, parts.end)
        clock = None if parts.time else words.first_match(words.TIMES, text, parts.end)
        if day and parts.weekday and parts.time and day.groupdict().get("mark") == "/":
            break  # "1/8 final"
        if day and clock and _rather_a_time(day, clock):
            day = None
        if not parts.weekday and (found := words.WEEKDAY.match(text, parts.end)):
            parts.weekday = found
        elif found := day:
            parts.day = found
        elif found := clock:
            parts.time = found
        else:
            break
        parts.end = found.end()
    return parts


def _rather_a_time(day: re.Match[str], clock: re.Match[str]) -> bool:
    """Whether something like 18.30, which has the shape of a date too, is a time."""
    fields = day.groupdict()
    if not fields.get("mark") or fields["year"]:
        return False
    time_follows = words.first_match(words.TIMES, day.string, day.end())
    day_follows = words.first_match(words.DAYS, day.string, clock.end())
    if not 1 <= int(day["month"]) <= 12:
        return bool(day_follows or not time_follows)
    # After a weekday it is read as a date, and if they disagree the organiser is asked.
    return bool(day_follows and not time_follows)


def _read(parts: _Parts, now: datetime, typed: bool, rest: str, year: int | None) -> Reading:
    written = parts.day.groupdict() if parts.day else {}
    tonight = (written.get("near") or "").lower() == "tonight"
    try:
        days, doubt = _days(parts, now.date(), year)
        times = _times(parts.time, typed, tonight) if parts.time else [timedelta(0)]
        zone = _zone(parts.time, now)
        starts = [each for pair in product(days, times) for each in _moments(*pair, zone)]
    except (ValueError, OverflowError):
        return Reading([], DateProblem.IMPOSSIBLE, rest)
    reading = Reading(rest=rest, day=days[0] if written else None)
    reading.yearless = bool(written.get("day")) and not written.get("year")
    earliest = now if parts.time else now.replace(hour=0, minute=0) - timedelta(minutes=1)
    future = sorted({start for start in starts if start > earliest})
    if not future:
        return replace(reading, doubt=DateProblem.PAST)
    if future[0].year > now.year + YEARS_AHEAD:
        return replace(reading, doubt=DateProblem.TOO_FAR)
    # That one reading of a written date or hour is past does not make the other certain.
    if len(future) > 1 or len(times) > 1 or (parts.day and len(days) > 1):
        doubt = doubt or DateProblem.AMBIGUOUS
    if not parts.time:
        doubt = doubt or DateProblem.NO_TIME
    return replace(reading, starts=future, doubt=doubt, midnights=not parts.time)


def _days(parts: _Parts, today: date, year: int | None) -> tuple[list[date], DateProblem | None]:
    weekday = words.index_in(words.WEEKDAYS, parts.weekday["weekday"]) if parts.weekday else None
    if parts.day:
        days, doubt = _written_days(parts.day, today, year)
        agreeing = [day for day in days if weekday in (None, day.weekday())]
        return (agreeing, doubt) if agreeing else (days, DateProblem.WRONG_WEEKDAY)
    if parts.weekday is None or weekday is None:
        return [today, today + timedelta(days=1)], DateProblem.NO_DAY
    nearest = today + timedelta(days=(weekday - today.weekday()) % 7)
    week_later = nearest + timedelta(weeks=1)
    if parts.weekday["next"] and nearest == today:
        return [week_later], None
    this_week = weekday >= today.weekday()
    two_ways = nearest == today or (parts.weekday["next"] and this_week)
    return [nearest, week_later] if two_ways else [nearest], None


def _written_days(
    found: re.Match[str], today: date, year: int | None
) -> tuple[list[date], DateProblem | None]:
    fields = found.groupdict()
    if near := fields.get("near"):
        return [today + timedelta(days=words.index_in(words.NEAR_DAYS, near))], None
    month, day, year = words.month_of(found), int(fields["day"]), words.year_of(found) or year
    orders = {(month, day), (day, month)} if fields.get("mark") == "/" else {(month, day)}
    years = [year] if year else [today.year - 1, today.year, today.year + 1]
    days, doubt = [], None
    for order in orders:
        real = [each for year_ in years if (each := _day_or_none(year_, *order))]
        coming = [each for each in real if each >= today]
        if not year and any(today - _LATELY <= each < today for each in real):
            doubt = DateProblem.PAST
        days += coming[:1] or real[-1:]
    if not days:
        raise ValueError("no such moment")
    return days, doubt


def _day_or_none(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def _times(found: re.Match[str], typed: bool, tonight: bool) -> list[timedelta]:
    """The times of day that the words may mean, counted from midnight."""
    fields = found.groupdict()
    if fields.get("noon"):
        return [timedelta(hours=12)]
    hour, minute, half = int(found["hour"]), int(fields.get("minute") or 0), fields.get("half")
    if hour > 23 or minute > 59:
        raise ValueError("no such moment")
    if not half and tonight:
        half = "pm" if hour % 12 >= 5 else words.NIGHT
    elif not half and (end_half := fields.get("end_half")) and hour <= 12:
        # "8:00-10:00 pm" begins in the evening, and "11:00-1:00 pm" in the morning.
        ends_late = not re.fullmatch(f"{words.MORNING}|{words.NIGHT}", end_half, re.IGNORECASE)
        half = "pm" if ends_late == (hour % 12 < int(fields["end_hour"]) % 12) else "am"
    if half and re.fullmatch(words.NIGHT, half, re.IGNORECASE):
        # "Saturday at 1 at night" may be either of two nights.
        hours = [hour % 12 + 12] if 9 <= hour % 12 <= 11 else [hour % 12, hour % 12 + 24]
    elif half and re.fullmatch(words.MORNING, half, re.IGNORECASE):
        if hour > 12:
            raise ValueError("no such moment")
        hours = [hour if half.lower().startswith("утр") else hour % 12]
    elif half:
        hours = [hour % 12 + 12]
    else:
        latest = 7 if fields.get("minute") else 11
        unsure = typed and 1 <= hour <= latest and not found["hour"].startswith("0")
        hours = [hour, hour + 12] if unsure else [hour]
    # 18-20 is twenty past six, or from six to eight.
    minutes = [0, minute] if fields.get("dash") and hour < minute <= 24 else [minute]
    return [timedelta(hours=h, minutes=m) for h, m in product(hours, minutes)]


def _zone(found: re.Match[str] | None, now: datetime) -> tzinfo | None:
    fields = found.groupdict() if found else {}
    if not (name := (fields.get("zone") or fields.get("end_zone") or "").lower()):
        return now.tzinfo
    ahead = timedelta(hours=3 if re.search("мск|msk|москве", name) else 0)
    if offset := re.search(r"([+−-])\s?(\d\d??):?(\d\d)?$", name):
        sign = 1 if offset[1] == "+" else -1
        ahead += sign * timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
    return timezone(ahead)


def _moments(day: date, since_midnight: timedelta, zone: tzinfo | None) -> set[datetime]:
    """The moments at which the clock shows that time: two when the clocks go back."""
    local = datetime.combine(day, time(), zone) + since_midnight
    if local.astimezone(UTC).astimezone(zone).time() != local.time():
        raise ValueError("no such moment")
    return {local.replace(fold=fold).astimezone(UTC) for fold in (0, 1)}


def date_problem_text(tr: Translator, doubt: DateProblem) -> str:
    return {
        DateProblem.UNREADABLE: tr("I cannot read a date there."),
        DateProblem.IMPOSSIBLE: tr("There is no such date or time."),
        DateProblem.PAST: tr("That date has already passed."),
        DateProblem.TOO_FAR: tr("That is more than {years} years ahead.", years=YEARS_AHEAD),
        DateProblem.AMBIGUOUS: tr("That can be read in more than one way."),
        DateProblem.WRONG_WEEKDAY: tr("That date falls on another day of the week."),
        DateProblem.NO_DAY: tr("The day is missing."),
        DateProblem.NO_TIME: tr("The time is missing."),
        DateProblem.ODD_SPAN: tr("An event ends within {n} days after it begins.", n=MOST_DAYS),
        DateProblem.ODD_REPEAT: tr("I can repeat an event only every week."),
    }[doubt]
