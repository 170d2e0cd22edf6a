"""An organiser's announcement to subscribers and the club's chats, and the list of those chats."""

import secrets
from datetime import timedelta

from pydantic import Field

from bot.chat import Page, Visit, bold, plain
from bot.chat.club.posters import LONGEST_CAPTION
from bot.chat.club.presses import AnnouncePress, DropChat
from bot.club import mailings, reminder_choices, subscriptions
from bot.club.announcements import ClubMessage
from bot.club.subscriptions import Scope
from bot.errors import Declined
from bot.storage import Place, Record
from bot.telegram.messages import PhotoMessage, send_text
from bot.telegram.screens import Row, Screen, button, list_row, option
from bot.text import lines, paragraphs, too_long_text, utf16_length

TOPIC = "announcement"
_LONGEST_TEXT = 4000


class UnsentAnnouncement(Record):
    kind = "unsentbulletin"

    id: int
    token: str = ""
    message: ClubMessage = Field(default=ClubMessage(), alias="bulletin")


def begin(visit: Visit) -> None:
    visit.tx.erase(UnsentAnnouncement, visit.player.id)
    visit.ask(TOPIC)
    ask = visit.tr(
        "Type the announcement, or send a photo with a caption. I will show it to you first."
    )
    visit.answer(ask, _back(visit))


async def take(visit: Visit, text: str, photo: str = "") -> None:
    """Show an announcement as it will look. A later text or photo replaces the earlier one."""
    tx, unsent = visit.tx, await visit.tx.load_or_new(UnsentAnnouncement, visit.player.id)
    message = unsent.message = ClubMessage(
        text=text or unsent.message.text, photo=photo or unsent.message.photo
    )
    most = LONGEST_CAPTION - 24 if message.photo else _LONGEST_TEXT
    if utf16_length(message.text) > most:
        raise Declined(too_long_text(visit.tr, most))
    unsent.token = secrets.token_urlsafe(6)
    tx.save(unsent, timedelta(days=1))
    if message.photo:
        PhotoMessage(
            place=visit.place, file_id=message.photo, screen=Screen(plain(message.text))
        ).post(tx)
    else:
        send_text(tx, visit.place, Screen(plain(message.text)))
    await press(visit, AnnouncePress(token=unsent.token, people=True, chats=True))


async def press(visit: Visit, pressed: AnnouncePress) -> None:
    tx, tr, unsent = visit.tx, visit.tr, await visit.tx.load(UnsentAnnouncement, visit.player.id)
    if unsent is None or unsent.token != pressed.token:
        raise visit.stale_button()
    people, chats = await subscriptions.count_readers(tx), len(await subscriptions.groups(tx))
    anyone = bool(people * pressed.people + chats * pressed.chats)
    if pressed.send and anyone:
        readers = {"to_people": pressed.people, "to_chats": pressed.chats}
        mailings.send_club_message(visit, unsent.message.model_copy(update=readers))
        tx.delete(unsent)
        visit.answer(tr("The message is on its way."), _back(visit))
        return
    visit.ask(TOPIC)
    pressed = pressed.but(send=False)
    audiences = {
        tr("Subscribers"): pressed.but(people=True, chats=False),
        tr("Chats"): pressed.but(people=False, chats=True),
        tr("Both"): pressed.but(people=True, chats=True),
    }
    options = [option(label, each, each == pressed) for label, each in audiences.items()]
    send = button(tr("✉️ Send"), pressed.but(send=True), "success")
    text = lines(
        tr("That is how it will look. To change it, send another text or photo."),
        tr("Subscribers: {people} · the club's chats: {chats}", people=people, chats=chats),
        "" if anyone else tr("There is nobody to send it to."),
    )
    visit.answer(text, [send] * anyone, options, _back(visit))


async def show_chats(visit: Visit) -> None:
    tr, chats = visit.tr, await subscriptions.groups(visit.tx)
    drops = {c.place: DropChat(chat=c.place.chat_id, topic=c.place.thread_id or 0) for c in chats}
    rows = [list_row(f"✖️ {each.title or each.place}", drops[each.place]) for each in chats[:40]]
    text = paragraphs(
        tr("<b>The club's chats</b> get announcements and reminders. ✖️ takes one off the list."),
        tr(
            "To add a group, send /subscribe there. To add a channel, make me its admin with the "
            "right to post."
        ),
    )
    visit.answer(text, *rows, _back(visit))


async def drop_chat(visit: Visit, pressed: DropChat) -> None:
    if pressed.chat < 0:
        await subscriptions.drop(visit.tx, Place(pressed.chat, pressed.topic or None))
    await show_chats(visit)


async def join_channel(visit: Visit) -> None:
    """A channel becomes one of the club's chats if an organiser has added the bot to it."""
    if visit.is_organiser:
        await reminder_choices.subscribe(visit, visit.place, Scope.ALL, visit.chat_title)
        text = visit.tr("I will post the club's news in {title}.", title=bold(visit.chat_title))
        chats = Page.CHATS.button(visit.tr("💬 Chats"))
        send_text(visit.tx, Place(visit.player.id), Screen.of(text, [chats]))


def _back(visit: Visit) -> Row:
    return [Page.WEEK.button(visit.tr("‹ Week"))]
