"""The bot as an operating-system process: its signals and its Redis."""

import asyncio
import gc
import resource
import signal
from collections.abc import Callable, Coroutine
from contextlib import suppress
from itertools import count
from typing import Any

import uvloop

from bot.ops.local_redis import redis_of
from bot.ops.logs import start_logging
from bot.ops.redis_checks import check_redis, check_version
from bot.settings import Settings
from bot.slim_aiogram import import_aiogram
from bot.storage.store import connect

_LAST_SECOND = 8
"""How many seconds after a signal the bot is cancelled. Docker kills it at 10."""
_COLLECT_SECONDS = 0.2
_FULL_COLLECTION_EVERY = 900
"""Three minutes. In a full hall a full collection takes about 0.2 s."""


def run_until_signal(main: Callable[[asyncio.Event], Coroutine[Any, Any, None]]) -> None:
    """Run `main` with an event that a signal sets, to ask it to finish. A second one cancels it."""

    async def stoppable() -> None:
        stopping, loop = asyncio.Event(), asyncio.get_running_loop()
        task = asyncio.ensure_future(main(stopping))

        def stop() -> None:
            loop.call_later(0 if stopping.is_set() else _LAST_SECOND, task.cancel)
            stopping.set()

        for each in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(each, stop)
        with suppress(asyncio.CancelledError):
            await task

    uvloop.run(stoppable())


def run_bot(settings: Settings) -> None:
    start_logging(settings.log_format)
    settings.require_token()
    if settings.webhook_url:
        settings.require_secret()
    # Each open page takes a file descriptor, and the usual allowance is 1,024.
    with suppress(ValueError, OSError):
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with redis_of(settings) as url:
        run_until_signal(lambda stopping: _serve(settings, url, stopping))


async def _serve(settings: Settings, redis_url: str, stopping: asyncio.Event) -> None:
    async with connect(redis_url) as redis:
        await check_redis(redis)
        await check_version(redis)
        # What is imported stays for good, and need not be walked by any collection.
        gc.set_threshold(0)
        import_aiogram()
        from bot.app import App

        gc.freeze()
        gc.set_threshold(10_000, 10, 2 * _FULL_COLLECTION_EVERY)
        app = App(settings, redis)
        app.stopping = stopping
        collecting = asyncio.create_task(_collect_garbage())
        try:
            await app.run()
        finally:
            collecting.cancel()


async def _collect_garbage() -> None:
    """Collect garbage often, which keeps each pause short. Left to itself the collector waits for a
    net growth in objects, and must then walk all that every match has made since."""
    for number in count(1):
        await asyncio.sleep(_COLLECT_SECONDS)
        gc.collect(1 if number % _FULL_COLLECTION_EVERY else 2)
