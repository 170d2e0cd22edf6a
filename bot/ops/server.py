"""A worker's HTTP routes: the webhook, the pages, health, readiness and metrics."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from urllib.parse import urlsplit

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from redis import RedisError

from bot import metrics
from bot.errors import StartupError
from bot.matches import seating
from bot.ops.redis_checks import check_writing
from bot.ops.stalls import stalled_queue
from bot.settings import Settings
from bot.storage import Store, Transaction, inbox_stream, outages
from bot.storage.jobs import ENGINE_JOBS
from bot.storage.timers import KEY as TIMERS
from bot.telegram.outbox_items import Lane
from bot.telegram.webhook import LARGEST_BODY, Webhook
from bot.timekeeping import to_millis
from bot.web.routes import Routes

_PATIENCE_SECONDS = 2
_CUT_OFF_AFTER = timedelta(seconds=20)


@asynccontextmanager
async def serving(
    settings: Settings,
    store: Store,
    webhook: Webhook | None,
    working: Callable[[], bool],
    trouble: Callable[[], str],
    pages: Routes | None,
) -> AsyncIterator[None]:
    """Serve the routes. `trouble` names what the worker itself knows to be wrong."""
    if settings.address is None:
        yield
        return
    app = web.Application(client_max_size=LARGEST_BODY)
    probes = _Probes(store, working, trouble, polling=not webhook)
    app.router.add_get("/health", probes.health)
    app.router.add_get("/ready", probes.ready)
    app.router.add_get("/metrics", probes.metrics)
    if webhook:
        app.router.add_post(urlsplit(settings.webhook_url or "").path or "/", webhook.take)
    if pages:
        pages.add_to(app)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, *settings.address).start()
    except OSError as error:
        await runner.cleanup()
        where, cause = "{}:{}".format(*settings.address), os.strerror(abs(error.errno or 0))
        raise StartupError(f"Cannot listen on {where} ({cause}): change NARDY_LISTEN.") from None
    try:
        yield
    finally:
        await runner.cleanup()


class _Probes:
    def __init__(
        self,
        store: Store,
        working: Callable[[], bool],
        trouble: Callable[[], str],
        *,
        polling: bool,
    ) -> None:
        self._trouble = trouble
        self._store, self._working, self._polling = store, working, polling

    async def health(self, _: web.Request) -> web.Response:
        return web.Response(text="alive")

    async def ready(self, _: web.Request) -> web.Response:
        tx, problem = Transaction(self._store), ""
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await check_writing(self._store.redis)
                cut_off = tx.now - await outages.last_heard(tx) > _CUT_OFF_AFTER
                # A balancer that dropped every worker for this would cut a webhook off for ever.
                if cut_off and self._polling:
                    problem = "no updates can be had from Telegram"
                problem = problem or self._trouble() or await stalled_queue(tx)
        except (RedisError, TimeoutError):
            problem = "Redis does not answer"
        except StartupError as refusal:
            problem = str(refusal).rstrip(".")
        if not self._working():
            problem = self._trouble() or "starting or stopping"
        return web.Response(text=problem or "ready", status=503 if problem else 200)

    async def metrics(self, _: web.Request) -> web.Response:
        tx = Transaction(self._store)
        with suppress(RedisError, TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                metrics.UNHEARD.set((tx.now - await outages.last_heard(tx)).total_seconds())
                metrics.TIMED_MATCHES.set(len(await seating.timed_tables(tx)))
                waiting = await tx.fetch("XLEN", inbox_stream.KEY)
                metrics.BACKLOG.labels(inbox_stream.KEY).set(waiting)
                for queue in (TIMERS, *Lane, *ENGINE_JOBS):
                    due = await tx.fetch("ZCOUNT", queue, "-inf", to_millis(tx.now))
                    metrics.BACKLOG.labels(queue).set(due)
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})
