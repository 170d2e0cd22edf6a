"""What players see: the club, the schedule and a tournament's card."""

from datetime import timedelta

from bot.chat.navigation import Go, Page, menu_button
from bot.chat.visit import Visit
from bot.club import events
from bot.club.clubfile import Club, Text, text_in
from bot.club.details import MOST_DAYS
from bot.club.events import ClubEvent
from bot.club.last_import import LastImport
from bot.club.notify import subscriptions
from bot.club.presses import (
    EventAction,
    EventPress,
    ImportAction,
    ImportPress,
    ManageAction,
    ManagePress,
    SchedulePage,
)
from bot.club.wording import EventFormatter
from bot.telegram.screens import (
    Row,
    Screen,
    Style,
    blank,
    button,
    keyboard,
    link,
    page_turns,
    share,
)
from bot.text import lines, paragraphs, plain, shortened

LINK_PREFIX = "e"

_PAGE = 8
_UNDER_WAY = timedelta(hours=6)
"""How long an event stays listed after its start, when the organiser most needs its list."""


def is_organiser(visit: Visit) -> bool:
    return visit.player.id in visit.settings.admins


def club_screen(visit: Visit, club: Club) -> Screen:
    tr = visit.tr

    def say(text: Text) -> str:
        return plain(text_in(tr, text))

    venues = (" — ".join(filter(None, (say(v.address), say(v.note)))) for v in club.venues)
    text = paragraphs(
        lines(f"<b>{say(club.name)}</b>" if club.name else "", say(club.about)),
        lines(*(f"📍 {venue}" for venue in venues)),
        lines(*(f"💳 {say(price.name)} — {say(price.price)}" for price in club.prices)),
        lines(*(f"☎️ {say(contact)}" for contact in club.contacts)),
    )
    keys = [button(tr("🗓 Schedule"), Go(page=Page.SCHEDULE), "primary")]
    if visit.place.private:
        keys.append(button(tr("🏁 Results"), Go(page=Page.TOURNAMENTS)))
    text = text or tr("The organiser has not described the club yet.")
    return Screen(text, keyboard(keys, _private_keys(visit)))


async def schedule_screen(visit: Visit, number: int = 0) -> Screen:
    tx, tr = visit.tx, visit.tr
    number = min(max(number, 0), events.MOST_DATES)
    organiser = is_organiser(visit) and visit.place.private
    since = tx.now - _UNDER_WAY * organiser
    listed = await events.upcoming(tx, since, skip=number * _PAGE, most=_PAGE + 1)
    almanac = await EventFormatter.of(tx, tr, visit.place.chat_id)
    begun = [] if number else await events.upcoming(tx, since - timedelta(days=MOST_DAYS), since)
    going_on = [
        each for each in begun if each.details.days > 1 and almanac.lasts_till_today(each.details)
    ]
    rows = [_row(visit, almanac, each) for each in going_on + listed[:_PAGE]]
    turns = page_turns(number, len(listed) > _PAGE, lambda n: SchedulePage(number=n))
    text = tr("<b>Tournaments</b>\nPick one to see more and sign up.")
    if not rows:
        text = tr("No tournaments are scheduled yet. Switch on reminders to hear of the next one.")
    if organiser:
        text = paragraphs(
            text, tr("To load a whole schedule, send me an .xlsx, .csv or .ics file.")
        )
        rows += [turns, [button(tr("➕ Add a tournament"), Go(page=Page.NEW_EVENT))]]
        turns = []
        if last := await tx.load(LastImport, "club"):
            undo = ImportPress(action=ImportAction.ASK_TO_UNDO, token=last.token)
            rows.append([button(tr("↩️ Undo the import"), undo)])
    return Screen(text, keyboard(*rows, turns, _private_keys(visit)))


async def event_screen(visit: Visit, tournament: ClubEvent) -> Screen:
    tx, tr, me = visit.tx, visit.tr, visit.player.id
    almanac = await EventFormatter.of(tx, tr, me)
    weekly = not tournament.cancelled and await events.repeats_weekly(tx, tournament)
    text = paragraphs(
        almanac.summary(tournament.details, weekly=weekly), standing_text(visit, tournament)
    )
    last_row = [button(tr("‹ Schedule"), Go(page=Page.SCHEDULE))]
    if is_organiser(visit):
        last_row.append(
            button(tr("🛠 Manage"), ManagePress(order=ManageAction.MANAGE, id=tournament.id))
        )
    details = EventPress(wish=EventAction.TOURNAMENT, id=tournament.id)
    run = [button(tr("🏁 Format and players"), details)] * tournament.has_system
    if not tournament.is_open(tx.now):
        return Screen(text, keyboard(run, last_row))

    def key(label: str, action: EventAction) -> Row:
        style: Style | None = "success" if action is EventAction.JOIN else None
        return [button(label, EventPress(wish=action, id=tournament.id), style)]

    if me not in tournament.people:
        rows = [
            key(tr("Join the waiting list") if tournament.full else tr("Sign up"), EventAction.JOIN)
        ]
    else:
        reminded = (
            await subscriptions.subscription_at(tx, visit.place) and me not in tournament.muted
        )
        text = lines(text, tr("🔔 I will remind you.") if reminded else "")
        rows = [
            key(tr("🔕 Do not remind me"), EventAction.MUTE)
            if reminded
            else key(tr("🔔 Remind me"), EventAction.REMIND),
            key(
                tr("Leave the waiting list") if me in tournament.waiting else tr("Withdraw"),
                EventAction.LEAVE,
            ),
            # This stands where Sign up was.
            [blank(tr("⏳ You are waiting") if me in tournament.waiting else tr("✓ You are in"))],
        ]
    pitch = (
        f"{tournament.details.title}, {(await EventFormatter.of(tx, tr)).full(tournament.details)}"
    )
    extras = [
        *key(tr("📅 Add to calendar"), EventAction.CALENDAR),
        share(tr("📨 Share"), event_link(visit, tournament.id), pitch),
    ]
    return Screen(text, keyboard(*rows, run, extras, last_row))


def standing_text(visit: Visit, tournament: ClubEvent) -> str:
    tr, me, places = visit.tr, visit.player.id, tournament.details.places
    if tournament.cancelled:
        return tr("❌ This tournament is cancelled.")
    count = f"{tournament.taken} / {places}" if places else tournament.taken
    queue = tournament.waiting
    return lines(
        tr("👥 Signed up: {count}", count=count)
        + (" · " + tr("waiting: {n}", n=len(queue)) if queue else ""),
        tr("✅ You are signed up.") if me in tournament.entrants else "",
        tr("You are number {n} on the waiting list.", n=queue.index(me) + 1) if me in queue else "",
        "" if tournament.is_open(visit.at) else tr("It has begun, and sign-up is closed."),
    )


def event_link(visit: Visit, event_id: str) -> str:
    return visit.deep_link(f"{LINK_PREFIX}-{event_id}")


def _row(visit: Visit, almanac: EventFormatter, tournament: ClubEvent) -> Row:
    private, details = visit.place.private, tournament.details
    mark = (
        "❌ "
        if tournament.cancelled
        else "✅ " * (private and visit.player.id in tournament.people)
    )
    label = shortened(f"{mark}{almanac.brief(details)} · {details.title}", 36)
    if private:
        return [button(label, EventPress(wish=EventAction.OPEN, id=tournament.id))]
    return [link(label, event_link(visit, tournament.id))]


def _private_keys(visit: Visit) -> Row:
    reminders = button(visit.tr("🔔 Reminders"), Go(page=Page.REMINDERS))
    return [reminders, menu_button(visit.tr)] if visit.place.private else []
