"""The queue of updates, and the long poll that empties it."""

import asyncio
from collections import deque
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from random import Random

from emulator.changes import Changes
from emulator.clock import Time
from emulator.wire import ApiError, Json

MAX_BATCH = 100
MAX_POLL_SECONDS = 50
REDELIVERABLE = 10_000

_DEFAULT_LIFETIME = timedelta(hours=24)
_LIFETIMES = {
    "callback_query": timedelta(seconds=150),
    "inline_query": timedelta(seconds=30),
    "chosen_inline_result": timedelta(seconds=600),
}
_NUMBERING_LIFETIME = timedelta(weeks=1)
_OFFSET_SLACK = 10
_REPEATED_SOON = timedelta(seconds=3)
"""A poll that repeats the last one's offset so soon waits for at least 3 s."""
_REPEATED_AT_ONCE = timedelta(seconds=0.5)
"""One that repeats it so soon gets a single update."""
_CONFLICT = (
    "terminated by other getUpdates request; make sure that only one bot instance is running"
)


@dataclass
class _Queued:
    body: Json
    expires: datetime
    ignores_offset: bool = False


@dataclass
class _Poll:
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    error: ApiError | None = None


class Updates:
    def __init__(self, time: Time, changes: Changes) -> None:
        self.allowed: list[str] = []
        """The kinds that the bot asked for; empty means all of them."""
        self._time = time
        self._changes = changes
        self._queue: dict[int, _Queued] = {}
        self.shuffle: Random | None = None
        """If set, each batch is handed out in a random order."""
        self._history: deque[Json] = deque(maxlen=REDELIVERABLE)
        self._poll: _Poll | None = None
        self._last_at: datetime | None = None
        self._last_id = 0
        self._previous_poll: tuple[int, datetime | None] = 0, None

    @property
    def pending(self) -> int:
        self._expire()
        return len(self._queue)

    @property
    def polling(self) -> bool:
        return self._poll is not None

    def publish(self, kind: str, payload: Json) -> int:
        """Queue an update, unless the bot has opted out of its kind."""
        if self.allowed and kind not in self.allowed:
            return self._next_id()
        return self.push({kind: payload})

    def push(self, raw: Json) -> int:
        update_id = self._next_id()
        body = raw | {"update_id": update_id}
        self._history.append(body)
        self._enqueue(body)
        return update_id

    def redeliver(self, update_id: int) -> None:
        for body in reversed(self._history):
            if body["update_id"] == update_id:
                self._enqueue(body, ignores_offset=True)
                return
        raise LookupError(f"update {update_id} was never queued, or is too old")

    def waiting(self) -> list[Json]:
        self._expire()
        return [queued.body for queued in self._queue.values()]

    def confirm_one(self, update_id: int) -> None:
        self._queue.pop(update_id, None)

    def drop(self) -> None:
        self._queue.clear()

    def interrupt(self, error: ApiError) -> None:
        """End the poll in progress, if there is one."""
        if poll := self._poll:
            self._poll = None
            poll.error = error
            poll.wake.set()

    async def poll(self, offset: int, limit: int, timeout: int) -> list[Json]:
        self.interrupt(ApiError(409, _CONFLICT))
        now, (last_offset, last_start) = self._time.now(), self._previous_poll
        self._previous_poll = offset, now
        if offset == last_offset and last_start:
            timeout = max(timeout, 3) if now - last_start < _REPEATED_SOON else timeout
            limit = 1 if now - last_start < _REPEATED_AT_ONCE else limit
        self._confirm(offset)
        if not self.pending and timeout > 0:
            await self._wait(min(timeout, MAX_POLL_SECONDS))
        self._expire()
        batch = list(self._queue.values())[: max(1, min(limit, MAX_BATCH))]
        for queued in batch:
            queued.ignores_offset = False
        if self.shuffle:
            self.shuffle.shuffle(batch)
        return [queued.body for queued in batch]

    async def _wait(self, seconds: int) -> None:
        poll = self._poll = _Poll()
        self._changes.announce()
        try:
            await self._time.wait(self._time.now() + timedelta(seconds=seconds), poll.wake)
        finally:
            if self._poll is poll:
                self._poll = None
                self._changes.announce()
        if poll.error:
            raise poll.error

    def _confirm(self, offset: int) -> None:
        if offset < 0:
            self._queue = dict(list(self._queue.items())[offset:])
        # An offset from the future is left over from an earlier numbering and confirms nothing.
        elif offset <= self._last_id + _OFFSET_SLACK:
            self._queue = {
                update_id: queued
                for update_id, queued in self._queue.items()
                if update_id >= offset or queued.ignores_offset
            }

    def _expire(self) -> None:
        now = self._time.now()
        self._queue = {key: queued for key, queued in self._queue.items() if now < queued.expires}

    def _enqueue(self, body: Json, *, ignores_offset: bool = False) -> None:
        lifetime = next((_LIFETIMES[key] for key in body if key in _LIFETIMES), _DEFAULT_LIFETIME)
        self._queue[body["update_id"]] = _Queued(body, self._time.now() + lifetime, ignores_offset)
        if ignores_offset:
            self._queue = dict(sorted(self._queue.items()))
        if self._poll:
            self._poll.wake.set()
        self._changes.announce()

    def _next_id(self) -> int:
        now = self._time.now()
        if self._last_at is None or now - self._last_at >= _NUMBERING_LIFETIME:
            # Seeded by the clock, so that a run under manual time repeats exactly.
            self._last_id = Random(now.timestamp()).randrange(10**6, 10**9)
        self._last_at = now
        self._last_id += 1
        return self._last_id
