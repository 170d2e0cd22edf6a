"""Turns an update from the inbox into a visit, and hands it to the features' routers."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace

from aiogram import Bot, Dispatcher
from aiogram.methods import TelegramMethod
from aiogram.types import Message, Update, User
from pydantic import ValidationError

from bot.chat import prompts
from bot.chat.navigation import menu_button
from bot.chat.rate_limits import Allowance, Traffic
from bot.chat.visit import Declined, Visit
from bot.locales import Language
from bot.settings import Settings
from bot.storage.places import Place
from bot.storage.store import REDIS_AWAY, Transaction
from bot.telegram.inbox import Answer, StoredUpdate
from bot.telegram.outbox_items import backlog
from bot.telegram.screens import Screen, keyboard
from bot.text import left_to_right, plain
from bot.users.names import display_name
from bot.users.players import Player

log = logging.getLogger(__name__)

_LONGEST_TOAST = 200
_BACKLOG = 100
"""How many answers may wait for a chat before its further requests are refused."""


@dataclass
class UpdateDispatcher:
    bot: Bot
    dispatcher: Dispatcher
    settings: Settings
    username: str
    is_move: Callable[[str], bool]
    """Tells from a button's data whether a clock may be waiting for it."""
    supplies: Mapping[str, object]
    """What any handler may ask for by name."""
    is_playing: Callable[[Transaction, int], Awaitable[bool]] | None = None
    """Tells whether a player has an unfinished match."""
    is_for_board: Callable[[str], bool] | None = None
    """Tells whether a reply to the bot in a group is a move or a resignation, and not talk."""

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
            answer = await self._serve(visit, update, edited="edited" in arrival.update)
        elif allowance.left == 0 or update.callback_query:
            await self._decline(visit, update, visit.tr("Too fast. Please wait a minute."))
        if allowance:
            allowance.spend(tx)
        if press := update.callback_query:
            toast = None if visit.jump else left_to_right(visit.toast)[:_LONGEST_TOAST] or None
            return press.answer(toast, url=visit.jump)
        return answer if isinstance(answer, TelegramMethod) else None

    async def _serve(self, visit: Visit, update: Update, *, edited: bool) -> object:
        press, message = update.callback_query, update.message
        if visit.place.private and (message or (press and not self.is_move(press.data or ""))):
            visit.playing = bool(
                self.is_playing and await self.is_playing(visit.tx, visit.player.id)
            )
            if press or (message and (message.text or message.photo or message.location)):
                visit.prompt = await prompts.take(visit.tx, visit.player.id)
        try:
            if edited:
                raise Declined(visit.tr("I do not act on an edited message. Send it as a new one."))
            if visit.forwarded and message and (message.text or "").startswith("/"):
                raise Declined(visit.tr("That command is forwarded. Type it yourself to use it."))
            return await self.dispatcher.feed_update(self.bot, update, visit=visit, **self.supplies)
        except Declined as declined:
            await self._decline(visit, update, str(declined))
        except REDIS_AWAY:
            raise
        except Exception:
            log.exception("Update %s failed", update.update_id, extra={"player": visit.player.id})
            apology = visit.tr("Something went wrong on our side. Please try again.")
            await self._decline(visit, update, apology)
        return None

    async def _visit(self, tx: Transaction, update: Update, arrival: StoredUpdate) -> Visit | None:
        forwarded = "forwarded" in arrival.update
        if (user := _sender(update)) is None or self._is_group_talk(update.message, forwarded):
            return None
        if "edited" in arrival.update and not (update.message and update.message.text):
            return None
        place = _place(update) or Place(user.id)
        player = await _player(tx, update, user)
        at = min(arrival.at, tx.now)  # the system clock may have been set back since
        visit = Visit(tx, self.settings, self.username, player, place, at)
        message = update.callback_query.message if update.callback_query else update.message
        visit.forwarded, visit.pressed_row = forwarded, arrival.update.get("pressed_row")
        visit.answered_button = arrival.update.get("answered_button", "")
        if source := message or update.my_chat_member:
            visit.chat_title, visit.in_channel = (
                source.chat.title or "",
                source.chat.type == "channel",
            )
        if update.callback_query and isinstance(message, Message):
            visit.pressed_text = message.message_id if message.text else None
            visit.pressed_photo = None if message.text else message.message_id
        return visit

    def _is_group_talk(self, message: Message | None, forwarded: bool) -> bool:
        """Whether a group's message is not meant for the bot. Such talk is neither counted nor
        kept."""
        if message is None or message.chat.id > 0 or message.migrate_to_chat_id:
            return False
        if forwarded:
            return True
        answered = message.reply_to_message and message.reply_to_message.from_user
        to_us = answered and answered.id == self.bot.id
        if to_us and self.is_for_board and self.is_for_board(message.text or ""):
            return False
        command, _, addressee = (message.text or "").split(" ")[0].split("\n")[0].partition("@")
        return not command.startswith("/") or addressee.lower() not in ("", self.username.lower())

    async def _allowance(self, visit: Visit, update: Update) -> Allowance | None:
        if update.my_chat_member or (update.message and update.message.migrate_to_chat_id):
            return None
        traffic = Traffic.MESSAGES if update.message else Traffic.PRESSES
        if update.callback_query and self.is_move(update.callback_query.data or ""):
            traffic = Traffic.MOVES
        rate = self.settings.private_rate
        allowance = await Allowance.of(visit.tx, visit.player.id, traffic, visit.at, rate)
        if traffic is not Traffic.MOVES and await backlog(visit.tx, visit.place.chat_id) > _BACKLOG:
            return replace(allowance, left=-1)
        return allowance

    async def _decline(self, visit: Visit, update: Update, text: str) -> None:
        visit.tx.roll_back()
        # A second tap on the button that erased someone must not store them again.
        if (user := _sender(update)) and (update.message or await visit.tx.load(Player, user.id)):
            await _player(visit.tx, update, user)
        if update.message:
            way_on = keyboard([menu_button(visit.tr)]) if visit.place.private else None
            visit.show(Screen(plain(text), way_on))
        else:
            visit.toast, visit.jump = text, None


async def recognise(tx: Transaction, user: User, *, reachable: bool | None = None) -> Player:
    """The sender's record, brought up to date."""
    player = await tx.load_or_new(Player, user.id)
    before = player.model_copy()
    player.name, player.username = display_name(user), user.username
    if user.language_code:
        player.client_language = Language.of_client(user.language_code)
    if reachable is not None:
        player.reachable = reachable
    if player != before:
        tx.save(player)
    return player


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
