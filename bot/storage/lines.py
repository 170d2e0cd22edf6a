"""Lines: updates that compete for one record are handled one at a time, in order of arrival.

A line is a Redis list of the updates' `seen:` keys, so the order holds across workers. Without it
they would all run at once, conflict, and commit in any order.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import timedelta

from redis import RedisError

from bot.storage.store import Store, Transaction
from bot.timekeeping import Stopwatch

_POLL_SECONDS = 0.02
_PATIENCE = timedelta(seconds=15)
"""How long the first in line is waited for. A dead worker's updates are taken over in 5 s."""

# The first in line that is still waiting.
_FIRST = """
while true do
  local first = redis.call('LINDEX', ARGV[1], 0)
  if not first or redis.call('GET', first) == 'waiting' then return first end
  redis.call('LPOP', ARGV[1])
end
"""


def join(tx: Transaction, line: str, update_key: str) -> None:
    tx.command("RPUSH", _key(line), update_key)


def leave(tx: Transaction, line: str, update_key: str) -> None:
    tx.command("LREM", _key(line), 1, update_key)


class Lines:
    """The updates of one worker that are waiting for their turn."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: dict[str, dict[str, asyncio.Event]] = {}
        self._callers: dict[str, asyncio.Task[None]] = {}
        self._left: dict[str, asyncio.Event] = {}

    def __len__(self) -> int:
        return sum(map(len, self._waiting.values()))

    @asynccontextmanager
    async def turn(self, line: str, update_key: str) -> AsyncIterator[None]:
        """Wait until the update is first in its line. The next is called when the block ends."""
        waiting = self._waiting.setdefault(line, {})
        called = waiting[update_key] = asyncio.Event()
        left = self._left[update_key] = asyncio.Event()
        if line not in self._callers:
            self._callers[line] = asyncio.create_task(self._call_in_order(line))
        try:
            await called.wait()
            yield
        finally:
            left.set()
            del waiting[update_key], self._left[update_key]
            if not waiting:
                del self._waiting[line]
                self._callers.pop(line).cancel()

    async def _call_in_order(self, line: str) -> None:
        waiting, time = self._waiting[line], self._store.time
        awaited, waited = "", Stopwatch(time)
        while waiting:
            with suppress(RedisError):
                first = (await self._store.pipeline.run(_FIRST, _key(line)) or b"").decode()
                if first != awaited:
                    awaited, waited = first, Stopwatch(time)
                # One that is no longer in the line has been handled elsewhere, or passed over.
                if waiting and (update_key := first or next(iter(waiting))) in waiting:
                    waiting[update_key].set()
                    await self._left[update_key].wait()
                    continue
                if waited.elapsed() > _PATIENCE:
                    await self._store.pipeline.call("LREM", _key(line), 1, first)
            await asyncio.sleep(_POLL_SECONDS)


def _key(line: str) -> str:
    return f"line:{line}"
