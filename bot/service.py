"""The bot as an operating-system process: its log, its signals and its Redis."""

import asyncio
import logging
import re
import signal
from collections.abc import Coroutine
from contextlib import nullcontext, suppress
from typing import Any

from bot.own_redis import own_redis
from bot.settings import Settings
from bot.store import check_redis, connect

_TOKEN = re.compile(r"(?<=/bot)[0-9]+(:|%3A)[^/\s]+", re.IGNORECASE)


class _Redacting(logging.Formatter):
    """A library's exception may quote a Bot API address, which holds the token."""

    def format(self, record: logging.LogRecord) -> str:
        return _TOKEN.sub("<token>", super().format(record))


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("bot").setLevel(logging.INFO)


def run_until_signal(main: Coroutine[Any, Any, None]) -> None:
    async def stoppable() -> None:
        task = asyncio.ensure_future(main)
        for stop in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(stop, task.cancel)
        with suppress(asyncio.CancelledError):
            await task

    asyncio.run(stoppable())


def run_bot(settings: Settings) -> None:
    settings.require_token()
    given = settings.redis_url
    with nullcontext(given.get_secret_value()) if given else own_redis(settings.data_dir) as url:
        run_until_signal(_serve(settings, url))


async def _serve(settings: Settings, redis_url: str) -> None:
    async with connect(redis_url) as redis:
        await check_redis(redis)
        # Importing aiogram takes seconds, which a mistake in the settings should not wait for.
        from bot.app import App

        await App(settings, redis).run()
