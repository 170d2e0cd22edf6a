"""Keeping irreversible buttons from under a finger that taps twice.

A chat is anchored at the bottom, so rows are counted from there, beginning with 0.
"""

from collections.abc import Sequence

from aiogram.types import InlineKeyboardMarkup

from bot.telegram.screens import IrreversibleButton, Row, blank, keyboard


def keep_clear(keys: InlineKeyboardMarkup, pressed_row: int | None) -> InlineKeyboardMarkup:
    """The keyboard with nothing irreversible in that row.

    If there was, a button of the lowest harmless row is put there, or else a blank one.
    """
    rows = [[*row] for row in keys.inline_keyboard]
    if pressed_row is None or pressed_row >= len(rows) or _is_harmless(rows[~pressed_row]):
        return keys
    harmless = next(filter(_is_harmless, reversed(rows)), [blank()])
    spare = harmless.pop(0)
    return keyboard(*with_row_at(pressed_row, [spare], [row for row in rows if row]))


def with_row_at(place: int | None, row: Row, others: Sequence[Row]) -> list[Row]:
    """Rows with one more at that place. With no place, or one above them all, it is the lowest."""
    index = len(others) - (place if place and place <= len(others) else 0)
    return [*others[:index], row, *others[index:]]


def _is_harmless(row: Row) -> bool:
    return not any(isinstance(key, IrreversibleButton) for key in row)
