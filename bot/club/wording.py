"""Tournaments and their dates as players read them."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from babel.dates import format_date

from bot.chat.vocabulary import variant_name
from bot.club.details import Details
from bot.locales import Translator
from bot.storage.store import Transaction
from bot.text import lines, plain
from bot.users import quiet_hours
from bot.users.names import bold


class EventFormatter:
    """Writes dates in one reader's language and time zone."""

    def __init__(self, tr: Translator, own: ZoneInfo, home: ZoneInfo, now: datetime) -> None:
        self.tr, self.own, self.home, self.now = tr, own, home, now

    @classmethod
    async def of(
        cls, tx: Transaction, tr: Translator, chat_id: int | None = None
    ) -> "EventFormatter":
        """The formatter for a chat's time zone or, with no chat, for the club's."""
        home = await quiet_hours.home_zone(tx)
        return cls(tr, await quiet_hours.zone_of(tx, chat_id) if chat_id else home, home, tx.now)

    def day_of(self, details: Details) -> date:
        return details.start.astimezone(self.home if details.all_day else self.own).date()

    def full(self, details: Details) -> str:
        tr, start = self.tr, details.start
        day = format_date(self.day_of(details), "EEEE, d MMMM y", tr.language)
        if details.all_day:
            return tr("{day}, all day", day=day)
        own, home = (f"{start.astimezone(zone):%H:%M}" for zone in (self.own, self.home))
        aside = "" if own == home else " " + tr("({time} at the club)", time=home)
        return f"{day}, {own}{aside}"

    def brief(self, details: Details) -> str:
        day = self.day_of(details)
        pattern = "E dd.MM" if abs((day - self.now.date()).days) < 300 else "E dd.MM.yy"
        time = "" if details.all_day else f" {details.start.astimezone(self.own):%H:%M}"
        return format_date(day, pattern, self.tr.language) + time

    def summary(self, details: Details, *, note: bool = True) -> str:
        tr = self.tr
        return lines(
            bold(details.title),
            f"🗓 {self.full(details)}",
            f"🎲 {variant_name(tr, details.game)}" if details.game else "",
            f"📍 {plain(details.venue)}" if details.venue else "",
            tr("💳 Fee: {fee}", fee=plain(details.fee)) if details.fee else "",
            plain(details.note) if note else "",
        )


def too_long_text(tr: Translator, limit: int) -> str:
    return tr.plural(
        "That is too long: at most {n} character.",
        "That is too long: at most {n} characters.",
        limit,
    )
