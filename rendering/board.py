"""The empty board: frame, inlaid field, trays, hinges and point numbers."""

from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFilter, ImageOps

from rendering import lettering
from rendering.jpeg import encode
from rendering.layout import (
    BAR_X,
    FIELD_BOTTOM,
    FIELD_HEIGHT,
    FIELD_TOP,
    HALF_WIDTH,
    HEIGHT,
    HOME_LEFT,
    MIDDLE,
    OUTER_LEFT,
    PLATE_HEIGHT,
    POINT_LENGTH,
    POINT_WIDTH,
    POINTS,
    RAIL,
    TRAY_LENGTH,
    TRAY_WIDTH,
    TRAY_X,
    WIDTH,
    Column,
    Layout,
    Spot,
)
from rendering.materials import lit, wood
from rendering.palettes import PALETTES, Palette
from rendering.scene import Theme
from rendering.sprites import Sketch, Sprite

_NUMBER_SIZE = 38
_BEVEL = 5


@lru_cache(maxsize=6)
def numbered(palette: Palette, layout: Layout, numbers: tuple[int, ...]) -> Image.Image:
    """The board without its plates, with `numbers` beside the near player's points 1 to 24."""
    image = ImageOps.mirror(_bare(palette)) if layout.home_left else _bare(palette).copy()
    for point, number in zip(POINTS, numbers, strict=True):
        centre = layout.point(point).at(-RAIL // 2 - 1)
        figures = lettering.number(number, _NUMBER_SIZE)
        figures.put(image, Spot(centre.x, centre.y + 2), "black")
        figures.put(image, centre, palette.numbers)
    return image


def cut(palette: Palette, layout: Layout, box: tuple[int, int, int, int]) -> Image.Image:
    """A copy of one part of the empty board."""
    left, top, right, bottom = box
    if layout.home_left:
        return ImageOps.mirror(_bare(palette).crop((WIDTH - right, top, WIDTH - left, bottom)))
    return _bare(palette).crop(box)


@cache
def _bare(palette: Palette) -> Image.Image:
    image = _frame(palette)
    for seed, left in enumerate((OUTER_LEFT, HOME_LEFT)):
        _sink(image, _field(palette, seed), left, FIELD_TOP)
    lining = lit((TRAY_WIDTH, TRAY_LENGTH), palette.tray)
    for top in (FIELD_TOP, FIELD_BOTTOM - TRAY_LENGTH):
        _sink(image, lining, TRAY_X - TRAY_WIDTH // 2, top)
    pen = ImageDraw.Draw(image, "RGBA")
    pen.rectangle((BAR_X - 1, PLATE_HEIGHT, BAR_X, HEIGHT - PLATE_HEIGHT), (0, 0, 0, 200))
    pen.rectangle((BAR_X + 1, PLATE_HEIGHT, BAR_X + 1, HEIGHT - PLATE_HEIGHT), (255, 255, 255, 28))
    hinge = _hinge(palette)
    for at_top in (True, False):
        hinge.put(image, Column(BAR_X, at_top).at(84))
    return image


def _frame(palette: Palette) -> Image.Image:
    image = Image.new("RGB", (WIDTH, HEIGHT))
    stiles = (
        (0, OUTER_LEFT),
        (OUTER_LEFT + HALF_WIDTH, HOME_LEFT),
        (HOME_LEFT + HALF_WIDTH, WIDTH),
    )
    for left, right in stiles:
        image.paste(wood((right - left, FIELD_HEIGHT), palette.frame, left), (left, FIELD_TOP))
    rails = wood((2 * RAIL, WIDTH), palette.frame, seed=12).transpose(Image.Transpose.ROTATE_90)
    image.paste(rails.crop((0, 0, WIDTH, RAIL)), (0, PLATE_HEIGHT))
    image.paste(rails.crop((0, RAIL, WIDTH, 2 * RAIL)), (0, FIELD_BOTTOM))
    _bevel(image, (0, PLATE_HEIGHT, WIDTH, HEIGHT - PLATE_HEIGHT), raised=True)
    return image


def _bevel(image: Image.Image, box: tuple[int, int, int, int], raised: bool) -> None:
    """Mitred slopes just inside the box, lit from above."""
    left, top, right, bottom = box[0], box[1], box[2] - 1, box[3] - 1
    outer = [(left, top), (right, top), (right, bottom), (left, bottom)]
    width = _BEVEL - 1
    left, top, right, bottom = left + width, top + width, right - width, bottom - width
    inner = [(left, top), (right, top), (right, bottom), (left, bottom)]
    light, side, shade = (255, 226, 180, 70), (255, 226, 180, 30), (0, 0, 0, 120)
    pen = ImageDraw.Draw(image, "RGBA")
    for i, tint in enumerate((light, side, shade, side) if raised else (shade, side, light, side)):
        pen.polygon([outer[i - 4], outer[i - 3], inner[i - 3], inner[i - 4]], tint)


def _sink(image: Image.Image, floor: Image.Image, left: int, top: int) -> None:
    """Sets a surface below the frame, whose walls shade its edges."""
    width, height = floor.size
    box = (left, top, left + width, top + height)
    _bevel(image, (left - _BEVEL, top - _BEVEL, box[2] + _BEVEL, box[3] + _BEVEL), raised=False)
    image.paste(floor, box)
    # Blurred at a quarter of the size, which costs a sixteenth and looks the same.
    shade = Image.new("L", (width // 4, height // 4), 190)
    shade.paste(0, (1, 2, shade.width - 1, shade.height - 1))
    shade = shade.filter(ImageFilter.GaussianBlur(2)).resize(floor.size, Image.Resampling.BILINEAR)
    image.paste("#0d0502", box, shade)
    ImageDraw.Draw(image).rectangle((left - 1, top - 1, box[2], box[3]), outline="#140a04")


def _field(palette: Palette, seed: int) -> Image.Image:
    leaf = wood((HALF_WIDTH // 2, FIELD_HEIGHT), palette.field, seed=21 + seed)
    image = Image.new("RGB", (HALF_WIDTH, FIELD_HEIGHT))
    image.paste(leaf)
    image.paste(ImageOps.mirror(leaf), (leaf.width, 0))
    veneers = [wood((HALF_WIDTH, POINT_LENGTH), tones, 31 + seed) for tones in palette.points]
    outer, inner, facet = _point_masks()
    for index in range(6):
        left = index * POINT_WIDTH
        for top in (True, False):
            kind = (index + top) % 2
            point = Image.new("RGB", outer.size, palette.stringing[kind])
            point.paste(veneers[kind].crop((left, 0, left + POINT_WIDTH, POINT_LENGTH)), inner)
            point.paste("#2a1004", None, facet)
            if top:
                image.paste(point, (left, 0), outer)
            else:
                corner = (left, FIELD_HEIGHT - POINT_LENGTH)
                image.paste(ImageOps.flip(point), corner, ImageOps.flip(outer))
    _lozenge(palette).put(image, Spot(HALF_WIDTH // 2, MIDDLE - FIELD_TOP))
    return image


@cache
def _point_masks() -> tuple[Image.Image, Image.Image, Image.Image]:
    """A point with its stringing, without it, and the half that is cut from darker veneer."""

    def triangle(left: float, right: float, short_by: float, colour: str) -> Image.Image:
        sketch = Sketch(POINT_WIDTH, POINT_LENGTH)
        end = POINT_LENGTH / 2
        sketch.polygon([(left, -end), (right, -end), (0, end - short_by)], colour)
        # Razor-sharp slanted edges are the dearest thing in the JPEG.
        return sketch.picture().getchannel("A").filter(ImageFilter.GaussianBlur(0.6))

    half = POINT_WIDTH / 2 - 2
    return (
        triangle(-half, half, 0, "black"),
        triangle(2.4 - half, half - 2.4, 19, "black"),
        triangle(0, half - 2.4, 19, "#0000001c"),
    )


@cache
def _lozenge(palette: Palette) -> Sprite:
    """A marquetry star, drawn long and pale so that nobody takes it for a piece."""
    sketch = Sketch(220, 72)
    dark, light = palette.points[0].dark, palette.points[1].light
    for x, y in ((38, 22), (-38, 22), (38, -22), (-38, -22)):
        sketch.polygon([(0, 0), (x, y), (x * 0.55, 0)], light if x * y > 0 else dark)
        sketch.polygon([(0, 0), (x, y), (0, y * 0.5)], dark if x * y > 0 else light)
    for sign in (1, -1):
        for side, colour in ((1, dark), (-1, light)):
            sketch.polygon([(0, 0), (106 * sign, 0), (16 * sign, 9 * sign * side)], colour)
            sketch.polygon([(0, 0), (0, 33 * sign), (-12 * sign * side, 9 * sign)], colour)
    return sketch.sprite(opacity=0.34)


def _hinge(palette: Palette) -> Sprite:
    sketch = Sketch(64, 100)
    brass = palette.brass
    sketch.face((50, 80), 7, brass, (1, 0))
    sketch.face((47, 77), 6, brass, (0.72, 0.25))
    sketch.block(14, 84, 4, "#33230b")
    for y in (-32, -16, 0, 16, 32):
        sketch.block(11, 14.6, 2, brass.dark, y=y)
        sketch.block(5, 14, 2, brass.light, y=y)
    for x in (-16, 16):
        for y in (-26, 0, 26):
            sketch.disc(9, "#4a3410", x, y)
            sketch.disc(6.6, brass.light, x, y)
            sketch.block(7, 1.5, 0, "#4a3410", x, y)
    return sketch.sprite(shadow=2)


def empty_board(theme: Theme) -> bytes:
    """The board alone as a JPEG, with home on the right, for a page to put its pieces on."""
    return encode(_bare(PALETTES[theme]).crop((0, PLATE_HEIGHT, WIDTH, HEIGHT - PLATE_HEIGHT)))
