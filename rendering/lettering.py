"""Words as masks, cut to what the font can draw and to the room there is."""

import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from rendering.collage import Canvas
from rendering.layout import Spot

_NO_GLYPH = "\U0010ffff"
_CAP_HEIGHT = 0.727


class Lettering(NamedTuple):
    mask: Image.Image
    rise: int
    """How far the top of the mask lies above the middle of a capital letter."""

    @property
    def width(self) -> int:
        return self.mask.width

    def put(self, canvas: Canvas, centre: Spot, colour: str) -> None:
        self.put_from(canvas, Spot(centre.x - self.width // 2, centre.y), colour)

    def put_from(self, canvas: Canvas, left: Spot, colour: str) -> None:
        canvas.paste(colour, (left.x, left.y - self.rise), self.mask)


@lru_cache(maxsize=1024)
def number(value: int, size: int) -> Lettering:
    return _set(str(value), size)


@lru_cache(maxsize=1536)
def line(text: str, size: int, width: int, smallest: int | None = None, tail: int = 0) -> Lettering:
    """Any text at all, shrunk as far as `smallest` and then ellipsised to fit the width.

    The last `tail` characters survive the cut.
    """
    text = printable(text)
    while smallest and size > smallest and _font(size).getlength(text) > width:
        size = max(smallest, size - 4)
    length = _font(size).getlength
    if length(text) > width:
        ending = "…" + (text[-tail:] if tail else "")
        cuts = range(1, len(text) - tail)
        fitting = bisect_right(cuts, width, key=lambda cut: round(length(text[:cut] + ending)))
        text = text[:fitting].rstrip() + ending
    return _set(text, size)


@lru_cache(maxsize=1536)
def printable(text: str) -> str:
    """The text on one line, without the characters that would come out as boxes or smudges."""
    kept = "".join(map(_drawable, unicodedata.normalize("NFC", text)))
    return " ".join(kept.split())


@lru_cache(maxsize=2048)
def _drawable(character: str) -> str:
    if character.isspace():
        return " "
    if _has_glyph(character):
        return character
    # Names are often typed in mathematical or full-width letters, which have plain twins.
    return "".join(filter(_has_glyph, unicodedata.normalize("NFKC", character)))


def _has_glyph(character: str) -> bool:
    # Loose marks pile up outside the line, and the font's private-use glyphs are not the sender's.
    if unicodedata.category(character)[0] in "CM":
        return False
    return _imprint(character) != _imprint(_NO_GLYPH)


def _imprint(character: str) -> bytes:
    return _set(character, 24).mask.tobytes()


def _set(text: str, size: int) -> Lettering:
    font = _font(size)
    left, top, right, bottom = map(int, font.getbbox(text, anchor="ls"))
    mask = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor="ls")
    return Lettering(mask, -top - round(size * _CAP_HEIGHT / 2))


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic engine is in every build of Pillow, so a picture is the same on every host.
    data = files("rendering").joinpath("fonts", "Inter-Bold.otf").read_bytes()
    return ImageFont.truetype(BytesIO(data), size, layout_engine=ImageFont.Layout.BASIC)
