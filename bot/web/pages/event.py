"""An event's page: its details, the sign-up and, for a tournament, what an entrant does next."""

from bot.club import enquiries, events, first_lessons, schedule, signups
from bot.club.club_record import current_club
from bot.club.clubfile import Venue, text_in
from bot.club.details import EventKind
from bot.locales import Language
from bot.tournaments.record import Tournament
from bot.web.documents import Documents
from bot.web.page_visit import Document, PageVisit, Redirect
from bot.web.pages import joining_in, tournament_entry
from bot.web.pages.rows import event_row
from bot.wording.events import booking_text, first_lesson_label, kind_label, standing_text
from bot.wording.terms import variant_name

_OTHER_DATES = 8


def add_pages(on: Documents) -> None:
    on.page("e/{event}", _show, join=_join, leave=_leave, **tournament_entry.ACTIONS)


async def _show(visit: PageVisit) -> Document:
    tx, tr, event = visit.tx, visit.tr, await signups.find(visit, visit.params["event"])
    details, dates, club = event.details, await visit.dates(), await current_club(tx)
    tournament = await tournament_entry.view(visit, event.id) if event.has_system else None
    listed = (each for each in club.venues if details.venue in each.address.values())
    venue = (
        next(listed, Venue(address={Language.RUSSIAN: details.venue})) if details.venue else None
    )
    if not (venue or (tournament and tournament.online)) and len(club.venues) == 1:
        venue = club.venues[0]
    game = variant_name(tr, details.game) if details.game else ""
    others = [each for each in await schedule.dates_like(tx, event) if each is not event]
    bookings = (await enquiries.load_enquiry(tx, visit.player.id)).bookings
    return Document(
        "event",
        details.title,
        " · ".join(
            filter(None, (dates.full(details), text_in(tr, venue.address) if venue else ""))
        ),
        event=event,
        kind=" · ".join(filter(None, (kind_label(tr, details.what), game))),
        when=dates.full(details),
        weekly=not event.cancelled and await events.repeats_weekly(tx, event),
        venue=venue,
        standing=standing_text(visit, event),
        is_open=event.is_open(visit.at),
        lesson=first_lesson_label(tr, club) if details.what is EventKind.CLASS else "",
        booked=[
            await booking_text(tx, tr, each, visit.player.id)
            for each in bookings
            if each.event == event.id
        ],
        tournament=tournament,
        poll=tournament and not event.is_open(visit.at),
        others=[event_row(dates, each, visit.player.id) for each in others[:_OTHER_DATES]],
    )


async def _join(visit: PageVisit) -> Redirect | None:
    """Whoever signs up to an arena once it is open is there to play."""
    tournament = await visit.tx.load(Tournament, event_id := visit.params["event"])
    if tournament and tournament.rules.arena and tournament.can_be_joined:
        return await joining_in.join(visit, event_id)
    await visit.enrol(named=True)
    await signups.sign_up(visit, event_id)
    return None


async def _leave(visit: PageVisit) -> None:
    visit.require_known()
    await first_lessons.withdraw(visit, visit.params["event"])
