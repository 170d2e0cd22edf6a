"""The organiser's screen for the week, from which all their other screens are reached."""

from bot.chat import Page, Visit, bold, menu_button, plain
from bot.chat.club.event_text import EventFormatter
from bot.chat.club.presses import ManageAction, ManagePress, PersonAction, PersonPress
from bot.club import bookings, events, schedule
from bot.club.club_record import LastBackup
from bot.club.events import ClubEvent
from bot.history import activity
from bot.telegram.screens import button, in_rows
from bot.text import lines, paragraphs, shortened
from bot.users import Player
from bot.wording.events import kind_label

_EVENTS_SHOWN = 7
_NAMES_SHOWN = 8


async def show_week(visit: Visit, lead: str = "") -> None:
    tx, tr, dates = visit.tx, visit.tr, await EventFormatter.of(visit.tx, visit.tr)
    coming = await schedule.week_ahead(tx)
    shown, waiting = coming[:_EVENTS_SHOWN], await bookings.waiting(tx)
    asking = [enquiry.id for enquiry, _ in waiting if enquiry.question]
    booked = {each.enquiry.id: each.first_lessons for each in waiting if each.first_lessons}
    played = await activity.last_week(tx)
    held = [e for e in await events.upcoming(tx, tx.now - activity.WEEK, tx.now) if e.started]
    more = tr("…and {n} more.", n=len(coming) - len(shown)) if len(coming) > len(shown) else ""
    ahead = [await _event_text(visit, dates, each) for each in shown]
    entrants = sum(each.taken for each in held)
    text = paragraphs(
        lead,
        lines(
            tr("<b>The coming week</b>"), *ahead, more if coming else tr("Nothing is scheduled.")
        ),
        lines(
            tr("✉️ Awaiting an answer: {n}", n=len(asking)) + await _names(visit, asking),
            tr("🎓 First lessons: {n}", n=sum(booked.values())) + await _names(visit, [*booked]),
        ),
        lines(
            tr("<b>The past week</b>"),
            tr("Matches in the bot: {matches} · players: {players}", **played._asdict()),
            tr("Tournaments: {n} · entrants: {people}", n=len(held), people=entrants),
            await _backup_text(visit, dates),
        ),
        _posters_text(visit),
    )
    titles = {e.id: shortened(f"{dates.brief(e.details)} {e.details.title}", 19) for e in shown[:4]}
    manage = (button(titles[e], ManagePress(action=ManageAction.MANAGE, id=e)) for e in titles)
    pages = {
        Page.NEW_EVENT: tr("➕ Event"),
        Page.SCHEDULE: tr("🗓 Schedule"),
        Page.ANNOUNCE: tr("📣 Announce"),
        Page.CHATS: tr("💬 Chats"),
        Page.EDIT_CLUB: tr("✏️ Edit the club"),
        Page.ORGANISERS: tr("👥 Organisers"),
    }
    people = button(
        tr("Who is waiting"), PersonPress(action=PersonAction.LIST), "primary" if waiting else None
    )
    keys = (page.button(label) for page, label in pages.items())
    visit.answer(text, *in_rows(manage, 2), *in_rows(keys, 2), [people, menu_button(tr)])


async def _event_text(visit: Visit, dates: EventFormatter, event: ClubEvent) -> str:
    tr, details = visit.tr, event.details
    count = f"{event.taken} / {details.places}" if details.places else event.taken
    queue = " · " + tr("waiting: {n}", n=event.queued) if event.waiting else ""
    sign = kind_label(tr, details.kind).split()[0]
    return lines(
        f"{sign} {dates.brief(details)} · {bold(shortened(details.title, 40))}",
        tr("👥 Signed up: {count}", count=count) + queue + await _names(visit, event.entrants),
    )


def _posters_text(visit: Visit) -> str:
    tr, links = visit.tr, visit.tx.links
    return links.origin and tr(
        '🖨 Posters with a QR code: <a href="{club}">the club</a>, '
        '<a href="{lesson}">the first lesson</a>.',
        club=links.on_site("poster"),
        lesson=links.on_site("lesson/poster"),
    )


async def _names(visit: Visit, ids: list[int]) -> str:
    players = await visit.tx.load_all(Player, ids[:_NAMES_SHOWN])
    names = ", ".join(plain(each.name) for each in players) + "…" * (len(ids) > _NAMES_SHOWN)
    return f" — {names}" if names else ""


async def _backup_text(visit: Visit, dates: EventFormatter) -> str:
    last = await visit.tx.load_or_new(LastBackup, "club")
    if last.failed:
        return visit.tr("⚠️ The last nightly backup failed.")
    made = last.made_at and f"{last.made_at.astimezone(dates.home):%d.%m %H:%M}"
    return visit.tr("Last backup: {when}", when=made) if made else ""
