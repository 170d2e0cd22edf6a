"""The buttons of an event's card."""

from bot.chat import Visit
from bot.chat.club import posters, screens
from bot.chat.club.event_text import EventFormatter
from bot.chat.club.presses import EventAction, EventPress
from bot.chat.pictures import Picture
from bot.chat.tournaments import player_presses
from bot.chat.tournaments.presses import PlayerAction, TournamentPress
from bot.club import exports, first_lessons, signups
from bot.club.events import ClubEvent
from bot.telegram.messages import PhotoMessage, send_document
from bot.telegram.screens import Screen, button, link
from bot.tournaments.record import Tournament
from bot.wording.events import signed_up_text


async def press_event(visit: Visit, press: EventPress) -> None:
    """In a group the card belongs to everyone, so the answer there is a toast or a link."""
    tr, action = visit.tr, press.action
    if action is EventAction.SCHEDULE:
        visit.send(await screens.schedule_screen(visit))
        return
    running = await visit.tx.load(Tournament, press.id) if action is EventAction.JOIN else None
    if running and running.rules.arena and running.can_be_joined:
        await player_presses.press(visit, TournamentPress(action=PlayerAction.JOIN, id=press.id))
        return
    looking = action in (EventAction.OPEN, EventAction.DETAILS)
    event = await (signups.find if looking else signups.find_open)(visit, press.id)
    if action is EventAction.JOIN:
        visit.toast = signed_up_text(tr, await signups.sign_up(visit, event.id), visit.player.id)
    if not visit.place.private:
        if action is not EventAction.JOIN or not visit.player.reachable:
            visit.jump = screens.event_link(visit, event.id)
        return
    match action:
        case EventAction.CALENDAR:
            await _send_calendar(visit, event)
            return
        case EventAction.POSTER:
            await _send_poster(visit, event)
            return
        case EventAction.LEAVE:
            await first_lessons.withdraw(visit, event.id)
            visit.toast = tr("You have withdrawn.")
        case EventAction.REMIND:
            await signups.set_reminded(visit, event.id, on=True)
            visit.toast = tr("I will remind you of what you sign up to. More in /reminders.")
        case EventAction.MUTE | EventAction.MUTE_HERE:
            await signups.set_reminded(visit, event.id, on=False)
            visit.toast = tr("No reminders of this one. I will still tell you of any change.")
            if action is EventAction.MUTE_HERE:
                return
    screen = await screens.event_screen(visit, event)
    (visit.send if action is EventAction.DETAILS else visit.show)(screen)


async def _send_poster(visit: Visit, event: ClubEvent) -> None:
    """A picture to forward. Its only button is a link, which stays with a forwarded message."""
    tx, tr, details = visit.tx, visit.tr, event.details
    dates = await EventFormatter.of(tx, tr)
    sign_up = link(tr("Sign up"), screens.event_link(visit, event.id), "success")
    screen = Screen.of(dates.summary(posters.with_short_note(dates, details)), [sign_up])
    if details.poster:
        PhotoMessage(place=visit.place, file_id=details.poster, screen=screen).post(tx)
    else:
        card = await posters.card_of(tx, dates, details)
        Picture(place=visit.place, drawing=card, screen=screen).post(tx)
    back = button(visit.tr("‹ Back"), EventPress(action=EventAction.OPEN, id=event.id))
    visit.send(Screen.of(visit.tr("Forward the poster to any chat."), [back]))


async def _send_calendar(visit: Visit, event: ClubEvent) -> None:
    link = screens.event_link(visit, event.id)
    entry = await exports.calendar_entry(visit.tx, visit.tr, event, link, visit.player.id)
    content = exports.calendar_file([entry])
    back = button(visit.tr("‹ Back"), EventPress(action=EventAction.OPEN, id=event.id))
    caption = Screen.of(visit.tr("Open the file to add the event to your calendar."), [back])
    send_document(visit.tx, visit.place, "tournament.ics", content, visit.adapted(caption))
