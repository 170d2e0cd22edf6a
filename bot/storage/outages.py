"""Outages: the times in which presses could not reach the bot. No clock is charged for them."""

from collections.abc import Collection
from datetime import datetime, timedelta

from bot.storage.inbox_stream import waiting_since
from bot.storage.store import Transaction
from bot.timekeeping import from_millis, to_millis

LONG = timedelta(seconds=30)
"""An outage this long restarts a timed turn. A shorter one only gives back its own length."""

_SINCE = "hearing:since"
"""The end of the last outage."""
_UNTIL = "hearing:until"
_LOST = "hearing:lost"
_SET_BACK = "hearing:set-back"
"""By how much `downtime` exceeds `skipped_time`."""
_MILLISECOND = timedelta(milliseconds=1)
_SILENCE = timedelta(seconds=6)
_SKEW = timedelta(seconds=1)
"""How far the clocks of two workers may differ."""


def note_heard(tx: Transaction, at: datetime) -> None:
    """Note that everything which Telegram had at that moment is in the inbox."""
    tx.command("SET", _UNTIL, to_millis(at))


async def note_outage_over(tx: Transaction, at: datetime) -> timedelta:
    """Record an outage from when updates last came until that moment, and return its length.

    If the system clock has been set back, the length is unknown and counts as long.
    """
    known = await last_working(tx) or at
    if await clock_went_back(tx):
        length = LONG
        note_heard(tx, at - LONG)
        set_back = await _total(tx, _SET_BACK) + LONG + (known - at)
        tx.command("SET", _SET_BACK, set_back // _MILLISECOND)
    else:
        at = max(at, known)
        length = at - known
    tx.command("SET", _SINCE, to_millis(at))
    tx.command("SET", _LOST, (await downtime(tx) + length) // _MILLISECOND)
    return length


async def last_working(tx: Transaction) -> datetime | None:
    """When updates last came through or an outage last ended. None before the first start."""
    await tx.read_ahead(_SINCE, _UNTIL)
    heard = await tx.read(_UNTIL)
    return max(from_millis(heard), await last_outage_end(tx)) if heard else None


async def clock_went_back(tx: Transaction) -> bool:
    return (await last_working(tx) or tx.now) > tx.now + _SKEW


async def downtime(tx: Transaction) -> timedelta:
    """All outages so far, added up."""
    return await _total(tx, _LOST)


async def skipped_time(tx: Transaction) -> timedelta:
    """How far the system clock has moved while the bot was not working.

    Outages and steps forward add to it, and steps back take from it, so it can be negative.
    """
    await tx.read_ahead(_LOST, _SET_BACK)
    return await downtime(tx) - await _total(tx, _SET_BACK)


async def _total(tx: Transaction, key: str) -> timedelta:
    return int(await tx.read(key) or 0) * _MILLISECOND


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
    if not moment <= await last_heard(tx) <= tx.now + _SKEW:
        return False
    return not await waiting_since(tx, moment, senders)
