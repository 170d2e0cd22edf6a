"""Booking first lessons for a family, in a class or in a group that is still forming."""

from bot.club import enquiries, events, questions, reminder_choices, schedule_changes, signups
from bot.club.bookings import Booking, bookings_of, in_class, returning
from bot.club.club_record import current_club
from bot.club.clubfile import Venue
from bot.club.details import EventKind, VenueRef
from bot.club.enquiries import Enquiry, GroupRequest
from bot.club.events import ClubEvent, Pupil
from bot.club.notices import Asked, Enquired, PlacedInClass, RequestClosed
from bot.club.organisers import tell_organisers
from bot.club.schedule import repeat_key
from bot.history.player_stats import note_member
from bot.storage import Transaction
from bot.users import Caller, Player, guest_limits, tell
from bot.users.guest_limits import Limited

MOST_PUPILS = 6
"""How many people one account can book."""
_DATES_SHOWN, _MOST_CLASSES = 5, 8


async def open_classes(tx: Transaction, also: str = "") -> list[ClubEvent]:
    """The next dates with a free place, each class's first among them, and the one with that id."""
    listed = (e for e in await events.upcoming(tx) if e.details.kind is EventKind.CLASS)
    classes = [each for each in listed if each.is_open(tx.now)]
    free = [each for each in classes if not each.full]
    firsts: dict[object, str] = {}
    for each in free:
        firsts.setdefault(repeat_key(each), each.id)
    shown = [*dict.fromkeys([*firsts.values(), *(each.id for each in free)])]
    shown = shown[: min(max(len(firsts), _DATES_SHOWN), _MOST_CLASSES)]
    return [each for each in classes if each.id in (*shown, also)]


def venue_key(venue: Venue) -> str:
    return f"@{venue.id}"


async def find_choice(caller: Caller, choice: str) -> ClubEvent | Venue | None:
    """The class with that id, or the venue with that `venue_key`. Empty stands for any."""
    if choice.startswith("@"):
        for venue in (await current_club(caller.tx)).venues:
            if venue_key(venue) == choice and venue.takes_beginners:
                return venue
        raise caller.tr.refusal("That group is no longer forming. Pick another.")
    event = await signups.find_open(caller, choice) if choice else None
    if event and event.details.kind is not EventKind.CLASS:
        raise caller.stale_button()
    return event


def choice_of(booking: Booking) -> str:
    if booking.event:
        return booking.event.id
    return f"@{booking.venue.id}" if isinstance(booking.venue, VenueRef) else ""


def booking_at(chosen: ClubEvent | Venue | None, number: int) -> Booking:
    if isinstance(chosen, Venue):
        return Booking(number, None, VenueRef(id=chosen.id))
    return Booking(number, chosen)


async def book(caller: Caller, choice: str, number: int, *, move: bool = False) -> bool:
    """Book one of a family, and say whether an organiser is told. A second time changes nothing.

    Someone who is booked elsewhere is only ever moved on purpose.
    """
    tx, tr, me = caller.tx, caller.tr, caller.player.id
    booking, held = booking_at(await find_choice(caller, choice), number), await bookings_of(tx, me)
    if booking in held:
        return False
    earlier = next((each for each in held if each.number == number), None)
    if earlier and not move:
        raise tr.refusal("That person is booked already. Move the booking, or book someone else.")
    if abs(number) > MOST_PUPILS or (not earlier and len(held) >= MOST_PUPILS):
        raise tr.refusal("You can book up to {n} people. For more, write to us.", n=MOST_PUPILS)
    enquiry = await tx.load_or_new(Enquiry, me)
    await enquiries.count_disturbance(caller, enquiry)
    await guest_limits.spend(caller, Limited.BOOKINGS)
    await reminder_choices.remind_of_sign_ups(caller)
    has_place = earlier and earlier.event and not earlier.unplaced and me in earlier.event.entrants
    first = number not in await returning(tx, me)
    if earlier:
        _drop(tx, enquiry, earlier)
    if (event := booking.event) is None:
        enquiry.requests.append(GroupRequest(number=number, venue=booking.venue))
    else:
        if me not in event.people:
            await signups.sign_up(caller, event.id)
            event.absent.append(me)
        elif number or me in event.absent:
            signups.require_place_for_one_more(caller, event)
        if has_place and me in event.waiting:
            raise tr.refusal("That class has no free place, so the booking stays where it is.")
        await _add_pupil(tx, event, me, number, first=first)
    enquiries.keep(tx, enquiry)
    asked = Asked.BOOKING if first else Asked.RETURNING
    asked = Asked.MOVING if earlier else asked
    return await _alert(caller, Enquired(asked, caller.player, enquiry, [booking]))


