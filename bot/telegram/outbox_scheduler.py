"""Whose turn it is in the outbox: by lane, by time waited, and as the overall rate allows."""

import json
from collections.abc import Mapping
from datetime import datetime, timedelta
from secrets import token_hex
from time import monotonic
from typing import NamedTuple

from bot.storage import Store
from bot.storage.clock_steps import LEASE_HOLDER
from bot.telegram.outbox_items import Lane
from bot.telegram.pacing import Pace
from bot.timekeeping import from_millis, to_millis

_LEASE_MILLIS = 4000
_RENEW_SECONDS = 0.5
"""How often leases are renewed. These are real seconds, since Redis times the leases."""
_SLACK_MILLIS = 200
_RESERVE = 32
"""Calls in flight that bulk mail must leave to the other lanes."""
_PATIENCE = {Lane.CLOCK: 0, Lane.LIVE: 2, Lane.BULK: 9}
"""How many calls may go to the lanes above while a lane waits, so that none is starved."""

# A lane is a sorted set of chats, by the time since which each has waited or until which it must.
_CLAIM = """
local lanes, patience, lease, interval, slack, reserve = unpack(cjson.decode([=[%TERMS%]=]))
local worker, stamp, now, room = ARGV[1], ARGV[2], tonumber(ARGV[2]), tonumber(ARGV[3])
local busy, claims, soonest, more = {}, {}, 0, 0
for i = 5, #ARGV, 2 do
  busy[ARGV[i]] = ARGV[i + 1]
  if ARGV[4] == '1' and redis.call('GET', 'lease:' .. ARGV[i]) == worker then
    redis.call('PEXPIRE', 'lease:' .. ARGV[i], lease)
  end
end
local overall, resume = unpack(redis.call('MGET', 'pace:overall', 'pace:bulk'))
overall, resume = tonumber(overall or 0), tonumber(resume or 0)
local function due(at) if soonest == 0 or at < soonest then soonest = at end end

-- The values of the keys that an item lists in its field "needs".
local function read_needs(raw)
  local sound, item = pcall(cjson.decode, raw)
  local needs, read = sound and type(item) == 'table' and item.needs, {}
  for i, key in ipairs(type(needs) == 'table' and needs or {}) do
    read[i] = {key, redis.call('GET', key) or ''}
  end
  return read
end

local function offer(i, chat)
  local key, behind = unpack(redis.call('ZRANGE', lanes[i] .. ':' .. chat, 0, 1))
  if not key then redis.call('ZREM', lanes[i], chat) return end
  if busy[chat] then
    if behind or key ~= busy[chat] or redis.call('EXISTS', 'lease:' .. chat) == 0 then more = 1 end
    return
  end
  if holder('lease:' .. chat, lease) then more = 1 return end
  local free = redis.call('GET', 'pace:' .. chat) or '0'
  if tonumber(free) > now then redis.call('ZADD', lanes[i], free, chat) return end
  for above = 1, i - 1 do
    if redis.call('EXISTS', lanes[above] .. ':' .. chat) == 1 then more = 1 return end
  end
  return {chat = chat, key = key, free = free, behind = behind}
end

local chats, seen, heads = {}, {}, {}
local function head(i)
  while not heads[i] and seen[i] < #chats[i] do
    seen[i] = seen[i] + 1
    heads[i] = offer(i, chats[i][seen[i]])
    if not heads[i] and seen[i] == 256 then due(now + 10) end
  end
  if heads[i] and #claims >= (i == #lanes and room - reserve or room) then more = 1 return end
  return heads[i]
end
for i, lane in ipairs(lanes) do
  seen[i], chats[i] = 0, {}
  if i == #lanes and resume > now then
    due(resume)
  else
    chats[i] = redis.call('ZRANGEBYSCORE', lane, '-inf', stamp, 'LIMIT', 0, 256)
  end
end

while true do
  local waiting = {}
  for i = 1, #lanes do if head(i) then waiting[#waiting + 1] = i end end
  if #waiting == 0 then break end
  if overall > now then due(overall) break end
  local pick = waiting[1]
  for n = 2, #waiting do
    local i = waiting[n]
    if redis.call('HINCRBY', 'outbox:passed', lanes[i], 1) > patience[i] then pick = i end
  end
  if pick > 1 then redis.call('HDEL', 'outbox:passed', lanes[pick]) end
  local won = heads[pick]
  heads[pick], busy[won.chat] = nil, won.key
  if won.behind then more = 1 end
  overall = math.max(overall, now - slack) + interval
  redis.call('SET', 'lease:' .. won.chat, worker, 'PX', lease)
  redis.call('ZADD', lanes[pick], stamp, won.chat)
  local raw = redis.call('GET', won.key) or ''
  claims[#claims + 1] = {lanes[pick], won.chat, won.key, raw, won.free, read_needs(raw)}
end

for _, lane in ipairs(lanes) do
  local later = redis.call('ZRANGEBYSCORE', lane, '(' .. stamp, '+inf', 'WITHSCORES', 'LIMIT', 0, 1)
  if later[2] then due(tonumber(later[2])) end
end
if #claims > 0 then redis.call('SET', 'pace:overall', string.format('%.3f', overall)) end
return {claims, string.format('%.0f', math.ceil(soonest)), more}
"""


class Claim(NamedTuple):
    """A chat's first item. The chat is leased to the worker until the call has been made."""

    lane: str
    chat_id: int
    key: str
    raw: bytes
    free_at: datetime
    read: dict[str, bytes]
    """The values of the keys that the item needs, as they stood at the claim."""


class ClaimBatch(NamedTuple):
    claims: list[Claim]
    due: datetime | None
    more: bool
    """True if more items can be claimed once a call in flight has ended."""


class OutboxScheduler:
    def __init__(self, store: Store, overall: Pace) -> None:
        self.name = token_hex(4)
        self._store = store
        interval = overall.interval / timedelta(milliseconds=1)
        limits = str(_LEASE_MILLIS), interval, _SLACK_MILLIS, _RESERVE
        terms = json.dumps([[*_PATIENCE], [*_PATIENCE.values()], *limits])
        self._renewed, self._script = 0.0, LEASE_HOLDER + _CLAIM.replace("%TERMS%", terms)

    async def claim(self, room: int, busy: Mapping[int, str]) -> ClaimBatch:
        """Claim up to `room` items, and renew the leases of the `busy` chats, which are given
        with the key of the item that is being sent.

        It must be called about every second, or those leases run out.
        """
        if renew := monotonic() - self._renewed > _RENEW_SECONDS:
            self._renewed = monotonic()
        now = to_millis(self._store.time.now())
        found, soonest, more = await self._store.pipeline.run(
            self._script,
            self.name,
            now,
            room,
            int(renew),
            *[word for each in busy.items() for word in each],
        )
        claims = [_claim(*each) for each in found]
        return ClaimBatch(claims, from_millis(soonest) if int(soonest) else None, bool(more))


def _claim(
    lane: bytes, chat: bytes, key: bytes, raw: bytes, free_at: bytes, read: list[list[bytes]]
) -> Claim:
    values = {name.decode(): value for name, value in read}
    return Claim(lane.decode(), int(chat), key.decode(), raw, from_millis(free_at), values)
