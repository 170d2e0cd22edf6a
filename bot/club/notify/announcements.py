"""News of tournaments. One change, however many dates it touches, is one message to a reader."""

from collections import defaultdict
from collections.abc import Hashable
from enum import StrEnum

from aiogram.types import InlineKeyboardMarkup
from pydantic import BaseModel

from bot.club import events
from bot.club.details import Details, EventKind
from bot.club.events import ClubEvent
from bot.club.notify import group_posts, letter_reports, subscriptions
from bot.club.notify.group_posts import GroupPost
from bot.club.notify.message import ClubMail, event_keys
from bot.club.notify.subscriptions import Subscription
from bot.club.presses import Scope
from bot.club.wording import EventFormatter
from bot.storage.places import Place
from bot.storage.records import Record
from bot.storage.store import Transaction
from bot.telegram.messages import known_photo_call, text_call
from bot.telegram.outbox_items import PreparedCall
from bot.telegram.screens import Screen, keyboard
from bot.telegram.send_results import SendResult
from bot.text import lines, paragraphs, plain
from bot.users import quiet_hours
from bot.users.names import bold

_MOST_BLOCKS = 8
_LONGEST = 3000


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
    series: str | None = None

    def concerns(self, chat_id: int, subscription: Subscription | None) -> bool:
        if chat_id in self.people:
            return True
        if subscription is None or self.news not in PUBLIC:
            return False
        return subscription.covers(self.details, []) and (self.news is not News.NEW or chat_id < 0)


class Bulletin(BaseModel):
    """An organiser's own message to the club."""

    text: str = ""
    photo: str = ""
    to_people: bool = True
    to_chats: bool = True

    def is_for(self, subscription: Subscription) -> bool:
        if subscription.place.private:
            return self.to_people and subscription.scope is not Scope.MINE
        return self.to_chats

    def screen(self, keys: InlineKeyboardMarkup | None = None) -> Screen:
        return Screen(plain(self.text), keys)


class Announcement(Record):
    kind = "bulletin"

    id: str
    items: list[Item]
    own: Bulletin | None = None

    @property
    def people(self) -> list[int]:
        return sorted({person for item in self.items for person in item.people})


class AnnouncementItem(ClubMail):
    kind = "bulletin"

    bulletin: str
    plain: bool = False
    """The chat has refused its picture."""

    @property
    def subject(self) -> str:
        return f"{self.bulletin}/{self.place.thread_id or 0}"

    async def prepare(self, tx: Transaction) -> PreparedCall | None:
        announcement, chat_id = await tx.load(Announcement, self.bulletin), self.place.chat_id
        subscription = await subscriptions.subscription_at(tx, self.place)
        if announcement and announcement.own:
            return await self._prepare_own(tx, announcement.own) if subscription else None
        items = [
            item
            for item in (announcement.items if announcement else [])
            if item.concerns(chat_id, subscription)
            and (tx.now < item.details.closes_at or item.news is News.LETTER)
        ]
        if not self.place.private:
            # A new event may have been deleted since.
            listed = {
                each.id for each in await tx.load_all(ClubEvent, [i.tournament for i in items])
            }
            items = [item for item in items if item.tournament in listed]
        if not items:
            return None
        almanac, first = await self.almanac(tx), items[0]
        silent, event = (
            quiet_hours.is_night(tx.now, almanac.own),
            await tx.load(ClubEvent, first.tournament),
        )
        alone = len(items) == 1 and first.news is not News.CANCELLED
        if alone and event and not self.place.private:
            post = _group_post(almanac, first, self.place)
            post.photo = first.news is News.NEW and not self.plain
            return await group_posts.first_call(tx, self, post, event, silent=silent)
        weekly = bool(alone and event and await events.repeats_weekly(tx, event))
        text = (
            _single_item_text(almanac, first, weekly)
            if len(items) == 1
            else _many_items_text(almanac, items)
        )
        signed_up = chat_id in first.people
        keys = event_keys(
            almanac.tr, first.tournament if alone else None, join=not signed_up, stop=not signed_up
        )

        async def settle(tx: Transaction, result: SendResult) -> None:
            if first.news is News.LETTER:
                letter_reports.note(tx, self.bulletin, chat_id, result)
            await self.settle(tx, result)

        return PreparedCall(
            text_call(self.place, Screen(text, keyboard(*keys)), silent=silent), settle
        )

    async def _prepare_own(self, tx: Transaction, own: Bulletin) -> PreparedCall | None:
        almanac = await self.almanac(tx)
        silent = quiet_hours.is_night(tx.now, almanac.own)
        screen = own.screen(
            keyboard(*event_keys(almanac.tr, None, join=False, stop=self.place.private))
        )

        async def settle(tx: Transaction, result: SendResult) -> None:
            await self.settle(tx, result)
            if result.no_photo and not self.plain:
                self.model_copy(update={"plain": True}).post_again(tx)

        if own.photo and not self.plain:
            return PreparedCall(
                known_photo_call(self.place, own.photo, screen, silent=silent), settle
            )
        return (
            PreparedCall(text_call(self.place, screen, silent=silent), self.settle)
            if own.text
            else None
        )


