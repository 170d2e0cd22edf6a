"""The screens for booking a first lesson: where and when, and then for whom."""

from functools import partial

from bot.chat import Page, Visit, menu_button
from bot.chat.club import screens
from bot.chat.club.event_text import EventFormatter
from bot.chat.club.newcomers import enquiry_messages
from bot.chat.club.presses import BookingAction, BookingPress, ContactAction, ContactPress
from bot.club import enquiries, first_lessons
from bot.club.club_record import current_club, usual_venue
from bot.club.clubfile import Venue, text_in
from bot.club.events import ClubEvent
from bot.club.first_lessons import open_classes, venue_key
from bot.locales import Translator
from bot.storage import Transaction
from bot.telegram.screens import Row, button, list_row
from bot.text import lines, paragraphs
from bot.wording.events import first_lesson_label, no_place_text, signed_up_text


async def show_choices(visit: Visit) -> None:
    tx, tr, club = visit.tx, visit.tr, await current_club(visit.tx)
    dates = await EventFormatter.of(tx, tr, visit.player.id)
    choices = {each.id: dates.class_label(each.details) for each in await open_classes(tx)}
    for venue in club.venues:
        if venue.takes_beginners:
            choices[venue_key(venue)] = tr("New group: {venue}", venue=text_in(tr, venue.address))
    ask = tr("Pick a class, or a group that is still forming.")
    if not choices:
        ask = tr("No class is listed just now. Leave a request, and the organiser will answer.")
        choices = {"": tr("Leave a request")}
    choose = BookingPress(action=BookingAction.CHOOSE)
    rows = [list_row(label, choose.but(choice=each), 38) for each, label in choices.items()]
    enquiry = await enquiries.load_enquiry(tx, visit.player.id)
    booked = await enquiry_messages.booking_texts(tx, tr, enquiry)
    text = paragraphs(
        lines(f"<b>{first_lesson_label(tr, club)}</b>", ask),
        lines(tr("You have booked:"), *booked) if booked else "",
    )
    write = button(tr("✉️ Ask"), ContactPress(action=ContactAction.WRITE))
    cancels = [_cancel_row(tr, each.child) for each in enquiry.bookings]
    visit.answer(text, *rows, *cancels, [write, menu_button(tr)])


async def press(visit: Visit, pressed: BookingPress) -> None:
    tx, tr, me = visit.tx, visit.tr, visit.player.id
    if pressed.action is BookingAction.CANCEL:
        if await first_lessons.cancel(visit, child=pressed.child):
            visit.toast = tr("❌ A booking is cancelled")
        await show_choices(visit)
        return
    chosen = await first_lessons.find_choice(visit, pressed.choice)
    about = screens.venue_line(tr, chosen) if isinstance(chosen, Venue) else ""
    if isinstance(chosen, ClubEvent):
        about = await class_text(tx, tr, chosen, me)
    if pressed.action is BookingAction.CHOOSE:
        book = partial(BookingPress, action=BookingAction.BOOK, choice=pressed.choice)
        whom = {False: tr("🙋 For me"), True: tr("🧒 For a child")}
        keys = [button(label, book(child=child), "success") for child, label in whom.items()]
        back = Page.FIRST_LESSON.button(tr("‹ Back"))
        visit.answer(paragraphs(about, tr("Who is the lesson for?")), keys, [back])
        return
    told = await first_lessons.book(visit, pressed.choice, child=pressed.child)
    outcome = tr(
        "✅ Your request is in. When a class is fixed, I will send you its time and address."
    )
    if isinstance(chosen, ClubEvent):
        booked = tr("✅ You are booked. I will remind you, with the address.")
        outcome = no_place_text(tr) if me in chosen.waiting else booked
        visit.toast = signed_up_text(tr, chosen, me)
    phone = [button(tr("📞 Leave my phone number"), ContactPress(action=ContactAction.PHONE))]
    phone *= not (await enquiries.load_enquiry(tx, me)).phone
    text = paragraphs(outcome, about, tr("I have told the organiser.") if told else "")
    visit.answer(text, _cancel_row(tr, pressed.child), phone, [menu_button(tr)])


async def class_text(tx: Transaction, tr: Translator, event: ClubEvent, reader: int) -> str:
    """A class with its address, and without its fee, which a first lesson may not have."""
    venue = event.details.venue or await usual_venue(tx, tr)
    details = event.details.model_copy(update={"venue": venue, "fee": ""})
    return (await EventFormatter.of(tx, tr, reader)).summary(details)


def _cancel_row(tr: Translator, child: bool) -> Row:
    label = tr("Cancel the child's booking") if child else tr("Cancel my booking")
    return [button(label, BookingPress(action=BookingAction.CANCEL, child=child))]
