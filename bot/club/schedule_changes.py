"""Changes to the schedule, with the news and the reminders that must follow them."""

import secrets
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from itertools import takewhile
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.club import events, mailings, reminder_schedule
from bot.club.announcements import Item, News
from bot.club.club_record import load_venues
from bot.club.details import ONLINE, Details
from bot.club.events import ClubEvent, shifted
from bot.club.venues import Venues
from bot.storage import Record, Timer, Transaction, set_timer
from bot.users import quiet_hours

WEEKS_AHEAD = 8

_WEEK = timedelta(weeks=1)
_LEAST_DATES = 4
_STARTS_KEPT = 6
_TOLD_AFTER_START = timedelta(hours=12)


class Weekly(Record):
    """A series that goes on for ever. Its dates are listed some weeks ahead."""

    kind = "weekly"

    id: str
    next: Details


class DatesAdded(NamedTuple):
    """The event that some series have more dates."""

    events: list[ClubEvent]


class Revision:
    """A set of changes to the schedule, which players hear of in one message."""

    def __init__(self, tx: Transaction, venues: Venues) -> None:
        self.tx, self.venues = tx, venues
        self.items: list[Item] = []
        self.added: list[ClubEvent] = []

    def add(self, details: Details, series: str | None = None, *, quiet: bool = False) -> ClubEvent:
        tx = self.tx
        added = ClubEvent(
            id=secrets.token_urlsafe(6), details=details, listed_at=tx.now, series=series
        )
        events.save(tx, added)
        self.added.append(added)
        if not quiet:
            self.tell(News.NEW, added)
        return added

    async def repeat_weekly(self, first: ClubEvent) -> None:
        zone = await quiet_hours.home_zone(self.tx)
        first.series = first.id
        events.save(self.tx, first)
        following = first.details.model_copy(
            update={"start": shifted(first.details.start, _WEEK, zone)}
        )
        await self.extend(Weekly(id=first.id, next=following), _LEAST_DATES - 1)

    async def extend(self, weekly: Weekly, least: int = 0) -> None:
        tx, zone = self.tx, await quiet_hours.home_zone(self.tx)
        # A file may have listed a date already.
        listed = await events.upcoming(tx, weekly.next.start - _WEEK)
        taken = {
            (each.slot or each.details.start).astimezone(zone).date()
            for each in listed
            if each.series == weekly.id or _is_like(each.details, weekly.next, zone)
        }
        while least > 0 or weekly.next.start <= tx.now + _WEEK * WEEKS_AHEAD:
            if (
                weekly.next.closes_at > tx.now
                and weekly.next.start.astimezone(zone).date() not in taken
            ):
                self.add(weekly.next, weekly.id, quiet=True)
            start = shifted(weekly.next.start, _WEEK, zone)
            weekly.next, least = weekly.next.model_copy(update={"start": start}), least - 1
        tx.save(weekly)
        EXTEND.set(tx, weekly.id, weekly.next.start - _WEEK * WEEKS_AHEAD)

    def change(self, event: ClubEvent, changes: dict[str, object]) -> None:
        before = event.details
        after = before.model_copy(update=changes)
        kind = after.kind if event.can_become(after.kind) else before.kind
        after = after.model_copy(update={"venue": self.venues.linked(after.venue), "kind": kind})
        if after == before:
            return
        event.details = after
        if after.start != before.start:
            event.earlier_starts = [*event.earlier_starts, before.start][-_STARTS_KEPT:]
        event.revision += 1
        if (after.start, after.all_day, after.days) != (before.start, before.all_day, before.days):
            event.moved_at = self.tx.now
            self.tell(News.MOVED, event, before)
        elif after.venue != before.venue:
            self.tell(News.NEW_VENUE, event, before)
        elif (after.title, after.fee, after.game) != (before.title, before.fee, before.game):
            self.tell(News.AMENDED, event, before)
        if not event.cancelled:
            self.items += move_up(event)
        events.save(self.tx, event)

    async def change_series(self, first: ClubEvent, changes: dict[str, object]) -> None:
        """Change this date and the later ones. A date that was moved by itself keeps its time.

        Cancelled dates follow too, with any that come just before this one: they may come back.
        """
        zone, dates = await quiet_hours.home_zone(self.tx), await self._this_and_later(first)
        earlier = [each for each in await series_of(self.tx, first) if each not in dates]
        dates += takewhile(lambda each: each.cancelled, reversed(earlier))
        if isinstance(where := changes.get("venue"), str):
            changes = changes | {"venue": self.venues.linked(where)}
        weekly, old = await self.tx.load(Weekly, first.series or ""), _usual_start(first)
        new, moving = first.details.model_copy(update=changes).start, "start" in changes
        first.slot = None if moving else first.slot

        def moved(start: datetime) -> datetime:
            """A weekly date takes the new weekday and time, whatever an earlier move gave it."""
            apart = start.astimezone(zone) - old.astimezone(zone)
            apart = _WEEK * round(apart / _WEEK) if weekly else apart
            return shifted(new, apart, zone) if moving else start

        for each in dates:
            if each is first:
                self.change(each, changes)
            elif each.slot:
                each.slot = moved(each.slot)
                self.change(
                    each, {k: v for k, v in changes.items() if k not in ("start", "all_day")}
                )
            else:
                self.change(each, changes | {"start": moved(each.details.start)})
            events.save(self.tx, each)
        if weekly:
            weekly.next = weekly.next.model_copy(
                update=changes | {"start": moved(weekly.next.start)}
            )
            await self.extend(weekly)

    def cancel(self, event: ClubEvent) -> None:
        event.cancelled, event.cancelled_as = True, event.details
        event.cancellations += 1
        event.revision += 1
        events.save(self.tx, event)
        self.tell(News.CANCELLED, event)

    def reinstate(self, event: ClubEvent) -> None:
        event.cancelled = event.dropped = event.with_series = False
        event.moved_at = self.tx.now
        event.revision += 1
        self.tell(News.REINSTATED, event, event.cancelled_as)
        event.cancelled_as = None
        self.items += move_up(event)
        events.save(self.tx, event)

    async def cancel_series(self, first: ClubEvent) -> None:
        for each in await self._this_and_later(first):
            if not each.cancelled:
                each.with_series = True
                self.cancel(each)
        await self._stop_repeating(first)

    async def reinstate_series(self, event: ClubEvent) -> None:
        """Bring back the dates that were cancelled with a series, and have it repeat again."""
        dates = await series_of(self.tx, event)
        # An older release did not mark them.
        marked = [each for each in dates if each.with_series]
        for each in marked or [
            e for e in dates if e.cancelled and e.details.start >= event.details.start
        ]:
            self.reinstate(each)
        made_here = event.series and len(event.series) == len(event.id)
        if made_here and event.series and not await self.tx.load(Weekly, event.series):
            zone, last = await quiet_hours.home_zone(self.tx), max(dates, key=_usual_start)
            usual = _most_usual([each.details for each in dates if not each.slot] or [last.details])
            start = shifted(_usual_start(last), _WEEK, zone)
            await self.extend(
                Weekly(id=event.series, next=usual.model_copy(update={"start": start}))
            )

    async def delete(self, event: ClubEvent, *, series: bool = False) -> None:
        """Take an event, or its whole series, off the schedule. Nobody is told."""
        for each in await series_of(self.tx, event) if series else [event]:
            events.delete(self.tx, each)
        if series:
            await self._stop_repeating(event)

    async def _stop_repeating(self, first: ClubEvent) -> None:
        if weekly := await self.tx.load(Weekly, first.series or ""):
            self.tx.delete(weekly)
            EXTEND.set(self.tx, weekly.id, None)

    async def _this_and_later(self, first: ClubEvent) -> list[ClubEvent]:
        later = await events.upcoming(self.tx, since=first.details.closes_at)
        return [first, *(each for each in later if each.series and each.series == first.series)]

    def tell(self, news: News, event: ClubEvent, before: Details | None = None) -> None:
        if event.cancelled and news is not News.CANCELLED:
            return
        self.items.append(item := item_about(event, news, event.readers, before=before))
        if self.tx.now >= event.details.closes_at and not event.is_over(self.tx.now):
            item.until = self.tx.now + _TOLD_AFTER_START


