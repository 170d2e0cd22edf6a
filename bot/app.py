"""The running bot: the features, wired to the store and to Telegram."""

import asyncio
import logging
from functools import cache

from aiogram import Dispatcher
from aiohttp import ClientSession
from redis.asyncio import Redis

import rendering
from bot.home import handlers as home
from bot.home.profile import register_profile
from bot.play import cards, deliveries, invites, referee
from bot.play import handlers as play
from bot.play.presses import is_move
from bot.pump import Pump
from bot.reception import Reception
from bot.settings import Settings
from bot.startup import StartupError
from bot.store import Store, check_redis
from bot.store import connect as connect
from bot.telegram.client import make_bot, own_username
from bot.telegram.inbox import Inbox
from bot.telegram.letters import Letter, Removal
from bot.telegram.outbox import Outbox
from bot.telegram.pacing import Pace, Pacing
from bot.telegram.parcels import Parcel
from bot.telegram.poller import Poller
from bot.timekeeping import Time
from bot.timers import Timers

log = logging.getLogger(__name__)

PARCELS: list[type[Parcel]] = [
    Letter,
    Removal,
    cards.CardParcel,
    deliveries.BoardParcel,
    deliveries.NoticeParcel,
    deliveries.ResultParcel,
]
TIMERS = [invites.EXPIRY, referee.DEADLINE, deliveries.REDRAW]


@cache
def _dispatcher() -> Dispatcher:
    """It holds no state, and a router can belong to only one."""
    dispatcher = Dispatcher(disable_fsm=True)
    dispatcher.include_routers(play.router, home.router)
    return dispatcher


class App:
    def __init__(self, settings: Settings, redis: Redis, time: Time | None = None) -> None:
        self.settings = settings
        self.store = Store(redis, time or Time())
        self.pumps: list[Pump] = []
        self.started = asyncio.Event()

    async def run(self) -> None:
        """Serve until cancelled. Cancelling at any moment loses nothing, as a crash would not."""
        settings, store = self.settings, self.store
        await check_redis(store.redis)
        async with make_bot(settings) as bot, ClientSession() as session:
            username = await own_username(bot)
            await asyncio.to_thread(rendering.warm_up)
            reception = Reception(bot, _dispatcher(), settings, username, is_move)
            rates = (settings.private_rate, settings.group_rate, settings.global_rate)
            self.pumps = [
                Inbox(store, bot, reception.handle),
                Outbox(store, bot, Pacing(*map(Pace, rates)), PARCELS),
                Timers(store, TIMERS),
            ]
            poller = Poller(store, bot, referee.recheck_tables)
            try:
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(poller.run(session))
                    for pump in self.pumps:
                        tasks.create_task(pump.run())
                    await register_profile(bot)
                    self.started.set()
                    await poller.uncontested.wait()
                    log.info("@%s is running.", username)
            except* StartupError as errors:
                raise errors.exceptions[0] from None
