"""Delivery of updates to a webhook, with Telegram's queues and retries."""

import asyncio
import re
from datetime import timedelta
from http import HTTPStatus
from urllib.parse import urlsplit

from aiohttp import ClientError, ClientSession, ClientTimeout

from emulator.changes import Changes
from emulator.clock import Time
from emulator.updates import Updates
from emulator.wire import BadRequest, Json, present

_LONGEST_WAIT_SECONDS = 60
_PATIENCE_SECONDS = 10
_CONNECTIONS = 40


class Webhook:
    """Delivers updates over HTTP. Unlike Telegram it needs no TLS, and reaches only loopback."""

    def __init__(self, time: Time, updates: Updates, changes: Changes) -> None:
        self.url = ""
        self.retrying = 0
        """How many deliveries have failed twice or more, and are waiting to be tried again."""
        self._time, self._updates, self._changes = time, updates, changes
        self._secret = ""
        self._error: tuple[int, str] | None = None
        self._task: asyncio.Task[None] | None = None

    def point(self, url: str, secret: str) -> None:
        if url and urlsplit(url).hostname != "127.0.0.1":
            raise BadRequest("bad webhook: Failed to resolve host: Name or service not known")
        if not re.fullmatch(r"[A-Za-z0-9_-]{0,256}", secret):
            raise BadRequest("secret token contains unallowed characters")
        self.url, self._secret = url, secret
        if self._task and not url:
            self._task.cancel()
        if url and (self._task is None or self._task.done() or self._task.cancelling()):
            self._task = asyncio.create_task(self._serve())

    def to_json(self) -> Json:
        date, message = self._error or (None, None)
        return present(url=self.url, last_error_date=date, last_error_message=message)

    async def _serve(self) -> None:
        busy: set[object] = set()
        async with (
            ClientSession(timeout=ClientTimeout(_PATIENCE_SECONDS)) as web,
            asyncio.TaskGroup() as tasks,
        ):
            while True:
                seen = self._changes.version
                for body in self._updates.waiting():
                    if (queue := _queue_of(body)) not in busy and len(busy) < _CONNECTIONS:
                        busy.add(queue)
                        tasks.create_task(self._deliver(web, body, busy))
                await self._changes.after(seen)

    async def _deliver(self, web: ClientSession, body: Json, busy: set[object]) -> None:
        """Deliver one update. The first retry is at once, and then waits double till it expires."""
        wait = 0
        while body in self._updates.waiting():
            headers = {"X-Telegram-Bot-Api-Secret-Token": self._secret} if self._secret else {}
            try:
                async with web.post(
                    self.url, json=body, headers=headers, allow_redirects=False
                ) as answer:
                    problem = f"Wrong response from the webhook: {answer.status} {answer.reason}"
                    if answer.status < HTTPStatus.MULTIPLE_CHOICES:
                        break
            except (ClientError, TimeoutError):
                problem = "Connection refused"
            self._error = int(self._time.now().timestamp()), problem
            if wait:
                await self._pause(wait)
            wait = min(2 * wait or 1, _LONGEST_WAIT_SECONDS)
        self._updates.confirm_one(body["update_id"])
        busy.discard(_queue_of(body))
        self._changes.announce()

    async def _pause(self, seconds: int) -> None:
        self.retrying += 1
        self._changes.announce()
        try:
            await self._time.wait(self._time.now() + timedelta(seconds=seconds))
        finally:
            self.retrying -= 1


def _queue_of(body: Json) -> object:
    """An update's queue. Order holds among a chat's messages, and among a user's presses."""
    match body:
        case {"message": {"chat": {"id": int(chat_id)}}}:
            return "chat", chat_id
        case {"callback_query": {"from": {"id": int(user_id)}}}:
            return "user", user_id
    return body["update_id"]
