"""Two players in the fault run: what they saw and pressed, held against what the bot has kept."""

import asyncio
import json
import re
import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from random import Random
from urllib.parse import urlsplit

from guest_browser import GuestBrowser
from page_player import PagePlayer
from rig import GO_ON, page_of

from bot.chat.play.presses import BoardAction, TablePress
from bot.history.archives import Archive
from bot.history.player_stats import PlayerStats
from bot.locales import Language, Translator
from bot.matches.step_codes import encode
from bot.storage.store import Transaction
from bot.web.match_state import event_state
from bot.wording.terms import play_text, roll_text
from emulator import Emulator, Message, User
from rules import Ending, Played, Refusal, Seat, Step, Variant

_PLAY = re.compile(r"🎲 (?:You|Host|Guest) (\d-\d: \S*→.*?)(?: \(forced\))?$", re.MULTILINE)
_PRESS_AGAIN_SECONDS = 3


@dataclass
class Pair:
    telegram: Emulator
    random: Random
    players: list[User] = field(default_factory=list)
    table: str = ""
    seen: set[tuple[int, str]] = field(default_factory=set)
    chosen: set[tuple[int, str]] = field(default_factory=set)
    """Each play pressed, with its decision."""
    stuck: bool = False
    connect: Callable[[PagePlayer], Coroutine[None, None, None]] | None = None
    """Keeps a page connected. With it, a third of the players go from the chat to a page."""
    pages: dict[int, PagePlayer] = field(default_factory=dict)
    browser: GuestBrowser | None = None
    """With it, the second player has no Telegram."""

    async def play(self, patience: float) -> None:
        """Gives up when nothing has changed on either phone for that many seconds."""
        sockets: list[asyncio.Task[None]] = []
        try:
            await self._play(patience, sockets)
        finally:
            for task in sockets:
                task.cancel()

    async def _play(self, patience: float, sockets: list[asyncio.Task[None]]) -> None:
        by_touch = [n for n in range(2) if self.random.random() < 1 / 3]
        host, guest = self.players = [self.telegram.user("Host"), self.telegram.user("Guest")]
        host.send("/sprint 1")
        shown, changed, pressed, invited = None, time.monotonic(), 0.0, False
        while not self._both_see("🏆"):
            await asyncio.sleep(self.random.uniform(0.05, 0.4))
            now = time.monotonic()
            for n in by_touch:
                if self.connect and n not in self.pages and (boards := _boards(self.players[n])):
                    url = page_of(boards[-1])
                    self.table = url.rpartition("/")[2][:-16]
                    self.pages[n] = PagePlayer(url, self.telegram.launch_data(self.players[n]))
                    sockets.append(asyncio.create_task(self.connect(self.pages[n])))
            chats = [each.content for p in self.players for each in p.chat.messages]
            if shown != (shown := [chats, [page.decided_at for page in self.pages.values()]]):
                changed, pressed = now, 0
            if now - changed > patience:
                self.stuck = True
                return
            if not invited and (links := re.findall(r"https://\S+", host.chat.last.text)):
                invited = True
                if self.browser and self.connect:
                    path = await self.browser.press(
                        urlsplit(links[1]).path, do="play", name="Guest"
                    )
                    self.table, self.pages[1] = (
                        path.rpartition("/")[2][:-16],
                        self.browser.board(path),
                    )
                    sockets.append(asyncio.create_task(self.connect(self.pages[1])))
                else:
                    guest.open_link(links[0])
            self._look()
            if now - pressed > _PRESS_AGAIN_SECONDS:
                pressed = now
                self._press()
                await self._touch()
        self._look()

    async def faults(self, tx: Transaction) -> list[str]:
        if self.stuck or (archive := await tx.load(Archive, self.table)) is None:
            return ["match stuck"]
        try:
            events = [entry.event for game in archive.unpacked().games for entry in game.entries]
        except Refusal:
            return ["record that does not replay"]
        plays = [each for each in events if isinstance(each, Played)]
        tr = Translator(Language.ENGLISH)
        true = {
            (
                n,
                roll_text(p.roll)
                + ": "
                + play_text(tr, p.steps, None if p.seat is seat else Variant.SPRINT),
            )
            for p in plays
            for n, seat in enumerate(Seat)
        }
        # The first decision is the first play's, and every later one follows a play.
        made = enumerate((encode(play.steps) for play in plays if not play.forced), start=1)
        winner = f"🏆 {self.players[archive.won is Seat.BLACK].first_name} wins"
        tallies = [
            c.tallies.get(Variant.SPRINT) for c in await tx.load_all(PlayerStats, archive.who)
        ]
        listed = [await tx.fetch("LLEN", f"history:{handle}") for handle in archive.who]
        checks = {
            "move shown and then lost": self.seen <= true
            and all(
                page.seen <= {json.dumps(event_state(Variant.SPRINT, p)) for p in plays}
                for page in self.pages.values()
            ),
            "move applied twice, or never pressed": set(made) <= self.chosen,
            "lost on time": archive.by is not Ending.TIME,
            "untrue board": self._both_see(winner),
            "result not counted once": listed == [1, 1]
            and all(
                each and (each.matches, each.rating.experience) == (1, not self.browser)
                for each in tallies
            ),
        }
        return [fault for fault, sound in checks.items() if not sound]

    def _both_see(self, words: str) -> bool:
        shown = [[each.text for each in _boards(player)] for player in self.players]
        if self.browser:
            shown[1] = [self.pages[1].match.get("status", "")] if 1 in self.pages else []
        return all(any(words in text for text in texts) for texts in shown)

    def _look(self) -> None:
        for n, player in enumerate(self.players):
            self.seen |= {
                (n, play) for each in _boards(player) for play in _PLAY.findall(each.text)
            }

    async def _touch(self) -> None:
        for page in self.pages.values():
            decision = page.match.get("decision", 0)
            if steps := await page.go_on(self.random):
                self.chosen.add((decision, encode([Step(a, b, bool(hit)) for a, b, hit in steps])))

    def _press(self) -> None:
        """On every board that offers something: a send that timed out may have left two."""
        for n, player in enumerate(self.players):
            for board in [] if n in self.pages else _boards(player):
                if keys := [
                    key for key in board.buttons if any(word in key.text for word in GO_ON)
                ]:
                    press = TablePress.unpack((key := self.random.choice(keys)).data)
                    self.table = press.table
                    if press.action is BoardAction.MOVE:
                        self.chosen.add((press.decision, press.choice))
                    update = player.press(board, key).update_id
                    if (luck := self.random.random()) < 0.05:
                        player.press(board, key)
                    elif luck < 0.1:
                        asyncio.get_running_loop().call_later(
                            luck * 5, self.telegram.redeliver, update
                        )


def _boards(player: User) -> list[Message]:
    return [message for message in player.chat.messages if message.photo]
