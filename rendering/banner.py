"""A plaque with one line of text."""

from functools import lru_cache

from rendering import lettering
from rendering.collage import Canvas
from rendering.layout import Spot
from rendering.palettes import Palette
from rendering.sprites import Sketch, Sprite

_HEIGHT = 88
_SIZE, _SMALLEST = 56, 32
_PADDING = 30
_WIDTH_STEP = 48
"""Plaques come in a few widths, so that each is drawn once whatever it says."""


def draw_banner(canvas: Canvas, palette: Palette, centre: Spot, text: str, room: int) -> None:
    if not lettering.printable(text):
        return
    # A result ends with the score, so a long line loses its middle instead of its end.
    tail = room // (2 * _SMALLEST)
    words = lettering.line(text, _SIZE, room - 2 * _PADDING, _SMALLEST, tail)
    width = -(-(words.width + 2 * _PADDING) // _WIDTH_STEP) * _WIDTH_STEP
    _plaque(palette, min(width, room)).put(canvas, centre)
    words.put(canvas, centre, palette.waiting.ink)


@lru_cache(maxsize=24)
def _plaque(palette: Palette, width: int) -> Sprite:
    sketch = Sketch(width + 20, _HEIGHT + 24)
    sketch.face((width, _HEIGHT), 16, palette.acting.tones, (1, 0))
    sketch.face((width - 8, _HEIGHT - 8), 12, palette.waiting.tones, (1, 0))
    return sketch.sprite(shadow=5)
