"""The button that leads from any reply back to the board of an unfinished match."""

from aiogram.types import InlineKeyboardButton

from bot.locales import Translator
from bot.telegram.screens import Screen, keyboard

_TO_BOARD = "go:board"
_LEADING_THERE = (_TO_BOARD, "go:games", "show:")


def with_way_back(tr: Translator, screen: Screen) -> Screen:
    """The screen with that button, unless it has one like it. At the top it shifts no other."""
    rows = screen.keyboard.inline_keyboard if screen.keyboard else []
    if any((key.callback_data or "").startswith(_LEADING_THERE) for row in rows for key in row):
        return screen
    back = InlineKeyboardButton(text=tr("♟ Back to the board"), callback_data=_TO_BOARD)
    return Screen(screen.text, keyboard([back], *rows))
