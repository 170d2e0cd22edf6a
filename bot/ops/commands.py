"""The operator's commands that work on a bot's Redis from outside it."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from redis import RedisError
from redis.asyncio import Redis

from bot.errors import StartupError
from bot.ops import backups
from bot.ops.local_redis import redis_of
from bot.ops.redis_checks import check_redis
from bot.settings import Settings
from bot.timekeeping import Time


def back_up(settings: Settings, path: Path) -> None:
    if not (settings.redis_url or (settings.data_dir / "redis").is_dir()):
        raise StartupError(
            f"There is no data in {settings.data_dir.absolute()}: check NARDY_DATA_DIR."
        )
    count = _with_redis(settings, lambda redis: backups.back_up(redis, path, Time().now()))
    print(f"Saved {count} keys to {path}.")


def restore(settings: Settings, path: Path, *, replace: bool) -> None:
    work = partial(backups.restore, path=path, now=Time().now(), replace=replace)
    print(f"Restored {_with_redis(settings, work)} keys. Now start the bot.")


def _with_redis(settings: Settings, work: Callable[[Redis], Awaitable[int]]) -> int:
    async def run(url: str) -> int:
        # No time-out: a large snapshot or restore is one long command.
        async with Redis.from_url(url, socket_timeout=None, socket_connect_timeout=3) as redis:
            await check_redis(redis)
            try:
                return await work(redis)
            except RedisError as error:
                raise StartupError(f"Redis failed on the way ({type(error).__name__}).") from None

    with redis_of(settings, borrow=True) as url:
        return asyncio.run(run(url))
