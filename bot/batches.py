"""Gathering work into batches while there is much of it.

A batch shares its round trips to Redis and its writes to disk, and runs on warm processor caches.
"""

import asyncio


class Batches:
    """Lets tasks go on at most once in so many real seconds. One that comes alone never waits."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._waiting: list[asyncio.Future[None]] | None = None
        """None while the next to come may go on at once."""

    async def join(self) -> None:
        if not self.seconds:
            return
        if self._waiting is None:
            self._begin()
        else:
            self._waiting.append(turn := asyncio.get_running_loop().create_future())
            await turn

    def _begin(self) -> None:
        self._waiting = []
        asyncio.get_running_loop().call_later(self.seconds, self._release)

    def _release(self) -> None:
        waiting, self._waiting = self._waiting, None
        if waiting:
            self._begin()
            for turn in waiting:
                if not turn.done():
                    turn.set_result(None)
