"""Updates wait in a Redis stream, and each takes effect exactly once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from secrets import token_hex
from typing import Any, TypeAlias

from aiogram import Bot
from aiogram.exceptions import AiogramError
from aiogram.methods import TelegramMethod
from pydantic import BaseModel
from redis import RedisError, ResponseError

from bot import metrics
from bot.pump import Pump
from bot.records import Versioned
from bot.store import Store, Transaction
from bot.telegram.updates import Json, sender_id, trim

log = logging.getLogger(__name__)

STREAM = "inbox"
_GROUP = "workers"
_DONE = "done"
_ABANDONED_MILLIS = 5000
_DEPARTED_MILLIS = 3_600_000
_SENDERS_AT_ONCE = 32
"""A worker with so many in hand leaves further updates to the others."""
_BELL = "inbox:bell"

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


class _Stamp(BaseModel):
    """Of an arrival in any format."""

    at: datetime


async def receive(tx: Transaction, updates: list[Json], at: datetime) -> None:
    """Add updates, except those that have come before or could not be read back."""
    arrivals = {}
    for update in updates:
        try:
            raw = Arrival(at=at, update=trim(update)).model_dump_json()
            # Pydantic writes deeper nesting than it reads.
            arrival = Arrival.model_validate_json(raw)
            arrivals[arrival.key] = arrival, raw
        except ValueError:
            log.warning("Skipped update %s, which cannot be stored", update["update_id"])
    for key in arrivals:
        tx.expect(key)
    await tx.read_ahead(*arrivals)
    for key, (arrival, raw) in arrivals.items():
        if not await tx.read(key):
            tx.command("SET", key, "waiting", "EX", arrival.remembered_for)
            tx.command("XADD", STREAM, "*", "arrival", raw, signal=Inbox.signal)


async def oldest_waiting(tx: Transaction) -> datetime | None:
    entries = await tx.fetch("XRANGE", STREAM, "-", "+", "COUNT", 1)
    return _Stamp.model_validate_json(entries[0][1][b"arrival"]).at if entries else None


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
        if len(self._last_of) >= _SENDERS_AT_ONCE:
            await self.store.redis.publish(_BELL, "")
            return None
        room = min(room, _SENDERS_AT_ONCE)
        now = self.store.time.now()
        try:
            entries = await self._sweep(self.capacity - len(self.tasks), now)
            if len(entries) < room:
                entries += await self._read(room - len(entries))
        except ResponseError as error:
            if not any(sign in str(error) for sign in ("NOGROUP", "key to exist", "no such key")):
                raise
            with suppress(ResponseError):  # another worker was quicker
                await self.store.redis.xgroup_create(STREAM, _GROUP, "0", mkstream=True)
            return now
        for entry_id, fields in entries:
            self.spawn(entry_id.decode(), self._take(entry_id.decode(), fields[b"arrival"]))
        return now if len(entries) >= room else None

    def finished(self) -> None:
        if len(self.tasks) >= _SENDERS_AT_ONCE:
            self._wake.set()

    async def listen(self) -> None:
        """Wake when another worker has more than it can take."""
        while True:
            with suppress(RedisError):
                async with self.store.redis.pubsub(ignore_subscribe_messages=True) as bell:
                    await bell.subscribe(_BELL)
                    while True:
                        if await bell.get_message(timeout=1):
                            self._wake.set()
            await asyncio.sleep(1)

    async def _read(self, room: int) -> list[Any]:
        streams: Any = await self.store.redis.xreadgroup(_GROUP, self._worker, {STREAM: ">"}, room)
        return list(streams[0][1]) if streams else []

    async def _sweep(self, room: int, now: datetime) -> list[Any]:
        """Take over what a dead worker had begun. Taking from a live one only repeats a read."""
        if self._swept and (now - self._swept).total_seconds() < 1:
            return []
        idle = _ABANDONED_MILLIS if self._swept else 0
        if self._swept is None:
            await self._forget_departed()
        found: Any = await self.store.redis.xautoclaim(
            STREAM, _GROUP, self._worker, idle, count=room
        )
        self._swept = now
        return [entry for entry in found[1] if entry[1]]

    async def _forget_departed(self) -> None:
        redis = self.store.redis
        for consumer in await redis.xinfo_consumers(STREAM, _GROUP):
            if not consumer["pending"] and consumer["idle"] > _DEPARTED_MILLIS:
                await redis.xgroup_delconsumer(STREAM, _GROUP, consumer["name"])

    async def _take(self, entry_id: str, raw: bytes) -> None:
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
        metrics.UPDATES.observe((self.store.time.now() - arrival.at).total_seconds())
        if answer:
            try:
                await self._bot(answer)
            except AiogramError as error:
                log.debug("An answer was lost to %s", type(error).__name__)

    async def _once(self, tx: Transaction, entry_id: str, arrival: Arrival) -> Answer:
        answer = (
            None
            if await tx.read(arrival.key) == _DONE.encode()
            else await self._handle(tx, arrival)
        )
        await _close(tx, entry_id, arrival)
        return answer


async def _close(tx: Transaction, entry_id: str, arrival: Arrival) -> None:
    tx.command("SET", arrival.key, _DONE, "EX", arrival.remembered_for)
    tx.command("XACK", STREAM, _GROUP, entry_id)
    tx.command("XDEL", STREAM, entry_id)
