"""Turns an update from the inbox into a visit, and hands it to the features' routes."""

import logging
import re
from dataclasses import dataclass, replace

from aiogram import Bot
from aiogram.types import Message, Update, User
from pydantic import ValidationError

from bot.chat.html import plain
from bot.chat.navigation import menu_button
from bot.chat.play.presses import is_move
from bot.chat.play.typed_moves import is_for_board
from bot.chat.rate_limits import Allowance, Traffic
from bot.chat.routes import Routes
from bot.chat.visit import Prompt, Visit
from bot.errors import Declined
from bot.matches import seating
from bot.storage import Place
from bot.storage.store import REDIS_AWAY, Transaction
from bot.telegram.inbox import Answer, StatusNeeded, StoredUpdate
from bot.telegram.outbox_items import backlog
from bot.telegram.screens import Screen, keyboard
from bot.text import apology, left_to_right
from bot.users.players import Player, recognise

log = logging.getLogger(__name__)

_LONGEST_TOAST = 200
_BACKLOG = 100
"""How many answers may wait for a chat before its further requests are refused."""


@dataclass
class UpdateDispatcher:
    bot: Bot
    routes: Routes

    async def handle(self, tx: Transaction, arrival: StoredUpdate) -> Answer:
        """Handle one update. Its whole effect is in `tx`, so it is run again after a conflict."""
        try:
            update = Update.model_validate(arrival.update, context={"bot": self.bot})
            visit = await self._visit(tx, update, arrival)
        except ValidationError:
            log.warning("Skipped update %s, which cannot be read", arrival.update["update_id"])
            return None
        if visit is None:
            return None
        answer, allowance = None, await self._allowance(visit, update)
        if allowance is None or allowance.left > 0:
            answer = await self._serve(visit, edited="edited" in arrival.update)
        elif allowance.left == 0 or update.callback_query:
            await self._decline(visit, visit.tr("Too fast. Please wait a minute."))
        if allowance:
            allowance.spend(tx)
        if press := update.callback_query:
            toast = None if visit.jump else left_to_right(visit.toast)[:_LONGEST_TOAST] or None
            return press.answer(toast, url=visit.jump)
        return answer

    async def _serve(self, visit: Visit, *, edited: bool) -> Answer:
        tx, press, message = visit.tx, visit.update.callback_query, visit.message
        if visit.place.private and (message or (press and not is_move(visit.button_data))):
            visit.playing = await seating.is_playing(tx, visit.player.id)
            visit.prompt = await tx.load(Prompt, visit.player.id)
            answers = (
                visit.is_asked and message and (message.text or message.photo or message.location)
            )
            if visit.prompt and (press or visit.command or answers):
                tx.delete(visit.prompt)
        try:
            if edited:
                raise visit.tr.refusal("I do not act on an edited message. Send it as a new one.")
            if visit.forwarded and visit.text.startswith("/"):
                raise visit.tr.refusal("That command is forwarded. Type it yourself to use it.")
            if not isinstance(reply := await self.routes.handle(visit), Screen):
                return reply
            visit.show(reply)
        except Declined as declined:
            await self._decline(visit, str(declined))
        except (*REDIS_AWAY, StatusNeeded):
            raise
        except Exception:
            log.exception(
                "Update %s failed", visit.update.update_id, extra={"player": visit.player.id}
            )
            await self._decline(visit, apology(visit.tr))
        return None

    async def _visit(self, tx: Transaction, update: Update, arrival: StoredUpdate) -> Visit | None:
        forwarded, (command, arguments) = (
            "forwarded" in arrival.update,
            _command(tx, update.message),
        )
        if (user := _sender(update)) is None or self._is_group_talk(
            update.message, forwarded, command
        ):
            return None
        if "edited" in arrival.update and not (update.message and update.message.text):
            return None
        player, place = await _player(tx, update, user), _place(update) or Place(user.id)
        visit = Visit(tx, player, min(arrival.at, tx.now), place, update, arrival.member_status)
        visit.command, visit.arguments = command, arguments
        visit.forwarded, visit.pressed_row = forwarded, arrival.update.get("pressed_row")
        visit.answered_button = arrival.update.get("answered_button", "")
        message = update.callback_query.message if update.callback_query else update.message
        if source := message or update.my_chat_member:
            visit.chat_title, visit.in_channel = (
                source.chat.title or "",
                source.chat.type == "channel",
            )
        if update.callback_query and isinstance(message, Message):
            visit.pressed_text = message.message_id if message.text else None
            visit.pressed_photo = None if message.text else message.message_id
        return visit

    def _is_group_talk(self, message: Message | None, forwarded: bool, command: str) -> bool:
        """Whether a group's message is not meant for the bot, and so is not counted or kept."""
        if message is None or message.chat.id > 0 or message.migrate_to_chat_id:
            return False
        answered = message.reply_to_message and message.reply_to_message.from_user
        to_us = answered and answered.id == self.bot.id and is_for_board(message.text or "")
        return forwarded or not (command or to_us)

    async def _allowance(self, visit: Visit, update: Update) -> Allowance | None:
        if update.my_chat_member or (update.message and update.message.migrate_to_chat_id):
            return None
        traffic = Traffic.MESSAGES if update.message else Traffic.PRESSES
        if update.callback_query and is_move(update.callback_query.data or ""):
            traffic = Traffic.MOVES
        rate = visit.tx.settings.private_rate
        allowance = await Allowance.of(visit.tx, visit.player.id, traffic, visit.at, rate)
        if traffic is not Traffic.MOVES and await backlog(visit.tx, visit.place.chat_id) > _BACKLOG:
            return replace(allowance, left=-1)
        return allowance

    async def _decline(self, visit: Visit, text: str) -> None:
        update = visit.update
        visit.tx.roll_back()
        # A second tap on the button that erased someone must not store them again.
        if (user := _sender(update)) and (update.message or await visit.tx.load(Player, user.id)):
            await _player(visit.tx, update, user)
        if update.message:
            way_on = keyboard([menu_button(visit.tr)]) if visit.place.private else None
            visit.show(Screen(plain(text), way_on))
        else:
            visit.toast, visit.jump = text, None


