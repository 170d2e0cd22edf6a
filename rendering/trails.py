"""The last play: a dashed ring where a checker stood, dots along its way, a ring where it is."""

import cmath
import math
from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

from rendering import lettering
from rendering.collage import Canvas
from rendering.layout import CHECKER, MIDDLE, SLAB_PITCH, TALLEST, Column, Layout, Spot
from rendering.palettes import Palette
from rendering.scene import LastPlay, Scene
from rendering.sprites import Sketch, Sprite
from rules.notation import journeys
from rules.position import BAR, OFF, Side
from rules.variants import Rules

_VACANCY = 52
_DOT_PITCH = 32
_CLEARANCE = 44
"""How far a trail keeps from the centres of its ends."""
_HEADINGS = 24
_MOVABLE = "#2fe05a"


@dataclass(frozen=True)
class _Mover:
    """Finds the places in the picture for the points of the side that moved."""

    layout: Layout
    rules: Rules
    near: bool
    side: Side
    enemy: Side

    def column(self, point: int) -> Column:
        return self.layout.point(point if self.near else self.rules.opposite(point))

    def vacancy(self, point: int) -> Spot:
        """Where a checker that has left a point stood: just beyond whatever is there now."""
        if point == BAR:
            x, y = self.layout.bar(self.near)
            return Spot(x, y + (60 if y < MIDDLE else -60) * (BAR in self.side))
        column = self.column(point)
        count = self.side.count(point) or self.enemy.count(self.rules.opposite(point))
        if not count:
            return column.checker(0, 1)
        x, y = column.checker(count - 1, count)
        return Spot(x, y + (60 if column.top else -60))

    def arrival(self, point: int, below_top: int = 0) -> Spot:
        if point == OFF:
            index = self.rules.borne_off(self.side) - 1 - below_top
            return self.layout.tray(self.near).slab(max(index, 0))
        count = self.side.count(point)
        return self.column(point).checker(max(min(count, TALLEST) - 1 - below_top, 0), count)


def draw_trails(canvas: Canvas, scene: Scene, palette: Palette, layout: Layout) -> None:
    if not scene.last:
        return
    mover = _mover(scene, scene.last, layout)
    routes = [
        (chain[0].source, *(step.target for step in chain[:-1] if step.hit), chain[-1].target)
        for chain in journeys(scene.last.steps)
    ]
    for source, *stops in dict.fromkeys(routes):
        for start, end in pairwise([mover.vacancy(source), *map(mover.arrival, stops)]):
            _draw_trail(canvas, palette, start, end)
    for source, count in Counter(route[0] for route in routes).items():
        _vacancy(palette, count).put(canvas, mover.vacancy(source))
    for target, count in Counter(route[-1] for route in routes).items():
        ring = _slab_ring(palette) if target == OFF else _ring(palette.trail, palette.outline)
        for below_top in reversed(range(count)):
            ring.put(canvas, mover.arrival(target, below_top))


def draw_hits(canvas: Canvas, scene: Scene, palette: Palette, layout: Layout) -> None:
    """Marks the points where the last play hit, and the checkers it sent to the bar."""
    if not scene.last or not (hits := [step.target for step in scene.last.steps if step.hit]):
        return
    mover = _mover(scene, scene.last, layout)
    for point in hits:
        _burst(palette).put(canvas, mover.column(point).checker(0, 1))
    if BAR in mover.enemy:
        x, y = victim = layout.bar(not mover.near)
        _ring(palette.hit, "white").put(canvas, victim)
        _burst(palette).put(canvas, Spot(x, y + (-46 if y < MIDDLE else 46)))


def draw_movable(canvas: Canvas, scene: Scene, palette: Palette, layout: Layout) -> None:
    """Puts a green ring on each checker that can move."""
    if scene.movable:
        mover = _mover(scene, LastPlay(scene.turn or scene.near, ()), layout)
        for point in scene.movable:
            spot = layout.bar(mover.near) if point == BAR else mover.arrival(point)
            _ring(_MOVABLE, palette.outline, 6).put(canvas, spot)


def _mover(scene: Scene, last: LastPlay, layout: Layout) -> _Mover:
    near = last.seat is scene.near
    position = scene.position if near else scene.position.flipped()
    return _Mover(layout, scene.variant.rules, near, *position)


