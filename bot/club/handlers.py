"""The club's commands and buttons for everyone."""

from aiogram import Bot, Router
from aiogram.filters import Command
from aiogram.types import Message

from bot.chat.navigation import Follows, InPrivate, Opens, Page, menu_button, route
from bot.chat.visit import Declined, Visit
from bot.club import screens, signups
from bot.club.clubfile import Club
from bot.club.notify import subscribe_screens
from bot.club.presses import EventPress, RemindPress, SchedulePage, SeriesPage, StopReminders
from bot.telegram.screens import Screen, keyboard

router = Router(name="club")


@router.message(Command("club", ignore_case=True))
@router.callback_query(Opens(Page.CLUB))
async def club_page(_: object, visit: Visit, club: Club) -> None:
    await screens.show_club(visit)


@router.message(Command("schedule", ignore_case=True))
@router.message(Opens(Page.SCHEDULE), InPrivate())
@router.callback_query(Opens(Page.SCHEDULE))
async def schedule(_: object, visit: Visit) -> None:
    # In a group the pressed message is an announcement that others have yet to read.
    (visit.show if visit.place.private else visit.send)(await screens.schedule_screen(visit))


@router.callback_query(SchedulePage.filter())
async def turn_page(_: object, callback_data: SchedulePage, visit: Visit) -> None:
    visit.show(await screens.schedule_screen(visit, callback_data.number))


@router.callback_query(SeriesPage.filter(), InPrivate())
async def other_dates(_: object, callback_data: SeriesPage, visit: Visit) -> None:
    event = await signups.find(visit, callback_data.id)
    visit.show(await screens.series_screen(visit, event, callback_data.number))


@router.message(Follows(screens.LINK_PREFIX))
async def linked_event(_: object, payload: str, visit: Visit) -> None:
    visit.show(await screens.event_screen(visit, await signups.find(visit, payload)))


@router.callback_query(EventPress.filter())
async def press_event(_: object, callback_data: EventPress, visit: Visit) -> None:
    await signups.press_event(visit, callback_data)


@router.message(Command("subscribe", ignore_case=True), ~InPrivate())
async def subscribe_group(message: Message, bot: Bot, visit: Visit) -> None:
    await subscribe_screens.subscribe_group(visit, bot, message)


@route(router, Page.REMINDERS, "reminders", "subscribe")
async def reminders(_: object, visit: Visit) -> None:
    visit.show(await subscribe_screens.reminders_screen(visit))


@router.callback_query(RemindPress.filter(), InPrivate())
async def press_reminders(_: object, callback_data: RemindPress, visit: Visit) -> None:
    await subscribe_screens.press_reminders(visit, callback_data)


@router.message(Command("unsubscribe", ignore_case=True))
@router.callback_query(StopReminders.filter())
async def stop(event: object, bot: Bot, visit: Visit) -> None:
    await subscribe_screens.stop(visit, bot, event if isinstance(event, Message) else None)


@router.message(Command("id", ignore_case=True))
async def own_id(_: object, visit: Visit) -> None:
    if visit.anonymous:
        raise Declined(visit.tr("That is in your private chat with me."))
    text = visit.tr("Your Telegram id: <code>{id}</code>", id=visit.player.id)
    visit.show(Screen(text, keyboard([menu_button(visit.tr)] if visit.place.private else [])))
