"""Recovery after the system clock has been set back, which leaves waiting work in the future."""

import logging
from collections.abc import Iterable
from datetime import timedelta

from bot.club.notify.scheduler import mail_again
from bot.storage import outages
from bot.storage.store import Transaction
from bot.timekeeping import to_millis

log = logging.getLogger(__name__)

_IMMINENT = timedelta(minutes=1)
"""Work that was due within this time by the old clock is a lease, a retry or a pause."""


async def bring_work_forward(tx: Transaction, queues: Iterable[str]) -> None:
    """If the clock has been set back, make due now what was about to be, and forget the pacing.

    `queues` are sorted sets of work by its due time. What is due much later stays as it is.
    Due reminders are mailed again, to those who have not had them.
    """
    if not (await outages.clock_went_back(tx) and (before := await outages.last_working(tx))):
        return
    log.warning("The system clock has been set back by about %s.", before - tx.now)
    now, horizon = to_millis(tx.now), to_millis(before + _IMMINENT)
    for queue in queues:
        for member in await tx.fetch("ZRANGEBYSCORE", queue, now, horizon):
            tx.command("ZADD", queue, "XX", now, member.decode())
    for key in await tx.fetch("KEYS", "pace:*"):
        tx.command("DEL", key.decode())
    await mail_again(tx)
