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
    """The request itself is wrong."""


_PHRASES = {
    SendStatus.ACCEPTED: ("message is not modified",),
    SendStatus.LATER: ("canceled by new",),
    SendStatus.GONE: (
        "message to ",
        "message can't be",
        "message_id_invalid",
        "in the message to edit",
    ),
    SendStatus.NO_PHOTOS: ("rights to send photos",),
    SendStatus.UNREACHABLE: ("chat not found", "thread not found", "topic_deleted"),
    SendStatus.SILENCED: ("topic_closed", "not enough rights", "no write access"),
}


@dataclass(frozen=True)
class SendResult:
    fate: SendStatus
    message_id: int | None = None
    retry_after: timedelta = _RETRY
    migrated_to: int | None = None
    throttled: bool = False

    @property
    def shut_out(self) -> bool:
        return self.fate in (SendStatus.UNREACHABLE, SendStatus.SILENCED)


async def call(bot: Bot, method: TelegramMethod[Any]) -> SendResult:
    result = await _call(bot, method)
    metrics.CALLS.labels(method.__api_method__, result.fate.name.lower()).inc()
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
    except exceptions.TelegramForbiddenError:
        return SendResult(SendStatus.UNREACHABLE)
    except (exceptions.TelegramBadRequest, exceptions.TelegramEntityTooLarge) as error:
        for fate, phrases in _PHRASES.items():
            if any(phrase in error.message.lower() for phrase in phrases):
                return SendResult(fate)
        log.error("Telegram rejected %s: %s", method.__api_method__, error.message)
        return SendResult(SendStatus.REJECTED)
    except exceptions.AiogramError as error:
        log.warning("%s will be retried after %s", method.__api_method__, type(error).__name__)
        return SendResult(SendStatus.LATER)
    return SendResult(SendStatus.ACCEPTED, answer.message_id if isinstance(answer, Sent) else None)
