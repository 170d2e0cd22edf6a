"""Outages: the times in which presses could not reach the bot. No clock is charged for them."""

from collections.abc import Collection
from datetime import datetime, timedelta

from pydantic import BaseModel

from bot.storage import clock_steps
from bot.storage.inbox_stream import waiting_since
from bot.storage.store import Transaction
from bot.timekeeping import Stopwatch, from_millis, to_millis

LONG = timedelta(seconds=30)
"""An outage this long restarts a timed turn. A shorter one only gives back its own length."""

_SINCE = "hearing:since"
"""The end of the last outage."""
_UNTIL = "hearing:until"
"""Up to this moment, every update is in the inbox."""
_LOST = "hearing:lost"
_MILLISECOND = timedelta(milliseconds=1)
_SILENCE = timedelta(seconds=6)


def note_heard(tx: Transaction, at: datetime) -> None:
    """Note that everything which Telegram had at that moment is in the inbox."""
    tx.command("SET", _UNTIL, to_millis(at))


async def note_outage_over(tx: Transaction, at: datetime) -> timedelta:
    """Record an outage from when updates last came until that moment, and return its length."""
    began = await last_working(tx) or at
    if await clock_steps.mend(tx, began, instead=at - LONG):
        note_heard(tx, began := at - LONG)
    at = max(at, began)
    tx.command("SET", _SINCE, to_millis(at))
    tx.command("SET", _LOST, (await downtime(tx) + (at - began)) // _MILLISECOND)
    return at - began


async def last_working(tx: Transaction) -> datetime | None:
    """When updates last came through or an outage last ended. None before the first start."""
    await tx.read_ahead(_SINCE, _UNTIL)
    heard = await tx.read(_UNTIL)
    return max(from_millis(heard), await last_outage_end(tx)) if heard else None


async def downtime(tx: Transaction) -> timedelta:
    """All outages so far, added up."""
    return int(await tx.read(_LOST) or 0) * _MILLISECOND


async def start_of_wait(tx: Transaction) -> datetime:
    """The moment from which to count a wait that begins now.

    After a step back that is not mended yet, that is by the old clock, since the step will be taken
    off the wait or be put right unnoticed.
    """
    store, checked = tx.store, tx.store.clock_checked
    if checked and checked.elapsed() < clock_steps.SKEW and not checked.interrupted():
        return tx.now
    checking, heard = Stopwatch(store.time), await last_heard(tx)
    store.clock_checked = checking if heard <= store.time.now() else None
    return max(tx.now, heard)


async def last_outage_end(tx: Transaction) -> datetime:
    return from_millis(await tx.read(_SINCE) or 0)


async def outage_since(tx: Transaction, moment: datetime) -> bool:
    """Whether an outage has ended after that moment."""
    return to_millis(await last_outage_end(tx)) > to_millis(moment)


async def last_heard(tx: Transaction) -> datetime:
    return from_millis(await tx.fetch("GET", _UNTIL) or 0)


async def is_under_way(tx: Transaction) -> bool:
    """Whether updates have stopped coming through, for longer than any poll should take."""
    return tx.now - await last_heard(tx) > _SILENCE


async def caught_up(
    tx: Transaction, moment: datetime, senders: Collection[int] | None = None
) -> bool:
    """Whether every press made up to that moment has been handled: those senders', or anyone's."""
    # In this order: an update reaches the inbox no later than the mark that covers it.
    if not moment <= await last_heard(tx) <= tx.now + clock_steps.SKEW:
        return False
    return not await waiting_since(tx, moment, senders)


class OutageOver:
    """The event that an outage has been recorded."""


class Wait(BaseModel):
    """A stored wait, for which only the time in which the bot was working counts."""

    since: datetime
    downtime: timedelta

    @classmethod
    async def begin(cls, tx: Transaction) -> "Wait":
        return cls(since=await start_of_wait(tx), downtime=await _skipped(tx))

    async def lost(self, tx: Transaction) -> timedelta:
        """By how much its end has moved. Of an outage in which it began, only the rest counts."""
        since_it_began = max(await last_outage_end(tx) - self.since, timedelta(0))
        return min(await _skipped(tx) - self.downtime, since_it_began)


async def _skipped(tx: Transaction) -> timedelta:
    return await downtime(tx) - await clock_steps.set_back(tx)
