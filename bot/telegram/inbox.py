"""Updates wait in a Redis stream, and each takes effect exactly once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import datetime
from secrets import token_hex
from typing import Any, TypeAlias

from aiogram import Bot
from aiogram.exceptions import AiogramError
from aiogram.methods import TelegramMethod
from redis import RedisError, ResponseError

from bot.pump import Pump
from bot.store import Store, Transaction, Versioned
from bot.telegram.updates import Json, sender_id, trim

log = logging.getLogger(__name__)

_STREAM = "inbox"
_GROUP = "workers"
_DONE = b"done"
_ABANDONED_MILLIS = 5000

Answer: TypeAlias = TelegramMethod[Any] | None
"""The reply to a press or an inline query. It is not paced, and losing it does no harm."""


class Arrival(Versioned):
    at: datetime
    update: Json

    @property
    def key(self) -> str:
        return f"seen:{self.update['update_id']}"

    @property
    def remembered_for(self) -> int:
        """Seconds. Telegram keeps a press for minutes, and a message for a day."""
        return 3600 if "callback_query" in self.update else 25 * 3600


async def receive(tx: Transaction, update: Json, at: datetime) -> None:
    """Add an update, unless it has come before or could not be read back."""
    try:
        raw = Arrival(at=at, update=trim(update)).model_dump_json()
        # Pydantic writes deeper nesting than it reads.
        arrival = Arrival.model_validate_json(raw)
    except ValueError:
        log.warning("Skipped update %s, which cannot be stored", update["update_id"])
        return
    if not await tx.read(arrival.key):
        tx.command("SET", arrival.key, "waiting", "EX", arrival.remembered_for)
        tx.command("XADD", _STREAM, "*", "arrival", raw, signal=Inbox.signal)


async def oldest_waiting(tx: Transaction) -> datetime | None:
    entries = await tx.fetch("XRANGE", _STREAM, "-", "+", "COUNT", 1)
    return Arrival.model_validate_json(entries[0][1][b"arrival"]).at if entries else None


class Inbox(Pump):
    signal = "inbox"
    capacity = 512

    def __init__(
        self, store: Store, bot: Bot, handle: Callable[[Transaction, Arrival], Awaitable[Answer]]
    ) -> None:
        super().__init__(store)
        self._bot = bot
        self._handle = handle
        self._worker = token_hex(4)
        self._last_of: dict[str, asyncio.Future[None]] = {}
        self._swept: datetime | None = None

    async def claim(self, room: int) -> datetime | None:
        if not room:
            return None
        now = self.store.time.now()
        try:
            entries = await self._sweep(room, now)
            if len(entries) < room:
                entries += await self._read(room - len(entries))
        except ResponseError as error:
            if "NOGROUP" not in str(error) and "key to exist" not in str(error):
                raise
            await self.store.redis.xgroup_create(_STREAM, _GROUP, "0", mkstream=True)
            return now
        for entry_id, fields in entries:
            self.spawn(entry_id.decode(), self._take(entry_id, fields[b"arrival"]))
        return now if len(entries) >= room else None

    async def _read(self, room: int) -> list[Any]:
        streams: Any = await self.store.redis.xreadgroup(_GROUP, self._worker, {_STREAM: ">"}, room)
        return list(streams[0][1]) if streams else []

    async def _sweep(self, room: int, now: datetime) -> list[Any]:
        """Take over what a dead worker had begun. Taking from a live one only repeats a read."""
        if self._swept and (now - self._swept).total_seconds() < 1:
            return []
        idle = _ABANDONED_MILLIS if self._swept else 0
        found: Any = await self.store.redis.xautoclaim(
            _STREAM, _GROUP, self._worker, idle, count=room
        )
        self._swept = now
        return [entry for entry in found[1] if entry[1]]

    async def _take(self, entry_id: bytes, raw: bytes) -> None:
        arrival = Arrival.model_validate_json(raw)
        sender = sender_id(arrival.update)
        before = self._last_of.get(sender)
        done = self._last_of[sender] = asyncio.get_running_loop().create_future()
        try:
            if before:
                await asyncio.shield(before)
            answer = await self.store.transact(lambda tx: self._once(tx, entry_id, arrival))
        except RedisError:
            raise
        except Exception:
            # No flag falls while an older update waits, so it must not wait for ever.
            log.exception("Dropped update %s", arrival.update["update_id"])
            await self.store.transact(lambda tx: _close(tx, entry_id, arrival))
            return
        finally:
            done.set_result(None)
            if self._last_of[sender] is done:
                del self._last_of[sender]
        if answer:
            try:
                await self._bot(answer)
            except AiogramError as error:
                log.debug("An answer was lost to %s", type(error).__name__)

    async def _once(self, tx: Transaction, entry_id: bytes, arrival: Arrival) -> Answer:
        answer = None if await tx.read(arrival.key) == _DONE else await self._handle(tx, arrival)
        await _close(tx, entry_id, arrival)
        return answer


async def _close(tx: Transaction, entry_id: bytes, arrival: Arrival) -> None:
    tx.command("SET", arrival.key, _DONE, "EX", arrival.remembered_for)
    tx.command("XACK", _STREAM, _GROUP, entry_id)
    tx.command("XDEL", _STREAM, entry_id)
