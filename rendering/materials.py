"""Procedural surfaces: wood and lit, shaded fills."""

from functools import cache
from random import Random

from PIL import Image, ImageOps

from rendering.palettes import Tones


def wood(size: tuple[int, int], tones: Tones, seed: int) -> Image.Image:
    """A plank with its grain running from top to bottom, the same for the same seed."""
    random = Random(seed)
    across = Image.linear_gradient("L").transpose(Image.Transpose.ROTATE_90).resize(size)
    # Growth rings are the contour lines of a slope that smooth noise has bent.
    slope = Image.blend(across, _noise(size, 110, 330, random), min(0.3, 55 / size[0]))
    rings = slope.point(_ring_shades(random, size[0]))
    figure = Image.blend(rings, _noise(size, 46, 420, random), 0.36)
    grain = Image.blend(figure, _noise(size, 2, 70, random), 0.2)
    return _tinted(grain, tones)


def lit(size: tuple[int, int], tones: Tones, top: float = 1, bottom: float = 0) -> Image.Image:
    """A surface that runs from one brightness to another, each between 0 and 1."""
    shades = bytes(round(255 * (top + (bottom - top) * y / size[1])) for y in range(size[1]))
    strip = _tinted(Image.frombytes("L", (1, size[1]), shades), tones)
    return strip.resize(size, Image.Resampling.NEAREST)


def _tinted(shades: Image.Image, tones: Tones) -> Image.Image:
    image = shades.copy()
    image.putpalette(_ramp(tones))
    return image.convert("RGB")


@cache
def _ramp(tones: Tones) -> bytes:
    shades = Image.frombytes("L", (256, 1), bytes(range(256)))
    return ImageOps.colorize(shades, tones.dark, tones.light).tobytes()


def _noise(size: tuple[int, int], width: int, height: int, random: Random) -> Image.Image:
    """Smooth noise with blobs of about the given width and height."""
    cells = (size[0] // width + 2, size[1] // height + 2)
    coarse = Image.frombytes("L", cells, random.randbytes(cells[0] * cells[1]))
    return coarse.resize(size, Image.Resampling.BICUBIC)


def _ring_shades(random: Random, width: int) -> list[int]:
    """Each year starts pale and darkens towards its end."""
    shades: list[int] = []
    while len(shades) < 256:
        year = max(3, round(random.uniform(7, 22) * 256 / width))
        depth = random.uniform(110, 230)
        shades += [round(225 - depth * (day / year) ** 2) for day in range(year)]
    return shades[:256]
