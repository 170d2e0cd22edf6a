"""The items that wait in the outbox. An item becomes a call only when its turn comes."""

import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import StrEnum
from secrets import token_urlsafe
from typing import Any, ClassVar

from aiogram.methods import SendMediaGroup, TelegramMethod
from pydantic import Field

from bot.storage import Place, Transaction, Versioned
from bot.telegram.send_results import SendResult
from bot.timekeeping import to_millis
from bot.users.players import is_guest

SIGNAL = "outbox"


class Lane(StrEnum):
    """The outbox's queues, in order of priority."""

    CLOCK = "outbox:clock"
    """Boards that a clock waits for. They go first, or a flood of commands could stop a clock."""
    LIVE = "outbox:live"
    BULK = "outbox:bulk"


@dataclass(frozen=True)
class PreparedCall:
    method: TelegramMethod[Any]
    settle: Callable[[Transaction, SendResult], Awaitable[None]] | None = None
    """Acts on Telegram's answer, in the transaction that takes the item out of the outbox."""

    @property
    def messages(self) -> int:
        """How many messages it counts as."""
        return len(self.method.media) if isinstance(self.method, SendMediaGroup) else 1


def _new_stamp() -> str:
    return token_urlsafe(6)


class OutboxItem(Versioned, ABC):
    kind: ClassVar[str]
    drawn_late: ClassVar[bool] = False
    """True if it is made from the newest state as it is sent, so that a repeat does no harm."""

    place: Place
    stamp: str = Field(default_factory=_new_stamp)
    """A random mark that tells an item from an equal one posted while it was being sent."""
    needs: list[str] | None = None
    """Keys to read along with the claim, which saves a round trip."""

    @property
    def subject(self) -> str:
        """What the item is about. It replaces a waiting one of the same kind, chat and subject."""
        return self.stamp

    @property
    def lane(self) -> Lane:
        return Lane.LIVE

    def post(self, tx: Transaction) -> None:
        """Queue the item, unless it is for a guest, who has no chat."""
        if is_guest(chat_id := self.place.chat_id):
            return
        key = f"parcel:{self.kind}:{chat_id}:{self.subject}"
        tx.command("SET", key, self.model_dump_json(exclude_none=True))
        tx.command("ZADD", f"{self.lane}:{chat_id}", "NX", queue_ticket(), key)
        tx.command("ZADD", self.lane, "NX", to_millis(tx.now), chat_id, signal=SIGNAL)

    def post_again(self, tx: Transaction) -> None:
        self.model_copy(update={"stamp": _new_stamp()}).post(tx)

    async def dropped(self, tx: Transaction) -> None:
        """Called when an error of ours has taken the item out of the outbox."""

    @abstractmethod
    async def prepare(self, tx: Transaction) -> PreparedCall | None:
        """The call to make now, if one is still needed. It may only read."""


_last_ticket = 0


def queue_ticket() -> int:
    """A place in a chat's queue: it only grows in a process, and roughly so across processes."""
    global _last_ticket
    _last_ticket = max(_last_ticket + 1, time.time_ns() // 1000)
    return _last_ticket


async def backlog(tx: Transaction, chat_id: int) -> int:
    """How many answers are waiting for the chat."""
    return int(await tx.fetch("ZCARD", f"{Lane.LIVE}:{chat_id}"))
