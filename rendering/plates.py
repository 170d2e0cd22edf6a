"""The strip along each player's edge: turn, name, last roll, own cube, pips and score."""

from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from rendering import checkers, cube, dice, lettering
from rendering.layout import HEIGHT, PLATE_HEIGHT, WIDTH, Spot
from rendering.materials import lit
from rendering.palettes import Palette, Panel, Stock
from rendering.scene import Labels, Plate, Scene
from rendering.sprites import Sketch, Sprite
from rules.cube import Cube
from rules.position import pips
from rules.seats import Seat

_MIDDLE = PLATE_HEIGHT // 2
_NAME_LEFT = 116
_NAME_SIZE, _PIPS_SIZE, _SCORE_SIZE, _LABEL_SIZE = 40, 38, 54, 30
_LABEL_WIDTH = 170
_PIPS_ROOM, _SCORE_ROOM, _ROLL_ROOM = 90, 84, 92
_GAP = 18


class _Strip(NamedTuple):
    """A plate without the parts that change every turn, and where those go."""

    image: Image.Image
    pips_left: int
    free_until: int


def draw_plate(canvas: Image.Image, scene: Scene, palette: Palette, seat: Seat) -> None:
    near, acting = seat is scene.near, seat is scene.turn
    last = scene.last if scene.last and scene.last.seat is seat else None
    owned = scene.cube if scene.cube and scene.cube.owner is seat and not scene.offered else None
    strip = _engraved(
        palette,
        seat,
        scene.plates[seat],
        scene.labels,
        owned,
        acting=acting,
        crawford=bool(scene.labels.crawford) and seat is _leader(scene),
        blocked=bool(last and last.roll and not last.steps),
    )
    top = HEIGHT - PLATE_HEIGHT if near else 0
    y = top + _MIDDLE
    canvas.paste(strip.image, (0, top))
    side = scene.position.mine if near else scene.position.theirs
    figures = lettering.number(pips(side), _PIPS_SIZE)
    figures.put_from(canvas, Spot(strip.pips_left, y), _panel(palette, acting).ink)
    if last and last.roll:
        for value, inset in zip(sorted(last.roll), (21, 69), strict=True):
            dice.past(palette.stock[seat], value).put(canvas, Spot(strip.free_until - inset, y))


def _panel(palette: Palette, acting: bool) -> Panel:
    return palette.acting if acting else palette.waiting


@lru_cache(maxsize=32)
def _engraved(
    palette: Palette,
    seat: Seat,
    plate: Plate,
    labels: Labels,
    owned: Cube | None,
    *,
    acting: bool,
    crawford: bool,
    blocked: bool,
) -> _Strip:
    panel = _panel(palette, acting)
    blank = _blank(panel, palette.stock[seat], acting, labels.pips, labels.match)
    image, right = blank.image.copy(), blank.free_until
    score = lettering.number(plate.score, _SCORE_SIZE)
    score_right = blank.pips_left + _PIPS_ROOM + _SCORE_ROOM
    score.put_from(image, Spot(score_right - score.width, _MIDDLE), panel.ink)
    if owned:
        cube.resting(palette, owned.value).put(image, Spot(right - cube.SIZE // 2, _MIDDLE))
        right -= cube.SIZE + _GAP
    if crawford:
        badge = _badge(palette.cube, labels.crawford)
        badge.put(image, Spot(right - badge.image.width // 2, _MIDDLE))
        right -= badge.image.width + _GAP
    # The roll's room stays reserved, so that a long name does not change from turn to turn.
    name_right = right - _ROLL_ROOM - _GAP
    if blocked:
        _no_entry(palette).put(image, Spot(name_right - 6, _MIDDLE))
        name_right -= 40
    name = lettering.line(_name(plate), _NAME_SIZE, name_right - _NAME_LEFT, smallest=32)
    name.put_from(image, Spot(_NAME_LEFT, _MIDDLE), panel.ink)
    return _Strip(image, blank.pips_left, right)


def _name(plate: Plate) -> str:
    return plate.name if lettering.printable(plate.name) else plate.fallback_name


def _leader(scene: Scene) -> Seat:
    return max(Seat, key=lambda seat: scene.plates[seat].score)


@lru_cache(maxsize=16)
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
