"""The CPU time of a sprint turn, Redis included, against that of a bare bot (`floor.py`).

The two alternate every few turns, so that both meet the same machine. Linux only.
"""

import argparse
import asyncio
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from statistics import mean, median

from rig import (
    NARDY,
    UNPACED,
    board,
    cpu_seconds,
    scratch_redis,
    seat,
    start_bot,
    stop_bot,
    until,
    ways_on,
)
from usage import Usage

from bot.storage.store import connect
from emulator import Emulator, User

FLOOR = (sys.executable, str(Path(__file__).with_name("floor.py")))
AT_ONCE = 30
EVERY = 4
STINT = 10
"""Turns."""
PAUSE = 0.01
"""After both boards have changed, for whatever a bot does after its edits."""


class Table:
    """Counts plays. Whatever else is pressed on the way is charged to them."""

    def __init__(self, telegram: Emulator) -> None:
        self.telegram, self.random = telegram, Random(1)
        self.players: tuple[User, ...] = ()

    async def turn(self) -> None:
        while True:
            if not self.players or "🏆" in board(self.players[0]).text:
                self.players = await seat(self.telegram, 25, cube=False)
            mover = next(filter(ways_on, self.players))
            key = self.random.choice(ways_on(mover))
            await self.press(mover, key.data, [mover] if ":draft:" in key.data else self.players)
            if ":move:" in key.data:
                return

    async def press(self, mover: User, data: str, shown_to: Sequence[User]) -> None:
        before = [(board(player), board(player).edits) for player in shown_to]
        mover.press_data(board(mover), data)
        await self.telegram.until(lambda: all(each.edits > edits for each, edits in before), 30)
        await asyncio.sleep(PAUSE)


class BareTable(Table):
    """A play with no cube: one press and two edits."""

    async def turn(self) -> None:
        if not self.players:
            self.players = self.telegram.user("Host"), self.telegram.user("Guest")
            for player in self.players:
                player.send("board")
            await until(lambda: all(map(board, self.players)))
        await self.press_to_edit(self.players)

    async def press_to_edit(self, shown_to: Sequence[User]) -> None:
        data = " ".join(f"{player.id}:{board(player).id}" for player in shown_to)
        await self.press(self.players[0], data, shown_to)


class BareDefaultTable(BareTable):
    """The calls of a default turn: a play, and a roll with its one edit."""

    async def turn(self) -> None:
        await super().turn()
        await self.press_to_edit(self.players[:1])


class DefaultTable(Table):
    """A sprint to 3 with the cube, as /sprint starts it. A turn includes its press on Roll."""

    async def turn(self) -> None:
        while True:
            if not self.players or "🏆" in board(self.players[0]).text:
                self.players = await seat(self.telegram, 3)
            await until(
                lambda: any(map(ways_on, self.players)) or "🏆" in board(self.players[0]).text
            )
            if mover := next(filter(ways_on, self.players), None):
                key, shown = self.random.choice(ways_on(mover)), board(mover).content
                mover.press(board(mover), key)
                await until(lambda m=mover, s=shown: board(m).content is not s)
                if ":move:" in key.data:
                    return


async def cost(table: Table, pids: list[int], turns: int) -> list[float]:
    """Milliseconds for a turn in each process."""
    before = list(map(cpu_seconds, pids))
    for _ in range(turns):
        await table.turn()
    return [1000 * (cpu_seconds(pid) - was) / turns for pid, was in zip(pids, before, strict=True)]


