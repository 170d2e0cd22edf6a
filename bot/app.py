"""The running bot: the features, wired to the store and to Telegram."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

from aiogram import Bot, Dispatcher
from aiohttp import ClientSession
from redis.asyncio import Redis

import rendering
from bot.club import bulletins, herald, mailings, organiser_handlers, planning, reminders
from bot.club import handlers as club
from bot.club.clubfile import load_club
from bot.computer import handlers as computer
from bot.computer import helps, opponent, questions, review_screens, reviews
from bot.home import handlers as home
from bot.home.profile import register_profile
from bot.learn import daily, puzzles, solving
from bot.learn import handlers as learn
from bot.nights import HomeZone, home_zone
from bot.pictures import Picture
from bot.play import cards, deliveries, invites, referee
from bot.play import handlers as play
from bot.play.presses import is_move
from bot.pump import Pump
from bot.reception import Reception
from bot.record import handlers as record
from bot.settings import Settings
from bot.startup import StartupError
from bot.store import Store, Transaction, check_redis
from bot.store import connect as connect
from bot.telegram.client import make_bot, own_username
from bot.telegram.inbox import Inbox
from bot.telegram.letters import Attachment, Letter, Removal
from bot.telegram.outbox import Outbox
from bot.telegram.pacing import Pace, Pacing
from bot.telegram.parcels import Parcel
from bot.telegram.poller import Poller
from bot.thinking.jobs import Job, Planner, Thinking
from bot.timekeeping import Time
from bot.timers import Timers

log = logging.getLogger(__name__)

PARCELS: list[type[Parcel]] = [
    Letter,
    Attachment,
    Picture,
    Removal,
    cards.CardParcel,
    deliveries.BoardParcel,
    deliveries.NoticeParcel,
    deliveries.ResultParcel,
    review_screens.ReviewCard,
    solving.PuzzleParcel,
    reminders.Reminder,
    bulletins.BulletinCopy,
]
TIMERS = [
    invites.EXPIRY,
    referee.DEADLINE,
    deliveries.REDRAW,
    herald.WATCH,
    mailings.STEP,
    planning.EXTEND,
    daily.MORNING,
]

PLANNERS: dict[Job, Planner] = {
    Job.MOVE: opponent.plan_turn,
    Job.HINT: helps.plan_hint,
    Job.QUESTION: questions.plan_answer,
    Job.PUZZLE: puzzles.plan_puzzle,
    Job.REVIEW: reviews.plan_slice,
}


@cache
def _dispatcher() -> Dispatcher:
    """It holds no state, and a router can belong to only one."""
    dispatcher = Dispatcher(disable_fsm=True)
    dispatcher.include_routers(
        computer.router,
        play.router,
        record.router,
        club.router,
        organiser_handlers.router,
        learn.router,
        home.router,
    )
    return dispatcher


class App:
    def __init__(self, settings: Settings, redis: Redis, time: Time | None = None) -> None:
        self.settings = settings
        self.club = load_club(settings.club)
        self.store = Store(redis, time or Time())
        self.pumps: list[Pump] = []
        self.started = asyncio.Event()

    async def run(self) -> None:
        """Serve until cancelled. Cancelling at any moment loses nothing, as a crash would not."""
        async with ClientSession() as session, self._working() as (bot, tasks):
            poller = Poller(self.store, bot, referee.recheck_tables)
            tasks.create_task(poller.run(session))
            await register_profile(bot, self.settings.admins)
            self.started.set()
            await poller.uncontested.wait()
            log.info("@%s is running.", await own_username(bot))
            await asyncio.Event().wait()

    async def work(self) -> None:
        """Share another instance's updates, timers and sends, without receiving any updates."""
        async with self._working():
            self.started.set()
            await asyncio.Event().wait()

    @asynccontextmanager
    async def _working(self) -> AsyncIterator[tuple[Bot, asyncio.TaskGroup]]:
        settings, store = self.settings, self.store
        await check_redis(store.redis)
        async with make_bot(settings) as bot:
            username = await own_username(bot)
            await store.transact(self._settle_in)
            await asyncio.to_thread(rendering.warm_up)
            supplies = {"club": self.club}
            reception = Reception(bot, _dispatcher(), settings, username, is_move, supplies)
            rates = (settings.private_rate, settings.group_rate, settings.global_rate)
            self.pumps = [
                Inbox(store, bot, reception.handle),
                Outbox(store, bot, Pacing(*map(Pace, rates)), PARCELS),
                Timers(store, TIMERS),
                Thinking(store, PLANNERS, settings.engines),
            ]
            try:
                async with asyncio.TaskGroup() as tasks:
                    for pump in self.pumps:
                        tasks.create_task(pump.run())
                    yield bot, tasks
            except* StartupError as errors:
                raise errors.exceptions[0] from None

    async def _settle_in(self, tx: Transaction) -> None:
        if (await home_zone(tx)).key != self.club.timezone:
            tx.save(HomeZone(name=self.club.timezone))
            await herald.rouse(tx)
