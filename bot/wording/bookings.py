"""First lessons as a family and the organisers read of them."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.club.bookings import Booking, pupil_label
from bot.club.clubfile import Club, Venue, text_in
from bot.club.events import ClubEvent
from bot.club.first_lessons import MOST_PUPILS
from bot.club.notices import Asked
from bot.locales import Translator
from bot.storage import Transaction
from bot.text import lines
from bot.wording.events import ScheduleFormatter


class PupilOption(NamedTuple):
    number: int
    move: bool
    label: str


def first_lesson_label(tr: Translator, club: Club) -> str:
    free = club.first_lesson_free
    return tr("🎓 Book a free first lesson") if free else tr("🎓 Book a first lesson")


async def booking_texts(
    tx: Transaction, tr: Translator, bookings: Iterable[Booking], person: int
) -> list[str]:
    """For whom each lesson is, and when and where, in the club's time."""
    dates = await ScheduleFormatter.of(tx, tr)

    def parts(booking: Booking) -> Iterable[str]:
        if (event := booking.event) is None:
            return tr("waiting for a group"), dates.venues.address(tr, booking.venue)
        details = event.details
        state = tr("cancelled") if event.cancelled else tr("waiting") * (person in event.waiting)
        return dates.brief(details), details.title, dates.address(details), state

    return [" · ".join(filter(None, (pupil_label(tr, e.number), *parts(e)))) for e in bookings]


def pupils_text(tr: Translator, event: ClubEvent, person: int) -> str:
    """Whom a person has booked into a class, if anyone, and whether they also come themselves."""
    pupils = event.pupils.get(person, [])
    new = [each for each in pupils if each.first]
    others = [0] * (0 < len(pupils) < event.places_of(person))
    others += [each.number for each in pupils if not each.first]
    free = all(each.free for each in new)
    heading = tr("🎓 First lesson, free of charge") if free else tr("🎓 First lesson")
    return lines(
        " · ".join(pupil_label(tr, number) for number in others),
        heading * bool(new),
        " · ".join(pupil_label(tr, each.number) for each in new),
    )


def free_lesson_text(tr: Translator, club: Club, returning: set[int]) -> str:
    """What a family is promised before it says whom a lesson is for."""
    if returning:
        return tr("Only each person's first lesson is free.") * club.first_lesson_free
    return tr("🎓 First lesson, free of charge") * club.first_lesson_free


def pupil_options(
    tr: Translator, held: list[Booking], movable: list[Booking], returning: set[int]
) -> list[PupilOption]:
    """Whom a family can book, given the bookings that it holds and who has been before."""
    booked, labels = {each.number for each in held}, {}
    if len(held) < MOST_PUPILS:
        known = booked | returning
        labels = {0: tr("🙋 For me")} | {n: pupil_label(tr, n) for n in sorted(returning) if n}
        if children := set(range(1, MOST_PUPILS + 1)) - known:
            another = any(number > 0 for number in known)
            labels[min(children)] = tr("🧒 For another child") if another else tr("🧒 For a child")
        if known and (adults := set(range(-MOST_PUPILS, 0)) - known):
            labels[max(adults)] = tr("🙋 For another adult")
    options = [PupilOption(n, False, label) for n, label in labels.items() if n not in booked]
    return options + [PupilOption(e.number, True, _move_label(tr, e.number)) for e in movable]


def cancel_label(tr: Translator, number: int) -> str:
    if number in (0, 1):
        return tr("Cancel the child's booking") if number else tr("Cancel my booking")
    if number > 0:
        return tr("Cancel for child {n}", n=number)
    return tr("Cancel for adult {n}", n=1 - number)


def _move_label(tr: Translator, number: int) -> str:
    if number in (0, 1):
        return tr("🔄 Move the child here") if number else tr("🔄 Move my booking here")
    if number > 0:
        return tr("🔄 Move child {n} here", n=number)
    return tr("🔄 Move adult {n} here", n=1 - number)


def enquiry_headline(tr: Translator, asked: Asked) -> str:
    return {
        Asked.BOOKING: tr("🎓 First lesson"),
        Asked.RETURNING: tr("🎓 Another lesson, not the first"),
        Asked.MOVING: tr("🔄 A booking is moved"),
        Asked.CANCELLING: tr("❌ A booking is cancelled"),
        Asked.QUESTION: tr("✉️ A question"),
        Asked.PHONE: tr("📞 A phone number"),
    }[asked]


def request_closed_text(tr: Translator) -> str:
    return tr(
        "🎓 The organiser has closed your request for a lesson. You can book again, or write."
    )


def group_moved_text(tr: Translator, venue: Venue | None) -> str:
    if venue is None:
        return tr(
            "🎓 The group that you are waiting for will not meet at that address. Your request "
            "stays, and you can also pick a class."
        )
    address = text_in(tr, venue.address)
    return tr("🎓 The group that you are waiting for has a new address: {address}", address=address)
