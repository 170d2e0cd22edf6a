"""The operator's commands that work on a bot's Redis from outside it."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

from redis import RedisError

from bot.errors import StartupError
from bot.ops import backups
from bot.ops.local_redis import redis_of
from bot.ops.redis_checks import open_store
from bot.settings import Settings
from bot.slim_aiogram import import_aiogram
from bot.storage import Store
from bot.timekeeping import Time

T = TypeVar("T")


def back_up(settings: Settings, path: Path) -> None:
    if not (settings.redis_url or (settings.data_dir / "redis").is_dir()):
        raise StartupError(
            f"There is no data in {settings.data_dir.absolute()}: check NARDY_DATA_DIR."
        )
    count = _with_store(
        settings, lambda store: backups.back_up(store.redis, path, store.time.now())
    )
    print(f"Saved {count} keys to {path}.")


def restore(settings: Settings, path: Path, *, replace: bool) -> None:
    import_aiogram()
    from bot import erasure, wiring

    async def work(store: Store) -> None:
        wiring.wire(store, settings)
        now, folder = store.time.now(), settings.backup_folder.absolute()
        done = await backups.restore(store.redis, path, now, replace=replace, folder=folder)
        if done.replaced:
            print(f"The data that was here is saved as {done.replaced}.")
        for player_id in done.erased:
            await erasure.AGAIN.fire(store, str(player_id))
        if done.erased:
            print(f"People erased since the backup, who stay erased: {len(done.erased)}.")
        if done.reseeded:
            print(f"Unfinished matches, whose players are told of fresh dice: {done.reseeded}.")
        print(f"Restored {done.keys} keys. Now start the bot.")

    _with_store(settings, work)


def _with_store(settings: Settings, work: Callable[[Store], Awaitable[T]]) -> T:
    async def run(url: str) -> T:
        async with open_store(url, Time()) as store:
            try:
                return await work(store)
            except RedisError as error:
                raise StartupError(f"Redis failed on the way ({type(error).__name__}).") from None

    with redis_of(settings, borrow=True) as url:
        return asyncio.run(run(url))
