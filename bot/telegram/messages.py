"""Outbox items whose content is fixed when they are posted."""

from typing import Any

from aiogram.methods import (
    DeleteMessage,
    EditMessageCaption,
    EditMessageMedia,
    EditMessageReplyMarkup,
    EditMessageText,
    SendDocument,
    SendMediaGroup,
    SendMessage,
    SendPhoto,
    TelegramMethod,
)
from aiogram.types import (
    BufferedInputFile,
    InlineKeyboardMarkup,
    InputFile,
    InputMediaPhoto,
    KeyboardButton,
    ReplyKeyboardMarkup,
    ReplyKeyboardRemove,
    ReplyParameters,
)
from pydantic import ConfigDict

from bot.storage import Place, Transaction
from bot.telegram.outbox_items import OutboxItem, PreparedCall
from bot.telegram.screens import Screen
from bot.telegram.send_results import SendResult, SendStatus


def text_call(
    place: Place, screen: Screen, editing: int | None = None, *, silent: bool = False
) -> TelegramMethod[Any]:
    shown: dict[str, Any] = {"text": screen.text, "reply_markup": screen.keyboard}
    if editing:
        return EditMessageText(chat_id=place.chat_id, message_id=editing, **shown)
    return SendMessage(**_address(place), **shown, disable_notification=silent or None)


class TextMessage(OutboxItem):
    kind = "letter"

    screen: Screen
    replacing: int | None = None
    """The message to edit. If it is gone, a new one is sent."""
    silent: bool = False

    @property
    def subject(self) -> str:
        return str(self.replacing or self.stamp)

    async def prepare(self, tx: Transaction) -> PreparedCall | None:
        call = text_call(self.place, self.screen, self.replacing, silent=self.silent)
        return PreparedCall(call, self._settle)

    async def _settle(self, tx: Transaction, result: SendResult) -> None:
        if result.migrated_to:
            send_text(tx, Place(result.migrated_to), self.screen)
        elif result.status is SendStatus.GONE and self.replacing:
            send_text(tx, self.place, self.screen)


def photo_call(
    place: Place,
    photo: str | InputFile,
    screen: Screen,
    editing: int | None = None,
    *,
    silent: bool = False,
) -> TelegramMethod[Any]:
    """The call that sends a photo, or replaces a message's photo, caption and keyboard."""
    keys, caption = screen.keyboard, screen.text or None
    if editing:
        media = InputMediaPhoto(media=photo, caption=caption)
        return EditMessageMedia(
            chat_id=place.chat_id, message_id=editing, media=media, reply_markup=keys
        )
    options: dict[str, Any] = _address(place) | {"disable_notification": silent or None}
    return SendPhoto(photo=photo, caption=caption, reply_markup=keys, **options)


def album_call(
    place: Place, photos: list[str], caption: str, *, silent: bool = False
) -> TelegramMethod[Any]:
    """The call that sends two to ten photos as one message, which can have no buttons."""
    captions = [caption or None] + [None] * (len(photos) - 1)
    media = [InputMediaPhoto(media=p, caption=c) for p, c in zip(photos, captions, strict=True)]
    return SendMediaGroup(media=[*media], **_address(place), disable_notification=silent or None)


class Album(OutboxItem):
    """Photos that someone has sent to the bot."""

    kind = "album"

    file_ids: list[str]
    caption: str

    async def prepare(self, tx: Transaction) -> PreparedCall:
        return PreparedCall(album_call(self.place, self.file_ids, self.caption))


class PhotoMessage(OutboxItem):
    """A photo that someone has sent to the bot. If it cannot be sent, its caption goes alone."""

    kind = "photo"

    file_id: str
    screen: Screen
    silent: bool = False

    async def prepare(self, tx: Transaction) -> PreparedCall:
        return PreparedCall(
            photo_call(self.place, self.file_id, self.screen, silent=self.silent), self._settle
        )

    async def _settle(self, tx: Transaction, result: SendResult) -> None:
        if result.no_photo and self.screen.text:
            send_text(tx, self.place, self.screen)


class ContactRequest(OutboxItem):
    """A message that shows Telegram's own button for one's number or, with no labels, hides it."""

    kind = "contact"

    text: str
    labels: tuple[str, str] | None = None
    """Of the button that shares the number, and of the one that declines."""

    async def prepare(self, tx: Transaction) -> PreparedCall:
        markup: ReplyKeyboardMarkup | ReplyKeyboardRemove = ReplyKeyboardRemove()
        if self.labels:
            share = KeyboardButton(text=self.labels[0], request_contact=True)
            rows = [[share], [KeyboardButton(text=self.labels[1])]]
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
        file = BufferedInputFile(self.content, self.name)
        text, keys = self.caption.text, self.caption.keyboard
        return PreparedCall(
            SendDocument(document=file, caption=text, reply_markup=keys, **_address(self.place))
        )


class KeyboardEdit(OutboxItem):
    """Replaces a message's buttons alone."""

    kind = "keys"

    message_id: int
    keyboard: InlineKeyboardMarkup

    @property
    def subject(self) -> str:
        return str(self.message_id)

    async def prepare(self, tx: Transaction) -> PreparedCall:
        chat, keys = self.place.chat_id, self.keyboard
        return PreparedCall(
            EditMessageReplyMarkup(chat_id=chat, message_id=self.message_id, reply_markup=keys)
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
        if result.status is SendStatus.GONE:
            self.model_copy(update={"blanking": True}).post(tx)


def send_text(tx: Transaction, place: Place, screen: Screen, *, silent: bool = False) -> None:
    TextMessage(place=place, screen=screen, silent=silent).post(tx)


def _address(place: Place) -> dict[str, Any]:
    reply = place.reply_to and ReplyParameters(
        message_id=place.reply_to, allow_sending_without_reply=True
    )
    return {
        "chat_id": place.chat_id,
        "message_thread_id": place.thread_id,
        "reply_parameters": reply,
    }


def send_document(tx: Transaction, place: Place, name: str, content: bytes, text: Screen) -> None:
    Attachment(place=place, name=name, content=content, caption=text).post(tx)
