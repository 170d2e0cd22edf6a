"""A full hall on one worker: a crowd in the lobby, and an arena whose players are on pages."""

import argparse
import asyncio
import json
import re
import time
from contextlib import suppress
from datetime import timedelta

from aiohttp import ClientError
from guest_browser import GuestBrowser
from hall import EVERY, Hall, open_hall, run, spread
from page_player import PagePlayer
from rig import until

from bot import wiring
from bot.club import events, schedule_changes
from bot.club.details import Details
from bot.links import PageKind
from bot.settings import Settings
from bot.storage import Store, Transaction
from bot.storage.link_secret import link_secret
from bot.timekeeping import Time
from bot.tournaments.formats import Format
from bot.tournaments.record import Entrant, Tournament
from bot.tournaments.roster import load_roster
from bot.users import sessions
from bot.users.players import FIRST_GUEST, Player
from bot.web.visitors import SESSION_COOKIE
from rules import Variant
from rules.tournaments import System

LOBBY = "/app/lobby"
ARRIVALS_A_SECOND = 50
SEARCH_SECONDS = 5


class Crowd:
    def __init__(self, hall: Hall) -> None:
        self.hall, self.received = hall, 0
        self.fetches: list[float] = []
        self.waits: list[float] = []
        """From the end of an arena's game until its player is called to the next."""
        self.seen: list[float] = []
        """From starting a search until a page of the lobby lists it."""
        self._searches: dict[str, float] = {}

    async def read(self, browser: GuestBrowser, path: str) -> None:
        """Keep a document open, and do what its script does."""
        hall, listed = self.hall, set[str]()
        await self._fetch(browser, path)
        cookie = {"Cookie": f"{SESSION_COOKIE}={browser.token}", "X-Forwarded-For": browser.address}
        async with hall.http.ws_connect(
            f"http://127.0.0.1:{hall.port()}/app/socket", headers=cookie
        ) as ws:
            await ws.send_json({"path": path, "language": "ru"})

            async def update(within: float) -> None:
                await asyncio.sleep(hall.random.uniform(0, within))
                await self._fetch(browser, path)
                if path == LOBBY:
                    await ws.send_json({"action": "fetched"})

            async def ping() -> None:
                with suppress(ClientError, ConnectionError):
                    while True:
                        await asyncio.sleep(EVERY)
                        await ws.send_str('{"action":"ping"}')

            hall.start(ping())
            async for message in ws:
                self.received += len(message.data)
                if message.data.startswith(('{"type":"person"', '{"type":"lobby"')):
                    hall.start(update(json.loads(message.data).get("within", 0)))
                elif '"offers":' in message.data:
                    names = {*re.findall(r"Seeker \d+", message.data)}
                    self.seen += [time.monotonic() - self._searches[e] for e in names - listed]
                    listed = names
        raise ConnectionError("a page was closed")

    async def search(self) -> None:
        """Every few seconds a new guest starts a search, and the last one gives up."""
        for number in range(10**6):
            browser, name = GuestBrowser(self.hall.http, self.hall.port), f"Seeker {number}"
            self._searches[name] = time.monotonic()
            await browser.press(LOBBY, do="seek", game="long", name=name)
            await asyncio.sleep(SEARCH_SECONDS)
            token = re.search(r'id="own-([^"]+)', await browser.read(LOBBY))[1]
            await browser.press(LOBBY, do="cancel", token=token)

    async def play(self, browser: GuestBrowser, moves: dict[tuple[str, int], float]) -> None:
        """Go to each board of the arena when called, and move every 4 s at it."""
        hall, ended = self.hall, 0.0
        connected = hall.open(page := browser.board("/app/"))
        while True:
            await until(lambda p=page: p.called_to, step=0.2)
            if ended:
                self.waits.append(time.monotonic() - ended)
            connected.cancel()
            connected = hall.open(page := browser.board(page.called_to))
            await until(lambda p=page: p.match, step=0.2)
            await self._play_game(page, moves)
            ended = page.decided_at

    async def _play_game(self, page: PagePlayer, moves: dict[tuple[str, int], float]) -> None:
        hall, decision = self.hall, None
        while page.match["clock"]:
            if decision != (decision := page.match["decision"]):
                if page.match["actor"] == page.match["seat"]:
                    if sent := moves.pop((page.path, decision - 1), None):
                        hall.delays.append(page.decided_at - sent)
                elif page.match["actor"]:
                    continue
                await asyncio.sleep(hall.random.uniform(EVERY / 2, 3 * EVERY / 2))
                moves[page.path, decision] = time.monotonic()
                if await page.go_on(hall.random):
                    hall.moves += 1
                else:
                    del moves[page.path, decision]
            await asyncio.sleep(0.2)

    async def _fetch(self, browser: GuestBrowser, path: str) -> None:
        began = time.monotonic()
        await browser.read(path)
        self.fetches.append(time.monotonic() - began)


