"""Events and their dates as players read them."""

from datetime import date, datetime, timedelta
from typing import Self
from zoneinfo import ZoneInfo

from babel.dates import format_date

from bot.club.details import Details, EventKind
from bot.club.events import ClubEvent
from bot.locales import Translator
from bot.storage import Transaction
from bot.users import quiet_hours


class DateFormatter:
    """Writes dates in one reader's language and time zone."""

    def __init__(self, tr: Translator, own: ZoneInfo, home: ZoneInfo, now: datetime) -> None:
        self.tr, self.own, self.home, self.now = tr, own, home, now

    @classmethod
    async def of(cls, tx: Transaction, tr: Translator, chat_id: int | None = None) -> Self:
        """The formatter for a chat's time zone or, with no chat, for the club's."""
        home = await quiet_hours.home_zone(tx)
        return cls(tr, await quiet_hours.zone_of(tx, chat_id) if chat_id else home, home, tx.now)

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

    def lasts_till_today(self, details: Details) -> bool:
        return self._last_day(details) >= self.now.astimezone(self.own).date()

    def _last_day(self, details: Details) -> date:
        return self.day_of(details) + timedelta(days=details.days - 1)


def kind_label(tr: Translator, kind: EventKind) -> str:
    return {
        EventKind.TOURNAMENT: tr("🏁 Tournament"),
        EventKind.CLASS: tr("🎓 Class"),
        EventKind.EVENING: tr("☕ Club evening"),
    }[kind]


def no_place_text(tr: Translator) -> str:
    return tr("There is no free place, so you are on the waiting list. I will tell you of one.")


def signed_up_text(tr: Translator, event: ClubEvent, person: int) -> str:
    return no_place_text(tr) if person in event.waiting else tr("✅ You are signed up.")
