"""The longest that a crowd, a long list or a long history holds up the worker.

Each case runs on a new `nardy run`. Another process asks its /health without a pause, and the
figure is the slowest answer. Telegram's rate limits are lifted.
"""

import argparse
import asyncio
import http.client
import multiprocessing
import resource
import socket
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import timedelta
from random import Random
from typing import Any
from urllib.parse import urlsplit

from aiohttp import ClientSession, TCPConnector
from cup import Cup
from rig import (
    UNPACED,
    board,
    cpu_seconds,
    page_of,
    peak,
    scratch_redis,
    seat,
    start_bot,
    stop_bot,
    until,
)

from bot.matches.referee import Referee
from bot.storage.store import Store, Transaction, connect
from bot.timekeeping import Time
from bot.tournaments import rounds, summaries
from bot.tournaments.context import TournamentContext
from bot.tournaments.formats import Format
from bot.tournaments.record import Outcome
from bot.tournaments.roster import Person, Roster, load_roster
from bot.tournaments.seasons import Season, Seasons
from emulator import Emulator, User
from rules import Variant
from rules.tournaments import System

WATCHERS, ENTRANTS, ROSTER, PAST, PAST_FIELD, PAST_ROUNDS = 1000, 256, 5000, 1000, 32, 6
DESK_ROUNDS = 9


def ask_health(port: int, slowest: Any) -> None:
    connection = http.client.HTTPConnection("127.0.0.1", port)
    while True:
        began = time.monotonic()
        connection.request("GET", "/health")
        connection.getresponse().read()
        slowest.value = max(slowest.value, time.monotonic() - began)
        time.sleep(0.002)


@dataclass
class Hall:
    telegram: Emulator
    store: Store
    cup: Cup
    port: int
    pid: int

    @asynccontextmanager
    async def measuring(self, name: str) -> AsyncIterator[None]:
        slowest = multiprocessing.Value("d", 0)
        asking = multiprocessing.Process(target=ask_health, args=(self.port, slowest))
        asking.start()
        began, cpu = time.monotonic(), cpu_seconds(self.pid)
        try:
            yield
            took, cpu = time.monotonic() - began, cpu_seconds(self.pid) - cpu
            await asyncio.sleep(1)
        finally:
            asking.kill()
        held = f"held {slowest.value:.2f} s"
        print(f"{name}: {held}; took {took:.1f} s, CPU {cpu:.1f} s, peak {peak(self.pid):.0f} MB")

    async def answer(self, user: User, send: Callable[[], object]) -> str:
        count = len(user.chat.messages)
        send()
        await until(lambda: len(user.chat.messages) > count + 1)
        return user.chat.last.text

    async def change(self, work: Callable[[TournamentContext], Awaitable[Any]]) -> Any:
        async def on_cup(tx: Transaction) -> Any:
            return await work(await TournamentContext.load(tx, self.cup.id))

        return await self.store.transact(on_cup)

    async def open_round(self) -> list[str]:
        """Start the tournament with everyone, and return its tables once all wait for Ready."""

        async def start(context: TournamentContext) -> None:
            for entrant in context.tournament.entrants:
                entrant.checked_in = True
            await rounds.publish(context, await rounds.draw(context))

        async def tables(context: TournamentContext) -> list[str]:
            return [pairing.match for pairing in context.tournament.current.pairings]

        await self.change(start)
        await until(lambda: all(map(board, self.cup.players)), 0.5)
        await asyncio.sleep(3)
        return await self.change(tables)

    async def watch(self, name: str, url: str, kind: str) -> None:
        """Have watchers join one after another, 50 at a time, and stay."""
        joining, joined = asyncio.Semaphore(50), []

        async def watch() -> None:
            async with joining:
                await (await client.get(f"http://127.0.0.1:{self.port}{urlsplit(url).path}")).read()
                page = await client.ws_connect(f"http://127.0.0.1:{self.port}/app/socket")
                await page.send_json({"path": urlsplit(url).path})
                while f'"type":"{kind}"' not in (await page.receive_str())[:30]:
                    pass
            joined.append(page)
            async for _ in page:
                pass

        async with ClientSession(connector=TCPConnector(limit=0)) as client:
            async with self.measuring(f"{WATCHERS} watchers join {name}"):
                watching = [asyncio.create_task(watch()) for _ in range(WATCHERS)]
                await until(lambda: len(joined) == WATCHERS)
            for task in watching:
                task.cancel()


