"""The front page, with one's own matches and then the club, and the schedule."""

from bot.club import events, schedule
from bot.club.bookings import requests_of
from bot.club.club_record import current_club
from bot.club.clubfile import text_in
from bot.club.enquiries import Enquiry
from bot.links import PageKind
from bot.matches import seating
from bot.matches.lobby import invites, listing
from bot.matches.lobby.invites import InviteChannel
from bot.tournaments.context import TournamentContext
from bot.web.documents import Documents
from bot.web.page_visit import Document, PageVisit
from bot.web.pages import matches, new_match
from bot.web.pages.rows import Row, event_row
from bot.wording.bookings import booking_texts, first_lesson_label
from bot.wording.terms import match_title
from bot.wording.tournaments import stage_text

_EVENTS_SHOWN = 6
_FINISHED_SHOWN = 3


def add_pages(on: Documents) -> None:
    on.page("", _front, computer=new_match.play_as_last_time)
    on.page("schedule", _schedule)


async def _front(visit: PageVisit) -> Document:
    tr, club, listed = visit.tr, await current_club(visit.tx), await _schedule_rows(visit)
    about = tr("Play nardy against the computer or a friend: free, with no registration.")
    return Document(
        "front",
        text_in(tr, club.name) or tr("Nardy"),
        text_in(tr, club.about) or about,
        indexed=True,
        pitch=about,
        playing=(await _playing(visit) if visit.known else [])
        + await new_match.shared_device_rows(visit),
        signed_up=await _own_events(visit) if visit.known else [],
        seeking=len((await listing.read(visit.tx, tr, visit.player)).lists.challenges),
        usual=await new_match.last_time_text(visit),
        coming=listed[:_EVENTS_SHOWN],
        finished=await matches.finished_rows(visit, 0, _FINISHED_SHOWN),
        lesson=first_lesson_label(tr, club),
    )


async def _schedule(visit: PageVisit) -> Document:
    about = visit.tr("The club's tournaments, classes and evenings. Sign up from any browser.")
    rows = await _schedule_rows(visit)
    return Document("schedule", visit.tr("Schedule"), about, indexed=True, rows=rows)


async def _schedule_rows(visit: PageVisit) -> list[Row]:
    dates, me = await visit.dates(), visit.player.id
    listed = await schedule.listing(visit.tx, me, dates.own)
    return [event_row(dates, each.event, me, repeats=each.repeats) for each in listed]


async def _playing(visit: PageVisit) -> list[Row]:
    """Live matches, first those that wait for the player, and then open invites."""
    tx, tr, me, rows = visit.tx, visit.tr, visit.player.id, list[Row]()
    for table in await seating.tables_of(tx, me):
        if seat := table.seat_of(me):
            match, waits = table.match, table.waits_for(seat)
            about = tr("Your move") + " · " if waits and table.begun else ""
            score = f"{match.score[seat]}:{match.score[seat.other]}"
            path, name = tx.links.path(PageKind.MATCH, table.id), table.players[seat.other].name
            rows.append(Row(path, name, about + match_title(tr, match.terms), score, waits))
    return sorted(rows, key=lambda row: not row.urgent) + [
        Row(f"/app/i/{each.id}", tr("Your invite"), match_title(tr, each.terms), "📨")
        if each.has_page
        else Row("/app/lobby", tr("Waiting for an opponent"), match_title(tr, each.terms), "🔎")
        for each in await invites.open_invites(tx, me)
        if each.channel is not InviteChannel.GROUP
    ]


async def _own_events(visit: PageVisit) -> list[Row]:
    """The tournaments that the player is in the middle of, and what they have signed up to."""
    tx, me, dates = visit.tx, visit.player.id, await visit.dates()
    own = [each for each in await events.upcoming(tx) if me in each.readers and not each.started]
    rows = {each.id: event_row(dates, each, me) for each in own}
    for about in await booking_texts(
        tx, visit.tr, requests_of(await tx.load_or_new(Enquiry, me)), me
    ):
        rows[about] = Row("/app/lesson", visit.tr("🎓 First lesson"), about, "⏳")
    for context in await TournamentContext.load_open(tx):
        tournament = context.tournament
        if (
            (tournament.started or tournament.wait)
            and not tournament.closed
            and context.people_of(me)
        ):
            path, stage = f"/app/e/{tournament.id}", stage_text(visit.tr, tournament)
            rows[tournament.id] = Row(path, tournament.details.title, stage, "🏁", urgent=True)
    return sorted(rows.values(), key=lambda row: not row.urgent)
