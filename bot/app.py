"""One worker: the wiring, wired to the store and to Telegram."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import suppress
from datetime import timedelta
from typing import Any

from aiogram import Bot
from redis.asyncio import Redis

from bot import migrations, wiring
from bot.chat import rate_limits
from bot.chat.dispatch import UpdateDispatcher
from bot.chat.home import profile_jobs
from bot.club import club_changes, organisers
from bot.club.clubfile import load_club
from bot.club.organisers import Organisers
from bot.engines import engine_problem, numpy_problem
from bot.errors import StartupError
from bot.matches.changes import MatchChanges
from bot.ops import nightly_backups
from bot.ops.lineage import keep_lineage
from bot.ops.redis_checks import check_redis, check_version, check_writing
from bot.ops.server import serving
from bot.ops.stalls import stalled_loop
from bot.settings import Settings
from bot.storage import Store, Transaction
from bot.storage.jobs import JobRunner
from bot.storage.leadership import WAITING_KEY, Leadership
from bot.storage.link_secret import link_secret
from bot.storage.timers import Timers
from bot.storage.worker_loop import WorkerLoop
from bot.telegram.client import NoRoute, make_bot, own_username
from bot.telegram.inbox import Inbox
from bot.telegram.intake import Intake
from bot.telegram.outbox import Outbox
from bot.telegram.pacing import Pace, Pacing
from bot.telegram.poller import Poller
from bot.telegram.trouble_log import TroubleLog
from bot.telegram.webhook import Webhook
from bot.timekeeping import Time
from bot.web.notices import push
from bot.web.routes import Routes
from bot.web.site import Site
from rules import Variant

log = logging.getLogger(__name__)

_DRAIN_SECONDS = 6
_RETRY = timedelta(seconds=5)


class App:
    def __init__(self, settings: Settings, redis: Redis, time: Time | None = None) -> None:
        self.settings = settings
        self.club = load_club(settings.club)
        self.store = wiring.wire(Store(redis, time or Time()), settings)
        self.changes = MatchChanges(self.store)
        self.jobs = JobRunner(self.store, wiring.JOBS)
        self.loops: list[WorkerLoop] = []
        self.started = asyncio.Event()
        self.stopping = asyncio.Event()
        self._route = TroubleLog()
        self._reached = asyncio.Event()
        """Set once Telegram has answered."""
        self.site: Site | None = None

    async def run(self) -> None:
        """Serve until `stopping` is set. Cancelling at any moment loses nothing either."""
        settings, store, webhook = self.settings, self.store, None
        for check in (check_redis, check_version, check_writing):
            await check(store.redis)
        links, pages = store.links, None
        links.secret, links.token = await store.transact(link_secret), settings.require_token()
        if settings.public_url:
            links.origin, self.site = settings.public_url, Site(store, self.changes)
            pages = Routes(self.site, wiring.SITE_PAGES)
            await store.transact(push.keys)
        intake = Intake(store.time, rate_limits.most_updates(settings.private_rate), wiring.line_of)
        async with make_bot(settings) as bot:
            if url := settings.webhook_url:
                webhook = Webhook(store, bot, intake, url, settings.require_secret())
            try:
                async with asyncio.TaskGroup() as tasks:
                    await self._prepare()
                    async with serving(
                        settings, store, webhook, self._is_working, self._trouble, pages
                    ):
                        working = [*map(tasks.create_task, self._work(bot))]
                        source = webhook or Poller(store, bot, intake)
                        receiving = tasks.create_task(self._receive(bot, source))
                        await self.stopping.wait()
                        receiving.cancel()
                    await self._drain()
                    for task in working:
                        task.cancel()
            except ExceptionGroup as errors:  # except* would wrap it again on Debian 12's Python
                if refused := errors.subgroup(StartupError):
                    raise _innermost(refused) from None
                raise
            finally:
                await store.pipeline.close()

    async def _prepare(self) -> None:
        """Store the settings, learn the bot's username as last known, and try the engines."""

        async def store_settings(tx: Transaction) -> Organisers:
            await club_changes.apply_file(tx, self.club)
            await migrations.migrate(tx)
            if self.settings.backups:
                await nightly_backups.plan_first(tx)
            return await organisers.note_start(tx)

        await keep_lineage(self.store.redis)
        self.store.links.bot_username = (await self.store.transact(store_settings)).bot_username
        _, problem = await asyncio.gather(
            asyncio.to_thread(wiring.warm_up), asyncio.to_thread(engine_problem, Variant.SHORT)
        )
        if numpy_problem():
            log.warning("The computer will not play, analyse or set puzzles: %s.", problem)
        elif problem:
            log.warning("The computer will not play or analyse short nardy: %s.", problem)

    def _work(self, bot: Bot) -> list[Coroutine[Any, Any, None]]:
        """All that a worker does but receive updates. Only what calls Telegram waits for it."""
        settings, store = self.settings, self.store
        rates = (settings.private_rate, settings.group_rate, settings.global_rate)
        self.loops = [
            inbox := Inbox(store, bot, UpdateDispatcher(bot, wiring.chat_routes()).handle),
            outbox := Outbox(store, bot, Pacing(*map(Pace, rates)), wiring.OUTBOX_ITEMS),
            Timers(store, wiring.TIMERS),
            self.jobs,
        ]

        async def run(loop: WorkerLoop) -> None:
            # Answers put the bot's username into their links.
            if loop is outbox or (loop is inbox and not store.links.bot_username):
                await self._reached.wait()
            await loop.run()

        return [
            store.time.watch_for_stalls(),
            inbox.consumer.listen(),
            self.changes.run(),
            *map(run, self.loops),
            *([self.site.heartbeat.run()] if self.site else []),
        ]

    async def _receive(self, bot: Bot, source: Webhook | Poller) -> None:
        """Reach Telegram and take its updates, until cancelled."""
        store, leadership = self.store, Leadership(self.store.pipeline)
        async with asyncio.TaskGroup() as tasks:
            waiting = tasks.create_task(Leadership(store.pipeline, WAITING_KEY).run(_do_nothing))
            username = store.links.bot_username = await self._reach_telegram(bot)
            if not (await store.transact(organisers.note_start)).ids:
                log.warning("The club has no organiser. Run `nardy organiser` and open its link.")
            self._reached.set()
            self.jobs.planners |= wiring.jobs_that_need_telegram(bot, self.settings)
            if isinstance(source, Webhook):
                await source.register()
            kind = source.watch if isinstance(source, Webhook) else source.poll_forever
            tasks.create_task(leadership.run(kind))
            await store.transact(profile_jobs.refresh)
            waiting.cancel()
            self.started.set()
            if isinstance(source, Poller):
                # It is not announced before it is clear that no other bot has the token.
                await _either(source.uncontested, leadership.standing_by)
            log.info("@%s is running.", username)

    async def _reach_telegram(self, bot: Bot) -> str:
        """The bot's username, once Telegram answers."""
        time = self.store.time
        while True:
            try:
                username = await own_username(bot)
            except NoRoute as error:
                self._route.make(f"{error} Trying again every {_RETRY.seconds} s.")
                await time.wait(time.now() + _RETRY)
            else:
                self._route.withdraw()
                return username

    async def _drain(self) -> None:
        """Finish the work in hand: updates first, so that the boards they change still go out."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_SECONDS):
                await self.loops[0].drain()
                await asyncio.gather(*(loop.drain() for loop in self.loops[1:]))
        log.info("Stopped.")

    def _is_working(self) -> bool:
        return self.started.is_set() and not self.stopping.is_set()

    def _trouble(self) -> str:
        return self._route.standing.rstrip(".") or stalled_loop(self.loops, self.store.time.now())


async def _do_nothing() -> None:
    pass


async def _either(*signs: asyncio.Event) -> None:
    async with asyncio.TaskGroup() as tasks:
        waits = [tasks.create_task(sign.wait()) for sign in signs]
        for wait in (await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED))[1]:
            wait.cancel()


def _innermost(error: BaseException) -> BaseException:
    return _innermost(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
