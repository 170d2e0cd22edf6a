"""The size of finished matches, and the cost of /history and /top as they pile up."""

import argparse
import asyncio
import secrets
import time
from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from random import Random
from statistics import mean, median

from aiogram.types import Update
from rig import scratch_redis
from taps import worth

from bot.chat.history import matches, standings
from bot.chat.visit import Visit
from bot.history import results
from bot.history.archives import Archive
from bot.storage.places import Place
from bot.storage.store import Store, Transaction, connect
from bot.timekeeping import Time
from bot.users.players import Player
from rules import Action, BySeat, Call, Match, Move, Phase, Ruling, Say, Terms, TimeControl, Variant

MATCHES_A_PLAYER = 100
NOW = datetime.now(UTC)


def play(variant: Variant, random: Random) -> results.Finished:
    match = Match.new(Terms(variant, 3, TimeControl.blitz(3)), random.randbytes(32).hex())
    actions: list[Action] = []
    while not match.result:
        if match.phase is Phase.MOVE:
            best = max(match.game.legal.plays, key=lambda play: worth(variant, play.result))
            actions.append(Move(match.actor, best.steps))
        else:
            actions.append(Say(match.actor, Call.ROLL) if match.actor else Ruling.NEXT_GAME)
        match = match.apply(actions[-1], NOW)
    return results.Finished("", match, actions, [], BySeat(Player(id=0), Player(id=0)), rated=True)


async def enter(batch: list[tuple[results.Finished, list[int]]], tx: Transaction) -> None:
    for finished, pair in batch:
        players = BySeat(*[await tx.load_or_new(Player, each) for each in pair])
        for player in players.values():
            player.name, player.in_club = f"Player {player.id}", True
        await results.enter(tx, replace(finished, id=secrets.token_urlsafe(6), players=players))


async def cost(store: Store, page) -> float:
    """Median milliseconds to make the screen. Nothing is committed."""
    times = []
    for _ in range(300):
        began, tx = time.perf_counter(), Transaction(store)
        await page(Visit(tx, await tx.load(Player, 1), NOW, Place(1), Update(update_id=0)))
        times.append(time.perf_counter() - began)
    return 1000 * median(times)


async def measure(redis_url: str, total: int) -> None:
    random = Random(1)
    samples = [play(variant, random) for variant in Variant for _ in range(30)]
    async with connect(redis_url) as redis:
        await redis.config_set("appendonly", "no")
        store, done = Store(redis, Time()), 0
        empty = (await redis.info("memory"))["used_memory"]
        print("matches  players  Redis MB  /history ms  /top ms")
        for goal in (total // 10, total):
            players = range(1, 2 * goal // MATCHES_A_PLAYER + 1)
            while done < goal:
                batch = [(random.choice(samples), random.sample(players, 2)) for _ in range(100)]
                await store.transact(partial(enter, batch))
                done += len(batch)
            used = ((await redis.info("memory"))["used_memory"] - empty) / 1e6
            history, top = [
                await cost(store, p) for p in (matches.show_history, standings.show_top)
            ]
            print(f"{done:>7} {len(players):>8} {used:>9.1f} {history:>12.2f} {top:>8.2f}")
        sizes = defaultdict(list)
        for key in (await redis.keys(Archive.key("*")))[:3000]:
            raw = await redis.get(key)
            sizes[Archive.model_validate_json(raw).game].append(len(raw))
        print("bytes a match:", *(f"{game} {mean(each):.0f}" for game, each in sizes.items()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100_000)
    with scratch_redis() as url:
        asyncio.run(measure(url, parser.parse_args().matches))
