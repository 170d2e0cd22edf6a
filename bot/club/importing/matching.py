"""Matching a file's entries to the listed events, so that an import makes no duplicate.

What is certain is matched first, from the strongest evidence down. What is only likely is asked.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from datetime import datetime, timedelta
from functools import lru_cache, partial
from typing import NamedTuple, TypeAlias, TypeVar
from zoneinfo import ZoneInfo

from bot.club.details import Details, Where
from bot.club.events import ClubEvent
from bot.club.files import Entry
from bot.club.files.calendars import series_of
from bot.club.venues import Venues

T = TypeVar("T")
_Key: TypeAlias = Callable[[Details], Hashable]

_NEARBY, _A_SEASON = timedelta(days=3), timedelta(days=92)
_COPY_MARK = re.compile(r"\.\w+$|\(\d+\)|копия|copy|исправ\w*|fixed|final|\bv\d+|_v\d+|\W|_")


class Question(NamedTuple):
    """Whether the file's entry with this number is that event."""

    number: int
    event: ClubEvent
    outdated: bool = False
    """The entry has a date that the event has been moved from."""
    certain: bool = False
    """It is that event, and only its date is in question."""

    @property
    def key(self) -> str:
        return answer_key(self.number, self.event.id)


class _Candidate(NamedTuple):
    """A listed event that no entry has been matched to."""

    event: ClubEvent
    imported: Details
    from_this_file: bool


def answer_key(number: int, event_id: str) -> str:
    return f"{number}:{event_id}"


def is_from_calendar(uid: str) -> bool:
    return bool(uid) and not uid.startswith("row/")


