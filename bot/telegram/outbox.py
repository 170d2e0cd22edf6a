"""Sends all messages and edits, with at most one call in flight for each chat."""

import asyncio
import logging
from collections.abc import Iterable
from datetime import datetime, timedelta

from aiogram import Bot
from redis import RedisError

from bot.storage import Store, Transaction
from bot.storage.records import NewerFormat
from bot.storage.worker_loop import WorkerLoop
from bot.telegram.outbox_items import SIGNAL, Lane, OutboxItem, PreparedCall, queue_ticket
from bot.telegram.outbox_scheduler import Claim, OutboxScheduler
from bot.telegram.pacing import Pacing
from bot.telegram.send_results import SendResult, SendStatus, call
from bot.timekeeping import to_millis

log = logging.getLogger(__name__)

_FOR_A_NEWER_WORKER = timedelta(seconds=5)
_MOST_FAILURES = 50


class Outbox(WorkerLoop):
    signal = SIGNAL

    def __init__(
        self, store: Store, bot: Bot, pacing: Pacing, items: Iterable[type[OutboxItem]]
    ) -> None:
        super().__init__(store)
        self._bot = bot
        self._pacing = pacing
        self._kinds = {item.kind: item for item in items}
        self._scheduler = OutboxScheduler(store, pacing.overall)
        self._busy: dict[int, str] = {}
        self._more = False
        self._drawing = asyncio.Lock()
        self._answered = 0
        self._failures: dict[str, tuple[int, int]] = {}
        """For each failing item: its failures that count, and `_answered` at the last one."""
        self.unanswered: list[datetime] = []
        """When the first and the last of the calls that have failed in a row were made."""

    async def claim(self, room: int) -> datetime | None:
        busy = len(self._busy)
        claims, due, self._more = await self._scheduler.claim(room, self._busy)
        if self._more and len(self._busy) < busy:
            self._wake.set()
        for claim in claims:
            self._busy[claim.chat_id] = claim.key
            self.spawn(f"{claim.key}#{queue_ticket()}", self._send(claim))
        return due

    async def _send(self, claim: Claim) -> None:
        item, result = None, None
        try:
            if (kind := self._kinds.get(claim.key.split(":")[1])) is None:
                raise NewerFormat("that kind of item is unknown")
            item = kind.model_validate_json(claim.raw)
            await self._take_turn()
            prepared = await self.store.transact(item.prepare, claim.read)
            if prepared:
                result = self._judge(claim, await call(self._bot, prepared.method))
            await self.store.transact(lambda tx: self._finish(tx, claim, prepared, result, item))
        except NewerFormat as error:
            log.error("Left %s for a newer release: %s", claim.key, error)
            later = SendResult(SendStatus.LATER, retry_after=_FOR_A_NEWER_WORKER)
            await self.store.transact(lambda tx: self._finish(tx, claim, None, later))
        except RedisError:
            # The item is not at fault. It is claimed again when the lease has run out.
            raise
        except Exception:
            log.exception("Dropped %s, which would block its chat", claim.key)
            await self.store.transact(lambda tx: self._drop(tx, claim, result, item))
        finally:
            self._busy.pop(claim.chat_id, None)
            if self._more:
                self._wake.set()

    def _judge(self, claim: Claim, result: SendResult) -> SendResult:
        """Turn a failure into a refusal once it has often hit one item while others got through."""
        if result.status is not SendStatus.LATER or result.throttled:
            self._failures.pop(claim.key, None)
            self._answered, self.unanswered = self._answered + 1, []
            return result
        self.unanswered = [*self.unanswered[:1], self.store.time.now()]
        count, answered = self._failures.pop(claim.key, (0, self._answered))
        if (count := count + (answered < self._answered)) < _MOST_FAILURES:
            self._failures[claim.key] = count, self._answered
            return result
        log.error("Telegram keeps failing on %s, and on no other call", claim.key)
        return SendResult(SendStatus.REJECTED)

    async def _take_turn(self) -> None:
        """Let other sends go on, so that one picture goes out while the next is drawn."""
        async with self._drawing:
            await asyncio.sleep(0)

    async def _finish(
        self,
        tx: Transaction,
        claim: Claim,
        prepared: PreparedCall | None,
        result: SendResult | None,
        item: OutboxItem | None = None,
    ) -> None:
        lease, ours = f"lease:{claim.chat_id}", self._scheduler.name.encode()
        # After a crash an edit can be made again unnoticed, and a new message cannot.
        editing = prepared is not None and prepared.method.__api_method__.startswith("edit")
        tx.urgent = self._more or not editing
        tx.expect(lease, ours)
        tx.expect(claim.key, claim.raw)
        holder, waiting = await tx.read(lease), await tx.read(claim.key)
        if holder == ours:
            tx.command("DEL", lease)
        if result:
            self._pace(tx, claim, result, prepared.messages if prepared else 1)
        overtaken = holder != ours and (holder or waiting != claim.raw)
        if overtaken and item and editing:
            # Another worker has served this chat meanwhile, and our edit may have landed on its.
            if waiting or item.drawn_late:
                item.model_validate_json(waiting or claim.raw).post_again(tx)
            return
        if result and result.status is SendStatus.LATER:
            tx.signals.add(SIGNAL)
            return
        queue = f"{claim.lane}:{claim.chat_id}"
        if waiting == claim.raw:
            tx.command("DEL", claim.key)
            tx.command("ZREM", queue, claim.key)
        else:
            # Replaced meanwhile. It queues anew, or a busy board would starve its chat.
            tx.command("ZADD", queue, "XX", queue_ticket(), claim.key, signal=SIGNAL)
        if prepared and prepared.settle and result:
            await prepared.settle(tx, result)

    async def _drop(
        self, tx: Transaction, claim: Claim, result: SendResult | None, item: OutboxItem | None
    ) -> None:
        await self._finish(tx, claim, None, result)
        if item:
            await item.dropped(tx)

    def _pace(self, tx: Transaction, claim: Claim, result: SendResult, messages: int) -> None:
        pace = self._pacing.private if claim.chat_id > 0 else self._pacing.group
        free_at = pace.after_call(min(claim.free_at, tx.now), tx.now)
        free_at += pace.interval * (messages - 1)
        if result.status is SendStatus.LATER:
            free_at = max(free_at, tx.now + result.retry_after)
        keep = max(to_millis(free_at) - to_millis(tx.now), 0) + 60_000
        tx.command("SET", f"pace:{claim.chat_id}", to_millis(free_at), "PX", keep)
        if result.throttled and claim.lane == Lane.BULK and claim.chat_id > 0:
            # One message cannot break a private chat's limit, so this is the bot's own.
            tx.command("SET", "pace:bulk", to_millis(free_at), "PX", keep)
