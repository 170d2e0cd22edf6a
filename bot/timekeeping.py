"""The one source of the current time, so that tests can supply their own."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from time import monotonic

DEFAULT_ZONE = "Europe/Moscow"
LEAST_STALL_SECONDS = 0.5
"""A worker that is held up for so long has stalled. A clock's grace covers anything shorter."""

_LOOK_SECONDS = 0.1
_LEAST_STEP_SECONDS = 0.5


def to_millis(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


def from_millis(millis: float | bytes) -> datetime:
    return datetime.fromtimestamp(float(millis) / 1000, UTC)


class Time:
    """The wall clock."""

    _stalls = 0
    _looked: float | None = None

    def now(self) -> datetime:
        return datetime.now(UTC)

    def monotonic(self) -> float:
        """Seconds on a counter by which a loop can tell that it was held up."""
        return monotonic()

    def setting(self) -> float:
        """Seconds between this clock and a steady one. See `clock_steps`."""
        return self.now().timestamp() - monotonic()

    def stalls(self) -> int:
        """How often the event loop has stalled while it was watched, up to this very moment."""
        if self._looked is not None:
            before, self._looked = self._looked, monotonic()
            self._stalls += self._looked - before > LEAST_STALL_SECONDS
        return self._stalls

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


class Stopwatch:
    """Measures time within a process, and tells whether that time can be trusted."""

    def __init__(self, time: Time) -> None:
        self._time, self._began = time, time.now()
        self._setting, self._stalls = time.setting(), time.stalls()

    def elapsed(self) -> timedelta:
        return self._time.now() - self._began - timedelta(seconds=self._stepped())

    def interrupted(self) -> bool:
        """Whether the worker has stalled, or the system clock has jumped, since it was made."""
        return abs(self._stepped()) > _LEAST_STEP_SECONDS or self._time.stalls() > self._stalls

    def _stepped(self) -> float:
        return self._time.setting() - self._setting
