"""One worker: the features, wired to the store and to Telegram."""

import asyncio
import logging
from contextlib import suppress
from datetime import timedelta

from aiogram import Bot
from redis.asyncio import Redis

import rendering
from bot import features
from bot.chat import rate_limits
from bot.chat.dispatch import UpdateDispatcher
from bot.chat.page_links import LINKS, PageLinks
from bot.club import club_changes, organisers
from bot.club.club_record import current_club
from bot.club.clubfile import load_club
from bot.club.organiser.file_jobs import FileWorker
from bot.computer.match_files import MatchFileWorker
from bot.engine_jobs.availability import engine_problem, numpy_problem
from bot.engine_jobs.jobs import EngineWorker, Job
from bot.errors import StartupError
from bot.home.profile import register_menu_button, register_profile
from bot.matches import seating
from bot.matches.changes import MatchChanges
from bot.matches.referee import recheck_tables
from bot.ops import nightly_backups
from bot.ops.clock_steps import bring_work_forward
from bot.ops.nightly_backups import NightlyBackups
from bot.ops.redis_checks import check_redis, check_version, check_writing
from bot.ops.server import serving
from bot.ops.stalls import stalled_loop
from bot.play import typed_moves
from bot.play.presses import is_move
from bot.settings import Settings
from bot.storage.leadership import Leadership
from bot.storage.store import Store, Transaction
from bot.storage.timers import KEY as TIMERS
from bot.storage.timers import Timers
from bot.storage.worker_loop import WorkerLoop
from bot.telegram.client import NoRoute, make_bot, own_username
from bot.telegram.inbox import Inbox
from bot.telegram.intake import Intake
from bot.telegram.outbox import Outbox
from bot.telegram.outbox_items import Lane
from bot.telegram.pacing import Pace, Pacing
from bot.telegram.poller import Poller
from bot.telegram.trouble_log import TroubleLog
from bot.telegram.webhook import Webhook
from bot.timekeeping import Time
from bot.webapp.routes import Routes
from bot.webapp.site import Site
from rules import Variant

log = logging.getLogger(__name__)

_DRAIN_SECONDS = 6
_RETRY = timedelta(seconds=5)


