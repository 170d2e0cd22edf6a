"""Bringing the events of formats 1 and 2 up to date. They held a copy of their venue's address,
and a booking in a class was held by the person's enquiry."""

import json

from bot.club import enquiries, events, venue_changes
from bot.club.club_record import current_club, load_venues
from bot.club.details import ONLINE
from bot.club.enquiries import Enquiry
from bot.club.events import ClubEvent, Pupil
from bot.club.schedule_changes import weekly_series
from bot.storage import Transaction


async def migrate(tx: Transaction, old: list[ClubEvent], online: set[str]) -> None:
    """`online` has the ids of the online tournaments."""
    venues = await load_venues(tx)
    for event in old:
        event.format = 2
        if event.id in online and not event.details.venue:
            event.details = event.details.model_copy(update={"venue": ONLINE})
        event.details = venues.placed(event.details)
        events.save(tx, event)
    for weekly in await weekly_series(tx, old):
        weekly.next = venues.placed(weekly.next)
        tx.save(weekly)
    for enquiry in await enquiries.unsettled(tx):
        await _move_bookings_to_classes(tx, enquiry)
    await venue_changes.link_addresses(tx)


async def _move_bookings_to_classes(tx: Transaction, enquiry: Enquiry) -> None:
    stored = json.loads(await tx.read(Enquiry.key(enquiry.id)))["bookings"]
    free, requests = (await current_club(tx)).first_lesson_free, []
    for booking, request in zip(stored, enquiry.requests, strict=True):
        if not booking.get("event"):
            requests.append(request)
        elif (event := await tx.load(ClubEvent, booking["event"])) and enquiry.id in event.people:
            pupils = event.pupils.setdefault(enquiry.id, [])
            pupils.append(Pupil(number=request.number, free=free))
            event.absent = [each for each in event.absent if each != enquiry.id]
            event.absent += [enquiry.id] * all(each.number for each in pupils)
            events.save(tx, event)
    enquiry.requests = requests
    tx.rewrite(enquiry)
