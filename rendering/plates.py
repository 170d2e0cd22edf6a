"""The strip along each player's edge: turn, name, last roll, own cube, pips and score."""

from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from rendering import checkers, cube, dice, lettering
from rendering.collage import Canvas
from rendering.layout import HEIGHT, PLATE_HEIGHT, WIDTH, Spot
from rendering.materials import lit
from rendering.palettes import Palette, Panel, Stock
from rendering.scene import Plate, Scene
from rendering.sprites import Sketch, Sprite
from rules.position import pips
from rules.seats import Seat

_MIDDLE = PLATE_HEIGHT // 2
_NAME_LEFT = 116
_NAME_SIZE, _PIPS_SIZE, _SCORE_SIZE, _LABEL_SIZE = 40, 38, 54, 30
_LABEL_WIDTH = 170
_PIPS_ROOM, _SCORE_ROOM, _ROLL_ROOM = 90, 84, 92
_GAP = 18


class _Strip(NamedTuple):
    """A plate without the parts that belong to one match, and where those go."""

    image: Image.Image
    pips_left: int
    free_until: int


def draw_plate(canvas: Canvas, scene: Scene, palette: Palette, seat: Seat) -> None:
    near, acting = seat is scene.near, seat is scene.turn
    last = scene.last if scene.last and scene.last.seat is seat else None
    owned = scene.cube if scene.cube and scene.cube.owner is seat and not scene.offered else None
    panel, labels = _panel(palette, acting), scene.labels
    strip = _blank(panel, palette.stock[seat], acting, labels.pips, labels.match)
    top = HEIGHT - PLATE_HEIGHT if near else 0
    y, right = top + _MIDDLE, strip.free_until
    canvas.paste(strip.image, (0, top))
    side = scene.position.mine if near else scene.position.theirs
    lettering.number(pips(side), _PIPS_SIZE).put_from(canvas, Spot(strip.pips_left, y), panel.ink)
    score = lettering.number(scene.plates[seat].score, _SCORE_SIZE)
    score_right = strip.pips_left + _PIPS_ROOM + _SCORE_ROOM
    score.put_from(canvas, Spot(score_right - score.width, y), panel.ink)
    if owned:
        cube.resting(palette, owned.value).put(canvas, Spot(right - cube.SIZE // 2, y))
        right -= cube.SIZE + _GAP
    if labels.crawford and seat is _leader(scene):
        badge = _badge(palette.cube, labels.crawford)
        badge.put(canvas, Spot(right - badge.image.width // 2, y))
        right -= badge.image.width + _GAP
    # The roll's room stays reserved, so that a long name does not change from turn to turn.
    name_right = right - _ROLL_ROOM - _GAP
    if last and last.roll:
        for value, inset in zip(sorted(last.roll), (21, 69), strict=True):
            dice.past(palette.stock[seat], value).put(canvas, Spot(right - inset, y))
        if not last.steps:
            _no_entry(palette).put(canvas, Spot(name_right - 6, y))
            name_right -= 40
    name = lettering.line(
        _name(scene.plates[seat]), _NAME_SIZE, name_right - _NAME_LEFT, smallest=32
    )
    name.put_from(canvas, Spot(_NAME_LEFT, y), panel.ink)


def _panel(palette: Palette, acting: bool) -> Panel:
    return palette.acting if acting else palette.waiting


def _name(plate: Plate) -> str:
    return plate.name if lettering.printable(plate.name) else plate.fallback_name


def _leader(scene: Scene) -> Seat:
    return max(Seat, key=lambda seat: scene.plates[seat].score)


@lru_cache(maxsize=64)
def _blank(panel: Panel, stock: Stock, acting: bool, pips_label: str, match_label: str) -> _Strip:
    image = lit((WIDTH, PLATE_HEIGHT), panel.tones)
    if acting:
        _pointer(panel).put(image, Spot(28, _MIDDLE))
    checkers.checker(stock, 48).put(image, Spot(78, _MIDDLE))

    match = lettering.line(match_label, _LABEL_SIZE, _LABEL_WIDTH, smallest=22)
    match_left = WIDTH - 22 - match.width
    match.put_from(image, Spot(match_left, _MIDDLE + 8), panel.faint_ink)
    rule = match_left - 12 - _SCORE_ROOM
    ImageDraw.Draw(image).line((rule, 14, rule, PLATE_HEIGHT - 15), panel.faint_ink, 2)

    pips_left = rule - _PIPS_ROOM
    word = lettering.line(pips_label, _LABEL_SIZE, _LABEL_WIDTH, smallest=22)
    word_left = pips_left - 10 - word.width
    word.put_from(image, Spot(word_left, _MIDDLE + 3), panel.faint_ink)
    return _Strip(image, pips_left, word_left - _GAP)


@cache
def _pointer(panel: Panel) -> Sprite:
    sketch = Sketch(32, 40)
    sketch.polygon([(-14, -18), (15, 0), (-14, 18)], panel.ink)
    return sketch.sprite()


@cache
def _no_entry(palette: Palette) -> Sprite:
    """The road sign, beside a roll that could not be played."""
    sketch = Sketch(40, 40)
    sketch.disc(40, "white")
    sketch.disc(36, palette.hit)
    sketch.block(26, 8, 1, "white")
    return sketch.sprite()


@lru_cache(maxsize=16)
def _badge(stock: Stock, text: str) -> Sprite:
    word = lettering.line(text, 26, _LABEL_WIDTH)
    sketch = Sketch(word.width + 24, 46)
    sketch.face((word.width + 24, 46), 12, stock.tones, (0.9, 0.5))
    image = sketch.picture()
    word.put(image, Spot(image.width // 2, 22), stock.ink)
    return Sprite(image.convert("RGBa"))
