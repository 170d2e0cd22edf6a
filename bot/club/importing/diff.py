"""What a file would change in the schedule. It changes only what it states."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from bot.club.details import Details
from bot.club.events import ClubEvent, Source
from bot.club.files import Entry
from bot.club.importing import gaps
from bot.club.importing.gaps import Gap
from bot.club.importing.matching import Matching, Question, is_from_calendar
from bot.club.venues import Venues

_MOST_REMEMBERED = 6


@dataclass
class Comparison:
    new: list[Entry]
    paired: list[tuple[Entry, ClubEvent]]
    gone: list[ClubEvent]
    """Events that the file cancels, or has removed from a series that it holds."""
    missing: list[ClubEvent]
    """Events that an earlier version of the file listed. They are left as they are."""
    questions: list[Question]
    gaps: list[Gap]
    zone: ZoneInfo
    venues: Venues

    def as_added(self, entry: Entry) -> Details:
        """A new entry's details. The file may still have an address that a venue has left."""
        where = self.venues.followed(entry.details.venue)
        return self.venues.placed(entry.details.model_copy(update={"venue": where}))

    def changes(self, entry: Entry, event: ClubEvent) -> dict[str, object]:
        """What the file states anew. An edit made in the bot stays until the file changes it.

        A date that was cancelled in the bot changes too, since it may come back.
        """
        if event.started:
            return {}
        fresh = _stated_anew(entry, event, self.zone)
        if isinstance(where := fresh.get("venue"), str):
            fresh["venue"] = self.venues.linked(where)
        left_alone = ["start", "all_day", "days"] * entry.date_outdated
        left_alone += ["kind"] * (not event.can_become(entry.details.kind))
        return {
            name: value
            for name, value in fresh.items()
            if name not in left_alone and value != getattr(event.details, name)
        }

    @property
    def changed(self) -> list[tuple[Entry, ClubEvent]]:
        return [pair for pair in self.paired if self.changes(*pair) or pair[1].dropped]


def compare(
    entries: list[Entry],
    whole: list[str],
    file: str,
    listed: list[ClubEvent],
    zone: ZoneInfo,
    answers: Mapping[str, bool],
    venues: Venues,
    now: datetime,
) -> Comparison:
    """`answers` holds the organiser's word on each `Question`, by its key."""
    matching = Matching(entries, file, listed, zone, answers, venues)
    paired = [(entries[n], event) for n, event in sorted(matching.pairs.items())]
    free = [each for each in matching.free.values() if each.source and not each.cancelled]
    removed = [
        each
        for each in free
        if each.source and any(uid.partition("/")[0] in whole for uid in each.source.uids)
    ]
    gone = removed + [event for entry, event in paired if entry.cancelled and not event.cancelled]
    # The further dates of a series that has been cancelled in the bot do not come back.
    last = {
        entry.series: event for entry, event in sorted(paired, key=lambda p: p[0].details.start)
    }
    stopped = {series for series, event in last.items() if series and event.with_series}
    left = (each for each in matching.left.values() if each.details.closes_at > now)
    new = [each for each in left if not each.cancelled and each.series not in stopped]
    return Comparison(
        new=new,
        paired=[(entry, event) for entry, event in paired if not entry.cancelled],
        gone=[each for each in gone if not each.started],
        missing=[each for each in free if each not in removed and matching.is_from_this_file(each)],
        questions=matching.questions,
        gaps=gaps.find(entries, new, venues),
        zone=zone,
        venues=venues,
    )


def _stated_anew(entry: Entry, event: ClubEvent, zone: ZoneInfo) -> dict[str, object]:
    entry = _as_meant(entry, event.source)
    stated = _stated(entry, event.details, zone)
    if event.source is None:
        return {name: value for name, value in stated.items() if value or name == "all_day"}
    known = event.source.details
    before = _stated(entry, known, zone)
    moved = any(before[name] != getattr(known, name) for name in ("start", "all_day"))
    return {
        name: value
        for name, value in stated.items()
        if (moved if name in ("start", "all_day") else value != getattr(known, name))
    }


def source_after(entry: Entry, event: ClubEvent, file: str, zone: ZoneInfo) -> Source:
    """What is known of an event's files once this entry has been imported."""
    old = event.source or Source(file=file, uid="", details=entry.details)
    uids = [*dict.fromkeys(filter(None, (entry.uid, *old.uids)))][:_MOST_REMEMBERED]
    was_sheet = not is_from_calendar(old.uid) and old.file != file
    timed = old.timed_by_calendar
    if not entry.timeless or is_from_calendar(entry.uid):
        timed = is_from_calendar(entry.uid) and not entry.details.all_day
    entry = _as_meant(entry, old)
    return Source(
        timed_by_calendar=timed,
        file=file,
        uid=entry.uid,
        details=old.details.model_copy(update=_stated(entry, old.details, zone)),
        earlier_uids=[each for each in uids if each != entry.uid],
        fingerprints=[*dict.fromkeys([entry.fingerprint, *old.fingerprints])][:_MOST_REMEMBERED],
        sheet=(old.file if was_sheet else old.sheet) if is_from_calendar(entry.uid) else "",
    )


def _as_meant(entry: Entry, source: Source | None) -> Entry:
    """A calendar's whole day says nothing of the time, unless a calendar gave that time."""
    takes_back = source and source.timed_by_calendar and is_from_calendar(entry.uid)
    return entry.model_copy(update={"timeless": False}) if takes_back else entry


def _stated(entry: Entry, listed: Details, zone: ZoneInfo) -> dict[str, object]:
    """The fields that an entry states. If it has only a day, the time is the listed one."""
    details = entry.details
    stated = {
        name: value
        for name, value in details
        if value != Details.model_fields[name].default or name in (*entry.cleared, "all_day")
    }
    if not entry.kind_stated:
        del stated["kind"]
    if entry.game_guessed and listed.game and listed.plain_title == details.plain_title:
        stated.pop("game", None)
    if entry.timeless:
        day, time = details.start.astimezone(zone).date(), listed.start.astimezone(zone).time()
        stated |= {
            "start": datetime.combine(day, time, zone).astimezone(UTC),
            "all_day": listed.all_day,
        }
    return stated
