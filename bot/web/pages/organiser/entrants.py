"""An organiser's page for one event: who has signed up and how they are reached, and its course."""

from hashlib import sha256

from bot.club import organising, signups
from bot.club.announcements import Announcement
from bot.users import Player, sessions
from bot.web.documents import Documents
from bot.web.page_visit import Document, PageVisit, Redirect
from bot.web.pages.organiser import online_tournament
from bot.wording.bookings import pupils_text
from bot.wording.events import held_back_text, reach_text, standing_text


def add_pages(on: Documents) -> None:
    on.page(
        "organiser/e/{event}",
        _show,
        admit=lambda v: organising.admit_guests(v, v.params["event"], v.numbers("held")),
        remove=lambda v: organising.remove_guests(v, v.params["event"], v.numbers("person")),
        cancel=lambda v: organising.cancel(v, v.params["event"], series="series" in v.form),
        reinstate=lambda v: organising.reinstate(v, v.params["event"], series="series" in v.form),
        write=_write,
        **online_tournament.ACTIONS,
    )


async def _show(visit: PageVisit) -> Document:
    visit.require_organiser()
    tx, tr, event = visit.tx, visit.tr, await signups.find(visit, visit.params["event"])
    players = await tx.load_all(Player, event.people)
    ways = await sessions.reach_of(tx, players)
    return Document(
        "entrants",
        event.details.title,
        event=event,
        when=(await visit.dates()).full(event.details),
        standing=standing_text(visit, event),
        is_open=event.is_open(visit.at),
        can_change=event.can_be_changed(visit.at),
        people=[
            (each, reach_text(tr, ways[each.id]), pupils_text(tr, event, each.id))
            for each in players
        ],
        poll=True,
        held_back=held_back_text(tr, event),
        sent=await tx.load(Announcement, visit.params.get("sent", "")),
        tournament=await online_tournament.view(visit, event),
    )


async def _write(visit: PageVisit) -> Redirect:
    """The same words sent twice in one hour go once."""
    visit.require_organiser()
    if not (text := visit.typed("text")):
        raise visit.tr.refusal("Type your message.")
    message_id = sha256(f"{visit.path} {visit.at:%F %H} {text}".encode()).hexdigest()[:16]
    if await visit.tx.load(Announcement, message_id) is None:
        await organising.write_to_entrants(visit, visit.params["event"], text, message_id)
    return Redirect(f"{visit.path}?sent={message_id}")
