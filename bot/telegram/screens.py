"""A text with its buttons, and the pieces that they are made of."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import count
from typing import ClassVar, Literal, Self, TypeAlias, TypeVar
from urllib.parse import quote, urlencode

from aiogram import types
from aiogram.filters.callback_data import CallbackData
from aiogram.types import InlineKeyboardButton, InlineKeyboardMarkup, WebAppInfo

from bot.text import left_to_right, shortened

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

    @classmethod
    def of(cls, text: str, *rows: Row) -> "Screen":
        return cls(text, keyboard(*rows) if rows else None)


class Press(CallbackData, prefix="press"):
    """The base of what buttons send back."""

    irreversible: ClassVar[Collection[StrEnum] | bool] = False
    """The actions that another tap cannot take back, or that other people are told of."""

    def is_irreversible(self) -> bool:
        listed = self.irreversible
        return listed if isinstance(listed, bool) else vars(self)["action"] in listed

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


class IrreversibleButton(InlineKeyboardButton):
    """Screens keep it out of the row that was just pressed. See `double_taps`."""


IrreversibleButton.model_rebuild(_types_namespace=vars(types))


class Blank(Press, prefix="blank"):
    pass


def button(label: str, data: Press, style: Style | None = None) -> InlineKeyboardButton:
    kind = IrreversibleButton if data.is_irreversible() else InlineKeyboardButton
    return kind(text=left_to_right(label), callback_data=data.pack(), style=style)


def option(label: str, data: Press, chosen: bool) -> InlineKeyboardButton:
    """A button in a row of alternatives. The chosen one is ticked: old clients show no colour."""
    return button(f"✓ {label}" if chosen else label, data, "success" if chosen else None)


def list_row(label: str, data: Press, longest: int = 36) -> Row:
    return [button(shortened(label, longest), data)]


def link(label: str, url: str, style: Style | None = None) -> InlineKeyboardButton:
    return InlineKeyboardButton(text=left_to_right(label), url=url, style=style)


def web_app(label: str, url: str) -> InlineKeyboardButton:
    """A button that opens a page as the Mini App. A group cannot have one."""
    return InlineKeyboardButton(text=label, web_app=WebAppInfo(url=url))


def share(label: str, url: str, pitch: str, style: Style | None = None) -> InlineKeyboardButton:
    query = urlencode({"url": url, "text": pitch}, quote_via=quote)
    return link(label, f"https://t.me/share/url?{query}", style)


def keyboard(*rows: Row) -> InlineKeyboardMarkup:
    """Labels that would be alike, as namesakes' are, get numbers. Blanks only hold places."""
    seen: set[str] = set()

    def distinct(key: InlineKeyboardButton) -> InlineKeyboardButton:
        if key.text in seen and key.callback_data != Blank.__prefix__:
            key = numbered(key, seen)
        seen.add(key.text)
        return key

    return InlineKeyboardMarkup(inline_keyboard=[[*map(distinct, row)] for row in rows if row])


def numbered(key: InlineKeyboardButton, taken: Collection[str]) -> InlineKeyboardButton:
    labels = (f"{key.text} ({n})" for n in count(2))
    return key.model_copy(update={"text": next(each for each in labels if each not in taken)})


def page_turns(number: int, more: bool, press: Callable[[int], Press]) -> Row:
    earlier = [button(f"‹ {number}", press(number - 1))] if number else []
    return [*earlier, button(f"{number + 2} ›", press(number + 1))] if more else earlier


def blank(label: str = "·") -> InlineKeyboardButton:
    """A button that does nothing, and keeps others in their places."""
    return button(label, Blank())


def fitted(keys: Iterable[InlineKeyboardButton]) -> list[Row]:
    """Lay buttons out in order, in as few rows as leave every label whole on a phone."""
    return [*fit_rows(keys, lambda key: key.text)]


def fit_rows(items: Iterable[T], label: Callable[[T], str]) -> list[list[T]]:
    """Like `fitted`, for whatever is to become a button."""

    def fit(*row: T) -> bool:
        return fits([*map(label, row)])

    rows: list[list[T]] = []
    for item in items:
        if rows and fit(*rows[-1], item):
            rows[-1].append(item)
        else:
            rows.append([item])
    if len(rows) > 1 and len(rows[-2]) - len(rows[-1]) > 1 and fit(rows[-2][-1], *rows[-1]):
        rows[-1].insert(0, rows[-2].pop())
    return rows


def fits(labels: Sequence[str]) -> bool:
    """Whether a row shows every label whole, given that its buttons are equally wide."""
    return len(labels) * max(map(_width, labels)) <= _ROW_WIDTH


@lru_cache(maxsize=4096)
def _width(label: str) -> float:
    """A button's width in digits, its edges included."""
    return 1.5 + sum(_WIDTHS.get(sign, 2.2 if ord(sign) > 0x2300 else 1) for sign in label)


def in_rows(items: Iterable[T], width: int) -> list[list[T]]:
    listed = list(items)
    return [listed[start : start + width] for start in range(0, len(listed), width)]
