"""Long polling that confirms an update only once it is safe in Redis."""

import asyncio
from datetime import timedelta
from typing import Any

from aiogram import Bot, exceptions
from redis import RedisError

from bot.batches import Batches
from bot.errors import StartupError
from bot.storage import Store, Transaction, outages
from bot.telegram.client import REFUSED_TOKEN, no_route_text
from bot.telegram.intake import Intake
from bot.telegram.session import GetRawUpdates
from bot.telegram.trouble_log import TroubleLog
from bot.telegram.updates import KINDS, Json

SECOND_POLLER = "Another instance is already polling with this BOT_TOKEN: stop one of the two."

POLL_SECONDS = 2
"""Short, because a flag falls only after a poll has shown that no press is on its way."""
_OUTAGE_SECONDS = 5
"""A poll that takes longer was held up. The server may stretch one to 3 s, and the rest is for a
slow network."""
_LONGEST_STORING_SECONDS = 0.9
"""While Redis is away no poll is made, and the next presses reach us late."""
_BATCH = 100
_POLLS_APART_SECONDS = 0.04
"""Telegram's own servers are further away than this. A local one would give updates one by one."""
_PATIENCE_SECONDS = 15
_ESTABLISHED_AFTER = 3
"""Until it has made so many polls a bot gives way to a rival, so that starting a second one by
mistake cannot stop the first."""


class _PollFailed(Exception):
    def __init__(self, cause: str, wait: float = 1) -> None:
        super().__init__(cause)
        self.wait = timedelta(seconds=wait)


class Poller:
    def __init__(self, store: Store, bot: Bot, intake: Intake) -> None:
        self._store = store
        self._bot = bot
        self._intake = intake
        self._offset = 0
        self._polls = 0
        self._listening = False
        """False from a start or a failure until all that Telegram held has been stored."""
        self._troubles = TroubleLog()
        self.uncontested = asyncio.Event()
        """Set once a long poll has ended without a rival cutting it short."""

    async def poll_forever(self) -> None:
        time, self._listening, self._offset = self._store.time, False, 0
        may_be_cut, polls = True, Batches(_POLLS_APART_SECONDS)
        while True:
            await polls.join()
            long_poll = self._listening
            try:
                await self._poll_and_store(may_be_cut=may_be_cut)
            except (_PollFailed, RedisError) as failure:
                self._troubles.make(str(failure))
                self._listening, may_be_cut = False, True
                await time.wait(time.now() + getattr(failure, "wait", timedelta(seconds=1)))
                continue
            # The server gives a single update to a poll that repeats an offset within 0.5 s.
            may_be_cut = not (long_poll or self._offset)
            self._polls += 1
            if self._troubles.standing != SECOND_POLLER:
                self._troubles.withdraw()

    async def _poll_and_store(self, *, may_be_cut: bool) -> None:
        time = self._store.time
        sent, began = time.now(), time.monotonic()
        updates = await self._poll()
        at, came = time.now(), time.monotonic()
        if self._listening:
            self.uncontested.set()
        complete = len(updates) < _BATCH and not (may_be_cut and len(updates) == 1)
        held_up = self._intake.interrupted() or came - began > _OUTAGE_SECONDS
        interrupted = held_up or not self._listening
        admitted = self._intake.admit(updates, at)

        async def store(tx: Transaction) -> None:
            if interrupted:
                # If nothing was waiting, the bot has been listening since it sent the poll.
                await self._intake.end_outage(tx, at if updates or held_up else sent)
            await self._intake.store(tx, admitted, at)
            if complete:
                outages.note_heard(tx, at)

        await self._store.transact(store)
        stored_promptly = time.monotonic() - came <= _LONGEST_STORING_SECONDS
        self._listening = stored_promptly and (complete or not interrupted)
        # With none, all is confirmed, and after a quiet week the ids may start again lower.
        self._offset = max((update["update_id"] + 1 for update in updates), default=0)

    async def _poll(self) -> list[Json]:
        timeout = POLL_SECONDS if self._listening else 0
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
            raise _PollFailed(no_route_text(self._bot, error)) from None
        except exceptions.AiogramError as error:
            raise _PollFailed(f"Telegram refused a poll ({type(error).__name__}).") from None
        return [u for u in updates if isinstance(u, dict) and type(u.get("update_id")) is int]
