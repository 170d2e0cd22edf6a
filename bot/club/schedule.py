"""The schedule as a reader is shown it."""

from collections import Counter
from collections.abc import Hashable
from datetime import timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.club import events
from bot.club.details import MOST_DAYS, EventKind
from bot.club.events import ClubEvent
from bot.storage import Transaction
from bot.users.quiet_hours import home_zone

_UNDER_WAY = timedelta(hours=6)
"""How long an event stays listed after its start, when the organiser most needs its list."""


_WEEK = timedelta(weeks=1)


class Listed(NamedTuple):
    event: ClubEvent
    repeats: bool


async def listing(
    tx: Transaction, reader: int | None, zone: ZoneInfo, *, organiser: bool = False
) -> list[Listed]:
    """What is going on or coming. Of a class or an evening there is only its next date, and those
    that the reader has signed up to."""
    since, home = tx.now - _UNDER_WAY * organiser, await home_zone(tx)

    def lasts_till_today(event: ClubEvent) -> bool:
        first_day = event.details.start.astimezone(home if event.details.all_day else zone).date()
        return (tx.now.astimezone(zone).date() - first_day).days < event.details.days

    begun = await events.upcoming(tx, since - timedelta(days=MOST_DAYS), since)
    coming = await events.upcoming(tx, since)
    repeats = Counter(map(repeat_key, coming))
    first = {repeat_key(e): e for e in sorted(coming, key=lambda e: e.cancelled)[::-1]}
    shown = [each for each in begun if each.details.days > 1 and lasts_till_today(each)]
    shown += [each for each in coming if first[repeat_key(each)] is each or reader in each.readers]
    return [Listed(each, repeats[repeat_key(each)] > 1) for each in shown]


async def week_ahead(tx: Transaction) -> list[ClubEvent]:
    """What is going on or begins within a week, for an organiser."""
    listed = await events.upcoming(tx, tx.now - timedelta(days=MOST_DAYS), tx.now + _WEEK)

    def is_current(event: ClubEvent) -> bool:
        details = event.details
        lasts = tx.now < details.last_start + _UNDER_WAY * (not details.all_day)
        return not event.cancelled and (lasts or (event.started and not event.finished))

    return [*filter(is_current, listed)]


async def dates_like(tx: Transaction, event: ClubEvent) -> list[ClubEvent]:
    """The coming dates of a class or an evening."""
    if event.details.kind is EventKind.TOURNAMENT:
        return []
    return [each for each in await events.upcoming(tx) if repeat_key(each) == repeat_key(event)]


def repeat_key(event: ClubEvent) -> Hashable:
    """The same for the dates of one class or evening. Each tournament has its own."""
    details = event.details
    once = details.kind is EventKind.TOURNAMENT
    return event.id if once else (details.plain_title, details.venue)
