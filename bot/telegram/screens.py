"""A text with its buttons, and the pieces that they are made of."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias, TypeVar

from aiogram.filters.callback_data import CallbackData
from aiogram.types import InlineKeyboardButton, InlineKeyboardMarkup

Row: TypeAlias = Sequence[InlineKeyboardButton]
Style: TypeAlias = Literal["primary", "success", "danger"]
T = TypeVar("T")

_ROW_WIDTH = 37
_WIDTHS = dict.fromkeys(" *().,:", 0.5) | {"→": 1.5, "\N{VARIATION SELECTOR-16}": 0}


@dataclass(frozen=True)
class Screen:
    text: str
    """HTML."""
    keyboard: InlineKeyboardMarkup | None = None


def button(label: str, data: CallbackData, style: Style | None = None) -> InlineKeyboardButton:
    return InlineKeyboardButton(text=label, callback_data=data.pack(), style=style)


def option(label: str, data: CallbackData, chosen: bool) -> InlineKeyboardButton:
    """One of a row of which one is chosen. Older clients show no colour, hence the tick."""
    return button(f"✓ {label}" if chosen else label, data, "success" if chosen else None)


def link(label: str, url: str, style: Style | None = None) -> InlineKeyboardButton:
    return InlineKeyboardButton(text=label, url=url, style=style)


def keyboard(*rows: Row) -> InlineKeyboardMarkup:
    return InlineKeyboardMarkup(inline_keyboard=[list(row) for row in rows if row])


def fitted(keys: Iterable[InlineKeyboardButton]) -> list[Row]:
    """In order, in as few rows as leave every label whole on a phone."""
    rows: list[Row] = []
    for key in keys:
        # The buttons of a row are equally wide.
        longer = [*rows[-1], key] if rows else []
        if longer and len(longer) * max(_width(each.text) for each in longer) <= _ROW_WIDTH:
            rows[-1] = longer
        else:
            rows.append([key])
    return rows


def _width(label: str) -> float:
    """In digits, the button's edges included."""
    return 1.5 + sum(_WIDTHS.get(sign, 2.2 if ord(sign) > 0x2300 else 1) for sign in label)


def in_rows(items: Iterable[T], width: int) -> list[list[T]]:
    listed = list(items)
    return [listed[start : start + width] for start in range(0, len(listed), width)]


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)


def lines(*parts: str) -> str:
    return "\n".join(part for part in parts if part)
