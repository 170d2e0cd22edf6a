"""The day's puzzle, sent each morning to the people and groups who have asked for it."""

from dataclasses import replace
from datetime import UTC, datetime, time, timedelta

from aiogram import Bot
from aiogram.types import InlineKeyboardButton, Message

from bot.chat.group_admins import require_admin
from bot.chat.visit import Visit
from bot.engine_jobs.availability import engine_problem
from bot.learn import puzzles
from bot.learn.puzzles import DailyPress, PuzzleRequest
from bot.locales import Language, Translator
from bot.storage.places import Place
from bot.storage.records import Record
from bot.storage.store import Transaction
from bot.storage.timers import Timer
from bot.telegram.messages import KeyboardEdit
from bot.telegram.screens import button, keyboard
from bot.telegram.send_results import SendResult, SendStatus
from bot.telegram.updates import KEYBOARD_KEPT
from bot.users import quiet_hours

_HOUR = time(10)
_SPREAD_SECONDS = 900
"""The morning's timers are spread over this time, so that they do not hold up a match's."""

KEYBOARD_KEPT.add(DailyPress.__prefix__)


class Daily(Record):
    kind = "daily"

    id: str
    place: Place
    language: Language
    due: datetime


def switch(tr: Translator, *, subscribed: bool) -> InlineKeyboardButton:
    label = tr("🔕 Stop the daily puzzle") if subscribed else tr("🔔 Send one every day")
    return button(label, DailyPress(on=not subscribed))


async def subscribed(tx: Transaction, place: Place) -> bool:
    return await tx.load(Daily, str(place)) is not None


async def press_switch(visit: Visit, bot: Bot, on: bool) -> None:
    if not visit.place.private:
        await require_admin(visit, bot)
    await set_subscribed(visit, on)


async def set_subscribed(visit: Visit, on: bool) -> None:
    tr = visit.tr
    if on:
        await _schedule(visit.tx, replace(visit.place, reply_to=None), tr.language)
        visit.toast = tr("I will send the puzzle every morning, at about ten.")
    else:
        stop(visit.tx, visit.place)
        visit.toast = tr("No more daily puzzles. /puzzle still shows one.")


def redraw_switch(visit: Visit, pressed: Message, *, subscribed: bool) -> None:
    """Turn the switch under a puzzle, and leave its other buttons as they are."""
    if pressed.reply_markup:
        old, new = DailyPress(on=subscribed).pack(), switch(visit.tr, subscribed=subscribed)
        rows = pressed.reply_markup.inline_keyboard
        keys = keyboard(
            *([new if key.callback_data == old else key for key in row] for row in rows)
        )
        KeyboardEdit(place=visit.place, message_id=pressed.message_id, keyboard=keys).post(visit.tx)


def stop(tx: Transaction, place: Place) -> None:
    tx.erase(Daily, str(place))
    MORNING.set(tx, str(place), None)


async def follow_send_result(tx: Transaction, place: Place, receipt: SendResult) -> Place | None:
    """Drop a subscriber who is gone, or follow a group to its new id and return that."""
    heir = Place(receipt.migrated_to) if receipt.migrated_to else None
    daily = await tx.load(Daily, str(place))
    if daily and (heir or receipt.fate is SendStatus.UNREACHABLE):
        stop(tx, place)
        if heir:
            await _schedule(tx, heir, daily.language)
    return heir


async def _schedule(tx: Transaction, place: Place, language: Language) -> None:
    """Set the timer for tomorrow's puzzle, since today's has just been seen."""
    zone = await quiet_hours.zone_of(tx, place.chat_id)
    tomorrow = tx.now.astimezone(zone).date() + timedelta(days=1)
    due = datetime.combine(tomorrow, _HOUR, zone) + timedelta(
        seconds=place.chat_id % _SPREAD_SECONDS
    )
    tx.save(Daily(id=str(place), place=place, language=language, due=due.astimezone(UTC)))
    MORNING.set(tx, str(place), due)


async def _send(tx: Transaction, daily_id: str) -> None:
    if (daily := await tx.load(Daily, daily_id)) is None:
        return
    morning = quiet_hours.not_before_morning(
        tx.now, await quiet_hours.zone_of(tx, daily.place.chat_id)
    )
    if (due := max(daily.due, morning)) > tx.now:
        MORNING.set(tx, daily_id, due)
        return
    day = await puzzles.today(tx)
    request = PuzzleRequest(
        place=daily.place, puzzle=day.isoformat(), language=daily.language, daily=True
    )
    if not engine_problem(game := puzzles.game_of(day)):
        await puzzles.send(tx, request, game)
    await _schedule(tx, daily.place, daily.language)


MORNING = Timer("daily", _send)
