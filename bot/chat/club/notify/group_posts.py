"""An event's announcements in groups, which are edited to keep its details and places current."""

from datetime import timedelta
from typing import Any, Self

from aiogram.methods import TelegramMethod
from pydantic import BaseModel

from bot.chat.club import posters
from bot.chat.club.notify.club_mail import ClubMail, event_keys
from bot.chat.club.notify.news_text import what_changed
from bot.chat.pictures import draw
from bot.club import events
from bot.club.announcements import Item, News
from bot.club.events import ClubEvent
from bot.club.schedule_changes import item_about, series_of
from bot.locales import Translator
from bot.storage import Place, Record, Timer, Transaction
from bot.telegram.messages import Removal, photo_call, text_call
from bot.telegram.outbox_items import PreparedCall
from bot.telegram.screens import Screen
from bot.telegram.send_results import SendResult, SendStatus
from bot.text import lines, paragraphs
from bot.wording.events import news_headline

_MOST_IN_A_CHAT = 3
_KEEP_PAST = timedelta(days=2)


class GroupPost(BaseModel):
    place: Place
    message_id: int = 0
    news: Item | None = None
    """Why it was posted, which it says for as long as that is true."""
    note: bool
    """Whether it shows the event's note."""
    photo: bool = False
    """Whether it is the caption of the event's poster."""
    text: str = ""
    """What it says now, and the id of its poster."""

    @classmethod
    def about(cls, item: Item, place: Place, *, plain: bool) -> Self:
        is_new, news = item.news is News.NEW, item.model_copy(update={"people": []})
        return cls(place=place, news=news, note=is_new, photo=is_new and not plain)


class EventPosts(Record):
    kind = "posts"

    id: str
    posts: list[GroupPost] = []


class PostEdit(ClubMail):
    kind = "post"
    drawn_late = True

    event: str
    message_id: int

    @property
    def subject(self) -> str:
        return str(self.message_id)

    async def prepare(self, tx: Transaction) -> PreparedCall | None:
        event, post = await tx.load(ClubEvent, self.event), await self._post(tx)
        if (
            not (event and post)
            or _shown(screen := await _screen(tx, self, post, event), event) == post.text
        ):
            return None

        async def settle(tx: Transaction, result: SendResult) -> None:
            kept = await tx.load_or_new(EventPosts, self.event)
            if (edited := await self._post(tx)) and result.status is SendStatus.ACCEPTED:
                edited.text = _shown(screen, event)
            elif edited:
                kept.posts.remove(edited)
            _keep(tx, kept, event)

        return PreparedCall(await _call(tx, self, post, event, screen, False), settle)

    async def _post(self, tx: Transaction) -> GroupPost | None:
        posts = (await tx.load_or_new(EventPosts, self.event)).posts
        return next(
            (p for p in posts if (p.place, p.message_id) == (self.place, self.message_id)), None
        )


async def first_call(
    tx: Transaction, mail: ClubMail, post: GroupPost, event: ClubEvent, *, silent: bool
) -> PreparedCall:
    """The call that sends a post, which is then remembered."""
    screen = await _screen(tx, mail, post, event)

    async def settle(tx: Transaction, result: SendResult) -> None:
        await mail.settle(tx, result)
        if post.photo and result.no_photo:
            mail.model_copy(update={"plain": True}).post_again(tx)
        if not result.message_id:
            return
        if (current := await tx.load(ClubEvent, event.id)) is None:
            Removal(place=post.place, message_id=result.message_id).post(tx)
            return
        kept = await tx.load_or_new(EventPosts, event.id)
        here = [each for each in kept.posts if each.place == post.place]
        if len(here) >= _MOST_IN_A_CHAT:
            kept.posts.remove(old := here[1])
            Removal(place=old.place, message_id=old.message_id, photo=old.photo).post(tx)
        kept.posts.append(
            post.model_copy(update={"message_id": result.message_id, "text": _shown(screen, event)})
        )
        _keep(tx, kept, current)
        current.posted = True
        events.save(tx, current)

    return PreparedCall(await _call(tx, mail, post, event, screen, silent), settle)


async def _call(
    tx: Transaction, mail: ClubMail, post: GroupPost, event: ClubEvent, screen: Screen, silent: bool
) -> TelegramMethod[Any]:
    editing, details = post.message_id or None, event.details
    if not post.photo:
        return text_call(post.place, screen, editing, silent=silent)
    photo = details.poster or await draw(await posters.card_of(tx, await mail.dates(tx), details))
    return photo_call(post.place, photo, screen, editing, silent=silent)


async def _screen(tx: Transaction, mail: ClubMail, post: GroupPost, event: ClubEvent) -> Screen:
    dates, weekly = await mail.dates(tx), await events.repeats_weekly(tx, event)
    tr, is_open = dates.tr, event.is_open(tx.now)
    news = post.news and post.news.as_now(event, dates.venues, post.place.chat_id)
    headline = news_headline(tr, news) if news else tr("❌ Cancelled") * event.cancelled
    footer = what_changed(dates, news) if news else ""
    details = posters.with_short_note(dates, event.details) if post.photo else event.details
    summary = dates.summary(details, note=post.note, weekly=weekly)
    text = paragraphs(lines(headline, summary), footer, _places(tr, event) if is_open else "")
    return Screen.of(text, *event_keys(tr, event.id, join=is_open, stop=True))


def _shown(screen: Screen, event: ClubEvent) -> str:
    return screen.text + event.details.poster


def _places(tr: Translator, event: ClubEvent) -> str:
    if event.full:
        queue = " · " + tr("waiting: {n}", n=event.queued) if event.waiting else ""
        return tr("👥 No places left; there is a waiting list") + queue
    if places := event.details.places:
        return tr("👥 Places left: {n} of {places}", n=places - event.taken, places=places)
    return tr("👥 Signed up: {count}", count=event.taken) if event.taken else ""


def _keep(tx: Transaction, kept: EventPosts, event: ClubEvent) -> None:
    tx.save(kept, max(event.details.closes_at - tx.now, timedelta(0)) + _KEEP_PAST)


async def _pass_to_next_date(tx: Transaction, kept: EventPosts, skipped: ClubEvent) -> None:
    """A post that announces a series goes on doing so when its first date is cancelled."""
    if not (posts := [each for each in kept.posts if each.news and each.news.news is News.NEW]):
        return
    new = (each for each in await series_of(tx, skipped) if each.listed_at >= skipped.listed_at)
    if not (following := next((each for each in new if each.is_open(tx.now)), None)):
        return
    theirs = await tx.load_or_new(EventPosts, following.id)
    news = item_about(following, News.NEW, [])
    theirs.posts[:0] = [each.model_copy(update={"news": news}) for each in posts]
    kept.posts = [each for each in kept.posts if each not in posts]
    _keep(tx, kept, skipped)
    _keep(tx, theirs, following)
    following.posted = True
    events.save(tx, following)


async def _refresh(tx: Transaction, event_id: str) -> None:
    """Queue an edit of each post or, if the event has been deleted, remove them."""
    kept, event = await tx.load_or_new(EventPosts, event_id), await tx.load(ClubEvent, event_id)
    if event and event.cancelled:
        await _pass_to_next_date(tx, kept, event)
    for post in kept.posts:
        if event:
            PostEdit(place=post.place, event=event_id, message_id=post.message_id).post(tx)
        else:
            Removal(place=post.place, message_id=post.message_id, photo=post.photo).post(tx)
    if event is None:
        tx.delete(kept)


REFRESH = Timer(events.POSTS_TIMER, _refresh)