def _headline(almanac: EventFormatter, item: Item) -> str:
    tr = almanac.tr
    new = {
        EventKind.TOURNAMENT: tr("📣 New tournament"),
        EventKind.CLASS: tr("📣 New class"),
        EventKind.EVENING: tr("📣 New club evening"),
    }
    return {
        News.NEW: new[item.details.what],
        News.MOVED: tr("🔄 Moved to another time"),
        News.NEW_VENUE: tr("📍 The venue has changed"),
        News.CANCELLED: tr("❌ Cancelled"),
        News.REINSTATED: tr("✅ It will take place after all"),
        News.AMENDED: tr("✏️ The details have changed"),
        News.PROMOTED: tr("🎉 A place has come free, and you are now signed up"),
        News.LETTER: tr("✉️ From the organiser"),
    }[item.news]


def _single_item_text(almanac: EventFormatter, item: Item, weekly: bool) -> str:
    headline, details = _headline(almanac, item), item.details
    if item.news in (News.CANCELLED, News.LETTER):
        about = lines(headline, bold(details.title), f"🗓 {almanac.full(details)}")
        return paragraphs(about, plain(item.letter))
    summary = almanac.summary(details, note=item.news is News.NEW, weekly=weekly)
    return paragraphs(lines(headline, summary), _what_changed(almanac, item))


def _group_post(almanac: EventFormatter, item: Item, place: Place) -> GroupPost:
    headline, footer = _headline(almanac, item), _what_changed(almanac, item)
    return GroupPost(place=place, headline=headline, footer=footer, note=item.news is News.NEW)


def _what_changed(almanac: EventFormatter, item: Item) -> str:
    if item.before is None:
        return ""
    was = almanac.tr("It was to be on {when}.", when=almanac.full(item.before))
    others = almanac.changes(item.before, item.details, when=False)
    return lines(was if item.news is News.MOVED else "", *others)


def _many_items_text(almanac: EventFormatter, items: list[Item]) -> str:
    """A block for each change. Dates of one series that have changed alike share one."""
    alike: defaultdict[Hashable, list[Item]] = defaultdict(list)
    for item in sorted(items, key=lambda each: each.details.start):
        changes = tuple(_series_changes(almanac, item))
        alike[item.series or item.tournament, item.news, item.details.title, changes].append(item)
    shown: list[str] = []
    left = len(items)
    for same in [*alike.values()][:_MOST_BLOCKS]:
        block = _block(almanac, same)
        if shown and len("".join(shown) + block) > _LONGEST:
            break
        shown.append(block)
        left -= len(same)
    return paragraphs(*shown, almanac.tr("…and {n} more in the schedule.", n=left) if left else "")


def _block(almanac: EventFormatter, same: list[Item]) -> str:
    first, last = same[0], same[-1]
    heading = f"{_headline(almanac, first)}: {bold(first.details.title)}"
    if len(same) == 1:
        changes = almanac.changes(first.before, first.details) if first.before else []
        when = "" if first.news is News.MOVED else f", {almanac.brief(first.details)}"
        return lines(heading + when, *changes)
    dates = almanac.tr.plural(
        "{n} date, from {first} to {last}",
        "{n} dates, from {first} to {last}",
        len(same),
        first=f"{almanac.day_of(first.details):%d.%m}",
        last=f"{almanac.day_of(last.details):%d.%m}",
    )
    return lines(heading, dates, *_series_changes(almanac, first))


def _series_changes(almanac: EventFormatter, item: Item) -> list[str]:
    if item.before is None:
        return []
    old, new = map(almanac.weekly_time, (item.before, item.details))
    moved = [f"🗓 <s>{old}</s> → {new}"] if old != new else []
    return moved + almanac.changes(item.before, item.details, when=False)
