"""A worker's word, each second, that it serves its pages, and since when without a break."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from redis import RedisError

from bot.matches.page_presence import Service, note_serving
from bot.storage.store import Store, Transaction
from bot.timekeeping import LEAST_STALL_SECONDS, ClockReading

_BEAT = timedelta(seconds=1)
_BREAK_SECONDS = _BEAT.total_seconds() + LEAST_STALL_SECONDS


class Heartbeat:
    def __init__(self, store: Store, worker: str) -> None:
        self._store, self._worker = store, worker
        self._service: Service | None = None
        self._readings = self._read_clocks()
        """The clocks' readings at the last beat."""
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
        async def note(tx: Transaction) -> tuple[Service, tuple[float, ClockReading]]:
            if (service := self._service) is None:
                service = Service(tx.now, tx.now, tx.now)
            service = service.resumed(tx.now) if self._had_break() else service
            note_serving(tx, self._worker, service := replace(service, until=tx.now))
            return service, self._read_clocks()

        self._service, self._readings = await self._store.transact(note)

    def _had_break(self) -> bool:
        """Whether a beat is overdue, the worker has stalled, or the system clock has jumped."""
        (pulse, reading), (last_pulse, last_reading) = self._read_clocks(), self._readings
        return (
            self._service is None
            or pulse - last_pulse > _BREAK_SECONDS
            or reading.interrupted_since(last_reading)
        )

    def _read_clocks(self) -> tuple[float, ClockReading]:
        return self._store.time.pulse(), self._store.time.reading()
