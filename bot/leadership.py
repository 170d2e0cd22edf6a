"""The work that only one worker may do at a time. If that worker dies, another takes it up."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from secrets import token_hex
from typing import Any

from redis import RedisError
from redis.asyncio import Redis

KEY = "leader"

_LEASE_MILLIS = 3000
_RENEW_SECONDS = 0.5
"""On the wall clock, like the lease, which Redis times."""

_HOLD = """
local holder = redis.call('GET', KEYS[1])
if holder and holder ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
return 1
"""
_RELEASE = "if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end"


class Leadership:
    def __init__(self, redis: Redis) -> None:
        self.standing_by = asyncio.Event()
        """Set once another worker has been found in the lead."""
        self._worker = token_hex(8)
        self._hold, self._release = redis.register_script(_HOLD), redis.register_script(_RELEASE)

    async def run(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        try:
            while True:
                await self._until(leading=True)
                async with asyncio.TaskGroup() as tasks:
                    working = tasks.create_task(work())
                    await self._until(leading=False)
                    working.cancel()
        finally:
            with suppress(RedisError, TimeoutError):
                async with asyncio.timeout(1):
                    await self._release([KEY], [self._worker])

    async def _until(self, *, leading: bool) -> None:
        """While Redis is away nobody can take over, so the roles stay as they are."""
        while True:
            with suppress(RedisError):
                if not (held := bool(await self._hold([KEY], [self._worker, _LEASE_MILLIS]))):
                    self.standing_by.set()
                if held == leading:
                    return
            await asyncio.sleep(_RENEW_SECONDS)
