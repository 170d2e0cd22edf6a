"""A scene value in, JPEG bytes out."""

from rendering.chart import Chart, Line, render_chart
from rendering.frame import draw, render, warm_up
from rendering.jpeg import encode
from rendering.scene import Labels, LastPlay, Plate, Scene, Theme

__all__ = [
    "Chart", "Labels", "LastPlay", "Line", "Plate", "Scene", "Theme", "draw", "encode", "render",
    "render_chart", "warm_up",
]  # fmt: skip
