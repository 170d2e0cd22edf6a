"""The doubling cube: beside the board, in its owner's plate, or offered across the board."""

from functools import cache

from rendering import dice, lettering
from rendering.collage import Canvas
from rendering.layout import Spot
from rendering.palettes import Palette
from rendering.sprites import Sketch, Sprite

SIZE = 62
_OFFER_WIDTH, _OFFER_HEIGHT = 176, 88


@cache
def resting(palette: Palette, value: int) -> Sprite:
    image = dice.body(palette.cube, SIZE, margin=5).sprite(shadow=2).image.convert("RGBA")
    centre = Spot(image.width // 2, image.height // 2 - 1)
    lettering.number(value, 44 if value < 10 else 36).put(image, centre, palette.cube.ink)
    return Sprite(image.convert("RGBa"))


def draw_offer(canvas: Canvas, palette: Palette, centre: Spot, value: int) -> None:
    """The cube at its new value, with a question mark."""
    _salver(palette).put(canvas, centre)
    resting(palette, value).put(canvas, Spot(centre.x - 32, centre.y))
    question = lettering.line("?", 62, _OFFER_WIDTH)
    question.put(canvas, Spot(centre.x + 42, centre.y), palette.acting.ink)


@cache
def _salver(palette: Palette) -> Sprite:
    sketch = Sketch(_OFFER_WIDTH + 24, _OFFER_HEIGHT + 24)
    sketch.block(_OFFER_WIDTH, _OFFER_HEIGHT, 22, palette.outline)
    sketch.face((_OFFER_WIDTH - 8, _OFFER_HEIGHT - 8), 18, palette.acting.tones, (1, 0))
    return sketch.sprite(shadow=5)
