import aiohttp
import pytest
from aiogram.exceptions import TelegramBadRequest
from aiogram.types import BotCommand, BotCommandScopeAllGroupChats

from emulator import Emulator


async def test_wrong_tokens_and_unknown_methods_are_refused(http, call):
    async with http.get("/bot123456:wrong/getMe") as response:
        assert response.status == 401
    assert (await call("sendBoard"))["description"] == "Not Found: method not found"
    assert (await call("GETME"))["result"]["username"] == "nardy_bot"


async def test_forms_and_json_decode_alike(emulator, bot, call, host):
    await bot.send_message(host.id, "42", disable_notification=True)
    await call("sendMessage", chat_id=host.id, text="42", disable_notification=True)
    form, body = emulator.calls
    assert form.params == body.params


@pytest.mark.parametrize(
    "body", [b"{", b"[]", b"\xff", b'{"text": "\\ud800"}', b'{"chat_id": [1]}', b"{}"]
)
async def test_a_malformed_body_is_a_bad_request(emulator, http, body):
    headers = {"Content-Type": "application/json"}
    async with http.post(f"/bot{emulator.token}/sendMessage", data=body, headers=headers) as answer:
        assert answer.status == 400


async def test_commands_are_kept_by_language_and_scope(emulator, bot):
    play = BotCommand(command="play", description="Играть")
    audience = {"scope": BotCommandScopeAllGroupChats(), "language_code": "ru"}
    await bot.set_my_commands([play], **audience)
    assert [found.command for found in await bot.get_my_commands(**audience)] == ["play"]
    assert emulator.commands("ru", "all_group_chats")[0]["description"] == "Играть"
    assert emulator.commands() == emulator.commands("ru") == []
    with pytest.raises(TelegramBadRequest, match="BOT_COMMAND_INVALID"):
        await bot.set_my_commands([BotCommand(command="Play", description="Play")])


async def test_the_bot_can_describe_itself(emulator, bot):
    await bot.set_my_description("Нарды", language_code="ru")
    with pytest.raises(TelegramBadRequest, match="BOT_SHARETEXT_INVALID"):
        await bot.set_my_short_description("x" * 121)
    assert (await bot.get_my_description("ru")).description == "Нарды"
    assert ((await bot.me()).username, (await bot.get_webhook_info()).url) == ("nardy_bot", "")


@pytest.mark.parametrize(("size", "kept"), [(0, []), (1, ["getWebhookInfo"])])
async def test_the_call_log_can_be_bounded(size, kept):
    async with Emulator(log_size=size) as emulator, aiohttp.ClientSession(emulator.url) as http:
        for method in ("getMe", "getWebhookInfo", "getUpdates"):
            (await http.get(f"/bot{emulator.token}/{method}")).release()
    assert [call.method for call in emulator.calls] == kept


async def test_a_change_between_two_waits_is_not_missed(emulator, host):
    seen = emulator.version
    host.delete(host.chat.last)
    assert await emulator.changed(seen) > seen
