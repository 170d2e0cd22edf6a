"""Calls to Telegram for each played turn, over whole sprint matches through the emulator."""

import argparse
import asyncio
import random
from collections import Counter

from rig import board, scratch_redis, seat, ways_on

from bot.app import App
from bot.settings import Settings
from bot.storage.store import connect
from emulator import Emulator


async def quiet(telegram: Emulator) -> None:
    while True:
        try:
            await asyncio.wait_for(telegram.changed(), 0.15)
        except TimeoutError:
            return


async def play(
    telegram: Emulator, chooser: random.Random, tally: Counter[tuple[str, int, int]]
) -> None:
    host, guest = await seat(telegram, 3)
    while "🏆" not in board(host).text:
        for mover, other in ((host, guest), (guest, host)):
            if not (buttons := ways_on(mover)):
                continue
            pressed, before = chooser.choice(buttons), len(telegram.calls)
            mover.press(board(mover), pressed)
            await quiet(telegram)
            calls = Counter(call.chat_id for call in list(telegram.calls)[before:])
            kind = {"move": "play", "draft": "step", "say": pressed.text}
            act = (pressed.data or "").split(":")[3]
            tally[kind[act], calls[mover.id], calls[other.id]] += 1


async def measure(redis_url: str, matches: int) -> None:
    tally: Counter[tuple[str, int, int]] = Counter()
    async with Emulator(private_rate=None) as telegram, connect(redis_url) as redis:
        settings = Settings(
            bot_token=telegram.token, telegram_api_url=telegram.url, private_rate=60_000
        )
        app = App(settings, redis)
        running = asyncio.create_task(app.run())
        await app.started.wait()
        for match in range(matches):
            await play(telegram, random.Random(match), tally)
        running.cancel()
        await asyncio.wait([running])
    print("press          calls to presser  calls to opponent  times")
    for (kind, own, other), times in sorted(tally.items()):
        print(f"{kind:<14} {own:>16} {other:>18} {times:>6}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=5)
    with scratch_redis() as url:
        asyncio.run(measure(url, parser.parse_args().matches))
