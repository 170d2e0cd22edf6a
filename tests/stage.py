"""Runs the bot for end-to-end tests, and lets people use it by its buttons alone."""

import asyncio
import pickle
import random
import re
import socket
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import timedelta
from io import BytesIO

from PIL import Image

from bot.app import App
from bot.chat.home.profile_jobs import Part
from bot.chat.play.presses import TablePress
from bot.matches import referee, start
from bot.matches.table import Table
from bot.settings import Settings
from bot.storage.store import connect
from bot.telegram.inbox import Inbox
from bot.telegram.outbox import Outbox
from bot.timekeeping import Time
from rules import Roll, parse_position
from tests.command import PATIENCE

GO_ON = ("Ready", "Next game", "Roll", "Take", "→", "Начать", "Следующая", "Бросить", "Принять")


def find(message, label):
    """The first button whose label contains the text, or None."""
    return next((button for button in message.buttons if label in button.text), None)


def labels(message):
    return [button.text for button in message.buttons]


def board(chat):
    """The lowest photo in a chat, or in a user's private chat."""
    return next(m for m in reversed(getattr(chat, "chat", chat).messages) if m.photo)


def link_in(message):
    return re.search(r"https://t\.me/\S+", message.text)[0]


def plays(user):
    return [button for button in board(user).buttons if "→" in button.text]


def picture(colour="red"):
    Image.new("RGB", (64, 64), colour).save(file := BytesIO(), "JPEG")
    return file.getvalue()


def texts(chat):
    """All that a chat, or a user's private chat, shows."""
    return "\n".join(message.text for message in getattr(chat, "chat", chat).messages)


async def opens(stage, user, link):
    user.open_link(link)
    await stage.settle()
    return user.chat.last


def hand_over(old, new):
    """Move a pool's idle processes to another, since an engine is slow to start."""
    new.idle, old.idle = new.idle + old.idle, []


class SystemClock(Time):
    """The bot's clock. It follows the test's, but can be stepped as Telegram's never is."""

    def __init__(self, true):
        self.true, self.error = true, timedelta(0)

    def now(self):
        return self.true.now() + self.error

    def monotonic(self):
        return self.true.monotonic()

    def stalls(self):
        return self.true.stalls()

    def setting(self):
        return self.error.total_seconds()

    async def wait(self, until, wake=None):
        await self.true.wait(until - self.error, wake)


class KnownProfile:
    """The commands and descriptions, as Telegram and Redis hold them after the bot's first start.

    Sending them is half the cost of a start, and a bot that finds them sends only what differs.
    """

    PARTS = (Part.COMMANDS, Part.DESCRIPTION, Part.SHORT_DESCRIPTION)

    def __init__(self):
        self.shown, self.digests = None, {}

    async def give_to(self, stage):
        if self.shown is None:
            await stage.start()
            await stage.stop()
            self.digests = {part.key: await stage.redis.hgetall(part.key) for part in self.PARTS}
            self.shown = pickle.dumps(vars(stage.telegram.profile))
            await stage.redis.flushall()
            stage.telegram.calls.clear()
        vars(stage.telegram.profile).update(pickle.loads(self.shown))
        for key, digests in self.digests.items():
            await stage.redis.hset(key, mapping=digests)


