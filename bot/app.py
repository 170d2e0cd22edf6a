"""One worker: the features, wired to the store and to Telegram."""

import asyncio
import logging
from contextlib import suppress

from aiogram import Bot
from redis.asyncio import Redis

import rendering
from bot import features
from bot.chat import rate_limits
from bot.chat.dispatch import UpdateDispatcher
from bot.club.clubfile import load_club
from bot.club.notify import scheduler
from bot.engine_jobs.jobs import EngineWorker
from bot.errors import StartupError
from bot.home.profile import register_profile
from bot.matches.changes import MatchChanges
from bot.matches.referee import recheck_tables
from bot.ops.redis_checks import check_redis, check_writing
from bot.ops.server import serving
from bot.play.presses import is_move
from bot.settings import Settings
from bot.storage.leadership import Leadership
from bot.storage.store import Store, Transaction
from bot.storage.timers import Timers
from bot.storage.worker_loop import WorkerLoop
from bot.telegram.client import make_bot, own_username
from bot.telegram.inbox import Inbox
from bot.telegram.intake import Intake
from bot.telegram.outbox import Outbox
from bot.telegram.pacing import Pace, Pacing
from bot.telegram.poller import Poller
from bot.telegram.webhook import Webhook
from bot.timekeeping import Time
from bot.users.quiet_hours import HomeZone, home_zone

log = logging.getLogger(__name__)

_DRAIN_SECONDS = 6


class App:
    def __init__(self, settings: Settings, redis: Redis, time: Time | None = None) -> None:
        self.settings = settings
        self.club = load_club(settings.club)
        self.store = Store(redis, time or Time())
        self.changes = MatchChanges(self.store)
        self.pumps: list[WorkerLoop] = []
        self.started = asyncio.Event()
        self.stopping = asyncio.Event()

    async def run(self) -> None:
        """Serve until `stopping` is set. Cancelling at any moment loses nothing either."""
        await check_redis(self.store.redis)
        await check_writing(self.store.redis)
        async with make_bot(self.settings) as bot:
            username = await own_username(bot)
            await self.store.transact(self._store_time_zone)
            await asyncio.to_thread(rendering.warm_up)
            try:
                async with asyncio.TaskGroup() as tasks:
                    working = self._start_work(tasks, bot, username)
                    await self._receive(tasks, bot, username)
                    await self._drain()
                    for task in working:
                        task.cancel()
            except* StartupError as errors:
                raise _innermost(errors) from None
            finally:
                await self.store.pipeline.close()

    def _start_work(
        self, tasks: asyncio.TaskGroup, bot: Bot, username: str
    ) -> list[asyncio.Task[None]]:
        settings, store = self.settings, self.store
        supplies = {"club": self.club}
        dispatcher = UpdateDispatcher(
            bot, features.dispatcher(), settings, username, is_move, supplies
        )
        rates = (settings.private_rate, settings.group_rate, settings.global_rate)
        self.pumps = [
            inbox := Inbox(store, bot, dispatcher.handle),
            Outbox(store, bot, Pacing(*map(Pace, rates)), features.OUTBOX_ITEMS),
            Timers(store, features.TIMERS),
            EngineWorker(store, features.PLANNERS, settings.engines),
        ]
        return [
            tasks.create_task(work)
            for work in (
                inbox.consumer.listen(),
                self.changes.run(),
                *(p.run() for p in self.pumps),
            )
        ]

    async def _receive(self, tasks: asyncio.TaskGroup, bot: Bot, username: str) -> None:
        settings, store, webhook = self.settings, self.store, None
        intake = Intake(rate_limits.most_updates(settings.private_rate), recheck_tables)
        poller, leadership = Poller(store, bot, intake), Leadership(store.pipeline)
        if settings.webhook_url:
            webhook = Webhook(store, bot, intake, settings.webhook_url, settings.require_secret())

        async def announce() -> None:
            """Not before it is clear that no other bot has the token."""
            if not webhook:
                signs = (poller.uncontested, leadership.standing_by)
                async with asyncio.TaskGroup() as waits:
                    either = [waits.create_task(sign.wait()) for sign in signs]
                    await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
                    for wait in either:
                        wait.cancel()
            log.info("@%s is running.", username)

        async with serving(settings, store, webhook, self._is_working):
            if webhook:
                await webhook.register()
            duty = webhook.watch if webhook else poller.poll_forever
            receiving = [tasks.create_task(each) for each in (leadership.run(duty), announce())]
            await register_profile(bot, settings.admins)
            self.started.set()
            await self.stopping.wait()
            for task in receiving:
                task.cancel()

    async def _drain(self) -> None:
        """Finish the work in hand: updates first, so that the boards they change can still go
        out."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_SECONDS):
                await self.pumps[0].drain()
                await asyncio.gather(*(loop.drain() for loop in self.pumps[1:]))
        log.info("Stopped.")

    def _is_working(self) -> bool:
        return self.started.is_set() and not self.stopping.is_set()

    async def _store_time_zone(self, tx: Transaction) -> None:
        if (await home_zone(tx)).key != self.club.timezone:
            tx.save(HomeZone(name=self.club.timezone))
            await scheduler.reschedule(tx)


def _innermost(error: BaseException) -> BaseException:
    return _innermost(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
