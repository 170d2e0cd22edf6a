"""An announcement in the outbox, which is worded for its reader as it is sent."""

from pydantic import Field

from bot.chat.club import conversations
from bot.chat.club.notify import delivery_reports, group_posts, list_posts
from bot.chat.club.notify.club_mail import ClubMail, event_keys
from bot.chat.club.notify.group_posts import GroupPost
from bot.chat.club.notify.news_text import news_screen
from bot.chat.formatting import as_html
from bot.club import subscriptions
from bot.club.announcements import Announcement, ClubMessage, News
from bot.club.events import ClubEvent
from bot.club.notices import Announced
from bot.storage import Transaction
from bot.telegram.messages import album_call, photo_call, text_call
from bot.telegram.outbox_items import PreparedCall
from bot.telegram.screens import Screen
from bot.telegram.send_results import SendResult
from bot.users import Player, quiet_hours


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
        if not items:
            return None
        dates, first = await self.dates(tx), items[0]
        silent = quiet_hours.is_night(tx.now, dates.own)
        alone = len(items) == 1 and first.news is not News.CANCELLED
        if alone and not self.place.private and (event := await tx.load(ClubEvent, first.event)):
            post = GroupPost.about(first, self.place, plain=self.plain)
            return await group_posts.first_call(tx, self, post, event, silent=silent)
        screen = await news_screen(tx, dates, items, chat_id)

        async def settle(tx: Transaction, result: SendResult) -> None:
            if first.news is News.MESSAGE:
                delivery_reports.note(tx, self.announcement, chat_id, result)
                await conversations.open_for(tx, await tx.load_or_new(Player, chat_id))
            if result.message_id and not self.place.private:
                await list_posts.remember(tx, self.place, result.message_id, items, screen)
            await self.settle(tx, result)

        return PreparedCall(text_call(self.place, screen, silent=silent), settle)

    async def _prepare_own(self, tx: Transaction, own: ClubMessage) -> PreparedCall | None:
        dates = await self.dates(tx)
        silent = quiet_hours.is_night(tx.now, dates.own)
        keys = event_keys(dates.tr, None, join=False, stop=self.place.private)
        screen = Screen.of(as_html(own), *keys)

        async def settle(tx: Transaction, result: SendResult) -> None:
            await self.settle(tx, result)
            if result.no_photo:
                self.model_copy(update={"plain": True}).post_again(tx)

        if self.plain or not own.photos:
            call = text_call(self.place, screen, silent=silent)
            return PreparedCall(call, self.settle) if own.text else None
        if len(own.photos) > 1:
            return PreparedCall(
                album_call(self.place, own.photos, screen.text, silent=silent), settle
            )
        return PreparedCall(photo_call(self.place, own.photos[0], screen, silent=silent), settle)
