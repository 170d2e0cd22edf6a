"""The folder of nightly backups: adding one, and dropping the oldest. It runs in a child."""

import asyncio
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from redis import RedisError
from redis.asyncio import ConnectionPool, Redis

from bot.errors import StartupError
from bot.ops.backups import REPLACED, back_up, names, read_heading
from bot.ops.lineage import keep_lineage
from bot.ops.private_files import make_folder


def add_backup(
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
