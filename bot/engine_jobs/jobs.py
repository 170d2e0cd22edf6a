"""The queue of work for the engines.

A job only names its subject. What to ask the engine is worked out when its turn comes.
"""

import json
import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, TypeAlias

from bot import metrics
from bot.engine_jobs.pool import EngineFailure, Pool
from bot.storage.store import Store, Transaction
from bot.storage.worker_loop import WorkerLoop
from bot.timekeeping import from_millis, to_millis
from engine.worker import Request

log = logging.getLogger(__name__)

_LEASE = timedelta(seconds=5)

# The leases of the jobs that are running here are renewed, unless they have been posted again.
_CLAIM = """
local now, lease_end = ARGV[1], ARGV[2]
local queues, rooms, in_hand, leased_until = unpack(cjson.decode(ARGV[3]))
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
        claims[#claims + 1] = queue .. ' ' .. subject
      end
    end
  end
  local later = redis.call('ZRANGEBYSCORE', queue, '(' .. now, '+inf', 'WITHSCORES', 'LIMIT', 0, 1)
  if later[2] then soonest = math.min(soonest or math.huge, tonumber(later[2])) end
end
return {claims, string.format('%.0f', soonest or 0)}
"""


class Job(StrEnum):
    """The kinds of job, in order of priority."""

    MOVE = "jobs:move"
    HINT = "jobs:hint"
    QUESTION = "jobs:question"
    PUZZLE = "jobs:puzzle"
    REVIEW = "jobs:review"

    def post(self, tx: Transaction, subject: str, at: datetime | None = None) -> None:
        tx.command("ZADD", self, to_millis(at or tx.now), subject, signal=EngineWorker.signal)


@dataclass(frozen=True)
class EngineTask:
    """A request for the engine, and what to do with its answer or its failure.

    Both callbacks run in the transaction that ends the job. They must load its subject, and post
    the job again if there is more to do.
    """

    request: Request
    done: Callable[[Transaction, Any], Awaitable[None]]
    failed: Callable[[Transaction], Awaitable[None]]


Planner: TypeAlias = Callable[[Transaction, str], Awaitable[EngineTask | None]]


class EngineWorker(WorkerLoop):
    signal = "thinking"

    def __init__(self, store: Store, planners: Mapping[Job, Planner], size: int) -> None:
        super().__init__(store)
        self.pool = Pool()
        self.capacity = size
        self._planners = planners
        self._leased_until = -1

    async def run(self) -> None:
        try:
            await super().run()
        finally:
            await self.pool.close()

    async def claim(self, room: int) -> datetime | None:
        now = self.store.time.now()
        # With more than one process, reviews leave one free for moves.
        reviewing = sum(name.startswith(Job.REVIEW) for name in self.tasks)
        for_reviews = min(room, max(self.capacity - 1, 1) - reviewing)
        rooms = [for_reviews if job is Job.REVIEW else room for job in Job]
        work = json.dumps([list(Job), rooms, list(self.tasks), self._leased_until])
        lease_end = to_millis(now + _LEASE)
        claims, soonest = await self.store.pipeline.run(_CLAIM, to_millis(now), lease_end, work)
        self._leased_until = lease_end
        for name in map(bytes.decode, claims):
            job, subject = name.split(" ", 1)
            self.spawn(name, self._run_job(Job(job), subject))
        return from_millis(soonest) if int(soonest) else None

    def finished(self) -> None:
        """Look for work after every job, since a review may wait even when the pool is not full."""
        self._wake.set()

    async def _run_job(self, job: Job, subject: str) -> None:
        async def plan(tx: Transaction) -> EngineTask | None:
            if (task := await self._planners[job](tx, subject)) is None:
                tx.command("ZREM", job, subject)
            return task

        if (task := await self.store.transact(plan)) is None:
            return
        try:
            with metrics.ENGINE_SECONDS.labels(job.name.lower()).time():
                result, failed = await self.pool.ask(task.request), False
        except EngineFailure as failure:
            log.error("The engine failed on %s: %s", task.request.function, failure)
            result, failed = None, True

        async def end(tx: Transaction) -> None:
            tx.command("ZREM", job, subject)
            await (task.failed(tx) if failed else task.done(tx, result))

        await self.store.transact(end)
