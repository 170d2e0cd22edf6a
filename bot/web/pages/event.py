"""An event's page: its details, the sign-up and, for a tournament, what an entrant does next."""

from bot.club import events, first_lessons, schedule, signups
from bot.club.club_record import current_club
from bot.club.details import EventKind
from bot.tournaments.record import Tournament
from bot.web.documents import Documents
from bot.web.page_visit import Document, PageVisit, Redirect
from bot.web.pages import joining_in, tournament_entry
from bot.web.pages.rows import event_row
from bot.wording.bookings import first_lesson_label, pupils_text
from bot.wording.events import kind_label, standing_text
from bot.wording.terms import variant_name

_OTHER_DATES = 8


def add_pages(on: Documents) -> None:
    on.page("e/{event}", _show, join=_join, leave=_leave, **tournament_entry.ACTIONS)


async def _show(visit: PageVisit) -> Document:
    tx, tr, event = visit.tx, visit.tr, await signups.find(visit, visit.params["event"])
    details, dates, club = (
        event.details_for(visit.player.id),
        await visit.dates(),
        await current_club(tx),
    )
    tournament = await tournament_entry.view(visit, event.id) if event.has_system else None
    venue = dates.venues.of(details)
    game = variant_name(tr, details.game) if details.game else ""
    others = [each for each in await schedule.dates_like(tx, event) if each is not event]
    return Document(
        "event",
        details.title,
        " · ".join(filter(None, (dates.full(details), dates.address(details)))),
        event=event,
        details=details,
        kind=" · ".join(filter(None, (kind_label(tr, details.kind), game))),
        when=dates.full(details),
        weekly=await events.repeats_weekly(tx, event),
        venue=venue,
        standing=standing_text(visit, event),
        is_open=event.is_open(visit.at),
        lesson=first_lesson_label(tr, club) if details.kind is EventKind.CLASS else "",
        booked=pupils_text(tr, event, visit.player.id),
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
