"""The club's commands and buttons for everyone."""

from bot.chat import Page, Routes, Visit, menu_button
from bot.chat.club import event_presses, screens
from bot.chat.club.notify import digests, subscribe_screens
from bot.chat.club.presses import (
    DigestPress,
    EventPress,
    RemindPress,
    SchedulePage,
    SeriesPage,
    StopReminders,
)
from bot.club import signups
from bot.telegram.screens import Screen


def add_routes(on: Routes) -> None:
    on.command("club", screens.show_club, Page.CLUB)
    on.command("schedule", _schedule, Page.SCHEDULE)
    on.page(Page.SCHEDULE, _schedule)
    on.press(SchedulePage, lambda v, press: screens.schedule_screen(v, press.number), anywhere=True)
    on.press(SeriesPage, screens.series_screen)
    on.link(screens.LINK_PREFIX, _linked_event)
    on.press(EventPress, event_presses.press_event, anywhere=True)
    on.update(
        lambda visit: visit.command == "subscribe" and not visit.place.private,
        lambda visit, _: subscribe_screens.subscribe_group(visit),
    )
    on.page(Page.REMINDERS, subscribe_screens.reminders_screen, "reminders", "subscribe")
    on.press(RemindPress, subscribe_screens.press_reminders)
    on.press(DigestPress, subscribe_screens.press_digest, in_reminders=True)
    on.press(DigestPress, digests.press_switch, anywhere=True)
    on.command("unsubscribe", subscribe_screens.stop)
    on.press(StopReminders, lambda visit, _: subscribe_screens.stop(visit), anywhere=True)
    on.command("id", _own_id)


async def _schedule(visit: Visit) -> None:
    # In a group the pressed message is an announcement that others have yet to read.
    (visit.show if visit.place.private else visit.send)(await screens.schedule_screen(visit))


async def _linked_event(visit: Visit, event_id: str) -> Screen:
    return await screens.event_screen(visit, await signups.find(visit, event_id))


def _own_id(visit: Visit) -> None:
    if visit.anonymous:
        raise visit.tr.refusal("That is in your private chat with me.")
    text = visit.tr("Your Telegram id: <code>{id}</code>", id=visit.player.id)
    visit.answer(text, [menu_button(visit.tr)] if visit.place.private else [])
