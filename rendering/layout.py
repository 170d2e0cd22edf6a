"""Where things lie in the picture, in pixels."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.position import BAR, OFF

WIDTH, HEIGHT = 1080, 900
PLATE_HEIGHT = 72
RAIL = 46
"""The height of the strip of frame that carries the point numbers."""
FIELD_TOP = PLATE_HEIGHT + RAIL
FIELD_BOTTOM = HEIGHT - FIELD_TOP
FIELD_HEIGHT = FIELD_BOTTOM - FIELD_TOP
MIDDLE = HEIGHT // 2

POINT_WIDTH, POINT_LENGTH = 72, 276
HALF_WIDTH = 6 * POINT_WIDTH
BAR_WIDTH = 80
OUTER_LEFT = 22
BAR_X = OUTER_LEFT + HALF_WIDTH + BAR_WIDTH // 2
HOME_LEFT = BAR_X + BAR_WIDTH // 2
TRAY_WIDTH, TRAY_LENGTH = 76, 280
TRAY_X = WIDTH - OUTER_LEFT - TRAY_WIDTH // 2

CHECKER = 66
TALLEST = 5
"""A taller stack shows this many checkers and its number."""
STACK_LENGTH = 286
SLAB_PITCH = 14
"""The room that a borne-off checker takes, lying on its edge."""
_BAR_DEPTH = 218


class Spot(NamedTuple):
    x: int
    y: int


class Column(NamedTuple):
    """A line along which checkers pile up, from the frame towards the middle."""

    x: int
    top: bool

    def at(self, depth: int) -> Spot:
        return Spot(self.x, FIELD_TOP + depth if self.top else FIELD_BOTTOM - depth)

    def checker(self, index: int, count: int) -> Spot:
        """The centre of one checker in a stack. Five overlap a little to leave room for dice."""
        pitch = CHECKER if count < TALLEST else (STACK_LENGTH - CHECKER) // (TALLEST - 1)
        return self.at(CHECKER // 2 + 1 + min(index, TALLEST - 1) * pitch)

    def slab(self, index: int) -> Spot:
        return self.at(10 + index * SLAB_PITCH)


@dataclass(frozen=True)
class Layout:
    home_left: bool

    def x(self, x: int) -> int:
        """Mirrors a coordinate given for a board with home on the right."""
        return WIDTH - x if self.home_left else x

    def point(self, point: int) -> Column:
        """A point in the near player's numbering."""
        top = point > 12
        index = point - 13 if top else 12 - point
        left = OUTER_LEFT + index * POINT_WIDTH + (BAR_WIDTH if index >= 6 else 0)
        return Column(self.x(left + POINT_WIDTH // 2), top)

    def tray(self, near: bool) -> Column:
        return Column(self.x(TRAY_X), top=not near)

    def bar(self, near: bool) -> Spot:
        """The column for hit checkers, on the side of the board where they will enter."""
        return Column(self.x(BAR_X), top=near).at(_BAR_DEPTH)

    def throw(self, near: bool) -> Spot:
        """The middle of the half where a player's dice land."""
        return Spot(self.x((HOME_LEFT if near else OUTER_LEFT) + HALF_WIDTH // 2), MIDDLE)


POINTS = range(OFF + 1, BAR)
