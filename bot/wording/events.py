"""Events and their dates as players read them."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Self
from zoneinfo import ZoneInfo

from babel.dates import format_date

from bot.club.announcements import Item, News
from bot.club.club_record import load_venues
from bot.club.details import Details, EventKind
from bot.club.events import ClubEvent
from bot.club.signups import cancelled_text, closed_text
from bot.club.venues import Venues
from bot.locales import Translator
from bot.storage import Transaction
from bot.text import lines
from bot.users import Caller, quiet_hours
from bot.users.sessions import Reach
from bot.wording.terms import span_text

_SOON = timedelta(hours=6)


@dataclass(frozen=True)
class ScheduleFormatter:
    """Writes when and where events are, in one reader's language and time zone."""

    tr: Translator
    own: ZoneInfo
    home: ZoneInfo
    now: datetime
    venues: Venues

    @classmethod
    async def of(cls, tx: Transaction, tr: Translator, chat_id: int | None = None) -> Self:
        """The formatter for a chat's time zone or, with no chat, for the club's."""
        home = await quiet_hours.home_zone(tx)
        own = await quiet_hours.zone_of(tx, chat_id) if chat_id else home
        return cls(tr, own, home, tx.now, await load_venues(tx))

    def address(self, details: Details) -> str:
        return self.venues.address(self.tr, details.venue, details.last_start)

    def day_of(self, details: Details) -> date:
        return details.start.astimezone(self.home if details.all_day else self.own).date()

    def full(self, details: Details) -> str:
        tr, start = self.tr, details.start
        day = format_date(self.day_of(details), "EEEE, d MMMM y", tr.language)
        last = format_date(self._last_day(details), "EEEE, d MMMM", tr.language)
        until = " — " + last if details.days > 1 else ""
        if details.all_day:
            return day + until if until else tr("{day}, all day", day=day)
        own, home = (f"{start.astimezone(zone):%H:%M}" for zone in (self.own, self.home))
        aside = "" if own == home else " " + tr("({time} at the club)", time=home)
        return f"{day}, {own}{aside}{until}"

    def brief(self, details: Details, *, exact: bool = False) -> str:
        """A short date. It has its year if that is far off or, with `exact`, is not this one."""
        day = self.day_of(details)
        near = day.year == self.now.year if exact else abs((day - self.now.date()).days) < 300
        pattern = "E dd.MM" if near else "E dd.MM.yy"
        until = f"–{self._last_day(details):%d.%m}" if details.days > 1 else ""
        time = "" if details.all_day else f" {details.start.astimezone(self.own):%H:%M}"
        return format_date(day, pattern, self.tr.language) + until + time

    def weekly_time(self, details: Details) -> str:
        """The weekday and time that the dates of a series share."""
        time = "" if details.all_day else f" {details.start.astimezone(self.own):%H:%M}"
        return format_date(self.day_of(details), "E", self.tr.language) + time

    def _last_day(self, details: Details) -> date:
        return self.day_of(details) + timedelta(days=details.days - 1)


def kind_label(tr: Translator, kind: EventKind) -> str:
    return {
        EventKind.TOURNAMENT: tr("🏁 Tournament"),
        EventKind.CLASS: tr("🎓 Class"),
        EventKind.EVENING: tr("☕ Club evening"),
    }[kind]


def no_place_text(tr: Translator) -> str:
    return tr("There is no free place, so you are on the waiting list. You will be told of one.")


def signed_up_text(tr: Translator, event: ClubEvent, person: int) -> str:
    return no_place_text(tr) if person in event.waiting else tr("✅ You are signed up.")


def news_headline(tr: Translator, item: Item) -> str:
    new = {
        EventKind.TOURNAMENT: tr("📣 New tournament"),
        EventKind.CLASS: tr("📣 New class"),
        EventKind.EVENING: tr("📣 New club evening"),
    }
    zone = tr("🕒 The club's time zone has changed. Check the time")
    return {
        News.NEW: new[item.details.kind],
        News.MOVED: tr("🔄 Moved to another time"),
        News.NEW_VENUE: tr("📍 The venue has changed"),
        News.CANCELLED: tr("❌ Cancelled"),
        News.REINSTATED: tr("✅ It will take place after all"),
        News.AMENDED: tr("✏️ The details have changed"),
        News.PROMOTED: tr("🎉 A place has come free, and you are now signed up"),
        News.ZONE: zone,
        News.ZONE_AND_TIME: zone,
        News.MESSAGE: tr("✉️ From the organiser"),
    }[item.news]


def standing_text(caller: Caller, event: ClubEvent) -> str:
    tr, me, places = caller.tr, caller.player.id, event.details.places
    if event.cancelled:
        return cancelled_text(tr, event)
    count = f"{event.taken} / {places}" if places else event.taken
    queue = event.waiting
    return lines(
        tr("👥 Signed up: {count}", count=count)
        + (" · " + tr("waiting: {n}", n=event.queued) if queue else ""),
        tr("✅ You are signed up.") if me in event.entrants else "",
        tr("You are number {n} on the waiting list.", n=queue.index(me) + 1) if me in queue else "",
        tr("One network may not take all the places, so an organiser has to give you one.")
        * (me in event.held_back),
        "" if event.is_open(caller.at) else closed_text(tr, event),
    )


def held_back_text(tr: Translator, event: ClubEvent) -> str:
    return tr(
        "Many guests have signed up from one network, so they need your word to take the free "
        "places. Waiting: {n}.",
        n=len(event.held_back),
    )


def reach_text(tr: Translator, ways: list[Reach]) -> str:
    """How someone can be told things, for an organiser."""
    names = {
        Reach.TELEGRAM: "Telegram",
        Reach.PUSH: tr("gets the site's notifications"),
        Reach.PAGE: tr("sees news only on opening the site"),
    }
    return " · ".join(names[each] for each in ways) or tr("cannot be reached")


def reminder_headline(dates: ScheduleFormatter, details: Details) -> str:
    tr = dates.tr
    days = (dates.day_of(details) - dates.now.astimezone(dates.own).date()).days
    if (left := details.start - dates.now) < _SOON and not details.all_day:
        hours, minutes = divmod(round(left / timedelta(minutes=1)), 60)
        parts = filter(None, (timedelta(hours=hours), timedelta(minutes=minutes)))
        return tr(
            "🔔 Starting soon. Time left: {time}",
            time=" ".join(span_text(tr, part) for part in parts),
        )
    if days < 2:
        return tr("🔔 Tomorrow") if days == 1 else tr("🔔 Today")
    return tr.plural("🔔 In {n} day", "🔔 In {n} days", days)


def removed_venue_text(tr: Translator, dates: int) -> str:
    return tr(
        "Dates that stay at the removed venue: {n}. Move or cancel them in the schedule.", n=dates
    )
