"""Dice, in the colour of the player who threw them."""

from functools import cache

from rendering.collage import Canvas
from rendering.layout import Spot
from rendering.palettes import Stock
from rendering.sprites import Sketch, Sprite
from rules.dice import Roll

_SIZE, _SPENT_SIZE, _PAST_SIZE = 80, 58, 42
_PITCH = 98
_TILTS = (4, -5)
_DIAGONAL = ((-1, 1), (1, -1))
_CORNERS = (*_DIAGONAL, (-1, -1), (1, 1))
_PIPS = {
    1: ((0, 0),),
    2: _DIAGONAL,
    3: (*_DIAGONAL, (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}


def draw_roll(
    canvas: Canvas, stock: Stock, centre: Spot, roll: Roll, used: tuple[int, ...]
) -> None:
    """A double shows four dice. A spent die is smaller, faded and struck through."""
    spent = list(used)
    left = centre.x - (len(roll.dice) - 1) * _PITCH // 2
    for index, value in enumerate(roll.dice):
        if value in spent:
            spent.remove(value)
            sprite = _spent(stock, value)
        else:
            sprite = _thrown(stock, value, _TILTS[index % 2])
        sprite.put(canvas, Spot(left + index * _PITCH, centre.y))


@cache
def past(stock: Stock, value: int) -> Sprite:
    """A die of the previous turn."""
    sketch = Sketch(_PAST_SIZE, _PAST_SIZE)
    sketch.block(_PAST_SIZE, _PAST_SIZE, 8, stock.edge)
    sketch.face((_PAST_SIZE - 3, _PAST_SIZE - 3), 7, stock.tones, (0.5, 0.5))
    _drill(sketch, stock, value, _PAST_SIZE)
    return sketch.sprite(opacity=0.85)


def body(stock: Stock, size: int, margin: int) -> Sketch:
    """A blank cube with rounded edges, seen from above."""
    sketch = Sketch(size + 2 * margin, size + 2 * margin)
    sketch.block(size, size, size * 0.19, stock.edge)
    sketch.face((size - 3, size - 3), size * 0.17, stock.tones, (1, 0))
    sketch.face((size * 0.88, size * 0.86), size * 0.2, stock.tones, (0.95, 0.6), y=-size * 0.015)
    return sketch


@cache
def _thrown(stock: Stock, value: int, tilt: int) -> Sprite:
    sketch = body(stock, _SIZE, margin=12)
    _drill(sketch, stock, value, _SIZE)
    return sketch.sprite(angle=tilt, shadow=5)


@cache
def _spent(stock: Stock, value: int) -> Sprite:
    sketch = body(stock, _SPENT_SIZE, margin=8)
    _drill(sketch, stock, value, _SPENT_SIZE)
    end = _SPENT_SIZE / 2 + 4
    sketch.polygon(
        [(-end - 2, 2 - end), (2 - end, -end - 2), (end + 2, end - 2), (end - 2, end + 2)],
        stock.ink,
    )
    return sketch.sprite(opacity=0.68)


def _drill(sketch: Sketch, stock: Stock, value: int, size: int) -> None:
    diameter = size * (0.27 if value == 1 else 0.2)
    for column, row in _PIPS[value]:
        x, y = column * size * 0.245, row * size * 0.25 - size * 0.01
        sketch.disc(diameter * 1.1, stock.tones.dark, x, y - diameter * 0.05)
        sketch.disc(diameter, stock.ink, x, y)
