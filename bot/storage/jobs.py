"""The job runner: slow work, which waits in Redis and is done outside any transaction.

A job only names its subject. What to do is planned when its turn comes. It is leased while it runs,
and run again if it raises, takes too long or loses its worker, `MOST_ATTEMPTS` times in all.
"""

import asyncio
import json
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from contextlib import nullcontext
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, NamedTuple, TypeAlias

from bot import metrics
from bot.child_process import Pool
from bot.storage.records import NewerFormat
from bot.storage.store import Store, Transaction
from bot.storage.worker_loop import WorkerLoop
from bot.timekeeping import from_millis, to_millis

log = logging.getLogger(__name__)

MOST_ATTEMPTS = 3
_LONGEST_SECONDS = 3600
"""Real time for one attempt. What runs in a child process has its own, tighter limits."""
_LEASE = timedelta(seconds=5)
_ATTEMPTS = "jobs:attempts"
"""How often each job has been begun and not finished."""

# The leases of the jobs that are running here are renewed, unless they have been posted again.
_CLAIM = """
local now, lease_end = ARGV[1], ARGV[2]
local queues, in_hand, leased_until, attempts = unpack(cjson.decode(ARGV[3]))
local claims, soonest, running, taken = {}, nil, {}, {}
for _, job in ipairs(in_hand) do
  running[job] = true
  local queue, subject = string.match(job, '^([^ ]+) (.*)$')
  if tonumber(redis.call('ZSCORE', queue, subject) or 0) == leased_until then
    redis.call('ZADD', queue, lease_end, subject)
  end
end
for _, each in ipairs(queues) do
  local queue, room, group = unpack(each)
  local due = redis.call('ZRANGEBYSCORE', queue, '-inf', now, 'LIMIT', 0, room + #in_hand)
  for _, subject in ipairs(due) do
    local job = queue .. ' ' .. subject
    if (taken[group] or 0) < room and not running[job] then
      taken[group] = (taken[group] or 0) + 1
      redis.call('ZADD', queue, lease_end, subject)
      claims[#claims + 1] = {job, redis.call('HINCRBY', attempts, job, 1)}
    end
  end
  local later = redis.call('ZRANGEBYSCORE', queue, '(' .. now, '+inf', 'WITHSCORES', 'LIMIT', 0, 1)
  if later[2] then soonest = math.min(soonest or math.huge, tonumber(later[2])) end
end
return {claims, string.format('%.0f', soonest or 0)}
"""


class Job(StrEnum):
    """The kinds of job, each with the key of its queue: a sorted set of subjects by due time."""

    MOVE = "jobs:move"
    HINT = "jobs:hint"
    QUESTION = "jobs:question"
    PUZZLE = "jobs:puzzle"
    REVIEW = "jobs:review"
    DICE = "jobs:dice"
    SCHEDULE_FILE = "jobs:files"
    MATCH_FILE = "jobs:matchfile"
    MATCH_UPLOAD = "jobs:matchupload"
    PROFILE = "jobs:profile"
    BACKUP = "jobs:backup"
    REVOCATIONS = "jobs:revoked"
    PURGE = "jobs:purge"
    PUSH = "jobs:push"

    def post(self, tx: Transaction, subject: str, at: datetime | None = None, *flags: str) -> None:
        """Queue a job, or move one that is waiting. `flags` are those of Redis's ZADD."""
        tx.command("ZADD", self, *flags, to_millis(at or tx.now), subject, signal=JobRunner.signal)


ENGINE_JOBS = (Job.MOVE, Job.HINT, Job.QUESTION, Job.PUZZLE, Job.REVIEW, Job.DICE)
"""These share the engines' processes, in this order of priority."""
_AT_ONCE = {Job.SCHEDULE_FILE: 2, Job.PROFILE: 4, Job.PUSH: 8}


class Task(NamedTuple):
    """A job as it is planned."""

    run: Callable[[Pool], Awaitable[Any]]
    """The slow part. It is given the engines' processes."""
    done: Callable[[Transaction, Any], Awaitable[None]] | None = None
    """Takes the result or, if the job has failed, None, in the transaction that ends the job. It
    must load the subject afresh, and post the job again if there is more to do."""


Planner: TypeAlias = Callable[[Transaction, str], Awaitable[Task | None]]


class JobRunner(WorkerLoop):
    signal = "jobs"

    def __init__(self, store: Store, planners: Mapping[Job, Planner]) -> None:
        super().__init__(store)
        self.pool, self.planners = Pool(), {**planners}
        self._leased_until = -1

    async def run(self) -> None:
        try:
            await super().run()
        finally:
            await self.pool.close()

    def rooms(self) -> dict[Job, int]:
        """How many more jobs of each kind may start. Reviews leave an engine free for moves."""
        running, size = Counter(name.split()[0] for name in self.tasks), self.store.settings.engines
        free = size - sum(running[job] for job in ENGINE_JOBS)
        rooms = {job: _AT_ONCE.get(job, 1) - running[job] for job in self.planners}
        for_reviews = min(free, max(size - 1, 1) - running[Job.REVIEW])
        return rooms | dict.fromkeys(ENGINE_JOBS, free) | {Job.REVIEW: for_reviews}

    async def claim(self, room: int) -> datetime | None:
        now, rooms = self.store.time.now(), self.rooms()
        queues = [(job, min(rooms[job], room), job in ENGINE_JOBS or job) for job in rooms]
        work = json.dumps([queues, [*self.tasks], self._leased_until, _ATTEMPTS])
        lease_end = to_millis(now + _LEASE)
        claims, soonest = await self.store.pipeline.run(_CLAIM, to_millis(now), lease_end, work)
        self._leased_until = lease_end
        for name, attempt in claims:
            self.spawn(name.decode(), self._attempt(name.decode(), attempt))
        return from_millis(soonest) if int(soonest) else None

    def finished(self) -> None:
        """Look for work after every job, since one may wait even when there is room for others."""
        self._wake.set()

    async def _attempt(self, name: str, attempt: int) -> None:
        queue, subject = name.split(" ", 1)
        try:
            if attempt <= MOST_ATTEMPTS:
                await self.run_job(Job(queue), subject)
            elif attempt <= 2 * MOST_ATTEMPTS:
                log.error("Gave up on a job after %s attempts: %s", MOST_ATTEMPTS, name)
                await self.run_job(Job(queue), subject, give_up=True)
            else:  # even giving up fails
                await self.store.pipeline.call("ZREM", queue, subject)
        except NewerFormat as error:
            log.error("Left %s for a newer release: %s", name, error)
        await self.store.pipeline.call("HDEL", _ATTEMPTS, name)

    async def run_job(self, job: Job, subject: str, *, give_up: bool = False) -> None:
        async def plan(tx: Transaction) -> Task | None:
            if (task := await self.planners[job](tx, subject)) is None:
                tx.command("ZREM", job, subject)
            return task

        async def end(tx: Transaction) -> None:
            tx.command("ZREM", job, subject)
            if task and task.done:
                await task.done(tx, result)

        if task := await self.store.transact(plan):
            timing = metrics.ENGINE_SECONDS.labels(job.name.lower()) if job in ENGINE_JOBS else None
            with timing.time() if timing else nullcontext():
                async with asyncio.timeout(_LONGEST_SECONDS):
                    result = None if give_up else await task.run(self.pool)
            await self.store.transact(end)
