"""`nardy demo`: the real bot behind the emulator, with a page in place of Telegram."""

import asyncio
import math
import os
import secrets
import shutil
import socket
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext

from fakeredis import FakeAsyncRedis
from pydantic import SecretStr

from bot import demo_robots
from bot.errors import StartupError
from bot.locales import Language
from bot.ops.local_redis import own_redis
from bot.ops.logs import start_logging
from bot.ops.redis_checks import check_version
from bot.process import run_until_signal
from bot.settings import Settings
from bot.slim_aiogram import import_aiogram
from bot.storage.store import connect
from bot.users import Player
from emulator import Emulator, User
from emulator.page import add_page

_REMEMBERED_CALLS = 200
_ID_EPOCH = 1_750_000_000


def run_demo(settings: Settings, port: int) -> None:
    """The token, Redis, proxy and Bot API address of the settings are never used."""
    start_logging("text")
    settings = settings.model_copy(update={"data_dir": settings.data_dir / "demo"})
    with own_redis(settings.data_dir) if shutil.which("redis-server") else nullcontext() as url:
        run_until_signal(lambda stopping: _serve(settings, url, port, stopping))


async def _serve(
    settings: Settings, redis_url: str | None, port: int, stopping: asyncio.Event
) -> None:
    async with serving(settings, redis_url, port) as url:
        if redis_url:
            print(f"The demo keeps its data in {settings.data_dir}, apart from the real bot's.")
        else:
            print("There is no redis-server, so the demo runs in memory: nothing will be kept.")
        print(f"Open {url} and press Start. Ctrl-C stops the demo.", flush=True)
        await stopping.wait()


@asynccontextmanager
async def serving(settings: Settings, redis_url: str | None, port: int) -> AsyncIterator[str]:
    """Yields the page's address once the bot is up. With no Redis, all is held in memory."""
    telegram = Emulator(
        token=f"123456:{secrets.token_urlsafe()}",
        private_rate=settings.private_rate,
        group_rate=settings.group_rate,
        log_size=_REMEMBERED_CALLS,
        # Chats start empty, and a message id that the bot has stored must not come round again.
        first_message_id=int(time.time()) - _ID_EPOCH,
    )
    with socket.create_server(("127.0.0.1", 0)) as free:
        page_port = free.getsockname()[1]
    add_page(telegram, kept=redis_url is not None, site=f"http://127.0.0.1:{page_port}/app/")
    people, robots = telegram.users[:2], demo_robots.add_robots(telegram)
    try:
        await telegram.start(port)
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise StartupError(f"Cannot serve on port {port} ({cause}): try --port.") from None
    try:
        import_aiogram()
        from bot.app import App
        from bot.club.sample import DEMO_CLUB, add_sample, sample_logo, set_logo
        from bot.tournaments.sample import add_samples

        emulated = {
            "bot_token": SecretStr(telegram.token),
            "telegram_api_url": telegram.url,
            "proxy": None,
            "api_files": None,
            "redis_url": None,
            "webhook_url": None,
            "listen": f"127.0.0.1:{page_port}",
            "public_url": f"http://127.0.0.1:{page_port}",
            "admins": frozenset({telegram.users[0].id}),
            "club": settings.club or DEMO_CLUB,
            "backups": 0,
        }
        redis = connect(redis_url) if redis_url else FakeAsyncRedis()
        await check_version(redis)
        app = App(settings.model_copy(update=emulated), redis)
        if not redis_url:  # fakeredis's Lua has no SHA-1
            app.store.longest_quoted = math.inf
        async with redis, asyncio.TaskGroup() as tasks:
            running = tasks.create_task(app.run())
            await app.started.wait()
            await app.store.transact(lambda tx: add_sample(tx, app.club))
            # The emulator has none of an earlier run's photos.
            logo = telegram.add_photo(sample_logo())
            await app.store.transact(lambda tx: set_logo(tx, logo))
            players = _as_players(people), _as_players(robots)
            await app.store.transact(lambda tx: add_samples(tx, *players))
            playing = tasks.create_task(demo_robots.play(robots))
            yield telegram.url
            playing.cancel()
            running.cancel()
    finally:
        await telegram.stop()


def _as_players(users: list[User]) -> list[Player]:
    languages = {user: Language.of_client(user.language_code) for user in users}
    return [
        Player(id=user.id, name=user.first_name, client_language=language, reachable=True)
        for user, language in languages.items()
    ]
