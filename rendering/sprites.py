"""Small pictures that are drawn once, oversized for smooth edges, and then pasted."""

from collections.abc import Iterable
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter

from rendering.collage import Canvas
from rendering.layout import Spot
from rendering.materials import lit
from rendering.palettes import Tones

_SCALE = 3


class Sprite(NamedTuple):
    image: Image.Image
    """Premultiplied, which Pillow pastes about twice as fast as plain RGBA."""

    def put(self, canvas: Canvas, centre: Spot) -> None:
        width, height = self.image.size
        left, top = centre.x - width // 2, centre.y - height // 2
        canvas.paste(self.image, (left, top), self.image)


class Sketch:
    """A sprite in the making. Lengths are in final pixels, measured from its centre."""

    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("RGBA", (width * _SCALE, height * _SCALE))
        self._pen = ImageDraw.Draw(self._image)

    def disc(self, diameter: float, colour: str, x: float = 0, y: float = 0) -> None:
        self._pen.ellipse(self._box(diameter, diameter, x, y), colour)

    def arc(self, diameter: float, width: float, colour: str, start: int, end: int) -> None:
        self._pen.arc(self._box(diameter, diameter), start, end, colour, round(width * _SCALE))

    def ring(self, diameter: float, width: float, colour: str) -> None:
        self._pen.ellipse(self._box(diameter, diameter), None, colour, round(width * _SCALE))

    def block(
        self, width: float, height: float, radius: float, colour: str, x: float = 0, y: float = 0
    ) -> None:
        self._pen.rounded_rectangle(self._box(width, height, x, y), radius * _SCALE, colour)

    def polygon(self, corners: Iterable[tuple[float, float]], colour: str) -> None:
        self._pen.polygon([self._place(x, y) for x, y in corners], colour)

    def face(
        self,
        size: tuple[float, float],
        radius: float,
        tones: Tones,
        light: tuple[float, float],
        y: float = 0,
    ) -> None:
        """A rounded surface with the given brightness at its top and at its bottom."""
        left, top, right, bottom = self._box(*size, 0, y)
        mask = Image.new("L", (right - left + 1, bottom - top + 1))
        box = (0, 0, mask.width - 1, mask.height - 1)
        ImageDraw.Draw(mask).rounded_rectangle(box, radius * _SCALE, 255)
        self._image.paste(lit(mask.size, tones, *light), (left, top), mask)

    def glint(self, diameter: float, width: float) -> None:
        """The light caught by the upper rim of something round and polished."""
        shine = Image.new("RGBA", self._image.size)
        pen, box = ImageDraw.Draw(shine), self._box(diameter, diameter)
        for reach in range(66, 0, -6):
            white = (255, 255, 255, 2 * (70 - reach))
            pen.arc(box, 270 - reach, 270 + reach, white, round(width * _SCALE))
        self._image.alpha_composite(shine)

    def picture(self, angle: float = 0) -> Image.Image:
        image = self._image.rotate(angle) if angle else self._image
        return image.reduce(_SCALE)

    def sprite(self, angle: float = 0, shadow: float = 0, opacity: float = 1) -> Sprite:
        """`shadow` is how far the shadow falls: straight down, so that a board can be mirrored."""
        image = self.picture(angle)
        if shadow:
            shade = Image.new("L", image.size)
            shade.paste(image.getchannel("A").point(lambda a: a * 0.62), (0, round(shadow)))
            below = Image.new("RGBA", image.size)
            below.putalpha(shade.filter(ImageFilter.GaussianBlur(shadow * 0.7)))
            image = Image.alpha_composite(below, image)
        if opacity < 1:
            image.putalpha(image.getchannel("A").point(lambda a: a * opacity))
        return Sprite(image.convert("RGBa"))

    def _place(self, x: float, y: float) -> tuple[int, int]:
        width, height = self._image.size
        return round(width / 2 + x * _SCALE), round(height / 2 + y * _SCALE)

    def _box(
        self, width: float, height: float, x: float = 0, y: float = 0
    ) -> tuple[int, int, int, int]:
        right, bottom = self._place(x + width / 2, y + height / 2)
        return *self._place(x - width / 2, y - height / 2), right - 1, bottom - 1
