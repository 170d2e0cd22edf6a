"""When an event's reminders fall due."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.club.events import ClubEvent
from bot.club.subscriptions import Subscription
from bot.storage import Transaction
from bot.users import quiet_hours

_TIME_TO_GET_READY = timedelta(hours=1)
_TOO_LATE = timedelta(minutes=5)
_ALL_DAY_FROM = timedelta(hours=10)


def begins(event: ClubEvent) -> datetime:
    """The start that reminders count from: mid-morning for an all-day event."""
    details = event.details
    return details.start + _ALL_DAY_FROM * details.all_day


def worth_reminding(event: ClubEvent, now: datetime) -> bool:
    return not (event.cancelled or event.finished) and now < begins(event) - _TOO_LATE


def out_of_night(moment: datetime, event: ClubEvent, zone: ZoneInfo) -> datetime:
    """Move a reminder that falls at night to the morning, unless that would be too late."""
    morning = quiet_hours.not_before_morning(moment, zone)
    return morning if morning <= begins(event) - _TIME_TO_GET_READY else moment


def due_times(event: ClubEvent, leads: Iterable[int], zone: ZoneInfo) -> list[datetime]:
    """When each of a reader's reminders of an event is due.

    One that was already past when the event was listed is due at that moment. That does not apply
    to a moved event, since the move is announced.
    """
    moments = (begins(event) - timedelta(minutes=lead) for lead in leads)
    due = (out_of_night(max(each, event.listed_at), event, zone) for each in moments)
    return sorted({each for each in due if not event.moved_at or each > event.moved_at})


async def latest_due(
    tx: Transaction, subscription: Subscription, event: ClubEvent, begun: datetime | None
) -> datetime | None:
    """The newest reminder that has fallen due. It stands for any older one not yet sent.

    What was due when its mailing had `begun` stays due.
    """
    now = max(tx.now, begun or tx.now)
    muted = subscription.place.chat_id in event.muted
    if muted or not subscription.covers(event.details, event.readers):
        return None
    zone = await quiet_hours.zone_of(tx, subscription.place.chat_id)
    due = [at for at in due_times(event, subscription.leads, zone) if at <= now]
    if not due or due[-1] < subscription.since:
        return None
    # A group has just had the announcement.
    announced = due[-1] == out_of_night(event.listed_at, event, zone)
    return None if announced and not subscription.place.private else due[-1]
