import asyncio

import pytest
from aiogram.exceptions import TelegramRetryAfter


async def test_a_failure_hits_only_matching_calls(emulator, bot, host):
    club = emulator.group("Club", [host])
    emulator.fail(None, 429, chat_id=club.id, retry_after=7, times=2)
    await bot.send_message(host.id, "Hello")
    for _ in range(2):
        with pytest.raises(TelegramRetryAfter, match="Too Many Requests: retry after 7"):
            await bot.send_message(club.id, "Hello")
    await bot.send_message(club.id, "Hello")
    log = [(call.chat_id, call.status) for call in emulator.calls]
    assert log == [(host.id, 200), (club.id, 429), (club.id, 429), (club.id, 200)]


async def test_a_failure_ends_the_poll_in_progress(emulator, poll_later, long_poll):
    poll = await long_poll()
    emulator.fail("getUpdates", 502)
    assert (await poll)["description"] == "Bad Gateway"
    assert (await poll_later())["ok"]


@pytest.mark.parametrize(("applied", "seen"), [(False, "/start"), (True, "Hello")])
async def test_a_hold_stalls_before_or_after_the_effect(emulator, call, host, applied, seen):
    hold = emulator.hold("sendMessage", applied=applied)
    sending = asyncio.create_task(call("sendMessage", chat_id=host.id, text="Hello"))
    await hold.reached()
    assert (host.chat.last.text, emulator.calls) == (seen, [])
    hold.release()
    assert (await sending)["result"]["message_id"] == host.chat.last.id


async def test_a_send_that_its_caller_gave_up_on_is_still_delivered(emulator, call, host):
    hold = emulator.hold(None)
    sending = asyncio.create_task(call("sendMessage", chat_id=host.id, text="Hello"))
    await hold.reached()
    sending.cancel()
    await call("getMe")
    hold.release()
    assert await emulator.until(lambda: host.chat.last.text == "Hello")


async def test_a_second_edit_cancels_an_unfinished_one(emulator, call, host):
    await call("sendMessage", chat_id=host.id, text="Board")
    address = {"chat_id": host.id, "message_id": host.chat.last.id}
    hold = emulator.hold("editMessageText")
    first = asyncio.create_task(call("editMessageText", text="First", **address))
    await hold.reached()
    await call("editMessageText", text="Second", **address)
    assert "canceled by new edit" in (await first)["description"]
    assert (host.chat.last.text, host.chat.last.edits) == ("Second", 1)


async def test_stopping_answers_whatever_is_waiting(emulator, call, long_poll):
    poll, hold = await long_poll(), emulator.hold("getMe")
    held = asyncio.create_task(call("getMe"))
    await hold.reached()
    await emulator.stop()
    assert [(await task)["error_code"] for task in (poll, held)] == [502, 502]
