"""An event's card: a square picture with its title, date, venue and fee, fit to forward."""

import textwrap
from dataclasses import dataclass
from functools import cache

from PIL import Image, ImageDraw

from rendering import dice, lettering
from rendering.checkers import checker
from rendering.jpeg import encode
from rendering.layout import Spot
from rendering.materials import wood
from rendering.palettes import PALETTES, Tones
from rendering.scene import Theme
from rules.dice import Roll

_SIDE, _MARGIN, _BOARD_TOP = 1080, 70, 830
_ROOM = _SIDE - 2 * _MARGIN
_INK, _FAINT, _GOLD = "#fff3d6", "#c9b28f", "#ffc94d"
_TITLE_SIZES = ((108, 14), (88, 17), (68, 23), (54, 29))
"""Each size, with the letters that a line of it holds."""


@dataclass(frozen=True)
class EventCard:
    club: str
    kind: str
    title: str
    when: str
    facts: tuple[str, ...]
    """Up to two more lines, such as the venue and the fee."""


def render_card(card: EventCard) -> bytes:
    image = _ground().copy()
    size, title = _title_lines(lettering.printable(card.title))
    rows = [
        (card.kind.upper(), 38, _GOLD, 30),
        *((line, size, _INK, 34 if n == len(title) else 0) for n, line in enumerate(title, 1)),
        (card.when, 56, _GOLD, 14),
        *((fact, 44, _FAINT, 0) for fact in card.facts if fact),
    ]
    y = (150 + _BOARD_TOP - 20 - sum(round(1.2 * high) + gap for _, high, _, gap in rows)) // 2
    for text, high, colour, gap in rows:
        line = lettering.line(text, high, _ROOM, smallest=min(high, 36))
        line.put(image, Spot(_SIDE // 2, y + round(0.6 * high)), colour)
        y += round(1.2 * high) + gap
    lettering.line(card.club, 42, _ROOM, smallest=34).put(image, Spot(_SIDE // 2, 92), _FAINT)
    return encode(image)


def _title_lines(title: str) -> tuple[int, list[str]]:
    for size, letters in _TITLE_SIZES[:-1]:
        lines = textwrap.wrap(title, letters, break_long_words=False)
        if len(lines) * size <= 270 and all(len(line) <= letters for line in lines):
            return size, lines
    size, letters = _TITLE_SIZES[-1]
    return size, textwrap.wrap(title, letters, max_lines=4, placeholder="…")


@cache
def _ground() -> Image.Image:
    """Dark wood, with the edge of a board along the bottom."""
    palette, pitch = PALETTES[Theme.WOOD], _SIDE // 12
    image = wood((_SIDE, _SIDE), Tones("#1a0f08", "#33200f"), seed=3)
    image.paste(wood((_SIDE, _SIDE - _BOARD_TOP), palette.field, seed=5), (0, _BOARD_TOP))
    for point in range(12):
        shape = Image.new("L", (4 * pitch, 880))
        ImageDraw.Draw(shape).polygon([(12, 880), (2 * pitch, 0), (4 * pitch - 12, 880)], 255)
        tones = palette.points[point % 2]
        image.paste(tones.dark, (point * pitch, _SIDE - 220), shape.reduce(4))
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, _BOARD_TOP - 8, _SIDE, _BOARD_TOP), _GOLD)
    pen.line([(_SIDE // 2 - 90, 138), (_SIDE // 2 + 90, 138)], _GOLD, 3)
    for stock, stacks in zip(
        palette.stock.values(), ((0, 0, 1, 3), (11, 11, 10, 8, 8)), strict=True
    ):
        for n, point in enumerate(stacks):
            height = _SIDE - 44 - 80 * stacks[:n].count(point)
            checker(stock, 82).put(image, Spot(point * pitch + pitch // 2, height))
    dice.draw_roll(image, palette.stock.white, Spot(_SIDE // 2, 940), Roll(6, 5), ())
    return image
