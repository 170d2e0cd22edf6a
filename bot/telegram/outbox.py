"""The only road to Telegram for messages and edits: one call in flight for each chat."""

import logging
from collections.abc import Iterable
from datetime import datetime, timedelta
from secrets import token_hex
from typing import NamedTuple

from aiogram import Bot

from bot.pump import Pump
from bot.records import NewerFormat
from bot.store import Store, Transaction
from bot.telegram.pacing import Pacing
from bot.telegram.parcels import SIGNAL, Delivery, Lane, Parcel, queue_ticket
from bot.telegram.receipts import Fate, Receipt, call
from bot.timekeeping import from_millis, to_millis

log = logging.getLogger(__name__)

LEASE_MILLIS = 4000
"""Renewed at least every second for as long as the call lasts."""

# A lane is a sorted set of chats by the time at which they may be served.
_CLAIM = """
local lanes, in_flight, now, room, worker, lease, interval, slack, reserve =
  unpack(cjson.decode(ARGV[1]))
local busy, stamp = {}, string.format('%.0f', now)
for _, chat in ipairs(in_flight) do
  busy[chat] = true
  if redis.call('GET', 'lease:' .. chat) == worker then
    redis.call('PEXPIRE', 'lease:' .. chat, lease)
  end
end
local overall = tonumber(redis.call('GET', 'pace:overall') or 0)
local claims, soonest, more = {}, 0, 0
local function due(at) if soonest == 0 or at < soonest then soonest = at end end
for i, lane in ipairs(lanes) do
  if i == #lanes then
    room = room - reserve
    local resume = tonumber(redis.call('GET', 'pace:bulk') or 0)
    if resume > now then due(resume) break end
  end
  local chats = redis.call('ZRANGEBYSCORE', lane, '-inf', stamp, 'LIMIT', 0, 256)
  for _, chat in ipairs(chats) do
    if #claims >= room then more = 1 break end
    if busy[chat] or redis.call('EXISTS', 'lease:' .. chat) == 1 then
      more = 1
    else
      local key, behind = unpack(redis.call('ZRANGE', lane .. ':' .. chat, 0, 1))
      if behind then more = 1 end
      local free = redis.call('GET', 'pace:' .. chat) or '0'
      if not key then
        redis.call('ZREM', lane, chat)
      elseif tonumber(free) > now then
        redis.call('ZADD', lane, free, chat)
      elseif overall > now then
        due(overall)
        break
      else
        overall = math.max(overall, now - slack) + interval
        redis.call('SET', 'lease:' .. chat, worker, 'PX', lease)
        claims[#claims + 1] = {lane, chat, key, redis.call('GET', key) or '', free}
      end
    end
  end
  if #chats == 256 and #claims < room and overall <= now then due(now + 10) end
  local later = redis.call('ZRANGEBYSCORE', lane, '(' .. stamp, '+inf', 'WITHSCORES', 'LIMIT', 0, 1)
  if later[2] then due(tonumber(later[2])) end
end
if #claims > 0 then redis.call('SET', 'pace:overall', string.format('%.3f', overall)) end
return {claims, string.format('%.0f', math.ceil(soonest)), more}
"""
_LANES = list(Lane)
_SLACK_MILLIS = 200
_FOR_A_NEWER_WORKER = timedelta(seconds=5)
_RESERVE = 32
"""Calls in flight that bulk mail must leave to the other lanes."""


class _Claim(NamedTuple):
    lane: str
    chat_id: int
    key: str
    raw: bytes
    free_at: datetime


