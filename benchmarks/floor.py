"""The least that a press can cost: answer it, and edit each message with a ready-made board.

It is a bare aiogram bot, started by `turn.py`. A button's data names the one or two messages.
"""

import asyncio
import os

from aiogram import Bot, Dispatcher
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.types import (
    BufferedInputFile,
    CallbackQuery,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InputMediaPhoto,
    Message,
)

from rendering import Labels, Plate, Scene, draw, encode
from rules import BySeat, Roll, Seat, Variant

PLATES = BySeat(Plate("Host", 0), Plate("Guest", 0))
BOARDS = [
    draw(
        Scene(
            Variant.SPRINT,
            Variant.SPRINT.rules.start,
            seat,
            PLATES,
            Labels("pips", "to 25"),
            seat,
            Roll(6, 5),
        )
    )
    for seat in Seat
]
dispatcher = Dispatcher()


@dispatcher.message()
async def first_board(message: Message) -> None:
    await message.answer_photo(BufferedInputFile(encode(BOARDS[0]), "board.jpg"))


@dispatcher.callback_query()
async def press(query: CallbackQuery, bot: Bot) -> None:
    await query.answer()
    keys = InlineKeyboardMarkup(
        inline_keyboard=[[InlineKeyboardButton(text="→", callback_data=query.data)]]
    )
    for picture, address in zip(BOARDS, query.data.split(), strict=False):
        chat_id, message_id = map(int, address.split(":"))
        media = InputMediaPhoto(
            media=BufferedInputFile(encode(picture), "board.jpg"), caption=query.id
        )
        await bot.edit_message_media(
            media, chat_id=chat_id, message_id=message_id, reply_markup=keys
        )


async def main() -> None:
    session = AiohttpSession(api=TelegramAPIServer.from_base(os.environ["TELEGRAM_API_URL"]))
    await dispatcher.start_polling(Bot(os.environ["BOT_TOKEN"], session))


if __name__ == "__main__":
    asyncio.run(main())
