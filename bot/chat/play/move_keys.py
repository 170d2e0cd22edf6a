"""The move keyboard, for a live board, a lesson or a puzzle."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, TypeAlias

from aiogram.types import InlineKeyboardButton

from bot.chat.play.choices import Choice, add_tap, choices
from bot.locales import Language, Translator
from bot.matches.step_codes import encode, split_taps
from bot.telegram.double_taps import with_row_at
from bot.telegram.screens import Press, Row, Style, blank, button, fit_rows, fits, in_rows
from bot.wording.terms import play_text
from rules import LegalPlays, Step

MOST_ROWS = 6
"""Of a keyboard under a board. With more, the board leaves a small phone's screen."""
_ENDS_TURN: Style = "success"
_KEYCAP = "\N{VARIATION SELECTOR-16}\N{COMBINING ENCLOSING KEYCAP}"


class _Cell(NamedTuple):
    label: str
    choice: Choice
    steps: str
    """The steps that the button adds, by which it is known on the next screen."""


_Grid: TypeAlias = list[list[_Cell | None]]


def move_rows(
    tr: Translator,
    legal: LegalPlays,
    draft: tuple[Step, ...],
    press: Callable[[Choice], Press],
    *,
    stepwise: bool,
    taps: str,
    confirm: bool = False,
    room: int = MOST_ROWS - 1,
) -> list[Row]:
    """At most `room` rows of buttons. One that ends the turn is green, and any other ends in "…".

    `taps` says how the draft was entered. With `confirm`, no button ends the turn.
    """
    layout = _Layout(tr.language, legal, stepwise, confirm, room)

    def key(cell: _Cell | None) -> InlineKeyboardButton:
        if cell is None:
            return blank()
        choice = replace(cell.choice, taps=add_tap(taps, cell.choice.steps[len(draft) :]))
        return button(cell.label, press(choice), _ENDS_TURN if layout.ends_turn(choice) else None)

    return [[*map(key, row)] for row in _grid(layout, draft, taps)]


def with_harmless_row(
    moves: list[Row], harmless: Row, place: int | None, stepped_row: int | None
) -> list[Row]:
    """The moves with one more row at that place, or else in the row where a step was just
    pressed, if a second tap there could end the turn."""
    rows = with_row_at(place, harmless, moves)
    under_finger = rows[~stepped_row] if stepped_row is not None and stepped_row < len(rows) else []
    ends_turn = any(key.style == _ENDS_TURN for key in under_finger)
    return with_row_at(stepped_row, harmless, moves) if ends_turn else rows


def undo_row(
    tr: Translator, draft: tuple[Step, ...], taps: str, press: Callable[[Choice], Press]
) -> Row:
    """The button that takes back the last tap, if there has been one."""
    earlier = "".join(split_taps(taps)[:-1])
    choice = Choice(draft[: len(earlier) // 2], final=False, taps=earlier)
    return [button(tr("↩️ Undo"), press(choice))] if draft else []


@dataclass(frozen=True)
class _Layout:
    language: Language
    legal: LegalPlays
    stepwise: bool
    confirm: bool
    room: int

    def ends_turn(self, choice: Choice) -> bool:
        return choice.final and not self.confirm

    def fresh(self, draft: tuple[Step, ...]) -> _Grid:
        """The buttons after a draft, grouped by die. The die is shown where there is room."""

        def rows(offer: list[Choice], *, dice: bool = False) -> _Grid:
            cells = (self._cell(draft, choice, dice) for choice in offer)
            groups = groupby(cells, key=lambda cell: cell.choice.die)
            return [[*row] for _, group in groups for row in fit_rows(group, lambda c: c.label)]

        offer = choices(
            self.legal, draft, stepwise=self.stepwise, fits=lambda o: len(rows(o)) <= self.room
        )
        if any(each.die for each in offer) and len(grid := rows(offer, dice=True)) < self.room:
            return grid
        if len(grid := rows(offer)) <= self.room:
            return grid
        cells = [cell for row in grid for cell in row]
        return in_rows(cells, -(-len(cells) // self.room))

    def _cell(self, draft: tuple[Step, ...], choice: Choice, with_die: bool) -> _Cell:
        steps = choice.steps[len(draft) :]
        die = f"{choice.die}{_KEYCAP} " if with_die and choice.die else ""
        more = "" if self.ends_turn(choice) else "…"
        label = die + play_text(Translator(self.language), steps) + more
        return _Cell(label, choice, encode(steps))


@lru_cache(maxsize=64)
def _grid(layout: _Layout, draft: tuple[Step, ...], taps: str) -> _Grid:
    """The buttons after a draft, laid out from those of a tap ago."""
    fresh = layout.fresh(draft)
    if not taps:
        return fresh
    earlier = "".join(split_taps(taps)[:-1])
    old = _grid(layout, draft[: len(earlier) // 2], earlier)
    return _in_old_places(fresh, old, layout.room) or fresh


def _in_old_places(fresh: _Grid, old: _Grid, room: int) -> _Grid | None:
    """The fresh buttons, with each that was on the old screen in its old place.

    None if fewer than half were there, or if the others find no place.
    """
    new = {cell.steps: cell for cell in _cells(fresh)}
    count = len(new)
    grid: _Grid = [[cell and new.pop(cell.steps, None) for cell in row] for row in old]
    if 2 * len(new) > count:
        return None
    grid = [row if any(row) else [] for row in grid]
    if not all(map(_row_fits, grid)):
        return None
    grid[:0] = [[] for _ in range(room - len(grid))]
    free = [row for row in reversed(grid) if not row]
    for cell in new.values():
        if not (_fill_gap(grid, cell) or _append(free, cell)):
            return None
    while grid and not grid[0]:
        del grid[0]
    return [row or [None] for row in grid]


def _fill_gap(grid: _Grid, cell: _Cell) -> bool:
    for row in grid:
        if None in row and fits([cell.label] * len(row)):
            row[row.index(None)] = cell
            return True
    return False


def _append(rows: _Grid, cell: _Cell) -> bool:
    for row in rows:
        if _row_fits([*row, cell]):
            row.append(cell)
            return True
    return False


def _row_fits(row: list[_Cell | None]) -> bool:
    return not row or fits([cell.label if cell else "" for cell in row])


def _cells(grid: _Grid) -> Iterable[_Cell]:
    return (cell for row in grid for cell in row if cell)
