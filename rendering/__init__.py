"""A scene value in, JPEG bytes out."""

from rendering.frame import draw, render, warm_up
from rendering.jpeg import encode
from rendering.scene import Labels, LastPlay, Plate, Scene, Theme

__all__ = ["Labels", "LastPlay", "Plate", "Scene", "Theme", "draw", "encode", "render", "warm_up"]
