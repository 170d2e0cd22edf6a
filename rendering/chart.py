"""A line chart of ratings or error rates, match by match."""

import math
from dataclasses import dataclass

from rendering import lettering
from rendering.jpeg import encode
from rendering.layout import Spot
from rendering.pen import GRID, INK, Pen

_SIZE = 1080, 620
_LEFT, _TOP, _RIGHT, _BOTTOM = 150, 110, 1030, 540
_STYLES = (("#ffc94d", 60), ("#5fd0e8", 4), ("#ff8f7a", 3))
"""A colour, and the corners of the marker that tells the lines apart without it."""
_MOST_MARKERS = 24


@dataclass(frozen=True)
class Line:
    label: str
    values: tuple[int, ...]


@dataclass(frozen=True)
class Chart:
    lines: tuple[Line, ...]
    """Up to three, each with two values or more. All end at the right edge."""
    axis: str


def render_chart(chart: Chart) -> bytes:
    values = [value for line in chart.lines for value in line.values]
    pitch = next((p for p in (10, 20, 50, 100, 200) if max(values) - min(values) <= 4 * p), 500)
    low = max(min(values) - 1, 0) // pitch * pitch
    high = math.ceil((max(values) + 1) / pitch) * pitch
    steps = max(len(line.values) for line in chart.lines) - 1

    def height(value: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (value - low) / (high - low)

    pen = Pen(*_SIZE)
    for level in range(low, high + 1, pitch):
        pen.line([(_LEFT, height(level)), (_RIGHT, height(level))], GRID, 2)
    for index, (line, (colour, corners)) in enumerate(zip(chart.lines, _STYLES, strict=False)):
        ago = range(len(line.values) - 1, -1, -1)
        xs = (_RIGHT - (_RIGHT - _LEFT) * each / steps for each in ago)
        points = list(zip(xs, map(height, line.values), strict=True))
        pen.line(points, colour, 6)
        for point in [*points[:: -math.ceil(steps / _MOST_MARKERS)], (_legend_x(index), 50)]:
            pen.marker(point, corners, colour)
    image = pen.picture()
    for level in range(low, high + 1, pitch):
        lettering.number(level, 38).put(image, Spot(_LEFT // 2, round(height(level))), INK)
    for index, line in enumerate(chart.lines):
        label = lettering.line(line.label, 38, 300, smallest=30)
        label.put_from(image, Spot(_legend_x(index) + 26, 50), INK)
    lettering.line(chart.axis, 34, 800).put(image, Spot((_LEFT + _RIGHT) // 2, _BOTTOM + 44), INK)
    return encode(image)


def _legend_x(index: int) -> int:
    return 44 + 345 * index
