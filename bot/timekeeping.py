"""The one source of the current time, so that tests can supply their own."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from time import monotonic
from typing import Any, NamedTuple

DEFAULT_ZONE = "Europe/Moscow"
LEAST_STALL_SECONDS = 0.5
"""A worker that is held up for so long has stalled. A clock's grace covers anything shorter."""

_LEAST_STEP_SECONDS = 0.5
_LOOK_SECONDS = 0.1


def to_millis(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


def from_millis(millis: float | bytes) -> datetime:
    return datetime.fromtimestamp(float(millis) / 1000, UTC)


class ClockReading(NamedTuple):
    """A `Time`'s setting and count of stalls at one moment."""

    setting: float
    stalls: int

    def interrupted_since(self, before: "ClockReading") -> bool:
        """Whether the worker has stalled, or the system clock has jumped, between the two."""
        stepped = abs(self.setting - before.setting) > _LEAST_STEP_SECONDS
        return stepped or self.stalls > before.stalls


class Time:
    """The wall clock."""

    _stalls = 0
    _looked: float | None = None

    def now(self) -> datetime:
        return datetime.now(UTC)

    def pulse(self) -> float:
        """Seconds on a counter by which a loop can tell that it was held up."""
        return self.now().timestamp()

    def setting(self) -> float:
        """Seconds between this clock and a steady one. It changes when the clock is stepped."""
        return self.now().timestamp() - monotonic()

    def stalls(self) -> int:
        """How often the event loop has stalled while it was watched, up to this very moment."""
        if self._looked is not None:
            before, self._looked = self._looked, monotonic()
            self._stalls += self._looked - before > LEAST_STALL_SECONDS
        return self._stalls

    def reading(self) -> ClockReading:
        return ClockReading(self.setting(), self.stalls())

    async def watch_for_stalls(self) -> None:
        self._looked = monotonic()
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            self.stalls()

    async def wait(self, until: datetime, wake: asyncio.Event | None = None) -> None:
        """Return at `until`, or as soon as `wake` is set."""
        with suppress(TimeoutError):
            async with asyncio.timeout((until - self.now()).total_seconds()):
                await (wake or asyncio.Event()).wait()


class ManualTime(Time):
    """Time that stands still until it is advanced."""

    def __init__(self, start: datetime) -> None:
        self._now = start
        self._stalled = 0.0
        self._sleepers: dict[asyncio.Future[Any], datetime] = {}

    def now(self) -> datetime:
        return self._now

    def pulse(self) -> float:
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
