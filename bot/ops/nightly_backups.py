"""The backup that the bot takes by itself each night, on whichever worker claims it."""

import asyncio
import logging
from datetime import UTC, datetime, time, timedelta
from pathlib import Path

from redis import RedisError
from redis.asyncio import ConnectionPool, Redis

from bot.chat.navigation import Go, Page
from bot.club.organiser.week import LastBackup
from bot.club.organisers import tell_organisers
from bot.errors import StartupError
from bot.locales import Translator
from bot.ops.backups import back_up
from bot.storage.job_queues import JobLoop
from bot.storage.store import Store, Transaction
from bot.telegram.screens import Screen, button, keyboard
from bot.text import lines, plain
from bot.timekeeping import to_millis
from bot.users.quiet_hours import home_zone

log = logging.getLogger(__name__)

_QUEUE, _JOB = "jobs:backup", "nightly"
_HOUR = time(4)


class NightlyBackups(JobLoop):
    signal = _QUEUE
    capacity = 1

    def __init__(self, store: Store, folder: Path, kept: int) -> None:
        super().__init__(store)
        self._folder, self._kept = folder, kept

    def rooms(self, room: int) -> dict[str, int]:
        return {_QUEUE: room}

    async def run_job(self, queue: str, subject: str) -> None:
        now, problem = self.store.time.now(), ""
        day = now.astimezone(await self.store.transact(home_zone)).date()
        try:
            # In a thread, since packing a large club would hold up every clock.
            await asyncio.to_thread(self._write, self._folder / f"nardy-{day}.jsonl.gz", now)
        except (StartupError, OSError, RedisError) as error:
            problem = type(error).__name__ if isinstance(error, RedisError) else str(error)
            log.warning("The nightly backup failed: %s", problem)

        def warning(tr: Translator) -> Screen:
            text = tr(
                "⚠️ The nightly backup failed. Check that the server's disk is not full. I will try "
                "again next night."
            )
            week = button(tr("‹ Week"), Go(page=Page.WEEK))
            return Screen(lines(text, f"<code>{plain(problem)}</code>"), keyboard([week]))

        async def finish(tx: Transaction) -> None:
            last = await tx.load_or_new(LastBackup, "club")
            last.failed, last.made_at = bool(problem), last.made_at if problem else now
            tx.save(last)
            tx.command("ZADD", _QUEUE, to_millis(await _next_night(tx)), _JOB)
            if problem:
                await tell_organisers(tx, warning)

        await self.store.transact(finish)

    def _write(self, path: Path, now: datetime) -> None:
        pool = self.store.redis.connection_pool

        async def write() -> None:
            own = ConnectionPool(connection_class=pool.connection_class, **pool.connection_kwargs)
            async with Redis.from_pool(own) as redis:
                await back_up(redis, path, now)

        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        asyncio.run(write())
        for old in sorted(self._folder.glob("nardy-????-??-??.jsonl.gz"))[: -self._kept]:
            old.unlink()


async def plan_first(tx: Transaction) -> None:
    """Set the first backup for the coming night. One that a stopped bot has missed stays due."""
    tx.command("ZADD", _QUEUE, "LT", to_millis(await _next_night(tx)), _JOB)


async def _next_night(tx: Transaction) -> datetime:
    zone = await home_zone(tx)
    day = (tx.now.astimezone(zone) - timedelta(hours=_HOUR.hour)).date() + timedelta(days=1)
    return datetime.combine(day, _HOUR, zone).astimezone(UTC)
