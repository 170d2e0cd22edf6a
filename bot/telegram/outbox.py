"""The only road to Telegram for messages and edits: one call in flight for each chat."""

import asyncio
import logging
from collections.abc import Iterable
from datetime import datetime, timedelta

from aiogram import Bot
from redis import RedisError

from bot.storage.records import NewerFormat
from bot.storage.store import Store, Transaction
from bot.storage.worker_loop import WorkerLoop
from bot.telegram.outbox_items import SIGNAL, Lane, OutboxItem, PreparedCall, queue_ticket
from bot.telegram.outbox_scheduler import Claim, OutboxScheduler
from bot.telegram.pacing import Pacing
from bot.telegram.send_results import SendResult, SendStatus, call
from bot.timekeeping import to_millis

log = logging.getLogger(__name__)

_FOR_A_NEWER_WORKER = timedelta(seconds=5)


class Outbox(WorkerLoop):
    signal = SIGNAL

    def __init__(
        self, store: Store, bot: Bot, pacing: Pacing, parcels: Iterable[type[OutboxItem]]
    ) -> None:
        super().__init__(store)
        self._bot = bot
        self._pacing = pacing
        self._kinds = {parcel.kind: parcel for parcel in parcels}
        self._scheduler = OutboxScheduler(store, pacing.overall)
        self._busy: set[int] = set()
        self._more = False
        self._drawing = asyncio.Lock()

    async def claim(self, room: int) -> datetime | None:
        busy = len(self._busy)
        claims, due, self._more = await self._scheduler.claim(room, self._busy)
        if self._more and len(self._busy) < busy:
            self._wake.set()
        for claim in claims:
            self._busy.add(claim.chat_id)
            self.spawn(f"{claim.key}#{queue_ticket()}", self._send(claim))
        return due

    async def _send(self, claim: Claim) -> None:
        receipt = None
        try:
            if (kind := self._kinds.get(claim.key.split(":")[1])) is None:
                raise NewerFormat("that kind of parcel is unknown")
            parcel = kind.model_validate_json(claim.raw)
            await self._take_turn()
            delivery = await self.store.transact(parcel.prepare, claim.read)
            if delivery:
                receipt = await call(self._bot, delivery.method)
            await self.store.transact(lambda tx: self._finish(tx, claim, delivery, receipt, parcel))
        except NewerFormat as error:
            log.error("Left %s for a newer release: %s", claim.key, error)
            later = SendResult(SendStatus.LATER, retry_after=_FOR_A_NEWER_WORKER)
            await self.store.transact(lambda tx: self._finish(tx, claim, None, later))
        except RedisError:
            # The parcel is not at fault. It is claimed again when the lease has run out.
            raise
        except Exception:
            log.exception("Dropped %s, which would block its chat", claim.key)
            await self.store.transact(lambda tx: self._finish(tx, claim, None, receipt))
        finally:
            self._busy.discard(claim.chat_id)
            if self._more:
                self._wake.set()

    async def _take_turn(self) -> None:
        """One picture goes out while the next is drawn, instead of all waiting for the last."""
        async with self._drawing:
            await asyncio.sleep(0)

    async def _finish(
        self,
        tx: Transaction,
        claim: Claim,
        delivery: PreparedCall | None,
        receipt: SendResult | None,
        parcel: OutboxItem | None = None,
    ) -> None:
        lease, ours = f"lease:{claim.chat_id}", self._scheduler.name.encode()
        tx.expect(lease, ours)
        tx.expect(claim.key, claim.raw)
        holder, waiting = await tx.read(lease), await tx.read(claim.key)
        if holder == ours:
            tx.command("DEL", lease)
        if receipt:
            self._pace(tx, claim, receipt)
        overtaken = holder != ours and (holder or waiting != claim.raw)
        if overtaken and parcel and delivery and delivery.method.__api_method__.startswith("edit"):
            # Another worker has served this chat meanwhile, and our edit may have landed on its.
            if waiting or parcel.drawn_late:
                parcel.model_validate_json(waiting or claim.raw).post_again(tx)
            return
        if receipt and receipt.fate is SendStatus.LATER:
            tx.signals.add(SIGNAL)
            return
        queue = f"{claim.lane}:{claim.chat_id}"
        if waiting == claim.raw:
            tx.command("DEL", claim.key)
            tx.command("ZREM", queue, claim.key)
        else:
            # Replaced meanwhile. It queues anew, or a busy board would starve its chat.
            tx.command("ZADD", queue, "XX", queue_ticket(), claim.key, signal=SIGNAL)
        if delivery and delivery.settle and receipt:
            await delivery.settle(tx, receipt)

    def _pace(self, tx: Transaction, claim: Claim, receipt: SendResult) -> None:
        pace = self._pacing.private if claim.chat_id > 0 else self._pacing.group
        free_at = pace.after_call(claim.free_at, tx.now)
        if receipt.fate is SendStatus.LATER:
            free_at = max(free_at, tx.now + receipt.retry_after)
        keep = max(to_millis(free_at) - to_millis(tx.now), 0) + 60_000
        tx.command("SET", f"pace:{claim.chat_id}", to_millis(free_at), "PX", keep)
        if receipt.throttled and claim.lane == Lane.BULK and claim.chat_id > 0:
            # One message cannot break a private chat's limit, so this is the bot's own.
            tx.command("SET", "pace:bulk", to_millis(free_at), "PX", keep)
