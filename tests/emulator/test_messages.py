import pytest
from aiogram.exceptions import TelegramBadRequest, TelegramForbiddenError
from aiogram.types import (
    BufferedInputFile,
    DisabledButton,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InputMediaPhoto,
    ReplyParameters,
)

ROLL = InlineKeyboardMarkup(
    inline_keyboard=[
        [
            InlineKeyboardButton(text="Roll", callback_data="roll", style="primary"),
            InlineKeyboardButton(text="Double", disabled=DisabledButton()),
        ],
        [InlineKeyboardButton(text="Invite", switch_inline_query="")],
    ]
)


def refused(reason):
    return pytest.raises(TelegramBadRequest, match=reason)


async def test_a_photo_arrives_with_its_caption_and_keyboard(bot, host, picture, time):
    photo = picture()
    sent = await bot.send_photo(
        host.id,
        photo,
        caption="<b>Ход</b>",
        parse_mode="HTML",
        reply_markup=ROLL,
        disable_notification=True,
    )
    message = host.chat.last
    roll, double, invite = message.buttons
    assert (message.id, message.text, message.photo) == (sent.message_id, "Ход", photo.data)
    assert message.from_bot and message.silent
    assert (roll.data, roll.style, roll.disabled) == ("roll", "primary", False)
    assert double.disabled and invite.switch_inline_query == ""
    assert (sent.date, sent.photo[-1].width, sent.html_text) == (time.now(), 40, "<b>Ход</b>")


async def test_a_file_id_can_be_reused_until_it_is_forgotten(emulator, bot, host, picture):
    file_id = (await bot.send_photo(host.id, picture())).photo[-1].file_id
    await bot.send_photo(host.id, file_id)
    assert host.chat.last.photo == picture().data
    emulator.forget_files()
    with refused("wrong file identifier"):
        await bot.send_photo(host.id, file_id)


async def test_photos_are_checked(bot, host, picture):
    await bot.send_photo(host.id, picture(200, 10))
    for photo, reason in [
        (picture(201, 10), "PHOTO_INVALID_DIMENSIONS"),
        (picture(9001, 1000), "PHOTO_INVALID_DIMENSIONS"),
        (picture(padding=10 * 2**20), "too big for a photo"),
        (BufferedInputFile(b"words", "board.png"), "IMAGE_PROCESS_FAILED"),
    ]:
        with refused(reason):
            await bot.send_photo(host.id, photo)


async def test_documents_travel_both_ways(bot, host, receive):
    await bot.send_document(host.id, BufferedInputFile(b"1 point match", "match.mat"))
    document = host.chat.last.document
    assert (document.name, document.data) == ("match.mat", b"1 point match")
    host.send_document("mine.mat", b"3 point match", caption="/replay")
    (update,) = await receive()
    assert update.message.caption_entities[0].type == "bot_command"
    assert (await bot.download(update.message.document)).read() == b"3 point match"


async def test_an_edit_without_markup_drops_the_keyboard(bot, host):
    sent = await bot.send_message(host.id, "Your turn", reply_markup=ROLL)
    message = host.chat.last
    with refused("message is not modified"):
        await sent.edit_text("Your turn ", reply_markup=ROLL)
    await sent.edit_text("Your turn")
    assert (message.keyboard, message.edits) == ([], 1)


async def test_text_can_become_a_photo_but_not_the_reverse(bot, host, picture):
    sent = await bot.send_message(host.id, "Waiting")
    with refused("there is no caption"):
        await sent.edit_caption(caption="Board")
    edited = await sent.edit_media(InputMediaPhoto(media=picture()), reply_markup=ROLL)
    assert (host.chat.last.photo, host.chat.last.text) == (picture().data, "")
    with refused("message is not modified"):
        await sent.edit_media(InputMediaPhoto(media=edited.photo[-1].file_id), reply_markup=ROLL)
    with refused("there is no text"):
        await sent.edit_text("Waiting")
    await sent.edit_caption(caption="Board")
    await sent.edit_reply_markup(reply_markup=ROLL)
    assert (host.chat.last.text, len(host.chat.last.buttons)) == ("Board", 3)


async def test_only_the_bots_own_existing_messages_can_be_edited(bot, host):
    with refused("message can't be edited"):
        await bot.edit_message_text("Hello", chat_id=host.id, message_id=host.chat.last.id)
    sent = await bot.send_message(host.id, "Your turn")
    host.delete(host.chat.last)
    with refused("message to edit not found"):
        await sent.edit_text("Hello")
    with refused("message to delete not found"):
        await sent.delete()


async def test_after_48_hours_a_message_can_be_edited_but_not_deleted(bot, host, time):
    first, second = [await bot.send_message(host.id, text) for text in ("First", "Second")]
    time.advance(48 * 3600 - 1)
    await first.delete()
    time.advance(1)
    with refused("message can't be deleted"):
        await second.delete()
    await second.edit_text("Edited")
    assert [message.text for message in host.chat.messages] == ["/start", "Edited"]


async def test_a_reply_needs_its_target_unless_told_otherwise(bot, host):
    def reply(message_id, **options):
        parameters = ReplyParameters(message_id=message_id, **options)
        return bot.send_message(host.id, "Hello", reply_parameters=parameters)

    assert (await reply(host.chat.last.id)).reply_to_message.text == "/start"
    with refused("message to be replied not found"):
        await reply(99)
    assert (await reply(99, allow_sending_without_reply=True)).reply_to_message is None


async def test_the_bot_writes_only_to_those_who_let_it(emulator, bot, host, receive):
    with refused("chat not found"):
        await bot.send_message(42, "Hello")
    with pytest.raises(TelegramForbiddenError, match="can't initiate conversation"):
        await bot.send_message(emulator.user("Stranger").id, "Hello")
    host.block()
    with pytest.raises(TelegramForbiddenError, match="blocked by the user"):
        await bot.send_message(host.id, "Hello")
    host.unblock()
    await bot.send_message(host.id, "Hello")
    statuses = [update.my_chat_member.new_chat_member.status for update in await receive()]
    assert statuses == ["kicked", "member"]
