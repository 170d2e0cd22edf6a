"""Smooth lines and markers for charts: drawn at twice the size, then reduced."""

from collections.abc import Sequence
from typing import TypeAlias

from PIL import Image, ImageDraw

Point: TypeAlias = tuple[float, float]
PAPER, GRID, INK = "#20140c", "#4a3524", "#fff3d6"

_SMOOTHING = 2


class Pen:
    def __init__(self, width: int, height: int) -> None:
        self._large = Image.new("RGB", (width * _SMOOTHING, height * _SMOOTHING), PAPER)
        self._draw = ImageDraw.Draw(self._large)

    def line(self, points: Sequence[Point], colour: str, width: int) -> None:
        self._draw.line(_scaled(points), colour, width * _SMOOTHING, joint="curve")

    def area(self, points: Sequence[Point], colour: str) -> None:
        self._draw.polygon(_scaled(points), colour)

    def marker(self, point: Point, corners: int, colour: str) -> None:
        radius = 12 if corners > 4 else 16
        circle = tuple(each * _SMOOTHING for each in (*point, radius))
        self._draw.regular_polygon(circle, corners, fill=colour)

    def picture(self) -> Image.Image:
        return self._large.reduce(_SMOOTHING)


def _scaled(points: Sequence[Point]) -> list[Point]:
    return [(x * _SMOOTHING, y * _SMOOTHING) for x, y in points]
