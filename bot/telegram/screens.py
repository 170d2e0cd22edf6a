"""A text with its buttons, and the pieces that they are made of."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias, TypeVar

from aiogram.filters.callback_data import CallbackData
from aiogram.types import InlineKeyboardButton, InlineKeyboardMarkup

Row: TypeAlias = Sequence[InlineKeyboardButton]
Style: TypeAlias = Literal["primary", "success", "danger"]
T = TypeVar("T")


@dataclass(frozen=True)
class Screen:
    text: str
    """HTML."""
    keyboard: InlineKeyboardMarkup | None = None


def button(label: str, data: CallbackData, style: Style | None = None) -> InlineKeyboardButton:
    return InlineKeyboardButton(text=label, callback_data=data.pack(), style=style)


def link(label: str, url: str, style: Style | None = None) -> InlineKeyboardButton:
    return InlineKeyboardButton(text=label, url=url, style=style)


def keyboard(*rows: Row) -> InlineKeyboardMarkup:
    return InlineKeyboardMarkup(inline_keyboard=[list(row) for row in rows if row])


def in_rows(items: Iterable[T], width: int) -> list[list[T]]:
    listed = list(items)
    return [listed[start : start + width] for start in range(0, len(listed), width)]


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)
