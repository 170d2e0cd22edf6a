"""`nardy organiser`: a link that makes whoever opens it an organiser."""

import asyncio

from bot.chat.visit import deep_link
from bot.club import organisers
from bot.errors import StartupError
from bot.ops.local_redis import redis_of
from bot.ops.redis_checks import check_redis
from bot.settings import Settings
from bot.storage.store import Store, Transaction, connect
from bot.telegram.client import NoRoute, make_bot, own_username
from bot.timekeeping import Time


def print_link(settings: Settings) -> None:
    with redis_of(settings, borrow=True) as url:
        link = asyncio.run(make_link(settings, url, Time()))
    print(f"Open this link in Telegram. It works once, within 24 hours:\n{link}")


async def make_link(settings: Settings, redis_url: str, time: Time) -> str:
    async def new_link(tx: Transaction) -> str:
        return organisers.new_link(tx)

    async with connect(redis_url) as redis:
        await check_redis(redis)
        store = Store(redis, time)
        try:
            known = (await store.transact(organisers.load_organisers)).bot_username
            return deep_link(known or await _ask_username(settings), await store.transact(new_link))
        finally:
            await store.pipeline.close()


async def _ask_username(settings: Settings) -> str:
    async with make_bot(settings) as bot:
        try:
            return await own_username(bot)
        except NoRoute as error:
            raise StartupError(str(error)) from None
