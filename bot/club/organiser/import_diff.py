"""Matching a file's entries to the listed events, so that an import makes no duplicate."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import TypeVar
from zoneinfo import ZoneInfo

from bot.club.details import Details
from bot.club.events import ClubEvent
from bot.club.files import Entry

T = TypeVar("T")


@dataclass
class Comparison:
    new: list[Entry]
    paired: list[tuple[Entry, ClubEvent]]
    gone: list[ClubEvent]
    """Events that the file cancels, or has removed from a series that it holds."""

    @property
    def changed(self) -> list[tuple[Entry, ClubEvent]]:
        return [pair for pair in self.paired if changes(*pair) or pair[1].dropped]


def changes(entry: Entry, tournament: ClubEvent) -> dict[str, object]:
    """The fields that the file has changed since the last import. Edits made in the bot stay."""
    if tournament.cancelled and not tournament.dropped:
        return {}
    if tournament.source:
        changed = entry.details.changes_from(tournament.source.details)
    else:
        filled = {name for name, value in entry.details if value} | {"all_day"}
        changed = {name: value for name, value in entry.details if name in filled}
    return {
        name: value for name, value in changed.items() if value != getattr(tournament.details, name)
    }


def compare(
    entries: list[Entry], whole: list[str], file: str, listed: list[ClubEvent], zone: ZoneInfo
) -> Comparison:
    free = {each.id: each for each in listed if each.source or not each.cancelled}
    distinct = {(_title(e.details), e.details.start, e.details.venue): e for e in entries}
    left = dict(enumerate(distinct.values()))
    paired: list[tuple[Entry, ClubEvent]] = []

    def pair(key: Callable[[Details, str], Hashable], among: list[ClubEvent]) -> None:
        """Pair those that are alone on both sides in having a key: as imported, or as now."""
        for as_imported in (True, False):
            ours = {}
            for each in (each for each in among if each.id in free):
                source = each.source if as_imported else None
                ours[each.id] = key(source.details, source.uid) if source else key(each.details, "")
            theirs = _by_lone_key({n: key(e.details, e.uid) for n, e in left.items()})
            for shared, tournament_id in _by_lone_key(ours).items():
                if shared in theirs:
                    paired.append((left.pop(theirs[shared]), free.pop(tournament_id)))

    pair(lambda details, uid: uid, listed)
    pair(lambda details, uid: (_title(details), details.start, details.venue), listed)
    pair(lambda details, uid: (_title(details), details.start), listed)
    pair(lambda details, uid: (_title(details), details.start.astimezone(zone).date()), listed)
    # Only within one spreadsheet can a row be taken for an old one with a new date or title.
    files = {file} | {each.source.file for _, each in paired if each.source}
    kin = [
        t
        for t in listed
        if t.source and t.source.file in files and not t.source.uid and not t.cancelled
    ]
    pair(lambda details, uid: not uid and _title(details), kin)
    pair(lambda details, uid: not uid and details.start, [t for t in kin if not t.people])
    # A calendar's series may have moved to another weekday.
    for days in (0, 3):
        pair(partial(_series_and_week, days), listed)

    gone = [t for t in free.values() if t.source and t.source.uid.partition("/")[0] in whole]
    gone += [tournament for entry, tournament in paired if entry.cancelled]
    return Comparison(
        new=[entry for entry in left.values() if not entry.cancelled],
        paired=[(entry, tournament) for entry, tournament in paired if not entry.cancelled],
        gone=[tournament for tournament in gone if not tournament.cancelled],
    )


def _series_and_week(days_later: int, details: Details, uid: str) -> Hashable:
    series, _, slot = uid.partition("/")
    week = (details.start + timedelta(days=days_later)).isocalendar()[:2]
    return (series, week) if slot and series != "row" else None


def _by_lone_key(keys: dict[T, Hashable]) -> dict[Hashable, T]:
    counts = Counter(keys.values())
    return {key: item for item, key in keys.items() if key and counts[key] == 1}


def _title(details: Details) -> str:
    return details.title.casefold().replace("ё", "е")
