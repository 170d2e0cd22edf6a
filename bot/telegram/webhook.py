"""Updates by webhook. Any worker takes them, and one asks Telegram whether deliveries fail."""

import asyncio
import hmac
import json
import logging
from datetime import datetime, timedelta
from functools import partial

from aiogram import Bot
from aiogram.exceptions import AiogramError, TelegramBadRequest
from aiogram.types import WebhookInfo
from aiohttp import web
from redis import RedisError

from bot.errors import StartupError
from bot.storage import Store, Transaction, outages
from bot.telegram.client import no_route_text
from bot.telegram.intake import Intake
from bot.telegram.trouble_log import TroubleLog
from bot.telegram.updates import KINDS, Json
from bot.timekeeping import Stopwatch

log = logging.getLogger(__name__)

LARGEST_BODY = 256 * 1024

_STORING_SECONDS = 3
_CHECK_EVERY = timedelta(seconds=2)
_LATE_SECONDS = 5
_PATIENCE_SECONDS = 5
_IN_FLIGHT = timedelta(seconds=1)
_LONGEST_RETRY = timedelta(minutes=2)
"""Telegram's, after a delivery has failed."""


def undelivered(info: WebhookInfo, since: datetime) -> bool:
    """Whether updates are waiting at Telegram after a delivery that has failed since then."""
    return bool(info.pending_update_count and info.last_error_date and info.last_error_date > since)


class Webhook:
    def __init__(self, store: Store, bot: Bot, intake: Intake, url: str, secret: str) -> None:
        self._store, self._bot, self._intake = store, bot, intake
        self._url, self._secret = url, secret
        self._storing = TroubleLog()
        self._registered = False
        self._last_error: datetime | None = None
        self._since_error, self._retry_within = Stopwatch(store.time), timedelta(0)
        self._refused_at: datetime | None = store.time.now()
        """When it started or refused an update, if it has stored none since."""

    async def register(self) -> None:
        try:
            await self._bot.set_webhook(
                self._url, secret_token=self._secret, allowed_updates=[*KINDS]
            )
        except TelegramBadRequest as error:
            raise StartupError(f"Telegram refused NARDY_WEBHOOK_URL: {error.message}") from None
        except AiogramError as error:
            # Several workers starting at once can meet a 429, and one success is enough.
            log.warning("Could not set the webhook yet (%s).", type(error).__name__)
        else:
            self._registered = True

    async def take(self, request: web.Request) -> web.Response:
        """Take one update. The answer is 200 only once it is in Redis, or else Telegram retries."""
        at = self._store.time.now()
        given = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not hmac.compare_digest(given.encode(errors="replace"), self._secret.encode()):
            raise web.HTTPForbidden
        if (request.content_length or 0) > LARGEST_BODY:
            raise web.HTTPRequestEntityTooLarge(LARGEST_BODY, request.content_length or 0)
        try:
            update = json.loads(await request.read())
        except (ValueError, RecursionError):
            raise web.HTTPBadRequest from None
        if not (isinstance(update, dict) and type(update.get("update_id")) is int):
            raise web.HTTPBadRequest
        admitted = self._intake.admit([update], at)
        interrupted = self._intake.interrupted()
        try:
            async with asyncio.timeout(_STORING_SECONDS):
                await self._store.transact(partial(self._receive, admitted, at, interrupted))
        except (TimeoutError, RedisError) as error:
            self._storing.make(f"Refusing updates: Redis stores none ({type(error).__name__}).")
            self._refused_at = self._store.time.now()
            raise web.HTTPServiceUnavailable from None
        self._refused_at = None
        self._storing.withdraw()
        return web.Response()

    async def _receive(
        self, updates: list[Json], at: datetime, interrupted: bool, tx: Transaction
    ) -> None:
        # A press that Telegram held back during an outage can arrive before the watch sees its end.
        if interrupted or await self._was_held_back(tx, at):
            prolonged = await outages.outage_since(tx, await outages.last_heard(tx))
            await self._intake.end_outage(tx, at, again=prolonged)
        await self._intake.store(tx, updates, at)

    async def _was_held_back(self, tx: Transaction, at: datetime) -> bool:
        if (at - await outages.last_heard(tx)).total_seconds() > _LATE_SECONDS:
            return True
        if self._refused_at is None or (at - self._refused_at).total_seconds() > _LATE_SECONDS:
            return False
        return not await outages.outage_since(tx, self._refused_at)

    async def watch(self) -> None:
        """Keep asking Telegram whether deliveries fail. No poll shows that none is on its way."""
        time, troubles = self._store.time, TroubleLog()
        last_heard: float | None = None
        while True:
            asked = time.now()
            try:
                info = await self._bot.get_webhook_info(request_timeout=_PATIENCE_SECONDS)
                if await self._has_new_error(info) | self._intake.interrupted():
                    last_heard = None
                if not (trouble := await self._trouble(info)):
                    until = min(asked, time.now()) - _IN_FLIGHT * bool(info.pending_update_count)
                    await self._store.transact(partial(self._note, until, last_heard))
            except AiogramError as error:
                trouble = no_route_text(self._bot, error)
            except RedisError as error:
                trouble = f"Redis refuses to write ({type(error).__name__})."
            if trouble:
                troubles.make(trouble)
            else:
                troubles.withdraw()
            last_heard = None if trouble else time.monotonic()
            await time.wait(time.now() + _CHECK_EVERY)

    async def _has_new_error(self, info: WebhookInfo) -> bool:
        """Whether a delivery has failed since the last look. If so, work out when it is retried."""
        if info.last_error_date == self._last_error:
            return False
        heard = await self._store.transact(outages.last_heard)
        now, self._last_error = self._store.time.now(), info.last_error_date
        # Telegram's waits double, so the next is about as long as the failures have lasted.
        self._since_error = Stopwatch(self._store.time)
        self._retry_within = min(abs(now - heard) + _CHECK_EVERY, _LONGEST_RETRY)
        return True

    async def _trouble(self, info: WebhookInfo) -> str:
        if info.url != self._url and not self._registered:
            await self.register()
            return "The webhook is not set yet."
        self._registered = True
        if info.url != self._url:
            return "Telegram no longer has our webhook: restart the bot, which sets it."
        if info.pending_update_count and self._since_error.elapsed() < self._retry_within:
            return f"Telegram cannot deliver updates ({info.last_error_message})."
        return ""

    async def _note(self, until: datetime, last_heard: float | None, tx: Transaction) -> None:
        if last_heard is None or self._store.time.monotonic() - last_heard > _LATE_SECONDS:
            await self._intake.end_outage(tx)
        outages.note_heard(tx, until)
