"""An organiser's announcement to subscribers and the club's chats."""

import secrets
from datetime import timedelta
from typing import NamedTuple

from pydantic import Field

from bot.chat import Page, Visit
from bot.chat.club import conversations
from bot.chat.club.posters import LONGEST_CAPTION
from bot.chat.club.presses import AnnouncePress
from bot.chat.formatting import as_html
from bot.club import mailings, subscriptions
from bot.club.announcements import ClubMessage
from bot.errors import Declined
from bot.formatted_text import FormattedText
from bot.locales import Translator
from bot.storage import Place, Record, Timer, Transaction
from bot.telegram.messages import Album, PhotoMessage, send_text
from bot.telegram.screens import Row, Screen, button, option
from bot.text import lines, too_long_text, utf16_length
from bot.users import Player

TOPIC = "announcement"
_LONGEST_TEXT = 4000
_REST_OF_ALBUM = timedelta(seconds=1)


class UnsentAnnouncement(Record):
    kind = "unsentbulletin"

    id: int
    token: str = ""
    message: ClubMessage = Field(default=ClubMessage(), alias="bulletin")
    album: str = ""
    """The album that its photos came in, each as a message of its own."""


class _Audience(NamedTuple):
    people: int
    chats: int

    def has_anyone(self, chosen: AnnouncePress) -> bool:
        return bool(self.people * chosen.people + self.chats * chosen.chats)


async def begin(visit: Visit) -> None:
    """What comes with the command is the announcement already."""
    visit.tx.erase(UnsentAnnouncement, visit.player.id)
    if visit.arguments or visit.photo:
        await take(visit, visit.written.last(len(visit.arguments)))
        return
    visit.ask(TOPIC)
    ask = visit.tr(
        "Type the announcement, or send photos with a caption. I will show it to you first."
    )
    visit.answer(ask, _back(visit.tr))


def is_awaited(visit: Visit) -> bool:
    return conversations.is_for(visit, TOPIC)


async def take(visit: Visit, written: FormattedText) -> None:
    """Show an announcement as it will look. A later text, photo or album replaces the earlier."""
    tx, tr = visit.tx, visit.tr
    if not (visit.text or visit.photo):
        raise tr.refusal("An announcement can have only text and photos, so I have left that out.")
    unsent = await tx.load_or_new(UnsentAnnouncement, visit.player.id)
    old, album = unsent.message, visit.album
    photos = old.photos
    if visit.photo:
        photos = [*photos, visit.photo] if album and album == unsent.album else [visit.photo]
    written = written if written.text else old
    most = LONGEST_CAPTION - 24 if photos else _LONGEST_TEXT
    if utf16_length(written.text) > most:
        if not album:
            raise Declined(too_long_text(tr, most))
        # The album's other photos are on their way, so this one must not be lost.
        visit.send(Screen(too_long_text(tr, most)))
        written = FormattedText()
    unsent.message = ClubMessage(text=written.text, spans=written.spans, photos=photos)
    unsent.token, unsent.album = secrets.token_urlsafe(6), album
    tx.save(unsent, timedelta(days=1))
    visit.ask(TOPIC)
    PREVIEW.set(tx, str(unsent.id), tx.now + _REST_OF_ALBUM if album else None)
    if not album:
        await _preview(tx, str(unsent.id))


async def press(visit: Visit, pressed: AnnouncePress) -> None:
    tx, tr, unsent = visit.tx, visit.tr, await visit.tx.load(UnsentAnnouncement, visit.player.id)
    if unsent is None or unsent.token != pressed.token:
        raise visit.stale_button()
    if pressed.send and (await _audience(tx)).has_anyone(pressed):
        readers = {"to_people": pressed.people, "to_chats": pressed.chats}
        mailings.send_club_message(visit, unsent.message.model_copy(update=readers))
        tx.delete(unsent)
        visit.answer(tr("The message is on its way."), _back(tr))
        return
    visit.ask(TOPIC)
    visit.show(await _audience_screen(tx, tr, unsent.message, pressed.but(send=False)))


async def _preview(tx: Transaction, organiser: str) -> None:
    if (unsent := await tx.load(UnsentAnnouncement, int(organiser))) is None:
        return
    place, photos, text = Place(unsent.id), unsent.message.photos, as_html(unsent.message)
    if len(photos) > 1:
        Album(place=place, file_ids=photos, caption=text).post(tx)
    elif photos:
        PhotoMessage(place=place, file_id=photos[0], screen=Screen(text)).post(tx)
    else:
        send_text(tx, place, Screen(text))
    tr = (await tx.load_or_new(Player, unsent.id)).tr
    everyone = AnnouncePress(token=unsent.token, people=True, chats=True)
    send_text(tx, place, await _audience_screen(tx, tr, unsent.message, everyone))


async def _audience(tx: Transaction) -> _Audience:
    return _Audience(await subscriptions.count_readers(tx), len(await subscriptions.groups(tx)))


async def _audience_screen(
    tx: Transaction, tr: Translator, message: ClubMessage, chosen: AnnouncePress
) -> Screen:
    audience = await _audience(tx)
    anyone = audience.has_anyone(chosen)
    audiences = {
        tr("Subscribers"): chosen.but(people=True, chats=False),
        tr("Chats"): chosen.but(people=False, chats=True),
        tr("Both"): chosen.but(people=True, chats=True),
    }
    options = [option(label, each, each == chosen) for label, each in audiences.items()]
    send = button(tr("✉️ Send"), chosen.but(send=True), "success")
    text = lines(
        tr("That is how it will look. To change it, send another text or photo."),
        tr("The site shows only its text.") * bool(message.photos and tx.links.origin),
        tr("Subscribers: {people} · the club's chats: {chats}", **audience._asdict()),
        "" if anyone else tr("There is nobody to send it to."),
    )
    return Screen.of(text, [send] * anyone, options, _back(tr))


def _back(tr: Translator) -> Row:
    return [Page.WEEK.button(tr("‹ Week"))]


PREVIEW = Timer("preview", _preview)
