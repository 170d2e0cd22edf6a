"""What players see: the club, the schedule and an event's card."""

from html import escape

from aiogram.types import InlineKeyboardButton

from bot.chat import Page, Visit, bold, menu_button, plain
from bot.chat.club import posters
from bot.chat.club.event_text import EventFormatter
from bot.chat.club.presses import (
    BookingAction,
    BookingPress,
    EventAction,
    EventPress,
    ImportAction,
    ImportPress,
    ManageAction,
    ManagePress,
    SchedulePage,
    SeriesPage,
)
from bot.chat.tournaments.player_keys import join_key
from bot.club import events, schedule, signups, subscriptions
from bot.club.club_record import current_club, load_stored
from bot.club.clubfile import Club, Text, Venue, text_in
from bot.club.details import EventKind
from bot.club.events import ClubEvent
from bot.club.importing.last_import import LastImport
from bot.club.organisers import load_organisers
from bot.locales import Translator
from bot.telegram.messages import PhotoMessage
from bot.telegram.screens import Row, Screen, Style, blank, button, link, page_turns, share
from bot.text import lines, paragraphs, shortened
from bot.tournaments.record import Tournament
from bot.wording.bookings import first_lesson_label, pupils_text
from bot.wording.events import standing_text
from bot.wording.tournaments import stage_text

LINK_PREFIX = "e"

_PAGE = 8


def club_text(tr: Translator, club: Club) -> str:
    def say(text: Text) -> str:
        return plain(text_in(tr, text))

    return paragraphs(
        lines(f"<b>{say(club.name)}</b>" if club.name else "", say(club.about)),
        f"🕒 {say(club.hours)}" if club.hours else "",
        lines(*(venue_line(tr, venue) for venue in club.venues)),
        lines(*(f"💳 {say(price.name)} — {say(price.price)}" for price in club.prices)),
        lines(*(f"☎️ {say(contact)}" for contact in club.contacts)),
    )


def venue_line(tr: Translator, venue: Venue) -> str:
    said = (plain(text_in(tr, each)) for each in (venue.address, venue.note))
    words = " — ".join(filter(None, said))
    if venue.point is None:
        return f"📍 {words}"
    address = escape(venue.map_link(tr))
    return f'📍 {words} · <a href="{address}">{tr("on the map")}</a>'


def club_screen(visit: Visit, club: Club) -> Screen:
    tr, private = visit.tr, visit.place.private
    keys = [Page.SCHEDULE.button(tr("🗓 Schedule"), "primary")]
    if private:
        keys.append(Page.TOURNAMENTS.button(tr("🏁 Results")))
    for_newcomers = (
        [page_key(visit, first_lesson_label(tr, club), Page.FIRST_LESSON)],
        [page_key(visit, tr("✉️ Write to the organiser"), Page.CONTACT)],
    )
    edit = [Page.EDIT_CLUB.button(tr("✏️ Edit the club"))] * (private and visit.is_organiser)
    text = club_text(tr, club) or tr("The organiser has not described the club yet.")
    return Screen.of(text, edit, *for_newcomers, keys, _private_keys(visit))


async def show_club(visit: Visit) -> None:
    """The club's screen, under its logo if it has one."""
    stored = await load_stored(visit.tx)
    screen = club_screen(visit, stored.club)
    if stored.logo and visit.place.private:
        fits = posters.fits_caption(screen)
        caption = visit.adapted(screen) if fits else Screen("")
        PhotoMessage(place=visit.place, file_id=stored.logo, screen=caption).post(visit.tx)
        if fits:
            return
    (visit.send if stored.logo else visit.show)(screen)


def page_key(visit: Visit, label: str, page: Page) -> InlineKeyboardButton:
    """A button to a page of the private chat, which in a group is a link."""
    if visit.place.private:
        return page.button(label)
    return page.link(visit.tx.links, label)


async def schedule_screen(visit: Visit, number: int = 0) -> Screen:
    tx, tr = visit.tx, visit.tr
    number = min(max(number, 0), events.MOST_DATES)
    organiser = visit.is_organiser and visit.place.private
    dates = await EventFormatter.of(tx, tr, visit.place.chat_id)
    reader = visit.player.id if visit.place.private else None
    listed = (await schedule.listing(tx, reader, dates.own, organiser=organiser))[number * _PAGE :]
    rows = [_row(visit, dates, *each) for each in listed[:_PAGE]]
    rows.append(page_turns(number, len(listed) > _PAGE, lambda n: SchedulePage(number=n)))
    text = tr("<b>Schedule</b>\nPick an event to see more and sign up.")
    if any(each.event.details.kind is not EventKind.TOURNAMENT for each in listed[:_PAGE]):
        text = lines(text, tr("🎓 class · ☕ club evening · 🔁 repeats"))
    if not listed:
        text = tr("No tournaments are scheduled yet. Switch on reminders to hear of the next one.")
    if organiser:
        hint = tr("To load a whole schedule, send me a spreadsheet or an .ics calendar.")
        text = paragraphs(text, hint)
        rows.append([Page.NEW_EVENT.button(tr("➕ Add a tournament or class"))])
        if last := await tx.load(LastImport, "club"):
            undo = ImportPress(action=ImportAction.ASK_TO_UNDO, token=last.token)
            rows.append([button(tr("↩️ Undo the import"), undo)])
    return Screen.of(text, *rows, _private_keys(visit))


