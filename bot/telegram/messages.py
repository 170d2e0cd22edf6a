"""Outbox items whose content is fixed when they are posted."""

from typing import Any

from aiogram.methods import (
    DeleteMessage,
    EditMessageCaption,
    EditMessageText,
    SendDocument,
    SendMessage,
    TelegramMethod,
)
from aiogram.types import BufferedInputFile, ReplyParameters
from pydantic import ConfigDict

from bot.storage.places import Place
from bot.storage.store import Transaction
from bot.telegram.outbox_items import OutboxItem, PreparedCall
from bot.telegram.screens import Screen
from bot.telegram.send_results import SendResult, SendStatus


def reply_in(place: Place) -> ReplyParameters | None:
    if place.reply_to is None:
        return None
    return ReplyParameters(message_id=place.reply_to, allow_sending_without_reply=True)


def text_call(
    place: Place, screen: Screen, replacing: int | None = None, *, silent: bool = False
) -> TelegramMethod[Any]:
    if replacing:
        return EditMessageText(
            chat_id=place.chat_id,
            message_id=replacing,
            text=screen.text,
            reply_markup=screen.keyboard,
        )
    return SendMessage(
        chat_id=place.chat_id,
        message_thread_id=place.thread_id,
        reply_parameters=reply_in(place),
        text=screen.text,
        reply_markup=screen.keyboard,
        disable_notification=silent or None,
    )


class TextMessage(OutboxItem):
    kind = "letter"

    screen: Screen
    replacing: int | None = None
    """The message to edit. If it is gone, a new one is sent."""
    silent: bool = False

    @property
    def subject(self) -> str:
        return str(self.replacing or self.stamp)

    async def prepare(self, tx: Transaction) -> PreparedCall:
        call = text_call(self.place, self.screen, self.replacing, silent=self.silent)
        return PreparedCall(call, self._settle)

    async def _settle(self, tx: Transaction, result: SendResult) -> None:
        if result.migrated_to:
            TextMessage(place=Place(result.migrated_to), screen=self.screen).post(tx)
        elif result.fate is SendStatus.GONE and self.replacing:
            TextMessage(place=self.place, screen=self.screen).post(tx)


class Attachment(OutboxItem):
    kind = "attachment"
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    name: str
    content: bytes
    caption: Screen

    async def prepare(self, tx: Transaction) -> PreparedCall:
        call = SendDocument(
            chat_id=self.place.chat_id,
            message_thread_id=self.place.thread_id,
            reply_parameters=reply_in(self.place),
            document=BufferedInputFile(self.content, self.name),
            caption=self.caption.text,
            reply_markup=self.caption.keyboard,
        )
        return PreparedCall(call)


class Removal(OutboxItem):
    """Deletes a message. Telegram deletes nothing over 48 hours old, so that is blanked instead."""

    kind = "removal"

    message_id: int
    photo: bool = False
    blanking: bool = False

    async def prepare(self, tx: Transaction) -> PreparedCall:
        chat_id, message_id = self.place.chat_id, self.message_id
        if not self.blanking:
            return PreparedCall(DeleteMessage(chat_id=chat_id, message_id=message_id), self._settle)
        if self.photo:
            return PreparedCall(EditMessageCaption(chat_id=chat_id, message_id=message_id))
        return PreparedCall(text_call(self.place, Screen("✔️"), message_id))

    async def _settle(self, tx: Transaction, result: SendResult) -> None:
        if result.fate is SendStatus.GONE:
            self.model_copy(update={"blanking": True}).post(tx)