async def match_watchers(hall: Hall) -> None:
    host, _ = await seat(hall.telegram, 1)
    await hall.watch("a match", page_of(board(host)), "match")


async def tournament_watchers(hall: Hall) -> None:
    await hall.open_round()
    await hall.answer(user := hall.telegram.user("Guest"), lambda: user.send("/tournament"))
    url = next(key.url for key in user.chat.last.buttons if key.url)
    await hall.watch(f"a tournament of {ENTRANTS}", url, "tournament")


async def forfeits(hall: Hall) -> None:
    tables = await hall.open_round()

    async def run_out(tx: Transaction) -> None:
        for table_id in tables:
            referee = await Referee.at(tx, table_id)
            referee.table.waiting_since = tx.now - referee.table.ready_wait
            referee.save()

    async def playing(context: TournamentContext) -> int:
        return len(context.tournament.current.playing)

    await hall.store.transact(run_out)
    async with hall.measuring(f"{len(tables)} forfeits at once"):
        while await hall.change(playing):  # noqa: ASYNC110
            await asyncio.sleep(0.5)


async def history(hall: Hall) -> None:
    user, luck = hall.cup.players[0], Random(1)

    async def fill(tx: Transaction) -> None:
        people = {n: Person(name=f"Имя{n} Фамилия{n}") for n in range(1, ROSTER + 1)}
        people[1].account = user.id
        tx.save(Roster(people=people))
        first = (tx.now - timedelta(days=PAST)).date()
        tx.save(Seasons(listed=[Season(id=1, name="All", first=first, last=tx.now.date())]))
        for number in range(PAST):
            field, wins = [1, *luck.sample(range(2, ROSTER), PAST_FIELD - 1)], []
            for _ in range(PAST_ROUNDS):
                luck.shuffle(field)
                wins += [(*field[n : n + 2], True) for n in range(0, PAST_FIELD, 2)]
            summary = summaries.Summary(
                id=f"past{number}", title="Cup", at=tx.now - timedelta(days=number),
                game=Variant.LONG, length=5, online=False, wins=wins,
                places={person: place for place, person in enumerate(field, 1)},
            )  # fmt: skip
            tx.command("HSET", summaries.KEY, summary.id, summary.model_dump_json())

    await hall.store.transact(fill)
    for command in ("/me", "/me", "/season", "/season"):
        async with hall.measuring(f"{command} with {PAST} past tournaments"):
            await hall.answer(user, lambda: user.send(command))  # noqa: B023


async def pasted_names(hall: Hall) -> None:
    async def empty(context: TournamentContext) -> None:
        roster, event = await load_roster(context.tx), await context.event()
        roster.people |= {n: Person(name=f"Имя{n} Фамилия{n}") for n in range(1000, 1000 + ROSTER)}
        roster.people = dict(enumerate(roster.people.values(), 1))
        event.entrants, tournament = [], context.tournament
        tournament.rules = tournament.rules.model_copy(update={"online": False})
        for record in (roster, event, tournament):
            context.tx.save(record)

    await hall.change(empty)
    user, names = hall.cup.organiser, "\n".join(f"Новый Игрок{n}" for n in range(250))
    await hall.answer(user, lambda: user.send("/id"))
    press = user.press_data(user.chat.last, f"td:add:{hall.cup.id}:0:0:")
    await until(lambda: press.answered)
    async with hall.measuring(f"250 names pasted into a roster of {ROSTER}"):
        assert "Added (250)" in await hall.answer(user, lambda: user.send(names))


