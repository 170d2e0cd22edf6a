"""A clock for tests."""

import asyncio
from datetime import datetime, timedelta
from typing import Any

from bot.timekeeping import LEAST_STALL_SECONDS, Time


class ManualTime(Time):
    """Time that stands still until it is advanced."""

    def __init__(self, start: datetime) -> None:
        self._now = start
        self._stalled = 0.0
        self._sleepers: dict[asyncio.Future[Any], datetime] = {}

    def now(self) -> datetime:
        return self._now

    def monotonic(self) -> float:
        return self._stalled

    def setting(self) -> float:
        return 0

    def stalls(self) -> int:
        return self._stalls

    def stall(self, seconds: float) -> None:
        """Let time pass as it does for a process that is suspended."""
        self._stalls += seconds > LEAST_STALL_SECONDS
        self.lag(seconds)

    def lag(self, seconds: float) -> None:
        """Let time pass as it does while calls are slow to come back."""
        self._stalled += seconds
        self.advance(seconds)

    def advance(self, seconds: float) -> None:
        self._now += timedelta(seconds=seconds)
        for sleeper, until in self._sleepers.items():
            if until <= self._now:
                sleeper.cancel()

    async def wait(self, until: datetime, wake: asyncio.Event | None = None) -> None:
        if until <= self._now:
            await asyncio.sleep(0)
            return
        sleeper = asyncio.ensure_future((wake or asyncio.Event()).wait())
        self._sleepers[sleeper] = until
        try:
            await asyncio.wait([sleeper])
        finally:
            sleeper.cancel()
            del self._sleepers[sleeper]
