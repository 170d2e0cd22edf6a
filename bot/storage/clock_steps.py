"""Steps of the system clock: noticing one, and mending what it leaves wrong.

To the rest of the bot a step is an interruption, and so an outage, for which nobody is charged.
A step forward needs no more. A step back also leaves stored moments in the future.
"""

import logging
from datetime import datetime, timedelta

from bot.storage import timers
from bot.storage.jobs import Job
from bot.storage.store import Transaction
from bot.timekeeping import to_millis

log = logging.getLogger(__name__)

SKEW = timedelta(seconds=1)
"""How far the clocks of two workers may differ."""
_IMMINENT = timedelta(minutes=1)
"""Work that was due within this time by the old clock is a lease, a retry or a pause."""
_QUEUES = (timers.KEY, *Job, "outbox:clock", "outbox:live", "outbox:bulk")
_SET_BACK = "hearing:set-back"
"""The milliseconds of downtime by which the system clock did not move forward."""

LEASE_HOLDER = """
local function holder(lease, term)
  if redis.call('PTTL', lease) > tonumber(term) then redis.call('PEXPIRE', lease, term) end
  return redis.call('GET', lease)
end
"""
"""Lua that reads a lease. One that Redis's own clock has prolonged is cut back to its term."""


class DueWorkMissed:
    """The event that what was due may have been dropped as too late, and is due after all."""


async def mend(tx: Transaction, last_working: datetime, instead: datetime) -> bool:
    """Mend a step back since the bot was last working, and say whether there was one.

    The outage's length is then unknown, and it counts as begun at the moment `instead`. What was
    about to be due becomes due now, and what is due much later stays as it is.
    """
    if last_working <= tx.now + SKEW:
        return False
    log.warning("The system clock has been set back by about %s.", last_working - tx.now)
    total = await set_back(tx) + (last_working - instead)
    tx.command("SET", _SET_BACK, total // timedelta(milliseconds=1))
    now, horizon = to_millis(tx.now), to_millis(last_working + _IMMINENT)
    for queue in _QUEUES:
        for member in await tx.fetch("ZRANGEBYSCORE", queue, now, horizon):
            tx.command("ZADD", queue, "XX", now, member.decode())
    for key in await tx.fetch("KEYS", "pace:*"):
        tx.command("DEL", key.decode())
    await tx.emit(DueWorkMissed())
    return True


async def set_back(tx: Transaction) -> timedelta:
    return timedelta(milliseconds=int(await tx.read(_SET_BACK) or 0))


def correction(tx: Transaction, started: datetime, outage_end: datetime) -> timedelta:
    """How far to move a start that an outage has left in the future. For any other it is zero."""
    return outage_end - started if started > tx.now else timedelta(0)
