"""The club's notices as messages, which make no sound at night."""

from bot.chat import Page, bold, plain
from bot.chat.club import conversations
from bot.chat.club.newcomers.booking import class_text
from bot.chat.club.newcomers.enquiry_messages import who_text
from bot.chat.club.organiser import team
from bot.chat.club.organiser.people import person_key
from bot.chat.club.posters import fits_caption
from bot.chat.club.presses import ContactAction, ContactPress, GuestAction, GuestPress, PersonAction
from bot.chat.html import without_command_links
from bot.chat.late_messages import EnquiryMessage, PassingMessage
from bot.chat.visit import Prompt
from bot.club.notices import (
    Answered,
    Asked,
    BackupFailed,
    ClubNotice,
    DatesAtRemovedVenue,
    Enquired,
    GroupMoved,
    GuestsHeldBack,
    PlacedInClass,
    RequestClosed,
    TeamChanged,
)
from bot.storage import Place, Transaction
from bot.telegram.messages import PhotoMessage, TextMessage, send_text
from bot.telegram.screens import Screen, button
from bot.text import lines, paragraphs
from bot.users import Player, quiet_hours
from bot.wording.bookings import (
    booking_texts,
    enquiry_headline,
    group_moved_text,
    request_closed_text,
)
from bot.wording.events import held_back_text, removed_venue_text


async def deliver(tx: Transaction, notice: ClubNotice, reader: Player) -> None:
    tr, write = reader.tr, ContactPress(action=ContactAction.WRITE)
    match notice:
        case TeamChanged(player) if player.id == reader.id:
            tx.erase(Prompt, reader.id)
            send_text(tx, Place(reader.id), team.farewell(tr))
            return
        case TeamChanged(player):
            text = tr("{name} is no longer an organiser.", name=bold(player.name))
            if player.organiser:
                text = tr("{name} is now an organiser.", name=bold(player.name))
            keys = [Page.ORGANISERS.button(tr("👥 Organisers"))]
        case BackupFailed(problem):
            text = tr(
                "⚠️ The nightly backup failed. Check that the server's disk is not full. I will try "
                "again next night."
            )
            text, keys = f"{text}\n<code>{plain(problem)}</code>", [Page.WEEK.button(tr("‹ Week"))]
        case Enquired(asked, player, enquiry, bookings, words):
            headline = enquiry_headline(tr, asked)
            await conversations.note_other_person(tx, reader.id, enquiry)
            text = lines(
                f"<b>{headline}</b>",
                who_text(tr, player, enquiry),
                *map(plain, await booking_texts(tx, tr, bookings, player.id)),
                without_command_links(words),
            )
            keys = [
                person_key(tr("↩️ Reply"), PersonAction.REPLY, player.id),
                person_key(tr("Details"), PersonAction.OPEN, player.id),
            ]
        case Answered(_, player, words) if player.id == reader.id:
            text = paragraphs(tr("✉️ From the organiser"), plain(words))
            keys = [button(tr("✉️ Answer"), write)]
            await conversations.open_for(tx, reader)
        case Answered(organiser, player, words):
            who = tr(
                "{organiser} answers {name}:", organiser=bold(organiser), name=bold(player.name)
            )
            text = lines(who, plain(words))
            keys = [person_key(tr("Details"), PersonAction.OPEN, player.id)]
        case GroupMoved(venue):
            text = plain(group_moved_text(tr, venue))
            keys = [Page.FIRST_LESSON.button(tr("🎓 First lesson"))]
        case RequestClosed():
            text = request_closed_text(tr)
            keys = [Page.FIRST_LESSON.button(tr("🎓 First lesson")), button(tr("✉️ Answer"), write)]
            await conversations.open_for(tx, reader)
        case DatesAtRemovedVenue(count):
            text, keys = removed_venue_text(tr, count), [Page.SCHEDULE.button(tr("🗓 Schedule"))]
        case GuestsHeldBack(event):
            text = lines(bold(event.details.title), held_back_text(tr, event))
            keys = [button(tr("Guests"), GuestPress(action=GuestAction.LIST, id=event.id))]
        case PlacedInClass(event):
            news = tr("🎓 The organiser has booked your lesson. If the time does not suit, write.")
            text = paragraphs(news, await class_text(tx, tr, event, reader.id))
            keys = [button(tr("✉️ Answer"), write)]
            await conversations.open_for(tx, reader)
    silent = await quiet_hours.is_night_for(tx, reader.id)
    silent |= isinstance(notice, Enquired) and notice.follows
    if isinstance(notice, Enquired | Answered) and notice.photo:
        fits = fits_caption(screen := Screen.of(text, keys))
        shown = screen if fits else Screen("")
        PhotoMessage(
            place=Place(reader.id), file_id=notice.photo, screen=shown, silent=silent
        ).post(tx)
        if fits:
            return
    message = {
        "place": Place(reader.id),
        "screen": Screen.of(text, keys),
        "silent": silent,
        "posted_at": tx.now,
    }
    if isinstance(notice, Enquired):
        about_it = {"person": notice.player.id, "question": notice.asked is Asked.QUESTION}
        EnquiryMessage.model_validate(message | about_it).post(tx)
    elif isinstance(notice, GuestsHeldBack):
        PassingMessage.model_validate(message).post(tx)
    else:
        TextMessage.model_validate(message).post(tx)
