"""A way to wait for anything at all to happen."""

import asyncio


class Changes:
    def __init__(self) -> None:
        self.version = 0
        self._next = asyncio.Event()

    def announce(self) -> None:
        self.version += 1
        self._next.set()
        self._next = asyncio.Event()

    async def after(self, version: int) -> int:
        if version == self.version:
            await self._next.wait()
        return self.version
