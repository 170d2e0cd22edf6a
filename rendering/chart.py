"""A line chart of ratings, match by match."""

import math
from dataclasses import dataclass

from PIL import Image, ImageDraw

from rendering import lettering
from rendering.jpeg import encode
from rendering.layout import Spot

_SIZE = 1080, 620
_LEFT, _TOP, _RIGHT, _BOTTOM = 150, 110, 1030, 540
_PAPER, _GRID, _INK = "#20140c", "#4a3524", "#fff3d6"
_STYLES = (("#ffc94d", 60), ("#5fd0e8", 4), ("#ff8f7a", 3))
"""A colour, and the corners of the marker that tells the lines apart without it."""
_SMOOTHING = 2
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
    low = (min(values) - 1) // pitch * pitch
    high = math.ceil((max(values) + 1) / pitch) * pitch
    steps = max(len(line.values) for line in chart.lines) - 1

    def height(value: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (value - low) / (high - low)

    large = Image.new("RGB", (_SIZE[0] * _SMOOTHING, _SIZE[1] * _SMOOTHING), _PAPER)
    pen = _Pen(ImageDraw.Draw(large))
    for level in range(low, high + 1, pitch):
        pen.line([(_LEFT, height(level)), (_RIGHT, height(level))], _GRID, 2)
    for index, (line, (colour, corners)) in enumerate(zip(chart.lines, _STYLES, strict=False)):
        ago = range(len(line.values) - 1, -1, -1)
        xs = (_RIGHT - (_RIGHT - _LEFT) * each / steps for each in ago)
        points = list(zip(xs, map(height, line.values), strict=True))
        pen.line(points, colour, 6)
        for point in [*points[:: -math.ceil(steps / _MOST_MARKERS)], (_legend_x(index), 50)]:
            pen.marker(point, corners, colour)
    image = large.reduce(_SMOOTHING)
    for level in range(low, high + 1, pitch):
        lettering.number(level, 38).put(image, Spot(_LEFT // 2, round(height(level))), _INK)
    for index, line in enumerate(chart.lines):
        label = lettering.line(line.label, 38, 300, smallest=30)
        label.put_from(image, Spot(_legend_x(index) + 26, 50), _INK)
    lettering.line(chart.axis, 34, 800).put(image, Spot((_LEFT + _RIGHT) // 2, _BOTTOM + 44), _INK)
    return encode(image)


def _legend_x(index: int) -> int:
    return 44 + 345 * index


@dataclass(frozen=True)
class _Pen:
    draw: ImageDraw.ImageDraw

    def line(self, points: list[tuple[float, float]], colour: str, width: int) -> None:
        scaled = [(x * _SMOOTHING, y * _SMOOTHING) for x, y in points]
        self.draw.line(scaled, colour, width * _SMOOTHING, joint="curve")

    def marker(self, point: tuple[float, float], corners: int, colour: str) -> None:
        radius = 12 if corners > 4 else 16
        circle = tuple(each * _SMOOTHING for each in (*point, radius))
        self.draw.regular_polygon(circle, corners, fill=colour)
