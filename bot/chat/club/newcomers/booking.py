"""The screens for booking a first lesson: where and when, and then for whom."""

from bot.chat import Page, Visit, menu_button, plain
from bot.chat.club import conversations, screens
from bot.chat.club.event_text import EventFormatter
from bot.chat.club.presses import BookingAction, BookingPress, ContactAction, ContactPress
from bot.club import first_lessons
from bot.club.bookings import Booking, bookings_of, returning
from bot.club.club_record import current_club
from bot.club.clubfile import Venue, text_in
from bot.club.enquiries import Enquiry
from bot.club.events import ClubEvent
from bot.club.first_lessons import MOST_PUPILS, booking_at, open_classes, venue_key
from bot.locales import Translator
from bot.storage import Transaction
from bot.telegram.screens import Row, button, fitted, list_row
from bot.text import lines, paragraphs
from bot.wording.bookings import (
    booking_texts,
    cancel_label,
    first_lesson_label,
    free_lesson_text,
    pupil_options,
    pupils_text,
)
from bot.wording.events import no_place_text, signed_up_text


async def show_choices(visit: Visit) -> None:
    tx, tr, club = visit.tx, visit.tr, await current_club(visit.tx)
    dates = await EventFormatter.of(tx, tr, visit.player.id)
    listed, choices = dates.class_list(await open_classes(tx))
    for venue in club.venues:
        if venue.takes_beginners:
            choices[venue_key(venue)] = tr("New group: {venue}", venue=text_in(tr, venue.address))
    ask = tr("Pick a class, or a group that is still forming.")
    if not choices:
        ask = tr("No class is listed just now. Leave a request, and the organiser will answer.")
        choices = {"": tr("Leave a request")}
    choose = BookingPress(action=BookingAction.CHOOSE)
    rows = [list_row(label, choose.but(choice=each), 38) for each, label in choices.items()]
    held = await bookings_of(tx, visit.player.id)
    heading = lines(f"<b>{first_lesson_label(tr, club)}</b>", ask)
    write = button(tr("✉️ Ask"), ContactPress(action=ContactAction.WRITE))
    visit.answer(
        paragraphs(heading, listed, await _held_text(visit, held)),
        *rows,
        *(_cancel_row(tr, each) for each in held),
        [write, menu_button(tr)],
    )


async def press(visit: Visit, pressed: BookingPress) -> None:
    if pressed.action is BookingAction.CANCEL:
        visit.toast = visit.tr("That booking is already cancelled or moved.")
        if await first_lessons.cancel(visit, pressed.number, pressed.choice):
            visit.toast = visit.tr("❌ A booking is cancelled")
        await show_choices(visit)
        return
    chosen = await first_lessons.find_choice(visit, pressed.choice)
    held = await bookings_of(visit.tx, visit.player.id)
    # An older screen does not know that this person has been booked elsewhere since.
    outdated = any(each.number == pressed.number for each in _elsewhere(held, chosen))
    if pressed.action is BookingAction.CHOOSE or (
        outdated and pressed.action is BookingAction.BOOK
    ):
        await _ask_for_whom(visit, pressed, chosen, held)
    else:
        await _book(visit, pressed, chosen)


async def class_text(tx: Transaction, tr: Translator, event: ClubEvent, reader: int) -> str:
    """A class as it is for a family that is booked in it."""
    dates = await EventFormatter.of(tx, tr, reader)
    return lines(dates.summary(event.details_for(reader)), pupils_text(tr, event, reader))


async def _ask_for_whom(
    visit: Visit, pressed: BookingPress, chosen: ClubEvent | Venue | None, held: list[Booking]
) -> None:
    tx, tr = visit.tx, visit.tr
    about = screens.venue_line(tr, chosen) if isinstance(chosen, Venue) else ""
    club, known = await current_club(tx), await returning(tx, visit.player.id)
    if isinstance(chosen, ClubEvent):
        details, free = chosen.details, club.first_lesson_free and not known
        dates = await EventFormatter.of(tx, tr, visit.player.id)
        about = lines(
            dates.summary(details.model_copy(update={"fee": ""}) if free else details),
            free_lesson_text(tr, club, known),
        )
    keys = []
    for number, move, label in pupil_options(tr, held, _elsewhere(held, chosen), known):
        book = pressed.but(action=BookingAction.MOVE if move else BookingAction.BOOK, number=number)
        keys.append(button(label, book, None if move else "success"))
    most = tr("You can book up to {n} people. For more, write to us.", n=MOST_PUPILS)
    ask = tr("Who is the lesson for?") if keys else most
    text = paragraphs(about, await _held_text(visit, held), ask)
    visit.answer(text, *fitted(keys), [Page.FIRST_LESSON.button(tr("‹ Back"))])


async def _book(visit: Visit, pressed: BookingPress, chosen: ClubEvent | Venue | None) -> None:
    tx, tr, me = visit.tx, visit.tr, visit.player.id
    move = pressed.action is BookingAction.MOVE
    told = await first_lessons.book(visit, pressed.choice, pressed.number, move=move)
    about = screens.venue_line(tr, chosen) if isinstance(chosen, Venue) else ""
    outcome = tr(
        "✅ Your request is in. When a class is fixed, I will send you its time and address."
    )
    if isinstance(chosen, ClubEvent):
        outcome = tr("✅ You are booked. I will remind you, with the address.")
        if me in chosen.waiting:
            outcome = no_place_text(tr)
        elif not chosen.details.venue:
            outcome = tr("✅ You are booked. It has no address yet: I will write when it has one.")
        about, visit.toast = await class_text(tx, tr, chosen, me), signed_up_text(tr, chosen, me)
    phone = [button(tr("📞 Leave my phone number"), ContactPress(action=ContactAction.PHONE))]
    phone *= not (await tx.load_or_new(Enquiry, me)).phone
    more = [button(tr("➕ Book someone else"), pressed.but(action=BookingAction.CHOOSE, number=0))]
    text = paragraphs(outcome, about, tr("I have told the organiser.") if told else "")
    await conversations.open_for(tx, visit.player)
    visit.answer(
        text, _cancel_row(tr, booking_at(chosen, pressed.number)), more, phone, [menu_button(tr)]
    )


def _elsewhere(held: list[Booking], chosen: ClubEvent | Venue | None) -> list[Booking]:
    return [each for each in held if each != booking_at(chosen, each.number)]


async def _held_text(visit: Visit, held: list[Booking]) -> str:
    booked = await booking_texts(visit.tx, visit.tr, held, visit.player.id)
    return lines(visit.tr("You have booked:"), *map(plain, booked)) if booked else ""


def _cancel_row(tr: Translator, booking: Booking) -> Row:
    choice, number = first_lessons.choice_of(booking), booking.number
    cancel = BookingPress(action=BookingAction.CANCEL, choice=choice, number=number)
    return [button(cancel_label(tr, number), cancel)]
