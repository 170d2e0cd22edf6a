"""One row of a table as an entry of the schedule."""

import re
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import TypeAlias
from zoneinfo import ZoneInfo

from bot.club.dates import DateProblem, Reading, date_problem_text, read_start
from bot.club.details import (
    MOST_DAYS,
    MOST_ENTRANTS,
    Details,
    EventKind,
    game_named,
    kind_named,
    may_be_no_tournament,
)
from bot.club.files.entries import Entry, split_cancelled
from bot.club.files.years import ANY_YEAR, WrittenDay
from bot.games import games_named
from bot.locales import Translator
from bot.text import shortened

Cells: TypeAlias = dict[str | None, str]

_NOTHING = re.compile(r"[-–—]*|n/?a|#n/a|#н/д|#[\w/]+[!?]|null|none|nan", re.IGNORECASE)
_DASH = re.compile(r"[-–—]+")
_NO_LIMIT = re.compile(r"без огранич\w*\.?|не огранич\w*|нет|unlimited|no limit", re.IGNORECASE)
_ANY_GAME = re.compile(r"люб\w+|все|нарды|any|all", re.IGNORECASE)
_ALL_DAY = re.compile(r"(?:весь|целый) день|all day", re.IGNORECASE)
_YES = re.compile(r"true|истина|да|yes|вкл|on|1|x|\+", re.IGNORECASE)
_CANCELLED = re.compile(r"отмен|cancel", re.IGNORECASE)
_ZERO_TIME = re.compile(r"[ T]0?0:00(:00)?$")
_SMALL_HOURS = re.compile(
    r"(?<![\d:])(?:(?:0[0-5]|0):\d\d(?::\d\d)?(?!\s*pm)|(?:12|[1-5]):[\d:]+\s*am)", re.I
)


class BadRow(Exception):
    """The row is left out. The message gives the reason in the organiser's language."""


class Past(Exception):
    """The row's event is over."""


