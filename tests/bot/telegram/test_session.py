import traceback

import pytest
from aiogram.exceptions import AiogramError
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.settings import Settings
from bot.telegram.client import make_bot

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
