"""The servers of the fault run: Redis, the workers and, for a webhook, a proxy before them."""

import asyncio
import socket
import struct
import sys
from asyncio.subprocess import DEVNULL, Process
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from itertools import count
from pathlib import Path

from aiohttp import ClientError, ClientSession, web
from rig import start_bot

from emulator import Emulator


class Cluster:
    def __init__(self, telegram: Emulator, folder: Path, without: str | None) -> None:
        self.telegram, self.folder, self.url = telegram, folder, f"unix://{folder}/redis.sock"
        self._clock = folder / "clock"
        self._clock.write_bytes(struct.pack("d", 0))
        script = ("unguarded.py", without) if without else ("stepped.py", str(self._clock))
        self.command = (sys.executable, *script)
        self.workers: dict[Process, int] = {}
        """With the port of each, oldest first."""
        self.redis: Process | None = None
        self.settings: dict[str, str] = {}
        self._webhook: dict[str, str] = {}
        self._deliveries = count()

    @asynccontextmanager
    async def running(self, *, webhook: bool) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self._stop)
            await self.restart_redis()
            if webhook:
                await self._start_proxy(stack)
            yield

    async def restart_redis(self, down: float = 0) -> None:
        await kill(self.redis)
        await asyncio.sleep(down)
        options = "--port 0 --unixsocket redis.sock --appendonly yes --appendfsync always"
        self.redis = await asyncio.create_subprocess_exec(
            "redis-server", *options.split(), cwd=self.folder, stdout=DEVNULL
        )

    def set_clock(self, error: float) -> None:
        """Put the workers' clocks out by so many seconds."""
        with self._clock.open("r+b") as file:
            file.write(struct.pack("d", error))

    async def fill(self, size: int) -> None:
        self.workers = {
            each: port for each, port in self.workers.items() if each.returncode is None
        }
        while len(self.workers) < size:
            with socket.create_server(("127.0.0.1", 0)) as free:
                port = free.getsockname()[1]
            settings = self.settings | self._webhook | {"NARDY_LISTEN": str(port)}
            worker = await start_bot(self.telegram, self.url, self.command, DEVNULL, **settings)
            self.workers[worker] = port

    def next_port(self) -> int:
        """Each worker's in turn, dead or alive. Port 0, which refuses, while there is none."""
        ports = [*self.workers.values()] or [0]
        return ports[next(self._deliveries) % len(ports)]

    async def _stop(self) -> None:
        for process in (*self.workers, self.redis):
            await kill(process)

    async def _start_proxy(self, stack: AsyncExitStack) -> None:
        app, session = web.Application(), await stack.enter_async_context(ClientSession())
        app.router.add_post("/hook", partial(self._forward, session))
        runner = web.AppRunner(app, shutdown_timeout=0.1)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        url = f"http://127.0.0.1:{runner.addresses[0][1]}/hook"
        self._webhook = {"NARDY_WEBHOOK_URL": url, "NARDY_WEBHOOK_SECRET": "fault-run"}

    async def _forward(self, session: ClientSession, request: web.Request) -> web.Response:
        url = f"http://127.0.0.1:{self.next_port()}/hook"
        try:
            async with session.post(
                url, data=await request.read(), headers=request.headers
            ) as answer:
                return web.Response(status=answer.status)
        except ClientError:
            return web.Response(status=502)


async def kill(process: Process | None) -> None:
    if process and process.returncode is None:
        process.kill()
        await process.wait()
