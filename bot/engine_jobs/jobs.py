"""The queue of work for the engines.

A job only names its subject. What to ask the engine is worked out when its turn comes.
"""

import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any, TypeAlias

from bot import metrics
from bot.engine_jobs.pool import EngineFailure, Pool
from bot.storage.job_queues import JobLoop
from bot.storage.store import Store, Transaction
from bot.timekeeping import to_millis
from engine.worker import Request

log = logging.getLogger(__name__)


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


class EngineWorker(JobLoop):
    signal = "thinking"

    def __init__(self, store: Store, planners: Mapping[Job, Planner], size: int) -> None:
        super().__init__(store)
        self.pool = Pool()
        self.capacity = size
        self._planners = planners

    async def run(self) -> None:
        try:
            await super().run()
        finally:
            await self.pool.close()

    def rooms(self, room: int) -> dict[str, int]:
        # With more than one process, reviews leave one free for moves.
        reviewing = sum(name.startswith(Job.REVIEW) for name in self.tasks)
        for_reviews = min(room, max(self.capacity - 1, 1) - reviewing)
        return {job: for_reviews if job is Job.REVIEW else room for job in Job}

    async def run_job(self, queue: str, subject: str) -> None:
        job = Job(queue)
        if (task := await self._plan(job, subject)) is None:
            return
        try:
            with metrics.ENGINE_SECONDS.labels(job.name.lower()).time():
                result = await self.pool.ask(task.request)
        except EngineFailure as failure:
            log.error("The engine failed on %s: %s", task.request.function, failure)
            await self._end(job, subject, task.failed)
        else:
            await self._end(job, subject, lambda tx: task.done(tx, result))

    async def give_up(self, queue: str, subject: str) -> None:
        if task := await self._plan(Job(queue), subject):
            await self._end(Job(queue), subject, task.failed)

    async def _plan(self, job: Job, subject: str) -> EngineTask | None:
        async def plan(tx: Transaction) -> EngineTask | None:
            if (task := await self._planners[job](tx, subject)) is None:
                tx.command("ZREM", job, subject)
            return task

        return await self.store.transact(plan)

    async def _end(
        self, job: Job, subject: str, then: Callable[[Transaction], Awaitable[None]]
    ) -> None:
        async def end(tx: Transaction) -> None:
            tx.command("ZREM", job, subject)
            await then(tx)

        await self.store.transact(end)