async def desk(hall: Hall) -> None:
    async def play(context: TournamentContext) -> None:
        tournament = context.tournament
        tournament.rules = Format.usual(Variant.LONG, online=False).model_copy(
            update={"system": System.SWISS_ROUNDS, "limit": DESK_ROUNDS}
        )
        for _ in range(DESK_ROUNDS):
            for pairing in tournament.current.playing if tournament.current else ():
                pairing.outcome = Outcome(pairing.first, 3)
            rounds.seat(tournament, await rounds.draw(context))
        tournament.preview, tournament.started_at = None, context.tx.now

    await hall.change(play)
    launch = {"X-Telegram-Launch": hall.telegram.launch_data(hall.cup.organiser)}
    url = f"http://127.0.0.1:{hall.port}/app/organiser/e/{hall.cup.id}/desk"
    results = "\n".join(f"{n}. 7:3" for n in range(1, ENTRANTS // 2))
    typed = {"do": "typed", "round": DESK_ROUNDS, "results": results}
    async with ClientSession(headers=launch | {"Origin": "https://club.example"}) as client:
        for page in ("", "/players", "/print/slips", "/print/cards", "/print/protocol"):
            async with hall.measuring(f"desk{page} in round {DESK_ROUNDS} of {ENTRANTS}"):
                await (await client.get(url + page, raise_for_status=True)).read()
        async with hall.measuring(f"{ENTRANTS // 2 - 1} results typed at once"):
            await (await client.post(url, data=typed, raise_for_status=True)).read()
    await hall.answer(user := hall.telegram.user("Guest"), lambda: user.send("/tournament"))
    public = next(key.url for key in user.chat.last.buttons if key.url)
    await hall.watch(f"round {DESK_ROUNDS} of {ENTRANTS}", public, "tournament")


async def match_file(hall: Hall) -> None:
    user, text = hall.cup.players[0], " 3 point match\n Game 1\nEve : 1" + "\t " * 2000 + "Tom"
    async with hall.measuring("a match file with a score line of blanks"):
        assert "Line 3" in await hall.answer(
            user, lambda: user.send_document("a.mat", text.encode())
        )


async def schedule(hall: Hall) -> None:
    user, today = hall.cup.organiser, hall.store.time.now()

    async def send(name: str, hour: int) -> None:
        days = (today + timedelta(days=n + 2) for n in range(490))
        sheet = "Title;Date\n" + "".join(f"Evening;{day:%d.%m.%Y} {hour}:00\n" for day in days)
        await hall.answer(user, lambda: user.send_document(name, sheet.encode()))

    await send("one.csv", 12)
    key = next(key for key in user.chat.last.buttons if "Import" in key.text)
    async with hall.measuring("490 dates imported"):
        press = user.press(user.chat.last, key)
        await until(lambda: press.answered)
    today += timedelta(days=500)
    async with hall.measuring("490 other dates of that title compared with them"):
        await send("one.csv", 12)


CASES = (
    match_watchers,
    tournament_watchers,
    forfeits,
    history,
    pasted_names,
    desk,
    match_file,
    schedule,
)


async def run(case: Callable[[Hall], Awaitable[None]], redis_url: str) -> None:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    async with (
        Emulator(private_rate=None, group_rate=None) as telegram,
        connect(redis_url) as redis,
    ):
        await redis.flushall()
        store, cup = Store(redis, Time()), Cup(telegram, ENTRANTS, [], Random(1))
        await store.transact(cup.create)
        site = {"NARDY_PUBLIC_URL": "https://club.example", "NARDY_LISTEN": str(port)}
        bot = await start_bot(
            telegram, redis_url, NARDY_ADMINS=str(cup.organiser.id), **UNPACED, **site
        )
        try:
            await until(lambda: cup.players[-1].chat.messages)
            await asyncio.sleep(1)
            await case(Hall(telegram, store, cup, port, bot.pid))
        finally:
            await stop_bot(bot)
            await store.pipeline.close()


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("cases", nargs="*", help=" ".join(case.__name__ for case in CASES))
    chosen = options.parse_args().cases
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with scratch_redis() as url:
        for each in CASES:
            if each.__name__ in chosen or not chosen:
                asyncio.run(run(each, url))
