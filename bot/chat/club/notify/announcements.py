"""An announcement in the outbox, which is worded for its reader as it is sent."""

from collections import defaultdict
from collections.abc import Hashable

from pydantic import Field

from bot.chat import bold, plain
from bot.chat.club.event_text import EventFormatter
from bot.chat.club.notify import delivery_reports, group_posts
from bot.chat.club.notify.club_mail import ClubMail, event_keys
from bot.chat.club.notify.group_posts import GroupPost
from bot.club import events, subscriptions
from bot.club.announcements import Announcement, ClubMessage, Item, News
from bot.club.events import ClubEvent
from bot.club.notices import Announced
from bot.storage import Place, Transaction
from bot.telegram.messages import photo_call, text_call
from bot.telegram.outbox_items import PreparedCall
from bot.telegram.screens import Screen
from bot.telegram.send_results import SendResult
from bot.text import lines, paragraphs
from bot.users import Player, quiet_hours
from bot.wording.events import news_headline

_MOST_BLOCKS = 8
_LONGEST = 3000


async def deliver(tx: Transaction, news: Announced, _: Player) -> None:
    AnnouncementItem(place=news.place, announcement=news.announcement).post(tx)


class AnnouncementItem(ClubMail):
    kind = "bulletin"

    announcement: str = Field(alias="bulletin")
    plain: bool = False
    """The chat has refused its picture."""

    @property
    def subject(self) -> str:
        return f"{self.announcement}/{self.place.thread_id or 0}"

    async def prepare(self, tx: Transaction) -> PreparedCall | None:
        announcement, chat_id = await tx.load(Announcement, self.announcement), self.place.chat_id
        subscription = await subscriptions.subscription_at(tx, self.place)
        if announcement and announcement.own:
            return await self._prepare_own(tx, announcement.own) if subscription else None
        items = await announcement.items_for(tx, chat_id, subscription) if announcement else []
        if not self.place.private:
            # A new event may have been deleted since.
            listed = {each.id for each in await tx.load_all(ClubEvent, [i.event for i in items])}
            items = [item for item in items if item.event in listed]
        if not items:
            return None
        dates, first = await self.dates(tx), items[0]
        silent, event = (
            quiet_hours.is_night(tx.now, dates.own),
            await tx.load(ClubEvent, first.event),
        )
        alone = len(items) == 1 and first.news is not News.CANCELLED
        if alone and event and not self.place.private:
            post = _group_post(dates, first, self.place)
            post.photo = first.news is News.NEW and not self.plain
            return await group_posts.first_call(tx, self, post, event, silent=silent)
        weekly = bool(alone and event and await events.repeats_weekly(tx, event))
        alone = len(items) == 1
        text = _single_item_text(dates, first, weekly) if alone else _many_items_text(dates, items)
        signed_up = chat_id in first.people
        keys = event_keys(
            dates.tr,
            first.event if alone else None,
            join=not signed_up and first.news is not News.CANCELLED,
            stop=not signed_up,
        )

        async def settle(tx: Transaction, result: SendResult) -> None:
            if first.news is News.MESSAGE:
                delivery_reports.note(tx, self.announcement, chat_id, result)
            await self.settle(tx, result)

        return PreparedCall(text_call(self.place, Screen.of(text, *keys), silent=silent), settle)

    async def _prepare_own(self, tx: Transaction, own: ClubMessage) -> PreparedCall | None:
        dates = await self.dates(tx)
        silent = quiet_hours.is_night(tx.now, dates.own)
        screen = Screen.of(
            plain(own.text), *event_keys(dates.tr, None, join=False, stop=self.place.private)
        )

        async def settle(tx: Transaction, result: SendResult) -> None:
            await self.settle(tx, result)
            if result.no_photo and not self.plain:
                self.model_copy(update={"plain": True}).post_again(tx)

        if own.photo and not self.plain:
            return PreparedCall(photo_call(self.place, own.photo, screen, silent=silent), settle)
        call = text_call(self.place, screen, silent=silent)
        return PreparedCall(call, self.settle) if own.text else None


def _single_item_text(dates: EventFormatter, item: Item, weekly: bool) -> str:
    headline, details = news_headline(dates.tr, item), item.details
    if item.news in (News.CANCELLED, News.MESSAGE):
        about = lines(headline, bold(details.title), f"🗓 {dates.full(details)}")
        return paragraphs(about, plain(item.message))
    summary = dates.summary(details, note=item.news is News.NEW, weekly=weekly)
    return paragraphs(lines(headline, summary), _what_changed(dates, item))


def _group_post(dates: EventFormatter, item: Item, place: Place) -> GroupPost:
    headline, footer = news_headline(dates.tr, item), _what_changed(dates, item)
    return GroupPost(place=place, headline=headline, footer=footer, note=item.news is News.NEW)


def _what_changed(dates: EventFormatter, item: Item) -> str:
    if item.before is None:
        return ""
    was = dates.tr("It was to be on {when}.", when=dates.full(item.before))
    others = dates.changes(item.before, item.details, when=False)
    return lines(was if item.news is News.MOVED else "", *others)


def _many_items_text(dates: EventFormatter, items: list[Item]) -> str:
    """A block for each change. Dates of one series that have changed alike share one."""
    alike: defaultdict[Hashable, list[Item]] = defaultdict(list)
    for item in sorted(items, key=lambda each: each.details.start):
        changes = tuple(_series_changes(dates, item))
        alike[item.series or item.event, item.news, item.details.title, changes].append(item)
    shown: list[str] = []
    left = len(items)
    for same in [*alike.values()][:_MOST_BLOCKS]:
        block = _block(dates, same)
        if shown and len("".join(shown) + block) > _LONGEST:
            break
        shown.append(block)
        left -= len(same)
    return paragraphs(*shown, dates.tr("…and {n} more in the schedule.", n=left) if left else "")


def _block(dates: EventFormatter, same: list[Item]) -> str:
    first, last = same[0], same[-1]
    heading = f"{news_headline(dates.tr, first)}: {bold(first.details.title)}"
    if len(same) == 1:
        changes = dates.changes(first.before, first.details) if first.before else []
        when = "" if first.news is News.MOVED else f", {dates.brief(first.details)}"
        return lines(heading + when, *changes)
    span = dates.tr.plural(
        "{n} date, from {first} to {last}",
        "{n} dates, from {first} to {last}",
        len(same),
        first=f"{dates.day_of(first.details):%d.%m}",
        last=f"{dates.day_of(last.details):%d.%m}",
    )
    return lines(heading, span, *_series_changes(dates, first))


def _series_changes(dates: EventFormatter, item: Item) -> list[str]:
    if item.before is None:
        return []
    old, new = map(dates.weekly_time, (item.before, item.details))
    moved = [f"🗓 <s>{old}</s> → {new}"] if old != new else []
    return moved + dates.changes(item.before, item.details, when=False)
