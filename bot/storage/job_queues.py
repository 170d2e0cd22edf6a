"""A worker loop for long jobs, which run outside any transaction and are leased meanwhile."""

import json
import logging
from abc import abstractmethod
from datetime import datetime, timedelta

from bot.storage.records import NewerFormat
from bot.storage.store import Store
from bot.storage.worker_loop import WorkerLoop
from bot.timekeeping import from_millis, to_millis

log = logging.getLogger(__name__)

MOST_ATTEMPTS = 3

_LEASE = timedelta(seconds=5)
_ATTEMPTS = "jobs:attempts"
"""How often each job has been begun and not finished, since it raised or its worker died."""

# The leases of the jobs that are running here are renewed, unless they have been posted again.
_CLAIM = """
local now, lease_end = ARGV[1], ARGV[2]
local queues, rooms, in_hand, leased_until, attempts = unpack(cjson.decode(ARGV[3]))
local claims, soonest, running = {}, nil, {}
for _, job in ipairs(in_hand) do
  running[job] = true
  local queue, subject = string.match(job, '^([^ ]+) (.*)$')
  if tonumber(redis.call('ZSCORE', queue, subject) or 0) == leased_until then
    redis.call('ZADD', queue, lease_end, subject)
  end
end
for i, queue in ipairs(queues) do
  if #claims < rooms[i] then
    local due = redis.call('ZRANGEBYSCORE', queue, '-inf', now, 'LIMIT', 0, rooms[i] + #in_hand)
    for _, subject in ipairs(due) do
      if #claims < rooms[i] and not running[queue .. ' ' .. subject] then
        redis.call('ZADD', queue, lease_end, subject)
        local job = queue .. ' ' .. subject
        claims[#claims + 1] = {job, redis.call('HINCRBY', attempts, job, 1)}
      end
    end
  end
  local later = redis.call('ZRANGEBYSCORE', queue, '(' .. now, '+inf', 'WITHSCORES', 'LIMIT', 0, 1)
  if later[2] then soonest = math.min(soonest or math.huge, tonumber(later[2])) end
end
return {claims, string.format('%.0f', soonest or 0)}
"""


class JobLoop(WorkerLoop):
    """Takes jobs from sorted sets of subjects by due time. A job must remove itself when done.

    One that does not return is run again, `MOST_ATTEMPTS` times in all, and is then given up.
    """

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._leased_until = -1

    def rooms(self, room: int) -> dict[str, int]:
        """The queues in order of priority, each with how many jobs may start up to and in it.

        By default there is one, whose key is the loop's `signal`.
        """
        return {self.signal: room}

    @abstractmethod
    async def run_job(self, queue: str, subject: str) -> None: ...

    async def give_up(self, queue: str, subject: str) -> None:
        """End a job that keeps failing. A loop whose jobs someone waits for also tells them."""
        await self.store.pipeline.call("ZREM", queue, subject)

    async def claim(self, room: int) -> datetime | None:
        now, rooms = self.store.time.now(), self.rooms(room)
        work = json.dumps(
            [[*rooms], [*rooms.values()], [*self.tasks], self._leased_until, _ATTEMPTS]
        )
        lease_end = to_millis(now + _LEASE)
        claims, soonest = await self.store.pipeline.run(_CLAIM, to_millis(now), lease_end, work)
        self._leased_until = lease_end
        for name, attempt in claims:
            self.spawn(name.decode(), self._attempt(name.decode(), attempt))
        return from_millis(soonest) if int(soonest) else None

    async def _attempt(self, name: str, attempt: int) -> None:
        queue, subject = name.split(" ", 1)
        try:
            if attempt <= MOST_ATTEMPTS:
                await self.run_job(queue, subject)
            elif attempt <= 2 * MOST_ATTEMPTS:
                log.error("Gave up on a job after %s attempts: %s", MOST_ATTEMPTS, name)
                await self.give_up(queue, subject)
            else:  # even giving up fails
                await JobLoop.give_up(self, queue, subject)
        except NewerFormat as error:
            log.error("Left %s for a newer release: %s", name, error)
        await self.store.pipeline.call("HDEL", _ATTEMPTS, name)

    def finished(self) -> None:
        """Look for work after every job, since one may wait even when there is room for others."""
        self._wake.set()
