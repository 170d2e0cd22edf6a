"""A group's news that is not one event's own post: a cancellation, or several changes at once.
It is edited as the schedule changes, and deleted once none of it is true."""

from datetime import datetime, timedelta
from hashlib import blake2b

from pydantic import BaseModel

from bot.chat.club.notify.club_mail import ClubMail
from bot.chat.club.notify.news_text import news_screen
from bot.club import events, subscriptions
from bot.club.announcements import Announcement, Item
from bot.storage import Place, Record, Timer, Transaction
from bot.telegram.messages import Removal, text_call
from bot.telegram.outbox_items import PreparedCall
from bot.telegram.screens import Screen
from bot.telegram.send_results import SendResult, SendStatus

_MOST_KEPT = 200
_MAY_BE_PUT_OFF = timedelta(days=366)


class ListPost(BaseModel):
    place: Place
    message_id: int
    announcement: str
    until: datetime
    """When the last of its events begins."""
    shown: str
    """The digest of what it says now."""


class ListPosts(Record):
    kind = "newsposts"
    id: str
    posts: list[ListPost] = []

    def find(self, place: Place, message_id: int) -> ListPost | None:
        return next((p for p in self.posts if (p.place, p.message_id) == (place, message_id)), None)


class ListEdit(ClubMail):
    kind = "newspost"
    drawn_late = True

    message_id: int

    @property
    def subject(self) -> str:
        return str(self.message_id)

    async def prepare(self, tx: Transaction) -> PreparedCall | None:
        post = (await _load(tx)).find(self.place, self.message_id)
        announcement = post and await tx.load(Announcement, post.announcement)
        subscription, chat_id = (
            await subscriptions.subscription_at(tx, self.place),
            self.place.chat_id,
        )
        if not (post and announcement and subscription):
            return None
        if not (items := await announcement.true_items(tx, chat_id, subscription)):
            return await self._removal(tx)
        screen = await news_screen(tx, await self.dates(tx), items, chat_id)
        if _digest(screen) == post.shown:
            return None

        async def settle(tx: Transaction, result: SendResult) -> None:
            if edited := (kept := await _load(tx)).find(self.place, self.message_id):
                edited.shown, edited.until = _digest(screen), _last_start(items)
                if result.status is not SendStatus.ACCEPTED:
                    kept.posts.remove(edited)
                tx.save(kept)

        return PreparedCall(text_call(self.place, screen, self.message_id), settle)

    async def _removal(self, tx: Transaction) -> PreparedCall:
        removal = await Removal(place=self.place, message_id=self.message_id).prepare(tx)

        async def settle(tx: Transaction, result: SendResult) -> None:
            if gone := (kept := await _load(tx)).find(self.place, self.message_id):
                kept.posts.remove(gone)
                tx.save(kept)
            if removal.settle:
                await removal.settle(tx, result)

        return PreparedCall(removal.method, settle)


async def remember(
    tx: Transaction,
    place: Place,
    message_id: int,
    items: list[Item],
    screen: Screen,
) -> None:
    """Keep a post that has just been sent. The schedule may have changed on its way."""
    kept, announcement = await _load(tx), f"post/{place}/{message_id}"
    # The mailing's own is soon gone, since it names people.
    public = [each.model_copy(update={"people": []}) for each in items]
    tx.save(
        Announcement(id=announcement, items=public), _last_start(items) - tx.now + _MAY_BE_PUT_OFF
    )
    post = ListPost(
        place=place,
        message_id=message_id,
        announcement=announcement,
        until=_last_start(items),
        shown=_digest(screen),
    )
    kept.posts = [*kept.posts, post][-_MOST_KEPT:]
    tx.save(kept)
    ListEdit(place=place, message_id=message_id).post(tx)


async def _load(tx: Transaction) -> ListPosts:
    return await tx.load_or_new(ListPosts, "club")


def _digest(screen: Screen) -> str:
    return blake2b(screen.text.encode(), digest_size=8).hexdigest()


def _last_start(items: list[Item]) -> datetime:
    return max(each.details.last_start for each in items)


async def _refresh(tx: Transaction, _: str) -> None:
    if (kept := await _load(tx)).posts:
        kept.posts = [each for each in kept.posts if tx.now < each.until + timedelta(days=1)]
        tx.save(kept)
    for post in kept.posts:
        ListEdit(place=post.place, message_id=post.message_id).post(tx)


REFRESH = Timer(events.LISTS_TIMER, _refresh)
