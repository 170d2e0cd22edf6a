"""Booking a first lesson, and writing to the organisers."""

from bot.club import enquiries, first_lessons, questions
from bot.club.club_record import current_club
from bot.club.clubfile import text_in
from bot.web.documents import Documents
from bot.web.page_visit import Document, PageVisit
from bot.wording.events import booking_text, first_lesson_label

_FOR_CHILD = {"me": False, "child": True}


def add_pages(on: Documents) -> None:
    on.page("lesson", _lesson, book=_book, cancel=_cancel)
    on.page("contact", _contact, ask=_ask)


async def _lesson(visit: PageVisit) -> Document:
    tx, tr, club, dates = visit.tx, visit.tr, await current_club(visit.tx), await visit.dates()
    classes = await first_lessons.open_classes(tx, also=visit.params.get("class", ""))
    choices = {
        e.id: f"{dates.brief(e.details)} · {e.details.venue or e.details.title}" for e in classes
    }
    for venue in (each for each in club.venues if each.takes_beginners):
        label = tr("New group: {venue}", venue=text_in(tr, venue.address))
        choices[first_lessons.venue_key(venue)] = label
    bookings = (await enquiries.load_enquiry(tx, visit.player.id)).bookings
    return Document(
        "lesson",
        first_lesson_label(tr, club),
        tr("Learn nardy at the club: for adults and for children."),
        choices=choices,
        booked=[(each, await booking_text(tx, tr, each, visit.player.id)) for each in bookings],
    )


async def _book(visit: PageVisit) -> None:
    await visit.enrol(named=True)
    await first_lessons.book(visit, visit.typed("choice"), child=visit.chosen("for", _FOR_CHILD))


async def _cancel(visit: PageVisit) -> None:
    visit.require_known()
    await first_lessons.cancel(visit, child=visit.chosen("for", _FOR_CHILD))


async def _contact(visit: PageVisit) -> Document:
    return Document(
        "contact",
        visit.tr("✉️ Write to the organiser"),
        enquiry=await enquiries.load_enquiry(visit.tx, visit.player.id),
        zone=(await visit.dates()).own,
        longest=questions.LONGEST_MESSAGE,
    )


async def _ask(visit: PageVisit) -> None:
    """The same words sent twice go once."""
    if not (text := visit.typed("text")):
        raise visit.tr.refusal("Type your message.")
    await visit.enrol(named=True)
    waiting = (await enquiries.load_enquiry(visit.tx, visit.player.id)).question
    if not f"\n{waiting}".endswith(f"\n{text}"):
        await questions.ask(visit, text)
