"""`nardy organiser`: a link that makes whoever opens it an organiser."""

from bot.club import organisers
from bot.ops.local_redis import redis_of
from bot.ops.redis_checks import open_store
from bot.settings import Settings
from bot.telegram.client import make_bot, own_username
from bot.timekeeping import Time


async def print_link(settings: Settings) -> None:
    with redis_of(settings, borrow=True) as url:
        link = await make_link(settings, url, Time())
    print(f"Open this link in Telegram. It works once, within 24 hours:\n{link}")


async def make_link(settings: Settings, redis_url: str, time: Time) -> str:
    async with open_store(redis_url, time) as store:
        store.links.bot_username = (await store.transact(organisers.load_organisers)).bot_username
        if not store.links.bot_username:
            async with make_bot(settings) as bot:
                store.links.bot_username = await own_username(bot)
        return await store.transact(organisers.new_link)
