"""Matches, tournaments and a broadcast on several workers, while everything that can fail does."""

import argparse
import asyncio
import sys
import tempfile
import time
from collections import Counter
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from random import Random

from aiohttp import ClientSession, DummyCookieJar, TCPConnector
from arenas import Arenas
from broadcast import announce, subscribe
from cluster import Cluster, kill
from cup import Cup
from guest_browser import GuestBrowser
from page_player import PUBLIC
from rig import UNPACED, until
from witness import Pair

from bot.storage.store import Store, connect
from bot.timekeeping import Time
from emulator import Emulator

AT_ONCE = 80
GUESTS = 0.25
"""The share of the matches that have a guest, and of the entrants who are guests."""
ARENA = 12
"""Its players, unless the tournament has fewer."""
IN_FLIGHT = 32
"""Reminders that one crash may repeat."""
CLIENT_TIMEOUT = 20
CUP_WAITS = 240
"""Seconds in which nothing happens by design: check-in, with outages added."""
EDIT_SECONDS = (0.3, 0.8)
CLOCK_ERRORS = (-3 * 3600, -45, -3, 3, 45, 3 * 3600)


async def some_work(telegram: Emulator, calls: int) -> None:
    """Faults keep step with the work done, or on a slow machine nothing else would happen."""
    since = datetime.now(UTC)
    await until(
        lambda: sum(each.at > since for each in telegram.calls if each.chat_id) >= calls, step=0.05
    )


async def upset_telegram(
    telegram: Emulator, random: Random, done: Counter[str], options: argparse.Namespace
) -> None:
    while True:
        await some_work(telegram, random.randint(1, 2 * options.calls))
        done[fault := random.choices(["429", "5xx", "stall"], [8, 8, 1])[0]] += 1
        method = random.choice(["editMessageMedia", "editMessageMedia", None])
        if fault == "429":
            telegram.fail(method, 429, retry_after=random.randint(1, 3))
        elif fault == "5xx":
            telegram.fail(method, random.choice([500, 502, 504]))
        else:
            hold = telegram.hold(method, applied=random.random() < 0.5)
            asyncio.get_running_loop().call_later(options.stall, hold.release)


async def upset_polls(
    telegram: Emulator, random: Random, done: Counter[str], options: argparse.Namespace
) -> None:
    method = "getWebhookInfo" if options.webhook else "getUpdates"
    while True:
        await asyncio.sleep(random.uniform(0.5, 1.5) * options.every)
        await some_work(telegram, 20)
        done[fault := random.choices(["failed poll", "slow poll"], [3, 1])[0]] += 1
        if fault == "failed poll":
            telegram.fail(method, 502, times=random.choice([1, 1, 1, 4]))
        else:
            hold = telegram.hold(method, applied=True)
            asyncio.get_running_loop().call_later(random.uniform(1, 10), hold.release)


async def upset_clock(cluster: Cluster, random: Random, done: Counter[str], every: float) -> None:
    """Each wrong setting is corrected by the next step."""
    try:
        while True:
            for error in (random.choice(CLOCK_ERRORS), 0):
                await asyncio.sleep(random.uniform(1, 4) * every)
                await some_work(cluster.telegram, 20)
                cluster.set_clock(error)
                done["clock step"] += 1
    finally:
        cluster.set_clock(0)


def edit_latency(random: Random, method: str) -> float:
    return random.uniform(*EDIT_SECONDS) if method.startswith("editMessage") else 0


async def upset_servers(cluster: Cluster, random: Random, done: Counter[str], every: float) -> None:
    while True:
        for fault in ("worker killed", "Redis killed", "worker killed"):
            await asyncio.sleep(random.uniform(0.5, 1.5) * every)
            await some_work(cluster.telegram, 20)
            done[fault] += 1
            if fault == "Redis killed":
                await cluster.restart_redis(down=random.uniform(0, every / 2))
            else:
                # The oldest is the one most likely to be in the lead.
                await kill([*cluster.workers][0 if random.random() < 0.7 else -1])


async def supervise(cluster: Cluster, size: int) -> None:
    """Replace dead workers. One also exits as it starts if Redis is away or its port is taken."""
    while True:
        await cluster.fill(size)
        await asyncio.sleep(1)


