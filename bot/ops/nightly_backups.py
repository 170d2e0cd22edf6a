"""The backup that the bot takes by itself each night, on whichever worker claims it."""

import asyncio
import logging
from collections.abc import Callable
from datetime import UTC, datetime, time, timedelta
from functools import partial
from pathlib import Path
from typing import Any

from redis import RedisError
from redis.asyncio import ConnectionPool, Redis

from bot.child_process import Pool, call_in_child
from bot.club.club_record import LastBackup
from bot.club.notices import BackupFailed
from bot.club.organisers import tell_organisers
from bot.errors import StartupError
from bot.ops.backups import REPLACED, back_up, names, read_heading
from bot.ops.lineage import keep_lineage
from bot.ops.private_files import make_folder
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
        problem, others = await call_in_child(_write, *values, seconds=_LONGEST_SECONDS)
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


def _write(
    connect: Callable[[], ConnectionPool], folder: Path, stem: str, now: datetime, kept: int
) -> tuple[str, list[str]]:
    """Make the backup. Returns what went wrong, and the names of the backups of other data."""

    async def write() -> str:
        async with Redis.from_pool(connect()) as redis:
            lineage = await keep_lineage(redis)
            await back_up(redis, next(p for p in names(folder, stem) if _is_free(p, lineage)), now)
            return lineage

    try:
        make_folder(folder)
        return "", _drop_old(folder, asyncio.run(write()), kept)
    except (StartupError, OSError, RedisError) as error:
        return type(error).__name__ if isinstance(error, RedisError) else str(error), []


def _drop_old(folder: Path, lineage: str, kept: int) -> list[str]:
    """Keep the last few of this lineage, and every nightly backup of any other, which it names.

    The copy that a restore has saved goes with the first backup that was made after it.
    """
    nightly = {path: read_heading(path) for path in folder.glob("nardy-????-??-??.*gz")}
    own = sorted((h.made_at, path) for path, h in nightly.items() if h and h.lineage == lineage)
    for made_at, path in own[:-kept]:
        for copy in folder.glob(f"{REPLACED}*"):
            if (heading := read_heading(copy)) and heading.made_at <= made_at:
                copy.unlink()
        path.unlink()
    return sorted(path.name for path in nightly.keys() - {path for _, path in own})


def _is_free(path: Path, lineage: str) -> bool:
    heading = read_heading(path)
    return heading.lineage == lineage if heading else not path.exists()


async def _next_night(tx: Transaction) -> datetime:
    zone = await home_zone(tx)
    day = (tx.now.astimezone(zone) - timedelta(hours=_HOUR.hour)).date() + timedelta(days=1)
    return datetime.combine(day, _HOUR, zone).astimezone(UTC)
