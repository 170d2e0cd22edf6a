"""Live matches on pages, and then many watchers of one match, on one worker with its defaults."""

import argparse
import asyncio
import resource
import socket
import time
from asyncio.subprocess import DEVNULL
from random import Random

from aiohttp import ClientSession, TCPConnector
from page_player import PUBLIC, PagePlayer
from rig import (
    board,
    cpu_seconds,
    page_of,
    peak,
    percentile,
    scratch_redis,
    seat,
    start_bot,
    stop_bot,
    until,
)

from emulator import Emulator

EVERY = 4
GAMES = ("long", "short", "sprint")
SEATED_AT_ONCE = 20


class Hall:
    def __init__(self, telegram: Emulator, http: ClientSession, port: int) -> None:
        self.telegram, self.http, self.port, self.random = telegram, http, port, Random(1)
        self.tasks: list[asyncio.Task[None]] = []
        self.delays: list[float] = []
        self._seating = asyncio.Semaphore(SEATED_AT_ONCE)

    def open(self, url: str, launch_data: str = "") -> PagePlayer:
        page = PagePlayer(url, launch_data)
        self.tasks.append(asyncio.create_task(page.stay_connected(self.http, lambda: self.port)))
        return page

    async def begin(self, game: str, watchers: int = 0) -> None:
        async with self._seating:
            users = await seat(self.telegram, 25, cube=False, game=game)
            url = page_of(board(users[0]))
            players = [self.open(url, self.telegram.launch_data(user)) for user in users]
        watching = [self.open(url) for _ in range(watchers)]
        await until(lambda: all(page.match for page in (*players, *watching)))
        self.tasks.append(asyncio.create_task(self._play(players, watching)))

    async def _play(self, players: list[PagePlayer], watching: list[PagePlayer]) -> None:
        """A delay runs from sending a move until the opponent, or a watcher, has the next state."""
        await asyncio.sleep(self.random.uniform(0, EVERY))
        while True:
            pause = asyncio.ensure_future(asyncio.sleep(EVERY))
            for mover, other in (players, players[::-1]):
                sent = time.monotonic()
                if await mover.go_on(self.random):
                    pages = watching or [other]
                    await until(lambda p=pages, s=sent: all(e.decided_at > s for e in p), step=0.5)
                    self.delays += [page.decided_at - sent for page in pages]
                    break
            await pause

    async def report(self, name: str, pid: int, seconds: float) -> None:
        await asyncio.sleep(3 * EVERY)
        self.delays.clear()
        used = cpu_seconds(pid)
        await asyncio.sleep(seconds)
        times = "  ".join(f"{1000 * percentile(self.delays, s):.0f}" for s in (0.5, 0.99, 1))
        share = (cpu_seconds(pid) - used) / seconds
        print(f"{name}  {len(self.delays)}  {times}  {share:.0%}  {peak(pid):.0f}", flush=True)


async def measure(redis_url: str, matches: int, watchers: int, seconds: float) -> None:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    async with (
        Emulator(log_size=20) as telegram,
        ClientSession(connector=TCPConnector(limit=0)) as http,
    ):
        bot = await start_bot(telegram, redis_url, stderr=DEVNULL, NARDY_LISTEN=str(port), **PUBLIC)
        await until(lambda: telegram.polling)
        hall = Hall(telegram, http, port)
        await asyncio.gather(*(hall.begin(GAMES[n % 3], watchers) for n in range(matches)))
        await hall.report(f"{matches}  {watchers}", bot.pid, seconds)
        for task in hall.tasks:
            task.cancel()
        await stop_bot(bot)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=500)
    parser.add_argument("--watchers", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=60, help="measured for each row")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    print("matches  watchers  moves seen  median ms  99% ms  worst ms  worker's CPU  peak MB")
    for row in ((options.matches, 0), (1, options.watchers)):
        if any(row) and row != (1, 0):
            with scratch_redis() as url:
                asyncio.run(measure(url, *row, options.seconds))
