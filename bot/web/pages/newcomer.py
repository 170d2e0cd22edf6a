"""Booking a first lesson, and writing to the organisers."""

from bot.club import first_lessons, questions
from bot.club.bookings import bookings_of, returning
from bot.club.club_record import current_club
from bot.club.clubfile import text_in
from bot.club.enquiries import Enquiry
from bot.club.first_lessons import MOST_PUPILS
from bot.web.documents import Documents
from bot.web.page_visit import Document, PageVisit
from bot.wording.bookings import (
    booking_texts,
    cancel_label,
    first_lesson_label,
    free_lesson_text,
    pupil_options,
)

_MOVE = "move"
_PUPILS = {f"{how}{n}": n for how in ("", _MOVE) for n in range(-MOST_PUPILS, MOST_PUPILS + 1)}


def add_pages(on: Documents) -> None:
    on.page("lesson", _lesson, book=_book, cancel=_cancel)
    on.page("contact", _contact, ask=_ask)


async def _lesson(visit: PageVisit) -> Document:
    tx, tr, club, dates = visit.tx, visit.tr, await current_club(visit.tx), await visit.dates()
    choices, known = {}, await returning(tx, visit.player.id)
    for event in await first_lessons.open_classes(tx, also=visit.params.get("class", "")):
        details = event.details
        fee = details.fee * bool(known or not club.first_lesson_free)
        said = dates.brief(details), details.title, dates.address(details), fee
        choices[event.id] = " · ".join(filter(None, said))
    for venue in (each for each in club.venues if each.takes_beginners):
        label = tr("New group: {venue}", venue=text_in(tr, venue.address))
        choices[first_lessons.venue_key(venue)] = label
    held = await bookings_of(tx, visit.player.id)
    texts = await booking_texts(tx, tr, held, visit.player.id)
    options = pupil_options(tr, held, held, known)
    return Document(
        "lesson",
        first_lesson_label(tr, club),
        tr("Learn nardy at the club: for adults and for children."),
        choices=choices,
        promise=free_lesson_text(tr, club, known) * bool(known),
        booked=[
            (e, text, cancel_label(tr, e.number), first_lessons.choice_of(e))
            for e, text in zip(held, texts, strict=True)
        ],
        pupils={_MOVE * each.move + str(each.number): each.label for each in options},
    )


async def _book(visit: PageVisit) -> None:
    await visit.enrol(named=True)
    number, move = visit.chosen("for", _PUPILS), visit.typed("for").startswith(_MOVE)
    await first_lessons.book(visit, visit.typed("choice"), number, move=move)


async def _cancel(visit: PageVisit) -> None:
    visit.require_known()
    await first_lessons.cancel(visit, visit.chosen("for", _PUPILS), visit.typed("choice"))


async def _contact(visit: PageVisit) -> Document:
    return Document(
        "contact",
        visit.tr("✉️ Write to the organiser"),
        enquiry=await visit.tx.load_or_new(Enquiry, visit.player.id),
        zone=(await visit.dates()).own,
        longest=questions.LONGEST_MESSAGE,
    )


async def _ask(visit: PageVisit) -> None:
    """The same words sent twice go once."""
    if not (text := visit.typed("text")):
        raise visit.tr.refusal("Type your message.")
    await visit.enrol(named=True)
    waiting = (await visit.tx.load_or_new(Enquiry, visit.player.id)).question
    if not f"\n{waiting}".endswith(f"\n{text}"):
        await questions.ask(visit, text)
