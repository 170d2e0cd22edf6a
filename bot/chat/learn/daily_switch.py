"""The button that switches the daily puzzle on and off."""

from aiogram.types import InlineKeyboardButton

from bot.chat import Visit
from bot.chat.learn.puzzle_presses import DailyPress
from bot.learn import daily
from bot.learn.daily import Daily
from bot.locales import Translator
from bot.storage import Place, Transaction
from bot.telegram.screens import button
from bot.telegram.send_results import SendResult, SendStatus


def switch(tr: Translator, *, subscribed: bool) -> InlineKeyboardButton:
    label = tr("🔕 Stop the daily puzzle") if subscribed else tr("🔔 Send one every day")
    return button(label, DailyPress(on=not subscribed))


async def follow_send_result(tx: Transaction, place: Place, result: SendResult) -> Place | None:
    """Drop a subscriber who is gone, or follow a group to its new id and return that."""
    new_place = Place(result.migrated_to) if result.migrated_to else None
    subscribed = await tx.load(Daily, str(place))
    if subscribed and (new_place or result.status is SendStatus.UNREACHABLE):
        daily.stop(tx, place)
        if new_place:
            await daily.schedule(tx, new_place, subscribed.language)
    return new_place


async def set_subscribed(visit: Visit, on: bool) -> None:
    visit.require_admin()
    if on:
        await daily.schedule(visit.tx, visit.place, visit.tr.language)
        visit.toast = visit.tr("I will send the puzzle every morning, at about ten.")
    else:
        daily.stop(visit.tx, visit.place)
        visit.toast = visit.tr("No more daily puzzles. /puzzle still shows one.")


async def press_switch(visit: Visit, press: DailyPress) -> None:
    """Turn the switch under a puzzle, and leave its other buttons as they are."""
    await set_subscribed(visit, press.on)
    visit.replace_pressed_button(switch(visit.tr, subscribed=press.on))
