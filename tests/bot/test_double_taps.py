"""Presses every button of a match twice, in the chat and on the page, and those of a guest's
documents. The second press must do nothing that cannot be undone.

Between the two, the opponent answers at once with whatever puts a question under the finger.
"""

import json
import re
from dataclasses import replace

import pytest
from playwright.async_api import Error

from bot.links import PageKind
from bot.matches.lobby.rematches import offer_rematch
from bot.matches.referee import Referee
from bot.matches.seating import tables_of
from bot.matches.start import show_new, start_against_computer, start_match
from bot.matches.table import AbortReason
from bot.users import Caller, Player
from engine.verdicts import Level
from rules import (
    Call,
    Move,
    Phase,
    ResignGame,
    Say,
    Seat,
    Terms,
    TimeControl,
    Variant,
    WinKind,
    parse_position,
)
from tests.bot.test_chat_double_taps import under_the_finger
from tests.bot.web.conftest import organiser, pages, phone  # noqa: F401
from tests.bot.web.steps import add_event, site_link
from tests.stage import board

ME, THEY = Seat
SCENES = {
    "before the start": "",
    "a move": "ready",
    "roll or double": "ready move roll move",
    "a double": "ready move double",
    "a resignation": "ready move resign",
    "between games": "ready move double pass",
    "a race": "ready race",
    "the last checkers": "ready last",
    "a rematch is offered": "ready give_up rematch",
    "against the computer": "computer ready",
}
MENUS = ("a move", "against the computer")
"""The scenes whose menus have more than the first one's."""
POSITIONS = {"race": ("9 7 6 5x2", "6x3 5x3"), "last": ("4 1", "6x3 5x3")}
ANSWERED = re.compile(
    "Ready|Next|Rematch|Take|Accept|Play on|Cancel|Club|dice|lucky|chat|Play it|Undo|Roll|Review"
)
"""What follows these belongs to another scene."""
KEPT = ("table", "match", "invite", "tournament", "enquiry")
"""The kinds of record that hold what cannot be undone. "tournament" is an event."""


async def facts(stage):
    keys = [key for kind in KEPT for key in await stage.redis.keys(f"{kind}:*")]
    records = dict(zip(keys, map(json.loads, await stage.redis.mget(keys)), strict=True))
    for key, table in records.items():
        if key.startswith(b"table:"):
            parts = ("closure", "rematch", "next_table", "remark", "auto_roll")
            match = [table["match"].get(part) for part in ("decision", "ready")]
            records[key] = [*match, *map(table.get, parts)]
    return records


class Scenes:
    """Gives one player a new table at each call, and plays their opponent."""

    def __init__(self, stage, me, they):
        self.stage, self.people, self.table_id = stage, (me.id, they.id), None

    async def set(self, steps):
        async def work(tx):
            await self._drop(tx)
            me, they = [await tx.load(Player, each) for each in self.people]
            terms = Terms(Variant.SHORT, 5, TimeControl.relaxed())
            if "computer" in steps:
                table = await start_against_computer(tx, terms, me, Level.MASTER)  # never random
            else:
                table = await start_match(tx, terms, me, they)
            await show_new(tx, table)
            for step in steps.split():
                await self._do(Referee(tx, table), step, they)
            return table.id

        self.table_id = await self.stage.app.store.transact(work)
        await self.stage.settle()

    async def provoke(self):
        async def work(tx):
            referee = await Referee.at(tx, self.table_id)
            if referee.table.awaited is THEY and not referee.table.computer:
                steps = {Phase.ROLL: "double", Phase.TAKE: "take", Phase.MOVE: "resign"}
                await self._do(referee, steps.get(referee.table.match.phase, "refuse"), None)

        await self.stage.app.store.transact(work)
        await self.stage.settle()

    async def _drop(self, tx):
        for table in await tables_of(tx, self.people[0]):
            await Referee(tx, table).close(AbortReason.CANCELLED)

    async def _do(self, referee, step, they):
        table, now = referee.table, referee.tx.now
        match, actions = table.match, []
        if step == "ready":
            actions = [Say(seat, Call.READY) for seat in table.people]
        elif step == "move":
            actions = [Move(match.actor, match.game.legal.plays[0].steps)]
        elif step == "resign":
            actions = [ResignGame(THEY, WinKind.SINGLE)]
        elif step == "give_up":
            actions = [Say(THEY, Call.RESIGN_MATCH)]
        elif step == "rematch":
            await offer_rematch(Caller(referee.tx, they, now), table.id)
        elif step in POSITIONS:
            position = parse_position(Variant.SHORT, *POSITIONS[step])
            table.match = replace(match, game=replace(match.game, position=position))
        elif step != "computer":
            actions = [Say(match.actor, Call(step))]
        for action in actions:
            await referee.apply(action, now)


