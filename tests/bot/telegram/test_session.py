import traceback
from uuid import UUID

import pytest
from aiogram import Bot
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.exceptions import AiogramError, TelegramBadRequest
from aiogram.types import BufferedInputFile
from aiohttp import web
from aiohttp.test_utils import RawTestServer, TestServer

from bot.settings import Settings
from bot.telegram.client import make_bot
from bot.telegram.session import Session

TOKEN = "123456:hush"


async def redirect_for_ever(request):
    raise web.HTTPTemporaryRedirect(request.path)


async def answer_in_another_encoding(request):
    return web.Response(status=502, body="Ошибка".encode("cp1251"))


@pytest.mark.parametrize("answer", [redirect_for_ever, answer_in_another_encoding])
async def test_a_broken_server_gives_an_error_without_the_token(quick_client, answer):
    app = web.Application()
    app.router.add_post("/{rest:.*}", answer)
    async with TestServer(app) as server:
        settings = Settings(bot_token=TOKEN, telegram_api_url=str(server.make_url("")))
        async with make_bot(settings) as bot:
            with pytest.raises(AiogramError) as caught:
                await bot.get_me()
    assert "hush" not in "".join(traceback.format_exception(caught.value))


async def test_a_call_is_byte_for_byte_what_aiogram_sends(quick_client, monkeypatch):
    monkeypatch.setattr("secrets.token_urlsafe", lambda _: "file")
    monkeypatch.setattr("uuid.uuid4", lambda: UUID(int=1))
    photo = BufferedInputFile(bytes(range(256)) * 400, "board.jpg")
    received = []

    async def record(request):
        received.append((request.path, request.headers["Content-Type"], await request.read()))
        return web.json_response({"ok": False, "description": "no"}, status=400)

    async with RawTestServer(record) as server:
        api = TelegramAPIServer.from_base(str(server.make_url("")))
        for session in (AiohttpSession(api=api), Session(api=api)):
            async with Bot("1:a", session) as bot:
                for call in (bot.send_photo(1, photo, caption="Ход"), bot.send_message(1, "Ход")):
                    with pytest.raises(TelegramBadRequest):
                        await call
    assert received[:2] == received[2:] and photo.data in received[2][2]
