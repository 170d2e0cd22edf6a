"""The stretch of time over which no press can have been missed. Clocks are judged by it."""

from datetime import datetime, timedelta

from bot.storage.inbox_stream import oldest_waiting
from bot.storage.store import Transaction
from bot.timekeeping import from_millis, to_millis

_SINCE = "hearing:since"
_UNTIL = "hearing:until"
_LOST = "hearing:lost"


def note_heard(tx: Transaction, at: datetime) -> None:
    """Everything that Telegram had at that moment is in the inbox."""
    tx.command("SET", _UNTIL, to_millis(at))


async def note_outage_over(tx: Transaction, at: datetime) -> None:
    tx.command("SET", _SINCE, to_millis(at))
    if last_heard := await tx.read(_UNTIL):
        tx.command("INCRBY", _LOST, max(to_millis(at) - int(last_heard), 0))


async def downtime(tx: Transaction) -> timedelta:
    """All outages so far, added up."""
    return timedelta(milliseconds=int(await tx.read(_LOST) or 0))


async def outage_since(tx: Transaction, moment: datetime) -> bool:
    """Whether an outage has ended after that moment."""
    return int(await tx.read(_SINCE) or 0) > to_millis(moment)


async def last_heard(tx: Transaction) -> datetime:
    return from_millis(await tx.fetch("GET", _UNTIL) or 0)


async def caught_up(tx: Transaction, moment: datetime) -> bool:
    """Whether every press made up to that moment has been handled."""
    # In this order: an update reaches the inbox no later than the mark that covers it.
    if await last_heard(tx) < moment:
        return False
    waiting = await oldest_waiting(tx)
    return waiting is None or waiting > moment
