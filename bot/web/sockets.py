"""One page's WebSocket, with its limits. A reader who falls behind gets only the newest state."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from time import monotonic

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic_core import to_json

from bot.web.messages import Json

LARGEST_MESSAGE = 8192
MESSAGES_A_SECOND = 20
BURST = 60
SENT_AT_ONCE = 25
"""To how many pages a state is sent before other work has a turn."""

_PING_SECONDS = 10
_SEND_SECONDS = 10
_NEVER_WAITED_FOR = 16_000
"""A transport takes so many bytes at once, and then a send needs no time limit."""


class PageSocket:
    def __init__(self, request: web.Request) -> None:
        self._request = request
        self.id = secrets.token_hex(4)
        # aiohttp refuses a message of exactly `max_msg_size`. Compression would keep a third of a
        # megabyte for each socket.
        self.ws = web.WebSocketResponse(
            max_msg_size=LARGEST_MESSAGE + 1, heartbeat=_PING_SECONDS, compress=False
        )
        self._unsent: dict[str, bytes] = {}
        self._wake = asyncio.Event()

    def send(self, message: Json) -> None:
        self.send_encoded(message["type"], to_json(message))

    def send_encoded(self, kind: str, encoded: bytes) -> None:
        """Queue a message in place of any unsent one of its kind. It never waits."""
        self._unsent.pop(kind, None)
        self._unsent[kind] = encoded
        self._wake.set()

    def holds(self, kind: str) -> bool:
        """Whether a message of that kind has yet to be sent."""
        return kind in self._unsent

    async def write(self) -> None:
        """Send what is queued, until cancelled."""
        while await self._wake.wait():
            self._wake.clear()
            await self.flush()

    async def flush(self) -> None:
        """A page that is gone or does not read is cut off, as a polite close would wait too."""
        try:
            while self._unsent and (transport := self._request.transport):
                message = self._unsent.pop(next(iter(self._unsent)))
                if transport.get_write_buffer_size() + len(message) < _NEVER_WAITED_FOR:
                    await self.ws.send_frame(message, WSMsgType.TEXT)
                else:
                    async with asyncio.timeout(_SEND_SECONDS):
                        await self.ws.send_frame(message, WSMsgType.TEXT)
        except (ConnectionError, TimeoutError):
            if transport := self._request.transport:
                transport.abort()

    async def answer_pings(self) -> None:
        """Serve a page that only listens."""
        async for _ in self.received():
            self.send({"type": "pong"})

    async def received(self) -> AsyncIterator[str]:
        """The page's messages, until it closes or sends too many."""
        allowance, checked = float(BURST), monotonic()
        async for message in self.ws:
            now = monotonic()
            allowance = min(allowance + (now - checked) * MESSAGES_A_SECOND, BURST) - 1
            checked = now
            if message.type is not WSMsgType.TEXT or allowance < 0:
                await self.ws.close(code=WSCloseCode.POLICY_VIOLATION)
                return
            yield message.data
