"""An organiser's announcement to subscribers and the club's chats, and the list of those chats."""

import secrets
from datetime import timedelta

from bot.chat import prompts
from bot.chat.navigation import Go, Page
from bot.chat.visit import Declined, Visit
from bot.club.notify import broadcast, subscribe_screens, subscriptions
from bot.club.notify.announcements import Bulletin
from bot.club.posters import LONGEST_CAPTION
from bot.club.presses import BulletinPress, DropChat, Scope
from bot.club.screens import is_organiser
from bot.club.wording import too_long_text
from bot.storage.places import Place
from bot.storage.records import Record
from bot.telegram.messages import PhotoMessage, TextMessage
from bot.telegram.screens import Row, Screen, button, keyboard, option
from bot.text import lines, paragraphs, shortened, telegram_length
from bot.users.names import bold

TOPIC = "announcement"
_LONGEST_TEXT = 4000


class UnsentBulletin(Record):
    kind = "unsentbulletin"

    id: int
    token: str = ""
    bulletin: Bulletin = Bulletin()


def begin(visit: Visit) -> None:
    visit.tx.erase(UnsentBulletin, visit.player.id)
    prompts.ask(visit.tx, visit.player.id, TOPIC)
    ask = visit.tr(
        "Type the announcement, or send a photo with a caption. I will show it to you first."
    )
    visit.show(Screen(ask, keyboard(_back(visit))))


async def take(visit: Visit, text: str, photo: str = "") -> None:
    """Show an announcement as it will look. A later text or photo replaces the earlier one."""
    tx, unsent = visit.tx, await visit.tx.load_or_new(UnsentBulletin, visit.player.id)
    bulletin = unsent.bulletin = Bulletin(
        text=text or unsent.bulletin.text, photo=photo or unsent.bulletin.photo
    )
    most = LONGEST_CAPTION - 24 if bulletin.photo else _LONGEST_TEXT
    if telegram_length(bulletin.text) > most:
        raise Declined(too_long_text(visit.tr, most))
    unsent.token = secrets.token_urlsafe(6)
    tx.save(unsent, timedelta(days=1))
    if bulletin.photo:
        PhotoMessage(place=visit.place, file_id=bulletin.photo, screen=bulletin.screen()).post(tx)
    else:
        TextMessage(place=visit.place, screen=bulletin.screen()).post(tx)
    await press(visit, BulletinPress(token=unsent.token, people=True, chats=True))


async def press(visit: Visit, pressed: BulletinPress) -> None:
    tx, tr, unsent = visit.tx, visit.tr, await visit.tx.load(UnsentBulletin, visit.player.id)
    if unsent is None or unsent.token != pressed.token:
        raise visit.stale_button()
    people, chats = await subscriptions.count_readers(tx), len(await subscriptions.groups(tx))
    anyone = bool(people * pressed.people + chats * pressed.chats)
    if pressed.send and anyone:
        readers = {"to_people": pressed.people, "to_chats": pressed.chats}
        broadcast.send_bulletin(tx, unsent.bulletin.model_copy(update=readers))
        tx.delete(unsent)
        visit.show(Screen(tr("The message is on its way."), keyboard(_back(visit))))
        return
    prompts.ask(tx, visit.player.id, TOPIC)
    audiences = {
        (True, False): tr("Subscribers"),
        (False, True): tr("Chats"),
        (True, True): tr("Both"),
    }
    options = [
        option(
            label,
            BulletinPress(token=unsent.token, people=p, chats=c),
            (p, c) == (pressed.people, pressed.chats),
        )
        for (p, c), label in audiences.items()
    ]
    send = button(tr("✉️ Send"), pressed.model_copy(update={"send": True}), "success")
    text = lines(
        tr("That is how it will look. To change it, send another text or photo."),
        tr("Subscribers: {people} · the club's chats: {chats}", people=people, chats=chats),
        "" if anyone else tr("There is nobody to send it to."),
    )
    visit.show(Screen(text, keyboard([send] * anyone, options, _back(visit))))


async def show_chats(visit: Visit) -> None:
    tr, chats = visit.tr, await subscriptions.groups(visit.tx)
    rows = [
        [
            button(
                shortened(f"✖️ {each.title or each.place}", 36),
                DropChat(chat=each.place.chat_id, topic=each.place.thread_id or 0),
            )
        ]
        for each in chats[:40]
    ]
    text = paragraphs(
        tr("<b>The club's chats</b> get announcements and reminders. ✖️ takes one off the list."),
        tr(
            "To add a group, send /subscribe there. To add a channel, make me its admin with the "
            "right to post."
        ),
    )
    visit.show(Screen(text, keyboard(*rows, _back(visit))))


async def drop_chat(visit: Visit, pressed: DropChat) -> None:
    if pressed.chat < 0:
        await subscriptions.drop(visit.tx, Place(pressed.chat, pressed.topic or None))
    await show_chats(visit)


async def join_channel(visit: Visit) -> None:
    """A channel becomes one of the club's chats if an organiser has added the bot to it."""
    if is_organiser(visit):
        await subscribe_screens.choose_scope(visit, Scope.ALL)
        text = visit.tr("I will post the club's news in {title}.", title=bold(visit.chat_title))
        chats = button(visit.tr("💬 Chats"), Go(page=Page.CHATS))
        TextMessage(place=Place(visit.player.id), screen=Screen(text, keyboard([chats]))).post(
            visit.tx
        )


def _back(visit: Visit) -> Row:
    return [button(visit.tr("‹ Week"), Go(page=Page.WEEK))]
