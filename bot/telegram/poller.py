"""Long polling that confirms an update only once it is safe in Redis."""

import asyncio
import json
from datetime import datetime, timedelta
from functools import partial
from http import HTTPStatus
from urllib.parse import urlencode

from aiogram import Bot
from aiohttp import ClientError, ClientSession, ClientTimeout
from redis import RedisError
from yarl import URL

from bot.errors import StartupError
from bot.storage import outages
from bot.storage.store import Store, Transaction
from bot.telegram import inbox
from bot.telegram.intake import Intake
from bot.telegram.trouble_log import TroubleLog
from bot.telegram.updates import KINDS, Json

REFUSED_TOKEN = "Telegram refused BOT_TOKEN: copy it again from @BotFather (/mybots)."
SECOND_POLLER = "Another instance is already polling with this BOT_TOKEN: stop one of the two."

POLL_SECONDS = 2
"""Short, because a flag falls only after a poll has shown that no press is on its way."""
_OUTAGE_SECONDS = POLL_SECONDS + 2
_LONGEST_STORING_SECONDS = 0.9
"""While Redis is away no poll is made, and the next presses reach us late."""
_BATCH = 100
_WANTED = urlencode({"allowed_updates": json.dumps(KINDS)})
_FORM = {"Content-Type": "application/x-www-form-urlencoded"}
_PATIENCE = ClientTimeout(15)
_ESTABLISHED_AFTER = 3
"""Polls. Of two rivals the newcomer gives way, so that a slip cannot stop a running bot."""


class _PollFailed(Exception):
    def __init__(self, cause: str, wait: float = 1) -> None:
        super().__init__(cause)
        self.wait = timedelta(seconds=wait)


class Poller:
    def __init__(self, store: Store, bot: Bot, door: Intake) -> None:
        self._store = store
        self._url = URL(bot.session.api.api_url(bot.token, "getUpdates"))
        self._intake = door
        self._offset = 0
        self._polls = 0
        self._last_heard: float | None = None
        self._troubles = TroubleLog()
        self.uncontested = asyncio.Event()
        """Set once a long poll has ended without a rival cutting it short."""

    async def run(self, session: ClientSession) -> None:
        time, self._last_heard, self._offset = self._store.time, None, 0
        while True:
            try:
                updates = await self._poll(session)
                at, pulse = time.now(), time.pulse()
                admitted = self._intake.admit(updates, at)
                await self._store.transact(
                    partial(self._store_updates, admitted, len(updates), at, pulse)
                )
            except (_PollFailed, RedisError) as failure:
                self._troubles.make(str(failure))
                self._last_heard = None
                await time.wait(time.now() + getattr(failure, "wait", timedelta(seconds=1)))
                continue
            if self._last_heard is not None:
                self.uncontested.set()
            self._last_heard = time.pulse()
            self._polls += 1
            if updates:
                self._offset = max(update["update_id"] for update in updates) + 1
            else:
                # All is confirmed, and after a quiet week the ids may start again lower.
                self._offset = 0
            if self._troubles.standing != SECOND_POLLER:
                self._troubles.withdraw()

    async def _poll(self, session: ClientSession) -> list[Json]:
        # Not through aiogram, where one update that fails validation fails its whole batch.
        timeout = 0 if self._last_heard is None else POLL_SECONDS
        form = f"offset={self._offset}&limit={_BATCH}&timeout={timeout}&{_WANTED}".encode()
        try:
            async with session.post(
                self._url, data=form, headers=_FORM, timeout=_PATIENCE
            ) as response:
                body = json.loads(await response.read())
        except (ClientError, TimeoutError, ValueError) as error:
            raise _PollFailed(f"Cannot reach Telegram ({type(error).__name__}).") from None
        match body:
            case {"ok": True, "result": list(updates)}:
                return [
                    u for u in updates if isinstance(u, dict) and type(u.get("update_id")) is int
                ]
            case {"parameters": {"retry_after": int(seconds)}}:
                raise _PollFailed("Telegram asked for a pause in polling.", seconds)
        if response.status == HTTPStatus.UNAUTHORIZED:
            raise StartupError(REFUSED_TOKEN)
        if response.status == HTTPStatus.CONFLICT:
            if "webhook" in str(body):
                raise StartupError("This bot has a webhook: nardy doctor says what to do.")
            if self._polls < _ESTABLISHED_AFTER:
                raise StartupError(SECOND_POLLER)
            raise _PollFailed(SECOND_POLLER, 0.5)
        raise _PollFailed(f"Telegram answered a poll with status {response.status}.")

    async def _store_updates(
        self, updates: list[Json], polled: int, at: datetime, came: float, tx: Transaction
    ) -> None:
        pulse = self._store.time.pulse()
        late = self._last_heard is None or pulse - self._last_heard > _OUTAGE_SECONDS
        if late or pulse - came > _LONGEST_STORING_SECONDS:
            await self._intake.end_outage(tx)
        await inbox.receive(tx, updates, at)
        if polled < _BATCH:
            outages.note_heard(tx, at)