@asynccontextmanager
async def revising(tx: Transaction) -> AsyncIterator[Revision]:
    await reminder_schedule.reschedule(tx)
    revision = Revision(tx, await load_venues(tx))
    yield revision
    set_timer(tx, events.LISTS_TIMER, "", tx.now - timedelta(milliseconds=1))
    if in_series := [each for each in revision.added if each.series]:
        await tx.emit(DatesAdded(in_series))
    mailings.send_announcement(tx, revision.items)


def item_about(
    event: ClubEvent, news: News, people: list[int], before: Details | None = None
) -> Item:
    details = event.details
    item = Item(news=news, event=event.id, details=details, people=people, before=before)
    item.series, item.cancellations = event.series, event.cancellations
    return item


def _usual_start(event: ClubEvent) -> datetime:
    return event.slot or event.details.start


def _most_usual(dates: list[Details]) -> Details:
    """The details that most of a series' last dates share, whatever their start."""
    plain = (each.model_copy(update={"start": dates[-1].start}) for each in reversed(dates[-3:]))
    return Counter(plain).most_common(1)[0][0]


def _is_like(one: Details, other: Details, zone: ZoneInfo) -> bool:
    """Whether two events have the same title, game and time of day."""
    marks = {(e.plain_title, e.game, e.start.astimezone(zone).time()) for e in (one, other)}
    return len(marks) == 1