class App:
    def __init__(self, settings: Settings, redis: Redis, time: Time | None = None) -> None:
        self.settings = settings
        self.club = load_club(settings.club)
        self.store = Store(redis, time or Time())
        self.changes = MatchChanges(self.store)
        self.pumps: list[WorkerLoop] = []
        self.started = asyncio.Event()
        self.stopping = asyncio.Event()
        self._route = TroubleLog()
        self._organisers: list[int] = []
        self.site: Site | None = None
        if origin := settings.public_url:
            links = PageLinks(origin, settings.require_token())
            self.site = Site(settings, self.store, self.changes, links)

    async def run(self) -> None:
        """Serve until `stopping` is set. Cancelling at any moment loses nothing either."""
        settings, store, webhook = self.settings, self.store, None
        for check in (check_redis, check_version, check_writing):
            await check(store.redis)
        LINKS.set(self.site.links if self.site else None)
        pages = Routes(self.site) if self.site else None
        most_updates = rate_limits.most_updates(settings.private_rate)
        intake = Intake(most_updates, _after_outage, features.line_of)
        async with make_bot(settings) as bot:
            if url := settings.webhook_url:
                webhook = Webhook(store, bot, intake, url, settings.require_secret())
            try:
                async with asyncio.TaskGroup() as tasks:
                    async with serving(
                        settings, store, webhook, self._is_working, self._trouble, pages
                    ):
                        if (username := await self._reach_telegram(bot)) is None:
                            return
                        await self._prepare(username)
                        source = webhook or Poller(store, bot, intake)
                        working = self._start_work(tasks, bot, username)
                        await self._receive(tasks, bot, username, source)
                    await self._drain()
                    for task in working:
                        task.cancel()
            except* StartupError as errors:
                raise _innermost(errors) from None
            finally:
                await store.pipeline.close()

    async def _reach_telegram(self, bot: Bot) -> str | None:
        """The bot's username, once Telegram answers. None if the bot is stopped before that."""
        time = self.store.time
        while not self.stopping.is_set():
            try:
                username = await own_username(bot)
            except NoRoute as error:
                self._route.make(f"{error} Trying again every {_RETRY.seconds} s.")
                await time.wait(time.now() + _RETRY, self.stopping)
            else:
                self._route.withdraw()
                return username
        return None

    async def _prepare(self, username: str) -> None:
        async def store_settings(tx: Transaction) -> list[int]:
            await club_changes.apply_file(tx, self.club)
            if self.settings.backups:
                await nightly_backups.plan_first(tx)
            return await organisers.note_start(tx, self.settings.admins, username)

        self._organisers = await self.store.transact(store_settings)
        if not self._organisers:
            log.warning("The club has no organiser. Run `nardy organiser` and open its link.")
        _, problem = await asyncio.gather(
            asyncio.to_thread(rendering.warm_up), asyncio.to_thread(engine_problem, Variant.SHORT)
        )
        if numpy_problem():
            log.warning("The computer will not play, analyse or set puzzles: %s.", problem)
        elif problem:
            log.warning("The computer will not play or analyse short nardy: %s.", problem)

    def _start_work(
        self, tasks: asyncio.TaskGroup, bot: Bot, username: str
    ) -> list[asyncio.Task[None]]:
        settings, store = self.settings, self.store
        if self.site:
            self.site.bot_username = username
        dispatcher = UpdateDispatcher(
            bot,
            features.dispatcher(),
            settings,
            username,
            is_move,
            {},
            seating.is_playing,
            typed_moves.is_for_board,
        )
        rates = (settings.private_rate, settings.group_rate, settings.global_rate)
        self.pumps = [
            inbox := Inbox(store, bot, dispatcher.handle),
            Outbox(store, bot, Pacing(*map(Pace, rates)), features.OUTBOX_ITEMS),
            Timers(store, features.TIMERS),
            EngineWorker(store, features.PLANNERS, settings.engines),
            FileWorker(store, bot, settings),
            MatchFileWorker(store, bot, settings),
        ]
        if kept := settings.backups:
            self.pumps.append(NightlyBackups(store, settings.data_dir / "backups", kept))
        return [
            tasks.create_task(work)
            for work in (
                inbox.consumer.listen(),
                self.changes.run(),
                *(p.run() for p in self.pumps),
                *([self.site.keep_alive()] if self.site else []),
            )
        ]

    async def _receive(
        self, tasks: asyncio.TaskGroup, bot: Bot, username: str, source: Webhook | Poller
    ) -> None:
        leadership = Leadership(self.store.pipeline)

        async def announce() -> None:
            """Not before it is clear that no other bot has the token."""
            if isinstance(source, Poller):
                signs = (source.uncontested, leadership.standing_by)
                async with asyncio.TaskGroup() as waits:
                    either = [waits.create_task(sign.wait()) for sign in signs]
                    await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
                    for wait in either:
                        wait.cancel()
            log.info("@%s is running.", username)

        if isinstance(source, Webhook):
            await source.register()
        duty = source.watch if isinstance(source, Webhook) else source.poll_forever
        receiving = [tasks.create_task(each) for each in (leadership.run(duty), announce())]
        await register_profile(bot, self._organisers, await self.store.transact(current_club))
        await register_menu_button(bot, self.store)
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

    def _trouble(self) -> str:
        return self._route.standing.rstrip(".") or stalled_loop(self.pumps, self.store.time.now())


async def _after_outage(tx: Transaction) -> None:
    await bring_work_forward(tx, (TIMERS, *Lane, *Job, FileWorker.signal, MatchFileWorker.signal))
    await recheck_tables(tx)


def _innermost(error: BaseException) -> BaseException:
    return _innermost(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