async def cancel(caller: Caller, number: int, choice: str = "") -> bool:
    """Cancel the booking of one of a family, and say whether there was one.

    With a `choice` it must be for that, so that an old screen does not cancel a later booking.
    """
    held = (e for e in await bookings_of(caller.tx, caller.player.id) if e.number == number)
    return await _cancel(caller, [each for each in held if choice in ("", choice_of(each))])


async def withdraw(caller: Caller, event_id: str) -> None:
    """Leave any event. The bookings in it are cancelled too, and the organisers hear of that."""
    await _cancel(caller, in_class(await signups.find_open(caller, event_id), caller.player.id))
    await signups.withdraw(caller, event_id)


async def place_in_class(caller: Caller, person: int, event_id: str) -> bool:
    """Put those of a family who wait for a class into one. False if none of them does."""
    tx, (_, enquiry) = caller.tx, await questions.find_person(caller, person)
    event, person = await find_choice(caller, event_id), enquiry.id
    if not isinstance(event, ClubEvent):
        raise caller.stale_button()
    if not (unplaced := [each for each in await bookings_of(tx, person) if each.unplaced]):
        return False
    if person not in event.people:
        event.absent.append(person)
        await note_member(tx, await tx.load_or_new(Player, person))
    if person not in event.entrants:
        event.waiting = [each for each in event.waiting if each != person]
        event.entrants.append(person)
    known = await returning(tx, person)
    for each in unplaced:
        _drop(tx, enquiry, each)
        await _add_pupil(tx, event, person, each.number, first=each.number not in known)
    if not event.has_room(0):
        raise caller.tr.refusal("That class has too few free places. Needed: {n}.", n=len(unplaced))
    enquiries.keep(tx, enquiry)
    await tell(tx, person, PlacedInClass(event))
    return True


async def close_request(caller: Caller, person: int) -> None:
    """End a family's wait for a class, and tell them. Its places in other classes stay."""
    tx, (_, enquiry) = caller.tx, await questions.find_person(caller, person)
    if unplaced := [each for each in await bookings_of(tx, enquiry.id) if each.unplaced]:
        for each in unplaced:
            _drop(tx, enquiry, each)
        enquiries.keep(tx, enquiry)
        await tell(tx, enquiry.id, RequestClosed())


async def _cancel(caller: Caller, bookings: list[Booking]) -> bool:
    if bookings:
        enquiry = await caller.tx.load_or_new(Enquiry, caller.player.id)
        for each in bookings:
            _drop(caller.tx, enquiry, each)
        enquiries.keep(caller.tx, enquiry)
        await _alert(caller, Enquired(Asked.CANCELLING, caller.player, enquiry, bookings))
    return bool(bookings)


async def _alert(caller: Caller, notice: Enquired) -> bool:
    allowed = await guest_limits.allows(caller, Limited.ALERTS)
    return allowed and await tell_organisers(caller.tx, notice)


async def _add_pupil(
    tx: Transaction, event: ClubEvent, account: int, number: int, *, first: bool
) -> None:
    pupil = Pupil(
        number=number, first=first, free=first and (await current_club(tx)).first_lesson_free
    )
    event.pupils.setdefault(account, []).append(pupil)
    event.absent = [each for each in event.absent if number or each != account]
    event.muted = [each for each in event.muted if each != account]
    event.revision += 1
    events.save(tx, event)


def _drop(tx: Transaction, enquiry: Enquiry, booking: Booking) -> None:
    """Remove a booking, and free its place."""
    account, number = enquiry.id, booking.number
    if (event := booking.event) is None:
        enquiry.requests = [each for each in enquiry.requests if each.number != number]
        return
    if others := [each for each in event.pupils.pop(account) if each.number != number]:
        event.pupils[account] = others
    event.absent += [account] * (not number)
    if event.places_of(account):
        schedule_changes.fill_places(tx, event)
    else:
        schedule_changes.withdraw(tx, event, account)
