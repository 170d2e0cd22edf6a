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
from bot.storage import outages
from bot.storage.store import Store, Transaction
from bot.telegram import inbox
from bot.telegram.intake import Intake
from bot.telegram.trouble_log import TroubleLog
from bot.telegram.updates import KINDS, Json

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
    def __init__(self, store: Store, bot: Bot, door: Intake, url: str, secret: str) -> None:
        self._store, self._bot, self._intake = store, bot, door
        self._url, self._secret = url, secret
        self._storing = TroubleLog()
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
            log.warning(
                "Could not set the webhook (%s); nardy doctor checks it.", type(error).__name__
            )

    async def take(self, request: web.Request) -> web.Response:
        """Take one update. The answer is 200 only once it is in Redis; otherwise Telegram
        retries."""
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
        try:
            async with asyncio.timeout(_STORING_SECONDS):
                await self._store.transact(partial(self._receive, admitted, at))
        except (TimeoutError, RedisError) as error:
            self._storing.make(f"Refusing updates: Redis stores none ({type(error).__name__}).")
            self._refused_at = self._store.time.now()
            raise web.HTTPServiceUnavailable from None
        self._refused_at = None
        self._storing.withdraw()
        return web.Response()

    async def _receive(self, updates: list[Json], at: datetime, tx: Transaction) -> None:
        # A press that Telegram held back during an outage can arrive before the watch sees its end.
        if await self._was_held_back(tx, at):
            await self._intake.end_outage(tx)
            outages.note_heard(tx, at)
        await inbox.receive(tx, updates, at)

    async def _was_held_back(self, tx: Transaction, at: datetime) -> bool:
        if (at - await outages.last_heard(tx)).total_seconds() > _LATE_SECONDS:
            return True
        if self._refused_at is None or (at - self._refused_at).total_seconds() > _LATE_SECONDS:
            return False
        return not await outages.outage_since(tx, self._refused_at)

    async def watch(self) -> None:
        """With no poll to show that no press is on its way, Telegram's own report must."""
        time, troubles, last_error = self._store.time, TroubleLog(), None
        last_heard: float | None = None
        while True:
            asked = time.now()
            try:
                info = await self._bot.get_webhook_info(request_timeout=_PATIENCE_SECONDS)
                if info.last_error_date != last_error:
                    last_heard, last_error = None, info.last_error_date
                if not (trouble := self._trouble(info, asked)):
                    until = asked - _IN_FLIGHT * bool(info.pending_update_count)
                    await self._store.transact(partial(self._note, until, last_heard))
            except AiogramError as error:
                trouble = f"Cannot reach Telegram ({type(error).__name__})."
            except RedisError as error:
                trouble = f"Redis refuses to write ({type(error).__name__})."
            if trouble:
                troubles.make(trouble)
            else:
                troubles.withdraw()
            last_heard = None if trouble else time.pulse()
            await time.wait(time.now() + _CHECK_EVERY)

    def _trouble(self, info: WebhookInfo, now: datetime) -> str:
        if info.url != self._url:
            return "Telegram no longer has our webhook: restart the bot, which sets it."
        if undelivered(info, since=now - _LONGEST_RETRY):
            return f"Telegram cannot deliver updates ({info.last_error_message})."
        return ""

    async def _note(self, until: datetime, last_heard: float | None, tx: Transaction) -> None:
        if last_heard is None or self._store.time.pulse() - last_heard > _LATE_SECONDS:
            await self._intake.end_outage(tx)
        outages.note_heard(tx, until)
