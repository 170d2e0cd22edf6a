"""A table as calls to Telegram."""

import asyncio
import math
from typing import Any

from aiogram.methods import EditMessageMedia, SendPhoto, TelegramMethod
from aiogram.types import BufferedInputFile, InputMediaPhoto

from bot.play.captions import caption
from bot.play.keyboards import board_keyboard, rematch_button
from bot.play.scenes import scene
from bot.play.tables import Board, Notice, Table
from bot.play.viewpoint import Viewpoint
from bot.store import Transaction
from bot.telegram.letters import text_call
from bot.telegram.screens import Screen, keyboard
from rendering import render


async def board_call(
    tx: Transaction, table: Table, board: Board, editing: int | None
) -> TelegramMethod[Any]:
    """Picture, caption and keyboard go together, since an edit replaces all three."""
    view = await Viewpoint.of(tx, table, board)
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
    )


async def notice_call(tx: Transaction, table: Table, board: Board) -> TelegramMethod[Any]:
    view = await Viewpoint.of(tx, table, board)
    tr, clock = view.tr, table.match.clock
    if board.notice is Notice.REMATCH:
        text = tr("{name} offers a rematch.", name=view.name(board.seat.other))
        return text_call(board.place, Screen(text, keyboard([rematch_button(view)])))
    left = clock.bank_left(board.seat, tx.now) + clock.delay_left(tx.now)
    seconds = max(math.ceil(left.total_seconds()), 1)
    text = tr.plural("⏰ {n} second left!", "⏰ {n} seconds left!", seconds)
    return text_call(board.place, Screen(text))