def move_up(event: ClubEvent) -> list[Item]:
    """Give any free places to those who have waited longest."""
    promoted = []
    for person in filter(event.has_place_for, [*event.waiting]):
        event.waiting.remove(person)
        event.entrants.append(person)
        promoted.append(person)
    return [item_about(event, News.PROMOTED, promoted)] if promoted else []


def withdraw(tx: Transaction, event: ClubEvent, player_id: int) -> None:
    for listed in (event.entrants, event.waiting, event.muted, event.parents, event.absent):
        if player_id in listed:
            listed.remove(player_id)
    event.networks.pop(player_id, None)
    event.pupils.pop(player_id, None)
    fill_places(tx, event)


def fill_places(tx: Transaction, event: ClubEvent) -> None:
    """Save an event after giving any free places to its waiting list."""
    if event.is_open(tx.now):
        mailings.send_announcement(tx, move_up(event))
    events.save(tx, event)


async def follow_format(tx: Transaction, event: ClubEvent, *, online: bool) -> None:
    """A tournament that goes online leaves the club's venue, and may come back to it."""
    before, where = event.details, event.details.venue
    if not online and where == ONLINE:
        where = event.venue_before_online or (await load_venues(tx)).only
    elif online and where != ONLINE and not (where and isinstance(where, str)):
        event.venue_before_online, where = where, ONLINE
    if where != before.venue:
        event.details = before.model_copy(update={"venue": where})
        event.revision += 1
        events.save(tx, event)
        set_timer(tx, events.LISTS_TIMER, "", tx.now - timedelta(milliseconds=1))
        if event.readers:
            await mailings.send_once_settled(
                tx, item_about(event, News.AMENDED, event.readers, before)
            )


async def series_of(tx: Transaction, event: ClubEvent) -> list[ClubEvent]:
    """The coming dates of an event's series, or else the event alone."""
    listed = await events.upcoming(tx) if event.series else []
    return [each for each in listed if each.series == event.series] or [event]


async def weekly_series(tx: Transaction, dates: list[ClubEvent]) -> list[Weekly]:
    return await tx.load_all(Weekly, sorted({each.series for each in dates if each.series}))


async def _extend(tx: Transaction, series: str) -> None:
    if weekly := await tx.load(Weekly, series):
        async with revising(tx) as revision:
            await revision.extend(weekly)


EXTEND = Timer("weekly", _extend)
