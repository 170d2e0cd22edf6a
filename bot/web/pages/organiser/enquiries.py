"""The organisers' own page: who waits for an answer or a lesson, the events, and the team."""

from datetime import timedelta

from bot.club import bookings, enquiries, events, first_lessons, organisers, questions, schedule
from bot.users import Player, sessions
from bot.web.documents import Documents
from bot.web.page_visit import Document, PageVisit, Redirect
from bot.web.pages.rows import Row
from bot.wording.bookings import booking_texts
from bot.wording.events import reach_text

_MOST_SHOWN = 100
_STILL_LISTED = timedelta(days=14)
"""For how long a tournament's desk is offered after its start."""


def add_pages(on: Documents) -> None:
    on.page(
        "organiser",
        _show,
        answer=_answer,
        done=lambda visit: questions.mark_done(visit, visit.number("person")),
        close=lambda visit: first_lessons.close_request(visit, visit.number("person")),
        mute=lambda visit: questions.set_muted(visit, visit.number("person"), on=True),
        unmute=lambda visit: questions.set_muted(visit, visit.number("person"), on=False),
        place=_place,
        invite=_invite,
        dismiss=_dismiss,
    )


async def _show(visit: PageVisit) -> Document:
    visit.require_organiser()
    tx, tr, dates = visit.tx, visit.tr, await visit.dates()
    waiting = await bookings.waiting(tx)
    players = {p.id: p for p in await tx.load_all(Player, [e.id for e, _ in waiting[:_MOST_SHOWN]])}
    ways, team = await sessions.reach_of(tx, players.values()), await organisers.load_organisers(tx)
    people = [
        {
            "player": players[each.id],
            "enquiry": each,
            "reach": reach_text(tr, ways[each.id]),
            "bookings": await booking_texts(tx, tr, held, each.id),
            "unplaced": any(booked.unplaced for booked in held),
        }
        for each, held in waiting
        if each.id in players
    ]
    usual = [each.event for each in await schedule.listing(tx, None, dates.own, organiser=True)]
    attended = [each for each in await events.upcoming(tx) if each.people and each not in usual]
    recent = await events.upcoming(tx, tx.now - _STILL_LISTED, tx.now)
    begun = [each for each in recent if each.has_system or not each.is_over(tx.now)]
    listed = sorted(begun + usual + attended, key=lambda each: each.details.start)
    return Document(
        "organiser",
        tr("🛠 Run the club"),
        people=people,
        more=len(waiting) - len(people),
        classes={
            e.id: " · ".join(
                filter(None, (dates.brief(e.details), e.details.title, dates.address(e.details)))
            )
            for e in await first_lessons.open_classes(tx)
        },
        events=[
            Row(
                f"/app/organiser/e/{e.id}",
                e.details.title,
                dates.brief(e.details),
                "❌" if e.cancelled else f"👥 {e.taken}",
            )
            for e in listed
        ],
        muted=await tx.load_all(Player, (await enquiries.muted(tx)).people),
        team=await tx.load_all(Player, team.ids),
        removable=set(team.added) - set(team.configured),
    )


async def _answer(visit: PageVisit) -> None:
    """The same words sent twice go once."""
    person, text = visit.number("person"), visit.typed("text")
    _, enquiry = await questions.find_person(visit, person)
    if not text:
        raise visit.tr.refusal("Type your message.")
    if not any(said.by_organiser and said.text == text for said in enquiry.thread[-1:]):
        await questions.answer(visit, person, text)


async def _place(visit: PageVisit) -> None:
    await first_lessons.place_in_class(visit, visit.number("person"), visit.typed("class"))


async def _invite(visit: PageVisit) -> Document:
    visit.require_organiser()
    address = await organisers.new_link(visit.tx, visit.player.id, on_site=True)
    return Document("organiser_link", visit.tr("➕ Add an organiser"), address=address)


async def _dismiss(visit: PageVisit) -> Redirect:
    await organisers.remove(visit, visit.number("person"))
    return Redirect(visit.path if visit.is_organiser else "/app/")