def _draw_trail(canvas: Canvas, palette: Palette, start: Spot, end: Spot) -> None:
    """Draw a checker's way as pasted dots, since Pillow smooths a line only when oversized."""
    path = _arc(start, end)
    if not path:
        return
    *dots, tip = path
    dot = _dot(palette)
    for spot in dots:
        dot.put(canvas, spot)
    turns = math.atan2(tip.y - end.y, end.x - tip.x) / math.tau
    _arrowhead(palette, round(turns * _HEADINGS) % _HEADINGS).put(canvas, tip)


@lru_cache(maxsize=2048)
def _arc(start: Spot, end: Spot) -> tuple[Spot, ...]:
    """Spots along a curve that bows towards the middle, clear of the stacks between its ends."""
    distance = math.dist(start, end)
    x, y = (start.x + end.x) / 2, (start.y + end.y) / 2
    if (start.y < MIDDLE) == (end.y < MIDDLE):
        y += min(190, 50 + distance * 0.45) * (1 if y < MIDDLE else -1)
    length = (distance + math.dist(start, (x, y)) + math.dist((x, y), end)) / 2
    spots = []
    for travelled in range(round(length) - _CLEARANCE, _CLEARANCE - 8, -_DOT_PITCH):
        t = travelled / length
        a, b, c = (1 - t) ** 2, 2 * t * (1 - t), t * t
        spots.append(
            Spot(round(a * start.x + b * x + c * end.x), round(a * start.y + b * y + c * end.y))
        )
    return tuple(reversed(spots))


@cache
def _dot(palette: Palette) -> Sprite:
    sketch = Sketch(16, 16)
    sketch.disc(16, palette.outline)
    sketch.disc(11.5, palette.trail)
    return sketch.sprite()


@cache
def _arrowhead(palette: Palette, heading: int) -> Sprite:
    sketch = Sketch(44, 44)
    turn = cmath.rect(1, -heading * math.tau / _HEADINGS)
    for colour, scale in ((palette.outline, 1), (palette.trail, 0.68)):
        corners = (corner * turn * scale for corner in (18, -14 - 16j, -8, -14 + 16j))
        sketch.polygon([(corner.real, corner.imag) for corner in corners], colour)
    return sketch.sprite()


@cache
def _vacancy(palette: Palette, count: int) -> Sprite:
    sketch = Sketch(_VACANCY, _VACANCY)
    # Left hollow: filled with anything, it passes for a checker on a small screen.
    for start in range(8, 360, 60):
        sketch.arc(_VACANCY, 10, palette.outline, start - 4, start + 44)
        sketch.arc(_VACANCY - 4, 6, palette.trail, start, start + 40)
    if count > 1:
        sketch.disc(_VACANCY - 18, palette.trail)
    image = sketch.picture()
    if count > 1:
        centre = Spot(_VACANCY // 2, _VACANCY // 2)
        lettering.number(count, 32).put(image, centre, palette.outline)
    return Sprite(image.convert("RGBa"))


@cache
def _ring(colour: str, outline: str, bolder: int = 0) -> Sprite:
    sketch = Sketch(CHECKER + 8, CHECKER + 8)
    sketch.ring(CHECKER + 8, 10 + bolder, outline)
    sketch.ring(CHECKER + 4, 6.4 + bolder, colour)
    return sketch.sprite()


@cache
def _slab_ring(palette: Palette) -> Sprite:
    sketch = Sketch(CHECKER + 8, SLAB_PITCH + 2)
    sketch.block(CHECKER + 8, SLAB_PITCH + 2, 6, palette.trail)
    sketch.block(CHECKER - 8, SLAB_PITCH - 6, 3, "#00000000")
    return sketch.sprite()


@cache
def _burst(palette: Palette) -> Sprite:
    """A hit, like the asterisk in notation."""
    sketch = Sketch(44, 44)
    for colour, radii in (("white", (22, 13)), (palette.hit, (17, 9.5))):
        rays = ((radii[i % 2], i * math.tau / 16) for i in range(16))
        sketch.polygon([(r * math.sin(a), r * math.cos(a)) for r, a in rays], colour)
    return sketch.sprite()
