"""What a player can do with a tournament."""

from bot.chat.pictures import Picture
from bot.chat.visit import Declined, Visit
from bot.club import events, exports, posters, schedule_changes, screens
from bot.club.details import MOST_ENTRANTS
from bot.club.events import ClubEvent
from bot.club.notify import subscribe_screens
from bot.club.presses import EventAction, EventPress
from bot.club.wording import EventFormatter
from bot.telegram.messages import Attachment, PhotoMessage
from bot.telegram.screens import Screen, button, keyboard, link
from bot.users import quiet_hours


async def find(visit: Visit, event_id: str) -> ClubEvent:
    if (tournament := await visit.tx.load(ClubEvent, event_id)) is None:
        raise Declined(visit.tr("That event is no longer listed. See /schedule."))
    return tournament


async def find_open(visit: Visit, event_id: str) -> ClubEvent:
    tournament = await find(visit, event_id)
    if tournament.cancelled:
        raise Declined(screens.cancelled_text(visit.tr, tournament))
    if not tournament.is_open(visit.at):
        raise Declined(visit.tr("It has begun, and sign-up is closed."))
    return tournament


async def press_event(visit: Visit, press: EventPress) -> None:
    """Handle a button of an event's card.

    In a group the card belongs to everyone, so the answer is a toast or a link.
    """
    private, me = visit.place.private, visit.player.id
    if press.wish is EventAction.SCHEDULE:
        visit.send(await screens.schedule_screen(visit))
        return
    looking = press.wish in (EventAction.OPEN, EventAction.DETAILS)
    tournament = await (find if looking else find_open)(visit, press.id)
    if press.wish is EventAction.JOIN:
        if me not in tournament.people and not visit.player.reminders_off:
            await subscribe_screens.remind_of_sign_ups(visit)
        join(visit, tournament)
    elif press.wish is EventAction.LEAVE and private:
        schedule_changes.withdraw(visit.tx, tournament, me)
        visit.toast = visit.tr("You have withdrawn.")
    elif press.wish in (EventAction.REMIND, EventAction.MUTE) and private:
        await _set_reminders(visit, tournament, on=press.wish is EventAction.REMIND)
    elif press.wish is EventAction.CALENDAR and private:
        await _send_calendar(visit, tournament)
        return
    elif press.wish is EventAction.POSTER and private:
        await _send_poster(visit, tournament)
        return
    if private:
        screen = await screens.event_screen(visit, tournament)
        (visit.send if press.wish is EventAction.DETAILS else visit.show)(screen)
    elif press.wish is not EventAction.JOIN or not visit.player.reachable:
        visit.jump = screens.event_link(visit, tournament.id)


async def _set_reminders(visit: Visit, event: ClubEvent, *, on: bool) -> None:
    tr, me = visit.tr, visit.player.id
    event.muted = [each for each in event.muted if each != me] + [me] * (
        not on and me in event.people
    )
    events.save(visit.tx, event)
    if on:
        await subscribe_screens.remind_of_sign_ups(visit)
        visit.toast = tr("I will remind you of what you sign up to. More in /reminders.")
    else:
        visit.toast = tr("No reminders of this one. I will still tell you of any change.")


def join(visit: Visit, tournament: ClubEvent) -> None:
    tr, me = visit.tr, visit.player.id
    if me not in tournament.people:
        if len(tournament.people) >= MOST_ENTRANTS:
            raise Declined(tr("The list is full: it holds {n} people.", n=MOST_ENTRANTS))
        (tournament.waiting if tournament.full else tournament.entrants).append(me)
        events.save(visit.tx, tournament)
    waiting = tr("There is no free place, so you are on the waiting list. I will tell you of one.")
    visit.toast = waiting if me in tournament.waiting else tr("✅ You are signed up.")


async def _send_poster(visit: Visit, event: ClubEvent) -> None:
    """A picture to forward. Its only button is a link, which stays with a forwarded message."""
    tx, tr, details = visit.tx, visit.tr, event.details
    almanac = await EventFormatter.of(tx, tr)
    sign_up = link(tr("Sign up"), screens.event_link(visit, event.id), "success")
    screen = Screen(almanac.summary(posters.with_short_note(details)), keyboard([sign_up]))
    if details.poster:
        PhotoMessage(place=visit.place, file_id=details.poster, screen=screen).post(tx)
    else:
        card = await posters.card_of(tx, almanac, details)
        Picture(place=visit.place, drawing=card, screen=screen).post(tx)
    back = button(visit.tr("‹ Back"), EventPress(wish=EventAction.OPEN, id=event.id))
    visit.send(Screen(visit.tr("Forward the poster to any chat."), keyboard([back])))


async def _send_calendar(visit: Visit, tournament: ClubEvent) -> None:
    zone, link = await quiet_hours.home_zone(visit.tx), screens.event_link(visit, tournament.id)
    content = exports.calendar_file(visit.tr, tournament, zone, link, visit.at)
    back = button(visit.tr("‹ Back"), EventPress(wish=EventAction.OPEN, id=tournament.id))
    caption = Screen(visit.tr("Open the file to add the event to your calendar."), keyboard([back]))
    Attachment(
        place=visit.place, name="tournament.ics", content=content, caption=visit.adapted(caption)
    ).post(visit.tx)