def _command(tx: Transaction, message: Message | None) -> tuple[str, str]:
    """The name and the arguments of a command, unless it is for another bot."""
    text = (message and (message.text or message.caption)) or ""
    found = re.fullmatch(r"/([^\s@]+)(?:@(\S*))?\s*(.*)", text, re.DOTALL)
    ours = found and (found[2] or "").lower() in ("", tx.links.bot_username.lower())
    return (found[1].casefold(), found[3]) if found and ours else ("", "")


async def _player(tx: Transaction, update: Update, user: User) -> Player:
    if update.message and update.message.sender_chat:
        return Player(id=update.message.chat.id)
    if _reachable(update) is False and await tx.load(Player, user.id) is None:
        return Player(id=user.id)  # blocking the bot is no reason to be stored
    return await recognise(tx, user, reachable=_reachable(update))


def _sender(update: Update) -> User | None:
    event = update.message or update.callback_query or update.inline_query or update.my_chat_member
    return event.from_user if event else None


def _place(update: Update) -> Place | None:
    if update.my_chat_member:
        return Place(update.my_chat_member.chat.id)
    message = update.callback_query.message if update.callback_query else update.message
    if message is None:
        return None
    if not (isinstance(message, Message) and message.message_thread_id):
        return Place(message.chat.id)
    if message.is_topic_message:
        return Place(message.chat.id, message.message_thread_id)
    # This is a chain of replies, such as the comments of a post. Only a reply stays in it, and a
    # pressed message may be about to go.
    return Place(
        message.chat.id,
        reply_to=message.message_id if update.message else message.message_thread_id,
    )


def _reachable(update: Update) -> bool | None:
    """What the update shows about the sender's private chat, if anything."""
    place = _place(update)
    if place is None or not place.private:
        return None
    change = update.my_chat_member
    return change.new_chat_member.status != "kicked" if change else True
