"""When a tournament's reminders fall due."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.club.events import ClubEvent
from bot.users import quiet_hours

_TIME_TO_GET_READY = timedelta(hours=1)
_TOO_LATE = timedelta(minutes=5)
_ALL_DAY_FROM = timedelta(hours=10)


def begins(tournament: ClubEvent) -> datetime:
    """The start that reminders count from: mid-morning for an all-day event."""
    details = tournament.details
    return details.start + _ALL_DAY_FROM * details.all_day


def worth_reminding(tournament: ClubEvent, now: datetime) -> bool:
    return not tournament.cancelled and now < begins(tournament) - _TOO_LATE


def out_of_night(moment: datetime, tournament: ClubEvent, zone: ZoneInfo) -> datetime:
    """Move a reminder that falls at night to the morning, unless that would be too late."""
    morning = quiet_hours.not_before_morning(moment, zone)
    return morning if morning <= begins(tournament) - _TIME_TO_GET_READY else moment


def due_times(tournament: ClubEvent, leads: Iterable[int], zone: ZoneInfo) -> list[datetime]:
    """When each of a reader's reminders of an event is due.

    One that was already past when the event was listed is due at that moment. That does not apply
    to a moved event, since the move is announced.
    """
    moments = (begins(tournament) - timedelta(minutes=lead) for lead in leads)
    due = (out_of_night(max(each, tournament.listed_at), tournament, zone) for each in moments)
    return sorted({each for each in due if not tournament.moved_at or each > tournament.moved_at})