async def one_round(sides: Sequence[tuple[Table, list[int]]], turns: int) -> list[float]:
    stints = [
        [each for side in sides for each in await cost(*side, STINT)] for _ in range(turns // STINT)
    ]
    return [*map(mean, zip(*stints, strict=True))]


async def measure(redis_url: str, rounds: int, turns: int) -> None:
    options = {"private_rate": None, "log_size": 20}
    async with (
        Emulator(**options) as ours,
        Emulator(**options) as bare,
        connect(redis_url) as redis,
    ):
        bot = await start_bot(ours, redis_url, **UNPACED)
        floor = await start_bot(bare, "", FLOOR)
        sides = (
            (BareTable(bare), [floor.pid]),
            (Table(ours), [bot.pid, (await redis.info())["process_id"]]),
        )
        try:
            results = [await one_round(sides, turns) for _ in range(rounds + 1)][1:]
        finally:
            await asyncio.gather(stop_bot(bot), stop_bot(floor))
    ratios = [(own + stored) / least for least, own, stored in results]
    least, own, stored = map(median, zip(*results, strict=True))
    print(f"floor {least:.1f} ms; ours {own:.1f} ms, and {stored:.1f} ms in Redis")
    print(f"ratio: median {median(ratios):.2f}, from {min(ratios):.2f} to {max(ratios):.2f}")


async def measure_cold(redis_url: str, seconds: float) -> None:
    """Both bots start afresh and run side by side, each with 30 tables and a turn every 4 s."""
    async with (
        Emulator() as ours,
        Emulator(private_rate=None) as bare,
        connect(redis_url) as redis,
    ):
        bot, floor = await start_bot(ours, redis_url), await start_bot(bare, "", FLOOR)
        await until(lambda: ours.polling and bare.polling)
        turns, random = Counter[Emulator](), Random(1)

        async def play(table: Table) -> None:
            table.random = Random(random.random())
            await asyncio.sleep(random.uniform(0, EVERY))
            while True:
                pause = asyncio.ensure_future(asyncio.sleep(EVERY))
                await table.turn()
                turns[table.telegram] += 1
                await pause

        least, before = cpu_seconds(floor.pid), await Usage.so_far([bot.pid], redis)
        kinds = (BareDefaultTable, bare), (DefaultTable, ours)
        playing = [asyncio.create_task(play(kind(each))) for kind, each in kinds * AT_ONCE]
        await asyncio.wait(playing, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION)
        least = (cpu_seconds(floor.pid) - least) / turns[bare]
        used = (await Usage.so_far([bot.pid], redis)).since(before, shared_by=turns[ours])
        for task in playing:
            task.cancel()
        await asyncio.gather(stop_bot(bot), stop_bot(floor))
    for name, telegram, cost in (("floor", bare, f"{1000 * least:.2f} ms"), ("ours", ours, used)):
        methods = Counter(call.method for call in telegram.calls)
        pictures = methods["editMessageMedia"] + methods["sendPhoto"]
        presses, boards = (n / turns[telegram] for n in (methods["answerCallbackQuery"], pictures))
        print(f"{name}: {presses:.1f} presses and {boards:.1f} boards, {cost}")
    print(f"ratio {(used.worker + used.redis) / least:.2f} over {turns[ours]} turns")


async def measure_part(redis_urls: list[str], part: str, rounds: int, turns: int) -> None:
    """Alternate the bot with a copy of it that lacks that part."""
    async with AsyncExitStack() as stack:
        sides = []
        for url, command in zip(
            redis_urls, (NARDY, (sys.executable, "unguarded.py", part)), strict=True
        ):
            telegram = await stack.enter_async_context(Emulator(private_rate=None, log_size=20))
            redis = await stack.enter_async_context(connect(url))
            bot = await start_bot(telegram, url, command, **UNPACED)
            stack.push_async_callback(stop_bot, bot)
            sides.append((Table(telegram), [bot.pid, (await redis.info())["process_id"]]))
        results = [await one_round(sides, turns) for _ in range(rounds + 1)][1:]
    saved = [1 - sum(each[:2]) / sum(each[2:]) for each in results]
    print(
        f"the part saves {median(saved):.0%} of a turn, from {min(saved):.0%} to {max(saved):.0%}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7, help="after one to warm up")
    parser.add_argument("--turns", type=int, default=200)
    parser.add_argument("--without", choices=["cache", "copies"], help="measure what that saves")
    parser.add_argument(
        "--cold", type=float, metavar="SECONDS", help="default matches, from a start"
    )
    arguments = parser.parse_args()
    size = arguments.rounds, arguments.turns
    with scratch_redis() as url:
        if arguments.cold:
            asyncio.run(measure_cold(url, arguments.cold))
        elif arguments.without:
            with scratch_redis() as other:
                asyncio.run(measure_part([url, other], arguments.without, *size))
        else:
            asyncio.run(measure(url, *size))
