import asyncio
from datetime import UTC, datetime
from io import BytesIO

import aiohttp
import pytest
from aiogram import Bot
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.types import BufferedInputFile
from PIL import Image

from emulator import Emulator
from tests.manual_time import ManualTime


@pytest.fixture
def time():
    return ManualTime(datetime(2026, 1, 1, tzinfo=UTC))


@pytest.fixture
async def emulator(time):
    async with Emulator(time, private_rate=None, group_rate=None) as emulator:
        yield emulator


@pytest.fixture
async def bot(emulator):
    session = AiohttpSession(api=TelegramAPIServer.from_base(emulator.url))
    yield Bot(emulator.token, session)
    # The session's own close() would spend a quarter of a second waiting for TLS.
    await (await session.create_session()).close()


@pytest.fixture
async def http(emulator):
    async with aiohttp.ClientSession(emulator.url) as http:
        yield http


@pytest.fixture
def call(emulator, http):
    """Makes a call with a JSON body, without aiogram's own checks, and returns the answer."""

    async def call(method, **params):
        async with http.post(f"/bot{emulator.token}/{method}", json=params) as response:
            answer = await response.json()
        assert response.status == answer.get("error_code", 200)
        return answer

    return call


@pytest.fixture
async def host(emulator, call):
    """A user who has started the bot, with no update left pending."""
    host = emulator.user("Host")
    host.send("/start")
    await call("deleteWebhook", drop_pending_updates=True)
    emulator.calls.clear()
    return host


@pytest.fixture
def receive(bot):
    """Fetches and confirms the pending updates."""

    async def receive():
        updates = await bot.get_updates()
        if updates:
            await bot.get_updates(offset=updates[-1].update_id + 1)
        return updates

    return receive


@pytest.fixture
def poll_later(call, time):
    """Polls late enough for the server not to stretch or cut the poll."""

    async def poll_later(**params):
        time.advance(3)
        return await call("getUpdates", **params)

    return poll_later


@pytest.fixture
def long_poll(emulator, call):
    async def long_poll(timeout=30):
        poll = asyncio.create_task(call("getUpdates", timeout=timeout))
        await emulator.until(lambda: emulator.polling)
        return poll

    return long_poll


@pytest.fixture
def picture():
    def picture(width=40, height=30, padding=0):
        buffer = BytesIO()
        Image.new("1", (width, height)).save(buffer, "PNG")
        return BufferedInputFile(buffer.getvalue() + bytes(padding), "board.png")

    return picture
