"""An online tournament on the real command, which is killed between two rounds."""

import sys

from emulator import Emulator
from tests.command import launcher
from tests.stage import board, find, link_in, texts

RUN = """
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from bot import cli, slim_aiogram
slim_aiogram.import_aiogram()
from bot.telegram import poller
from bot.timekeeping import Time
from bot.tournaments import timer

# Each byte of the file skips an hour, which is no outage. No wait ends without that.
Time.now = lambda _: datetime.now(UTC) + timedelta(hours=Path("skipped").stat().st_size)
Time.monotonic = Time.setting = lambda _: 0
timer.BREAK = timedelta(minutes=30)
sys.exit(cli.main(["run"]))
"""


class Evening:
    def __init__(self, telegram, folder):
        self.telegram, self.skipped, self.used = telegram, folder / "skipped", set()
        self.organiser = telegram.user("Organiser")
        self.skipped.touch()
        self.walkovers = []
        """Those who have won without playing."""

    async def tap(self, user, *labels):
        """Wait for each button, on a screen that has not been pressed yet, and press it."""

        def offered(label):
            messages = (m for m in reversed(user.chat.messages) if (m, m.edits) not in self.used)
            return next((message for message in messages if find(message, label)), None)

        for label in labels:
            message = await self.telegram.until(lambda label=label: offered(label))
            self.used.add((message, message.edits))
            user.press(message, find(message, label))
        return message

    async def all_read(self, users, text, times=1):
        await self.telegram.until(lambda: all(texts(user).count(text) >= times for user in users))

    async def skip_an_hour(self):
        for _ in range(2):
            sent = self.organiser.send("/id")
            await self.telegram.until(lambda sent=sent: self.organiser.chat.last is not sent)
        await self.telegram.until(lambda: self.telegram.polling)
        self.skipped.write_bytes(self.skipped.read_bytes() + b".")

    async def play_round(self, number, players, absent=None):
        """Of each pair, the later name resigns. Returns the winners."""
        await self.all_read(players, "Begin within", number)
        by_name = {user.first_name: user for user in players}
        rival = {user: by_name[texts(user).rpartition("Your opponent: ")[2][0]] for user in players}
        losers = [
            u
            for u in players
            if u is absent or (u.first_name > rival[u].first_name and rival[u] is not absent)
        ]
        for loser in losers:
            await self.tap(rival[loser], "Ready")
            if loser is not absent:
                await self.telegram.until(lambda u=loser: "✅" in board(u).text)
                live = await self.tap(loser, "Ready")
                await self.telegram.until(lambda m=live: not find(m, "Ready"))
                await self.tap(loser, "More", "Resign match", "Confirm")
                await self.all_read([rival[loser]], "🏆", number - (rival[loser] in self.walkovers))
        self.walkovers += [rival[absent]] if absent else []
        return [rival[loser] for loser in losers]


async def test_eight_players_with_a_no_show_and_a_kill_9_between_rounds(tmp_path):
    unpaced = Emulator(private_rate=None, group_rate=None)
    async with unpaced as telegram, launcher(tmp_path) as start:
        evening, users = Evening(telegram, tmp_path), [telegram.user(name) for name in "ABCDEFGH"]
        organiser = evening.organiser
        variables = {"BOT_TOKEN": telegram.token, "TELEGRAM_API_URL": telegram.url}
        variables |= {"NARDY_ADMINS": str(organiser.id)}
        bot = await start(sys.executable, "-c", RUN, **variables)
        organiser.send("/event tomorrow 18:00 Sprint cup")
        card = await evening.tap(organiser, "Save", "Manage")
        await telegram.until(lambda: find(card, "Run the tournament"))
        for user in users:
            user.open_link(link_in(card))
            await evening.tap(user, "Sign up")
        await evening.tap(
            organiser, "Run the tournament", "Online", "Wait", "10", "Delay", "20", "⏱", "18"
        )
        await evening.tap(organiser, "Done", "Open check-in")
        for user in users:
            await evening.tap(user, "I am here")
        await evening.all_read(users, "You are checked in")
        await evening.tap(organiser, "Start now", "Confirm")

        winners = await evening.play_round(1, users, absent=users[0])
        await telegram.until(lambda: "Waiting for A" in board(evening.walkovers[0]).text)
        await evening.skip_an_hour()
        await evening.all_read([users[0]], "by forfeit")
        bot.kill()
        await bot.wait()
        await start(sys.executable, "-c", RUN, **variables)
        for number in (2, 3):
            await evening.skip_an_hour()
            winners = await evening.play_round(number, winners)
        await evening.all_read(users, "🥇 B")
        assert [texts(user).count("Your place:") for user in users] == [1] * 8
        assert sum(texts(user).count("Begin within") for user in users) == 8 + 4 + 2
        assert "Your place: 8 of 8" in texts(users[0])