class Matching:
    def __init__(
        self,
        entries: list[Entry],
        file: str,
        listed: list[ClubEvent],
        zone: ZoneInfo,
        answers: Mapping[str, bool],
        venues: Venues,
    ) -> None:
        self._entries, self._venues = entries, venues
        self.left = dict(enumerate(entries))
        """The entries that are not matched, by number."""
        self.free = {each.id: each for each in listed}
        """The events that are not matched."""
        self.pairs: dict[int, ClubEvent] = {}
        self.questions: list[Question] = []
        self._zone, self._file = zone, _plain_name(file)
        self._calendar = any(is_from_calendar(entry.uid) for entry in entries)
        self._versions = {self._file}
        """The names under which this file has been sent."""
        self._match_by_names()
        self._match_by_details()
        self._match_within_file()
        self._ask(answers)

    def is_from_this_file(self, event: ClubEvent) -> bool:
        return not self._versions.isdisjoint(self._files_of(event))

    def _files_of(self, event: ClubEvent) -> list[str]:
        """The last file of this one's kind that listed the event, if any did."""
        if (source := event.source) is None:
            return []
        same_kind = is_from_calendar(source.uid) == self._calendar
        name = source.file if same_kind else "" if self._calendar else source.sheet
        return [_plain_name(name)] if same_kind or name else []

    def _match_by_names(self) -> None:
        """By an id, and then by being the very entry that was matched last time."""
        by_uid = {entry.uid: n for n, entry in self.left.items() if entry.uid}
        counts = Counter(entry.uid for entry in self.left.values())
        for event in self._live_first():
            uids = [
                *(event.source.uids if event.source else []),
                f"{series_of(event.id + '@nardy')}/",
            ]
            for n in (by_uid[uid] for uid in uids if counts[uid] == 1):
                if n in self.left and event.id in self.free and self._id_holds(self.left[n], event):
                    self._pair(n, event)
        waiting = sorted(self.left.items(), key=lambda item: not item[1].cancelled)
        by_print = {entry.fingerprint: n for n, entry in waiting}
        remembered = [
            (age, mark, event)
            for event in self._live_first()
            for age, mark in enumerate(event.source.fingerprints if event.source else [])
        ]
        for _, mark, event in sorted(remembered, key=lambda each: each[0]):
            if (n := by_print.get(mark, -1)) in self.left and event.id in self.free:
                self._pair(n, event)

    def _id_holds(self, entry: Entry, event: ClubEvent) -> bool:
        """Any two spreadsheets may each have a row with the id 1."""
        if is_from_calendar(entry.uid) or self._file in self._files_of(event):
            return True
        return any(
            self._title_and_day(each) == self._title_and_day(entry.details)
            for each in _views(event)
        )

    def _match_by_details(self) -> None:
        venue = self._venue
        keys: list[_Key] = [
            lambda d: (d.plain_title, d.start, d.game, venue(d)),
            lambda d: (d.plain_title, d.start, d.game),
            lambda d: (d.plain_title, d.start, venue(d)),
            lambda d: (d.plain_title, d.start),
            lambda d: (self._title_and_day(d), d.game),
            lambda d: (self._title_and_day(d), venue(d)),
            self._title_and_day,
        ]
        for cancelled in (False, True):
            for key in keys:
                self._match(key, [e for e in self.free.values() if e.cancelled == cancelled])
        for event in self.pairs.values():
            self._versions.update(self._files_of(event))

    def _match_within_file(self) -> None:
        """Only within one file can an entry be taken for an old one with a new date or title."""
        if self._calendar:
            for days in (0, 3):  # a series may have moved to another weekday
                self._match_weeks(partial(_series_and_week, days))
            return
        kin = [e for e in self.free.values() if self.is_from_this_file(e) and not e.cancelled]
        self._match(lambda d: d.plain_title, kin)
        self._match(lambda d: (d.start, self._venue(d)), [each for each in kin if each.is_empty])

    def _match(self, key: _Key, among: list[ClubEvent]) -> None:
        """Pair those that are alone on both sides in having a key, and do not differ in game."""
        for view in range(3):
            views = ((each, _views(each)[view]) for each in among if each.id in self.free)
            ours = _by_lone_key({each.id: key(details) for each, details in views})
            for cancelled in (False, True):
                theirs = {
                    n: key(e.details) for n, e in self.left.items() if e.cancelled == cancelled
                }
                for shared, n in _by_lone_key(theirs).items():
                    event = self.free.get(ours.get(shared, ""))
                    if event and not (
                        self._differ_in_game(n, event) or self._differ_in_id(n, event)
                    ):
                        self._pair(n, event)

    def _match_weeks(self, key: Callable[[Details, str], Hashable]) -> None:
        sources = ((each.id, each.source) for each in self.free.values())
        ours = _by_lone_key({n: key(s.details, s.uid) for n, s in sources if s})
        for shared, n in _by_lone_key(
            {n: key(e.details, e.uid) for n, e in self.left.items()}
        ).items():
            if shared in ours:
                self._pair(n, self.free[ours[shared]])

    def _ask(self, answers: Mapping[str, bool]) -> None:
        """Apply the organiser's answers, and list the questions that remain."""
        for n, event in sorted(self.pairs.items()):
            if answer_key(n, event.id) not in answers and self._would_move_back(n, event):
                self.questions.append(Question(n, event, outdated=True, certain=True))
        for key in filter(answers.get, answers):
            number, _, event_id = key.partition(":")
            if int(number) in self.left and event_id in self.free:
                self._pair(int(number), self.free[event_id])
        asked: set[str] = set()
        live = sorted(
            (e for e in self.free.values() if not e.cancelled), key=lambda e: e.details.start
        )
        sharing: defaultdict[Hashable, list[_Candidate]] = defaultdict(list)
        for event in live:
            candidate = _Candidate(event, then := _views(event)[0], self.is_from_this_file(event))
            for start in {then.start, *event.earlier_starts}:
                sharing[start].append(candidate)
            sharing[then.plain_title].append(candidate)
        for n, entry in sorted(self.left.items(), key=lambda item: item[1].details.start):
            alike = sharing[entry.details.start], sharing[entry.details.plain_title]
            for event in () if entry.cancelled else self._likely(entry, *alike):
                if event.id not in asked and answer_key(n, event.id) not in answers:
                    asked.add(event.id)
                    self.questions.append(Question(n, event, self._has_older_date(entry, event)))
                    break

    def _likely(
        self, entry: Entry, same_start: list[_Candidate], same_title: list[_Candidate]
    ) -> Iterator[ClubEvent]:
        """The events that an entry may be, the likeliest first."""
        details = entry.details
        for event, then, from_this_file in same_start:
            places = {self._venue(details), self._venue(then)} - {""}
            alike = len(places) < 2 or details.plain_title == then.plain_title
            if alike and (from_this_file or not _other_game(details, then)):
                yield event
        for event, then, from_this_file in same_title:
            # A calendar and a sheet of the same events are seldom updated together.
            two_sources = self._calendar != is_from_calendar(
                event.source.uid if event.source else ""
            )
            reach = _A_SEASON if two_sources and len(same_title) == 1 else _NEARBY
            near = abs(details.start - then.start) <= reach and not (event.series or entry.series)
            if from_this_file or (
                (near or self._has_older_date(entry, event)) and not _other_game(details, then)
            ):
                yield event

    def _has_older_date(self, entry: Entry, event: ClubEvent) -> bool:
        def when(start: datetime) -> Hashable:
            return start.astimezone(self._zone).date() if entry.timeless else start

        read = when(entry.details.start)
        return read != when(event.details.start) and read in map(when, event.earlier_starts)

    def _would_move_back(self, n: int, event: ClubEvent) -> bool:
        """Whether a file would undo a move that it did not make. Its own it may undo."""
        entry, source = self._entries[n], event.source
        if source and (
            source.details.start == entry.details.start
            or (_plain_name(source.file), is_from_calendar(source.uid))
            == (self._file, self._calendar)
        ):
            return False
        return not (entry.cancelled or event.started) and self._has_older_date(entry, event)

    def _venue(self, details: Details) -> Where:
        return self._venues.linked(details.venue)

    def _differ_in_game(self, n: int, event: ClubEvent) -> bool:
        return _other_game(self.left[n].details, _views(event)[0])

    def _differ_in_id(self, n: int, event: ClubEvent) -> bool:
        """Two rows of one spreadsheet with different ids are different events."""
        ours, theirs = event.source.uid if event.source else "", self.left[n].uid
        numbered = ours.startswith("row/") and theirs.startswith("row/")
        return numbered and ours != theirs and _views(event)[0].start != self.left[n].details.start

    def _title_and_day(self, details: Details) -> Hashable:
        return details.plain_title, details.start.astimezone(self._zone).date()

    def _live_first(self) -> Iterable[ClubEvent]:
        return sorted(self.free.values(), key=lambda event: event.cancelled)

    def _pair(self, n: int, event: ClubEvent) -> None:
        del self.left[n], self.free[event.id]
        self.pairs[n] = event


def _other_game(one: Details, other: Details) -> bool:
    return bool(one.game and other.game) and one.game != other.game


def _views(event: ClubEvent) -> tuple[Details, Details, Details]:
    """An event as it was imported, as it is now, and as its series would have it."""
    now = event.details
    in_series = now.model_copy(update={"start": event.slot}) if event.slot else now
    return event.source.details if event.source else now, now, in_series


def _series_and_week(days_later: int, details: Details, uid: str) -> Hashable:
    series, _, slot = uid.partition("/")
    week = (details.start + timedelta(days=days_later)).isocalendar()[:2]
    return (series, week) if slot and series != "row" else None


def _by_lone_key(keys: dict[T, Hashable]) -> dict[Hashable, T]:
    counts = Counter(keys.values())
    return {key: item for item, key in keys.items() if key and counts[key] == 1}


@lru_cache(maxsize=256)
def _plain_name(file: str) -> str:
    """A file's name without its type, and without what is added to the name of a copy."""
    return _COPY_MARK.sub("", file.lower())
