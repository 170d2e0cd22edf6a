"""`nardy organiser`: links that make their opener an organiser, in Telegram or on the site."""

from functools import partial

from bot.club import organisers
from bot.errors import StartupError
from bot.ops.local_redis import redis_of
from bot.ops.redis_checks import open_store
from bot.settings import Settings
from bot.telegram.client import make_bot, own_username
from bot.timekeeping import Time


async def print_link(settings: Settings) -> None:
    with redis_of(settings, borrow=True) as url:
        try:
            link = await make_link(settings, url, Time())
        except StartupError as error:
            if not settings.public_url:
                raise
            print(f"There is no link for Telegram yet: {error}")
        else:
            print(f"Open this link in Telegram. It works once, within 24 hours:\n{link}")
        if settings.public_url:
            link = await make_site_link(settings.public_url, url, Time())
            print(f"This one opens in any browser, with no Telegram, on the same terms:\n{link}")


async def make_link(settings: Settings, redis_url: str, time: Time) -> str:
    async with open_store(redis_url, time) as store:
        store.links.bot_username = (await store.transact(organisers.load_organisers)).bot_username
        if not store.links.bot_username:
            async with make_bot(settings) as bot:
                store.links.bot_username = await own_username(bot)
        return await store.transact(organisers.new_link)


async def make_site_link(origin: str, redis_url: str, time: Time) -> str:
    async with open_store(redis_url, time) as store:
        store.links.origin = origin
        return await store.transact(partial(organisers.new_link, on_site=True))
