"""What came of a call to Telegram, in terms that a sender can act on."""

import logging
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto
from typing import Any

from aiogram import Bot, exceptions
from aiogram.methods import TelegramMethod

from bot import metrics
from bot.telegram.session import Sent

log = logging.getLogger(__name__)

_RETRY = timedelta(seconds=2)
_PASSING = (
    exceptions.TelegramNetworkError,
    exceptions.TelegramServerError,
    exceptions.TelegramUnauthorizedError,
    exceptions.ClientDecodeError,
)


class SendStatus(Enum):
    ACCEPTED = auto()
    LATER = auto()
    """Telegram is busy or away."""
    GONE = auto()
    """The message is deleted, or can no longer be changed."""
    UNREACHABLE = auto()
    """The bot is blocked or removed, or the chat or topic is no more."""
    SILENCED = auto()
    """The topic is closed, or the bot may not write there. An admin can undo that."""
    NO_PHOTOS = auto()
    MIGRATED = auto()
    REJECTED = auto()
    """The request itself is wrong, or is refused for a reason that we do not know."""


_PHRASES = {
    SendStatus.ACCEPTED: ("message is not modified",),
    SendStatus.LATER: ("canceled by new",),
    SendStatus.GONE: (
        "message to ",
        "message can't be",
        "message_id_invalid",
        "in the message to edit",
    ),
    SendStatus.NO_PHOTOS: ("rights to send photos", "photos_forbidden", "media_forbidden"),
    SendStatus.UNREACHABLE: (
        "chat not found",
        "thread not found",
        "topic_deleted",
        "commands in channel chats",
    ),
    SendStatus.SILENCED: (
        "topic_closed",
        "not enough rights",
        "no write access",
        "chat_restricted",
        "chat_write_forbidden",
        "chat_send_",
    ),
}


@dataclass(frozen=True)
class SendResult:
    status: SendStatus
    message_id: int | None = None
    retry_after: timedelta = _RETRY
    migrated_to: int | None = None
    throttled: bool = False

    @property
    def no_photo(self) -> bool:
        """Whether a photo was refused where a text may yet be taken."""
        return self.status in (SendStatus.NO_PHOTOS, SendStatus.REJECTED)

    @property
    def shut_out(self) -> bool:
        return self.status in (SendStatus.UNREACHABLE, SendStatus.SILENCED)


async def call(bot: Bot, method: TelegramMethod[Any]) -> SendResult:
    result = await _call(bot, method)
    metrics.CALLS.labels(method.__api_method__, result.status.name.lower()).inc()
    return result


async def _call(bot: Bot, method: TelegramMethod[Any]) -> SendResult:
    try:
        answer = await bot(method)
    except exceptions.TelegramRetryAfter as error:
        return SendResult(
            SendStatus.LATER, retry_after=timedelta(seconds=error.retry_after), throttled=True
        )
    except exceptions.TelegramMigrateToChat as error:
        return SendResult(SendStatus.MIGRATED, migrated_to=error.migrate_to_chat_id)
    except exceptions.TelegramEntityTooLarge as error:
        return _refusal(method, error)
    except _PASSING as error:
        log.warning("%s will be retried after %s", method.__api_method__, type(error).__name__)
        return SendResult(SendStatus.LATER)
    except exceptions.TelegramAPIError as error:
        return _refusal(method, error)
    return SendResult(SendStatus.ACCEPTED, answer.message_id if isinstance(answer, Sent) else None)


def _refusal(method: TelegramMethod[Any], error: exceptions.TelegramAPIError) -> SendResult:
    for status, phrases in _PHRASES.items():
        if any(phrase in error.message.lower() for phrase in phrases):
            return SendResult(status)
    if isinstance(error, exceptions.TelegramForbiddenError):
        return SendResult(SendStatus.UNREACHABLE)
    log.error("Telegram rejected %s: %s", method.__api_method__, error.message)
    return SendResult(SendStatus.REJECTED)
