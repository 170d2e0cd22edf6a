"""A board as a call to Telegram."""

import asyncio
from typing import Any

from aiogram.methods import EditMessageMedia, SendPhoto, TelegramMethod
from aiogram.types import BufferedInputFile, InputMediaPhoto

from bot.play.captions import caption
from bot.play.keyboards import board_keyboard
from bot.play.scenes import scene
from bot.play.viewpoint import Viewpoint
from rendering import render


async def board_call(view: Viewpoint, editing: int | None) -> TelegramMethod[Any]:
    """Picture, caption and keyboard go together, since an edit replaces all three."""
    board = view.board
    photo = BufferedInputFile(await asyncio.to_thread(render, scene(view)), "board.jpg")
    if editing:
        return EditMessageMedia(
            chat_id=board.place.chat_id,
            message_id=editing,
            media=InputMediaPhoto(media=photo, caption=caption(view)),
            reply_markup=board_keyboard(view),
        )
    return SendPhoto(
        chat_id=board.place.chat_id,
        message_thread_id=board.place.thread_id,
        photo=photo,
        caption=caption(view),
        reply_markup=board_keyboard(view),
        disable_notification=view.hushed or None,
    )
