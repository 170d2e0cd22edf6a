"""Tournaments and their dates as players read them."""

from datetime import date, datetime, timedelta
from itertools import takewhile
from zoneinfo import ZoneInfo

from babel.dates import format_date

from bot.chat.vocabulary import variant_name
from bot.club.details import Details, EventKind
from bot.locales import Translator
from bot.storage.store import Transaction
from bot.text import lines, plain, shortened
from bot.users import quiet_hours
from bot.users.names import bold

_EXCERPT = 120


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

    def summary(self, details: Details, *, note: bool = True, weekly: bool = False) -> str:
        tr = self.tr
        return lines(
            bold(details.title),
            "" if details.what is EventKind.TOURNAMENT else kind_label(tr, details.what),
            f"🗓 {self.full(details)}",
            tr("🔁 Every week") if weekly else "",
            f"🎲 {variant_name(tr, details.game)}" if details.game else "",
            f"📍 {plain(details.venue)}" if details.venue else "",
            tr("💳 Fee: {fee}", fee=plain(details.fee)) if details.fee else "",
            plain(details.note) if note else "",
        )

    def changes(self, before: Details, after: Details, *, when: bool = True) -> list[str]:
        """A line for each field that differs, with its old value struck out and its new one."""
        tr = self.tr

        def values(details: Details, other: Details) -> dict[str, str]:
            return {
                tr("Date"): self.brief(details, exact=True) if when else "",
                tr("Title"): details.title,
                tr("Kind"): kind_label(tr, details.what),
                tr("Game"): variant_name(tr, details.game) if details.game else "",
                tr("Venue"): details.venue,
                tr("Fee"): details.fee,
                tr("Places"): str(details.places or ""),
                tr("Note"): _from_difference(details.note, other.note),
            }

        old, new = values(before, after), values(after, before)
        return [
            f"{name}: <s>{plain(old[name]) or '—'}</s> → {plain(new[name]) or '—'}"
            for name in old
            if old[name] != new[name]
        ]

    def weekly_time(self, details: Details) -> str:
        """The weekday and time that the dates of a series share."""
        time = "" if details.all_day else f" {details.start.astimezone(self.own):%H:%M}"
        return format_date(self.day_of(details), "E", self.tr.language) + time

    def lasts_till_today(self, details: Details) -> bool:
        return self._last_day(details) >= self.now.astimezone(self.own).date()

    def _last_day(self, details: Details) -> date:
        return self.day_of(details) + timedelta(days=details.days - 1)


def _from_difference(text: str, other: str) -> str:
    """A long text cut down to the place where it begins to differ from another."""
    shared = sum(
        1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(text, other, strict=False))
    )
    skip = max(shared - 20, 0) if len(text + other) > _EXCERPT else 0
    return shortened("…" * bool(skip) + text[skip:], _EXCERPT)


def kind_label(tr: Translator, kind: EventKind) -> str:
    return {
        EventKind.TOURNAMENT: tr("🏁 Tournament"),
        EventKind.CLASS: tr("🎓 Class"),
        EventKind.EVENING: tr("☕ Club evening"),
    }[kind]


def too_long_text(tr: Translator, limit: int) -> str:
    return tr.plural(
        "That is too long: at most {n} character.",
        "That is too long: at most {n} characters.",
        limit,
    )
