"""Outbox items whose content is fixed when they are posted."""

from typing import Any

from aiogram.methods import (
    DeleteMessage,
    EditMessageCaption,
    EditMessageMedia,
    EditMessageReplyMarkup,
    EditMessageText,
    SendDocument,
    SendMessage,
    SendPhoto,
    TelegramMethod,
)
from aiogram.types import (
    BufferedInputFile,
    InlineKeyboardMarkup,
    InputMediaPhoto,
    KeyboardButton,
    ReplyKeyboardMarkup,
    ReplyKeyboardRemove,
    ReplyParameters,
)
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


def known_photo_call(
    place: Place, file_id: str, screen: Screen, editing: int | None = None, *, silent: bool = False
) -> TelegramMethod[Any]:
    """The call that sends a photo which Telegram already has, or puts it into a message."""
    if editing:
        media = InputMediaPhoto(media=file_id, caption=screen.text)
        return EditMessageMedia(
            chat_id=place.chat_id, message_id=editing, media=media, reply_markup=screen.keyboard
        )
    return SendPhoto(
        chat_id=place.chat_id,
        message_thread_id=place.thread_id,
        reply_parameters=reply_in(place),
        photo=file_id,
        caption=screen.text or None,
        reply_markup=screen.keyboard,
        disable_notification=silent or None,
    )


class PhotoMessage(OutboxItem):
    """A photo that someone has sent to the bot. If it cannot be sent, its caption goes alone."""

    kind = "photo"

    file_id: str
    screen: Screen

    async def prepare(self, tx: Transaction) -> PreparedCall:
        return PreparedCall(known_photo_call(self.place, self.file_id, self.screen), self._settle)

    async def _settle(self, tx: Transaction, result: SendResult) -> None:
        if result.no_photo and self.screen.text:
            TextMessage(place=self.place, screen=self.screen).post(tx)


class ContactRequest(OutboxItem):
    """A message that shows Telegram's own button for one's number or, with no labels, hides it."""

    kind = "contact"

    text: str
    labels: tuple[str, str] | None = None
    """Of the button that shares the number, and of the one that declines."""

    async def prepare(self, tx: Transaction) -> PreparedCall:
        markup: ReplyKeyboardMarkup | ReplyKeyboardRemove = ReplyKeyboardRemove()
        if self.labels:
            share, decline = self.labels
            rows = [
                [KeyboardButton(text=share, request_contact=True)],
                [KeyboardButton(text=decline)],
            ]
            markup = ReplyKeyboardMarkup(
                keyboard=rows, resize_keyboard=True, one_time_keyboard=True
            )
        return PreparedCall(
            SendMessage(chat_id=self.place.chat_id, text=self.text, reply_markup=markup)
        )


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


class KeyboardEdit(OutboxItem):
    """Replaces a message's buttons alone."""

    kind = "keys"

    message_id: int
    keyboard: InlineKeyboardMarkup

    @property
    def subject(self) -> str:
        return str(self.message_id)

    async def prepare(self, tx: Transaction) -> PreparedCall:
        return PreparedCall(
            EditMessageReplyMarkup(
                chat_id=self.place.chat_id, message_id=self.message_id, reply_markup=self.keyboard
            )
        )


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
