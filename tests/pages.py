"""The site as tests reach it: by its socket alone, or on a phone in Chromium."""

import asyncio
import json
import socket
from contextlib import AsyncExitStack, asynccontextmanager
from urllib.parse import urlsplit

from aiohttp import ClientSession

from bot.timekeeping import to_millis
from tests.command import PATIENCE
from tests.stage import GO_ON, board, find
from tests.visitors import Visitor

PHONE = {"width": 360, "height": 640}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def page_of(user):
    """The address behind the Mini App button of the user's board."""
    return next(key.web_app for key in board(user).buttons if key.web_app)


class Tab:
    """A page's socket. `last` holds the newest message of each type."""

    def __init__(self, stage, ws, all_tabs):
        self.all_tabs = all_tabs
        self.stage, self.ws, self.last, self.raw = stage, ws, {}, []
        self.reading = asyncio.create_task(self._read())

    @property
    def match(self):
        return self.last.get("match", {})

    async def sees(self, condition):
        await self.stage.until(lambda: self.match and condition(self.match))
        await self._others_catch_up()

    async def _others_catch_up(self):
        """The match's other pages are sent a decision with this one, but may read it later."""
        link, decision = self.match.get("share"), self.match["decision"]
        others = [tab for tab in self.all_tabs if link and tab.match.get("share") == link]
        await self.stage.until(
            lambda: all(tab.reading.done() or tab.match["decision"] >= decision for tab in others)
        )

    async def receives(self, kind):
        await self.stage.until(lambda: kind in self.last)
        return self.last[kind]

    async def send(self, action, **fields):
        """Send an action, and wait until it has been dealt with. Returns any answer."""
        self.last.pop("pong", None)
        self.last.pop("answer", None)
        await self.ws.send_json({"action": action, "decision": self.match["decision"], **fields})
        await self.ws.send_json({"action": "ping"})
        await self.receives("pong")
        await self._others_catch_up()
        return self.last.get("answer")

    def some_play(self):
        stages, steps, at = self.last["moves"]["stages"], [], 0
        while stages[at]:
            source, die, _, at = stages[at][0]
            steps.append([source, die])
        return steps

    async def move(self):
        """Make a play, and wait for the next decision."""
        decision = self.match["decision"]
        await self.stage.until(lambda: self.last.get("moves", {}).get("decision") == decision)
        assert not (await self.send("move", steps=self.some_play()))["refused"]
        await self.sees(lambda match: match["decision"] > decision)

    async def _read(self):
        async for message in self.ws:
            self.raw.append(message.data)
            if (sent := json.loads(message.data))["type"] == "change":
                sent = self.match | sent | {"type": "match"}
            self.last[sent["type"]] = sent


class Pages:
    def __init__(self, stage, http):
        self.stage, self.http, self.tabs = stage, http, []
        self.visitors = []
        self.origin = stage.app.settings.public_url

    async def visit(self, address="/app/", **options):
        """A new browser, with that page open."""
        self.visitors.append(visitor := Visitor(self, **options))
        await visitor.open(address)
        return visitor

    async def open(self, url, user=None, *, launch=None, origin=None, http=None):
        ws = await (http or self.http).ws_connect(f"{origin or self.origin}/app/socket")
        launch = launch or (self.stage.telegram.launch_data(user) if user else "")
        await ws.send_json({"path": urlsplit(url).path, "launch": launch, "language": "en"})
        self.tabs.append(Tab(self.stage, ws, self.tabs))
        return self.tabs[-1]

    async def join(self, user, **options):
        """Open the user's match, as their page does."""
        tab = await self.open(page_of(user), user, **options)
        await tab.receives("match")
        await tab.send("here")
        return tab

    async def wait(self, seconds, *, failing=False):
        """Let time pass a second at a time, as the worker says each second that it serves.

        With `failing`, the bot's polls are not waited for.
        """
        stage = self.stage
        for _ in range(seconds):
            if failing:
                stage.time.advance(1)
                await stage.rest()
            else:
                await stage.wait(1)
            async with asyncio.timeout(PATIENCE):
                while await self._served_until() <= to_millis(stage.clock.now()) - 1000:  # noqa: ASYNC110
                    await asyncio.sleep(0.001)

    async def reach_telegram(self):
        """End an outage. Each failed call is waiting for its time to be made again."""
        self.stage.telegram.recover()
        while not self.stage.telegram.polling:
            await self.wait(1, failing=True)
        await self.stage.settle()

    async def _served_until(self):
        said = await self.stage.redis.get(f"pages:{self.stage.app.site.worker}")
        return int(said.split()[1]) if said else 0


@asynccontextmanager
async def serving_pages(stage, **settings):
    await stage.stop()
    address = f"127.0.0.1:{free_port()}"
    stage.unchecked_settings = {"listen": address, "public_url": f"http://{address}"}
    await stage.start(**settings)
    async with ClientSession() as http:
        yield (pages := Pages(stage, http))
        for tab in pages.tabs:
            await tab.ws.close()
        for visitor in pages.visitors:
            await visitor.http.close()


# The time by which a page tells a double tap. It stands still, but for five seconds after each tap
# of a player who is not `hasty`, and when a test calls `letPass`.
_PAGE_TIME = """if (location.host) {
  const kept = sessionStorage;
  Date.now = () => Number(kept.now ?? 0);
  window.letPass = (milliseconds) => { kept.now = Date.now() + milliseconds; };
  for (const name of ['pointerup', 'keyup'])
    addEventListener(name, () => kept.hasty || letPass(5000), true);
}"""


@asynccontextmanager
async def phones(browser, origin):
    """Yields a function that opens an address. A script error or a foreign request fails."""
    faults = []

    async def open_phone(url, size=PHONE, scale=1, locale="en", scripts=True, motion="reduce"):
        page = await browser.new_page(
            viewport=size,
            has_touch=True,
            reduced_motion=motion,
            device_scale_factor=scale,
            locale=locale,
            java_script_enabled=scripts,
        )
        await opened.enter_async_context(page)
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        page.on("request", lambda sent: sent.url.startswith(origin) or faults.append(sent.url))
        await page.add_init_script(_PAGE_TIME)
        await page.goto(url)
        return page

    async with AsyncExitStack() as opened:
        yield open_phone
    assert not faults, faults


_NEXT_TOUCH = """() => {
  const keys = [...document.querySelectorAll('button:enabled')];
  const lit = keys.find((key) => key.textContent.includes('⏩'))
    ?? document.querySelector('.primary:enabled') ?? document.querySelector('.source');
  if (!lit || /Rematch|Реванш|🏁/.test(lit.textContent)) return null;
  const { x, y, width, height } = lit.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""

_IS_OVER = "document.querySelector('.status')?.innerText.includes('🏆')"


async def touch_on(phone):
    """Play a race out, or else touch the main button or a lit checker. Says if there was one."""
    if spot := await phone.evaluate(_NEXT_TOUCH):
        await phone.touchscreen.tap(*spot)
    else:
        await asyncio.sleep(0.02)  # a caller that asks again at once would take a whole core
    return bool(spot)


async def play(stage, phones, in_chat=(), touches=None):
    """Play until the match is over, or for so many touches."""
    for phone in phones:
        await phone.locator(".status").wait_for(state="attached")
    async with asyncio.timeout(3 * PATIENCE):
        while touches != 0 and not await phones[0].evaluate(_IS_OVER):
            for phone in phones:
                if await touch_on(phone) and touches:
                    touches -= 1
            for user in in_chat:
                await stage.settle()
                if any(find(board(user), label) for label in GO_ON):
                    await stage.play_on(user)