class Chat:
    """A button is known by its label, in the lowest message."""

    def __init__(self, stage, user):
        self.stage, self.user = stage, user

    async def open(self, table_id):
        self.message = board(self.user)

    async def buttons(self):
        return [key.text for key in self.message.buttons if (key.data or "").startswith("t:")]

    async def press(self, label):
        self.before, self.last = self.message.keyboard, self.user.chat.last
        self.key = next(key for key in self.message.buttons if key.text == label)
        self.pressed = self.message
        self.user.press(self.message, self.key)

    async def settle(self):
        await self.stage.settle()
        self.message = self.pressed if self.user.chat.last is self.last else self.user.chat.last

    async def press_again(self):
        """The old button, as when the edit is slow, and then each new one in its place."""
        new = under_the_finger(self.before, self.key, self.message.keyboard)
        for message, key in [(self.pressed, self.key), *((self.message, key) for key in new)]:
            if key.data:
                self.user.press_data(message, key.data)
                await self.stage.settle()


LISTEN = """{
  sessionStorage.hasty = 'yes';
  window.open = window.prompt = () => null;
  let leaving = false;
  addEventListener('submit', () => { leaving = true; });
  navigation.addEventListener('navigate', (to) => { leaving ||= !to.destination.sameDocument; });
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) { window.socket = this; send.call(this, text); };
  const answer = (socket, action, sign) => new Promise((heard) => {
    if (socket.readyState !== WebSocket.OPEN) return heard();
    socket.addEventListener('message', ({ data }) => data.includes(sign) && heard());
    socket.addEventListener('close', heard);
    socket.send(JSON.stringify(action));
  });
  // A change of setting brings the state as it stands.
  window.settle = async () => {
    const ownButtons = () => document.querySelector('.table > .buttons').children.length;
    const playsOut = () => document.querySelector('.near.acting ~ .text')?.innerText.match('Stop');
    while (leaving || (playsOut() && !ownButtons())) await new Promise(requestAnimationFrame);
    const inMatch = document.querySelector('.table:not(.study)');
    if (!inMatch) return;
    const [own, now] = [socket, document.documentElement.dataset.theme];
    for (const theme of [now === 'wood' ? 'contrast' : 'wood', now])
      await answer(own, { action: 'contrast', value: theme === 'wood' ? '' : 'on' },
        `"theme":"${theme}"`);
    await answer(own, { action: 'ping' }, '"pong"');
  };
}"""
BUTTONS = """() => [...(document.querySelector('dialog[open]') ?? document)
  .querySelectorAll('button, summary, .source, .waiting:first-child')]
  .filter((key) => key.checkVisibility() && !key.matches(':disabled:not(.guarded)'))
  .map((key) => [key.ariaLabel || key.textContent || key.classList[0] + key.dataset.point, key])
"""
PLACE = f"""(label) => {{
  const key = ({BUTTONS})().find(([name]) => name === label)?.[1];
  if (!key || key.disabled) return letPass(5000);
  letPass(5000);
  key.scrollIntoView({{ block: 'nearest' }});
  const {{ x, y, width, height }} = key.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}}"""