async def sign_in(store: Store, browsers: list[GuestBrowser]) -> None:
    async def enrol(tx: Transaction, number: int) -> None:
        guest = Player(id=FIRST_GUEST + 10**6 + number, name=f"Guest {number}")
        browsers[number].token = await sessions.begin(tx, guest, "")

    for number in range(len(browsers)):
        await store.transact(lambda tx, n=number: enrol(tx, n))


async def announce_arena(tx: Transaction, size: int) -> str:
    """The first guests have joined it, and it starts in a few seconds."""
    accounts = [FIRST_GUEST + 10**6 + number for number in range(size)]
    async with schedule_changes.revising(tx) as revision:
        details = Details(title="Arena", start=tx.now + timedelta(seconds=5))
        event = revision.add(details, quiet=True)
    event.has_system, event.entrants = True, accounts
    events.save(tx, event)
    tx.save(roster := await load_roster(tx))
    people = roster.of_players(await tx.load_all(Player, accounts))
    rules = Format.single_games(Variant.SPRINT, System.ARENA, minutes=60)
    entrants = [Entrant(person=each, checked_in=True) for each in people]
    tx.save(Tournament(id=event.id, details=details, rules=rules, seed=1, entrants=entrants))
    return event.id


async def measure(options: argparse.Namespace) -> None:
    async with open_hall(options.workers) as hall:
        store, crowd = wiring.wire(Store(hall.redis, Time()), Settings()), Crowd(hall)
        store.links.secret = await store.transact(link_secret)
        browsers = [
            GuestBrowser(hall.http, hall.port) for _ in range(options.arena + options.lobby)
        ]
        await sign_in(store, browsers[: options.arena + options.lobby // 2])
        moves: dict[tuple[str, int], float] = {}
        for number, browser in enumerate(browsers):
            playing = number < options.arena
            hall.start(crowd.play(browser, moves) if playing else crowd.read(browser, LOBBY))
            await asyncio.sleep(1 / ARRIVALS_A_SECOND)
        arena = await store.transact(lambda tx: announce_arena(tx, options.arena))
        standings = store.links.path(PageKind.TOURNAMENT, arena)
        for _ in range(options.watchers):
            hall.start(crowd.read(GuestBrowser(hall.http, hall.port), standings))
        hall.start(crowd.search())
        crowd.fetches, crowd.received = [], 0
        figures = await hall.measure(options.seconds, after=0)
        await store.pipeline.close()
    print("median ms  99% ms  worst ms")
    for name, seconds in (
        ("moves reaching the opponent", figures.delays),
        ("searches reaching a lobby", crowd.seen),
        ("documents fetched", crowd.fetches),
        ("waits between games", crowd.waits),
    ):
        print(f"{spread(seconds) if seconds else '-'}  of {len(seconds)} {name}")
    print(f"worker's CPU {figures.used.worker / figures.seconds:.0%}, peak {figures.peak:.0f} MB,")
    print(f"{crowd.received / figures.seconds / 1e6:.1f} MB a second to the open documents")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lobby", type=int, default=2000, help="half are guests, half strangers")
    parser.add_argument("--arena", type=int, default=200, help="players, in sprints")
    parser.add_argument("--watchers", type=int, default=100, help="of the arena's standings")
    parser.add_argument("--seconds", type=float, default=240, help="from just before the start")
    parser.add_argument("--workers", type=int, default=1, help="their CPU is added up")
    run(measure(parser.parse_args()))
