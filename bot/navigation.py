"""The screens that any feature may link to."""

from enum import StrEnum

from aiogram.filters import Filter
from aiogram.filters.callback_data import CallbackData
from aiogram.types import CallbackQuery, InlineKeyboardButton

from bot.locales import Translator
from bot.telegram.screens import button
from bot.visits import Visit


class Page(StrEnum):
    MENU = "menu"
    HELP = "help"
    LANGUAGE = "language"
    PLAY = "play"
    BOARD = "board"


class Go(CallbackData, prefix="go"):
    page: Page


class Opens(Filter):
    """Matches a press that leads to the page."""

    def __init__(self, page: Page) -> None:
        self._data = Go(page=page).pack()

    async def __call__(self, press: CallbackQuery) -> bool:
        return press.data == self._data


class InPrivate(Filter):
    async def __call__(self, _: object, visit: Visit) -> bool:
        return visit.place.private


def menu_button(tr: Translator) -> InlineKeyboardButton:
    return button(tr("‹ Menu"), Go(page=Page.MENU))