async def run(options: argparse.Namespace, folder: Path) -> Counter[str]:
    random, done, began = Random(options.seed), Counter[str](), time.monotonic()
    telegram = Emulator(log_size=50, private_rate=None if options.unpaced else 60)
    cluster = Cluster(telegram, folder, options.without)
    cluster.settings = {"NARDY_DELAY": str(options.delay)} | (UNPACED if options.unpaced else {})
    cluster.settings |= PUBLIC
    async with (
        telegram,
        cluster.running(webhook=options.webhook),
        connect(cluster.url) as redis,
        ClientSession(connector=TCPConnector(limit=0), cookie_jar=DummyCookieJar()) as http,
    ):
        new_browser = partial(GuestBrowser, http, cluster.next_port)

        def new_pair() -> Pair:
            return Pair(
                telegram,
                Random(random.random()),
                connect=lambda page: page.stay_connected(http, cluster.next_port),
                browser=new_browser() if random.random() < GUESTS else None,
            )

        store = Store(redis, Time())
        fans = [telegram.user(f"Fan {n}") for n in range(options.subscribers)]
        await store.transact(partial(subscribe, fans))
        guests = [new_browser() for _ in range(int(options.entrants * GUESTS))]
        in_chat = options.entrants - len(guests)
        if cup := options.entrants and Cup(telegram, in_chat, guests, Random(options.seed)):
            cluster.settings["NARDY_ADMINS"] = str(cup.organiser.id)
            await store.transact(cup.create)
        in_arena = min(options.entrants, ARENA)
        visitors = [new_browser() for _ in range(int(in_arena * GUESTS))]
        if arenas := in_arena and Arenas(
            telegram, in_arena - len(visitors), visitors, Random(options.seed)
        ):
            await store.transact(arenas.create)
        supervising = asyncio.create_task(supervise(cluster, options.workers))
        await until(telegram.commands)
        telegram.reorder(Random(options.seed))
        if not options.unpaced:
            telegram.slow_down(partial(edit_latency, Random(options.seed)))
        await store.transact(announce)
        pairs = [new_pair() for _ in range(options.matches)]
        troubles = (
            upset_telegram(telegram, Random(random.random()), done, options),
            upset_servers(cluster, Random(random.random()), done, options.every),
            upset_polls(telegram, Random(random.random()), done, options),
            upset_clock(cluster, Random(random.random()), done, options.every),
        )
        upsets = [supervising, *map(asyncio.create_task, troubles)]
        cups = [each.play(store, CUP_WAITS + options.patience) for each in (cup, arenas) if each]
        await asyncio.gather(play_all(pairs, options.patience), *cups)
        while done["worker killed"] + done["Redis killed"] < options.kills:
            pairs.append(new_pair())
            await pairs[-1].play(options.patience)
        for upset in upsets:
            upset.cancel()
        await asyncio.wait(upsets)
        await cluster.restart_redis()
        await cluster.fill(options.workers)
        deadline = time.monotonic() + options.patience
        await until(lambda: all(f.chat.messages for f in fans) or time.monotonic() > deadline)
        found = Counter([fault for pair in pairs for fault in await store.transact(pair.faults)])
        if cup:
            found.update(await store.transact(cup.faults))
            field = f"{options.entrants} with {len(guests)} guests"
            print(f"a tournament of {field}, resumed {cup.resumed} times")
        if arenas:
            found.update(await store.transact(arenas.faults))
            print(f"{len(arenas.ids)} arenas of {in_arena}, with {arenas.games} games")
    for pair in [pair for pair in pairs if pair.stuck][:3]:
        print("stuck at:", *(each.chat.messages for each in pair.players))
    repeats = sum(max(len(fan.chat.messages) - 1, 0) for fan in fans)
    found["reminder lost"] = sum(not fan.chat.messages for fan in fans)
    allowed = IN_FLIGHT * (done["worker killed"] + done["Redis killed"]) + done["stall"]
    found["reminder repeated beyond the bound"] = max(repeats - allowed, 0)
    print(f"{len(pairs)} matches, {len(fans)} reminders ({repeats} repeated)")
    print(f"{sum(len(pair.pages) for pair in pairs)} players on pages")
    print(f"{sum(bool(pair.browser) for pair in pairs)} of them guests")
    print(f"took {time.monotonic() - began:.0f} s")
    print("injected:", dict(done))
    return +found


async def play_all(pairs: list[Pair], patience: float) -> None:
    seats = asyncio.Semaphore(AT_ONCE)

    async def play(pair: Pair) -> None:
        async with seats:
            await pair.play(patience)

    await asyncio.gather(*map(play, pairs))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--entrants", type=int, default=32, help="0 for no tournament or arena")
    parser.add_argument("--subscribers", type=int, default=1000)
    parser.add_argument("--workers", type=int, default=3)
    parser.add_argument("--webhook", action="store_true", help="in place of polling")
    parser.add_argument("--every", type=float, default=12, help="seconds between kills")
    parser.add_argument("--kills", type=int, default=0, help="play more matches until so many")
    parser.add_argument("--calls", type=int, default=15, help="between Telegram's faults, up to 25")
    parser.add_argument("--stall", type=float, default=CLIENT_TIMEOUT + 1, help="seconds")
    parser.add_argument("--patience", type=float, default=60, help="seconds until a match is stuck")
    parser.add_argument("--delay", type=int, default=10, help="the clock's, in seconds")
    parser.add_argument("--unpaced", action="store_true", help="no rate limits or edit latency")
    parser.add_argument("--without", choices=["comparison", "retries"], help="take a guard out")
    with tempfile.TemporaryDirectory() as scratch:
        faults = asyncio.run(run(parser.parse_args(), Path(scratch)))
    print("FAULTS:" if faults else "no faults", *(f"{name} x{n};" for name, n in faults.items()))
    sys.exit(bool(faults))