class Page:
    """No time passes between the two taps. A lit checker and dice to throw count as buttons."""

    def __init__(self, stage, page):
        self.stage, self.page = stage, page

    async def open(self, table_id):
        path = self.stage.app.store.links.path(PageKind.MATCH, table_id)
        await self.page.evaluate(
            """(path) => {
              const onBoard = document.querySelector('.table:not(.study)');
              onBoard?.remove();
              letPass(5000);
              history.replaceState(null, '', path + location.hash);
              onBoard ? dispatchEvent(new Event('popstate')) : location.reload();
            }""",
            path,
        )
        await self.page.locator(".status:not(:empty)").wait_for()

    async def buttons(self):
        return await self.page.evaluate(f"({BUTTONS})().map(([label]) => label)")

    async def press(self, label):
        self.spot = await (await self.page.wait_for_function(PLACE, arg=label)).json_value()
        await self.page.touchscreen.tap(*self.spot)

    async def settle(self):
        try:
            await self.page.evaluate("settle()")
        except Error:  # it has left for another page
            await self.page.wait_for_function("() => document.readyState === 'complete'")
        await self.stage.settle()

    async def press_again(self):
        await self.page.touchscreen.tap(*self.spot)
        await self.settle()


async def press_twice(stage, screen, way, between):
    """Follow a way of presses, and double the last. Returns the buttons that the first led to."""
    for label in way:
        await screen.press(label)
        await screen.settle()
        await between()
        await screen.settle()
    before, onward = await facts(stage), await screen.buttons()
    await screen.press_again()
    assert await facts(stage) == before, way
    return onward


def kind_of(label, scene, way):
    """One button of each kind is pressed. Most are of one kind wherever they are met."""
    if "Confirm" in label:
        return scene, *way[1:], label
    if re.search("→|source|Roll|die", label) or ("More" in label and scene in MENUS):
        return scene, len(way), re.sub(r"\d+", "", label)
    return label


async def open_chat(stage, phone, user):  # noqa: F811
    return Chat(stage, user)


async def open_page(stage, phone, user):  # noqa: F811
    opened = await phone(f"{stage.app.settings.public_url}/app/", user)
    await opened.add_init_script(LISTEN)
    return Page(stage, opened)


@pytest.mark.parametrize("opening", [open_chat, open_page])
async def test_no_second_press_does_what_cannot_be_undone(stage, pages, phone, opening):  # noqa: F811
    await stage.stop()
    stage.telegram.limits.private_rate = None
    await stage.start(private_rate=60_000, global_rate=60_000)
    me, they = stage.telegram.user("Me"), stage.telegram.user("They")
    for user in (me, they):
        await stage.say(user, "/start")
    scenes, screen, met = Scenes(stage, me, they), await opening(stage, phone, me), set()
    for scene, steps in SCENES.items():
        ways = [()]
        for way in ways:
            await scenes.set(steps)
            await screen.open(scenes.table_id)
            onward = await (
                press_twice(stage, screen, way, scenes.provoke) if way else screen.buttons()
            )
            if len(way) < (2 if "computer" in steps else 4) and not ANSWERED.search(
                "".join(way[-1:])
            ):
                new = {kind_of(label, scene, way): label for label in onward}
                ways += [(*way, new[kind]) for kind in new if kind not in met]
                met |= set(new)
    pressed = " ".join(map(str, met))
    for label in ("Ready", "Roll", "Double", "Take", "Pass", "Accept", "Resign match", "Rematch"):
        assert label in pressed
    assert "✅ Confirm" in pressed or "→" in pressed


async def test_nor_on_a_guests_documents(stage, pages, organiser, phone):  # noqa: F811
    event = await add_event(organiser)
    invite = site_link(await stage.say(stage.telegram.user("Ann"), "/long 1"))
    opened = await phone(f"{pages.origin}/app/friend")
    await opened.get_by_label("Your name").fill("Gia")
    await opened.get_by_role("button", name="Make a link").tap()
    await opened.wait_for_url("**/app/i/*")
    # On the same phone, that match's notice would come late and move the next page's buttons.
    invited = await phone(invite)
    for each in (opened, invited):
        await each.add_init_script(LISTEN)
    for page, address, *way in [
        (invited, invite, "Play"),
        (opened, opened.url, "Cancel the invite"),
        (opened, f"{pages.origin}/app/friend", "Make a link"),
        (opened, f"{pages.origin}/app/", "Play the computer"),
        (opened, f"{pages.origin}/app/computer", "Play"),
        (opened, event, "Sign up"),
        (opened, event, "Withdraw"),
        (opened, event, "Withdraw", "Confirm"),
    ]:
        await page.goto(address)
        shown = page.locator(".table, main section, h1").first
        await press_twice(stage, Page(stage, page), way, shown.wait_for)
