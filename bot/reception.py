"""Turns an update from the inbox into a visit, and hands it to the features' routers."""

import logging
from dataclasses import dataclass
from html import escape

from aiogram import Bot, Dispatcher
from aiogram.methods import TelegramMethod
from aiogram.types import Message, Update, User
from pydantic import ValidationError

from bot.navigation import menu_button
from bot.players import recognise
from bot.settings import Settings
from bot.store import REDIS_AWAY, Transaction
from bot.telegram.inbox import Answer, Arrival
from bot.telegram.places import Place
from bot.telegram.screens import Screen, keyboard
from bot.visits import Declined, Visit

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Reception:
    bot: Bot
    dispatcher: Dispatcher
    settings: Settings
    username: str

    async def handle(self, tx: Transaction, arrival: Arrival) -> Answer:
        """A handler's whole effect is in `tx`, so it is run again if the commit is beaten."""
        try:
            update = Update.model_validate(arrival.update, context={"bot": self.bot})
            visit = await self._visit(tx, update, arrival)
        except ValidationError:
            log.warning("Skipped update %s, which cannot be read", arrival.update["update_id"])
            return None
        if visit is None:
            return None
        answer = None
        try:
            answer = await self.dispatcher.feed_update(self.bot, update, visit=visit)
        except Declined as declined:
            await self._decline(visit, update, str(declined))
        except REDIS_AWAY:
            raise
        except Exception:
            log.exception("Update %s failed", update.update_id)
            apology = visit.tr("Something went wrong on our side. Please try again.")
            await self._decline(visit, update, apology)
        if isinstance(answer, TelegramMethod):
            return answer
        return update.callback_query.answer(visit.toast or None) if update.callback_query else None

    async def _visit(self, tx: Transaction, update: Update, arrival: Arrival) -> Visit | None:
        if (user := _sender(update)) is None:
            return None
        place = _place(update) or Place(user.id)
        player = await recognise(tx, user, reachable=_reachable(update))
        visit = Visit(tx, self.settings, self.username, player, place, arrival.at)
        pressed = update.callback_query.message if update.callback_query else None
        if isinstance(pressed, Message) and pressed.text:
            visit.pressed_text = pressed.message_id
        return visit

    async def _decline(self, visit: Visit, update: Update, text: str) -> None:
        visit.tx.roll_back()
        if user := _sender(update):
            await recognise(visit.tx, user, reachable=_reachable(update))
        if update.message:
            way_on = keyboard([menu_button(visit.tr)]) if visit.place.private else None
            visit.show(Screen(escape(text, quote=False), way_on))
        else:
            visit.toast = text


def _sender(update: Update) -> User | None:
    event = update.message or update.callback_query or update.inline_query or update.my_chat_member
    return event.from_user if event else None


def _place(update: Update) -> Place | None:
    if update.my_chat_member:
        return Place(update.my_chat_member.chat.id)
    message = update.callback_query.message if update.callback_query else update.message
    if message is None:
        return None
    # A plain reply thread has a thread id too.
    in_topic = isinstance(message, Message) and message.is_topic_message
    thread_id = message.message_thread_id if isinstance(message, Message) and in_topic else None
    return Place(message.chat.id, thread_id)


def _reachable(update: Update) -> bool | None:
    """What the update shows about the sender's private chat, if anything."""
    place = _place(update)
    if place is None or not place.private:
        return None
    change = update.my_chat_member
    return change.new_chat_member.status != "kicked" if change else True
