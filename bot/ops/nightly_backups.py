"""The backup that the bot takes by itself each night, on whichever worker claims it."""

import logging
from datetime import UTC, datetime, time, timedelta
from functools import partial
from typing import Any

from redis.asyncio import ConnectionPool

from bot.child_process import Pool, call_in_child
from bot.club.club_record import LastBackup
from bot.club.notices import BackupFailed
from bot.club.organisers import tell_organisers
from bot.ops.backup_folder import add_backup
from bot.storage import Job, Task, Transaction
from bot.users.quiet_hours import home_zone

log = logging.getLogger(__name__)

_JOB = "nightly"
_HOUR = time(4)
_LONGEST_SECONDS = 1800


async def plan_first(tx: Transaction) -> None:
    """Set the first backup for the coming night. One that a stopped bot has missed stays due."""
    Job.BACKUP.post(tx, _JOB, await _next_night(tx), "LT")


async def plan_backup(tx: Transaction, _: str) -> Task | None:
    if not tx.settings.backups:
        return None
    now, settings, pool = tx.now, tx.settings, tx.store.redis.connection_pool
    given = pool.connection_kwargs.items()
    options: Any = {name: value for name, value in given if isinstance(value, str | int | None)}
    connect = partial(ConnectionPool, pool.connection_class, **options)
    stem = f"nardy-{now.astimezone(await home_zone(tx)).date()}"

    async def run(_: Pool) -> str:
        values = connect, settings.backup_folder.absolute(), stem, now, settings.backups
        problem, others = await call_in_child(add_backup, *values, seconds=_LONGEST_SECONDS)
        if others:
            log.warning("These backups of other data stay until you delete them: %s", others)
        return str(problem)

    async def done(tx: Transaction, problem: str | None) -> None:
        problem = "it was cut short at every try" if problem is None else problem
        last = await tx.load_or_new(LastBackup, "club")
        last.failed, last.made_at = bool(problem), last.made_at if problem else now
        tx.save(last)
        Job.BACKUP.post(tx, _JOB, await _next_night(tx))
        if problem:
            log.warning("The nightly backup failed: %s", problem)
            await tell_organisers(tx, BackupFailed(problem))

    return Task(run, done)


async def _next_night(tx: Transaction) -> datetime:
    zone = await home_zone(tx)
    day = (tx.now.astimezone(zone) - timedelta(hours=_HOUR.hour)).date() + timedelta(days=1)
    return datetime.combine(day, _HOUR, zone).astimezone(UTC)
