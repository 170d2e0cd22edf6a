"""Updates wait in a Redis stream, and each takes effect exactly once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from datetime import datetime
from typing import Any, TypeAlias

from aiogram import Bot
from aiogram.exceptions import AiogramError
from aiogram.methods import TelegramMethod
from pydantic import Field
from redis import RedisError

from bot import metrics
from bot.storage import Store, Transaction, Versioned, inbox_stream, lines
from bot.storage.worker_loop import WorkerLoop
from bot.telegram.updates import Json, button_data, indispensable, sender_id, trim

log = logging.getLogger(__name__)

_DONE = "done"
_PATIENCE_SECONDS = 5
_SENDERS_AT_ONCE = 32
"""How many senders a worker serves at once. It leaves further updates to other workers."""
_QUEUE_OF_ONE = 512
"""How many updates of one sender may wait. More are dropped, to leave room for others."""

Answer: TypeAlias = TelegramMethod[Any] | None
"""The reply to a press or an inline query. It is not paced, and losing it does no harm."""
LineOf: TypeAlias = Callable[[str], str | None]
"""Names, from a button's data, the line in which its press must wait. See `lines`."""


class StatusNeeded(Exception):
    """Ends the transaction of an update whose handler must know who is an admin.

    Its argument is the call that asks Telegram. The update is then handled again, with the answer.
    """


class StoredUpdate(Versioned):
    at: datetime
    update: Json
    sender: str = ""
    line: str | None = None
    member_status: str | None = Field(default=None, exclude=True)

    @property
    def key(self) -> str:
        return f"seen:{self.update['update_id']}"

    @property
    def remembered_for(self) -> int:
        """For how many seconds a repeat is recognised. Telegram keeps a press for minutes, and a
        message for a day."""
        return 3600 if "callback_query" in self.update else 25 * 3600


async def receive(
    tx: Transaction, updates: list[Json], at: datetime, line_of: LineOf | None = None
) -> None:
    """Add updates, except those that have come before or could not be read back."""
    arrivals = {}
    for update in sorted(updates, key=lambda update: update["update_id"]):
        line = line_of(button_data(update)) if line_of else None
        try:
            stored = StoredUpdate(at=at, update=trim(update), sender=sender_id(update), line=line)
            raw = stored.model_dump_json()
            # Pydantic writes deeper nesting than it reads.
            arrival = StoredUpdate.model_validate_json(raw)
            arrivals[arrival.key] = arrival, raw
        except ValueError:
            log.warning("Skipped update %s, which cannot be stored", update["update_id"])
    for key in arrivals:
        tx.expect(key)
    await tx.read_ahead(*arrivals)
    for key, (arrival, raw) in arrivals.items():
        if not await tx.read(key):
            tx.command("SET", key, "waiting", "EX", arrival.remembered_for)
            inbox_stream.add(tx, raw)
            if arrival.line:
                lines.join(tx, arrival.line, key)


class Inbox(WorkerLoop):
    signal = inbox_stream.SIGNAL
    capacity = 2 * _QUEUE_OF_ONE

    def __init__(
        self,
        store: Store,
        bot: Bot,
        handle: Callable[[Transaction, StoredUpdate], Awaitable[Answer]],
    ) -> None:
        super().__init__(store)
        self._bot = bot
        self._handle = handle
        self.consumer = inbox_stream.Consumer(store)
        self._queues: dict[str, list[asyncio.Future[None]]] = {}
        self._lines = lines.Lines(store)

    async def claim(self, room: int) -> datetime | None:
        if not room:
            return None
        if len(self._queues) - len(self._lines) >= _SENDERS_AT_ONCE:
            await self.consumer.ring()
            return None
        fresh = min(room, _SENDERS_AT_ONCE)
        entries = await self.consumer.take(fresh, abandoned=room)
        for entry in entries:
            self.spawn(entry.id, self._process(entry))
        return self.store.time.now() if len(entries) >= fresh else None

    def finished(self) -> None:
        if len(self.tasks) >= _SENDERS_AT_ONCE:
            self._wake.set()

    async def _process(self, entry: inbox_stream.Entry) -> None:
        arrival = StoredUpdate.model_validate_json(entry.raw)
        sender, line = sender_id(arrival.update), arrival.line
        queue = self._queues.setdefault(sender, [])
        if len(queue) >= _QUEUE_OF_ONE and not indispensable(arrival.update):
            metrics.FLOODED.inc()
            await self.store.transact(lambda tx: _close(tx, entry, arrival))
            return
        before = queue[-1] if queue else None
        queue.append(done := asyncio.get_running_loop().create_future())
        try:
            if before:
                await asyncio.shield(before)
            async with self._lines.turn(line, arrival.key) if line else nullcontext():
                answer = await self._handle_once(entry, arrival)
        except RedisError:
            raise
        except Exception:
            # No flag falls while an older update waits, so it must not wait for ever.
            log.exception("Dropped update %s", arrival.update["update_id"])
            await self.store.transact(lambda tx: _close(tx, entry, arrival))
            return
        finally:
            done.set_result(None)
            queue.remove(done)
            if not queue:
                del self._queues[sender]
        metrics.UPDATES.observe((self.store.time.now() - arrival.at).total_seconds())
        if answer:
            try:
                await self._bot(answer)
            except AiogramError as error:
                log.debug("An answer was lost to %s", type(error).__name__)

    async def _handle_once(self, entry: inbox_stream.Entry, arrival: StoredUpdate) -> Answer:
        async def handle(tx: Transaction) -> Answer:
            done = await tx.read(arrival.key) == _DONE.encode()
            answer = None if done else await self._handle(tx, arrival)
            await _close(tx, entry, arrival)
            return answer

        try:
            return await self.store.transact(handle)
        except StatusNeeded as needed:
            arrival.member_status = ""
            with suppress(AiogramError):
                arrival.member_status = await self._bot(needed.args[0], _PATIENCE_SECONDS)
            return await self.store.transact(handle)


async def _close(tx: Transaction, entry: inbox_stream.Entry, arrival: StoredUpdate) -> None:
    tx.command("SET", arrival.key, _DONE, "EX", arrival.remembered_for)
    inbox_stream.remove(tx, entry)
    if arrival.line:
        lines.leave(tx, arrival.line, arrival.key)
