"""A hall: workers with their defaults, and people who play on their pages."""

import asyncio
import gc
import resource
import socket
import time
from asyncio.subprocess import DEVNULL
from collections.abc import AsyncIterator, Coroutine, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import cycle
from random import Random
from typing import Any, NamedTuple

import uvloop
from aiohttp import ClientSession, DummyCookieJar, TCPConnector
from guest_browser import GuestBrowser
from page_player import PUBLIC, PagePlayer
from redis.asyncio import Redis
from rig import (
    NARDY,
    UNPACED,
    board,
    page_of,
    peak,
    percentile,
    scratch_redis,
    seat,
    start_bot,
    stop_bot,
    until,
)
from usage import Usage

from bot.storage.store import connect
from emulator import Emulator

EVERY = 4
_SEATED_AT_ONCE = 20
_THROW_SECONDS = 1


class Figures(NamedTuple):
    delays: list[float]
    moves: int
    seconds: float
    used: Usage
    peak: float
    """Megabytes, of the largest worker."""

    def row(self) -> str:
        share = self.used.worker / self.seconds
        return f"{len(self.delays)}  {spread(self.delays)}  {share:.0%}  {self.peak:.0f}"

    @property
    def per_move(self) -> Usage:
        return self.used.since(Usage(0, 0, 0, 0), shared_by=self.moves)


class Hall:
    def __init__(
        self, telegram: Emulator, http: ClientSession, redis: Redis, workers: dict[int, int]
    ) -> None:
        """`workers` has the port of each, by its process id. Pages go to each in turn."""
        self.telegram, self.http, self.redis, self.workers = telegram, http, redis, workers
        self.port, self.random = cycle(workers.values()).__next__, Random(1)
        self.tasks: set[asyncio.Task[None]] = set()
        self.moves = 0
        self.delays: list[float] = []
        """From sending a move until the opponent, or a watcher, has the next decision."""
        self.answers: list[float] = []
        """From sending a move until the computer has made its own."""
        self._seating = asyncio.Semaphore(_SEATED_AT_ONCE)

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self.tasks.add(task := asyncio.create_task(work))
        return task

    def open(self, page: PagePlayer) -> asyncio.Task[None]:
        return self.start(page.stay_connected(self.http, self.port))

    async def begin(self, game: str, watchers: int = 0, think: float = 0) -> None:
        """Start a match between two people. With `think`, each move takes them up to so long."""
        async with self._seating:
            users = await seat(self.telegram, 25, cube=False, game=game)
            url = page_of(board(users[0]))
            players = [PagePlayer(url, self.telegram.launch_data(user)) for user in users]
        watching = [PagePlayer(url) for _ in range(watchers)]
        for page in (*players, *watching):
            self.open(page)
        await until(lambda: all(page.match for page in (*players, *watching)))
        self.start(self._play(players, watching, think))

    async def play_computer(self) -> None:
        """A guest who presses `Play the computer`, and again whenever the game is over."""
        browser = GuestBrowser(self.http, self.port)
        await asyncio.sleep(self.random.uniform(0, EVERY))
        while True:
            page = browser.board(await browser.press("/app/", do="computer"))
            connected = self.open(page)
            await until(lambda p=page: p.match)
            while page.match["clock"]:
                pause, sent = asyncio.ensure_future(asyncio.sleep(EVERY)), time.monotonic()
                if await page.go_on(self.random):
                    await until(lambda p=page, s=sent: p.decided_at > s and not p.waits, step=0.1)
                    self.answers.append(page.decided_at - sent)
                await pause
            connected.cancel()

    async def measure(self, seconds: float, after: float = 3 * EVERY) -> Figures:
        """By default it begins once the first moves are over."""
        await asyncio.sleep(after)
        self.moves, self.delays, self.answers = 0, [], []
        before = await Usage.so_far(self.workers, self.redis)
        await asyncio.sleep(seconds)
        used = (await Usage.so_far(self.workers, self.redis)).since(before)
        return Figures([*self.delays], self.moves, seconds, used, max(map(peak, self.workers)))

    async def _play(
        self, players: list[PagePlayer], watching: list[PagePlayer], think: float
    ) -> None:
        await asyncio.sleep(self.random.uniform(0, EVERY))
        while True:
            begun = players[0].match["actor"]
            seconds = self.random.uniform(0, think) if think and begun else EVERY
            pause = asyncio.ensure_future(asyncio.sleep(seconds))
            for mover, other in (players, players[::-1]):
                sent = time.monotonic()
                if await mover.go_on(self.random):
                    pages = watching or [other]
                    await until(lambda p=pages, s=sent: all(e.decided_at > s for e in p), step=0.5)
                    self.delays += [page.decided_at - sent for page in pages]
                    self.moves += 1
                    break
            if think:  # the throw comes first, and so is stored apart from the move
                await asyncio.wait([pause], timeout=_THROW_SECONDS)
                await asyncio.gather(*(each.throw() for each in players))
            await pause


@asynccontextmanager
async def open_hall(
    workers: int = 1, command: Sequence[str] = NARDY, *, unpaced: bool = False
) -> AsyncIterator[Hall]:
    async with AsyncExitStack() as stack:
        rate, paces = (None, UNPACED) if unpaced else (60, {})
        url = stack.enter_context(scratch_redis())
        telegram = await stack.enter_async_context(Emulator(log_size=20, private_rate=rate))
        http = ClientSession(connector=TCPConnector(limit=0), cookie_jar=DummyCookieJar())
        await stack.enter_async_context(http)
        ports = {}
        for _ in range(workers):
            with socket.create_server(("127.0.0.1", 0)) as free:
                port = free.getsockname()[1]
            settings = PUBLIC | paces | {"NARDY_LISTEN": str(port)}
            bot = await start_bot(telegram, url, command, DEVNULL, **settings)
            stack.push_async_callback(stop_bot, bot)
            ports[bot.pid] = port
            async with asyncio.timeout(60):
                await GuestBrowser(http, lambda port=port: port).read("/health")
        await until(lambda: telegram.polling)
        hall = Hall(telegram, http, await stack.enter_async_context(connect(url)), ports)
        yield hall
        for task in hall.tasks:
            if task.done() and not task.cancelled():
                task.result()
            task.cancel()


def run(main: Coroutine[Any, Any, None]) -> None:
    """Everyone's pages run in this process, whose pauses would be counted against the bot."""
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    gc.disable()
    uvloop.run(main)


def spread(seconds: list[float]) -> str:
    """The median, the 99th percentile and the worst, in milliseconds."""
    return "  ".join(f"{1000 * percentile(seconds, share):.0f}" for share in (0.5, 0.99, 1))
