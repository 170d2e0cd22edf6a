"""News of tournaments. One change, however many dates it touches, is one message to a reader."""

from enum import StrEnum

from pydantic import BaseModel

from bot.club.details import Details
from bot.club.notify import subscriptions
from bot.club.notify.message import ClubMail, event_keys
from bot.club.notify.subscriptions import Subscription
from bot.club.wording import EventFormatter
from bot.storage.records import Record
from bot.storage.store import Transaction
from bot.telegram.messages import text_call
from bot.telegram.outbox_items import PreparedCall
from bot.telegram.screens import Screen, keyboard
from bot.text import lines, paragraphs, plain
from bot.users import quiet_hours
from bot.users.names import bold

_MOST_LINES = 8


class News(StrEnum):
    NEW = "new"
    MOVED = "moved"
    NEW_VENUE = "new_venue"
    CANCELLED = "cancelled"
    REINSTATED = "reinstated"
    AMENDED = "amended"
    PROMOTED = "promoted"
    LETTER = "letter"


PUBLIC = (News.NEW, News.MOVED, News.NEW_VENUE, News.CANCELLED, News.REINSTATED)


class Item(BaseModel):
    news: News
    tournament: str
    details: Details
    people: list[int]
    """The ids of those who are told even if they take no reminders."""
    before: Details | None = None
    letter: str = ""

    def concerns(self, chat_id: int, subscription: Subscription | None) -> bool:
        if chat_id in self.people:
            return True
        if subscription is None or self.news not in PUBLIC:
            return False
        return subscription.covers(self.details, []) and (self.news is not News.NEW or chat_id < 0)


class Announcement(Record):
    kind = "bulletin"

    id: str
    items: list[Item]

    @property
    def people(self) -> list[int]:
        return sorted({person for item in self.items for person in item.people})


class AnnouncementItem(ClubMail):
    kind = "bulletin"

    bulletin: str

    @property
    def subject(self) -> str:
        return f"{self.bulletin}/{self.place.thread_id or 0}"

    async def prepare(self, tx: Transaction) -> PreparedCall | None:
        announcement, chat_id = await tx.load(Announcement, self.bulletin), self.place.chat_id
        subscription = await subscriptions.subscription_at(tx, self.place)
        items = [
            item
            for item in (announcement.items if announcement else [])
            if item.concerns(chat_id, subscription) and tx.now < item.details.closes_at
        ]
        if not items:
            return None
        almanac, first = await self.almanac(tx), items[0]
        text = (
            _single_item_text(almanac, first)
            if len(items) == 1
            else _many_items_text(almanac, items)
        )
        event_id = (
            first.tournament if len(items) == 1 and first.news is not News.CANCELLED else None
        )
        signed_up = chat_id in first.people
        keys = event_keys(almanac.tr, event_id, join=not signed_up, stop=not signed_up)
        silent = quiet_hours.is_night(tx.now, almanac.own)
        return PreparedCall(
            text_call(self.place, Screen(text, keyboard(*keys)), silent=silent), self.settle
        )


def _headline(almanac: EventFormatter, news: News) -> str:
    tr = almanac.tr
    return {
        News.NEW: tr("📣 New tournament"),
        News.MOVED: tr("🔄 Moved to another time"),
        News.NEW_VENUE: tr("📍 The venue has changed"),
        News.CANCELLED: tr("❌ Cancelled"),
        News.REINSTATED: tr("✅ It will take place after all"),
        News.AMENDED: tr("✏️ The details have changed"),
        News.PROMOTED: tr("🎉 A place has come free, and you are now signed up"),
        News.LETTER: tr("✉️ From the organiser"),
    }[news]


def _single_item_text(almanac: EventFormatter, item: Item) -> str:
    headline, details = _headline(almanac, item.news), item.details
    if item.news in (News.CANCELLED, News.LETTER):
        about = lines(headline, bold(details.title), f"🗓 {almanac.full(details)}")
        return paragraphs(about, plain(item.letter))
    was = almanac.full(item.before) if item.before and item.news is News.MOVED else ""
    return paragraphs(
        lines(headline, almanac.summary(details, note=item.news is News.NEW)),
        almanac.tr("It was to be on {when}.", when=was) if was else "",
    )


def _many_items_text(almanac: EventFormatter, items: list[Item]) -> str:
    shown = []
    for item in items[:_MOST_LINES]:
        when = almanac.brief(item.details)
        if item.before and item.news is News.MOVED:
            when = f"<s>{almanac.brief(item.before)}</s> {when}"
        venue = f", {plain(item.details.venue)}" if item.news is News.NEW_VENUE else ""
        shown.append(f"{_headline(almanac, item.news)}: {bold(item.details.title)}, {when}{venue}")
    more = len(items) - len(shown)
    return lines(*shown, almanac.tr("…and {n} more in the schedule.", n=more) if more else "")
