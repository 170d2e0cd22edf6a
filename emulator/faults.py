"""Failures and stalls ordered in advance."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from emulator.wire import ApiError


@dataclass(frozen=True)
class Target:
    """Which calls are meant. No method means any but getUpdates, which would always come first."""

    method: str | None
    chat_id: int | None

    def matches(self, method: str, chat_id: int | None) -> bool:
        if self.chat_id not in (None, chat_id):
            return False
        if self.method is None:
            return method != "getUpdates"
        return self.method.lower() == method.lower()


class Hold:
    """One stalled call."""

    def __init__(self, target: Target, *, applied: bool) -> None:
        self.target = target
        self.applied = applied
        self._reached = asyncio.Event()
        self._released = asyncio.Event()
        self._error: ApiError | None = None

    @property
    def released(self) -> bool:
        return self._released.is_set()

    async def reached(self) -> None:
        await self._reached.wait()

    def release(self) -> None:
        self._released.set()

    def abort(self, error: ApiError) -> None:
        if not self.released:
            self._error = error
            self.release()

    async def stall(self) -> None:
        self._reached.set()
        await self._released.wait()
        if self._error:
            raise self._error


@dataclass
class _Failure:
    target: Target
    error: ApiError
    times: int


class Faults:
    def __init__(self) -> None:
        self.latency: Callable[[str], timedelta] = lambda _: timedelta(0)
        self._failures: list[_Failure] = []
        self._waiting: list[Hold] = []
        self._taken: list[Hold] = []

    def fail(self, target: Target, error: ApiError, times: int) -> None:
        if times > 0:
            self._failures.append(_Failure(target, error, times))

    def hold(self, target: Target, *, applied: bool) -> Hold:
        self._waiting.append(Hold(target, applied=applied))
        return self._waiting[-1]

    def take_failure(self, method: str, chat_id: int | None) -> ApiError | None:
        for failure in self._failures:
            if failure.target.matches(method, chat_id):
                failure.times -= 1
                self._failures = [left for left in self._failures if left.times]
                return failure.error.with_traceback(None)
        return None

    def take_hold(self, method: str, chat_id: int | None) -> Hold | None:
        for hold in self._waiting:
            if not hold.released and hold.target.matches(method, chat_id):
                self._waiting.remove(hold)
                self._taken.append(hold)
                return hold
        return None

    def clear_failures(self) -> None:
        self._failures.clear()

    def abort_holds(self, error: ApiError) -> None:
        for hold in self._waiting + self._taken:
            hold.abort(error)
        self._waiting, self._taken = [], []
