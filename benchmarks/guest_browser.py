"""A guest's browser in the fault run. It asks again, of any worker, until it gets an answer."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from aiohttp import ClientError, ClientResponse, ClientSession
from page_player import PagePlayer

from bot.web.visitors import SESSION_COOKIE

_ADDRESSES = count()


@dataclass
class GuestBrowser:
    http: ClientSession
    port: Callable[[], int]
    token: str = ""

    def __post_init__(self) -> None:
        number = next(_ADDRESSES)
        self.address = f"100.64.{number // 256}.{number % 256}"

    async def read(self, path: str) -> str:
        return await (await self._ask("GET", path)).text()

    async def press(self, path: str, **fields: str) -> str:
        """Open a page and send its form. Returns the path that it leads to."""
        nonce = re.search(r'name="nonce" value="([^"]+)', await self.read(path))
        answer = await self._ask("POST", path, fields | {"nonce": nonce[1] if nonce else ""})
        if cookie := answer.cookies.get(SESSION_COOKIE):
            self.token = cookie.value
        return answer.headers.get("Location", "")

    def board(self, path: str) -> PagePlayer:
        return PagePlayer(path, cookie=f"{SESSION_COOKIE}={self.token}", address=self.address)

    async def _ask(self, method: str, path: str, fields: dict | None = None) -> ClientResponse:
        headers = {"Cookie": f"{SESSION_COOKIE}={self.token}", "X-Forwarded-For": self.address}
        headers["Accept-Language"] = "en"
        while True:
            with suppress(ClientError, ConnectionError):
                url = f"http://127.0.0.1:{self.port()}{path}"
                answer = await self.http.request(
                    method, url, data=fields, headers=headers, allow_redirects=False
                )
                await answer.read()
                return answer
            await asyncio.sleep(0.3)
