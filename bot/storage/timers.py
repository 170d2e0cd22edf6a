"""Deadlines, in one sorted set. A timer only asks for a re-check, so firing twice is harmless."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.storage.store import Store, Transaction
from bot.storage.worker_loop import WorkerLoop
from bot.timekeeping import from_millis, to_millis

KEY = "timers"
AFTER_OLD_BACKUP = "restored"
"""The name of the timer that `nardy restore` sets, with no subject."""
_LEASE = timedelta(seconds=5)

# A claimed timer is put off by the lease, so it fires again if its worker dies.
_CLAIM = """
local key, now, lease_end, room = unpack(ARGV)
local due = redis.call('ZRANGEBYSCORE', key, '-inf', now, 'LIMIT', 0, room)
for _, timer in ipairs(due) do redis.call('ZADD', key, lease_end, timer) end
return {due, redis.call('ZRANGE', key, 0, 0, 'WITHSCORES')[2] or ''}
"""


@dataclass(frozen=True)
class Timer:
    """A kind of deadline, of which each subject has at most one.

    `check` must load the record whose changes set the timer: that is what keeps a firing from
    erasing a newer deadline.
    """

    name: str
    check: Callable[[Transaction, str], Awaitable[None]]

    def set(self, tx: Transaction, subject: str, at: datetime | None) -> None:
        """Set the subject's deadline, or clear it with None."""
        set_timer(tx, self.name, subject, at)

    async def fire(self, store: Store, subject: str) -> None:
        async def check(tx: Transaction) -> None:
            self.set(tx, subject, None)
            await self.check(tx, subject)

        await store.transact(check)


def set_timer(tx: Transaction, name: str, subject: str, at: datetime | None) -> None:
    """Set a timer by its name, for a module that its check imports."""
    if at is None:
        tx.command("ZREM", KEY, f"{name}:{subject}")
    else:
        # Rounded up, so that it never fires before its moment.
        signal = Timers.signal if at - tx.now < timedelta(seconds=2) else None
        tx.command("ZADD", KEY, to_millis(at) + 1, f"{name}:{subject}", signal=signal)


class Timers(WorkerLoop):
    signal = "timers"

    def __init__(self, store: Store, timers: Iterable[Timer]) -> None:
        super().__init__(store)
        self._timers = {timer.name: timer for timer in timers}

    async def claim(self, room: int) -> datetime | None:
        if not room:
            return None
        now = self.store.time.now()
        due, soonest = await self.store.pipeline.run(
            _CLAIM, KEY, to_millis(now), to_millis(now + _LEASE), room
        )
        for member in map(bytes.decode, due):
            self.spawn(member, self._fire(member))
        return from_millis(soonest) if soonest else None

    async def _fire(self, member: str) -> None:
        name, _, subject = member.partition(":")
        await self._timers[name].fire(self.store, subject)