class Outbox(Pump):
    signal = SIGNAL

    def __init__(
        self, store: Store, bot: Bot, pacing: Pacing, parcels: Iterable[type[Parcel]]
    ) -> None:
        super().__init__(store)
        self._bot = bot
        self._pacing = pacing
        self._parcels = {parcel.kind: parcel for parcel in parcels}
        self._worker = token_hex(4)
        self._busy: set[int] = set()
        self._more = False
        """Something was waiting for a call in flight to end."""

    async def claim(self, room: int) -> datetime | None:
        now = to_millis(self.store.time.now())
        interval = self._pacing.overall.interval / timedelta(milliseconds=1)
        busy = len(self._busy)
        limits = str(LEASE_MILLIS), interval, _SLACK_MILLIS, _RESERVE
        claims, soonest, self._more = await self.store.scripts.run(
            _CLAIM, (_LANES, [*map(str, self._busy)], now, room, self._worker, *limits)
        )
        if self._more and len(self._busy) < busy:
            self._wake.set()
        for lane, chat_id, key, raw, free_at in claims:
            claim = _Claim(lane.decode(), int(chat_id), key.decode(), raw, from_millis(free_at))
            self._busy.add(claim.chat_id)
            self.spawn(f"{claim.key}#{queue_ticket()}", self._send(claim))
        return from_millis(soonest) if int(soonest) else None

    async def _send(self, claim: _Claim) -> None:
        receipt = None
        try:
            if (kind := self._parcels.get(claim.key.split(":")[1])) is None:
                raise NewerFormat("that kind of parcel is unknown")
            parcel = kind.model_validate_json(claim.raw)
            delivery = await self.store.transact(parcel.prepare)
            receipt = await call(self._bot, delivery.method) if delivery else None
            await self.store.transact(lambda tx: self._finish(tx, claim, delivery, receipt, parcel))
        except NewerFormat as error:
            log.error("Left %s for a newer release: %s", claim.key, error)
            later = Receipt(Fate.LATER, retry_after=_FOR_A_NEWER_WORKER)
            await self.store.transact(lambda tx: self._finish(tx, claim, None, later))
        except Exception:
            log.exception("Dropped %s, which would block its chat", claim.key)
            await self.store.transact(lambda tx: self._finish(tx, claim, None, receipt))
        finally:
            self._busy.discard(claim.chat_id)
            if self._more:
                self._wake.set()

    async def _finish(
        self,
        tx: Transaction,
        claim: _Claim,
        delivery: Delivery | None,
        receipt: Receipt | None,
        parcel: Parcel | None = None,
    ) -> None:
        lease = f"lease:{claim.chat_id}"
        tx.expect(lease, self._worker.encode())
        tx.expect(claim.key, claim.raw)
        if await tx.read(lease) == self._worker.encode():
            tx.command("DEL", lease)
        elif (
            parcel
            and delivery
            and delivery.method.__api_method__.startswith("edit")
            and not await tx.read(claim.key)
        ):
            # Another worker has served this chat meanwhile, and our edit may have landed on its.
            parcel.post(tx)
            return
        if receipt:
            pace = self._pacing.private if claim.chat_id > 0 else self._pacing.group
            free_at = pace.after_call(claim.free_at, tx.now)
            if receipt.fate is Fate.LATER:
                free_at = max(free_at, tx.now + receipt.retry_after)
            keep = max(to_millis(free_at) - to_millis(tx.now), 0) + 60_000
            tx.command("SET", f"pace:{claim.chat_id}", to_millis(free_at), "PX", keep)
            if receipt.throttled and claim.lane == Lane.BULK and claim.chat_id > 0:
                # One message cannot break a private chat's limit, so this is the bot's own.
                tx.command("SET", "pace:bulk", to_millis(free_at), "PX", keep)
            if receipt.fate is Fate.LATER:
                tx.signals.add(SIGNAL)
                return
        queue = f"{claim.lane}:{claim.chat_id}"
        if await tx.read(claim.key) == claim.raw:
            tx.command("DEL", claim.key)
            tx.command("ZREM", queue, claim.key)
        else:
            # Replaced meanwhile. It queues anew, or a busy board would starve its chat.
            tx.command("ZADD", queue, "XX", queue_ticket(), claim.key, signal=SIGNAL)
        if delivery and delivery.settle and receipt:
            await delivery.settle(tx, receipt)
