"""Live sprint matches on one worker with pacing lifted, each with a press every 4 s. Linux only."""

import argparse
import asyncio
import gc
import time
from datetime import UTC, datetime
from random import Random

from rig import (
    UNPACED,
    board,
    cpu_seconds,
    peak,
    percentile,
    scratch_redis,
    seat,
    start_bot,
    stop_bot,
    until,
    ways_on,
)

from emulator import Emulator

EVERY = 4


async def keep_playing(
    telegram: Emulator, random: Random, delays: list[float], wait: float
) -> None:
    """A delay runs from the press until the presser's board has been edited."""
    await asyncio.sleep(wait)
    while True:
        players = await seat(telegram, 25, cube=False)
        while "🏆" not in board(players[0]).text:
            pause = asyncio.ensure_future(asyncio.sleep(EVERY))
            if mover := next(filter(ways_on, players), None):
                message, pressed = board(mover), datetime.now(UTC)
                mover.press(message, random.choice(ways_on(mover)))
                await until(lambda m=message, shown=message.edits: m.edits > shown, step=0.5)
                delays.append((message.edit_date - pressed).total_seconds())
            await pause


async def flood(telegram: Emulator, a_second: int) -> None:
    """One person, with commands and presses by turns."""
    user = telegram.user("Flooder")
    user.send("/start")
    await until(lambda: user.chat.last.from_bot)
    menu = user.chat.last
    while True:
        for _ in range(a_second // 20):
            user.send("/learn")
            user.press_data(menu, "go:help")
        await asyncio.sleep(0.1)


async def measure(redis_url: str, counts: list[int], seconds: float, flooding: int) -> None:
    random, delays, matches = Random(1), list[float](), []
    async with Emulator(private_rate=None, log_size=20) as telegram:
        bot = await start_bot(telegram, redis_url, **UNPACED)
        await until(lambda: telegram.polling)
        print("matches  presses  median ms  99% ms  worker's CPU  peak MB")
        flooder = asyncio.create_task(flood(telegram, flooding))
        for count in counts:
            waits = [random.uniform(0, 3 * EVERY) for _ in range(count - len(matches))]
            matches += [
                asyncio.create_task(keep_playing(telegram, random, delays, w)) for w in waits
            ]
            await asyncio.sleep(5 * EVERY)
            delays.clear()
            began, used = time.monotonic(), cpu_seconds(bot.pid)
            await asyncio.sleep(seconds)
            share = (cpu_seconds(bot.pid) - used) / (time.monotonic() - began)
            median, worst = (1000 * percentile(delays, each) for each in (0.5, 0.99))
            times = f"{count:>7} {len(delays):>8} {median:>10.0f} {worst:>7.0f}"
            print(times, f"{share:>13.0%} {peak(bot.pid):>8.0f}", flush=True)
        for task in (*matches, flooder):
            task.cancel()
        await stop_bot(bot)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "matches", type=int, nargs="*", default=[30, 300, 350, 400], help="in rising order"
    )
    parser.add_argument("--seconds", type=float, default=60, help="measured at each step")
    parser.add_argument("--flood", type=int, default=0, help="updates a second from one more user")
    arguments = parser.parse_args()
    # The emulator runs here, and its pauses would be counted against the bot.
    gc.disable()
    with scratch_redis() as url:
        asyncio.run(measure(url, arguments.matches, arguments.seconds, arguments.flood))
