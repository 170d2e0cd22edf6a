"""The fault run's online tournament: who plays it, and the checks on what the bot has kept."""

import asyncio
import re
import time
from collections import Counter
from datetime import timedelta
from random import Random

from guest_browser import GuestBrowser
from page_player import PagePlayer
from rig import GO_ON

from bot.club import events, schedule_changes
from bot.club.details import Details
from bot.history.archives import Archive, history_key
from bot.storage.store import Store, Transaction
from bot.tournaments.context import TournamentContext
from bot.tournaments.formats import Format
from bot.tournaments.record import Tournament
from bot.users import sessions
from bot.users.players import FIRST_GUEST, Player
from emulator import Emulator, User
from rules import Ending, Seat, Variant
from rules.tournaments import System

ROUNDS = 5
PRESSED = (*GO_ON, "I am here", "Play on", "Join")


class Cup:
    """A Swiss of five one-point sprints. It starts by itself, two minutes after check-in opens."""

    title, first_guest = "Cup", FIRST_GUEST
    rules = Format.usual(Variant.SPRINT, online=True).model_copy(
        update={"system": System.SWISS_ROUNDS, "limit": ROUNDS, "length": 1, "bank": 30}
    )

    def __init__(
        self, telegram: Emulator, size: int, guests: list[GuestBrowser], random: Random
    ) -> None:
        self.random, self.stuck, self.resumed = random, False, 0
        self.organiser = telegram.user("Organiser")
        self.players = [telegram.user(f"Entrant {number}") for number in range(size)]
        self.guests = {self.first_guest + number: each for number, each in enumerate(guests)}
        self.entrants = [*(user.id for user in self.players), *self.guests]

    async def create(self, tx: Transaction) -> None:
        for user in (self.organiser, *self.players):
            user.chat.bot_status = "member"
            tx.save(Player(id=user.id, name=user.first_name, client_language="en", reachable=True))
        for guest_id, browser in self.guests.items():
            guest = Player(id=guest_id, name=f"Guest {guest_id % 100}", client_language="en")
            browser.token = await sessions.begin(tx, guest, "")
        await self.announce(tx)

    async def announce(self, tx: Transaction) -> None:
        async with schedule_changes.revising(tx) as revision:
            details = Details(title=self.title, start=tx.now + timedelta(minutes=1))
            event = revision.add(details, quiet=True)
        event.has_system, event.entrants = True, self.entrants
        events.save(tx, event)
        tx.save(Tournament(id=event.id, details=details, rules=self.rules, seed=1))
        self.id = event.id

    async def play(self, store: Store, patience: float) -> None:
        """Gives up when nothing has changed on any phone for that many seconds."""
        phones, shown, changed = self.pick_up_phones(), None, time.monotonic()
        while not all(any("Your place" in m.text for m in u.chat.messages) for u in self.players):
            await asyncio.sleep(3)
            if shown != (shown := [m.content for u in self.players for m in u.chat.messages]):
                changed = time.monotonic()
            if time.monotonic() - changed > patience:
                self.stuck = True
                break
            # A clock set three hours ahead is a long outage, after which an organiser must resume.
            if (await store.transact(lambda tx: tx.load(Tournament, self.id))).paused:
                self.resumed += 1
                self.organiser.press_data(self.organiser.send("/id"), f"td:pause:{self.id}:0:0:")
        for phone in phones:
            phone.cancel()

    def pick_up_phones(self) -> list[asyncio.Task[None]]:
        uses = [*map(self._use_phone, self.players), *map(self._use_browser, self.guests.values())]
        return [*map(asyncio.create_task, uses)]

    async def faults(self, tx: Transaction) -> list[str]:
        context = await TournamentContext.load(tx, self.id)
        tournament = context.tournament
        if self.stuck or not tournament.finished_at:
            return ["tournament stuck"]
        pairings = [pairing for each in tournament.rounds for pairing in each.pairings]
        archives = [await tx.load(Archive, pairing.match or "") for pairing in pairings]
        players = await tx.load_all(Player, self.entrants)
        listed = [await tx.fetch("LLEN", history_key(each.handle or "")) for each in players]
        seated = [Counter(p for each in r.pairings for p in each.people) for r in tournament.rounds]
        checks = {
            "a round missing or opened twice": [r.number for r in tournament.rounds]
            == [*range(1, ROUNDS + 1)]
            and all([*each.values()] == [1] * len(players) for each in seated),
            "a tournament result lost, or a forfeit": all(
                archive and pairing.outcome.winner == pairing.people[archive.won is Seat.BLACK]
                for pairing, archive in zip(pairings, archives, strict=True)
            ),
            "a tournament match lost on time": all(
                not a or a.by is not Ending.TIME for a in archives
            ),
            "a tournament result or match doubled": {each.changes for each in pairings} == {1}
            and set(listed) == {ROUNDS},
        }
        return [fault for fault, sound in checks.items() if not sound]

    async def _use_phone(self, user: User) -> None:
        """Press what is offered, and again after 3 s if the screen has not changed."""
        pressed = {}
        while True:
            await asyncio.sleep(self.random.uniform(0.1, 0.6))
            for message in user.chat.messages:
                keys = [key for key in message.buttons if any(w in key.text for w in PRESSED)]
                if keys and time.monotonic() - pressed.get((message, message.edits), 0) > 3:
                    pressed[message, message.edits] = time.monotonic()
                    user.press(message, self.random.choice(keys))

    async def _use_browser(self, browser: GuestBrowser) -> None:
        """Check in on the event's page, and play each match that it leads to."""
        while True:
            await asyncio.sleep(self.random.uniform(1, 3))
            path = f"/app/e/{self.id}"
            if "I am here" in (page := await browser.read(path)):
                await browser.press(path, do="check_in")
            elif 'value="come"' in page:
                await browser.press(path, do="come", name="Guest")
            elif link := re.search(r'href="(/app/m/[^"]+)">♟', page):
                await self._play_on(browser.board(link[1]), browser)

    async def _play_on(self, board: PagePlayer, browser: GuestBrowser) -> None:
        socket = asyncio.create_task(board.stay_connected(browser.http, browser.port))
        try:
            while board.match.get("clock", True):
                await board.go_on(self.random)
                await asyncio.sleep(self.random.uniform(0.5, 1.5))
        finally:
            socket.cancel()
