"""Booking a first lesson: where and when, and then for whom."""

from hashlib import blake2b

from bot.chat.navigation import Go, Page, menu_button
from bot.chat.visit import Declined, Visit
from bot.club import events, schedule_changes, screens, signups
from bot.club.club_record import usual_venue
from bot.club.clubfile import Club, Venue, text_in
from bot.club.details import EventKind
from bot.club.events import ClubEvent
from bot.club.newcomers import enquiries, notices
from bot.club.newcomers.enquiries import Booking, Enquiry
from bot.club.notify import subscribe_screens
from bot.club.presses import BookingAction, BookingPress, ContactAction, ContactPress
from bot.club.wording import EventFormatter
from bot.locales import Translator
from bot.storage.store import Transaction
from bot.telegram.screens import Row, Screen, button, keyboard
from bot.text import lines, paragraphs, shortened

_CLASSES_SHOWN = 5


async def open_classes(tx: Transaction) -> list[ClubEvent]:
    """The next classes that have a free place."""
    listed = (e for e in await events.upcoming(tx) if e.details.what is EventKind.CLASS)
    return [each for each in listed if each.is_open(tx.now) and not each.full][:_CLASSES_SHOWN]


async def show_choices(visit: Visit, club: Club) -> None:
    tx, tr = visit.tx, visit.tr
    almanac = await EventFormatter.of(tx, tr, visit.player.id)
    choices = {
        each.id: f"{almanac.brief(each.details)} · {each.details.venue or each.details.title}"
        for each in await open_classes(tx)
    } | {
        _venue_key(venue): tr("New group: {venue}", venue=text_in(tr, venue.address))
        for venue in club.venues
        if venue.takes_beginners
    }
    ask = tr("Pick a class, or a group that is still forming.")
    if not choices:
        ask = tr("No class is listed just now. Leave a request, and the organiser will answer.")
    rows = [
        [button(shortened(label, 38), BookingPress(action=BookingAction.CHOOSE, choice=choice))]
        for choice, label in (choices or {"": tr("Leave a request")}).items()
    ]
    enquiry = await enquiries.load_enquiry(tx, visit.player.id)
    booked = [await notices.booking_text(tx, tr, each, enquiry.id) for each in enquiry.bookings]
    text = paragraphs(
        lines(f"<b>{screens.first_lesson_label(tr, club)}</b>", ask),
        lines(tr("You have booked:"), *booked) if booked else "",
    )
    write = button(tr("✉️ Ask"), ContactPress(action=ContactAction.WRITE))
    cancels = [_cancel_row(tr, each) for each in enquiry.bookings]
    visit.show(Screen(text, keyboard(*rows, *cancels, [write, menu_button(tr)])))


async def press(visit: Visit, club: Club, pressed: BookingPress) -> None:
    tx, tr = visit.tx, visit.tr
    enquiry = await enquiries.load_enquiry(tx, visit.player.id)
    if pressed.action is BookingAction.CANCEL:
        await _cancel(visit, enquiry, pressed.child)
        await show_choices(visit, club)
        return
    venue = next((each for each in club.venues if _venue_key(each) == pressed.choice), None)
    if pressed.choice.startswith("@") and not (venue and venue.takes_beginners):
        raise Declined(tr("That group is no longer forming. Pick another."))
    event = await signups.find_open(visit, pressed.choice) if pressed.choice and not venue else None
    if event and event.details.what is not EventKind.CLASS:
        raise visit.stale_button()
    about = (
        await class_text(tx, tr, event, enquiry.id)
        if event
        else screens.venue_line(tr, venue)
        if venue
        else ""
    )
    if pressed.action is BookingAction.CHOOSE:
        keys = [
            button(
                label,
                BookingPress(action=BookingAction.BOOK, choice=pressed.choice, child=child),
                "success",
            )
            for child, label in {False: tr("🙋 For me"), True: tr("🧒 For a child")}.items()
        ]
        back = button(tr("‹ Back"), Go(page=Page.FIRST_LESSON))
        visit.show(Screen(paragraphs(about, tr("Who is the lesson for?")), keyboard(keys, [back])))
        return
    address = text_in(tr, venue.address) if venue else ""
    booking = Booking(child=pressed.child, event=event.id if event else None, venue=address)
    told = await _book(visit, enquiry, booking, event)
    if event is None:
        outcome = tr(
            "✅ Your request is in. When a class is fixed, I will send you its time and address."
        )
    elif enquiry.id in event.waiting:
        outcome = tr(
            "There is no free place, so you are on the waiting list. I will tell you of one."
        )
    else:
        outcome = tr("✅ You are booked. I will remind you, with the address.")
    phone = button(tr("📞 Leave my phone number"), ContactPress(action=ContactAction.PHONE))
    text = paragraphs(outcome, about, tr("I have told the organiser.") if told else "")
    visit.show(
        Screen(
            text,
            keyboard(_cancel_row(tr, booking), [phone] * (not enquiry.phone), [menu_button(tr)]),
        )
    )


async def class_text(tx: Transaction, tr: Translator, event: ClubEvent, reader: int) -> str:
    """A class with its address, and without its fee, which a first lesson may not have."""
    venue = event.details.venue or await usual_venue(tx, tr)
    details = event.details.model_copy(update={"venue": venue, "fee": ""})
    return (await EventFormatter.of(tx, tr, reader)).summary(details)


async def _book(visit: Visit, enquiry: Enquiry, booking: Booking, event: ClubEvent | None) -> bool:
    """Make a booking in place of any earlier one for that person. True if an organiser is told."""
    if booking in enquiry.bookings:
        return False
    await enquiries.count_disturbance(visit, enquiry)
    earlier = [each for each in enquiry.bookings if each.child == booking.child]
    enquiry.bookings.append(booking)
    for each in earlier:
        await drop(visit.tx, enquiry, each)
    await subscribe_screens.remind_of_sign_ups(visit)
    if event:
        signups.join(visit, event)
    enquiries.keep(visit.tx, enquiry)
    return await notices.tell(
        visit.tx, visit.player, enquiry, lambda tr: tr("🎓 First lesson"), booking
    )


async def _cancel(visit: Visit, enquiry: Enquiry, child: bool) -> None:
    for booking in [each for each in enquiry.bookings if each.child == child]:
        await notices.tell(
            visit.tx, visit.player, enquiry, lambda tr: tr("❌ A booking is cancelled"), booking
        )
        await drop(visit.tx, enquiry, booking)
        enquiries.keep(visit.tx, enquiry)
        visit.toast = visit.tr("❌ A booking is cancelled")


async def drop(tx: Transaction, enquiry: Enquiry, booking: Booking) -> None:
    """Remove a booking, and free its place unless the person's other booking shares that."""
    enquiry.bookings.remove(booking)
    shared = any(each.event == booking.event for each in enquiry.bookings)
    if booking.event and not shared and (event := await tx.load(ClubEvent, booking.event)):
        schedule_changes.withdraw(tx, event, enquiry.id)


def _cancel_row(tr: Translator, booking: Booking) -> Row:
    label = tr("Cancel the child's booking") if booking.child else tr("Cancel my booking")
    return [button(label, BookingPress(action=BookingAction.CANCEL, child=booking.child))]


def _venue_key(venue: Venue) -> str:
    return "@" + blake2b(repr(sorted(venue.address.values())).encode(), digest_size=4).hexdigest()