@dataclass
class RowReader:
    tr: Translator
    now: datetime
    zone: ZoneInfo
    kind: EventKind | None
    """What the heading of the titles calls them, if it says."""
    _readings: dict[tuple[str, int | None], Reading] = field(default_factory=dict)

    def written_day(self, cells: Cells) -> WrittenDay | None:
        reading = self._read(_when(cells), ANY_YEAR)
        return WrittenDay(reading.day, reading.yearless) if reading.day else None

    def entry(self, cells: Cells, year: int | None) -> Entry:
        """Read a row. `year` is that of its date, if the table tells it."""
        tr, reading = self.tr, self._start(cells, year)
        title, cancelled = split_cancelled(_cell(cells, "title"))
        if not title:
            raise BadRow(tr("The title is missing."))
        if _YES.fullmatch(_cell(cells, "private")):
            raise _bad(title, tr("It is marked as private."))
        game, uid = _cell(cells, "game"), _cell(cells, "uid")
        if game and not games_named(game) and not _ANY_GAME.fullmatch(game):
            raise _bad(game, tr("The game is long, short or sprint."))
        stated = kind_named(_cell(cells, "kind"))
        kind = stated or kind_named(title) or (None if may_be_no_tournament(title) else self.kind)
        details = Details(
            title=title,
            start=reading.starts[0],
            all_day=reading.midnights,
            game=game_named(game or title),
            venue=_cell(cells, "venue"),
            fee=_cell(cells, "fee"),
            places=self._places(_cell(cells, "places")),
            kind=kind or EventKind.TOURNAMENT,
            note=cells["note"] if _cell(cells, "note") else reading.aside,
            days=reading.days or self._days(cells, reading.starts[0].astimezone(self.zone).date()),
        )
        said = (name for name in ("game", "venue", "fee", "places", "note") if cells.get(name))
        return Entry(
            details=details,
            uid=f"row/{uid}" if uid else "",
            cancelled=cancelled or bool(_CANCELLED.match(_cell(cells, "status"))),
            cleared=[n for n in said if _cell(cells, n) or _DASH.fullmatch(cells[n])]
            + ["days"] * bool(reading.days or _cell(cells, "end")),
            timeless=reading.midnights and not _is_all_day(cells),
            game_guessed=not game,
            kind_stated=stated is not None,
            kind_known=kind is not None,
        )

    def _start(self, cells: Cells, year: int | None) -> Reading:
        tr, day, clock, when = self.tr, _cell(cells, "date"), _clock(cells), _when(cells)
        if not (reading := self._read(when, ANY_YEAR)).day or reading.yearless:
            reading = self._read(when, year)
        if not (day or reading.day):
            if _cell(cells, "weekday"):
                raise BadRow(tr("A row is one date. To have it repeat, use /event."))
            raise BadRow(date_problem_text(tr, DateProblem.NO_DAY))
        if not re.search(r"\d", day or clock):
            raise _bad(day, date_problem_text(tr, DateProblem.UNREADABLE))
        if reading.doubt is DateProblem.PAST and not (reading.starts or reading.rest):
            raise Past
        if clock and reading.rest and self._read(day, year).midnights:
            raise _bad(clock, tr("Write the time like 18:30."))
        if reading.yearless and year is None and not reading.rest:
            raise _bad(day, tr("I cannot tell its year. Write the year in at least one date."))
        if reading.weekly:
            raise _bad(when, tr("A row is one date. To have it repeat, use /event."))
        if reading.rest or reading.doubt not in (None, DateProblem.NO_TIME):
            doubt = DateProblem.UNREADABLE if reading.rest else reading.doubt
            cause = date_problem_text(tr, doubt or DateProblem.UNREADABLE)
            raise _bad(when, f"{cause} " + tr("Write it like 02.11.2027 18:30."))
        return reading

    def _days(self, cells: Cells, first: date) -> int:
        """How long the event lasts by its end date. One that ends at night ends the day before."""
        if not (end := _cell(cells, "end")):
            return 1
        readings = (self._read(end, first.year + n) for n in (0, 1))
        lengths = [(each.day - first).days for each in readings if each.day and not each.rest]
        if not lengths:
            raise _bad(end, date_problem_text(self.tr, DateProblem.UNREADABLE))
        if (length := next((each for each in lengths if 0 <= each < MOST_DAYS), None)) is None:
            raise _bad(end, date_problem_text(self.tr, DateProblem.ODD_SPAN))
        return max(length + (not _SMALL_HOURS.search(_cell(cells, "end_time"))), 1)

    def _places(self, text: str) -> int | None:
        if not text or _NO_LIMIT.fullmatch(text):
            return None
        count = re.fullmatch(r"'?(?:до )?([0-9]{1,4})(?:[.,]00?)?(?: [^\W\d]+\.?)?", text)
        if not (count and 1 <= int(count[1]) <= MOST_ENTRANTS):
            raise _bad(text, self.tr("Places are a whole number from 1 to {n}.", n=MOST_ENTRANTS))
        return int(count[1])

    def _read(self, text: str, year: int | None) -> Reading:
        if (key := (text, year)) not in self._readings:
            self._readings[key] = read_start(
                text[:200], self.now, self.zone, typed=False, year=year
            )
        return self._readings[key]


def _cell(cells: Cells, column: str) -> str:
    text = " ".join(cells.get(column, "").split())
    return "" if _NOTHING.fullmatch(text) else text


def _is_all_day(cells: Cells) -> bool:
    return bool(_ALL_DAY.fullmatch(_cell(cells, "time")) or _YES.fullmatch(_cell(cells, "all_day")))


def _clock(cells: Cells) -> str:
    return "" if _is_all_day(cells) else _cell(cells, "time")


def _when(cells: Cells) -> str:
    return f"{_ZERO_TIME.sub('', _cell(cells, 'date'))} {_clock(cells)}".strip()


def _bad(value: str, cause: str) -> BadRow:
    return BadRow(f"«{shortened(value, 40)}». {cause}" if value else cause)
