"""The loop that inbox, outbox and timers share: claim work from Redis and run it in tasks."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Coroutine
from datetime import datetime, timedelta
from typing import Any, ClassVar

from redis import RedisError

from bot.storage.store import Store

log = logging.getLogger(__name__)

_LOOK_AGAIN = timedelta(seconds=1)
"""The longest sleep. Work that another process added or abandoned sends no signal."""
_CLAIM_SECONDS = 0.05


class WorkerLoop(ABC):
    signal: ClassVar[str]
    capacity = 64

    def __init__(self, store: Store) -> None:
        self.store = store
        self.tasks: dict[str, asyncio.Task[None]] = {}
        self.due: datetime | None = None
        """When the next known piece of work may start."""
        self.draining = False
        self.trouble = ""
        """What Redis said to the last claim, if that failed."""
        self._wake = store.signals[self.signal]
        self._asleep_until: datetime | None = None

    @abstractmethod
    async def claim(self, room: int) -> datetime | None:
        """Spawn up to `room` tasks, and say when more work falls due."""

    @property
    def asleep(self) -> bool:
        until = self._asleep_until
        return until is not None and until > self.store.time.now() and not self._wake.is_set()

    async def run(self) -> None:
        time = self.store.time
        try:
            while True:
                self._wake.clear()
                try:
                    room = 0 if self.draining else self.capacity - len(self.tasks)
                    self.due = await self.claim(room)
                    self.trouble = ""
                except RedisError as error:
                    if not self.trouble:
                        log.warning("Waiting for Redis (%s): %s", self.signal, error)
                    self.due, self.trouble = None, str(error) or type(error).__name__
                latest = time.now() + _LOOK_AGAIN
                self._asleep_until = min(self.due or latest, latest)
                await time.wait(self._asleep_until, self._wake)
                self._asleep_until = None
        finally:
            for task in self.tasks.values():
                task.cancel()
            await asyncio.gather(*self.tasks.values(), return_exceptions=True)

    async def drain(self) -> None:
        """Take no more work, and finish what is in hand."""
        self.draining = True
        # A claim may be under way.
        await asyncio.sleep(_CLAIM_SECONDS)
        while self.tasks:
            await asyncio.wait(self.tasks.values())

    def spawn(self, name: str, work: Coroutine[Any, Any, None]) -> None:
        """Start a task, unless one is already running under this name."""
        if name in self.tasks and not self.tasks[name].done():
            work.close()
            return
        self.tasks[name] = asyncio.create_task(work)
        self.tasks[name].add_done_callback(lambda task: self._remove_task(name, task))

    def finished(self) -> None:
        """Called when a task ends, before it is removed from `tasks`."""
        if len(self.tasks) >= self.capacity:
            self._wake.set()

    def _remove_task(self, name: str, task: asyncio.Task[None]) -> None:
        self.finished()
        if self.tasks.get(name) is task:
            del self.tasks[name]
        if not task.cancelled() and (error := task.exception()):
            log.error("Work failed (%s): %s", self.signal, name, exc_info=error)