class Stage:
    def __init__(
        self,
        telegram,
        time,
        redis_url,
        monkeypatch,
        data_dir,
        spare_engines,
        *,
        profile=None,
        started=True,
    ):
        self._profile, self._started = profile, started
        self.telegram = telegram
        self.time = time
        self.clock = SystemClock(time)
        self.redis = connect(redis_url)
        self.task = None
        self.errors_expected = False
        self.settings = {}
        self.data_dir = data_dir
        self.spare_engines = spare_engines
        self.unchecked_settings = {}
        """Values that only the demo may use, such as a public address with no TLS."""
        self.stalled = 0
        """How many of the bot's calls the test is holding up, which `settle` must not wait for."""
        self.random = random.Random(1)
        self.seed = "0" * 64
        """The dice seed of the next match."""
        monkeypatch.setattr(start, "new_seed", lambda: self.seed)

    async def __aenter__(self):
        await self.redis.flushall()
        await self.redis.config_set("appendfsync", "no")
        if self._profile:
            await self._profile.give_to(self)
        if self._started:
            await self.start()
        return self

    async def __aexit__(self, *exception):
        await self.stop()
        await self.redis.aclose()

    async def start(self, **settings):
        await self.start_unsettled(**settings)
        await self.settle()

    async def start_unsettled(self, **settings):
        self.launch(**settings)
        await self.until(self.app.started.is_set)

    def cut_off(self):
        for method in (None, "getUpdates"):
            self.telegram.fail(method, 502, times=10**6)

    async def start_with_port_closed(self):
        """Start with a Bot API address at which nothing listens."""
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            address = f"http://127.0.0.1:{closed.getsockname()[1]}"
            self.unchecked_settings |= {"telegram_api_url": address}
        self.launch()
        await self.until(lambda: self.app.loops and self._resting())

    async def start_without_telegram(self):
        """Start while every call fails, until the emulator recovers."""
        self.cut_off()
        self.launch()
        await self.until(lambda: self.app.loops and self._resting())

    def launch(self, **settings):
        url, token = self.telegram.url, self.telegram.token
        settings = Settings(
            bot_token=token,
            telegram_api_url=url,
            **{"backups": 0, "data_dir": self.data_dir} | self.settings | settings,
        )
        self.app = App(settings.model_copy(update=self.unchecked_settings), self.redis, self.clock)
        hand_over(self.spare_engines, self.app.jobs.pool)
        self.task = asyncio.create_task(self.app.run())

    async def stop(self):
        """As abrupt as a crash: every task is cancelled where it stands. Its leases run out."""
        if self.task is None:
            return
        hand_over(self.app.jobs.pool, self.spare_engines)
        self.task.cancel()
        with suppress(asyncio.CancelledError):
            await self.task
        await self.redis.delete("leader", *await self.redis.keys("lease:*"))

    async def idle(self):
        """Wait until the bot can do nothing more unless time passes."""

        def heard():
            listening = self.telegram.polling or self.app.settings.webhook_url
            return listening and not self.telegram.pending_updates

        await self._watch(lambda: self._resting() and heard())

    async def rest(self):
        """Like `idle`, for a bot whose polls are failing."""
        await self._watch(self._resting)

    async def settle(self):
        """Wait until all is delivered, letting pass only the time that pacing asks for."""
        await self.idle()
        while due := self.app.loops[1].due:
            self.time.advance(max((due - self.clock.now()).total_seconds(), 0.001))
            await self.idle()

    async def wait(self, seconds):
        """Let time pass with the bot awake, stopping at each of its deadlines."""
        end = self.time.now() + timedelta(seconds=seconds)
        await self.idle()
        while self.time.now() < end:
            # A distant timer wakes nobody when it is set, so have the next one looked up.
            self.app.store.signals["timers"].set()
            await self.idle()
            stop = min([end, *(loop.due - self.clock.error for loop in self.app.loops if loop.due)])
            self.time.advance(max((stop - self.time.now()).total_seconds(), 0.001))
            await self.idle()

    async def wait_until(self, moment, plus=0):
        await self.wait((moment - self.time.now()).total_seconds() + plus)

    def step_clock(self, seconds):
        """Set the bot's system clock forward or back."""
        self.clock.error += timedelta(seconds=seconds)
        for signal in self.app.store.signals.values():
            signal.set()

    def shown_at(self, user):
        """When Telegram last accepted a board for this user."""
        return next(
            call.at
            for call in reversed(self.telegram.calls)
            if (call.chat_id, call.status) == (user.id, 200)
            and call.method in ("sendPhoto", "editMessageMedia")
        )

    async def time_left(self, user):
        """Seconds of bank and free time, as the Clock button tells the player on turn."""
        press = user.press(board(user), find(board(user), "⏱"))
        await self.telegram.until(lambda: press.answered)
        figures = re.findall(rf"(?:{user.first_name}|turn): (\d+):([\d.]+)", press.text)
        return sum(int(minutes) * 60 + float(seconds) for minutes, seconds in figures)

    @asynccontextmanager
    async def slow_edit(self, user, *, applied=False):
        """Hold up the next edit of a user's board until the block ends."""
        hold = self.telegram.hold("editMessageMedia", chat_id=user.id, applied=applied)
        self.stalled += 1
        try:
            yield hold
        finally:
            self.stalled -= 1
            hold.release()
        await self.settle()

    async def resign(self, user, label="🏳"):
        for step in ("☰", label, "Confirm"):
            await self.tap(user, step, board(user))

    async def fair_dice(self, user):
        """The hash and any seed that the user's board leads to."""
        await self.tap(user, "dice", board(user))
        return re.findall("[0-9a-f]{64}", user.chat.last.text)

    async def say(self, user, text, chat=None, **options):
        """Send a message, and return the last one in that chat."""
        sent = user.send(text, chat, **options)
        await self.settle()
        return sent.chat.last

    async def tap(self, user, label, message=None):
        """Press a button, by default in the lowest message of the user's chat that has it."""
        message = message or next(m for m in reversed(user.chat.messages) if find(m, label))
        assert find(message, label), (label, labels(message))
        press = user.press(message, find(message, label))
        await self.settle()
        return press

    async def seat(self, command="/sprint", host=None, guest=None):
        """Two people at a table, before Ready."""
        host, guest = host or self.telegram.user("Host"), guest or self.telegram.user("Guest")
        guest.open_link(link_in(await self.say(host, command)))
        await self.settle()
        return host, guest

    async def begin(self, command="/sprint", host=None, guest=None):
        """Two people in a match: the one who must act first, then the other."""
        players = await self.seat(command, host, guest)
        for player in players:
            await self.tap(player, "✅", board(player))
        return self.in_turn(*players)

    def in_turn(self, *players):
        return sorted(players, key=lambda player: "👉" not in board(player).text)

    async def play_on(self, *players):
        """One press that moves a private match on. It never doubles, passes or resigns."""
        for player in players:
            message = board(player)
            if options := [b for b in message.buttons if any(word in b.text for word in GO_ON)]:
                player.press(message, self.random.choice(options))
                await self.settle()
                return player
        raise AssertionError(f"nobody can go on: {[board(player).text for player in players]}")

    async def play_until(self, text, *players):
        while not any(text in board(player).text for player in players):
            await self.play_on(*players)

    async def table(self, chat):
        """The stored table behind the lowest board of a chat, while it has buttons of its own."""
        data = next(b.data for b in board(chat).buttons if (b.data or "").startswith("t:"))
        table_id = TablePress.unpack(data).table
        return await self.app.store.transact(lambda tx: tx.load(Table, table_id))

    async def arrange(self, user, mine, theirs, *dice):
        """Give the player on turn this position and roll."""
        table_id = (await self.table(user)).id

        async def change(tx):
            at = await referee.Referee.at(tx, table_id)
            match = at.table.match
            position = parse_position(match.terms.variant, mine, theirs)
            game = replace(match.game, position=position, roll=Roll(*dice) if dice else None)
            at.table.match = replace(match, game=game)
            await at.show_change()

        await self.app.store.transact(change)
        await self.settle()

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                if self.task.done():
                    raise AssertionError("the bot has stopped") from self.task.exception()
                await asyncio.sleep(0.001)

    async def _watch(self, condition):
        """Like `until`, but cheaper: it looks from a callback, and wakes no task for nothing.

        A long wait is one for an engine, so then it looks less often and leaves it the core.
        """
        loop = asyncio.get_running_loop()
        began = loop.time()

        def look(seen):
            waited = loop.time() - began
            if seen.done():
                return
            if waited > PATIENCE:
                seen.set_exception(TimeoutError("the bot has not come to rest"))
            elif self.task.done() or condition():
                seen.set_result(None)
            else:
                loop.call_later(min(0.001 + waited / 20, 0.02), look, seen)

        while not condition():
            if self.task.done():
                raise AssertionError("the bot has stopped") from self.task.exception()
            loop.call_later(0.001, look, seen := loop.create_future())
            await seen

    def _resting(self):
        loops = self.app.loops
        if sum(len(loop.tasks) for loop in loops) > self.stalled:
            return False
        waiting = () if self.app.started.is_set() else Outbox
        waiting = waiting if self.app.store.links.bot_username else (Outbox, Inbox)
        return all(loop.asleep or isinstance(loop, waiting) for loop in loops)
