"""How long people wait for a game, on the real bot in the chat, with injected time.

Run it from the project's root as python -m benchmarks.evening, with `search`, `lobby` or `arena`.
The people are a model: see the constants below.
"""

import argparse
import asyncio
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from statistics import median, quantiles

import pytest

from bot.child_process import Pool
from bot.ops.local_redis import own_redis
from emulator import Emulator, Message, User
from tests.bot.tournaments.conftest import Club
from tests.manual_time import ManualTime
from tests.stage import GO_ON, Stage, find

PEOPLE = 12
ARRIVING = timedelta(hours=1)
PATIENCE = timedelta(minutes=30)
"""Someone who has had no game by then leaves, and counts as having waited that long."""
GAMES = {"Long": 6, "Short": 3, "Sprint": 1}
"""How often each is someone's own game."""
CLOCKS = ("relaxed", "tournament", "blitz")
PRESS_SECONDS = (2, 8)
"""How long a player in an arena takes over each press, Ready included."""

_SIX_IN_MOSCOW = datetime(2027, 3, 1, 15, tzinfo=UTC)


@asynccontextmanager
async def running_bot() -> AsyncIterator[Stage]:
    time, engines = ManualTime(_SIX_IN_MOSCOW), Pool()
    with (
        tempfile.TemporaryDirectory() as folder,
        own_redis(Path(folder)) as url,
        pytest.MonkeyPatch.context() as patch,
    ):
        async with (
            Emulator(time, log_size=50) as telegram,
            Stage(telegram, time, url, patch, Path(folder), engines) as stage,
        ):
            yield stage
        await engines.close()


def last_board(user: User) -> Message | None:
    return next((each for each in reversed(user.chat.messages) if each.photo), None)


@dataclass(eq=False)
class Visitor:
    user: User
    game: str
    clock: str
    came: datetime


async def search(stage: Stage, visitor: Visitor, _: argparse.Namespace) -> None:
    """With the search alone, as /play offers it."""
    terms = f"{visitor.game.lower()}:1:{visitor.clock}:0:1:0"
    visitor.user.press_data(await stage.say(visitor.user, "/play"), f"p:find:{terms}")
    await stage.settle()


async def use_lobby(stage: Stage, visitor: Visitor, options: argparse.Namespace) -> None:
    """Take an open challenge, of one's own game if there is one, or else search."""
    screen = await stage.say(visitor.user, "/lobby")
    offers = [key.text for key in screen.buttons if key.text.startswith("▶️")]
    own = [each for each in offers if visitor.game in each]
    if taken := own or (offers if options.any_game else []):
        await stage.tap(visitor.user, taken[0], screen)
    else:
        await search(stage, visitor, options)


async def evening(random: Random, options: argparse.Namespace) -> list[float]:
    """Each person's wait for one game, in minutes. Whose search runs out looks again."""
    look, waits = search if options.way == "search" else use_lobby, []
    async with running_bot() as stage:
        coming = [
            Visitor(
                stage.telegram.user(f"Player {n}"),
                random.choices([*GAMES], GAMES.values())[0],
                random.choice([CLOCKS[1]] * len(CLOCKS) if options.one_clock else CLOCKS),
                stage.time.now() + ARRIVING * random.random(),
            )
            for n in range(PEOPLE)
        ]
        here: list[Visitor] = []
        while coming or here:
            await stage.wait(15)
            now = stage.time.now()
            for each in [each for each in coming if each.came <= now]:
                coming.remove(each)
                here.append(each)
                each.came = stage.time.now()
                await look(stage, each, options)
            for each in [*here]:
                if last_board(each.user) or now - each.came >= PATIENCE:
                    here.remove(each)
                    waits.append(min(stage.time.now() - each.came, PATIENCE).total_seconds() / 60)
                    if not last_board(each.user) and find(each.user.chat.last, "Cancel"):
                        await stage.tap(each.user, "Cancel")
                elif "Nobody came" in each.user.chat.last.text:
                    await look(stage, each, options)
    return waits


async def evenings(options: argparse.Namespace) -> None:
    runs = [await evening(Random(seed), options) for seed in range(options.evenings)]
    waits, most = [wait for each in runs for wait in each], PATIENCE.total_seconds() / 60
    print(f"{len(runs)} evenings of {PEOPLE} people; waits in minutes")
    print(f"median {median(waits):.1f}, mean {sum(waits) / len(waits):.1f}, worst {max(waits):.1f}")
    print(f"an evening's worst, at the median: {median(map(max, runs)):.1f}")
    print(f"left with no game: {sum(each >= most for each in waits) / len(waits):.0%}")


async def arena(options: argparse.Namespace) -> None:
    """The time from a player's result to their next board, with random moves."""
    random, waits = Random(1), []
    async with running_bot() as stage:
        organiser = stage.telegram.user("Organiser")
        await stage.stop()
        await stage.start(admins={organiser.id})
        club = Club(stage, organiser, organiser)
        await club.create("Online", options.game, "Arena", when="01.03.2027 19:00")
        users = await club.begin_online(*(f"Player {n}" for n in range(options.players)))
        boards, due, ended = {}, {}, {}
        for _ in range((await club.state()).rules.minutes * 60):
            stage.seed, now = f"{random.getrandbits(256):064x}", stage.time.now()
            for user in users:
                if (message := last_board(user)) is None:
                    continue
                if boards.get(user) is not message and user in ended and find(message, "Ready"):
                    waits.append((now - ended.pop(user)).total_seconds())
                if "🏆" in message.text:
                    ended.setdefault(user, now)
                boards[user] = message
                keys = [key for key in message.buttons if any(w in key.text for w in GO_ON)]
                if not keys:
                    due.pop(user, None)
                elif (
                    due.setdefault(user, now + timedelta(seconds=random.uniform(*PRESS_SECONDS)))
                    <= now
                ):
                    user.press(message, random.choice(keys))
                    del due[user]
            await stage.wait(1)
        wins = (await club.state()).arena.wins
    last, repeats = {}, 0
    for winner, loser, *_ in wins:
        repeats += last.get(winner) == loser
        last |= {winner: loser, loser: winner}
    print(
        f"{options.players} players, {len(wins)} games, {repeats / len(wins):.0%} of them repeats"
    )
    ninth = quantiles(waits, n=10)[-1]
    print(f"waits, s: median {median(waits):.0f}, 90% {ninth:.0f}, worst {max(waits):.0f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("way", choices=["search", "lobby", "arena"])
    parser.add_argument("--evenings", type=int, default=20)
    parser.add_argument("--one-clock", action="store_true", help="everyone picks the same clock")
    parser.add_argument("--any-game", action="store_true", help="people take another game too")
    parser.add_argument("--players", type=int, default=20, help="of the arena")
    parser.add_argument("--game", choices=GAMES, default="Long", help="of the arena")
    asked = parser.parse_args()
    asyncio.run(arena(asked) if asked.way == "arena" else evenings(asked))
