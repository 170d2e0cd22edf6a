"""A worker's word, each second, that it serves its pages, and since when without a break."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from redis import RedisError

from bot.matches.page_presence import Service, note_serving, note_site_served
from bot.storage import Store, Transaction
from bot.timekeeping import LEAST_STALL_SECONDS, Stopwatch

_BEAT = timedelta(seconds=1)
_BREAK_SECONDS = _BEAT.total_seconds() + LEAST_STALL_SECONDS


class Heartbeat:
    def __init__(self, store: Store, worker: str) -> None:
        self._store, self._worker = store, worker
        self._service: Service | None = None
        self._last_beat = store.time.monotonic(), Stopwatch(store.time)
        self._beating = asyncio.Lock()

    async def run(self) -> None:
        time = self._store.time
        while True:
            with suppress(RedisError):
                async with self._beating:
                    await self._beat()
            await time.wait(time.now() + _BEAT)

    async def report_break(self) -> None:
        """Beat at once if there has just been a break, so that no action is charged for it."""
        if self._had_break():
            async with self._beating:
                if self._had_break():
                    await self._beat()

    async def _beat(self) -> None:
        async def note(tx: Transaction) -> tuple[Service, tuple[float, Stopwatch]]:
            service = self._service or Service(tx.now, tx.now, tx.now)
            silent_since = None
            if self._had_break():
                overdue = tx.now - timedelta(seconds=_BREAK_SECONDS)
                silent_since = max(overdue, self._service.until) if self._service else overdue
                service = service.resumed(tx.now)
            await note_site_served(tx, silent_since)
            await note_serving(tx, self._worker, service := replace(service, until=tx.now))
            return service, (self._store.time.monotonic(), Stopwatch(self._store.time))

        self._service, self._last_beat = await self._store.transact(note)

    def _had_break(self) -> bool:
        """Whether a beat is overdue, or the worker has been interrupted."""
        at, since = self._last_beat
        overdue = self._store.time.monotonic() - at > _BREAK_SECONDS
        return self._service is None or overdue or since.interrupted()