async def series_screen(visit: Visit, press: SeriesPage) -> Screen:
    tr, event, number = visit.tr, await signups.find(visit, press.id), max(press.number, 0)
    dates = await EventFormatter.of(visit.tx, tr, visit.place.chat_id)
    listed = (await schedule.dates_like(visit.tx, event))[number * _PAGE :]
    rows = [_row(visit, dates, each, False) for each in listed[:_PAGE]]
    turns = page_turns(number, len(listed) > _PAGE, lambda n: SeriesPage(id=event.id, number=n))
    back = Page.SCHEDULE.button(tr("‹ Schedule"))
    return Screen.of(bold(event.details.title), *rows, turns, [back])


async def event_screen(visit: Visit, event: ClubEvent) -> Screen:
    tx, tr, me = visit.tx, visit.tr, visit.player.id
    dates = await EventFormatter.of(tx, tr, me)
    weekly = await events.repeats_weekly(tx, event)
    own = lines(standing_text(visit, event), pupils_text(tr, event, me))
    text = paragraphs(dates.summary(event.details_for(me), weekly=weekly), own)
    last_row = [Page.SCHEDULE.button(tr("‹ Schedule"))]
    if visit.is_organiser:
        manage = ManagePress(action=ManageAction.MANAGE, id=event.id)
        last_row.append(button(tr("🛠 Manage"), manage))
    details = EventPress(action=EventAction.TOURNAMENT, id=event.id)
    run = [button(tr("🏁 Format and players"), details)] * event.has_system
    if len(await schedule.dates_like(visit.tx, event)) > 1:
        run.append(button(tr("🔁 Other dates"), SeriesPage(id=event.id)))
    if not event.is_open(tx.now):
        tournament = await tx.load(Tournament, event.id)
        if tournament and tournament.can_be_joined and not event.cancelled:
            text = paragraphs(dates.summary(event.details), stage_text(tr, tournament))
            return Screen.of(text, [join_key(tournament, tr)], run, last_row)
        rebook = [Page.FIRST_LESSON.button(tr("🎓 Pick another class"))]
        return Screen.of(text, rebook * (event.cancelled and me in event.pupils), run, last_row)

    def key(label: str, action: EventAction) -> Row:
        style: Style | None = "success" if action is EventAction.JOIN else None
        return [button(label, EventPress(action=action, id=event.id), style)]

    booking = BookingPress(action=BookingAction.CHOOSE, choice=event.id)
    is_class = event.details.kind is EventKind.CLASS
    lesson = [button(first_lesson_label(tr, await current_club(tx)), booking)] * is_class
    if me not in event.people:
        rows = [key(tr("Join the waiting list") if event.full else tr("Sign up"), EventAction.JOIN)]
    else:
        reminded = await subscriptions.subscription_at(tx, visit.place) and me not in event.muted
        text = lines(text, tr("🔔 I will remind you.") if reminded else "")
        remind, waiting = key(tr("🔔 Remind me"), EventAction.REMIND), me in event.waiting
        leave = tr("Leave the waiting list") if waiting else tr("Withdraw")
        rows = [
            key(tr("🔕 Do not remind me of this"), EventAction.MUTE) if reminded else remind,
            key(tr("Withdraw everyone") if event.places_of(me) > 1 else leave, EventAction.LEAVE),
            # This stands where Sign up was.
            [blank(tr("⏳ You are waiting") if waiting else tr("✓ You are in"))],
        ]
    pitch = f"{event.details.title}, {(await EventFormatter.of(tx, tr)).full(event.details)}"
    extras = [
        *key(tr("📅 Add to calendar"), EventAction.CALENDAR),
        share(tr("📨 Share"), event_link(visit, event.id), pitch),
    ]
    last_row.insert(1, *key(tr("🖼 Poster"), EventAction.POSTER))
    return Screen.of(text, lesson, *rows, run, extras, last_row)


def event_link(visit: Visit, event_id: str) -> str:
    return visit.tx.links.to_bot(f"{LINK_PREFIX}-{event_id}")


def _row(visit: Visit, dates: EventFormatter, event: ClubEvent, repeats: bool) -> Row:
    private, details = visit.place.private, event.details
    mark = "❌ " if event.cancelled else "✅ " * (private and visit.player.id in event.people)
    mark += {EventKind.CLASS: "🎓 ", EventKind.EVENING: "☕ "}.get(details.kind, "")
    label = (
        shortened(f"{mark}{dates.brief(details)} · {details.title}", 36 - 2 * repeats)
        + " 🔁" * repeats
    )
    if private:
        return [button(label, EventPress(action=EventAction.OPEN, id=event.id))]
    return [link(label, event_link(visit, event.id))]


def _private_keys(visit: Visit) -> Row:
    reminders = Page.REMINDERS.button(visit.tr("🔔 Reminders"))
    return [reminders, menu_button(visit.tr)] if visit.place.private else []


async def contact_row(visit: Visit) -> Row:
    """The button for writing to the organisers, if there are any and the reader is not one."""
    if visit.is_organiser or not (await load_organisers(visit.tx)).ids:
        return []
    return [Page.CONTACT.button(visit.tr("✉️ Write to the organiser"))]
