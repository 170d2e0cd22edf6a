import pytest

from tests.command import EXAMPLE_CLUB
from tests.stage import find


class Organiser:
    """Does by buttons what an organiser would."""

    def __init__(self, stage, user):
        self.stage, self.user = stage, user

    async def add(self, line, *steps):
        """Each step is a button's label, or a label and the text typed after it."""
        asked = await self.stage.say(self.user, f"/event {line}")
        if "What kind" in asked.text:
            await self.stage.tap(self.user, "Tournament", asked)
        return await self._fill_in(*steps, "Save")

    async def manage(self, label, *steps):
        await self.stage.say(self.user, "/schedule")
        return await self._fill_in(label, "Manage", *steps)

    async def upload(self, name, content):
        self.user.send_document(name, content)
        await self.stage.settle()
        return self.user.chat.last

    async def load(self, name, content, *answers):
        """Send a file, answer its questions and import it. Returns the preview's text."""
        screen = await self.upload(name, content.encode() if isinstance(content, str) else content)
        for answer in answers:
            await self.stage.tap(self.user, answer, screen)
        preview = screen.text
        await self.stage.tap(self.user, "✅ Import", screen)
        return preview

    async def _fill_in(self, *steps):
        for step in steps:
            label, typed = (step, None) if isinstance(step, str) else step
            message = next(m for m in reversed(self.user.chat.messages) if find(m, label))
            await self.stage.tap(self.user, label, message)
            if typed:
                message = await self.stage.say(self.user, typed)
        return message


@pytest.fixture
async def organiser(stage):
    user = stage.telegram.user("Organiser")
    await stage.stop()
    stage.settings = {"admins": {user.id}, "club": EXAMPLE_CLUB}
    await stage.start()
    await stage.say(user, "/id")
    return Organiser(stage, user)


@pytest.fixture
def quick_reader(monkeypatch):
    """Reads files in the test's own process, which saves starting one for each."""

    async def call(function, argument, *, seconds):
        return function(argument)

    monkeypatch.setattr("bot.club.importing.uploads.call_in_child", call)


@pytest.fixture
def player(stage):
    return stage.telegram.user("Player")


@pytest.fixture
def visit(stage):
    """Says a command and presses some buttons; returns the screen."""

    async def visit(user, command, *labels):
        screen = await stage.say(user, command)
        for label in labels:
            await stage.tap(user, label, screen)
        return screen

    return visit


@pytest.fixture
async def group(stage, organiser):
    group = stage.telegram.group("Club", [organiser.user], admins=[organiser.user])
    await stage.say(organiser.user, "/subscribe@nardy_bot", group)
    return group
