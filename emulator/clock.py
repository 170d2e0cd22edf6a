"""The emulator's time, which a test can replace with its own."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime
from typing import Protocol


class Time(Protocol):
    def now(self) -> datetime: ...

    async def wait(self, until: datetime, wake: asyncio.Event | None = None) -> None:
        """Return at `until`, or as soon as `wake` is set."""


class RealTime:
    def now(self) -> datetime:
        return datetime.now(UTC)

    async def wait(self, until: datetime, wake: asyncio.Event | None = None) -> None:
        with suppress(TimeoutError):
            seconds = (until - self.now()).total_seconds()
            await asyncio.wait_for((wake or asyncio.Event()).wait(), seconds)
