"""Who is booked for a first lesson. A class holds its own pupils, and an enquiry those who wait
for a group, so that nothing has to be kept in step."""

from datetime import timedelta
from typing import NamedTuple

from bot.club import enquiries, events
from bot.club.details import EventKind, Where
from bot.club.enquiries import Enquiry
from bot.club.events import ClubEvent
from bot.locales import Translator
from bot.storage import Transaction

_MISSED_KEPT = timedelta(days=30)
"""For how long after its date the pupils of a cancelled class still wait for another."""


class Booking(NamedTuple):
    number: int
    """Whom it is for. See `Pupil.number`."""
    event: ClubEvent | None
    """The class. With none, the person waits for a group to form."""
    venue: Where = ""
    """Where that group is."""

    @property
    def unplaced(self) -> bool:
        return self.event is None or self.event.cancelled


class Waiting(NamedTuple):
    enquiry: Enquiry
    bookings: list[Booking]

    @property
    def first_lessons(self) -> int:
        """How many of the bookings are not for someone who has been to a class before."""
        classes = {each.event.id: each.event for each in self.bookings if each.event}
        pupils = (pupil for each in classes.values() for pupil in each.pupils[self.enquiry.id])
        return len(self.bookings) - sum(not each.first for each in pupils)


async def bookings_of(tx: Transaction, person: int) -> list[Booking]:
    return _bookings(await tx.load_or_new(Enquiry, person), await _classes(tx))


async def waiting(tx: Transaction) -> list[Waiting]:
    """Those who have a booking or an unanswered question: questions first, the latest on top."""
    classes = await _classes(tx)
    asking = [each.id for each in await enquiries.unsettled(tx)]
    people = [*dict.fromkeys([*asking, *(person for each in classes for person in each.pupils)])]
    await tx.load_all(Enquiry, people)
    found = [await tx.load_or_new(Enquiry, each) for each in people]
    found.sort(key=lambda each: not each.question)
    return [Waiting(each, _bookings(each, classes)) for each in found]


async def returning(tx: Transaction, person: int) -> set[int]:
    """The numbers of those in a family who had a place in a class that has been held."""
    past = await events.upcoming(tx, tx.now - events.KEEP_PAST, tx.now)
    held = (each for each in past if each.details.kind is EventKind.CLASS and not each.cancelled)
    attended = [each for each in held if person in each.entrants]
    brought = {pupil.number for each in attended for pupil in each.pupils.get(person, [])}
    return brought | {0 for each in attended if person not in each.absent}


def requests_of(enquiry: Enquiry) -> list[Booking]:
    return [Booking(each.number, None, each.venue) for each in enquiry.requests]


def in_class(event: ClubEvent, person: int) -> list[Booking]:
    return [Booking(each.number, event) for each in event.pupils.get(person, [])]


def pupil_label(tr: Translator, number: int) -> str:
    if number > 0:
        return tr("🧒 For a child") if number == 1 else tr("🧒 For child {n}", n=number)
    return tr("🙋 For adult {n}", n=1 - number) if number else tr("🙋 For an adult")


def _bookings(enquiry: Enquiry, classes: list[ClubEvent]) -> list[Booking]:
    found = requests_of(enquiry)
    found += [booking for each in classes for booking in in_class(each, enquiry.id)]
    return sorted(found, key=lambda each: (each.number < 0, abs(each.number)))


async def _classes(tx: Transaction) -> list[ClubEvent]:
    listed = await events.upcoming(tx, tx.now - _MISSED_KEPT)
    return [e for e in listed if e.pupils and (e.cancelled or tx.now < e.details.closes_at)]
