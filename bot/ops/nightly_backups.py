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
from bot.ops.backups import REPLACED, back_up, names, read_heading
from bot.ops.lineage import keep_lineage
from bot.ops.private_files import make_folder
from bot.storage.job_queues import JobLoop
from bot.storage.store import Store, Transaction
from bot.telegram.screens import Screen, button, keyboard
from bot.text import lines, plain
from bot.timekeeping import to_millis
from bot.users.quiet_hours import home_zone

log = logging.getLogger(__name__)

QUEUE = "jobs:backup"

_JOB = "nightly"
_HOUR = time(4)


class NightlyBackups(JobLoop):
    signal = QUEUE
    capacity = 1

    def __init__(self, store: Store, folder: Path, kept: int) -> None:
        super().__init__(store)
        self._folder, self._kept = folder, kept

    async def run_job(self, queue: str, subject: str) -> None:
        now, problem = self.store.time.now(), ""
        day = now.astimezone(await self.store.transact(home_zone)).date()
        try:
            # In a thread, since packing a large club would hold up every clock.
            await asyncio.to_thread(self._write, f"nardy-{day}", now)
        except (StartupError, OSError, RedisError) as error:
            problem = type(error).__name__ if isinstance(error, RedisError) else str(error)
            log.warning("The nightly backup failed: %s", problem)
        await self._finish(now, problem)

    async def give_up(self, queue: str, subject: str) -> None:
        await self._finish(self.store.time.now(), "it was cut short at every try")

    async def _finish(self, now: datetime, problem: str) -> None:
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
            tx.command("ZADD", QUEUE, to_millis(await _next_night(tx)), _JOB)
            if problem:
                await tell_organisers(tx, warning)

        await self.store.transact(finish)

    def _write(self, stem: str, now: datetime) -> None:
        pool = self.store.redis.connection_pool

        async def write() -> str:
            own = ConnectionPool(connection_class=pool.connection_class, **pool.connection_kwargs)
            async with Redis.from_pool(own) as redis:
                lineage = await keep_lineage(redis)
                free = (each for each in names(self._folder, stem) if _is_free(each, lineage))
                await back_up(redis, next(free), now)
                return lineage

        make_folder(self._folder)
        self._drop_old(asyncio.run(write()))

    def _drop_old(self, lineage: str) -> None:
        """Keep the last few of this lineage, and every nightly backup of any other.

        The copy that a restore has saved goes with the first backup that was made after it.
        """
        nightly = {path: read_heading(path) for path in self._folder.glob("nardy-????-??-??.*gz")}
        own = sorted((h.made_at, path) for path, h in nightly.items() if h and h.lineage == lineage)
        if others := sorted(path.name for path in nightly.keys() - {path for _, path in own}):
            log.warning("These backups of other data stay until you delete them: %s", others)
        for made_at, path in own[: -self._kept]:
            for copy in self._folder.glob(f"{REPLACED}*"):
                if (heading := read_heading(copy)) and heading.made_at <= made_at:
                    copy.unlink()
            path.unlink()


def _is_free(path: Path, lineage: str) -> bool:
    heading = read_heading(path)
    return heading.lineage == lineage if heading else not path.exists()


async def plan_first(tx: Transaction) -> None:
    """Set the first backup for the coming night. One that a stopped bot has missed stays due."""
    tx.command("ZADD", QUEUE, "LT", to_millis(await _next_night(tx)), _JOB)


async def _next_night(tx: Transaction) -> datetime:
    zone = await home_zone(tx)
    day = (tx.now.astimezone(zone) - timedelta(hours=_HOUR.hour)).date() + timedelta(days=1)
    return datetime.combine(day, _HOUR, zone).astimezone(UTC)
