"""Booking a first lesson, in a class or in a group that is still forming."""

from hashlib import blake2b

from bot.club import enquiries, events, questions, reminder_choices, schedule_changes, signups
from bot.club.club_record import current_club
from bot.club.clubfile import Venue, text_in
from bot.club.details import EventKind
from bot.club.enquiries import Booking, Enquiry
from bot.club.events import ClubEvent
from bot.club.notices import Asked, Enquired, PlacedInClass
from bot.club.organisers import tell_organisers
from bot.history.player_stats import note_member
from bot.storage import Transaction
from bot.users import Caller, Player, guest_limits, tell
from bot.users.guest_limits import Limited

_CLASSES_SHOWN = 5


async def open_classes(tx: Transaction, also: str = "") -> list[ClubEvent]:
    """The next classes that have a free place, and the open one with that id."""
    listed = (e for e in await events.upcoming(tx) if e.details.what is EventKind.CLASS)
    classes = [each for each in listed if each.is_open(tx.now)]
    free = [each.id for each in classes if not each.full][:_CLASSES_SHOWN]
    return [each for each in classes if each.id in (*free, also)]


def venue_key(venue: Venue) -> str:
    return "@" + blake2b(repr(sorted(venue.address.values())).encode(), digest_size=4).hexdigest()


async def find_choice(caller: Caller, choice: str) -> ClubEvent | Venue | None:
    """The class with that id, or the venue with that `venue_key`. Empty stands for any."""
    if choice.startswith("@"):
        for venue in (await current_club(caller.tx)).venues:
            if venue_key(venue) == choice and venue.takes_beginners:
                return venue
        raise caller.tr.refusal("That group is no longer forming. Pick another.")
    event = await signups.find_open(caller, choice) if choice else None
    if event and event.details.what is not EventKind.CLASS:
        raise caller.stale_button()
    return event


async def book(caller: Caller, choice: str, *, child: bool) -> bool:
    """Make a booking in place of any earlier one for that person. True if an organiser is told."""
    tx, chosen, booking = caller.tx, await find_choice(caller, choice), Booking(child=child)
    if isinstance(chosen, Venue):
        booking.venue = text_in(caller.tr, chosen.address)
    elif chosen:
        booking.event = chosen.id
    if booking in (enquiry := await enquiries.load_enquiry(tx, caller.player.id)).bookings:
        return False
    await enquiries.count_disturbance(caller, enquiry)
    await guest_limits.spend(caller, Limited.BOOKINGS)
    earlier = [each for each in enquiry.bookings if each.child == child]
    enquiry.bookings.append(booking)
    for each in earlier:
        await _drop(tx, enquiry, each)
    await reminder_choices.remind_of_sign_ups(caller)
    if booking.event:
        await signups.sign_up(caller, booking.event)
    enquiries.keep(tx, enquiry)
    return await _alert(caller, Enquired(Asked.BOOKING, caller.player, enquiry, booking))


async def cancel(caller: Caller, *, child: bool) -> bool:
    """Cancel the booking for that person, and say whether there was one."""
    tx, enquiry = caller.tx, await enquiries.load_enquiry(caller.tx, caller.player.id)
    if booking := next((each for each in enquiry.bookings if each.child == child), None):
        await _alert(caller, Enquired(Asked.CANCELLING, caller.player, enquiry, booking))
        await _drop(tx, enquiry, booking)
        enquiries.keep(tx, enquiry)
    return booking is not None


async def withdraw(caller: Caller, event_id: str) -> None:
    """Leave any event. A booking in it is cancelled too, so that the organisers hear of that."""
    await signups.find_open(caller, event_id)
    for booking in [*(await enquiries.load_enquiry(caller.tx, caller.player.id)).bookings]:
        if booking.event == event_id:
            await cancel(caller, child=booking.child)
    await signups.withdraw(caller, event_id)


async def place_in_class(caller: Caller, person: int, event_id: str) -> bool:
    """Put someone who waits for a group into a class. False if they wait for none."""
    tx, (_, enquiry) = caller.tx, await questions.find_person(caller, person)
    event = await signups.find_open(caller, event_id)
    if not (unplaced := [each for each in enquiry.bookings if each.event is None]):
        return False
    if person not in event.people:
        if event.full:
            raise caller.tr.refusal("No class has a free place. Add one with /event.")
        event.entrants.append(person)
        events.save(tx, event)
        await note_member(tx, await tx.load_or_new(Player, person))
    for each in unplaced:
        each.event = event.id
    enquiries.keep(tx, enquiry)
    await tell(tx, person, PlacedInClass(event))
    return True


async def _alert(caller: Caller, notice: Enquired) -> bool:
    allowed = await guest_limits.allows(caller, Limited.ALERTS)
    return allowed and await tell_organisers(caller.tx, notice)


async def _drop(tx: Transaction, enquiry: Enquiry, booking: Booking) -> None:
    """Remove a booking, and free its place unless the person's other booking shares that."""
    enquiry.bookings.remove(booking)
    shared = any(each.event == booking.event for each in enquiry.bookings)
    if booking.event and not shared and (event := await tx.load(ClubEvent, booking.event)):
        schedule_changes.withdraw(tx, event, enquiry.id)
