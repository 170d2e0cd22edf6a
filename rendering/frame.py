"""Puts a whole picture together."""

from functools import cache

from PIL import Image

from rendering import board, cube
from rendering.banner import draw_banner
from rendering.checkers import draw_bar, draw_piles
from rendering.collage import Collage
from rendering.dice import draw_roll
from rendering.layout import (
    BAR_X,
    HALF_WIDTH,
    MIDDLE,
    POINTS,
    TRAY_X,
    Layout,
    Spot,
)
from rendering.mosaic import encode_collage
from rendering.palettes import PALETTES, Palette
from rendering.plates import draw_plate
from rendering.scene import Labels, LastPlay, Plate, Scene
from rendering.trails import draw_hits, draw_movable, draw_trails
from rules.dice import FACES, Roll
from rules.position import Step
from rules.seats import BySeat, Seat
from rules.variants import Variant

_BANNER_ROOM = 880


def render(scene: Scene) -> bytes:
    """The scene as a JPEG of less than 100,000 bytes."""
    return encode_collage(_compose(scene))


def draw(scene: Scene) -> Image.Image:
    """The scene as a new image, which the caller may change."""
    return _compose(scene).paint()


def _compose(scene: Scene) -> Collage:
    palette, layout = PALETTES[scene.theme], Layout(scene.home_left)
    numbers = _numbers(scene.variant, near=scene.numbering in (None, scene.near))
    canvas = Collage(board.numbered(palette, layout, numbers))
    for layer in (draw_piles, draw_trails, draw_bar, draw_hits, draw_movable, _draw_middle):
        layer(canvas, scene, palette, layout)
    for seat in Seat:
        draw_plate(canvas, scene, palette, seat)
    return canvas


@cache
def warm_up() -> None:
    """Draws the usual board and pieces now, so that no player waits for them."""
    plates = BySeat(Plate("", 0), Plate("", 0))
    start, labels = Variant.SHORT.rules.start, Labels("", "")
    for seat in Seat:
        for face in FACES:
            roll = Roll(face, face)
            last = LastPlay(seat, (Step(13, face),), roll)
            scene = Scene(Variant.SHORT, start, seat, plates, labels, seat, roll, last=last)
            render(scene)


@cache
def _numbers(variant: Variant, near: bool) -> tuple[int, ...]:
    return tuple(POINTS if near else map(variant.rules.opposite, POINTS))


def _draw_middle(canvas: Collage, scene: Scene, palette: Palette, layout: Layout) -> None:
    """The row between the points: dice or an offered cube, the banner, and a centred cube."""
    actor = scene.turn or scene.near
    near = actor is scene.near
    offer = scene.cube if scene.offered else None
    if offer:
        cube.draw_offer(canvas, palette, layout.throw(near), offer.value * 2)
    elif scene.roll:
        draw_roll(canvas, palette.stock[actor], layout.throw(near), scene.roll, scene.used)
    if scene.cube and scene.cube.owner is None and not offer:
        cube.resting(palette, scene.cube.value).put(canvas, Spot(layout.x(TRAY_X), MIDDLE))
    if scene.banner and (offer or scene.roll):
        draw_banner(canvas, palette, layout.throw(not near), scene.banner, HALF_WIDTH)
    elif scene.banner:
        draw_banner(canvas, palette, Spot(layout.x(BAR_X), MIDDLE), scene.banner, _BANNER_ROOM)
