"""A page as the benchmarks play it: the messages that the real one sends, with no browser."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any
from urllib.parse import urlsplit

from aiohttp import ClientError, ClientSession, ClientWebSocketResponse

PUBLIC = {"NARDY_PUBLIC_URL": "https://club.example"}
"""Only links carry this address. Sockets go straight to a worker's port."""

_PING_SECONDS = 4


class PagePlayer:
    def __init__(
        self, url: str, launch_data: str = "", cookie: str = "", address: str = ""
    ) -> None:
        self._headers = {"Cookie": cookie, "X-Forwarded-For": address} if cookie else {}
        self.path, self.called_to = urlsplit(url).path, ""
        self._hello = {"path": self.path, "launch": launch_data, "language": "en"}
        self._ws: ClientWebSocketResponse | None = None
        self._moves: dict[str, Any] = {}
        self.match: dict[str, Any] = {}
        self.decided_at = 0.0
        """When the present decision arrived."""
        self.seen: set[str] = set()
        """Every play that it has been shown, as JSON."""

    @property
    def waits(self) -> bool:
        """Whether the opponent is on turn."""
        return self.match["actor"] not in (None, self.match["seat"])

    async def stay_connected(self, http: ClientSession, port: Callable[[], int]) -> None:
        while True:
            with suppress(ClientError, ConnectionError):
                async with http.ws_connect(
                    f"http://127.0.0.1:{port()}/app/socket", headers=self._headers
                ) as self._ws:
                    await self._ws.send_json(self._hello)
                    await self._send(action="here")
                    pinging = asyncio.create_task(self._ping())
                    try:
                        async for message in self._ws:
                            await self._receive(json.loads(message.data))
                    finally:
                        pinging.cancel()
            await asyncio.sleep(0.3)

    async def throw(self) -> None:
        if self.match.get("unthrown") and not self.waits:
            await self._send(action="throw", decision=self.match["decision"])

    async def go_on(self, random: Random) -> list[list[int]] | None:
        """Answer what is asked, if anything. Returns the steps, if that was a move."""
        decision = self.match.get("decision")
        if keys := [key for key in self.match.get("buttons", ()) if key["action"] == "say"]:
            await self._send(action="say", value=keys[-1]["value"], decision=decision)
        elif self.match and self._moves.get("decision") == decision and self.match["roll"]:
            await self.throw()
            stages, steps, at = self._moves["stages"], [], 0
            while stages[at]:
                *step, at = random.choice(stages[at])
                steps.append(step)
                await self._send(action="draft", decision=decision, steps=[s[:2] for s in steps])
            await self._send(action="move", decision=decision, steps=[s[:2] for s in steps])
            return steps
        return None

    async def _receive(self, message: dict[str, Any]) -> None:
        if message["type"] == "moves":
            self._moves = message
        elif message["type"] == "person" and message["notice"] and message["notice"]["opens"]:
            self.called_to = message["notice"]["path"]
        elif message["type"] in ("match", "change"):
            message = self.match | message
            if message["decision"] != self.match.get("decision"):
                self.decided_at = time.monotonic()
            self.match = message
            if message["seat"] and (events := message.get("lastEvents")):
                self.seen |= {json.dumps(e) for e in events if e and "steps" in e}
            if message["version"] is not None:
                await self._send(action="shown", decision=message["version"])

    async def _ping(self) -> None:
        while True:
            await asyncio.sleep(_PING_SECONDS)
            await self._send(action="ping")

    async def _send(self, **action: object) -> None:
        with suppress(ClientError, ConnectionError):
            if self._ws:
                await self._ws.send_json(action)
