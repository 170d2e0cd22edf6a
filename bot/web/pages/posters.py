"""Posters to print on A4, each with a QR code: for the club, the first lesson and an event."""

from bot.club import signups
from bot.club.club_record import current_club
from bot.club.clubfile import text_in
from bot.web.documents import Documents
from bot.web.page_visit import Document, PageVisit
from bot.wording.events import ScheduleFormatter
from bot.wording.terms import variant_name

_MOST_VENUES = 3


def add_pages(on: Documents) -> None:
    on.page("poster", _club)
    on.page("lesson/poster", _lesson)
    on.page("e/{event}/poster", _event)


def _poster(visit: PageVisit, title: str, call: str, *facts: str) -> Document:
    address = visit.tx.links.origin + visit.path.removesuffix("/poster")
    address += "/" * address.endswith("/app")
    return Document(
        "poster", title, call=call, facts=[*filter(None, facts)], address=address, notices_here=[]
    )


async def _addresses(visit: PageVisit) -> list[str]:
    venues = (await current_club(visit.tx)).venues[:_MOST_VENUES]
    return [text_in(visit.tr, each.address) for each in venues]


async def _club(visit: PageVisit) -> Document:
    tr, club = visit.tr, await current_club(visit.tx)
    call = tr("Point your camera here: play, see the schedule, sign up.")
    return _poster(
        visit, tr("Come and play nardy"), call, text_in(tr, club.hours), *await _addresses(visit)
    )


async def _lesson(visit: PageVisit) -> Document:
    tr, free = visit.tr, (await current_club(visit.tx)).first_lesson_free
    title = tr("Your first nardy lesson is free") if free else tr("Learn to play nardy")
    call, who = tr("Point your camera here to book."), tr("For adults and for children")
    return _poster(visit, title, call, who, *await _addresses(visit))


async def _event(visit: PageVisit) -> Document:
    tx, tr, details = (
        visit.tx,
        visit.tr,
        (await signups.find_open(visit, visit.params["event"])).details,
    )
    dates = await ScheduleFormatter.of(tx, tr)
    return _poster(
        visit,
        details.title,
        tr("Point your camera here to sign up."),
        dates.full(details),
        variant_name(tr, details.game) if details.game else "",
        dates.address(details),
        tr("💳 Fee: {fee}", fee=details.fee) if details.fee else "",
    )
