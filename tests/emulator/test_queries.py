import pytest
from aiogram.exceptions import TelegramBadRequest
from aiogram.types import (
    InaccessibleMessage,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InlineQueryResultArticle,
    InputMediaPhoto,
    InputTextMessageContent,
)

JOIN = InlineKeyboardMarkup(
    inline_keyboard=[[InlineKeyboardButton(text="Join", callback_data="join")]]
)


def invite(result_id="invite"):
    content = InputTextMessageContent(message_text="<b>Play?</b>", parse_mode="HTML")
    return InlineQueryResultArticle(
        id=result_id, title="Invite", input_message_content=content, reply_markup=JOIN
    )


async def test_a_press_is_answered_once(bot, host, receive):
    await bot.send_message(host.id, "Play?", reply_markup=JOIN)
    press = host.press(host.chat.last, host.chat.last.buttons[0])
    (update,) = await receive()
    query = update.callback_query
    assert (query.data, query.message.text, press.answered) == ("join", "Play?", False)
    with pytest.raises(TelegramBadRequest, match="MESSAGE_TOO_LONG"):
        await query.answer("x" * 201)
    await query.answer("Seated", show_alert=True)
    assert (press.answered, press.text, press.alert) == (True, "Seated", True)
    with pytest.raises(TelegramBadRequest, match="query is too old"):
        await query.answer()


async def test_a_late_answer_is_refused(bot, host, time):
    press = host.press_data(host.chat.last, "join")
    time.advance(16)
    with pytest.raises(TelegramBadRequest, match="query is too old"):
        await bot.answer_callback_query(press.id)
    assert not press.answered


async def test_a_press_on_a_deleted_message_carries_only_its_address(host, receive):
    message = host.chat.last
    host.delete(message)
    host.press_data(message, "join")
    (update,) = await receive()
    assert isinstance(update.callback_query.message, InaccessibleMessage)


async def test_inline_answers_are_checked(bot, host):
    query = host.inline_query()
    for ids, reason in [
        (map(str, range(51)), "RESULTS_TOO_MUCH"),
        (["я" * 33], "RESULT_ID_INVALID"),
        (["a", "a"], "RESULT_ID_DUPLICATE"),
    ]:
        with pytest.raises(TelegramBadRequest, match=reason):
            await bot.answer_inline_query(query.id, [invite(result_id) for result_id in ids])
    assert query.results is None


async def test_an_inline_message_is_edited_without_uploads(emulator, bot, host, receive, picture):
    emulator.profile.inline_feedback = True
    query = host.inline_query("5")
    await (await receive())[0].inline_query.answer([invite()], cache_time=1, is_personal=True)
    assert (query.answer["cache_time"], query.answer["is_personal"]) == (1, True)
    message = host.send_inline_result(query, 0, emulator.group("Club", [host], with_bot=False))
    host.press(message, message.buttons[0])
    chosen, pressed = await receive()
    inline_id = pressed.callback_query.inline_message_id
    assert (message.text, pressed.callback_query.message) == ("Play?", None)
    assert chosen.chosen_inline_result.inline_message_id == inline_id

    with pytest.raises(TelegramBadRequest, match="invalid message content"):
        await bot.edit_message_media(InputMediaPhoto(media=picture()), inline_message_id=inline_id)
    stored = InputMediaPhoto(media=(await bot.send_photo(host.id, picture())).photo[-1].file_id)
    assert await bot.edit_message_media(stored, inline_message_id=inline_id) is True
    assert message.photo == picture().data
    host.delete(message)
    with pytest.raises(TelegramBadRequest, match="MESSAGE_ID_INVALID"):
        await bot.edit_message_caption(inline_message_id=inline_id, caption="Gone")
