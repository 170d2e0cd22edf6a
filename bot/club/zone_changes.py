"""What follows for the schedule when the club's time zone is changed."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from bot.club import events
from bot.club.announcements import News
from bot.club.details import Details
from bot.club.events import ClubEvent
from bot.club.importing.last_import import LastImport
from bot.club.importing.matching import is_from_calendar
from bot.club.schedule_changes import Revision, weekly_series
from bot.storage import Transaction


async def affected(tx: Transaction, old: ZoneInfo, new: ZoneInfo) -> list[ClubEvent]:
    """The coming dates that cannot keep both their time on the clock and their moment."""
    return [each for each in await events.upcoming(tx) if _differs(each, old, new)]


async def follow(revision: Revision, old: ZoneInfo, new: ZoneInfo, *, keep_clock: bool) -> None:
    """Have events keep their times on the clock, or else their moments. Days stay either way."""
    tx = revision.tx

    def kept(moment: datetime, details: Details) -> datetime:
        return same_clock_time(moment, old, new) if keep_clock or details.all_day else moment

    def carried(details: Details) -> Details:
        return details.model_copy(update={"start": kept(details.start, details)})

    listed = await events.all_listed(tx)
    for event in listed:
        before = event.details
        # A tournament that the bot has started did so at a real moment.
        if event.started and not before.all_day:
            continue
        told = _differs(event, old, new)
        event.details, event.slot = carried(before), event.slot and kept(event.slot, before)
        event.earlier_starts = [kept(each, before) for each in event.earlier_starts]
        event.cancelled_as = event.cancelled_as and carried(event.cancelled_as)
        if (source := event.source) and (not is_from_calendar(source.uid) or before.all_day):
            source.details = carried(source.details)
        event.revision += 1
        events.save(tx, event)
        if told and tx.now < event.details.closes_at:
            event.moved_at = tx.now
            revision.tell(News.ZONE if keep_clock else News.ZONE_AND_TIME, event)
    for weekly in await weekly_series(tx, listed):
        weekly.next = carried(weekly.next)
        tx.save(weekly)
    if last := await tx.load(LastImport, "club"):
        for change in last.changes:
            change.before, change.after = carried(change.before), carried(change.after)
        tx.rewrite(last)


def same_clock_time(moment: datetime, old: ZoneInfo, new: ZoneInfo) -> datetime:
    return moment.astimezone(old).replace(tzinfo=new).astimezone(UTC)


def _differs(event: ClubEvent, old: ZoneInfo, new: ZoneInfo) -> bool:
    start = event.details.start
    shifts = start.astimezone(old).utcoffset() != start.astimezone(new).utcoffset()
    return shifts and not (event.details.all_day or event.started or event.cancelled)
