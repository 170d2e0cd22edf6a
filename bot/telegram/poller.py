"""Long polling that confirms an update only once it is safe in Redis."""

import asyncio
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from aiogram import Bot, exceptions
from redis import RedisError

from bot.errors import StartupError
from bot.storage import outages
from bot.storage.store import Store, Transaction
from bot.telegram import inbox
from bot.telegram.intake import Intake
from bot.telegram.session import GetRawUpdates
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
_PATIENCE_SECONDS = 15
_ESTABLISHED_AFTER = 3
"""Until it has made so many polls a bot gives way to a rival, so that starting a second one by
mistake cannot stop the first."""


class _PollFailed(Exception):
    def __init__(self, cause: str, wait: float = 1) -> None:
        super().__init__(cause)
        self.wait = timedelta(seconds=wait)


class Poller:
    def __init__(self, store: Store, bot: Bot, door: Intake) -> None:
        self._store = store
        self._bot = bot
        self._intake = door
        self._offset = 0
        self._polls = 0
        self._last_heard: float | None = None
        self._troubles = TroubleLog()
        self.uncontested = asyncio.Event()
        """Set once a long poll has ended without a rival cutting it short."""

    async def poll_forever(self) -> None:
        time, self._last_heard, self._offset = self._store.time, None, 0
        while True:
            try:
                updates = await self._poll()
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

    async def _poll(self) -> list[Json]:
        timeout = 0 if self._last_heard is None else POLL_SECONDS
        poll = GetRawUpdates(
            offset=self._offset, limit=_BATCH, timeout=timeout, allowed_updates=[*KINDS]
        )
        try:
            updates: list[Any] = await self._bot(poll, request_timeout=_PATIENCE_SECONDS)
        except exceptions.TelegramRetryAfter as error:
            raise _PollFailed("Telegram asked for a pause in polling.", error.retry_after) from None
        except exceptions.TelegramUnauthorizedError:
            raise StartupError(REFUSED_TOKEN) from None
        except exceptions.TelegramConflictError as error:
            if "webhook" in error.message:
                raise StartupError(
                    "This bot has a webhook: nardy doctor says what to do."
                ) from None
            if self._polls < _ESTABLISHED_AFTER:
                raise StartupError(SECOND_POLLER) from None
            raise _PollFailed(SECOND_POLLER, 0.5) from None
        except exceptions.TelegramNetworkError as error:
            raise _PollFailed(f"Cannot reach Telegram ({error.message}).") from None
        except exceptions.AiogramError as error:
            raise _PollFailed(f"Telegram refused a poll ({type(error).__name__}).") from None
        return [u for u in updates if isinstance(u, dict) and type(u.get("update_id")) is int]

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
