import pytest

from bot.tournaments.context import TournamentContext
from tests.stage import board, find, link_in


class Club:
    """An organiser, the club's chat and one tournament, worked by buttons alone."""

    def __init__(self, stage, organiser, second):
        self.stage, self.organiser, self.second = stage, organiser, second
        self.chat = stage.telegram.group("Club", [organiser], admins=[organiser])
        self.users = {}

    async def tap(self, *labels, user=None):
        """Press buttons one after another, each in the lowest message that has it."""
        user = user or self.organiser
        for label in labels:
            message = next((m for m in reversed(user.chat.messages) if find(m, label)), None)
            assert message, (label, user.chat.last)
            self.press = await self.stage.tap(user, label, message)
        return message

    def say(self, text, user=None):
        return self.stage.say(user or self.organiser, text)

    async def create(self, where, *settings, title="Cup", when="01.03.2027 13:00"):
        await self.say(f"/event {when} {title}")
        if "What kind" in self.organiser.chat.last.text:
            await self.tap("Tournament")
        self.link = link_in(await self.tap("Save", "Manage"))
        self.id = self.link.rpartition("=e-")[2]
        return await self.tap("Run the tournament", where, *settings, "Done")

    async def sign_up(self, *names):
        for name in names:
            user = self.users[name] = self.users.get(name) or self.stage.telegram.user(name)
            user.open_link(self.link)
            await self.stage.settle()
            await self.tap("Sign up", user=user)
        return [self.users[name] for name in names]

    async def add(self, *names):
        await self.panel()
        await self.tap("Players", "Add")
        return await self.say("\n".join(names))

    async def panel(self, user=None):
        user = user or self.organiser
        message = await self.say("/id", user)
        user.press_data(message, f"td:panel:{self.id}:0:0:")
        await self.stage.settle()
        return message

    async def publish(self):
        await self.panel()
        return await self.tap("Draw round", "Publish")

    async def context(self):
        return await self.stage.app.store.transact(lambda tx: TournamentContext.load(tx, self.id))

    async def state(self):
        return (await self.context()).tournament

    async def playing(self):
        """The names at each table that has no result."""
        context = await self.context()
        current = context.tournament.current
        names = context.roster.people
        return [[names[person].name for person in each.people] for each in current.playing]

    async def records(self):
        """Each player's place, wins and losses, by name."""
        context = await self.context()
        table = context.standings().items()
        return {context.roster.people[p].name: (s.place, s.wins, s.losses) for p, s in table}

    async def finish_round(self, order=sorted):
        """Type every open result. By default the name that sorts first wins."""
        length = (await self.state()).rules.length
        for names in await self.playing():
            answer = await self.say(f"{' '.join(order(names))} {length}:0")
            if "met more than once" in answer.text:  # and the earlier match ended otherwise
                answer = await self.tap("Round ")
            assert "Recorded" in answer.text

    async def begin_online(self, *names):
        users = await self.sign_up(*names)
        await self.panel()
        await self.tap("Open check-in")
        for user in users:
            await self.tap("I am here", user=user)
        await self.tap("Start now", "Confirm")
        return users

    async def ready(self, *users):
        for user in users:
            await self.stage.tap(user, "Ready", board(user))


@pytest.fixture
async def club(stage):
    organiser, second = stage.telegram.user("Organiser"), stage.telegram.user("Second")
    await stage.stop()
    stage.settings = {"admins": {organiser.id, second.id}}
    await stage.start()
    club = Club(stage, organiser, second)
    await stage.say(organiser, "/subscribe@nardy_bot", club.chat)
    await stage.say(second, "/start")
    return club
