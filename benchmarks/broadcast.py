"""A reminder to many subscribers, with a `kill -9` halfway and a live match alongside."""

import argparse
import asyncio
import random
import time
from collections import Counter
from datetime import timedelta
from functools import partial

from rig import board, percentile, scratch_redis, seat, start_bot, ways_on

from bot.club import reminder_schedule, schedule_changes
from bot.club.details import Details
from bot.club.subscriptions import Subscription
from bot.settings import Settings
from bot.storage.places import Place
from bot.storage.store import Store, Transaction, connect
from bot.timekeeping import Time
from bot.users.players import Player
from emulator import Emulator, User

THINKING = 1.5
QUIET_SECONDS = 30


async def subscribe(fans: list[User], tx: Transaction) -> None:
    for fan in fans:
        fan.chat.bot_status = "member"
        place = Place(fan.id)
        tx.save(Player(id=fan.id, name=fan.first_name, reachable=True))
        await reminder_schedule.enrol(tx, Subscription(id=str(place), place=place, since=tx.now))


async def announce(tx: Transaction) -> None:
    """So near its start, a tournament has one reminder, due at once at any hour."""
    async with schedule_changes.revising(tx) as revision:
        revision.add(Details(title="Sample", start=tx.now + timedelta(minutes=50)))


async def keep_playing(telegram: Emulator, delays: list[tuple[float, float]]) -> None:
    """Notes when each press was made, and how long its board took to change."""
    chooser = random.Random(1)
    while True:
        players = await seat(telegram, 25)
        while "🏆" not in board(players[0]).text:
            await asyncio.sleep(THINKING)
            if mover := next(filter(ways_on, players), None):
                message, pressed = board(mover), time.monotonic()
                mover.press(message, chooser.choice(ways_on(mover)))
                await telegram.until(lambda m=message, shown=message.edits: m.edits > shown, None)
                delays.append((pressed, time.monotonic() - pressed))


async def until_told(fans: list[User], wanted: int, patience: float) -> None:
    for _ in range(round(patience * 2)):
        if sum(bool(fan.chat.messages) for fan in fans) >= wanted:
            return
        await asyncio.sleep(0.5)


async def measure(redis_url: str, count: int) -> None:
    floor = count / Settings().global_rate * 60
    async with Emulator(log_size=100) as telegram, connect(redis_url) as redis:
        store, delays = Store(redis, Time()), []
        fans = [telegram.user(f"Fan {n}") for n in range(count)]
        for start in range(0, count, 200):
            await store.transact(partial(subscribe, fans[start : start + 200]))
        bot = await start_bot(telegram, redis_url)
        match = asyncio.create_task(keep_playing(telegram, delays))
        await asyncio.sleep(QUIET_SECONDS)
        began = time.monotonic()
        await store.transact(announce)
        await until_told(fans, count // 2, floor * 3)
        bot.kill()
        killed = time.monotonic()
        await bot.wait()
        bot = await start_bot(telegram, redis_url)
        await until_told(fans, sum(bool(fan.chat.messages) for fan in fans) + 10, 60)
        back = time.monotonic()
        await until_told(fans, count, floor * 3)
        took = time.monotonic() - began
        await asyncio.sleep(10)
        match.cancel()
        bot.terminate()
        await bot.wait()
    got = Counter(len(fan.chat.messages) for fan in fans)
    print(f"subscribers {count}, lost {got[0]}, repeated {count - got[0] - got[1]}")
    print(f"took {took:.0f} s, {back - killed:.0f} s restarting; the limit allows {floor:.0f} s")
    spans = {"before": [(0, began)], "during": [(began, killed - 1), (back, began + took)]}
    for name, within in spans.items():
        felt = [1000 * delay for at, delay in delays if any(a <= at < b for a, b in within)]
        figures = (percentile(felt, share) for share in (0.5, 0.95, 1))
        print(
            name,
            len(felt),
            "presses: median {:.0f} ms, 95% {:.0f} ms, worst {:.0f} ms".format(*figures),
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--subscribers", type=int, default=10_000)
    with scratch_redis() as url:
        asyncio.run(measure(url, parser.parse_args().subscribers))
