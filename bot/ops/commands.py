"""The operator's commands that work on a bot's Redis from outside it."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

from redis import RedisError
from redis.asyncio import Redis

from bot.ops import backups
from bot.own_redis import redis_of
from bot.settings import Settings
from bot.startup import StartupError
from bot.store import check_redis


def back_up(settings: Settings, path: Path) -> None:
    if not (settings.redis_url or (settings.data_dir / "redis").is_dir()):
        raise StartupError(
            f"There is no data in {settings.data_dir.absolute()}: check NARDY_DATA_DIR."
        )
    print(
        f"Saved {_with_redis(settings, lambda redis: backups.back_up(redis, path))} keys to {path}."
    )


def restore(settings: Settings, path: Path, *, replace: bool) -> None:
    count = _with_redis(settings, lambda redis: backups.restore(redis, path, replace=replace))
    print(f"Restored {count} keys. Start the bot, and every running turn gets its time back.")


def check_ready(settings: Settings) -> None:
    """For Docker's health check, since the image has no curl."""
    if settings.address is None:
        raise StartupError("The bot has no HTTP routes: set NARDY_LISTEN.")
    host, port = settings.address
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    try:
        url = f"http://{f'[{host}]' if ':' in host else host}:{port}/ready"
        with build_opener(ProxyHandler({})).open(url, timeout=4) as answer:
            print(answer.read().decode())
    except HTTPError as error:
        raise StartupError(f"Not ready: {error.read().decode()}.") from None
    except OSError:
        raise StartupError(f"Nothing answers on port {port}.") from None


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
