import pytest
from aiogram.exceptions import TelegramBadRequest, TelegramRetryAfter
from aiogram.types import InputMediaPhoto


def button(**fields):
    return {"text": "x", "callback_data": "x", **fields}


async def test_lengths_are_counted_after_parsing(bot, host, picture):
    await bot.send_message(host.id, f"<b>{'&lt;' * 4096}</b>", parse_mode="HTML")
    await bot.send_photo(host.id, picture(), caption=f"<b>{'я' * 1024}</b>", parse_mode="HTML")
    with pytest.raises(TelegramBadRequest, match="message is too long"):
        await bot.send_message(host.id, "я" * 4097)
    with pytest.raises(TelegramBadRequest, match="caption is too long"):
        await bot.send_photo(host.id, picture(), caption="я" * 1025)
    with pytest.raises(TelegramBadRequest, match="text is empty"):
        await bot.send_message(host.id, "<b> </b>", parse_mode="HTML")


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([[button(callback_data="я" * 32)] * 8] * 12 + [[button()] * 4], None),
        ([[button(callback_data="я" * 33)]], "BUTTON_DATA_INVALID"),
        ([[button(callback_data="")]], "BUTTON_DATA_INVALID"),
        ([[button()] * 9], "more than 8 buttons in a row"),
        ([[button()]] * 101, "reply markup is too long"),
        ([[button(text="x" * 200)]] * 60, "reply markup is too long"),
        ([[button(disabled={})]], "Exactly one action"),
        ([[{"text": "x"}]], "Text buttons are unallowed"),
        ([[button(style="purple")]], "Invalid button style"),
        ([[{"text": "x", "url": "nowhere"}]], "BUTTON_URL_INVALID"),
        ([button()], "Array of Arrays"),
    ],
)
async def test_keyboards_are_checked(call, host, rows, reason):
    markup = {"inline_keyboard": rows}
    answer = await call("sendMessage", chat_id=host.id, text="x", reply_markup=markup)
    assert reason in answer["description"] if reason else answer["ok"]


async def test_a_private_chat_allows_a_burst_and_then_a_steady_rate(emulator, bot, host, time):
    emulator.limits.private_rate = 20
    sent = await bot.send_message(host.id, "0")
    for number in "1234":
        await sent.edit_text(number)
    for number in "56":
        with pytest.raises(TelegramRetryAfter) as refusal:
            await sent.edit_text(number)
        assert refusal.value.retry_after == 3
        time.advance(3)
        await sent.edit_text(number)
    assert host.chat.last.edits == 6


async def test_each_group_has_its_own_sliding_minute(emulator, call, host, time):
    emulator.limits.group_rate = 2
    club, other = emulator.group("Club", [host]), emulator.group("Other", [host])

    async def wait_demanded(chat):
        answer = await call("sendMessage", chat_id=chat.id, text="x")
        return answer.get("parameters", {}).get("retry_after")

    assert await wait_demanded(club) is None
    time.advance(45)
    assert [await wait_demanded(chat) for chat in (club, club, other)] == [None, 15, None]
    time.advance(15)
    assert [await wait_demanded(chat) for chat in (club, club)] == [None, 45]


async def test_an_album_has_two_to_ten_photos_and_each_counts(emulator, bot, host, picture):
    emulator.limits.private_rate = 60
    for count in (1, 11):
        with pytest.raises(TelegramBadRequest, match="from 2 to 10"):
            await bot.send_media_group(host.id, [InputMediaPhoto(media=picture())] * count)
    sent = await bot.send_media_group(host.id, [InputMediaPhoto(media=picture())] * 10)
    assert len(sent) == 10 and len({each.media_group_id for each in sent}) == 1
    with pytest.raises(TelegramRetryAfter, match="retry after 6"):
        await bot.send_message(host.id, "x")
