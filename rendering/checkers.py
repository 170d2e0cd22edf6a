"""Checkers: on the points, on the bar and in the trays."""

from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image

from rendering import board, lettering
from rendering.collage import Canvas
from rendering.layout import (
    CHECKER,
    POINT_WIDTH,
    SLAB_PITCH,
    TALLEST,
    Column,
    Layout,
    Spot,
)
from rendering.palettes import Palette, Stock
from rendering.scene import Scene
from rendering.sprites import Sketch, Sprite
from rules.position import BAR
from rules.seats import Seat

_COUNT_SIZE = 40
_SHADOW_ROOM = 8
_PROFILE = (
    (0.95, 1.0, 0.1),
    (0.86, 0.9, 0.45),
    (0.70, 0.05, 1.0),
    (0.62, 0.42, 0.8),
    (0.40, 1.0, 0.25),
    (0.33, 0.8, 0.62),
)
"""The lathe's cuts from the rim inwards: diameter, then brightness at the top and the bottom."""


class _Tile(NamedTuple):
    """A pile together with the board under it: copying is several times cheaper than blending."""

    image: Image.Image
    corner: Spot


def draw_piles(canvas: Canvas, scene: Scene, palette: Palette, layout: Layout) -> None:
    rules = scene.variant.rules
    for near, side in zip((True, False), scene.position, strict=True):
        seat = scene.near if near else scene.near.other
        for point, count in Counter(side).items():
            if point == BAR:
                continue
            column = layout.point(point if near else rules.opposite(point))
            canvas.paste(*_stack(palette, layout, column, seat, min(count, TALLEST)))
            if count > TALLEST:
                _counted(palette.stock[seat], count).put(canvas, column.checker(count - 1, count))
        if off := rules.borne_off(side):
            canvas.paste(*_tray(palette, layout, layout.tray(near), seat, off))


def draw_bar(canvas: Canvas, scene: Scene, palette: Palette, layout: Layout) -> None:
    for near, side in zip((True, False), scene.position, strict=True):
        if count := side.count(BAR):
            stock = palette.stock[scene.near if near else scene.near.other]
            checker(stock).put(canvas, layout.bar(near))
            if count > 1:
                _counted(stock, count).put(canvas, layout.bar(near))


@cache
def checker(stock: Stock, diameter: int = CHECKER) -> Sprite:
    return _turned(stock, diameter, cuts=len(_PROFILE)).sprite(shadow=3)


@cache
def _counted(stock: Stock, count: int) -> Sprite:
    """A checker with a flat face that carries a number."""
    image = _blank(stock).copy()
    centre = Spot(image.width // 2, image.height // 2)
    lettering.number(count, _COUNT_SIZE).put(image, centre, stock.ink)
    return Sprite(image.convert("RGBa"))


@cache
def _blank(stock: Stock) -> Image.Image:
    return _turned(stock, CHECKER, cuts=2).picture()


def _turned(stock: Stock, diameter: int, cuts: int) -> Sketch:
    sketch = Sketch(diameter + 6, diameter + 2 * _SHADOW_ROOM)
    sketch.disc(diameter, stock.edge)
    for share, top, bottom in _PROFILE[:cuts]:
        size = diameter * share
        sketch.face((size, size), size / 2, stock.tones, (top, bottom))
    sketch.glint(diameter * 0.88, diameter * 0.045)
    return sketch


@cache
def _slab(stock: Stock) -> Sprite:
    sketch = Sketch(CHECKER + 4, SLAB_PITCH + 6)
    sketch.block(CHECKER - 2, SLAB_PITCH - 2, 4, stock.edge)
    sketch.face((CHECKER - 4, SLAB_PITCH - 4), 3, stock.tones, (1, 0.3))
    return sketch.sprite(shadow=1)


@lru_cache(maxsize=256)
def _stack(palette: Palette, layout: Layout, column: Column, seat: Seat, count: int) -> _Tile:
    centres = [column.checker(index, count) for index in range(count)]
    length = abs(centres[-1].y - column.at(0).y) + CHECKER // 2 + _SHADOW_ROOM
    tile = _ground(palette, layout, column, length)
    for centre in centres:
        checker(palette.stock[seat]).put(tile.image, _within(tile, centre))
    return tile


@lru_cache(maxsize=64)
def _tray(palette: Palette, layout: Layout, column: Column, seat: Seat, count: int) -> _Tile:
    length = count * SLAB_PITCH + 60
    tile = _ground(palette, layout, column, length)
    for index in range(count):
        _slab(palette.stock[seat]).put(tile.image, _within(tile, column.slab(index)))
    centre = _within(tile, column.at(length - 26))
    lettering.number(count, _COUNT_SIZE + 4).put(tile.image, centre, palette.numbers)
    return tile


def _ground(palette: Palette, layout: Layout, column: Column, length: int) -> _Tile:
    top, bottom = sorted((column.at(0).y, column.at(length).y))
    left = column.x - POINT_WIDTH // 2
    image = board.cut(palette, layout, (left, top, left + POINT_WIDTH, bottom))
    return _Tile(image, Spot(left, top))


def _within(tile: _Tile, spot: Spot) -> Spot:
    return Spot(spot.x - tile.corner.x, spot.y - tile.corner.y)
