"""The work that only one worker may do at a time. If that worker dies, another takes it up."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from secrets import token_hex
from typing import Any

from redis import RedisError

from bot.storage.clock_steps import LEASE_HOLDER
from bot.storage.connection import BatchingConnection

log = logging.getLogger(__name__)

KEY = "leader"
WAITING_KEY = "leader:waiting"
"""Held in its place by a worker that has yet to reach Telegram, to show that a bot is running."""

_LEASE_MILLIS = 3000
_RENEW_SECONDS = 0.5
"""How often the lease is renewed. These are real seconds, since Redis times the lease."""

_HOLD = """
local key, worker, lease = unpack(ARGV)
if (holder(key, lease) or worker) ~= worker then return 0 end
redis.call('SET', key, worker, 'PX', lease)
return 1
"""
_RELEASE = "if redis.call('GET', ARGV[1]) == ARGV[2] then redis.call('DEL', ARGV[1]) end"


class Leadership:
    def __init__(self, pipeline: BatchingConnection, key: str = KEY) -> None:
        self._key = key
        self.standing_by = asyncio.Event()
        """Set once another worker has been found in the lead."""
        self._worker = token_hex(8)
        self._pipeline = pipeline

    async def run(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        try:
            while True:
                await self._until(leading=True)
                if self.standing_by.is_set() and self._key == KEY:
                    log.info("This worker has taken over the lead.")
                async with asyncio.TaskGroup() as tasks:
                    working = tasks.create_task(work())
                    await self._until(leading=False)
                    working.cancel()
        finally:
            with suppress(RedisError, TimeoutError):
                async with asyncio.timeout(1):
                    await self._pipeline.run(_RELEASE, self._key, self._worker)

    async def _until(self, *, leading: bool) -> None:
        """Wait until this worker has or has lost the lead. No role changes while Redis is away."""
        script = LEASE_HOLDER + _HOLD
        while True:
            with suppress(RedisError):
                held = bool(
                    await self._pipeline.run(script, self._key, self._worker, _LEASE_MILLIS)
                )
                if not held:
                    self.standing_by.set()
                if held == leading:
                    return
            await asyncio.sleep(_RENEW_SECONDS)
